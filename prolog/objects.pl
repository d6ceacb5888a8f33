:- module(htmlqs_objects,
          [ without_fragment/2,         % +Url, -Page
            text_of/2,                  % +Object, -Atom
            marked_text/3,              % +Object, -Atom, -Mark
            mark_of/2,                  % +Object, -Mark
            written_like/3,             % +Source, +Atom, -Text
            decimal_comma/1,            % +Object
            members_of/2,               % +Object, -Members
            sole/2                      % +Object, -Inner
          ]).

/** <module> HTML-CM objects as terms

| Term                      | Object                                                          |
|---------------------------|-----------------------------------------------------------------|
| an atom                   | a text                                                          |
| comma(Atom)               | a text with `.` or `,` between digits, whose column or language writes 1.234,5 |
| marked(Atom, Order)       | a text with a date in digits, whose column or language puts it in the Order `dmy`, `mdy` or `ymd` |
| marked(Atom, Language)    | a text with a month such as `listopad`, which the Language `hr` reads in one way and `pl` in another |
| marked(Atom, Value)       | a computed date or quantity: its text, and its exact value (see values/dates.pl and values/units.pl) |
| url(Atom)                 | a URL                                                           |
| link(Label, Atom)         | a link that a reader can follow                                 |
| embed(Label, Atom)        | an image's source or a form's action                            |
| attr(Name, Value, Joint)  | an attribute; Joint is the atom between the two in the page's text, or `[]` where the name is no part of that text |
| a list                    | a list of blocks                                                |
| line(Text, Members)       | a list made from one line, with that line's text                |
| set(Members)              | a set that a head gathered                                      |
| tuple(Members)            | an ordered row of a head                                        |
| element(Id, Object)       | what css() returns: Object, and the element it was made from    |
| a number                  | a computed number: an integer or a rational, seldom a float     |
| amount(Number, Unit)      | a computed number that prints as Number, and keeps its unit for later steps |
| no(value)                 | what optional(...) leaves in a variable that it did not bind    |

A page that was cut down to what a query can see also has members deeper(Object), which stood
further down. Only a search at any depth looks into those.
*/

:- autoload(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

%!  text_of(+Object, -Atom) is det.
%
%   What a reader would copy. A fraction is written in decimals: exactly if they end, and else to
%   28 significant digits.

text_of(Object, Text) :-
    (   atom(Object)
    ->  Text = Object
    ;   number(Object)
    ->  number_text(Object, Text)
    ;   compound_text(Object, Text)
    ).

compound_text(comma(Text), Text).
compound_text(marked(Text, _), Text).
compound_text(amount(Number, _), Text) :- number_text(Number, Text).
compound_text(url(Text), Text).
compound_text(link(Label, _), Text) :- text_of(Label, Text).
compound_text(embed(Label, _), Text) :- text_of(Label, Text).
compound_text(line(Line, _), Text) :- text_of(Line, Text).
compound_text(element(_, Object), Text) :- text_of(Object, Text).
compound_text(set(Members), Text) :- compound_text(Members, Text).
compound_text(tuple(Members), Text) :- compound_text(Members, Text).
compound_text(no(_), '').
compound_text(deeper(_), '').
compound_text([], '').
compound_text([Member|Members], Text) :-
    texts([Member|Members], Texts),
    atomic_list_concat(Texts, ' ', Text).
compound_text(attr(Name, Value, Joint), Text) :-
    (   Joint == []
    ->  text_of(Value, Text)
    ;   text_of(Name, Before),
        text_of(Value, After),
        atomic_list_concat([Before, Joint, After], Joined),
        without_outer_spaces(Joined, Text)
    ).

texts([], []).
% A form's action and method are no part of what a reader sees.
texts([attr('Action', embed('', _), []), attr('Method', _, [])], Texts) :-
    !,
    Texts = [].
texts([Member|Members], Texts) :-
    text_of(Member, Text),
    (   Text == ''
    ->  Texts = Rest
    ;   Texts = [Text|Rest]
    ),
    texts(Members, Rest).

without_outer_spaces(Padded, Text) :-
    (   (   atom_concat(' ', Shorter, Padded)
        ;   atom_concat(Shorter, ' ', Padded)
        )
    ->  without_outer_spaces(Shorter, Text)
    ;   Text = Padded
    ).

number_text(Number, Text) :-
    (   rational(Number, _, Denominator),
        Denominator > 1
    ->  decimal_places(Number, Denominator, Places),
        decimals(Number, Places, Text)
    ;   format(atom(Text), '~w', [Number])
    ).

decimal_places(Number, Denominator, Places) :-
    Enough is msb(Denominator),
    (   10^Enough mod Denominator =:= 0
    ->  Places = Enough
    ;   Scale is Enough + 1,
        Scaled is truncate(abs(Number) * 10^Scale),
        atom_length(Scaled, Digits),
        Places is max(0, 28 - (Digits - Scale))
    ).

decimals(Number, Places, Text) :-
    Scaled is round(abs(Number) * 10^Places),
    Whole is Scaled // 10^Places,
    Marked is 10^Places + Scaled mod 10^Places,     % The leading 1 holds the zeros after it.
    (   Number < 0
    ->  Sign = (-)
    ;   Sign = ''
    ),
    number_string(Marked, Padded),
    split_string(Padded, "", "0", [Short]),
    sub_atom(Short, 1, _, 0, Fraction),
    (   Fraction == ''
    ->  atomic_list_concat([Sign, Whole], Text)
    ;   atomic_list_concat([Sign, Whole, '.', Fraction], Text)
    ).

%!  marked_text(+Object, -Atom, -Mark) is semidet.
%
%   Object is a text that says how it reads. Mark is `comma`, `dmy`, `mdy`, `ymd`, or for a text
%   that a query computed, `date` or `quantity`.

marked_text(comma(Text), Text, comma).
marked_text(marked(Text, Meaning), Text, Mark) :-
    functor(Meaning, Mark, _).

%!  written_like(+Source, +Atom, -Text) is det.
%
%   Text is Atom, which was derived from Source, marked so that its numbers and dates read as
%   those of Source do.

written_like(Source, Atom, Text) :-
    (   compound(Source),
        mark_of(Source, Mark),
        (   language_mark(Mark),
            member(Month, [lis, lip, srp]),
            sub_atom_icasechk(Atom, _, Month)
        ->  Text = marked(Atom, Mark)
        ;   ( Mark == comma ; language_mark(Mark) )
        ->  separated_digits([',', '.', /, -], Atom),
            Text = comma(Atom)
        ;   separated_digits([/, '.', -], Atom),
            Text = marked(Atom, Mark)
        )
    ->  true
    ;   Text = Atom
    ).

%!  decimal_comma(+Object) is semidet.
%
%   The text of Object has numbers in a language that writes 1.234,5.

decimal_comma(Object) :-
    mark_of(Object, Mark),
    ( Mark == comma ; language_mark(Mark) ),
    !.

language_mark(hr).
language_mark(pl).

%!  mark_of(+Object, -Mark) is nondet.
%
%   Some of the text of Object came from its page with this Mark: `comma`, an order or a language.

mark_of(comma(_), comma).
mark_of(marked(_, Mark), Mark) :- atom(Mark).
mark_of(line(Text, _), Mark) :- mark_of(Text, Mark).
mark_of(link(Label, _), Mark) :- mark_of(Label, Mark).
mark_of(embed(Label, _), Mark) :- mark_of(Label, Mark).
mark_of(element(_, Object), Mark) :- mark_of(Object, Mark).
mark_of(set(Members), Mark) :- mark_of(Members, Mark).
mark_of(tuple(Members), Mark) :- mark_of(Members, Mark).
mark_of([Member|Members], Mark) :- ( mark_of(Member, Mark) ; mark_of(Members, Mark) ).
mark_of(attr(Name, Value, Joint), Mark) :-
    ( mark_of(Value, Mark) ; Joint \== [], mark_of(Name, Mark) ).

separated_digits(Separators, Atom) :-
    member(Separator, Separators),
    sub_atom(Atom, Before, 1, _, Separator),
    digit_at(Before, Atom),
    After is Before + 2,
    digit_at(After, Atom),
    !.

digit_at(Index, Atom) :-
    string_code(Index, Atom, Code),
    Code >= 0'0,
    Code =< 0'9.

%!  members_of(+Object, -Members) is det.
%
%   The members of any kind of list. no(value) has none, and any other object is a list of one.

members_of(Object, Members) :-
    (   listed(Object, All)
    ->  shallow(All, Members)
    ;   Object == no(value)
    ->  Members = []
    ;   Members = [Object]
    ).

listed([], []).
listed([Member|Members], [Member|Members]).
listed(line(_, Members), Members).
listed(set(Members), Members).
listed(tuple(Members), Members).
listed(element(_, Object), Members) :- listed(Object, Members).

shallow([], []).
shallow([Member|Members], Kept) :-
    (   Member = deeper(_)
    ->  Kept = Rest
    ;   Kept = [Member|Rest]
    ),
    shallow(Members, Rest).

%!  sole(+Object, -Inner) is det.
%
%   Inner is Object without the elements and lists of one around it.

sole(Object, Inner) :-
    (   wraps(Object, Wrapped)
    ->  sole(Wrapped, Inner)
    ;   Inner = Object
    ).

wraps(element(_, Object), Object).
wraps([Object], Object).
wraps(set([Object]), Object).
wraps(tuple([Object]), Object).

%!  without_fragment(+Url:atom, -Page:atom) is det.

without_fragment(Url, Page) :-
    (   sub_atom(Url, Before, _, _, '#')
    ->  sub_atom(Url, 0, Before, _, Page)
    ;   Page = Url
    ).
