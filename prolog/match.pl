:- module(htmlqs_match,
          [ item_in/2,                  % +Value, -Item
            part_in/2,                  % +Value, -Part
            part_for/3,                 % +Value, +Constant, -Part
            measure_in/2,               % +Value, -Measure
            attribute/3,                % +Cursor, -Name, -Value
            named/3,                    % +Cursor, +Name, -Value
            named_below/3,              % +Cursor, +Name, -Value
            link/3,                     % +Cursor, -Label, -Url
            link_url/2,                 % +Cursor, -Url
            equals/2,                   % +Cursor, +Constant
            reads/2,                    % +Cursor, +Pattern
            member_reads/2,             % +Cursor, +Pattern
            member_text/2,              % +Cursor, -Object
            words_to_find/2             % +Object, -Text
          ]).
:- reexport('match/cursors', except([bare/2, members/2, numbered/4])).
:- reexport('match/descent').
:- use_module('match/cursors', [bare/2, members/2, numbered/4]).
:- use_module('values/comparison', [key/2]).
:- use_module(objects, [text_of/2]).
:- use_module('match/parts', [line_part/2, measure/3]).
:- use_module('values/text', [contains/2]).

/** <module> Matching one object

A term of HTML-QL becomes a conjunction of these steps, and those of cursors.pl and descent.pl. Each
tests the object under a cursor, or goes from one cursor to another.
*/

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
is_line(marked(_, _)).
is_line(line(_, _)).

line_parts(Line, Part) :-
    bare(Line, Object),
    findall(Text, line_part(Object, Text), Texts),
    numbered(Texts, 1, Line, at(Text, Number, _)),
    Part = at(Text, part(Number), Line).

%   The parts of a value's one line, or of each of its lines. What a head built has no lines.

parts(Value, Part) :-
    line_in(Value, Line),
    line_parts(Line, Part).

line_in(Value, Line) :-
    bare(Value, Object),
    (   is_line(Object)
    ->  Line = Value
    ;   Object = [_|_],
        member_of(Value, Line),
        Line = at(Member, _, _),
        is_line(Member)
    ).

%!  part_in(+Value, -Part) is nondet.
%
%   What a constant or a `~` pattern sees there: a whole line, members, and the parts of lines.

part_in(Value, Part) :-
    ( whole_in(Value, Part) ; smaller_part(Value, Part) ).

whole_in(Value, Value) :-
    bare(Value, line(_, _)).
whole_in(Value, Member) :-
    member_of(Value, Member).

smaller_part(Value, Part) :-
    parts(Value, Part),
    Part = at(Text, _, at(Line, _, _)),
    Text \== Line.

%!  part_for(+Value, +Constant:atom, -Part) is nondet.
%
%   As part_in/2 and then measure_in/2, but a line that lacks the Constant is not split.

part_for(Value, _, Part) :-
    whole_in(Value, Part).
part_for(Value, Constant, Part) :-
    line_in(Value, Line),
    bare(Line, Object),
    text_of(Object, Text),
    key(Text, Folded),
    name_key(Constant, Key),
    once(sub_atom(Folded, _, _, _, Key)),
    ( smaller_part(Line, Part) ; measure_in(Line, Part) ).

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
    attribute_below(Cursor, Attribute),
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
    member_text(Cursor, Object),
    contains(Object, Pattern).

%!  member_text(+Cursor, -Object) is semidet.
%
%   What member_reads/2 reads.

member_text(Cursor, Text) :-
    bare(Cursor, Object),
    (   one_line(Object)
    ->  Text = Object
    ;   Object = attr(Text, _, Joint),
        Joint \== []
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
