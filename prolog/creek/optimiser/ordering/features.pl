:- module(creek_goal_features,
          [ feature_count/1,            % -Count
            first_outlook/3,            % +Problem, +Rows, -Outlook
            candidates/3,               % +Outlook, :Rate, -Candidates
            taken/3                     % +Outlook, ?Number, -Next
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, selectchk/3]).
:- use_module('../analysis/arithmetic', [comparison/1, term_comparison/1]).
:- use_module('../analysis/behaviour', [goal_behaviour/5]).
:- use_module('../analysis/effects', [reaches_recursion/2, reaches_tabling/2]).
:- use_module('../analysis/moves',
              [ immovable/3, next_move/5, point_done/2, problem_data/3, problem_goal/3, start/2,
                written_order/2
              ]).
:- use_module('../cache', [memo/3]).
:- use_module('../ir/goals', [goal_form/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [extend_rows/6, thinned/3]).
:- use_module('../runtime/order', [count/3]).
:- use_module('../trials', [trial/2]).
:- set_prolog_flag(optimise, true).

/** <module> What the ranker sees of each goal that could run next

Statistics are observed rather than estimated: a few partial answers travel
along with the plan, and each candidate is tried on them. That costs
microseconds, and sees skew, correlated columns and derived predicates.
*/

:- meta_predicate candidates(+, 2, -).

%!  feature_count(-Count) is det.

feature_count(14).

%   An outlook is outlook(Fixed, Point, Pending, Bound, Rows). Bound is a mask
%   of variables. Fixed is fixed(Problem, Module, Row, Goals), where each goal is
%   goal(Goal, Mask, Neighbours, Kind, Constants, Seen). Seen caches the last
%   look at it. Kind is `test` for a built-in that binds nothing.

%!  first_outlook(+Problem, +Rows:list, -Outlook) is det.

first_outlook(Problem, AllRows, outlook(Fixed, Point, Pending, Bound, Rows)) :-
    Fixed = fixed(Problem, Module, Row, Goals),
    problem_data(module, Problem, Module),
    problem_data(variables, Problem, Row),
    problem_data(places, Problem, PlaceLists),
    problem_data(types, Problem, Types),
    maplist(places_mask, PlaceLists, Masks),
    written_order(Problem, Pending),
    maplist(goal_entry(Problem, Module, Masks), Pending, Masks, Entries),
    Goals =.. [goals|Entries],
    findall(Place, ( compound(Types), arg(Place, Types, Type), \+ memberchk(Type, [free, any]) ),
            Known),
    places_mask(Known, Bound),
    start(Problem, Point),
    threshold(probed_rows, Most),
    thinned(Most, AllRows, Rows).

places_mask(Places, Mask) :-
    foldl(place_bit, Places, 0, Mask).

place_bit(Place, Mask0, Mask) :-
    Mask is Mask0 \/ 1 << Place.

goal_entry(Problem, Module, Masks, Number, Mask,
           goal(Goal, Mask, Neighbours, Kind, Constants, unseen)) :-
    problem_goal(Problem, Number, Goal),
    strip_module(Module:Goal, Owner, Plain),
    neighbours(Masks, 1, Number, Mask, Neighbours),
    goal_form(Owner, Plain, Form),
    (   immovable(Problem, Number, waiting_goals)
    ->  Kind = untried
    ;   Form = library(_)
    ->  (   ( comparison(Plain) ; term_comparison(Plain) )
        ->  Kind = test
        ;   Kind = library
        )
    ;   Form \= facts(_),
        reaches_tabling(Module, Goal)
    ->  Kind = untried
    ;   Kind = program
    ),
    Plain =.. [_|Arguments],
    constants(Arguments, 0, Constants).

neighbours([], _, _, _, []).
neighbours([Other|Masks], Number, Self, Mask, Neighbours0) :-
    (   Other /\ Mask =\= 0,
        Number =\= Self
    ->  Neighbours0 = [Number-Other|Neighbours]
    ;   Neighbours0 = Neighbours
    ),
    Next is Number + 1,
    neighbours(Masks, Next, Self, Mask, Neighbours).

constants([], Count, Count).
constants([Argument|Arguments], Count0, Count) :-
    ( var(Argument) -> Count1 = Count0 ; Count1 is Count0 + 1 ),
    constants(Arguments, Count1, Count).

%!  candidates(+Outlook, :Rate, -Candidates:list(pair)) is semidet.
%
%   Candidates has Rating-Number for the goals worth weighing, where
%   call(Rate, Features, Rating). Fails when no goal is left.

candidates(Outlook, Rate, Candidates) :-
    Outlook = outlook(fixed(Problem, _, _, Goals), Point, Pending, Bound, _),
    Pending = [First|Later],
    (   (   ( Later == [] ; immovable(Problem, First, _) ),
            Number = First
        ;   member(Number, Pending),
            arg(Number, Goals, goal(_, Mask, _, Kind, _, _)),
            Mask /\ \Bound =:= 0,
            ( Kind == test -> true
            ; functor(Goals, _, Length), threshold(long_search, Long), Length > Long ),
            next_move(Problem, Point, Number, _, _)
        )
    ->  Candidates = [0-Number]
    ;   point_done(Point, Done),
        rated(Pending, Outlook, Done, Rate, Candidates)
    ).

rated([], _, _, _, []).
rated([Number|Numbers], Outlook, Done, Rate, Candidates0) :-
    (   rating(Number, Outlook, Done, Rate, Rating)
    ->  Candidates0 = [Rating-Number|Candidates]
    ;   Candidates0 = Candidates
    ),
    rated(Numbers, Outlook, Done, Rate, Candidates).

rating(Number, Outlook, Done, Rate, Rating) :-
    Outlook = outlook(fixed(Problem, _, _, Goals), Point, _, Bound, _),
    arg(Number, Goals, Entry),
    Entry = goal(_, Mask, Neighbours, Kind, _, Seen),
    Kind \== test,
    New is Mask /\ \Bound,
    links(Neighbours, Done, Bound, New, Tests, 0, Joined, 0, Touched),
    Links = links(New, Tests, Joined, Touched),
    (   Seen = seen(Links, _, Rating)
    ->  true
    ;   (   Seen = seen(links(New, Tests, _, _), Observed, _)
        ->  true
        ;   \+ \+ next_move(Problem, Point, Number, _, _),
            observed(Entry, New, Tests, Outlook, Observed)
        ),
        features(Entry, Links, Observed, Features),
        call(Rate, Features, Rating),
        setarg(6, Entry, seen(Links, Observed, Rating))
    ).

% Of the goals still to run that share a New variable, Tests would have no other
% unbound one, Joined have a bound one already, and Touched counts them all.
links([], _, _, _, [], Joined, Joined, Touched, Touched).
links([Number-Mask|Others], Done, Bound, New, Tests0, Joined0, Joined, Touched0, Touched) :-
    (   ( Mask /\ New =:= 0 ; getbit(Done, Number) =:= 1 )
    ->  Tests0 = Tests, Joined1 = Joined0, Touched1 = Touched0
    ;   Touched1 is Touched0 + 1,
        (   Mask /\ \(Bound \/ New) =:= 0
        ->  Tests0 = [Number|Tests], Joined1 = Joined0
        ;   Tests0 = Tests,
            Joined1 is Joined0 + sign(Mask /\ Bound)
        )
    ),
    links(Others, Done, Bound, New, Tests, Joined1, Joined, Touched1, Touched).

features(goal(_, Mask, _, Kind, Constants, _), links(New, Tests, Joined, Touched),
         observed(Answers, Filtered, Cost),
         [ LogAnswers, LogFiltered, LogCost, IsTest, BoundShare, NewCount, TestCount,
           JoinedCount, TouchedCount, Apart, Dangling, IsLibrary, HasConstant, Shrinks
         ]) :-
    LogAnswers is log(Answers),
    LogFiltered is log(Filtered),
    LogCost is log(Cost),
    IsTest is 1 - sign(New),
    BoundShare is 1 - popcount(New) / max(1.0, popcount(Mask) + Constants),
    NewCount is log(1 + popcount(New)),
    length(Tests, Count),
    TestCount is log(1 + Count),
    JoinedCount is log(1 + Joined),
    TouchedCount is log(1 + Touched),
    ( New =:= Mask -> Apart = 1 ; Apart = 0 ),
    Dangling is sign(New) * (1 - sign(Touched)),
    ( Kind == library -> IsLibrary = 1 ; IsLibrary = 0 ),
    HasConstant is sign(Constants),
    ( Filtered < 1 -> Shrinks = 1 ; Shrinks = 0 ).

% For one call: its answers, those that pass the Tests too, and its inferences.
observed(goal(_, Mask, _, untried, Constants, _), New, _, _, observed(Answers, Answers, 20)) :-
    !,
    (   New =:= 0
    ->  Answers = 0.5
    ;   New =:= Mask, Constants =:= 0
    ->  Answers = 10_000
    ;   Answers = 4
    ).
observed(goal(Goal, Mask, _, _, _, _), New, Tests, Outlook, observed(Answers, Filtered, Cost)) :-
    Outlook = outlook(fixed(_, Module, Row, Goals), _, _, _, Rows),
    (   New =:= Mask,
        unbound_in(Rows, Row, Goal),
        ends_unbound(Module:Goal)
    ->  memo(whole(Module, Goal), Answers-Cost,
             tried([], Module:Goal, true, [[]], 300_000, 1_000_000, Answers, _, Cost)),
        Known = true
    ;   Known = false
    ),
    foldl(filter(Goals), Tests, true, Filter),
    (   Known == true,
        Filter == true
    ->  Filtered = Answers
    ;   threshold(probed_answers, Most),
        threshold(probe_inferences, Inferences),
        tried(Row, Module:Goal, Module:Filter, Rows, Most, Inferences, Sampled, Passed, Each),
        ( Known == true -> true ; Answers-Cost = Sampled-Each ),
        Filtered is Answers * Passed
    ).

% With nothing given, many a recursion is an endless generator.
ends_unbound(Module:Goal) :-
    term_variables(Goal, Variables),
    findall(free, member(_, Variables), Pattern),
    goal_behaviour(Module, Goal, Pattern, _, Flags),
    (   memberchk(partial, Flags)
    ->  \+ reaches_recursion(Module, Goal)
    ;   true
    ).

unbound_in(Rows, Row, Goal) :-
    term_variables(Goal, Variables),
    \+ ( member(Row, Rows), member(Variable, Variables), nonvar(Variable) ).

filter(Goals, Number, Filter0, Filter) :-
    arg(Number, Goals, goal(Goal, _, _, Kind, _, _)),
    (   Kind == untried
    ->  Filter = Filter0
    ;   Filter0 == true
    ->  Filter = Goal
    ;   Filter = (Filter0, Goal)
    ).

tried(Row, Goal, Filter, Rows, Most, Inferences, Answers, Passed, Cost) :-
    Counts = counts(0, 0, 0),
    statistics(inferences, Start),
    (   trial(Inferences, \+ counted(Row, Goal, Rows, Most, Counts))
    ->  Penalty = 1
    ;   Counts = counts(_, Found, _), Found >= Most
    ->  Penalty = 1
    ;   Penalty = 10
    ),
    statistics(inferences, End),
    Counts = counts(Calls, Count, _),
    Answers is Penalty * (Count + 0.3) / max(1, Calls),
    Cost is Penalty * max(1, End - Start - 2 * Count - 12) / max(1, Calls),
    (   strip_module(Filter, _, true)
    ->  Passed = 1
    ;   Kept = counts(0, 0, 0),
        ignore(trial(Inferences, \+ filtered(Row, Goal, Filter, Rows, 48, Kept))),
        Kept = counts(_, Offered, Accepted),
        Passed is (Accepted + 0.3) / (Offered + 0.6)
    ).

% Succeeds if it has to stop early.
counted(Row, Goal, Rows, Most, Counts) :-
    member(Row, Rows),
    count(1, Counts, _),
    call(Goal),
    count(2, Counts, Most).

filtered(Row, Goal, Filter, Rows, Most, Counts) :-
    member(Row, Rows),
    call(Goal),
    (   call(Filter)
    ->  count(3, Counts, _)
    ;   true
    ),
    count(2, Counts, Most).

%!  taken(+Outlook, ?Number, -Next) is semidet.
%
%   Goal Number, or if that is unbound the earliest, may run. Next follows it.

taken(outlook(Fixed, Point0, Pending0, Bound0, Rows0), Number,
      outlook(Fixed, Point, Pending, Bound, Rows)) :-
    Fixed = fixed(Problem, Module, Row, Goals),
    selectchk(Number, Pending0, Pending),
    next_move(Problem, Point0, Number, _, Point),
    !,
    arg(Number, Goals, goal(Goal, Mask, _, Kind, _, _)),
    Bound is Bound0 \/ Mask,
    (   ( Pending = [] ; Pending = [_] ; Kind == untried )
    ->  Rows = Rows0
    ;   carried(Row, Module:Goal, Rows0, Bound =:= Bound0, Rows)
    ).

% If no row gets through, other entries of the site may: stand-ins take over.
carried(Row, Goal, Rows0, OnlyTests, Rows) :-
    threshold(probed_answers, Most),
    threshold(probe_inferences, Inferences),
    threshold(probed_rows, Wanted),
    (   trial(Inferences, extend_rows(Row, Goal, Rows0, Most, Extended, _)),
        ( OnlyTests -> Extended = [_, _, _|_] ; Extended = [_|_] )
    ->  thinned(Wanted, Extended, Rows)
    ;   \+ OnlyTests,
        ends_unbound(Goal),
        term_variables(Goal, Variables),
        trial(Inferences, extend_rows(Variables, Goal, [_], Wanted, Others, _)),
        Others = [_|_],
        Rows0 = [First|_]
    ->  findall(Row, ( Row = First, member(Values, Others), maplist(fill_in, Variables, Values) ),
                Rows)
    ;   Rows = Rows0
    ).

fill_in(Variable, Value) :-
    ignore(Variable = Value).
