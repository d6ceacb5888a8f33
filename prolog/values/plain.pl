:- module(htmlqs_plain,
          [ plain/2,                    % +Object, -Plain
            plain_text/2,               % +Object, -Atom
            as_handed_out/2,            % +Atom, -Text
            from_plain/2                % +Plain, -Object
          ]).
:- use_module('../objects', [text_of/2, written_like/3]).
:- autoload(library(apply), [maplist/3]).

/** <module> Objects as hand-written Prolog sees them

Texts and URLs are atoms. The rest are link(Label, Url), Name=Value, lists and numbers, and
`null` stands for an empty variable.

An atom cannot say that it is from a page that writes 1.234,5 or 03/04/2024. So each thread remembers
the mark that a text had when it was last handed out, and gives it back when the text returns.
*/

:- thread_local handed_out/2.           % Atom, Object

%!  plain(+Object, -Plain) is det.

plain(Object, Plain) :-
    (   atomic(Object)
    ->  ignore(retract(handed_out(Object, _))),
        Plain = Object
    ;   plain_compound(Object, Found),
        Plain = Found
    ).

plain_compound(comma(Text), Text) :-
    remember(Text, comma(Text)).
plain_compound(marked(Text, Mark), Text) :-
    (   atom(Mark)
    ->  remember(Text, marked(Text, Mark))
    ;   true
    ).
plain_compound(amount(Number, _), Number).
plain_compound(url(Url), Url).
plain_compound(no(_), null).
plain_compound(link(Label, Url), link(Plain, Url)) :-
    plain(Label, Plain).
plain_compound(embed(Label, Url), link(Plain, Url)) :-
    plain(Label, Plain).
plain_compound(attr(Name, Value, _), PlainName=PlainValue) :-
    plain(Name, PlainName),
    plain(Value, PlainValue).
plain_compound(element(_, Object), Plain) :-
    plain(Object, Plain).
plain_compound(line(Text, _), Plain) :-
    plain(Text, Plain).
plain_compound([First|Rest], Plain) :-
    maplist(plain, [First|Rest], Plain).
plain_compound(set(Members), Plain) :-
    maplist(plain, Members, Plain).
plain_compound(tuple(Members), Plain) :-
    maplist(plain, Members, Plain).

%!  plain_text(+Object, -Atom) is det.
%!  as_handed_out(+Atom, -Text) is det.
%
%   The text of an object, for a hand-written program; and such a text, with its mark again.

plain_text(Object, Atom) :-
    text_of(Object, Text),
    written_like(Object, Text, Marked),
    plain(Marked, Atom).

as_handed_out(Atom, Text) :-
    (   handed_out(Atom, Marked)
    ->  Text = Marked
    ;   Text = Atom
    ).

remember(Text, Object) :-
    retractall(handed_out(Text, _)),
    assertz(handed_out(Text, Object)).

%!  from_plain(+Plain, -Object) is det.
%
%   An atom that spells a web or file URL is that URL. A term of another kind becomes its text.

from_plain(Plain, no(value)) :-
    var(Plain),
    !.
from_plain(Plain, Plain) :-
    number(Plain),
    !.
from_plain(Plain, Objects) :-
    is_list(Plain),
    !,
    maplist(from_plain, Plain, Objects).
from_plain(link(Label, Url), link(Object, Url)) :-
    atom(Url),
    !,
    from_plain(Label, Object).
from_plain(Name=Value, attr(NameObject, ValueObject, ': ')) :-
    !,
    from_plain(Name, NameObject),
    from_plain(Value, ValueObject).
from_plain(Plain, Object) :-
    format(atom(Text), '~w', [Plain]),
    (   is_url(Text)
    ->  Object = url(Text)
    ;   as_handed_out(Text, Object)
    ).

is_url(Text) :-
    (   sub_atom(Text, 0, _, _, 'http://')
    ;   sub_atom(Text, 0, _, _, 'https://')
    ;   sub_atom(Text, 0, _, _, 'file://')
    ),
    \+ sub_atom(Text, _, _, _, ' '),
    !.
