:- module(test_objects, []).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/objects').

:- begin_tests(objects).

test(text, [forall(member(Object-Expected,
        [ a-a, '[]'-'[]', comma('1,5')-'1,5', url(u)-u, link(embed(alt, s), u)-alt, no(value)-'',
          []-'', [a, '', [b, c], deeper(d)]-'a b c', line('a, b', [a, b])-'a, b',
          set([a, b])-'a b', tuple([1, no(value), b])-'1 b', element(3, [a])-a,
          attr(a, b, ': ')-'a: b', attr(a, b, [])-b, attr(a, [], ': ')-'a:', attr('', b, ' ')-b,
          attr('\0\', '\0\', ' ')-'\0\ \0\',
          -12-'-12', 5r2-'2.5', -1r1000-'-0.001', 1r1024-'0.0009765625', 2.5-'2.5',
          1r3-'0.3333333333333333333333333333', 200r3-'66.66666666666666666666666667',
          1r30000-'0.00003333333333333333333333333333'
        ])), Text == Expected]) :-
    text_of(Object, Text).

test(written_like, [forall(member(Source-Atom-Expected,
        [ comma('a 1,5')-'1,5'-comma('1,5'), comma('a 1,5')-'a, 5'-'a, 5', 'a 1,5'-'1,5'-'1,5',
          line(comma('1.234'), [])-'1.234'-comma('1.234'), comma('1,5')-',5'-',5',
          attr(a, [b, link(comma('1,5'), u)], ' ')-'1,5'-comma('1,5')
        ])), Text == Expected]) :-
    written_like(Source, Atom, Text).

test(members, [forall(member(Object-Expected,
        [ a-[a], no(value)-[], [a, deeper(b)]-[a], element(1, set([a, b]))-[a, b],
          element(1, a)-[element(1, a)], line('a b', [a, b])-[a, b]
        ])), Members == Expected]) :-
    members_of(Object, Members).

:- end_tests(objects).
