% The countries that can be reached from Canada by land.

:- use_module(library(htmlqs)).

:- table answer/1, borders/2.

answer(Country) :-
    neighbour(canada, Country).
answer(Country) :-
    answer(Reached),
    neighbour(Reached, Country).

neighbour(Country, Neighbour) :-
    value_key(Country, Key),
    borders(Known, Neighbour),
    Known == Key.

% Called with both arguments unbound, so that one table serves every step.
borders(Key, Neighbour) :-
    page_part(Page, 'border countries', Neighbour),
    page_title(Page, Country),
    value_key(Country, Key).
