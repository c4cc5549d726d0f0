:- module(prover,
          [ prove/1,                    % +Problem
            prove/2,                    % +Problem, +Options
            prove_sequent/3,            % +Problem, -Outcome, +Options
            check_proof/2,              % +Proof, -Report
            check_proof/3               % +Proof, -Report, +Options
          ]).
:- set_module(base(system)).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- reexport('creek/backchain/backchain').
:- use_module('creek/deduction/decide', [decide/5]).
:- use_module('creek/deduction/problems', [source_problems/3]).
:- autoload('creek/deduction/reports', [proof_reports/3]).
:- use_module('creek/deduction/writing/rendering', [rendered/3]).

/** <module> Short natural-deduction proofs

    ?- prove("p -> q, ~q |- ~p").
    ?- prove(file('problem.p'), [rules(derived), format(latex)]).
    ?- prove_sequent("p | q |- p", Outcome, []).
    ?- check_proof(file('homework.txt'), Report).

A problem is the text of a sequent, or file(File) for a TPTP problem or a list
of sequents. See docs/prover.md.
*/

%!  prove(+Problem) is det.
%!  prove(+Problem, +Options) is det.
%
%   Print a proof or a countermodel, or that neither was found. Options are those
%   of prove_sequent/3, and format(Format): `unicode`, `ascii` or `latex`. The
%   default is `unicode` where the output can show it.

prove(Problem) :-
    prove(Problem, []).

prove(Problem, Options) :-
    current_output(Output),
    (   stream_property(Output, encoding(Encoding)),
        shows_unicode(Encoding)
    ->  Default = unicode
    ;   Default = ascii
    ),
    option(format(Format), Options, Default),
    must_be(oneof([unicode, ascii, latex]), Format),
    forall(result(Problem, Options, Result),
           ( rendered(Result, Format, Text),
             format('~w~n~n', [Text])
           )).

shows_unicode(utf8).
shows_unicode(wchar_t).
shows_unicode(text) :-
    setlocale(ctype, Locale, Locale),
    sub_atom_icasechk(Locale, _, utf).

%!  prove_sequent(+Problem, -Outcome, +Options) is multi.
%
%   One Outcome for each sequent of Problem: theorem(Lines), where a line is
%   line(Number, Depth, Formula, Rule, Citations); countersatisfiable(Structure);
%   or `unknown`. Options:
%
%     - rules(Rules): `basic` (default) or `derived`.
%     - premises(File): an axiom file with further premises.
%     - time_limit(Seconds): for each sequent; default 10.
%     - effort(Factor): scales the work of shortening; default 1, and 0 for none.
%     - ranking(Ranking): `network` (default), network(File), `heuristic` or `random`.

prove_sequent(Problem, Outcome, Options) :-
    result(Problem, Options, result(_, _, Found)),
    Outcome = Found.

result(Problem, Options, result(Premises, Conclusion, Outcome)) :-
    must_be(ground, Problem),
    source_problems(Problem, Options, Problems),
    member(problem(_, Premises, Conclusion), Problems),
    decide(Premises, Conclusion, Options, Outcome, _).

%!  check_proof(+Proof, -Report) is multi.
%!  check_proof(+Proof, -Report, +Options) is multi.
%
%   Proof is text or file(File). For each proof in it, Report is
%   correct(Sequent, Lines, DerivedRules) or wrong(Line, Reason). The option
%   rules(basic) refuses derived rules.

check_proof(Proof, Report) :-
    check_proof(Proof, Report, []).

check_proof(Proof, Report, Options) :-
    must_be(ground, Proof),
    option(rules(Rules), Options, derived),
    must_be(oneof([basic, derived]), Rules),
    (   Proof = file(_)
    ->  Source = Proof
    ;   text_to_string(Proof, Text),
        Source = text(Text, text)
    ),
    proof_reports(Source, Rules, Reports),
    member(Report, Reports).
