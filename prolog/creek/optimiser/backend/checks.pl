:- module(creek_checks,
          [ check_clauses/2             % +Linked, -Clauses
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [partition/4]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../../text_files', [read_terms/3]).
:- use_module('../analysis/call_graph', [callee/2, goal_callee/3, predicate_use/2]).
:- use_module('../analysis/facts', [assumption_check/2, dynamic_table/1]).
:- use_module('../cache', [memo/3]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/bodies', [clause_goal/2]).
:- use_module('../ir/goals', [conjunction/2]).
:- use_module('../ir/predicates',
              [ definition/3, overridable/1, predicate_head/2, rule_parts/4, source_predicate/2,
                tabled/1, written_clauses/2, written_predicate/1
              ]).
:- use_module('../ir/program', [applied_rewrite/1, rewrite_data/3, rewritten_clauses/2]).
:- use_module('../runtime/checks', [rules_are/4]).
:- use_module(linker, [linked_data/3]).

/** <module> The clauses with which an output checks what its rewrites assume

They go into the output's own module, with runtime/startup.pl and whatever else of
that folder it needs.
*/

%!  check_clauses(+Linked, -Clauses:list) is det.
%
%   Each is clause(Module, Clause, Names).

check_clauses(Linked, Clauses) :-
    linked_data(own, Linked, Own),
    findall(Assumption, assumed(Assumption), Found),
    list_to_set(Found, Assumptions),
    watched_predicates(Assumptions, Watched),
    partition(of_dynamic_table, Assumptions, Changing, Static),
    findall(Check, check(Linked, Watched, Static, Check), Checks),
    % Every load changes `system`.
    findall(Module, ( member(Module:_, Watched) ; member(Module, [user, system]) ), All),
    sort(All, Modules),
    findall(term(Term, [], 0), fact(Own, Watched, Modules, Checks, Term), Facts),
    findall(term(Term, [], 0), table_clause(Own, Changing, Term), Tables),
    findall(Check,
            (   member(Check, Checks)
            ;   member(Changed, Changing), assumption_check(Changed, Check)
            ),
            Called),
    runtime_terms(Linked, Called, Runtime),
    % No call may find ready/0 before what it needs is there.
    findall(\+ debugging(_, true), once(library_call(Watched, _:debug(_, _, _))), Silent),
    append(Silent,
           [ modules_stamp(Modules, 0, Now), \+ current_transaction(_),
             ( get_flag(Own, Now) -> true ; ready_at(Now) )
           ],
           Tests),
    conjunction(Tests, Ready),
    append([Facts, Runtime, Tables, [term((ready :- Ready), ['Now' = Now], 0)]], Terms),
    findall(clause(Own, Clause, Names), member(term(Clause, Names, _), Terms), Clauses).

assumed(Assumption) :-
    applied_rewrite(Rewrite),
    (   rewrite_data(assumptions, Rewrite, Assumptions),
        member(Assumption, Assumptions)
    ;   rewrite_data(definitions, Rewrite, Definitions),
        member(define(Predicate, _), Definitions),
        Assumption = rules(Predicate)
    ).

watched_predicates(Assumptions, Watched) :-
    findall(Source, ( member(reached(Start), Assumptions), source_predicate(Start, Source) ),
            Sources),
    findall(Start, member(reached(Start), Assumptions), Starts),
    append(Starts, Sources, Roots),
    reachable(Roots, any_callee, Reached),
    findall(Predicate,
            (   (   member(Predicate, Reached)
                ;   member(Assumption, Assumptions),
                    Assumption \= view(_, _),
                    arg(1, Assumption, Predicate)
                ),
                written_predicate(Predicate),
                predicate_head(Predicate, Module:Head),
                (   definition(Module, Head, open(_))
                ->  % A declared meta-predicate is open to the analysis, yet may be specialised.
                    memberchk(rules(Predicate), Assumptions),
                    ( predicate_property(Module:Head, meta_predicate(_)) ; tabled(Predicate) )
                ;   true
                )
            ),
            All),
    sort(All, Watched).

of_dynamic_table(Assumption) :-
    memberchk(Assumption, [no_rules(Table), table(Table), fields(Table, _, _), key(Table, _)]),
    dynamic_table(Table).

% For runtime/dynamic_facts.pl.
table_clause(_, Changing, (tables_generation(Now) :- modules_stamp(Modules, 0, Now))) :-
    setof(Module,
          Table^Assumption^( member(Assumption, Changing), arg(1, Assumption, Module:Table) ),
          Modules).
table_clause(Own, Changing, Clause) :-
    member(Clause, [table_assumed(Key, Head), (table_holds(Key) :- rows_fit(Head, true), Body)]),
    distinct(Table, ( member(Any, Changing), arg(1, Any, Table) )),
    format(atom(Key), '~w ~q', [Own, Table]),
    predicate_head(Table, Head),
    findall(Code,
            ( member(Assumption, [table(Table), fields(Table, _, _), key(Table, _)]),
              member(Assumption, Changing),
              assumption_check(Assumption, Check),
              ( Check = rows_fit(Row, Test) -> Code = (\+ ( Row, \+ Test )) ; Code = Check )
            ),
            Codes),
    conjunction(Codes, Body).

% A rewrite may have taken a call away.
any_callee(Predicate, Callee) :-
    (   callee(Predicate, Callee)
    ;   written_predicate(Predicate),
        rewritten_clauses(Predicate, _),
        written_clauses(Predicate, Clauses),
        member(clause(_, Neck, Body, origin(Module:_, _, _, _)), Clauses),
        ( Goal = Body ; Neck = ssu(Goal) ),
        goal_callee(Module, Goal, Callee)
    ).

fact(Own, _, _, _, (:- set_module(Own:base(system)))).
fact(_, _, _, _, (:- dynamic([checked/2, assumed/1, from_library/1]))).
fact(_, _, _, Checks, assumed(Check)) :-
    member(Check, Checks).
fact(_, Watched, Modules, _, watched(Head)) :-
    (   member(Predicate, Watched),
        predicate_head(Predicate, Head)
    ;   member(Module, Modules),
        Module \== system,
        Head = Module:'$tabled'(_, _)
    ).
fact(_, Watched, _, _, from_library(Head)) :-
    distinct(Head, library_call(Watched, Head)).

library_call(Watched, Module:Head) :-
    member(Predicate, Watched),
    predicate_head(Predicate, General),
    \+ predicate_property(General, number_of_rules(0)),
    written_clauses(Predicate, Clauses),
    member(Clause, Clauses),
    clause_goal(Clause, Module:Call),
    callable(Call),
    definition(Module, Call, library(Library)),
    overridable(Library:Call),
    functor(Call, Name, Arity, _),
    functor(Head, Name, Arity).

% Each check may count on those before it.
check(Linked, Watched, Assumptions, Check) :-
    member(Predicate, Watched),
    predicate_head(Predicate, Module:Head),
    (   definition(Module, Head, facts(_))
    ->  \+ memberchk(table(Predicate), Assumptions),
        (   ( rewritten_clauses(Predicate, _) ; memberchk(rules(Predicate), Assumptions) )
        ->  rules_check(Linked, Predicate, Check)
        ;   Check = facts_fit(Module:Head, true)
        )
    ;   rules_check(Linked, Predicate, Check)
    ).
check(_, _, Assumptions, Check) :-
    member(Assumption, [ table(_), fields(_, _, _), rows(_), key(_, _), acyclic(_, _), view(_, _),
                         indexed(_, _)
                       ]),
    member(Assumption, Assumptions),
    assumption_check(Assumption, Check).
check(Linked, _, _, abolish_table_subgoals(Module:Head)) :-
    linked_data(plain, Linked, Items),
    member(clause(Module, (:- table(Name/Arity)), _), Items),
    functor(Head, Name, Arity).

% A clause that halts is compiled differently while we watch it load.
rules_check(Linked, Predicate, rules_are(Head, Skip, Floats, Hash)) :-
    predicate_head(Predicate, Head),
    \+ ( predicate_use(Predicate, use(library(_, _:Goal), _, _)), functor(Goal, halt, _, _) ),
    memo(source(hash(Predicate)), Floats-Hash, rules_hash(Predicate, Floats, Hash)),
    linked_data(entries, Linked, Entries),
    ( memberchk(Predicate-_, Entries) -> Skip = 1 ; Skip = 0 ).

% Were this to fail, the check would silently be left out.
:- det(rules_hash/3).

rules_hash(Predicate, Floats, Hash) :-
    written_clauses(Predicate, Clauses),
    ( sub_term(Float, Clauses), float(Float) -> Floats = true ; Floats = false ),
    predicate_head(Predicate, Head),
    once(rules_are(Head, 0, Floats, Hash)).

runtime_terms(Linked, Checks, Terms) :-
    linked_data(own, Linked, Own),
    runtime_file(startup, [_Module, _Import, _Declarations|Startup]),
    findall(Name,
            (   member(Goal, [stamp, modules_stamp, not_overridden|Checks]),
                functor(Goal, Name, _)
            ;   member(Section, [plain, compiled]),
                linked_data(Section, Linked, Items),
                member(clause(_, Clause, _), Items),
                sub_term(Call, Clause),
                subsumes_term(Own:_, Call),
                Call = _:Goal,
                functor(Goal, Name, _)
            ),
            Direct),
    findall(Term, ( runtime_file(File, All), File \== startup, member(Term, All) ), Available),
    reachable(Direct, runtime_calls(Available), Names),
    findall(Term, ( member(Term, Available), defines(Term, Name), memberchk(Name, Names) ), Needed),
    append(Needed, Startup, Unplaced),
    mapsubterms(renamed_module(Own), Unplaced, Terms).

runtime_file(Name, Terms) :-
    module_property(creek_runtime_checks, file(Known)),
    file_directory_name(Known, Folder),
    directory_files(Folder, Entries),
    sort(Entries, Files),
    member(File, Files),
    file_name_extension(Name, pl, File),
    directory_file_path(Folder, File, Path),
    memo(source(runtime(Name)), Terms, read_terms(Path, system, Terms)).

defines(term(Term, _, _), Name) :-
    (   Term = (:- Declaration)
    ->  Declaration =.. [Kind, Name/_],
        memberchk(Kind, [(dynamic), (thread_local), (volatile)])
    ;   rule_parts(Term, Head, _, _),
        functor(Head, Name, _)
    ).

runtime_calls(Available, Caller, Callee) :-
    member(term((Head :- Body), _, _), Available),
    functor(Head, Caller, _),
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Callee, _, _).

% The name of a flag or a global variable gets the module's, so that no two outputs share one.
renamed_module(Own, Term, Renamed) :-
    atom(Term),
    (   ( Term == creek_startup ; sub_atom(Term, 0, _, _, creek_runtime_), current_module(Term) )
    ->  Renamed = Own
    ;   atom_concat(creek_runtime, Suffix, Term),
        atom_concat(Own, Suffix, Renamed)
    ).
