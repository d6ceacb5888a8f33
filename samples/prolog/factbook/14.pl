% Pairs of countries that have the same neighbours, in the 2006 World Factbook.

:- use_module(library(htmlqs)).

answer(A, B) :-
    bagof(Country, neighbours(Country, _Neighbours), Countries),
    member(A, Countries),
    member(B, Countries),
    A @< B.

neighbours(Country, Neighbours) :-
    page_title(Page, Title),
    value_mentions(Title, ['Factbook -- ', Country]),
    setof(Neighbour, Km^page_measure(Page, 'border countries', Neighbour, Km), Neighbours).
