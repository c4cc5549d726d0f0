:- module(creek_types,
          [ subtype/2,                  % +Type, +Wider
            meet/3,                     % +A, +B, -Both
            join/3,                     % +A, +B, -Either
            shared/2,                   % +Type, -Shared
            ground_type/1,              % +Type
            term_type/2,                % ?Term, -Type
            set_type/2,                 % -Variable, +Type
            constrain/2,                % ?Term, +Type
            unify_types/2,              % ?A, ?B
            open_variables/2,           % ?Term, -Variables
            value_type/2,               % ?Value, -Type
            wakes_nothing/3,            % ?Value, ?Bound, -Test
            type_test/3                 % +Type, ?Value, -Test
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module('../ir/predicates', [system_goal/2]).
:- use_module(library(lists), []).

/** <module> What is known of a term's instantiation

    any       nothing is known
    free      an unbound variable that nothing else shares
    fd        an integer, or a variable that has a constraint
    list(T)   a proper list of T
    ground    ground and finite, with atomic > number > int below it
    none      no value gets here

All but `free` stay true as a term is bound further. The analysis works on
copies of goals, whose variables carry their type as an attribute; a variable
without one is `free`.
*/

%!  subtype(+Type, +Wider) is semidet.

subtype(Type, Wider) :-
    (   ( Type == Wider ; Wider == any ; Type == none )
    ->  true
    ;   below(Type, Wider)
    ->  true
    ).

below(int, number).
below(int, fd).
below(int, atomic).
below(int, ground).
below(number, atomic).
below(number, ground).
below(atomic, ground).
below(list(none), atomic).
below(list(Element), ground) :-
    subtype(Element, ground).
below(list(Element), list(Wider)) :-
    subtype(Element, Wider).

%!  ground_type(+Type) is semidet.

ground_type(Type) :-
    subtype(Type, ground).

%!  meet(+A, +B, -Both) is det.
%
%   Both describes a term that A and B, neither `free`, describe. If there is
%   no such term then any type does.

meet(A, B, Both) :-
    (   subtype(A, B)
    ->  Both = A
    ;   subtype(B, A)
    ->  Both = B
    ;   A = list(ElementA),
        elements(B, ElementB)
    ->  meet(ElementA, ElementB, Element),
        Both = list(Element)
    ;   B = list(_)
    ->  ( A == ground -> meet(B, A, Both) ; Both = A )
    ;   ( A == fd ; B == fd )
    ->  Both = int
    ;   Both = B
    ).

elements(list(Element), Element).
elements(ground, ground).

%!  join(+A, +B, -Either) is det.

join(A, B, Either) :-
    (   subtype(A, B)
    ->  Either = B
    ;   subtype(B, A)
    ->  Either = A
    ;   A = list(ElementA),
        B = list(ElementB)
    ->  join(ElementA, ElementB, Element),
        Either = list(Element)
    ;   ( Either = atomic ; Either = ground ; Either = any ),
        subtype(A, Either),
        subtype(B, Either)
    ->  true
    ).

%!  shared(+Type, -Shared) is det.
%
%   Shared is what is left of Type once other terms may hold the same variable.

shared(Type, Shared) :-
    (   Type == free
    ->  Shared = any
    ;   Shared = Type
    ).

%!  term_type(?Term, -Type) is det.

term_type(Term, Type) :-
    (   var(Term)
    ->  ( get_attr(Term, creek_types, Known) -> Type = Known ; Type = free )
    ;   Term == []
    ->  Type = list(none)
    ;   atomic(Term)
    ->  value_type(Term, Type)
    ;   Term = [Head|Tail],
        term_type(Tail, TailType),
        ( TailType = list(Others) ; TailType == none, Others = none )
    ->  term_type(Head, HeadType),
        element_type(HeadType, First),
        join(First, Others, Element),
        Type = list(Element)
    ;   open_variables(Term, [])
    ->  Type = ground
    ;   Type = any
    ).

% Lists nest two deep at most, so that there are finitely many types.
element_type(Type, Element) :-
    (   Type = list(list(_))
    ->  ( ground_type(Type) -> Element = list(ground) ; Element = list(any) )
    ;   shared(Type, Element)
    ).

%!  open_variables(?Term, -Variables:list) is det.
%
%   The variables of Term that are not known to be ground.

open_variables(Term, Open) :-
    term_variables(Term, Variables),
    exclude(known_ground, Variables, Open).

known_ground(Variable) :-
    get_attr(Variable, creek_types, Type),
    ground_type(Type).

%!  set_type(-Variable, +Type) is det.

set_type(Variable, Type) :-
    put_attr(Variable, creek_types, Type).

%!  constrain(?Term, +Type) is det.
%
%   Term has been unified with something of Type.

constrain(Term, Given) :-
    shared(Given, Type),
    (   var(Term)
    ->  term_type(Term, Before),
        shared(Before, Old),
        meet(Old, Type, New),
        set_type(Term, New)
    ;   Term = [Head|Tail],
        Type = list(Element)
    ->  ( Element == none -> constrain(Head, ground) ; constrain(Head, Element) ),
        constrain(Tail, Type)
    ;   term_variables(Term, Variables),
        ( ground_type(Type) -> Inner = ground ; Inner = any ),
        maplist(constrained(Inner), Variables)
    ).

constrained(Type, Term) :-
    constrain(Term, Type).

%!  unify_types(?A, ?B) is det.

unify_types(A, B) :-
    (   compound(A),
        compound(B),
        compound_name_arguments(A, Name, As),
        compound_name_arguments(B, Name, Bs),
        maplist(unify_types, As, Bs)
    ->  true
    ;   term_type(A, TypeA),
        term_type(B, TypeB),
        constrain(A, TypeB),
        constrain(B, TypeA)
    ).

attr_unify_hook(_, _) :-
    fail.

%!  value_type(?Value, -Type) is det.
%
%   The Type of a term of the running program, as type_test/3 would accept it.

value_type(Value, Type) :-
    (   var(Value)
    ->  Type = free
    ;   integer(Value)
    ->  Type = int
    ;   number(Value)
    ->  Type = number
    ;   is_list(Value)
    ->  ( finite_and_ground(Value) -> Type = list(ground) ; Type = list(any) )
    ;   atomic(Value)
    ->  Type = atomic
    ;   finite_and_ground(Value)
    ->  Type = ground
    ;   Type = any
    ).

finite_and_ground(Value) :-
    ground(Value),
    acyclic_term(Value).

%!  wakes_nothing(?Value, ?Bound, -Test) is det.
%
%   Test succeeds if Value is a variable without a constraint, or else if the test Bound does.

wakes_nothing(Value, Bound, (var(Value) -> \+ Constrained ; Bound)) :-
    system_goal(attvar(Value), Constrained).

%!  type_test(+Type, ?Value, -Test) is det.
%
%   Test succeeds if Value has Type. For `free`, that leaves out sharing.

type_test(any, _, true).
type_test(free, X, var(X)).
type_test(int, X, integer(X)).
type_test(number, X, number(X)).
type_test(atomic, X, atomic(X)).
type_test(ground, X, (Ground, Finite)) :-
    maplist(system_goal, [ground(X), acyclic_term(X)], [Ground, Finite]).
type_test(list(Element), X, Test) :-
    system_goal(is_list(X), List),
    (   Element == any
    ->  Test = List
    ;   Element == ground
    ->  type_test(ground, X, Ground),
        Test = (List, Ground)
    ;   type_test(Element, Member, Fits),
        Test = (List, \+ ( lists:member(Member, X), \+ Fits ))
    ).
