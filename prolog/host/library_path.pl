:- module(htmlqs_library_path,
          [ offer_library/1             % +Module
          ]).
:- autoload(library(lists), [member/2]).
:- use_module('../htmlqs', []).

/** <module> How a program finds library(htmlqs)
*/

:- multifile user:file_search_path/2.

user:file_search_path(library, Folder) :-
    module_property(htmlqs, file(File)),
    file_directory_name(File, Folder).

% Sessions share this module, and to change it while one of them runs can crash the process.

:- initialization(gather_library).

gather_library :-
    set_module(htmlqs_offered:base(system)),
    module_property(htmlqs, exports(Exports)),
    forall(member(Export, Exports), htmlqs_offered:import(htmlqs:Export)).

%!  offer_library(+Module) is det.
%
%   Let Module call library(htmlqs) without importing it. What it defines itself comes first.

offer_library(Module) :-
    add_import_module(Module, htmlqs_offered, end).
