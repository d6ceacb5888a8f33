:- module(htmlqs_runtime,
          [ consulted/1,                % +Goal
            print_answers/1             % :Shown
          ]).
:- reexport('values/comparison', [compares/3, compares/4, same/2]).
:- reexport('match/alternatives').
:- reexport('match/excerpts').
:- reexport('match/links').
:- reexport('match/picking').
:- reexport('match/rivals').
:- reexport('solve/expectations').
:- reexport('solve/places').
:- reexport('solve/ranges').
:- reexport('site/forms').
:- reexport('values/functions').
:- reexport('solve/joins').
:- reexport(match).
:- reexport('values/ordering').
:- reexport('site/pages').
:- reexport('values/plain').
:- reexport('solve/relations').
:- reexport(services, [service/4]).
:- reexport('solve/sets').

/** <module> All that generated clauses call

A compiled query imports this one module. To give it a new predicate, export that from here.
*/

:- meta_predicate print_answers(2).

%!  consulted(+Goal) is nondet.
%
%   Call a hand-written predicate: one of this session's files, or under plain `swipl`, of `user`.

consulted(Goal) :-
    (   nb_current(htmlqs_consulted, Module)
    ->  call(Module:Goal)
    ;   call(user:Goal)
    ).

%!  print_answers(:Shown) is det.
%
%   Print a fact for each row of each head that a query shows, with plain terms as its arguments.

print_answers(Shown) :-
    forall(call(Shown, Name, Columns),
           (   plain(Columns, Plain),
               Row =.. [Name|Plain],
               format('~q.~n', [Row])
           )).
