:- module(creek_inline,
          [ inlined/2                   % +Plan, -NewPlan
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, is_set/1, member/2, reverse/2]).
:- use_module('../../analysis/facts', [table_size/2]).
:- use_module('../../analysis/moves', [problem_data/3]).
:- use_module('../../analysis/types', [ground_type/1]).
:- use_module('../../ir/actions', [fused/3, ground_pair/1, is_test/1, plain/1]).
:- use_module('../../ir/goals', [conjunction/2, disjunction/2, goal_form/3, variables_within/3]).
:- use_module('../../ir/predicates', [system_goal/2]).
:- use_module('../../limits', [threshold/2]).

/** <module> Turning small lookups and tests into virtual machine instructions

A short list of values becomes a disjunction, with the inequalities that follow
it tried on each value before it is bound. `\=` on ground terms becomes `\==`.
*/

%!  inlined(+Plan, -NewPlan) is det.

inlined(plan(Problem, Actions0, Slots, Assumed0), plan(Problem, Actions, Slots, Assumed)) :-
    problem_data(module, Problem, Module),
    maplist(inline_test, Actions0, Actions1),
    include(aliases, Actions0, Equations),
    maplist(arg(1), Equations, Aliased),
    inline_choices(Actions1, 1, Module-Aliased, Actions, Assumed, Assumed0).

% A variable of such an equation may get its value only when the choice binds another.
aliases(action(_ = _, _, _, After, _)) :-
    \+ maplist(ground_pair, After).

inline_test(Action0, Action) :-
    (   Action0 = action(A \= B, _, Before, After, Flags),
        is_test(Action0)
    ->  Action = action(A \== B, A \== B, Before, After, Flags)
    ;   Action = Action0
    ).

inline_choices([], _, _, [], Assumed, Assumed).
inline_choices([First|Later], Number, Module-Aliased, Actions0, Assumed0, Assumed) :-
    (   First = action(Goal, _, [Variable-Type], _, _),
        values(Module, Goal, Variable, Values, Relied),
        ( variables_within(Variable, Aliased, []) -> Following = Later ; Following = [] ),
        choice(Type, Variable, Values, Following, Tests, Code),
        same_length(Tests, Taken),
        append(Taken, Rest, Later)
    ->  fused([First|Tests], Code, Action),
        interruptible(Number, Action, Actions0, Actions),
        Next is Number + 1,
        append(Relied, Assumed1, Assumed0)
    ;   Actions0 = [First|Actions],
        Next-Rest-Assumed0 = Number-Later-Assumed1
    ),
    inline_choices(Rest, Next, Module-Aliased, Actions, Assumed1, Assumed).

% Prolog notices Ctrl-C and time limits only at a call, so a long search has some.
interruptible(Number, Choice) -->
    [Choice],
    (   { Number mod 8 =:= 0 }
    ->  { system_goal(ground([]), Call) },
        [action(built, Call, [], [], [])]
    ;   []
    ).

values(Module, Qualified, Variable, Values, Relied) :-
    strip_module(Module:Qualified, Owner, Goal),
    goal_form(Owner, Goal, Form),
    (   Form = facts(Table)
    ->  Goal =.. [_, Argument],
        table_size(Table, Size),
        Relied = [rows(Table)]
    ;   Form == library(lists),
        Goal = member(Argument, List),
        is_list(List),
        ground(List),
        length(List, Size),
        Relied = []
    ),
    Argument == Variable,
    threshold(inline_values, Most),
    between(2, Most, Size),
    findall(Variable, Owner:Goal, Values),
    forall(member(Value, Values), atomic(Value)).

choice(Type, Variable, Values, _, [], Code) :-
    ground_type(Type),
    !,
    is_set(Values),
    maplist(membership(Variable), Values, Branches),
    disjunction(Branches, Code).
choice(_, Variable, Values, Later, Tests, Code) :-
    length(Values, Count),
    (   threshold(tested_values, Most),
        Count =< Most
    ->  inequalities(Later, Variable, Tests, Others)
    ;   Tests-Others = []-[]
    ),
    % Probes come first, and seldom fail.
    reverse(Others, Likeliest),
    maplist(branch(Variable, Likeliest), Values, Branches),
    disjunction(Branches, Code).

membership(Variable, Value, (Variable == Value -> true)).

inequalities([Test|Later], Variable, [Test|Tests], [Other|Others]) :-
    Test = action(A \== B, _, _, _, _),
    plain(Test),
    ( A == Variable -> Other = B ; B == Variable, Other = A ),
    var(Other),
    Other \== Variable,
    !,
    inequalities(Later, Variable, Tests, Others).
inequalities(_, _, [], []).

branch(Variable, Others, Value, Branch) :-
    maplist(differs(Value), Others, Tests),
    append(Tests, [Variable = Value], Goals),
    conjunction(Goals, Branch).

differs(Value, Other, Other \== Value).
