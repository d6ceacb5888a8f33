:- module(htmlqs_match,
          [ root/2,                     % +Object, -Cursor
            root/3,                     % +Object, +Place, -Cursor
            object/2,                   % +Cursor, -Object
            place/2,                    % +Cursor, -Place
            position_at/2,              % +Place, -Position
            member_of/2,                % +Cursor, -Member
            members_are/2,              % +Cursor, ?Members
            members_start/2,            % +Cursor, +Members
            below/2,                    % +Cursor, -Descendant
            list_below/2,               % +Cursor, -Descendant
            record_below/2,             % +Cursor, -Descendant
            item_in/2,                  % +Value, -Item
            part_in/2,                  % +Value, -Part
            measure_in/2,               % +Value, -Measure
            attribute/3,                % +Cursor, -Name, -Value
            named/3,                    % +Cursor, +Name, -Value
            named_below/3,              % +Cursor, +Name, -Value
            attribute_below/2,          % +Cursor, -Attribute
            link/3,                     % +Cursor, -Label, -Url
            link_below/2,               % +Cursor, -Link
            link_url/2,                 % +Cursor, -Url
            equals/2,                   % +Cursor, +Constant
            reads/2,                    % +Cursor, +Pattern
            member_reads/2,             % +Cursor, +Pattern
            words_to_find/2             % +Object, -Text
          ]).
:- use_module(comparison, [key/2]).
:- use_module(objects, [text_of/2]).
:- use_module(parts, [line_part/2, measure/3]).
:- use_module(text, [contains/2]).

/** <module> Moving about in an object

A term of HTML-QL becomes a conjunction of these steps. Each goes from one cursor to another. A
cursor, at(Object, Step, Parent), is an object together with the way to it, so that aggregates
can tell two equal prices apart, and a proof can say where a value stands.
*/

%!  root(+Object, -Cursor) is det.
%!  root(+Object, +Place:list, -Cursor) is det.
%
%   Cursor is on Object, which stands at Place.

root(Object, Cursor) :-
    root(Object, [], Cursor).

root(Object, Place, at(Object, Place, top)).

%!  object(+Cursor, -Object) is det.
%
%   The object under the cursor. A list of one text, link or line is that member.

object(at(Found, _, _), Object) :-
    (   Found = [Only],
        Only \= [_|_]
    ->  Object = Only
    ;   Object = Found
    ).

%!  place(+Cursor, -Place:list) is det.
%
%   Where the cursor stands, innermost step first. A step is a member's number, part(Number),
%   `name`, value(Name) or `label`. The last is page(Url), or else says which row or element.

place(at(Object, Step, Parent), Place) :-
    (   Object = element(Id, _)
    ->  Place = [Id]
    ;   Parent == top
    ->  Place = Step
    ;   (   Step == value,
            bare(Parent, attr(Name, _, _))
        ->  Place = [value(Name)|Outer]
        ;   Place = [Step|Outer]
        ),
        place(Parent, Outer)
    ).

%!  position_at(+Place, -Position) is semidet.
%
%   The number, from 1, of the nearest member or part that holds this place.

position_at(no(value), no(value)).
position_at([Step|Outer], Position) :-
    (   integer(Step)
    ->  Position = Step
    ;   Step = part(Number)
    ->  Position = Number
    ;   position_at(Outer, Position)
    ).

bare(at(Found, _, _), Object) :-
    (   Found = element(_, Inner)
    ->  Object = Inner
    ;   Object = Found
    ).

members([], []).
members([First|Rest], [First|Rest]).
members(line(_, Members), Members).
members(set(Members), Members).
members(tuple(Members), Members).
members(gathers(Member), Members) :-
    (   Member == no(value)
    ->  Members = []
    ;   Members = [Member]
    ).
members(element(_, Object), Members) :-
    members(Object, Members).

numbered([Member|Members], Number, Parent, Cursor) :-
    (   Cursor = at(Member, Number, Parent)
    ;   Next is Number + 1,
        numbered(Members, Next, Parent, Cursor)
    ).

%!  member_of(+Cursor, -Member) is nondet.
%
%   Member is on each member of a list in turn. Any other object counts as a list of one.

member_of(Cursor, Member) :-
    Cursor = at(Object, _, _),
    (   members(Object, Members)
    ->  numbered(Members, 1, Cursor, Member),
        Member \= at(deeper(_), _, _)
    ;   Object \== no(value),
        Member = Cursor
    ).

%!  members_are(+Cursor, ?Members:list) is semidet.
%!  members_start(+Cursor, +Members:list) is semidet.
%
%   Members are cursors on all the members of a list, or on its first ones.

members_are(Cursor, Members) :-
    first_members(Cursor, Members, []).

members_start(Cursor, Members) :-
    first_members(Cursor, Members, _).

first_members(Cursor, Cursors, Rest) :-
    Cursor = at(Object, _, _),
    (   members(Object, Members)
    ->  cursors(Cursors, Members, 1, Cursor, Rest)
    ;   Cursors = [Cursor]
    ->  Rest = []
    ;   Cursors = [],
        Rest = [Object]
    ).

cursors([], Rest, _, _, Rest).
cursors([at(Member, Number, Parent)|Cursors], [Member|Members], Number, Parent, Rest) :-
    Next is Number + 1,
    cursors(Cursors, Members, Next, Parent, Rest).

%!  below(+Cursor, -Descendant) is nondet.
%
%   Descendant is on each object at any depth, names and labels included, in the page's order.

below(Cursor, Descendant) :-
    Cursor = at(Object, _, _),
    (   members(Object, Members),
        Object \= line(_, _),
        Object \= element(_, line(_, _))
    ->  among(Members, 1, Cursor, Descendant)
    ;   Object \== no(value),
        from(Cursor, Descendant)
    ).

from(Cursor, Cursor).
from(Cursor, Descendant) :-
    Cursor = at(Object, _, _),
    compound(Object),
    inside(Object, Cursor, Descendant).

among([Member|Members], Number, Parent, Descendant) :-
    (   (   Member = deeper(Object)
        ->  from(at(Object, Number, Parent), Descendant)
        ;   from(at(Member, Number, Parent), Descendant)
        )
    ;   Next is Number + 1,
        among(Members, Next, Parent, Descendant)
    ).

inside(attr(Name, Value, _), Cursor, Descendant) :-
    !,
    (   from(at(Name, name, Cursor), Descendant)
    ;   from(at(Value, value, Cursor), Descendant)
    ).
inside(link(Label, _), Cursor, Descendant) :-
    !,
    from(at(Label, label, Cursor), Descendant).
inside(embed(Label, _), Cursor, Descendant) :-
    !,
    from(at(Label, label, Cursor), Descendant).
inside(element(_, Object), Cursor, Descendant) :-
    !,
    inside(Object, Cursor, Descendant).
inside(Object, Cursor, Descendant) :-
    members(Object, Members),
    among(Members, 1, Cursor, Descendant).

%!  list_below(+Cursor, -Descendant) is nondet.
%
%   As below/2, for a set or tuple term. A member of a list further down does not also count as a
%   list of one: alone, a row's cell would lack everything that the row is asked not to have.

list_below(Cursor, Descendant) :-
    below(Cursor, Descendant),
    Descendant = at(Object, Step, Parent),
    (   members(Object, _)
    ->  true
    ;   integer(Step)
    ->  same_term(Parent, Cursor)
    ;   true
    ).

%!  attribute_below(+Cursor, -Attribute) is nondet.
%!  link_below(+Cursor, -Link) is nondet.
%!  record_below(+Cursor, -Descendant) is nondet.
%
%   As below/2, for attributes alone, and for links that a reader can follow. And as list_below/2,
%   for what can hold an attribute.

attribute_below(Cursor, Attribute) :-
    search(Cursor, attribute, Attribute).

link_below(Cursor, Link) :-
    search(Cursor, link, Link).

record_below(Cursor, Descendant) :-
    (   bare(Cursor, Object),
        Object \= line(_, _),
        members(Object, Members)
    ->  numbered(Members, 1, Cursor, Start)
    ;   Start = Cursor
    ),
    (   bare(Start, attr(_, _, _)),
        Descendant = Start
    ;   search(Start, record, Descendant)
    ).

%   The hot loop of most queries: it makes no cursor and leaves no choice point for a text.

search(Cursor, Kind, Found) :-
    Cursor = at(Object, _, _),
    search(Object, Cursor, Kind, Found).

search(attr(Name, Value, _), Cursor, Kind, Found) :-
    (   Kind == attribute,
        Found = Cursor
    ;   compound(Name),
        search_side(at(Name, name, Cursor), Kind, Found)
    ;   compound(Value),
        search_side(at(Value, value, Cursor), Kind, Found)
    ).
search(link(Label, _), Cursor, Kind, Found) :-
    (   atom(Label)
    ->  Kind == link,
        Found = Cursor
    ;   Kind == link,
        Found = Cursor
    ;   search_side(at(Label, label, Cursor), Kind, Found)
    ).
search(url(_), Cursor, link, Cursor).
search([Member|Members], Cursor, Kind, Found) :-
    search_list([Member|Members], Cursor, Kind, Found).
search(line(_, Members), Cursor, Kind, Found) :-
    search_list(Members, Cursor, Kind, Found).
search(set(Members), Cursor, Kind, Found) :-
    search_list(Members, Cursor, Kind, Found).
search(tuple(Members), Cursor, Kind, Found) :-
    search_list(Members, Cursor, Kind, Found).
search(gathers(Member), Cursor, Kind, Found) :-
    search_list([Member], Cursor, Kind, Found).
search(element(_, Object), Cursor, Kind, Found) :-
    search(Object, Cursor, Kind, Found).

search_side(Cursor, record, Cursor) :-
    Cursor = at(attr(_, _, _), _, _).
search_side(Cursor, Kind, Found) :-
    search(Cursor, Kind, Found).

search_list(Members, Cursor, Kind, Found) :-
    (   Kind == record,
        Found = Cursor
    ;   search_among(Members, 1, Cursor, Kind, Found)
    ).

search_among([Member|Members], Number, Parent, Kind, Found) :-
    (   compound(Member),
        (   Member = deeper(Object)
        ->  search(Object, at(Object, Number, Parent), Kind, Found)
        ;   search(Member, at(Member, Number, Parent), Kind, Found)
        )
    ;   Next is Number + 1,
        search_among(Members, Next, Parent, Kind, Found)
    ).

%!  item_in(+Value, -Item) is nondet.
%
%   What a bare variable sees in a set that stands as an attribute's value: the parts of one
%   line, or else the members. A line of nothing but links gives those links.

item_in(Value, Item) :-
    bare(Value, Object),
    (   is_line(Object),
        \+ ( Object = line(_, Members), only_links(Members) )
    ->  line_parts(Value, Item)
    ;   member_of(Value, Item)
    ).

only_links([]).
only_links([link(_, _)|Members]) :-
    only_links(Members).

is_line(Object) :-
    atom(Object),
    !.
is_line(comma(_)).
is_line(line(_, _)).

line_parts(Line, Part) :-
    bare(Line, Object),
    findall(Text, line_part(Object, Text), Texts),
    numbered(Texts, 1, Line, at(Text, Number, _)),
    Part = at(Text, part(Number), Line).

%   The parts of a value's one line, or of each of its lines. What a head built has no lines.

parts(Value, Part) :-
    bare(Value, Object),
    (   is_line(Object)
    ->  line_parts(Value, Part)
    ;   Object = [_|_],
        member_of(Value, Line),
        Line = at(Member, _, _),
        is_line(Member),
        line_parts(Line, Part)
    ).

%!  part_in(+Value, -Part) is nondet.
%
%   What a constant or a `~` pattern sees there: a whole line, members, and the parts of lines.

part_in(Value, Value) :-
    bare(Value, line(_, _)).
part_in(Value, Member) :-
    member_of(Value, Member).
part_in(Value, Part) :-
    parts(Value, Part),
    Part = at(Text, _, at(Line, _, _)),
    Text \== Line.

%!  measure_in(+Value, -Measure) is nondet.
%
%   Each part that is a name and a measure, as an attribute.

measure_in(Value, at(attr(Name, Measure, ' '), Step, Line)) :-
    parts(Value, at(Text, Step, Line)),
    measure(Text, Name, Measure).

%!  attribute(+Cursor, -Name, -Value) is semidet.
%
%   Cursor is on an attribute, and Name and Value are cursors on its two sides.

attribute(Cursor, at(Name, name, Cursor), at(Value, value, Cursor)) :-
    bare(Cursor, attr(Name, Value, _)).

%!  named(+Cursor, +Name:atom, -Value) is nondet.
%!  named_below(+Cursor, +Name:atom, -Value) is nondet.
%
%   Value is on the value of each member that is an attribute of this name, or of each such
%   attribute at any depth.

named(Cursor, Name, at(Value, value, Attribute)) :-
    name_key(Name, Key),
    Cursor = at(Object, _, _),
    (   members(Object, Members)
    ->  named_among(Members, 1, Name, Key, Number, Member, Value),
        Attribute = at(Member, Number, Cursor)
    ;   value_if_named(Object, Name, Key, Value),
        Attribute = Cursor
    ).

named_among([First|Members], At, Name, Key, Number, Member, Value) :-
    (   value_if_named(First, Name, Key, Value),
        Number = At,
        Member = First
    ;   Next is At + 1,
        named_among(Members, Next, Name, Key, Number, Member, Value)
    ).

named_below(Cursor, Name, at(Value, value, Attribute)) :-
    name_key(Name, Key),
    search(Cursor, attribute, Attribute),
    Attribute = at(Object, _, _),
    value_if_named(Object, Name, Key, Value).

value_if_named(attr(Found, Value, _), Name, Key, Value) :-
    (   Found == Name
    ->  true
    ;   atom(Found)
    ->  name_key(Found, Key)
    ;   has_key(Found, Name, Key)
    ).
value_if_named(element(_, Object), Name, Key, Value) :-
    value_if_named(Object, Name, Key, Value).

:- thread_local known_key/2.

%   Names and constants come round again and again, so each is folded once a thread.

name_key(Name, Key) :-
    (   known_key(Name, Known)
    ->  true
    ;   key(Name, Known),
        assertz(known_key(Name, Known))
    ),
    Key = Known.

%!  link(+Cursor, -Label, -Url) is semidet.
%!  link_url(+Cursor, -Url) is semidet.
%
%   Cursor is on a link; Label is a cursor on its label and Url is url(Atom). For link_url/2 a
%   URL by itself will do too.

link(Cursor, at(Label, label, Cursor), url(Url)) :-
    bare(Cursor, Object),
    link_sides(Object, Label, Url).

link_sides(link(Label, Url), Label, Url).
link_sides(embed(Label, Url), Label, Url).

link_url(at(Object, _, _), url(Url)) :-
    url_in(Object, Url).

url_in(link(_, Url), Url).
url_in(embed(_, Url), Url).
url_in(url(Url), Url).
url_in(element(_, Object), Url) :-
    url_in(Object, Url).

%!  equals(+Cursor, +Constant:atom) is semidet.
%
%   Cursor is on a text equal to Constant, a link labelled with it or an attribute named by it.

equals(at(Object, _, _), Constant) :-
    (   Object == Constant
    ->  true
    ;   name_key(Constant, Key),
        has_key(Object, Constant, Key)
    ).

has_key(attr(Name, _, _), Constant, Key) :-
    has_key(Name, Constant, Key),
    !.
has_key(url(Url), Constant, _) :-
    !,
    Url == Constant.
has_key([Member|Members], Constant, Key) :-
    !,
    Members == [],
    has_key(Member, Constant, Key).
has_key(element(_, Object), Constant, Key) :-
    !,
    has_key(Object, Constant, Key).
has_key(attr(_, [_|_], _), _, _) :-
    !,
    fail.
has_key(Object, _, Key) :-
    key(Object, Found),
    Found == Key.

%!  reads(+Cursor, +Pattern:list) is semidet.
%!  member_reads(+Cursor, +Pattern:list) is semidet.
%
%   The text under the cursor holds the pattern, as for contains/2. A member of a set must be a
%   text, a link or a whole line; of a section, only the heading is read.

reads(at(Object, _, _), Pattern) :-
    Object \== no(value),
    contains(Object, Pattern).

member_reads(Cursor, Pattern) :-
    bare(Cursor, Object),
    (   one_line(Object)
    ->  contains(Object, Pattern)
    ;   Object = attr(Name, _, Joint),
        Joint \== [],
        contains(Name, Pattern)
    ).

one_line(attr(_, Value, _)) :-
    !,
    one_line(Value).
one_line(line(_, _)) :-
    !.
one_line(Object) :-
    Object \== no(value),
    \+ members(Object, _).

%!  words_to_find(+Object, -Text:atom) is semidet.
%
%   The text that `~$W` looks for. An empty variable finds nothing.

words_to_find(Object, Text) :-
    Object \== no(value),
    text_of(Object, Text).
