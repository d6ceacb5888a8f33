:- module(htmlqs_graph,
          [ graph_function/3            % +Name, +Arguments, -Result
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../objects', [members_of/2, text_of/2, without_fragment/2]).
:- use_module(pages, [note_unread/0, page_address/2]).
:- use_module('../solve/state', [state_trie/2, state_value/3]).
:- use_module('../host/wire', [ask/3]).
:- set_prolog_flag(optimise, true).

/** <module> Paths of links among the sources, or the pages of the repository

A node is a page's number, from 1. Python supplies the pages, and the links of the nodes that a
walk comes to. No other page is opened. A query's graph is

    graph(Urls, Targets, Sources, Visits, Walks, Extent)

where the first four have an argument for each node, and Extent is `whole`, or `partial` if some
pages could not be read. A node's Visits is the number of the last walk that reached it.
*/

%!  graph_function(+Name, +Arguments:list, -Result) is det.
%
%   The functions linked(), linking() and addresses().

graph_function(addresses, [Pages], set(Urls)) :-
    graph(Graph),
    nodes(Pages, Nodes),
    state_trie(htmlqs_addresses, Addresses),
    findall(url(Url),
            (   member(Node, Nodes),
                (   trie_lookup(Addresses, Node, Others),
                    member(Url, Others)
                ;   urls([Node], Graph, [url(Url)])
                )
            ),
            Urls).
graph_function(linked, Arguments, Pages) :-
    reached(targets, Arguments, Pages).
graph_function(linking, Arguments, Pages) :-
    reached(sources, Arguments, Pages).

graph(Graph) :-
    state_value(htmlqs_graph, Graph, new_graph).

new_graph(graph(Urls, Targets, Sources, Visits, 0, Extent)) :-
    ask(graph, [nodes], nodes(Pages, Aliases, Extent)),
    compound_name_arguments(Urls, urls, Pages),
    compound_name_arity(Urls, _, Count),
    compound_name_arity(Targets, targets, Count),
    compound_name_arity(Sources, sources, Count),
    compound_name_arity(Visits, visits, Count),
    state_trie(htmlqs_nodes, Nodes),
    state_trie(htmlqs_addresses, Addresses),
    forall(arg(Node, Urls, Url), trie_insert(Nodes, Url, Node)),
    forall(member(Node-Others, Aliases),
           (   trie_insert(Addresses, Node, Others),
               forall(member(Url, Others), trie_insert(Nodes, Url, Node))
           )).

nodes(Pages, Nodes) :-
    state_trie(htmlqs_nodes, Known),
    findall(Node, ( url_in(Pages, Url), trie_lookup(Known, Url, Node) ), Found),
    sort(Found, Nodes).

url_in(Pages, Url) :-
    (   page_address(Pages, Address)
    ->  Url = Address
    ;   members_of(Pages, Members),
        Members \== [Pages]
    ->  member(Member, Members),
        url_in(Member, Url)
    ;   text_of(Pages, Text),
        without_fragment(Text, Url)
    ).

urls([], _, []).
urls([Node|Nodes], Graph, [url(Url)|Urls]) :-
    arg(1, Graph, All),
    arg(Node, All, Url),
    urls(Nodes, Graph, Urls).

%   Breadth first, so the nearest come first. A page may be reached from itself.

reached(Way, [Pages, Fewest, Most], set(Urls)) :-
    link_count(Fewest, Least),
    link_count(Most, Greatest),
    (   Least > 1
    ->  throw(htmlqs(usage('the fewest links to follow is 0 or 1')))
    ;   true
    ),
    graph(Graph),
    Graph = graph(_, _, _, Visits, Last, Extent),
    (   Extent == partial
    ->  note_unread
    ;   true
    ),
    Walk is Last + 1,
    nb_setarg(5, Graph, Walk),
    nodes(Pages, Start),
    (   Least =:= 0
    ->  unvisited(Start, Visits, Walk, Reached, Later)
    ;   Reached = Later
    ),
    links(Way, Graph, Links),
    levels(Greatest, Start, Way, Links, Visits, Walk, Later),
    urls(Reached, Graph, Urls).

links(targets, graph(_, Links, _, _, _, _), Links).
links(sources, graph(_, _, Links, _, _, _), Links).

link_count(Object, Count) :-
    text_of(Object, Text),
    (   split_string(Text, "", " ", [Digits]),
        split_string(Digits, "", "0123456789", [""]),
        number_string(Count, Digits)
    ->  true
    ;   format(atom(Message), 'expected a whole number of links, not \'~w\'', [Text]),
        throw(htmlqs(usage(Message)))
    ).

levels(Left, Level, Way, Links, Visits, Walk, Reached) :-
    (   ( Left =:= 0 ; Level == [] )
    ->  Reached = []
    ;   supply(Level, Way, Links),
        step(Level, Links, Visits, Walk, Found),
        msort(Found, Next),
        append(Next, Later, Reached),
        Fewer is Left - 1,
        levels(Fewer, Next, Way, Links, Visits, Walk, Later)
    ).

step([], _, _, _, []).
step([Node|Nodes], Links, Visits, Walk, Found) :-
    arg(Node, Links, Neighbours),
    unvisited(Neighbours, Visits, Walk, Found, More),
    step(Nodes, Links, Visits, Walk, More).

unvisited([], _, _, Found, Found).
unvisited([Node|Nodes], Visits, Walk, Found, Rest) :-
    arg(Node, Visits, Last),
    (   Last == Walk
    ->  unvisited(Nodes, Visits, Walk, Found, Rest)
    ;   nb_setarg(Node, Visits, Walk),
        Found = [Node|More],
        unvisited(Nodes, Visits, Walk, More, Rest)
    ).

%   The links of a whole level are asked for at once.

supply(Level, Way, Links) :-
    unsupplied(Level, Links, Nodes),
    (   Nodes == []
    ->  true
    ;   ask(graph, [Way|Nodes], Lists),
        keep(Nodes, Lists, Links)
    ).

unsupplied([], _, []).
unsupplied([Node|Nodes], Links, Wanted) :-
    arg(Node, Links, Neighbours),
    (   var(Neighbours)
    ->  Wanted = [Node|More]
    ;   Wanted = More
    ),
    unsupplied(Nodes, Links, More).

keep([], [], _).
keep([Node|Nodes], [Neighbours|Lists], Links) :-
    nb_setarg(Node, Links, Neighbours),
    keep(Nodes, Lists, Links).
