% What stands under Search.

:- use_module(library(htmlqs)).

answer(Value) :-
    page_attribute(_, search, Value).
