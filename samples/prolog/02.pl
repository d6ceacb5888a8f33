% The members of a page.

:- use_module(library(htmlqs)).

answer(Member) :-
    page_member(_, Member).
