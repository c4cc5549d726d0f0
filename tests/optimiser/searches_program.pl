% Searches over a grid, and near misses that must stay as written.

route(From, To, Most, Steps) :- walk(From, To, Most, Steps).

walk(To, To, _, []).
walk(Here, To, Most, [Next|Steps]) :-
    Most > 0,
    beside(Here, Next),
    Fewer is Most - 1,
    walk(Next, To, Fewer, Steps).

beside(X-Y, A-B) :-
    member(Right-Up, [1-0, 0-1, -1-0, 0-(-1)]),
    A is X + Right,
    B is Y + Up.

shortest(From, To, Steps) :- between(0, 30, Most), walk(From, To, Most, Steps).

committed(From, To, Steps) :- walk(From, To, 6, Steps), !.

printed(From, To) :- walk(From, To, 60, Steps), length(Steps, Length), print(Length).

% Prints the way back, once it is there.
told(To, To, _, _) :- write(here).
told(Here, To, Most, Seen) :-
    Most > 0,
    beside(Here, Next),
    \+ memberchk(Next, Seen),
    Fewer is Most - 1,
    told(Next, To, Fewer, [Here|Seen]),
    write(<).

traced(To, To, _).
traced(Here, To, Most) :-
    Most > 0,
    beside(Here, Next),
    print(Next),
    Fewer is Most - 1,
    traced(Next, To, Fewer),
    !.

:- dynamic wall/1.

% Iterative deepening, with a list of visited states.
maze(From, To, Path) :- between(0, 40, Most), open_way(From, To, Most, [From], Path).

open_way(To, To, _, Path, Path).
open_way(Here, To, Most, Seen, Path) :-
    Most > 0,
    beside(Here, Next),
    \+ wall(Next),
    \+ member(Next, Seen),
    Fewer is Most - 1,
    open_way(Next, To, Fewer, [Next|Seen], Path).

% Between two searches, the caller has a turn.
twice(From, To, Path) :-
    member(Most, [2, none, 2]),
    ( Most == none -> Path = [] ; open_way(From, To, Most, [From], Path) ).

% Goals follow the call, every answer is as deep, and only a fact says where to end.
gathered(Places, Steps) :- gather(Places, 6, Steps).

gather(Places, 0, []) :- foreach(member(Place, Places), home(Place)).
gather(Places, Left, Steps) :-
    Left > 0,
    select(Here, Places, Next, Moved),
    member(Way-Change, [up()-1, down()-(-1)]),
    Next is Here + Change,
    Fewer is Left - 1,
    gather(Moved, Fewer, Later),
    Steps = [Way|Later].

home(0).

% Only what holds in a history matters. Of `recalled`, the last step does too.
lit(Lamps, Most, History) :-
    between(0, Most, Length),
    history(Length, History),
    forall(member(Lamp, Lamps), holds(Lamp, History)).

recalled(Lamp, History) :- history(3, History), holds(Lamp, History), History = do(b, _).

history(0, dark).
history(Length, do(Lamp, Before)) :-
    Length > 0,
    Shorter is Length - 1,
    history(Shorter, Before),
    member(Lamp, [a, b, c, d, e, f, g, h, i]),
    \+ holds(Lamp, Before).

holds(Lamp, do(Last, Before)) :- ( Lamp = Last ; holds(Lamp, Before) ).

marked(From, To) :- walk(From, To, 6, [Next|_]), assertz(wall(Next)).

caught(From, To, Steps) :- walk(From, To, 6, Steps), catch(true, _, fail).

% The recursion itself deepens: its first answer is a shortest one.
deepening(From, To, [To|Earlier]) :- trail(From, [To|Earlier]).

trail(From, [From]).
trail(From, [Next, Here|Earlier]) :- trail(From, [Here|Earlier]), beside(Here, Next).

% The written order never goes down at the start.
risky(Danger, Steps) :- wander(0-0, Danger, 3, Steps).

wander(3-0, _, _, []).
wander(Here, Danger, Most, [Next|Steps]) :-
    Most > 0,
    ( Here == 0-(-1) -> danger(Danger) ; true ),
    beside(Here, Next),
    Fewer is Most - 1,
    wander(Next, Danger, Fewer, Steps).

danger(error) :- atom_length(_, _).
danger(loop) :- repeat, fail.
