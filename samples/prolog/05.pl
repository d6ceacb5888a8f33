% The URLs under Search.

:- use_module(library(htmlqs)).

answer(Url) :-
    page_attribute(_, search, Value),
    value_member(Value, link(_, Url)).
