:- module(htmlqs_numbers,
          [ number_of/2,                % +Object, -Number
            measured/1,                 % +Text
            key_digits/2,               % +Key, -Digits
            longest_number/1            % -Characters
          ]).
:- encoding(utf8).

/** <module> Which number an object says, if any */

:- use_module('../objects', [text_of/2, decimal_comma/1, sole/2]).
:- use_module(quantities, [quantity//5]).
:- use_module(text, [fold/2]).
:- set_prolog_flag(optimise, true).

%!  longest_number(-Characters) is det.
%
%   A longer text is no number, whatever it holds.

longest_number(1000).

%!  number_of(+Object, -Number) is semidet.
%
%   Number is the integer or exact fraction that Object says, with any sign, currency, grouping,
%   scale word, unit and asides. `5%` is 5. A range, a date, a version or prose is no number.

number_of(Object, Number) :-
    (   atom(Object)
    ->  text_number(Object, point, Number)
    ;   rational(Object)
    ->  Number = Object
    ;   float(Object)
    ->  abs(Object) < inf,
        Number is rationalize(Object)
    ;   Object = comma(Text)
    ->  text_number(Text, comma, Number)
    ;   stands_for(Object, Inner)
    ->  number_of(Inner, Number)
    ).

% A line with labelled remarks under it stands for itself. No other longer list does: the cells
% `1` and `234` are not the number `1 234`.
stands_for([Line, Remark|Remarks], Line) :- remarks([Remark|Remarks]).
stands_for(link(Label, _), Label).
stands_for(embed(Label, _), Label).
stands_for(line(Text, _), Text).
stands_for(attr(_, Value, []), Value).
stands_for(Object, Inner) :- sole(Object, Inner), Inner \== Object.

remarks([]).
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

text_number(Text, Style, Number) :-
    short(Text),
    (   bare(Text, Style, Bare)
    ->  Number = Bare
    ;   reading(Text, Style, Number, _)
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

% Fails early on mere words, which most texts are.
candidate(Key, Codes) :-
    \+ ( string_code(1, Key, First),
         First >= 0'a, First =< 0'z,
         split_string(Key, '0123456789', '', [_])
       ),
    atom_codes(Key, Codes).

%!  measured(+Text) is semidet.
%
%   Text is a number with a unit, a currency, a scale word or `%`.

measured(Object) :-
    text_of(Object, Text),
    short(Text),
    style(Object, Style),
    reading(Text, Style, _, Labels),
    Labels \== labels(none, 1, []).

reading(Text, Style, Number, labels(Currency, Scale, Unit)) :-
    fold(Text, Key),
    candidate(Key, Codes),
    (   quantity(Style, Amount, Currency, Scale, Unit, Codes, [])
    ->  true
    ;   Style == comma,                 % `2.5` is not grouped, so it can only be a fraction.
        quantity(point, Amount, Currency, Scale, Unit, Codes, [])
    ->  true
    ),
    \+ ( Unit = [_, _|_], title(Text) ),
    (   Scale == 1,
        Unit = [m|_],
        capital_m(Text)
    ->  Number is Amount * 10^6
    ;   Number is Amount * Scale
    ).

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

%!  key_digits(+Key, -Digits) is semidet.
%
%   Digits are the significant digits, with the sign, of the number in a folded text. They are the
%   same for every text with that key, whatever its language or capitals make of the point and scale.

key_digits(Key, Digits) :-
    short(Key),
    (   bare(Key, point, Amount)
    ->  true
    ;   candidate(Key, Codes),
        (   Style = point
        ;   Style = comma
        ),
        quantity(Style, Amount, _, _, _, Codes, [])
    ->  true
    ),
    Whole is Amount * 10^msb(denominator(Amount)),
    without_zeros(Whole, Digits).

without_zeros(Whole, Digits) :-
    (   Whole mod 10 =:= 0,
        Whole =\= 0
    ->  Tenth is Whole // 10,
        without_zeros(Tenth, Digits)
    ;   Digits = Whole
    ).
