:- module(creek_constraints,
          [ plain_arithmetic/2          % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module('../../runtime/integers', []).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [list_to_set/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../analysis/call_graph', [predicate_use/2]).
:- use_module('../../analysis/types', [wakes_nothing/3]).
:- use_module('../../ir/bodies', [map_clause/3]).
:- use_module('../../ir/goals', [conjunction/2, goal_form/3]).
:- use_module('../../ir/predicates', [predicate_clauses/2]).
:- use_module('../../profile/profile', [is_busy/1]).

/** <module> Constraints on integers as plain arithmetic

    X #\= Y + 1    becomes    ( integer(X), integer(Y) -> X =\= Y + 1 ; X #\= Y + 1 )

library(clpfd) expands most of its comparisons like this as it loads them, and so those
of an output too. This pass does the same for the rest.
*/

%!  plain_arithmetic(+Predicate, -Rewrite) is semidet.

plain_arithmetic(Predicate, rewrite(_, Predicate, [define(Predicate, New)], [])) :-
    is_busy(Predicate),
    \+ current_prolog_flag(clpfd_monotonic, true),
    once(predicate_use(Predicate, use(library(clpfd, _), _, _))),
    predicate_clauses(Predicate, Clauses),
    maplist(map_clause(guarded), Clauses, New),
    New \=@= Clauses.

guarded(Module, Goal, (Test -> Plain ; Goal)) :-
    goal_form(Module, Goal, library(clpfd)),
    once(phrase(plain(Goal, Plain), Found)),
    list_to_set(Found, Tests),
    conjunction(Tests, Test).

%   plain(+Constraint, -Goal)//: Goal does the work of Constraint after the tests listed.

plain(Constraint, Goal) -->
    { Constraint =.. [Name, Left, Right],
      relation(Name, Comparison),
      \+ expanded_by_library(Constraint)
    },
    (   { Name == (#=), ( Left-Right = Result-Value ; Right-Left = Result-Value ), var(Result) }
    ->  expression(Value),
        result(Result),
        { Goal = (Result is Value) }
    ;   expression(Left),
        expression(Right),
        { Goal =.. [Comparison, Left, Right] }
    ).
plain(clpfd_equal(Left, Right), Goal) -->
    plain(#=(Left, Right), Goal).
plain(clpfd_geq(Left, Right), Goal) -->
    plain(#>=(Left, Right), Goal).
plain(in(Value, Domain), (Low =< Value, Value =< High)) -->
    { subsumes_term('..'(_, _), Domain), \+ ground(Domain), Domain = '..'(Low, High) },
    foldl(operand, [Value, Low, High]).
plain(element(Index, List, Value), (Index >= 1, lists:nth1(Index, List, Value))) -->
    operand(Index),
    [creek_runtime_integers:integers(List)],
    result(Value).
plain(sum(List, Name, Value), (lists:sum_list(List, Sum), Goal)) -->
    { atom(Name), relation(Name, Comparison) },
    [creek_runtime_integers:integers(List)],
    (   { Name == (#=), var(Value) }
    ->  result(Value),
        { Goal = (Value = Sum) }
    ;   expression(Value),
        { Goal =.. [Comparison, Sum, Value] }
    ).
plain(Constraint, creek_runtime_integers:all_differ(List)) -->
    { Constraint = all_different(List) ; Constraint = all_distinct(List) },
    [creek_runtime_integers:integers(List)].

relation(#=, =:=).
relation(#\=, =\=).
relation(#<, <).
relation(#>, >).
relation(#=<, =<).
relation(#>=, >=).

expanded_by_library(Constraint) :-
    Constraint \= #\=(_, _),
    \+ ( sub_term(Term, Constraint), compound(Term), ( Term = _ div _ ; Term = _ rem _ ) ).

% A constrained variable stays with the library, which wakes its constraints in its own order.
result(Variable) -->
    (   { var(Variable) }
    ->  { wakes_nothing(Variable, integer(Variable), Test) },
        [Test]
    ;   { integer(Variable) }
    ).

operand(Term) -->
    ( { var(Term) } -> [integer(Term)] ; { integer(Term) } ).

% Only these mean just what they do to is/2, which raises an error where a constraint fails.
expression(Term) -->
    (   { compound(Term) }
    ->  { compound_name_arguments(Term, Name, Arguments), length(Arguments, Arity) },
        foldl(expression, Arguments),
        (   { memberchk(Name/Arity, [(+)/2, (-)/2, (*)/2, (-)/1, abs/1, min/2, max/2]) }
        ->  []
        ;   { memberchk(Name, [//, div, mod, rem]), Arguments = [_, Divisor] },
            ( { integer(Divisor) } -> { Divisor =\= 0 } ; [Divisor =\= 0] )
        )
    ;   operand(Term)
    ).
