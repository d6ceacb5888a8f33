:- module(htmlqs_arithmetic,
          [ fn_add/3, fn_subtract/3, fn_multiply/3, fn_divide/3, fn_mod/3, fn_negate/2,
            fn_number/2, fn_date/2, fn_abs/2, fn_round/2, fn_round/3,
            aggregate_of/3              % +Name, +Objects, -Result
          ]).

/** <module> Exact arithmetic on objects

Each `fn_` predicate is a function of HTML-QL, as functions.pl describes.
*/

:- use_module(comparison, [numeric/2, note_not_numeric/1, order_key/2]).
:- use_module(dates, [date_of/2, date_seconds/2, date_text/2]).
:- use_module(numbers, [number_of/2]).
:- autoload(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3]).
:- autoload(library(lists), [member/2, sum_list/2]).
:- set_prolog_flag(optimise, true).

fn_add(A, B, Result) :- binary(+, A, B, Result).
fn_subtract(A, B, Result) :- binary(-, A, B, Result).
fn_multiply(A, B, Result) :- binary(*, A, B, Result).
fn_divide(A, B, Result) :- binary(/, A, B, Result).
fn_mod(A, B, Result) :- binary(mod, A, B, Result).
fn_negate(A, Result) :- binary(-, 0, A, Result).
fn_round(A, Result) :- binary(round, A, 0, Result).
fn_round(A, Places, Result) :- binary(round, A, Places, Result).

fn_number(no(value), Result) => Result = no(value).
fn_number(Object, Result) => numeric(Object, Result).

fn_abs(no(value), Result) => Result = no(value).
fn_abs(Object, Result) => numeric(Object, Number), Value is abs(Number), Result = Value.

fn_date(no(value), Result) => Result = no(value).
fn_date(Object, Result) => date_of(Object, Date), date_text(Date, Text), Result = Text.

binary(Operator, A, B, Result) :-
    (   ( A == no(value) ; B == no(value) )
    ->  Result = no(value)
    ;   number_of(A, X),
        number_of(B, Y)
    ->  apply_to(Operator, X, Y, Value),
        within_limit(Value),
        Result = Value
    ;   with_dates(Operator, A, B, Value)
    ->  Result = Value
    ;   ignore(numeric(A, _)),
        numeric(B, _),
        fail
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

with_dates(-, A, B, Days) :-
    seconds(A, Later),
    seconds(B, Earlier),
    Days is (Later - Earlier) rdiv 86400.
with_dates(-, A, B, Date) :- days_after(A, -1, B, Date).
with_dates(+, A, B, Date) :- days_after(A, 1, B, Date).
with_dates(+, A, B, Date) :- days_after(B, 1, A, Date).

days_after(Start, Sign, Count, Text) :-
    seconds(Start, Seconds),
    number_of(Count, Days),
    Moved is Seconds + Sign * Days * 86400,
    seconds_text(Moved, Text).

seconds(Object, Seconds) :-
    date_of(Object, Date),
    date_seconds(Date, Seconds).

seconds_text(Seconds, Text) :-
    date_seconds(Date, Seconds),
    date_text(Date, Text).

%!  aggregate_of(+Name, +Objects, -Result) is det.
%
%   Name is one of count, sum, avg, min, max, stddev, variance and cv. All skip no(value). All but
%   count take the numbers, and note the other objects. Where there is no number, avg, min and max
%   take the dates, and where there is no date either, min and max take the texts. The variance is
%   a sample's. With too few values a count or sum is 0, and the others are no(value).

aggregate_of(Name, Objects, Result) :-
    exclude(==(no(value)), Objects, Present),
    (   summary(Name, Present, Value)
    ->  Result = Value
    ;   Result = no(value)
    ).

summary(count, Objects, Count) :- length(Objects, Count).
summary(sum, Objects, Sum) :- convlist(numeric, Objects, Numbers), sum_list(Numbers, Sum).
summary(min, Objects, Least) :- extreme(@=<, Objects, Least).
summary(max, Objects, Greatest) :- extreme(@>=, Objects, Greatest).
summary(avg, Objects, Mean) :-
    (   \+ ( member(Object, Objects), number_of(Object, _) ),
        member(Object, Objects),
        date_of(Object, _)
    ->  convlist(noted_seconds, Objects, Times),
        mean(Times, Seconds),
        seconds_text(Seconds, Mean)
    ;   convlist(numeric, Objects, Numbers),
        mean(Numbers, Mean)
    ).
summary(variance, Objects, Variance) :- spread(Objects, _, Variance).
summary(stddev, Objects, Deviation) :- spread(Objects, _, Variance), root(Variance, Deviation).
summary(cv, Objects, Ratio) :-
    spread(Objects, Mean, Variance),
    Mean =\= 0,
    Square is Variance rdiv (Mean * Mean),
    root(Square, Size),
    Ratio is sign(Mean) * Size.

noted_seconds(Object, Seconds) :-
    (   seconds(Object, Seconds)
    ->  true
    ;   note_not_numeric(Object),
        fail
    ).

mean(Numbers, Mean) :-
    length(Numbers, Count),
    Count > 0,
    sum_list(Numbers, Sum),
    Mean is Sum rdiv Count.

spread(Objects, Mean, Variance) :-
    convlist(numeric, Objects, Numbers),
    length(Numbers, Count),
    Count > 1,
    mean(Numbers, Mean),
    foldl(add_square, Numbers, 0, Squares),
    Variance is (Squares - Count * Mean * Mean) rdiv (Count - 1).

add_square(Number, Sum0, Sum) :- Sum is Sum0 + Number * Number.

% Exact where the root is a fraction, and else to 16 digits or so.
root(Square, Root) :-
    rational(Square, Numerator, Denominator),
    Product is Numerator * Denominator,
    nth_integer_root_and_remainder(2, Product, Exact, Remainder),
    (   Remainder =:= 0
    ->  Root is Exact rdiv Denominator
    ;   Places is max(0, 16 - (msb(Numerator) - msb(Denominator)) * 3 // 20),
        Scaled is truncate(Square * 100^(Places + 1)),
        nth_integer_root_and_remainder(2, Scaled, Digits, _),
        Root is round(Digits rdiv 10) rdiv 10^Places
    ).

extreme(Order, Objects, Extreme) :-
    maplist(ranked, Objects, Ranked),
    sort(1, @=<, Ranked, [ranked(Rank, _, _)|_]),
    Rank < 4,
    convlist(of_rank(Rank), Ranked, Pairs),
    sort(1, Order, Pairs, [Value-Object|_]),
    (   Rank =:= 1
    ->  Extreme = Value
    ;   Extreme = Object
    ).

ranked(Object, ranked(Rank, Value, Object)) :-
    order_key(Object, Rank-Value).

of_rank(Wanted, ranked(Rank, Value, Object), Value-Object) :-
    (   Rank =:= Wanted
    ->  true
    ;   Wanted < 3,
        note_not_numeric(Object),
        fail
    ).
