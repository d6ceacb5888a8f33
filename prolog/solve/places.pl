:- module(htmlqs_places,
          [ place_key/3,                % +Values, +Places, -Key
            origin/4,                   % +Function, +Object, +Place, -Origin
            first_time/1,               % +Key
            watch_merging/3,            % +Name, +Row, +Key
            merging_notes/1,            % -Sentences
            product_counter/3,          % +Index, +Most, -Counter
            count_row/2                 % +Counter, +Message
          ]).
:- autoload(library(lists), [last/2]).
:- use_module('../site/pages', [page_address/2]).
:- use_module('../values/ordering', [canonical/2]).
:- use_module(state, [state_trie/2, state_value/3]).
:- set_prolog_flag(optimise, true).

/** <module> Telling equal rows apart

A ledger may have two lines `tea, 3`. They are two rows, and a sum counts both, because they stand in
different places. One line that a query reaches in two ways is one row. So a solution is known by
the places that its values come from, as place/2 gives them.
*/

%!  place_key(+Values:list, +Places:list, -Key:atom) is det.
%
%   Key is the same for the same values at the same places. It is a digest, since one is kept for
%   every row.

place_key(Values, Places, Key) :-
    cells(Places, none, Cells),
    variant_sha1(Values-Cells, Key).

%   A cell that spans rows or columns is one place, whichever copy of it was matched. A computed
%   value has a list of places. A source is url_or(Source, Places): a page is known by its URL.
%   Most places are in the same Record as the one before, and then their number in it is enough.

cells([], _, []).
cells([Place|Places], Record, [Cell|Cells]) :-
    (   Place = [value(_), Number|Outer],
        Outer == Record,
        integer(Number)
    ->  Cell = Number, Next = Record
    ;   Place = [Step|Rest]
    ->  (   memberchk(span(_), Place)
        ->  from_span(Place, Cell), Next = none
        ;   Step = [_|_]
        ->  cells(Place, none, Cell), Next = none
        ;   Cell = Place,
            ( Rest = [_|Next] -> true ; Next = none )
        )
    ;   Place = url_or(Source, Others)
    ->  ( Source = url(_) -> Cell = Source ; cells(Others, none, Cell) ),
        Next = none
    ;   Cell = Place, Next = none
    ),
    cells(Places, Next, Cells).

from_span([Step|Outer], [Step|Rest]) :-
    (   Step = span(_)
    ->  last(Outer, Rest)
    ;   from_span(Outer, Rest)
    ).

%!  origin(+Function:atom, +Object, +Place, -Origin) is det.
%
%   Where the result of a function that opens Object comes from. That is the page itself, and not
%   the link at Place that led to it. Only section() reads the link's fragment.

origin(Function, Object, Place, Origin) :-
    (   Object \= element(element(_, _), _),
        page_address(Object, Page)
    ->  (   Function == section,
            ( Object = url(Url) ; Object = link(_, Url) )
        ->  Origin = [url(Url)]
        ;   Origin = [url(Page)]
        )
    ;   Origin = Place
    ).

%!  first_time(+Key) is semidet.
%
%   Key has not been met before in this query.

first_time(Key) :-
    state_trie(htmlqs_met, Met),
    trie_insert(Met, Key).

%!  watch_merging(+Name:atom, +Row, +Key:atom) is det.
%!  merging_notes(-Sentences:list(atom)) is det.
%
%   A head is a set, so it merges equal rows from different places, and a sum over it comes out
%   lower than one over the pages. The heads that are summed are watched, and each that merged some
%   rows gets a note.

watch_merging(Name, Row, Key) :-
    canonical(Row, Plain),
    variant_sha1(Plain, Same),
    (   first_time(Same-Key),
        \+ first_time(Same-any)
    ->  state_trie(htmlqs_merged, Merged),
        (   trie_lookup(Merged, Name, Before)
        ->  Count is Before + 1
        ;   Count = 1
        ),
        trie_update(Merged, Name, Count)
    ;   true
    ).

merging_notes(Sentences) :-
    state_trie(htmlqs_merged, Merged),
    findall(Sentence, ( trie_gen(Merged, Name, Count), sentence(Name, Count, Sentence) ), Found),
    msort(Found, Sentences).

sentence(Name, Count, Sentence) :-
    (   Count == 1
    ->  Rows = 'row that equals another is'
    ;   Rows = 'rows that equal others are'
    ),
    format(atom(Sentence),
           '~w is a set, so ~D ~w left out of the sum or avg over it. To keep equal rows, \c
            take the sum or avg in the rule that matches the pages, or give ~w a column that \c
            tells them apart, such as the page or position($Row) for $Row@{\u2026}. \c
            To merge them with no note, add distinct() to its rule',
           [Name, Count, Rows, Name]).

%!  product_counter(+Index, +Most:integer, -Counter) is det.
%!  count_row(+Counter, +Message:atom) is det.
%
%   Two conditions that share no variable pair every match of one with every match of the other.
%   That is usually a mistake, and on large tables it would fill the memory. Counter counts the rows
%   that come from one Index of such a join, and count_row/2 stops the query past Most of them.

product_counter(Index, Most, Counter) :-
    arg(1, Index, Number),
    atom_concat(htmlqs_product_, Number, Name),
    state_value(Name, Counter, =(left(Most, none))),
    (   arg(2, Counter, Index)
    ->  true
    ;   nb_setarg(1, Counter, Most),
        nb_setarg(2, Counter, Index)
    ).

count_row(Counter, Message) :-
    Counter = left(Before, _),
    (   Before > 0
    ->  Left is Before - 1,
        nb_setarg(1, Counter, Left)
    ;   throw(htmlqs(limit(Message)))
    ).
