:- module(htmlqs_compounds,
          [ compound_quantity//3        % +Style, -Amount, -Unit
          ]).

/** <module> Quantities that are written in several units

Each field must be of the same kind as the one before, and less than one of it. So `1 h 40 min` is one
quantity, and `4 km 5 kg` is none.
*/

:- use_module('../brackets', [asides//0, blank//0]).
:- use_module('../units', [unit_of_parts/4]).
:- use_module(numerals, [magnitude//2]).
:- use_module(quantities, [full_stop//0, roughly//0, unit_word//1]).
:- use_module(unit_words, [known_unit/2]).
:- autoload(library(apply), [exclude/3, foldl/4]).
:- autoload(library(lists), [last/2]).
:- set_prolog_flag(optimise, true).

%!  compound_quantity(+Style, -Amount, -Unit)// is semidet.
%
%   `1 h 40 min`, `5 ft 11 in` or ISO 8601's `PT1H40M`, as an amount of the last and smallest unit.

compound_quantity(_, Amount, Unit) -->
    "p",
    !,
    iso_field(`d`, days, Fields, Times),
    (   "t"
    ->  iso_field(`h`, h, Times, Minutes),
        iso_field(`m`, min, Minutes, Seconds),
        iso_field(`s`, s, Seconds, [])
    ;   { Times = [] }
    ),
    { added_up(Fields, Amount, Unit) }.
compound_quantity(Style, Amount, Unit) -->
    asides,
    roughly,
    magnitude(Style, Number),
    blank,
    unit_word(Part),
    smaller_fields(Style, Part, [Next|Rest]),
    asides,
    full_stop,
    { added_up([Number-Part, Next|Rest], Amount, Unit) }.

iso_field(Letter, Name, [Number-Part|Fields], Fields) -->
    magnitude(point, Number),
    Letter,
    !,
    { known_unit(Name, Part) }.
iso_field(_, _, Fields, Fields) --> [].

smaller_fields(Style, Larger, [Number-Part|Fields]) -->
    full_stop,
    ( " and" -> [] ; "," -> [] ; [] ),
    blank,
    magnitude(Style, Number),
    { Larger = part(Symbol, Base, Degree, Size), Part = part(_, Base, Degree, Smaller) },
    (   blank, unit_word(Part)
    ->  []
    ;   { Base == duration }, blank, "m"
    ->  { known_unit(min, Part) }
    ;   { Symbol == h, known_unit(min, Part) ; Symbol == ft, known_unit(in, Part) }
    ),
    { Smaller < Size, Number * Smaller < Size },
    !,
    smaller_fields(Style, Part, Fields).
smaller_fields(_, _, []) --> [].

% A field of 0, as in `PT0H30M`, adds no unit.
added_up(Fields, Amount, Unit) :-
    (   exclude(is_zero, Fields, Filled),
        Filled \== []
    ->  true
    ;   Fields = [Zero|_], Filled = [Zero]
    ),
    last(Filled, _-Part),
    foldl(add_field(Part), Filled, 0, Amount),
    (   Filled = [_]
    ->  Trust = sure
    ;   Trust = mixed
    ),
    unit_of_parts([Part-1], Trust, none, Unit).

is_zero(0-_).

add_field(part(_, _, _, Wanted), Number-part(_, _, _, Size), Sum0, Sum) :-
    Sum is Sum0 + Number * Size rdiv Wanted.
