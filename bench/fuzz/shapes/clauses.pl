:- module(fuzz_clauses,
          [ generated_case/3            % +Seed, -Clauses, -Goals
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2]).

/** <module> Recursions over lists, whose clauses overlap and call the library

Each level takes its first argument apart, and calls itself on the rest or a level below on
anything. The goals have partial lists, and aliased and frozen variables anywhere.
*/

%!  generated_case(+Seed, -Clauses:list, -Goals:list) is det.

generated_case(Seed, [Attempt|Clauses], [First|Goals]) :-
    set_random(seed(Seed)),
    % A goal that runs out of stack does not end as written.
    Attempt = (attempt(Goal) :-
                  catch(Goal, error(Formal, _),
                        ( Formal = resource_error(_) -> throw(endless) ; print(Formal) ))),
    findall(Clause,
            (   level(Level, Name),
                random_member(Count, [2, 3, 3, 4, 5, 16]),
                between(1, Count, _),
                random_clause(Level, Name, Count, Clause)
            ;   level(_, Name),
                caller(Name, Clause)
            ),
            Clauses),
    First = forall(( member(Name, [a, b, c, from]), member(List, [[1, 2, 1], [k, 2], []]) ),
                   attempt(ignore(call(Name, List, 1, _)))),
    findall(Query, ( between(1, 10, _), member(Own, [a, b, c, from]), query(Own, Query) ), Goals).

level(Level, Name) :-
    nth1(Level, [a, b, c], Name).

% A cleanup shows whether a choice point is left.
caller(Name, (from(List, Other, Name-Result) :- Goal, Result = Found)) :-
    random_member(Second, [Other, Other, _]),
    Call =.. [Name, List, Second, Found],
    (   maybe(0.15)
    ->  random_member(Watched, [Call, (Call, !), (Call -> true ; Call)]),
        Goal = (call_cleanup(Watched, print(done)), print(exit))
    ;   Goal = Call
    ).

term(Variables, Term) :-
    random_member(X, Variables),
    random_member(Y, Variables),
    ( maybe(0.6) -> Term = X ; random_member(Term, [1, 2, k, [], f(X), [X|Y], [1|Y], 1.0]) ).

random_clause(Level, Name, Siblings, (Head :- Body)) :-
    Variables = [X, Y, Z, Tail, More, _],
    random_between(1, Siblings, Key),
    (   Siblings > 5
    ->  random_member(List, [[Key|Tail], [Key|Tail], [Key|Tail], [Key, X|Tail]])
    ;   random_member(List, [[], [X|Tail], [X|Tail], [X|Tail], [Key|Tail], [f(X)|Tail], [X], X,
                             [X, Y|Tail], [Y|Tail]])
    ),
    ( maybe(0.7) -> Second = Y ; term(Variables, Second) ),
    random_member(Result, [Z, Z, [X|More], [X|More], More, Y, [], f(Z, Z)]),
    Head =.. [Name, List, Second, Result],
    some(test(X, Y), 2, Tests),
    some(goal(Level, Variables), 1, Guard),
    some(goal(Level, Variables), 2, Rest),
    random_member(Cut, [[], [!]]),
    (   nonvar(List), List = [_|End], ( End == Tail ; nonvar(End), End = [_|_] ), maybe(0.7)
    ->  Again =.. [Name, Tail, Y, More],
        Recursion = [is_list(Tail), Again]
    ;   Recursion = []
    ),
    ( maybe(0.5) -> Early = [] ; Early = Guard ),
    append([Tests, Early, Cut, Recursion, Rest], Goals),
    ( Goals == [] -> Body = true ; comma_list(Body, Goals) ).

:- meta_predicate some(1, +, -).

some(Make, Most, Items) :-
    random_between(0, Most, Count),
    length(Items, Count),
    maplist(Make, Items).

test(X, Y, Test) :-
    random_member(Test, [ X < Y, X >= Y, Y =< X, X =:= 1, X =:= 2, X \= 1, X \= k, X == 1, X \== 1,
                          X = 2, X == Y, X \== Y, X \= Y, var(Y), nonvar(Y), integer(X), Y = f(_)
                        ]).

goal(Level, Variables, Goal) :-
    maplist(term(Variables), [A, B, C]),
    random_between(1, Level, Below),
    level(Below, Name),
    % SWI-Prolog may miscompile a written call that repeats a variable.
    ( Below < Level, A \== B, B \== C, A \== C -> Call =.. [Name, A, B, C] ; Call = (A = B) ),
    (   maybe(0.6)
    ->  random_member(Goal, [ Call, Call, Call, A = B, \+ Call, (Call -> C = [A|_] ; C = B),
                              (Call, ! ; A = B), findall(C, ( Call, C \== 1 ), _), print(k)
                            ])
    ;   random_member(Goal, [ member(A, [1, 2, 1]), member(f(A), [f(B), C, k]),
                              memberchk(A, [B, 2]), (member(A, B), !), \+ member(A, B),
                              between(1, 2, A), (is_list(A), length(A, B)), nth1(2, A, B),
                              (is_list(B), nth0(A, B, C)), sum_list(A, B), max_list(A, B),
                              (nonvar(A), code_type(A, cntrl)), (is_list(B), member(A, B)),
                              (is_list(B), select(A, B, Rest), C = Rest), nth1(2, A, B, C),
                              (is_list(B), nth1(Place, B, A), C = Place), nth0(0, A, B, C),
                              (acyclic_term(A), flatten([A, [B]], C)), numlist(1, A, B),
                              transpose([A, [1, B]], C),
                              (bagof(A, B^( member(A-B, [1-k, 2-C]), A \== B ), All), C = All)
                            ])
    ).

query(Name, (Setup, attempt(limit(12, Call)))) :-
    random_between(0, 3, Length),
    length(Elements, Length),
    maplist(element(X, Y), Elements),
    random_member(End, [[], [], [], [], [], [], X, k]),
    append(Elements, End, List),
    random_member(Second, [1, 1, 2, k, X, Y, f(Y), [1, 2]]),
    random_member(Result, [Z, Z, Z, X, Y, [1|Z], []]),
    Call =.. [Name, List, Second, Result],
    random_member(Setup, [ true, true, dif(X, 1), freeze(Z, print(z)),
                           ( freeze(X, ( var(Y) -> print(x) ; print(y) )), dif(Z, []) ),
                           freeze(Y, ( print(y) ; print(again) ))
                         ]).

element(X, Y, Element) :-
    random_member(Element, [1, 1, 2, 2, 3, 12, k, f(1), X, Y]).
