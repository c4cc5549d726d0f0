:- module(creek_search_learning,
          [ learned_searches/4,         % +Queries, +Deadline, :Report, -Searches
            is_searched/2               % +Searches, +Query
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, min_list/2, nth1/4, reverse/2, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../analysis/call_graph', [callee/2]).
:- use_module('../analysis/exposure', [editable/1, public_context/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/goals', [goal_form/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../source/settings', [setting/1]).
:- use_module('../trials', [trial/2, within_seconds/2]).
:- use_module(clauses, [search_term/3]).
:- use_module(fitting, [fitted_scorers/4]).
:- use_module(histories, [observed_history/5]).
:- use_module(lessons,
              [ decisions/4, last_call/3, shortest_is_best/2, shuffled/2, solution/5,
                teaching_control/3
              ]).
:- use_module(memory, [installed/3]).
:- use_module(races, [raced/4, written_cost/3]).
:- use_module(roles, [observed_roles/3]).
:- use_module(shapes, [search_shape/2, shape_data/3]).

/** <module> Learning a search from sample queries, in rounds

Every other sample is held out, from the hardest down. A round fits some scorers to the decisions
that solve the rest, and races them on those held out. The winner then tries what was too hard,
and larger instances, for the next round. All is counted in inferences, so a run can be repeated.
*/

:- meta_predicate learned_searches(+, +, 3, -).

%!  learned_searches(+Queries:list, +Deadline, :Report, -Searches:list) is det.
%
%   Searches has learned(Shape, Control, Gain, Samples) for each sampled predicate that gained
%   on Samples, its hardest held out. Of two that call one another, only the first is learned.

learned_searches(Queries, Deadline, Report, Searches) :-
    findall(Top-Goal,
            ( setting(first),
              \+ setting(marked_only),
              member(query(Goal, _, _), Queries),
              Goal = Module:Plain,
              goal_form(Module, Plain, rules(Top))
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    foldl(learn_top(Deadline, Report), Groups, [], Searches).

learn_top(Deadline, Report, Top-All, Searches0, Searches) :-
    Best = best(none),
    get_time(Now),
    Left is Deadline - Now,
    (   Left > 0,
        findall(Shape, search_shape(Top, Shape), Shapes),
        Shapes \== [],
        editable(Top),
        public_context(Top, some),
        \+ ( member(learned(Other, _, _, _), Searches0),
             shape_data(top, Other, Rival), related(Top, Rival) )
    ->  threshold(search_samples, Most),
        findall(Goal, distinct(Goal, member(Goal, All)), Distinct),
        thinned(Most, Distinct, Goals),
        catch(within_seconds(Left, ignore(learn(Shapes, Goals, Report, Best))),
              creek(out_of_time), true)
    ;   true
    ),
    (   Best = best(Learned),
        Learned = learned(_, _, Gain, _),
        threshold(search_percent, Least),
        100 * Gain >= Least
    ->  Searches = [Learned|Searches0]
    ;   Searches = Searches0
    ).

%!  is_searched(+Searches:list, +Query) is semidet.

is_searched(Searches, query(Module:Goal, _, _)) :-
    member(learned(Shape, _, _, _), Searches),
    shape_data(top, Shape, Top),
    goal_form(Module, Goal, rules(Top)),
    !.

related(A, B) :-
    member(From-To, [A-B, B-A]),
    reachable([From], callee, Reached),
    memberchk(To, Reached).

learn(Shapes, Goals, Report, Best) :-
    findall(Plain, member(_:Plain, Goals), Plains),
    findall(Shape-Roles, ( member(Shape, Shapes), observed_roles(Shape, Plains, Roles) ), Searches),
    Searches \== [],
    call(Report, 'Solving the samples', 0, 1),
    threshold(sample_inferences, Effort),
    Glance is Effort // 2,
    by_difficulty(Glance, Goals, Easiest),
    reverse(Easiest, Hardest),
    Hardest = [Dearest-_|_],
    threshold(searched_inferences, Least),
    Dearest >= Least,
    threshold(shared_samples, Few),
    ( length(Hardest, Count), Count =< Few -> Odd-Even = Hardest-Hardest
    ; alternate(Hardest, Odd, Even) ),
    threshold(raced_samples, Most),
    findall(Sample, limit(Most, member(Sample, Odd)), Raced),
    pairs_values(Even, Others),
    reverse(Others, Taught),
    pairs_values(Raced, Held),
    forall(member(Shape-Roles, Searches),
           ignore(learn_shape(job(Shape, Roles, Effort, Report, Best, Held), Taught))).

% A bare history has nothing to score.
learn_shape(Job, Taught) :-
    Job = job(Shape, Roles, Effort, Report, Best, Held),
    (   observed_history(Shape, Roles, holds, _, _)
    ->  Layers = control(Roles, way(layers, none), calls, scorer([], [], [])),
        race(Job, Held, [ran(0, 0.5, Layers, [])], [], _, _)
    ;   member(Factor, [1, 8]),
        Inferences is Factor * Effort,
        Longer = job(Shape, Roles, Inferences, Report, Best, Held),
        first_lessons(Longer, Taught, School),
        rounds(1, Longer, School, Held, [])
    ).

race(Job, Goals, Seeds, Scorers, Samples, Finishers) :-
    Job = job(Shape, Roles, Inferences, _, _, _),
    by_difficulty(Inferences, Goals, Samples),
    Course = course(Shape, Roles, Samples, Inferences, creek_search_learning:note(Job, Samples)),
    raced(Course, Seeds, Scorers, Finishers).

% Samples has Cost-Goal, the easiest first. Of those that are too hard, the larger is harder.
by_difficulty(Inferences, Goals, Samples) :-
    findall((Cost-Size-Goal)-(Cost-Goal),
            ( member(Goal, Goals), written_cost(Inferences, Goal, Cost), term_size(Goal, Size) ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Samples).

alternate([], [], []).
alternate([First|Rest], [First|Odd], Even) :-
    alternate(Rest, Even, Odd).

% School is school(Teaching, Judge, Lessons, Goals), with the Goals that a better search should
% try. Fails if no sample can be solved.
first_lessons(Job, Taught, school(Control-Names, Judge, Lessons, Goals)) :-
    Job = job(Shape, Roles, Inferences, _, _, _),
    teaching_control(Shape, Roles, Control),
    installed(Shape, Control, Names),
    findall(Search,
            ( member(Order-Table, [best_first(100)-states, depth_first-none, restarts(100)-none]),
              search_term(control(Roles, way(Order, none), Table, none), Names, Search)
            ),
            [Ordered, Deep, Random]),
    shuffled(Ordered, Broad),
    thinned(6, Taught, Few),
    maplist(solved_by([Broad], Names, Inferences), Few, Shortest),
    maplist(solved_by([Deep], Names, Inferences), Few, Others),
    (   shortest_is_best(Shortest, Others)
    ->  Solvers-Judge = [Broad]-shortest
    ;   threshold(judging_inferences, Brief),
        findall(ways(Phase), member(Phase-_, Roles), Ways),
        findall(100, member(_, Ways), Weights),
        Fewest = control(Roles, way(discrepancies(20), none), none, scorer(Ways, Weights, [])),
        solver(Shape, Control, Fewest, Wary),
        Solvers-Judge = [Deep, Wary, Random]-probe(Deep, Brief)
    ),
    lessons(Taught, 4, Solvers, Names, Inferences, Judge, Lessons, Unsolved),
    Lessons \== [],
    (   Judge == shortest
    ->  Goals = Unsolved
    ;   % A blind probe can only judge the last few steps.
        threshold(grown_samples, Most),
        thinned(Most, Taught, Goals)
    ).

solved_by(Searches, Names, Inferences, Goal, Solution) :-
    (   member(Search, Searches),
        solution(Search, Names, Goal, Inferences, Found)
    ->  Solution = Found
    ;   Solution = none
    ).

% The samples get harder, so after a few failures the rest wait for the next round.
lessons(Goals, Patience, Solvers, Names, Inferences, Judge, Lessons, Unsolved) :-
    (   Patience > 0,
        Goals = [Goal|Later]
    ->  solved_by(Solvers, Names, Inferences, Goal, Solution),
        (   Solution \== none,
            Ample is 8 * Inferences,
            trial(Ample,
                  ( decisions(Solution, Names, Judge, Decisions), last_call(Solution, Names, End) ))
        ->  Lessons-Unsolved-Left = [End-Decisions|More]-Rest-Patience
        ;   Lessons-Unsolved = More-[Goal|Rest],
            Left is Patience - 1
        ),
        lessons(Later, Left, Solvers, Names, Inferences, Judge, More, Rest)
    ;   Lessons-Unsolved = []-Goals
    ).

rounds(Round, Job, School, Held, Seeds) :-
    Job = job(Shape, _, _, Report, _, _),
    School = school(Teaching, Judge, Lessons, _),
    threshold(search_rounds, Rounds),
    Done is Round - 1,
    call(Report, 'Learning to search', Done, Rounds),
    fitted_scorers(Shape, Teaching, Lessons, Scorers),
    race(Job, Held, Seeds, Scorers, Samples, Finishers),
    findall(Finisher, limit(3, member(Finisher, Finishers)), Leaders),
    (   Round < Rounds,
        harder_lessons(Round, Job, School, Samples, Leaders, New, Rest, Larger),
        New-Larger \== []-[]
    ->  append(Lessons, New, More),
        (   Larger = [_, _, _|_]
        ->  findall(Goal, ( limit(3, member(Goal, Held)) ; member(Goal, Larger) ), Raced)
        ;   append(Held, Larger, Raced)
        ),
        Next is Round + 1,
        rounds(Next, Job, school(Teaching, Judge, More, Rest), Raced, Leaders)
    ;   true
    ).

% The best search so far solves the samples, and judges their steps. Larger are held out.
harder_lessons(Round, Job, School, Samples, Leaders, Lessons, Unsolved, Larger) :-
    Job = job(Shape, _, Inferences, _, _, _),
    School = school(Control-Names, Judge, _, Goals),
    findall(Search,
            ( member(ran(_, _, Leader, _), Leaders), solver(Shape, Control, Leader, Search) ),
            Solvers),
    Solvers = [Solver|_],
    Brief is Inferences // 4,
    (   Judge == shortest
    ->  Again-Larger = Judge-[]
    ;   Leaders = [ran(_, _, _, Costs)|_],
        min_list(Costs, Cheapest),
        threshold(judging_inferences, Least),
        Enough is min(Brief, max(Least, 2 * Cheapest)),
        Again = probe(Solver, Enough),
        ( Round =:= 1 -> larger_samples(Samples, solved_by(Solvers, Names, Brief), Larger)
        ; Larger = [] )
    ),
    lessons(Goals, 3, [Solver], Names, Inferences, Again, Lessons, Unsolved).

% Where all answers are equally deep, an integer that makes them deeper is the instance's size.
larger_samples(Samples, Solve, Larger) :-
    reverse(Samples, Hardest),
    threshold(grown_samples, Most),
    findall(Grown,
            ( limit(Most, member(_-(Module:Goal), Hardest)),
              compound(Goal),
              arg(Place, Goal, Size),
              integer(Size),
              Size > 0,
              call(Solve, Module:Goal, solution(_, _, Steps)),
              findall(Module:Other,
                      ( between(1, 3, Times),
                        New is Size + Times * max(1, Size // 5),
                        Goal =.. [Name|Arguments],
                        nth1(Place, Arguments, _, Others),
                        nth1(Place, Changed, New, Others),
                        Other =.. [Name|Changed]
                      ),
                      Sizes),
              once(( limit(2, member(Near, Sizes)), deeper(Solve, Steps, Near) )),
              member(Grown, Sizes)
            ),
            All),
    findall(Goal,
            ( distinct(Goal, member(Goal, All)),
              \+ ( member(_-Given, Samples), Given =@= Goal ),
              call(Solve, Goal, solution(_, _, _))
            ),
            Larger).

deeper(Solve, Steps, Goal) :-
    call(Solve, Goal, solution(_, _, Longer)),
    append(Start, [_|_], Longer),
    same_length(Start, Steps).

:- public note/4.

% Of several recursions, the one that gains most is kept. The user's own samples speak for it,
% unless they are too small to gain.
note(job(Shape, _, _, _, Best, Own), Samples, Control, Costs) :-
    pairs_keys_values(Laps, Samples, Costs),
    reverse(Laps, Hardest),
    findall(Lap, ( member(Lap, Hardest), Lap = (_-Goal)-_, memberchk(Goal, Own) ), Given),
    (   gain(Given, Gain, Goals),
        Gain >= 2
    ->  true
    ;   gain(Hardest, Gain, Goals)
    ),
    (   arg(1, Best, learned(Other, _, More, _)),
        Other \=@= Shape,
        More >= Gain
    ->  true
    ;   nb_setarg(1, Best, learned(Shape, Control, Gain, Goals))
    ).

gain(Laps, Gain, Goals) :-
    length(Laps, Count),
    Few is max(3, Count // 4),
    findall(Goal, limit(Few, member((_-Goal)-_, Laps)), Goals),
    aggregate_all(sum(Cost), limit(Few, member((Cost-_)-_, Laps)), Before),
    aggregate_all(sum(Cost), limit(Few, member(_-Cost, Laps)), After),
    Gain is Before / After.

% Its steps must show as much as the teacher's.
solver(Shape, control(_, _, _, scorer([Seen], _, _)), Control, Search) :-
    Control = control(Roles, Way, Table, scorer(Features, Weights, Units)),
    maplist(with_no_weight, [Weights|Units], [Direct|Hidden]),
    append(Features, [Seen], All),
    Solving = control(Roles, Way, Table, scorer(All, Direct, Hidden)),
    installed(Shape, Solving, Names),
    search_term(Solving, Names, Search).

with_no_weight(Weights, More) :-
    append(Weights, [0], More).
