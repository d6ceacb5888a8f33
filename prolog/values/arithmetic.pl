:- module(htmlqs_arithmetic,
          [ fn_add/3, fn_subtract/3, fn_multiply/3, fn_divide/3, fn_mod/3, fn_negate/2,
            fn_number/2, fn_number/3, fn_date/2, fn_date/3, fn_moment/2, fn_abs/2, fn_round/2,
            fn_round/3
          ]).

/** <module> Exact arithmetic on numbers, quantities and dates

Each `fn_` predicate is a function of HTML-QL, as functions.pl describes. A result keeps its unit,
even where it prints as a plain number, so that `$A + $B + $C` converts at every step.
*/

:- use_module(columns, [clock_seconds/3, in_one_unit/3]).
:- use_module(comparison, [measure_of/2]).
:- use_module(dates, [clock_text/2, date_of/2, date_of/3, date_object/2, date_seconds/2,
                      months_after/3, time_of/2, unsettled/1]).
:- use_module(notes, [note_no_value/2, note_unit/4]).
:- use_module(numbers, [has_digit/1, quantity_of/3]).
:- use_module('../objects', [text_of/2]).
:- use_module(text, [fold/2]).
:- use_module(units, [not_rescaled/2, rescaled/3, shown_unit/2, unit_product/5, unit_ratio/3,
                      with_unit/3]).
:- set_prolog_flag(optimise, true).

fn_add(A, B, Result) :- binary(+, A, B, Result).
fn_subtract(A, B, Result) :- binary(-, A, B, Result).
fn_multiply(A, B, Result) :- binary(*, A, B, Result).
fn_divide(A, B, Result) :- binary(/, A, B, Result).
fn_mod(A, B, Result) :- binary(mod, A, B, Result).
fn_negate(A, Result) :- binary(-, 0, A, Result).
fn_round(A, Result) :- binary(round, A, 0, Result).
fn_round(A, Places, Result) :- binary(round, A, Places, Result).

fn_abs(no(value), Result) => Result = no(value).
fn_abs(Object, Result) =>
    measure_of(Object, quantity(Number, Unit, _)),
    Size is abs(Number),
    with_unit(Size, Unit, Value),
    Result = Value.

fn_number(no(value), Result) => Result = no(value).
fn_number(Object, Result) => measure_of(Object, quantity(Result, _, _)).

fn_number(Object, Name, Result), ( Object == no(value) ; Name == no(value) ) => Result = no(value).
fn_number(Object, Name, Result) =>
    named_unit(Name, Count, Wanted),
    measure_of(Object, quantity(Number, Unit, _)),
    (   ( Wanted == none ; Number =:= 0 )
    ->  Ratio = 1
    ;   unit_ratio(Unit, Wanted, Ratio)
    ->  true
    ;   text_of(Name, Text),
        note_no_value(number(Text), Object),
        fail
    ),
    Value is Number * Ratio rdiv Count,
    Result = Value.

% `km`, `$`, `million` or `$ million`. The unit is read as it would be after a number.
named_unit(Name, Count, Unit) :-
    text_of(Name, Text),
    atomic_list_concat([First|Words], ' ', Text),
    (   (   Words \== [],
            atomic_list_concat([First, 1|Words], ' ', One)
        ;   atom_concat('1 ', Text, One)
        ;   atom_concat(Text, 1, One)
        ),
        quantity_of(One, Count, Unit),
        ( Unit \== none ; Count > 1, \+ has_digit(Text) )
    ->  true
    ;   format(atom(Message), 'number() takes a unit such as "km", "min" or "$", not "~w"', [Text]),
        throw(htmlqs(usage(Message)))
    ).

fn_date(Object, Result) :- dated(Object, marked, Result).

fn_date(Object, Given, Result), ( Object == no(value) ; Given == no(value) ) => Result = no(value).
fn_date(Object, Given, Result) =>
    text_of(Given, Text),
    fold(Text, Order),
    (   memberchk(Order, [dmy, mdy, ymd])
    ->  dated(Object, Order, Result)
    ;   format(atom(Message), 'date() takes the order "dmy", "mdy" or "ymd", not "~w"', [Text]),
        throw(htmlqs(usage(Message)))
    ).

fn_moment(no(value), Result) => Result = no(value).
fn_moment(Object, Result) =>
    text_of(Object, Text),
    fold(Text, Word),
    (   memberchk(Word, [now, today])
    ->  get_time(Now),
        Seconds is floor(Now),
        date_seconds(date(Year, Month, Day, Time), Seconds),
        ( Word == now -> Date = date(Year, Month, Day, Time) ; Date = date(Year, Month, Day, -1) )
    ;   date_of(Object, mdy, Date)
    ->  true
    ;   format(atom(Message), '"~w" is no date; write YYYY-MM-DD or MM/DD/YYYY', [Text]),
        throw(htmlqs(usage(Message)))
    ),
    date_object(Date, Value),
    Result = Value.

dated(no(value), _, Result) => Result = no(value).
dated(Object, Order, Result) =>
    (   date_of(Object, Order, Date)
    ->  ( Date = either(_, _) -> unsettled(Object) ; true ),
        date_object(Date, Value),
        Result = Value
    ;   note_no_value(date, Object),
        fail
    ).

binary(Operator, A, B, Result) :-
    (   ( A == no(value) ; B == no(value) )
    ->  Result = no(value)
    ;   quantity_of(A, X, UnitA),
        quantity_of(B, Y, UnitB)
    ->  (   combined(Operator, quantity(X, UnitA, A), quantity(Y, UnitB, B), Number, Unit)
        ->  within_limit(Number),
            with_unit(Number, Unit, Value),
            Result = Value
        ;   note_no_value(Operator, A),
            fail
        )
    ;   in_time(Operator, A, B, Value)
    ->  Result = Value
    ;   ignore(measure_of(A, _)),
        measure_of(B, _),
        fail
    ).

combined(Operator, quantity(X, none, _), quantity(Y, none, _), Number, Unit) =>
    apply_to(Operator, X, Y, Number),
    Unit = none.
combined(round, quantity(X, Its, _), quantity(Places, _, _), Number, Unit) =>
    apply_to(round, X, Places, Number),
    Unit = Its.
combined(*, quantity(X, none, Bare), Measured, Number, Unit), rational(Bare) =>
    combined(*, Measured, quantity(X, none, Bare), Number, Unit).
combined(Operator, quantity(X, Its, _), quantity(Y, none, Bare), Number, Unit),
        rational(Bare), power(Operator, _) =>
    apply_to(Operator, X, Y, Number),
    apply_to(Operator, 1, Y, Factor),
    rescaled(Its, Factor, Unit).
combined(Operator, quantity(X, A, _), quantity(Y, B, _), Number, Unit), power(Operator, Power) =>
    apply_to(Operator, X, Y, Plain),
    unit_product(A, B, Power, Unit, Ratio),
    Number is Plain * Ratio.
combined(Operator, A, B, Number, Unit) =>
    note_bare(A, B),
    note_bare(B, A),
    (   A = quantity(X, Its, _), B = quantity(Y, _, Bare),
        rational(Bare), Its \= unit(_, _, _, mixed, _)
    ->  Unit = Its
    ;   A = quantity(_, Left, _), B = quantity(_, Right, _),
        not_rescaled(Left, Right),
        not_rescaled(Right, Left),
        in_one_unit([A, B], [X, Y], Unit)
    ),
    apply_to(Operator, X, Y, Number).

power(*, 1).
power(/, -1).

% `$Length + 1` means one thing only while the lengths are all in one unit.
note_bare(quantity(Number, Unit, Object), quantity(Bare, _, Other)) :-
    (   rational(Other),
        Bare =\= 0, Number =\= 0,
        Unit = unit(Kind, _, _, _, _)
    ->  ( Kind = [money(_)-1] -> Site = added(Bare, money) ; Site = added(Bare, Kind) ),
        note_unit(Site, 1, Unit, Object),
        note_unit(Site, 2, none, Bare)
    ;   true
    ).

apply_to(+, X, Y, Value) :- Value is X + Y.
apply_to(-, X, Y, Value) :- Value is X - Y.
apply_to(*, X, Y, Value) :- Value is X * Y.
apply_to(/, X, Y, Value) :- Y =\= 0, Value is X rdiv Y.
apply_to(mod, X, Y, Value) :- Y =\= 0, Value is X - Y * floor(X rdiv Y).
apply_to(round, X, Places, Value) :-
    integer(Places),
    Power is 10^min(abs(Places), 1000),
    (   Places >= 0
    ->  Value is round(X * Power) rdiv Power
    ;   Value is round(X rdiv Power) * Power
    ).

% A rule that squares its own answer would otherwise fill the memory in a few dozen steps.
within_limit(Value) :-
    (   msb(abs(numerator(Value)) \/ denominator(Value)) < 2990
    ->  true
    ;   throw(htmlqs(limit('a computed number has more than 900 digits')))
    ).

% Dates and times with durations. A date that may be either of two must not matter.
in_time(Operator, A, B, Result) :-
    memberchk(Operator, [+, -]),
    (   ( date_of(A, Date), Subject = A ; date_of(B, Date), Subject = B )
    ->  with_dates(Operator, dmy, A, B, Result),
        (   ( Date = either(_, _), Open = Subject ; date_of(B, either(_, _)), Open = B ),
            \+ with_dates(Operator, mdy, A, B, Result)
        ->  unsettled(Open)
        ;   true
        )
    ;   time_of(A, Time),
        with_times(Operator, Time, B, Result)
    ).

with_dates(Operator, Order, A, B, Result) :-
    (   read_date(Order, A, Date)
    ->  (   Operator == (-), read_date(Order, B, Earlier)
        ->  date_seconds(Date, End),
            date_seconds(Earlier, Start),
            Days is (End - Start) rdiv 86400,
            duration(days, Unit),
            with_unit(Days, Unit, Result)
        ;   moved(Date, Operator, B, Result)
        )
    ;   Operator == (+),
        read_date(Order, B, Date),
        moved(Date, +, A, Result)
    ).

read_date(Order, Object, Date) :-
    date_of(Object, Found),
    (   Found = either(DayFirst, MonthFirst)
    ->  ( Order == dmy -> Date = DayFirst ; Date = MonthFirst )
    ;   Date = Found
    ).

% A bare number is days. Whole months and years go by the calendar.
moved(Date, Operator, Duration, Result) :-
    quantity_of(Duration, Count, Unit),
    apply_to(Operator, 0, Count, Signed),
    (   Unit = unit(_, _, [part(Symbol, _, _, _)-1], _, _),
        memberchk(Symbol-Each, [months-1, years-12]),
        Months is Signed * Each,
        integer(Months)
    ->  months_after(Date, Months, Later)
    ;   duration(days, Day),
        (   Unit = unit([duration-1], _, _, _, _)
        ->  unit_ratio(Unit, Day, Ratio)
        ;   ( Unit == none ; Unit = unit([word(night)-1], _, _, _, _) )
        ->  Ratio = 1
        ),
        Days is Signed * Ratio,
        date_seconds(Date, Seconds),
        Moved is Seconds + Days * 86400,
        date_seconds(date(Year, Month, Number, Time), Moved),
        (   Date = date(_, _, _, -1), integer(Days)
        ->  Later = date(Year, Month, Number, -1)
        ;   Later = date(Year, Month, Number, Time)
        )
    ),
    date_object(Later, Result).

% The minutes between two times, or the time of day some while later or earlier.
with_times(Operator, Time, Object, Result) :-
    (   Operator == (-), time_of(Object, Earlier)
    ->  clock_seconds(pair, [Time, Earlier], [End, Start]),
        Minutes is (End - Start) rdiv 60,
        duration(min, Minute),
        shown_unit(Minute, Unit),
        with_unit(Minutes, Unit, Result)
    ;   quantity_of(Object, Count, Unit),
        duration(s, Second),
        unit_ratio(Unit, Second, Ratio),
        clock_seconds(pair, [Time], [Start]),
        Shift is Count * Ratio,
        apply_to(Operator, Start, Shift, Moved),
        Seconds is round(Moved) mod 86400,
        clock_text(Seconds, Result)
    ).

duration(Name, Unit) :-
    atom_concat('1 ', Name, One),
    quantity_of(One, _, Unit).
