:- module(creek_structures,
          [ finite_structure/5          % +Form, +Symbols, +Size, +Work, -Answer
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../clock', [spend/0, with_allowance/2]).
:- use_module('../formulas', [atomic_arguments/4]).
:- use_module(clauses, [form_clauses/3]).
:- use_module(sat, [satisfy/4]).

/** <module> Finite structures that satisfy a problem's clauses

Each term is replaced by a variable and a condition value(Term, Variable), each
variable by every element in turn, and a SAT solver does the rest.
*/

%!  finite_structure(+Form, +Symbols:list, +Size, +Work, -Answer) is det.
%
%   Answer is a structure for Symbols, as evaluation.pl describes it, or `none`
%   if there is none of that Size, or `unknown` if Work was too little to tell.

finite_structure(Form, Symbols, Size, Work, Answer) :-
    form_clauses(Form, [denial, premises, definitions], Clauses),
    findall(Flat, ( member(clause(Literals, _), Clauses), flattened(Literals, Flat) ), Flats),
    (   with_allowance(Work, findall(Ground, ground_clause(Flats, Size, Ground), Grounds))
    ->  satisfy(Grounds, model, Work, Solved),
        answer(Solved, Symbols, Size, Answer)
    ;   Answer = unknown
    ).

flattened(Literals, Flat) :-
    foldl(flat_literal, Literals, Plain, [], Values),
    foldl(condition, Values, Plain, Flat).

condition(Value, Literals, [-Value|Literals]).

flat_literal(Literal, Flat, Values0, Values) :-
    Literal =.. [Sign, Atom],
    atomic_arguments(Atom, Terms, FlatAtom, Variables),
    foldl(flat_term, Terms, Variables, Values0, Values),
    Flat =.. [Sign, FlatAtom].

flat_term(Term, Variable, Values0, Values) :-
    (   var(Term)
    ->  Variable = Term,
        Values = Values0
    ;   Term = fn(Name, Terms),
        foldl(flat_term, Terms, Variables, Values0, Values1),
        (   member(value(Same, Variable), Values1),
            Same == fn(Name, Variables)
        ->  Values = Values1
        ;   Values = [value(fn(Name, Variables), Variable)|Values1]
        )
    ).

ground_clause(Flats, Size, Ground) :-
    member(Flat, Flats),
    term_variables(Flat, Variables),
    elements(Size, Variables),
    spend,
    without_identities(Flat, Ground).
ground_clause(Flats, Size, Ground) :-
    findall(Arity-Name,
            ( member(Flat, Flats), member(-value(fn(Name, Terms), _), Flat), length(Terms, Arity) ),
            Found),
    sort(Found, Functions),
    nth1(Position, Functions, Arity-Name),
    length(Arguments, Arity),
    elements(Size, Arguments),
    spend,
    one_value(fn(Name, Arguments), Position, Size, Ground).

elements(Size, Variables) :-
    maplist(between(1, Size), Variables).

%   Fails if the clause is true anyway.

without_identities([], []).
without_identities([Literal|Literals], Ground) :-
    (   Literal = +eq(X, Y)
    ->  X =\= Y,
        Ground = More
    ;   Literal = -eq(X, Y)
    ->  X =:= Y,
        Ground = More
    ;   Ground = [Literal|More]
    ),
    without_identities(Literals, More).

%   The elements are interchangeable, so the n-th name needs only the first n.

one_value(Term, Position, Size, Some) :-
    (   Term = fn(_, [])
    ->  Highest is min(Position, Size)
    ;   Highest = Size
    ),
    findall(+value(Term, Value), between(1, Highest, Value), Some).
one_value(Term, _, Size, [-value(Term, Low), -value(Term, High)]) :-
    elements(Size, [Low, High]),
    Low < High.

answer(unknown, _, _, unknown).
answer(unsatisfiable(_), _, _, none).
answer(model(Atoms), Symbols, Size, structure(Size, Meanings)) :-
    findall(Symbol-Meaning,
            ( member(Symbol, Symbols), meaning(Symbol, Atoms, Size, Meaning) ),
            Meanings).

meaning(predicate(Name, Arity), Atoms, _, Tuples) :-
    length(Tuple, Arity),
    findall(Tuple, member(pred(Name, Tuple), Atoms), Found),
    sort(Found, Tuples).
meaning(function(Name, Arity), Atoms, Size, Table) :-
    length(Arguments, Arity),
    findall(Arguments-Value,
            ( elements(Size, Arguments),
              (   memberchk(value(fn(Name, Arguments), Value), Atoms)
              ->  true
              ;   Value = 1
              )
            ),
            Table).
