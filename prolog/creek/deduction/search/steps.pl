:- module(creek_steps,
          [ posed/5,                    % +Premises, +Conclusion, +Hints, +Rules, -Goal
            valid_steps/2,              % +Goal, -Steps
            reusing_steps/3,            % +Goal, +Lines, -Steps
            valid/1,                    % +Goal
            leads_to/2,                 % +Formula, -Targets
            plan_node/2,                % +Plan, -Node
            plan_citations/2,           % +Plan, -Nodes
            trail_entry/2,              % +Goal, -Entry
            goes_round/2                % +Step, +Trail
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(contexts).
:- use_module(derivations, [derivation/4]).
:- use_module(memory).
:- use_module(rules).
:- use_module(truth).
:- use_module(universe).
:- use_module(valuations, [included/2]).

/** <module> The backward steps that can lead to a proof

A goal is goal(Context, Formula). A step for it is

    step(Rule, Source, Lines, Plan, Subgoals)

It introduces the goal's connective, or makes a detour, or takes the known
formula Source apart: down to the goal, or to a disjunction or an existential
formula to reason from by cases. Source is `none` otherwise. The step writes
Lines lines, the last by Rule. Subgoals holds Goal-Node, and once the Nodes are
bound, Plan is a derivation.

A step is offered only if all its subgoals are valid. These steps build every
normal proof, so a valid goal has one that leads to a proof, and a search can
only fail by going round in a circle.
*/

%!  posed(+Premises:list, +Conclusion, +Hints:list, +Rules, -Goal) is det.
%
%   Forget the last problem. Goal is the new one.

posed(Premises, Conclusion, Hints, Rules, goal(Context, Wanted)) :-
    load_universe([Conclusion|Premises], Hints, Rules, [Wanted|Given]),
    premise_context(Given, Context).

%!  valid(+Goal) is semidet.

valid(goal(Context, Formula)) :-
    context_models(Context, Models),
    truth(Formula, True),
    included(Models, True).

%!  valid_steps(+Goal, -Steps:list) is det.

valid_steps(goal(Context, Formula), Steps) :-
    here(Context, Here, Newest, Waiting),
    steps(step(Formula, Here, Newest, Waiting), Steps).

%!  reusing_steps(+Goal, +Lines:list, -Steps:list) is det.
%
%   The valid steps that take apart one of Lines, which another part of the proof
%   derives anyway. They lead to proofs that are not normal, but may be shorter.

reusing_steps(goal(Context, Formula), Lines, Steps) :-
    here(Context, Here, _, _),
    steps(reuse(Formula, Here, Lines), Steps).

here(Context, here(Context, Nodes, Unused, Models), Newest, Waiting) :-
    context_sets(Context, _, _, Unused),
    context_lines(Context, Nodes, Newest, Waiting),
    context_models(Context, Models).

steps(Kind, Steps) :-
    findall(step(Rule, Source, Lines, Plan, Subgoals),
            ( call(Kind, Source, Plan, Subgoals, []),
              Plan = by(_, Rule, _),
              plan_lines(Plan, 0, Lines)
            ),
            Steps).

reuse(Goal, Here, Lines, Major, Plan) -->
    { member(line(Node, _, _, Major), Lines),
      integer(Major),
      Here = here(_, Nodes, Unused, _),
      \+ get_dict(Major, Nodes, _),
      speakable(Major, Unused),
      elimination(Major, Rule, Minors, Conclusion)
    },
    eliminated(have(Node), Rule, Minors, Conclusion, Goal, Here, Plan),
    { Plan \= by(_, or_e, _) }.

step(Goal, Here, _, _, none, by(Goal, Rule, Plans)) -->
    { introduction(Goal, Rule, Needs) },
    needs(Needs, Here, Plans).
step(Goal, Here, _, Waiting, Major, Plan) -->
    { member(use(Major, Rule, Minors, Conclusion), Waiting),
      Here = here(_, Nodes, _, _),
      get_dict(Major, Nodes, Node)
    },
    eliminated(have(Node), Rule, Minors, Conclusion, Goal, Here, Plan).
step(Goal, Here, Newest, _, Major, Plan) -->
    { member(Major, Newest),
      Here = here(_, Nodes, _, _),
      get_dict(Major, Nodes, Node)
    },
    cases(have(Node), Major, Goal, Here, Plan).
step(Goal, Here, _, _, none, by(Goal, Rule, Plans)) -->
    { detour(Goal, Rule, Needs),
      \+ idle(Rule, Needs, Here)
    },
    needs(Needs, Here, Plans).

eliminated(MajorPlan, Rule, Minors, Conclusion, Goal, Here, Plan) -->
    { leads_to(Conclusion, Targets),
      Targets /\ (1 << Goal \/ 1) =\= 0,
      Here = here(_, Nodes, Unused, _),
      speakable(Conclusion, Unused)
    },
    needs(Minors, Here, Plans),
    { Drawn = by(Conclusion, Rule, [MajorPlan|Plans]) },
    (   { Conclusion =:= Goal }
    ->  { Plan = Drawn }
    ;   { \+ get_dict(Conclusion, Nodes, _) },
        (   cases(Drawn, Conclusion, Goal, Here, Plan)
        ;   { elimination(Conclusion, NextRule, NextMinors, Next) },
            eliminated(Drawn, NextRule, NextMinors, Next, Goal, Here, Plan)
        )
    ).

cases(MajorPlan, Major, Goal, Here, by(Goal, Rule, [MajorPlan|Plans])) -->
    { case_analysis(Major, Goal, Rule, Needs),
      \+ idle(Rule, Needs, Here)
    },
    needs(Needs, Here, Plans).

%!  leads_to(+Formula, -Targets:integer) is det.
%
%   Targets is the set of what eliminations can reach, with 0 in it if they can
%   reach a case analysis.

leads_to(Formula, Targets) :-
    memoised(leads_to(Formula), Targets,
             ( findall(Part, elimination(Formula, _, _, Part), Parts),
               (   case_analysis(Formula, _, _, _)
               ->  bit_set([0, Formula], Own)
               ;   bit_set([Formula], Own)
               ),
               foldl(add_targets, Parts, Own, Targets)
             )).

add_targets(Formula, Targets0, Targets) :-
    leads_to(Formula, More),
    Targets is Targets0 \/ More.

%   It is idle to assume what is known, or to prepare a witness that is in use.

idle(_, Needs, here(_, Nodes, _, _)) :-
    member(under(Assumption, _), Needs),
    get_dict(Assumption, Nodes, _).
idle(lemma, [Lemma|_], here(_, _, Unused, _)) :-
    witness(Lemma, Name, _),
    getbit(Unused, Name) =:= 0.

needs([], _, []) -->
    [].
needs([Need|Needs], Here, [Plan|Plans]) -->
    need(Need, Here, Plan),
    needs(Needs, Here, Plans).

need(Formula, here(Context, _, Unused, Models), have(Node)) -->
    { integer(Formula) },
    !,
    { speakable(Formula, Unused),
      truth(Formula, True),
      included(Models, True)
    },
    [goal(Context, Formula)-Node].
need(Need, here(Context, _, _, _), Plan) -->
    { inner_goal(Need, Context, Goal, Node, Plan),
      valid(Goal)
    },
    [Goal-Node].

inner_goal(fresh(Name, Need), Context0, Goal, Node, Plan) :-
    !,
    naming(Context0, Name, Context),
    inner_goal(Need, Context, Goal, Node, Plan).
inner_goal(under(Assumption, Formula), Context0, goal(Context, Formula), Node, Plan) :-
    !,
    assuming(Context0, Assumption, Context),
    Plan = by(under(Assumption, Formula), subproof, [have(Node)]).
inner_goal(Formula, Context, goal(Context, Formula), Node, have(Node)).

plan_lines(have(_), Lines, Lines).
plan_lines(by(_, Rule, Plans), Lines0, Lines) :-
    (   Rule == lemma                   % Neither it nor its assumption is written.
    ->  Lines1 is Lines0 - 1
    ;   Lines1 is Lines0 + 1
    ),
    foldl(plan_lines, Plans, Lines1, Lines).

%!  plan_node(+Plan, -Node) is det.

plan_node(have(Node), Node).
plan_node(by(Formula, Rule, Plans), Node) :-
    maplist(plan_node, Plans, Premises),
    derivation(Formula, Rule, Premises, Node).

%!  plan_citations(+Plan, -Nodes:list) is det.
%
%   Nodes holds the derivation of the step's source, if it has one.

plan_citations(have(Node), Nodes) :-
    (   var(Node)
    ->  Nodes = []
    ;   Nodes = [Node]
    ).
plan_citations(by(_, _, Plans), Nodes) :-
    (   Plans = [Major|_]
    ->  plan_citations(Major, Nodes)
    ;   Nodes = []
    ).

%!  trail_entry(+Goal, -Entry) is det.
%
%   Goals with the same Entry ask the same, knowing the same.

trail_entry(goal(Context, Formula), Formula-Stage) :-
    memoised(stage(Context), Stage,
             ( context_sets(Context, _, Known, Unused),
               memoised(stage(Known, Unused), Stage, Stage = Context)
             )).

%!  goes_round(+Step, +Trail:list) is semidet.
%
%   Step leads back to one of the goals in Trail, which it is meant to serve.

goes_round(step(_, _, _, _, Subgoals), Trail) :-
    member(Goal-_, Subgoals),
    trail_entry(Goal, Entry),
    memberchk(Entry, Trail),
    !.
