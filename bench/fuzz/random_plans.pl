:- module(fuzz_random_plans,
          [ random_interpreter/1,       % -Interpreter
            random_rewrite/1            % -Rewrite
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, numlist/3]).
:- use_module(library(random), [random_permutation/2]).
:- use_module('../../prolog/creek/optimiser/analysis/moves', [written_order/2]).
:- use_module('../../prolog/creek/optimiser/ordering/greedy', [legal_order/3]).
:- use_module('../../prolog/creek/optimiser/backend/interpreter',
              [compile_slots/2, new_interpreter/2]).
:- use_module('../../prolog/creek/optimiser/driver/cases', [forget_cases/0, store_case/1]).
:- use_module('../../prolog/creek/optimiser/driver/copies', [needed_copies/1]).
:- use_module('../../prolog/creek/optimiser/driver/planner', [finished_draft/3, ordered_draft/5]).
:- use_module('../../prolog/creek/optimiser/driver/specialisation', [plans_rewrite/2]).
:- use_module('../../prolog/creek/optimiser/driver/strategies', [ranking_interpreter/1]).
:- use_module('../../prolog/creek/optimiser/driver/view_budget', [with_own_views/5]).
:- use_module('../../prolog/creek/optimiser/ir/plans', [clause_order_plan/5, plan_code/3]).
:- use_module('../../prolog/creek/optimiser/ir/sites', [site_data/3]).
:- use_module('../../prolog/creek/optimiser/ir/versions',
              [choice_assumptions/3, site_as_written//2]).
:- use_module('../../prolog/creek/optimiser/learning/situations', [site_options/2]).

/** <module> Plans by the dice

A random ranking stands in for the network, and a coin for the stopwatch, so
every plan that the analysis allows gets its turn.
*/

%!  random_interpreter(-Interpreter) is det.

random_interpreter(Interpreter) :-
    forget_cases,
    new_interpreter([planner(planned)], Interpreter).

%!  random_rewrite(-Rewrite) is semidet.
%
%   Rewrite has the plans that the interpreter has made.

random_rewrite(Rewrite) :-
    needed_copies(Copies),
    plans_rewrite(Copies, Rewrite).

:- public planned/5.

planned(Interpreter, Site, situation(Exact, _), Values, Code) :-
    maplist(vaguer, Exact, Pattern),
    (   random_plan(Site, Pattern, Values, draft(Plan, Order, Names))
    ->  ( msort(Order, Order) -> true ; flag(moved, Moved, Moved + 1) ),
        forall(member(Name, Names), flag(Name, Count, Count + 1)),
        store_case(_{ site:Site, pattern:Pattern, calls:1, plan:Plan, rewrites:[],
                      planned:seconds(0, 0), written:seconds(1, 0)
                    }),
        plan_code(Plan, Code, Slots)
    ;   phrase(site_as_written(Site, Code), Slots)
    ),
    compile_slots(Interpreter, Slots).

vaguer(Type, Vaguer) :-
    (   random_float < 0.15
    ->  Vaguer = any
    ;   Vaguer = Type
    ).

random_plan(Site, Pattern, _, draft(Plan, Order, [])) :-
    site_data(context, Site, choice),
    !,
    choice_assumptions(Site, Pattern, Assumptions),
    site_options(Site, Count),
    numlist(1, Count, Written),
    random_permutation(Written, Order),
    clause_order_plan(Site, Pattern, Order, Assumptions, Plan).
random_plan(Site, Pattern, Values, Draft) :-
    ( random_float < 0.6 -> Plainer = reshaped ; Plainer = written ),
    once(( ( random_float < 0.5, Shape = restored ; Shape = Plainer ),
           ordered_draft(Site, Pattern, Shape, random_order, draft(Plain, Order, Names))
         )),
    (   random_float < 0.4,
        % Sizing the views of a goal that never ends takes long.
        arg(2, Plain, Actions),
        forall(member(action(_, _, _, _, Flags), Actions), \+ memberchk(partial, Flags))
    ->  ranking_interpreter(Interpreter),
        with_own_views(Interpreter, Order, [Values], Plain, Viewed)
    ;   Viewed = Plain
    ),
    finished_draft(coin, draft(Viewed, Order, Names), Draft).

random_order(Problem, Order) :-
    written_order(Problem, Written),
    random_permutation(Written, Preference),
    legal_order(Problem, Preference, Order).

coin(_, _, _, _) :-
    random_float < 0.5.
