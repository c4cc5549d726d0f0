:- module(creek_parts,
          [ with_part_solved_once/2     % +Plan, -NewPlan
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, reverse/2]).
:- use_module('../analysis/moves').
:- use_module('../analysis/types').
:- use_module('../program/predicates').
:- use_module(actions).

/** <module> Solving an independent part once

If the last goals do not depend on those before them, their answers are found
once and then read from a list. A part with too many is solved as before.
*/

most_answers(10_000).

%!  with_part_solved_once(+Plan, -NewPlan) is det.

with_part_solved_once(Plan, plan(Problem, Actions, Pieces, Assumed)) :-
    Plan = plan(Problem, Actions0, Pieces, Assumed),
    footprints(Plan, Footprints, _),
    reverse(Footprints, Backwards),
    (   findall(Length-Skipped, part(Backwards, 0, 0, Length, Skipped), Parts),
        reverse(Parts, [Length-Skipped|_]),
        length(Part, Length),
        length(Between, Skipped),
        append(Front, Part, Actions0),
        append(First, Between, Front),
        actions_code(Part, Code),
        fused(Part, Code, action(_, _, Before, _, _)),
        forall(member(_-Type, Before), ( Type == free ; ground_type(Type) ))
    ->  unbound(Before, Variables),
        Answer =.. [answer|Variables],
        most_answers(Most),
        maplist(system_goal, [findnsols(Most, Answer, Code, Answers), length(Answers, Count)],
                [Find, Measure]),
        built(( once(Find), Measure, Count > 0 ), Solve),
        fused(Part, ( Count < Most -> lists:member(Answer, Answers) ; Code ), Read),
        append([First, [Solve], Between, [Read]], Actions)
    ;   Actions = Actions0
    ).

% The last Length actions do not depend on the Skipped ones before them.
part([foot(Action, Own, _)|Earlier], Uses0, Length0, Length, Skipped) :-
    plain(Action),
    arg(5, Action, Flags),
    total(Flags),
    Uses is Uses0 \/ Own,
    Length1 is Length0 + 1,
    (   independent(Earlier, Uses, Passed),
        once(( member(Other, Passed), branches(Other) )),
        length(Passed, Skipped),
        Length = Length1
    ;   part(Earlier, Uses, Length1, Length, Skipped)
    ).

% The part is known to end in the state that it meets; a test before it may be
% what made that known, so no goal that narrows a type is passed.
independent([foot(Action, _, Affects)|Earlier], Uses, [Action|Passed]) :-
    plain(Action),
    Affects /\ Uses =:= 0,
    same_types(Action),
    !,
    independent(Earlier, Uses, Passed).
independent(_, _, []).

same_types(action(_, _, Before, After, _)) :-
    forall(( member(Variable-Type, Before), ground_type(Type) ), pair_type(After, Variable, Type)).

unbound([], []).
unbound([Variable-Type|Pairs], Variables0) :-
    ( Type == free -> Variables0 = [Variable|Variables] ; Variables0 = Variables ),
    unbound(Pairs, Variables).
