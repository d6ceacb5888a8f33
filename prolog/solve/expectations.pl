:- module(htmlqs_expectations,
          [ expected/5,                 % +Number, +Key, +Values, +Sources, :Goal
            tally/2,                    % +Number, +Inputs
            tallied/2,                  % +Number, -Inputs
            broken/4,                   % -Number, -Rows, -Failed, -Examples
            forget_expectations/0
          ]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- use_module('../site/pages', [page_address/2]).
:- use_module(negation, [none/1]).
:- use_module(state, [add_to/3, state_trie/2]).

/** <module> expect(...)

An expectation never filters. Each row passes through expected/5, which keeps count, and the query
reports the broken ones at its end. One that holds an aggregate, such as `expect(count($X) > 0)`, is
about the whole result: the rows only leave their inputs with tally/2, and a clause of checked/0
tests it afterwards.
*/

:- meta_predicate expected(+, +, +, +, 0).

:- thread_local
    tallied/2,
    example/2.                          % Number, [Values, Pages]

%!  expected(+Number:integer, +Key, +Values:list, +Sources:list, :Goal) is det.
%
%   Test the row that Key stands for. It breaks the expectation if Goal fails, unless that is for
%   want of a page. The first few such rows are kept, with the pages among their Sources.

expected(Number, Key, Values, Sources, Goal) :-
    count_once(rows, Number, Key, _),
    (   none(Goal),
        count_once(failed, Number, Key, Count),
        Count \== again,
        Count =< 5
    ->  findall(url(Url), ( member(Source, Sources), page_address(Source, Url) ), Urls),
        list_to_set(Urls, Pages),
        assertz(example(Number, tuple([tuple(Values), tuple(Pages)])))
    ;   true
    ).

count_once(What, Number, Key, Count) :-
    state_trie(htmlqs_expected, Counted),
    (   trie_insert(Counted, What-Number-Key)
    ->  add(What, Number, 1, Count)
    ;   Count = again
    ).

add(What, Number, Amount, Count) :-
    atomic_list_concat([htmlqs_expected, What, Number], '_', Counter),
    add_to(Counter, Amount, Count).

%!  tally(+Number:integer, +Inputs:list) is det.
%!  tallied(+Number:integer, -Inputs:list) is nondet.
%
%   Keep, and give back, what one row adds to an expectation about the whole result.

tally(Number, Inputs) :-
    assertz(tallied(Number, Inputs)).

%!  broken(-Number:integer, -Rows:integer, -Failed:integer, -Examples:list) is nondet.
%
%   The expectation of this Number was tested on so many Rows, and some of them Failed.

broken(Number, Rows, Failed, Examples) :-
    setof(Each, Example^example(Each, Example), Numbers),
    member(Number, Numbers),
    add(rows, Number, 0, Rows),
    add(failed, Number, 0, Failed),
    findall(Example, example(Number, Example), Examples).

%!  forget_expectations is det.

forget_expectations :-
    retractall(tallied(_, _)),
    retractall(example(_, _)).
