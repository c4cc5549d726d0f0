:- module(creek_lessons,
          [ observing_interpreter/1,         % -Interpreter
            teaching_interpreter/1,          % -Interpreter
            lesson_example/2,           % +Lesson, -Example
            lessons_table/2,            % +Lessons, -Table
            lesson_decisions/3,         % +Interpreter, +Lesson, -Decisions
            selection_cost/4            % +Interpreter, +Observation, +Order, -Cost
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/moves', [problem_data/3, site_problem/3]).
:- use_module('../driver/strategies', [default_strategy/1, strategy_interpreter/3]).
:- use_module('../ir/plans', [clause_order_code/4, order_code/4]).
:- use_module('../ir/sites', [site_data/3]).
:- use_module('../ordering/costs', [run_cost/6]).
:- use_module('../ordering/ranker', [ranker_examples/5]).
:- use_module('../ordering/search', [order_profile/5]).
:- use_module('../profile/rows', [instance_rows/3, thinned/3]).
:- use_module(situations, [describe_situation/3, situation_key/3]).

/** <module> From observed proofs to what the networks learn (see teachers.pl) */

%!  observing_interpreter(-Interpreter) is det.
%
%   Proofs are observed under the shipped ranker, since the written order may
%   be too slow to wait for.

observing_interpreter(Interpreter) :-
    default_strategy(Strategy),
    strategy_interpreter(Strategy, [observing, describing], Interpreter).

%!  teaching_interpreter(-Interpreter) is det.

teaching_interpreter(Interpreter) :-
    default_strategy(Strategy),
    strategy_interpreter(Strategy, [counting], Interpreter).

%!  lesson_example(+Lesson, -Example:dict) is det.

lesson_example(lesson(observation(Site, _, Calls, [Values|_]), Order, _, _), Example) :-
    describe_situation(Site, Values, Situation),
    maplist(plus(-1), Order, FromZero),
    put_dict(_{order:FromZero, weight:Calls}, Situation, Example).

%!  lessons_table(+Lessons:list, -Table) is det.

lessons_table(Lessons, Table) :-
    trie_new(Table),
    forall(member(lesson(observation(Site, _, _, [Values|_]), Order, _, _), Lessons),
           ( situation_key(Site, Values, Key),
             ( trie_lookup(Table, Key, _) -> true ; trie_insert(Table, Key, Order) )
           )).

%!  lesson_decisions(+Interpreter, +Lesson, -Decisions:list(dict)) is det.
%
%   The examples that Lesson gives the ranker. Once no partial answer is left,
%   the teacher's order is arbitrary and teaches nothing.

lesson_decisions(Interpreter,
                 lesson(observation(Site, situation(Pattern, _), _, Instances), Order, _, _),
                 Decisions) :-
    (   site_data(context, Site, choice)
    ->  Decisions = []
    ;   site_problem(Site, Pattern, Problem),
        instance_rows(Problem, Instances, Rows),
        (   order_profile(measure(Interpreter, work), Problem, Rows, Order, Profile)
        ->  aggregate_all(count, ( member(cost(Calls, _, _), Profile), Calls > 0 ), Reached)
        ;   length(Order, Reached)
        ),
        ranker_examples(Problem, Rows, Order, Reached, Decisions)
    ).

%!  selection_cost(+Interpreter, +Observation, +Order:list, -Cost) is det.
%
%   Cost is the mean resolutions of Order for an entry like those observed, or
%   `unknown`.

selection_cost(Interpreter, observation(Site, situation(Pattern, _), _, All), Order, Cost) :-
    site_data(module, Site, Module),
    site_data(inputs, Site, Inputs),
    (   site_data(context, Site, choice)
    ->  clause_order_code(Interpreter, Site, Order, Code),
        Context = some
    ;   site_problem(Site, Pattern, Problem),
        order_code(Interpreter, Problem, Order, Code),
        problem_data(context, Problem, Context)
    ),
    thinned(8, All, Instances),
    run_cost(resolutions, Context, Module:Code, Inputs-Instances, inf, Total),
    length(Instances, Count),
    ( number(Total) -> Cost is Total / Count ; Cost = unknown ).
