:- module(creek_search_rewrite,
          [ apply_search/1,             % +Learned
            finish_searches/3           % +Searches, +Deadline, :Report
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../analysis/call_graph', [callee/2]).
:- use_module('../analysis/exposure', [editable/1]).
:- use_module('../backend/interpreter', [interpreter_query/6]).
:- use_module('../cache', [forget_analysis/0, recall/2, remember/2]).
:- use_module('../driver/cases', [tuning_interpreter/3]).
:- use_module('../driver/tuner', [tune/2]).
:- use_module('../ir/bodies', [map_body/4]).
:- use_module('../ir/goals', [goal_form/3, renamed/3]).
:- use_module('../ir/predicates',
              [ new_predicate/4, predicate_clauses/2, predicate_head/2, program_predicate/1,
                written_clauses/2
              ]).
:- use_module('../ir/program',
              [ added_predicate/2, apply_rewrite/1, as_written/1, rewrite_data/3,
                rewritten_clauses/2
              ]).
:- use_module('../limits', [threshold/2]).
:- use_module('../passes/predicate_passes', [predicate_pass/3]).
:- use_module('../profile/profile', [dearest_first/1, profiled/1]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../source/settings', [setting/1, use_settings/1]).
:- use_module('../trials', [trial/2]).
:- use_module(clauses, [search_clause/5, search_names/4, search_term/3]).
:- use_module(lessons, [solution/5, solution_call/3]).
:- use_module(memory, [installed/3]).
:- use_module(shapes, [phase/2, shape_data/3]).
:- use_module(wording, [scorer_text/3, way_text/3]).

/** <module> A learned search as a rewrite

The sampled predicate leads to the learned search. Callers in the program may see the order of
its answers, so they get a copy of its written clauses.
*/

:- meta_predicate finish_searches(+, +, 3).

%!  apply_search(+Learned) is det.

apply_search(learned(Shape, Control, _, _)) :-
    shape_data(top, Shape, Top),
    Top = Module:_,
    search_names(Shape, Module, new_name, Names),
    findall((Module:Phase)-(Part-Clause),
            ( search_clause(Shape, Control, Names, Part, Clause),
              arg(1, Clause, Head),
              phase(Head, Phase)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Definition,
            ( member(Predicate-Entries, Groups),
              pairs_keys_values(Entries, [Part|_], Clauses),
              (   Definition = define(Predicate, Clauses)
              ;   part_comment(Part, Shape, Control, Text),
                  Definition = comment(Predicate, Text)
              )
            ),
            Definitions),
    apply_rewrite(rewrite('learned search', Top, Definitions, [reached(Top)])),
    remember(source(search_names(Top)), Names),
    forget_analysis,
    keep_callers_in_order(Top).

new_name(From, Part, Arity, Name) :-
    new_predicate(From, Part, Arity, _:Name/_).

part_comment(top, _, control(_, Way, Table, _), Text) :-
    way_text(Way, Table, Text).
part_comment(score, Shape, control(_, _, _, Scorer), Text) :-
    scorer_text(Shape, Scorer, Text).
part_comment(lead, _, _, 'the goals before the search, its first call, and the goals after it').
part_comment(step, _, _, 'each way through the clauses, as far as the next call').
part_comment(relaxed, _, _, 'the same without the tests of a history, for ruling a call out').
part_comment(scored, _, _, 'each step with its score, as far as one that is good enough').
part_comment(next, _, _, 'the call that a step leads to').
part_comment(bind, _, _, 'what a step of the answer binds').
part_comment(given, _, _, 'what the scores need of the first call').
part_comment(state, _, _, 'what tells one state from another').
part_comment(turns, _, _, 'the way to the written search').
part_comment(in_turns, _, _, 'as written, taking turns with the learned search').

keep_callers_in_order(Top) :-
    findall(Caller, ( program_predicate(Caller), once(callee(Caller, Top)) ), Callers),
    (   Callers == []
    ->  true
    ;   Top = Module:_/Arity,
        new_predicate(Top, written, Arity, Copy),
        Copy = _:Name/_,
        written_clauses(Top, Written),
        maplist(renamed_clause(Name), Written, Renamed),
        findall(define(Caller, Redirected),
                ( ( Caller-Clauses = Copy-Renamed
                  ; member(Caller, Callers), predicate_clauses(Caller, Clauses) ),
                  maplist(redirected(Top, Name), Clauses, Redirected)
                ),
                Definitions),
        predicate_head(Top, _:Head),
        renamed(Head, Name, Call),
        apply_rewrite(rewrite('callers keep the written order', Top,
                              [stands_for(Module:Call, Module:Head)|Definitions], [])),
        forget_analysis
    ).

renamed_clause(Name, clause(Head, Neck, Body, Origin), clause(Renamed, Neck, Body, Origin)) :-
    renamed(Head, Name, Renamed).

redirected(Top, Name, clause(Head, Neck0, Body0, Origin), clause(Head, Neck, Body, Origin)) :-
    arg(1, Origin, Module:_),
    (   Neck0 = ssu(Guard0)
    ->  map_body(written_call(Top, Name), Module, Guard0, Guard),
        Neck = ssu(Guard)
    ;   Neck = Neck0
    ),
    map_body(written_call(Top, Name), Module, Body0, Body).

written_call(Top, Name, Module, Goal, Call) :-
    goal_form(Module, Goal, rules(Top)),
    renamed(Goal, Name, Plain),
    Top = Owner:_,
    ( Owner == Module -> Call = Plain ; Call = Owner:Plain ).

%!  finish_searches(+Searches:list, +Deadline, :Report) is det.
%
%   Gives the steps of Searches, and what those call, the rewrites that need no run to measure
%   them. Also tunes the order of their goals, for kept_plans/1.

finish_searches(Searches, Deadline, Report) :-
    threshold(sample_inferences, Inferences),
    findall(Goal,
            ( member(learned(_, _, _, Goals), Searches), limit(3, member(Goal, Goals)) ), Samples),
    profiled(forall(member(Goal, Samples), ignore(trial(Inferences, Goal)))),
    findall(Member,
            ( member(learned(Shape, _, _, _), Searches),
              member(Field, [leads, members]),
              shape_data(Field, Shape, Predicates),
              member(Member, Predicates)
            ),
            Replaced),
    forall(( predicate_pass(Pass, Trust, Proposer), Trust \== measured, Pass \== plans ),
           apply_pass(Pass, Proposer, Replaced)),
    observe_steps(Searches),
    tune(Deadline, Report).

apply_pass(Pass, Proposer, Replaced) :-
    dearest_first(Ran),
    findall(Predicate,
            ( member(Source, Ran),
              (   Predicate = Source,
                  \+ memberchk(Source, Replaced)
              ;   added_predicate(Predicate, Source),
                  rewritten_clauses(Predicate, _)
              ),
              editable(Predicate),
              predicate_clauses(Predicate, [clause(_, (:-), _, _)|_])
            ),
            Predicates),
    forall(( member(Predicate, Predicates), once(call(Proposer, Predicate, Rewrite)) ),
           ( rewrite_data(pass, Rewrite, Pass), apply_rewrite(Rewrite) )),
    forget_analysis.

% The steps are scored, so their order is free. They are observed on the calls of some answers.
observe_steps(Searches) :-
    findall(Call, ( member(Learned, Searches), step_call(Learned, Call) ), Calls),
    findall(Setting,
            (   member(Setting, [sealed_contexts, by_name])
            ;   distinct(Indicator, ( member(_:Call, Calls), phase(Call, Indicator) )),
                Setting = context(Indicator, bag)
            ;   setting(Setting),
                Setting \= sampled(_)
            ),
            Settings),
    use_settings(Settings),
    tuning_interpreter(ranker, [observing, observing_trials], Interpreter),
    threshold(replay_inferences, Inferences),
    forall(( member(Module:Call, Calls),
             interpreter_query(Interpreter, Module, Call, Call, bag, Code)
           ),
           ignore(trial(Inferences, forall(Code, true)))).

step_call(learned(Shape, Control, _, Goals), Module:Step) :-
    shape_data(top, Shape, Top),
    recall(source(search_names(Top)), Written),
    _{home:Module, step:Whole, relaxed:Relaxed} :< Written,
    ( rewritten_clauses(Module:Relaxed/2, _) -> Name = Relaxed ; Name = Whole ),
    \+ Control = control(_, way(layers, _), _, _),
    as_written(( installed(Shape, Control, Names), search_term(Control, Names, Search) )),
    threshold(sample_inferences, Inferences),
    findall(Call,
            ( limit(3, member(Goal, Goals)),
              solution(Search, Names, Goal, Inferences, Solution),
              solution_call(Solution, Names, Call)
            ),
            All),
    threshold(timed_calls, Most),
    thinned(Most, All, Calls),
    member(Call, Calls),
    Step =.. [Name, Call, _].
