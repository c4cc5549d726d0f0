:- module(creek_rules,
          [ introduction/3,             % +Goal, -Rule, -Needs
            elimination/4,              % +Major, -Rule, -Minors, -Conclusion
            case_analysis/4,            % +Major, +Goal, -Rule, -Needs
            detour/3                    % +Goal, -Rule, -Needs
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(memory, [memoised/3]).
:- use_module(universe).

/** <module> The rules as the search uses them

Formulas are the numbers of universe.pl. What a rule needs is a list of:

  - a formula;
  - under(Assumption, Formula), a subproof;
  - fresh(Name, Need), where the witness Name must not be in use yet.
*/

%!  introduction(+Goal, -Rule, -Needs) is nondet.

introduction(Goal, Rule, Needs) :-
    shape(Goal, Shape),
    introduction(Shape, Goal, Rule, Needs).

introduction(and(A, B),      _, and_i,  [A, B]).
introduction(or(A, _),       _, or_i,   [A]).
introduction(or(A, B),       _, or_i,   [B])                        :- A \== B.
introduction(imp(A, B),      _, imp_i,  [under(A, B)]).
introduction(iff(A, B),      _, iff_i,  [under(A, B), under(B, A)]).
introduction(not(A),         _, not_i,  [under(A, Bot)])            :- falsum(Bot).
introduction(all(_),         Q, all_i,  [fresh(Name, A)])           :- witness(Q, Name, A).
introduction(some(_),        Q, some_i, [A])                        :- instance(Q, A).
introduction(atom(eq(T, T)), _, eq_i,   []).

%!  elimination(+Major, -Rule, -Minors, -Conclusion) is nondet.

elimination(Major, Rule, Minors, Conclusion) :-
    memoised(eliminations(Major), Uses,
             ( shape(Major, Shape),
               findall(use(R, M, C), use(Shape, Major, R, M, C), Uses)
             )),
    member(use(Rule, Minors, Conclusion), Uses).

use(and(A, _), _, and_e, [],  A).
use(and(_, B), _, and_e, [],  B).
use(imp(A, B), _, imp_e, [A], B).
use(iff(A, B), _, iff_e, [A], B).
use(iff(A, B), _, iff_e, [B], A).
use(not(A),    _, not_e, [A], Bot) :- falsum(Bot).
use(all(_),    Q, all_e, [],  A)   :- instance(Q, A).
use(Shape, _, Rule, Minors, Conclusion) :-
    derived_rules_allowed,
    derived_use(Shape, Rule, Minors, Conclusion).

derived_use(or(A, B),  ds,  [NotA], B)    :- shaped(not(A), NotA).
derived_use(or(A, B),  ds,  [NotB], A)    :- shaped(not(B), NotB).
derived_use(imp(A, B), mt,  [NotB], NotA) :- shaped(not(A), NotA), shaped(not(B), NotB).
derived_use(not(NotA), dne, [],     A)    :- shape(NotA, not(A)).
derived_use(not(Both), dem, [],     Dual) :-
    shape(Both, Shape),
    dual(Shape, Dual).

dual(Shape, Dual) :-
    member(Shape-DualShape, [and(A, B)-or(NotA, NotB), or(A, B)-and(NotA, NotB)]),
    shaped(not(A), NotA),
    shaped(not(B), NotB),
    shaped(DualShape, Dual).

%!  case_analysis(+Major, +Goal, -Rule, -Needs) is semidet.

case_analysis(Major, Goal, Rule, Needs) :-
    shape(Major, Shape),
    (   Shape = or(A, B)
    ->  Rule = or_e,
        Needs = [under(A, Goal), under(B, Goal)]
    ;   Shape = some(_),
        witness(Major, Name, A),
        Rule = some_e,
        Needs = [fresh(Name, under(A, Goal))]
    ).

%!  detour(+Goal, -Rule, -Needs) is nondet.
%
%   The rules that neither build the goal nor take a known formula apart.
%   `lemma` is no rule of the calculus: it derives a line for later use. That is
%   how a witness comes into use before anything else calls for its formula.

detour(Goal, x, [Bot]) :-
    falsum(Bot),
    Goal \== Bot.
detour(Goal, ip, [under(Negation, Bot)]) :-
    falsum(Bot),
    Goal \== Bot,
    \+ shape(Goal, not(_)),
    shaped(not(Goal), Negation).
detour(Goal, eq_e, [Equation, Before]) :-
    rewriting(Goal, Equation, Before).
detour(Goal, lemma, [Lemma, under(Lemma, Goal)]) :-
    witnesses(Pairs),
    member(_-Lemma, Pairs).
detour(Goal, Rule, Needs) :-
    derived_rules_allowed,
    shape(Goal, Shape),
    derived_detour(Shape, Goal, Rule, Needs).

derived_detour(not(Both), _, dem, [Dual]) :-
    shape(Both, Shape),
    dual(Shape, Dual).
derived_detour(or(Left, Right), Goal, lem, [under(A, Goal), under(NotA, Goal)]) :-
    member(Side, [Left, Right]),
    (   ( shape(Side, not(A)) ; shape(Side, imp(A, _)) )
    ->  true
    ;   A = Side
    ),
    shaped(not(A), NotA).
derived_detour(_, Goal, cq, [Other]) :-
    formula(Goal, Formula),
    once(( converted(Formula, Converse) ; converted(Converse, Formula) )),
    formula_count(Count),
    once(( between(1, Count, Other), formula(Other, Candidate), Candidate == Converse )).

converted(all(X, not(A)),  not(some(X, A))).
converted(some(X, not(A)), not(all(X, A))).
