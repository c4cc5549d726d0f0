:- module(creek_checks,
          [ check_clauses/1             % -Clauses
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../analysis/call_graph').
:- use_module('../analysis/facts').
:- use_module('../program/goals').
:- use_module('../program/graphs').
:- use_module('../program/predicates').
:- use_module('../runtime').
:- use_module('../text_files').
:- use_module(copies).
:- use_module(generate).

/** <module> The clauses with which an output checks what its plans assume

They go into the output's own module, with those of startup.pl and those of
runtime.pl that it needs.
*/

%!  check_clauses(-Clauses:list) is det.
%
%   Each is clause(Module, Clause, Names).

check_clauses(Clauses) :-
    own_module(Own),
    findall(Predicate, copy(Predicate, _), Copied),
    reachable(Copied, callee, Reached),
    checks(Reached, Own, Body),
    findall(term(Term, [], 0),
            (   Term = (:- set_module(Own:base(system)))
            ;   ( view(Name, view(Row, _, _, _)), length(Row, Arity) ; Name/Arity = checked/2 ),
                Term = (:- dynamic(Name/Arity))
            ;   Term = (assumptions_hold :- Body)
            ;   member(Predicate, Reached),
                watched(Predicate, Head),
                Term = watched(Head)
            ),
            Particular),
    library_terms(Own, Body, Library),
    append([Particular, Library], Terms),
    findall(clause(Own, Clause, Names), member(term(Clause, Names, _), Terms), Clauses).

% Each check may count on those before it.
checks(Reached, Own, Body) :-
    findall(Check, ( member(Predicate, Reached), rules_check(Predicate, Check) ), Rules),
    findall(Assumption, assumed(Assumption), Assumptions),
    map_list_to_pairs(check_rank, Assumptions, Ranked),
    msort(Ranked, Sorted),
    pairs_values(Sorted, InOrder),
    maplist(assumption_check, InOrder, Data),
    findall(store_view(Own:Row, Keys, Goal, Limit), view_check(Row, Keys, Goal, Limit), Views),
    findall(abolish_table_subgoals(Copy), tabled_copy(Copy), Tables),
    findall(index(Row, Columns), ( looked_up(Table-Columns), predicate_head(Table, Row) ), Indexes),
    append([Rules, Data, Views, Indexes, Tables], Checks),
    conjunction(Checks, Body).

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

library_terms(Own, Checks, Terms) :-
    module_property(creek_runtime, file(Runtime)),
    read_terms(Runtime, system, Available),
    findall(Name,
            (   conjuncts(Checks, Goals),
                member(Goal, Goals),
                functor(Goal, Name, _)
            ;   generated(_, clause(_, Clause, _)),
                sub_term(Call, Clause),
                subsumes_term(Own:_, Call),
                Call = _:Goal,
                functor(Goal, Name, _)
            ),
            Direct),
    reachable(Direct, runtime_calls(Available), Names),
    findall(Term,
            ( member(Term, Available),
              Term = term((Head :- _), _, _),
              functor(Head, Name, _),
              memberchk(Name, Names)
            ),
            Needed),
    file_directory_name(Runtime, Folder),
    atom_concat(Folder, '/emit/startup.pl', Startup),
    read_terms(Startup, system, [_Module, _Declarations|Fixed]),
    mapsubterms(renamed_module(Own), Fixed, Placed),
    append([Needed, Placed], Terms).

runtime_calls(Available, Caller, Callee) :-
    member(term((Head :- Body), _, _), Available),
    functor(Head, Caller, _),
    sub_term(Goal, Body),
    compound(Goal),
    compound_name_arity(Goal, Callee, _).

renamed_module(Own, Term, Own) :-
    Term == creek_startup.
