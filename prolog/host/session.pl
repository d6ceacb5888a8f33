:- module(htmlqs_session,
          [ serve/0,
            interrupt/2,                % +Thread, +Command
            consult_files/1,            % +Paths
            with_program/3,             % +Clauses, +View, +Goal
            send_shown/3,               % +Names, +Batch, +Module
            send_first/4,               % +Name, +Count, +Inferences, +Module
            send_all/3                  % ?Columns, +Batch, :Goal
          ]).
:- autoload(library(lists), [append/3, member/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(cluster, []).
:- use_module('../values/notes', [forget_observations/0, value_notes/1]).
:- use_module('../values/reading/types', [with_units_shown/2]).
:- use_module(goals, [consulted_module/1, is_module_file/1, prepare/1]).
:- use_module('../solve/proofs', []).
:- use_module('../runtime',
              [ broken/4, forget_expectations/0, forget_joins/0, forget_rows/0, forget_view/1,
                look_through/1, merging_notes/1
              ]).
:- use_module('../site/saving', []).
:- use_module('../solve/state', [forget_state/0]).
:- use_module(wire, [ask/3]).

/** <module> The Prolog side of a session

Each session is a thread, whose pages and tables no other thread sees. It runs the goals that
Python sends, one at a time.
*/

:- meta_predicate send_all(?, +, 0).

:- thread_local complaint/1.            % Text: an error met while loading

%!  serve is det.
%
%   Run goals until Python sends `stop`. What a user's files define lasts as long.

serve :-
    nb_setval(htmlqs_hosted, true),
    nb_setval(htmlqs_command, none),
    set_prolog_flag(stack_limit, 4_000_000_000),
    set_prolog_flag(table_space, 4_000_000_000),
    in_temporary_module(Module, true, htmlqs_session:serve(Module)).

serve(Module) :-
    nb_setval(htmlqs_consulted, Module),
    prepare(Module),
    repeat,
    ask(ready, [], Command),
    (   Command = run(Number, Goal)
    ->  catch(run(Number, Goal), Error, report(Error)),
        catch(flush_output(user_output), error(_, _), true),
        fail
    ;   !,                              % A module in mid-reload would pass for the session's own.
        with_mutex(htmlqs_modules, forget_tables(Module))
    ).

run(Number, Goal) :-
    setup_call_cleanup(nb_setval(htmlqs_command, Number),
                       ignore(Goal),
                       nb_setval(htmlqs_command, none)).

%!  interrupt(+Thread, +Command:integer) is det.
%
%   Stop a session's goal, unless it has ended in the meantime.

interrupt(Thread, Command) :-
    catch(thread_signal(Thread, stop_if_running(Command)), error(_, _), true).

stop_if_running(Command) :-
    (   nb_current(htmlqs_command, Command)
    ->  throw(htmlqs(cancelled))
    ;   true
    ).

report(Error) :-
    explanation(Error, Kind, Text),
    catch(ask(error, [Kind, Text], _), htmlqs(cancelled), true).

explanation(htmlqs(cancelled), cancelled, '') :-
    !.
explanation(htmlqs(Error), Kind, Text) :-
    Error =.. [Kind, Text],
    !.
explanation(error(resource_error(_), _), limit, Text) :-
    !,
    Text = 'the query went past the limit of 4 GB for its stacks or for its tables; \c
            look for a recursion that never ends, or for conditions that share no variable'.
explanation(Error, failed, Text) :-
    message_text(Error, Text).

message_text(Term, Text) :-
    (   Term = error(_, _)
    ->  error_text(Term, Text)
    ;   format(atom(Text), 'unhandled exception: ~q', [Term])
    ).

error_text(Term, Text) :-
    phrase(prolog:translate_message(Term), Lines),
    lines_text(Lines, Text).

lines_text(Lines, Text) :-
    with_output_to(atom(Text), print_message_lines(current_output, '', Lines)).

%   While a session loads a file, its errors are kept for Python and not printed.

:- multifile user:message_hook/3.

user:message_hook(_, error, Lines) :-
    nb_current(htmlqs_loading, true),
    lines_text(Lines, Text),
    (   source_location(File, Line),
        \+ sub_atom(Text, 0, _, _, File)
    ->  format(atom(Located), '~w:~d: ~w', [File, Line, Text])
    ;   Located = Text
    ),
    assertz(complaint(Located)).

load_or_complain(Source, Options) :-
    retractall(complaint(_)),
    setup_call_cleanup(nb_setval(htmlqs_loading, true),
                       load_files(Source, [silent(true)|Options]),
                       nb_setval(htmlqs_loading, false)),
    findall(Text, retract(complaint(Text)), Texts),
    (   Texts == []
    ->  true
    ;   atomic_list_concat(Texts, All),
        throw(htmlqs(usage(All)))
    ).

%!  consult_files(+Paths:list(atom)) is det.
%
%   Load a user's files, and send the name and arity of each predicate that the session now has.
%   A file is loaded under a name of the session's own, so that sessions can share it. A module
%   can be loaded only once in a process, so sessions import the same one.

consult_files(Paths) :-
    nb_getval(htmlqs_consulted, Module),
    forall(member(Path, Paths), consult_file(Path, Module)),
    send_all([Name, Arity], 1000, own_predicate(Module, Name, Arity)).

consult_file(Path, Module) :-
    is_module_file(Path),
    !,
    with_mutex(htmlqs_modules, import_module_file(Path, Module)),
    retractall(consulted_module(Path)),
    assertz(consulted_module(Path)).
consult_file(Path, Module) :-
    format(atom(Id), '~w#~w', [Path, Module]),
    unload_file(Id),                    % Reloading in place would undo its tabling.
    setup_call_cleanup(open(Path, read, Stream, [encoding(utf8), bom(true)]),
                       load_or_complain(Module:Id, [stream(Stream)]),
                       close(Stream)),
    forall(retract(system:'$init_goal'(Path, Module:Goal, _)), initialise(Goal, Path, Module)).

%   Prolog would refuse to load an unloaded file that another session had registered.

import_module_file(Path, Module) :-
    (   source_file_property(Path, modified(Loaded)),
        \+ time_file(Path, Loaded)
    ->  unload_file(Path)
    ;   true
    ),
    load_or_complain(Module:Path, [if(changed), encoding(utf8), register(false)]).

%   Prolog keeps a file's initialization/1 goals under its path, and looks for them under its name.

initialise(Goal, Path, Module) :-
    format(string(Text), ':- ~k.', [Goal]),
    setup_call_cleanup(open_string(Text, Stream),
                       (   set_stream(Stream, file_name(Path)),
                           load_or_complain(Module:Module, [stream(Stream)])
                       ),
                       close(Stream)).

own_predicate(Module, Name, Arity) :-
    current_predicate(Module:Name/Arity),
    \+ sub_atom(Name, 0, _, _, $),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, built_in).

%!  with_program(+Clauses:atom, +View:integer, +Goal) is det.
%
%   Load a query's clauses into a module of their own, and run call(Goal, Module). Afterwards
%   only the pages are left.

with_program(Clauses, View, Goal) :-
    look_through(View),
    forget_observations,
    in_temporary_module(Module, true, htmlqs_session:solve_and_forget(Module, Clauses, Goal)).

solve_and_forget(Module, Clauses, Goal) :-
    call_cleanup(once(solve(Module, Clauses, Goal)), forget(Module)).

solve(Module, Clauses, Goal) :-
    add_import_module(Module, htmlqs_runtime, start),
    setup_call_cleanup(open_string(Clauses, Stream),
                       without_style_checks(load_or_complain(Module:Module, [stream(Stream)])),
                       close(Stream)),
    call(Goal, Module),
    value_notes(Sentences),
    merging_notes(Others),
    append(Sentences, Others, Notes),
    ask(notes, Notes, _).

without_style_checks(Goal) :-
    setup_call_cleanup('$save_lex_state'(State, []),
                       ( style_check([-singleton, -no_effect, -var_branches]), Goal ),
                       '$restore_lex_state'(State)).

forget(Module) :-
    forget_tables(Module),
    forget_rows,
    forget_joins,
    forget_expectations,
    forget_state.

forget_tables(Module) :-
    abolish_private_tables,
    forall(( current_predicate(Module:Name/Arity),
             functor(Head, Name, Arity),
             \+ predicate_property(Module:Head, imported_from(_)),
             predicate_property(Module:Head, tabled)
           ),
           untable(Module:Name/Arity)).

%!  send_shown(+Names:list(atom), +Batch:integer, +Module) is det.
%
%   Send the rows of each of these heads, each after a message with its name. Then send the
%   expectations that some rows broke.

send_shown(Names, Batch, Module) :-
    forall(member(Name, Names),
           (   ask(head, [Name], _),
               send_all(Columns, Batch, Module:shown(Name, Columns))
           )),
    forall(( current_predicate(Module:checked/0), Module:checked ), true),
    forall(broken(Number, Rows, Failed, Examples),
           ask(broken, [Number, Rows, Failed|Examples], _)).

%!  send_first(+Name:atom, +Count:integer, +Inferences:integer, +Module) is det.
%
%   Send the first Count rows of a head and then `whole`, unless that takes more inferences.

send_first(Name, Count, Inferences, Module) :-
    call_with_inference_limit(once(findnsols(Count, Row, Module:shown(Name, Row), Rows)),
                              Inferences, Result),
    (   Result == inference_limit_exceeded
    ->  true
    ;   send_all(Columns, Count, member(Columns, Rows)),
        ask(whole, [], _)
    ).

%!  send_all(?Columns:list, +Batch:integer, :Goal) is det.
%
%   Send the Columns of each solution of Goal, Batch solutions at a time. Whether a computed quantity
%   shows its unit depends on the rest of its column, so from the first one on, all the solutions
%   are found before any more are sent.

send_all(Columns, Batch, Goal) :-
    Size = count(Batch),
    Held = held([]),
    (   findnsols(Size, Columns, Goal, Rows),
        (   Held = held([First|Others])
        ->  append([First|Others], Rows, Waiting)
        ;   cells(Rows, Cells),
            (   has_quantity(Cells)
            ->  nb_setarg(1, Held, Rows),
                nb_setarg(1, Size, 1_000_000_000)
            ;   send_rows(Rows, Cells)
            ),
            fail
        )
    ->  true
    ;   Held = held(Waiting)
    ),
    with_units_shown(Waiting, Shown),
    send_batches(Shown, Batch).

send_batches([], _) =>
    true.
send_batches(Rows, Batch) =>
    length(Start, Batch),
    (   append(Start, Rest, Rows)
    ->  Some = Start
    ;   Some = Rows, Rest = []
    ),
    cells(Some, Cells),
    send_rows(Some, Cells),
    send_batches(Rest, Batch).

has_quantity(Cells) :-
    \+ \+ ( memberchk(amount(_, _), Cells) ; memberchk(marked(_, quantity(_, _)), Cells) ).

send_rows(Rows, Cells) :-
    length(Rows, Count),
    ask(rows, [Count|Cells], _).

cells([], []).
cells([Row|Rows], Cells) :-
    cells(Row, Rows, Cells).

cells([], Rows, Cells) :-
    cells(Rows, Cells).
cells([Cell|Row], Rows, [Cell|Cells]) :-
    cells(Row, Rows, Cells).
