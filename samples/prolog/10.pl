% Every URL that links lead to, at any distance.

:- use_module(library(htmlqs)).

:- table answer/1.

answer(Url) :-
    page_link(_, _, Url).
answer(Url) :-
    answer(Page),
    page_link(Page, _, Url).
