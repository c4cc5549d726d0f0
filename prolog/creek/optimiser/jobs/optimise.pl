:- module(creek_optimise,
          [ optimise/2                  % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/2, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../analysis/call_graph', [goal_callee/3]).
:- use_module('../analysis/effects', [goal_effect/3, reaches_tabling/2]).
:- use_module('../analysis/exposure', [demand/3, public_context/2]).
:- use_module('../analysis/moves', [problem_data/3]).
:- use_module('../backend/interpreter', [calls_a_site/1, compile_slots/2]).
:- use_module('../cache', [forget_analysis/0, recall/2, remember/2]).
:- use_module('../driver/cases', [case/2, tuning_interpreter/3]).
:- use_module('../driver/strategies', [default_strategy/1, strategy_interpreter/3]).
:- use_module('../driver/tuner', [tune/2]).
:- use_module('../ir/goals', [conjuncts/2, goal_form/3]).
:- use_module('../ir/predicates', [indicator_text/2, program_predicate/1]).
:- use_module('../ir/program', [apply_rewrite/1, as_written/1, rewrite_count/1, rewrote/2]).
:- use_module('../limits', [threshold/2]).
:- use_module('../ordering/costs', [code_seconds/4]).
:- use_module('../passes/predicates/recursions', [recursion_reordered/3]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../source/files', [directive/4, finds_own_file/1]).
:- use_module('../source/settings', [setting/1, use_settings/1]).
:- use_module('../trials', [watched/1, within_seconds/2]).
:- use_module(job, [open_job/2, report/3, reporting/4]).
:- use_module(outcome, [check_folder/1, kept_plans/1, outcome/2]).
:- use_module(samples, [glance_at_query/3, observe_query/3, query_effect/2]).
:- autoload('../search/learning', [is_searched/2, learned_searches/4]).
:- autoload('../search/rewrite', [apply_search/1, finish_searches/3]).
:- autoload('../search/shapes', [shape_data/3]).
:- autoload('../search/wording', [scorer_text/3, way_text/3]).

/** <module> The Prolog half of `creek optimise --queries` and `creek explain --queries` */

%!  optimise(+Request:dict, -Reply:dict) is det.
%
%   Tunes the program on its sample queries. Reply is as of outcome/2, and more.

optimise(Request, Reply) :-
    % Only `first` needs these. They must not load under the program's flags and hooks.
    forall(( Request.first == true, member(Part, [learning, rewrite, shapes, wording]) ),
           ( module_property(creek_optimise, file(Here)),
             atom_concat('../search/', Part, Spec),
             absolute_file_name(Spec, File, [relative_to(Here), file_type(prolog), access(read)]),
             use_module(File, [])
           )),
    open_job(Request, Queries),
    check_folder(Request),
    get_time(Loaded),
    Deadline is Loaded + Request.budget,
    Learning is Loaded + 0.85 * Request.budget,
    searches(Queries, Learning, Searches, Others),
    ( Others == [] -> true ; tuned(Request.put(deadline, Deadline), Others) ),
    get_time(Now),
    ( ( Now > Deadline ; recall(unobserved, true) ) -> Late = true ; Late = false ),
    (   \+ lifts_order(Request),
        Left is Deadline - Now,
        Left > 0,
        catch(within_seconds(Left, any_order_gain(Queries, Estimate)), creek(out_of_time), fail)
    ->  Gain = Estimate
    ;   Gain = null
    ),
    (   rewrite_count(0)
    ->  repeatable(Queries, [], Repeatable)
    ;   as_written(repeatable(Queries, Searches, Repeatable))
    ),
    ( kept_plans(Rewrite) -> apply_rewrite(Rewrite), forget_analysis ; true ),
    outcome(Request, Planned),
    foldl(with_search, Searches, Planned, Outcome),
    put_dict(_{repeatable:Repeatable, late:Late, any_order_gain:Gain}, Outcome, Reply).

% The queries of a learned search need no plans, and may be too slow to observe as written.
searches(Queries, Deadline, Searches, Others) :-
    findall(Setting, setting(Setting), Given),
    (   setting(first)
    ->  findall(Setting, ( setting(Setting) ; order_seen(Queries, Setting) ), Settings),
        use_settings(Settings),
        learned_searches(Queries, Deadline, report, Searches),
        use_settings(Given),
        exclude(is_searched(Searches), Queries, Others),
        maplist(apply_search, Searches),
        ( Others == [] -> finish_searches(Searches, Deadline, report) ; true )
    ;   Searches-Others = []-Queries
    ).

with_search(Learned, Outcome0, Outcome) :-
    Learned = learned(Shape, control(_, Way, Table, Scorer), Gain, Samples),
    shape_data(top, Shape, Top),
    indicator_text(Top, Name),
    (   memberchk(Name, Outcome0.changed)
    ->  scorer_text(Shape, Scorer, Ranking),
        way_text(Way, Table, How),
        length(Samples, Count),
        format(string(Measured), '~w; ~1fx fewer inferences on the ~d hardest samples held out',
               [How, Gain, Count]),
        partition(explains(Name), Outcome0.predicates, Own, Others),
        findall(Said,
                ( member(One, Own), put_dict(reasons, One, [Ranking, Measured], Said) ), First),
        append(First, Others, Predicates),
        put_dict(_{predicates:Predicates, reordered:[Name|Outcome0.reordered]}, Outcome0, Outcome)
    ;   Outcome = Outcome0
    ).

explains(Name, Explanation) :-
    get_dict(predicate, Explanation, Name).

lifts_order(Request) :-
    memberchk(true, [Request.any_order, Request.first]).

% How many times as fast the samples run under the ranker, with their order free, as
% under the plans. The estimate is low, since it leaves the rewrites out.
any_order_gain(Queries, Gain) :-
    \+ setting(keep_order),
    \+ setting(marked_only),
    findall(Module:Goal,
            ( member(Query, Queries),
              has_no_effect(Query),
              Query = query(Module:Goal, _, _),
              goal_form(Module, Goal, rules(Predicate)),
              \+ demand(Predicate, _, _),
              \+ reaches_tabling(Module, Goal)
            ),
            All),
    thinned(12, All, Goals),
    Goals \== [],
    tuning_interpreter(written, [], Planned),
    aggregate_all(min(Seconds),
                  ( ( default_strategy(Strategy) ; Strategy = heuristic(fewest_answers) ),
                    strategy_interpreter(Strategy, [reshaping], Free),
                    warm_timing(Free, bag, Goals, seconds(Seconds, _))
                  ),
                  Best),
    warm_timing(Planned, ordered, Goals, Timing),
    arg(1, Timing, Kept),
    Gain is Kept / max(Best, 1.0e-7).

% The first run includes planning.
warm_timing(Interpreter, Context, Goals, Timing) :-
    findall(Module:Code,
            ( member(Module:Goal, Goals),
              compile_slots(Interpreter, [call(Code, Module, Goal, Context)])
            ),
            Codes),
    Bench = bench(Context, false, Call, Codes),
    code_seconds(Bench, call(Call), 2_000_000, _),
    code_seconds(Bench, call(Call), 2_000_000, Timing).

:- meta_predicate observe_and_tune(+, 3, +, -).

% A plan may call a site that the ranker's order did not, so the queries
% without side effects are observed again.
tuned(Request, All) :-
    findall(Setting,
            (   setting(Setting)
            ;   order_seen(All, Setting)
            ;   Setting = sealed_contexts
            ;   % Else an outside caller could change a table between two answers in a free order.
                \+ lifts_order(Request),
                Setting = dynamic_tables
            ;   \+ lifts_order(Request),
                setting(sampled(Indicator)),
                Setting = keep_order(Indicator)
            ),
            Asked),
    use_settings(Asked),
    findall(Setting, ( setting(Setting) ; exposed(Setting) ), Settings),
    use_settings(Settings),
    forall(reordered_recursion(All, Rewrite), ( apply_rewrite(Rewrite), forget_analysis )),
    exclude(calls_reordered_recursion, All, Queries),
    observe_and_tune(Request, glance_at_query, Queries, Outcomes),
    include(has_no_effect, Queries, Pure),
    get_time(Now),
    (   Now < Request.deadline,
        ( memberchk(cut_short, Outcomes) ; case(_, Case), calls_a_site_now(Case) )
    ->  observe_and_tune(Request, observe_query, Pure, _)
    ;   true
    ).

reordered_recursion(Queries, Rewrite) :-
    \+ setting(marked_only),
    setof(Goal, query_of(Queries, Predicate, Goal), All),
    threshold(stored_calls, Most),
    thinned(Most, All, Calls),
    watched(recursion_reordered(Predicate, Calls, Rewrite)).

query_of(Queries, Predicate, Goal) :-
    member(query(Module:Goal, _, _), Queries),
    goal_form(Module, Goal, rules(Predicate)).

calls_reordered_recursion(Query) :-
    query_of([Query], Predicate, _),
    rewrote('recursive calls reordered', Predicate).

% A sample such as `once(p(X))` shows a caller of p/1 that does mind its order.
order_seen(Queries, keep_order(Indicator)) :-
    member(query(Module:Goal, _, _), Queries),
    goal_form(Module, Goal, Form),
    Form \= rules(_),
    Form \= in(_, _),
    goal_callee(Module, Goal, _:Indicator).

% Queries reach the output from outside, by name, so they must be observed so.
exposed(by_name).
exposed(context(Indicator, Context)) :-
    setting(sampled(Indicator)),
    program_predicate(Module:Indicator),
    public_context(Module:Indicator, Context).

has_no_effect(Query) :-
    query_effect(Query, none).

calls_a_site_now(Case) :-
    get_dict(plan, Case, plan(Problem, _, _, _)),
    problem_data(site, Problem, Site),
    calls_a_site(Site).

observe_and_tune(Request, Observe, Queries, Outcomes) :-
    tuning_interpreter(ranker, [observing, observing_trials], Interpreter),
    reporting('Observing proofs', Queries, observed(Observe, Interpreter, Request), Outcomes),
    tune(Request.deadline, report).

% Observing may take half the budget.
observed(Observe, Interpreter, Request, Query, Outcome) :-
    get_time(Now),
    End is Request.deadline - Request.budget / 2,
    Left is End - Now,
    (   Left > 0,
        catch(within_seconds(Left, ( call(Observe, Interpreter, Request.time_limit, Query)
                                   -> Outcome = done
                                   ;  Outcome = cut_short
                                   )),
              creek(Problem),
              ( get_time(Stopped), Stopped > End -> fail ; throw(creek(Problem)) ))
    ->  true
    ;   remember(unobserved, true),
        Outcome = done
    ).

% The numbers of the queries that a fresh process may run again, if any. A search is learned
% for the sake of hard queries, so it is timed on those.
repeatable(Queries, Searches, Numbers) :-
    (   (   directive(_, _, Directive, place(Module, _, _, _, _)),
            conjuncts(Directive, Goals),
            member(Goal, Goals),
            \+ declaration(Goal, Module),
            goal_effect(Module, Goal, world)
        ;   finds_own_file(_)
        )
    ->  Numbers = null
    ;   findall([Number, Pure],
                ( nth1(Number, Queries, Query),
                  \+ query_effect(Query, world),
                  \+ ( Searches \== [], is_searched(Searches, Query), \+ is_hard(Searches, Query) ),
                  pure(Query, Pure)
                ),
                Numbers)
    ).

is_hard(Searches, query(Goal, _, _)) :-
    member(learned(_, _, _, Samples), Searches),
    member(Sample, Samples),
    Sample =@= Goal,
    !.

pure(Query, Pure) :-
    Query = query(Module:Goal, _, _),
    (   has_no_effect(Query),
        \+ reaches_tabling(Module, Goal)
    ->  Pure = true
    ;   Pure = false
    ).

declaration(initialization(Goal), Module) :-
    !,
    \+ goal_effect(Module, Goal, world).
declaration(Goal, _) :-
    functor(Goal, Name, _, _),
    memberchk(Name, [ module, use_module, ensure_loaded, consult, '[|]', include, reexport,
                      autoload, load_files, encoding, style_check, meta_predicate, det, (public),
                      (thread_local), (dynamic), prolog_load_context, begin_tests, end_tests
                    ]).
declaration(initialization(_, main), _).
