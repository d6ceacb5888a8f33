% The links reached by way of links that stand at the top of their pages.

:- use_module(library(htmlqs)).

:- table answer/1.

answer(link(Label, Url)) :-
    page_member(_, link(Label, Url)).
answer(link(Label, Url)) :-
    answer(link(_, Page)),
    page_member(Page, link(Label, Url)).
