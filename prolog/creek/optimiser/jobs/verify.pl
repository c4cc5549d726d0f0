:- module(creek_verify,
          [ run_queries/2               % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/call_graph', [goal_callee/3]).
:- use_module('../analysis/effects', [reaches_tabling/2]).
:- use_module('../ir/predicates', [indicator_text/2]).
:- use_module('../profile/rows', [cpu_seconds/2]).
:- use_module('../source/queries', [query_text/2]).
:- use_module('../source/settings', [setting/1]).
:- use_module(job, [open_job/2]).
:- use_module(samples, [answers_digest/4, run_sample/3, wanted/2]).

/** <module> The last check: running the sample queries on a program as it stands

Python compares what this gives for the written program and for the output.
*/

%!  run_queries(+Request:dict, -Runs:list(dict)) is det.
%
%   Runs has a `digest` and `seconds` for each [Number, Pure] of Request.numbers,
%   as far as they get in Request.seconds. A Pure query is timed by itself.
%   A query of one of Request.reordered may
%   give its answers in any order, or with `first` any answer.

run_queries(Request, Runs) :-
    open_job(Request, All),
    Given =.. [queries|All],
    findall(Pure-Query, ( member([Number, Pure], Request.numbers), arg(Number, Given, Query) ),
            Queries),
    get_time(Now),
    Deadline is Now + Request.seconds,
    runs(Queries, Request.reordered, Deadline, Runs).

runs([Pure-Query|Queries], Reordered, Deadline,
     [_{query:Text, digest:Digest, seconds:Seconds}|Runs]) :-
    get_time(Now),
    Left is Deadline - Now,
    Left > 0,
    query_text(Query, Text),
    catch(run_sample(Left, Query, run(Pure, Query, Reordered, Digest, Seconds)),
          creek(query_too_long(_, _)),
          fail),
    !,
    runs(Queries, Reordered, Deadline, Runs).
runs(_, _, _, []).

run(Pure, Query, Reordered, Digest, Seconds) :-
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
        Pure == true
    ->  aggregate_all(min(Lap), ( between(1, 3, _), cpu_seconds(\+ ( Wanted, fail ), Lap) ),
                      Seconds)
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
