% Lints Prolog modules, or runs plunit tests. Any warning, error or failed test gives status 1.
%
%     swipl .ci/lint.pl                               lints every module in prolog/
%     swipl .ci/lint.pl -- prolog/match.pl            lints the modules named
%     swipl .ci/lint.pl -- tests/prolog/values/text.plt      runs the tests in the files named
%
% The lint turns autoloading off, so a library predicate that is used but not imported is a fault.

:- module(htmlqs_lint, []).

:- use_module(library(check), [check/0]).
:- use_module(library(filesex), [directory_member/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit), [run_tests/0, current_test/5]).

:- initialization(main, main).

main :-
    set_prolog_flag(on_warning, status),
    set_prolog_flag(on_error, status),
    current_prolog_flag(argv, Named),
    files(Named, Files),
    forall(member(File, Files), load_files(user:File, [imports([]), if(not_loaded)])),
    (   member(File, Files),
        file_name_extension(_, plt, File)
    ->  once(current_test(_, _, _, _, _)),
        run_tests
    ;   set_prolog_flag(autoload, false),
        check
    ),
    halt.

files([], Files) :-
    !,
    module_property(htmlqs_lint, file(Script)),
    file_directory_name(Script, Folder),
    atom_concat(Folder, '/../prolog', Library),
    findall(File, directory_member(Library, File, [recursive(true), extensions([pl])]), Files),
    Files \== [].
files(Files, Files).
