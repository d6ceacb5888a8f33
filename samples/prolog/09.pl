% Every URL that a page links to.

:- use_module(library(htmlqs)).

answer(Url) :-
    page_link(_, _, Url).
