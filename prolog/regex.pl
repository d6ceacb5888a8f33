:- module(htmlqs_regex,
          [ regex_extract/3,            % +Text, +Pattern, -Matches
            regex_replace/4             % +Text, +Pattern, +Template, -Pieces
          ]).

/** <module> Regular expressions on atoms

Patterns are PCRE's, with `\w`, `\d` and `\b` knowing all of Unicode. A pattern that is wrong throws
htmlqs(usage(Message)), and one that backtracks without end throws htmlqs(limit(Message)).
*/

:- autoload(library(apply), [convlist/3, foldl/4, foldl/5]).
:- autoload(library(lists), [member/2, nth0/3, numlist/3]).
:- autoload(library(pcre), [re_compile/3, re_foldl/6, re_matchsub/4]).

:- thread_local known_regex/3.

%!  regex_extract(+Text, +Pattern, -Matches) is det.
%
%   Every match that is not empty; of a pattern with groups, what the first group took.

regex_extract(Text, Pattern, Matches) :-
    compiled(Pattern, _, Groups),
    (   Groups = [_, Group|_]
    ->  true
    ;   Group = 0
    ),
    matches(Pattern, Text, [empty(false)], Found),
    convlist(taken(Text, Group), Found, Matches).

taken(Text, Group, Match, Atom) :-
    get_dict(Group, Match, Start-Length),
    Length > 0,
    sub_atom(Text, Start, Length, _, Atom).

%!  regex_replace(+Text, +Pattern, +Template, -Pieces) is det.
%
%   Pieces spell Text with Template for every match. There, `$1`, `\1` and `${name}` are groups,
%   `$0` is the match, and `$$` is a dollar sign.

regex_replace(Text, Pattern, Template, Pieces) :-
    compiled(Pattern, _, Groups),
    atom_codes(Template, Codes),
    template(Groups, Parts, Codes, []),
    (   Parts == []
    ->  Options = [empty(false)]
    ;   Options = []
    ),
    matches(Pattern, Text, Options, Found),
    replaced(Found, Text, Parts, 0, Pieces).

replaced([], Text, _, From, [Rest]) :-
    sub_atom(Text, From, _, 0, Rest).
replaced([Match|Matches], Text, Parts, From, [Kept|Pieces]) :-
    get_dict(0, Match, Start-Length),
    Between is max(0, Start - From),
    sub_atom(Text, From, Between, _, Kept),
    foldl(filled(Text, Match), Parts, Pieces, Rest),
    Next is Start + Length,
    replaced(Matches, Text, Parts, Next, Rest).

filled(Text, Match, Part, [Piece|Rest], Rest) :-
    (   Part = group(Group)
    ->  (   taken(Text, Group, Match, Piece)
        ->  true
        ;   Piece = ''
        )
    ;   Piece = Part
    ).

% What names no group of the pattern is literal, so `$5` can be a price.
template(Groups, [Part|Parts]) -->
    (   "$$"
    ->  { Part = ($) }
    ;   reference(Groups, Group)
    ->  { Part = group(Group) }
    ;   [Code]
    ->  { char_code(Part, Code) }
    ),
    !,
    template(Groups, Parts).
template(_, []) --> [].

reference(Groups, Group) -->
    ( "$" ; "\\" ),
    [Code],
    { between(0'0, 0'9, Code), Index is Code - 0'0, nth0(Index, Groups, Group) }.
reference(Groups, Group) -->
    { nth0(Index, Groups, Group),
      member(Name, [Index, Group]),
      format(codes(Written), '${~w}', [Name])
    },
    Written.

matches(Pattern, Text, Options, Matches) :-
    catch(all_matches(Pattern, Text, Options, Matches),
          error(resource_error(match_limit), _),
          complain(limit, 'the regular expression "~w" takes too long to match', [Pattern])).

% re_foldl/6 is the linear way, but it loses its place after an empty match.
all_matches(Pattern, Text, Options, Matches) :-
    compiled(Pattern, Regex, _),
    (   catch(re_foldl(not_empty, Regex, Text, Found, [], Options), empty_match, fail)
    ->  Matches = Found
    ;   matches_from(0, Pattern, Text, Matches)
    ).

not_empty(Match, [Match|Matches], Matches) :-
    (   get_dict(0, Match, _-0)
    ->  throw(empty_match)
    ;   true
    ).

matches_from(From, Pattern, Text, Matches) :-
    (   match_from(From, Pattern, Text, Match)
    ->  get_dict(0, Match, Start-Length),
        Next is Start + max(1, Length),
        Matches = [Match|Rest],
        matches_from(Next, Pattern, Text, Rest)
    ;   Matches = []
    ).

% A search may not start at the end of a text, so that one starts a character earlier.
match_from(From, Pattern, Text, Match) :-
    atom_length(Text, End),
    (   ( From < End ; From =:= 0 )
    ->  Start = From,
        Sought = Pattern
    ;   From =:= End,
        Start is End - 1,
        within('(?s:.)\\K', Pattern, '', Sought)
    ),
    compiled(Sought, Regex, _),
    re_matchsub(Regex, Text, Match, [start(Start)]).

% The brackets hold even a pattern that ends inside \Q or a comment.
within(Before, Pattern, After, Whole) :-
    atomic_list_concat([Before, '(?:', Pattern, '\\E(?x)\n)', After], Whole).

% Groups lists the key that each group has in a match, from group 0 on: its name, or its number.
compiled(Pattern, Regex, Groups) :-
    (   known_regex(Pattern, Regex, Groups)
    ->  true
    ;   catch(( compile(Pattern, Regex), groups(Pattern, Groups) ),
              error(Error, _),
              bad_pattern(Pattern, Error)),
        assertz(known_regex(Pattern, Regex, Groups))
    ).

compile(Pattern, Regex) :-
    re_compile(Pattern, Regex, [capture_type(range), ucp(true)]).

% A match reports the groups up to the last one that took part, so one is added that always does.
groups(Pattern, Groups) :-
    within('(?!)', Pattern, '|()', Probe),
    compile(Probe, Regex),
    re_matchsub(Regex, '', Match, []),
    dict_pairs(Match, _, Pairs),
    convlist(name_place(Pattern), Pairs, Places),
    keysort(Places, Names),
    length(Pairs, Count),
    Last is Count - 2,
    numlist(0, Last, Numbers),
    foldl(group_key(Match), Numbers, Groups, Names, _).

name_place(Pattern, Name-Capture, Place-Name) :-
    atom(Name),
    (   Capture = _-_,
        member(Open-Close, ['<'-'>', '\''-'\'']),
        atomic_list_concat([Open, Name, Close], Written),
        sub_atom(Pattern, Place, _, _, Written)
    ->  true
    ;   throw(error(syntax_error('a group\'s name may not end in _ and one letter'), _))
    ).

group_key(Match, Number, Key, Names0, Names) :-
    (   \+ get_dict(Number, Match, _),
        Names0 = [_-Name|Rest]
    ->  Key = Name, Names = Rest
    ;   Key = Number, Names = Names0
    ).

bad_pattern(Pattern, Error) :-
    (   Error = syntax_error(Reason)
    ->  true
    ;   Reason = 'it cannot be compiled'
    ),
    complain(usage, '"~w" is not a regular expression: ~w', [Pattern, Reason]).

complain(Kind, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    Problem =.. [Kind, Message],
    throw(htmlqs(Problem)).
