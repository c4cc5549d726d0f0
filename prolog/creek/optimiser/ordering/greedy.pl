:- module(creek_greedy,
          [ greedy_order/4,             % +Guide, +Problem, +Rows, -Order
            legal_order/3,              % +Problem, +Preferred, -Order
            heuristic/2                 % ?Name, ?Guide
          ]).
:- set_module(base(system)).
:- use_module('../analysis/moves', [next_move/5, start/2, written_order/2]).
:- use_module(features, [candidates/3, first_outlook/3, taken/3]).
:- use_module(ranker, [score/3]).

/** <module> Choosing an order one goal at a time, among the moves that are allowed

A _guide_ says which goal comes next:

    preferred(Goals)    the first of Goals that may run
    written             the same, for the written order
    most_bound          the one with the fewest unbound variables, and then the most bound ones
    scored(Scorer)      the best, as tried on sample rows (see ranker.pl)
*/

%!  heuristic(?Name, ?Guide) is nondet.
%
%   The rules of thumb that a user can name.

heuristic(written, written).
heuristic(most_bound, most_bound).
heuristic(fewest_answers, scored(none)).

%!  legal_order(+Problem, +Preferred:list, -Order:list) is det.

legal_order(Problem, Preferred, Order) :-
    greedy_order(preferred(Preferred), Problem, [], Order).

%!  greedy_order(+Guide, +Problem, +Rows:list, -Order:list) is det.
%
%   Rows are entries of the site.

greedy_order(Guide, Problem, Rows, Order) :-
    (   Guide = scored(_)
    ->  first_outlook(Problem, Rows, State)
    ;   ( Guide = preferred(Pending) -> true ; written_order(Problem, Pending) ),
        start(Problem, Point),
        State = Pending-Point
    ),
    following(Guide, Problem, State, Order).

following(Guide, Problem, State, Order) :-
    (   chosen(Guide, Problem, State, Number, Next)
    ->  Order = [Number|Later],
        following(Guide, Problem, Next, Later)
    ;   Order = []
    ).

chosen(scored(Scorer), _, Outlook, Number, Next) :-
    !,
    candidates(Outlook, score(Scorer), Candidates),
    sort(1, @>=, Candidates, Best),
    ( member(_-Number, Best) ; true ),
    taken(Outlook, Number, Next).
chosen(most_bound, Problem, Pending-Point, Number, Rest-Next) :-
    !,
    findall(rank(Unbound, Fewer, Candidate)-Reached,
            ( member(Candidate, Pending),
              next_move(Problem, Point, Candidate, step(_, Types, _, _), Reached),
              include(unbound, Types, Open),
              length(Open, Unbound),
              length(Types, All),
              Fewer is Unbound - All
            ),
            Moves),
    keysort(Moves, [rank(_, _, Number)-Next|_]),
    selectchk(Number, Pending, Rest).
chosen(_, Problem, Pending-Point, Number, Rest-Next) :-
    select(Number, Pending, Rest),
    next_move(Problem, Point, Number, _, Next).

unbound(free).
unbound(any).
