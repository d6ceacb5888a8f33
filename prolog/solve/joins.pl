:- module(htmlqs_joins,
          [ join/4,                     % +Index, +Keys, ?Results, :Goal
            join_words/5,               % +Index, +Known, ?New, ?Results, :Goal
            join_recursive/2,           % +Keys, :Goal
            ahead/4,                    % +Mode, ?Source, ?Results, :Goal
            forget_joins/0
          ]).
:- autoload(library(lists), [member/2]).
:- reexport(missing_rows).
:- reexport('../match/handles').
:- reexport(negation, [empty/1, misses/1, none/1, within_scope/1]).
:- reexport('../match/passages').
:- use_module('../values/comparison', [bucket/3, key/2]).
:- use_module('../site/pages', [note_unread/0, will_follow/1, will_open/1]).
:- use_module('../services', [will_look_at/1]).
:- use_module(state, [add_to/3, state_trie/2, worth_an_index/1]).
:- use_module('../match/words', [entries_by_words/3, file_words/3, forget_words/0]).

/** <module> Putting conditions together

Equality is loose, so variables cannot be joined by unification. They are joined by their keys,
through an index, so that no join is quadratic.
*/

:- meta_predicate
    join(+, +, ?, 0),
    join_words(+, +, ?, ?, 0),
    join_recursive(+, 0),
    ahead(+, ?, ?, 0),
    indexed(+, 0, 1, -).

:- thread_local entry/4.                % Hash, Index number, Keys, Results

%!  join(+Index, +Keys:list, ?Results, :Goal) is nondet.
%
%   Goal, for those solutions that agree with what is already known. Each of Keys is `Known = New`
%   (the same variable) or `Known == New` (to be compared later), where Goal binds New. Goal runs
%   once for each ground term Index; its Results are then looked up by key, in the order found.

join(Index, Keys, Results, Goal) :-
    keys(Keys, 1, Wanted),
    indexed(Index, Goal, add_by_keys(Keys, Results), Number),
    stored(Number, Wanted, Results).

%   Number is that of an index, to which call(Add, Number) has added each solution of Goal. It is
%   kept negative if a page was missing then.

indexed(Index, Goal, Add, Number) :-
    state_trie(htmlqs_indexes, Indexes),
    (   trie_lookup(Indexes, Index, Signed)
    ->  true
    ;   add_to(htmlqs_index_count, 1, New),
        misses(Before),
        (   call(Goal),
            call(Add, New),
            fail
        ;   misses(Before)
        ->  Signed = New
        ;   Signed is -New
        ),
        trie_insert(Indexes, Index, Signed)
    ),
    (   Signed > 0
    ->  Number = Signed
    ;   Number is -Signed,
        note_unread
    ).

add_by_keys(Keys, Results, Number) :-
    keys(Keys, 2, Found),
    store(Number, Found, Results).

store(Number, Key, Results) :-
    term_hash(Number-Key, Hash),
    assertz(entry(Hash, Number, Key, Results)).

stored(Number, Key, Results) :-
    term_hash(Number-Key, Hash),
    entry(Hash, ItsNumber, ItsKey, Values),
    ItsNumber-ItsKey == Number-Key,
    Results = Values.

keys([], _, []).
keys([Pair|Pairs], Side, [Key|Keys]) :-
    arg(Side, Pair, Object),
    (   Pair = (_ = _)
    ->  key(Object, Key)
    ;   bucket(Side, Object, Key)
    ),
    keys(Pairs, Side, Keys).

%!  join_words(+Index, +Known, ?New, ?Results, :Goal) is nondet.
%
%   As join/4, where one of Known and New is text(Object) and the other phrase(Object). Solutions
%   are left out if the text lacks a word of the phrase; the test itself is still to come.

join_words(Index, Known, New, Results, Goal) :-
    (   worth_an_index(Index)
    ->  indexed(Index, Goal, add_by_words(New, Results), Number),
        entries_by_words(Known, Number, Entries),
        member(Entry, Entries),
        stored(Number, Entry, Results)
    ;   call(Goal)
    ).

add_by_words(Role, Results, Number) :-
    add_to(htmlqs_entry_count, 1, Entry),
    file_words(Role, Number, Entry),
    store(Number, Entry, Results).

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
%   Mode is `open`, `follow` or `picture`, as for will_open/1, will_follow/1 and will_look_at/1.

ahead(Mode, Source, Results, Goal) :-
    findall(Results, ( Goal, announce(Mode, Source) ), Solutions),
    solution(Solutions, Results).

announce(open, Source) :-
    will_open(Source).
announce(picture, Source) :-
    will_look_at(Source).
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
    retractall(entry(_, _, _, _)),
    forget_handles,
    forget_words.
