:- module(creek_search,
          [ first_derivation/3,         % +Ranking, +Goal, -Node
            shorter_derivation/5,       % +Ranking, +Goal, +Level, +Allowance, -Node
            steps_taken/1               % -Count
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../clock', [check_deadline/0, seconds_left/1]).
:- use_module(contexts, [context_sets/4]).
:- use_module(derivations).
:- use_module(memory).
:- use_module(ranking, [ranked_steps/3]).
:- use_module(steps).
:- use_module(universe, [falsum/1]).

/** <module> Finding a derivation, and then shorter ones

The first derivation follows the ranking: at each goal, its best step that does
not go round in a circle. So does a search at level 0, which gives up once it is
longer than what is already held. A search at a higher level tries the other
steps too, each at a lower level, and then goes on with the best at its own.

A task is task(Ranking, Level, Trail, Paid). Trail holds the goals above this
one, and Paid the lines that the rest of the proof needs anyway. A result is
found(Cost, Node), `long` or `stuck`.
*/

unbounded(1_000_000_000).

%   A step that is this many lines behind may still win once it is shortened.
slack(4).

%!  first_derivation(+Ranking, +Goal, -Node) is semidet.
%
%   Succeeds for every valid Goal.
%
%   @throws out_of_time

first_derivation(Ranking, Goal, Node) :-
    unbounded(Bound),
    solve(Goal, task(Ranking, first, [], []), Bound, found(_, Node)).

%!  shorter_derivation(+Ranking, +Goal, +Level, +Allowance, -Node) is semidet.
%
%   Node is the best derivation held after a search at Level, which stops when
%   Prolog's count of inferences reaches Allowance. Fails if there is nothing more to try.

shorter_derivation(Ranking, Goal, Level, Allowance, Node) :-
    remember(allowance, Allowance),
    \+ exhausted,
    \+ remembered(passed_over, false),
    remember(passed_over, false),
    unbounded(Bound),
    solve(Goal, task(Ranking, Level, [], []), Bound, found(_, Node)).

%!  steps_taken(-Count) is det.

steps_taken(Count) :-
    count(steps, Count).

exhausted :-
    remembered(allowance, Allowance),
    statistics(inferences, Inferences),
    Inferences >= Allowance,
    !.
exhausted :-
    seconds_left(Seconds),
    Seconds < 0.2.                      % Time to gather the gains before the deadline strikes

solve(Goal, Task, Bound, Result) :-
    Task = task(_, Level, _, Paid),
    held(Goal, Paid, Held),
    limit(Held, Bound, Limit),
    (   settled(Level, Held, Goal, Limit)
    ->  better(Held, long, Best)
    ;   explore(Goal, Task, Limit, Found),
        held(Goal, Paid, Now),
        better(Now, Found, Best),
        (   Best == stuck
        ->  true
        ;   remember(tried(Goal), Level-Limit)
        )
    ),
    within_bound(Best, Bound, Result).

within_bound(Best, Bound, Result) :-
    (   Best = found(Cost, _),
        Cost > Bound
    ->  Result = long
    ;   Result = Best
    ).

held(goal(Context, Formula), Paid, Held) :-
    context_sets(Context, Assumed, _, _),
    cheapest(Formula, Assumed, Paid, Direct),
    falsum(Bot),
    (   Formula \== Bot,
        cheapest(Bot, Assumed, Paid, found(Cost, Absurdity)),
        \+ ( Direct = found(Least, _), Least =< Cost + 1 )
    ->  derivation(Formula, x, [Absurdity], Node),
        Total is Cost + 1,
        Held = found(Total, Node)
    ;   Held = Direct
    ).

limit(Rival, Bound, Limit) :-
    (   Rival = found(Cost, _)
    ->  Limit is min(Bound, Cost - 1)
    ;   Limit = Bound
    ).

better(First, Second, Best) :-
    (   First = found(Cost, _),
        \+ ( Second = found(Less, _), Less < Cost )
    ->  Best = First
    ;   Best = Second
    ).

settled(first, Held, _, _) :-
    !,
    check_deadline,
    Held = found(_, _).
settled(Level, _, Goal, Limit) :-
    (   Limit < 1
    ;   remembered(tried(Goal), TriedLevel-TriedLimit),
        integer(TriedLevel),
        TriedLevel >= Level,
        TriedLimit >= Limit
    ;   exhausted
    ),
    !.

explore(Goal, task(Ranking, Level, Above, Paid), Limit, Result) :-
    ranked_steps(Ranking, Goal, Ranked),
    trail_entry(Goal, Entry),
    Trail = [Entry|Above],
    findall(Position-Step,
            ( nth1(Position, Ranked, Step), \+ goes_round(Step, Trail) ),
            Steps),
    Task = task(Ranking, Level, Trail, Paid),
    (   ( Level == first ; Level == 0 )
    ->  remember(passed_over, true),
        follow(Steps, Goal, Task, Limit, Result)
    ;   slack(Slack),
        Bound is Limit + Slack,
        foldl(compare_step(Goal, Task, Bound), Steps, 1-long, _-Compared),
        refine(Steps, Goal, Task, Bound, Refined),
        better(Compared, Refined, Normal),
        reusing_steps(Goal, Paid, Reusing),
        foldl(try_reuse(Goal, Task, Limit), Reusing, Normal, Result)
    ).

follow([], _, _, _, stuck).
follow([Position-Step|Steps], Goal, Task, Bound, Result) :-
    (   attempt(Step, Goal, Task, Bound, alone, Outcome),
        Outcome \== stuck
    ->  Result = Outcome,
        note_choice(Goal, Position, Outcome)
    ;   follow(Steps, Goal, Task, Bound, Result)
    ).

%   The first four steps are tried one level down, the next eight two levels down,
%   and so on.

compare_step(Goal, Task, Bound, Position-Step, Rank-Best0, Next-Best) :-
    Next is Rank + 1,
    Drop is msb(Rank + 3) - 1,
    trial(Step, Goal, Task, Drop, Bound, Best0, Outcome),
    note_choice(Goal, Position, Outcome),
    better(Outcome, Best0, Best).

try_reuse(Goal, Task, Bound, Step, Best0, Best) :-
    Task = task(_, _, Trail, _),
    (   goes_round(Step, Trail)
    ->  Best = Best0
    ;   trial(Step, Goal, Task, 1, Bound, Best0, Outcome),
        better(Outcome, Best0, Best)
    ).

trial(Step, Goal, task(Ranking, Level, Trail, Paid), Drop, Bound, Rival, Outcome) :-
    Lower is Level - Drop,
    (   Lower >= 0
    ->  limit(Rival, Bound, Limit),
        copy_term(Step, Copy),
        attempt(Copy, Goal, task(Ranking, Lower, Trail, Paid), Limit, alone, Outcome)
    ;   remember(passed_over, true),
        Outcome = long
    ).

%   The choice of a goal is the step that has given its shortest derivation.

note_choice(Goal, Position, Outcome) :-
    (   Outcome = found(Cost, _),
        \+ ( remembered(choice(Goal), _-Least), Least < Cost )
    ->  remember(choice(Goal), Position-Cost)
    ;   true
    ).

refine(Steps, Goal, Task, Bound, Result) :-
    (   (   remembered(choice(Goal), Position-_)
        ;   true
        ),
        memberchk(Position-Step, Steps)
    ->  attempt(Step, Goal, Task, Bound, sharing, Outcome),
        note_choice(Goal, Position, Outcome),
        better(Outcome, long, Result)
    ;   Result = stuck
    ).

%   attempt(+Step, +Goal, +Task, +Bound, +Mode, -Result): in the Mode `sharing`, a
%   subgoal counts on the lines that are held for the subgoals after it.

attempt(step(_, _, Lines, Plan, Subgoals), goal(Context, _), Task, Bound, Mode, Result) :-
    Task = task(Ranking, Level, Trail, Paid0),
    context_sets(Context, Assumed, _, _),
    plan_citations(Plan, Cited),
    foldl(charged(Assumed), Cited, Paid0-Lines, Paid-Spent),
    Left is Bound - Spent,
    (   Left < 0
    ->  Result = long
    ;   next_number(steps, _),
        subgoals(Subgoals, Assumed, Mode, task(Ranking, Level, Trail, Paid), Left, Outcome),
        (   Outcome == solved
        ->  plan_node(Plan, Node),
            unpaid(Node, Paid0, Cost),
            within_bound(found(Cost, Node), Bound, Result)
        ;   Result = Outcome
        )
    ).

charged(Assumed, Node, Paid0-Spent0, Paid-Spent) :-
    unpaid(Node, Paid0, Cost),
    Spent is Spent0 + Cost,
    paid_with(Node, Assumed, Paid0, Paid).

subgoals([], _, _, _, _, solved).
subgoals([Goal-Node|Later], Assumed, Mode, task(Ranking, Level, Trail, Paid0), Bound, Outcome) :-
    (   Mode == sharing
    ->  foldl(counting_on(Assumed, Paid0), Later, Paid0, Shared)
    ;   Shared = Paid0
    ),
    solve(Goal, task(Ranking, Level, Trail, Shared), Bound, Result),
    (   Result = found(_, Node)
    ->  (   Later == []
        ->  Outcome = solved
        ;   charged(Assumed, Node, Paid0-0, Paid-Cost),
            Left is Bound - Cost,
            subgoals(Later, Assumed, Mode, task(Ranking, Level, Trail, Paid), Left, Outcome)
        )
    ;   Outcome = Result
    ).

counting_on(Assumed, Paid, Goal-_, Shared0, Shared) :-
    (   held(Goal, Paid, found(_, Node))
    ->  paid_with(Node, Assumed, Shared0, Shared)
    ;   Shared = Shared0
    ).
