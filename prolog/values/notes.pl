:- module(htmlqs_notes,
          [ note_no_value/2,            % +Function, +Object
            note_unit/4,                % +Site, +Side, +Unit, +Object
            keep_at/2,                  % +Site, +Term
            first_at/2,                 % +Site, ?Term
            value_notes/1,              % -Sentences
            observations/1,             % -Atoms
            add_observations/1,         % +Atoms
            forget_observations/0
          ]).

/** <module> What a query learns about its values on the way

A row is dropped when a function has no value for its text, as `date` has none for `TBA`. So that
this never happens without a word, each thread keeps those texts, and the run ends with a note:

    2 texts are no dates: 'TBA', 'Spring'

A comparison sees one row at a time, so it cannot tell that `$Distance > 5` meets km in one row and
metres in the next. Each comparison's units are kept here too, and the run stops when they clash.
*/

:- use_module('../objects', [text_of/2, sole/2]).
:- use_module(units, [common_unit/3, unit_label/2]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [list_to_set/2, member/2]).

:- thread_local no_value/2.             % Text, Function
:- thread_local unit_seen/4.            % Site, Side, Unit, Object
:- thread_local first_at/2.             % Site, Term

%!  note_no_value(+Function, +Object) is det.
%
%   Function has no value for Object. The function `number` stands for every numeric test, and
%   number(Unit) for a conversion.

note_no_value(Function, Object) :-
    text_of(Object, Text),
    (   ( no_value(Text, Function) ; sole(Object, no(value)) )
    ->  true
    ;   assertz(no_value(Text, Function))
    ).

%!  note_unit(+Site, +Side, +Unit, +Object) is det.
%
%   Object, in Unit, stood on Side 1 or 2 of a comparison. Once a bare number has stood there, all
%   that do must have one unit.
%
%   @throws htmlqs(values(Message)) if they do not.

note_unit(Site, Side, Unit, Object) :-
    (   unit_seen(Site, Side, Unit, _)
    ->  true
    ;   assertz(unit_seen(Site, Side, Unit, Object)),
        (   unit_seen(Site, _, none, _)
        ->  findall(Sample, sample(Site, Sample), Samples),
            common_unit(Samples, _, _)
        ;   true
        )
    ).

% A bare text speaks against a doubtful word only in its own column: the other may be the query's.
sample(Site, Unit-Sample) :-
    unit_seen(Site, Side, Unit, Object),
    (   Unit == none,
        \+ unit_seen(Site, Side, unit(_, _, _, _, _), _)
    ->  Sample = given(Object)
    ;   Sample = Object
    ).

%!  keep_at(+Site, +Term) is det.
%!  first_at(+Site, ?Term) is semidet.
%
%   Term is the first that this query kept at Site.

keep_at(Site, Term) :-
    (   first_at(Site, _)
    ->  true
    ;   assertz(first_at(Site, Term))
    ).

%!  value_notes(-Sentences:list(atom)) is det.
%
%   A sentence for each function that had no value, with its first few texts, and for each unit that
%   a page's bare numbers were taken to have.

value_notes(Sentences) :-
    findall(Function, no_value(_, Function), All),
    list_to_set(All, Functions),
    findall(Sentence,
            ( member(Function, Functions), sentence(Function, Sentence) ; assumption(Sentence) ),
            Sentences).

% Under the heading `Length (m)`, the cell `900` would pass `$Length > 6 km`.
assumption(Sentence) :-
    unit_seen(Site, Side, none, Bare),
    \+ number(Bare),
    \+ unit_seen(Site, Side, unit(_, _, _, _, _), _),
    once(( unit_seen(Site, _, Unit, _), Unit = unit([Base-_|_], _, _, _, _) )),
    atom(Base),
    Base \== share,
    text_of(Bare, Text),
    example(Text, Example),
    unit_label(Unit, Label),
    format(atom(Sentence), 'bare numbers such as ~w were taken to be in ~w', [Example, Label]).

sentence(Function, Sentence) :-
    memberchk(Function, [first, last]),
    findall(Text, no_value(Text, Function), ['']),
    !,
    format(atom(Sentence), '~w() has no value for an empty list', [Function]).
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

wording(Function, Count, '~D ~w ~w', [Count, Texts, What]) :-
    lack(Function, One, Several),
    !,
    (   Count =:= 1
    ->  Texts = text, What = One
    ;   Texts = texts, What = Several
    ).
wording(Function, 1, '~w() has no value for 1 text', [Function]) :- !.
wording(Function, Count, '~w() has no value for ~D texts', [Function, Count]).

lack(number, 'is no number, and failed a numeric test', 'are no numbers, and failed a numeric test').
lack(date, 'is no date', 'are no dates').
lack(address, 'is no link or URL, so it opens no page', 'are no links or URLs, so they open no page').
lack(time, 'is no time', 'are no times').
lack(/, 'was divided by zero', 'were divided by zero').
lack(mod, 'was divided by zero', 'were divided by zero').
lack(number(Unit), One, Several) :-
    atom_concat('does not convert to ', Unit, One),
    atom_concat('do not convert to ', Unit, Several).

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
    findall(Atom, ( observation(Goal), format(atom(Atom), '~k', [Goal]) ), Atoms).

observation(note_no_value(Function, Text)) :- no_value(Text, Function).
observation(note_unit(Site, Side, Unit, Object)) :- unit_seen(Site, Side, Unit, Object).

add_observations(Atoms) :-
    maplist(add_observation, Atoms).

add_observation(Atom) :-
    term_to_atom(Observation, Atom),
    (   Observation = note_unit(Site, Side, Unit, Object)
    ->  note_unit(Site, Side, Unit, Object)
    ;   Observation = note_no_value(Function, Text),
        note_no_value(Function, Text)
    ).

forget_observations :-
    retractall(no_value(_, _)),
    retractall(first_at(_, _)),
    retractall(unit_seen(_, _, _, _)).
