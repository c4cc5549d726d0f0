:- module(creek_features,
          [ step_features/3,            % +Goal, +Steps, -Vectors
            feature/3                   % ?Position, ?Name, ?Scale
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, min_list/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../clock', [with_allowance/2]).
:- use_module(contexts).
:- use_module(derivations, [node_size/2]).
:- use_module(estimates, [goal_estimate/2, live_formulas/2]).
:- use_module(memory, [count/2, memoised/3, next_number/2]).
:- use_module(rules, [introduction/3]).
:- use_module(steps, [leads_to/2, plan_citations/2, valid/1]).
:- use_module(truth).
:- use_module(universe).
:- use_module(valuations).

/** <module> What a ranking sees of a step

A vector is a term of small whole numbers. None of them names a premise or an
atom, so one network serves every problem.
*/

%!  feature(?Position, ?Name, ?Scale) is nondet.
%
%   A network's input is the feature divided by Scale.

feature(Position, Name, Scale) :-
    nth1(Position,
         [ bias-1,
           % The goal and its context
           goal_falsum-1, goal_atom-1, goal_negation-1, goal_choice-1, goal_conjunction-1,
           inconsistent-1,      % The context entails a contradiction.
           % The kind of step
           introduces-1, chooses-1, extracts-1, splits-1, opens-1,
           explodes-1, indirect-1, prepares-1, rewrites-1,
           % Its price; sizes are on a logarithmic scale
           lines-8,
           open-2,              % Subgoals that are not known yet
           open_here-2,         % Those among them with no new assumption
           open_weight-8,
           estimate-8,          % The guess at the lines of the whole derivation
           regret-8,            % By how much another step's guess is lower
           % Its promise
           needed-1,            % The source is among the fewest formulas that entail the goal.
           recent-4,            % The source is among the newest of those.
           supported-1,         % The subgoals follow from a consistent part of the context.
           denied-1,            % The negation of a subgoal is known.
           gain-4,              % Formulas that its assumptions make known
           absurd-2,            % Its assumptions that contradict a consistent context
           narrows-2,           % Its subgoals that need fewer of the context's formulas
           blocked-2,           % Its subgoals that no introduction or extraction can serve
           spreads-2,           % Its subgoals that will open subproofs of their own
           source_weight-8
         ],
         Name-Scale).

%!  step_features(+Goal, +Steps:list, -Vectors:list) is det.

step_features(Goal, Steps, Vectors) :-
    Goal = goal(Context, Formula),
    shape(Formula, Shape),
    goal_kind(Shape, Kind),
    context_models(Context, Models),
    flag(empty(Models), Inconsistent),
    support(Goal, Support),
    maplist(step_estimate, Steps, Estimates),
    min_list(Estimates, Least),
    maplist(vector(Goal, Kind, Inconsistent, Support, Least), Steps, Estimates, Vectors).

vector(Goal, kind(G1, G2, G3, G4, G5), Inconsistent, Support, Least, Step, Guess, Vector) :-
    Vector = vector(1, G1, G2, G3, G4, G5, Inconsistent, S1, S2, S3, S4, S5, S6, S7, S8, S9,
                    Lines, Open, OpenHere, OpenWeight, Estimate, Regret,
                    Needed, Recent, Supported, Denied, Gain, Absurd, Narrows,
                    Blocked, Spreads, SourceWeight),
    Step = step(Rule, Source, Written, _, Subgoals),
    step_kind(Rule, Source, kind(S1, S2, S3, S4, S5, S6, S7, S8, S9)),
    relevance(Step, Support, Needed, Recent),
    foldl(subgoal_tally(Goal, Inconsistent, Support), Subgoals,
          tally(0, 0, 0, 1, 0, 0, 0, 0),
          tally(Open, OpenHere, Weight, Supported, Denied, Gained, Absurd, Narrows)),
    foldl(outlook, Subgoals, 0-0, Blocked-Spreads),
    Behind is Guess - Least,
    (   Source == none
    ->  Taken = 0
    ;   weight(Source, Taken)
    ),
    maplist(magnitude, [Written, Weight, Guess, Behind, Gained, Taken],
            [Lines, OpenWeight, Estimate, Regret, Gain, SourceWeight]).

:- meta_predicate flag(0, -).

flag(Condition, Flag) :-
    (   call(Condition)
    ->  Flag = 1
    ;   Flag = 0
    ).

magnitude(Count, Magnitude) :-
    Magnitude is min(20, round(3 * log(1 + Count))).

goal_kind(bot,       kind(1, 0, 0, 0, 0)).
goal_kind(atom(_),   kind(0, 1, 0, 0, 0)).
goal_kind(not(_),    kind(0, 0, 1, 0, 0)).
goal_kind(or(_, _),  kind(0, 0, 0, 1, 0)).
goal_kind(some(_),   kind(0, 0, 0, 1, 0)).
goal_kind(and(_, _), kind(0, 0, 0, 0, 1)).
goal_kind(iff(_, _), kind(0, 0, 0, 0, 1)).
goal_kind(imp(_, _), kind(0, 0, 0, 0, 0)).
goal_kind(all(_),    kind(0, 0, 0, 0, 0)).

step_kind(or_i,   _,    kind(0, 1, 0, 0, 0, 0, 0, 0, 0)) :- !.
step_kind(some_i, _,    kind(0, 1, 0, 0, 0, 0, 0, 0, 0)) :- !.
step_kind(or_e,   _,    kind(0, 0, 0, 1, 0, 0, 0, 0, 0)) :- !.
step_kind(some_e, _,    kind(0, 0, 0, 0, 1, 0, 0, 0, 0)) :- !.
step_kind(x,      _,    kind(0, 0, 0, 0, 0, 1, 0, 0, 0)) :- !.
step_kind(ip,     _,    kind(0, 0, 0, 0, 0, 0, 1, 0, 0)) :- !.
step_kind(lem,    _,    kind(0, 0, 0, 0, 0, 0, 1, 0, 0)) :- !.
step_kind(lemma,  _,    kind(0, 0, 0, 0, 0, 0, 0, 1, 0)) :- !.
step_kind(eq_e,   _,    kind(0, 0, 0, 0, 0, 0, 0, 0, 1)) :- !.
step_kind(dem,    none, kind(0, 0, 0, 0, 0, 0, 0, 0, 1)) :- !.
step_kind(cq,     _,    kind(0, 0, 0, 0, 0, 0, 0, 0, 1)) :- !.
step_kind(_,      none, kind(1, 0, 0, 0, 0, 0, 0, 0, 0)) :- !.
step_kind(_,      _,    kind(0, 0, 1, 0, 0, 0, 0, 0, 0)).

step_estimate(step(_, _, Written, Plan, Subgoals), Estimate) :-
    plan_citations(Plan, Cited),
    foldl(add_size, Cited, Written, Own),
    foldl(add_estimate, Subgoals, Own, Estimate).

add_size(Node, Lines0, Lines) :-
    node_size(Node, Size),
    Lines is Lines0 + min(Size, 2).

add_estimate(Goal-_, Lines0, Lines) :-
    goal_estimate(Goal, Estimate),
    Lines is Lines0 + Estimate.

relevance(step(Rule, Source, _, _, Subgoals), support(Core, _), Needed, Recent) :-
    (   Rule == lemma
    ->  Subgoals = [goal(_, Lemma)-_|_],
        flag(memberchk(witness(Lemma), Core), Needed),
        Recent = 0
    ;   Source == none
    ->  Needed = 1,
        Recent = 0
    ;   nth0(Age, Core, Source)
    ->  Needed = 1,
        Recent is max(0, 4 - Age)
    ;   Needed = 0,
        Recent = 0
    ).

subgoal_tally(goal(Context, _), Inconsistent, Support, Subgoal-_, Tally0, Tally) :-
    Subgoal = goal(Inner, Formula),
    context_sets(Inner, _, Known, _),
    falsum(Bot),
    (   getbit(Known, Formula) \/ getbit(Known, Bot) =:= 1
    ->  Tally = Tally0
    ;   Tally0 = tally(Open0, Here0, Weight0, Supported0, Denied0, Gain0, Absurd0, Narrows0),
        Tally = tally(Open, Here, Weight, Supported, Denied, Gain, Absurd, Narrows),
        Open is Open0 + 1,
        weight(Formula, Own),
        Weight is Weight0 + Own,
        shaped(not(Formula), Negation),
        Denied is Denied0 \/ getbit(Known, Negation),
        context_sets(Context, _, KnownBefore, _),
        Gain is Gain0 + popcount(Known) - popcount(KnownBefore),
        (   Inner == Context
        ->  Here is Here0 + 1,
            Absurd = Absurd0,
            follows(Formula, Support, Follows, Narrower),
            Supported is Supported0 /\ (Follows \/ (1 - Inconsistent)),
            Narrows is Narrows0 + Narrower
        ;   Here = Here0,
            Supported = Supported0,
            Narrows = Narrows0,
            context_models(Inner, Models),
            flag(empty(Models), Contradictory),
            Absurd is Absurd0 + Contradictory - Inconsistent
        )
    ).

outlook(Goal-_, Blocked0-Spreads0, Blocked-Spreads) :-
    memoised(outlook(Goal), Own-Wide, goal_outlook(Goal, Own, Wide)),
    Blocked is Blocked0 + Own,
    Spreads is Spreads0 + Wide.

goal_outlook(Goal, Blocked, Spreads) :-
    Goal = goal(Context, Formula),
    context_sets(Context, _, Known, _),
    falsum(Bot),
    shape(Formula, Shape),
    (   getbit(Known, Formula) \/ getbit(Known, Bot) =:= 1
    ->  Blocked = 0,
        Spreads = 0
    ;   flag(\+ direct(Shape, Goal), Blocked),
        flag(memberchk(Shape, [not(_), imp(_, _), iff(_, _)]), Spreads)
    ).

direct(Shape, goal(Context, Formula)) :-
    (   memberchk(Shape, [atom(_), bot, or(_, _), some(_)])
    ->  (   introduction(Formula, _, Needs),
            forall(member(Need, Needs), promising(goal(Context, Need)))
        ;   context_lines(Context, _, _, Waiting),
            member(use(_, _, Minors, Conclusion), Waiting),
            leads_to(Conclusion, Targets),
            getbit(Targets, Formula) =:= 1,
            forall(member(Minor, Minors), promising(goal(Context, Minor)))
        )
    ;   true
    ).

%   Where everything follows, a goal is promising if its form nearly settles it.

promising(Goal) :-
    Goal = goal(Context, _),
    context_models(Context, Models),
    (   empty(Models)
    ->  goal_estimate(Goal, Lines),
        Lines < 6
    ;   valid(Goal)
    ).

follows(Formula, support(_, Parts), Follows, Narrower) :-
    truth(Formula, True),
    foldl(entailing(True), Parts, 0, Count),
    Follows is min(1, Count),
    Narrower is min(2, max(0, Count - 1)).

entailing(True, Part, Count0, Count) :-
    (   included(Part, True)
    ->  Count is Count0 + 1
    ;   Count = Count0
    ).

%   support(+Goal, -Support)
%
%   Support is support(Core, Parts). Core is a minimal list of live formulas, and
%   unused witnesses, that entails the goal; the newer ones are kept by choice.
%   Parts holds, for each of them, the valuations that are left without it. Where
%   decision diagrams make that too dear, Core is all of them.

support(goal(Context, Formula), support(Core, Parts)) :-
    live_formulas(Context, Live),
    context_sets(Context, _, _, Unused),
    witnesses(Pairs),
    findall(witness(Quantified)-True,
            ( member(Name-Quantified, Pairs),
              getbit(Unused, Name) =:= 1,
              Names is 1 << Name,
              witnessed(Names, True)
            ),
            Witnesses),
    findall(Known-True, ( member(Known, Live), truth(Known, True) ), Candidates, Witnesses),
    background(Background),
    truth(Formula, Wanted),
    (   count(costly_supports, Failures),
        Failures < 5,
        (   with_allowance(20_000, kept(Candidates, Background, Wanted, Core, Parts, _))
        ->  true
        ;   next_number(costly_supports, _),
            fail
        )
    ->  true
    ;   pairs_keys(Candidates, Core),
        Parts = []
    ).

%   kept(+Candidates, +Newer, +Wanted, -Core, -Parts, -Kept): Newer is what the
%   candidates before these allow, and Kept what those in Core allow.

kept(Candidates, Newer, Wanted, Core, Parts, Kept) :-
    (   Candidates = [Candidate-True|Older],
        \+ included(Newer, Wanted)
    ->  meet(Newer, True, With),
        kept(Older, With, Wanted, Core0, Parts0, Kept0),
        meet(Newer, Kept0, Without),
        (   included(Without, Wanted)
        ->  Core = Core0, Parts = Parts0, Kept = Kept0
        ;   Core = [Candidate|Core0],
            Parts = [Without|Parts0],
            meet(Kept0, True, Kept)
        )
    ;   Core = [],
        Parts = [],
        witnessed(0, Kept)
    ).
