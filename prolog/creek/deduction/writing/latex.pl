:- module(creek_latex,
          [ result_latex/2              % +Result, -Text
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../reading/typed_proofs', [verdict_wording/2]).
:- use_module(notation, [formula_text/3, rule_text/3, sequent_text/4]).
:- use_module(results, [citations_text/2, result_notation/3, structure_rows/3]).

/** <module> Proofs for the `fitch` package of LaTeX
*/

%   An array cannot break across pages, so a long proof is set in parts.
lines_a_page(24).

%!  result_latex(+Result, -Text:string) is det.
%
%   Text belongs in the body of a document that has \usepackage{fitch}.

result_latex(Result, Text) :-
    Result = result(Premises, Conclusion, Outcome),
    result_notation(Result, latex, Notation),
    sequent_text(Notation, Premises, Conclusion, Sequent),
    with_output_to(string(Text),
                   ( format('\\noindent $~w$~n~n', [Sequent]),
                     write_outcome(Outcome, Notation)
                   )).

write_outcome(unknown, _) :-
    write_verdict(unknown).
write_outcome(countersatisfiable(Structure), Notation) :-
    write_verdict(countersatisfiable),
    structure_rows(Structure, Notation, Rows),
    forall(member(Symbol-Meaning, Rows), format('~n$~w$: ~w~n', [Symbol, Meaning])).
write_outcome(theorem(Lines), Notation) :-
    format('\\noindent $\\begin{nd}~n'),
    write_lines(Lines, 0, nd, Notation).

write_verdict(Status) :-
    verdict_wording(Status, Wording),
    format('\\noindent ~w~n', [Wording]).

write_lines([], _, Environment, _) :-
    format('\\end{~w}$~n', [Environment]).
write_lines([Line|Lines], Open, Environment0, Notation) :-
    Line = line(Number, Depth, Formula, Rule, Citations),
    lines_a_page(Page),
    (   Number > 1,
        Number mod Page =:= 1
    ->  format('\\end{~w}$~n~n\\noindent $\\begin{ndresume}~n', [Environment0]),
        Environment = ndresume
    ;   Environment = Environment0
    ),
    (   Rule == assumption
    ->  Closed is Open - Depth + 1
    ;   Closed is Open - Depth
    ),
    forall(between(1, Closed, _), format('  \\close~n')),
    forall(Rule == assumption, format('  \\open~n')),
    (   memberchk(Rule, [premise, assumption])
    ->  Command = hypo
    ;   Command = have
    ),
    formula_text(Notation, Formula, Text),
    rule_text(Notation, Rule, Label),
    citations_text(Citations, Spaced),
    atomic_list_concat(Pieces, ' ', Spaced),
    atomic_list_concat(Pieces, Cited),
    format('  \\~w{~d}{~w} \\by{~w}{~w}~n', [Command, Number, Text, Label, Cited]),
    write_lines(Lines, Depth, Environment, Notation).
