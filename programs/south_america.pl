% Four-colouring South America. The borders are in alphabetical order.

colouring(Argentina, Bolivia, Brazil, Chile, Colombia, Ecuador, Guyana, Paraguay, Peru,
          Suriname, Uruguay, Venezuela) :-
    next(Argentina, Bolivia) &
    next(Argentina, Brazil) &
    next(Argentina, Chile) &
    next(Argentina, Paraguay) &
    next(Argentina, Uruguay) &
    next(Bolivia, Brazil) &
    next(Bolivia, Chile) &
    next(Bolivia, Paraguay) &
    next(Bolivia, Peru) &
    next(Brazil, Colombia) &
    next(Brazil, Guyana) &
    next(Brazil, Paraguay) &
    next(Brazil, Peru) &
    next(Brazil, Suriname) &
    next(Brazil, Uruguay) &
    next(Brazil, Venezuela) &
    next(Chile, Peru) &
    next(Colombia, Ecuador) &
    next(Colombia, Peru) &
    next(Colombia, Venezuela) &
    next(Ecuador, Peru) &
    next(Guyana, Suriname) &
    next(Guyana, Venezuela).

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
