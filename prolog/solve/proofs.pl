:- module(htmlqs_proofs,
          [ send_proofs/3               % +Name, +Reading, +Module
          ]).
:- autoload(library(apply), [convlist/3, maplist/3]).
:- autoload(library(lists), [append/3, last/2, member/2, nth1/3, reverse/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module('../match', [object/2, root/2]).
:- use_module('../objects', [members_of/2, text_of/2]).
:- use_module('../values/ordering', [canonical/2]).
:- use_module('../site/pages', [page_address/2, source/2]).
:- use_module(relations, [reason/2, rows/1]).
:- use_module(sets, [gathered/3]).
:- use_module(state, [add_to/3, state_trie/2]).
:- use_module('../host/wire', [ask/3]).

/** <module> How rows were derived

Each row that a query found is a step, numbered in the order found, so that a step comes after
those that it rests on. The query's module has a fact shape(Name, Row, Instance) for each head.
`htmlqs/assist/proofs/derivations.py` reads what is sent.
*/

%!  send_proofs(+Name:atom, +Reading, +Module) is det.
%
%   Offer the rows of a head to Python, then send the steps behind those that it chooses. Reading
%   is `head`, `question`, or `until_told` for the one row of a question that Python waits for.

send_proofs(Name, Reading, Module) :-
    Module:shape(Name, Row, _),
    rows_found(Reading, Module:Row, Rows),
    forall(reason(Derived, Reason), number_step(Derived, Reason)),
    (   reason(_, own(_))
    ->  state_trie(htmlqs_steps, Steps),
        findall(Offer, ( trie_gen(Steps, own(Number), Own), offer(Number, Own, Offer) ), Unordered),
        msort(Unordered, All),
        (   Reading == until_told
        ->  findall(Last, ( Rows = [_], last(All, Last) ), Offers)
        ;   Offers = All
        )
    ;   convlist(offer, Rows, Offers)
    ),
    ask(choose, Offers, Chosen),
    send_steps(Chosen, Module).

rows_found(head, Module:Row, Rows) :-
    findall(Row, rows(Module:Row), Rows).
rows_found(question, Module:Row, Rows) :-
    findall(Row, Module:Row, Rows).
rows_found(until_told, Module:Row, Rows) :-
    findall(Row, once(( Module:Row, Row =.. [_|Columns], ask(found, Columns, enough) )), Rows).

offer(Row, Offer) :-
    step_of(Row, Number),
    offer(Number, Row, Offer).

offer(Number, Row, [Number|Columns]) :-
    Row =.. [_|Arguments],
    maplist(whole, Arguments, Columns).

whole(Instance, Whole) :-
    once(gathered(Instance, Whole, true)).

%   Each of a question's equal rows has a step of its own. An aggregate's row has one step, with a
%   reason for each match.

number_step(Row, own(rule(Rule, Evidence))) :-
    state_trie(htmlqs_steps, Steps),
    add_to(htmlqs_reason_count, 1, Number),
    trie_insert(Steps, own(Number), Row),
    trie_insert(Steps, step(Number), Row-Rule),
    trie_insert(Steps, evidence(Number, Number), Evidence).
number_step(Row, rule(Rule, Evidence)) :-
    state_trie(htmlqs_step_numbers, Numbers),
    state_trie(htmlqs_steps, Steps),
    add_to(htmlqs_reason_count, 1, Next),
    (   trie_lookup(Numbers, exact(Row), Number)
    ->  true
    ;   Number = Next,
        trie_insert(Numbers, exact(Row), Number),
        trie_insert(Steps, step(Number), Row-Rule),
        in_any_order(Row, Key),
        (   trie_lookup(Numbers, loose(Key), _)
        ->  true
        ;   trie_insert(Numbers, loose(Key), Number)
        )
    ),
    trie_insert(Steps, evidence(Number, Next), Evidence).

%   A recursive rule may read an unordered pair the other way round from how it was first found.

step_of(Row, Number) :-
    state_trie(htmlqs_step_numbers, Numbers),
    (   trie_lookup(Numbers, exact(Row), Number)
    ->  true
    ;   in_any_order(Row, Key),
        trie_lookup(Numbers, loose(Key), Number)
    ).

in_any_order(Row, Name-Sorted) :-
    functor(Row, Name, _),
    canonical(Row, Canonical),
    findall(Leaf, ( sub_term(Leaf, Canonical), atomic(Leaf) ), Leaves),
    msort(Leaves, Sorted).

send_steps([], _).
send_steps([Number|Numbers], Module) :-
    state_trie(htmlqs_steps_sent, Sent),
    (   trie_insert(Sent, Number, true)
    ->  send_step(Number, Module, Premises),
        append(Premises, Numbers, Next)
    ;   Next = Numbers
    ),
    send_steps(Next, Module).

send_step(Number, Module, Premises) :-
    state_trie(htmlqs_steps, Steps),
    trie_lookup(Steps, step(Number), Row-Rule),
    findall(Order-Evidence, trie_gen(Steps, evidence(Number, Order), Evidence), Found),
    keysort(Found, InOrder),
    findall(Item, ( member(_-Evidence, InOrder), item(Evidence, Item) ), Items),
    findall(Premise, ( member(Item, Items), premise(Item, Module, Premise) ), Premises),
    convlist(sighting, Items, Sightings),
    once(Module:shape(Name, Row, Instance)),
    whole(Instance, Whole),
    ask(step, [Number, Name, Whole, Rule, Premises, Sightings], _).

item(Evidence, Item) :-
    nonvar(Evidence),
    (   is_list(Evidence)
    ->  member(Inner, Evidence),
        item(Inner, Item)
    ;   Item = Evidence
    ).

premise(row(Row), _, Number) :-
    step_of(Row, Number).
premise(gathered(Name, Whole), Module, Number) :-
    Module:shape(Name, Row, Instance),
    reason(Row, _),
    \+ \+ part_of(Instance, Whole),
    step_of(Row, Number).

%   One solution of a head is among those that were gathered into a whole row.

part_of(Same, Same).
part_of(gathers(no(value)), set(_)).
part_of(gathers(Member), set(Members)) :-
    member(Whole, Members),
    part_of(Member, Whole).
part_of(attr(Name, Value, _), attr(Name, Whole, _)) :-
    part_of(Value, Whole).
part_of(tuple(Members), tuple(Wholes)) :-
    part_of(Members, Wholes).
part_of([Member|Members], [Whole|Wholes]) :-
    once(part_of(Member, Whole)),
    part_of(Members, Wholes).

%   sighting(+Item, -Sighting): [Object, Url, Path, Computed] for what a rule matched, unless that
%   stands in a row, which has a step of its own.

sighting(seen(Place, Object), [Object, Url, Path, Computed]) :-
    from_outside(Place, Origin, Steps),
    located(Origin, Steps, Object, at(Url, Within, Computed)),
    path(Within, Path).
sighting(opened(Source, Call, Object), [Object, Url, [Call], 1]) :-
    (   Source = element(element(Page, _), _)
    ->  Url = Page
    ;   page_address(Source, Url)
    ).

from_outside(Place, Origin, Steps) :-
    (   is_list(Place),
        reverse(Place, [Last|Inner])
    ->  (   word(Last, _)
        ->  Origin = none(Last),
            Steps = [Last|Inner]
        ;   Origin = Last,
            Steps = Inner
        )
    ;   Origin = nowhere,
        Steps = []
    ).

located(page(Page), Steps, Object, Where) :-
    !,
    source(url(Page), Cursor),
    Cursor = at(Model, _, _),
    walk(Steps, Model, Reached, Left),
    (   (   Left = [part(_)|_]
        ;   Left == [],
            root(Reached, There),
            object(There, Object)
        )
    ->  Where = at(Page, Steps, 0)
    ;   Left \== [],
        page_address(Reached, Url)
    ->  Where = at(Url, Left, 1)
    ;   Where = at(Page, Steps, 1)
    ).
located(element(Url, _), Steps, _, at(Url, Steps, 1)) :-
    !.
located(url(Url), Steps, _, at(Url, Steps, 1)) :-
    !,
    Steps \== [].
located(row(_, _, Columns), Steps, Object, at(Url, Steps, 1)) :-
    !,
    \+ ( sub_term(Part, Columns), Part == Object ),
    member(Column, Columns),
    page_address(Column, Url),
    !.
located(Origin, Steps, _, at(no(value), Steps, 1)) :-
    \+ atom(Origin).

%   Follow a path in a page for as long as it fits. A function's result continues the path of its
%   argument, and so leaves the page.

walk([Step|Steps], Object, Reached, Left) :-
    inner(Step, Object, Inner),
    !,
    walk(Steps, Inner, Reached, Left).
walk(Left, Object, Object, Left).

inner(value(Name), attr(Name, Value, _), Value).
inner(span(_), element(_, Cell), Cell).
inner(name, attr(Name, _, _), Name).
inner(label, link(Label, _), Label).
inner(label, embed(Label, _), Label).
inner(Number, List, Member) :-
    integer(Number),
    members_of(List, Members),
    Members \== [List],
    nth1(Number, Members, Member).

%   A path as a reader would give it: names, and numbers for the members that have none.

path([], []).
path([Step|Steps], Path) :-
    (   \+ ( integer(Step), Steps = [value(_)|_] ),
        word(Step, Word)
    ->  Path = [Word|Rest]
    ;   Path = Rest
    ),
    path(Steps, Rest).

word(Number, Number) :-
    integer(Number).
word(part(Number), Word) :-
    format(atom(Word), '(part ~d)', [Number]).
word(name, '(name)').
word(label, '(label)').
word(value(Name), Text) :-
    text_of(Name, Text).
