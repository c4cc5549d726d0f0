:- module(fuzz_searches,
          [ check_searches/2            % +From, +To
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2]).
:- use_module('../../prolog/creek/optimiser/backend/linker', [linked_program/1]).
:- use_module('../../prolog/creek/optimiser/backend/output', [write_output/4]).
:- use_module('../../prolog/creek/optimiser/ir/program', [undo_rewrites/1]).
:- use_module('../../prolog/creek/optimiser/search/histories', [observed_history/5]).
:- use_module('../../prolog/creek/optimiser/search/rewrite', [apply_search/1]).
:- use_module('../../prolog/creek/optimiser/search/roles', [observed_roles/3]).
:- use_module('../../prolog/creek/optimiser/search/shapes',
              [phase/2, search_shape/2, shape_choice/2]).
:- use_module('../../prolog/creek/optimiser/source/loader', [load_program/1]).
:- use_module('../../prolog/creek/optimiser/source/settings', [use_settings/1]).
:- use_module('../../prolog/creek/optimiser/trials', [trial/2]).

/** <module> Holding learned searches to the promise, under random scorers

    swipl -g "check_searches(1, 100)" -t halt bench/fuzz/searches.pl

A seed makes a search over a random graph, in one of the shapes that people write, with errors
and endless goals on some of its edges, with dynamic edges, or with edges so slow that the two
searches take turns. Its control is random, even in which arguments it takes to be ground. The
output's first answer must be a written one from the same turn of the outer loop, and must come
whenever the written one does. Its other answers must be all the rest. A program that prints must
print just what it did as written.
*/

%!  check_searches(+From, +To) is semidet.
%
%   Prints a line for each difference, and then the totals. Fails if there is a difference.

check_searches(From, To) :-
    forall(between(From, To, Seed), once(check_seed(Seed))),
    maplist(get_flag, [fuzz_searches, fuzz_histories, fuzz_queries, fuzz_differences], Totals),
    format('~d learned searches (~d by layers), ~d queries compared, ~d differences~n', Totals),
    get_flag(fuzz_differences, 0).

count(Flag) :-
    flag(Flag, Count, Count + 1).

differs(Seed, What) :-
    format('seed ~d: ~q~n', [Seed, What]),
    count(fuzz_differences).

check_seed(Seed) :-
    set_random(seed(Seed)),
    format(atom(Module), 'searched_~d', [Seed]),
    ( maybe(0.08) -> Pace = 200 ; Pace = 1 ),
    program(Pace, Clauses),
    tmp_file_stream(Program, Out, [extension(pl)]),
    forall(member(Clause, [(:- module(Module, []))|Clauses]), format(Out, '~k .~n', [Clause])),
    close(Out),
    load_program(Program),
    use_settings([first, sampled(solve/4)]),
    findall(Query-Expected, ( query(Module, Query), written(Pace, Query, Expected) ), Cases),
    (   findall(Shape, search_shape(Module:solve/4, Shape), Shapes),
        random_member(Shape, Shapes),
        findall(Goal, member((_:Goal)-_, Cases), Goals),
        observed_roles(Shape, Goals, Roles)
    ->  random_control(Shape, Roles, Control),
        apply_search(learned(Shape, Control, 1, [])),
        load_output(Program),
        clause(Module:solve(_, _, _, _), (Ready, !, _)),
        ( Ready -> count(fuzz_searches) ; differs(Seed, 'the output runs as written') )
    ;   true
    ),
    forall(member(Query-Expected, Cases), agrees(Seed, Pace, Query, Expected)),
    undo_rewrites(0),
    unload_file(Program),
    delete_file(Program).

load_output(Program) :-
    linked_program(Linked),
    write_output(Linked, Program, Program, [_-Draft]),
    rename_file(Draft, Program),
    load_files(user:Program, [if(true)]).

:- multifile user:message_hook/3.

user:message_hook(_, warning, _).

query(Module, Module:Goal) :-
    between(1, 6, _),
    maplist(random_between(1, 7), [From, To]),
    random_member(Path, [_, _, _, _, [_, _|_], [n(To)|_], [_, n(1)|_]]),
    random_member(Target, [n(To), n(To), n(To), n(_), n(9)]),
    random_member(Name, [solve, solve, solve, first_solution]),
    Goal =.. [Name, n(From), Target, _, Path].

% Nothing is promised unless the written program gives its first answer, or fails, in good order.
written(Pace, Query, written(First, All)) :-
    answers(Pace * 20_000, Query, once(Query), First),
    ( answers(Pace * 20_000, Query, Query, Found) -> All = Found ; All = unknown ).

% Printed is the text of the whole run.
answers(Limit, Query, Goal, Answers-Printed) :-
    Inferences is Limit,
    with_output_to(string(Printed), trial(Inferences, findall(Query, Goal, Answers))).

agrees(Seed, Pace, Query, written(First-Printed, Rest)) :-
    (   answers(Pace * 5_000_000, Query, once(Query), Given-Printed),
        first_fits(First, Rest, Given),
        (   Rest = All-Text
        ->  answers(Pace * 20_000_000, Query, Query, Answers-Text),
            maplist(variants, [All, Answers], [Set, Set])
        ;   true
        )
    ->  count(fuzz_queries)
    ;   differs(Seed, Query)
    ).

first_fits([], _, []).
first_fits([_:Written], Rest, [_:Given]) :-
    (   functor(Written, first_solution, _)
    ->  Written =@= Given
    ;   arg(3, Written, Turn),
        arg(3, Given, Turn),
        ( Rest = All-_ -> once(( member(_:Answer, All), Answer =@= Given )) ; true )
    ).

variants(Terms, Set) :-
    maplist(variant_sha1, Terms, Hashes),
    sort(Hashes, Set).

random_control(Shape, Roles, control(Roles, way(layers, none), calls, scorer([], [], []))) :-
    observed_history(Shape, Roles, holds, _, _),
    count(fuzz_histories).
random_control(Shape, Seen, control(Roles, Way, Table, scorer(Features, Weights, Units))) :-
    maplist(random_roles, Seen, Roles),
    random_member(Order, [ depth_first, discrepancies(20), restarts(150), best_first(2),
                           best_first(98)
                         ]),
    random_member(Enough, [none, none, at_most(0), at_most(500), gains(1)]),
    Way = way(Order, Enough),
    random_member(Table, [none, calls, calls, states, sets]),
    findall(Operand,
            ( shape_choice(Shape, Choice),
              _{rule:Rule, head:Head, variables:Variables} :< Choice,
              phase(Head, Phase),
              (   nth1(Number, Variables, _), Operand = local(Rule, Number)
              ;   member(Operand, [here(Phase, 1), next(Phase, 1), given(Phase, 2)])
              )
            ),
            Operands),
    length(Features, 2),
    maplist(random_feature(Roles, Operands), Features),
    length(Weights, 2),
    maplist(random_between(-200, 200), Weights),
    random_member(Units, [[], [[-30.5, 1|Weights]]]).

random_roles(Phase-Seen, Phase-Roles) :-
    maplist(random_role, Seen, Roles).

random_role(Seen, Role) :-
    ( maybe(0.1) -> random_member(Role, [open, state, history, fixed]) ; Role = Seen ).

random_feature(Roles, Operands, Feature) :-
    random_member(A, Operands),
    random_member(B, Operands),
    random_member(Phase-_, Roles),
    random_member(Feature, [ value(part(1, n/1, A)), value(A), equal(A, B), length(A), ways(Phase),
                             count(unequal_places, [A, B]), count(missing_elements, [A, B]),
                             distance([part(1, n/1, A)], [part(1, n/1, B)]), exit(2, 1),
                             count(unequal_fronts, [A, B]),
                             count(total_worth, [A, constant([n(1)-0, n(2)-1]), constant(2)]),
                             count(chain_broken, [A, B, view(chains_of, B)]),
                             count(later_holders, [A, view(holders_of(0), B), A])
                           ]).

program(Pace, Clauses) :-
    (   Pace > 1
    ->  Declared-Odd = []-slow
    ;   random_member(Declared-Odd, [[]-0.06, []-0.06, [(:- dynamic(edge/2))]-0.02])
    ),
    findall(Edge,
            ( between(1, 7, From), between(1, 7, To), maybe(0.3), edge(Odd, From, To, Edge) ),
            Edges),
    (   maybe(0.25)
    ->  situations([Solve|Search])
    ;   findall(Rules, search(Rules), Searches),
        random_member(Search, Searches),
        findall(Top, top(Top), Tops),
        random_member(Solve, Tops)
    ),
    append([ Declared, [(first_solution(A, B, C, D) :- solve(A, B, C, D), !), Solve], Search,
             [edge(n(1), n(2))|Edges], [(endless :- endless, fail)],
             [ (absent(X, List) :- \+ memberchk(X, List)),
               (unlike(X, List) :- foreach(member(Y, List), Y \== X))
             ]
           ],
           Clauses).

edge(Odd, From, To, (edge(n(From), n(To)) :- Body)) :-
    (   Odd == slow
    ->  Body = (\+ ( between(1, 30_000, Count), Count < 0 ))
    ;   maybe(Odd)
    ->  random_member(Body, [endless, atom_length(_, _), between(1, inf, _), dif(_, a)])
    ;   Body = true
    ).

% Some of these look at more of a history than the set of what holds in it.
situations([ (solve(A, B, Turn, S) :- between(0, 5, Turn), past(Turn, S), holds(at(B), S), Test),
             past(0, start),
             (past(N, do(Act, S)) :- N > 0, M is N - 1, past(M, S), possible(Act, S)),
             (possible(go(X, Y), S) :- holds(at(X), S), edge(X, Y), Condition),
             holds(at(n(1)), start),
             holds(at(Y), do(go(_, Y), _)),
             (holds(been(X), do(go(X, _), _)) :- X @< n(5)),
             (holds(F, do(_, S)) :- Lasting)
           ]) :-
    random_member(Test, [ holds(been(A), S), holds(been(A), S), \+ holds(been(A), S),
                          S = do(_, do(go(A, _), _)), ( once(holds(been(Z), S)), Z = A )
                        ]),
    random_member(Condition, [ true, true, \+ holds(been(Y), S), S \= do(go(Y, _), _),
                               ( holds(been(W), S) -> W \== Y ; true )
                             ]),
    random_member(Lasting, [ ( holds(F, S), F \= at(_) ), ( holds(F, S), \+ F = at(_) ),
                             ( F = been(_), holds(F, S) ), ( F = been(V), nonvar(V), holds(F, S) ),
                             ( \+ F = at(_), holds(F, S) )
                           ]).

top((solve(A, B, 4, Path) :- go(A, B, 4, Path))).
top((solve(A, B, 4, Path) :- go(A, B, 4, Path), length(Path, Length), Length mod 2 =:= 0)).
top((solve(A, B, Depth, Path) :- between(0, 4, Depth), go(A, B, Depth, Path))).
top((solve(A, B, Depth, Path) :- between(0, 5, Depth), write(>), go(A, B, Depth, Path),
                                 Path \= [_], length(Path, Length), write(Length))).
top((solve(A, B, Turn, Path) :- between(2, 4, Turn),
                                ( Turn == 3 -> Path = [] ; go(A, B, Turn, Path) ))).
top((solve(A, B, 4, Path) :- go(A, B, 4, Path), !)).
top((solve(A, B, Turn, Path) :- ( Turn = 1, go(A, B, 2, Path) ; Turn = 2, go(B, A, 4, Path) ))).

search([ go(B, B, _, []),
         (go(A, B, N, [C|P]) :- N > 0, edge(A, C), M is N - 1, go(C, B, M, P))
       ]).
search([ (go(B, B, _, []) :- !),
         (go(A, B, N, [C|P]) :- N > 0, M is N - 1, edge(A, C), go(C, B, M, P)),
         (go(A, B, N, [back(C)|P]) :- N > 1, M is N - 2, edge(C, A), !, go(C, B, M, P))
       ]).
search([ (go(A, B, N, P) :- visit(A, B, N, [A], P)),
         (visit(A, B, N, Seen, P) :-
              (   A == B
              ->  P = Seen
              ;   N > 0, edge(A, C), \+ memberchk(C, Seen), M is N - 1, visit(C, B, M, [C|Seen], P)
              ))
       ]).
search([ (go(A, B, N, P) :- visit(A, B, N, [A], P)),
         Last,
         (visit(A, B, N, Seen, P) :- N > 0, edge(A, C), Test, M is N - 1,
                                     visit(C, B, M, [C|Seen], P))
       ]) :-
    member(Last, [ visit(E, E, _, Path, Path), (visit(E, E, 0, Path, Path) :- !),
                   (visit(E, E, _, Path, Out) :- \+ memberchk(n(1), Path), !, reverse(Path, Out))
                 ]),
    random_member(Test, [ \+ member(C, Seen), absent(C, Seen), ( \+ member(C, Seen), ! ),
                          ( member(C, Seen) -> N > 2 ; true ), ( last(Seen, Old), Old \== C ),
                          unlike(C, Seen)
                        ]).
search([ (go(A, B, N, P) :- trail([A], B, N, P)),
         trail([B|Earlier], B, _, [B|Earlier]),
         (trail([A|Earlier], B, N, P) :- N > 0, edge(A, C), not(member(C, Earlier)), M is N - 1,
                                         trail([C, A|Earlier], B, M, P))
       ]).
search([ (go(B, B, N, []) :- write(N)),
         (go(A, B, N, [C|P]) :- N > 0, edge(A, C), M is N - 1, go(C, B, M, P), write(C))
       ]).
search([ go(B, B, _, []),
         (go(A, B, N, [C|P]) :- N > 0, edge(A, C), arrive(C, B, N, P)),
         (arrive(C, B, N, P) :- M is N - 1, ( var(P), go(C, B, M, P) ; P = [_|Q], go(C, B, M, Q) ))
       ]).
search([ go(B, B, _, []),
         (go(A, B, N, P) :- N > 0, edge(A, C), M is N - 1, go(C, B, M, Q),
                            \+ member(A, Q), P = [C|Q])
       ]).
search([ (go(A, B, N, P) :- past(N, A, P), P = [B|_]),
         past(0, A, [A]),
         (past(N, A, [C, B|P]) :- N > 0, M is N - 1, past(M, A, [B|P]), edge(B, C))
       ]).
search([ (go(A, B, _, [B]) :- edge(A, B)),
         (go(A, B, N, P) :- N > 1, M is N // 2, edge(C, _), go(A, C, M, Q),
                            go(C, B, 1, R), append(Q, R, P))
       ]).
search([ go(B, B, _, []),
         (go(A, B, N, [C|P]) :- N > 0, edge(A, C), M is N - 1, go(C, B, M, P), !)
       ]).
