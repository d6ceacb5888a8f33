:- module(htmlqs_sets,
          [ gathered/3,                 % ?Instance, -Row, :Goal
            whole_row/5,                % +Name, ?Instance, -Number, -Row, :Goal
            aggregated/3,               % ?Aggregates, ?Results, :Goal
            item/4,                     % +Collection, +Place, -Item, -ItemPlace
            make_link/3                 % +Label, +Target, -Link
          ]).
:- autoload(library(apply), [exclude/3, maplist/2, maplist/3]).
:- autoload(library(lists), [member/2, nth1/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../values/functions', [aggregate_of/3, item_of/3]).
:- use_module('../match', [link_url/2, root/2]).
:- use_module('../values/ordering', [canonical/2]).
:- use_module(state, [state_trie/2]).

/** <module> What heads build from many solutions: gathered sets and aggregates

A head's rows are flat while rules run. A rule that needs `{Port=>Dover, To=>{Calais, Ostend}}` whole
gets it from gathered/3, and one with `sum` or `count` runs its conditions under aggregated/3.
*/

:- meta_predicate
    gathered(?, -, 0),
    whole_row(+, ?, -, -, 0),
    aggregated(?, ?, 0).

%!  gathered(?Instance, -Row, :Goal) is nondet.
%
%   Row is each whole row of a head. Instance is the head for one solution of Goal, with
%   gathers(Member) for each set of one member. Solutions that agree on what stands outside such
%   a set are merged, and it becomes set(Members).

gathered(Instance, Row, Goal) :-
    findall(Instance, Goal, Instances),
    merge(Instances, Rows),
    member(Row, Rows).

%!  whole_row(+Name:atom, ?Instance, -Number, -Row, :Goal) is nondet.
%
%   As gathered/3, with each row's number. The head called Name is gathered once a query.

whole_row(Name, Instance, Number, Row, Goal) :-
    state_trie(htmlqs_gathered, Heads),
    (   trie_lookup(Heads, Name, Rows)
    ->  true
    ;   findall(Each, gathered(Instance, Each, Goal), Rows),
        trie_insert(Heads, Name, Rows)
    ),
    nth1(Number, Rows, Row).

merge([Only], Rows) :-
    !,
    combine([Only], Row),
    Rows = [Row].
merge(Instances, Rows) :-
    maplist(keyed_by_outside, Instances, Keyed),
    groups_as_found(Keyed, Groups),
    maplist(combine, Groups, Rows).

keyed_by_outside(Instance, Key-Instance) :-
    outside(Instance, Key).

outside(gathers(_), Key) =>
    Key = gathers.
outside(attr(Name, Value, _), Key) =>
    Key = attr(NameKey, ValueKey),
    canonical(Name, NameKey),
    outside(Value, ValueKey).
outside([First|Rest], Key) =>
    Key = [FirstKey|RestKey],
    outside(First, FirstKey),
    outside(Rest, RestKey).
outside(tuple(Members), Key) =>
    Key = tuple(Keys),
    outside(Members, Keys).
outside(Object, Key) =>
    canonical(Object, Key).

%   The terms that a head builds around a set: their parts, and the same term with other parts.

built(attr(Name, Value, Joint), [Value], attr(Name, Other, Joint), [Other]).
built(tuple(Members), Members, tuple(Others), Others).
built([First|Rest], [First|Rest], Others, Others).

combine([gathers(First)|Group], set(Members)) :-
    !,
    maplist(arg(1), [gathers(First)|Group], All),
    exclude(==(no(value)), All, Present),
    merge(Present, Members).
combine([Instance|Group], Row) :-
    compound(Instance),
    built(Instance, _, Row, RowParts),
    !,
    maplist(parts, [Instance|Group], PartLists),
    combine_columns(PartLists, RowParts).
combine([Object|_], Object).

parts(Instance, Parts) :-
    built(Instance, Parts, _, _).

combine_columns([[]|_], []) :-
    !.
combine_columns(Lists, [Combined|More]) :-
    first_and_rest(Lists, Column, Rests),
    combine(Column, Combined),
    combine_columns(Rests, More).

first_and_rest([], [], []).
first_and_rest([[First|Rest]|Lists], [First|Column], [Rest|Rests]) :-
    first_and_rest(Lists, Column, Rests).

%   The values of Key-Value pairs, a list for each key, in the order in which keys first stand.

groups_as_found(Pairs, Groups) :-
    trie_new(Numbers),
    maplist(number_key(Numbers), Pairs, Numbered),
    trie_destroy(Numbers),
    keysort(Numbered, Sorted),
    group_pairs_by_key(Sorted, Keyed),
    pairs_values(Keyed, Groups).

number_key(Numbers, Key-Value, Number-Value) :-
    (   trie_lookup(Numbers, Key, Number)
    ->  true
    ;   trie_property(Numbers, value_count(Number)),
        trie_insert(Numbers, Key, Number)
    ).

%!  aggregated(?Aggregates:list, ?Results, :Goal) is nondet.
%
%   The solutions of Goal, with the result of each aggregate bound. An aggregate is
%   aggregate(Name, Value, Place, Group, Result): it is taken over the solutions that agree on
%   Group, once for each Place. With no solution and no group there is still one row.

aggregated(Aggregates, Results, Goal) :-
    trie_new(Groups),
    trie_new(Seen),
    findall(Entry, ( Goal, entry(Aggregates, Results, Groups, Seen, Entry) ), Entries),
    trie_destroy(Groups),
    trie_destroy(Seen),
    (   Entries == []
    ->  maplist(of_nothing, Aggregates),
        term_variables(Results, Unbound),
        maplist(=(no(value)), Unbound)
    ;   findall(Row, solved(Aggregates, Entries, Row), Rows),
        member(Values-Results, Rows),
        maplist(arg(5), Aggregates, Values)
    ).

of_nothing(aggregate(Name, _, _, [], Result)) :-
    aggregate_of(Name, [], Result).

%   Groups are numbered from 1. A solution gives an input to one group of each aggregate, and the
%   first with those groups and its Results also gives a row, under the number 0.

entry(Aggregates, Results, Groups, Seen, Entry) :-
    inputs(Aggregates, 1, Groups, Numbers, Inputs),
    (   trie_insert(Seen, Numbers-Results, true)
    ->  member(Entry, [0-(Numbers-Results)|Inputs])
    ;   member(Entry, Inputs)
    ).

inputs([], _, _, [], []).
inputs([aggregate(_, Value, Place, Group, _)|Aggregates], Column, Groups, [Number|Numbers],
       [Number-input(Place, Value, Column)|Inputs]) :-
    (   trie_lookup(Groups, Column-Group, Number)
    ->  true
    ;   canonical(Group, Key),
        (   trie_lookup(Groups, Column-Key, Number)
        ->  true
        ;   trie_property(Groups, value_count(Count)),
            Number is Count + 1,
            trie_insert(Groups, Column-Key, Number)
        )
    ),
    Next is Column + 1,
    inputs(Aggregates, Next, Groups, Numbers, Inputs).

solved(Aggregates, Entries, Values-Results) :-
    keysort(Entries, Sorted),
    group_pairs_by_key(Sorted, [0-Rows|Groups]),
    maplist(total(Aggregates), Groups, Found),
    compound_name_arguments(Totals, totals, Found),
    trie_new(Seen),
    member(Numbers-Results, Rows),
    maplist(total_of(Totals), Numbers, Values),
    trie_insert(Seen, Values-Results, true).

total(Aggregates, _-Inputs, Result) :-
    Inputs = [input(_, _, Column)|_],
    nth1(Column, Aggregates, aggregate(Name, _, _, _, _)),
    trie_new(Seen),
    once_a_place(Inputs, Seen, Values),
    trie_destroy(Seen),
    aggregate_of(Name, Values, Result).

%   The values keep the order found, since a sum over mixed units is in the first one's unit.

once_a_place([], _, []).
once_a_place([input(Place, Value, _)|Inputs], Seen, Values) :-
    (   trie_insert(Seen, Place, true)
    ->  Values = [Value|Rest]
    ;   Values = Rest
    ),
    once_a_place(Inputs, Seen, Rest).

total_of(Totals, Number, Total) :-
    arg(Number, Totals, Total).

%!  item(+Collection, +Place, -Item, -ItemPlace) is nondet.
%
%   `Item in Collection`, where the collection stands at Place.

item(Collection, Place, Item, ItemPlace) :-
    item_of(Collection, Number, Item),
    (   Item = element(Id, _),
        Id \= span(_)
    ->  ItemPlace = [Number, Id]
    ;   ItemPlace = [Number|Place]
    ).

%!  make_link(+Label, +Target, -Link) is semidet.
%
%   The link `Label<Target>` of a head. Target is a URL or a link.

make_link(_, no(value), Link) :-
    !,
    Link = no(value).
make_link(Label, Target, link(Label, Url)) :-
    root(Target, Cursor),
    link_url(Cursor, url(Url)).
