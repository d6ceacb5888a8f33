:- module(htmlqs_numbers,
          [ number_of/2,                % +Object, -Number
            quantity_of/3,              % +Object, -Number, -Unit
            measured/1,                 % +Text
            has_digit/1,                % +Text
            longest_number/1            % -Characters
          ]).
:- encoding(utf8).

/** <module> Which number an object says, if any, and in what unit

    ?- number_of('$1.2 million (2020)', Number).
    Number = 1200000.

The grammar is in reading/quantities.pl, and units are the terms of units.pl.
*/

:- use_module('../objects', [text_of/2, decimal_comma/1, sole/2]).
:- use_module('reading/compounds', [compound_quantity//3]).
:- use_module('reading/numerals', [magnitude//2]).
:- use_module('reading/quantities', [quantity//5, without_brackets//1]).
:- use_module('reading/unit_words', [unit_of_words/4]).
:- use_module(text, [fold/2]).
:- set_prolog_flag(optimise, true).

:- thread_local known_ending/2.         % Atom, Reading

%!  longest_number(-Characters) is det.
%
%   A longer text is no number, whatever it holds.

longest_number(1000).

%!  number_of(+Object, -Number) is semidet.
%!  quantity_of(+Object, -Number, -Unit) is semidet.
%
%   Number is the integer or exact fraction that Object says, with any sign, currency, grouping,
%   scale word, unit and asides. `5%` is 5. A range, a date, a version or prose is no number.

number_of(Object, Number) :-
    quantity_of(Object, Number, _).

quantity_of(Object, Number, Unit) :-
    (   atom(Object)
    ->  text_quantity(Object, point, Number, Unit)
    ;   rational(Object)
    ->  Number = Object, Unit = none
    ;   float(Object)
    ->  abs(Object) < inf,
        Number is rationalize(Object), Unit = none
    ;   Object = comma(Text)
    ->  text_quantity(Text, comma, Number, Unit)
    ;   ( Object = amount(Exact, Its) ; Object = marked(_, quantity(Exact, Its)) )
    ->  Number = Exact, Unit = Its
    ;   Object = marked(Text, _)
    ->  style(Object, Style),
        text_quantity(Text, Style, Number, Unit)
    ;   stands_for(Object, Inner)
    ->  quantity_of(Inner, Number, Unit)
    ).

% A line with labelled or bracketed remarks under it stands for itself. No other longer list
% does: the cells `1` and `234` are not the number `1 234`.
stands_for([Line, Remark|Remarks], Line) :- remarks([Remark|Remarks]).
stands_for(link(Label, _), Label).
stands_for(embed(Label, _), Label).
stands_for(line(Text, _), Text).
stands_for(attr(_, Value, []), Value).
stands_for(Object, Inner) :- sole(Object, Inner), Inner \== Object.

remarks([]).
remarks([Text|Remarks]) :-
    atom(Text),
    sub_atom(Text, 0, 1, _, '('),
    sub_atom(Text, _, 1, 0, ')'),
    !,
    remarks(Remarks).
remarks([attr(_, _, Joint)|Remarks]) :-
    Joint \== [],
    sub_atom(Joint, _, _, _, :),
    !,
    remarks(Remarks).

style(Object, Style) :-
    (   decimal_comma(Object)
    ->  Style = comma
    ;   Style = point
    ).

text_quantity(Text, Style, Number, Unit) :-
    short(Text),
    (   bare(Text, Style, Bare)
    ->  Number = Bare, Unit = none
    ;   simple(Text, Style, Bare, Its, _)
    ->  Number = Bare, Unit = Its
    ;   fold(Text, Key),
        candidate(Key, Codes),
        (   reading(Codes, Text, Style, Found, Its, _)
        ->  Number = Found
        ;   without_brackets(Figure, Codes, []),
            reading(Figure, Text, Style, Loss, Its, _),
            ( Its = none ; Its = unit([money(_)-1], _, _, _, _) ; Its = unit([share-1], _, _, _, _) )
        ->  Number is -Loss
        ),
        Unit = Its
    ).

short(Text) :-
    atom_length(Text, Length),
    longest_number(Longest),
    Length =< Longest.

% The common case, `12` or `12.50`, without the grammar.
bare(Text, Style, Number) :-
    split_string(Text, '', '0123456789.', [""]),
    \+ sub_atom_icasechk(Text, _, '\0\'),           % split_string/4 also strips NUL.
    (   sub_atom_icasechk(Text, _, '.')
    ->  Style == point,
        split_string(Text, '.', '', [Whole, Fraction]),
        string_concat(Whole, Fraction, Digits),
        atom_number(Digits, Scaled),
        string_length(Fraction, Places),
        Number is Scaled rdiv 10^Places
    ;   atom_number(Text, Number)
    ).

% The next most common: `£12.50`, `1,234`, and `1,234 sq km (2020)` with its words apart.
simple(Text, Style, Number, Unit, Labels) :-
    sub_atom(Text, 0, 1, Length, First),
    (   memberchk(First, [$, £, €])
    ->  sub_atom(Text, 1, Length, 0, Figure),
        figure(Figure, Style, Number),
        unit_of_words(First, [], Text, Unit),
        Labels = labels(First, 1, [])
    ;   First @>= '0', First @=< '9',
        (   sub_atom_icasechk(Text, Space, ' ')
        ->  sub_atom(Text, 0, Space, _, Figure),
            sub_atom(Text, Space, _, 0, Ending),
            ending(Ending, Scale, Unit, Labels),
            figure(Figure, Style, Amount),
            Number is Amount * Scale
        ;   figure(Text, Style, Number),
            Unit = none, Labels = labels('', 1, [])
        )
    ).

figure(Figure, Style, Number) :-
    Figure \== '',
    (   bare(Figure, Style, Bare)
    ->  Number = Bare
    ;   split_string(Figure, '', '0123456789.,', [""]),
        atom_codes(Figure, Codes),
        once(magnitude(Style, Number, Codes, []))
    ).

% The values of a column mostly end in the same words, so each ending is read once, after a `1`.
ending(Ending, Scale, Unit, Labels) :-
    (   known_ending(Ending, Known)
    ->  true
    ;   atom_length(Ending, Length),
        Length =< 60,
        string_code(2, Ending, Code),
        ( between(0'a, 0'z, Code) -> true ; Code == 0'( ),
        atom_concat('1', Ending, One),
        fold(One, Key),
        atom_codes(Key, Codes),
        (   reading(Codes, One, point, Size, Its, Found),
            Found \== compound
        ->  Known = ending(Size, Its, Found)
        ;   Known = none
        ),
        assertz(known_ending(Ending, Known))
    ),
    Known = ending(Scale, Unit, Labels).

% Fails early on mere words, which most texts are, and on dates in ISO 8601.
candidate(Key, Codes) :-
    \+ ( string_code(1, Key, First),
         First >= 0'a, First =< 0'z,
         \+ has_digit(Key)
       ),
    atom_codes(Key, Codes),
    \+ ( Codes = [Year, _, _, _, 0'-, Month, _, 0'-|_], Year =< 0'9, Month =< 0'9 ).

%!  has_digit(+Text:atom) is semidet.

has_digit(Text) :-
    \+ split_string(Text, '0123456789', '', [_]).

%!  measured(+Text) is semidet.
%
%   Text is a number with a unit, a currency, a scale word or `%`.

measured(Object) :-
    text_of(Object, Text),
    short(Text),
    style(Object, Style),
    (   simple(Text, Style, _, _, Labels)
    ->  true
    ;   fold(Text, Key),
        candidate(Key, Codes),
        reading(Codes, Text, Style, _, _, Labels)
    ),
    Labels \== labels('', 1, []).

reading(Codes, Text, Style, Number, Unit, labels(Sign, Scale, Words)) :-
    (   quantity(Style, Amount, Sign, Scale, Words, Codes, [])
    ->  true
    ;   Style == comma,                 % `2.5` is not grouped, so it can only be a fraction.
        quantity(point, Amount, Sign, Scale, Words, Codes, [])
    ->  true
    ),
    !,
    \+ ( ( Words = [glued|Spaced] -> true ; Spaced = Words ), Spaced = [_, _|_], title(Text) ),
    (   Scale == 1,
        Words = [glued, m|Rest],
        capital_m(Text)
    ->  Number is Amount * 10^6,
        unit_of_words(Sign, Rest, Text, Unit)
    ;   Number is Amount * Scale,
        unit_of_words(Sign, Words, Text, Unit)
    ).
reading(Codes, _, Style, Number, Unit, compound) :-
    compound_quantity(Style, Number, Unit, Codes, []),
    !.

% `12 Angry Men`, `10 Downing Street`.
title(Text) :-
    split_string(Text, "([", "", [Main|_]),
    split_string(Main, " ", "", Words),
    capitalised(Words, Later),
    capitalised(Later, _).

capitalised([Word|Words], Later) :-
    (   string_codes(Word, [First, Second|_]),
        between(0'A, 0'Z, First),
        between(0'a, 0'z, Second)
    ->  Later = Words
    ;   capitalised(Words, Later)
    ).

% `1.2M` is millions, where `1.2m` is metres.
capital_m(Text) :-
    sub_atom(Text, Before, 1, _, 'M'),
    string_code(Before, Text, Code),
    between(0'0, 0'9, Code),
    !.
