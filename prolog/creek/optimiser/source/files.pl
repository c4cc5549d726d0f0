:- module(creek_files,
          [ editable_file/1,            % +File
            files_to_copy/2,            % +Edited, -Files
            output_file/4,              % +Output, +Copied, +File, -Path
            relocations/4,              % +Output, +Copied, +File, -Edits
            load_goal/4,                % ?Goal, -Specs, ?Moved, -New
            finds_own_file/1,           % -Goal
            same_folder/2,              % +FileA, +FileB
            directive/4                 % ?File, ?Line, -Goal, -Place
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(filesex), [relative_file_name/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../../text_files', [read_text/2]).
:- use_module('../analysis/call_graph', [goal_use/3, predicate_use/2, reached_builtin/3]).
:- use_module('../cache', [memo_all/3, memo_true/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/predicates', [predicate_head/2, program_predicate/1]).
:- use_module(loader, [library_file/1, loaded_by/3, main_file/1, program_file/1, source_term/4]).

/** <module> Which files the output copies, and how it finds the others

The main file is copied to the output. So is any other file with a predicate
that changes, and every file that loads one, into a folder beside the output.
The rest, and any file that is nearly all facts, are loaded from where they are.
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
    memo_true(source(editable(File)),
              ( files_to_copy([File], Files),
                forall(( member(Loaded, Files), program_loader(Loaded, Loader, Line) ),
                       plainly_loads(Loader, Line, Loaded)),
                \+ ( member(Other, Files), \+ main_file(Other),
                     ( finds_own_file(_) ; data_file(Other) ) )
              )).

% Its owner will edit it, and expect the output to see that.
data_file(File) :-
    aggregate_all(sum(Facts)-sum(Rules),
                  ( Head = _:_,
                    source_file(Head, File),
                    \+ predicate_property(Head, multifile),
                    predicate_head(Predicate, Head),
                    program_predicate(Predicate),
                    loaded_clauses(Head, Clauses),
                    predicate_property(Head, number_of_rules(Rules)),
                    Facts is Clauses - Rules
                  ),
                  AllFacts-AllRules),
    AllFacts > 10 * AllRules.

% The run may have asserted many more.
loaded_clauses(Head, Count) :-
    (   predicate_property(Head, dynamic)
    ->  aggregate_all(count, ( clause(Head, _, Clause), clause_property(Clause, source(_)) ), Count)
    ;   predicate_property(Head, number_of_clauses(Count))
    ).

% Prolog does not note a load of a file that is being loaded.
program_loader(File, Loader, Line) :-
    memo_all(source(loads), File-Loader-Line,
             (Loaded-By-At)^(   loaded_by(Loaded, By, At), By \== Loaded, program_file(By),
                                program_file(Loaded)
                            ;   plain_load(By, At, Loaded)
                            )).

plainly_loads(Loader, Line, File) :-
    memo_all(source(plain_loads), Loader-Line-File, (By-At-Loaded)^plain_load(By, At, Loaded)).

plain_load(Loader, Line, File) :-
    directive(Loader, Line, Directive, _),
    sub_term(Goal, Directive),
    load_goal(Goal, Specs, _, _),
    strip_module(Specs, _, Plain),
    ( is_list(Plain) -> member(Spec, Plain) ; Spec = Plain ),
    resolved(Loader, Spec, File).

%!  finds_own_file(-Goal) is semidet.
%
%   The program asks where it is with Goal, so a copy elsewhere would look there.

finds_own_file(Goal) :-
    memo_all(source(finds_own_file), Goal, Found^once(own_file_goal(Found))).

own_file_goal(Name/Arity) :-
    (   program_predicate(Predicate),
        predicate_use(Predicate, use(library(_, _:Goal), _, _))
    ;   directive(_, _, Directive, place(Module, _, _, _, _)),
        goal_use(Module, Directive, use(library(_, _:Goal), _, _))
    ),
    member(Asks, [source_file(_, _), module_property(_, file(_)), predicate_property(_, file(_))]),
    subsumes_term(Asks, Goal),
    !,
    functor(Goal, Name, Arity).
own_file_goal(exists_source/1) :-
    % Conditional compilation passes no hook, so look at the text.
    main_file(File),
    read_text(File, Text),
    sub_string(Text, _, _, After, "if(exists_source("),
    sub_string(Text, _, After, 0, Rest),
    \+ sub_string(Rest, 0, _, _, "library("),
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
        ;   looks_beside_itself(Goal, Place)
        )
    ->  arg(1, Place, Module),
        (   Goal = initialization(Later)
        ->  New = initialization(Moved),
            from_original_folder(Move, Line, Module, Later, Moved)
        ;   from_original_folder(Move, Line, Module, Goal, New)
        )
    ;   moved_loads(Move, Goal, New)
    ).

% While a file loads, these start from its folder.
looks_beside_itself(Goal, place(Module, _, _, _, _)) :-
    Goal \= initialization(_),
    Goal \= initialization(_, _),
    reached_builtin(Module, Goal, Call),
    functor(Call, Name, _, _),
    memberchk(Name, [ prolog_load_context, source_location, absolute_file_name, exists_source,
                      csv_read_file, csv_read_file_row, read_file_to_terms, read_file_to_string,
                      read_file_to_codes, phrase_from_file
                    ]),
    !.

%!  same_folder(+FileA, +FileB) is semidet.

same_folder(A, B) :-
    maplist(file_directory_name, [A, B], [FolderA, FolderB]),
    same_file(FolderA, FolderB).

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

%!  load_goal(?Goal, -Specs, ?Moved, -New) is semidet.
%
%   Goal loads Specs, and New loads Moved in the same way. New is no consult/1,
%   which would take a `*` in the new path for a pattern.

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
                             [file_type(prolog), access(read), relative_to(Folder),
                              file_errors(fail)]),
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
