:- module(creek_summaries,
          [ summary/6                   % :Body, +Predicate, +Pattern, +Stack, -Exit, -Flags
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, same_length/2, select/3]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../cache', [recall/2, remember/2]).
:- use_module('../ir/goals', [conjuncts/2, cuts/1, marked_conjuncts/3, occurs_in/2]).
:- use_module('../ir/predicates', [predicate_clauses/2, tabled/1]).
:- use_module(arithmetic, [comparison/1, opposite_comparisons/2]).
:- use_module(effects, [reaches_tabling/2, recursion/2]).
:- use_module(facts, [assumption_holds/1]).
:- use_module(flags, [needs_inner/2, single_answer//1, without_choices//1]).
:- use_module(termination, [flat/1, measures/2]).
:- use_module(types,
              [ constrain/2, ground_type/1, join/3, open_variables/2, shared/2, subtype/2,
                term_type/2
              ]).

/** <module> How a predicate behaves in a calling pattern: clauses, cuts and recursion */

:- meta_predicate summary(5, +, +, +, -, -).

%!  summary(:Body, +Predicate, +Pattern:list, +Stack, -Exit:list, -Flags:list) is det.
%
%   The arguments of Predicate have the types Pattern before, and Exit after.
%   call(Body, Goals, Module, Stack)// lists the flags of a conjunction.
%   The calls within one recursion are analysed in rounds, each once a round, until
%   nothing changes. Stack is then stack(Calls, Round): the calls under way, and
%   round(Guesses, Number, Changed, Body), with a trie of what is known of each so far.

summary(Body, Predicate, Pattern, Stack, Exit, Flags) :-
    (   recall(summary(Predicate, Pattern), Known)
    ->  Known = Exit-Flags
    ;   Stack = stack([Caller-_|_], _),
        recursion(Predicate, Members),
        memberchk(Caller, Members)
    ->  guess(Predicate, Pattern, Stack, Exit, Flags)
    ;   trie_new(Guesses),
        rounds(Predicate, Pattern, round(Guesses, 1, false, Body)),
        forall(trie_gen(Guesses, Member-Called, guess(_, Types, Found)),
               remember(summary(Member, Called), Types-Found)),
        trie_lookup(Guesses, Predicate-Pattern, guess(_, Exit, Flags))
    ).

rounds(Predicate, Pattern, Round) :-
    guess(Predicate, Pattern, stack([], Round), _, _),
    Round = round(Guesses, Number, Changed, Body),
    (   Changed == true,
        \+ recursion(Predicate, [])
    ->  Next is Number + 1,
        rounds(Predicate, Pattern, round(Guesses, Next, false, Body))
    ;   true
    ).

guess(Predicate, Pattern, stack(Calls, Round), Exit, Flags) :-
    Call = Predicate-Pattern,
    Round = round(Guesses, Number, _, Body),
    (   trie_lookup(Guesses, Call, guess(Last, Exit0, Flags0))
    ->  true
    ;   findall(none, member(_, Pattern), Exit0),
        Last-Flags0 = 0-[]
    ),
    (   memberchk(Call, Calls)
    ->  Exit = Exit0,
        recursion_flags(Body, Predicate, Pattern, Own),
        % The choices of the recursion itself are in its summary already.
        ( Own == [descends] -> phrase(without_choices(Flags0), Inner) ; Inner = Flags0 ),
        append(Own, Inner, Flags)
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
    foldl(joined, Results, Before, Exit-Joined),
    exclude(==(descends), Joined, Found),
    ( exclusive(Clauses, Pattern) -> Choice = [] ; Choice = [many] ),
    phrase(growth(Results, Choice), Growth),
    tabling_flags(Predicate, Exit, Tabling),
    table_key_flags(Predicate, Pattern, Key),
    append([Choice, Growth, Tabling, Key, Found], All),
    sort(All, Flags).

% A recursion that takes a term apart is linear in it only if each step goes one way.
% The flag `descends` stands for one of its calls.
growth(Results, Choice) -->
    { findall(Flags, ( member(_-Flags, Results), memberchk(descends, Flags) ), Recursive) },
    (   {   Choice == [many], Recursive = [_, _|_]
        ;   member(Flags, Recursive), select(descends, Flags, Rest), memberchk(descends, Rest)
        }
    ->  [partial]
    ;   { append(Recursive, Steps) },
        foldl(single_answer, Steps)
    ).

joined(ExitA-FlagsA, ExitB-FlagsB, Exit-Flags) :-
    maplist(join, ExitA, ExitB, Exit),
    append(FlagsA, FlagsB, Flags).

recursion_flags(Body, Predicate, Pattern, Flags) :-
    (   tabled(Predicate)
    ->  Flags = []
    ;   measures(Predicate, Measures),
        member(measure(Position, How), Measures),
        nth1(Position, Pattern, Type),
        descends(How, Body, Predicate-Position, Type, Flags)
    ->  true
    ;   Flags = [partial]
    ).

descends(smaller(Needed), _, _, Type, [descends]) :-
    subtype(Type, Needed).
descends(steps(From, To, Module:Goal), Body, Predicate-Position, _,
         [assumes(Acyclic)|Assumptions]) :-
    findall(Flags,
            ( once(phrase(call(Body, [Goal], Module, none), Flags)), open_variables(From-To, []) ),
            [Found]),
    phrase(without_choices(Found), Assumptions),
    forall(member(Flag, Assumptions), Flag = assumes(_)),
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

% Calling a table with a cyclic term is an error.
table_key_flags(Predicate, Pattern, Flags) :-
    findall(Flag,
            ( tabled(Predicate),
              member(Type, Pattern),
              \+ ground_type(Type),
              ( Type == free -> Flag = strict ; Flag = partial )
            ),
            Flags).

clause_behaviour(clause(Head, Neck, Body, origin(Module:_, _, _, _)), Pattern, Stack, Exit,
                 Flags) :-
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
    Stack = stack(_, round(_, _, _, Conjunction)),
    phrase(call(Conjunction, Committed, Module, Stack), Early0),
    (   append(_, [Last], Committed),
        Last == !
    ->  phrase(without_choices(Early0), Early)
    ;   Early = Early0
    ),
    phrase(call(Conjunction, Rest, Module, Stack), Late),
    maplist(term_type, Arguments, Types),
    maplist(shared, Types, Exit),
    term_variables(Head, Visible),
    append([Matching, Commit, Early, Late], All),
    exclude(needs_inner(Visible), All, Outer),
    maplist(seen_by_caller, Outer, Flags).

passed(Argument, Type) :-
    (   Type == free
    ->  true
    ;   constrain(Argument, Type)
    ).

seen_by_caller(Flag, Seen) :-
    (   Flag = needs_free(_)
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
    ;   forall(( append(_, [Clause|Later], Clauses), member(Other, Later) ),
               apart(Pattern, Clause, Other))
    ).

% No call in Pattern gets past the heads and first tests of both clauses.
apart(Pattern, clause(HeadA, _, BodyA, _), clause(HeadB, _, BodyB, _)) :-
    findall(Position, ( nth1(Position, Pattern, Type), ground_type(Type) ), Given),
    (   maplist(same_argument(HeadA, HeadB), Given)
    ->  maplist(first_goal, [BodyA, BodyB], [A, B]),
        ( false_test(A) ; false_test(B) ; opposite_comparisons(A, B) ),
        !
    ;   true
    ).

same_argument(HeadA, HeadB, Position) :-
    arg(Position, HeadA, Argument),
    arg(Position, HeadB, Same),
    unify_with_occurs_check(Argument, Same).

first_goal(Body, Goal) :-
    conjuncts(Body, [Goal|_]).

false_test(Goal) :-
    comparison(Goal),
    forall(arg(_, Goal, Side), number(Side)),
    \+ call(Goal).

principal_functor(Position, clause(Head, _, _, _), Name/Arity) :-
    arg(Position, Head, Argument),
    nonvar(Argument),
    functor(Argument, Name, Arity, _).
