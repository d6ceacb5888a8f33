:- module(htmlqs_state,
          [ state_trie/2,               % +Name, -Trie
            state_value/3,              % +Name, -Value, :Make
            add_to/3,                   % +Counter, +Amount, -Total
            worth_an_index/1,           % +Job
            forget_state/0
          ]).

/** <module> What a thread remembers while it answers one query

Indexes, counters and sets of what was seen must outlive backtracking, but not the query. Each has a
name here, is made on first use, and is dropped by forget_state/0.
*/

:- meta_predicate state_value(+, -, 1).

:- thread_local in_use/1.

%!  state_trie(+Name:atom, -Trie) is det.
%
%   This thread's trie of that name, empty at the start of a query.

state_trie(Name, Trie) :-
    (   nb_current(Name, Trie)
    ->  true
    ;   state_value(Name, Trie, trie_new)
    ).

%!  state_value(+Name:atom, -Value, :Make) is det.
%
%   This thread's term of that name, which call(Make, Value) makes once a query. It is not copied
%   when read, so nb_setarg/3 changes it.

state_value(Name, Value, Make) :-
    (   nb_current(Name, Value)
    ->  true
    ;   call(Make, New),
        start(Name, New),
        nb_getval(Name, Value)
    ).

%!  add_to(+Counter:atom, +Amount:integer, -Total:integer) is det.
%
%   Add to this thread's counter of that name, which is 0 at the start of a query.

add_to(Counter, Amount, Total) :-
    (   nb_current(Counter, Before)
    ->  (   Amount == 0
        ->  Total = Before
        ;   Total is Before + Amount,
            nb_setval(Counter, Total)
        )
    ;   start(Counter, Amount),
        Total = Amount
    ).

%!  worth_an_index(+Job) is semidet.
%
%   An index of words costs about as much as doing without it twice, so this fails the first two
%   times that it is called for a ground term Job.

worth_an_index(Job) :-
    state_trie(htmlqs_jobs, Jobs),
    \+ trie_insert(Jobs, 1-Job),
    \+ trie_insert(Jobs, 2-Job).

start(Name, Value) :-
    nb_setval(Name, Value),
    assertz(in_use(Name)).

%!  forget_state is det.
%
%   Drop every trie, term and counter.

forget_state :-
    forall(retract(in_use(Name)),
           (   nb_getval(Name, Value),
               nb_delete(Name),
               (   is_trie(Value)
               ->  trie_destroy(Value)
               ;   true
               )
           )).
