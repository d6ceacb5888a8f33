% Pairs of countries that have the same neighbours.

:- use_module(library(htmlqs)).

answer(A, B) :-
    bagof(Country, neighbours(Country, _Neighbours), Countries),
    member(A, Countries),
    member(B, Countries),
    A @< B.

neighbours(Country, Key) :-
    page_attribute(Page, 'border countries', Borders),
    value_key(Borders, Key),
    page_title(Page, Country).
