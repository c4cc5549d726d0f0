:- module(creek_grounding,
          [ grounded_hints/3            % +Form, +Work, -Hints
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../clock', [spend/0, with_allowance/2]).
:- use_module('../formulas', [atomic_arguments/4]).
:- use_module(clauses, [form_clauses/3, ground_hints/3]).
:- use_module(sat, [satisfy/4]).

/** <module> Quantifier instances that a valuation breaks

A SAT solver values the ground clauses found so far. Unifying the other clauses
with the atoms it made true gives instances that this valuation breaks; they are
added, until no valuation is left. This succeeds where backward chaining drowns:
on case analysis over a few individuals, and on identity.
*/

:- thread_local true_atom/2.            % Hash, Atom

added_each_round(150).

%!  grounded_hints(+Form, +Work, -Hints:list) is semidet.

grounded_hints(Form, Work, Hints) :-
    form_clauses(Form, [denial, definitions, premises, identity], Clauses),
    partition(is_ground, Clauses, Ground, General),
    call_cleanup(with_allowance(Work, refuted(Ground, General, Work, Used)),
                 retractall(true_atom(_, _))),
    ground_hints(Form, Used, Hints).

is_ground(clause(Literals, _)) :-
    ground(Literals).

refuted(Ground, General, Conflicts, Used) :-
    findall(Literals, ( member(clause(Literals, _), Ground), spend ), Plain),
    satisfy(Plain, core, Conflicts, Answer),
    (   Answer = unsatisfiable(Core)
    ->  Table =.. [clauses|Ground],
        findall(Hint,
                ( member(Position, Core),
                  arg(Position, Table, clause(_, Hints)),
                  member(Hint, Hints)
                ),
                Used)
    ;   Answer = model(Atoms),
        retractall(true_atom(_, _)),
        forall(( member(Atom, Atoms), term_hash(Atom, Hash) ), assertz(true_atom(Hash, Atom))),
        ground_terms(Plain, Terms),
        findall(Size-Clause, broken(General, Terms, Size, Clause), Broken),
        Broken \== [],
        smallest(Broken, New),
        append(Ground, New, More),
        refuted(More, General, Conflicts, Used)
    ).

ground_terms(Clauses, Terms) :-
    findall(Term,
            ( member(Literals, Clauses),
              member(Literal, Literals),
              literal_term(Literal, Term)
            ),
            Found),
    (   Found == []
    ->  Terms = [witness(0)]
    ;   sort(Found, Terms)
    ).

literal_term(Literal, Term) :-
    arg(1, Literal, Atom),
    atomic_arguments(Atom, Terms, _, _),
    term_within(Terms, Term).

term_within(Terms, Term) :-
    member(Outer, Terms),
    (   Term = Outer
    ;   Outer = fn(_, Inner),
        term_within(Inner, Term)
    ).

broken(General, Terms, Size, Clause) :-
    member(Clause, General),
    Clause = clause(Literals, _),
    maplist(denied_is_true, Literals),
    maplist(asserted_is_false(Terms), Literals),
    largest_term(Literals, Size).

denied_is_true(+_).
denied_is_true(-Atom) :-
    term_hash(Atom, Hash),
    true_atom(Hash, Atom),
    spend.

asserted_is_false(_, -_).
asserted_is_false(Terms, +Atom) :-
    term_variables(Atom, Open),
    maplist(one_of(Terms), Open),
    term_hash(Atom, Hash),
    \+ true_atom(Hash, Atom).

one_of(Terms, Term) :-
    member(Term, Terms),
    spend.

largest_term(Literals, Size) :-
    aggregate_all(max(Cells),
                  (   Cells = 0
                  ;   member(Literal, Literals),
                      arg(1, Literal, Atom),
                      atomic_arguments(Atom, Terms, _, _),
                      member(Term, Terms),
                      aggregate_all(count, term_within([Term], _), Cells)
                  ),
                  Size).

%   Only instances over the smallest terms are added, so that no function is
%   applied for ever while a simpler instance waits.

smallest(Broken, Clauses) :-
    keysort(Broken, Sorted),
    Sorted = [Least-_|_],
    added_each_round(Most),
    once(findnsols(Most, Clause, member(Least-Clause, Sorted), Clauses)).
