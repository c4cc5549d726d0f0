:- module(creek_evidence,
          [ evidence/3                  % +Premises, +Conclusion, -Evidence
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(clock, [check_deadline/0]).
:- use_module(formulas, [compound_parts/4, propositional/1, quantified/4, symbols/2]).
:- use_module('instances/clauses', [clausal_form/3]).
:- use_module('instances/connections', [connected_hints/4]).
:- autoload('instances/grounding', [grounded_hints/3]).
:- autoload('instances/structures', [finite_structure/5]).
:- use_module('search/steps', [posed/5, valid/1]).

/** <module> Is there a proof to look for?

Truth tables settle a small sequent. For any other, the searches for quantifier
instances and for a finite countermodel take turns, with more work each round.
*/

%!  evidence(+Premises:list, +Conclusion, -Evidence) is det.
%
%   Evidence is a structure that satisfies the problem's clauses, or
%   hints(Alternatives), where each list of hints suffices for a proof.
%
%   @throws out_of_time

evidence(Premises, Conclusion, hints([Hints])) :-
    tautologous(Premises, Conclusion),
    !,
    findall(premise(Premise), member(Premise, Premises), Hints).
evidence(Premises, Conclusion, Evidence) :-
    clausal_form(Premises, Conclusion, Form),
    symbols([Conclusion|Premises], Symbols),
    (   propositional([Conclusion|Premises])
    ->  Methods = [structures, grounding]
    ;   Methods = [ connections(denial-all), structures, grounding,
                    connections(denial-first), connections(negative-all)
                  ]
    ),
    rounds(Methods, Methods, Form-Symbols, 4000, 1, Evidence).

%   Of many premises it pays to find out first which are needed.

tautologous(Premises, Conclusion) :-
    length(Premises, Given),
    Given =< 10,
    findall(Atom, ( member(Formula, [Conclusion|Premises]), outer_atom(Formula, Atom) ), Atoms),
    sort(Atoms, Distinct),
    length(Distinct, Count),
    Count =< 16,
    posed(Premises, Conclusion, [], basic, Goal),
    valid(Goal).

outer_atom(Formula, Atom) :-
    (   \+ quantified(Formula, _, _, _),
        compound_parts(Formula, Parts, _, _)
    ->  member(Part, Parts),
        outer_atom(Part, Atom)
    ;   Atom = Formula
    ).

%   No countermodel has fewer than Size elements.

rounds([], Methods, Problem, Work, Size, Evidence) :-
    More is 3 * Work,
    rounds(Methods, Methods, Problem, More, Size, Evidence).
rounds([Method|Later], Methods, Problem, Work, Size0, Evidence) :-
    check_deadline,
    (   tried(Method, Problem, Work, Size0, Outcome)
    ->  true
    ;   Outcome = from(Size0)
    ),
    (   Outcome = from(Size)
    ->  rounds(Later, Methods, Problem, Work, Size, Evidence)
    ;   Evidence = Outcome
    ).

tried(connections(Strategy), Form-_, Work, _, hints(Alternatives)) :-
    connected_hints(Form, Strategy, Work, Alternatives).
tried(grounding, Form-_, Work, _, hints([Hints])) :-
    Allowance is 4 * Work,
    grounded_hints(Form, Allowance, Hints).
tried(structures, Problem, Work, Size, Outcome) :-
    structures(Problem, Work, 3, Size, Outcome).

structures(Form-Symbols, Work, Sizes, Size, Outcome) :-
    (   Sizes > 0,
        ( Size =:= 1 ; memberchk(variable(_), Symbols) ; memberchk(function(_, _), Symbols) )
    ->  finite_structure(Form, Symbols, Size, Work, Answer)
    ;   Answer = unknown
    ),
    (   Answer == none
    ->  succ(Fewer, Sizes),
        succ(Size, Larger),
        structures(Form-Symbols, Work, Fewer, Larger, Outcome)
    ;   Answer == unknown
    ->  Outcome = from(Size)
    ;   Outcome = Answer
    ).
