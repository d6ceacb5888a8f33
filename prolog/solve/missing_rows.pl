:- module(htmlqs_missing_rows,
          [ or_gaps/1,                  % +Rows
            pass_gaps/2,                % :Pattern, +Rows
            mind_gaps/1,                % :Pattern
            no_gap/1                    % :Pattern
          ]).
:- autoload(library(apply), [foldl/4, maplist/3, maplist/4]).
:- autoload(library(lists), [member/2, nth1/3]).
:- use_module('../values/comparison', [key/2]).
:- use_module('../values/functions', [fn_page/2, fn_url/2]).
:- use_module(negation, [apart/1, misses/1, settle_misses/1]).
:- use_module('../site/pages', [note_unread/0, unread_count/1]).
:- use_module(state, [state_trie/2]).
:- use_module('../values/text', [fold/2]).

/** <module> The rows that a head may lack

When a page could not be read, the rows that it might have given are unknown. They are recorded, so
that a negation does not take their absence for a no. Such a record is a gap: the row as far as it was
known, with a variable in each column that could hold anything.

A pattern is a row whose columns are like(Object), link_to(Url), or variables, which take the
gap's values.
*/

:- meta_predicate
    pass_gaps(0, +),
    mind_gaps(0),
    no_gap(0).

%!  or_gaps(+Rows:list) is semidet.
%
%   True. If the goals after it miss a page, Rows as they stand now become gaps on backtracking.
%   A column may be url_of(Object) or page_of(Object), which is computed only then.

or_gaps(Rows) :-
    misses(Before),
    (   true
    ;   settle_misses(Before),
        add_gaps(Rows),
        fail
    ).

%!  pass_gaps(:Pattern, +Rows:list) is det.
%
%   For each gap that fits Pattern, Rows are gaps too.

pass_gaps(Pattern, Rows) :-
    (   has_gaps(Pattern)
    ->  findall(Rows, gap(Pattern), Found),
        forall(member(Each, Found), add_gaps(Each))
    ;   true
    ).

%!  mind_gaps(:Pattern) is det.
%!  no_gap(:Pattern) is semidet.
%
%   A gap that fits Pattern counts as a page missed, and no_gap/1 then fails. It comes after
%   a goal that has read the head.

mind_gaps(Pattern) :-
    (   has_gaps(Pattern),
        gap(Pattern)
    ->  note_unread
    ;   true
    ).

no_gap(Pattern) :-
    (   unread_count(0)
    ->  true
    ;   misses(Before),
        mind_gaps(Pattern),
        misses(Before)
    ).

%   A head's gaps are known once its table is complete.

has_gaps(Module:Pattern) :-
    functor(Pattern, Name, Arity),
    state_trie(htmlqs_completed, Completed),
    (   trie_lookup(Completed, Name, Has)
    ->  true
    ;   functor(Any, Name, Arity),
        apart(Module:Any),
        (   gap(Module:Any)
        ->  Has = true
        ;   Has = false
        ),
        trie_insert(Completed, Name, Has)
    ),
    Has == true.

%   A column has two keys, as a value and as a link's URL. A gap is filed under each of its keys,
%   with `[]` for one that is not known, and once under position 0.

add_gaps(Rows) :-
    state_trie(htmlqs_missing_rows, Gaps),
    forall(( member(Row, Rows),
             Row =.. [Name|Columns],
             maplist(known, Columns, Values),
             foldl(keys, Values, Keys, []),
             filed(Keys, Position, Key)
           ),
           ignore(trie_insert(Gaps, gap(Name, Position, Key, Keys, Values)))).

filed(_, 0, []).
filed(Keys, Position, Filed) :-
    nth1(Position, Keys, Key),
    (   var(Key)
    ->  Filed = []
    ;   Filed = Key
    ).

gap(_:Pattern) :-
    Pattern =.. [Name|Columns],
    maplist(wanted, Columns, Values, Pairs),
    foldl(pair, Pairs, Keys, []),
    (   nth1(Position, Keys, Known),
        nonvar(Known)
    ->  member(Key, [Known, []])
    ;   Position-Key = 0-[]
    ),
    state_trie(htmlqs_missing_rows, Gaps),
    trie_gen(Gaps, gap(Name, Position, Key, Keys, Values)).

pair(First-Second, [First, Second|Rest], Rest).

wanted(Column, Value, Keys), var(Column) => Value = Column, Keys = _-_.
wanted(like(Object), _, Keys) => value_key(Object, Key), Keys = Key-_.
wanted(link_to(Object), _, Keys) => value_key(Object, Key), Keys = _-Key.

%   A list or an attribute can be matched in too many ways to have a key.

known(Column, _), var(Column) => true.
known(url_of(Object), Value) => ignore(( nonvar(Object), fn_url(Object, Value) )).
known(page_of(Object), Value) => ignore(( nonvar(Object), fn_page(Object, Value) )).
known(Object, Value) => ignore(( is_simple(Object), Value = Object )).

is_simple(Object) :- atomic(Object), Object \== [].
is_simple(comma(_)).
is_simple(marked(_, _)).
is_simple(amount(_, _)).
is_simple(url(_)).
is_simple(link(Label, _)) :- is_simple(Label).

keys(Value, [Key, UrlKey|Rest], Rest) :-
    (   var(Value)
    ->  true
    ;   Value = url(_)
    ->  value_key(Value, Key),
        UrlKey = Key
    ;   ignore(value_key(Value, Key))
    ).

%   A constant matches the URL that it spells. An empty value has no key, and so fits nothing.

value_key(Object, Key) :-
    key(Object, Found),
    (   Found = url(Url)
    ->  fold(Url, Key)
    ;   Key = Found
    ).
