:- module(htmlqs_links,
          [ links_seen/3,               % +Clause, +Row, -Seen
            unseen_link/3               % +Cursor, +Seen, -Url
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../match', [link_below/2, link_url/2, root/2]).
:- use_module('../solve/state', [state_trie/2]).
:- set_prolog_flag(optimise, true).

/** <module> Following each link once

In `site : {$V} :- site : {$U}, $U : {*<$V>}`, nearly every link leads to a page that an earlier one
has given. Dropping those in one tight loop, before they reach the head's table, makes a crawl over
loaded pages more than twice as fast.
*/

%!  links_seen(+Clause:integer, +Row, -Seen) is det.
%
%   Seen is the set of URLs that this clause has given. A hand-written goal that asks for a Row with
%   some column bound makes another table, which starts afresh.

links_seen(Clause, Row, Seen) :-
    (   \+ ( compound(Row), arg(_, Row, Column), nonvar(Column) )
    ->  atom_concat(htmlqs_links_, Clause, Name),
        state_trie(Name, Seen)
    ;   trie_new(Seen)
    ).

%!  unseen_link(+Cursor, +Seen, -Url) is nondet.
%
%   As `link_below(Cursor, Link), link_url(Link, Url)`, for the URLs that are not yet in Seen.

unseen_link(at(Object, _, _), Seen, url(Url)) :-
    (   is_list(Object)
    ->  unseen(Object, Seen, Urls)
    ;   unseen([Object], Seen, Urls)
    ),
    member(Url, Urls).

unseen([], _, []).
unseen([Member|Members], Seen, Urls) :-
    (   Member = deeper(link(Label, Url)),
        \+ compound(Label)              % atom/1 would read the atom itself, and miss the cache.
    ->  (   trie_insert(Seen, Url)
        ->  Urls = [Url|Rest]
        ;   Urls = Rest
        )
    ;   findall(Url, ( within(Member, Url), trie_insert(Seen, Url) ), Urls, Rest)
    ),
    unseen(Members, Seen, Rest).

within(Member, Url) :-
    root([Member], Cursor),
    link_below(Cursor, Link),
    link_url(Link, url(Url)).
