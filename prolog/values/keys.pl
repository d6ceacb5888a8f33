:- module(htmlqs_keys,
          [ key/2,                      % +Object, -Key
            key/3,                      % +Object, +How, -Key
            same/2,                     % +A, +B
            bucket/3,                   % +Side, +Object, -Bucket
            subset_of/2,                % +A, +B
            member_key/2                % +Member, -Key
          ]).

/** <module> Keys, by which loosely equal objects find each other

Pages spell one thing in many ways, so `Dover:` must equal a link labelled `DOVER`. Unification cannot
see that. Each object has a key instead, which equal objects share, and joins index their rows by it.
*/

:- use_module(columns, [clock_seconds/3]).
:- use_module(dates, [date_of/2, time_of/2]).
:- use_module(numbers, [has_digit/1, quantity_of/3]).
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

%!  key(+Object, +How, -Key) is det.
%
%   How is `loose`, or `exact` to keep letter case and spacing.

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

%!  bucket(+Side, +Object, -Bucket) is nondet.
%
%   For an index, where Side is 1 to look up and 2 to store. Two objects for which `==` holds meet in
%   just one Bucket. `5 km` equals both 5 and `5000 m`, so a number has two: its digits as written,
%   and those of its size. Only significant digits count, as `1.234` on a German page equals both
%   1234 and the same text on an English page, which equals 1.234.

bucket(Side, Object, Bucket) :-
    key(Object, Exact),
    (   Exact = url(Url)
    ->  fold(Url, Bucket)
    ;   atom(Object), string_code(1, Exact, First), between(0'a, 0'z, First), \+ has_digit(Exact)
    ->  Bucket = Exact
    ;   keyed_quantity(Object, Exact, Number, Unit)
    ->  number_bucket(Side, Number, Unit, Bucket)
    ;   ( date_of(Object, Date) ; atom(Exact), date_of(Exact, Date) )
    ->  ( Date = either(Either, _) -> true ; Either = Date ),
        Either = date(Year, Month, Day, _),
        Sum is Month + Day, Product is Month * Day,
        Bucket = date(Year, Sum, Product)
    ;   time_of(Object, Time)
    ->  clock_seconds(pair, [Time], [Seconds]),
        Bucket = time(Seconds)
    ;   Bucket = Exact
    ).

keyed_quantity(Object, Key, Number, Unit) :-
    (   quantity_of(Object, Number, Unit)
    ;   Key = attr(_, Value),           % A cell under its column's name reads as its value.
        keyed_quantity(Value, Value, Number, Unit)
    ;   atom(Key),
        ( quantity_of(Key, Number, Unit) ; quantity_of(comma(Key), Number, Unit) )
    ),
    !.

number_bucket(Side, Number, Unit, Bucket) :-
    significant(Number, Digits),
    (   Unit = unit(_, Size, _, _, _)
    ->  (   Side =:= 1, Bucket = Digits
        ;   Side =:= 2, Bucket = with_unit(Digits)
        ;   Whole is Number * Size,
            significant(Whole, Sized),
            Bucket = size(Sized)
        )
    ;   (   Bucket = Digits
        ;   Side =:= 1, Bucket = with_unit(Digits)
        )
    ).

significant(Number, Digits) :-
    Scaled is Number * 10^msb(denominator(Number)),
    without_zeros(Scaled, Digits).

without_zeros(Scaled, Digits) :-
    (   numerator(Scaled) mod 10 =:= 0,
        Scaled =\= 0
    ->  Tenth is Scaled rdiv 10,
        without_zeros(Tenth, Digits)
    ;   Digits = Scaled
    ).
