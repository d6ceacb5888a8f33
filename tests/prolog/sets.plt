:- use_module(library(lists)).
:- use_module(library(plunit)).
:- use_module('../../prolog/values/ordering').
:- use_module('../../prolog/solve/sets').

:- begin_tests(sets).

test(sets_gather_within_rows_in_the_order_found,
     all(Row == [tuple([b, set([2, 1])]), tuple([a, set([])])])) :-
    gathered(tuple([Key, gathers(Value)]), Row, member(Key-Value, [b-2, a-no(value), b-1, b-2])).

test(an_aggregate_takes_each_place_once, all(Key-Sum == [a-10, b-1])) :-
    aggregated([aggregate(sum, Value, Place, [Key], Sum)], [Key],
               member(Key-Place-Value, [a-p-'5', a-q-'5', a-p-'5', b-p-'1'])).

test(ties_keep_their_order_and_empty_keys_come_last, Sorted == [c, a, d, b]) :-
    in_order([[desc('2')]-a, [desc(no(value))]-b, [desc('10')]-c, [desc('2.0')]-d], Sorted).

test(a_limit_asks_for_no_more_than_it_keeps, all(N == [1, 2])) :-
    first_rows(2, N, between(1, inf, N)).

:- end_tests(sets).
