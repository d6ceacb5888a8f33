:- module(htmlqs_rivals,
          [ rivals/4,                   % +Search, +Root, +Cursor, -Rivals
            unrivalled/2,               % +Rivals, +Test
            stands_alone/2              % +Root, +Cursor
          ]).
:- autoload(library(apply), [include/3, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module(cursors, [bare/2]).
:- use_module(parts, [line_parts/2]).
:- use_module('../match', [equals/2, member_reads/2]).
:- use_module('../objects', [marked_text/3, text_of/2]).

/** <module> One place answers once

The same words are in several objects: a link and its label, a line and its parts, an attribute and
its value. `{*$X@~Monday}` matches each of them, but a reader sees one Monday. So an object that
matches gives way if a rival, which shows the same words better, matches too.

| Object                       | Gives way to                                      |
|------------------------------|---------------------------------------------------|
| a label, or what is in one   | its link                                          |
| a piece of text in a line    | the line                                          |
| a line                       | a link in it, or one of its parts where those are seen |
| a part                       | a link in it                                      |
| a name                       | its attribute                                     |
| an attribute, a list of one  | its value, its member                             |

A pattern that captures wants the narrower text, so there an attribute gives way to its name.

Rivals are `Objects-Unless`: a match of one of Objects wins, unless one of Unless matches too.
*/

%!  rivals(+Search, +Root, +Cursor, -Rivals) is det.
%
%   Cursor was found from Root. Search is `parts` for a member of a set that stands as an attribute's
%   value, or else `whole` or `captures` for a search at any depth.

rivals(parts, Root, Cursor, Rivals) =>
    Rivals = Objects-[],
    among_parts(Root, Cursor, Objects).
rivals(Search, Root, Cursor, Rivals) =>
    bare(Cursor, Object),
    inner(Object, Search, Inner-Unless),
    (   outer(Search, Root, Cursor, Outer)
    ->  Rivals = [Outer-[], Inner-Unless]
    ;   Rivals = Inner-Unless
    ).

inner(line(_, Members), _, Rivals) =>
    partition(is_text, Members, Texts, Links),
    Rivals = Links-Texts.
inner(attr(Name, Value, _), captures, Rivals), Value \= [_|_] => Rivals = [Name, Value]-[].
inner(attr(Name, _, _), captures, Rivals) => Rivals = [Name]-[].
inner(attr(Name, Value, _), _, Rivals), Value \= [_, _|_] => Rivals = [Value]-[Name].
inner(link([First|Others], _), captures, Rivals) => Rivals = [First|Others]-[].
inner([Only], _, Rivals) => Rivals = [Only]-[].
inner(_, _, Rivals) => Rivals = []-[].

outer(Search, Root, Cursor, [Rival]) :-
    \+ same_term(Cursor, Root),
    Cursor = at(Object, Step, Parent),
    bare(Parent, Holder),
    (   (   Step == label
        ;   Step == name, Search == whole
        ;   Holder = line(_, _), is_text(Object)
        )
    ->  Rival = Holder
    ;   Search == whole,
        link_around(Root, Parent, Rival)
    ).

link_around(Root, Cursor, Link) :-
    \+ same_term(Cursor, Root),
    Cursor = at(_, Step, Parent),
    (   Step == label
    ->  bare(Parent, Link)
    ;   link_around(Root, Parent, Link)
    ).

among_parts(Root, Cursor, Objects) :-
    bare(Cursor, Object),
    (   same_term(Cursor, Root)
    ->  links_in(Object, Links),
        several_parts(Object, Parts),
        append(Links, Parts, Objects)
    ;   Cursor = at(_, part(_), Parent)
    ->  bare(Parent, Line),
        (   same_term(Parent, Root)
        ->  links_in(Line, All),
            include(within(Object), All, Links)
        ;   Links = []
        ),
        (   several_parts(Line, [])
        ->  Objects = [Line|Links]
        ;   Objects = Links
        )
    ;   bare(Root, line(Text, _))
    ->  (   is_text(Object)
        ->  line_parts(Text, Parts),
            Objects = [Text|Parts]
        ;   Objects = []
        )
    ;   several_parts(Object, Objects)
    ).

links_in(line(_, Members), Links) => partition(is_text, Members, _, Links).
links_in(_, Links) => Links = [].

several_parts(Object, Parts) :-
    (   ( is_text(Object) ; Object = line(_, _) ),
        line_parts(Object, [First, Second|Rest])
    ->  Parts = [First, Second|Rest]
    ;   Parts = []
    ).

within(Part, Link) :-
    text_of(Part, Text),
    text_of(Link, Label),
    sub_atom(Text, _, _, _, Label),
    !.

is_text(Object) :-
    (   atom(Object)
    ->  true
    ;   marked_text(Object, _, _)
    ).

%!  unrivalled(+Rivals, +Test) is semidet.
%
%   No rival passes Test, which is reads(Pattern) or equals(Constant).

unrivalled([Outer, Inner], Test) =>
    unrivalled(Outer, Test),
    unrivalled(Inner, Test).
unrivalled(Objects-Unless, Test) =>
    (   some_pass(Objects, Test)
    ->  some_pass(Unless, Test)
    ;   true
    ).

some_pass(Objects, Test) :-
    \+ \+ ( member(Object, Objects), passes(Test, at(Object, [], top)) ).

passes(reads(Pattern), Cursor) :-
    member_reads(Cursor, Pattern).
passes(equals(Constant), Cursor) :-
    equals(Cursor, Constant).

%!  stands_alone(+Root, +Cursor) is semidet.
%
%   For a bare `*$X`, which matches everything: Cursor is on no label, and on no list of one.

stands_alone(Root, Cursor) :-
    \+ bare(Cursor, [_]),
    (   Cursor = at(_, label, _)
    ->  same_term(Cursor, Root)
    ;   true
    ).
