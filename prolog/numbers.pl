:- module(htmlqs_numbers,
          [ number_of/2,                % +Object, -Number
            measured/1,                 % +Text
            key_digits/2,               % +Key, -Digits
            longest_number/1            % -Characters
          ]).
:- encoding(utf8).

/** <module> Numbers as pages write them

The grammar reads folded text, so it meets one kind of space, ASCII for wide digits, and no capitals.
*/

:- use_module(asides, [asides//0, blank//0]).
:- use_module(characters, [code_class/2, without_accents/2]).
:- use_module(dates, [month/2]).
:- use_module(objects, [text_of/2, decimal_comma/1, sole/2]).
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

quantity(Style, Amount, Currency, Scale, Unit) -->
    asides,
    roughly,
    prefix(Sign, Currency),
    magnitude(Style, Magnitude),
    { Amount is Sign * Magnitude },
    (   end
    ->  { Scale = 1, Unit = [] }
    ;   or_more,
        scale(Currency, Scale),
        unit(3, Unit),
        asides,
        full_stop
    ).

end([], []).

roughly --> [Code], { Code == 0'~ ; Code == 0'≈ }, !, blank.
roughly --> [].

or_more --> "+", !.
or_more --> [].

full_stop --> ".", !.
full_stop --> [].

prefix(1, none, Codes, Codes) :-
    Codes = [Code|_],
    Code >= 0'0, Code =< 0'9,
    !.
prefix(Sign, Currency) -->
    (   sign(Sign)
    ->  currency(Currency)
    ;   currency(Currency),
        (   sign(Sign)
        ->  []
        ;   { Sign = 1 }
        )
    ).

sign(Sign) --> [Code], { sign_code(Code, Sign) }.

sign_code(0'+, 1).
sign_code(0'-, -1).
sign_code(0'−, -1).
sign_code(0'–, -1).

currency(Currency) -->
    letters(3, Letters),
    (   [Code],
        { code_class(Code, currency) }
    ->  { Currency = money },
        blank
    ;   { Letters == [] }
    ->  { Currency = none }
    ;   { atom_codes(Name, Letters), currency_name(Name), Currency = money },
        full_stop,
        blank
    ).

letters(Most, [Code|Codes]) -->
    [Code],
    { Most > 0, Code >= 0'a, Code =< 0'z },
    !,
    { Fewer is Most - 1 },
    letters(Fewer, Codes).
letters(_, []) --> [].

% Codes that are also words or names (PHP 8, TRY 2, COP 26) are left out.
currency_name(Name) :-
    memberchk(Name, [usd, eur, gbp, jpy, cny, rmb, chf, cad, aud, nzd, inr, brl, mxn, zar, sek, nok,
                     dkk, isk, pln, czk, huf, rub, uah, krw, hkd, sgd, twd, thb, idr, myr, vnd, aed,
                     sar, ils, egp, ngn, kes, pkr, ars, clp, btc, rs, rp, kr]).

magnitude(Style, Number) -->
    (   digits(0, First, 0, Count),
        { Count > 0 }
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
    blank,
    [Code],
    { vulgar_fraction(Code, Fraction) }.

decimal_mark(0'., point).
decimal_mark(0',, comma).
decimal_mark(0x66B, _).

vulgar_fraction(0'½, 1r2).
vulgar_fraction(0'¼, 1r4).
vulgar_fraction(0'¾, 3r4).

exponent(Mantissa, Number) -->
    (   "e",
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

scale(Currency, Scale) -->
    (   (   " "
        ->  { Place = apart }
        ;   { Place = glued }
        ),
        scale_letters(Codes),
        { atom_codes(Accented, Codes), without_accents(Accented, Word) },
        (   next_class(currency)        % 1,2 M€
        ->  { scale_word(Word, money, Place, Power) }
        ;   { scale_word(Word, Currency, Place, Power) }
        )
    ->  full_stop,
        scale(none, Further),
        { Scale is 10^Power * Further }
    ;   { Scale = 1 }
    ).

scale_letters([Code]) --> [Code], { Code > 0x2E80 }, !.
scale_letters(Codes) --> word(Codes), \+ next_class(digit).

word([Code|Codes]) -->
    [Code],
    { code_class(Code, Class), ( Class == letter ; Class == mark ) },
    !,
    word(Codes).
word([]) --> [].

next_class(Class), [Code] --> [Code], { code_class(Code, Class) }.

scale_word(k, Currency, Place, 3) :- ( Currency == money ; Place == glued ), !.
scale_word(m, money, _, 6).
scale_word(b, money, _, 9).
scale_word(t, money, glued, 12).
scale_word(Word, _, _, Power) :- power(Word, Power).

power(hundred, 2).
power(thousand, 3).    power(thousands, 3).   power(tausend, 3).     power(tsd, 3).
power(tys, 3).         power('тыс', 3).
power(lakh, 5).        power(lakhs, 5).       power(crore, 7).       power(crores, 7).
power(million, 6).     power(millions, 6).    power(millionen, 6).   power(millones, 6).
power(milioni, 6).     power(miljoen, 6).     power(mio, 6).         power(mln, 6).
power(mn, 6).          power(millon, 6).      power(milione, 6).     power(milhao, 6).
power(milhoes, 6).     power(miljoner, 6).    power(millioner, 6).   power('млн', 6).
power(billion, 9).     power(billions, 9).    power(bn, 9).          power(milliard, 9).
power(milliards, 9).   power(milliarde, 9).   power(milliarden, 9).  power(miliardi, 9).
power(miljard, 9).     power(mrd, 9).         power(mld, 9).
power(bilhao, 9).      power(bilhoes, 9).     power(miljarder, 9).   power(milliarder, 9).
power('млрд', 9).
power(trillion, 12).   power(trillions, 12).  power(tn, 12).         power(billionen, 12).
power(quadrillion, 15).
power('万', 4).        power('萬', 4).        power('億', 8).        power('亿', 8).

% A few words: `km`, `sq km`, `% of GDP`, `deaths/1,000 live births`.
unit(Most, [Word|Words]) -->
    { Most > 0 },
    blank,
    [Code],
    { starts_unit(Code) },
    !,
    (   { memberchk(Code, `"'′`) }      % Inches and feet.
    ->  { Codes = [] },
        \+ letters(1, [_])
    ;   ( squared(Code) -> [] ; [] ),
        unit_rest(Codes)
    ),
    { atom_codes(Word, [Code|Codes]),
      \+ no_unit(Word),
      (   Word == '%'                 % A share may say at length what it is a share of.
      ->  Fewer = 6
      ;   Fewer is Most - 1
      )
    },
    (   { Word == per },
        " ",
        magnitude(point, _)
    ->  []
    ;   []
    ),
    unit(Fewer, Words).
unit(_, []) --> [].

starts_unit(Code) :-
    code_class(Code, Class),
    (   Class == other
    ->  memberchk(Code, `%‰°/"'′`)
    ;   Class \== digit,
        Class \== mark
    ).

unit_rest(Codes) -->                    % migrant(s)/1,000
    "(s)",
    !,
    unit_rest(Codes).
unit_rest([0'/|Codes]) -->
    "/",
    !,
    (   magnitude(point, _)
    ->  []
    ;   []
    ),
    unit_rest(Codes).
unit_rest([Code|Codes]) -->
    [Code],
    squared(Code),
    !,
    unit_rest(Codes).
unit_rest([Code|Codes]) -->
    [Code],
    { code_class(Code, Class),
      (   Class == other
      ->  memberchk(Code, `.-%°²³·⁄`)
      ;   Class \== digit
      )
    },
    !,
    unit_rest(Codes).
unit_rest([]) --> [].

% The power in m2, cm3 and ft2.
squared(Letter) --> { Letter == 0'm ; Letter == 0't }, ( "2" ; "3" ), !.

% Words that show a sentence, a time or a date.
no_unit(Word) :- prose_word(Word).
no_unit(Word) :- without_accents(Word, Bare), month(Bare, _).

prose_word(to).    prose_word(or).    prose_word(and).   prose_word(the).   prose_word(is).
prose_word(are).   prose_word(was).   prose_word(were).  prose_word(has).   prose_word(have).
prose_word(for).   prose_word(with).  prose_word(that).  prose_word(you).   prose_word(from).
prose_word(am).    prose_word(pm).    prose_word('a.m.'). prose_word('p.m.'). prose_word(/).
prose_word(bc).    prose_word(bce).
