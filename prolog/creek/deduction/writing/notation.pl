:- module(creek_notation,
          [ notation/3,                 % +Medium, +Formulas, -Notation
            formula_text/3,             % +Notation, +Formula, -Text
            sequent_text/4,             % +Notation, +Premises, +Conclusion, -Text
            term_text/3,                % +Notation, +Term, -Text
            name_text/3,                % +Notation, +Name, -Text
            rule_text/3                 % +Notation, +Rule, -Text
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../checking/calculus', [rule_label/3]).
:- use_module('../formulas', [quantified/4, symbols/2]).
:- use_module('../reading/names', [doubtful_letters/2]).
:- use_module('../reading/tokens', [plain_name/1, variable_prefix/3]).

/** <module> Formulas as text

Unicode and ASCII text reads back as the same formula. LaTeX is for math mode.
*/

%   signs(?Sign, ?Unicode, ?Ascii, ?Latex)

signs(not,       ¬, ~,         '\\neg ').
signs(and,       ∧, &,         '\\wedge').
signs(or,        ∨, \/,        '\\vee').
signs(imp,       →, ->,        '\\rightarrow').
signs(iff,       ↔, <->,       '\\leftrightarrow').
signs(all,       ∀, 'forall ', '\\forall ').
signs(some,      ∃, 'exists ', '\\exists ').
signs(bot,       ⊥, false,     '\\bot').
signs(neq,       ≠, '!=',      '\\neq').
signs(turnstile, ⊢, '|-',      '\\vdash').
signs(space,     ' ', ' ',     '\\,').

%!  notation(+Medium, +Formulas:list, -Notation) is det.
%
%   Notation writes Formulas, which belong to one sequent or proof, in the
%   Medium `unicode`, `ascii` or `latex`.

notation(Medium, Formulas, notation(Medium, names(Doubtful, Awkward, Variables))) :-
    doubtful_letters(Formulas, Doubtful),
    symbols(Formulas, Symbols),
    findall(Name,
            ( member(Symbol, Symbols), compound(Symbol), arg(1, Symbol, Name),
              \+ plain_name(Name)
            ),
            Awkward),
    findall(Name, member(variable(Name), Symbols), Variables).

%!  formula_text(+Notation, +Formula, -Text:string) is det.

formula_text(Notation, Formula, Text) :-
    text(formula(Formula, Notation), Text).

%!  sequent_text(+Notation, +Premises:list, +Conclusion, -Text:string) is det.

sequent_text(Notation, Premises, Conclusion, Text) :-
    maplist(formula_text(Notation), [Conclusion|Premises], [Right|Texts]),
    atomic_list_concat(Texts, ', ', Left),
    text(sign(turnstile, Notation), Turnstile),
    format(string(Padded), '~w ~w ~w', [Left, Turnstile, Right]),
    split_string(Padded, "", " ", [Text]).

%!  term_text(+Notation, +Term, -Text:string) is det.

term_text(Notation, Term, Text) :-
    text(term(Notation, Term), Text).

%!  name_text(+Notation, +Name, -Text:string) is det.

name_text(Notation, Name, Text) :-
    text(name(Name, [], Notation), Text).

%!  rule_text(+Notation, +Rule, -Text:string) is det.

rule_text(notation(Medium, _), Rule, Text) :-
    once(rule_label(Rule, Label, _)),
    (   signs(Sign, Unicode, _, _),
        atom_concat(Unicode, Letter, Label)
    ->  spelling(Medium, Sign, Spelling),
        (   Medium == latex
        ->  format(string(Text), '$~w$~w', [Spelling, Letter])
        ;   split_string(Spelling, "", " ", [Bare]),
            string_concat(Bare, Letter, Text)
        )
    ;   atom_string(Label, Text)
    ).

text(Grammar, Text) :-
    once(phrase(Grammar, Pieces)),
    atomics_to_string(Pieces, Text).

formula(Formula, Notation) -->
    { binary(Formula, Sign, Left, Right) },
    !,
    operand(Left, Notation), [' '], sign(Sign, Notation), [' '], operand(Right, Notation).
formula(not(eq(S, T)), Notation) -->
    !,
    term(Notation, S), [' '], sign(neq, Notation), [' '], term(Notation, T).
formula(not(Formula), Notation) -->
    sign(not, Notation), operand(Formula, Notation).
formula(Formula, Notation) -->
    { quantified(Formula, Quantifier, Variable, Body) },
    sign(Quantifier, Notation), variable(Variable, Notation), sign(space, Notation),
    operand(Body, Notation).
formula(bot, Notation) -->
    sign(bot, Notation).
formula(eq(S, T), Notation) -->
    term(Notation, S), [' = '], term(Notation, T).
formula(pred(Name, Terms), Notation) -->
    { Notation = notation(_, names(Doubtful, _, _)) },
    name(Name, Doubtful, Notation), arguments(Terms, Notation).

binary(and(A, B), and, A, B).
binary(or(A, B),  or,  A, B).
binary(imp(A, B), imp, A, B).
binary(iff(A, B), iff, A, B).

operand(Formula, Notation) -->
    (   { binary(Formula, _, _, _) }
    ->  ['('], formula(Formula, Notation), [')']
    ;   formula(Formula, Notation)
    ).

sign(Sign, notation(Medium, _)) -->
    { spelling(Medium, Sign, Spelling) },
    [Spelling].

spelling(unicode, Sign, Spelling) :- once(signs(Sign, Spelling, _, _)).
spelling(ascii,   Sign, Spelling) :- once(signs(Sign, _, Spelling, _)).
spelling(latex,   Sign, Spelling) :- once(signs(Sign, _, _, Spelling)).

term(Notation, var(Name)) -->
    name(Name, [], Notation).
term(Notation, fn(Name, Terms)) -->
    { Notation = notation(_, names(_, _, Variables)) },
    name(Name, Variables, Notation), arguments(Terms, Notation).

arguments([], _) -->
    [].
arguments([Term|Terms], Notation) -->
    ['('], term(Notation, Term), more_arguments(Terms, Notation), [')'].

more_arguments([], _) -->
    [].
more_arguments([Term|Terms], Notation) -->
    [', '], term(Notation, Term), more_arguments(Terms, Notation).

%   After a quantifier, xF would be read as two names.

variable(Name, Notation) -->
    (   { variable_prefix(Name, _, _) }
    ->  name(Name, [Name], Notation)
    ;   name(Name, [], Notation)
    ).

%   name(+Name, +Misread, +Notation)//: the names in Misread would mean something else
%   without quotation marks.

name(Name, _, notation(latex, _)) -->
    !,
    { atom_codes(Name, Codes) },
    (   { Codes = [Letter], ascii_letter(Letter) }
    ->  [Name]
    ;   ['\\textit{'], latex_codes(Codes), ['}']
    ).
name(Name, Misread, notation(_, names(_, Awkward, _))) -->
    (   { \+ memberchk(Name, Awkward), \+ memberchk(Name, Misread) }
    ->  [Name]
    ;   { atom_codes(Name, Codes) },
        ['"'], quoted_codes(Codes), ['"']
    ).

quoted_codes([]) -->
    [].
quoted_codes([Code|Codes]) -->
    (   { memberchk(Code, `"\\`) }
    ->  ['\\']
    ;   []
    ),
    { char_code(Char, Code) },
    [Char],
    quoted_codes(Codes).

latex_codes([]) -->
    [].
latex_codes([Code|Codes]) -->
    { latex_code(Code, Text) },
    [Text],
    latex_codes(Codes).

ascii_letter(Code) :-
    Code < 128,
    code_type(Code, csymf),
    Code =\= 0'_.

%   Plain pdflatex sets few characters beyond ASCII; for the rest it gets a code.

latex_code(Code, Text) :-
    char_code(Char, Code),
    (   latex_command(Char, Command)
    ->  Text = Command
    ;   between(32, 126, Code)
    ->  Text = Char
    ;   between(0xC0, 0xFF, Code),
        \+ memberchk(Char, ['Å', 'Ð', 'Þ', å, æ, ð, þ])
    ->  Text = Char
    ;   between(0'₀, 0'₉, Code)
    ->  Digit is Code - 0'₀,
        format(atom(Text), '\\textsubscript{~d}', [Digit])
    ;   greek(Char, Letter)
    ->  format(atom(Text), '\\ensuremath{\\~w}', [Letter])
    ;   format(atom(Text), '[U+~16R]', [Code])
    ).

latex_command(Char, Command) :-
    memberchk(Char, [#, $, '%', &, '_', '{', '}']),
    !,
    atom_concat(\, Char, Command).
latex_command(\,   '\\textbackslash{}').
latex_command(^,   '\\textasciicircum{}').
latex_command(~,   '\\textasciitilde{}').
latex_command(<,   '\\textless{}').
latex_command(>,   '\\textgreater{}').
latex_command('|', '\\textbar{}').

greek(Char, Letter) :-
    memberchk(Char-Letter,
              [ α-alpha, β-beta, γ-gamma, δ-delta, ε-epsilon, ζ-zeta, η-eta, θ-theta, ι-iota,
                κ-kappa, λ-lambda, μ-mu, ν-nu, ξ-xi, π-pi, ρ-rho, σ-sigma, τ-tau, υ-upsilon,
                φ-phi, χ-chi, ψ-psi, ω-omega, 'Γ'-'Gamma', 'Δ'-'Delta', 'Θ'-'Theta',
                'Λ'-'Lambda', 'Π'-'Pi', 'Σ'-'Sigma', 'Φ'-'Phi', 'Ψ'-'Psi', 'Ω'-'Omega'
              ]).
