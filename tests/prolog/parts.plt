:- module(test_parts, []).
:- encoding(utf8).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/match/parts').

:- begin_tests(parts).

test(parts, [forall(member(Line-Expected,
        [ 'France 620 km, Germany 1,167 km'-['France 620 km', 'Germany 1,167 km'], one-[one],
          'a; b (c, d [e; f]), g.'-[a, 'b (c, d [e; f])', g], '1, 2'-['1', '2'], ''-[], ', ,'-[],
          '8,10,12'-['8', '10', '12'], 'a 1991,1992; b'-['a 1991', '1992', b], '5,- EUR'-['5,- EUR'],
          '1,234,567, 12,34,567'-['1,234,567', '12,34,567'], '2,4,6-T (1,2,3)'-['2,4,6-T (1,2,3)'],
          'April 2, 2024 10:00 AM'-['April 2, 2024 10:00 AM'], 'May, 2020'-['May, 2020'],
          'filed Tuesday, May 7, 2024, 9 am, heard 1990, 1991'-['filed Tuesday, May 7, 2024, 9 am', 'heard 1990', '1991'],
          '9:00 PM, April 3, 2024'-['9:00 PM, April 3, 2024'], 'Monday, 4 March; x'-['Monday, 4 March', x],
          '1 May, 25 December'-['1 May', '25 December'], 'May 1, 25 December'-['May 1', '25 December'],
          '1 May 2020, 2 May 2020'-['1 May 2020', '2 May 2020'], 'Monday, Friday'-['Monday', 'Friday'],
          'UK, U.S.'-['UK', 'U.S.'], 'a, b...'-[a, 'b...'], '1) a, 2) b'-['1) a', '2) b'],
          'a\0\,\0\b'-['a\0\', '\0\b'], '東京、大阪。'-['東京', '大阪'], 'a, 3.5.'-[a, '3.5'],
          line('a, b.', [link(a, u), link(b, v)])-[a, b], comma('x 1,5 m; y')-[comma('x 1,5 m'), y]
        ])), Parts == Expected]) :-
    findall(Part, line_part(Line, Part), Parts).

test(measure, [forall(member(Part-Expected,
        [ 'Germany 1,167 km'-('Germany'='1,167 km'), 'Roman Catholic 24%'-('Roman Catholic'='24%'),
          'Holy See (Vatican City) 3.2 km'-('Holy See'='(Vatican City) 3.2 km'),
          'US 8,893 km (includes 2,477 km with Alaska)'-('US'='8,893 km (includes 2,477 km with Alaska)'),
          'Congo (Kinshasa) east 5 km'-('Congo (Kinshasa) east'='5 km'), 'Чад 5 км'-('Чад'='5 км'),
          'Route 66 12 km'-('Route 66'='12 km'), 'Adult: £12'-('Adult'='£12'),
          'Adult - US$ 12'-('Adult'='US$ 12'), 'Death Valley -86 m'-('Death Valley'='-86 m'),
          comma('Polen 1.234,5 km')-('Polen'=comma('1.234,5 km'))
        ])), (Name=Measure) == Expected]) :-
    measure(Part, Name, Measure).

test(no_measure, [forall(member(Part,
        ['Dhekelia NA', 'Apollo 11', '620 km', '1 234 km', '5 - 10 km', 'born 3 May', 'a (5 km)', ''])),
        fail]) :-
    measure(Part, _, _).

:- end_tests(parts).
