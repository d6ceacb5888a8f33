:- module(htmlqs_parts,
          [ line_part/2,                % +Line, -Part
            line_parts/2,               % +Line, -Parts
            measure/3                   % +Part, -Name, -Measure
          ]).

/** <module> The parts of a line

`France 620 km, Germany 1,167 km` has two parts, and each is a name and a measure.
*/

:- use_module('../values/brackets', [bracket/2]).
:- use_module('../values/characters', [code_class/2, space/1, trimmed/2]).
:- use_module('../values/dates', [date_across/2, may_go_on_date/2]).
:- use_module('../values/numbers', [measured/1, longest_number/1]).
:- use_module('../objects', [text_of/2, written_like/3]).
:- autoload(library(lists), [append/3, member/2]).
:- set_prolog_flag(optimise, true).

%!  line_part(+Line, -Part) is nondet.
%!  line_parts(+Line, -Parts) is det.
%
%   The text of Line, less a final full stop, is split at the commas and semicolons that are outside
%   numbers, dates and brackets. Parts are trimmed, and none is empty.

line_part(Line, Part) :-
    line_parts(Line, Parts),
    member(Part, Parts).

line_parts(Line, Parts) :-
    text_of(Line, Text),
    without_full_stop(Text, Open),
    (   blob(Open, text),
        split_string(Open, ',;', '', [_])
    ->  Cuts = []
    ;   atom_codes(Open, Codes),
        cuts(Codes, 0, 0, 0'\s, Commas),
        outside_dates(Commas, Open, Cuts)
    ),
    parts(Cuts, 0, Open, Line, Parts).

% The last stop of `U.S.` or `...` belongs to what it ends.
without_full_stop(Text, Open) :-
    (   ( atom_concat(Shorter, '.', Text) ; atom_concat(Shorter, '\u3002', Text) ),
        \+ atom_concat(_, '.', Shorter),
        \+ ( sub_atom(Shorter, _, 2, 0, End), atom_codes(End, [0'., Last]), code_class(Last, letter) )
    ->  Open = Shorter
    ;   Open = Text
    ).

cuts([], _, _, _, []).
cuts([Code|Codes], Offset, Depth, Previous, Cuts) :-
    Next is Offset + 1,
    (   Code >= 0'a, Code =< 0'z
    ->  cuts(Codes, Next, Depth, Code, Cuts)
    ;   Depth == 0,
        Code >= 0'0, Code =< 0'9
    ->  digit_groups(Codes, Offset, Next, Sizes, Commas, End, Later),
        (   listed(Sizes, Later)
        ->  append(Commas, Rest, Cuts)
        ;   Cuts = Rest
        ),
        cuts(Later, End, 0, Code, Rest)
    ;   Depth == 0,
        separator(Code),
        \+ in_number(Code, Previous, Codes)
    ->  Cuts = [Offset|Rest],
        cuts(Codes, Next, Depth, Code, Rest)
    ;   deeper(Code, Depth, Inside),
        cuts(Codes, Next, Inside, Code, Cuts)
    ).

% A run of digits and commas: the size of each group, where the commas are, and what comes after.
digit_groups(Codes, Start, At, Sizes, Commas, End, Later) :-
    Next is At + 1,
    (   Codes = [Code|Rest], Code >= 0'0, Code =< 0'9
    ->  digit_groups(Rest, Start, Next, Sizes, Commas, End, Later)
    ;   Size is At - Start,
        (   Codes = [0',|Rest], Rest = [Code|_], Code >= 0'0, Code =< 0'9
        ->  Sizes = [Size|MoreSizes],
            Commas = [At|MoreCommas],
            digit_groups(Rest, Next, Next, MoreSizes, MoreCommas, End, Later)
        ;   Sizes = [Size], Commas = [], End = At, Later = Codes
        )
    ).

% `8,10,12` and `1991,1992` are lists, as no language writes one number so. `2,4,6-` starts a name.
listed([First, Second], _) =>
    First > 3,
    Second > 3.
listed([First, Second|Sizes], Later) =>
    Later \= [0'-|_],
    \+ ( First =< 3, grouped([Second|Sizes]) ).
listed(_, _) =>
    fail.

grouped([3]).
grouped([Size|Sizes]) :-
    between(2, 3, Size),
    grouped(Sizes).

deeper(Code, Depth, Inside) :-
    (   bracket(Code, Step)
    ->  Inside is max(0, Depth + Step)
    ;   Inside = Depth
    ).

separator(0',).
separator(0';).
separator(0x060C).                      % Arabic, then Chinese and Japanese.
separator(0x061B).
separator(0x3001).
separator(0xFF0C).
separator(0xFF1B).

in_number(0',, Previous, [Next|_]) :-
    code_class(Previous, digit),
    ( code_class(Next, digit) ; Next == 0'- ),
    !.

outside_dates([], _, []).
outside_dates([Cut|Cuts], Text, Kept) :-
    (   Next is Cut + 1,
        may_go_on_date(Text, Next),
        sub_atom(Text, Cut, 1, Left, ','),
        From is max(0, Cut - 30),
        Length is Cut - From,
        sub_atom(Text, From, Length, _, Before),
        Most is min(Left, 40),
        sub_atom(Text, Next, Most, _, After),
        date_across(Before, After)
    ->  Kept = Rest
    ;   Kept = [Cut|Rest]
    ),
    outside_dates(Cuts, Text, Rest).

parts([], From, Text, Line, Parts) :-
    sub_atom(Text, From, _, 0, Piece),
    part(Piece, Line, Parts, []).
parts([Cut|Cuts], From, Text, Line, Parts) :-
    Length is Cut - From,
    sub_atom(Text, From, Length, _, Piece),
    part(Piece, Line, Parts, Rest),
    Next is Cut + 1,
    parts(Cuts, Next, Text, Line, Rest).

part(Piece, Line, Parts, Rest) :-
    trimmed(Piece, Atom),
    (   Atom == ''
    ->  Parts = Rest
    ;   written_like(Line, Atom, Part),
        Parts = [Part|Rest]
    ).

%!  measure(+Part, -Name, -Measure) is semidet.
%
%   Part is a name and then a number with a unit. Asides go with the measure, so that
%   `Morocco (Ceuta) 6.3 km` is named `Morocco`.

measure(Part, Name, Measure) :-
    text_of(Part, Text),
    atom_codes(Text, Codes),
    atom_length(Text, Length),
    longest_number(Longest),
    measure_start(Codes, 0, 0, false, Start),
    Length - Start =< Longest,
    sub_atom(Text, Start, _, 0, After),
    written_like(Part, After, Found),
    measured(Found),
    !,
    Measure = Found,
    sub_atom(Text, 0, Start, _, Before),
    bare_name(Before, Bare),
    written_like(Part, Bare, Name).

% Each word outside brackets, after the first letter, that does not start with a letter.
measure_start([Code|Codes], Offset, Depth, Named, Start) :-
    Next is Offset + 1,
    (   Code >= 0'a, Code =< 0'z
    ->  measure_start(Codes, Next, Depth, true, Start)
    ;   space(Code)
    ->  (   Depth == 0,
            Named == true,
            may_start_measure(Codes),
            Start = Next
        ;   measure_start(Codes, Next, Depth, Named, Start)
        )
    ;   Named == false,
        letter(Code)
    ->  measure_start(Codes, Next, Depth, true, Start)
    ;   deeper(Code, Depth, Inside),
        measure_start(Codes, Next, Inside, Named, Start)
    ).

letter(Code) :-
    code_class(Code, Class),
    ( Class == letter ; Class == unspaced ),
    !.

may_start_measure([Code|Codes]) :-
    (   between(0'A, 0'Z, Code)         % US$5, EUR 5
    ->  Codes = [Second|_],
        ( between(0'A, 0'Z, Second) ; Second == 0'$ ),
        !
    ;   \+ letter(Code),
        \+ space(Code)
    ).

% A name without the colon or dash that leads to its measure.
bare_name(Before, Name) :-
    trimmed(Before, Trimmed),
    (   member(Joint, [:, ' -', ' \u2013', ' \u2014', ' =']),
        atom_concat(Shorter, Joint, Trimmed)
    ->  trimmed(Shorter, Name)
    ;   Name = Trimmed
    ).
