:- module(htmlqs_pages,
          [ source/2,                   % +Object, -Cursor
            source/3,                   % +Object, +Place, -Cursor
            each_page/2,                % +Words, -Url
            page_address/2,             % +Object, -Url
            will_open/1,                % +Object
            will_follow/1,              % +Object
            follow/1,                   % +Object
            unread_count/1,             % -Count
            note_unread/0,
            page_status/2,              % +Object, -Status
            page_type/2,                % +Object, -Type
            page_title/2,               % +Object, -Title
            page_modified/2,            % +Object, -Date
            page_bytes/2,               % +Object, -Size
            page_canonical/2,           % +Object, -Url
            page_function/3,            % +Name, +Arguments, -Result
            look_through/1,             % +View
            forget_view/1               % +View
          ]).
:- use_module('../match', [root/3]).
:- use_module('../objects', [without_fragment/2]).
:- use_module('../solve/state', [add_to/3]).
:- use_module('../values/notes', [note_no_value/2]).
:- use_module('../values/numbers', [quantity_of/3]).
:- use_module('../host/wire', [ask/3, hosted/0]).

/** <module> Pages as facts

A page is asserted when a goal first needs it. Python supplies it, cut down to the query's view,
along with any other announced pages that are ready. Under plain `swipl` the pages are the
stored_page/3 facts that `htmlqs facts` writes.

What is known of a page besides its model is info(Status, Type, Title, Modified, Bytes).
*/

:- multifile stored_page/3.             % Url, Info, Model
:- dynamic stored_page/3.

:- thread_local
    view/1,                             % View: a number for what the running query can see
    loaded/3,                           % Url, View, Model
    batch/5,                            % Start, Url, View, Members, Tail: part of a long list
    info/3,                             % Url, View, Info
    same/3,                             % Url, View, First: the page was first read as First
    answered/4,                         % Hash, View, call(Name, Url, Element, Arguments), Reply
    unknown/1,                          % Url: it could not be read
    scope/3,                            % Url, View, inside | outside
    announced/2,                        % Url, open | follow: not yet told to Python
    range/2.                            % Words, Urls: the last may be more(unread)

%!  look_through(+View:integer) is det.
%
%   Start a query. Pages that were loaded for the same view stay loaded.

look_through(View) :-
    retractall(view(_)),
    retractall(unknown(_)),
    retractall(scope(_, _, outside)),
    retractall(announced(_, _)),
    retractall(range(_, _)),
    assertz(view(View)).

%!  forget_view(+View:integer) is det.
%
%   Unload the pages of a view.

forget_view(View) :-
    retractall(loaded(_, View, _)),
    retractall(batch(_, _, View, _, _)),
    retractall(info(_, View, _)),
    retractall(same(_, View, _)),
    retractall(answered(_, View, _, _)),
    retractall(scope(_, View, _)).

%!  source(+Object, -Cursor) is semidet.
%!  source(+Object, +Place, -Cursor) is semidet.
%
%   Cursor is on the page that a URL or a link opens, or else on Object itself. Fails for a page
%   that could not be read. A page with several addresses has one place, so it counts once.

source(Object, Cursor) :-
    source(Object, [], Cursor).

source(Object, Place, Cursor) :-
    (   page_address(Object, Url)
    ->  model(Url, Model),
        first_address(Url, First),
        root(Model, [page(First)], Cursor)
    ;   Object \== no(value),
        root(Object, Place, Cursor)
    ).

first_address(Url, First) :-
    (   same(Url, View, Found),
        view(View)
    ->  First = Found
    ;   First = Url
    ).

%!  page_address(+Object, -Url:atom) is semidet.
%
%   The page that a URL or a link opens: the fragment is dropped.

page_address(url(Full), Url) :-
    without_fragment(Full, Url).
page_address(link(_, Full), Url) :-
    page_address(url(Full), Url).
page_address(embed(_, Full), Url) :-
    page_address(url(Full), Url).
page_address(element(_, Object), Url) :-
    page_address(Object, Url).

%   A page that only markup functions were expected to read comes without facts. It is read again.

model(Url, Model) :-
    opened(Url, Found),
    (   Found == later(facts)
    ->  view(View),
        retractall(loaded(Url, View, _)),
        retractall(info(Url, View, _)),
        ask(need_facts, [], _),
        model(Url, Model)
    ;   Model = Found
    ).

opened(Url, Model) :-
    (   hosted
    ->  view(View),
        (   loaded(Url, View, Found)
        ->  Model = Found
        ;   \+ unknown(Url),
            request(open, Url),
            loaded(Url, View, Found)
        ->  Model = Found
        ;   note_unread,
            fail
        )
    ;   stored_page(Url, _, Found)
    ->  Model = Found
    ;   note_unread,
        fail
    ).

%   A head without the model, so that the page is not copied just to learn that it is there.

is_loaded(Url) :-
    view(View),
    info(Url, View, _),
    !.

request(Mode, Url) :-
    findall(Other, retract(announced(Other, open)), ToOpen),
    findall(Other, retract(announced(Other, follow)), ToFollow),
    ask(Mode, [Url, ToOpen, ToFollow], Replies),
    view(View),
    store(Replies, View).

store([], _).
store([Reply|Replies], View) :-
    store_one(Reply, View),
    store(Replies, View).

store_one(page(Url, Info, Model), View) :-
    (   is_loaded(Url)
    ->  true
    ;   assertz(loaded(Url, View, Model)),
        assertz(info(Url, View, Info))
    ).
store_one(long_page(Url, Info, Text), View) :-
    (   is_loaded(Url)
    ->  true
    ;   term_to_atom(Model-Rests, Text),
        forall(( element_of(Rests, _-Spans), element_of(Spans, [Start, End]) ),
               (   ask(batch, [Url, Start, End], Members-Tail),
                   assertz(batch(Start, Url, View, Members, Tail))
               )),
        assertz((loaded(Url, View, Model) :- with_batches(Rests, Url, View))),
        assertz(info(Url, View, Info))
    ),
    ask(batches_done, [Url], _).
store_one(same(Url, First), View) :-
    assertz(same(Url, View, First)).
store_one(answers(Url, Answers), View) :-
    forall(element_of(Answers, answer(Name, Element, Arguments, Reply)),
           (   Call = call(Name, Url, Element, Arguments),
               term_hash(Call, Hash),
               assertz(answered(Hash, View, Call, Reply))
           )).
store_one(unknown(Url), _) :-
    assertz(unknown(Url)).
store_one(scope(Url, Where), View) :-
    assertz(scope(Url, View, Where)).

%   Reading and asserting a term take several times its room. So a very long list is kept in
%   batches, each with an open tail, and they are put end to end when the page is asked for.

with_batches([], _, _).
with_batches([Members-Spans|Rests], Url, View) :-
    end_to_end(Spans, Url, View, Members),
    with_batches(Rests, Url, View).

end_to_end([], _, _, []).
end_to_end([[Start, _]|Spans], Url, View, Members) :-
    once(batch(Start, Url, View, Members, Tail)),
    end_to_end(Spans, Url, View, Tail).

%!  unread_count(-Count) is det.
%!  note_unread is det.
%
%   How often a goal has failed for want of a page. Negation must not take that for a no.

unread_count(Count) :-
    add_to(htmlqs_unread, 0, Count).

note_unread :-
    add_to(htmlqs_unread, 1, _).

%!  each_page(+Words:list(atom), -Url) is nondet.
%
%   Url is url(Atom) for each source given, or else for each page of the repository. Pages that
%   are known to lack one of Words may be left out. Where a crawl is unfinished, the pages that
%   it lacks count as missed.

each_page(Words, url(Url)) :-
    (   \+ hosted
    ->  stored_page(Url, _, _)
    ;   range(Words, Range)
    ->  in_range(Range, Url)
    ;   ask(range, Words, Range),
        assertz(range(Words, Range)),
        forall(( element_of(Range, Each), atom(Each) ), will_open(url(Each))),
        in_range(Range, Url)
    ).

in_range(Range, Url) :-
    element_of(Range, Each),
    (   Each = more(unread)
    ->  note_unread,
        fail
    ;   Url = Each
    ).

element_of([First|Rest], Element) :-
    (   Element = First
    ;   element_of(Rest, Element)
    ).

%!  will_open(+Object) is det.
%!  will_follow(+Object) is det.
%
%   Announce that a page is about to be needed, by a plain rule or by a recursive one, so that
%   it is fetched while others are.

will_open(Object) :-
    announce(Object, open).

will_follow(Object) :-
    announce(Object, follow).

announce(Object, Mode) :-
    (   hosted,
        page_address(Object, Url),
        \+ is_loaded(Url),
        \+ announced(Url, Mode),
        \+ ( Mode == follow, scope(Url, _, outside) )
    ->  assertz(announced(Url, Mode))
    ;   true
    ).

%!  follow(+Object) is semidet.
%
%   True unless Object opens a page that is out of a recursive rule's scope.

follow(Object) :-
    (   hosted,
        page_address(Object, Url)
    ->  view(View),
        (   scope(Url, View, Where)
        ->  true
        ;   is_loaded(Url)
        ->  ask(scope, [Url], Where),
            store_one(scope(Url, Where), View)
        ;   request(follow, Url),
            once(scope(Url, View, Where))
        ),
        (   Where == inside
        ->  true
        ;   note_unread,
            fail
        )
    ;   true
    ).

%!  page_status(+Object, -Status) is semidet.
%!  page_type(+Object, -Type) is semidet.
%!  page_title(+Object, -Title) is semidet.
%!  page_modified(+Object, -Date) is semidet.
%!  page_bytes(+Object, -Size) is semidet.
%
%   What is known of the page that a URL or a link opens.

page_status(Object, Status) :-
    page_info(Object, 1, Status).

page_type(Object, Type) :-
    page_info(Object, 2, Type).

page_title(Object, Title) :-
    page_info(Object, 3, Title).

page_modified(Object, Date) :-
    page_info(Object, 4, Text),
    (   atom(Text)
    ->  Date = marked(Text, date(text))
    ;   Date = Text
    ).

page_bytes(Object, Size) :-
    page_info(Object, 5, Bytes),
    (   number(Bytes)
    ->  quantity_of('1 B', _, Unit),    % So that it can be set against `10 kB`.
        Size = amount(Bytes, Unit)
    ;   Size = Bytes
    ).

%!  page_canonical(+Object, -Url) is semidet.
%
%   Url is the first address by which this run read the page that Object opens.

page_canonical(Object, Canonical) :-
    page_info(Object, 1, _),
    (   page_address(Object, Url)
    ->  first_address(Url, First),
        Canonical = url(First)
    ;   Canonical = no(value)
    ).

page_info(no(value), _, Value) :-
    !,
    Value = no(value).
page_info(Object, _, _) :-
    \+ page_address(Object, _),
    !,
    note_no_value(address, Object),
    fail.
page_info(Object, Field, Value) :-
    page_address(Object, Url),
    (   hosted,
        is_loaded(Url)
    ->  true
    ;   opened(Url, _)
    ),
    (   view(View),
        info(Url, View, Info)
    ->  true
    ;   once(stored_page(Url, Info, _))
    ),
    arg(Field, Info, Value).

%!  page_function(+Name:atom, +Arguments:list, -Result) is semidet.
%
%   A function that Python answers from a page's markup, such as css(). The first argument is
%   a URL, a link or an element that css() returned. Most replies came with the page.

page_function(Name, [Subject|Arguments], Result) :-
    (   Subject == no(value)
    ->  Result = Subject
    ;   Subject = [First|_]
    ->  page_function(Name, [First|Arguments], Result)
    ;   subject(Subject, url(Full), Element),
        without_fragment(Full, Url),
        Call = call(Name, Url, Element, Arguments),
        term_hash(Call, Hash),
        (   view(View),
            answered(Hash, View, Call, Found)
        ->  Reply = Found
        ;   ask(function, [Name, url(Full), Element|Arguments], Reply)
        ),
        (   Reply == unread
        ->  note_unread,
            fail
        ;   Reply = value(Value)
        ->  Result = Value
        ;   Reply = again(Answers)
        ->  view(View),
            store_one(answers(Url, Answers), View),
            page_function(Name, [Subject|Arguments], Result)
        ;   Reply = elements(Pairs)
        ->  first_address(Url, Page),
            elements(Pairs, Page, Result)
        ;   note_no_value(Name, Subject),
            fail
        )
    ).

elements([], _, []).
elements([Number-Object|Pairs], Url, [element(element(Url, Number), Object)|Elements]) :-
    elements(Pairs, Url, Elements).

subject(element(element(Url, Number), _), url(Url), Number) :-
    !.
subject(Object, url(Full), no(value)) :-
    page_status(Object, _),
    (   Object = url(Full)
    ->  true
    ;   arg(2, Object, Full)
    ).
