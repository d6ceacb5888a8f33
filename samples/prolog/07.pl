% The names of the attributes on a page's first two levels.

:- use_module(library(htmlqs)).

answer(Name) :-
    page_member(_, Name=_).
answer(Name) :-
    page_member(_, _=Value),
    value_member(Value, Name=_).
