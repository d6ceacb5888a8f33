:- module(htmlqs_wire,
          [ hosted/0,
            ask/3                       % +Request, +Objects, -Reply
          ]).
:- use_module('../objects', [marked_text/3, text_of/2]).

/** <module> Talking to Python

A message is a request's name and a list of objects. It travels as one string, because every
call across the border is slow: a tag and a text for each node, in prefix order, with a separator
between. `htmlqs/engine/bridge/wire.py` reads it. The reply is the text of one term.
*/

%!  hosted is semidet.
%
%   True if this thread was started by Python, which can answer requests.

hosted :-
    nb_current(htmlqs_hosted, true).

%!  ask(+Request:atom, +Objects:list, -Reply) is det.
%
%   Send a message and wait for its reply.
%
%   @throws htmlqs(cancelled) if Python wants the running goal to stop.

ask(Request, Objects, Reply) :-
    (   hosted
    ->  true
    ;   format(atom(Message), 'this needs the htmlqs program, not plain swipl: ~w', [Request]),
        throw(htmlqs(usage(Message)))
    ),
    nodes(Objects, Tokens, []),
    length(Tokens, Count),
    send([Count, Request|Tokens], '\x1f\', Reply).

%   Python counts the pieces. If a text held the separator, it asks for one that no text holds.

send(Tokens, Separator, Reply) :-
    atomics_to_string(Tokens, Separator, Message),
    exchange(Separator, Message, Text),
    term_string(Term, Text),
    (   Term == abort
    ->  throw(htmlqs(cancelled))
    ;   Term = separate_by(Other)
    ->  send(Tokens, Other, Reply)
    ;   Reply = Term
    ).

exchange(Separator, Message, Reply) :-
    Goal =.. [htmlqs_exchange, Separator, Message, Reply],      % Python defines it.
    call(user:Goal).

nodes([], Tokens, Tokens).
nodes([Object|Objects], Tokens, Rest) :-
    (   atom(Object)
    ->  Tokens = [t, Object|More]
    ;   number(Object)
    ->  text_of(Object, Text),
        Tokens = [n, Text|More]
    ;   node(Object, Tokens, More)
    ),
    nodes(Objects, More, Rest).

node(url(Url), [u, Url|Rest], Rest).
node(comma(Text), [comma, Text|Rest], Rest).
node(marked(Text, Meaning), [Mark, Text|Rest], Rest) :-
    marked_text(marked(Text, Meaning), _, Mark).
node(amount(Number, _), Tokens, Rest) :-
    nodes([Number], Tokens, Rest).
node(no(_), [z, ''|Rest], Rest).
node(link(Label, Url), [l, Url|More], Rest) :-
    nodes([Label], More, Rest).
node(embed(Label, Url), [e, Url|More], Rest) :-
    nodes([Label], More, Rest).
node(attr(Name, Value, Joint), [Tag, Text|More], Rest) :-
    (   Joint == []
    ->  Tag = s, Text = ''
    ;   Tag = a, Text = Joint
    ),
    nodes([Name, Value], More, Rest).
node(line(Line, Members), [i, ''|More], Rest) :-
    nodes([Line], More, Inside),
    members('L', Members, Inside, Rest).
node(element(_, Object), Tokens, Rest) :-
    nodes([Object], Tokens, Rest).
node([], ['L', 0|Rest], Rest).
node([First|Others], Tokens, Rest) :-
    members('L', [First|Others], Tokens, Rest).
node(set(Members), Tokens, Rest) :-
    members('S', Members, Tokens, Rest).
node(tuple(Members), Tokens, Rest) :-
    members('T', Members, Tokens, Rest).

members(Tag, Members, [Tag, Count|More], Rest) :-
    length(Members, Count),
    nodes(Members, More, Rest).
