:- use_module(library(plunit)).
:- use_module(shop).

:- begin_tests(shop).

test(total, Total == 16) :-
    spent(ann, Total).
test(neighbours_in_order, all(Other == [bo, zoë])) :-
    neighbour(ann, Other).
test(nobody, fail) :-
    bought(ed, tea).

:- end_tests(shop).
