% chess.pl with its goals ordered for speed, per calling pattern. Model-written.

:- ensure_loaded(chess_facts).

opponent(white, black).
opponent(black, white).

forward(white, 1).
forward(black, -1).

worth(pawn, 1).
worth(knight, 3).
worth(bishop, 3).
worth(rook, 5).
worth(queen, 9).
worth(king, 100).

slides(rook, straight).
slides(bishop, diagonal).
slides(queen, straight).
slides(queen, diagonal).

offset(From, To, Files, Ranks) :-
    square(From, File0, Rank0),
    square(To, File, Rank),
    Files is File - File0,
    Ranks is Rank - Rank0.

line(straight, From, To) :-
    offset(From, To, Files, Ranks),
    From \== To,
    Files * Ranks =:= 0.
line(diagonal, From, To) :-
    offset(From, To, Files, Ranks),
    From \== To,
    abs(Files) =:= abs(Ranks).

% Middle lies strictly between the ends of a line.
lies_between(From, Middle, To) :-
    offset(From, Middle, Files1, Ranks1),
    offset(Middle, To, Files2, Ranks2),
    Files1 * Ranks2 =:= Files2 * Ranks1,
    Files1 * Files2 + Ranks1 * Ranks2 > 0.

reaches(pawn, Side, From, To) :-
    forward(Side, Step),
    offset(From, To, Files, Ranks),
    abs(Files) =:= 1,
    Ranks =:= Step.
reaches(knight, Side, From, To) :-
    opponent(Side, _),
    offset(From, To, Files, Ranks),
    abs(Files * Ranks) =:= 2.
reaches(king, Side, From, To) :-
    opponent(Side, _),
    offset(From, To, Files, Ranks),
    max(abs(Files), abs(Ranks)) =:= 1.

blocked(Position, From, To) :-
    piece(Position, Middle, _, _),
    lies_between(From, Middle, To).

attacks(Position, Side, From, To) :-
    piece(Position, From, Side, Kind),
    reaches(Kind, Side, From, To).
attacks(Position, Side, From, To) :-
    piece(Position, From, Side, Kind),
    slides(Kind, Direction),
    line(Direction, From, To),
    \+ blocked(Position, From, To).

check(Position, Side, From) :-
    opponent(Side, Enemy),
    piece(Position, King, Side, king),
    attacks(Position, Enemy, From, King).

capture(Position, Side, From, To) :-
    opponent(Side, Enemy),
    piece(Position, To, Enemy, _),
    attacks(Position, Side, From, To).

king_move(Position, Side, To) :-
    piece(Position, From, Side, king),
    reaches(king, Side, From, To),
    opponent(Side, Enemy),
    \+ piece(Position, To, Side, _),
    \+ attacks(Position, Enemy, _, To).

% One piece attacks two that are each worth more.
fork(Position, Side, From, First, Second) :-
    piece(Position, From, Side, Kind),
    worth(Kind, Own),
    worth(FirstKind, FirstWorth),
    FirstWorth > Own,
    piece(Position, First, _, FirstKind),
    capture(Position, Side, From, First),
    piece(Position, Second, _, SecondKind),
    First @< Second,
    worth(SecondKind, SecondWorth),
    SecondWorth > Own,
    capture(Position, Side, From, Second).

pinned(Position, Side, Square, By) :-
    piece(Position, King, Side, king),
    opponent(Side, Enemy),
    piece(Position, By, Enemy, Kind),
    slides(Kind, Direction),
    line(Direction, By, King),
    piece(Position, Square, Side, _),
    lies_between(By, Square, King),
    \+ blocked(Position, By, Square),
    \+ blocked(Position, Square, King).
