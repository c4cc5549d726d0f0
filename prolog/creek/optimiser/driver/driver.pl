:- module(creek_driver,
          [ rewrite_program/4           % +Deadline, :Measure, :Planner, :Report
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(solution_sequences), [offset/2]).
:- use_module('../cache', [forget_analysis/0, recall/2, remember/2]).
:- use_module('../ir/program',
              [ added_predicate/2, applied_rewrite/1, apply_rewrite/1, rewrite_count/1,
                rewrite_data/3, rewritten_clauses/2, undo_rewrites/1
              ]).
:- use_module('../limits', [share/2, threshold/2]).
:- use_module('../passes/predicate_passes', [predicate_pass/3]).
:- use_module('../passes/predicates/users', [rewritable/1, running_rule/1]).
:- use_module('../profile/profile', [has_share/1]).
:- use_module('../trials', [within_seconds/2]).

/** <module> Proposing rewrites, dearest predicate first, and keeping those that pay

Each pass of predicate_passes.pl gets its turn. The rewrites of a measured pass are timed one
by one, and kept if the run is then faster. Cheap passes that follow each other are timed
together, and one by one only if the run is then slower. Every measure is of the program as it
would be written, so the finishing passes are applied for it and then undone.
*/

:- meta_predicate rewrite_program(+, 1, 1, 3).

%!  rewrite_program(+Deadline, :Measure, :Planner, :Report) is det.
%
%   call(Measure, Cost) runs the rewritten program. Cost is its seconds, `differs` if it does
%   something else, or `unmeasured`. call(Planner, Rewrite) gives the plans of sites, if any.

rewrite_program(Deadline, Measure, Planner, Report) :-
    findall(pass(Name, Trust, Proposer),
            ( predicate_pass(Name, Trust, Proposer), Trust \== finishing ),
            Passes),
    stages(Passes, Stages),
    length(Stages, Total),
    Driver = driver(Measure, Planner, best(unknown)),
    forall(nth0(Done, Stages, Stage),
           ( Stage = [pass(First, _, _)|_],
             atom_concat('Trying ', First, Label),
             call(Report, Label, Done, Total),
             Left is Total - Done,
             (   in_time(Deadline, Left, run_stage(Stage, Driver))
             ->  true
             ;   forall(member(pass(Name, _, _), Stage), assertz(rejected(Name, _, late)))
             )
           )),
    finish.

stages([], []).
stages([Pass|Passes], [[Pass|Alike]|Stages]) :-
    stages(Passes, Later),
    (   is_cheap(Pass),
        Later = [Alike|Stages],
        maplist(is_cheap, Alike)
    ->  true
    ;   Alike-Stages = []-Later
    ).

is_cheap(pass(Name, cheap, _)) :-
    Name \== plans.

% A stage leaves time for those that are Left. What it applied but did not measure is undone.
in_time(Deadline, Left, Goal) :-
    rewrite_count(Count),
    remember(source(settled_rewrites), Count),
    get_time(Now),
    ( Left =:= 1 -> Seconds is Deadline - Now ; Seconds is 0.6 * (Deadline - Now) ),
    Seconds > 0,
    catch(within_seconds(Seconds, Goal), creek(out_of_time),
          ( recall(source(settled_rewrites), Settled), undo_rewrites(Settled), fail )).

run_stage([pass(Name, Trust, Proposer)], Driver) :-
    Trust \== cheap,
    !,
    subjects(All),
    forall(( member(Predicate, All), has_share(Predicate) ),
           ignore(( proposal(Name, Proposer, Predicate, Rewrite),
                    rewrite_count(Before),
                    apply_rewrite(Rewrite),
                    judge(Driver, Trust, Before),
                    \+ rewrite_count(Before)
                  ))).
run_stage(Passes, Driver) :-
    rewrite_count(Before),
    forall(member(Pass, Passes), ( apply_pass(Driver, Pass), forget_analysis )),
    (   rewrite_count(Before)
    ->  true
    ;   judge(Driver, cheap, Before),
        (   rewrite_count(Before),
            Passes = [_, _|_]
        ->  forall(member(Pass, Passes),
                   ( Pass = pass(Name, _, _),
                     retractall(rejected(Name, _, _)),
                     run_stage([Pass], Driver)
                   ))
        ;   true
        )
    ).

apply_pass(driver(_, Planner, _), pass(Name, _, Proposer)) :-
    (   Name == plans
    ->  ( call(Planner, Rewrite) -> apply_rewrite(Rewrite) ; true )
    ;   apply_everywhere(Name, Proposer)
    ).

% A fault in one pass should not cost the user the others.
proposal(Name, Proposer, Predicate, Rewrite) :-
    catch(( call(Proposer, Predicate, Rewrite), whole_dicts(Rewrite) ), error(Fault, Where),
          ( assertz(rejected(Name, Predicate, fault(error(Fault, Where)))), fail )),
    rewrite_data(pass, Rewrite, Name).

% A pass takes a dict for any compound term, but one with unbound keys cannot be written.
whole_dicts(Rewrite) :-
    \+ ( sub_term(Dict, Rewrite),
         is_dict(Dict),
         \+ catch(dict_pairs(Dict, _, _), error(_, _), fail)
       ).

% The written predicates that ran and may be copied, each before those made out of it.
subjects(Predicates) :-
    findall(Predicate, ( running_rule(Predicate), rewritable(Predicate) ), Predicates).

apply_everywhere(Name, Proposer) :-
    subjects(Predicates),
    threshold(added_predicates, Room),
    apply_to(Predicates, Room, Name, Proposer).

% What a pass adds is offered to it in turn.
apply_to([], _, _, _).
apply_to([Predicate|Later], Room0, Name, Proposer) :-
    (   Room0 > 0,
        proposal(Name, Proposer, Predicate, Rewrite)
    ->  rewrite_data(definitions, Rewrite, Definitions),
        findall(New,
                ( member(define(New, _), Definitions),
                  added_predicate(New, _),
                  \+ rewritten_clauses(New, _)
                ),
                Added),
        apply_rewrite(Rewrite)
    ;   Added = []
    ),
    length(Added, Count),
    Room is Room0 - Count,
    append(Added, Later, Next),
    apply_to(Next, Room, Name, Proposer).

finish :-
    forget_analysis,
    forall(predicate_pass(Name, finishing, Proposer), apply_everywhere(Name, Proposer)),
    forget_analysis.

% Keeps or undoes the rewrites after the first Before.
judge(Driver, Trust, Before) :-
    Driver = driver(Measure, _, Best),
    findall(Rewrite, offset(Before, applied_rewrite(Rewrite)), New),
    (   Best = best(unknown)
    ->  undo_rewrites(Before),
        cost(Measure, First),
        nb_setarg(1, Best, First),
        maplist(apply_rewrite, New)
    ;   true
    ),
    arg(1, Best, Old),
    cost(Measure, Once),
    (   number(Old), number(Once), share(noise, Noise), share(allowed(Trust), Most),
        % Other processes only ever add to a time.
        ( Trust == measured -> Once > (Most - 2 * Noise) * Old ; Once >= Most * Old ),
        Once < (Most + 4 * Noise) * Old,
        cost(Measure, Again),
        number(Again)
    ->  Cost is min(Once, Again)
    ;   Cost = Once
    ),
    verdict(Trust, Old, Cost, Verdict),
    (   Verdict == kept
    ->  nb_setarg(1, Best, Cost),
        rewrite_count(Count),
        remember(source(settled_rewrites), Count)
    ;   undo_rewrites(Before),
        forall(( member(Rewrite, New), Rewrite = rewrite(Name, Subject, _, _) ),
               assertz(rejected(Name, Subject, Verdict)))
    ).

cost(Measure, Cost) :-
    rewrite_count(Count),
    finish,
    call(Measure, Cost),
    undo_rewrites(Count).

verdict(Trust, Old, Cost, Verdict) :-
    (   Cost == differs
    ->  Verdict = differs
    ;   \+ ( number(Old), number(Cost) )
    ->  ( Trust == cheap -> Verdict = kept ; Verdict = unmeasured )
    ;   share(allowed(Trust), Most),
        Cost < Most * Old
    ->  Verdict = kept
    ;   Ratio is Cost / Old,
        Verdict = slower(Ratio)
    ).
