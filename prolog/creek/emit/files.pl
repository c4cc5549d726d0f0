:- module(creek_files,
          [ editable_file/1,            % +File
            files_to_copy/2,            % +Edited, -Files
            output_file/4,              % +Output, +Copied, +File, -Path
            relocations/4,              % +Output, +Copied, +File, -Edits
            directive/4                 % ?File, ?Line, -Goal, -Place
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(filesex), [relative_file_name/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../program/graphs').
:- use_module('../program/loader').
:- use_module('../program/memo').

/** <module> Which files the output copies, and how it finds the others

The main file is copied to the output. So is any other file with a predicate
that changes, and every file that loads one, into a folder beside the output.
The rest are loaded from where they are.
*/

%!  directive(?File, ?Line, -Goal, -Place) is nondet.

directive(File, Line, Goal, Place) :-
    program_file(File),
    ( Term = (:- Goal) ; Term = (?- Goal) ),
    source_term(File, Line, Term, Place).

%!  editable_file(+File) is semidet.
%
%   A copy of File could take its place: plain directives load it, all the way.

editable_file(File) :-
    memo_true(editable(File),
              ( files_to_copy([File], Files),
                forall(( member(Loaded, Files), program_loader(Loaded, Loader, Line) ),
                       plainly_loads(Loader, Line, Loaded))
              )).

program_loader(File, Loader, Line) :-
    loaded_by(File, Loader, Line),
    program_file(Loader).

plainly_loads(Loader, Line, File) :-
    directive(Loader, Line, Directive, _),
    sub_term(Goal, Directive),
    load_goal(Goal, Specs, _, _),
    sub_term(Spec, Specs),
    resolved(Loader, Spec, File),
    !.

%!  files_to_copy(+Edited:list, -Files:list) is det.

files_to_copy(Edited, Files) :-
    main_file(Main),
    reachable([Main|Edited], loader, Found),
    sort(Found, Files).

loader(File, Loader) :-
    program_loader(File, Loader, _).

%!  output_file(+Output, +Copied:list, +File, -Path) is det.
%
%   Path is where the program that is written to Output finds File.

output_file(Output, Copied, File, Path) :-
    (   main_file(File)
    ->  Path = Output
    ;   nth1(Number, Copied, File)
    ->  file_name_extension(Stem, _, Output),
        file_base_name(File, Base),
        format(atom(Path), '~w.parts/~d_~w', [Stem, Number, Base])
    ;   Path = File
    ).

%!  relocations(+Output, +Copied:list, +File, -Edits:list) is det.
%
%   Edits has replace(Place, Term) for each directive of File that would find
%   something else from the place of its copy.

relocations(Output, Copied, File, Edits) :-
    output_file(Output, Copied, File, Copy),
    Move = move(Output, Copied, File, Copy),
    findall(replace(Place, (:- New)),
            ( directive(File, Line, Goal, Place),
              relocated(Move, Line, Goal, Place, New),
              New \=@= Goal
            ),
            Edits).

relocated(Move, Line, Goal, Place, New) :-
    Move = move(_, _, File, Copy),
    (   \+ same_folder(File, Copy),
        (   program_loader(Loaded, File, Line),
            \+ plainly_loads(File, Line, Loaded)
        ;   sub_term(Asks, Goal),
            subsumes_term(prolog_load_context(_, _), Asks),
            arg(1, Asks, Key),
            memberchk(Key, [directory, file, source])
        )
    ->  arg(1, Place, Module),
        (   Goal = initialization(Later)
        ->  New = initialization(Moved),
            from_original_folder(Move, Line, Module, Later, Moved)
        ;   from_original_folder(Move, Line, Module, Goal, New)
        )
    ;   moved_loads(Move, Goal, New)
    ).

same_folder(A, B) :-
    file_directory_name(A, Folder),
    file_directory_name(B, Folder).

% A directive that is read from a stream takes the stream's name for its place.
from_original_folder(move(_, _, File, Copy), Line, Module, Goal,
                     ( prolog_load_context(directory, Here),
                       absolute_file_name(Spec, Name, [relative_to(Here)]),
                       open_string(Text, In),
                       load_files(Name, [stream(In)]),
                       close(In)
                     )) :-
    path_from(Copy, File, Path),
    format(atom(Spec), '~w at line ~d', [Path, Line]),
    format(atom(Text), '~W .', [(:- Goal), [quoted(true), module(Module)]]).

moved_loads(Move, Goal, New) :-
    (   var(Goal)
    ->  New = Goal
    ;   load_goal(Goal, Specs, Moved, Loading)
    ->  mapsubterms(moved_spec(Move), Specs, Moved),
        ( Moved == Specs -> New = Goal ; New = Loading )
    ;   compound(Goal),
        compound_name_arguments(Goal, Name, Arguments),
        memberchk(Name, [',', ;, ->, :, \+, initialization, catch, ignore, once])
    ->  maplist(moved_loads(Move), Arguments, News),
        compound_name_arguments(New, Name, News)
    ;   New = Goal
    ).

% consult/1 would take a `*` or `$` in the new path for a pattern.
load_goal(Goal, Specs, Moved, New) :-
    compound(Goal),
    (   ( Goal = [_|_], Specs = Goal ; Goal = consult(Specs) )
    ->  New = load_files(Moved, [])
    ;   compound_name_arguments(Goal, Name, [Specs|Rest]),
        memberchk(Name, [ensure_loaded, use_module, reexport, autoload, include, load_files]),
        compound_name_arguments(New, Name, [Moved|Rest])
    ).

moved_spec(move(Output, Copied, File, Copy), Spec, Moved) :-
    \+ is_list(Spec),
    Spec \= _:_,
    (   resolved(File, Spec, Loaded),
        \+ library_file(Loaded),
        output_file(Output, Copied, Loaded, Path),
        \+ resolved(Copy, Spec, Path)
    ->  path_from(Copy, Path, Moved)
    ;   Moved = Spec
    ).

resolved(Loader, Spec, File) :-
    ground(Spec),
    file_directory_name(Loader, Folder),
    catch(absolute_file_name(Spec, Found,
                             [file_type(prolog), access(read), relative_to(Folder), file_errors(fail)]),
          error(_, _), fail),
    Found = File.

% Relative within one tree, so that the tree can be moved as a whole.
path_from(From, To, Path) :-
    (   split_string(From, "/", "", [_, Top|_]),
        split_string(To, "/", "", [_, Top|_])
    ->  relative_file_name(To, From, Relative),
        (   sub_atom(Relative, 0, _, _, '../')
        ->  Path = Relative
        ;   atom_concat('./', Relative, Path)
        )
    ;   Path = To
    ).
