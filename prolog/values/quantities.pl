:- module(htmlqs_quantities,
          [ quantity//5                 % +Style, -Amount, -Currency, -Scale, -Unit
          ]).
:- encoding(utf8).

/** <module> What stands around a number: currency, scale word, unit and asides

The grammar reads folded text, so it meets one kind of space, ASCII for wide digits, and no capitals.
*/

:- use_module(brackets, [asides//0, blank//0]).
:- use_module(characters, [code_class/2, without_accents/2]).
:- use_module(dates, [month/2]).
:- use_module(numerals, [magnitude//2, sign//1]).
:- set_prolog_flag(optimise, true).

%!  quantity(+Style, -Amount, -Currency, -Scale, -Unit)// is nondet.
%
%   Currency is `money` or `none`, Scale is what Amount is to be multiplied by, and Unit is a list
%   of words.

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
