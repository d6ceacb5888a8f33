:- module(htmlqs_goals,
          [ prepare/1,                  % +Module
            consulted_module/1,         % ?Path
            is_module_file/1,           % +Path
            send_addresses/1,           % +Text
            with_pages/2,               % +View, :Goal
            send_solutions/3,           % +Text, +Form, +Batch
            send_plain_rows/2,          % +Name, +Module
            send_inferences/0,
            measure_goal/1,             % +Text
            measure_head/2              % +Name, +Module
          ]).
:- autoload(library(apply), [exclude/3, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library_path, [offer_library/1]).
:- use_module('../site/pages', [look_through/1]).
:- use_module('../values/plain', [from_plain/2, plain/2]).
:- use_module('../site/reach', [address/2]).
:- use_module('../solve/state', [forget_state/0]).
:- use_module(wire, [ask/3]).

/** <module> Running a hand-written goal in a session

A goal is given as text, and runs in the module of the session's consulted files.
`htmlqs/engine/goals.py` reads what is sent.
*/

:- meta_predicate
    with_pages(+, 0),
    send_rows(?, +, 0),
    measure(0).

:- thread_local consulted_module/1.     % Path: a module file that this session was given

%!  prepare(+Module) is det.
%
%   Make Module the home of a session's programs. There, halt/0 ends a goal and not the process.

prepare(Module) :-
    offer_library(Module),
    forall(member(Head-Status, [halt-0, halt(Given)-Given]),
           (   redefine_system_predicate(Module:Head),
               assertz(Module:(Head :- htmlqs_goals:halted(Status)))
           )).

:- public halted/1.

halted(Status) :-
    throw(error(halted(Status), _)).

:- multifile prolog:error_message//1.

prolog:error_message(halted(Status)) -->
    [ 'the program called halt(~w)'-[Status] ].

%!  is_module_file(+Path:atom) is semidet.

is_module_file(Path) :-
    setup_call_cleanup(open(Path, read, Stream, [encoding(utf8), bom(true)]),
                       catch(declares_module(Stream), error(syntax_error(_), _), fail),
                       close(Stream)).

declares_module(Stream) :-
    read_term(Stream, Term, []),
    (   Term = (:- encoding(_))
    ->  declares_module(Stream)
    ;   Term = (:- module(_, _))
    ).

%   goal(+Text, -Goal, -Columns): Columns is Name=Variable for each variable to show.

goal(Text, Module:Goal, Columns) :-
    nb_getval(htmlqs_consulted, Module),
    atom_concat(Text, '\n.', Ended),
    catch(setup_call_cleanup(open_string(Ended, Stream),
                             only_term(Stream, Module, Goal, Names),
                             close(Stream)),
          error(syntax_error(Mistake), stream(_, _, _, Offset)),
          refuse(syntax_error(Mistake), Offset)),
    exclude(is_hidden, Names, Columns).

only_term(Stream, Module, Goal, Names) :-
    read_term(Stream, Goal, [module(Module), variable_names(Names)]),
    character_count(Stream, End),
    read_string(Stream, _, Rest),
    (   split_string(Rest, "", " \t\r\n.", [""])
    ->  true
    ;   refuse(syntax_error('one goal is expected; join goals with commas'), End)
    ).

refuse(Mistake, Offset) :-
    phrase(prolog:translate_message(error(Mistake, _)), Lines),
    with_output_to(atom(Text), print_message_lines(current_output, '', Lines)),
    ask(syntax_error, [Text, Offset], _),
    fail.

is_hidden(Name=_) :-
    sub_atom(Name, 0, _, _, '_').

%!  send_addresses(+Text:atom) is det.
%
%   Send the URLs and the paths of pages that stand in a goal or in the consulted files.

send_addresses(Text) :-
    goal(Text, Module:Goal, _),
    findall(Url, ( ( Term = Goal ; own_clause(Module, Term) ), address_in(Term, Url) ), Urls),
    sort(Urls, Distinct),
    ask(addresses, Distinct, _).

%   What a program asserts while it runs may come from a page, and so names nothing.

own_clause(Session, Head-Body) :-
    (   Module = Session
    ;   ( consulted_module(File) ; source_file_property(File, load_context(Session, _, _)) ),
        source_file_property(File, module(Module)),
        module_property(Module, class(user)),
        \+ sub_atom(Module, 0, _, _, htmlqs)
    ),
    current_predicate(_, Module:Head),
    \+ predicate_property(Module:Head, imported_from(_)),
    predicate_property(Module:Head, number_of_clauses(_)),
    clause(Module:Head, Body, Clause),
    clause_property(Clause, file(_)).

address_in(Term, Url) :-
    sub_term(Text, Term),
    ( atom(Text) ; string(Text) ),
    once(names_page(Text)),
    address(Text, Url).

names_page(Text) :-
    member(Scheme, ['http://', 'https://', 'file://']),
    sub_atom(Text, 0, _, _, Scheme).
names_page(Text) :-
    member(Ending, ['.html', '.htm', '.xhtml', '.cm']),
    sub_atom(Text, _, _, 0, Ending).

%!  with_pages(+View:integer, :Goal) is det.
%
%   Run Goal over the pages of a view. No table outlives it, so none goes stale.

with_pages(View, Goal) :-
    look_through(View),
    call_cleanup(ignore(Goal), ( abolish_private_tables, forget_state )).

%!  send_solutions(+Text:atom, +Form, +Batch:integer) is semidet.
%
%   Send the names of a goal's variables, then their values, Batch solutions at a time. Form is
%   `objects`, or `written` for each value as Prolog text.

send_solutions(Text, Form, Batch) :-
    goal(Text, Goal, Columns),
    maplist(arg(1), Columns, Names),
    maplist(arg(2), Columns, Values),
    ask(columns, Names, _),
    send_rows(Cells, Batch, ( solved(Goal), maplist(cell(Form), Values, Cells) )).

solved(Module:Goal) :-
    catch(Module:Goal, error(Formal, Context), rethrow(Formal, Context, Module)).

rethrow(halted(0), _, _) :-
    !,
    fail.
rethrow(existence_error(procedure, Found), _, Module) :-
    !,
    strip_module(Module:Found, _, Predicate),
    format(atom(Message), 'there is no predicate ~q', [Predicate]),
    throw(htmlqs(usage(Message))).
rethrow(Formal, Context, _) :-
    throw(error(Formal, Context)).

cell(objects, Value, Object) :-
    from_plain(Value, Found),
    kept_as_lists(Found, Object).
cell(written, Value, Text) :-
    format(atom(Text), '~W', [Value, [quoted(true), spacing(next_argument), cycles(true)]]).

%   In a page a list of one is its member. A program's list is a list at any length.

kept_as_lists(Found, Object) :-
    (   is_list(Found)
    ->  maplist(kept_as_lists, Found, Members),
        Object = set(Members)
    ;   Object = Found
    ).

send_rows(Cells, Batch, Goal) :-
    forall(findnsols(Batch, Cells, Goal, Rows),
           (   flush_output,
               ask(solutions, Rows, _)
           )).

%!  send_plain_rows(+Name:atom, +Module) is det.
%
%   Send the rows of a query's head as a hand-written program would have them.

send_plain_rows(Name, Module) :-
    send_rows(Cells, 10_000,
              ( Module:shown(Name, Columns), plain(Columns, Plain), from_plain(Plain, Cells) )).

%!  send_inferences is det.

send_inferences :-
    statistics(inferences, Count),
    ask(inferences, [Count], _).

%!  measure_goal(+Text:atom) is semidet.
%!  measure_head(+Name:atom, +Module) is det.
%
%   Find every solution of a goal, or every row of a head, and send the seconds of this thread's
%   processor time and the inferences that it took. What the goal writes is dropped.

measure_goal(Text) :-
    goal(Text, Goal, _),
    with_output_to(string(_), measure(solved(Goal))).

measure_head(Name, Module) :-
    measure(Module:shown(Name, _)).

measure(Goal) :-
    garbage_collect,
    statistics(cputime, Start),
    statistics(inferences, Before),
    forall(Goal, true),
    statistics(inferences, After),
    statistics(cputime, End),
    Seconds is End - Start,
    Inferences is After - Before,
    ask(cost, [Seconds, Inferences], _).
