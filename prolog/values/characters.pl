:- module(htmlqs_characters,
          [ plain/1,                    % +Atom
            folded_code/3,              % +Code, -Folded, ?Tail
            marks_in_order/2,           % +Atom, -Ordered
            without_accents/2,          % +Key, -Bare
            code_class/2,               % +Code, -Class
            space/1,                    % ?Code
            trimmed/2,                  % +Atom, -Trimmed
            lower_case/2,               % +Atom, -Lower
            upper_case/2                % +Atom, -Upper
          ]).

/** <module> What Unicode says about characters

The C library's answers depend on the locale, so only ASCII goes to it. library(unicode) answers for
the rest, and is loaded when a text first needs it. It aborts the process on a text that maps to
nothing or holds a noncharacter, so no other module calls it.
*/

:- autoload(library(unicode), [unicode_map/3, unicode_property/2]).
:- set_prolog_flag(optimise, true).

:- thread_local known_fold/3, known_class/2.
:- dynamic turkic_locale/0.

% There `I` and `i` are no pair, and downcase_atom/2 aborts the process on a narrow text with either.
note_locale :-
    (   downcase_atom('I\u2014', 'i\u2014')
    ->  true
    ;   assertz(turkic_locale)
    ).

:- initialization(note_locale).

%!  plain(+Atom) is semidet.
%
%   Atom is printable ASCII, and the C library can change its case. The commonest characters come
%   first, as the search is linear.

plain(Atom) :-
    \+ turkic_locale,
    split_string(Atom, '',
                 ' eatinorslcdumhp012.,gfbyw3456789vk-()SCATPMIBDERNGLFxUHOW:/\c
                  jzqJKVQXYZ_%$\'";&+*=?!#@[]<>{}|~^`\\',
                 [""]).

%!  space(?Code) is nondet.
%
%   Code is white space.

space(0'\s).   space(0'\t).   space(0'\n).   space(0'\v).   space(0'\f).   space(0'\r).
space(0x85).   space(0xA0).   space(0x1680). space(0x2000). space(0x2001). space(0x2002).
space(0x2003). space(0x2004). space(0x2005). space(0x2006). space(0x2007). space(0x2008).
space(0x2009). space(0x200A). space(0x2028). space(0x2029). space(0x202F). space(0x205F).
space(0x3000).

%!  trimmed(+Atom, -Trimmed) is det.
%
%   Atom without the white space at its ends.

trimmed(Atom, Trimmed) :-
    atom_length(Atom, Length),
    past_spaces(Atom, Length, -1, Last),
    (   Last =:= 0
    ->  Trimmed = ''
    ;   past_spaces(Atom, 1, 1, First),
        Before is First - 1,
        Kept is Last - Before,
        sub_atom(Atom, Before, Kept, _, Trimmed)
    ).

past_spaces(Atom, Index, Step, Found) :-
    (   string_code(Index, Atom, Code),
        space(Code)
    ->  Next is Index + Step,
        past_spaces(Atom, Next, Step, Found)
    ;   Found = Index
    ).

%!  folded_code(+Code, -Folded, ?Tail) is det.
%
%   Folded, up to Tail, is what Code counts as in loose equality: decomposed and in lower case.

folded_code(Code, Folded, Tail) :-
    (   known_fold(Code, Folded, Tail)
    ->  true
    ;   fold_code(Code, Codes),
        open_ended(Codes, Folded, Tail0),
        assertz(known_fold(Code, Folded, Tail0)),
        Tail = Tail0
    ).

open_ended([], Tail, Tail).
open_ended([Code|Codes], [Code|Rest], Tail) :-
    open_ended(Codes, Rest, Tail).

fold_code(Code, Codes), space(Code) => Codes = ` `.
fold_code(Code, Codes), between(0'A, 0'Z, Code) => Lower is Code + 32, Codes = [Lower].
fold_code(Code, Codes), Code < 128 => Codes = [Code].
fold_code(Code, Codes), stands_for(Code, Others) => Codes = Others.
fold_code(Code, Codes), noncharacter(Code) => Codes = [0xFFFD].
fold_code(Code, Codes), raised_or_lowered(Code) => Codes = [Code].
fold_code(Code, Codes) =>
    char_code(Char, Code),
    unicode_map(Char, Decomposed, [decompose, compat]),
    unicode_map(Decomposed, Folded, [decompose, compat, casefold]),
    atom_codes(Folded, Codes).

stands_for(0x00AD, ``).                 % Soft hyphen, and characters of no width.
stands_for(0x200B, ``).
stands_for(0x200C, ``).
stands_for(0x200D, ``).
stands_for(0x2060, ``).
stands_for(0xFEFF, ``).
stands_for(0x2010, `-`).                % Hyphens, but not dashes.
stands_for(0x2011, `-`).
stands_for(0x2018, `'`).
stands_for(0x2019, `'`).
stands_for(0x201A, `'`).
stands_for(0x201B, `'`).
stands_for(0x201C, `"`).
stands_for(0x201D, `"`).
stands_for(0x201E, `"`).
stands_for(0x201F, `"`).
stands_for(0x1E9E, `ss`).               % Capital sharp s is newer than library(unicode)'s tables.

noncharacter(Code) :- between(0xD800, 0xDFFF, Code).
noncharacter(Code) :- between(0xFDD0, 0xFDEF, Code).
noncharacter(Code) :- Code /\ 0xFFFF >= 0xFFFE.

% Written on the line, these would change their meaning: ten squared is not 102.
raised_or_lowered(Code) :- between(0xBC, 0xBE, Code).       % Fractions.
raised_or_lowered(Code) :- between(0x2150, 0x215F, Code).
raised_or_lowered(Code) :-
    unicode_property(Code, decomp_type(Type)),
    memberchk(Type, [super, sub]).

%!  marks_in_order(+Atom, -Ordered) is det.
%
%   Puts the accents of each letter of a folded text in their canonical order.

marks_in_order('', Ordered) => Ordered = ''.
marks_in_order(Atom, Ordered) => unicode_map(Atom, Ordered, [decompose]).

%!  without_accents(+Key, -Bare) is det.
%
%   A folded text without the accents of Latin, Greek and Cyrillic letters.

without_accents(Key, Bare) :-
    (   blob(Key, text)                 % Accents stand apart in a key, and are beyond Latin-1.
    ->  Bare = Key
    ;   atom_codes(Key, Codes),
        unaccented(Codes, Kept),
        atom_codes(Bare, Kept)
    ).

unaccented([], []).
unaccented([Code|Codes], Kept) :-
    (   Code >= 0x300, Code =< 0x36F
    ->  Kept = Rest
    ;   Kept = [Code|Rest]
    ),
    unaccented(Codes, Rest).

%!  code_class(+Code, -Class) is det.
%
%   Class is `letter`, `digit`, `mark` (part of the character before it), `unspaced` (a letter of a
%   script that puts no spaces between words), `currency` or `other`.

code_class(Code, Class) :-
    (   Code < 128
    ->  (   Code >= 0'a, Code =< 0'z -> Class = letter
        ;   Code >= 0'0, Code =< 0'9 -> Class = digit
        ;   Code >= 0'A, Code =< 0'Z -> Class = letter
        ;   Code =:= 0'$ -> Class = currency
        ;   Class = other
        )
    ;   known_class(Code, Known)
    ->  Class = Known
    ;   classify(Code, Found),
        assertz(known_class(Code, Found)),
        Class = Found
    ).

classify(Code, Class), between(0x20A0, 0x20CF, Code) => Class = currency.
classify(Code, Class), between(0x1160, 0x11FF, Code) => Class = mark.   % Ends a Hangul syllable.
classify(Code, Class), between(0xFE00, 0xFE0F, Code) => Class = other.  % Selects an emoji's look.
classify(Code, Class), raised_or_lowered(Code) => Class = other.
classify(Code, Class), unicode_property(Code, category(Category)), class(Category, Found) =>
    (   Found == letter,
        unspaced(Code)
    ->  Class = unspaced
    ;   Class = Found
    ).
classify(Code, Class), unspaced(Code) => Class = unspaced.
classify(_, Class) => Class = other.

class('Nd', digit).
class('Sc', currency).
class(Category, letter) :- sub_atom(Category, 0, 1, _, 'L').
class(Category, mark) :- sub_atom(Category, 0, 1, _, 'M').
class(Category, other) :- sub_atom(Category, 0, 1, _, 'P').

unspaced(Code) :- between(0x0E00, 0x11FF, Code), \+ between(0x10A0, 0x10FF, Code).  % Thai to Hangul
unspaced(Code) :- between(0x1780, 0x17FF, Code).                                    % Khmer
unspaced(Code) :- between(0x2E80, 0x9FFF, Code).                                    % Kana, Han
unspaced(Code) :- between(0xAC00, 0xD7FF, Code).
unspaced(Code) :- between(0xF900, 0xFAFF, Code).
unspaced(Code) :- between(0x20000, 0x3FFFF, Code).

%!  lower_case(+Atom, -Lower) is det.
%!  upper_case(+Atom, -Upper) is det.

lower_case(Atom, Lower) :-
    (   plain(Atom)
    ->  downcase_atom(Atom, Lower)
    ;   atom_codes(Atom, Codes),
        lowered(Codes, 0'\s, Lowered),
        atom_codes(Lower, Lowered)
    ).

lowered([], _, []).
lowered([Code|Codes], Previous, [Lower|Rest]) :-
    (   Code =:= 0x3A3,                 % Sigma has its own form at the end of a word.
        code_class(Previous, letter),
        \+ ( Codes = [Next|_], code_class(Next, letter) )
    ->  Lower = 0x3C2
    ;   unicode_property(Code, lowercase_mapping(Mapped)),
        Mapped > 0
    ->  Lower = Mapped
    ;   Lower = Code
    ),
    lowered(Codes, Code, Rest).

upper_case(Atom, Upper) :-
    (   plain(Atom)
    ->  upcase_atom(Atom, Upper)
    ;   atom_codes(Atom, Codes),
        raised(Codes, Raised),
        atom_codes(Upper, Raised)
    ).

raised([], []).
raised([Code|Codes], Raised) :-
    (   Code =:= 0xDF
    ->  Raised = [0'S, 0'S|Rest]
    ;   unicode_property(Code, uppercase_mapping(Upper)),
        Upper > 0
    ->  Raised = [Upper|Rest]
    ;   Raised = [Code|Rest]
    ),
    raised(Codes, Rest).
