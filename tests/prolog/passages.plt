:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module('../../prolog/match/passages').
:- use_module('../../prolog/solve/state').
:- use_module('../../prolog/values/text').

:- begin_tests(passages).

drawn(Count, Text) :-
    length(Pieces, Count),
    maplist([Piece]>>random_member(Piece,
                                   [ ' ', ' ', ' ', '  ', '\xA0\', '\x200B\', a, 'B', ab, '1', '_', -, :,
                                     '：', '|', '.', 'É', 'e\x301\', '\x301\', 'ﬁ', fi, 'ß', '²', '東', '京'
                                   ]),
            Pieces),
    atomic_list_concat(Pieces, Text).

test(as_for_the_whole_text, [cleanup(forget_state), true(Agreed == [no, yes])]) :-
    set_random(seed(1)),
    findall(Outcome,
            (   between(1, 8, _),
                drawn(1200, Text),
                between(1, 400, _),
                random_between(0, 5, Count),
                drawn(Count, Phrase),
                (   contains(Text, [Phrase])
                ->  ( has_phrase(Text, Phrase) -> Outcome = yes ; Outcome = missed(Phrase) )
                ;   ( has_phrase(Text, Phrase) -> Outcome = invented(Phrase) ; Outcome = no )
                )
            ),
            Outcomes),
    sort(Outcomes, Agreed).

:- end_tests(passages).
