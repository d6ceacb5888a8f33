:- module(htmlqs_passages,
          [ has_phrase/2                % +Handle, +Phrase
          ]).
:- autoload(library(lists), [member/2, nth1/3]).
:- use_module('../values/characters', [code_class/2]).
:- use_module(handles, [held_text/2]).
:- use_module('../objects', [text_of/2]).
:- use_module('../solve/state', [state_trie/2, worth_an_index/1]).
:- use_module('../values/text', [contains/2, fold/2]).
:- use_module(words, [entries_by_words/3, file_words/3]).

/** <module> Looking for many phrases in one long text

The text is cut at its spaces into pieces, which are filed by their words. A phrase is then looked
for only in the passages around its rarest word.
*/

%!  has_phrase(+Handle, +Phrase) is semidet.
%
%   The object that has this Handle contains the text of Phrase, as for contains/2.

has_phrase(Handle, Phrase) :-
    Handle \== no(value),
    Phrase \== no(value),
    held_text(Handle, Text),
    text_of(Phrase, Sought),
    (   atom_length(Text, Length),
        Length > 1000,
        spaces_in(Sought, Spaces),
        worth_an_index(text(Text))
    ->  once(( passage(Text, Sought, Spaces, Passage), contains(Passage, [Sought]) ))
    ;   contains(Text, [Sought])
    ).

%   Fails for a phrase that could match at the end of a passage just because it is an end: one that
%   has a colon, starts with an accent or is empty.

spaces_in(Phrase, Count) :-
    atom_concat(Phrase, '|', Guarded),
    fold(Guarded, Key),
    \+ sub_atom(Key, _, _, _, :),
    Key \== '|',
    string_code(1, Key, First),
    \+ code_class(First, mark),
    atomic_list_concat([_|Later], ' ', Key),
    length(Later, Count).

passage(Text, Phrase, Spaces, Passage) :-
    pieces(Text, Pieces),
    entries_by_words(phrase(Phrase), Text, Numbers),
    member(Number, Numbers),
    From is Number - Spaces,
    To is Number + Spaces,
    findall(Piece, ( between(From, To, Each), trie_lookup(Pieces, Text-Each, Piece) ), Near),
    atomic_list_concat(Near, ' ', Passage).

pieces(Text, Pieces) :-
    state_trie(htmlqs_pieces, Pieces),
    (   trie_lookup(Pieces, Text-1, _)
    ->  true
    ;   fold(Text, Key),
        atomic_list_concat(All, ' ', Key),
        forall(nth1(Number, All, Piece),
               (   trie_insert(Pieces, Text-Number, Piece),
                   file_words(text(Piece), Text, Number)
               ))
    ).
