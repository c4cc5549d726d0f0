:- module(fuzz_premises,
          [ generated_case/3            % +Seed, -Clauses, -Goals
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2, random_permutation/2]).

/** <module> Backward chainers with two recursive calls, asked for all answers in any order

Some orders of their goals never end.
*/

%!  generated_case(+Seed, -Clauses:list, -Goals:list) is det.

generated_case(Seed, Clauses, [any_order(Samples)|Goals]) :-
    set_random(seed(Seed)),
    findall(Axiom, ( between(1, 25, _), axiom(Axiom) ), Axioms),
    random_member(Extra, [[], [], [Minor = Same], [axiom(_, Premise)], [down(Depth, _)]]),
    % Finding out that an order is endless takes a second.
    ( maybe(0.05) -> Descent = [down(Level, Depth)] ; Descent-Level = []-s(Depth) ),
    random_member(Same, [_, a]),
    append([Descent, [proof(Depth, Minor, Premise), proof(Depth, Major, if(Premise, F))], Extra],
           Steps),
    comma_list(Body, Steps),
    random_permutation([ (proof(_, Name, Formula) :- axiom(Name, Formula)),
                         (proof(Level, mp(Minor, Major), F) :- Body)
                       ],
                       Rules),
    append([[any_order(_), down(s(N), N)], Rules, Axioms], Clauses),
    findall(proof(s(s(0)), _, Sample), between(1, 4, Sample), Samples),
    findall(( findall(Proof-Goal, proof(Limit, Proof, Goal), All), msort(All, Sorted),
              print(Sorted), fail
            ),
            ( member(Limit, [0, s(0), s(s(0))]), member(Goal, [5, 9, if(_, 3), _]) ),
            Goals).

axiom(axiom(Name, Formula)) :-
    random_member(Name, [a, b, c]),
    maplist(random_between(1, 15), [A, B]),
    random_member(Formula, [A, if(A, B), if(A, B), if(A, if(B, A))]).
