:- module(creek_search_races,
          [ written_cost/3,             % +Inferences, +Goal, -Cost
            raced/4                     % +Course, +Seeds, +Scorers, -Finishers
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nextto/3, nth0/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../runtime/order', [count/3]).
:- use_module('../trials', [trial/2]).
:- use_module(clauses, [search_term/3]).
:- use_module(lessons, [solution/5, solution_scores/3]).
:- use_module(memory, [installed/3]).

/** <module> Choosing a scorer and a way to search, by running them on held-out samples

There are three heats: every scorer in two ways, the best few in every way, and the best of those
with a step taken at once. The merit of a control is its mean log of inferences, with a charge for
each step, since copying one takes time but no inference. Small samples forgive much, so a control
also has a handicap for what is less likely to carry over to larger ones.
*/

%!  written_cost(+Inferences, +Goal, -Cost) is det.
%
%   What does not end within Inferences counts as four times that.

written_cost(Inferences, Goal, Cost) :-
    statistics(inferences, Start),
    (   \+ \+ trial(Inferences, ignore(Goal))
    ->  statistics(inferences, End),
        Cost is End - Start
    ;   Cost is 4 * Inferences
    ).

%!  raced(+Course, +Seeds:list, +Scorers:list(pair), -Finishers:list) is det.
%
%   Course is course(Shape, Roles, Samples, Inferences, Note). Samples has Cost-Goal, the easiest
%   first, and call(Note, Control, Costs) hears of each new leader. Each of Scorers is
%   Errors-Scorer, with the share of pairs that it misorders. Seeds and Finishers have
%   ran(Merit, Errors, Control, Costs), the best first.

raced(Course, Seeds, Scorers, Finishers) :-
    Course = course(_, Roles, Samples, _, _),
    pairs_keys(Samples, Written),
    findall(Errors-Control, member(ran(_, Errors, Control, _), Seeds), Known),
    findall(Entrant,
            ( member(Errors-Scorer, Scorers),
              limit(2, way(Order, Table)),
              Entrant = Errors-control(Roles, way(Order, none), Table, Scorer)
            ),
            New),
    append(Known, New, First),
    foldl(race(Course), First, field([], [], Written), Field1),
    findall(Errors-control(Roles, way(Order, none), Table, Scorer),
            ( (   limit(4, distinct(Scorer, finisher(Field1, Errors, control(_, _, _, Scorer))))
              ;   Scorer = scorer([], _, _),
                  member(Errors-Scorer, Scorers)
              ),
              way(Order, Table)
            ),
            Second),
    foldl(race(Course), Second, Field1, Field2),
    findall(Errors-Hasty,
            ( limit(6, finisher(Field2, Errors, Control)), hasty(Course, Control, Hasty) ),
            Third),
    foldl(race(Course), Third, Field2, field(Finishers, _, _)).

finisher(field(Finishers, _, _), Errors, Control) :-
    member(ran(_, Errors, Control, _), Finishers).

% A good step lowers the score by about 100. Of equals, the earlier is the surer.
way(best_first(49), states).
way(discrepancies(20), none).
way(best_first(98), states).
way(best_first(2), states).
way(discrepancies(60), none).
way(discrepancies(1), none).
way(restarts(150), none).
way(depth_first, none).
way(depth_first, states).
way(best_first(49), sets).
way(depth_first, sets).
way(best_first(49), calls).
way(depth_first, calls).

% Whole calls take time to store. The worse a scorer, the more a larger search repeats itself.
% Features are fitted to siblings, and best-first search also weighs them between strangers.
handicap(Errors, control(_, way(Order, Enough), Table, scorer(Features, _, Units)), Handicap) :-
    maplist(length, [Features, Units], [Inputs, Hidden]),
    memberchk(Order-Rash, [depth_first-0.4, restarts(_)-0.25, discrepancies(_)-0.15, _-0]),
    ( Enough == none -> Haste = 0 ; Order = best_first(_) -> Haste = 0.2 ; Haste = 0.08 ),
    memberchk(Table-Memory, [calls-0.15, none-2*max(0, Errors - 0.3), _-0]),
    ( Order = best_first(_) -> Blend = 0.1 * max(0, Inputs - 1) ; Blend = 0 ),
    Size = 0.2 * Inputs + Blend + 0.05 * Hidden,
    Handicap is 0.5 * log(Errors + 0.01) + Size + Rash + Haste + Memory.

% The field holds the finishers, the controls that were tried, and the leader's costs.
race(Course, Errors-Control, Field0, Field) :-
    Course = course(Shape, _, Samples, Inferences, Note),
    Field0 = field(Finishers0, Tried, Rivals),
    handicap(Errors, Control, Handicap),
    (   memberchk(Control, Tried)
    ->  Field = Field0
    ;   installed(Shape, Control, Names),
        search_term(Control, Names, Search),
        laps(Samples, Rivals, Search, Inferences, 0, 0, Laps)
    ->  aggregate_all(sum(log(Cost + Charge)), member(Cost-Charge, Laps), Sum),
        pairs_keys(Laps, Costs),
        length(Costs, Count),
        Merit is Sum / Count + Handicap,
        append(Finishers0, [ran(Merit, Errors, Control, Costs)], Unsorted),
        sort(1, @=<, Unsorted, Finishers),
        Finishers = [ran(_, _, Leader, Best)|_],
        ( Leader == Control -> call(Note, Control, Costs) ; true ),
        Field = field(Finishers, [Control|Tried], Best)
    ;   Field = field(Finishers0, [Control|Tried], Rivals)
    ).

% An entrant drops out once it is far behind. After three misses in a row, it is spared the rest.
laps([], [], _, _, _, _, []).
laps([_-Goal|Samples], [Rival|Rivals], Search, Inferences, Misses0, Behind0, [Cost-Charge|Laps]) :-
    Limit is min(Inferences, 8 * Rival + 3000),
    (   Misses0 < 3
    ->  lap(Search, Limit, Goal, Cost, Charge)
    ;   Cost is 4 * Inferences,
        Charge = 0
    ),
    ( Cost > Limit -> Misses is Misses0 + 1 ; Misses = 0 ),
    Behind is Behind0 + log(Cost / Rival) - 0.5,
    Behind < 5,
    laps(Samples, Rivals, Search, Inferences, Misses, Behind, Laps).

% To give up costs little on a small sample, but all the gain on a large one.
lap(Search, Limit, Goal, Cost, Charge) :-
    Search =.. [search, Way, Table, Lead, Written, Scored, Next|Others],
    Count = count(0, 0),
    Noted = creek_search_races:written_answer(Count, Written),
    Counted = creek_search_races:counted_step(Count, Next),
    Counting =.. [search, Way, Table, Lead, Noted, Scored, Counted|Others],
    written_cost(Limit, creek_runtime_searches:first_answer(Counting, Goal), Cost),
    Count = count(Steps, Answers),
    threshold(step_inferences, Each),
    Charge is Each * Steps + 7 * Cost * min(Answers, 1).

:- public counted_step/5, written_answer/4.

written_answer(Count, Written, Call, Turns) :-
    call(Written, Call, Turns),
    count(2, Count, _).

counted_step(Count, Next, Step, Above, Call) :-
    count(1, Count, _),
    call(Next, Step, Above, Call).

% A step is good enough if it scores as those of the answers usually do.
hasty(course(Shape, _, Samples, Inferences, _), Control, control(Roles, Hasty, Table, Scorer)) :-
    Control = control(Roles, way(Order, none), Table, Scorer),
    Order \== layers,
    installed(Shape, Control, Names),
    search_term(Control, Names, Search),
    thinned(6, Samples, Few),
    findall(Scores,
            ( member(_-Goal, Few),
              solution(Search, Names, Goal, Inferences, Solution),
              solution_scores(Solution, Names, Scores)
            ),
            Paths),
    append(Paths, All),
    findall(Gain,
            ( member(Path, Paths), nextto(Before, After, Path), Gain is Before - After, Gain > 0 ),
            Gains),
    distinct(Enough,
             (   member(Share, [0.25, 0.5, 0.75]),
                 quantile(Share, All, Score),
                 Bound is ceiling(Score),
                 Enough = at_most(Bound)
             ;   quantile(0.5, Gains, Usual),
                 member(Least, [1, floor(Usual)]),
                 Points is Least,
                 Enough = gains(Points)
             )),
    Hasty = way(Order, Enough).

quantile(Share, Values, Value) :-
    msort(Values, Sorted),
    length(Sorted, Count),
    Index is floor(Share * Count),
    nth0(Index, Sorted, Value).
