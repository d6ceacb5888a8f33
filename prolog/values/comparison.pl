:- module(htmlqs_comparison,
          [ compares/3,                 % +Operator, +A, +B
            compares/4,                 % +Operator, +A, +B, +Site
            measure_of/2,               % +Object, -Quantity
            note_unlike/2               % +Rank, +Object
          ]).
:- reexport(keys, except([key/3])).

/** <module> The comparisons of HTML-QL, between two objects

Texts are equal if they have one key (see keys.pl), and a quantity, date or time also equals any
other that says the same. So `1 km == 1000 m` and `3 April 2024 < 2024-04-04` hold.
*/

:- use_module(columns, [clock_seconds/3, in_one_unit/3, ranked/3]).
:- use_module(dates, [date_order/3, unsettled/1]).
:- use_module(keys, [key/3]).
:- use_module(notes, [first_at/2, keep_at/2, note_no_value/2, note_unit/4]).
:- use_module(numbers, [has_digit/1, quantity_of/3]).
:- use_module('../objects', [text_of/2]).
:- use_module(units, [unit_ratio/3]).
:- set_prolog_flag(optimise, true).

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
        ;   \+ first_at(Site, B-4-_),            % Known from an earlier row to be mere words.
            may_say_value(B),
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

% The right side of a comparison is mostly a constant, so the first text there is read only once.
ranked_at(Site, Object, Rank, Value) :-
    (   atom(Object),
        first_at(Site, Object-Its-Known)
    ->  true
    ;   ranked(Object, Its, Known),
        ( atom(Object) -> keep_at(Site, Object-Its-Known) ; true )
    ),
    Rank = Its, Value = Known.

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
