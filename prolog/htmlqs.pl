:- module(htmlqs,
          [ page/1,                     % ?Url
            page_model/2,               % ?Url, -Model
            page_member/2,              % ?Url, ?Member
            page_attribute/3,           % ?Url, ?Name, ?Value
            page_link/3,                % ?Url, ?Label, ?Target
            page_link/4,                % ?Url, ?Name, ?Label, ?Target
            page_part/3,                % ?Url, ?Name, ?Part
            page_measure/4,             % ?Url, ?Name, ?Measured, ?Measure
            page_number/3,              % ?Url, ?Name, ?Number
            page_title/2,               % ?Url, ?Title
            page_status/2,              % ?Url, ?Status
            prefetch/1,                 % +Urls
            value_member/2,             % +Value, ?Member
            value_attribute/3,          % +Value, ?Name, ?Inner
            value_link/3,               % +Value, ?Label, ?Target
            value_part/2,               % +Value, ?Part
            value_measure/3,            % +Value, ?Measured, ?Measure
            value_mentions/2,           % +Value, +Words
            value_text/2,               % +Value, -Text
            value_number/2,             % +Value, -Number
            value_key/2,                % +Value, -Key
            loosely_equal/2,            % +A, +B
            evaluate/2                  % +Expression, ?Value
          ]).
:- reexport('solve/joins', [none/1]).
:- reexport(services, except([service/4, will_look_at/1])).

/** <module> Web pages for hand-written programs

    :- use_module(library(htmlqs)).

    borders(Country, Neighbour) :-
        page_title(Page, Country),
        page_part(Page, 'border countries', Neighbour).

Under `htmlqs prolog`, `compare` and `repl`, a page is fetched when a goal first asks for it. Under
plain `swipl`, the pages are those of a file that `htmlqs facts` wrote.

A **value** is an atom (a text or a URL), link(Label, Url), Name=Value, a list of values, or a
number. A line of prose is its text; page_link/4 gives the links in it.

An unbound **Url** ranges over the sources, as for page/1. A bound one is a URL, a link or the path
of a file. It is opened if it lies on a site, or under a folder, that the sources or the program
name. A page that is not opened or cannot be read has no solutions: none/1 is the negation that
does not take that for a no.

A bound name, label or text is compared as HTML-QL compares: without regard to letter case, runs
of spaces or a trailing colon. Solutions come in the order of the page.

The predicates for search, related words and pictures are those of services.pl.
*/

:- autoload(library(apply), [maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [member/2]).
:- use_module('values/comparison', [key/2, same/2]).
:- use_module('solve/evaluation', [evaluated/2]).
:- use_module(match,
              [ attribute/3, attribute_below/2, equals/2, item_in/2, link/3, link_below/2,
                measure_in/2, member_of/2, named_below/3, object/2, part_in/2, root/2
              ]).
:- use_module('values/numbers', [number_of/2]).
:- use_module('site/pages', [page_status/2 as status_of, page_title/2 as title_of, source/2]).
:- use_module('values/plain', [as_handed_out/2, from_plain/2, plain/2, plain_text/2]).
:- use_module('site/reach', [announce/1, reached/2, source_page/1]).
:- use_module('values/text', [contains/2]).

%!  page(?Url) is nondet.
%
%   Url is one of the sources given or, with none, a page of the repository.

page(Url) :-
    source_page(Url).

%!  page_model(?Url, -Model) is nondet.
%
%   Model is the whole page, as `htmlqs show` prints it.

page_model(Url, Model) :-
    opened(Url, Page),
    has_value(Page, Model).

%!  page_member(?Url, ?Member) is nondet.
%
%   Member stands at the top of the page, outside every section.

page_member(Url, Member) :-
    opened(Url, Page),
    member_of(Page, Cursor),
    has_value(Cursor, Member).

%!  page_attribute(?Url, ?Name:atom, ?Value) is nondet.
%
%   The page has an attribute, at any depth: a labelled line, a section, a cell under its column.

page_attribute(Url, Name, Value) :-
    under(Url, Name, Cursor),
    has_value(Cursor, Value).

%!  page_link(?Url, ?Label:atom, ?Target:atom) is nondet.
%!  page_link(?Url, ?Name:atom, ?Label:atom, ?Target:atom) is nondet.
%
%   The page has a link that a reader can follow: anywhere, or within the attribute Name.

page_link(Url, Label, Target) :-
    opened(Url, Page),
    link_in(Page, Label, Target).

page_link(Url, Name, Label, Target) :-
    under(Url, Name, Cursor),
    link_in(Cursor, Label, Target).

%!  page_part(?Url, ?Name:atom, ?Part) is nondet.
%!  page_measure(?Url, ?Name:atom, ?Measured:atom, ?Measure:atom) is nondet.
%
%   As value_part/2 and value_measure/3, for the value of the attribute Name.

page_part(Url, Name, Part) :-
    under(Url, Name, Cursor),
    has_part(Cursor, Part).

page_measure(Url, Name, Measured, Measure) :-
    under(Url, Name, Cursor),
    has_measure(Cursor, Measured, Measure).

%!  page_number(?Url, ?Name:atom, ?Number) is nondet.
%
%   The value of the attribute Name says this number, read as the page's language writes numbers.

page_number(Url, Name, Number) :-
    under(Url, Name, Cursor),
    object(Cursor, Object),
    says_number(Object, Number).

%!  page_title(?Url, ?Title:atom) is nondet.
%!  page_status(?Url, ?Status:integer) is nondet.
%
%   The page's title, if it has one, and its HTTP status. A file that is missing has status 404.

page_title(Url, Title) :-
    reached(Url, Address),
    title_of(Address, Found),
    Found \== '',
    root(Found, Cursor),
    has_text(Cursor, Title).

page_status(Url, Status) :-
    reached(Url, Address),
    status_of(Address, Status).

%!  prefetch(+Urls:list) is det.
%
%   These pages will be asked for, so fetch them together with the next one and not one by one.

prefetch(Urls) :-
    must_be(list, Urls),
    forall(member(Url, Urls), announce(Url)).

%!  value_member(+Value, ?Member) is nondet.
%
%   Member is a member of a list. Any other value counts as a list of one.

value_member(Value, Member) :-
    on(Value, Cursor),
    member_of(Cursor, Found),
    has_value(Found, Member).

%!  value_attribute(+Value, ?Name:atom, ?Inner) is nondet.
%!  value_link(+Value, ?Label:atom, ?Target:atom) is nondet.
%
%   As page_attribute/3 and page_link/3, within a value.

value_attribute(Value, Name, Inner) :-
    on(Value, Cursor),
    attribute_in(Cursor, Name, Found),
    has_value(Found, Inner).

value_link(Value, Label, Target) :-
    on(Value, Cursor),
    link_in(Cursor, Label, Target).

%!  value_part(+Value, ?Part) is nondet.
%
%   Part is a part of a line, between commas or semicolons, or else a member of a list. A bound
%   Part may leave out the measure: `Germany` is a part of `France 620 km, Germany 1,167 km`.

value_part(Value, Part) :-
    on(Value, Cursor),
    has_part(Cursor, Part).

%!  value_measure(+Value, ?Measured:atom, ?Measure:atom) is nondet.
%
%   A part of Value is a name and a number with a unit, as `Germany` and `1,167 km` are.

value_measure(Value, Measured, Measure) :-
    on(Value, Cursor),
    has_measure(Cursor, Measured, Measure).

%!  value_mentions(+Value, +Words) is semidet.
%
%   HTML-QL's `~`: the text of Value has these whole words. Words is a text, or a list of texts
%   and variables, which capture: `['from', A, 'to', B]`.

value_mentions(Value, Words) :-
    as_object(Value, Object),
    (   is_list(Words)
    ->  maplist(piece, Words, Pattern)
    ;   as_atom(Words, Text),
        Pattern = [Text]
    ),
    contains(Object, Pattern).

piece(Given, Piece) :-
    (   var(Given)
    ->  Piece = capture(Given)
    ;   as_atom(Given, Piece)
    ).

%!  value_text(+Value, -Text:atom) is det.
%!  value_number(+Value, ?Number) is semidet.
%
%   What a reader would copy, and the integer or exact fraction that it says: `$1,234.50` is
%   2469r2. A text that has just come from a page that writes 1.234,5 is read so.

value_text(Value, Text) :-
    as_object(Value, Object),
    plain_text(Object, Text).

value_number(Value, Number) :-
    as_object(Value, Object),
    says_number(Object, Number).

says_number(Object, Number) :-
    number_of(Object, Found),
    (   number(Number)
    ->  Number =:= Found
    ;   Number = Found
    ).

%!  loosely_equal(+A, +B) is semidet.
%!  value_key(+Value, -Key) is semidet.
%
%   HTML-QL's equality: a link equals its label, and lists are sets. Equal values have one Key,
%   by which to sort, group or index them.

loosely_equal(A, B) :-
    as_object(A, ObjectA),
    as_object(B, ObjectB),
    same(ObjectA, ObjectB).

value_key(Value, Key) :-
    as_object(Value, Object),
    key(Object, Key).

%!  evaluate(+Expression, ?Value) is nondet.
%
%   Value is that of an expression of HTML-QL's functions and operators, such as
%   `upper(title(Url))`. In it, each(List) is every member of a list in turn.

evaluate(Expression, Value) :-
    evaluated(Expression, Object),
    plain(Object, Value).

opened(Url, Page) :-
    reached(Url, Address),
    source(Address, Page).

under(Url, Name, Cursor) :-
    opened(Url, Page),
    attribute_in(Page, Name, Cursor).

attribute_in(Cursor, Name, Value) :-
    (   var(Name)
    ->  attribute_below(Cursor, Attribute),
        attribute(Attribute, Found, Value),
        has_text(Found, Name)
    ;   as_atom(Name, Text),
        named_below(Cursor, Text, Value)
    ).

link_in(Cursor, Label, Target) :-
    link_below(Cursor, Link),
    link(Link, Found, url(Url)),
    (   string(Target)
    ->  atom_string(Url, Target)
    ;   Target = Url
    ),
    has_text(Found, Label).

has_part(Cursor, Part) :-
    (   is_text(Part)
    ->  once(( ( part_in(Cursor, Found) ; measure_in(Cursor, Found) ), has_value(Found, Part) ))
    ;   item_in(Cursor, Found),
        has_value(Found, Part)
    ).

has_measure(Cursor, Measured, Measure) :-
    (   member_of(Cursor, Part)
    ;   measure_in(Cursor, Part)
    ),
    attribute(Part, Name, Value),
    has_text(Name, Measured),
    has_text(Value, Measure).

has_text(Cursor, Text) :-
    (   var(Text)
    ->  object(Cursor, Object),
        plain_text(Object, Text)
    ;   as_atom(Text, Atom),
        equals(Cursor, Atom)
    ).

has_value(Cursor, Value) :-
    (   is_text(Value)
    ->  has_text(Cursor, Value)
    ;   object(Cursor, Object),
        plain(Object, Value)
    ).

is_text(Term) :-
    atomic(Term),
    Term \== [].

as_atom(Text, Atom) :-
    (   atom(Text)
    ->  Atom = Text
    ;   must_be(atomic, Text),
        atom_string(Atom, Text)
    ).

on(Value, Cursor) :-
    as_object(Value, Object),
    root(Object, Cursor).

as_object(Value, Object) :-
    (   atom(Value),
        \+ sub_atom(Value, _, _, _, '://')
    ->  as_handed_out(Value, Object)
    ;   must_be(nonvar, Value),
        from_plain(Value, Object)
    ).
