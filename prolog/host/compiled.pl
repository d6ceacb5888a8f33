:- module(htmlqs_compiled,
          [ compile_library/3           % +Main, +Draft, +Compiled
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Making the library's compiled copy

Loading the library from source takes twenty times as long as loading one compiled file, so that file
is made on first use. `htmlqs/engine/bridge/library.py` decides when.
*/

%!  compile_library(+Main:atom, +Draft:atom, +Compiled:atom) is det.
%
%   Load the module Main. If the folder can be written, also save it, with all the modules that it
%   uses, as the file Compiled, by way of files whose names start with Draft.

compile_library(Main, Draft, Compiled) :-
    file_name_extension(Draft, pl, Source),
    file_name_extension(Draft, qlf, Made),
    (   catch(write_loader(Source, Main), error(_, _), fail)
    ->  catch(( qcompile(Source, [include(user)]),
                remove_older(Compiled),
                rename_file(Made, Compiled)
              ),
              error(_, _),
              true),
        forall(member(File, [Source, Made]), remove(File))
    ;   true
    ),
    use_module(Main, []).

write_loader(Source, Main) :-
    file_directory_name(Source, Folder),
    (   exists_directory(Folder)
    ->  true
    ;   make_directory(Folder)
    ),
    setup_call_cleanup(open(Source, write, Stream, [encoding(utf8)]),
                       format(Stream, ':- encoding(utf8).~n:- use_module(~q, []).~n', [Main]),
                       close(Stream)).

remove_older(Compiled) :-
    file_directory_name(Compiled, Folder),
    directory_files(Folder, Names),
    forall(( member(Name, Names),
             sub_atom(Name, 0, _, _, 'library-'),
             atomic_list_concat([Folder, Name], /, File),
             File \== Compiled
           ),
           remove(File)).

remove(File) :-
    catch(delete_file(File), error(_, _), true).
