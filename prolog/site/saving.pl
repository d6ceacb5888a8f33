:- module(htmlqs_saving,
          [ send_facts/2                % +Within, +Depth
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../match', [link_below/2, link_url/2]).
:- use_module(pages,
              [ each_page/2, follow/1, page_address/2, page_bytes/2, page_modified/2,
                page_status/2, page_title/2, page_type/2, source/2, will_follow/1
              ]).
:- use_module('../host/wire', [ask/3]).

/** <module> Writing pages as the facts that stored.pl reads
*/

%!  send_facts(+Within:list(atom), +Depth:number) is det.
%
%   Send the text of a fact for each source, and for each page in scope that is at most Depth
%   links from one, by way of URLs that start with one of Within.

send_facts(Within, Depth) :-
    trie_new(Seen),
    findall(Url, ( each_page([], url(Url)), trie_insert(Seen, Url) ), Sources),
    level(Sources, source_page, Within, Depth, Seen).

level([], _, _, _, _) :-
    !.
level(Urls, Kind, Within, Depth, Seen) :-
    findall(Next,
            (   member(Url, Urls),
                send_fact(Kind, Url, Page),
                Depth > 0,
                Within \== [],
                new_link(Page, Within, Seen, Next)
            ),
            Linked),
    (   Depth == inf
    ->  Left = Depth
    ;   Left is Depth - 1
    ),
    level(Linked, linked_page, Within, Left, Seen).

send_fact(Kind, Url, Page) :-
    Address = url(Url),
    (   Kind == source_page
    ->  true
    ;   follow(Address)
    ),
    source(Address, Page),
    Page = at(Model, _, _),
    page_status(Address, Status),
    page_type(Address, Type),
    page_title(Address, Title),
    page_modified(Address, Date),
    (   Date = marked(Modified, _)
    ->  true
    ;   Modified = Date
    ),
    page_bytes(Address, Bytes),
    ( Bytes = amount(Size, _) -> true ; Size = Bytes ),
    Fact =.. [Kind, Url, info(Status, Type, Title, Modified, Size), Model],
    format(atom(Text), 'htmlqs_stored:~q.~n', [Fact]),
    ask(fact, [Text], _).

new_link(Page, Within, Seen, Url) :-
    link_below(Page, Link),
    link_url(Link, Target),
    page_address(Target, Url),
    trie_insert(Seen, Url),
    once(( member(Start, Within), sub_atom(Url, 0, _, _, Start) )),
    will_follow(url(Url)).
