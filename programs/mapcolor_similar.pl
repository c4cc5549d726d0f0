% Another map of six regions, for networks that were trained on mapcolor.pl.

colouring(A, B, C, D, E, F) :-
    next(A, B) &
    next(A, D) &
    next(A, F) &
    next(B, C) &
    next(B, D) &
    next(B, E) &
    next(C, E) &
    next(C, F) &
    next(D, E) &
    next(D, F) &
    next(E, F).

next(red, green).
next(red, blue).
next(red, yellow).
next(green, red).
next(green, blue).
next(green, yellow).
next(blue, red).
next(blue, green).
next(blue, yellow).
next(yellow, red).
next(yellow, green).
next(yellow, blue).
