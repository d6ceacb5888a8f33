:- module(test_comparison, []).
:- encoding(utf8).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/values/comparison').

object(Object) :-
    member(Object,
        [ a, 'A:', '', '5', '5 km', '5M', '5m', '1.234', comma('1.234'), '12,5', comma('12,5'), 5,
          1234, 617r500, 25r2, 5000000, 1r3, 2.5, 'http://a/B', url('http://a/B'), url('http://a/b'),
          link(a, u), embed('5', u), [], [a], ['5', '5'], [a, b], set([b, a]), tuple([a, no(value)]),
          line('a b', [a, b]), attr(a, '5', []), attr(a, '5', ' '), attr(a, '5', ': '), 'a: 5',
          element(1, ['5']), '2027-01-03', '12 Angry Men', '12 angry men', no(value)
        ]).

:- begin_tests(comparison).

test(holds, forall(member(Op-A-B,
        [ (==)-'Dover:'-link('DOVER', u), (==)-[a, b, a]-set([b, a]), (==)-[a]-a, (==)-'12 km'-12,
          (==)-line('a, b', [a, b])-'A, b', (==)-attr('Alien', 'Covenant', ': ')-'alien: covenant',
          (==)-attr(a, [b, c], ' ')-attr('A', [c, b], []), (==)-url('http://a/B')-'http://a/B',
          (==)-element(1, a)-element(2, a), '!='-'12 km'-'12.0 km', '!='-'NA'-5,
          '!='-url('http://a/B')-'http://a/b', '!='-url('http://a/B')-url('http://a/b'),
          (===)-a-link(a, u), (===)-5-'5', '!=='-a-'A', '!=='-'5.0'-5, (<)-'9'-'10', (<)-'−3'-'$1',
          (<)-apple-'Banana', (<)-'école'-ed, (<=)-'5 km'-5, (>=)-a-'A', (>)-comma('1.234')-2,
          (<)-'9 May 2020'-'2020-05-10', (>)-'1 January 2021'-'31 December 2020'
        ]))) :-
    compares(Op, A, B).

test(nothing_holds_of_no_value,
     [forall(member(Op, [==, '!=', ===, '!==', <, <=, >, >=])), fail]) :-
    member(Other, [a, 1, no(value)]),
    ( compares(Op, no(value), Other) ; compares(Op, Other, no(value)) ).

test(equal_objects_share_a_bucket, [forall(( object(A), object(B), compares(==, A, B) )), X == Y]) :-
    bucket(A, X),
    bucket(B, Y).

test(unequal_is_not_equal, fail) :-
    object(A), A \== no(value),
    object(B), B \== no(value),
    (   compares(==, A, B)
    ->  ( compares('!=', A, B) ; \+ compares(==, B, A) )
    ;   \+ compares('!=', A, B)
    ).

test(order, Keys == Sorted) :-
    maplist(order_key, [-1, '0.5', '2 km', 10, '1 May 1999', '2020-01-01', a, 'École', ed, ''], Keys),
    sort(Keys, Sorted).

test(every_object_has_a_place, forall(object(Object))) :-
    order_key(Object, Key),
    ground(Key).

test(subset) :-
    subset_of([a, 'B'], set([c, b, a])),
    subset_of(a, line('a, b', [a, b])),
    \+ subset_of([a, d], [a, b]),
    \+ subset_of(no(value), [a]).

test(failed_tests_are_noted, [setup(forget_not_numeric), Texts == ['NA', none, x]]) :-
    \+ compares(<, 'NA', 5),
    \+ compares(>=, 'NA', '5 km'),
    \+ compares(==, 5, none),
    \+ compares(<, b, a),
    \+ compares(==, '6', 5),
    \+ numeric(no(value), _),
    \+ numeric(link(x, u), _),
    not_numeric(Texts).

:- end_tests(comparison).
