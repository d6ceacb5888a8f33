:- module(htmlqs_regex,
          [ regex_extract/3,            % +Text, +Pattern, -Matches
            regex_replace/4             % +Text, +Pattern, +Template, -Pieces
          ]).

/** <module> Regular expressions on atoms

Patterns are PCRE's, with `\w`, `\d` and `\b` knowing all of Unicode. A pattern that is wrong throws
htmlqs(usage(Message)), and one that backtracks without end throws htmlqs(limit(Message)).
*/

:- autoload(library(apply), [convlist/3, foldl/4, foldl/5, maplist/3]).
:- autoload(library(lists), [member/2, nth0/3, numlist/3]).
:- autoload(library(pcre), [re_compile/3, re_foldl/6, re_matchsub/4]).

:- thread_local known_groups/2, known_searcher/3.

%!  regex_extract(+Text, +Pattern, -Matches) is det.
%
%   Every match that is not empty; of a pattern with groups, what the first group took.

regex_extract(Text, Pattern, Matches) :-
    checked(Pattern, Groups),
    (   Groups = [_, Group|_]
    ->  true
    ;   Group = 0
    ),
    matches(filled, Pattern, [Group], Text, Found),
    convlist(taken(Group), Found, Matches).

taken(Group, match(_, Groups), Atom) :-
    get_dict(Group, Groups, String),
    String \== "",
    atom_string(Atom, String).

%!  regex_replace(+Text, +Pattern, +Template, -Pieces) is det.
%
%   Pieces spell Text with Template for every match. There, `$1`, `\1` and `${name}` are groups,
%   `$0` is the match, and `$$` is a dollar sign.

regex_replace(Text, Pattern, Template, Pieces) :-
    checked(Pattern, Groups),
    atom_codes(Template, Codes),
    template(Groups, Parts, Codes, []),
    (   Parts == []
    ->  Which = filled
    ;   Which = all
    ),
    findall(Group, member(group(Group), Parts), Used),
    matches(Which, Pattern, Used, Text, Found),
    replaced(Found, Text, Parts, 0, Pieces).

replaced([], Text, _, From, [Rest]) :-
    sub_atom(Text, From, _, 0, Rest).
replaced([Match|Matches], Text, Parts, From, [Kept|Pieces]) :-
    Match = match(Start-End, _),
    Between is max(0, Start - From),
    sub_atom(Text, From, Between, _, Kept),
    foldl(piece(Match), Parts, Pieces, Rest),
    replaced(Matches, Text, Parts, End, Rest).

piece(Match, Part, [Piece|Rest], Rest) :-
    (   Part = group(Group)
    ->  (   taken(Group, Match, Piece)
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

% Each is match(Start-End, Groups). Which is `all`, or `filled` for those that are not empty.
matches(Which, Pattern, Used, Text, Matches) :-
    economical(Pattern, Used, Text, Sought),
    catch(all_matches(Which, Sought, Text, Matches),
          error(resource_error(match_limit), _),
          complain(limit, 'the regular expression "~w" takes too long to match', [Pattern])).

% A look-ahead such as `(?=(.*))` would scan and copy the rest of the text at every match. In a text
% of one line, `(?s)` changes nothing but lets `.*` jump to the end. And a second round of the
% pattern empties the groups that are not Used: `(?|` gives both rounds the same group numbers.
economical(Pattern, Used, Text, Sought) :-
    (   sub_atom(Pattern, _, _, _, '(?=')
    ->  (   split_string(Text, '\n\r', '', [_]) -> Flags = '(?s)' ; Flags = '' ),
        checked(Pattern, [_|Groups]),
        maplist(emptied(Used), Groups, Resets),
        within('(?|(?(<again_S_S>)(*F))', Pattern, '(?<again_S_S>)|(?(<again_S_S>)|(*F))', First),
        atomic_list_concat([Flags, First|Resets], Rounds),
        atom_concat(Rounds, '){2}', Sought)
    ;   Sought = Pattern
    ).

emptied(Used, Group, Reset) :-
    (   memberchk(Group, Used) -> Reset = '(){0}' ; Reset = '()' ).

% Only re_foldl/6 reads the text just once. It loses its place after an empty match where a search
% starts, so such a match takes the next character with it. The end of the text has none to take.
all_matches(filled, Pattern, Text, Matches) :-
    searcher('', Pattern, '', Regex),
    re_foldl(add_match(Pattern), Regex, Text, Matches, [], [empty(false)]).
all_matches(all, Pattern, Text, Matches) :-
    searcher('', Pattern, '(?:\\G(?<passed_S_S>(?s:.))|(?!\\G))', Regex),
    re_foldl(add_match(Pattern), Regex, Text, Found, Last, []),
    (   match_at_end(Pattern, Text, Groups)
    ->  add_match(Pattern, Groups, Last, [])
    ;   Last = []
    ),
    once_each(Found, Matches).

% A search may not start at the end of a text, so this one starts a character earlier.
match_at_end(Pattern, Text, Groups) :-
    atom_length(Text, Length),
    (   Length =:= 0
    ->  Start-Before = 0-''
    ;   Start is Length - 1,
        Before = '(?s:.)\\K'
    ),
    searcher(Before, Pattern, '', Regex),
    re_matchsub(Regex, Text, Groups, [start(Start)]).

add_match(Pattern, Found, [match(Start-End, Groups)|Matches], Matches) :-
    (   get_dict(end_R, Found, Reached-_)
    ->  true
    ;   complain(usage, '"~w" ends a match early, as (*ACCEPT) does, which is not supported',
                 [Pattern])
    ),
    (   get_dict(passed_S, Found, Passed),
        Passed \== ""
    ->  put_dict(0, Found, "", Groups),
        End is Reached - 1
    ;   Groups = Found,
        End = Reached
    ),
    get_dict(0, Groups, Whole),
    string_length(Whole, Length),
    Start is End - Length.

% An empty match is found again by the search that starts there.
once_each([], []).
once_each([Match|Matches], Kept) :-
    (   Match = match(At-At, _),
        Matches = [match(At-At, _)|_]
    ->  Kept = Rest
    ;   Kept = [Match|Rest]
    ),
    once_each(Matches, Rest).

% Groups come as strings, and one last group says where the match ends. To give a place before the
% last that it gave, the library would count characters from the start of the text again.
% It takes a type off the end of each name; what is left is no name that a pattern may use.
searcher(Before, Pattern, After, Regex) :-
    (   known_searcher(Pattern, Before-After, Known)
    ->  Regex = Known
    ;   atom_concat(After, '(?<end_R_R>)', Marked),
        within(Before, Pattern, Marked, Whole),
        catch(re_compile(Whole, Regex, [capture_type(string), ucp(true)]),
              error(Error, _),
              bad_pattern(Pattern, Error)),
        assertz(known_searcher(Pattern, Before-After, Regex))
    ).

% The brackets hold even a pattern that ends inside \Q or a comment.
within(Before, Pattern, After, Whole) :-
    atomic_list_concat([Before, '(?:', Pattern, '\\E(?x)\n)', After], Whole).

% Groups lists the key that each group has in a match, from group 0 on: its name, or its number.
checked(Pattern, Groups) :-
    (   known_groups(Pattern, Known)
    ->  Groups = Known
    ;   catch(( compile(Pattern, _), groups(Pattern, Groups) ),
              error(Error, _),
              bad_pattern(Pattern, Error)),
        assertz(known_groups(Pattern, Groups))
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
