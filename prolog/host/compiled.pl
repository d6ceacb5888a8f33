:- module(htmlqs_compiled,
          [ compile_library/3           % +Main, +Draft, +Compiled
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Making the library's compiled copy

Loading the library from source takes twenty times as long as loading one compiled file, so that file
is made on first use. `htmlqs/engine/bridge/library.py` decides when.

SWI-Prolog's own libraries come as source too, and those that most queries use take as long to load
as all of ours. So they get compiled copies beside ours, which loads them first.
*/

%!  compile_library(+Main:atom, +Draft:atom, +Compiled:atom) is det.
%
%   Load the module Main. If the folder can be written, also save it, with all the modules that it
%   uses, as the file Compiled, by way of files whose names start with Draft.

compile_library(Main, Draft, Compiled) :-
    file_name_extension(Draft, pl, Source),
    file_name_extension(Draft, qlf, Made),
    file_name_extension(Stem, _, Compiled),
    findall(Name-Copy, ( standard(Name), atomic_list_concat([Stem, -, Name, '.qlf'], Copy) ), Copies),
    (   catch(write_loader(Source, Copies, Main), error(_, _), fail)
    ->  catch(( forall(member(Name-Copy, Copies), compile_copy(Name, Made, Copy)),
                qcompile(Source, [include(user)]),
                remove_older(Stem),
                rename_file(Made, Compiled)
              ),
              error(_, _),
              true),
        forall(member(File, [Source, Made]), remove(File))
    ;   true
    ),
    use_module(Main, []).

standard(error).
standard(lists).
standard(apply).
standard(pairs).

% qcompile/2 writes only beside the source. This is the option that it gives load_files/2.
compile_copy(Name, Draft, Copy) :-
    load_files(library(Name), ['$qlf'(Draft), imports([]), silent(true)]),
    catch(rename_file(Draft, Copy), error(_, _), true).

write_loader(Source, Copies, Main) :-
    file_directory_name(Source, Folder),
    (   exists_directory(Folder)
    ->  true
    ;   make_directory(Folder)
    ),
    setup_call_cleanup(open(Source, write, Stream, [encoding(utf8)]),
                       (   format(Stream, ':- encoding(utf8).~n', []),
                           forall(member(Name-Copy, Copies), write_loading(Stream, Name, Copy)),
                           format(Stream, ':- use_module(~q, []).~n', [Main])
                       ),
                       close(Stream)).

write_loading(Stream, Module, Copy) :-
    Goal = (   \+ module_property(Module, file(_)), exists_file(Copy)
           ->  call(load_files, Copy, [imports([]), silent(true)])
           ;   true
           ),
    format(Stream, ':- ~k.~n', [Goal]).

remove_older(Stem) :-
    file_directory_name(Stem, Folder),
    directory_files(Folder, Names),
    forall(( member(Name, Names),
             sub_atom(Name, 0, _, _, 'library-'),
             atomic_list_concat([Folder, Name], /, File),
             \+ sub_atom(File, 0, _, _, Stem)
           ),
           remove(File)).

remove(File) :-
    catch(delete_file(File), error(_, _), true).
