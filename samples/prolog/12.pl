% The countries that border both Germany and France.

:- use_module(library(htmlqs)).

answer(Country) :-
    page_attribute(Page, 'border countries', Borders),
    value_part(Borders, 'Germany'),
    value_part(Borders, 'France'),
    page_title(Page, Country).
