:- module(htmlqs_state,
          [ state_trie/2,               % +Name, -Trie
            add_to/3,                   % +Counter, +Amount, -Total
            forget_state/0
          ]).

/** <module> What a thread remembers while it answers one query
*/

:- thread_local in_use/1.

%!  state_trie(+Name:atom, -Trie) is det.
%
%   This thread's trie of that name, empty at the start of a query.

state_trie(Name, Trie) :-
    (   nb_current(Name, Trie)
    ->  true
    ;   trie_new(Trie),
        start(Name, Trie)
    ).

%!  add_to(+Counter:atom, +Amount:integer, -Total:integer) is det.
%
%   Add to this thread's counter of that name, which is 0 at the start of a query.

add_to(Counter, Amount, Total) :-
    (   nb_current(Counter, Before)
    ->  Total is Before + Amount,
        nb_setval(Counter, Total)
    ;   Total = Amount,
        start(Counter, Total)
    ).

start(Name, Value) :-
    nb_setval(Name, Value),
    assertz(in_use(Name)).

%!  forget_state is det.
%
%   Drop every trie and counter.

forget_state :-
    forall(retract(in_use(Name)),
           (   nb_getval(Name, Value),
               nb_delete(Name),
               (   is_trie(Value)
               ->  trie_destroy(Value)
               ;   true
               )
           )).
