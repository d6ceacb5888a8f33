:- module(htmlqs_words,
          [ file_words/3,               % +Role, +Index, +Entry
            entries_by_words/3,         % +Role, +Index, -Entries
            forget_words/0
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- use_module('../values/characters', [code_class/2]).
:- use_module('../objects', [text_of/2]).
:- use_module('../solve/state', [state_trie/2]).
:- use_module('../values/text', [fold/2]).

/** <module> Which texts may contain which phrases

A phrase is found only between the edges of words, so a text that contains it has each of its words.
Here a word is a run of letters and digits, or one letter of a script without spaces. A role is
text(Object) or phrase(Object). Any atomic term names an index, and its entries are numbers.
*/

:- thread_local filed/4.                % Hash, Index, Word, Entry

%!  file_words(+Role, +Index:atomic, +Entry:integer) is det.
%
%   A text is filed under each of its words, and a phrase under its longest. `[]` stands for a word
%   that every text has.

file_words(text(Object), Index, Entry) :-
    words(Object, Words),
    forall(member(Word, [[]|Words]), file(Index, Word, Entry)).
file_words(phrase(Object), Index, Entry) :-
    words(Object, Words),
    least(shortness, Words, Word),
    file(Index, Word, Entry).

file(Index, Word, Entry) :-
    term_hash(Index-Word, Hash),
    assertz(filed(Hash, Index, Word, Entry)),
    times_filed(Index, Word, Before),
    Times is Before + 1,
    state_trie(htmlqs_words, Counts),
    trie_update(Counts, Index-Word, Times).

%!  entries_by_words(+Role, +Index:atomic, -Entries:list) is det.
%
%   In order, the phrases that a text may contain, or the texts that may contain a phrase.

entries_by_words(text(Object), Index, Entries) :-
    words(Object, Words),
    findall(Entry, ( member(Word, [[]|Words]), entry(Index, Word, Entry) ), Found),
    sort(Found, Entries).
entries_by_words(phrase(Object), Index, Entries) :-
    words(Object, Words),
    least(times_filed(Index), Words, Word),
    findall(Entry, entry(Index, Word, Entry), Entries).

entry(Index, Word, Entry) :-
    term_hash(Index-Word, Hash),
    filed(Hash, ItsIndex, ItsWord, Entry),
    ItsIndex-ItsWord == Index-Word.

times_filed(Index, Word, Times) :-
    state_trie(htmlqs_words, Counts),
    (   trie_lookup(Counts, Index-Word, Known)
    ->  Times = Known
    ;   Times = 0
    ).

shortness(Word, Shortness) :-
    atom_length(Word, Length),
    Shortness is -Length.

:- meta_predicate least(2, +, -).

least(_, [], Word) => Word = [].
least(Measure, Words, Word) =>
    maplist(Measure, Words, Amounts),
    pairs_keys_values(Pairs, Amounts, Words),
    keysort(Pairs, [_-Word|_]).

words(Object, Words) :-
    text_of(Object, Text),
    fold(Text, Key),
    atom_codes(Key, Codes),
    runs(Codes, Runs),
    sort(Runs, Words).

runs([], []).
runs([Code|Codes], Words) :-
    code_class(Code, Class),
    (   in_word(Class)
    ->  run(Codes, More, Rest),
        atom_codes(Word, [Code|More]),
        Words = [Word|Later]
    ;   Class == unspaced
    ->  char_code(Word, Code),
        Words-Rest = [Word|Later]-Codes
    ;   Words-Rest = Later-Codes
    ),
    runs(Rest, Later).

run(Codes, Run, Rest) :-
    (   Codes = [Code|Others],
        code_class(Code, Class),
        in_word(Class)
    ->  Run = [Code|More],
        run(Others, More, Rest)
    ;   Run-Rest = []-Codes
    ).

in_word(letter).
in_word(digit).

%!  forget_words is det.
%
%   Drop every index.

forget_words :-
    retractall(filed(_, _, _, _)).
