% The countries that border Germany, but not France.

:- use_module(library(htmlqs)).

answer(Country) :-
    borders(Page, 'Germany'),
    \+ borders(Page, 'France'),
    page_title(Page, Country).

borders(Page, Neighbour) :-
    page_part(Page, 'border countries', Neighbour).
