:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module('../../prolog/creek/deduction/checking/checker').
:- use_module('../../prolog/creek/deduction/checking/evaluation').
:- use_module('../../prolog/creek/deduction/decide').
:- use_module('../../prolog/creek/deduction/formulas').
:- use_module('../../prolog/creek/deduction/training/generator').

proof(Stage, Seed, Count, Options, Premises, Conclusion, Outcome) :-
    generated_theorems(Stage, Seed, Count, Theorems),
    member(theorem(Premises, Conclusion, _), Theorems),
    decide(Premises, Conclusion, [time_limit(100)|Options], Outcome, _).

cited_or_given(Lines, line(Number, _, _, Rule, _)) :-
    (   Rule == premise
    ;   length(Lines, Number)
    ;   member(line(_, _, _, _, Citations), Lines),
        member(Citation, [Number, Number-_, _-Number]),
        memberchk(Citation, Citations)
    ),
    !.

damaged(Lines, Damaged) :-
    length(Lines, Count),
    random_between(1, Count, Position),
    nth1(Position, Lines, Line, Others),
    random_member(Other, Lines),
    random_member(Damage, [formula, rule, citation, depth, name, name]),
    damage(Damage, Line, Other, Changed),
    Changed \== Line,
    nth1(Position, Damaged, Changed, Others).

damage(formula, line(N, D, _, R, C), line(_, _, F, _, _), line(N, D, F, R, C)).
damage(rule, line(N, D, F, _, _), line(_, _, _, R, C), line(N, D, F, R, C)).
damage(citation, line(N, D, F, R, [_|C]), line(M, _, _, _, _), line(N, D, F, R, [M|C])).
damage(depth, line(N, _, F, R, C), line(_, D, _, _, _), line(N, D, F, R, C)).
damage(name, Line, _, Changed) :-
    random_permutation([a, b, c], [Old, New|_]),
    renamed(Old, New, Line, Changed).

renamed(Old, New, Term, Renamed) :-
    mapsubterms([fn(Name, []), fn(Same, [])]>>( Name == Old, Same = New ), Term, Renamed).

%   One name for another throughout breaks nothing but the conditions on names.
merged(Lines, Merged) :-
    member(Old-New, [a-b, b-c, a-c]),
    renamed(Old, New, Lines, Merged),
    Merged \== Lines.

random_structure(Symbols, structure(Size, Meanings)) :-
    random_between(1, 3, Size),
    convlist(random_meaning(Size), Symbols, Meanings).

random_meaning(Size, predicate(Name, Arity), predicate(Name, Arity)-Tuples) :-
    length(Tuple, Arity),
    findall(Tuple, ( maplist(between(1, Size), Tuple), maybe ), Tuples).
random_meaning(Size, function(Name, 0), function(Name, 0)-[[]-Value]) :-
    random_between(1, Size, Value).

%   Some line does not follow from the premises and assumptions open at it.
unsound(Lines) :-
    append(Above, [line(_, Depth, Formula, Rule, _)|_], Lines),
    \+ memberchk(Rule, [premise, assumption]),
    foldl(open_after, Above, [], Opened),
    findall(Given, ( member(Level-Given, Opened), Level =< Depth ), Open),
    symbols([Formula|Open], Symbols),
    between(1, 12, _),
    random_structure(Symbols, Structure),
    is_countermodel(Structure, Open, Formula),
    !.

open_after(line(_, Depth, Formula, Rule, _), Open0, Open) :-
    (   Rule == assumption
    ->  exclude([Level-_]>>(Level >= Depth), Open0, Kept)
    ;   exclude([Level-_]>>(Level > Depth), Open0, Kept)
    ),
    (   memberchk(Rule, [premise, assumption])
    ->  Open = [Depth-Formula|Kept]
    ;   Open = Kept
    ).

:- begin_tests(deduction_search).

test(every_ranking_is_complete,
     [ forall(( member(Ranking, [network, heuristic, random]), member(Rules, [basic, derived]) )),
       Unproved == []
     ]) :-
    findall(Premises-Conclusion,
            ( member(Stage-Count, [connectives-60, quantifiers-25]),
              proof(Stage, 501, Count, [ranking(Ranking), rules(Rules), effort(0)],
                    Premises, Conclusion, Outcome),
              Outcome \= theorem(_)
            ),
            Unproved).

test(no_line_is_unused, Unused == []) :-
    findall(Line,
            ( member(Stage, [connectives, quantifiers]),
              proof(Stage, 502, 20, [effort(0.1)], _, _, theorem(Lines)),
              member(Line, Lines),
              \+ cited_or_given(Lines, Line)
            ),
            Unused).

test(the_checker_refuses_every_damaged_proof_that_is_unsound) :-
    findall(Verdict-Damaged,
            ( proof(quantifiers, 503, 60, [effort(0)], _, _, theorem(Lines)),
              ( between(1, 15, _), damaged(Lines, Damaged) ; merged(Lines, Damaged) ),
              check_proof(Damaged, none, derived, Verdict)
            ),
            Checked),
    findall(Damaged, ( member(correct-Damaged, Checked), unsound(Damaged) ), Passed),
    assertion(Passed == []),
    % The damage reaches the conditions on names and scopes, and the oracle can see it.
    forall(member(Fault, [name_assumed(_, _), name_remains(_, _), closed_line(_), no_subproof(_)]),
           assertion(memberchk(wrong(_, Fault)-_, Checked))),
    assertion(( member(wrong(_, name_assumed(_, _))-Refused, Checked), unsound(Refused) )).

test(a_structure_that_makes_the_conclusion_true_is_no_countermodel) :-
    Structure = structure(2, [predicate(f, 1)-[[1]]]),
    F = pred(f, [var(x)]),
    is_countermodel(Structure, [some(x, F)], all(x, F)),
    \+ is_countermodel(Structure, [], some(x, F)),
    \+ is_countermodel(Structure, [all(x, F)], bot).

test(a_gap_in_a_structure_is_not_falsehood, error(existence_error(meaning, _))) :-
    is_countermodel(structure(1, []), [], pred(p, [])).

:- end_tests(deduction_search).
