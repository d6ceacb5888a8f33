:- module(htmlqs_cluster,
          [ shared_out/2,               % +Clause, -Shared
            on_workers/4,               % +Words, -Page, +Goal, -Results
            send_rows/3                 % +Work, +Urls, +Module
          ]).
:- autoload(library(apply), [include/3, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(occurs), [occurrences_of_var/3]).
:- autoload(library(prolog_code), [comma_list/2]).
:- use_module('../values/notes', [add_observations/1, observations/1]).
:- use_module('../runtime', []).
:- use_module(wire, [ask/3]).

/** <module> Matching pages on the workers of a cluster

Where a clause ranges over the sources, the goals that come next and need nothing but that one page
run on a worker, in a Prolog of its own. Their solutions come back in the pages' order, so the rest
of the clause cannot tell the difference. `htmlqs/engine/sharing.py` carries them.
*/

%!  shared_out(+Clause, -Shared) is semidet.
%
%   Clause, with on_workers/4 in the place of each such run of goals.

shared_out((Head :- Body), (Head :- Shared)) :-
    shared((Head :- Body), Body, Shared).

shared(Clause, Term, Shared) :-
    (   \+ compound(Term)
    ->  Shared = Term
    ;   Term = (First, Later),
        subsumes_term(each_page(_, _), First),
        First = each_page(Words, Page),
        comma_list(Later, Goals),
        while_local(Goals, Page, Local, Others),
        Local \== []
    ->  comma_list(Goal, Local),
        term_variables(Goal, Variables),
        include(also_outside(Goal, Clause), Variables, Results),
        comma_list(Rest, [true|Others]),
        shared(Clause, Rest, After),
        Shared = (htmlqs_cluster:on_workers(Words, Page, Goal, Results), After)
    ;   Term =.. [Name|Arguments],
        maplist(shared(Clause), Arguments, New),
        Shared =.. [Name|New]
    ).

also_outside(Goal, Clause, Variable) :-
    occurrences_of_var(Variable, Goal, Inside),
    occurrences_of_var(Variable, Clause, All),
    All > Inside.

while_local([Count, Goal|Goals], Page, Local, Others) :-
    Count = misses(_),                  % The goal after it compares the count, in the same Prolog.
    !,
    (   local(Goal, Page)
    ->  Local = [Count, Goal|More],
        while_local(Goals, Page, More, Others)
    ;   Local-Others = []-[Count, Goal|Goals]
    ).
while_local([first_time(Key)|Goals], Page, [], [first_time(Key)|Goals]) :-
    \+ ( Goals = [Join|_],              % Before a join, the key is of this one page. At the end of
         Join = join(_, _, _, _),       % a clause, other pages may give it too.
         local(Join, Page)
       ),
    !.
while_local([Goal|Goals], Page, [Goal|Local], Others) :-
    local(Goal, Page),
    !,
    while_local(Goals, Page, Local, Others).
while_local(Others, _, [], Others).

%   Goal reads no head, and opens no page but this one.

local(Goal, Page) :-
    (   control(Goal, Parts)
    ->  forall(member(Part, Parts), local(Part, Page))
    ;   opens(Goal, Object)
    ->  Object == Page
    ;   plain(Goal)
    ->  true
    ;   predicate_property(htmlqs_runtime:Goal, imported_from(Module)),
        memberchk(Module, [ htmlqs_comparison, htmlqs_cursors, htmlqs_descent, htmlqs_functions,
                            htmlqs_match, htmlqs_rivals
                          ])
    ).

control((A, B), [A, B]).
control((A ; B), [A, B]).
control((A -> B), [A, B]).
control((A *-> B), [A, B]).
control(\+ A, [A]).
control(none(A), [A]).
control(join(_, _, _, A), [A]).
control(join_words(_, _, _, _, A), [A]).

opens(source(Object, _), Object).
opens(source(Object, _, _), Object).
opens(page_bytes(Object, _), Object).
opens(page_modified(Object, _), Object).
opens(page_status(Object, _), Object).
opens(page_title(Object, _), Object).
opens(page_type(Object, _), Object).

plain(true).
plain(_ = _).
plain(_ == _).
plain(_ \== _).
plain(empty(_)).
plain(misses(_)).
plain(first_time(_)).
plain(place_key(_, _, _)).
plain(product_counter(_, _, _)).
plain(count_row(_, _)).
plain(comparands(_, _, _, _)).
plain(or_gaps(_)).                      % A page that a worker cannot read is matched here.

%!  on_workers(+Words:list(atom), -Page, +Goal, -Results:list) is nondet.
%
%   As `each_page(Words, Page), Goal`, but binds only the variables in Results.

on_workers(Words, Page, Goal, Results) :-
    format(atom(Work), '~k', [work(Page, Goal, Results)]),
    ask(share, [start, Work|Words], Number),
    repeat,
    ask(share, [next, Number], Reply),
    (   Reply = rows(Rows, Observations)
    ->  add_observations(Observations),
        member(Row, Rows),
        Row = Page-Results
    ;   Reply = unread(Url)             % It fails here as it would in a local run, or is read now.
    ->  Page = url(Url),
        call(htmlqs_runtime:Goal)
    ;   !,
        fail
    ).

%!  send_rows(+Work:atom, +Urls:list(atom), +Module) is det.
%
%   On a worker: send the solutions that on_workers/4 wants of these pages, as Prolog text.

send_rows(Work, Urls, Module) :-
    term_to_atom(work(Page, Goal, Results), Work),
    findall(Page-Results, ( member(Url, Urls), Page = url(Url), call(Module:Goal) ), Rows),
    format(atom(Text), '~k', [Rows]),
    ask(rows, [Text], _),
    observations(Observations),
    ask(observations, Observations, _).
