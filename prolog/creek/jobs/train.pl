:- module(creek_train,
          [ teach/2,                    % +Request, -Reply
            validate/2                  % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../analysis/sites').
:- use_module('../control/known_plans').
:- use_module('../control/lessons').
:- use_module('../control/models').
:- use_module('../control/observations').
:- use_module('../control/ranker').
:- use_module('../control/situations').
:- use_module('../control/strategies').
:- use_module('../control/teachers').
:- use_module('../program/settings').
:- use_module('../rewrite/passes').
:- use_module('../tuning/cases').
:- use_module('../tuning/tuner').
:- use_module(job).
:- use_module(samples).

/** <module> The Prolog half of `creek train`

Every fifth query is held out, to choose the default network by.
*/

:- dynamic held_out/2.                  % Observation, Calls

longest_encoded(40).

%!  teach(+Request:dict, -Reply:dict) is det.
%
%   Reply has an example for each situation. Its `held_out` counts the calls that
%   came from held-out queries, and its `decisions` are for the ranker.

teach(Request, _{examples:Examples, sizes:Sizes, notes:Notes, ranker:Weights, exact:Exact}) :-
    open_job(Request, Queries),
    user_term(Request.teacher, Given, _),
    teacher(Given, Teacher),
    observing_shadow(Observer),
    findall(Number-Query, nth1(Number, Queries, Query), Numbered),
    trie_new(HeldOut),
    reporting('Observing proofs', Numbered, observed(Observer, Request.time_limit, HeldOut), _),
    teaching_shadow(Shadow),
    findall(Observation, observation(Observation), Observations),
    reporting('Teaching', Observations, lesson(Teacher, Shadow), Lessons),
    retractall(held_out(_, _)),
    maplist(example(Shadow, HeldOut, Request.ranker), Lessons, Examples),
    findall(Example, ( member(Example, Examples), get_dict(encoded, Example, true) ), Encoded),
    network_sizes(Encoded, Sizes),
    (   get_dict(plans, Request, true),
        Given == search
    ->  plan_notes(Request.time_limit, Queries, Plans)
    ;   Plans = []
    ),
    model_notes(Lessons, Plans, Notes),
    shipped_weights(Weights),
    aggregate_all(count, member(lesson(_, _, _, true), Lessons), Exact).

% A plan may call a site in a new way, so the queries without side effects run again.
plan_notes(Seconds, Queries, Notes) :-
    findall(Setting, setting(Setting), Settings),
    use_settings([by_count|Settings]),
    tune_observed(report),
    tuning_shadow(ranker, [observing], Shadow),
    forall(( member(Query, Queries), query_effect(Query, none) ),
           observe_query(Shadow, Seconds, Query)),
    tune_observed(report),
    findall(Note, observed_plan(Note), Notes).

observed_plan(Note) :-
    observation(observation(Site, situation(Pattern, _), _, Instances)),
    \+ site_data(context, Site, choice),
    covering_case(Site, Pattern, Case),
    _{order:Order, rewrites:Rewrites, planned:seconds(_, _), instances:Sample} :< Case,
    include(finishing_pass, Rewrites, Passes),
    ( get_dict(pattern, Case, Pattern) -> Calls = Sample ; Calls = Instances ),
    plan_note(Site, Pattern, known(Order, Passes, Calls), Note).

observed(Observer, Seconds, HeldOut, Number-Query, done) :-
    (   Number mod 5 =:= 0
    ->  counting_calls(HeldOut, observe_query(Observer, Seconds, Query))
    ;   observe_query(Observer, Seconds, Query)
    ).

example(Shadow, HeldOut, ForRanker, Lesson, Example) :-
    Lesson = lesson(Observation, _, _, _),
    Observation = observation(Site, Situation, _, _),
    site_id(Site, Id),
    (   trie_lookup(HeldOut, Id-Situation, Calls)
    ->  assertz(held_out(Observation, Calls))
    ;   Calls = 0
    ),
    lesson_example(Lesson, Plain),
    ( ForRanker == true -> lesson_decisions(Shadow, Lesson, Decisions) ; Decisions = [] ),
    site_options(Site, Options),
    longest_encoded(Longest),
    ( Options =< Longest -> Encoded = true ; Encoded = false ),
    put_dict(_{held_out:Calls, decisions:Decisions, encoded:Encoded}, Plain, Example).

%!  validate(+Request:dict, -Costs:dict) is det.
%
%   Costs has the resolutions of each network of Request.model on the held-out
%   queries' situations.

validate(Request, Costs) :-
    open_model(Request.model, Model),
    model_networks(Model, Names),
    teaching_shadow(Shadow),
    reporting('Validating', Names, held_out_cost(Model, Shadow), Pairs),
    dict_pairs(Costs, _, Pairs).

held_out_cost(Model, Shadow, Name, Name-Total) :-
    model_strategy(Model, Name, Strategy),
    aggregate_all(sum(Cost),
                  ( held_out(Observation, Calls),
                    Observation = observation(Site, situation(Pattern, _), _, [Values|_]),
                    strategy_order(Strategy, Site, Pattern, [Values], Order),
                    selection_cost(Shadow, Observation, Order, Each),
                    ( number(Each) -> Cost is Calls * Each ; Cost is Calls * 1.0e7 )
                  ),
                  Total).
