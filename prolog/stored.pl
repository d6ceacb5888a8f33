:- module(htmlqs_stored, []).
:- use_module('host/library_path', [offer_library/1]).
:- use_module('site/pages', []).

/** <module> The pages of a facts file, under plain `swipl`

`htmlqs facts` writes source_page(Url, Info, Model) for the pages that a source variable ranges
over, and linked_page(Url, Info, Model) for those that only a link or a constant leads to.
*/

:- initialization(offer_library(user)).

:- multifile source_page/3, linked_page/3.
:- dynamic source_page/3, linked_page/3, missed/1.

htmlqs_pages:stored_page(Url, Info, Model) :-
    (   var(Url)
    ->  source_page(Url, Info, Model)
    ;   ( source_page(Url, Found, Held) ; linked_page(Url, Found, Held) )
    ->  Info = Found,
        Model = Held
    ;   leads_to_no_page(Url)
    ->  Info = info(no(value), '', '', no(value), no(value)),
        Model = []
    ;   miss(Url)
    ).

%   Such as `mailto:`.

leads_to_no_page(Url) :-
    \+ sub_atom(Url, 0, _, _, 'http:'),
    \+ sub_atom(Url, 0, _, _, 'https:'),
    \+ sub_atom(Url, 0, _, _, 'file:').

miss(Url) :-
    \+ missed(Url),
    assertz(missed(Url)),
    flag(htmlqs_missed, Before, Before + 1),
    Before =< 10,
    print_message(warning, htmlqs_missed(Before, Url)),
    fail.

:- multifile prolog:message//1.

prolog:message(htmlqs_missed(Before, Url)) -->
    (   { Before < 10 }
    ->  [ 'the facts do not hold ~w, so answers may be missing'-[Url] ]
    ;   [ 'the facts lack more pages than these; `htmlqs facts --follow` adds those linked to' ]
    ).
