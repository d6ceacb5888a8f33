:- module(htmlqs_cursors,
          [ root/2,                     % +Object, -Cursor
            root/3,                     % +Object, +Place, -Cursor
            object/2,                   % +Cursor, -Object
            place/2,                    % +Cursor, -Place
            position_at/2,              % +Place, -Position
            member_of/2,                % +Cursor, -Member
            members_are/2,              % +Cursor, ?Members
            members_start/2,            % +Cursor, +Members
            unless_element/2,           % +Object, -Page
            bare/2,                     % +Cursor, -Object
            members/2,                  % +Object, -Members
            numbered/4                  % +Members, +First, +Parent, -Cursor
          ]).

/** <module> Cursors

A cursor, at(Object, Step, Parent), is an object together with the way to it, so that aggregates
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
    ;   Found = element(span(_), Cell)
    ->  object(at(Cell, _, _), Object)
    ;   Object = Found
    ).

%!  place(+Cursor, -Place:list) is det.
%
%   Where the cursor stands, innermost step first. A step is a member's number, part(Number),
%   `name`, value(Name), `label`, or span(Number) to enter a table's cell that spans several
%   slots. The last is page(Url), or else says which row or element.

place(at(Object, Step, Parent), Place) :-
    (   Object = element(Id, _)
    ->  (   Id = span(_)
        ->  Place = [Id|Outer],
            way_to(Step, Parent, Outer)
        ;   Place = [Id]
        )
    ;   way_to(Step, Parent, Place)
    ).

way_to(Step, Parent, Place) :-
    (   Parent == top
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

%!  unless_element(+Object, -Page) is det.
%
%   What a function such as css() opens of Object. It reads an element, even one that is a link.

unless_element(element(element(_, _), _), Page) => Page = no(value).
unless_element(Object, Page) => Page = Object.

%!  bare(+Cursor, -Object) is det.
%
%   The object under the cursor as it is stored, less any element around it.

bare(at(Found, _, _), Object) :-
    (   Found = element(_, Inner)
    ->  Object = Inner
    ;   Object = Found
    ).

%!  members(+Object, -Members:list) is semidet.
%
%   The members of any kind of list.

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

%!  numbered(+Members:list, +First:integer, +Parent, -Cursor) is nondet.
%
%   Cursor is on each of Members, which are numbered from First.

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
