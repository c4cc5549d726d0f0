:- module(fuzz_joins,
          [ generated_case/3            % +Seed, -Clauses, -Goals
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2]).

/** <module> Joins over static and dynamic tables, whose callers print, assert and retract */

%!  generated_case(+Seed, -Clauses:list, -Goals:list) is det.

generated_case(Seed, Clauses, [main|Goals]) :-
    set_random(seed(Seed)),
    findall(Row, ( table(Table), between(1, 7, _), row(Table, Row) ), Rows),
    findall((:- dynamic(Table)), ( table(Table), Table \== s/2 ), Declarations),
    findall(Rule, ( member(Name, [j, k, l]), join_rule(Name, Rule) ), Rules),
    findall(Caller, ( between(1, 4, _), caller(Caller) ), Callers),
    comma_list(Work, Callers),
    random_member(Body, [Work, Work, catch(Work, error(Formal, _), print(Formal))]),
    random_member(Tabling, [[], [], [(:- table(k/2))], [(:- table(j/2 as opaque))]]),
    append([Declarations, Tabling, Rows, Rules, [(main :- Body)]], Clauses),
    findall(Goal, ( between(1, 4, _), ( change(Goal) ; Goal = main ; Goal = l(_, _) ) ), Goals).

table(a/2).
table(b/2).
table(c/1).
table(h/1).
table(s/2).

row(h/1, h(Term)) :-
    !,
    random_member(Functor, [at/2, at/2, on/1]),
    row(Functor, Term).
row(Name/Arity, Row) :-
    length(Values, Arity),
    maplist(random_between(0, 3), Values),
    Row =.. [Name|Values].

join_rule(Name, (Head :- Body)) :-
    Head =.. [Name, X, Y],
    ( true ; maybe(0.25) ),
    random_between(2, 5, Length),
    length(Goals, Length),
    foldl(join_goal(Name, [X, Y, _, _]), Goals, [], _),
    comma_list(Body, Goals).

join_goal(Name, Variables, Goal, Seen0, Seen) :-
    maplist(pick(Variables), [X, Y]),
    (   Seen0 \== [],
        maybe(0.35)
    ->  maplist(pick(Seen0), [A, B]),
        random_member(Goal, [ A < B, A \== B, A = B, X = A, \+ c(A), X is A + B, once(b(A, X)),
                              \+ ( a(A, Z), s(Z, B) ), aggregate_all(count, b(A, _), X),
                              assertion(A \== 9), debug(fuzz, '~w', [A]), distinct(X, b(A, X)),
                              foreach(a(A, Z), Z \== B)
                            ])
    ;   memberchk(Name-Inner, [j-c(X), k-j(X, Y), l-k(X, Y)]),
        random_member(Goal, [ a(X, Y), a(X, Y), b(X, Y), b(X, 1), c(X), s(X, Y), Inner,
                              member(X, [2, 0, 2, 1]), h(at(X, Y)), h(on(X))
                            ])
    ),
    term_variables(Seen0-Goal, Seen).

pick(Terms, Term) :-
    random_member(Term, Terms).

caller(Goal) :-
    random_member(Name, [j, k, l]),
    random_member(X, [_, _, _, 1]),
    Join =.. [Name, X, Y],
    change(Change),
    Show = print(X-Y),
    random_member(Goal,
                  [ ( findall(X-Y, Join, L), print(L) ),
                    ( findall(Y, ( Join, c(Y) ), L), print(L) ),
                    ( aggregate_all(count, ( Join, c(Y) ), N), print(N) ),
                    forall(Join, Show),
                    forall(( Join, c(Y) ), Show),
                    forall(limit(9, Join), ( Show, Change )),
                    forall(Join, ( Show, ( Y == 1 -> retractall(c(X)) ; true ) )),
                    ( Join, Show, fail ; true ),
                    ( Join, Show, retract(b(Y, _)), fail ; true ),
                    ( Join -> Show ; true ),
                    ( \+ Join -> write(none) ; true ),
                    catch(( findall(Y, Join, L), print(L) ), error(E, _), print(E)),
                    catch(forall(Join, ( Y > 2 -> throw(big(X)) ; Show )), big(B), print(B)),
                    Change
                  ]).

change(Change) :-
    random_member(Table, [a/2, b/2, c/1, h/1]),
    row(Table, Row),
    Row =.. [Name, _|Rest],
    random_member(Odd, [_, 1.0, f(1), word, at(word, 1), on(_)]),
    Strange =.. [Name, Odd|Rest],
    (   maybe(0.7)
    ->  random_member(Change, [assertz(Row), asserta(Row), retractall(Row)])
    ;   random_member(Change,
                      [ assertz(Strange), asserta((Row :- write(ran))),
                        assertz((Row :- retractall(a(0, _)))), ( abolish(Table), assertz(Row) )
                      ])
    ).
