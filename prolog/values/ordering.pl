:- module(htmlqs_ordering,
          [ ordered/3,                  % ?Keys, ?Results, :Goal
            in_order/2,                 % +Keyed, -Sorted
            first_rows/3,               % +Count, ?Row, :Goal
            first_groups/3,             % +Count, ?Row, :Goal
            canonical/2                 % +Term, -Canonical
          ]).
:- autoload(library(lists), [member/2]).
:- use_module(comparison, [order_key/2]).

/** <module> order(...) and limit(...)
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
%   direction numbers come first, then dates, then other texts, then what is empty.

in_order([], []).
in_order([Keys-Value|Keyed], Sorted) :-
    length(Keys, Count),
    sort_by(Count, Keys, [Keys-Value|Keyed], Pairs),
    values(Pairs, Sorted).

sort_by(0, _, Pairs, Pairs) :-
    !.
sort_by(Number, Sample, Pairs, Sorted) :-
    nth_key(Number, Sample, Key),
    (   Key = asc(_)
    ->  Order = (@=<)
    ;   Order = (@>=)
    ),
    decorate(Pairs, Number, Decorated),
    sort([1, 2], Order, Decorated, ByValue),
    sort([1, 1], @=<, ByValue, ByKind),
    values(ByKind, Next),
    Before is Number - 1,
    sort_by(Before, Sample, Next, Sorted).

nth_key(1, [Key|_], Key) :-
    !.
nth_key(Number, [_|Keys], Key) :-
    Before is Number - 1,
    nth_key(Before, Keys, Key).

decorate([], _, []).
decorate([Pair|Pairs], Number, [Key-Pair|Decorated]) :-
    Pair = Keys-_,
    nth_key(Number, Keys, Directed),
    arg(1, Directed, Object),
    order_key(Object, Key),
    decorate(Pairs, Number, Decorated).

values([], []).
values([_-Value|Pairs], [Value|Values]) :-
    values(Pairs, Values).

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
