:- module(creek_optimise_run,
          [ optimise_run/2              % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../../bridge', [ask_python/3, message_text/2]).
:- use_module('../analysis/call_graph', [goal_callee/3]).
:- use_module('../analysis/effects', [keeps_table/1, predicate_effect/2, predicate_effects/2]).
:- use_module('../analysis/exposure', [public_context/2]).
:- use_module('../backend/interpreter', [interpreter_clauses/5, interpreter_query/6]).
:- use_module('../backend/linker', [linked_program/1]).
:- use_module('../cache', [forget_memos/0]).
:- use_module('../driver/cases', [tuning_interpreter/3]).
:- use_module('../driver/driver', [rewrite_program/4]).
:- use_module('../driver/rejections', [rejected/3]).
:- use_module('../driver/tuner', [tune/2]).
:- use_module('../ir/predicates', [predicate_head/2, written_predicate/1]).
:- use_module('../ir/versions', [copyable/1, reached_versions/2, why_not_copyable/2]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/data', [keeping_data/2]).
:- use_module('../profile/profile', [dearest_first/1, has_share/1, is_busy/1]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../profile/sampler', [sample_call/2]).
:- use_module('../profile/world', [touched_world/2]).
:- use_module('../source/files', [finds_own_file/1]).
:- use_module('../source/loader', [load_seconds/1, without_halting/1]).
:- use_module('../source/settings', [setting/1, use_settings/1]).
:- use_module('../trials', [trial/2, within_seconds/2]).
:- use_module(job, [report/3, request_settings/2, spare_inputs/1]).
:- use_module(outcome, [check_folder/1, draft_files/3, kept_plans/1, outcome/2]).
:- use_module(real_run, [ending//1, observe_run/5, open_run/2]).

/** <module> The Prolog half of `creek optimise --goal` and `creek explain --goal` */

%!  optimise_run(+Request:dict, -Reply:dict) is det.
%
%   Profiles Request.goals, rewrites what they spend their time in, and writes the drafts
%   as optimise/2 does. Python runs each trial in a fresh process.

optimise_run(Request, Reply) :-
    open_run(Request, Goals),
    request_settings(Request, Settings),
    use_settings([whole_program, sealed_contexts, dynamic_tables|Settings]),
    check_folder(Request),
    % The run may load what is undefined so far.
    findall(Predicate,
            ( written_predicate(Predicate),
              ( why_not_copyable(Predicate, Why) -> Why == calls_undefined ; true )
            ),
            Predicates),
    get_time(Start),
    observe_run(Goals, Request.time_limit, Predicates, each, Ending),
    forget_memos,
    spare_inputs(Request),
    get_time(Now),
    Deadline is Now + Request.budget,
    load_seconds(Load),
    Seconds is Load + Now - Start,
    (   touched_world(Goals, Cause)
    ->  Once = world(Cause)
    ;   ( Ending = stopped(_) ; 3 * Seconds > Request.budget, \+ setting(by_count) )
    ->  Once = too_long
    ;   Once = no
    ),
    Trials = trials(Request, Once),
    % The rest is for writing the output, and timing it beside the written program.
    Tuned is Deadline - min(Request.budget / 2, 3 * Seconds + 1),
    rewrite_program(Tuned, measured(Trials), planned(Goals, Once, Seconds, Tuned), report),
    ( rejected(_, _, late) -> Late = true ; Late = false ),
    ( Once == no -> Why = null ; message_text(creek(run_once(Once)), Why) ),
    trial_path(Request, Trial),
    put_dict(drafts, Request, [_{output:Trial, plans:true, prefix:Request.prefix}|Request.drafts],
             WithTrial),
    outcome(WithTrial, Outcome),
    findall(Text, ( caveat(Ending, Load, Seconds, Caveat), message_text(creek(Caveat), Text) ),
            Caveats),
    put_dict(_{late:Late, run_once:Why, caveats:Caveats}, Outcome, Reply).

caveat(Ending, _, _, goal_ended(Ending)) :-
    \+ memberchk(Ending, [succeeded, halted(0)]).
caveat(_, Load, Seconds, mostly_loading) :-
    \+ setting(by_count),
    Load > max(0.1, 0.75 * Seconds).

% A program that finds its own file must be tried where it will be.
trial_path(Request, Path) :-
    ( finds_own_file(_) -> Path = Request.beside ; Path = Request.trial ).

measured(trials(Request, Once), Cost) :-
    (   Once == no
    ->  linked_program(Linked),
        trial_path(Request, Path),
        draft_files(Linked, _{output:Path, prefix:Request.prefix}, Files),
        ask_python('optimiser.measure', _{files:Files, run:Request.run}, Seconds),
        ( number(Seconds) -> Cost = Seconds ; Cost = differs )
    ;   Cost = unmeasured
    ).

% The sampled calls run again, observed, with the data that the run has left.
planned(Goals, Once, Run, Tuned, Rewrite) :-
    get_time(Now),
    Deadline is Now + 0.5 * (Tuned - Now),
    tuning_interpreter(ranker, [observing, observing_trials], Interpreter),
    ( setting(by_count) -> Longest = inf ; Longest is 1 + Run ),
    Seconds is min(0.2 * (Tuned - Now), Longest),
    catch(within_seconds(Seconds, replay_samples(Goals, Once, Interpreter)), creek(out_of_time),
          true),
    tune(Deadline, report),
    kept_plans(Rewrite).

replay_samples(Goals, Once, Interpreter) :-
    findall(Start-Public,
            ( member(query(Module:Goal, _, _), Goals),
              goal_callee(Module, Goal, Start),
              copyable(Start),
              public_context(Start, Public)
            ),
            Starts),
    reached_versions(Starts, Called),
    dearest_first(Predicates),
    forall(( member(Predicate, Predicates),
             is_busy(Predicate),
             has_share(Predicate),
             % Where it touches the world, the run must have been harmless.
             ( Once = world(_) -> \+ predicate_effect(Predicate, world) ; true ),
             ( memberchk(Predicate-_, Called) -> member(Predicate-Context, Called)
             ; public_context(Predicate, Context) )
           ),
           replay(Interpreter, Predicate, Context)).

replay(Interpreter, Predicate, Context) :-
    findall(Call, sample_call(Predicate, Call), All),
    threshold(stored_calls, Most),
    thinned(Most, All, Calls),
    predicate_head(Predicate, Module:Head),
    (   keeps_table(Predicate),
        copyable(Predicate)
    ->  public_context(Predicate, Public),
        interpreter_clauses(Interpreter, Predicate, Public, Head, Code)
    ;   interpreter_query(Interpreter, Module, Head, Head, Context, Code)
    ),
    threshold(replay_inferences, Inferences),
    predicate_effects(Predicate, effects(_, Writes, World)),
    % Whether the caller wanted the later answers is not known.
    ( Writes-World == []-none -> Run = Code ; Run = once(Code) ),
    keeping_data(Writes, without_halting(trial(Inferences, \+ ( member(Head, Calls), Run, fail )))).

:- multifile prolog:message//1.

prolog:message(creek(run_once(world(Cause)))) -->
    [ 'it may change the world outside Prolog, with ~q'-[Cause] ].
prolog:message(creek(run_once(too_long))) -->
    [ 'it takes too long to repeat within the budget' ].
prolog:message(creek(goal_ended(Ending))) -->
    [ 'The goal ' ],
    ending(Ending),
    [ ', so only what ran until then was optimised.' ].
prolog:message(creek(mostly_loading)) -->
    [ 'Most of the time goes on loading, which stays as written. ',
      'If a directive does the work, make that the goal.'
    ].
