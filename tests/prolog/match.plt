:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module('../../prolog/match').

:- begin_tests(match).

page([ attr('Title', 'Ferry', []),
       attr(link('Fares', 'https://ferry.test/fares'),
            [ [attr('Port', 'Dover', []), attr('Fare', '£32', [])],
              [attr('Port', 'Calais', []), attr('Fare', '£32', [])]
            ],
            ' '),
       attr('Image', embed('Map', 'https://ferry.test/map.png'), []),
       deeper(link('Next', 'https://ferry.test/2'))
     ]).

cursor(Cursor) :-
    page(Page),
    root(Page, [page(ferry)], Cursor).

test(equal_values_have_different_places,
     all(Place == [ [value('Fare'), 2, 1, value(link('Fares', 'https://ferry.test/fares')), 2, page(ferry)],
                    [value('Fare'), 2, 2, value(link('Fares', 'https://ferry.test/fares')), 2, page(ferry)]
                  ])) :-
    cursor(Cursor),
    named_below(Cursor, fare, Value),
    place(Value, Place).

test(links_are_those_a_reader_can_follow,
     all(Url == [url('https://ferry.test/fares'), url('https://ferry.test/2')])) :-
    cursor(Cursor),
    link_below(Cursor, Link),
    link_url(Link, Url).

test(what_stood_deeper_is_no_member, fail) :-
    cursor(Cursor),
    member_of(Cursor, Member),
    link_url(Member, _).

test(the_quick_search_for_records_agrees_with_the_plain_one, Quick == Plain) :-
    cursor(Cursor),
    findall(P, ( record_below(Cursor, R), holds_attribute(R), place(R, P) ), Quick),
    findall(P, ( list_below(Cursor, R), holds_attribute(R), place(R, P) ), Plain),
    Plain = [_, _|_].

holds_attribute(Cursor) :-
    once(( member_of(Cursor, Member), attribute(Member, _, _) )).

:- end_tests(match).
