:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module('../../prolog/creek/deduction/formulas').
:- use_module('../../prolog/creek/deduction/reading/names').
:- use_module('../../prolog/creek/deduction/reading/sequents').
:- use_module('../../prolog/creek/deduction/reading/typed_proofs').
:- use_module('../../prolog/creek/deduction/writing/notation').
:- use_module('../../prolog/creek/deduction/writing/results').

%   Names that look like keywords, quantifiers, rules, comments or several tokens.
awkward_name(Name) :-
    random_member(Name,
                  [ p, 'P', 'F', x, y, v, a, 'Fx', 'Fa', 'Rxy', 'Ax', 'Ex', 'AxFx', 'PvQ', 'Rain',
                    xF, not, all, true, 'R', 'X', 'PR', '1', 'two words', 'a"b\\', '#%', '|-', '',
                    größe, 猫, 'p\'', '_', '_x', 'a·b'
                  ]).

awkward_formula(Depth, Bound, Formula) :-
    (   Depth =:= 0
    ->  random_member(Shape,
                      [bot, pred(_, []), pred(_, []), pred(_, [_]), pred(_, [_, _]), eq(_, _)])
    ;   random_member(Shape,
                      [not(_), and(_, _), or(_, _), imp(_, _), iff(_, _), all(_, _), some(_, _)])
    ),
    (   atomic_arguments(Shape, Terms, _, _)
    ->  ignore(( Shape = pred(Name, _), awkward_name(Name) )),
        maplist(awkward_term(Bound), Terms)
    ;   compound_parts(Shape, Parts, _, _),
        (   quantified(Shape, _, X, _)
        ->  awkward_name(X),
            Inner = [X|Bound]
        ;   Inner = Bound
        ),
        maplist(smaller_formula(Depth, Inner), Parts)
    ),
    Formula = Shape.

smaller_formula(Depth, Bound, Formula) :-
    random(0, Depth, Lower),
    awkward_formula(Lower, Bound, Formula).

%   A name can be told from a variable of the same spelling only if that is plain.
awkward_term(Bound, Term) :-
    awkward_name(Name),
    (   Bound \== [],
        maybe
    ->  random_member(X, Bound),
        Term = var(X)
    ;   maybe(0.2)
    ->  awkward_term(Bound, Argument),
        Term = fn(Name, [Argument])
    ;   memberchk(Name, Bound),
        \+ memberchk(Name, [p, x, y, a])
    ->  Term = var(Name)
    ;   Term = fn(Name, [])
    ).

read_back(Medium, Formula, Text, Read) :-
    notation(Medium, [Formula], Notation),
    formula_text(Notation, Formula, Text),
    catch(( written_formula(Text, Written), resolve_names([argument-Written], [Read]) ),
          creek(Read),
          true).

:- begin_tests(deduction_syntax).

test(printing_then_parsing_gives_the_same_formula, Changed == []) :-
    set_random(seed(1)),
    findall(Text-Read,
            ( between(1, 1500, _),
              awkward_formula(4, [], Formula),
              member(Medium, [unicode, ascii]),
              read_back(Medium, Formula, Text, Read),
              Read \== Formula
            ),
            Changed).

test(printing_then_parsing_gives_the_same_proof, Changed == []) :-
    set_random(seed(2)),
    findall(Text,
            ( between(1, 200, _),
              maplist(awkward_formula(3, []), [A, B]),
              Lines = [ line(1, 0, A, premise, []), line(2, 1, B, assumption, []),
                        line(3, 1, A, r, [1]), line(4, 0, imp(B, A), imp_i, [2-3])
                      ],
              member(Medium, [unicode, ascii]),
              result_text(result([A], imp(B, A), theorem(Lines)), Medium, Text),
              \+ catch(typed_proofs(Text, test, [proof(sequent([A], imp(B, A)), Lines, complete)]),
                       creek(_),
                       fail)
            ),
            Changed).

test(spellings, [forall(same_sequent(Typed, Plain)), Premises-Conclusion == Expected]) :-
    read_sequent(Typed, argument, Premises, Conclusion),
    read_sequent(Plain, argument, PlainPremises, PlainConclusion),
    Expected = PlainPremises-PlainConclusion.

test(structure, Premises-Conclusion == [imp(and(not(P), Q), P)]-all(x, or(F, not(eq(X, A))))) :-
    P = pred(p, []),
    Q = pred('Rain', []),
    X = var(x),
    A = fn(f, [fn(a, [])]),
    F = pred(likes, [X, fn(bob, [])]),
    read_sequent("~p & Rain -> p |- forall x (likes(x, bob) | x != f(a))", argument,
                 Premises, Conclusion).

same_sequent("P ⊃ Q, ∼Q ∴ -P",             "P → Q, ¬Q ⊢ ¬P").
same_sequent("PvQ; !P |= Q.",               "P ∨ Q, ¬P ⊢ Q").
same_sequent("[p • q] ≡ {q v r}",           "⊢ (p ∧ q) ↔ (q ∨ r)").
same_sequent("p /\\ q /\\ r => p \\/ false", "((p ∧ q) ∧ r) → (p ∨ ⊥)").
same_sequent("not p and q implies r",       "(¬p ∧ q) → r").
same_sequent("(x)(Fx ⊃ Gx), Fa / (∃y)Gy",   "∀x (F(x) → G(x)), F(a) ⊢ ∃y G(y)").
same_sequent("AxEyRxy |- Ax(Ey~Rxy)",       "∀x ∃y R(x, y) ⊢ ∀x ∃y ¬R(x, y)").
same_sequent("AxAyGx, ExWife |- ExFa",       "∀x ∀y G(x), \"ExWife\" ⊢ ∃x F(a)").
same_sequent("∀x∃yRxy",                     "∀x ∃y R(x, y)").
same_sequent("a=b, Fa |- Fb",               "a = b, F(a) ⊢ F(b)").
same_sequent("forall x, y. R(x, y) -> P",   "∀x ∀y (R(x, y) → P)").
same_sequent("∀x F(x) → P",                 "(∀x F(x)) → P").
same_sequent("\\forall x F(x) \\vdash \\neg \\bot", "∀x F(x) ⊢ true").
same_sequent("∀y (Wet(y) → Rainy)",         "∀y (Wet(y) → \"Rainy\")").

:- end_tests(deduction_syntax).
