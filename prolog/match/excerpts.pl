:- module(htmlqs_excerpts,
          [ comparands/4                % +HandleA, +HandleB, -A, -B
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(handles, [held_text/2, recalled/2]).
:- use_module('../objects', [text_of/2]).
:- use_module('../solve/state', [state_trie/2]).
:- use_module('../values/columns', [ranked/3]).
:- use_module('../values/comparison', [key/2]).
:- use_module('../values/text', [fold/2]).

/** <module> Comparing many small values with one large one

`$Name != $Section` would read the whole section again for each name. A short text cannot equal a
much longer one, and sorts against it as it does against its start. So the start stands in for it.
*/

%!  comparands(+HandleA, +HandleB, -A, -B) is det.
%
%   A and B compare just as the objects that have these handles do.

comparands(HandleA, HandleB, A, B) :-
    text_length(HandleA, LengthA),
    text_length(HandleB, LengthB),
    (   LengthA > LengthB
    ->  recalled(HandleB, B),
        stand_in(HandleA, LengthA, B, A)
    ;   recalled(HandleA, A),
        stand_in(HandleB, LengthB, A, B)
    ).

text_length(Handle, Length) :-
    held_text(Handle, Text),
    atom_length(Text, Length).

stand_in(Handle, Length, Other, Object) :-
    (   Length > 500,
        extent(Other, Extent),
        Enough is 2 << msb(Extent + 32),
        excerpt(Handle, Enough, Excerpt)
    ->  Object = Excerpt
    ;   recalled(Handle, Object)
    ).

%   No fewer than the characters that equality or order goes by.

extent(Object, Extent) :-
    text_of(Object, Text),
    fold(Text, Folded),
    atom_length(Folded, Length),
    (   atom(Object)
    ->  Extent = Length
    ;   key_length(Object, Own),
        Extent is max(Length, Own)
    ).

key_length(Object, Length) :-
    key(Object, Key),
    aggregate_all(sum(Each), ( sub_term(Part, Key), atom(Part), atom_length(Part, Each) ), Length).

excerpt(Handle, Enough, Excerpt) :-
    state_trie(htmlqs_excerpts, Known),
    (   trie_lookup(Known, Handle-Enough, Found)
    ->  true
    ;   findall(Each, new_excerpt(Handle, Enough, Each), Found),
        trie_insert(Known, Handle-Enough, Found)
    ),
    Found = [Excerpt|_].

%   There is none for a value that reads as a number or a date, or for a list of a few texts repeated.

new_excerpt(Handle, Enough, Excerpt) :-
    recalled(Handle, Object),
    Object \= url(_),
    key_length(Object, Length),
    Length > Enough,
    held_text(Handle, Text),
    Taken is 2 * Enough,
    sub_atom(Text, 0, Taken, _, Excerpt),
    extent(Excerpt, Extent),
    Extent > Enough,
    ranked(Object, Rank, _),
    Rank >= 4,
    ranked(Excerpt, Rank, _).
