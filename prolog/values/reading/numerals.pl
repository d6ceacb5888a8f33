:- module(htmlqs_numerals,
          [ magnitude//2,               % +Style, -Number
            cooks_fraction//1,          % -Fraction
            sign//1                     % -Sign
          ]).
:- encoding(utf8).

/** <module> The digits of a number, with their grouping, fraction and exponent

A style is `point` or `comma`: the mark that starts a fraction. `1.234` is 1234 in the style `comma`.
*/

:- use_module('../brackets', [blank//0]).
:- set_prolog_flag(optimise, true).

%!  sign(-Sign)// is semidet.
%
%   Sign is 1 or -1.

sign(Sign) --> [Code], { sign_code(Code, Sign) }.

sign_code(0'+, 1).
sign_code(0'-, -1).
sign_code(0'−, -1).
sign_code(0'–, -1).

%!  magnitude(+Style, -Number)// is nondet.
%
%   A number with no sign, as an integer or an exact fraction.

magnitude(Style, Number) -->
    (   digits(0, First, 0, Count),
        { Count > 0 },
        \+ "⁄"
    ->  grouped(Style, First, Count, Whole),
        (   fraction(Style, Fraction)
        ->  { Mantissa is Whole + Fraction }
        ;   { Mantissa = Whole }
        ),
        exponent(Mantissa, Number)
    ;   fraction(Style, Number),
        { Number > 0 }
    ->  []
    ).

digits(Value0, Value, Count0, Count) -->
    (   [Code],
        {   Code =< 0'9
        ->  Code >= 0'0,
            Digit is Code - 0'0
        ;   Code >= 0x660,
            other_digit(Code, Digit)
        }
    ->  { Value1 is Value0 * 10 + Digit, Count1 is Count0 + 1 },
        digits(Value1, Value, Count1, Count)
    ;   { Value = Value0, Count = Count0 }
    ).

% Arabic, Persian, Devanagari, Bengali and Thai digits.
other_digit(Code, Digit) :-
    ( Zero = 0x660 ; Zero = 0x6F0 ; Zero = 0x966 ; Zero = 0x9E6 ; Zero = 0xE50 ),
    Digit is Code - Zero,
    between(0, 9, Digit),
    !.

grouped(Style, First, Count, Whole) -->
    (   { Count =< 3, First > 0 },
        [Separator],
        { groups_with(Separator, Style) },
        (   group(3, First, Value)
        ->  []
        ;   { Separator == 0',, Count =< 2 },
            lakhs(First, Value)
        )
    ->  thousands(Separator, Value, Whole)
    ;   { Whole = First }
    ).

groups_with(0',, point).
groups_with(0'., comma).
groups_with(0'\s, _).
groups_with(0'\', _).
groups_with(0x66C, _).

group(Size, Value0, Value) --> digits(Value0, Value, 0, Size).

thousands(Separator, Value0, Value) -->
    (   [Separator],
        group(3, Value0, Value1)
    ->  thousands(Separator, Value1, Value)
    ;   { Value = Value0 }
    ).

% In India all groups but the last have two digits: 12,34,567.
lakhs(Value0, Value) -->
    group(2, Value0, Value1),
    ",",
    (   group(3, Value1, Value)
    ->  []
    ;   lakhs(Value1, Value)
    ).

fraction(Style, Fraction) -->
    [Code],
    { decimal_mark(Code, Style) },
    digits(0, Value, 0, Count),
    { Count > 0, Fraction is Value rdiv 10^Count }.
fraction(_, 0) -->                      % A round price: 12,-
    [Mark, Dash],
    { decimal_mark(Mark, _), sign_code(Dash, -1) }.
fraction(_, Fraction) -->
    ( "+" -> [] ; blank ),
    (   [Code],
        { vulgar_fraction(Code, Fraction) }
    ;   ratio(0'⁄, Fraction, _)
    ).
fraction(_, Fraction) -->               % 2 1/2
    " ",
    cooks_fraction(Fraction).

%!  cooks_fraction(-Fraction)// is semidet.
%
%   Halves, thirds, quarters and so on, as in recipes and inches. `4/5` is more often a score.

cooks_fraction(Fraction) -->
    ratio(0'/, Fraction, Below),
    { memberchk(Below, [2, 3, 4, 8, 16, 32, 64]), Below =:= denominator(Fraction) },
    \+ "/".

ratio(Slash, Fraction, Below) -->
    digits(0, Above, 0, _),
    [Slash],
    digits(0, Below, 0, _),
    { Above > 0, Above < Below, Fraction is Above rdiv Below }.

decimal_mark(0'., point).
decimal_mark(0',, comma).
decimal_mark(0x66B, _).

vulgar_fraction(0'½, 1r2).  vulgar_fraction(0'¼, 1r4).  vulgar_fraction(0'¾, 3r4).
vulgar_fraction(0'⅓, 1r3).  vulgar_fraction(0'⅔, 2r3).  vulgar_fraction(0'⅕, 1r5).
vulgar_fraction(0'⅛, 1r8).  vulgar_fraction(0'⅜, 3r8).  vulgar_fraction(0'⅝, 5r8).
vulgar_fraction(0'⅞, 7r8).

exponent(Mantissa, Number) -->
    (   ( "e" ; blank, ( "×" ; "x" ), blank, "10^" ),
        (   sign(Sign)
        ->  []
        ;   { Sign = 1 }
        ),
        digits(0, Power, 0, Count),
        { Count > 0, Power =< 308 }
    ->  {   Sign > 0
        ->  Number is Mantissa * 10^Power
        ;   Number is Mantissa rdiv 10^Power
        }
    ;   { Number = Mantissa }
    ).
