:- module(htmlqs_joins,
          [ join/4,                     % +Index, +Keys, ?Results, :Goal
            join_recursive/2,           % +Keys, :Goal
            ahead/4,                    % +Mode, ?Source, ?Results, :Goal
            forget_joins/0
          ]).
:- reexport(gaps).
:- reexport(negation, [empty/1, misses/1, none/1, within_scope/1]).
:- use_module(comparison, [bucket/2, key/2]).
:- use_module(pages, [note_unread/0, will_follow/1, will_open/1]).
:- use_module(state, [add_to/3, state_trie/2]).

/** <module> Putting conditions together

Equality is loose, so variables cannot be joined by unification. They are joined by their keys,
through an index, so that no join is quadratic.
*/

:- meta_predicate
    join(+, +, ?, 0),
    join_recursive(+, 0),
    ahead(+, ?, ?, 0).

:- thread_local entry/4.                % Hash, Index number, Keys, Results

%!  join(+Index, +Keys:list, ?Results, :Goal) is nondet.
%
%   Goal, for those solutions that agree with what is already known. Each of Keys is `Known = New`
%   (the same variable) or `Known == New` (to be compared later), where Goal binds New. Goal runs
%   once for each ground term Index; its Results are then looked up by key, in the order found.

join(Index, Keys, Results, Goal) :-
    keys(Keys, 1, Wanted),
    state_trie(htmlqs_indexes, Indexes),
    (   trie_lookup(Indexes, Index, Signed)
    ->  true
    ;   build(Keys, Results, Goal, Signed),
        trie_insert(Indexes, Index, Signed)
    ),
    (   Signed > 0
    ->  Number = Signed
    ;   Number is -Signed,
        note_unread
    ),
    term_hash(Number-Wanted, Hash),
    entry(Hash, Found, Stored, Values),
    Found-Stored == Number-Wanted,
    Results = Values.

%   An index's number is negative if a page was missing when it was built.

build(Keys, Results, Goal, Signed) :-
    add_to(htmlqs_index_count, 1, Number),
    misses(Before),
    (   call(Goal),
        keys(Keys, 2, Found),
        term_hash(Number-Found, Hash),
        assertz(entry(Hash, Number, Found, Results)),
        fail
    ;   misses(Before)
    ->  Signed = Number
    ;   Signed is -Number
    ).

keys([], _, []).
keys([Pair|Pairs], Side, [Key|Keys]) :-
    arg(Side, Pair, Object),
    (   Pair = (_ = _)
    ->  key(Object, Key)
    ;   bucket(Object, Key)
    ),
    keys(Pairs, Side, Keys).

%!  join_recursive(+Keys:list, :Goal) is nondet.
%
%   As join/4, for a Goal that reads rows which are still being found. Each key gets a table.

join_recursive(Keys, Goal) :-
    keys(Keys, 1, Wanted),
    new_sides(Keys, Sides),
    with_keys(Wanted, Sides, Goal).

new_sides([], []).
new_sides([Pair|Pairs], [Side|Sides]) :-
    Pair =.. [How, _, New],
    Side =.. [How, known, New],
    new_sides(Pairs, Sides).

:- table with_keys/3.

with_keys(Wanted, Sides, Goal) :-
    call(Goal),
    keys(Sides, 2, Found),
    Found == Wanted.

%!  ahead(+Mode, ?Source, ?Results, :Goal) is nondet.
%
%   Goal, with all its solutions found first, so that the pages in Source are fetched together.
%   Mode is `open` or `follow`, as for will_open/1 and will_follow/1.

ahead(Mode, Source, Results, Goal) :-
    findall(Source-Results, ( Goal, announce(Mode, Source) ), Solutions),
    solution(Solutions, Source-Results).

announce(open, Source) :-
    will_open(Source).
announce(follow, Source) :-
    will_follow(Source).

solution([First|Rest], Solution) :-
    (   Solution = First
    ;   solution(Rest, Solution)
    ).

%!  forget_joins is det.
%
%   Drop every index.

forget_joins :-
    retractall(entry(_, _, _, _)).
