:- module(creek_compiler_faults,
          [ safely_compiled/2           % +Clause, -SafeClause
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, include/3, maplist/2]).
:- use_module('../analysis/arithmetic', [comparison/1]).
:- use_module('../ir/goals',
              [conjuncts/2, is_match/1, occurs_in/2, variables_outside/3, variables_within/3]).
:- use_module('../ir/predicates', [system_goal/2]).

/** <module> Keeping clear of two faults in SWI-Prolog's compiler

Both take a variable that no goal has yet been given, so we give it to one first.

  - In 9.0.4 and 9.2.9, `p(_) :- \+ \+ h(X, _), h(X, X).` calls h/2 last with two
    different variables. X may also come from the caller's last call.
  - With the `optimise` flag, a test such as `var(X)` on it is compiled away.
    Generated clauses with one have lost answers, or crashed 9.0.4.
*/

%!  safely_compiled(+Clause, -SafeClause) is det.

safely_compiled(Clause, Safe) :-
    Clause =.. [Neck, Head, Body],
    phrase(( repeated(Body), tested_first(Body, Head, _) ), Risky),
    term_variables(Risky, Variables),
    (   Variables == []
    ->  Safe = Clause
    ;   system_goal(term_variables(Variables, _), Touch),
        after_matches(Body, Touch, Touched),
        Safe =.. [Neck, Head, Touched]
    ).

% The compiler makes these a part of the head, so that no frozen goal wakes before them.
after_matches(Body, Goal, New) :-
    (   nonvar(Body),
        Body = (Match, Rest),
        is_match(Match)
    ->  New = (Match, Later),
        after_matches(Rest, Goal, Later)
    ;   New = (Goal, Body)
    ).

% The variables that a test may be the first to see. Given has those certainly seen.
tested_first(Goal, Given0, Given) -->
    (   { \+ compound(Goal) }
    ->  { Given = Given0 }
    ;   { Goal = _:Inner }
    ->  tested_first(Inner, Given0, Given)
    ;   { Goal = (A, B) ; Goal = (A -> B) ; Goal = (A *-> B) }
    ->  tested_first(A, Given0, Middle),
        tested_first(B, Middle, Given)
    ;   { Goal = (A ; B) }
    ->  tested_first(A, Given0, GivenA),
        tested_first(B, Given0, GivenB),
        { variables_within(GivenA, GivenB, Given) }
    ;   { Goal = (\+ Inner) }
    ->  tested_first(Inner, Given0, _),
        { Given = Given0 }
    ;   { inline_test(Goal, Given0) }
    ->  { variables_outside(Goal, Given0, New), Given = New-Given0 },
        New
    ;   { Given = Goal-Given0 }
    ).

inline_test(Goal, Given) :-
    (   Goal = (A = B)
    ->  var(A),
        var(B),
        variables_within(A-B, Given, [])
    ;   compound_name_arity(Goal, Name, _),
        memberchk(Name, [ ==, \==, var, nonvar, integer, float, number, rational, atom, atomic,
                          string, compound, callable
                        ])
    ).

% The variables that are two arguments of a goal that could be the last.
repeated(Goal) -->
    (   { \+ compound(Goal) }
    ->  []
    ;   { Goal = (Before, Rest), conjuncts(Rest, Later), maplist(==(true), Later) }
    ->  repeated(Before)                % compiling arithmetic also drops `true`
    ;   { Goal = (First, Last) ; Goal = (First -> Last) ; Goal = (First *-> Last) }
    ->  { phrase(repeated(Last), Variables),
          conjuncts(First, Earlier),
          include(evaluates, Earlier, Numeric),
          variables_outside(Variables, Numeric, Unsure)
        },
        Unsure
    ;   { Goal = _:Last }
    ->  repeated(Last)
    ;   { Goal = (A ; B) }
    ->  foldl(repeated, [A, B])
    ;   { compound_name_arguments(Goal, _, Arguments) },
        twice(Arguments)
    ).

% Its variables are bound once it has succeeded.
evaluates(Goal) :-
    ( comparison(Goal) ; subsumes_term(_ is _, Goal) ),
    !.

twice([]) -->
    [].
twice([Argument|Arguments]) -->
    ( { var(Argument), occurs_in(Arguments, Argument) } -> [Argument] ; [] ),
    twice(Arguments).
