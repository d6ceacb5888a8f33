:- module(htmlqs_evaluation,
          [ evaluated/2                 % +Expression, -Object
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(error), [existence_error/2, must_be/2]).
:- autoload(library(lists), [append/3]).
:- use_module('../values/functions', [item_of/3]).
:- use_module('../site/pages', [page_function/3]).
:- use_module('../values/plain', [from_plain/2]).
:- use_module('../site/reach', [reached/2]).
:- use_module('../runtime', []).
:- use_module('../services', [service/4]).
:- use_module('../host/wire', [ask/3]).

/** <module> HTML-QL's expressions, written as Prolog terms

Objects pass from one function to the next as they are, so an element that css() found keeps its
markup, and a text the language of its page.
*/

%!  evaluated(+Expression, -Object) is nondet.

evaluated(Expression, Object) :-
    must_be(nonvar, Expression),
    (   is_list(Expression)
    ->  maplist(evaluated, Expression, Object)
    ;   ( atomic(Expression) ; Expression = link(_, _) ; Expression = (_ = _) )
    ->  from_plain(Expression, Object)
    ;   compound_name_arguments(Expression, Name, Given),
        maplist(evaluated, Given, Arguments),
        applied(Name, Arguments, Object)
    ).

applied(each, [List], Item) :-
    !,
    item_of(List, _, Item).
applied(Name, Arguments, Result) :-
    length(Arguments, Count),
    (   operator(Name, Count, Function)
    ->  called(fn_, Function, Arguments, Result)
    ;   memberchk(Name, [coalesce, concat, values])
    ->  called(fn_, Name, [Arguments], Result)
    ;   defined(fn_, Name, Count)
    ->  called(fn_, Name, Arguments, Result)
    ;   Count == 1,
        defined(page_, Name, Count),
        Name \== address
    ->  maplist(in_scope, Arguments, Pages),
        called(page_, Name, Pages, Result)
    ;   ask(signature, [Name, Count], function(Route, Predicate, OpensPage))
    ->  (   OpensPage == true
        ->  Arguments = [Subject|Rest],
            in_scope(Subject, Page),
            by_route(Route, Name, Predicate, [Page|Rest], Result)
        ;   by_route(Route, Name, Predicate, Arguments, Result)
        )
    ;   existence_error(function, Name/Count)
    ).

%   Plain swipl has no registry to ask, so the functions that it can answer are found above, by the
%   names of their predicates. The others are looked up in `htmlqs/rules/functions.py`.

by_route(markup, Name, _, Arguments, Result) =>
    page_function(Name, Arguments, Result).
by_route(value, _, Predicate, Arguments, Result) =>
    called('', Predicate, Arguments, Result).
by_route(list, _, Predicate, Arguments, Result) =>
    called('', Predicate, [Arguments], Result).
by_route(Route, Name, _, Arguments, Result) =>
    service(Name, Route, Arguments, Result).

operator(+, 2, add).
operator(-, 2, subtract).
operator(*, 2, multiply).
operator(/, 2, divide).
operator(-, 1, negate).

defined(Prefix, Name, Count) :-
    atom_concat(Prefix, Name, Predicate),
    Arity is Count + 1,
    current_predicate(htmlqs_runtime:Predicate/Arity).

called(Prefix, Name, Arguments, Result) :-
    atom_concat(Prefix, Name, Predicate),
    append(Arguments, [Result], All),
    Goal =.. [Predicate|All],
    call(htmlqs_runtime:Goal).

in_scope(Subject, Page) :-
    (   ( Subject = url(Given) ; Subject = link(_, Given) ; atom(Subject), Given = Subject )
    ->  reached(Given, Page)
    ;   Page = Subject
    ).
