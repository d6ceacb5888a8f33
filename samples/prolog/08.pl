% Where the link labelled TODS leads.

:- use_module(library(htmlqs)).

answer(Url) :-
    page_link(_, 'TODS', Url).
