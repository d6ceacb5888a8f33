:- module(htmlqs_ordering,
          [ ordered/3,                  % ?Keys, ?Results, :Goal
            in_order/2,                 % +Keyed, -Sorted
            first_rows/3,               % +Count, ?Row, :Goal
            first_groups/3,             % +Count, ?Row, :Goal
            canonical/2                 % +Term, -Canonical
          ]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(columns, [by_order/3]).

/** <module> Sorting and cutting short the rows of a query: order(...) and limit(...)

A later key only sorts rows that tie on the earlier ones, so `order($Currency), order($Price)` never
sets pounds against dollars.
*/

:- meta_predicate
    ordered(?, ?, 0),
    first_rows(+, ?, 0),
    first_groups(+, ?, 0).

%!  ordered(?Keys:list, ?Results, :Goal) is nondet.
%
%   The solutions of Goal, sorted by Keys. Each key is asc(Object) or desc(Object).

ordered(Keys, Results, Goal) :-
    findall(Keys-Results, Goal, Keyed),
    in_order(Keyed, Sorted),
    member(Results, Sorted).

%!  in_order(+Keyed:list(pair), -Sorted:list) is det.
%
%   The values of Keys-Value pairs, sorted by their Keys. Ties keep their order. In either
%   direction numbers come first, then dates, times, other texts, then what is empty.

in_order(Keyed, Sorted) :-
    sorted(Keyed, Sorted, []).

sorted([], Sorted, Tail) =>
    Sorted = Tail.
sorted([_-Value], Sorted, Tail) =>
    Sorted = [Value|Tail].
sorted([[]-Value|Keyed], Sorted, Tail) =>
    Sorted = [Value|Rest],
    sorted(Keyed, Rest, Tail).
sorted(Keyed, Sorted, Tail) =>
    Keyed = [[Key|Later]-_|_],
    ( Key = asc(_) -> Order = (@=<) ; Order = (@>=) ),
    first_keys(Keyed, Objects, Rests),
    (   Later == []
    ->  by_order(Objects, by_keys(Order, Rests, pairs_values), Ties),
        sorted(Ties, Sorted, Tail)
    ;   by_order(Objects, by_keys(Order, Rests, ties), Groups),
        foldl(sorted, Groups, Sorted, Tail)
    ).

first_keys([], [], []).
first_keys([[Key|Later]-Value|Keyed], [Object|Objects], [Later-Value|Rests]) :-
    arg(1, Key, Object),
    first_keys(Keyed, Objects, Rests).

:- meta_predicate by_keys(+, +, 2, +, -).

by_keys(Order, Rows, Finish, Keys, Result) :-
    pairs_keys_values(Pairs, Keys, Rows),
    sort([1, 2], Order, Pairs, ByValue),
    sort([1, 1], @=<, ByValue, ByRank),
    call(Finish, ByRank, Result).

ties(Pairs, Groups) :-
    group_pairs_by_key(Pairs, Keyed),
    pairs_values(Keyed, Groups).

%!  first_rows(+Count, ?Row, :Goal) is nondet.
%
%   The first Count solutions of Goal that differ in Row. Goal is not asked for more.

first_rows(Count, Row, Goal) :-
    Count > 0,
    trie_new(Seen),
    call(Goal),
    canonical(Row, Identity),
    trie_insert(Seen, Identity, true),
    (   trie_property(Seen, value_count(Count))
    ->  !
    ;   true
    ).

%!  first_groups(+Count, ?Row, :Goal) is nondet.
%
%   Every solution of Goal that belongs to one of the first Count different Rows.

first_groups(Count, Row, Goal) :-
    trie_new(Seen),
    call(Goal),
    canonical(Row, Identity),
    (   trie_lookup(Seen, Identity, _)
    ->  true
    ;   trie_property(Seen, value_count(SoFar)),
        SoFar < Count,
        trie_insert(Seen, Identity, true)
    ).

%!  canonical(+Term, -Canonical) is det.
%
%   Term as it prints: each unordered(List) sorted, and with no trace of where a text came from.

canonical(Term, Term) :-
    atomic(Term),
    !.
canonical(unordered(Members), Sorted) :-
    !,
    canonical(Members, Plain),
    msort(Plain, Sorted).
canonical(element(_, Object), Canonical) :-
    !,
    canonical(Object, Canonical).
canonical(comma(Text), Text) :-
    !.
canonical(marked(Text, _), Text) :-
    !.
canonical(amount(Number, _), Number) :-
    !.
canonical([First|Rest], [Canonical|More]) :-
    !,
    canonical(First, Canonical),
    canonical(Rest, More).
canonical(Term, Canonical) :-
    compound_name_arguments(Term, Name, Arguments),
    canonical(Arguments, Plain),
    compound_name_arguments(Canonical, Name, Plain).
