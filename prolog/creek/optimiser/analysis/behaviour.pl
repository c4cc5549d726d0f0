:- module(creek_behaviour,
          [ goal_behaviour/5            % +Module, ?Goal, +Types, -Exit, -Flags
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, nth1/3, same_length/2]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module(library_goals, [library_goal//2]).
:- use_module('../cache', [memo/3]).
:- use_module('../ir/goals',
              [closure_goal/3, goal_form/3, marked_conjuncts/3, quantified/3, variables_outside/3]).
:- use_module(facts, [column_types/2, dynamic_table/1, field_types/4]).
:- use_module(flags, [all_but//2, needs_inner/2, single_answer//1, without_choices//1]).
:- use_module(summaries, [summary/6]).
:- use_module(types,
              [ constrain/2, ground_type/1, join/3, open_variables/2, set_type/2, term_type/2,
                unify_types/2
              ]).

/** <module> How a goal without side effects behaves in a calling pattern

An abstract interpreter over the types of types.pl, which finds the flags of flags.pl.

    ?- goal_behaviour(user, member(X, List), [free, list(int)], Exit, Flags).
    Exit = [int, list(int)], Flags = [many].
*/

%!  goal_behaviour(+Module, ?Goal, +Types:list, -Exit:list, -Flags:ordset) is det.
%
%   The variables of Goal, in order, have Types before it and Exit after it.
%   In Flags, needs_free(N) names a variable by its place in that order.

goal_behaviour(Module, Goal, Types, Exit, Flags) :-
    memo(behaviour(Module, Goal, Types), Exit-Flags,
         ( copy_term(Goal, Copy),
           term_variables(Copy, Variables),
           maplist(set_type, Variables, Types),
           phrase(enclosed(Copy, Module, none), Found),
           maplist(term_type, Variables, Exit),
           maplist(numbered_flag(Variables), Found, Numbered),
           sort(Numbered, Flags)
         )).

numbered_flag(Variables, Flag, Numbered) :-
    (   Flag = needs_free(Variable)
    ->  once(( nth1(Place, Variables, Same), Same == Variable )),
        Numbered = needs_free(Place)
    ;   Numbered = Flag
    ).

% However sensitive a goal is inside, it can only depend on its own variables.
enclosed(Goal, Module, Stack) -->
    { open_variables(Goal, Open),
      phrase(depends_on(Open), Dependence),
      phrase(goal(Goal, Module, Stack), Flags)
    },
    (   { memberchk(sensitive, Flags) }
    ->  Dependence,
        all_but([sensitive], Flags)
    ;   Flags
    ).

depends_on(Variables) -->
    (   { maplist(is_free, Variables) }
    ->  foldl(needs_free, Variables)
    ;   [sensitive]
    ).

is_free(Variable) :-
    term_type(Variable, free).

needs_free(Variable) -->
    [needs_free(Variable)].

goal(Goal, Module, Stack) -->
    { goal_form(Module, Goal, Form) },
    form(Form, Goal, Module, Stack).

form(cut, _, _, _) -->
    !,
    [sensitive].
form(in(Module, Goal), _, _, Stack) -->
    !,
    goal(Goal, Module, Stack).
form(Form, Goal, Module, Stack) -->
    { Form = and(_, _) ; Form = marked(_, _) },
    !,
    { marked_conjuncts(Module, Goal, Goals) },
    goals_behaviour(Goals, Module, Stack).
form(Form, Goal, _, _) -->
    { Form = facts(Predicate) ; Form = open(Predicate), dynamic_table(Predicate) },
    !,
    { Goal =.. [_|Arguments],
      column_types(Predicate, Types),
      findall(Column,
              ( nth1(Column, Arguments, Argument),
                open_variables(Argument, []),
                nth1(Column, Types, Type),
                ground_type(Type)
              ),
              Key),
      maplist(constrain, Arguments, Types)
    },
    [assumes(table(Predicate)), key(Predicate, Key)],
    numeric_fields(Arguments, Types, 1, Predicate).
form(rules(Predicate), Goal, _, Stack) -->
    !,
    { Goal =.. [_|Arguments],
      maplist(argument_type(Goal), Arguments, Pattern),
      summary(goals_behaviour, Predicate, Pattern, Stack, Exit, Flags),
      maplist(constrain, Arguments, Exit)
    },
    Flags.
form(library(Library), Goal, _, _) -->
    !,
    library_goal(Library, Goal).
form(nested(Parts, _), Goal, Module, Stack) -->
    nested(Goal, Parts, Module, Stack),
    !.
form(_, Goal, _, _) -->
    { constrain(Goal, any) },
    [fixed, holds, partial, many].

% In holds(at(X, Y)), the rows may show that X and Y are fit for arithmetic.
numeric_fields([], [], _, _) -->
    [].
numeric_fields([Argument|Arguments], [Type|Types], Column, Predicate) -->
    (   { Type == ground,
          compound(Argument),
          \+ is_dict(Argument),
          compound_name_arguments(Argument, Name, Fields),
          length(Fields, Arity),
          field_types(Predicate, Column, Name/Arity, Own),
          once(( member(Numeric, [int, number]), memberchk(Numeric, Own) ))
        }
    ->  { maplist(constrain, Fields, Own) },
        [assumes(fields(Predicate, Column, Name/Arity))]
    ;   []
    ),
    { Next is Column + 1 },
    numeric_fields(Arguments, Types, Next, Predicate).

argument_type(Goal, Argument, Type) :-
    term_type(Argument, Own),
    (   Own == free,
        \+ occurrences_of_var(Argument, Goal, 1)
    ->  Type = any
    ;   Type = Own
    ).

% Lists the flags of a conjunction, and gives its variables their types after it.
goals_behaviour(Goals, Module, Stack) -->
    goals(Goals, [], Module, Stack).

% An earlier equation passes on what a later goal binds.
goals([], _, _, _) -->
    [].
goals([Goal|Goals], Equations0, Module, Stack) -->
    enclosed(Goal, Module, Stack),
    { maplist(equated, Equations0),
      (   nonvar(Goal),
          Goal = (_ = _),
          \+ open_variables(Goal, [])
      ->  Equations = [Goal|Equations0]
      ;   Equations = Equations0
      )
    },
    goals(Goals, Equations, Module, Stack).

equated(A = B) :-
    unify_types(A, B).

nested(Goal, [part(branch, A, _), part(branch, B, _)], Module, Stack) -->
    !,
    either(Goal, goal(A, Module, Stack), goal(B, Module, Stack)),
    [many].
nested(Goal, [part(Role, If, _), part(branch, Then, _)|Rest], Module, Stack) -->
    !,
    (   { Rest = [part(_, Else, _)], Else \== fail }
    ->  either(Goal,
               ( condition(Role, If, Module, Stack), goal(Then, Module, Stack) ),
               goal(Else, Module, Stack))
    ;   condition(Role, If, Module, Stack),
        goal(Then, Module, Stack)
    ).
nested(Goal, [part(negated, Inner, _)], Module, Stack) -->
    !,
    undone(Goal, Inner, _, _, Module, Stack),
    ( { Goal = assertion(_) } -> [partial] ; [] ).
nested(forall(If, Then), _, Module, Stack) -->
    !,
    goal(\+ ( If, \+ Then ), Module, Stack).
nested(once(Inner), _, Module, Stack) -->
    !,
    goal((Inner -> true), Module, Stack).
nested(ignore(Inner), _, Module, Stack) -->
    !,
    goal((Inner -> true ; true), Module, Stack).
nested(findall(Template, Inner, List), _, Module, Stack) -->
    !,
    undone(Template-Inner, Inner, [Template], Type, Module, Stack),
    { constrain(List, Type) }.
nested(aggregate_all(Operation, Inner, Result), _, Module, Stack) -->
    { Operation == count },
    !,
    undone(Inner, Inner, _, _, Module, Stack),
    { constrain(Result, int) }.
nested(aggregate_all(Operation, Inner, Result), _, Module, Stack) -->
    { compound(Operation) },
    !,
    undone(Operation-Inner, Inner, [Operation], Type, Module, Stack),
    collected(Type, Result, ground),
    % With no answer, the library unifies the result with the term to be compared.
    { ( Operation = max(Term) ; Operation = min(Term) ) -> constrain(Term, any) ; true },
    [partial, sensitive].
nested(_, [part(template, Template, _), part(grouped(_), Grouped, _), part(data, Result, _)],
       Module, Stack) -->
    !,
    { quantified(Grouped, Bound, Inner),
      variables_outside(Inner, Template-Bound, Witnesses)
    },
    undone(Template-Grouped, Inner, [Template-Witnesses], Type, Module, Stack),
    collected(Type, Result-Witnesses, ground),
    [sensitive, partial, many].
nested(Goal, [part(Role, Closure, _)|Parts], Module, Stack) -->
    { compound_name_arguments(Goal, Name, [_|Arguments]),
      memberchk(Name, [call, phrase]),
      (   Role == called
      ->  Called = Closure
      ;   Role = closure(Count),
          closure_goal(Closure, Count, Called),
          ( same_length(Parts, Passed), length(Passed, Count) -> Passed = Arguments
          ; append(Arguments, [[]], Passed)
          ),
          strip_module(Called, _, Plain),
          Plain =.. List,
          append(_, Fresh, List),
          length(Fresh, Count),
          Fresh = Passed
      )
    },
    !,
    goal(Called, Module, Stack),
    ( { Name == phrase } -> [strict, partial] ; [] ).
nested(Goal, [part(closure(Count), Closure, _)|Parts], Module, Stack) -->
    { closure_goal(Closure, Count, Called),
      variables_outside(Called, Closure, Elements)
    },
    !,
    mapped(Goal, Parts, Called, Elements, Module, Stack).
nested(Goal, [_, part(ordered, Inner, _)], Module, Stack) -->
    { Goal = limit(_, _) ; Goal = offset(_, _) ; Goal = distinct(_, _) },
    !,
    goal(Inner, Module, Stack),
    [sensitive, partial].

% Sorting or grouping terms with variables goes by their addresses.
collected(Type, Result, Ground) -->
    (   { ground_type(Type) }
    ->  { constrain(Result, Ground) }
    ;   { constrain(Result, any) },
        [fixed]
    ).

% One element stands for all: maplist/2 over a ground list is a test like any
% other, and the rest of library(apply) depends only on what it is given.
mapped(Goal, [part(_, List, _)|Others], Called, [Element|_], Module, Stack) -->
    { term_type(List, ListType),
      ( ListType = list(Type) -> Ends = [] ; Type = any, Ends = [partial, many] ),
      open_variables(Called, Open),
      maplist(constrained(any), Open),
      constrain(Element, Type),
      phrase(goal(Called, Module, Stack), Flags),
      constrain(Goal, any)
    },
    Ends,
    % The choices for the elements multiply.
    foldl(single_answer, Flags),
    all_but([needs_free(_)], Flags),
    (   { Others == [], \+ memberchk(needs_free(_), Flags) }
    ->  []
    ;   [sensitive, partial]
    ).

constrained(Type, Term) :-
    constrain(Term, Type).

condition(Role, If, Module, Stack) -->
    { open_variables(If, Open) },
    depends_on(Open),
    { phrase(enclosed(If, Module, Stack), Flags) },
    (   { Role == committed }
    ->  without_choices(Flags)
    ;   Flags
    ).

% Inner runs, and its bindings are undone. Type is that of Collected after it.
undone(Visible, Inner, Collected, Type, Module, Stack) -->
    { open_variables(Visible, Open) },
    depends_on(Open),
    { outcome(Visible, enclosed(Inner, Module, Stack), [Collected], [Type], Flags) },
    all_but([many, key(_, _), strict, unordered], Flags).

either(Goal, First, Second) -->
    { term_variables(Goal, Variables),
      outcome(Goal, First, Variables, TypesA, FlagsA),
      outcome(Goal, Second, Variables, TypesB, FlagsB),
      maplist(join, TypesA, TypesB, Types),
      maplist(set_type, Variables, Types)
    },
    FlagsA,
    FlagsB.

% The Types of Terms and the Flags after Analysis of a part of Goal, undone.
outcome(Goal, Analysis, Terms, Types, Flags) :-
    term_variables(Goal, Variables),
    findall(Found-Numbered,
            ( once(phrase(Analysis, Own)),
              maplist(term_type, Terms, Found),
              exclude(needs_inner(Variables), Own, Outer),
              maplist(numbered_flag(Variables), Outer, Numbered)
            ),
            [Types-Kept]),
    maplist(named_flag(Variables), Kept, Flags).

named_flag(Variables, Flag, Named) :-
    (   Flag = needs_free(Place)
    ->  nth1(Place, Variables, Variable),
        Named = needs_free(Variable)
    ;   Named = Flag
    ).
