:- module(htmlqs_services,
          [ service/4,                  % +Name, +Route, +Arguments, -Result
            will_look_at/1,             % +Object
            page_search/2,              % +Words, -Url
            page_mentions/2,            % +Url, +Words
            page_keywords/2,            % +Url, -Keywords
            page_relevance/3,           % +Url, +Words, -Score
            page_collected/2,           % +Url, -Date
            page_rank/2,                % +Url, -Rank
            similar_words/3,            % +Word, +Count, -Terms
            cooccurring_words/3,        % +Word, +Count, -Terms
            word_is_a/2,                % +Word, +Kind
            words_alike/2,              % +Word, +Other
            picture_details/2,          % +Image, -Details
            picture_likeness/3,         % +Image, +Other, -Likeness
            pictures_alike/2,           % +Image, +Other
            picture_objects/2,          % +Image, -Objects
            object_placed/3             % +Object, +Relation, +Other
          ]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- use_module('site/contents', [holds/4, listed/4, picked/5]).
:- use_module('site/graph', [graph_function/3]).
:- use_module(objects, [sole/2, text_of/2]).
:- use_module('site/pages', [note_unread/0, page_address/2]).
:- use_module('values/notes', [note_no_value/2]).
:- use_module('values/plain', [from_plain/2, plain/2]).
:- use_module('solve/state', [state_trie/2]).
:- use_module('values/text', [contains/2, occurrences/3]).
:- use_module('host/wire', [ask/3]).

/** <module> Search, words and pictures

The functions that need more than their arguments and a page's model. Most are answered by Python,
in `htmlqs/engine/functions/`. Each question is asked once in a query, and the reply to one about a
page also answers for the pages that are likely to come next.
*/

%!  service(+Name:atom, +Route:atom, +Arguments:list, -Result) is semidet.
%
%   Route is the function's, in `htmlqs/rules/functions.py`. Fails for a page or a picture that
%   could not be read, and for a text in the place of one: only a URL or a link opens anything.

service(Name, Route, Arguments, Result) :-
    (   memberchk(no(value), Arguments)
    ->  Result = no(value)
    ;   routed(Route, Name, Arguments, Result)
    ).

routed(contents, Name, [Page|Objects], Result) =>
    not_an_element(Name, Page),
    page_of(Page, Url),
    maplist(text_of, Objects, Ids),
    of_contents(Name, Url, Ids, Result).
routed(graph, Name, Arguments, Result) =>
    graph_function(Name, Arguments, Result).
routed(each_page, Name, [Page|Others], Result) =>
    page_of(Page, Url),
    page_reply(Name, Url, Others, Reply),
    result(Reply, Result).
routed(picture, Name, Images, Result) =>
    maplist(address, Images, Urls),
    routed(corpus, Name, Urls, Result).
routed(_, Name, Arguments, Result) =>
    reply(Name, Arguments, Reply),
    (   Reply == none
    ->  Arguments = [Subject|_],
        note_no_value(Name, Subject),
        fail
    ;   result(Reply, Result)
    ).

page_of(Object, Url) :-
    address(Object, Full),
    page_address(url(Full), Url).

of_contents(holds, Url, [Outer, Inner], Result) => holds(Url, Outer, Inner, Result).
of_contents(piece, Url, [Outer, Row, Column], Result) => picked(Url, Outer, Row, Column, Result).
of_contents(Name, Url, [], Result) => listed(Name, Url, '', Result).
of_contents(Name, Url, [Outer], Result) => listed(Name, Url, Outer, Result).

not_an_element(Name, Page) :-
    (   ( Page = element(_, _) ; Page = [element(_, _)|_] )
    ->  format(atom(Message), '~w takes a page\'s URL, not an element that css() found', [Name]),
        throw(htmlqs(usage(Message)))
    ;   true
    ).

%!  will_look_at(+Object) is det.
%
%   Announce that a picture is about to be needed, so that it is fetched while others are.

will_look_at(Object) :-
    (   address(Object, Url),
        sub_atom(Url, 0, _, _, http)
    ->  reply(will_look_at, [Url], _)
    ;   true
    ).

%   A picture's address keeps its fragment, which may pick a region.

address(Object, Url) :-
    sole(Object, Inner),
    own_address(Inner, Url).

own_address(url(Url), Url).
own_address(link(_, Url), Url).
own_address(embed(_, Url), Url).
own_address(attr(_, Value, _), Url) :-
    address(Value, Url).

reply(Name, Arguments, Reply) :-
    state_trie(htmlqs_services, Known),
    (   trie_lookup(Known, Name-Arguments, Reply)
    ->  true
    ;   asked(service, [Name|Arguments], Reply),
        trie_update(Known, Name-Arguments, Reply)
    ).

page_reply(Name, Url, Others, Reply) :-
    state_trie(htmlqs_services, Known),
    (   trie_lookup(Known, Name-Others-Url, Reply)
    ->  true
    ;   asked(page_service, [Name, Url|Others], Replies),
        keep(Replies, Known, Name-Others),
        Replies = [_-Reply|_]
    ).

%   Python only finds passages that may have a phrase. Before it replies, it has them judged here.

asked(Request, Objects, Reply) :-
    ask(Request, Objects, Said),
    (   Said = count(Literals, Texts, How)
    ->  with_gaps(Literals, Pattern),
        maplist(counted(How, Pattern), Texts, Counts),
        asked(counted, Counts, Reply)
    ;   Reply = Said
    ).

with_gaps([Literal|Literals], Pattern) :-
    (   Literal == ''
    ->  Pattern = Rest
    ;   Pattern = [Literal|Rest]
    ),
    (   Literals == []
    ->  Rest = []
    ;   Rest = [gap(_)|More],
        with_gaps(Literals, More)
    ).

counted(all, Pattern, Text, Count) :-
    occurrences(Text, Pattern, Count).
counted(once, Pattern, Text, Count) :-
    (   contains(Text, Pattern)
    ->  Count = 1
    ;   Count = 0
    ).

keep([], _, _).
keep([Url-Reply|Replies], Known, Call) :-
    trie_update(Known, Call-Url, Reply),
    keep(Replies, Known, Call).

result(value(Result), Result).
result(partial(Result), Result) :-
    note_unread.
result(unread, _) :-
    note_unread,
    fail.

%   The predicates below take and give plain terms, as prolog/values/plain.pl describes them.

plainly(Name, Route, Arguments, Plain) :-
    maplist(from_plain, Arguments, Objects),
    service(Name, Route, Objects, Result),
    plain(Result, Plain).

%!  page_search(+Words, -Url:atom) is nondet.
%!  page_mentions(+Url:atom, +Words) is semidet.
%!  page_relevance(+Url:atom, +Words, -Score:number) is semidet.
%
%   Words is a phrase, in which `*` is any run of characters, or a list of phrases for any of them.

page_search(Words, Url) :-
    plainly(search, corpus, [Words], Urls),
    member(Url, Urls).

page_mentions(Url, Words) :-
    plainly(mentions, each_page, [Url, Words], 1).

page_relevance(Url, Words, Score) :-
    plainly(relevance, each_page, [Url, Words], Score).

%!  page_keywords(+Url:atom, -Keywords:list(atom)) is semidet.
%!  page_collected(+Url:atom, -Date:atom) is semidet.
%!  page_rank(+Url:atom, -Rank:number) is semidet.

page_keywords(Url, Keywords) :-
    plainly(keywords, each_page, [Url], Keywords).

page_collected(Url, Date) :-
    plainly(collected, each_page, [Url], Date).

page_rank(Url, Rank) :-
    plainly(rank, each_page, [Url], Rank).

%!  similar_words(+Word, +Count:integer, -Terms:list(atom)) is det.
%!  cooccurring_words(+Word, +Count:integer, -Terms:list(atom)) is det.
%
%   Terms that the pages use: the nearest to Word in WordNet, or the most tied to Word's pages.

similar_words(Word, Count, Terms) :-
    plainly(similar, corpus, [Word, Count], Terms).

cooccurring_words(Word, Count, Terms) :-
    plainly(cooccurring, corpus, [Word, Count], Terms).

%!  word_is_a(+Word, +Kind) is semidet.
%!  words_alike(+Word, +Other) is semidet.
%
%   By WordNet. Word may also be one of the objects in a picture.

word_is_a(Word, Kind) :-
    plainly(is_a, python, [Word, Kind], 1).

words_alike(Word, Other) :-
    plainly(s_like, python, [Word, Other], 1).

%!  picture_details(+Image, -Details:list) is semidet.
%!  picture_likeness(+Image, +Other, -Likeness:number) is semidet.
%!  pictures_alike(+Image, +Other) is semidet.
%!  picture_objects(+Image, -Objects:list(list)) is semidet.
%
%   An image is a URL or link(Label, Url). Details and each of Objects are lists of Name=Value.

picture_details(Image, Details) :-
    plainly(picture, picture, [Image], Details).

picture_likeness(Image, Other, Likeness) :-
    plainly(likeness, picture, [Image, Other], Likeness).

pictures_alike(Image, Other) :-
    plainly(looks_like, picture, [Image, Other], 1).

picture_objects(Image, Objects) :-
    plainly(objects, picture, [Image], Objects).

%!  object_placed(+Object, +Relation, +Other) is semidet.
%
%   Relation is `left`, `right`, `above` or `below`.

object_placed(Object, Relation, Other) :-
    plainly(placed, python, [Object, Relation, Other], 1).
