:- module(creek_linker,
          [ linked_program/1,           % -Linked
            linked_data/3               % ?Field, +Linked, -Value
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../analysis/arithmetic', [comparison/1]).
:- use_module('../analysis/call_graph', [callee/2]).
:- use_module('../analysis/effects', [keeps_table/1, may_redefine/2, meets_redefinition/1]).
:- use_module('../analysis/exposure', [editable/1, errors_seen/1]).
:- use_module('../analysis/types', [type_test/3]).
:- use_module('../cache', [memo/3]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/bodies', [clause_term/2, flat_body/3, map_body/4]).
:- use_module('../ir/goals', [conjunction/2, goal_form/3, renamed/3]).
:- use_module('../ir/predicates',
              [ indicator_text/2, new_predicate/4, predicate_head/2, source_predicate/2, tabled/1,
                written_predicate/1
              ]).
:- use_module('../ir/program',
              [added_predicate/2, declared/1, remark/2, rewritten_clauses/2, stands_for/2]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/profile', [is_brief/3]).
:- use_module('../source/changes', [when_unchanged/3]).
:- use_module('../source/loader', [main_file/1]).
:- use_module('../source/settings', [setting/1]).
:- use_module(code, [arithmetic_compiles/2]).
:- use_module(compiler_faults, [safely_compiled/2]).
:- use_module(macros, [kept_from_macros/2]).
:- use_module(library(record)).

/** <module> The backend for files: the clauses that an output adds

The written clauses all stay. A rewritten predicate gets a copy with its new clauses,
and an _entry_, which is a first clause that leads there while the assumptions hold:

    total(Items, Sum) :- creek_shop_1a2b:ready, !, total_2__fast(Items, Sum).

Copies call each other directly.
*/

%!  linked_data(?Field, +Linked, -Value) is nondet.
%
%   `own` is the module of the output's checks, out of reach of the program's names.
%   `entries` has Predicate-Clause. `plain` and `compiled` have comment(Text) and
%   clause(Module, Clause, Names), the second for the flag `optimise`.

:- record linked(own, entries, plain, compiled).

%!  linked_program(-Linked) is det.

linked_program(linked(Own, Entries, Plain, Compiled)) :-
    own_module(Own),
    findall(Predicate, ( rewritten_clauses(Predicate, _), written_predicate(Predicate) ), Changed),
    aggregate_all(count, distinct(Module, member(Module:_, [system:_|Changed])), Modules),
    include(entered(Modules), Changed, Entered),
    maplist(entry_clause(Own), Entered, Entries),
    reachable(Entered, mentioned, Reached),
    findall(Item,
            ( declared(Module:Directive), Item = clause(Module, (:- Directive), [])
            ; member(Predicate, Reached), table_of_copy(Predicate, Item)
            ),
            Declarations),
    findall(Kind-Item, ( member(Predicate, Reached), item(Own, Predicate, Kind, Item) ), Items),
    findall(Item, ( member(Item, Declarations) ; member(plain-Item, Items) ), Plain),
    findall(Item, member(compiled-Item, Items), Compiled).

% With sample queries, an entry may be what keeps the order for a caller.
entered(Modules, Predicate) :-
    editable(Predicate),
    \+ ( setting(whole_program), too_brief(Modules, Predicate) ).

too_brief(Modules, Predicate) :-
    threshold(entry_ports, Each),
    Ports is Each * Modules,
    predicate_head(Predicate, Module:Head),
    % A rewrite that adds predicates may save far more than all the checks of a recursion.
    (   may_redefine(Module, Head),
        \+ added_predicate(_, Predicate)
    ->  ByName = all
    ;   ByName = outer
    ),
    is_brief(Predicate, ByName, Ports).

% Programs in different folders often share a name, and may be loaded side by side.
own_module(Module) :-
    main_file(File),
    memo(source(own_module), Module,
         ( file_base_name(File, Base),
           file_name_extension(Stem, _, Base),
           atom_codes(Stem, Codes),
           findall(Code, ( member(Code, Codes), Code < 128, code_type(Code, csym) ), Plain),
           findall(Predicate, written_predicate(Predicate), Predicates),
           read_file_to_string(File, Bytes, [encoding(octet)]),
           variant_sha1(Predicates-Bytes, Hash),
           sub_atom(Hash, 0, 10, _, Short),
           format(atom(Module), 'creek_~s_~w', [Plain, Short])
         )).

% A run-time predicate may get a goal as data, so any term with the right name counts.
mentioned(Predicate, Callee) :-
    rewritten_clauses(Predicate, Clauses),
    findall(Name,
            ( member(clause(_, Neck, Body, _), Clauses),
              sub_term(Term, Neck-Body),
              callable(Term),
              functor(Term, Name, _, _)
            ),
            All),
    sort(All, Names),
    member(Name, Names),
    (   added_predicate(_:Name/_, _)
    ->  Callee = _:Name/_,
        added_predicate(Callee, _)
    ;   callee(Predicate, Callee),
        Callee = _:Name/_
    ),
    rewritten_clauses(Callee, _).

copy_name(Predicate, Name) :-
    Predicate = _:Written/Arity,
    (   added_predicate(Predicate, _)
    ->  Name = Written
    ;   memo(source(copy_name(Predicate)), Name, new_predicate(Predicate, fast, Arity, _:Name/_))
    ).

entry_clause(Own, Predicate, Predicate-Clause) :-
    predicate_head(Predicate, Module:Head),
    copy_name(Predicate, Name),
    renamed(Head, Name, Call),
    (   predicate_property(Module:Head, ssu)
    ->  Clause = (Head, Own:ready => Call)
    ;   Clause = (Head :- Own:ready, !, Call)
    ).

table_of_copy(Predicate, clause(Module, (:- table(Name/Arity)), [])) :-
    Predicate = Module:_/Arity,
    written_predicate(Predicate),
    tabled(Predicate),
    \+ keeps_table(Predicate),
    copy_name(Predicate, Name).

item(Own, Predicate, Kind, Item) :-
    Predicate = Module:_,
    rewritten_clauses(Predicate, Clauses),
    copy_name(Predicate, Name),
    maplist(linked_clause(Own, Name), Clauses, Linked),
    (   maplist(compiled_clause(Predicate), Linked, Final)
    ->  Kind = compiled
    ;   Kind-Final = plain-Linked
    ),
    (   comment(Predicate, Text),
        Item = comment(Text)
    ;   member(Clause, Final),
        kept_from_macros(Clause, Hidden),
        clause_term(Hidden, Term),
        arg(4, Clause, origin(_, _, _, Names)),
        safely_compiled(Term, Safe),
        mapsubterms(in_own_module(Own), Safe, Placed),
        Item = clause(Module, Placed, Names)
    ).

comment(Predicate, Text) :-
    source_predicate(Predicate, Source),
    indicator_text(Source, Name),
    findall(Remark, remark(Predicate, Remark), All),
    list_to_set(All, Remarks),
    atomic_list_concat(Remarks, '; ', List),
    format(string(Text), '~w: ~w', [Name, List]).

linked_clause(_, Name, Clause, clause(Renamed, Neck, Body, Origin)) :-
    Clause = clause(Head, Neck, Written, Origin),
    Origin = origin(Module:_, _, _, _),
    renamed(Head, Name, Renamed),
    ( meets_redefinition(Clause) -> Guarded = true ; Guarded = false ),
    map_body(direct_call(Guarded), Module, Written, Direct),
    flat_body(Module, Direct, Flat),
    mapsubterms(one_fallback, Flat, Body).

% Two guards in a row share the written goals.
one_fallback(Nested, (Check, Guard -> Merged ; Written)) :-
    subsumes_term((creek_runtime_dynamic_facts:tables_fit -> (_ -> _ ; Same) ; Same), Nested),
    Nested = (Check -> (Guard -> Plan ; Written) ; _),
    mapsubterms(one_fallback, Plan, Merged).

direct_call(true, Module, Goal, Call) :-
    goal_form(Module, Goal, rules(Callee)),
    added_predicate(Callee, _),
    stands_for(Module:Goal, Written),
    !,
    when_unchanged(Goal, Written, Call).
direct_call(Guarded, Module, Goal, Call) :-
    goal_form(Module, Goal, rules(Callee)),
    written_predicate(Callee),
    rewritten_clauses(Callee, _),
    \+ keeps_table(Callee),
    % The name of one with an entry makes the same test.
    \+ ( Guarded == true, editable(Callee) ),
    copy_name(Callee, Name),
    renamed(Goal, Name, Plain),
    Callee = Owner:_,
    ( Owner == Module -> Direct = Plain ; Direct = Owner:Plain ),
    ( Guarded == true -> when_unchanged(Direct, Goal, Call) ; Call = Direct ).

in_own_module(Own, Module:Goal, Own:Local) :-
    atom(Module),
    (   Module == creek_changes
    ->  Local = ready
    ;   sub_atom(Module, 0, _, _, creek_runtime_),
        mapsubterms(in_own_module(Own), Goal, Local)
    ).

% The flag `optimise` drops assertions, and changes the context in an error of arithmetic.
compiled_clause(Predicate, Clause, Compiled) :-
    Clause = clause(Head, Neck, Body, Origin),
    Origin = origin(Module:_, _, _, _),
    \+ ( sub_term(Goal, Clause),
         callable(Goal),
         functor(Goal, Name, Arity, _),
         memberchk(Name/Arity, [assertion/1, debug/3, debugging/1])
       ),
    arithmetic_compiles(Head, Module:Body),
    (   errors_seen(Predicate)
    ->  map_body(same_errors, Module, Body, Guarded),
        Compiled = clause(Head, Neck, Guarded, Origin)
    ;   Compiled = Clause
    ).

% Only the errors of integer functions name the function, and not the clause that they are in.
same_errors(Module, Goal, Same) :-
    ( Goal = (_ is Value), Evaluated = [Value] ; comparison(Goal), Goal =.. [_|Evaluated] ),
    goal_form(Module, Goal, library(system)),
    (   (   \+ ( member(Side, Evaluated), \+ var(Side), \+ number(Side) )
        ->  Type = number
        ;   maplist(stays_integer, Evaluated),
            Type = int
        )
    ->  term_variables(Evaluated, Variables),
        maplist(type_test(Type), Variables, Tests),
        Tests \== [],
        conjunction(Tests, Guard),
        Same = (Guard -> Goal ; call(Goal))
    ;   Same = call(Goal)
    ).

stays_integer(Expression) :-
    (   compound(Expression)
    ->  compound_name_arguments(Expression, Name, Arguments),
        memberchk(Name, [+, -, *, //, mod, rem, div, min, max, abs, sign, <<, >>, /\, \/, xor]),
        maplist(stays_integer, Arguments)
    ;   ( var(Expression) ; integer(Expression) )
    ).
