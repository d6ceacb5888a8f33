:- module(htmlqs_comparison,
          [ key/2,                      % +Object, -Key
            same/2,                     % +A, +B
            bucket/3,                   % +Side, +Object, -Bucket
            compares/3,                 % +Operator, +A, +B
            compares/4,                 % +Operator, +A, +B, +Site
            subset_of/2,                % +A, +B
            member_key/2,               % +Member, -Key
            measure_of/2,               % +Object, -Quantity
            note_unlike/2               % +Rank, +Object
          ]).

/** <module> Equality and order of two objects

Pages spell one thing in many ways, so equality is loose: it goes by a key that ignores letter case
and spacing, and a quantity or a date equals any other that says the same. `1 km == 1000 m` holds.
*/

:- use_module(columns, [clock_seconds/3, in_one_unit/3, ranked/3]).
:- use_module(dates, [date_of/2, date_order/3, time_of/2, unsettled/1]).
:- use_module(notes, [note_no_value/2, note_unit/4, once_at/3]).
:- use_module(numbers, [has_digit/1, quantity_of/3]).
:- use_module('../objects', [text_of/2, members_of/2]).
:- use_module(text, [fold/2]).
:- use_module(units, [unit_ratio/3]).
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

%!  bucket(+Side, +Object, -Bucket) is nondet.
%
%   For an index, where Side is 1 to look up and 2 to store. Two objects for which `==` holds meet in
%   just one Bucket. `5 km` equals both 5 and `5000 m`, so a number has two: its digits as written,
%   and those of its size. Only significant digits count, as `1.234` on a German page equals both 1234
%   and the same text on an English page, which equals 1.234.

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

%!  compares(+Operator, +A, +B) is semidet.
%!  compares(+Operator, +A, +B, +Site) is semidet.
%
%   `==` is loose equality, or numeric against a computed number; `===` is exact. `<` and its kin
%   compare two quantities, dates, times or other texts; a mixed pair fails and is noted. Nothing
%   holds of no(value). Site stands for one comparison of the query, whose units are watched.

compares(Operator, A, B) :-
    compares(Operator, A, B, nowhere).

compares(==, A, B, Site) :-
    (   equal(A, B, Site)
    ->  true
    ;   computed(A)
    ->  measure_of(B, _),
        fail
    ;   computed(B),
        measure_of(A, _),
        fail
    ).
compares('!=', A, B, Site) :- present(A, B), \+ equal(A, B, Site).
compares(===, A, B, _) :- present(A, B), equal_keys(exact, A, B).
compares('!==', A, B, _) :- present(A, B), \+ equal_keys(exact, A, B).
compares(<, A, B, Site) :- ordered(A, B, Site, [<]).
compares(>, A, B, Site) :- ordered(A, B, Site, [>]).
compares(<=, A, B, Site) :- ordered(A, B, Site, [<, =]).
compares(>=, A, B, Site) :- ordered(A, B, Site, [>, =]).

present(A, B) :-
    A \== no(value),
    B \== no(value).

computed(Object) :- number(Object), !.
computed(amount(_, _)).
computed(marked(_, quantity(_, _))).

equal(A, B, Site) :-
    (   ( computed(A) ; computed(B) )
    ->  quantity_of(A, X, UnitA),
        quantity_of(B, Y, UnitB),
        (   ( UnitA == none ; UnitB == none )
        ->  X =:= Y,
            note_units(Site, quantity(X, UnitA, A), quantity(Y, UnitB, B))
        ;   same_size(X, UnitA, Y, UnitB)
        )
    ;   present(A, B),
        (   equal_keys(loose, A, B)
        ->  true
        ;   may_say_value(B),
            ranked_at(Site, B, Rank, Y),
            Rank < 4,
            may_say_value(A),
            ranked(A, Rank, X),
            same_value(Rank, X, Y, A-B)
        )
    ).

% Two texts of digits alone are codes as often as numbers, so `007` and `7` differ.
may_say_value(Object) :-
    Object \= url(_),
    text_of(Object, Text),
    \+ split_string(Text, '', '0123456789', [""]),
    has_digit(Text).

% `5 minute read` is not `5 minute walk`.
same_value(1, quantity(X, UnitA, _), quantity(Y, UnitB, _), _) =>
    UnitA = unit(_, _, _, TrustA, _), memberchk(TrustA, [sure, mixed]),
    UnitB = unit(_, _, _, TrustB, _), memberchk(TrustB, [sure, mixed]),
    same_size(X, UnitA, Y, UnitB).
same_value(Rank, X, Y, Objects) =>
    in_order(Rank, X, Y, Objects, nowhere, [=]).

same_size(X, UnitA, Y, UnitB) :-
    unit_ratio(UnitA, UnitB, Ratio),
    X * Ratio =:= Y.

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

% The order of A and B is one of Orders.
ordered(A, B, Site, Orders) :-
    present(A, B),
    ranked(A, RankA, X),
    ranked_at(Site, B, RankB, Y),
    (   min(RankA, 4) =:= min(RankB, 4)
    ->  in_order(RankA, X, Y, A-B, Site, Orders)
    ;   ( RankA > RankB ; RankB < 4, \+ computed(A) )
    ->  note_unlike(RankB, A),
        fail
    ;   note_unlike(RankA, B),
        fail
    ).

% The right side of a comparison is mostly a constant, so the first text seen there is read just once.
ranked_at(Site, Object, Rank, Value) :-
    (   atom(Object),
        once_at(Site, Text-Its-Known, read_text(Object, Text-Its-Known)),
        Text == Object
    ->  Rank = Its, Value = Known
    ;   ranked(Object, Rank, Value)
    ).

read_text(Text, Text-Rank-Value) :-
    ranked(Text, Rank, Value).

in_order(1, A, B, _, Site, Orders) =>
    note_units(Site, A, B),
    A = quantity(X0, UnitA, _),
    B = quantity(Y0, UnitB, _),
    (   ( UnitA == UnitB ; UnitA == none ; UnitB == none )
    ->  X = X0, Y = Y0
    ;   unit_ratio(UnitA, UnitB, Ratio)
    ->  X is X0 * Ratio, Y = Y0
    ;   in_one_unit([A, B], [X, Y], _)
    ),
    compare(Order, X, Y),
    memberchk(Order, Orders).
in_order(2, X, Y, A-B, _, Orders) =>
    dates_hold(1, X, Y, Orders, DayFirst),
    (   X = date(_, _, _, _), Y = date(_, _, _, _)
    ->  MonthFirst = DayFirst
    ;   dates_hold(2, X, Y, Orders, MonthFirst)
    ),
    (   DayFirst == MonthFirst
    ->  DayFirst == true
    ;   X = either(_, _)
    ->  unsettled(A)
    ;   unsettled(B)
    ).
in_order(3, A, B, _, _, Orders) =>
    clock_seconds(pair, [A, B], [X, Y]),
    compare(Order, X, Y),
    memberchk(Order, Orders).
in_order(_, X, Y, _, _, Orders) =>
    compare(Order, X, Y),
    memberchk(Order, Orders).

dates_hold(Reading, A, B, Orders, Holds) :-
    ( A = either(_, _) -> arg(Reading, A, X) ; X = A ),
    ( B = either(_, _) -> arg(Reading, B, Y) ; Y = B ),
    date_order(Order, X, Y),
    ( memberchk(Order, Orders) -> Holds = true ; Holds = false ).

% Zero is the same in every unit.
note_units(Site, quantity(X, UnitA, A), quantity(Y, UnitB, B)) :-
    (   ( Site == nowhere ; X == 0 ; Y == 0 )
    ->  true
    ;   note_unit(Site, 1, UnitA, A),
        note_unit(Site, 2, UnitB, B)
    ).

%!  note_unlike(+Rank, +Object) is det.
%
%   Object was set against a value of this rank, and is not of it.

note_unlike(Rank, Object) :-
    (   arg(Rank, tests(number, date, time), Test)
    ->  note_no_value(Test, Object)
    ;   true
    ).

%!  measure_of(+Object, -Quantity) is semidet.
%
%   Quantity is quantity(Number, Unit, Object). An object that is no number is noted.

measure_of(Object, Quantity) :-
    (   quantity_of(Object, Number, Unit)
    ->  Quantity = quantity(Number, Unit, Object)
    ;   note_no_value(number, Object),
        fail
    ).
