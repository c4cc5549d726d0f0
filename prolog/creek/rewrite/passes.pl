:- module(creek_passes,
          [ reshaped/4,                 % +Site, +Pattern, -Problem, -Assumptions
            assuming/3,                 % +Assumptions, +Plan, -NewPlan
            finishing_pass/2,           % ?Pass, ?Cheap
            apply_pass/3                % +Pass, +Plan, -NewPlan
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [append/3]).
:- use_module('../analysis/moves').
:- use_module('../program/settings').
:- use_module(backjump).
:- use_module(distinct_pairs).
:- use_module(inline).
:- use_module(parts).
:- use_module(probes).
:- use_module(prune).
:- use_module(remember).
:- use_module(unfold).

/** <module> The rewrites that go beyond order, and when each one runs

Reshaping comes before the goals are ordered, views straight after, and the
finishing passes last. `--marked-only` turns them all off.
*/

%!  reshaped(+Site, +Pattern:list, -Problem, -Assumptions:list) is det.

reshaped(Site, Pattern, Problem, Assumptions) :-
    (   \+ setting(marked_only),
        unfolded(Site, Unfolded),
        without_pair_tables(Unfolded, Pattern, New, Assumptions),
        site_problem(New, Pattern, Problem),
        % A goal that compares unbound variables could tell where they were made.
        ( New == Site -> true ; \+ immovable(Problem, _, unknown) )
    ->  true
    ;   site_problem(Site, Pattern, Problem),
        Assumptions = []
    ).

%!  assuming(+Assumptions:list, +Plan, -NewPlan) is det.

assuming(More, plan(Problem, Actions, Pieces, Assumed0), plan(Problem, Actions, Pieces, Assumed)) :-
    append(More, Assumed0, Assumed).

%!  finishing_pass(?Pass, ?Cheap:boolean) is nondet.
%
%   The passes in the order in which they apply. One that is Cheap costs next to
%   nothing where it does not help, so the OMI uses it without measuring.

finishing_pass(Pass, Cheap) :-
    \+ setting(marked_only),
    pass(Pass, Cheap).

pass('early guarded tests',      true).
pass('early lookups',            false).
pass('remembered calls',         false).
pass('inline tests',             true).
pass('one answer of a part',     true).
pass('a part solved once',       false).
pass(backjumps,                  false).

%!  apply_pass(+Pass, +Plan, -NewPlan) is det.

apply_pass('early guarded tests', Plan0, Plan) :-
    with_probes([arithmetic, inequality, builtin], Plan0, Plan).
apply_pass('early lookups', Plan0, Plan) :-
    with_probes([lookup], Plan0, Plan).
apply_pass('remembered calls', Plan0, Plan) :-
    with_calls_remembered(Plan0, Plan).
apply_pass('inline tests', Plan0, Plan) :-
    inlined(Plan0, Plan).
apply_pass('one answer of a part', Plan0, Plan) :-
    pruned(Plan0, Plan).
apply_pass('a part solved once', Plan0, Plan) :-
    with_part_solved_once(Plan0, Plan).
apply_pass(backjumps, Plan0, Plan) :-
    with_backjumps(Plan0, Plan).
