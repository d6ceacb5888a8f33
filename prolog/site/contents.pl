:- module(htmlqs_contents,
          [ listed/4,                   % +Name, +Url, +Container, -Records
            picked/5,                   % +Url, +Container, +Row, +Column, -Records
            holds/4                     % +Url, +Container, +Id, -Answer
          ]).
:- autoload(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../objects', [text_of/2, written_like/3]).
:- use_module(pages, [note_unread/0]).
:- use_module('../solve/state', [state_trie/2]).
:- use_module('../host/wire', [ask/3]).

/** <module> A page's tables, forms, links and images, and which of them are in which

They come from the page's inventory, which has a list of each kind:

| Kind   | Each member                                        |
|--------|----------------------------------------------------|
| tables | [Contents, Caption, Inside]                        |
| grids  | a table's rows, each a list of Text or [Text, Inside], one for each column |
| forms  | [Contents, Caption, Inside]                        |
| links  | [Url, Label, Image, Inside]                        |
| images | [Url, Caption, Inside]                             |

Inside is [], or [Tables, Forms, Links, Images]: the numbers of all that the member holds, at any
depth. A list is asked for when it is first needed, and kept member by member, so that to read one
row of a table copies no other.

A piece is piece(Table, Row, Column), with 0 for every row or every column.
*/

kind(tables, table, 1).
kind(forms, form, 2).
kind(links, link, 3).
kind(images, image, 4).

%!  listed(+Name, +Url:atom, +Container:atom, -Records:list) is semidet.
%
%   What is in the object whose Id is Container, or with '' in the page. Fails for a page that
%   could not be read.

listed(Name, Url, Container, Records) :-
    (   Container == ''
    ->  Outer = page
    ;   count(Url, tables, _),
        container(Url, Container, Outer)
    ),
    (   kind(Name, _, _)
    ->  count(Url, Name, _),
        findall(Record, ( inside(Url, Outer, Name, N), record(Name, Url, N, Record) ), Records)
    ;   count(Url, grids, _),
        findall(Record,
                ( part(Name, Url, Outer, Piece, Nested), piece_record(Url, Piece, Nested, Record) ),
                Records)
    ).

%!  picked(+Url:atom, +Container:atom, +Row:atom, +Column:atom, -Records:list) is semidet.
%
%   The piece that these numbers pick from a larger one, if it has it.

picked(Url, Container, Row, Column, Records) :-
    count(Url, tables, _),
    container(Url, Container, Outer),
    (   Outer = piece(Table, OwnRow, OwnColumn),
        narrowed(OwnRow, Row, OneRow),
        narrowed(OwnColumn, Column, OneColumn),
        Piece = piece(Table, OneRow, OneColumn),
        Piece \== Outer,
        exists(Piece, Url)
    ->  piece_record(Url, Piece, 0, Record),
        Records = [Record]
    ;   Records = []
    ).

narrowed(Own, Written, Number) :-
    atom_number(Written, Given),
    integer(Given),
    Given >= 0,
    Number is max(Own, Given),
    ( Own * Given =:= 0 ; Own =:= Given ),
    !.

%!  holds(+Url:atom, +Container:atom, +Id:atom, -Answer:integer) is semidet.
%
%   Answer is 1 if the one object is in the other, else 0. Each container is gone through once.

holds(Url, Container, Id, Answer) :-
    count(Url, tables, _),
    container(Url, Id, Inner),
    listed_by(Inner, Name),
    state_trie(htmlqs_contents, Known),
    (   trie_lookup(Known, Url-in(Container, Name), _)
    ->  true
    ;   container(Url, Container, Outer),
        forall(held(Name, Url, Outer, Each), trie_update(Known, Url-in(Container, Each), true)),
        trie_update(Known, Url-in(Container, Name), true)
    ),
    (   trie_lookup(Known, Url-in(Container, Inner), _)
    ->  Answer = 1
    ;   Answer = 0
    ).

listed_by(object(Kind, _), Name) => Name = Kind.
listed_by(piece(_, 0, 0), Name) => Name = tables.
listed_by(piece(_, _, 0), Name) => Name = rows.
listed_by(piece(_, 0, _), Name) => Name = columns.
listed_by(_, Name) => Name = cells.

held(Name, Url, Outer, Inner) :-
    (   kind(Name, _, _)
    ->  inside(Url, Outer, Name, Number),
        (   Name == tables
        ->  Inner = piece(Number, 0, 0)
        ;   Inner = object(Name, Number)
        )
    ;   part(Name, Url, Outer, Inner, _)
    ).

container(Url, Id, Outer) :-
    (   split_string(Id, " ", " ", Words),
        phrase(id(Outer), Words),
        exists(Outer, Url)
    ->  true
    ;   format(atom(Message), '\'~w\' is not the Id of anything in the page', [Id]),
        throw(htmlqs(usage(Message)))
    ).

id(piece(Table, Row, Column)) -->
    numbered(table, Table),
    !,
    ( numbered(row, Row) -> [] ; { Row = 0 } ),
    ( numbered(column, Column) -> [] ; { Column = 0 } ).
id(object(Kind, Number)) -->
    { kind(Kind, Word, _) },
    numbered(Word, Number).

numbered(Word, Number) -->
    [Written, Digits],
    { atom_string(Word, Written), number_string(Number, Digits), integer(Number), Number > 0 }.

exists(object(Kind, Number), Url) :-
    kept(Url, Kind, Number, _).
exists(piece(Table, Row, Column), Url) :-
    kept(Url, grids, Table, Height-Width),
    Row =< Height,
    Column =< Width.

%   inside(+Url, +Outer, +Kind, -Number): in the page's order.

inside(Url, page, Kind, Number) :-
    count(Url, Kind, Count),
    between(1, Count, Number).
inside(Url, object(Outer, N), Kind, Number) :-
    kept(Url, Outer, N, Fields),
    last_field(Fields, Inside),
    among(Inside, Kind, Number).
inside(Url, piece(Table, Row, Column), Kind, Number) :-
    (   Row-Column == 0-0
    ->  inside(Url, object(tables, Table), Kind, Number)
    ;   findall(N, ( slot(Url, piece(Table, Row, Column), [_, In]), among(In, Kind, N) ), Found),
        sort(Found, Numbers),
        member(Number, Numbers)
    ).

last_field([_, _, Inside], Inside).
last_field([_, _, _, Inside], Inside).

among(Inside, Kind, Number) :-
    kind(Kind, _, Place),
    nth1(Place, Inside, Numbers),
    member(Number, Numbers).

%   The pieces of a piece, and then those of each table nested in it.

part(Name, Url, Outer, Piece, 0) :-
    Outer = piece(_, _, _),
    divided(Name, Url, Outer, Piece).
part(Name, Url, Outer, Piece, 1) :-
    (   Outer == page
    ->  inside(Url, page, grids, Table)
    ;   inside(Url, Outer, tables, Table)
    ),
    divided(Name, Url, piece(Table, 0, 0), Piece).

divided(rows, Url, piece(Table, 0, 0), piece(Table, Row, 0)) :-
    kept(Url, grids, Table, Height-_),
    between(1, Height, Row).
divided(columns, Url, piece(Table, 0, 0), piece(Table, 0, Column)) :-
    kept(Url, grids, Table, _-Width),
    between(1, Width, Column).
divided(cells, Url, Outer, Cell) :-
    cell(Url, Outer, Cell),
    Cell \== Outer.

cell(Url, piece(Table, OneRow, OneColumn), piece(Table, Row, Column)) :-
    kept(Url, grids, Table, Height-Width),
    one_or_each(OneRow, Height, Row),
    one_or_each(OneColumn, Width, Column).

one_or_each(One, Count, Number) :-
    (   One =:= 0
    ->  between(1, Count, Number)
    ;   Number = One
    ).

slot(Url, Piece, Slot) :-
    cell(Url, Piece, Cell),
    state_trie(htmlqs_contents, Known),
    trie_lookup(Known, Url-Cell, Slot).

record(Kind, Url, Number, [attr('Id', Id, ': ')|Attributes]) :-
    kind(Kind, Word, _),
    atomic_list_concat([Word, ' ', Number], Id),
    kept(Url, Kind, Number, Fields),
    field_names(Kind, Names),
    attributes(Names, Fields, Attributes).

field_names(tables, ['Contents', 'Caption']).
field_names(forms, ['Contents', 'Caption']).
field_names(links, ['URL', 'Label', 'Image']).
field_names(images, ['URL', 'Caption']).

attributes([], _, []).
attributes([Name|Names], [Value|Values], [attr(Name, Value, ': ')|Attributes]) :-
    attributes(Names, Values, Attributes).

piece_record(Url, Piece, Nested, Record) :-
    Piece = piece(Table, Row, Column),
    contents(Url, Piece, Contents),
    place(Row, ' row ', RowValue, Words, More),
    place(Column, ' column ', ColumnValue, More, []),
    atomic_list_concat(['table ', Table|Words], Id),
    attributes(['Id', 'Contents', 'Row', 'Column', 'Nested'],
               [Id, Contents, RowValue, ColumnValue, Nested], Record).

%   A column is long, and may be listed beside each row, so its text is kept.

contents(Url, Piece, Contents) :-
    state_trie(htmlqs_contents, Known),
    (   Piece \= piece(_, 0, _)
    ->  joined(Url, Piece, Contents)
    ;   trie_lookup(Known, Url-text(Piece), Contents)
    ->  true
    ;   joined(Url, Piece, Contents),
        trie_update(Known, Url-text(Piece), Contents)
    ).

joined(Url, Piece, Contents) :-
    findall(Text, ( slot(Url, Piece, Slot), ( Slot = [Text, _] -> true ; Text = Slot ) ), Texts),
    text_of(Texts, Joined),
    written_like(Texts, Joined, Contents).

place(0, _, Value, Words, Rest) => Value = no(value), Words = Rest.
place(Number, Word, Value, Words, Rest) => Value = Number, Words = [Word, Number|Rest].

%   What is kept of a grid under its own number is Height-Width.

kept(Url, Kind, Number, Member) :-
    state_trie(htmlqs_contents, Known),
    (   trie_lookup(Known, Url-at(Kind, Number), Found)
    ->  true
    ;   count(Url, Kind, _),
        trie_lookup(Known, Url-at(Kind, Number), Found)
    ),
    Member = Found.

%   The reply for one page also has the lists of the pages that are likely to come next.

count(Url, Kind, Count) :-
    state_trie(htmlqs_contents, Known),
    (   trie_lookup(Known, Url-Kind, Found)
    ->  true
    ;   \+ \+ ( ask(page_service, [inventory, Url, Kind], Replies),
                forall(member(Page-Reply, Replies), keep(Reply, Known, Page, Kind))
              ),
        trie_lookup(Known, Url-Kind, Found)
    ),
    (   Found == unread
    ->  note_unread,
        fail
    ;   Count = Found
    ).

keep(unread, Known, Url, Kind) :-
    trie_update(Known, Url-Kind, unread).
keep(value(Members), Known, Url, Kind) :-
    foldl(keep_member(Known, Url, Kind), Members, 0, Count),
    trie_update(Known, Url-Kind, Count).

keep_member(Known, Url, Kind, Member, Before, Number) :-
    Number is Before + 1,
    (   Kind == grids
    ->  forall(( nth1(Row, Member, Slots), nth1(Column, Slots, Slot) ),
               trie_update(Known, Url-piece(Number, Row, Column), Slot)),
        length(Member, Height),
        (   Member = [First|_]
        ->  length(First, Width)
        ;   Width = 0
        ),
        trie_update(Known, Url-at(Kind, Number), Height-Width)
    ;   trie_update(Known, Url-at(Kind, Number), Member)
    ).
