:- module(creek_runtime_races,
          [ either_order/3              % +Reordered, +Written, +Budget
          ]).
:- set_module(base(system)).
:- use_module(library(lists), []).

/** <module> Two orders of one recursion in turns, for passes/predicates/recursions.pl */

%!  either_order(+Reordered, +Written, +Budget:integer) is nondet.
%
%   Gives the answers of whichever goal first finds them all. Reordered starts with Budget
%   inferences. After 20 million the answers may be endless, so Written gives them as they come.
%   So it does if Reordered goes 100 calls deep, since each answer returns through all of those.

either_order(Reordered, Written, Budget) :-
    term_variables(Written, Variables),
    (   Budget < 20_000_000,
        term_attvars(Variables, []),
        call_with_depth_limit(all_within(Budget, Variables, Reordered, First), 100, Depth),
        integer(Depth),
        Depth =< 100
    ->  (   (   Answers = First
            ;   Share is Budget // 4 + 1,
                all_within(Share, Variables, Written, Answers)
            ),
            Answers \== unfinished
        ->  lists:member(Variables, Answers)
        ;   More is 4 * Budget,
            either_order(Reordered, Written, More)
        )
    ;   call(Written)
    ).

all_within(Budget, Variables, Goal, Answers) :-
    (   catch(call_with_inference_limit(findall(Variables, Goal, Found), Budget, Result),
              error(resource_error(_), _), fail),
        Result \== inference_limit_exceeded
    ->  Answers = Found
    ;   Answers = unfinished
    ).
