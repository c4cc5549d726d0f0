:- use_module(library(apply), [maplist/2]).
:- use_module(library(clpfd), [transpose/2]).
:- use_module(library(lists)).
:- use_module(library(random), [random_between/3, random_member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../prolog/creek/optimiser/runtime/loops').
:- use_module('../../prolog/creek/optimiser/runtime/races').

same(Element, List, once(member(Element, List)), first_member(Element, List)).
same(Element, List, member(Element, List), any_member(Element, List)).
same(Element, List, select(Element, List, Rest), any_selected(Element, List, Rest)).
same(Element, List, nth1(Index, List, Element), any_place(List, 1, Index, Element)).
same(Element, List, nth0(2, List, Element, Rest), nth_taken(2, List, Element, Rest)) :-
    is_list(List).
same(Element, List, nth0(1, Longer, Element, List), nth_taken(1, Longer, Element, List)).
same(_, List, flatten(List, Flat), flat_onto(List, Flat, [])).
same(_, List, transpose([List, [a, b]], Columns), columns_of([List, [a, b]], Columns)) :-
    is_list(List).

random_list(Variable, List) :-
    random_between(0, 4, Length),
    length(Elements, Length),
    maplist([Element]>>random_member(Element, [1, 2, [], [1, [3]], f(_), _]), Elements),
    random_member(End, [[], [], [], Variable, end]),
    append(Elements, End, List).

answers(Template, Goal, Answers) :-
    findall(Template, limit(8, Goal), Answers).

:- begin_tests(loops).

test(as_the_library, [forall(between(1, 200, Seed))]) :-
    set_random(seed(Seed)),
    random_member(Element, [1, f(2), Variable, _]),
    random_list(Variable, List),
    forall(same(Element, List, Library, Loop),
           ( answers(Library, Library, Expected),
             answers(Library, Loop, Found),
             assertion(Found =@= Expected)
           )).
test(long_lists_are_sifted, [forall(between(1, 20, Seed))]) :-
    set_random(seed(Seed)),
    length(List, 60),
    length(Others, 50),
    maplist(maplist([X]>>( random_between(1, 20, N), random_member(X, [N, f(N), 1.0, "a", a]) )),
            [List, Others]),
    subtract(List, Others, Without),
    intersection(List, Others, Within),
    assertion(sifted(List, Others, false, Without)),
    assertion(sifted(List, Others, true, Within)),
    assertion(\+ sifted([_|List], Others, true, _)).
test(the_last_member_leaves_no_choice_point, Done == true) :-
    call_cleanup(any_member(c, [a, b, c]), Done = true).

:- end_tests(loops).

depth(0).
depth(Depth) :- depth(Less), Depth is Less + 1.

:- begin_tests(races).

test(an_endless_order_gives_way, Answers == [1, 2]) :-
    findall(X, either_order(( user:depth(X), fail ), lists:member(X, [1, 2]), 1_000_000), Answers).

:- end_tests(races).
