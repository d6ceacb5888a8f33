% The labels of the links under Search.

:- use_module(library(htmlqs)).

answer(Label) :-
    page_attribute(_, search, Value),
    value_member(Value, link(Label, _)).
