:- module(htmlqs_forms,
          [ submitted/4                 % +Form, +Place, +Values, -Url
          ]).
:- autoload(library(apply), [exclude/3, maplist/3]).
:- autoload(library(lists), [reverse/2]).
:- use_module('../match', [attribute_below/2, object/2, root/2]).
:- use_module('../objects', [text_of/2]).
:- use_module(pages, []).
:- use_module('../solve/state', [state_trie/2]).
:- use_module('../values/text', [fold/2]).
:- use_module('../host/wire', [ask/3]).

/** <module> Forms as sources

A form's model lacks its hidden fields, so Python reads the form from its page's markup, in
`htmlqs/engine/functions/forms/`. This module says which page and where, and gives the loose keys by which
labels and options are compared.
*/

%!  submitted(+Form, +Place, +Values, -Url) is semidet.
%
%   Url opens the reply to Form, which was matched at Place, once Values are filled in. Fails where
%   a browser would send nothing. A field whose value is empty is left as it is.

submitted(no(value), _, _, Url) :-
    !,
    Url = no(value).
submitted(Form, Place, Values, Url) :-
    Form \== [],
    form_number(Form, Place, Number),
    members(Values, Members),
    fields(Members, Fields),
    ask(form, [fill, Number|Fields], Url),
    Url \== none.

form_number(Form, Place, Number) :-
    state_trie(htmlqs_forms, Known),
    (   where(Form, Place, Model, Url, Element, Path)
    ->  Key = at(Url, Element, Place),
        Urls = [Url]
    ;   Key = like(Form),
        Model-Element-Path = Form-no(value)-[]
    ),
    (   trie_lookup(Known, Key, Number)
    ->  true
    ;   (   var(Urls)
        ->  findall(Each, page_with(Form, Each), Urls)
        ;   true
        ),
        ask(form, [find, Model, Urls, Element, Path], form(Number, Texts)),
        maplist(fold, Texts, Keys),
        ask(form, [keys, Number|Keys], _),
        trie_insert(Known, Key, Number)
    ).

where([element(Id, Object)|_], _, Model, Url, Element, Path) :-
    !,
    where(element(Id, Object), [], Model, Url, Element, Path).
where(element(element(Url, Element), _), _, no(value), Url, Element, []) :-
    !.
where(Form, Place, Form, Url, Element, Path) :-
    is_list(Place),
    reverse(Place, [Outermost|Steps]),
    (   Outermost = page(Url)
    ->  Element = no(value),
        exclude(=(span(_)), Steps, Plain),
        maplist(step, Plain, Path)
    ;   Outermost = element(Url, Element),
        Path = []
    ).

step(Step, Plain) :-
    (   compound(Step)
    ->  functor(Step, Plain, _)
    ;   Plain = Step
    ).

%   A form that came by way of a head, or of main(), is looked for in the pages loaded so far.

page_with(Form, Url) :-
    htmlqs_pages:view(View),
    htmlqs_pages:loaded(Url, View, Model),
    root(Model, Page),
    once(( attribute_below(Page, Cursor),
           object(Cursor, Found),
           Found = attr('Form', Value, []),
           ( Form == Found ; Form == Value )
         )).

members(Object, Members) :-
    (   ( Object = set(Members) ; Object = tuple(Members) ; is_list(Object), Members = Object )
    ->  true
    ;   Members = [Object]
    ).

fields([], []).
fields([Member|Members], Fields) :-
    (   Member = attr(Label, Value, _)
    ->  true
    ;   ask(form, [mistake], _)
    ),
    (   Value == no(value)
    ->  Fields = Rest
    ;   members(Value, Values),
        keyed([Label|Values], Field),
        Fields = [Field|Rest]
    ),
    fields(Members, Rest).

keyed([], []).
keyed([Object|Objects], [Object, Key|Rest]) :-
    text_of(Object, Text),
    fold(Text, Key),
    keyed(Objects, Rest).
