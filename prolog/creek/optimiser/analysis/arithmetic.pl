:- module(creek_arithmetic,
          [ comparison/1,               % ?Goal
            term_comparison/1,          % +Goal
            opposite_comparisons/2,     % ?Comparison, ?Other
            evaluation/3,               % ?Expression, -Type, -Safe
            reads_the_world/1,          % ?Expression
            draws_numbers/1,            % ?Term
            evaluation_guard/2,         % ?Comparison, -Guard
            polynomial/1                % ?Expression
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(types, [subtype/2, term_type/2, type_test/3]).

/** <module> When evaluating an expression cannot raise an error

Numbers alone are not enough: a divisor may be zero, and floats overflow.
*/

%!  comparison(?Goal) is semidet.

comparison(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [<, >, =<, >=, =:=, =\=]).

%!  term_comparison(+Goal) is semidet.
%
%   Goal compares two terms as they stand, so it binds nothing and cannot raise.

term_comparison(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [==, \==, \=, @<, @>, @=<, @>=]).

%!  opposite_comparisons(?Comparison, ?Other) is semidet.
%
%   They compare the same two expressions, and at most one of them holds.

opposite_comparisons(Comparison, Other) :-
    maplist(comparison, [Comparison, Other]),
    Comparison =.. [Name, Left, Right],
    Other =.. [Own|Sides],
    outcomes(Name, Outcomes, Flipped),
    ( Sides == [Left, Right] -> Held = Outcomes ; Sides == [Right, Left], Held = Flipped ),
    outcomes(Own, Others, _),
    \+ ( member(Outcome, Held), memberchk(Outcome, Others) ).

outcomes(<,   [<],    [>]).
outcomes(>,   [>],    [<]).
outcomes(=<,  [<, =], [>, =]).
outcomes(>=,  [>, =], [<, =]).
outcomes(=:=, [=],    [=]).
outcomes(=\=, [<, >], [<, >]).

%!  evaluation(?Expression, -Type, -Safe:boolean) is det.
%
%   If it has a value, that has Type. Safe is `true` if it certainly has one.

evaluation(Expression, Type, Safe) :-
    (   ( var(Expression) ; number(Expression) ),
        term_type(Expression, Known),
        subtype(Known, number)
    ->  ( subtype(Known, int) -> Type = int ; Type = number ),
        Safe = true
    ;   compound(Expression),
        function(Expression, Class)
    ->  compound_name_arguments(Expression, _, Arguments),
        maplist(evaluation, Arguments, Types, Safes),
        ( maplist(==(int), Types) -> Operands = int ; Operands = number ),
        ( Class = divides(_) -> Type = int ; Type = Operands ),
        (   maplist(==(true), Safes),
            safe(Class, Operands)
        ->  Safe = true
        ;   Safe = false
        )
    ;   Type = number,
        Safe = false
    ).

safe(integral, int).
safe(divides(Divisor), int) :-
    integer(Divisor),
    Divisor =\= 0.

function(min(_, _), integral).
function(max(_, _), integral).
function(abs(_),    integral).
function(-(_),      integral).
function(_ + _,     integral).
function(_ - _,     integral).
function(_ * _,     integral).
function(_ /\ _,    integral).
function(_ \/ _,    integral).
function(_ xor _,   integral).
function(gcd(_, _), integral).
function(_ ^ N,     integral) :-
    integer(N),
    between(0, 16, N).
function(_ // D,    divides(D)).
function(_ div D,   divides(D)).
function(_ mod D,   divides(D)).
function(_ rem D,   divides(D)).

%!  reads_the_world(?Expression) is semidet.

reads_the_world(Expression) :-
    mentions([random(_), random_float, cputime, realtime], Expression).

%!  draws_numbers(?Term) is semidet.

draws_numbers(Term) :-
    mentions([random(_), random_float], Term).

mentions(Functions, Expression) :-
    sub_term(Term, Expression),
    nonvar(Term),
    \+ \+ memberchk(Term, Functions),
    !.

%!  evaluation_guard(?Comparison, -Guard:list) is semidet.
%
%   Comparison cannot raise an error once the tests of Guard have succeeded.

evaluation_guard(Comparison, Guard) :-
    Comparison =.. [_, Left, Right],
    phrase(( guard(Left, number), guard(Right, number) ), Guard).

guard(Variable, Type) -->
    { var(Variable) },
    !,
    { type_test(Type, Variable, Test) },
    [Test].
guard(Number, Type) -->
    { number(Number) },
    !,
    { integer(Number) ; Type == number },
    !.
guard(A / B, number) -->
    !,
    % A quotient of small integers does not overflow a float.
    guard(A, int),
    guard(B, int),
    [B =\= 0, abs(A) + abs(B) < 1 << 62].
guard(Expression, _) -->
    { compound(Expression),
      function(Expression, Class),
      compound_name_arguments(Expression, _, Arguments)
    },
    guards(Arguments, int),
    (   { Class = divides(Divisor) }
    ->  [Divisor =\= 0]
    ;   []
    ).

guards([], _) -->
    [].
guards([Expression|Expressions], Type) -->
    guard(Expression, Type),
    guards(Expressions, Type).

%!  polynomial(?Expression) is semidet.
%
%   library(clpfd) accepts Expression, whose variables are integers or unbound.

polynomial(Expression) :-
    (   var(Expression)
    ->  term_type(Expression, Type),
        ( Type == free -> true ; subtype(Type, fd) )
    ;   integer(Expression)
    ->  true
    ;   compound(Expression),
        compound_name_arguments(Expression, Name, Arguments),
        length(Arguments, Arity),
        memberchk(Name/Arity,
                  [(+)/2, (-)/2, (-)/1, (*)/2, (//)/2, (mod)/2, abs/1, min/2, max/2]),
        maplist(polynomial, Arguments)
    ).
