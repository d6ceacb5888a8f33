:- module(htmlqs_functions,
          [ item_of/3,                  % +Object, ?Index, -Item
            fn_text/2, fn_label/2, fn_name/2, fn_value/2, fn_coalesce/2,
            fn_lower/2, fn_upper/2, fn_trim/2, fn_length/2, fn_concat/2, fn_join/2, fn_join/3,
            fn_replace/4, fn_extract/3, fn_split/2, fn_split/3, fn_parts/2,
            fn_size/2, fn_position/3, end_of_list/4, fn_first/2, fn_last/2,
            fn_union/3, fn_intersection/3, fn_difference/3,
            fn_url/2, fn_host/2, fn_path/2, fn_page/2, fn_fragment/2, fn_file/2
          ]).
:- reexport(aggregates).
:- reexport(arithmetic).
:- reexport(comparison, [subset_of/2]).

/** <module> The functions of HTML-QL that need no page

`htmlqs/rules/functions.py` says what each one gives. The result is the last argument. A function
fails where it has no answer, which a note then counts. All but fn_coalesce/2 give no(value)
when an argument is no(value).
*/

:- use_module(characters, [lower_case/2, upper_case/2, space/1, trimmed/2]).
:- use_module(comparison, [compares/3, member_key/2]).
:- use_module(notes, [note_no_value/2]).
:- use_module('../objects', [without_fragment/2, text_of/2, written_like/3, members_of/2, sole/2]).
:- use_module('../match/parts', [line_parts/2]).
:- use_module(regex, [regex_extract/3, regex_replace/4]).
:- autoload(library(apply), [exclude/3, foldl/4, include/3, maplist/3]).
:- autoload(library(lists), [append/2, append/3, last/2, member/2, nth1/3]).
:- autoload(library(uri), [uri_components/2]).

%!  item_of(+Object, ?Index, -Item) is nondet.
%
%   Item is the member of Object at Index, from 1. What is no list is a list of one.

item_of(Object, Index, Item) :-
    members_of(Object, Members),
    nth1(Index, Members, Item).

% strict(+Arguments, -Value, :Goal, ?Result): Result is the Value that Goal computes.
:- meta_predicate strict(+, -, 0, ?), noted(+, +, -, 0, ?).

strict(Arguments, Value, Goal, Result) :-
    (   memberchk(no(value), Arguments)
    ->  Result = no(value)
    ;   call(Goal)
    ->  Result = Value
    ).

% As strict/4, for a function that may have no value. Its first argument is then noted.
noted(Function, Arguments, Value, Goal, Result) :-
    (   strict(Arguments, Value, Goal, Found)
    ->  Result = Found
    ;   Arguments = [Subject|_],
        note_no_value(Function, Subject),
        fail
    ).

                 /*******************************
                 *       PIECES OF OBJECTS      *
                 *******************************/

fn_label(Object, Result) :- noted(label, [Object], Label, link_in(Object, Label, _), Result).
fn_name(Object, Result) :- noted(name, [Object], Name, sole(Object, attr(Name, _, _)), Result).
fn_value(Object, Result) :- noted(value, [Object], Value, sole(Object, attr(_, Value, _)), Result).

% The link that an object is, has as its value, or has as the only one in its line.
link_in(Object, Label, Url) :-
    sole(Object, Inner),
    link_parts(Inner, Label, Url).

link_parts(link(Label, Url), Label, Url).
link_parts(embed(Label, Url), Label, Url).
link_parts(attr(Name, Value, _), Label, Url) :-
    ( link_in(Name, Label, Url) ; link_in(Value, Label, Url) ).
link_parts(line(_, Members), Label, Url) :-
    findall(Text-Target, member(link(Text, Target), Members), [Label-Url]).

fn_coalesce(Objects, Result) :-
    (   member(Object, Objects),
        \+ empty(Object)
    ->  Result = Object
    ;   Result = no(value)
    ).

empty(Object) :-
    text_of(Object, Text),
    trimmed(Text, ''),
    \+ link_in(Object, _, _).

                 /*******************************
                 *             TEXTS            *
                 *******************************/

fn_text(Object, Result) :- changed(=, Object, Result).
fn_lower(Object, Result) :- changed(lower_case, Object, Result).
fn_upper(Object, Result) :- changed(upper_case, Object, Result).
fn_trim(Object, Result) :- changed(trimmed, Object, Result).

:- meta_predicate changed(2, +, ?).

changed(_, no(value), Result) => Result = no(value).
changed(Change, Object, Result) =>
    text_of(Object, Text),
    call(Change, Text, Changed),
    written_like(Object, Changed, Result).

fn_length(no(value), Result) => Result = no(value).
fn_length(Object, Result) => text_of(Object, Text), atom_length(Text, Length), Result = Length.

fn_concat(Objects, Result) :- strict(Objects, Text, joined(Objects, '', Text), Result).

fn_join(List, Result) :- fn_join(List, ', ', Result).
fn_join(List, Separator, Result) :-
    strict([List, Separator], Text, join(List, Separator, Text), Result).

join(List, Separator, Text) :-
    members_of(List, Members),
    exclude(==(no(value)), Members, Present),
    text_of(Separator, Between),
    joined(Present, Between, Text).

joined(Objects, Separator, Text) :-
    maplist(text_of, Objects, Texts),
    glued(Texts, Separator, Atom),
    written_like(Objects, Atom, Text).

% A rule that doubles its own answer would otherwise fill the memory in a few dozen steps.
glued(Texts, Separator, Atom) :-
    atom_length(Separator, Extra),
    foldl(add_length(Extra), Texts, 0, Length),
    (   Length > 100_000_000
    ->  throw(htmlqs(limit('a computed text has more than 100 million characters')))
    ;   atomic_list_concat(Texts, Separator, Atom)
    ).

add_length(Extra, Text, Sum0, Sum) :-
    atom_length(Text, Length),
    Sum is Sum0 + Length + Extra.

fn_replace(Object, Pattern, Template, Result) :-
    strict([Object, Pattern, Template], Text, replace(Object, Pattern, Template, Text), Result).

% One who replaces a decimal comma by a point means the point, so the page's language then ends.
replace(Object, Pattern, Template, Result) :-
    maplist(text_of, [Object, Pattern, Template], [Text, Regex, With]),
    regex_replace(Text, Regex, With, Pieces),
    glued(Pieces, '', Atom),
    (   With == '.'
    ->  Result = Atom
    ;   written_like(Object, Atom, Result)
    ).

fn_extract(Object, Pattern, Result) :-
    strict([Object, Pattern], Texts, extract(Object, Pattern, Texts), Result).

extract(Object, Pattern, Texts) :-
    text_of(Object, Text),
    text_of(Pattern, Regex),
    regex_extract(Text, Regex, Matches),
    maplist(written_like(Object), Matches, Texts).

fn_split(Object, Result) :- strict([Object], Words, words(Object, Words), Result).
fn_split(Object, Separator, Result) :-
    strict([Object, Separator], Texts, split(Object, Separator, Texts), Result).

words(Object, Words) :-
    text_of(Object, Text),
    atom_codes(Text, Codes),
    maplist(plain_space, Codes, Spaced),
    atom_codes(Line, Spaced),
    atomic_list_concat(Pieces, ' ', Line),
    exclude(==(''), Pieces, Atoms),
    maplist(written_like(Object), Atoms, Words).

plain_space(Code, Plain) :-
    (   space(Code)
    ->  Plain = 0'\s
    ;   Plain = Code
    ).

split(Object, Separator, Texts) :-
    text_of(Object, Text),
    text_of(Separator, Between),
    (   ( Between == '' ; Text == '' )
    ->  atom_chars(Text, Texts)
    ;   atomic_list_concat(Pieces, Between, Text),
        maplist(trimmed, Pieces, Atoms),
        maplist(written_like(Object), Atoms, Texts)
    ).

fn_parts(Object, Result) :- strict([Object], Parts, parts(Object, Parts), Result).

parts(Object, Parts) :-
    sole(Object, Inner),
    (   ( Inner = [_|_] ; Inner = set(_) ; Inner = tuple(_) )
    ->  members_of(Inner, Lines),
        maplist(parts, Lines, Nested),
        append(Nested, Parts)
    ;   line_parts(Inner, Parts)
    ).

                 /*******************************
                 *        LISTS AND SETS        *
                 *******************************/

fn_size(List, Result) :-
    strict([List], Size, ( members_of(List, Members), length(Members, Size) ), Result).
fn_first(List, Result) :- end_of_list(first, List, List, Result).
fn_last(List, Result) :- end_of_list(last, List, List, Result).
fn_position(Item, List, Result) :-
    noted(position, [Item, List], Index, position(Item, List, Index), Result).

%!  end_of_list(+End, +List, +Source, -Result) is semidet.
%
%   The `first` or `last` member. If there is none, the Source that List was made from is noted.

end_of_list(End, List, Source, Result) :-
    (   List == no(value)
    ->  Result = List
    ;   members_of(List, Members),
        ( End == first -> Members = [Item|_] ; last(Members, Item) )
    ->  Result = Item
    ;   note_no_value(End, Source),
        fail
    ).

position(Item, List, Index) :-
    (   ( number(Item) ; Item = amount(_, _) )      % Members that are no numbers are no news here.
    ->  item_of(List, Index, Member),
        Member \== no(value),
        \+ compares('!=', Item, Member)
    ;   member_key(Item, Key),
        item_of(List, Index, Member),
        member_key(Member, Key)
    ).

fn_union(A, B, Result) :- strict([A, B], Set, union(A, B, Set), Result).
fn_intersection(A, B, Result) :- strict([A, B], Set, sifted(include, A, B, Set), Result).
fn_difference(A, B, Result) :- strict([A, B], Set, sifted(exclude, A, B, Set), Result).

union(A, B, set(Members)) :-
    members_of(A, Some),
    members_of(B, Others),
    append(Some, Others, All),
    distinct(All, _, Members).

sifted(How, A, B, set(Members)) :-
    distinct(A, _, Candidates),
    distinct(B, Keys, _),
    (   How == include
    ->  include(has_key(Keys), Candidates, Members)
    ;   exclude(has_key(Keys), Candidates, Members)
    ).

% Members has the first of each group of loosely equal members, in order; the trie has their keys.
distinct(List, Keys, Members) :-
    members_of(List, All),
    trie_new(Keys),
    include(new_key(Keys), All, Members).

new_key(Keys, Member) :- member_key(Member, Key), trie_insert(Keys, Key, seen).
has_key(Keys, Member) :- member_key(Member, Key), trie_lookup(Keys, Key, _).

                 /*******************************
                 *             URLS             *
                 *******************************/

fn_url(Object, Result) :- noted(url, [Object], url(Url), address(Object, Url), Result).
fn_host(Object, Result) :- url_piece(host, Object, Result).
fn_path(Object, Result) :- url_piece(path, Object, Result).
fn_page(Object, Result) :- url_piece(page, Object, Result).
fn_fragment(Object, Result) :- url_piece(fragment, Object, Result).
fn_file(Object, Result) :- url_piece(file, Object, Result).

address(Object, Url) :- sole(Object, url(Url)).
address(Object, Url) :- link_in(Object, _, Url).
address(Object, Url) :-
    text_of(Object, Text),
    trimmed(Text, Url),
    member(Scheme, ['https://', 'http://']),
    sub_atom_icasechk(Url, 0, Scheme),
    \+ sub_atom(Url, _, _, _, ' ').

url_piece(Name, Object, Result) :-
    noted(Name, [Object], Piece, piece_of(Name, Object, Piece), Result).

piece_of(Name, Object, Piece) :-
    address(Object, Url),
    !,
    piece(Name, Url, Piece).

piece(page, Url, url(Page)) :-
    without_fragment(Url, Page).
piece(fragment, Url, Fragment) :-
    uri_components(Url, uri_components(_, _, _, _, Fragment)),
    atom(Fragment).
piece(path, Url, Path) :-
    uri_components(Url, uri_components(_, _, Path, _, _)).
piece(file, Url, File) :-
    piece(path, Url, Path),
    atomic_list_concat(Segments, /, Path),
    last(Segments, File).
piece(host, Url, Host) :-
    uri_components(Url, uri_components(_, Authority, _, _, _)),
    atom(Authority),
    atomic_list_concat(Pieces, @, Authority),
    last(Pieces, Server),
    (   sub_atom(Server, _, 1, After, ']')          % An IPv6 address has colons of its own.
    ->  sub_atom(Server, 0, _, After, Name)
    ;   atomic_list_concat([Name|_], :, Server)
    ),
    Name \== '',
    lower_case(Name, Host).
