:- module(creek_backchain_rules,
          [ rule_names/1,               % -Rules
            backward_step/2,            % +Axioms, ?Step
            complement/2                % +Literal, -Complement
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [nth1/3]).

/** <module> The three rules of Desai and Miikkulainen

This is their only definition. Python learns the valid steps by asking.
*/

%!  rule_names(-Rules:list(atom)) is det.
%
%   In the order of the network's outputs, which is also the order of
%   preference that evolution without brainstorming teaches.

rule_names([qed, mp, mt]).

%!  backward_step(+Axioms:list, ?Step) is nondet.
%
%   Step is step(Goal, Rule, Number, Axiom, Leaves): Rule, applied to the
%   axiom with this Number, proves Goal once the none or one goals in Leaves
%   are proved.

backward_step(Axioms, step(Goal, Rule, Number, Axiom, Leaves)) :-
    nth1(Number, Axioms, Axiom),
    rule(Rule, Axiom, Goal, Leaves).

%   The paper's modus tollens leaves Then itself, which is unsound.

rule(qed, Axiom, Axiom, []).
rule(mp, (If -> Then), Then, [If]).
rule(mt, (If -> Then), NotIf, [NotThen]) :-
    complement(If, NotIf),
    complement(Then, NotThen).

%!  complement(+Literal, -Complement) is det.
%
%   Double negations cancel.

complement(Literal, Complement) :-
    (   Literal = ~(Atom)
    ->  Complement = Atom
    ;   Complement = ~(Literal)
    ).
