:- module(creek_join_plans,
          [ join_code/3                 % +Module, ?Goal, -Code
          ]).
:- set_module(base(system)).
:- use_module('../ir/goals', [goal_form/3]).
:- use_module('../limits', [threshold/2]).
:- use_module(join_sizes, [fanout/5, lookup_sizes/4]).
:- use_module(joins, [query_join/3]).
:- set_prolog_flag(optimise, true).

/** <module> Planning a join in less time than it takes to run

Tests run as soon as they can, and then the lookup with the fewest expected
answers. Under a negation, each independent part is proved once.
*/

%!  join_code(+Module, ?Goal, -Code) is semidet.
%
%   Goal is a cheap join, or counts the answers of one. Code has the same answers,
%   each as often.

join_code(Module, Goal, Code) :-
    (   Goal = aggregate_all(_, Body, Count)
    ->  goal_form(Module, Goal, nested([_, part(counted, _, _), _], _)),
        Code = aggregate_all(count, Planned, Count)
    ;   Body = Goal,
        Code = Planned
    ),
    query_join(Module, Body, Join),
    planned(Join, plan(Module, all), 0, 1, Planned, Calls),
    threshold(join_calls, Most),
    Calls =< Most.

%   A plan is plan(Module, Wanted), where Wanted is `all` or `one`. A step is
%   Rank-step(Mask, Goal, Kind, Peak), and its Kind `test`, negation(Join) or
%   lookup(Fanouts, Columns, Share). Code is entered Entries times, and makes Calls
%   if every lookup in a skewed table meets its Peak.

planned(Join, Plan, Bound, Entries, Code, Calls) :-
    length(Join, Length),
    threshold(join_goals, Longest),
    Length =< Longest,
    Plan = plan(Module, _),
    steps(Join, Module, Bound, Steps),
    ordered(Steps, Plan, Bound, Entries, Code, Calls).

steps([], _, _, []).
steps([Item|Join], Module, Bound, [Rank-step(Mask, Goal, Kind, Peak)|Steps]) :-
    step(Item, Module, Mask, Goal, Kind),
    rank(Kind, Mask, Bound, Rank, Peak),
    steps(Join, Module, Bound, Steps).

step(test(Goal, Mask), _, Mask, Goal, test).
step(negation(Join, Mask), _, Mask, _, negation(Join)).
step(lookup(Goal, Mask, Table, Columns), Module, Mask, Goal, lookup(Fanouts, Columns, Share)) :-
    lookup_sizes(Module:Goal, Table, Fanouts, Share).

% The expected answers, or an atom, which sorts after them, if an input is missing.
rank(test, Mask, Bound, Rank, 0) :-
    ( Mask /\ \Bound =:= 0 -> Rank = 0.0 ; Rank = waiting ).
rank(negation(_), Mask, Bound, Rank, 0) :-
    ( Mask /\ \Bound =:= 0 -> Rank = 1.01 ; Rank = waiting ).
rank(lookup(Fanouts, Columns, Share), Mask, Bound, Rank, Peak) :-
    (   Mask /\ \Bound =:= 0
    ->  Rank is 0.5 * Share,
        Peak = 0
    ;   fanout(Fanouts, Columns, Bound, Fanout, Peak),
        Rank is Fanout * Share
    ).

ranked_again([], _, _, []).
ranked_again([Old|Steps0], New, Bound, [Step|Steps]) :-
    Old = _-step(Mask, Goal, Kind, _),
    (   Mask /\ New =:= 0
    ->  Step = Old
    ;   rank(Kind, Mask, Bound, Rank, Peak),
        Step = Rank-step(Mask, Goal, Kind, Peak)
    ),
    ranked_again(Steps0, New, Bound, Steps).

ordered(Steps, Plan, Bound, Entries, Code, Calls) :-
    keysort(Steps, [Answers-step(Mask, Written, Kind, Peak)|Others]),
    New is Mask /\ \Bound,
    Plan = plan(_, Wanted),
    (   New =:= 0
    ->  test_code(Kind, Written, Plan, Bound, Entries, Goal, Own),
        Passed is 0.5 * Entries,
        followed(Others, Plan, Bound, Passed, Goal, Code, More)
    ;   Kind = lookup(_, _, _),
        Now is Bound \/ New,
        ranked_again(Others, New, Now, Rest),
        (   Wanted == one
        ->  linked(Rest, Bound, New, Part, Apart),
            % One of the first few answers may do.
            Tried is max(1, Entries) * max(Peak, min(Answers, sqrt(Answers))),
            followed(Part, Plan, Now, Tried, Written, Whole, Inner),
            Own is Entries + Inner,
            followed(Apart, Plan, Bound, Entries, (Whole -> true), Code, More)
        ;   Own = Entries,
            Found is max(1, Entries) * max(Peak, Answers),
            followed(Rest, Plan, Now, Found, Written, Code, More)
        )
    ),
    Calls is Own + More.

followed([], _, _, _, Goal, Goal, 0).
followed([Step|Steps], Plan, Bound, Entries, Goal, (Goal, Later), Calls) :-
    ordered([Step|Steps], Plan, Bound, Entries, Later, Calls).

test_code(test, Goal, _, _, Entries, Goal, Entries).
test_code(negation(Join), _, plan(Module, _), Bound, Entries, \+ Code, Calls) :-
    planned(Join, plan(Module, one), Bound, Entries, Code, Calls).
test_code(lookup(_, _, _), Goal, plan(_, Wanted), _, Entries, Code, Entries) :-
    ( Wanted == one -> Code = (Goal -> true) ; Code = Goal ).

% Part has the Steps that a chain of unbound variables links to Free.
linked(Steps, Bound, Free0, Part, Apart) :-
    split(Steps, Bound, Free0, Free, Part, Later, Others),
    (   ( Others == [] ; Free =:= Free0 )
    ->  Later = [],
        Apart = Others
    ;   linked(Others, Bound, Free, Later, Apart)
    ).

split([], _, Free, Free, Part, Part, []).
split([Step|Steps], Bound, Free0, Free, Part0, Part, Apart) :-
    Step = _-step(Mask, _, _, _),
    (   Mask /\ Free0 =:= 0
    ->  Apart = [Step|Others],
        split(Steps, Bound, Free0, Free, Part0, Part, Others)
    ;   Part0 = [Step|Part1],
        Free1 is Free0 \/ (Mask /\ \Bound),
        split(Steps, Bound, Free1, Free, Part1, Part, Apart)
    ).
