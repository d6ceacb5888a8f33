:- module(test_htmlqs, []).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/htmlqs').
:- use_module('../../prolog/stored', []).

htmlqs_stored:source_page('https://a.test/', info(200, 'text/html', 'Home', no(value), 1),
    [ attr('Title', 'Home', []),
      attr('Ports', [ attr('Near', line('Calais 42 km, Dieppe 120 km',
                                        [link('Calais', 'https://a.test/c'), '42 km, Dieppe 120 km']),
                           ': '),
                      attr('Fare', comma('1.234 EUR'), ': ')
                    ], ' '),
      attr('Image', embed('Logo', 'https://a.test/logo.png'), [])
    ]).
htmlqs_stored:linked_page('https://a.test/c', info(200, 'text/html', 'Calais', no(value), 1),
    [attr('Title', 'Calais', [])]).

:- begin_tests(htmlqs).

test(only_sources_are_enumerated, all(Url-Title == ['https://a.test/'-'Home'])) :-
    page_title(Url, Title).
test(a_link_opens_its_page, all(Title == ['Calais'])) :-
    page_link(_, ports, calais, Url),
    page_title(link(label, Url), Title).
test(an_image_is_no_link, all(Label == ['Calais'])) :-
    page_link('https://a.test', Label, _).
test(names_in_order, all(Name == ['Title', 'Ports', 'Near', 'Fare', 'Image'])) :-
    page_attribute(_, Name, _).
test(a_line_is_its_text, all(Value == ['Calais 42 km, Dieppe 120 km'])) :-
    page_attribute(_, "NEAR:", Value).
test(measures, all(Port-Far == ['Calais'-'42 km', 'Dieppe'-'120 km'])) :-
    page_measure(_, near, Port, Far).
test(a_part_without_its_measure, all(Url == ['https://a.test/'])) :-
    page_part(Url, near, dieppe).
test(decimal_comma, all(Number == [1234])) :-
    page_number(_, fare, Number).
test(members, all(Name == ['Title', 'Ports', 'Image'])) :-
    page_member(_, Name=_).
test(evaluate, all(Value == ['HOME 3'])) :-
    evaluate(concat(upper(title('https://a.test/')), ' ', 1 + 2), Value).
test(unbound_values, [forall(member(Goal, [value_text(_, _), value_part(_, _), evaluate(_, _)])),
                      error(instantiation_error)]) :-
    call(Goal).

:- end_tests(htmlqs).
