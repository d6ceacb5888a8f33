:- module(htmlqs_reach,
          [ source_page/1,              % ?Url
            reached/2,                  % ?Given, -Address
            announce/1,                 % +Given
            address/2                   % +Given, -Url
          ]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(uri), [uri_file_name/2]).
:- use_module('../solve/negation', [within_scope/1]).
:- use_module(pages, [each_page/2, will_follow/1]).
:- use_module('../solve/state', [add_to/3, state_trie/2]).
:- use_module('../host/wire', [ask/3, hosted/0]).

/** <module> The pages that a hand-written program may open

Any goal may be part of a recursion, so each keeps to the scope that a recursive rule has.
*/

%!  source_page(?Url) is nondet.
%
%   Url is one of the sources.

source_page(Url) :-
    not_loading,
    state_trie(htmlqs_source_pages, Known),
    (   var(Url)
    ->  each_page([], url(Url)),
        trie_update(Known, Url, true)
    ;   address(Url, Address),
        (   trie_lookup(Known, all(listed), _)
        ->  true
        ;   forall(source_page(_), true),
            trie_insert(Known, all(listed), true)
        ),
        trie_lookup(Known, Address, _)
    ).

%!  reached(?Given, -Address) is nondet.
%
%   Address is url(Atom) for a page in scope: the one given, or else each of the sources.

reached(Given, url(Url)) :-
    (   var(Given)
    ->  source_page(Url),
        Given = Url
    ;   state_trie(htmlqs_source_pages, Known),
        atom(Given),
        trie_lookup(Known, Given, _)
    ->  Url = Given
    ;   not_loading,
        address(Given, Url),
        (   within_scope(url(Url))
        ->  true
        ;   add_to(htmlqs_pages_outside, 1, Count),
            Count == 1,
            ask(outside, [Url], _),
            fail
        )
    ).

%   A session has pages only while it runs a goal.

not_loading :-
    (   nb_current(htmlqs_loading, true)
    ->  throw(error(permission_error(open, pages, 'while a file loads'),
                    context(_, 'ask for them in the goal, not in a directive')))
    ;   true
    ).

%!  announce(+Given) is det.
%
%   The page given is about to be needed.

announce(Given) :-
    (   address(Given, Url)
    ->  will_follow(url(Url))
    ;   true
    ).

%!  address(+Given, -Url:atom) is semidet.
%
%   The URL of a link, of a URL or of the path of a file that exists.

address(link(_, Target), Url) :-
    !,
    address(Target, Url).
address(Given, Url) :-
    must_be(atomic, Given),
    atom_string(Text, Given),
    (   sub_atom(Text, Scheme, _, _, '://')
    ->  (   sub_atom(Text, Slash, _, _, /),
            Slash > Scheme + 2
        ->  Url = Text
        ;   atom_concat(Text, /, Url)
        )
    ;   catch(exists_file(Text), error(_, _), fail)
    ->  (   hosted                      % Prolog does not see Python change its folder.
        ->  ask(absolute, [Text], Path)
        ;   absolute_file_name(Text, Path)
        ),
        uri_file_name(Url, Path)
    ).
