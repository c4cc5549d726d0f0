:- module(peer_compile,
          [ compile_peers/0
          ]).
:- use_module(planner).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(listing), [portray_clause/2]).
:- autoload(library(readutil), [read_file_to_terms/3]).

/** <module> Write a program as the peer methods order it

    swipl -g compile_peers -t halt compile.pl -- all|first PROGRAM QUERIES METHOD OUT ...

Each OUT is plain Prolog. Its peer_query(Query, Goal) facts name the copy to
call for each query, so the peers pay neither for planning nor for dispatch.
*/

%!  compile_peers is det.

compile_peers :-
    current_prolog_flag(argv, [Answers, Program, QueryFile|Outputs]),
    load_files(user:Program, []),
    read_file_to_terms(QueryFile, Queries, []),
    write_outputs(Outputs, Answers, Program, Queries).

write_outputs([], _, _, _).
write_outputs([Method, File|Outputs], Answers, Program, Queries) :-
    maplist(entry(Method, Answers), Queries, Entries),
    planned_clauses(Method, Clauses),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]),
                       maplist(maplist(portray_clause(Out)),
                               [ [(:- encoding(utf8)), (:- ensure_loaded(Program))],
                                 Entries,
                                 Clauses
                               ]),
                       close(Out)),
    write_outputs(Outputs, Answers, Program, Queries).

entry(Method, Answers, Query, peer_query(Query, Goal)) :-
    plan_goal(Method, Answers, Query, Goal).
