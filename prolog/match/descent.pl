:- module(htmlqs_descent,
          [ below/2,                    % +Cursor, -Descendant
            list_below/2,               % +Cursor, -Descendant
            record_below/2,             % +Cursor, -Descendant
            attribute_below/2,          % +Cursor, -Attribute
            link_below/2                % +Cursor, -Link
          ]).
:- use_module(cursors, [bare/2, members/2, numbered/4]).

/** <module> Searching at any depth: the `*` of a term

`{*Fare=>$F}` finds a fare however many sections and rows it stands in. Each predicate here gives the
candidates for one kind of term, in the page's order.
*/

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
