:- module(creek_costs,
          [ run_cost/6,                 % +Unit, +Context, +Code, +Entries, +Bound, -Cost
            code_seconds/4              % +Bench, +Code, +Inferences, -Timing
          ]).
:- set_module(base(system)).
:- use_module('../backend/code', [add_code/1]).
:- use_module('../backend/interpreter', [resolutions/1]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [cpu_seconds/2]).
:- use_module('../source/settings', [setting/1]).
:- use_module('../trials', [trial/2]).

/** <module> What code costs, by running it on sample entries

A bench is bench(Context, Tabling, Inputs, Instances). The code runs with Inputs bound to each
of Instances, for the answers that Context wants, and from empty tables if Tabling is `true`.
*/

:- thread_local measured/1.

% Compiles Code as measured/1, and runs it once within Limit inferences.
reading(Bench, Code, Limit, reading(Ended, Inferences, Resolutions, Seconds)) :-
    Bench = bench(Context, _, Inputs, _),
    retractall(measured(_)),
    ( Context == some -> Body = (Code, !) ; Body = Code ),
    add_code((creek_costs:measured(Inputs) :- Body)),
    resolutions(Before),
    statistics(inferences, Start),
    cpu_seconds(( trial(Limit, runs(1, Bench)) -> Ended = true ; Ended = false ), Seconds),
    statistics(inferences, End),
    resolutions(After),
    Inferences is End - Start,
    Resolutions is After - Before.

runs(Repeats, bench(_, Tabling, _, Instances)) :-
    \+ ( between(1, Repeats, _),
         ( Tabling == true -> abolish_module_tables(creek_code) ; true ),
         member(Inputs, Instances),
         measured(Inputs),
         fail
       ).

%!  run_cost(+Unit, +Context, +Code, +Entries:pair, +Bound, -Cost) is det.
%
%   Cost is that of Code for all the Rows of Row-Rows, in a Unit of search.pl. It is `dearer`
%   if that exceeds Bound, or else `unknown` if Code does not end soon.

run_cost(Unit, Context, Code, Row-Rows, Bound, Cost) :-
    abolish_module_tables(creek_code),
    threshold(search_inferences, Most),
    Limit is truncate(min(Most, min(Bound, Most) * 30 + 2000)),
    reading(bench(Context, false, Row, Rows), Code, Limit,
            reading(Ended, Inferences, Resolutions, _)),
    memberchk(Unit-Sum, [ time-Inferences, work-(Resolutions + 0.05 * Inferences),
                          resolutions-Resolutions
                        ]),
    (   Ended == true
    ->  Cost is Sum
    ;   Sum >= Bound
    ->  Cost = dearer
    ;   Cost = unknown
    ).

%!  code_seconds(+Bench, +Code, +Inferences, -Timing) is det.
%
%   Timing is seconds(Each, Used) for one entry of Code, which Used so many
%   inferences for all. It is beyond(Each) if that takes more than Inferences.

code_seconds(Bench, Code, Inferences, Timing) :-
    reading(Bench, Code, Inferences, reading(Ended, Used, _, First)),
    (   Ended == true,
        \+ setting(by_count)
    ->  least_seconds(Bench, First, Seconds)
    ;   Seconds = First
    ),
    arg(4, Bench, Instances),
    length(Instances, Count),
    Each is Seconds / Count,
    ( Ended == true -> Timing = seconds(Each, Used) ; Timing = beyond(Each) ).

% A lap takes a millisecond at least, for the clock's sake.
least_seconds(Bench, First, Seconds) :-
    cpu_seconds(runs(1, Bench), Second),
    Repeats is ceiling(0.001 / max(Second, 1.0e-6)),
    (   Second > 0.02
    ->  Least = First
    ;   aggregate_all(min(Lap), ( between(1, 3, _), cpu_seconds(runs(Repeats, Bench), Lap) ), Least)
    ),
    Seconds is min(Least / Repeats, Second).
