:- module(creek_inlining,
          [ calls_inlined/2             % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module('../../analysis/call_graph', [mutates_terms/0]).
:- use_module('../../analysis/effects', [meets_redefinition/1, recursion/2]).
:- use_module('../../analysis/exposure', [strictest_context/2]).
:- use_module('../../ir/bodies', [body_goal/3, clause_goal/2, control_parts/4]).
:- use_module('../../ir/goals',
              [ conjunction/2, conjuncts/2, cuts/1, goal_form/3, variables_outside/3,
                variables_within/3
              ]).
:- use_module('../../ir/names', [merged_names/4]).
:- use_module('../../ir/predicates', [predicate_clauses/2, tabled/1, written_predicate/1]).
:- use_module('../../ir/program', [added_predicate/2]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../../profile/profile', [is_busy/1]).
:- use_module('../specialiser/callees', [readable_callee/3]).
:- use_module('../specialiser/reduction', [entered/6, other_parts/3, sequence/2]).
:- use_module('../specialiser/specialisations', [within_pattern_size/1]).

/** <module> Inlining small predicates

    larger(X, Y, X) :- X >= Y, !.
    larger(_, Y, Y).

turns `larger(A, B, Most)` into `( A >= B -> Most = A ; Most = B )`. Of a predicate that is
large or recursive, a first clause that only tests a type and cuts is inlined by itself.
*/

%!  calls_inlined(+Predicate, -Rewrite) is semidet.

calls_inlined(Predicate, rewrite(_, Predicate, [define(Predicate, New)], Assumptions)) :-
    is_busy(Predicate),
    \+ mutates_terms,
    \+ tabled(Predicate),
    \+ strictest_context(Predicate, exact),
    predicate_clauses(Predicate, Clauses),
    foldl(inlined_clause, Clauses, New, Callees, []),
    Callees \== [],
    findall(rules(Callee), ( member(Callee, Callees), written_predicate(Callee) ), Assumptions).

% Where static code may change, the test for that would cost more than the call.
inlined_clause(Clause, New) -->
    { Clause = clause(Head, Neck, Body, origin(Predicate, Number, Line, Given)),
      Predicate = Module:_
    },
    (   { meets_redefinition(Clause) }
    ->  { New = Clause }
    ;   { threshold(inlining_depth, Depth) },
        { phrase(inlined(Depth, Module, [Head, Neck], Body, Inlined), Taken),
          maplist(arg(4), Taken, Origins),
          maplist(arg(1), Origins, Callees),
          maplist(arg(4), Origins, Lists),
          append(Lists, Others)
        },
        Callees,
        { merged_names(Given, Others, Head-Neck-Inlined, Names),
          New = clause(Head, Neck, Inlined, origin(Predicate, Number, Line, Names))
        }
    ).

% Lists the clauses that it takes. Seen is as in reduction.pl.

inlined(Depth, Module, Seen, Body, New) -->
    { conjuncts(Body, Goals) },
    inlined_goals(Goals, Depth, Module, Seen, News),
    { conjunction(News, Joined), conjuncts(Joined, Flat), sequence(Flat, New) }.

inlined_goals([], _, _, _, []) -->
    [].
inlined_goals([Goal|Later], Depth, Module, Seen, [New|News]) -->
    (   { control_parts(Goal, _, _, _), goal_form(Module, Goal, nested(Parts, New)) }
    ->  foldl(inlined_part(Depth, Module, Later-Seen, Parts), Parts)
    ;   { Depth > 0, inlined_call(Module, Seen, Goal, Clauses, Code, Whole) }
    ->  Clauses,
        (   { Whole == true }
        ->  { Deeper is Depth - 1, variables_within(Code, Later, Kept) },
            inlined(Deeper, Module, Kept-Seen, Code, New)
        ;   { New = Code }
        )
    ;   { New = Goal }
    ),
    inlined_goals(Later, Depth, Module, done(New)-Seen, News).

inlined_part(Depth, Module, Seen, Parts, part(_, Goal, New)) -->
    { other_parts(New, Parts, Others) },
    inlined(Depth, Module, Others-Seen, Goal, New).

inlined_call(Module, Seen, Call, Clauses, Code, Whole) :-
    strip_module(Module:Call, Owner, Goal),
    goal_form(Owner, Goal, Form),
    (   Form = rules(Callee)
    ->  is_busy(Callee)
    ;   Form = facts(Callee),
        predicate_property(Owner:Goal, number_of_clauses(1))
    ),
    ( added_predicate(Callee, _) -> \+ tabled(Callee) ; readable_callee(Owner, Goal, Callee) ),
    \+ strictest_context(Callee, exact),
    predicate_clauses(Callee, Clauses),
    Clauses \= [clause(_, ssu(_), _, _)|_],
    (   recursion(Callee, []),
        small(Clauses),
        whole_code(Clauses, Module, Seen, Goal, Code)
    ->  Whole = true
    ;   Clauses = [First, _|_],
        small([First]),
        guarded_clause(Module, Seen, Goal, First, [], Tests, Then),
        maplist(tests_type(Module), Tests),
        \+ ( body_goal(Module, Then, Inner:Other), goal_form(Inner, Other, rules(_)) ),
        conjunction(Tests, If),
        ( Tests == [] -> Code = Then ; Code = (If -> Then ; Call) ),
        Whole = false
    ).

small(Clauses) :-
    threshold(inlined_goals, Most),
    findall(clause, ( member(Clause, Clauses), clause_goal(Clause, _) ), Goals),
    length(Goals, Count),
    Count =< Most,
    forall(member(clause(Head, _, Body, _), Clauses), within_pattern_size(Head-Body)).

tests_type(Module, Test) :-
    compound(Test),
    compound_name_arity(Test, Name, 1),
    memberchk(Name, [var, nonvar, atom, atomic, number, integer, float, string]),
    goal_form(Module, Test, library(system)).

% Two equations would wake a waiting goal between them, where a head binds all at once.
whole_code([Clause], Module, Seen, Goal, Code) :-
    entered(Module, Goal, Seen, Clause, Equations, Goals),
    Equations \= [_, _|_],
    append(Equations, Goals, All),
    sequence(All, Code),
    \+ cuts(Code),
    !.
whole_code(Clauses, Module, Seen, Goal, Code) :-
    branches(Clauses, Module, Seen, Goal, Code).

branches([], _, _, _, fail).
branches([Clause|Clauses], Module, Seen, Goal, Code) :-
    (   \+ entered(Module, Goal, Seen, Clause, _, _)
    ->  branches(Clauses, Module, Seen, Goal, Code)
    ;   guarded_clause(Module, Seen, Goal, Clause, Equations, Tests, Then)
    ->  append(Equations, Tests, Condition),
        (   Condition == []
        ->  Code = Then
        ;   conjunction(Condition, If),
            branches(Clauses, Module, Seen, Goal, Else),
            Code = (If -> Then ; Else)
        )
    ;   Clauses == [],
        branch(Module, Seen, Goal, Clause, Equations, Goals, Outputs),
        append([Equations, Outputs, Goals], All),
        sequence(All, Code),
        \+ cuts(Code)
    ).

guarded_clause(Module, Seen, Goal, Clause, Equations, Tests, Then) :-
    branch(Module, Seen, Goal, Clause, Equations, Goals, Outputs),
    once(append(Tests, [!|Rest], Goals)),
    append(Outputs, Rest, After),
    \+ ( ( member(Other, Tests) ; member(Other, Rest) ), cuts(Other) ),
    sequence(After, Then).

% Another branch may bind the fresh variables of Goal otherwise, so Outputs bind them in the run.
branch(Module, Seen, Goal, Clause, Equations, Goals, Outputs) :-
    variables_within(Goal, Seen, Known),
    variables_outside(Goal, Seen, Fresh),
    copy_term(Known-Fresh-Goal, Known-Values-Renamed),
    entered(Module, Renamed, Seen, Clause, Found, Goals),
    Found \= [_, _|_],
    Equations = Found,
    foldl(output(Seen-Fresh), Fresh, Values, Outputs, []).

output(Taken, Variable, Value) -->
    (   { variables_outside(Value, Taken, [Own]), Own == Value }
    ->  { Value = Variable }
    ;   [Variable = Value]
    ).
