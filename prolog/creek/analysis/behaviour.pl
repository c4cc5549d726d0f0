:- module(creek_behaviour,
          [ goal_behaviour/5            % +Module, ?Goal, +Types, -Exit, -Flags
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, same_length/2, subtract/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../program/goals').
:- use_module('../program/memo').
:- use_module('../program/predicates').
:- use_module(call_graph).
:- use_module(facts).
:- use_module(library_goals).
:- use_module(termination).
:- use_module(types).

/** <module> How a goal without side effects behaves in a calling pattern

An abstract interpreter over the types of types.pl. A goal with no flags is a
plain relation: it ends, raises nothing, has at most one answer, and binding
more of it beforehand only filters its answers. Each flag takes some of that
back:

    many         it may have several answers
    key(P, Cs)   `many`, unless the columns Cs of the facts P are a key
    partial      it may raise an error, or not end
    picky        binding more of it may make it raise an error
    fragile(V)   it needs V, which is free, to be still free
    sensitive    its result depends on how far it is bound, in unknown ways
    unordered    binding more of it may change the order of its answers
    fixed        nothing may move past it
    holds        it may leave goals waiting on variables
    constraint   it is a goal of library(clpfd)
    assumes(A)   all this rests on an assumption of facts.pl
*/

%!  goal_behaviour(+Module, ?Goal, +Types:list, -Exit:list, -Flags:ordset) is det.
%
%   The variables of Goal, in order, have Types before it and Exit after it.
%   In Flags, fragile(N) names a variable by its place in that order.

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
    (   Flag = fragile(Variable)
    ->  once(( nth1(Place, Variables, Same), Same == Variable )),
        Numbered = fragile(Place)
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
    ->  foldl(fragile, Variables)
    ;   [sensitive]
    ).

is_free(Variable) :-
    term_type(Variable, free).

fragile(Variable) -->
    [fragile(Variable)].

all_but(Unwanted, Flags) -->
    { exclude(matches(Unwanted), Flags, Kept) },
    Kept.

matches(Patterns, Flag) :-
    \+ \+ memberchk(Flag, Patterns).

at_most_once(Flags) -->
    all_but([many, key(_, _)], Flags).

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
    goals(Goals, [], Module, Stack).
form(facts(Predicate), Goal, _, _) -->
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
    [assumes(table(Predicate)), key(Predicate, Key)].
form(rules(Predicate), Goal, _, Stack) -->
    !,
    { Goal =.. [_|Arguments],
      maplist(argument_type(Goal), Arguments, Pattern),
      summary(Predicate, Pattern, Stack, Exit, Flags),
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

argument_type(Goal, Argument, Type) :-
    term_type(Argument, Own),
    (   Own == free,
        \+ occurrences_of_var(Argument, Goal, 1)
    ->  Type = any
    ;   Type = Own
    ).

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
    undone(Goal, Inner, _, _, Module, Stack).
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
    ( { Name == phrase } -> [picky, partial] ; [] ).
nested(Goal, [part(closure(Count), Closure, _)|Parts], Module, Stack) -->
    { closure_goal(Closure, Count, Called),
      variables_outside(Called, Closure, Elements)
    },
    !,
    mapped(Goal, Parts, Called, Elements, Module, Stack).
nested(Goal, [part(data, _, _), part(ordered, Inner, _)], Module, Stack) -->
    { Goal = limit(_, _) ; Goal = offset(_, _) },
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
    all_but([fragile(_)], Flags),
    (   { Others == [], \+ memberchk(fragile(_), Flags) }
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
    ->  at_most_once(Flags)
    ;   Flags
    ).

% Inner runs, and its bindings are undone. Type is that of Collected after it.
undone(Visible, Inner, Collected, Type, Module, Stack) -->
    { open_variables(Visible, Open) },
    depends_on(Open),
    { outcome(Visible, enclosed(Inner, Module, Stack), [Collected], [Type], Flags) },
    all_but([many, key(_, _), picky, unordered], Flags).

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
              exclude(inner_fragile(Variables), Own, Outer),
              maplist(numbered_flag(Variables), Outer, Numbered)
            ),
            [Types-Kept]),
    maplist(named_flag(Variables), Kept, Flags).

inner_fragile(Variables, fragile(Variable)) :-
    \+ occurs_in(Variables, Variable).

named_flag(Variables, Flag, Named) :-
    (   Flag = fragile(Place)
    ->  nth1(Place, Variables, Variable),
        Named = fragile(Variable)
    ;   Named = Flag
    ).

%   summary(+Predicate, +Pattern, +Stack, -Exit, -Flags)
%
%   The calls within one recursion are analysed in rounds, each once a round, until
%   nothing changes. Stack is then stack(Calls, Round): the calls under way, and
%   round(Guesses, Number, Changed), with a trie of what is known of each so far.

summary(Predicate, Pattern, Stack, Exit, Flags) :-
    (   recall(summary(Predicate, Pattern), Known)
    ->  Known = Exit-Flags
    ;   Stack = stack([Caller-_|_], _),
        recursion(Predicate, Members),
        memberchk(Caller, Members)
    ->  guess(Predicate, Pattern, Stack, Exit, Flags)
    ;   trie_new(Guesses),
        rounds(Predicate, Pattern, round(Guesses, 1, false)),
        forall(trie_gen(Guesses, Member-Called, guess(_, Types, Found)),
               remember(summary(Member, Called), Types-Found)),
        trie_lookup(Guesses, Predicate-Pattern, guess(_, Exit, Flags))
    ).

rounds(Predicate, Pattern, Round) :-
    guess(Predicate, Pattern, stack([], Round), _, _),
    Round = round(Guesses, Number, Changed),
    (   Changed == true,
        \+ recursion(Predicate, [])
    ->  Next is Number + 1,
        rounds(Predicate, Pattern, round(Guesses, Next, false))
    ;   true
    ).

guess(Predicate, Pattern, stack(Calls, Round), Exit, Flags) :-
    Call = Predicate-Pattern,
    Round = round(Guesses, Number, _),
    (   trie_lookup(Guesses, Call, guess(Last, Exit0, Flags0))
    ->  true
    ;   findall(none, member(_, Pattern), Exit0),
        Last-Flags0 = 0-[]
    ),
    (   memberchk(Call, Calls)
    ->  Exit = Exit0,
        recursion_flags(Predicate, Pattern, Own),
        append(Own, Flags0, Flags)
    ;   Last =:= Number
    ->  Exit-Flags = Exit0-Flags0
    ;   improved(Predicate, Pattern, stack([Call|Calls], Round), Exit0-Flags0, Exit-Flags),
        ( Exit-Flags == Exit0-Flags0 -> true ; nb_setarg(3, Round, true) ),
        ignore(trie_delete(Guesses, Call, _)),
        trie_insert(Guesses, Call, guess(Number, Exit, Flags))
    ).

improved(Predicate, Pattern, Stack, Before, Exit-Flags) :-
    predicate_clauses(Predicate, Clauses),
    findall(Types-Own,
            ( member(Clause, Clauses), once(clause_behaviour(Clause, Pattern, Stack, Types, Own)) ),
            Results),
    foldl(joined, Results, Before, Exit-Found),
    ( exclusive(Clauses, Pattern) -> Choice = [] ; Choice = [many] ),
    tabling_flags(Predicate, Exit, Tabling),
    append([Choice, Tabling, Found], All),
    sort(All, Flags).

joined(ExitA-FlagsA, ExitB-FlagsB, Exit-Flags) :-
    maplist(join, ExitA, ExitB, Exit),
    append(FlagsA, FlagsB, Flags).

recursion_flags(Predicate, Pattern, Flags) :-
    (   tabled(Predicate)
    ->  Flags = []
    ;   measures(Predicate, Measures),
        member(measure(Position, How), Measures),
        nth1(Position, Pattern, Type),
        descends(How, Predicate-Position, Type, Flags)
    ->  true
    ;   Flags = [partial]
    ).

descends(smaller(Needed), _, Type, []) :-
    subtype(Type, Needed).
descends(steps(From, To, Module:Goal), Predicate-Position, _, [assumes(Acyclic)|Assumptions]) :-
    term_variables(Goal, Variables),
    findall(free, member(_, Variables), Free),
    goal_behaviour(Module, Goal, Free, Exit, Flags),
    subtract(Flags, [many], Others),
    exclude(matches([key(_, _)]), Others, Assumptions),
    maplist(matches([assumes(_)]), Assumptions),
    forall(( nth1(Place, Variables, End), occurs_in([From, To], End) ),
           ( nth1(Place, Exit, Type), ground_type(Type) )),
    \+ reaches_tabling(Module, Goal),
    Acyclic = acyclic(Predicate, Position),
    assumption_holds(Acyclic).

% A table drops repeats, so answers with variables would be counted otherwise.
tabling_flags(Predicate, Exit, Flags) :-
    (   \+ tabled(Predicate)
    ->  Flags = []
    ;   \+ recursion(Predicate, []),
        \+ flat(Predicate)
    ->  Flags = [many, unordered, sensitive, partial]
    ;   maplist(ground_type, Exit)
    ->  Flags = [many, unordered]
    ;   Flags = [many, unordered, sensitive]
    ).

clause_behaviour(clause(Head, Neck, Body, origin(Module:_, _, _, _)), Pattern, Stack, Exit, Flags) :-
    Head =.. [_|Arguments],
    (   Neck = ssu(Guard)
    ->  marked_conjuncts(Module, (Guard, !, Body), Goals),
        Matching = [sensitive, partial]
    ;   marked_conjuncts(Module, Body, Goals),
        Matching = []
    ),
    committing(Goals, Committed, Rest),
    (   ( Committed == [] ; steadfast(Arguments, Pattern, Committed) )
    ->  Commit = []
    ;   Commit = [sensitive]
    ),
    maplist(passed, Arguments, Pattern),
    phrase(goals(Committed, [], Module, Stack), Early0),
    (   append(_, [Last], Committed),
        Last == !
    ->  phrase(at_most_once(Early0), Early)
    ;   Early = Early0
    ),
    phrase(goals(Rest, [], Module, Stack), Late),
    maplist(term_type, Arguments, Types),
    maplist(shared, Types, Exit),
    term_variables(Head, Visible),
    append([Matching, Commit, Early, Late], All),
    exclude(inner_fragile(Visible), All, Outer),
    maplist(seen_by_caller, Outer, Flags).

passed(Argument, Type) :-
    (   Type == free
    ->  true
    ;   constrain(Argument, Type)
    ).

seen_by_caller(Flag, Seen) :-
    (   Flag = fragile(_)
    ->  Seen = sensitive
    ;   Flag == constraint
    ->  Seen = holds
    ;   Seen = Flag
    ).

% Committed runs up to the last goal that cuts.
committing([], [], []).
committing([Goal|Goals], Committed, Rest) :-
    committing(Goals, Later, Rest0),
    (   Later == [],
        \+ cuts(Goal)
    ->  Committed = [],
        Rest = [Goal|Rest0]
    ;   Committed = [Goal|Later],
        Rest = Rest0
    ).

% Nothing that the caller may leave unbound has a say in whether the cut is reached.
steadfast(Arguments, Pattern, Committed) :-
    forall(( nth1(Position, Pattern, Type), \+ ground_type(Type) ),
           ( nth1(Position, Arguments, Argument),
             var(Argument),
             occurrences_of_var(Argument, Arguments-Committed, 1)
           )).

exclusive(Clauses, Pattern) :-
    (   append(Earlier, [_], Clauses),
        forall(member(clause(_, Neck, Body, _), Earlier),
               ( Neck = ssu(_) ; conjuncts(Body, Goals), occurs_in(Goals, !) ))
    ->  true
    ;   nth1(Position, Pattern, Type),
        ( ground_type(Type) ; Type = list(_) ),
        maplist(principal_functor(Position), Clauses, Functors),
        sort(Functors, Distinct),
        same_length(Functors, Distinct)
    ->  true
    ).

principal_functor(Position, clause(Head, _, _, _), Name/Arity) :-
    arg(Position, Head, Argument),
    nonvar(Argument),
    functor(Argument, Name, Arity, _).
