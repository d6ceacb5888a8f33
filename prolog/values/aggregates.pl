:- module(htmlqs_aggregates,
          [ aggregate_of/3              % +Name, +Objects, -Result
          ]).

/** <module> Sums, means and extremes of a column of objects

All are exact. Quantities are first put in one unit, as columns.pl describes, so the sum of `5 km`
and `900 m` is `5.9 km`.
*/

:- use_module(columns, [by_order/3, in_one_unit/3]).
:- use_module(comparison, [measure_of/2, note_unlike/2]).
:- use_module(dates, [date_of/2, date_object/2, date_seconds/2, settled/2]).
:- use_module(notes, [note_no_value/2]).
:- use_module(numbers, [number_of/2]).
:- use_module(units, [unit_product/5, with_unit/3]).
:- autoload(library(apply), [convlist/3, exclude/3, foldl/4]).
:- autoload(library(lists), [member/2, min_member/2, sum_list/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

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
summary(sum, Objects, Result) :-
    amounts(Objects, Numbers, Unit),
    sum_list(Numbers, Sum),
    with_unit(Sum, Unit, Result).
summary(min, Objects, Least) :- extreme(@=<, Objects, Least).
summary(max, Objects, Greatest) :- extreme(@>=, Objects, Greatest).
summary(avg, Objects, Result) :-
    (   \+ ( member(Object, Objects), number_of(Object, _) ),
        member(Object, Objects),
        date_of(Object, _)
    ->  convlist(noted_seconds, Objects, Times),
        mean(Times, Seconds),
        date_seconds(Date, Seconds),
        date_object(Date, Result)
    ;   amounts(Objects, Numbers, Unit),
        mean(Numbers, Mean),
        with_unit(Mean, Unit, Result)
    ).
summary(variance, Objects, Result) :-
    spread(Objects, _, Variance, Unit),
    unit_product(Unit, Unit, 1, Squared, _),
    with_unit(Variance, Squared, Result).
summary(stddev, Objects, Result) :-
    spread(Objects, _, Variance, Unit),
    root(Variance, Deviation),
    with_unit(Deviation, Unit, Result).
summary(cv, Objects, Ratio) :-
    spread(Objects, Mean, Variance, _),
    Mean =\= 0,
    Square is Variance rdiv (Mean * Mean),
    root(Square, Size),
    Ratio is sign(Mean) * Size.

amounts(Objects, Numbers, Unit) :-
    convlist(measure_of, Objects, Quantities),
    in_one_unit(Quantities, Numbers, Unit).

noted_seconds(Object, Seconds) :-
    (   settled(Object, Date)
    ->  date_seconds(Date, Seconds)
    ;   note_no_value(date, Object),
        fail
    ).

mean(Numbers, Mean) :-
    length(Numbers, Count),
    Count > 0,
    sum_list(Numbers, Sum),
    Mean is Sum rdiv Count.

spread(Objects, Mean, Variance, Unit) :-
    amounts(Objects, Numbers, Unit),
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
    (   member(Object, Objects),
        number_of(Object, _)
    ->  amounts(Objects, Numbers, Unit),
        sort(0, Order, Numbers, [Number|_]),
        with_unit(Number, Unit, Extreme)
    ;   by_order(Objects, extreme_text(Order, Objects), Extreme)
    ).

extreme_text(Order, Objects, Keys, Extreme) :-
    min_member(Rank-_, Keys),
    Rank < 5,
    pairs_keys_values(Pairs, Keys, Objects),
    convlist(of_rank(Rank), Pairs, Ranked),
    sort(1, Order, Ranked, [_-Extreme|_]).

of_rank(Wanted, (Rank-Value)-Object, Value-Object) :-
    (   Rank =:= Wanted
    ->  true
    ;   note_unlike(Wanted, Object),
        fail
    ).
