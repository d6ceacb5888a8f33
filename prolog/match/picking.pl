:- module(htmlqs_picking,
          [ fn_lines/2,                 % +Object, -Lines
            fn_between/4,               % +Texts, +Before, +After, -Parts
            fn_part/3,                  % +Texts, +Regex, -Parts
            fn_nth/3,                   % +List, +Index, -Item
            noted_nth/3,                % +List, +Index, -Item
            fn_values/2,                % +[Object|Names], -Values
            fn_urls/2                   % +Object, -Urls
          ]).

/** <module> Functions that narrow a list of finds down to the wanted values

Each takes what css() or another of them gave, and gives a list again, so that they nest:

    between(lines(css($Page, "address")), "Tel.", "")

A member that has nothing to give is left out. The learner tries thousands of such calls without
Prolog, so `htmlqs/assist/learn/markup/steps.py` has a twin of each, and a test keeps the two alike.
*/

:- use_module('../objects', [text_of/2, written_like/3, members_of/2, sole/2]).
:- use_module('../values/characters', [trimmed/2]).
:- use_module('../values/comparison', [member_key/2]).
:- use_module('../values/functions', []).
:- use_module('../values/numbers', [number_of/2]).
:- use_module('../values/regex', [regex_extract/3]).
:- autoload(library(apply), [convlist/3, foldl/4]).
:- autoload(library(lists), [member/2, nth1/3]).

:- meta_predicate strict(+, -, 0, ?).

strict(Arguments, Value, Goal, Result) :-
    htmlqs_functions:strict(Arguments, Value, Goal, Result).

% The finds in an object. An element or a line is one find, however many members it has.
finds(Object, Finds) :-
    (   ( Object = element(_, _) ; Object = line(_, _) )
    ->  Finds = [Object]
    ;   members_of(Object, Finds)
    ).

fn_nth(List, Place, Result) :- strict([List, Place], Item, nth(List, Place, Item), Result).
noted_nth(List, Place, Result) :-       % Where its failure drops a row.
    htmlqs_functions:noted(nth, [List, Place], Item, htmlqs_picking:nth(List, Place, Item), Result).
fn_lines(Object, Result) :- strict([Object], Lines, lines(Object, Lines), Result).
fn_between(Texts, Before, After, Result) :-
    strict([Texts, Before, After], Parts, between_each(Texts, Before, After, Parts), Result).
fn_part(Texts, Regex, Result) :- strict([Texts, Regex], Parts, part(Texts, Regex, Parts), Result).
fn_values([Object|Names], Result) :-
    strict([Object|Names], Values, foldl(values_named, Names, [Object], Values), Result).
fn_urls(Object, Result) :-
    strict([Object], Urls, findall(url(Url), url_in(Object, Url), Urls), Result).

nth(List, Place, Item) :-
    number_of(Place, Index),
    integer(Index),
    Index > 0,
    finds(List, Finds),
    nth1(Index, Finds, Item).

lines(Object, Lines) :-
    findall(Line, line_in(Object, Line), Lines).

line_in(element(_, Object), Line) => line_in(Object, Line).
line_in(embed(_, _), _) => fail.
line_in(link(Label, _), Line) => line_in(Label, Line).
line_in(attr(_, Value, []), Line) => line_in(Value, Line).
line_in(attr(Name, Value, Joint), Line), ( Joint == ' ' ; lines(Value, [_, _|_]) ) =>
    ( line_in(Name, Line) ; line_in(Value, Line) ).
line_in(Object, Line), ( is_list(Object) ; Object = set(_) ; Object = tuple(_) ) =>
    members_of(Object, Members),
    member(Member, Members),
    line_in(Member, Line).
line_in(Object, Line) =>
    text_of(Object, Text),
    atomic_list_concat(Pieces, '\n', Text),        % A listing has several.
    member(Piece, Pieces),
    trimmed(Piece, Trimmed),
    Trimmed \== '',
    written_like(Object, Trimmed, Line).

between_each(Texts, Before, After, Parts) :-
    text_of(Before, Opening),
    text_of(After, Closing),
    cut_each(between_marks(Opening, Closing), Texts, Parts).

part(Texts, Pattern, Parts) :-
    text_of(Pattern, Regex),
    cut_each(first_match(Regex), Texts, Parts).

:- meta_predicate cut_each(2, +, -), cut(2, +, -).

cut_each(Cut, Texts, Parts) :-
    finds(Texts, Finds),
    convlist(cut(Cut), Finds, Parts).

cut(Cut, Object, Part) :-
    text_of(Object, Text),
    call(Cut, Text, Piece),
    trimmed(Piece, Trimmed),
    Trimmed \== '',
    written_like(Object, Trimmed, Part).

between_marks(Opening, Closing, Text, Piece) :-
    once(sub_atom(Text, _, _, Left, Opening)),
    sub_atom(Text, _, Left, 0, Rest),
    (   Closing == ''
    ->  Piece = Rest
    ;   once(sub_atom(Rest, Length, _, _, Closing)),
        sub_atom(Rest, 0, Length, _, Piece)
    ).

first_match(Regex, Text, Piece) :-
    regex_extract(Text, Regex, [Piece|_]).

values_named(Name, Objects, Values) :-
    member_key(Name, Key),
    findall(Value, ( member(Object, Objects), value_named(Key, Object, Value) ), Values).

% The search goes no deeper than the first list that has the name, or that has it as its type.
value_named(Key, Object, Value) :-
    sole(Object, Inner),
    members_of(Inner, Members),
    (   has_name(Key, Members, _)
    ->  has_name(Key, Members, Value)
    ;   member(attr(type, Type, _), Members),
        member_key(Type, Key)
    ->  Value = Inner
    ;   member(Member, Members),
        (   Member = attr(_, Below, _)
        ->  true
        ;   Member \== Inner,
            Below = Member
        ),
        value_named(Key, Below, Value)
    ).

has_name(Key, Members, Value) :-
    member(attr(Name, Value, _), Members),
    member_key(Name, Key).

url_in(url(Address), Url) => Url = Address.
url_in(embed(_, Address), Url) => Url = Address.
url_in(link(Label, Address), Url) => ( Url = Address ; url_in(Label, Url) ).
url_in(attr(Name, Value, _), Url) => ( url_in(Name, Url) ; url_in(Value, Url) ).
url_in(element(_, Object), Url) => url_in(Object, Url).
url_in(Object, Url) =>
    members_of(Object, Members),
    member(Member, Members),
    Member \== Object,
    url_in(Member, Url).
