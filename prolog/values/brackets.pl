:- module(htmlqs_brackets,
          [ asides//0,
            bracket/2,                  % ?Code, ?Step
            blank//0
          ]).

/** <module> Remarks in brackets, which numbers and dates may carry and lines are not split in

`4.2 million (2020 est.)` and `350^(1)` are numbers, since the grammars step over their asides.
*/

:- set_prolog_flag(optimise, true).

%!  bracket(?Code, ?Step) is nondet.
%
%   Code opens a bracket (Step is 1) or closes one (-1).

bracket(0'(, 1).     bracket(0'), -1).
bracket(0'[, 1).     bracket(0'], -1).
bracket(0'{, 1).     bracket(0'}, -1).
bracket(0xFF08, 1).  bracket(0xFF09, -1).
bracket(0x207D, 1).  bracket(0x207E, -1).

%!  blank// is det.
%
%   The space that may come next in a folded text.

blank --> " ", !.
blank --> [].

%!  asides// is det.
%
%   Any number of bracketed remarks and footnote signs, with the spaces around them; and a last note.

asides -->
    blank,
    (   [Code],
        aside(Code)
    ->  asides
    ;   note
    ->  []
    ;   []
    ).

% `5 km; note - the rest is disputed`
note(Codes, []) :-
    ( Codes = [0';, 0'\s|Start] -> true ; Start = Codes ),
    ( Start = [0'n, 0'o, 0't, 0'e, 0':|_] ; Start = [0'n, 0'o, 0't, 0'e, 0'\s, 0'-|_] ),
    !.

aside(0'() --> inside(1).
aside(0'[) --> inside(1).
aside(0'^) --> \+ \+ ( [Code], { bracket(Code, 1) ; Code == 0'* } ), !.      % A raised remark.
aside(0'^) --> [Code], { between(0'a, 0'z, Code) }, \+ ( [Next], { between(0'a, 0'z, Next) } ).
aside(0x207D) --> inside(1).
aside(0'*) --> [].
aside(0x2020) --> [].                   % Daggers.
aside(0x2021) --> [].

inside(Depth) -->
    [Code],
    (   { bracket(Code, Step) }
    ->  { Next is Depth + Step },
        (   { Next =:= 0 }
        ->  []
        ;   inside(Next)
        )
    ;   inside(Depth)
    ).
