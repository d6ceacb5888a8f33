% The countries that can be reached from Canada by land, in the 2006 World Factbook.

:- use_module(library(htmlqs)).

:- table answer/1, borders/2.

answer(Country) :-
    neighbour('Canada', Country).
answer(Country) :-
    answer(Reached),
    neighbour(Reached, Country).

neighbour(Name, Neighbour) :-
    full_name(Name, Country),
    borders(Known, Neighbour),
    Known == Country.

full_name('US', 'United States') :-
    !.
full_name(Name, Name).

% Called with both arguments unbound, so that one table serves every step.
borders(Country, Neighbour) :-
    page_title(Page, Title),
    value_mentions(Title, ['Factbook -- ', Country]),
    page_measure(Page, 'border countries', Neighbour, _).
