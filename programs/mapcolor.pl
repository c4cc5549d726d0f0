% Four-colouring a map of six regions, at the scale of Ultsch et al.
% The borders are in alphabetical order, and & says that any order will do.

colouring(A, B, C, D, E, F) :-
    next(A, B) &
    next(A, C) &
    next(A, E) &
    next(A, F) &
    next(B, C) &
    next(B, D) &
    next(B, F) &
    next(C, D) &
    next(C, E) &
    next(D, E) &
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
