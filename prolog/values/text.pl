:- module(htmlqs_text,
          [ fold/2,                     % +Atom, -Key
            contains/2,                 % +Object, +Pattern
            occurrences/3               % +Text, +Pattern, -Count
          ]).

/** <module> Loose comparison of texts

Texts that fold to one key must have the same coarse key and words in `htmlqs/facts/sieve.py`.
*/

:- use_module(characters, [plain/1, folded_code/3, marks_in_order/2, code_class/2]).
:- use_module('../objects', [text_of/2, written_like/3]).
:- set_prolog_flag(optimise, true).

:- thread_local known_literal/4.

%!  fold(+Atom, -Key) is det.
%
%   Texts are loosely equal when they have one Key. It ignores letter case, Unicode composition,
%   ligatures, widths, the curl of quotes, invisible characters, runs of spaces, outer spaces and a
%   trailing colon. Superscripts and accents count.

fold(Atom, Key) :-
    loose(Atom, Loose),
    (   atom_concat(Label, :, Loose),
        (   atom_concat(Bare, ' ', Label)
        ->  true
        ;   Bare = Label
        ),
        Bare \== '',
        \+ atom_concat(_, :, Bare)
    ->  Key = Bare
    ;   Key = Loose
    ).

% As fold/2, but a trailing colon stays.
loose(Atom, Loose) :-
    (   tidy(Atom)
    ->  downcase_atom(Atom, Loose)
    ;   atom_codes(Atom, Codes),
        folded(Codes, Folded),
        after_space(Folded, Spaced),
        atom_codes(Unordered, Spaced),
        (   blob(Unordered, text)
        ->  Loose = Unordered
        ;   marks_in_order(Unordered, Loose)
        )
    ).

% Only letter case stands between Atom and its loose form, so places in the two agree.
tidy(Atom) :-
    plain(Atom),
    \+ sub_atom_icasechk(Atom, _, '  '),
    \+ string_code(1, Atom, 0'\s),
    \+ atom_concat(_, ' ', Atom).

folded([], []).
folded([Code|Codes], Folded) :-
    (   Code >= 0'a, Code =< 0'z
    ->  Folded = [Code|Rest]
    ;   Code >= 0'\s, Code < 0'A
    ->  Folded = [Code|Rest]
    ;   folded_code(Code, Folded, Rest)
    ),
    folded(Codes, Rest).

% Spaces are kept only between words, and only one at a time.
after_space([], []).
after_space([Code|Codes], Kept) :-
    (   Code == 0'\s
    ->  after_space(Codes, Kept)
    ;   Kept = [Code|Rest],
        in_word(Codes, Rest)
    ).

in_word([], []).
in_word([Code|Codes], Kept) :-
    (   Code \== 0'\s
    ->  Kept = [Code|Rest],
        in_word(Codes, Rest)
    ;   Codes = [Next|_]
    ->  (   Next == 0'\s
        ->  Kept = Rest
        ;   Kept = [Code|Rest]
        ),
        in_word(Codes, Rest)
    ;   Kept = []
    ).

%!  contains(+Object, +Pattern) is semidet.
%
%   The text of Object loosely contains Pattern: a list of literal atoms, gap(_) for any run of
%   characters, and capture(Text). The match neither starts nor ends inside a word. Each literal
%   takes its first possible place. A capture keeps the page's spelling, is trimmed and not empty,
%   and runs to the end of the text where it stands at an end. One that is already bound must be
%   loosely equal to what it captures.

contains(Object, Pattern) :-
    Object \== no(value),
    text_of(Object, Text),
    loose(Text, Loose),
    (   Pattern = [Literal],
        atom(Literal)
    ->  find(Loose, Literal, first, last, 0, none, _, _)
    ;   pieces(Pattern, Loose, first, 0, none, Spans),
        captures(Spans, Object, Text)
    ).

%!  occurrences(+Text:atom, +Pattern, -Count) is det.
%
%   How often Text has Pattern, one match after another. Pattern is as for contains/2, with no
%   capture, and a gap between any two literals.

occurrences(Text, Pattern, Count) :-
    loose(Text, Loose),
    places(Pattern, first, Loose, Places),
    rounds(Places, 0, 0, Count).

% For each literal, all its places as Start-After.
places([], _, _, []).
places([Piece|Pieces], Side, Loose, Places) :-
    (   atom(Piece)
    ->  end_before(Pieces, End),
        findall(Start-After, place(Loose, Piece, Side, End, 0, none, Start, After), Own),
        Places = [Own|Rest]
    ;   Places = Rest
    ),
    places(Pieces, inner, Loose, Rest).

rounds(Places, From, Before, Count) :-
    (   round(Places, From, To, Left)
    ->  Done is Before + 1,
        (   To > From
        ->  rounds(Left, To, Done, Count)
        ;   Count = Done
        )
    ;   Count = Before
    ).

round([], To, To, []).
round([[Start-After|Later]|Others], From, To, Left) :-
    (   Start >= From
    ->  Left = [Later|Rest],
        round(Others, After, To, Rest)
    ;   round([Later|Others], From, To, Left)
    ).

end_before([], last).
end_before([_|_], inner).

% pieces(+Pattern, +Loose, +Side, +From, +Open, -Spans): Open is the wildcard that began at From.
pieces([], Loose, _, From, Open, Spans) :-
    atom_length(Loose, End),
    close_wildcard(Open, Loose, From, End, Spans, []).
pieces([Piece|Pieces], Loose, Side, From, Open, Spans) :-
    (   atom(Piece)
    ->  (   Pieces = [Next|Others],
            atom(Next)
        ->  atom_concat(Piece, Next, Joined),
            pieces([Joined|Others], Loose, Side, From, Open, Spans)
        ;   end_before(Pieces, End),
            find(Loose, Piece, Side, End, From, Open, Start, After),
            close_wildcard(Open, Loose, From, Start, Spans, Rest),
            pieces(Pieces, Loose, inner, After, none, Rest)
        )
    ;   Open = capture(_)               % With no literal to stop it, a capture takes one word.
    ->  atom_length(Loose, Length),
        once(( between(From, Length, To),
               word_edge(Loose, To),
               close_wildcard(Open, Loose, From, To, Spans, Rest)
             )),
        pieces(Pieces, Loose, inner, To, Piece, Rest)
    ;   pieces(Pieces, Loose, inner, From, Piece, Spans)
    ).

% The first place for a literal, at or after From, that leaves room for the open wildcard.
find(Loose, Literal, Side, End, From, Open, Start, After) :-
    place(Loose, Literal, Side, End, From, Open, Start, After),
    !.

place(Loose, Literal, Side, End, From, Open, Start, After) :-
    literal(Literal, Side, End, Sought),
    (   Sought = label(Wanted)          % The colon that ends a label may be gone from the page.
    ->  atom_concat(Loose, :, Searched)
    ;   Wanted = Sought,
        Searched = Loose
    ),
    sub_atom_icasechk(Searched, _, Wanted),         % Much the quickest way to say no.
    sub_atom(Searched, Start, Length, _, Wanted),
    Start >= From,
    After is Start + Length,
    edge(Side, Searched, Start),
    edge(End, Searched, After),
    \+ ( End == last, Open = capture(_), inside_number(Searched, Wanted, Start, After) ),
    close_wildcard(Open, Searched, From, Start, _, _).

% The point of `3.8` is not the full stop that ends `version $V.`
inside_number(Loose, Stop, Start, After) :-
    ( Stop == '.' ; Stop == ',' ),
    Next is After + 1,
    string_code(Start, Loose, Left),
    string_code(Next, Loose, Right),
    code_class(Left, digit),
    code_class(Right, digit).

% A literal's loose form keeps a space on each side where it meets a wildcard.
literal(Literal, Side, End, Sought) :-
    (   known_literal(Literal, Side, End, Known)
    ->  Sought = Known
    ;   guard(Side, Left),
        guard(End, Right),
        atomic_list_concat([Left, Literal, Right], Guarded),
        loose(Guarded, Loose),
        atom_concat(Left, Rest, Loose),
        atom_concat(Wanted, Right, Rest),
        (   End == last,
            \+ fold(Wanted, Wanted),
            atom_concat(_, :, Wanted),
            Wanted \== ' :'
        ->  Sought = label(Wanted)
        ;   Sought = Wanted
        ),
        assertz(known_literal(Literal, Side, End, Sought))
    ).

guard(first, '').
guard(last, '').
guard(inner, '|').

edge(first, Loose, Offset) :- word_edge(Loose, Offset).
edge(last, Loose, Offset) :- word_edge(Loose, Offset).
edge(inner, Loose, Offset) :- \+ class_after(Loose, Offset, mark).

word_edge(Loose, Offset) :-
    (   Offset > 0,
        class_after(Loose, Offset, Next)
    ->  Next \== mark,
        \+ ( Next == word, class_before(Loose, Offset, word) )
    ;   true
    ).

class_after(Loose, Offset, Class) :-
    Index is Offset + 1,
    string_code(Index, Loose, Code),
    word_class(Code, Class).

class_before(Loose, Offset, Class) :-
    string_code(Offset, Loose, Code),
    word_class(Code, Found),
    (   Found == mark
    ->  Earlier is Offset - 1,
        class_before(Loose, Earlier, Class)
    ;   Class = Found
    ).

word_class(Code, Class) :-
    code_class(Code, Found),
    (   ( Found == letter ; Found == digit ; Code == 0'_ )
    ->  Class = word
    ;   Class = Found
    ).

close_wildcard(none, _, _, _, Spans, Spans).
close_wildcard(gap(_), _, _, _, Spans, Spans).
close_wildcard(capture(Text), Loose, From, To, [span(First, Last, Text)|Spans], Spans) :-
    Index is From + 1,
    (   string_code(Index, Loose, 0'\s)
    ->  First is Index + 1
    ;   First = Index
    ),
    (   string_code(To, Loose, 0'\s)
    ->  Last is To - 1
    ;   Last = To
    ),
    First =< Last.

% A span counts characters of the loose text, from 1. Its capture comes from the text as written.
captures([], _, _).
captures([Span|Spans], Object, Text) :-
    (   tidy(Text)
    ->  Origins = same
    ;   atom_codes(Text, Codes),
        origins(Codes, 1, 0'\s, Indexes),
        compound_name_arguments(Origins, origins, Indexes)
    ),
    capture_each([Span|Spans], Object, Text, Origins).

capture_each([], _, _, _).
capture_each([span(First, Last, Capture)|Spans], Object, Text, Origins) :-
    origin(Origins, First, From),
    origin(Origins, Last, To),
    Before is From - 1,
    Length is To - Before,
    sub_atom(Text, Before, Length, _, Atom),
    (   var(Capture)
    ->  written_like(Object, Atom, Capture)
    ;   text_of(Capture, Known),
        fold(Known, Key),
        fold(Atom, Key)
    ),
    capture_each(Spans, Object, Text, Origins).

origin(same, Index, Origin) => Origin = Index.
origin(Origins, Index, Origin) => arg(Index, Origins, Origin).

% For each character of the loose text, the index of the character that it came from.
origins([], _, _, []).
origins([Code|Codes], Index, Previous, Indexes) :-
    folded([Code], Folded),
    each_from(Folded, Index, Previous, Latest, Indexes, Rest),
    Next is Index + 1,
    origins(Codes, Next, Latest, Rest).

each_from([], _, Latest, Latest, Indexes, Indexes).
each_from([Code|Codes], Index, Previous, Latest, Indexes, Tail) :-
    (   Code == 0'\s, Previous == 0'\s
    ->  Indexes = Rest
    ;   Indexes = [Index|Rest]
    ),
    each_from(Codes, Index, Code, Latest, Rest, Tail).
