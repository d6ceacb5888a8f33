:- module(htmlqs_unit_words,
          [ unit_of_words/4,            % +Sign, +Words, +Text, -Unit
            known_unit/2                % +Word, -Part
          ]).
:- encoding(utf8).

/** <module> Which unit the words around a number name

`$1.2 billion f.o.b.` is in dollars, `5 sq km` is an area, and `6 deaths/1,000 people` is a rate of
two things that no table knows. A word that is not known is a unit of its own, so it is never taken
for nothing. values/units.pl describes the result.
*/

:- use_module('../characters', [without_accents/2]).
:- use_module('../units', [unit_of_parts/4]).
:- use_module(currency_table, [currency_sign/2, currency_word/2, currency_symbol/2]).
:- use_module(unit_table, [unit_name/2, unit_size/4]).
:- autoload(library(apply), [exclude/3, maplist/3]).
:- autoload(library(lists), [append/3, last/2, member/2]).
:- set_prolog_flag(optimise, true).

:- thread_local remembered/3.           % Hash, Sign-Words, Unit

%!  unit_of_words(+Sign, +Words, +Text, -Unit) is det.
%
%   Sign is the currency before the number, or ''. Words are the folded words and numbers after
%   it, with `/` as a word, and start with `glued` if no space came first. Text is the whole as
%   written, for the few units in which letter case counts.

unit_of_words('', [], _, Unit) =>
    Unit = none.
unit_of_words(Sign, Folded, Text, Unit) =>
    as_written(Folded, Text, Words),
    term_hash(Sign-Words, Hash),
    (   remembered(Hash, Sign-Words, Known)
    ->  true
    ;   unit(Sign, Words, Known),
        assertz(remembered(Hash, Sign-Words, Known))
    ),
    Unit = Known.

as_written([glued|Folded], Text, Words) =>
    Words = [glued|Rest],
    as_written(Folded, Text, Rest).
as_written([Word|Rest], Text, Words), cased(Word, Spelling, Meant), after_digit(Text, Spelling) =>
    Words = [Meant|Rest].
as_written(Folded, _, Words) =>
    Words = Folded.

% Pages write `Mb` for bits and for bytes alike, so it converts only among its own kin.
cased(m, 'M', 'M').        cased(mm, 'MM', 'MM').     cased(mw, 'mW', 'mW').
cased(kb, 'Kb/s', kbit).   cased(mb, 'Mb/s', mbit).   cased(gb, 'Gb/s', gbit).
cased(kb, 'Kb', 'Kb').     cased(mb, 'Mb', 'Mb').     cased(gb, 'Gb', 'Gb').
cased(mbps, 'MBps', 'MBps').

after_digit(Text, Spelling) :-
    sub_atom(Text, Before, _, _, Spelling),
    (   Index = Before
    ;   Before > 0, Index is Before - 1
    ),
    string_code(Index, Text, Code),
    between(0'0, 0'9, Code),
    !.

unit(_, [glued, Suffix|_], none) :-     % 1st, 22nd Division
    memberchk(Suffix, [st, nd, rd, th]),
    !.
unit(Sign, Given, Unit) :-
    maplist(plain_word, Given, Plain),
    (   append(Filled, [Blank|_], Plain),   % 5 bbl/day NA bbl/day
        memberchk(Blank, [na, '$na'])
    ->  true
    ;   append(Filled, Filled, Plain)       % The unit typed twice.
    ->  true
    ;   Filled = Plain
    ),
    exclude(says_nothing, Filled, Telling),
    spelt_out(Telling, Words),
    sides(Words, [Above|Below]),
    numerator(Sign, Above, Over, Trust0),
    denominators(Below, Under, Trust0, Trust1),
    append(Over, Under, Parts),
    (   Sign == '', Given = [glued, Letter|_], memberchk(Letter, [m, b, t])
    ->  Trust = unsure                  % Millions, billions or trillions?
    ;   Trust = Trust1
    ),
    second_meaning(Plain, Over, Also),
    unit_of_parts(Parts, Trust, Also, Unit).

plain_word(Word, Plain) :-
    (   atom(Word)
    ->  without_accents(Word, Bare),
        atomic_list_concat(Pieces, '.', Bare),
        atomic_list_concat(Pieces, Plain)
    ;   Plain = Word
    ).

says_nothing(Word) :-
    memberchk(Word, [glued, '', est, estimate, estimated, approx, approximately, each, ea, only, net,
                     gross, total, fob, cif, incl, inc, excl, vat, tax, max, maximum, minimum, avg,
                     average, people, persons, inhabitants, hab, residents]).

spelt_out([], []).
spelt_out([Word|Words], Spelt) :-
    (   rate(Word, Over, Under)
    ->  Spelt = [Over, /, Under|Rest]
    ;   Word == per, Words \= [cent|_]
    ->  Spelt = [/|Rest]
    ;   memberchk(Word, [a, an, pro, par]), Words = [Next|_], known_unit(Next, _)
    ->  Spelt = [/|Rest]
    ;   Spelt = [Word|Rest]
    ),
    spelt_out(Words, Rest).

rate(mph, mi, h).      rate(kph, km, h).      rate(kmh, km, h).      rate(knot, nmi, h).
rate(knots, nmi, h).   rate(kn, nmi, h).      rate(kts, nmi, h).     rate(bps, bit, s).
rate(kbps, kbit, s).   rate(mbps, mbit, s).   rate(gbps, gbit, s).   rate('MBps', mb, s).

sides(Words, [Side|Sides]) :-
    (   append(Side, [/|Rest], Words)
    ->  sides(Rest, Sides)
    ;   Side = Words, Sides = []
    ).

% A code after the amount says which dollar it is. Any other word there may be a multiplier.
numerator('', Words, Parts, Trust) :-
    !,
    side(Words, 1, Parts, Trust).
numerator(Sign, Words, Parts, Trust) :-
    (   named(Words, Part-1, Rest),
        Part = part(_, money(_), _, 1)
    ->  (   Words = [Dollars|_], sub_atom(Dollars, 0, _, _, dollar)
        ->  sign_part(Sign, Money)
        ;   Money = Part
        ),
        Parts = [Money-1],
        trust(Rest, Trust)
    ;   sign_part(Sign, Money),
        (   ( Words == [] ; is_remark(Words) ; Words = [First, _|_], adjective(First) )
        ->  Parts = [Money-1], trust(Words, Trust)
        ;   word_part(Words, Word),
            Parts = [Money-1, Word-1], Trust = unsure
        )
    ).

denominators([], [], Trust, Trust).
denominators([Words|Sides], Parts, Trust0, Trust) :-
    (   Words = [Count|Named], number(Count), Count > 0
    ->  format(atom(Symbol), '~w', [Count]),
        Parts = [part(Symbol, count, 0, Count)-(-1)|Own]
    ;   Named = Words, Parts = Own
    ),
    side(Named, -1, Found, Its),
    append(Found, Rest, Own),
    (   Trust0 == sure, Its = described(_)
    ->  denominators(Sides, Rest, Its, Trust)
    ;   denominators(Sides, Rest, Trust0, Trust)
    ).

side([], _, [], sure) :-
    !.
side(Words, Sign, [Part-Power], Trust) :-
    (   named(Words, Part-Degree, Rest)
    ->  Power is Sign * Degree,
        trust(Rest, Trust)
    ;   counted(Words, Noun)
    ->  atomic_list_concat(Words, ' ', Symbol),
        Part = part(Symbol, word(counted), 1, 1),
        Power = Sign, Trust = described([Noun])
    ;   word_part(Words, Part),
        Power = Sign, Trust = unsure
    ).

trust([], sure).
trust([Word|Words], described([Word|Words])).

% Things that are counted one by one have no size, so `15 men` goes with `20` and with `3 women`.
% Only a word that is plainly an adjective may come first, since `5 MM users` may be millions.
counted(Words, Remark) :-
    is_remark(Words),
    !,
    last(Words, Remark).
counted([Word|Words], Noun) :-
    singular(Word, Stem),
    (   counted_noun(Noun), singular(Noun, Stem)
    ->  true
    ;   adjective(Word)
    ->  counted(Words, Noun)
    ).

counted_noun(Noun) :-
    member(Noun, [ man, woman, child, male, female, adult, person, population, inhabitant, resident,
                   citizen, household, employee, worker, staff, member, student, pupil, customer,
                   passenger, visitor, guest, patient, player, user, subscriber, follower, birth,
                   death, migrant, refugee, vote, seat, review, rating, star, point, comment, reply,
                   answer, post, view, like, download, item, result, page, word, copy, piece,
                   serving, win, draw, loss, goal, game, room, bedroom, bed, floor, station ]).

adjective(Word) :-
    (   memberchk(Word, [live, new, unique, paid, civilian, foreign, permanent, helpful, sector])
    ;   ends_in([al], Word)
    ;   sub_atom(Word, _, _, _, -)
    ),
    !.
adjective(Word) :-
    is_remark([Word]).

% `received`, `economically active`: neither a scale nor a unit has the form of these.
is_remark([Word]) => ends_in([ed, ive], Word).
is_remark([Word|Words]) => ends_in([ly], Word), is_remark(Words).
is_remark([]) => fail.

ends_in(Endings, Word) :-
    atom_length(Word, Length),
    Length > 5,
    member(Ending, Endings),
    atom_concat(_, Ending, Word),
    !.

% The known unit that the words start with, by its longest name.
named([Word|Words], Part-Degree, Rest) :-
    degree(Word, Degree),
    named(Words, Part-1, Rest),
    Part = part(_, length, 1, _),
    !.
named(Words, Found, Rest) :-
    member(Name, [[_, _, _], [_, _], [_]]),
    append(Name, Rest, Words),
    atomic_list_concat(Name, ' ', Joined),
    raised(Joined, Found),
    !.

degree(sq, 2).   degree(square, 2).   degree(cu, 3).   degree(cubic, 3).

raised(Word, Part-Degree) :-
    member(Ending-Degree, ['2'-2, '²'-2, '3'-3, '³'-3]),
    atom_concat(Stem, Ending, Word),
    known_unit(Stem, Part),
    !.
raised(Word, Part-1) :-
    known_unit(Word, Part).

%!  known_unit(+Word, -Part) is semidet.

known_unit(Word, Part) :-
    (   unit_name(Word, Symbol)
    ->  unit_size(Symbol, Base, Degree, Size),
        Part = part(Symbol, Base, Degree, Size)
    ;   ( currency_sign(Word, Code) ; currency_word(Word, Code) )
    ->  currency_symbol(Code, Symbol),
        Part = part(Symbol, money(Code), 1, 1)
    ;   other_unit(Word, Part)
    ->  true
    ).

other_unit(Word, part(p, money('GBP'), 1, 1r100)) :- memberchk(Word, [p, pence, penny]).
other_unit(Word, part('¢', money(cent), 1, 1r100)) :- memberchk(Word, ['¢', c, ct, cent, cents]).
other_unit('Kb', part('Kb', bits_or_bytes, 1, 1000)).
other_unit('Mb', part('Mb', bits_or_bytes, 1, 1000000)).
other_unit('Gb', part('Gb', bits_or_bytes, 1, 1000000000)).

sign_part(Sign, Part) :-
    (   known_unit(Sign, Part)
    ->  true
    ;   Part = part(Sign, money(Sign), 1, 1)
    ).

% The first word says what is counted, in `2 bedroom flat` as in `3 bedrooms`, unless a unit follows.
word_part([First|Rest], part(Symbol, word(Name), 1, 1)) :-
    atomic_list_concat([First|Rest], ' ', Symbol),
    (   member(Later, Rest),
        unit_name(Later, _),
        Later \== in
    ->  singular(Symbol, Name)
    ;   singular(First, Name)
    ).

% Only a key: a word and its plural must agree, and neither need be spelt right.
singular(Word, Stem) :-
    (   memberchk(Word-Irregular, [children-child, men-man, women-woman])
    ->  Stem = Irregular
    ;   member(Ending, [ies, es, s, y, ie, e]),
        atom_concat(Stem, Ending, Word),
        atom_length(Stem, Length),
        Length >= 2,
        \+ ( Ending == s, atom_concat(_, s, Stem) )
    ->  true
    ;   Stem = Word
    ).

second_meaning(_, [part(_, money(cent), _, _)-1], Also) =>
    Also = coin.
second_meaning(Words, _, Also),
        memberchk(Words-Other, [[pound]-gbp, [pounds]-gbp, [glued, m]-min]) =>
    unit('', [Other], Also).
second_meaning(_, _, Also) =>
    Also = none.
