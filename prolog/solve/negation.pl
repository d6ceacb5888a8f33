:- module(htmlqs_negation,
          [ none/1,                     % :Goal
            empty/1,                    % -Variables
            within_scope/1,             % +Object
            misses/1,                   % -Count
            settle_misses/1,            % +Since
            apart/1                     % :Goal
          ]).
:- use_module('../site/pages', [follow/1, unread_count/1]).
:- use_module(state, [add_to/3]).

/** <module> Telling "no" from "not known"

`!$U : {Car deck=>yes}` must not hold just because the page timed out. So each failure to read a page
is counted, and a negation holds only if the count did not rise while its goal ran.

The misses are those failures, less two kinds: the settled ones, which a head has recorded as gaps
(see missing_rows.pl), and those of pages out of scope, which are no part of any answer.
*/

:- meta_predicate
    none(0),
    apart(0).

%!  none(:Goal) is semidet.
%
%   Goal has no solution, and not for want of a page that could not be read or is out of scope.

none(Goal) :-
    unsettled(Before),
    \+ Goal,
    unsettled(Before).

%!  empty(-Variables:list) is det.
%
%   Leave empty the variables of an optional(...) that did not hold.

empty([]).
empty([no(value)|Variables]) :-
    empty(Variables).

%!  within_scope(+Object) is semidet.
%
%   As follow/1, but a failure is no miss.

within_scope(Object) :-
    (   follow(Object)
    ->  true
    ;   add_to(htmlqs_outside, 1, _),
        fail
    ).

%!  misses(-Count) is det.
%
%   How often a page that could not be read was needed, less the times that are settled.

misses(Count) :-
    (   unread_count(0)
    ->  Count = 0
    ;   unsettled(Unsettled),
        add_to(htmlqs_outside, 0, Outside),
        Count is Unsettled - Outside
    ).

unsettled(Count) :-
    unread_count(Unread),
    (   Unread == 0
    ->  Count = 0
    ;   add_to(htmlqs_settled, 0, Settled),
        Count is Unread - Settled
    ).

%!  settle_misses(+Since:integer) is semidet.
%
%   There were misses since misses/1 gave this count, and they now count no more.

settle_misses(Since) :-
    misses(Count),
    Count > Since,
    New is Count - Since,
    add_to(htmlqs_settled, New, _).

%!  apart(:Goal) is det.
%
%   Run Goal once, so that the pages which it leaves out of scope trouble no none/1 around it.

apart(Goal) :-
    add_to(htmlqs_outside, 0, Before),
    ignore(\+ Goal),
    add_to(htmlqs_outside, 0, After),
    New is After - Before,
    add_to(htmlqs_outside, -New, _),
    add_to(htmlqs_settled, New, _).
