:- module(htmlqs_relations,
          [ rows/1,                     % :Row
            found/1,                    % +Row
            found/2,                    % +Row, +Notes
            distance/2,                 % +Row, -Links
            reason/2,                   % ?Row, -Reason
            computed/1,                 % +Value
            nested_within_limit/1,      % +Row
            forget_rows/0
          ]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(lists), [member/2]).
:- autoload(library(terms), [term_size/2]).
:- use_module('../objects', [text_of/2]).
:- use_module('../values/ordering', [canonical/2, in_order/2]).
:- use_module(state, [add_to/3, state_trie/2]).

/** <module> The rows of a head, in a repeatable order

A head is a tabled predicate. A table gives its answers in the order of a hash, which changes
from run to run, so each clause ends by telling found/1 of its row, and readers use rows/1.
*/

:- meta_predicate rows(0).

:- thread_local
    row/1,                              % Row, in the order found
    sort_keys/2,                        % Row, Keys: until the head's rows are sorted
    reason/2.

%!  rows(:Row) is nondet.
%
%   Complete the table of Row's predicate, then give its rows in the order found.

rows(Module:Row) :-
    functor(Row, Name, Arity),
    functor(Any, Name, Arity),
    (   \+ \+ Module:Any
    ->  sort_rows(Any),
        row(Row)
    ).

%   A recursive rule cannot sort its rows while they are being found, so it leaves their keys.

sort_rows(Any) :-
    findall(Keys-Any, retract(sort_keys(Any, Keys)), Keyed),
    (   Keyed == []
    ->  true
    ;   in_order(Keyed, Sorted),
        trie_new(Moved),
        forall(member(Row, Sorted), trie_insert(Moved, Row)),
        forall(( clause(row(Any), true, Clause), trie_lookup(Moved, Any, _) ), erase(Clause)),
        forall(member(Row, Sorted), assertz(row(Row)))
    ).

%!  found(+Row) is det.
%!  found(+Row, +Notes:list) is det.
%
%   Row was derived. The first time, it joins the order, and its notes are kept:
%
%     - same_as(Term): rows are one if their Terms are, with each unordered(List) sorted.
%     - distance(Links): how many links were followed to find it.
%     - order(Keys): where it is to be sorted, as for in_order/2.
%     - because(Reason): the rule and the evidence, for reason/2.
%     - also_because(Reason): the same, but kept each time, as all an aggregate's matches count.
%     - each_because(Reason): the same for a question's row, which is new even if it equals another.

found(Row) :-
    state_trie(htmlqs_rows, Known),
    (   trie_insert(Known, Row, true)
    ->  assertz(row(Row))
    ;   true
    ).

found(Row, Notes) :-
    memberchk(each_because(Reason), Notes),
    !,
    keep(because(own(Reason)), Row).
found(Row, Notes) :-
    state_trie(htmlqs_rows, Known),
    (   memberchk(same_as(Term), Notes)
    ->  functor(Row, Name, _),
        canonical(Name-Term, Identity)
    ;   Identity = Row
    ),
    (   trie_insert(Known, Identity, true)
    ->  assertz(row(Row)),
        forall(member(Note, Notes), keep(Note, Row))
    ;   memberchk(also_because(Reason), Notes)
    ->  keep(because(Reason), Row)
    ;   true
    ).

keep(same_as(_), _).
keep(distance(Links), Row) :-
    state_trie(htmlqs_distances, Distances),
    Count is Links,
    trie_insert(Distances, Row, Count).
keep(order(Keys), Row) :-
    assertz(sort_keys(Row, Keys)).
keep(also_because(Reason), Row) :-
    keep(because(Reason), Row).
keep(because(Reason), Row) :-
    assertz(reason(Row, Reason)).

%!  reason(?Row, -Reason) is nondet.
%
%   How Row was first derived, if the query was compiled for proofs: rule(Number, Evidence).
%   Evidence is a nested list of row(Row), seen(Place, Object), opened(Source, Call, Object) and
%   gathered(Name, Object).

%!  distance(+Row, -Links:integer) is semidet.
%
%   How many links were followed to find Row.

distance(Row, Links) :-
    state_trie(htmlqs_distances, Distances),
    trie_lookup(Distances, Row, Links).

%!  computed(+Value) is det.
%
%   A recursive rule computed Value. Such a rule may never end, so what it computes is limited.

computed(Value) :-
    state_trie(htmlqs_computed, Values),
    add_to(htmlqs_computations, 1, Steps),
    within(Steps, 5_000_000, computations),
    (   trie_insert(Values, Value, true)
    ->  add_to(htmlqs_computed_values, 1, Count),
        within(Count, 100_000, 'different values'),
        text_of(Value, Text),
        atom_length(Text, Length),
        add_to(htmlqs_computed_text, Length, Total),
        within(Total, 50_000_000, characters)
    ;   true
    ).

%!  nested_within_limit(+Row) is det.
%
%   A recursive rule built Row, perhaps around an earlier one. That too may never end.

nested_within_limit(Row) :-
    term_size(Row, Cells),
    (   Cells < 2_000
    ->  true
    ;   within(Cells, 2_000_000, 'cells in one row'),
        nesting(Row, Levels),
        within(Levels, 500, 'levels of nesting')
    ).

nesting(Object, Levels) :-
    (   is_list(Object)
    ->  foldl(deepest, Object, 0, Levels)
    ;   compound(Object)
    ->  compound_name_arguments(Object, _, Parts),
        nesting(Parts, Inner),
        Levels is Inner + 1
    ;   Levels = 0
    ).

deepest(Object, Most, Levels) :-
    nesting(Object, Own),
    Levels is max(Most, Own).

within(Amount, Limit, Unit) :-
    (   Amount =< Limit
    ->  true
    ;   format(atom(Message),
               'a recursive rule keeps computing new values, and went past the limit of ~D ~w; \c
                bound it with a condition such as $N < 10',
               [Limit, Unit]),
        throw(htmlqs(limit(Message)))
    ).

%!  forget_rows is det.
%
%   Drop the rows of every head.

forget_rows :-
    retractall(row(_)),
    retractall(sort_keys(_, _)),
    retractall(reason(_, _)).
