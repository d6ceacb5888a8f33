:- module(htmlqs_quantities,
          [ quantity//5,                % +Style, -Amount, -Sign, -Scale, -Words
            unit_word//1,               % -Part
            roughly//0,
            full_stop//0,
            without_brackets//1         % -Codes
          ]).
:- encoding(utf8).

/** <module> What stands around a number: currency, scale word, unit and asides

The grammar reads folded text, so it meets one kind of space, ASCII for wide digits, and no capitals.
*/

:- use_module('../brackets', [asides//0, blank//0]).
:- use_module('../characters', [code_class/2, without_accents/2]).
:- use_module(calendar_table, [month/3]).
:- use_module(currency_table, [currency_sign/2]).
:- use_module(numerals, [cooks_fraction//1, magnitude//2, sign//1]).
:- use_module(unit_words, [known_unit/2]).
:- autoload(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

%!  quantity(+Style, -Amount, -Sign, -Scale, -Words)// is nondet.
%
%   Sign is the currency that comes first, or ''. Scale is what Amount is to be multiplied by, and
%   Words are those of the unit, as unit_of_words/4 takes them.

quantity(Style, Amount, Currency, Scale, Words) -->
    asides,
    roughly,
    prefix(Sign, Currency),
    (   cooks_fraction(Magnitude),      % With no unit, `1/2` may be a day or a score.
        \+ \+ ( blank, unit_word(_) )
    ->  []
    ;   magnitude(Style, Magnitude)
    ),
    { Amount is Sign * Magnitude },
    (   end
    ->  { Scale = 1, Words = [] }
    ;   or_more,
        scale(Currency, Scale),
        (   \+ " ", unit(3, [First|Rest])
        ->  { Words = [glued, First|Rest] }
        ;   unit(3, Words)
        ),
        asides,
        full_stop
    ).

%!  unit_word(-Part)// is semidet.
%
%   One word or sign that is a known unit.

unit_word(Part) -->
    (   ( "′′" ; "''" ; "\"" )
    ->  { Word = in }
    ;   ( "′" ; "'" )
    ->  { Word = ft }
    ;   word(Codes),
        { atom_codes(Accented, Codes), without_accents(Accented, Word) }
    ),
    { known_unit(Word, Found), Part = Found }.

%!  without_brackets(-Codes)// is semidet.
%
%   The whole text, less the brackets by which accounts write a loss: `(1,234)`, `$(0.12)`.

without_brackets(Codes, Text, []) :-
    append(Before, [0'(|Rest], Text),
    !,
    currency(_, Before, []),
    append(Inside, [0')|After], Rest),
    !,
    blank(Inside, Figure),
    \+ ( Before == [], is_year(Figure) ),
    \+ sign(_, Figure, _),
    append(Figure, After, Later),
    append(Before, Later, Codes).

is_year([Century, A, B, C]) :-
    memberchk(Century, `12`),
    \+ memberchk(0'., [A, B, C]),
    \+ memberchk(0',, [A, B, C]),
    C =< 0'9, C >= 0'0.

end([], []).

roughly --> [Code], { Code == 0'~ ; Code == 0'≈ }, !, blank.
roughly --> ( "about " ; "approx. " ; "approximately " ; "circa " ; "ca. " ; "c. " ), !.
roughly --> [].

or_more --> "+", !.
or_more --> [].

full_stop --> ".", !.
full_stop --> [].

prefix(1, '', Codes, Codes) :-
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
    ->  { append(Letters, [Code], Codes), atom_codes(Currency, Codes) },
        blank
    ;   { Letters == [] }
    ->  { Currency = '' }
    ;   { atom_codes(Currency, Letters), currency_sign(Currency, _) },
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

scale(Currency, Scale) -->
    (   (   " "
        ->  { Place = apart }
        ;   { Place = glued }
        ),
        scale_letters(Codes),
        { atom_codes(Accented, Codes), without_accents(Accented, Word) },
        (   ( { Currency \== '' } ; next_class(currency) )      % 1,2 M€
        ->  { scale_word(Word, money, Place, Power) }
        ;   { scale_word(Word, none, Place, Power) }
        )
    ->  full_stop,
        scale('', Further),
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
unit(Most, Words) -->
    { Most > 0 },
    blank,
    \+ ( "note", ( ":" ; " -" ) ),
    [Code],
    { starts_unit(Code) },
    !,
    (   { memberchk(Code, `"'′`) }      % Inches and feet.
    ->  ( [Code] -> { Word = '"' } ; { char_code(Word, Code) } ),
        \+ letters(1, [_]),
        { Words = [Word|Later] }
    ;   { Code == 0'/ }
    ->  { Word = (/), Words = [/|Rest] },      % `£2/100g`, but not `4/5 stars` or `3/4/2024`.
        \+ \+ ( ( magnitude(point, _) -> [] ; [] ), word([_|_]) ),
        below(Rest, Later)
    ;   { Words = [Word|Rest] },
        unit_rest(Code, Codes, Rest, Later),
        { atom_codes(Word, [Code|Codes]), \+ no_unit(Word) }
    ),
    {   Word == '%'                     % A share may say at length what it is a share of.
    ->  Fewer = 6
    ;   Fewer is Most - 1
    },
    (   { Word == per },
        " ",
        magnitude(point, Count)
    ->  { Later = [Count|Last] }
    ;   { Later = Last }
    ),
    unit(Fewer, Last).
unit(_, []) --> [].

starts_unit(Code) :-
    code_class(Code, Class),
    (   Class == other
    ->  memberchk(Code, `%‰°/"'′`)
    ;   Class \== digit,
        Class \== mark
    ).

% The rest of a word after the code Last, and then the words that slashes join to it.
unit_rest(Last, Codes, Words, Tail) -->                 % migrant(s)/1,000
    "(s)",
    !,
    unit_rest(Last, Codes, Words, Tail).
unit_rest(_, [], [/|Words], Tail) -->
    ( "/" ; "⁄" ),
    !,
    below(Words, Tail).
unit_rest(Last, [Code|Codes], Words, Tail) -->
    (   { memberchk(Last, `mtin`) },    % The power in m2, ft3 and km^2.
        ( "^" -> [] ; [] ),
        [Code],
        { Code == 0'2 ; Code == 0'3 }
    ->  []
    ;   [Code],
        { code_class(Code, Class),
          (   Class == other
          ->  memberchk(Code, `.-%°²³·`)
          ;   Class \== digit
          )
        }
    ),
    !,
    unit_rest(Code, Codes, Words, Tail).
unit_rest(_, [], Tail, Tail) --> [].

below(Words, Tail) -->
    (   magnitude(point, Count)
    ->  { Words = [Count|Named] }
    ;   { Words = Named }
    ),
    unit_rest(0'/, Codes, Rest, Tail),
    {   Codes == []
    ->  Named = Rest
    ;   atom_codes(Word, Codes), Named = [Word|Rest]
    }.

% Words that show a sentence, a time or a date.
no_unit(Word) :- prose_word(Word).
no_unit(Word) :- without_accents(Word, Bare), month(Bare, _, whole).

prose_word(to).    prose_word(or).    prose_word(and).   prose_word(the).   prose_word(is).
prose_word(are).   prose_word(was).   prose_word(were).  prose_word(has).   prose_word(have).
prose_word(for).   prose_word(with).  prose_word(that).  prose_word(you).   prose_word(from).
prose_word(am).    prose_word(pm).    prose_word('a.m.'). prose_word('p.m.').
prose_word(bc).    prose_word(bce).   prose_word('b.c.').
