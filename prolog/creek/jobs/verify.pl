:- module(creek_verify,
          [ run_queries/2               % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../analysis/call_graph').
:- use_module('../control/trials').
:- use_module('../program/queries').
:- use_module('../program/settings').
:- use_module(job).
:- use_module(samples).

/** <module> The last check: running the sample queries on a program as it stands

Python compares what this gives for the written program and for the output.
*/

%!  run_queries(+Request:dict, -Runs:list(dict)) is det.
%
%   Runs has a `digest` and `seconds` for the queries numbered Request.numbers,
%   as far as they get in Request.seconds. A query of one of Request.reordered may
%   give its answers in any order, or with `first` any answer.

run_queries(Request, Runs) :-
    open_job(Request, All),
    findall(Query, ( nth1(Number, All, Query), memberchk(Number, Request.numbers) ), Queries),
    get_time(Now),
    Deadline is Now + Request.seconds,
    runs(Queries, Request.reordered, Deadline, Runs).

runs([Query|Queries], Reordered, Deadline, [_{query:Text, digest:Digest, seconds:Seconds}|Runs]) :-
    get_time(Now),
    Left is Deadline - Now,
    Left > 0,
    query_text(Query, Text),
    catch(run_sample(Left, Query, run(Query, Reordered, Digest, Seconds)),
          creek(query_too_long(_, _)),
          fail),
    !,
    runs(Queries, Reordered, Deadline, Runs).
runs(_, _, _, []).

run(Query, Reordered, Digest, Seconds) :-
    Query = query(Module:Goal, _, _),
    wanted(Module:Goal, Wanted),
    (   any_order(Module, Goal, Reordered)
    ->  AnyOrder = true,
        ( setting(first) -> Answer = some ; Answer = Goal )
    ;   AnyOrder = false,
        Answer = Goal
    ),
    cpu_seconds(answers_digest(Answer, Wanted, AnyOrder, Digest), First),
    (   First < 0.05,
        query_effect(Query, none),
        \+ reaches_tabling(Module, Goal)
    ->  aggregate_all(min(Lap), ( between(1, 3, _), cpu_seconds(\+ ( Wanted, fail ), Lap) ), Seconds)
    ;   Seconds = First
    ).

% No order is promised of a table, and none is kept from one process to the next.
any_order(Module, Goal, Reordered) :-
    (   reaches_tabling(Module, Goal)
    ;   goal_callee(Module, Goal, Predicate),
        indicator_text(Predicate, Text),
        memberchk(Text, Reordered)
    ),
    !.
