:- module(htmlqs_services,
          [ service/3,                  % +Name, +Arguments, -Result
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
:- use_module('site/contents', [holds/4, is_listed/1, listed/4, picked/5]).
:- use_module('site/graph', [graph_function/3]).
:- use_module(objects, [sole/2, text_of/2]).
:- use_module('site/pages', [note_unread/0, page_address/2]).
:- use_module('values/plain', [from_plain/2, plain/2]).
:- use_module('solve/state', [state_trie/2]).
:- use_module('values/text', [contains/2, occurrences/3]).
:- use_module('host/wire', [ask/3]).

/** <module> Search, words and pictures

Python answers these, in `htmlqs/engine/services.py`, but for those of contents.pl and graph.pl. Each question is asked once in a query, and
the reply to one about a page also answers for the pages that are likely to come next.
*/

%!  service(+Name:atom, +Arguments:list, -Result) is semidet.
%
%   A function of kind `service`. Fails for a page or a picture that could not be read, and for a
%   text in the place of one: only a URL or a link opens anything.

service(Name, Arguments, Result) :-
    (   memberchk(no(value), Arguments)
    ->  Result = no(value)
    ;   ( is_listed(Name) ; memberchk(Name, [holds, piece]) )
    ->  Arguments = [Page|Objects],
        not_an_element(Name, Page),
        address(Page, Full),
        page_address(url(Full), Url),
        maplist(text_of, Objects, Ids),
        of_contents(Name, Url, Ids, Result)
    ;   memberchk(Name, [linked, linking, addresses])
    ->  graph_function(Name, Arguments, Result)
    ;   of_page(Name)
    ->  Arguments = [Page|Others],
        address(Page, Full),
        page_address(url(Full), Url),
        page_reply(Name, Url, Others, Reply),
        result(Reply, Result)
    ;   (   of_pictures(Name)
        ->  maplist(address, Arguments, Given)
        ;   Given = Arguments
        ),
        reply(Name, Given, Reply),
        result(Reply, Result)
    ).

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

of_page(mentions).
of_page(keywords).
of_page(relevance).
of_page(collected).
of_page(rank).

of_pictures(picture).
of_pictures(likeness).
of_pictures(looks_like).
of_pictures(objects).

%!  will_look_at(+Object) is det.
%
%   Announce that a picture is about to be needed, so that it is fetched while others are.

will_look_at(Object) :-
    (   address(Object, Url),
        sub_atom(Url, 0, _, _, http)
    ->  reply(expect, [Url], _)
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

plainly(Name, Arguments, Plain) :-
    maplist(from_plain, Arguments, Objects),
    service(Name, Objects, Result),
    plain(Result, Plain).

%!  page_search(+Words, -Url:atom) is nondet.
%!  page_mentions(+Url:atom, +Words) is semidet.
%!  page_relevance(+Url:atom, +Words, -Score:number) is semidet.
%
%   Words is a phrase, in which `*` is any run of characters, or a list of phrases for any of them.

page_search(Words, Url) :-
    plainly(search, [Words], Urls),
    member(Url, Urls).

page_mentions(Url, Words) :-
    plainly(mentions, [Url, Words], 1).

page_relevance(Url, Words, Score) :-
    plainly(relevance, [Url, Words], Score).

%!  page_keywords(+Url:atom, -Keywords:list(atom)) is semidet.
%!  page_collected(+Url:atom, -Date:atom) is semidet.
%!  page_rank(+Url:atom, -Rank:number) is semidet.

page_keywords(Url, Keywords) :-
    plainly(keywords, [Url], Keywords).

page_collected(Url, Date) :-
    plainly(collected, [Url], Date).

page_rank(Url, Rank) :-
    plainly(rank, [Url], Rank).

%!  similar_words(+Word, +Count:integer, -Terms:list(atom)) is det.
%!  cooccurring_words(+Word, +Count:integer, -Terms:list(atom)) is det.
%
%   Terms that the pages use: the nearest to Word in WordNet, or the most tied to Word's pages.

similar_words(Word, Count, Terms) :-
    plainly(similar, [Word, Count], Terms).

cooccurring_words(Word, Count, Terms) :-
    plainly(cooccurring, [Word, Count], Terms).

%!  word_is_a(+Word, +Kind) is semidet.
%!  words_alike(+Word, +Other) is semidet.
%
%   By WordNet. Word may also be one of the objects in a picture.

word_is_a(Word, Kind) :-
    plainly(is_a, [Word, Kind], 1).

words_alike(Word, Other) :-
    plainly(s_like, [Word, Other], 1).

%!  picture_details(+Image, -Details:list) is semidet.
%!  picture_likeness(+Image, +Other, -Likeness:number) is semidet.
%!  pictures_alike(+Image, +Other) is semidet.
%!  picture_objects(+Image, -Objects:list(list)) is semidet.
%
%   An image is a URL or link(Label, Url). Details and each of Objects are lists of Name=Value.

picture_details(Image, Details) :-
    plainly(picture, [Image], Details).

picture_likeness(Image, Other, Likeness) :-
    plainly(likeness, [Image, Other], Likeness).

pictures_alike(Image, Other) :-
    plainly(looks_like, [Image, Other], 1).

picture_objects(Image, Objects) :-
    plainly(objects, [Image], Objects).

%!  object_placed(+Object, +Relation, +Other) is semidet.
%
%   Relation is `left`, `right`, `above` or `below`.

object_placed(Object, Relation, Other) :-
    plainly(placed, [Object, Relation, Other], 1).
