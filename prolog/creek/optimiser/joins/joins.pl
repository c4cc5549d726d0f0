:- module(creek_joins,
          [ query_join/3                % +Module, ?Goal, -Join
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/behaviour', [goal_behaviour/5]).
:- use_module('../analysis/facts', [column_types/2]).
:- use_module('../analysis/types', [subtype/2]).
:- use_module('../cache', [memo/3]).
:- use_module('../ir/goals', [goal_form/3]).
:- use_module('../limits', [threshold/2]).
:- set_prolog_flag(optimise, true).

/** <module> Queries that only join ground facts

A _join_ is a conjunction of lookups in static facts of atomic values, negated joins, and
built-ins that analysis/behaviour.pl finds to be plain tests of those values. Every order in
which each test has its inputs is then allowed, so a query that runs once need not be judged
move by move, which takes ten times as long as a rule learner's typical query.

Sets of variables are masks. A join is a list of

    lookup(Goal, Mask, Table, Columns)    Columns has the mask of each argument
    test(Goal, Mask)
    negation(Join, Mask)                  Mask has the variables that it is given
*/

%!  query_join(+Module, ?Goal, -Join:list) is semidet.

query_join(Module, Goal, Join) :-
    copy_term(Goal, Masked),
    term_variables(Masked, Variables),
    length(Variables, Count),
    threshold(join_variables, Most),
    Count =< Most,
    bits(Variables, 1),
    join(Goal, Masked, Module, scope(0, 0), _, values(0, 0), values(Compared, Unfit), Join, []),
    Compared /\ Unfit =:= 0.

bits([], _).
bits([Bit|Bits], Bit) :-
    Next is Bit << 1,
    bits(Bits, Next).

%   In scope(Bound, Local), Local has the variables that a negation needs unbound.
%   In values(Compared, Unfit), Unfit has those that may be bound to other than a number.

join(Goal, _, _, _, _, _, _, _, _) :-
    var(Goal),
    !,
    fail.
join((A, B), (MaskedA, MaskedB), Module, Scope0, Scope, Values0, Values, Join0, Join) :-
    !,
    join(A, MaskedA, Module, Scope0, Scope1, Values0, Values1, Join0, Join1),
    join(B, MaskedB, Module, Scope1, Scope, Values1, Values, Join1, Join).
join(\+ Goal, \+ Masked, Module, scope(Bound, Local0), scope(Bound, Local), Values0, Values,
     [negation(Inner, Given)|Join], Join) :-
    !,
    join(Goal, Masked, Module, scope(Bound, 0), scope(Own, Nested), Values0, Values, Inner, []),
    used(Inner, 0, Used),
    Given is Used /\ Bound,
    Local is Local0 \/ Nested \/ (Own /\ \Bound).
join(Goal, Masked, Module, scope(Bound0, Local), scope(Bound, Local), values(Compared0, Unfit0),
     values(Compared, Unfit), [Step|Join], Join) :-
    functor(Goal, Name, Arity, _),
    Arity > 0,
    memo(join_role(Module, Name, Arity), Role, role(Module, Name, Arity, Role)),
    Goal =.. [_|Arguments],
    Masked =.. [_|Bits],
    columns(Arguments, Bits, Columns, 0, Mask),
    (   Role = lookup(Table, Unfits)
    ->  Mask /\ Local =:= 0,
        Step = lookup(Goal, Mask, Table, Columns),
        Bound is Bound0 \/ Mask,
        unfit(Unfits, Columns, Unfit0, Unfit),
        Compared = Compared0
    ;   Mask /\ \Bound0 =:= 0,
        Step = test(Goal, Mask),
        Bound-Unfit = Bound0-Unfit0,
        (   Role == arithmetic
        ->  \+ ( member(Argument, Arguments), nonvar(Argument), \+ number(Argument) ),
            Compared is Compared0 \/ Mask
        ;   Role == any_values,
            Compared = Compared0
        )
    ).

role(Module, Name, Arity, Role) :-
    functor(Head, Name, Arity),
    goal_form(Module, Head, Form),
    (   Form = facts(Table),
        column_types(Table, Types),
        % Looked up earlier, one compound term would serve many answers.
        forall(member(Type, Types), subtype(Type, atomic))
    ->  findall(Unfit, ( member(Type, Types), ( subtype(Type, number) -> Unfit = 0 ; Unfit = -1 ) ),
                Unfits),
        Role = lookup(Table, Unfits)
    ;   Form == library(system),
        member(Type-Role, [ground-any_values, number-arithmetic]),
        findall(Type, between(1, Arity, _), Given),
        goal_behaviour(Module, Head, Given, _, [])
    ->  true
    ;   Role = none
    ).

columns([], [], [], Mask, Mask).
columns([Argument|Arguments], [Bit|Bits], [Column|Columns], Mask0, Mask) :-
    (   var(Argument)
    ->  Column = Bit,
        Mask1 is Mask0 \/ Bit
    ;   ground(Argument),
        Column = 0,
        Mask1 = Mask0
    ),
    columns(Arguments, Bits, Columns, Mask1, Mask).

unfit([], [], Mask, Mask).
unfit([Unfit|Unfits], [Column|Columns], Mask0, Mask) :-
    Mask1 is Mask0 \/ (Unfit /\ Column),
    unfit(Unfits, Columns, Mask1, Mask).

used([], Mask, Mask).
used([Step|Steps], Mask0, Mask) :-
    arg(2, Step, Own),
    Mask1 is Mask0 \/ Own,
    used(Steps, Mask1, Mask).
