:- module(creek_checks,
          [ check_clauses/1             % -Clauses
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../analysis/call_graph').
:- use_module('../analysis/facts').
:- use_module('../program/goals').
:- use_module('../program/graphs').
:- use_module('../program/loader').
:- use_module('../program/predicates').
:- use_module('../runtime').
:- use_module('../text_files').
:- use_module(copies).
:- use_module(generate).

/** <module> The clauses with which an output checks what its plans assume

They are those of runtime.pl and startup.pl that it needs, under its own names.
*/

%!  check_clauses(-Clauses:list) is det.
%
%   Each is clause(Module, Clause, Names), for the main module.

check_clauses(Clauses) :-
    main_module(Module),
    findall(Predicate, copy(Predicate, _), Copied),
    reachable(Copied, callee, Reached),
    findall(Check, ( member(Predicate, Reached), rules_check(Predicate, Check) ), Rules),
    findall(Assumption, assumed(Assumption), Assumptions),
    predsort(check_order, Assumptions, Sorted),
    maplist(assumption_check, Sorted, Data),
    findall(store_view(Module:Row, Keys, Goal, Limit), view_check(Row, Keys, Goal, Limit), Views),
    findall(abolish_table_subgoals(Copy), tabled_copy(Copy), Tables),
    append([Rules, Data, Views, Tables], Checks),
    conjunction(Checks, Body),
    findall((watched(Head) :- true), ( member(Predicate, Reached), watched(Predicate, Head) ), Watched),
    findall(term((:- dynamic(Name/Arity)), [], 0),
            (   view(Name, view(Row, _, _, _)), length(Row, Arity)
            ;   own_goal(checked, _:Name), Arity = 2
            ),
            Declarations),
    library_terms(Body, Library),
    foldl(own_term, [(assumptions_hold :- Body)|Watched], Own, []),
    append([Declarations, Own, Library], Terms),
    maplist(own_clause(Module), Terms, Clauses).

own_term(Clause) -->
    { Clause = (Head :- true) -> Term = Head ; Term = Clause },
    [term(Term, [], 0)].

% Each check may count on those before it.
check_order(Order, A, B) :-
    maplist(check_rank, [A, B], [RankA, RankB]),
    compare(Order, RankA-A, RankB-B).

check_rank(Assumption, Rank) :-
    functor(Assumption, Kind, _),
    memberchk(Kind-Rank, [(table)-1, rows-2, key-3, acyclic-4]).

watched(Predicate, Module:Head) :-
    predicate_head(Predicate, Module:Head),
    definition(Module, Head, Definition),
    ( Definition = rules(_) ; Definition = facts(_) ).

% A clause that halts is compiled differently while we watch it load.
rules_check(Predicate, Check) :-
    watched(Predicate, Module:Head),
    (   definition(Module, Head, facts(_))
    ->  \+ assumed(table(Predicate)),
        Check = facts_fit(Module:Head, true)
    ;   \+ ( predicate_use(Predicate, use(library(_, _:Goal), _, _)), functor(Goal, halt, _) ),
        rules_are(Module:Head, 0, Hash),
        ( entry(Predicate, _) -> Skip = 1 ; Skip = 0 ),
        Check = rules_are(Module:Head, Skip, Hash)
    ).

view_check(Row, Keys, Goal, Limit) :-
    view(Name, view(Arguments, Keys, Goal, Size)),
    Row =.. [Name|Arguments],
    Limit is 10 * Size + 100_000.

tabled_copy(Module:Head) :-
    generated(_, clause(Module, (:- table(Name/Arity)), _)),
    functor(Head, Name, Arity).

library_terms(Body, Terms) :-
    module_property(creek_runtime, file(Runtime)),
    file_directory_name(Runtime, Folder),
    atom_concat(Folder, '/emit/startup.pl', Startup),
    read_terms(Runtime, system, Available),
    findall(Name,
            (   sub_term(Goal, Body), runtime_name(Goal, Name)
            ;   generated(_, clause(_, Clause, _)),
                member(Name, [remembered, open_memory, close_memory]),
                uses_own(Clause, Name)
            ),
            Direct),
    reachable(Direct, runtime_calls(Available), Names),
    findall(Term,
            ( member(Term, Available), Term = term((Head :- _), _, _), runtime_name(Head, Name),
              memberchk(Name, Names)
            ),
            Needed),
    read_terms(Startup, system, [_Module, _Declarations|Fixed]),
    append([Needed, Fixed], Terms).

uses_own(Clause, Own) :-
    own_goal(Own, _:Name),
    sub_term(Goal, Clause),
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    !.

runtime_calls(Available, Caller, Callee) :-
    member(term((Head :- Body), _, _), Available),
    runtime_name(Head, Caller),
    sub_term(Goal, Body),
    runtime_name(Goal, Callee).

runtime_name(Goal, Name) :-
    compound(Goal),
    compound_name_arity(Goal, Name, Arity),
    current_predicate(creek_runtime:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(creek_runtime:Head, implementation_module(creek_runtime)).

own_clause(Module, term(Term, Names, _), clause(Module, Clause, Names)) :-
    (   Term = (assumptions_hold :- Body)
    ->  conjuncts(Body, Checks),
        maplist(own_check, Checks, Owned),
        conjunction(Owned, NewBody),
        own_check(assumptions_hold, Head),
        Clause = (Head :- NewBody)
    ;   Term = watched(_)
    ->  own_check(Term, Clause)
    ;   mapsubterms(own_name(Module), Term, Clause)
    ).

% The arguments are the user's terms, whatever their names.
own_check(Check, Owned) :-
    (   ( Check == true ; Check = abolish_table_subgoals(_) )
    ->  Owned = Check
    ;   own_goal(Check, _:Owned)
    ).

own_name(Module, Term, Owned) :-
    callable(Term),
    (   Term == creek_startup
    ->  Owned = Module
    ;   functor(Term, Name, _),
        (   runtime_name(Term, _)
        ;   memberchk(Name, [ ready, checked, watched, assumptions_hold, check_assumptions, stamp,
                              file_loads
                            ])
        )
    ->  Term =.. [_|Arguments],
        maplist(mapsubterms(own_name(Module)), Arguments, Inner),
        Goal =.. [Name|Inner],
        own_goal(Goal, _:Owned)
    ).
