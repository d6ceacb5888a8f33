:- module(htmlqs_comparison,
          [ key/2,                      % +Object, -Key
            same/2,                     % +A, +B
            bucket/2,                   % +Object, -Bucket
            bucket/3,                   % +Side, +Object, -Bucket
            compares/3,                 % +Operator, +A, +B
            compares/4,                 % +Operator, +A, +B, +Site
            order_key/2,                % +Object, -Key
            subset_of/2,                % +A, +B
            member_key/2,               % +Member, -Key
            numeric/2,                  % +Object, -Number
            note_not_numeric/1,         % +Object
            not_numeric/1,              % -Texts
            forget_not_numeric/0
          ]).

/** <module> Equality and order of objects */

:- use_module(characters, [without_accents/2]).
:- use_module(dates, [date_of/2]).
:- use_module(notes, [note_no_value/2, forget_observations/0]).
:- use_module(numbers, [number_of/2, key_digits/2]).
:- use_module('../objects', [text_of/2, members_of/2]).
:- use_module(text, [fold/2]).
:- autoload(library(ordsets), [ord_subset/2]).
:- set_prolog_flag(optimise, true).

%!  key(+Object, -Key) is semidet.
%
%   Objects are loosely equal when they have one Key. A link equals its label, a line its sentence,
%   a number its text, and a list of one its member; other lists are sets. no(value) has no key.

key(Object, Key) :-
    (   atom(Object)
    ->  fold(Object, Key)
    ;   key(Object, loose, Found),
        Found \== no(value),
        Key = Found
    ).

%!  member_key(+Member, -Key) is det.
%
%   As key/2, but no(value), which a row may hold, is its own key.

member_key(Member, Key) :-
    key(Member, loose, Key).

key(Object, How, Key) :-
    (   atom(Object)
    ->  text_key(How, Object, Key)
    ;   number(Object)
    ->  text_of(Object, Key)
    ;   compound_key(Object, How, Key)
    ).

text_key(loose, Text, Key) :- fold(Text, Key).
text_key(exact, Text, Text).

compound_key(comma(Text), How, Key) :- text_key(How, Text, Key).
compound_key(marked(Text, _), How, Key) :- text_key(How, Text, Key).
compound_key(amount(Number, _), _, Key) :- text_of(Number, Key).
compound_key(url(Url), _, url(Url)).
compound_key(no(value), _, no(value)).
compound_key(link(Label, _), How, Key) :- key(Label, How, Key).
compound_key(embed(Label, _), How, Key) :- key(Label, How, Key).
compound_key(line(Text, _), How, Key) :- key(Text, How, Key).
compound_key(element(_, Object), How, Key) :- key(Object, How, Key).
compound_key(deeper(Object), How, Key) :- key(Object, How, Key).
compound_key(set(Members), How, Key) :- compound_key(Members, How, Key).
compound_key(tuple(Members), How, Key) :- compound_key(Members, How, Key).
compound_key([], _, set([])).
compound_key([Member|Members], How, Key) :-
    key_set([Member|Members], How, Keys),
    (   Keys = [Only]
    ->  Key = Only
    ;   Key = set(Keys)
    ).
compound_key(attr(Name, Value, Joint), How, Key) :-
    (   one_line(attr(Name, Value, Joint))
    ->  text_of(attr(Name, Value, Joint), Text),
        text_key(How, Text, Key)
    ;   key(Name, How, NameKey),
        key(Value, How, ValueKey),
        Key = attr(NameKey, ValueKey)
    ).

one_line(Text) :- atom(Text), !.
one_line(comma(_)).
one_line(marked(_, _)).
one_line(link(_, _)).
one_line(line(_, _)).
one_line(element(_, Object)) :- one_line(Object).
one_line(attr(_, Value, Joint)) :-
    Joint \== [],
    ( sub_atom(Joint, _, _, _, :) ; sub_atom(Joint, _, _, _, '\uFF1A') ),
    !,
    one_line(Value).

key_set(List, How, Set) :-
    members_of(List, Members),
    keys(Members, How, Keys),
    sort(Keys, Set).

keys([], _, []).
keys([Member|Members], How, [Key|Keys]) :-
    key(Member, How, Key),
    keys(Members, How, Keys).

%!  same(+A, +B) is semidet.
%
%   A and B are loosely equal.

same(A, B) :-
    (   atom(A),
        A == B
    ->  true
    ;   key(A, Key),
        key(B, Key)
    ).

%!  subset_of(+A, +B) is semidet.
%
%   Each member of A is loosely equal to one of B.

subset_of(A, B) :-
    A \== no(value),
    B \== no(value),
    key_set(A, loose, Some),
    key_set(B, loose, All),
    ord_subset(Some, All).

%!  bucket(+Object, -Bucket) is semidet.
%
%   Objects for which `==` holds have one Bucket. For a number it is the significant digits: `1.234`
%   on a German page equals both 1234 and the same text on an English page, which equals 1.234.

bucket(Object, Bucket) :-
    key(Object, Exact),
    (   Exact = url(Url)
    ->  fold(Url, Key)
    ;   Key = Exact
    ),
    (   digits(Key, Digits)
    ->  Bucket = Digits
    ;   Bucket = Key
    ).

digits(Key, Digits) :-
    (   Key = attr(_, Value)            % A cell under its column's name reads as its value.
    ->  digits(Value, Digits)
    ;   atom(Key),
        key_digits(Key, Digits)
    ).

%!  compares(+Operator, +A, +B) is semidet.
%
%   `==` is loose equality, or numeric against a computed number; `===` is exact. `<` and its kin
%   compare two numbers, two dates, or two other texts; a mixed pair fails and is noted. Nothing
%   holds of no(value).

compares(==, A, B) :-
    (   equal(A, B)
    ->  true
    ;   number(A)
    ->  numeric(B, _),
        fail
    ;   number(B),
        numeric(A, _),
        fail
    ).
compares('!=', A, B) :- present(A, B), \+ equal(A, B).
compares(===, A, B) :- present(A, B), equal_keys(exact, A, B).
compares('!==', A, B) :- present(A, B), \+ equal_keys(exact, A, B).
compares(<, A, B) :- ordered(A, B, Order), Order == (<).
compares(>, A, B) :- ordered(A, B, Order), Order == (>).
compares(<=, A, B) :- ordered(A, B, Order), Order \== (>).
compares(>=, A, B) :- ordered(A, B, Order), Order \== (<).

present(A, B) :-
    A \== no(value),
    B \== no(value).

equal(A, B) :-
    (   ( number(A) ; number(B) )
    ->  number_of(A, X),
        number_of(B, Y),
        X =:= Y
    ;   present(A, B),
        equal_keys(loose, A, B)
    ).

equal_keys(How, A, B) :-
    key(A, How, X),
    key(B, How, Y),
    (   X == Y
    ->  true
    ;   X = url(Url)
    ->  key(B, exact, Url)
    ;   Y = url(Url),
        key(A, exact, Url)
    ).

ordered(A, B, Order) :-
    present(A, B),
    rank(A, RankA, X),
    rank(B, RankB, Y),
    (   RankA == RankB
    ->  compare(Order, X, Y)
    ;   RankA > RankB
    ->  note_not_numeric(A),
        fail
    ;   note_not_numeric(B),
        fail
    ).

rank(Object, Rank, Value) :-
    (   number_of(Object, Number)
    ->  Rank = 1, Value = Number
    ;   date_of(Object, Date)
    ->  Rank = 2, Value = Date
    ;   text_of(Object, Text),
        fold(Text, Key),
        without_accents(Key, Bare),
        Rank = 3, Value = Bare-Key
    ).

%!  order_key(+Object, -Key) is det.
%
%   The standard order of keys is that of `order()`. Key is Rank-Value, where the ranks are 1 for
%   numbers, 2 for dates, 3 for other texts (alphabetically; accents only break ties), 4 for nothing.

order_key(Object, Key) :-
    rank(Object, Rank, Value),
    (   Value == ''-''
    ->  Key = 4-''
    ;   Key = Rank-Value
    ).

%!  numeric(+Object, -Number) is semidet.
%
%   As number_of/2, but an object that is no number is noted.

numeric(Object, Number) :-
    (   number_of(Object, Found)
    ->  Number = Found
    ;   note_not_numeric(Object),
        fail
    ).

%!  note_not_numeric(+Object) is det.
%!  not_numeric(-Texts) is det.
%!  forget_not_numeric is det.
%
%   Each thread keeps the distinct texts that it needed as numbers and could not read, in order.

note_not_numeric(Object) :-
    note_no_value(number, Object).

not_numeric(Texts) :-
    findall(Text, htmlqs_notes:no_value(Text, number), Texts).

forget_not_numeric :-
    forget_observations.

bucket(_, Object, Bucket) :-
    bucket(Object, Bucket).

compares(Operator, A, B, _) :-
    compares(Operator, A, B).
