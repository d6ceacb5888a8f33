:- module(htmlqs_plain,
          [ plain/2,                    % +Object, -Plain
            from_plain/2                % +Plain, -Object
          ]).
:- autoload(library(apply), [maplist/3]).

/** <module> Objects as hand-written Prolog sees them

Texts and URLs are atoms. The rest are link(Label, Url), Name=Value, lists and numbers, and
`null` stands for an empty variable.
*/

%!  plain(+Object, -Plain) is det.

plain(Object, Plain) :-
    (   atomic(Object)
    ->  Plain = Object
    ;   plain_compound(Object, Found),
        Plain = Found
    ).

plain_compound(comma(Text), Text).
plain_compound(marked(Text, _), Text).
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
    ;   Object = Text
    ).

is_url(Text) :-
    (   sub_atom(Text, 0, _, _, 'http://')
    ;   sub_atom(Text, 0, _, _, 'https://')
    ;   sub_atom(Text, 0, _, _, 'file://')
    ),
    \+ sub_atom(Text, _, _, _, ' '),
    !.
