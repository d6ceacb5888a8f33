% A page's title.

:- use_module(library(htmlqs)).

answer(Title) :-
    page_title(_, Title).
