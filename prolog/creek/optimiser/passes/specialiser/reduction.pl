:- module(creek_reduction,
          [ evaluated/4,                % +Module, +Goal, ?Seen, -Goals
            settled/1,                  % ?Test
            entered/6,                  % +Home, +Goal, ?Seen, +Clause, -Equations, -Goals
            other_parts/3,              % ?New, +Parts, -Others
            sequence/2                  % +Goals, -Body
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/5]).
:- use_module('../../analysis/arithmetic', [comparison/1]).
:- use_module('../../ir/goals',
              [conjunction/2, conjuncts/2, goal_form/3, occurs_in/2, variables_within/3]).
:- use_module(placing, [placed/4]).
:- use_module(specialisations, [within_pattern_size/1]).

/** <module> Doing now what does not depend on the run

Seen holds the variables that may be bound, aliased or constrained at some point of a
clause. Any other is _fresh_ there, and may be bound once and for all:

    ?- evaluated(user, f(X, Y) = f(a, b), [Y], Goals).
    X = a, Goals = [Y = b].

Seen grows as Latest-Earlier, where Latest is done(Goal) for a goal that has succeeded.
*/

% Binds fresh variables, so that only Equations are left of unifying Left and Right.
equations(Left, Right, Seen, Equations) :-
    term_variables(Seen, Variables),
    phrase(unified(Variables, Left, Right), Found),
    exclude(holds, Found, Equations).

holds(Left = Right) :-
    Left == Right.

unified(Seen, Left, Right) -->
    (   { Left == Right }
    ->  []
    ;   { bound_now(Seen, Left, Right) ; bound_now(Seen, Right, Left) }
    ->  []
    ;   { var(Left) }
    ->  [Left = Right]
    ;   { var(Right) }
    ->  [Right = Left]
    ;   { compound(Left),
          compound(Right),
          compound_name_arguments(Left, Name, Lefts),
          compound_name_arguments(Right, Name, Rights)
        },
        foldl(unified(Seen), Lefts, Rights)
    ).

bound_now(Seen, Variable, Term) :-
    var(Variable),
    \+ occurs_in(Seen, Variable),
    within_pattern_size(Term),
    unify_with_occurs_check(Variable, Term).

%!  evaluated(+Module, +Goal, ?Seen, -Goals:list) is semidet.
%
%   Goals are what is left of the built-in Goal: none, `fail` or an equation. Fails if
%   it must wait for the run.

evaluated(Module, Goal, Seen, Goals) :-
    callable(Goal),
    outcome(Goal, Seen, Outcome),
    goal_form(Module, Goal, library(system)),
    !,
    Outcome = (Left = Right),
    (   equations(Left, Right, Seen, Equations)
    ->  % Two would wake a waiting goal between them.
        Equations \= [_, _|_],
        Goals = Equations
    ;   Goals = [fail]
    ).

outcome(true, _, true = true).
outcome(Left = Right, _, Left = Right).
outcome(Term =.. List, Seen, Parts = List) :-
    plain_term(Term),
    '$skip_list'(_, List, Tail),
    ( Tail == [] -> true ; var(Tail), variables_within(Tail, Seen, []) ),
    \+ List \= [_|_],
    Term =.. Parts.
outcome(Term =.. List, _, Term = Built) :-
    is_list(List),
    List = [Name, _|_],
    atom(Name),
    Built =.. List.
outcome(functor(Term, Name, Arity), _, Name-Arity = Own-Count) :-
    plain_term(Term),
    functor(Term, Own, Count).
outcome(arg(Position, Term, Argument), _, Argument = Own) :-
    integer(Position),
    Position > 0,
    compound(Term),
    arg(Position, Term, Own).
outcome(number(Value), Seen, true = true) :-
    computed(Seen, Value).
outcome(Test, _, Truth = true) :-
    settled(Test),
    ( call(Test) -> Truth = true ; Truth = false ).

computed(Latest-Earlier, Value) :-
    (   subsumes_term(done(_ is _), Latest),
        Latest = done(Result is _),
        Result == Value
    ->  true
    ;   nonvar(Earlier),
        computed(Earlier, Value)
    ).

plain_term(Term) :-
    ( compound(Term) -> \+ compound_name_arity(Term, _, 0) ; nonvar(Term) ).

%!  settled(?Test) is semidet.
%
%   No binding can change what the built-in Test does.

settled(Test) :-
    compound(Test),
    compound_name_arguments(Test, Name, Arguments),
    (   Arguments = [Term]
    ->  nonvar(Term),
        memberchk(Name, [ var, nonvar, atom, atomic, number, integer, float, string, compound,
                          callable
                        ])
    ;   Arguments = [Left, Right],
        (   memberchk(Name, [==, \==, \=])
        ->  ?=(Left, Right)
        ;   comparison(Test),
            integer(Left),
            integer(Right)
        )
    ).

%!  entered(+Home, +Goal, ?Seen, +Clause, -Equations:list, -Goals:list) is semidet.
%
%   A call of Goal in the module Home enters Clause by Equations, and then runs Goals.
%   Fails if it is known to fail there before it binds anything. Binds fresh variables.

entered(Home, Goal, Seen, Clause, Equations, Goals) :-
    Clause = clause(Head, _, Body, origin(Module:_, _, _, _)),
    placed(Module, Home, Body, Placed),
    equations(Head, Goal, Seen, Equations),
    conjuncts(Placed, All),
    ( Equations == [] -> after_tests(All, Home, Seen, Goals) ; Goals = All ).

after_tests([], _, _, []).
after_tests([Goal|Goals], Module, Seen, Rest) :-
    (   evaluated(Module, Goal, Seen, Left),
        Left \= [_ = _]
    ->  Left == [],
        after_tests(Goals, Module, Seen, Rest)
    ;   Rest = [Goal|Goals]
    ).

%!  other_parts(?New, +Parts:list, -Others:list) is det.
%
%   Others are the Parts (see goal_form/3) but the one that is to become New. They count as
%   seen there: within a branch, only the variables that it has to itself are fresh.

other_parts(New, Parts, Others) :-
    exclude(gives(New), Parts, Others).

gives(New, part(_, _, Own)) :-
    Own == New.

%!  sequence(+Goals:list, -Body) is det.
%
%   As conjunction/2, without `true`. It is no bare if-then, which `;` would give an else.

sequence(Goals, Body) :-
    exclude(==(true), Goals, Needed),
    conjunction(Needed, Joined),
    (   ( subsumes_term((_ -> _), Joined) ; subsumes_term((_ *-> _), Joined) )
    ->  Body = (Joined ; fail)
    ;   Body = Joined
    ).
