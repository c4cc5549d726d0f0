:- module(creek_lessons,
          [ observing_shadow/1,         % -Shadow
            teaching_shadow/1,          % -Shadow
            lesson_example/2,           % +Lesson, -Example
            lessons_table/2,            % +Lessons, -Table
            lesson_decisions/3,         % +Shadow, +Lesson, -Decisions
            selection_cost/4            % +Shadow, +Observation, +Order, -Cost
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/moves').
:- use_module('../analysis/sites').
:- use_module(permutations).
:- use_module(plans).
:- use_module(ranker).
:- use_module(search).
:- use_module(situations).
:- use_module(strategies).
:- use_module(trials).

/** <module> From observed proofs to what the networks learn (see teachers.pl) */

%!  observing_shadow(-Shadow) is det.
%
%   Proofs are observed under the shipped ranker, since the written order may
%   be too slow to wait for.

observing_shadow(Shadow) :-
    default_strategy(Strategy),
    strategy_shadow(Strategy, [observing, describing], Shadow).

%!  teaching_shadow(-Shadow) is det.

teaching_shadow(Shadow) :-
    default_strategy(Strategy),
    strategy_shadow(Strategy, [counting], Shadow).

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

%!  lesson_decisions(+Shadow, +Lesson, -Decisions:list(dict)) is det.
%
%   The examples that Lesson gives the ranker. Once no partial answer is left,
%   the teacher's order is arbitrary and teaches nothing.

lesson_decisions(Shadow,
                 lesson(observation(Site, situation(Pattern, _), _, Instances), Order, _, _),
                 Decisions) :-
    (   site_data(context, Site, choice)
    ->  Decisions = []
    ;   site_problem(Site, Pattern, Problem),
        instance_rows(Problem, Instances, Rows),
        (   order_profile(measure(Shadow, work), Problem, Rows, Order, Profile)
        ->  aggregate_all(count, ( member(cost(Calls, _, _), Profile), Calls > 0 ), Reached)
        ;   length(Order, Reached)
        ),
        ranker_examples(Problem, Rows, Order, Reached, Decisions)
    ).

%!  selection_cost(+Shadow, +Observation, +Order:list, -Cost) is det.
%
%   Cost is the mean resolutions of Order for an entry like those observed, or
%   `unknown`.

selection_cost(Shadow, observation(Site, situation(Pattern, _), _, All), Order, Cost) :-
    site_data(module, Site, Module),
    site_data(inputs, Site, Inputs),
    (   site_data(context, Site, choice)
    ->  clause_order_code(Shadow, Site, Order, Code),
        Context = some
    ;   site_problem(Site, Pattern, Problem),
        order_code(Shadow, Problem, Order, Code),
        problem_data(context, Problem, Context)
    ),
    thinned(8, All, Instances),
    run_cost(resolutions, Context, Module:Code, Inputs-Instances, inf, Total),
    length(Instances, Count),
    ( number(Total) -> Cost is Total / Count ; Cost = unknown ).
