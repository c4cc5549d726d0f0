:- module(creek_estimates,
          [ goal_estimate/2,            % +Goal, -Lines
            live_formulas/2             % +Context, -Formulas
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(contexts, [context_lines/4, context_sets/4]).
:- use_module(memory, [memoised/3]).
:- use_module(universe, [falsum/1, instance/2, shape/2, witness/3]).

/** <module> A guess at the lines that a goal will take

It reads the goal's form a few levels deep, against what the context knows or
denies, and charges a flat price for whatever that leaves open.
*/

open_price(6).
levels(4).

%!  goal_estimate(+Goal, -Lines) is det.

goal_estimate(goal(Context, Formula), Lines) :-
    memoised(estimate(Context, Formula), Lines, estimate(Context, Formula, Lines)).

estimate(Context, Formula, Lines) :-
    context_sets(Context, _, Known, _),
    falsum(Bot),
    levels(Levels),
    (   getbit(Known, Formula) =:= 1
    ->  Lines = 0
    ;   getbit(Known, Bot) =:= 1
    ->  Lines = 1
    ;   Formula == Bot
    ->  denials(Context, Denied),
        live_formulas(Context, Live),
        open_price(Price),
        Most is 2 * Price,
        foldl(easier(to_refute, Levels, Known-Denied), Live, Most, Lines)
    ;   denials(Context, Denied),
        to_prove(Formula, Levels, Known-Denied, Lines)
    ).

easier(Task, Levels, Sets, Formula, Lines0, Lines) :-
    call(Task, Formula, Levels, Sets, Own),
    Lines is min(Lines0, Own).

%!  live_formulas(+Context, -Formulas:list) is det.
%
%   The known formulas, newest first, but for those whose known parts say as much.

live_formulas(Context, Formulas) :-
    memoised(live(Context), Formulas,
             ( context_sets(Context, _, Known, _),
               context_lines(Context, _, Newest, _),
               exclude(spent(Known), Newest, Formulas)
             )).

spent(Known, Formula) :-
    shape(Formula, Shape),
    spent_shape(Shape, Known).

spent_shape(and(_, _), _).
spent_shape(or(A, B), Known)  :- getbit(Known, A) \/ getbit(Known, B) =:= 1.
spent_shape(imp(_, B), Known) :- getbit(Known, B) =:= 1.
spent_shape(iff(A, _), Known) :- getbit(Known, A) =:= 1.

denials(Context, Denied) :-
    memoised(denials(Context), Denied,
             ( live_formulas(Context, Live),
               foldl(granting, Live, 0-0, _-Denied)
             )).

granting(Formula, Known0-Denied0, Sets) :-
    Known is Known0 \/ 1 << Formula,
    shape(Formula, Shape),
    (   Shape = and(A, B)
    ->  foldl(granting, [A, B], Known-Denied0, Sets)
    ;   Shape = not(A)
    ->  denying(A, Denied0, Denied),
        Sets = Known-Denied
    ;   Sets = Known-Denied0
    ).

denying(Formula, Denied0, Denied) :-
    shape(Formula, Shape),
    (   Shape = or(A, B)
    ->  Parts = [A, B]
    ;   Shape = imp(_, B)
    ->  Parts = [B]
    ;   Shape = some(_)
    ->  instances(Formula, Parts)
    ;   Parts = []
    ),
    Denied1 is Denied0 \/ 1 << Formula,
    foldl(denying, Parts, Denied1, Denied).

instances(Formula, Instances) :-
    findall(Instance, instance(Formula, Instance), Instances).

to_prove(Formula, Levels, Sets, Lines) :-
    Sets = Known-_,
    (   getbit(Known, Formula) =:= 1
    ->  Lines = 0
    ;   by_form(proving, Formula, Levels, Sets, Lines)
    ).

to_refute(Formula, Levels, Sets, Lines) :-
    Sets = _-Denied,
    (   getbit(Denied, Formula) =:= 1
    ->  Lines = 1
    ;   by_form(refuting, Formula, Levels, Sets, Lines)
    ).

by_form(Task, Formula, Levels, Sets, Lines) :-
    (   Levels > 0,
        Deeper is Levels - 1,
        shape(Formula, Shape),
        call(Task, Shape, Formula, Deeper, Sets, Found)
    ->  Lines = Found
    ;   open_price(Lines)
    ).

proving(atom(eq(T, T)), _, _, _, 1).
proving(not(A), _, Levels, Sets, Lines) :-
    to_refute(A, Levels, Sets, Inner),
    Lines is 2 + Inner.
proving(and(A, B), _, Levels, Sets, Lines) :-
    to_prove(A, Levels, Sets, Left),
    to_prove(B, Levels, Sets, Right),
    Lines is 1 + Left + Right.
proving(or(A, B), _, Levels, Sets, Lines) :-
    any_of(to_prove, [A, B], Levels, Sets, Lines).
proving(imp(A, B), _, Levels, Sets, Lines) :-
    granting(A, Sets, Granted),
    to_prove(B, Levels, Granted, Direct),
    to_refute(A, Levels, Sets, Vacuous),
    Lines is 2 + max(1, min(Direct, 1 + Vacuous)).
proving(iff(A, B), _, Levels, Sets, Lines) :-
    Deeper is Levels - 1,
    proving(imp(A, B), _, Deeper, Sets, Forth),
    proving(imp(B, A), _, Deeper, Sets, Back),
    Lines is Forth + Back - 1.
proving(all(_), Formula, Levels, Sets, Lines) :-
    witness(Formula, _, Instance),
    any_of(to_prove, [Instance], Levels, Sets, Lines).
proving(some(_), Formula, Levels, Sets, Lines) :-
    instances(Formula, Instances),
    any_of(to_prove, Instances, Levels, Sets, Lines).

refuting(bot, _, _, _, 0).
refuting(not(A), _, Levels, Sets, Lines) :-
    any_of(to_prove, [A], Levels, Sets, Lines).
refuting(and(A, B), _, Levels, Sets, Lines) :-
    any_of(to_refute, [A, B], Levels, Sets, Lines).
refuting(or(A, B), _, Levels, Sets, Lines) :-
    to_refute(A, Levels, Sets, Left),
    to_refute(B, Levels, Sets, Right),
    Lines is 3 + Left + Right.
refuting(imp(A, B), _, Levels, Sets, Lines) :-
    to_prove(A, Levels, Sets, Left),
    to_refute(B, Levels, Sets, Right),
    Lines is 1 + Left + Right.
refuting(iff(A, B), _, Levels, Sets, Lines) :-
    Deeper is Levels - 1,
    refuting(imp(A, B), _, Deeper, Sets, Forth),
    refuting(imp(B, A), _, Deeper, Sets, Back),
    Lines is min(Forth, Back).
refuting(all(_), Formula, Levels, Sets, Lines) :-
    instances(Formula, Instances),
    any_of(to_refute, Instances, Levels, Sets, Lines).
refuting(some(_), Formula, Levels, Sets, Lines) :-
    witness(Formula, _, Instance),
    to_refute(Instance, Levels, Sets, Inner),
    Lines is 2 + Inner.

any_of(Task, [First|Others], Levels, Sets, Lines) :-
    call(Task, First, Levels, Sets, Own),
    foldl(easier(Task, Levels, Sets), Others, Own, Least),
    Lines is 1 + Least.
