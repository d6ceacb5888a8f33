:- module(htmlqs_alternatives,
          [ filled/1,                   % +Object
            one_text/2,                 % +Objects, -Text
            all_texts/2                 % +Objects, -Texts
          ]).
:- autoload(library(apply), [convlist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('../objects', [members_of/2, sole/2, text_of/2]).
:- use_module('../values/characters', [trimmed/2]).
:- use_module('../values/functions', [fn_coalesce/2, fn_trim/2]).

/** <module> Several ways to one value

`one(css($U, ".price"), css($U, "#cost"))` is the price by whichever way finds it, and is empty if
neither does, so that the row stays. The compiler tries the ways in turn.
*/

%!  filled(+Object) is semidet.
%
%   Object has a text or a link.

filled(Object) :-
    fn_coalesce([Object], Found),
    Found \== no(value).

%!  one_text(+Objects:list, -Text) is det.
%!  all_texts(+Objects:list, -Texts) is det.
%
%   The first text, or all the texts in order, of the members of the first object that has any.

one_text(Objects, Result) :-
    (   member(Object, Objects),
        items(Object, Items),
        member(Item, Items),
        item_text(Item, Text)
    ->  Result = Text
    ;   Result = no(value)
    ).

all_texts(Objects, Result) :-
    (   member(Object, Objects),
        items(Object, Items),
        convlist(item_text, Items, [Text|Texts])
    ->  Result = tuple([Text|Texts])
    ;   Result = no(value)
    ).

%   A line is one text, and so is an element, however many members they have.

items(Object, Items) :-
    (   ( Object = line(_, _) ; Object = element(_, _) )
    ->  Items = [Object]
    ;   members_of(Object, Items)
    ).

item_text(Item, Result) :-
    sole(Item, Inner),
    text_of(Inner, Text),
    \+ trimmed(Text, ''),
    (   ( number(Inner) ; Inner = url(_) ; Inner = amount(_, _) ; Inner = marked(_, _) )
    ->  Result = Inner
    ;   fn_trim(Inner, Result)
    ).
