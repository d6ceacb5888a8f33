:- module(htmlqs_handles,
          [ handle/2,                   % +Object, -Handle
            recalled/2,                 % +Handle, -Object
            held_text/2,                % +Handle, -Text
            subset_of_held/2,           % +Object, +Handle
            forget_handles/0
          ]).
:- autoload(library(lists), [member/2]).
:- autoload(library(terms), [term_size/2]).
:- use_module('../values/comparison', [member_key/2, subset_of/2]).
:- use_module('../objects', [members_of/2, text_of/2]).
:- use_module('../site/pages', [page_address/2]).
:- use_module('../solve/state', [state_trie/2]).

/** <module> Short names for large objects

An index copies its results each time that it is read, and is known by the objects that it was built
from. A handle in the place of a large object keeps both from costing its size for every row.
*/

:- thread_local held/2.                 % Hash, Object

%!  handle(+Object, -Handle) is det.
%
%   Identical objects have one Handle. A small object, or one that opens a page, is its own.

handle(Object, Handle) :-
    (   term_size(Object, Cells),
        Cells > 32,
        \+ page_address(Object, _)
    ->  variant_sha1(Object, Hash),
        state_trie(htmlqs_handles, Known),
        (   trie_insert(Known, Hash)
        ->  assertz(held(Hash, Object))
        ;   true
        ),
        Handle = held(Hash)
    ;   Handle = Object
    ).

%!  recalled(+Handle, -Object) is det.

recalled(held(Hash), Object) => once(held(Hash, Object)).
recalled(Small, Object) => Object = Small.

%!  held_text(+Handle, -Text:atom) is det.
%
%   The text of the object that has this Handle.

held_text(held(Hash), Text) =>
    state_trie(htmlqs_held_texts, Texts),
    (   trie_lookup(Texts, Hash, Text)
    ->  true
    ;   recalled(held(Hash), Object),
        text_of(Object, Text),
        trie_insert(Texts, Hash, Text)
    ).
held_text(Small, Text) =>
    text_of(Small, Text).

%!  subset_of_held(+Object, +Handle) is semidet.
%
%   As subset_of/2, of the object that has this Handle, whose members are read only once.

subset_of_held(Object, held(Hash)) =>
    Object \== no(value),
    state_trie(htmlqs_held_keys, Keys),
    (   trie_insert(Keys, Hash)
    ->  recalled(held(Hash), Whole),
        forall(key_in(Whole, Key), ignore(trie_insert(Keys, Hash-Key)))
    ;   true
    ),
    forall(key_in(Object, Key), trie_lookup(Keys, Hash-Key, _)).
subset_of_held(Object, Small) =>
    subset_of(Object, Small).

key_in(List, Key) :-
    members_of(List, Members),
    member(Member, Members),
    member_key(Member, Key).

%!  forget_handles is det.
%
%   Drop every object that is held.

forget_handles :-
    retractall(held(_, _)).
