:- module(htmlqs_notes,
          [ note_no_value/2,            % +Function, +Object
            value_notes/1,              % -Sentences
            observations/1,             % -Atoms
            add_observations/1,         % +Atoms
            forget_observations/0
          ]).

/** <module> What a query learns about its values on the way

A row is dropped when a function has no value for its text, as `date` has none for `TBA`. So that
this never happens without a word, each thread keeps those texts, and the run ends with a note:

    date() has no value for 2 texts: 'TBA', 'Spring'
*/

:- use_module('../objects', [text_of/2, sole/2]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [list_to_set/2]).

:- thread_local no_value/2.             % Text, Function

%!  note_no_value(+Function:atom, +Object) is det.
%
%   Function has no value for Object. The function `number` stands for every numeric test.

note_no_value(Function, Object) :-
    text_of(Object, Text),
    (   ( no_value(Text, Function) ; sole(Object, no(value)) )
    ->  true
    ;   assertz(no_value(Text, Function))
    ).

%!  value_notes(-Sentences:list(atom)) is det.
%
%   A sentence for each function that had no value, with its first few texts.

value_notes(Sentences) :-
    findall(Function, no_value(_, Function), All),
    list_to_set(All, Functions),
    maplist(sentence, Functions, Sentences).

sentence(Function, Sentence) :-
    findall(Text, no_value(Text, Function), Texts),
    length(Texts, Count),
    wording(Function, Count, Format, Arguments),
    (   Texts = [A, B, C, _|_]
    ->  maplist(example, [A, B, C], Shown),
        More = ', \u2026'
    ;   maplist(example, Texts, Shown),
        More = ''
    ),
    atomic_list_concat(Shown, ', ', Examples),
    format(atom(Sentence), '~@: ~w~w', [format(Format, Arguments), Examples, More]).

wording(number, 1, '1 text is no number, and failed a numeric test', []) :- !.
wording(number, Count, '~D texts are no numbers, and failed a numeric test', [Count]) :- !.
wording(Function, 1, '~w() has no value for 1 text', [Function]) :- !.
wording(Function, Count, '~w() has no value for ~D texts', [Function, Count]).

example(Text, Example) :-
    (   sub_atom(Text, 0, 40, _, Start)
    ->  true
    ;   Start = Text
    ),
    atomic_list_concat(Lines, '\n', Start),
    atomic_list_concat(Lines, '\\n', Line),
    format(atom(Example), '\'~w\'', [Line]).

%!  observations(-Atoms) is det.
%!  add_observations(+Atoms) is det.
%!  forget_observations is det.
%
%   What this thread has kept, in a form that a worker of a cluster can hand to the main run.

observations(Atoms) :-
    findall(Atom, ( no_value(Text, Function),
                    format(atom(Atom), '~k', [note_no_value(Function, Text)])
                  ),
            Atoms).

add_observations(Atoms) :-
    maplist(add_observation, Atoms).

add_observation(Atom) :-
    term_to_atom(note_no_value(Function, Text), Atom),
    note_no_value(Function, Text).

forget_observations :-
    retractall(no_value(_, _)).
