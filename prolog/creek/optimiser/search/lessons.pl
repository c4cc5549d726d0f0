:- module(creek_search_lessons,
          [ teaching_control/3,         % +Shape, +Roles, -Control
            shuffled/2,                 % +Search, -Shuffled
            solution/5,                 % +Search, +Names, +Goal, +Inferences, -Solution
            decisions/4,                % +Solution, +Names, +Judge, -Decisions
            solution_scores/3,          % +Solution, +Names, -Scores
            solution_call/3,            % +Solution, +Names, -Call
            last_call/3,                % +Solution, +Names, -Call
            shortest_is_best/2          % +Shortest, +Others
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, nth1/3, same_length/2, select/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../runtime/searches', [learned_outcome/5]).
:- use_module('../trials', [trial/2]).
:- use_module(memory, [call_part/3]).
:- use_module(shapes, [is_return/1, shape_choice/2]).

/** <module> Observing which alternative led to an answer, and what its siblings cost

A decision is decision(Root, Call, Good, Bad): the steps from Call that did well and badly,
in the search that started at Root. Where an answer may be short or long, the teacher searches
breadth-first, and the step on a shortest path is the good one. Otherwise each step is
searched in turn, and is bad if it leads to no answer soon.
*/

%!  teaching_control(+Shape, +Roles, -Control) is det.
%
%   Control scores nothing, and its steps show every variable of their clauses.

teaching_control(Shape, Roles, control(Roles, way(depth_first, none), states, Scorer)) :-
    findall(local(Rule, Number),
            ( shape_choice(Shape, Choice),
              _{rule:Rule, exit:1, variables:Variables} :< Choice,
              nth1(Number, Variables, _)
            ),
            Locals),
    Scorer = scorer([count(unequal_places, [local(0, 0)|Locals])], [0], []).

%!  shuffled(+Search, -Shuffled) is det.
%
%   Shuffled breaks ties as if at random, so that the written order teaches nothing.

shuffled(Search, Shuffled) :-
    Search =.. [search, Way, Table, Lead, Written, Scored|Others],
    Shuffled =.. [search, Way, Table, Lead, Written, creek_search_lessons:shuffling(Scored)|Others].

:- public shuffling/5.

shuffling(Scored, Call, Given, Enough, Shuffled-Step) :-
    call(Scored, Call, Given, Enough, Score-Step),
    variant_hash(Step, Hash),
    Shuffled is Score - Hash mod 1000 / 1000.

%!  solution(+Search, +Names, +Goal, +Inferences, -Solution) is semidet.
%
%   Solution is solution(Call, Then, Steps), for the first call of Goal that Search solves.

solution(Search, Names, Module:Goal, Inferences, solution(Call, Module:Then, Steps)) :-
    Most is 2 * Inferences,
    copy_term(Goal, Fresh),
    trial(Most,
          ( call_part(Names, lead, [Fresh, Call, Then]),
            Call \== [],
            findall(Found,
                    ( learned_outcome(Search, Call, Module:Then, Inferences, Outcome),
                      ( Outcome = found(Node) -> node_steps(Node, [], Found)
                      ; functor(Outcome, Found, _) )
                    ),
                    [Steps]),
            ( Steps == paused -> true ; is_list(Steps) )
          )),
    Steps \== paused.

node_steps(node(_, Step, Parent), Later, Steps) :-
    ( Parent == none -> Steps = Later ; node_steps(Parent, [Step|Later], Steps) ).

%!  shortest_is_best(+Shortest:list, +Others:list) is semidet.
%
%   Breadth-first search solves most of some samples, and sooner or in fewer steps than
%   depth-first search. Each list has a solution, or `none`, for each.

shortest_is_best(Shortest, Others) :-
    exclude(==(none), Shortest, Solved),
    exclude(==(none), Others, Rivals),
    maplist(length, [Solved, Rivals], [Count, Rival]),
    2 * Count >= Rival,
    nth1(Number, Shortest, solution(_, _, Steps)),
    nth1(Number, Others, Other),
    \+ ( Other = solution(_, _, Longer), same_length(Steps, Longer) ),
    !.

%!  decisions(+Solution, +Names, +Judge, -Decisions:list) is det.
%
%   Judge is `shortest`, or probe(Search, Inferences). Names are those of a teaching control.

decisions(solution(Root, Then, Steps), Names, Judge, Decisions) :-
    copy_term(Root, First),
    length(Steps, Length),
    threshold(judged_decisions, Most),
    Stride is Length // Most + 1,
    findall(decision(First, Call, Good, Bad),
            ( on_path(Steps, Names, Root, 0, Depth, Call, Taken, All),
              Depth mod Stride =:= 0,
              exclude(ends(Names, Call), [Taken|All], [Kept|Siblings]),
              Kept == Taken,
              thinned(6, Siblings, Few),
              (   Judge == shortest
              ->  Good-Bad = [Taken]-Few
              ;   partition(does_well(Judge, Names, First, Call, Then), [Taken|Few], Good, Bad)
              ),
              Good \== [],
              Bad \== []
            ),
            Decisions).

%!  solution_scores(+Solution, +Names, -Scores:list) is semidet.
%
%   Scores are those of its steps, but for the last.

solution_scores(solution(Root, _, Steps), Names, Scores) :-
    call_part(Names, given, [Root, Given]),
    !,
    append(Scored, [_], Steps),
    foldl(step_score(Names, Given), Scored, Scores, Root, _),
    !.

step_score(Names, Given, Step, Score, Call, Next) :-
    call_part(Names, score, [Step, Call, Given, Score]),
    call_part(Names, next, [Step, Call, Next]).

%!  solution_call(+Solution, +Names, -Call) is nondet.
%
%   Call has a choice, and lies on the way to the answer.

solution_call(solution(Root, _, Steps), Names, Call) :-
    on_path(Steps, Names, Root, 0, _, Call, _, _).

%!  last_call(+Solution, +Names, -Call) is det.
%
%   Call is the first that Solution answers without going deeper.

last_call(solution(Root, _, Steps), Names, Last) :-
    findall(Call, first_return(Steps, Names, Root, Call), [Last]).

first_return([Step|Steps], Names, Call, Last) :-
    taken(Names, Call, Step, Next),
    ( is_return(Next) -> Last = Call ; first_return(Steps, Names, Next, Last) ).

% The steps of a solution are as bound as its answer, and those of the result are not.
on_path([Bound|Later], Names, Call, Depth0, Depth, At, Taken, Siblings) :-
    findall(Step, call_part(Names, step, [Call, Step]), Steps),
    once(( select(Chosen, Steps, Others), subsumes_term(Chosen, Bound) )),
    (   Others \== [],
        Depth-At-Taken-Siblings = Depth0-Call-Chosen-Others
    ;   taken(Names, Call, Chosen, Next),
        Deeper is Depth0 + 1,
        on_path(Later, Names, Next, Deeper, Depth, At, Taken, Siblings)
    ).

taken(Names, Call, Step, Next) :-
    once(call_part(Names, next, [Step, Call, Next])),
    once(call_part(Names, bind, [Step, Call])).

ends(Names, Call, Step) :-
    \+ ( call_part(Names, next, [Step, Call, Next]), Next \== [] ).

% The probe starts in the middle of a search, but is given what its first call was.
does_well(probe(Search, Inferences), Names, Root, Call, Then, Step) :-
    Search = search(Way, Table, Lead, Written, Scored, Following, Bind, Given, Key),
    Rooted = creek_search_lessons:given_at(Given, Root),
    Probe = search(Way, Table, Lead, Written, Scored, Following, Bind, Rooted, Key),
    \+ \+ ( taken(Names, Call, Step, Next),
            learned_outcome(Probe, Next, Then, Inferences, found(_))
          ).

:- public given_at/4.

given_at(Prepare, Root, _, Given) :-
    call(Prepare, Root, Given).
