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
slack(2).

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
    Seconds < 0.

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

limit(none, Bound, Bound).
limit(found(Cost, _), Bound, Limit) :-
    Limit is min(Bound, Cost - 1).

better(First, Second, Best) :-
    (   First = found(Cost, _),
        \+ ( Second = found(Less, _), Less < Cost )
    ->  Best = First
    ;   Best = Second
    ).

settled(first, Held, _, _) :-
    !,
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
    Task = task(Ranking, Level, Trail, Paid),
    (   ( Level == first ; Level == 0 )
    ->  remember(passed_over, true),
        follow(Ranked, 1, Goal, Task, Limit, Result)
    ;   slack(Slack),
        Bound is Limit + Slack,
        compare_steps(Ranked, 1, 1, Goal, Task, Bound, long, Compared),
        refine(Ranked, Goal, Task, Bound, Refined),
        better(Compared, Refined, Normal),
        reusing_steps(Goal, Paid, Reusing),
        foldl(try_reuse(Goal, Task, Limit), Reusing, Normal, Result)
    ).

follow([], _, _, _, _, stuck).
follow([Step|Steps], Position, Goal, Task, Bound, Result) :-
    Task = task(_, _, Trail, _),
    (   \+ goes_round(Step, Trail),
        attempt(Step, Goal, Task, Bound, Outcome),
        Outcome \== stuck
    ->  Result = Outcome,
        note_choice(Goal, Position, Outcome)
    ;   Next is Position + 1,
        follow(Steps, Next, Goal, Task, Bound, Result)
    ).

compare_steps([], _, _, _, _, _, Best, Best).
compare_steps([Step|Steps], Position, Rank, Goal, Task, Bound, Best0, Best) :-
    Task = task(Ranking, Level, Trail, Paid),
    Next is Position + 1,
    Lower is Level - 1 - msb(Rank + 3) + 2,
    (   goes_round(Step, Trail)
    ->  compare_steps(Steps, Next, Rank, Goal, Task, Bound, Best0, Best)
    ;   Lower < 0
    ->  remember(passed_over, true),
        Best = Best0
    ;   limit_after(Best0, Bound, Limit),
        copy_term(Step, Trial),
        attempt(Trial, Goal, task(Ranking, Lower, Trail, Paid), Limit, Outcome),
        note_choice(Goal, Position, Outcome),
        better(Outcome, Best0, Best1),
        NextRank is Rank + 1,
        compare_steps(Steps, Next, NextRank, Goal, Task, Bound, Best1, Best)
    ).

try_reuse(Goal, task(Ranking, Level, Trail, Paid), Limit0, Step, Best0, Best) :-
    Lower is Level - 1,
    (   Best0 = found(Cost, _)
    ->  Limit is min(Limit0, Cost - 1)
    ;   Limit = Limit0
    ),
    (   \+ goes_round(Step, Trail),
        attempt(Step, Goal, task(Ranking, Lower, Trail, Paid), Limit, Outcome),
        Outcome = found(_, _)
    ->  Best = Outcome
    ;   Best = Best0
    ).

limit_after(long, Bound, Bound).
limit_after(found(Cost, _), _, Limit) :-
    Limit is Cost - 1.

%   The choice of a goal is the step that has given its shortest derivation.

note_choice(Goal, Position, Outcome) :-
    (   Outcome = found(Cost, _),
        \+ ( remembered(choice(Goal), _-Least), Least < Cost )
    ->  remember(choice(Goal), Position-Cost)
    ;   true
    ).

refine(Ranked, Goal, Task, Bound, Result) :-
    Task = task(Ranking, Level, Trail, Paid0),
    (   (   remembered(choice(Goal), Position-_)
        ;   true
        ),
        nth1(Position, Ranked, Step),
        \+ goes_round(Step, Trail)
    ->  attempt(Step, Goal, task(Ranking, Level, Trail, Paid0), Bound, sharing, Outcome),
        note_choice(Goal, Position, Outcome),
        better(Outcome, long, Result)
    ;   Result = stuck
    ).

attempt(Step, Goal, Task, Bound, Result) :-
    attempt(Step, Goal, Task, Bound, alone, Result).

attempt(step(_, _, Lines, Plan, Subgoals), goal(Context, _), Task, Bound, Mode, Result) :-
    Task = task(Ranking, Level, Trail, Paid0),
    context_sets(Context, Assumed, _, _),
    plan_citations(Plan, Cited),
    foldl(charged(Assumed), Cited, Paid0-Lines, Paid-Spent),
    Left is Bound - Spent,
    (   Left < 0
    ->  Result = long
    ;   (   Level == first
        ->  check_deadline
        ;   true
        ),
        next_number(steps, _),
        subgoals(Subgoals, Assumed, Mode, task(Ranking, Level, Trail, Paid), Left, Outcome),
        (   Outcome == solved
        ->  plan_node(Plan, Node),
            unpaid(Node, Paid0, Cost),
            (   Cost =< Bound
            ->  Result = found(Cost, Node)
            ;   Result = long
            )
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
