:- module(creek_backchain_theory,
          [ load_theory/2,              % +File, -Theory
            theory_goal/3,              % +Theory, +Located, -Goal
            theory_literals/2,          % +Theory, -Literals
            theory_table/2,             % +Theory, -Table
            goal_code/3,                % +Theory, +Goal, -Code
            formula_text/2              % +Formula, -Text
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(axioms, [read_axiom_lines/2]).
:- use_module(rules, [backward_step/2, complement/2, rule_names/1]).

/** <module> Axiom sets that the paper's network can represent

A Theory is theory(File, Atoms, Axioms), with Atoms sorted. Axioms and goals
are literals, or implications between two literals.
*/

limit(atoms, 16).
limit(axioms, 48).

%!  load_theory(+File, -Theory) is det.
%
%   @error creek(Problem) if File has no axioms, too many, or a malformed one.

load_theory(File, theory(File, Atoms, Axioms)) :-
    read_axiom_lines(File, Located),
    (   Located == []
    ->  throw(creek(no_axioms(File)))
    ;   within_limit(File, axioms, Located)
    ),
    maplist(checked_axiom(File), Located, Axioms),
    findall(Atom, ( member(Axiom, Axioms), formula_atom(Axiom, Atom) ), Mentioned),
    sort(Mentioned, Atoms),
    within_limit(File, atoms, Atoms).

within_limit(File, What, Items) :-
    limit(What, Limit),
    length(Items, Count),
    (   Count =< Limit
    ->  true
    ;   throw(creek(axiom_limit(File, What, Count, Limit)))
    ).

checked_axiom(File, term(Term, Names, Line), Axiom) :-
    (   formula(Term, Axiom)
    ->  true
    ;   throw(creek(malformed_axiom(File, Line, Term, Names)))
    ).

%!  theory_goal(+Theory, +Located, -Goal) is det.
%
%   Goal is the term in Located, term(Term, VariableNames, _), without double
%   negations.
%
%   @error creek(Problem) if it is malformed or has an atom that Theory lacks.

theory_goal(theory(File, Atoms, _), term(Term, Names, _), Goal) :-
    (   formula(Term, Goal)
    ->  true
    ;   throw(creek(malformed_goal(Term, Names)))
    ),
    (   formula_atom(Goal, Atom),
        \+ memberchk(Atom, Atoms)
    ->  throw(creek(unknown_atom(File, Atom, Atoms)))
    ;   true
    ).

formula(Term, Formula) :-
    ground(Term),
    acyclic_term(Term),
    (   Term = (If0 -> Then0)
    ->  literal(If0, If),
        literal(Then0, Then),
        Formula = (If -> Then)
    ;   literal(Term, Formula)
    ).

literal(~(Term), Literal) :-
    !,
    literal(Term, Negated),
    complement(Negated, Literal).
literal(Atom, Atom) :-
    atom(Atom).

formula_literals((If -> Then), [If, Then]) :-
    !.
formula_literals(Literal, [Literal]).

formula_atom(Formula, Atom) :-
    formula_literals(Formula, Literals),
    member(Literal, Literals),
    (   Literal = ~(Atom)
    ->  true
    ;   Atom = Literal
    ).

%!  theory_literals(+Theory, -Literals:list) is det.
%
%   Each atom, followed by its negation.

theory_literals(theory(_, Atoms, _), Literals) :-
    findall(Literal, ( member(Atom, Atoms), member(Literal, [Atom, ~(Atom)]) ), Literals).

%!  goal_code(+Theory, +Goal, -Code:list(integer)) is det.
%
%   Code holds the places in theory_literals/2 of Goal's one or two literals.

goal_code(Theory, Goal, Code) :-
    theory_literals(Theory, All),
    formula_literals(Goal, Literals),
    maplist(place(All), Literals, Code).

place(List, Item, Place) :-
    once(nth0(Place, List, Item)).

%!  theory_table(+Theory, -Table:dict) is det.
%
%   Everything Python knows of the logic: each valid step, and what it leaves.

theory_table(Theory, _{literals:Literals, axioms:Texts, rules:Rules, steps:Steps}) :-
    Theory = theory(_, _, Axioms),
    theory_literals(Theory, Terms),
    maplist(formula_text, Terms, Literals),
    maplist(formula_text, Axioms, Texts),
    rule_names(Rules),
    findall(Step, table_step(Theory, Step), Steps).

table_step(Theory, _{goal:GoalCode, rule:Rule, axiom:Number, leaves:LeafCodes}) :-
    Theory = theory(_, _, Axioms),
    backward_step(Axioms, step(Goal, Rule, Number, _, Leaves)),
    maplist(goal_code(Theory), [Goal|Leaves], [GoalCode|LeafCodes]).

%!  formula_text(+Formula, -Text:string) is det.

formula_text(Formula, Text) :-
    formula_literals(Formula, Literals),
    maplist(literal_text, Literals, Texts),
    atomic_list_concat(Texts, ' -> ', Joined),
    atom_string(Joined, Text).

literal_text(Literal, Text) :-
    (   Literal = ~(Atom)
    ->  format(string(Text), '~~~q', [Atom])
    ;   format(string(Text), '~q', [Literal])
    ).

:- multifile prolog:message//1.

prolog:message(creek(no_axioms(File))) -->
    [ '~w holds no axioms; write facts such as axiom(a). and axiom((a -> b)).'-[File] ].
prolog:message(creek(axiom_limit(File, What, Count, Limit))) -->
    [ '~w has ~D ~w; the limit for an evolved network is ~d'-[File, Count, What, Limit] ],
    use_instead('creek prove --premises has no such limit').
prolog:message(creek(malformed_axiom(File, Line, Term, Names))) -->
    [ '~w:~w: the axiom '-[File, Line] ],
    malformed(Term, Names).
prolog:message(creek(malformed_goal(Term, Names))) -->
    [ 'the goal ' ],
    malformed(Term, Names).
prolog:message(creek(unknown_atom(File, Atom, Atoms))) -->
    { maplist(formula_text, Atoms, Texts),
      atomic_list_concat(Texts, ', ', Known)
    },
    [ 'unknown atom ~q in the goal; the atoms of ~w are ~w'-[Atom, File, Known] ].

malformed(Term, Names) -->
    [ '~W '-[ Term,
              [ quoted(true), variable_names(Names), module(creek_axiom_syntax),
                max_depth(10), cycles(true)
              ]
            ]
    ],
    (   { ground(Term) }
    ->  [ 'is not a literal (a, ~~a) or an implication between two (a -> ~~b)'-[] ],
        use_instead('creek prove --premises takes other formulas')
    ;   [ 'has a variable; an atom starts with a small letter, or is quoted' ]
    ).

use_instead(Advice) -->
    [ '; ~w'-[Advice] ].
