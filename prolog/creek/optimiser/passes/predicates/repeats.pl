:- module(creek_repeats,
          [ remembered_predicate/2      % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module('../../runtime/memory', []).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(prolog_wrap), [unwrap_predicate/2, wrap_predicate/4]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../../analysis/arithmetic', [comparison/1, draws_numbers/1]).
:- use_module('../../analysis/call_graph', [callee/2, mutates_terms/0, reached_builtin/3]).
:- use_module('../../analysis/effects',
              [may_redefine/2, reaches_tabling/2, reaches_unknown/2, recursion/2]).
:- use_module('../../analysis/exposure', [editable/1, strictest_context/2]).
:- use_module('../../graphs', [reachable/3]).
:- use_module('../../ir/bodies', [clause_goal/2, renamed_clause/3]).
:- use_module('../../ir/goals', [conjunction/2, conjuncts/2, goal_form/3, renamed/3]).
:- use_module('../../ir/predicates',
              [ new_predicate/4, predicate_clauses/2, predicate_head/2, source_predicate/2,
                tabled/1, written_clauses/2
              ]).
:- use_module('../../ir/program', [added_predicate/2]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../../profile/profile', [dearest_first/1]).
:- use_module('../../profile/rows', [thinned/3]).
:- use_module('../../profile/sampler', [sample_call/2]).
:- use_module('../../trials', [trial/2]).
:- use_module(users, [plain_dynamic_facts/2, pure_reader/2]).

/** <module> Remembering the calls of a predicate that repeats its work

    cost(N, C) :- ( memo_entry(cost(N, C), [toll(_, _)], Entry) -> ... ; cost_2__solve(N, C) ).

The predicate may have cuts, and read dynamic facts. The memory lasts for its outermost call.
Where one small call is made again and again, it lasts for the outermost caller instead.
*/

:- public counted/2.

%!  remembered_predicate(+Predicate, -Rewrite) is semidet.

remembered_predicate(Predicate, rewrite(_, Predicate, Definitions, [reached(Predicate)|Assumed])) :-
    rememberable(Predicate, Tables),
    source_predicate(Predicate, Source),
    % The samples are run again, and only the source has any.
    rememberable(Source, _),
    findall(Call, sample_call(Source, Call), Samples),
    (   repeats_between(Source, Samples),
        findall(Holder, outermost_holder(Predicate, Holder), Holders),
        Holders \== []
    ->  true
    ;   \+ recursion(Predicate, []),
        repeats_within(Source, Samples),
        Holders = []
    ),
    \+ passes_random_expressions(Predicate),
    remembering(Predicate, Tables, Own),
    maplist(holding, Holders, Others),
    append(Own, Others, Definitions),
    findall(reached(Holder), member(Holder, Holders), Assumed).

rememberable(Predicate, Tables) :-
    pure_reader(Predicate, Reads),
    maplist(plain_dynamic_facts, Reads, Tables),
    predicate_head(Predicate, Module:Head),
    \+ reaches_tabling(Module, Head),
    predicate_clauses(Predicate, [clause(_, (:-), _, _)|_]),
    \+ mutates_terms,
    \+ strictest_context(Predicate, exact).

% The analysis sees random(6) only in the goal where it is written, but is/2 may get it elsewhere.
passes_random_expressions(Predicate) :-
    (   dearest_first(Rules),
        member(Rule, Rules),
        written_clauses(Rule, Clauses),
        member(Clause, Clauses),
        (   arg(1, Clause, Data)
        ;   clause_goal(Clause, Module:Data),
            \+ ( goal_form(Module, Data, nested(_, _)) ; Data = (_ is _) ; comparison(Data) )
        )
    ;   reachable([Predicate], callee, Reached),
        member(Table, Reached),
        predicate_head(Table, Data),
        predicate_property(Data, number_of_rules(0)),
        \+ added_predicate(Table, _),
        call(Data)
    ),
    strip_module(Data, _, Plain),
    compound(Plain),
    arg(_, Plain, Argument),
    acyclic_term(Argument),
    draws_numbers(Argument),
    !.

% Samples are drawn thinly, so even a few alike mean many repeats.
repeats_between(Source, Samples) :-
    threshold(repeated_cells, Most),
    forall(member(Call, Samples), '$term_size'(Call, Most, _)),
    findall(Call, distinct(Call, member(Call, Samples)), Distinct),
    length(Samples, Count),
    length(Distinct, Different),
    Different =< 0.8 * Count,
    Source = Module:_,
    threshold(remembered_inferences, Least),
    include(costs_more(Least, Module), Distinct, Dear),
    length(Dear, Worthwhile),
    2 * Worthwhile >= Different.

costs_more(Inferences, Module, Call) :-
    \+ trial(Inferences, \+ ( Module:Call, fail )).

repeats_within(Source, Samples) :-
    threshold(stored_calls, Most),
    thinned(Most, Samples, Calls),
    predicate_head(Source, Module:Head),
    threshold(probe_inferences, Inferences),
    member(Call, Calls),
    trie_new(Seen),
    flag(creek_repeats, _, 0),
    setup_call_cleanup(
        wrap_predicate(Module:Head, creek_repeats, Wrapped,
                       ( creek_repeats:counted(Seen, Head), Wrapped )),
        ignore(trial(Inferences, \+ ( Module:Call, fail ))),
        unwrap_predicate(Source, creek_repeats)),
    get_flag(creek_repeats, Repeats),
    trie_property(Seen, value_count(Different)),
    Repeats > max(Different, 10),
    !.

counted(Seen, Call) :-
    (   '$term_size'(Call, 2000, _),
        term_attvars(Call, []),
        acyclic_term(Call),
        \+ trie_insert(Seen, Call)
    ->  flag(creek_repeats, Count, Count + 1)
    ;   true
    ).

remembering(Predicate, Tables, [define(Predicate, [Remembering]), define(Solver, Solving)]) :-
    Predicate = _:_/Arity,
    new_predicate(Predicate, solve, Arity, Solver),
    Solver = _:Name/_,
    predicate_clauses(Predicate, Clauses),
    maplist(renamed_clause(Name), Clauses, Solving),
    predicate_head(Predicate, Module:Head),
    renamed(Head, Name, Solve),
    Memory = creek_runtime_memory,
    Body = (   Memory:memo_entry(Module:Solve, Tables, Entry)
           ->  (   Memory:all_known(Entry)
               ->  Memory:known_answer(Entry)
               ;   ( Memory:known_answer(Entry)
                   ; Memory:solving(Entry), Solve, Memory:solved(Entry) )
               )
           ;   Solve
           ),
    Remembering = clause(Head, (:-), Body, origin(Predicate, 1, 0, ['Entry' = Entry])).

outermost_holder(Predicate, Holder) :-
    dearest_first(Rules),
    include(can_hold(Predicate), Rules, Holders),
    member(Holder, Holders),
    \+ ( member(Outer, Holders), Outer \== Holder, leads_to(Outer, Holder) ).

% Nothing but dynamic facts may change the meaning of a call while Holder runs.
can_hold(Predicate, Holder) :-
    Holder \== Predicate,
    editable(Holder),
    recursion(Holder, []),
    \+ tabled(Holder),
    predicate_clauses(Holder, [clause(_, (:-), _, _)|_]),
    leads_to(Holder, Predicate),
    predicate_head(Holder, Module:Head),
    \+ may_redefine(Module, Head),
    \+ reaches_unknown(Module, Head),
    \+ ( reached_builtin(Module, Head, Goal),
         functor(Goal, Name, _, _),
         memberchk(Name, [set_prolog_flag, create_prolog_flag, op, setlocale])
       ).

leads_to(Caller, Callee) :-
    reachable([Caller], callee, Reached),
    memberchk(Callee, Reached).

holding(Holder, define(Holder, New)) :-
    predicate_clauses(Holder, Clauses),
    maplist(holding_clause, Clauses, New).

holding_clause(clause(Head, Neck, Body, Origin), clause(Head, Neck, New, Origin)) :-
    conjuncts(Body, Goals),
    (   ( Goals == [true] ; subsumes_term([creek_runtime_memory:open_memory(_)|_], Goals) )
    ->  New = Body
    ;   append([creek_runtime_memory:open_memory(Outer)|Goals],
               [creek_runtime_memory:close_memory(Outer)], All),
        conjunction(All, New)
    ).
