:- module(creek_restore,
          [ unordered_problem/5         % +Problem, +Pattern, -Unordered, -Wrapper, -Assumptions
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../analysis/behaviour', [goal_behaviour/5]).
:- use_module('../../analysis/chains', [table_lookup/3]).
:- use_module('../../analysis/effects', [goal_effect/3, reaches_recursion/2]).
:- use_module('../../analysis/facts', [dynamic_table/1]).
:- use_module('../../analysis/flags', [at_most_once/2, total/1]).
:- use_module('../../analysis/moves',
              [immovable/3, problem_data/3, site_problem/3, written_order/2]).
:- use_module('../../analysis/types', [ground_type/1, subtype/2]).
:- use_module('../../cache', [memo/3]).
:- use_module('../../ir/actions', [branches/1, fused/3, ground_pair/1, pair_type/3, plain/1]).
:- use_module('../../ir/goals',
              [conjunction/2, occurs_in/2, variables_outside/3, variables_within/3]).
:- use_module('../../ir/plans', [order_plan/3]).
:- use_module('../../ir/predicates', [system_goal/2]).
:- use_module('../../ir/sites', [site_data/3, site_variables/2]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../../source/settings', [setting/1]).
:- use_module('../../trials', [trial/2]).
:- use_module('../../runtime/order', []).

/** <module> Solving a join in any order, and giving its answers in the written one

    findall([Nth, Row]-(X-Y), ( link(X, Y), left(X), numbered_left(X, Nth), ... ), Keyed),
    sort(Keyed, Sorted), member(_-(X-Y), Sorted)

The values of its variables tell which answer of each written goal an answer came from. Those
of a static relation are looked up in a view that numbers them. Very many answers are found by
the written goals.
*/

%!  unordered_problem(+Problem, +Pattern, -Unordered, -Wrapper, -Assumptions) is semidet.
%
%   Problem wants all its answers in order, and Unordered the same in any order. Wrapper is
%   for a plan of Unordered (see ir/plans.pl), to restore that order.

unordered_problem(Problem, Pattern, Unordered, Wrapper, Assumptions) :-
    problem_data(site, Problem, Site),
    problem_data(context, Problem, Context),
    memberchk(Context, [ordered, caught]),
    wants_all(Site),
    \+ immovable(Problem, _, _),
    forall(member(Type, Pattern), ( Type == free ; ground_type(Type) )),
    written_order(Problem, Order),
    order_plan(Problem, Order, plan(_, Actions, _, Written)),
    forall(member(Action, Actions), ( plain(Action), arg(5, Action, Flags), total(Flags) )),
    include(branches, Actions, [_, _|_]),
    fused(Actions, _, action(_, _, Before, After, _)),
    Site = site(Module, Goals, Inputs, Outputs, _, Marked, Origin),
    site_variables(Site, Visible),
    include(is_visible(Visible), Before, Shown),
    foldl(solved_variable(Pattern, After), Shown, Solved, []),
    term_singletons(Visible-Goals, Unused),
    phrase(foldl(position(Module, Unused), Actions), Items),
    foldl(sorted_item, Items, t(Key, Positions, Slots, Own), t([], [], [], [])),
    append(Written, Own, Assumptions),
    variables_within(Positions-Slots, Goals, Keyed),
    term_variables(Outputs-Solved-Keyed, Read),
    site_problem(site(Module, Goals, Inputs, Read, bag, Marked, Origin), Pattern, Unordered),
    wrapper(Module, Goals, Key-Solved, Positions, Slots, Wrapper).

is_visible(Visible, Variable-_) :-
    occurs_in(Visible, Variable).

sorted_item(key(Place, Code), t([Place|K], [Code|C], S, A), t(K, C, S, A)).
sorted_item(view(Hole, View, Row), t(K, C, [view(Hole, View, Row)|S], A), t(K, C, S, A)).
sorted_item(assumes(Assumption), t(K, C, S, [Assumption|A]), t(K, C, S, A)).

wants_all(Site) :-
    site_data(context, Site, Context),
    (   ( memberchk(Context, [listed, caught(listed)]) ; Context = collected(_, _) )
    ->  true
    ;   Context == ordered,
        site_data(origin, Site, origin(_:Indicator, _, _, _)),
        setting(sampled(Indicator)),
        \+ setting(first)
    ).

% A copy of a compound term is not the term that the caller gave.
solved_variable(Pattern, After, Variable-Before) -->
    { pair_type(After, Variable, Type) },
    (   { ground_type(Before) ; Type == free }
    ->  []
    ;   { subtype(Type, atomic)
        ; ground_type(Type),
          forall(member(Given, Pattern), ( Given == free ; subtype(Given, atomic) ))
        }
    ->  [Variable]
    ).

% In key(Position, Code), Code gives each Position at which the written goal has the answer in hand.
position(Module, Unused, action(Goal, _, Before, After, Flags)) -->
    { partition(ground_pair, Before, Given, Open),
      pairs_keys(Given, Inputs),
      pairs_keys(Open, All),
      variables_outside(All, Unused, Outputs)
    },
    (   { at_most_once(Flags, Keys),
          % The key of a table that changes would be checked again and again.
          \+ ( member(assumes(key(Table, _)), Keys), dynamic_table(Table) )
        }
    ->  Keys
    ;   { forall(member(Output, Outputs), ( pair_type(After, Output, Type), ground_type(Type) )) },
        (   numbering(Module, Goal, Inputs, Outputs, Position, Code)
        ->  []
        ;   { Inputs == [], table_lookup(Module, Goal, Owner:_) }
        ->  { copy_term(Outputs-Goal, Outputs-Row),
              Code = (Row, creek_runtime_order:row_number(Owner:Row, Position))
            }
        ;   { counting(Goal, Inputs, Outputs, Position, Code) }
        ),
        [key(Position, Code)]
    ).

% With more given, a relation has some of the same answers, in the same order.
numbering(Module, Goal, Inputs, Outputs, Position, Code) -->
    { goal_effect(Module, Goal, none),
      \+ reaches_recursion(Module, Goal),
      term_variables(Goal, Variables),
      findall(free, member(_, Variables), Free),
      goal_behaviour(Module, Goal, Free, Types, Flags),
      total(Flags),
      \+ ( member(Flag, [strict, unordered, needs_free(_)]), memberchk(Flag, Flags) ),
      maplist(ground_type, Types),
      % Given something, it has few answers to count again.
      ( Inputs == [] -> threshold(view_rows, Most) ; threshold(numbered_rows, Most) ),
      memo(answers(Module, Goal, Most), Size, answer_count(Module:Goal, Most, Size)),
      Size < Most,
      append(Outputs, Inputs, Known),
      length(Known, Keys),
      append(Known, [Position], Row),
      maplist(system_goal, [duplicate_term(count(0), Counter), nb_setarg(1, Counter, Position)],
              [Start, Keep]),
      Numbered = (Start, Goal, arg(1, Counter, Earlier), Position is Earlier + 1, Keep),
      copy_term(view(Row, Keys, Module:Numbered, Size), View),
      include(subsumes_term(assumes(_)), Flags, Assumptions)
    },
    [view(Code, View, Row)],
    Assumptions.

answer_count(Goal, Most, Count) :-
    Inferences is 20 * Most,
    ( trial(Inferences, aggregate_all(count, limit(Most, Goal), Count)) -> true ; Count = Most ).

counting(Goal, Inputs, Outputs, Position, Code) :-
    copy_term(Inputs-Outputs-Goal, Inputs-Fresh-Again),
    maplist(same_value, Fresh, Outputs, Tests),
    append([ [ creek_runtime_order:new_counter(Counter), Again,
               creek_runtime_order:count(1, Counter, Position)
             ],
             Tests
           ],
           Goals),
    conjunction(Goals, Code).

same_value(Fresh, Output, Fresh = Output).

% An answer that the plan finds twice has all its positions twice, and sort/2 drops the repeats.
wrapper(Module, Goals, Key-Solved, Positions, Views, wrapper(Plan, Code, Slots)) :-
    Answer =.. [answer|Solved],
    threshold(listed_answers, Most),
    conjunction(Goals, Written),
    append([[Plan], Positions, [( creek_runtime_order:count(1, Counter, Most) -> ! ; true )]], All),
    conjunction(All, Placed),
    append(Views, [meta(Find, findall(Key-Answer, Placed, Keyed), Module)], Slots),
    Code = ( creek_runtime_order:new_counter(Counter),
             Find,
             (   Counter = count(Most)
             ->  Written
             ;   sort(Keyed, Sorted),
                 lists:member(_-Answer, Sorted)
             )
           ).
