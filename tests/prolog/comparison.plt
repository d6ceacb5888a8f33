:- module(test_comparison, []).
:- encoding(utf8).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/values/comparison').
:- use_module('../../prolog/values/notes').
:- use_module('../../prolog/values/ordering', [ordered/3]).

object(Object) :-
    member(Object,
        [ a, 'A:', '', '5', '5 km', '5M', '5m', '1.234', comma('1.234'), '12,5', comma('12,5'), 5,
          1234, 617r500, 25r2, 5000000, 1r3, 2.5, 'http://a/B', url('http://a/B'), url('http://a/b'),
          link(a, u), embed('5', u), [], [a], ['5', '5'], [a, b], set([b, a]), tuple([a, no(value)]),
          line('a b', [a, b]), attr(a, '5', []), attr(a, '5', ' '), attr(a, '5', ': '), 'a: 5',
          element(1, ['5']), '2027-01-03', '12 Angry Men', '12 angry men', no(value), '5000 m',
          '5.0 km', '60 min', '1 h', '£0.50', '50p', comma('1.234 km'), '1.234 km', '1234 m', '3 Jan 2027',
          '2027-01-03 09:30', marked('03/01/2027', dmy), marked('03/01/2027', mdy), '13:05', '1:05 pm'
        ]).

:- begin_tests(comparison).

test(holds, forall(member(Op-A-B,
        [ (==)-'Dover:'-link('DOVER', u), (==)-[a, b, a]-set([b, a]), (==)-[a]-a, (==)-'12 km'-12,
          (==)-line('a, b', [a, b])-'A, b', (==)-attr('Alien', 'Covenant', ': ')-'alien: covenant',
          (==)-attr(a, [b, c], ' ')-attr('A', [c, b], []), (==)-url('http://a/B')-'http://a/B',
          (==)-element(1, a)-element(2, a), (==)-'12 km'-'12000 m', '!='-'007'-'7', '!='-'5 km'-'5 kg',
          '!='-'5 minute read'-'5 minute walk', (==)-'April 3, 2024 2 pm'-'2024-04-03',
          (<)-'900 m'-'1 km', (>)-'£1'-'99p', (<)-'50c'-'€1', (>)-'1 h 40 min'-'99 min', (<)-'0 kg'-'1 km',
          (>)-'1 GiB'-'1 GB', (<)-'60 km/h'-'40 mph', (<)-'9:30'-'1:05 pm', (>)-'03/04/2024'-'2020-01-01',
          '!='-'NA'-5,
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

test(equal_objects_meet_in_one_bucket,
     [forall(( object(A), object(B), compares(==, A, B) )), Count == 1]) :-
    findall(Bucket, ( bucket(1, A, Bucket), bucket(2, B, Bucket) ), Buckets),
    length(Buckets, Count).

test(stops, [forall(member(A-B, [ '£3'-'$4', '5 km'-'3 kg', '$5 MM'-'$3', '₹5 Cr'-'₹90', '5 Mb'-'1 MB',
                                  '$5'-'C$5', '20 °C'-'70 °F', '03/04/2024'-'2024-03-20' ])),
             throws(htmlqs(values(_)))]) :-
    compares(<, A, B).

test(unequal_is_not_equal, fail) :-
    object(A), A \== no(value),
    object(B), B \== no(value),
    (   compares(==, A, B)
    ->  ( compares('!=', A, B) ; \+ compares(==, B, A) )
    ;   \+ compares('!=', A, B)
    ).

test(order, Sorted == Objects) :-
    Objects = [-1, '0.5', '2 km', 10, '1 May 1999', '2020-01-01', '9 am', a, 'École', ed, ''],
    msort(Objects, Shuffled),
    findall(Object, ordered([asc(Object)], Object, member(Object, Shuffled)), Sorted).

test(subset) :-
    subset_of([a, 'B'], set([c, b, a])),
    subset_of(a, line('a, b', [a, b])),
    \+ subset_of([a, d], [a, b]),
    \+ subset_of(no(value), [a]).

test(failed_tests_are_noted, [setup(forget_observations), Notes ==
        [ '3 texts are no numbers, and failed a numeric test: \'NA\', \'none\', \'x\'',
          '1 text is no date: \'TBA\''
        ]]) :-
    \+ compares(<, 'NA', 5),
    \+ compares(>=, 'NA', '5 km'),
    \+ compares(==, 5, none),
    \+ compares(<, b, a),
    \+ compares(==, '6', 5),
    \+ compares(<, 'TBA', '2027-01-03'),
    \+ measure_of(no(value), _),
    \+ measure_of(link(x, u), _),
    value_notes(Notes).

:- end_tests(comparison).
