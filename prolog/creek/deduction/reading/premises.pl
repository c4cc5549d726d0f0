:- module(creek_premises,
          [ read_premises/2             % +File, -Formulas
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../backchain/axioms', [read_axiom_lines/2]).
:- use_module('../formulas', [must_fit/2, quantify/4]).

/** <module> The facts of a Prolog axiom file, as premises
*/

%!  read_premises(+File, -Formulas:list) is det.
%
%   As in a Prolog clause, a variable that no quantifier binds is universal.

read_premises(File, Formulas) :-
    read_axiom_lines(File, Located),
    (   Located == []
    ->  throw(creek(no_premises(File)))
    ;   maplist(premise(File), Located, Formulas)
    ).

premise(File, term(Term, Names, Line), Formula) :-
    term_variables(Term, Variables),
    maplist(name_variable(Names, Variables), Variables),
    (   formula(Term, Body)
    ->  findall(Name, free_variable(Term, Name), Found),
        sort(Found, Free),
        quantify(all, Free, Body, Formula),
        must_fit(Formula, File:Line)
    ;   throw(creek(not_a_formula(File:Line, Term)))
    ).

name_variable(Names, Variables, Variable) :-
    (   member(Name=Named, Names),
        Named == Variable
    ->  true
    ;   term_variables(Variables, Unnamed),
        length(Unnamed, Number),
        atom_concat('_', Number, Name)
    ),
    Variable = '$VAR'(Name).

free_variable('$VAR'(Name), Free) :-
    !,
    Free = Name.
free_variable(Term, Name) :-
    quantifier(Term, _, Bound, Body),
    !,
    free_variable(Body, Name),
    Name \== Bound.
free_variable(Term, Name) :-
    compound(Term),
    arg(_, Term, Argument),
    free_variable(Argument, Name).

formula(Term, Formula) :-
    quantifier(Term, Quantifier, Name, Written),
    !,
    formula(Written, Body),
    quantify(Quantifier, [Name], Body, Formula).
formula(Term, Formula) :-
    connective(Term, Written, Formula, Parts),
    !,
    maplist(formula, Written, Parts).
formula(Left = Right, eq(S, T)) :-
    !,
    maplist(term, [Left, Right], [S, T]).
formula(Left \= Right, not(Equation)) :-
    !,
    formula(Left = Right, Equation).
formula(Term, pred(Name, Terms)) :-
    callable(Term),
    term(Term, fn(Name, Terms)),
    \+ memberchk(Name, [all, forall, some, exists, '[|]']).

quantifier(Term, Quantifier, Name, Body) :-
    compound(Term),
    compound_name_arguments(Term, Word, ['$VAR'(Name), Body]),
    memberchk(Word-Quantifier, [all-all, forall-all, some-some, exists-some]).

connective(false,     [],     bot,       []).
connective(true,      [],     not(bot),  []).
connective(~(A),      [A],    not(C),    [C]).
connective(\+ A,      [A],    not(C),    [C]).
connective(not(A),    [A],    not(C),    [C]).
connective((A, B),    [A, B], and(C, D), [C, D]).
connective(A /\ B,    [A, B], and(C, D), [C, D]).
connective(&(A, B),   [A, B], and(C, D), [C, D]).
connective((A ; B),   [A, B], or(C, D),  [C, D]).
connective('|'(A, B), [A, B], or(C, D),  [C, D]).
connective(A \/ B,    [A, B], or(C, D),  [C, D]).
connective((A -> B),  [A, B], imp(C, D), [C, D]).
connective((B :- A),  [A, B], imp(C, D), [C, D]).
connective(<->(A, B), [A, B], iff(C, D), [C, D]).
connective(iff(A, B), [A, B], iff(C, D), [C, D]).

term('$VAR'(Name), Term) :-
    !,
    Term = var(Name).
term(Written, fn(Name, Terms)) :-
    (   compound(Written)
    ->  compound_name_arguments(Written, Name, Arguments),
        maplist(term, Arguments, Terms)
    ;   format(atom(Name), '~w', [Written]),
        Terms = []
    ).
