:- module(creek_reports,
          [ proof_reports/3             % +Source, +Rules, -Reports
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../bridge', [message_text/2]).
:- use_module('../text_files', [read_text/2]).
:- use_module('checking/calculus', [rule_label/3]).
:- use_module('checking/checker', [check_proof/4]).
:- use_module(messages, []).
:- use_module('reading/typed_proofs', [typed_proofs/3]).
:- use_module(stored, [stored_proofs/3]).
:- use_module('writing/notation', [notation/3, sequent_text/4]).

/** <module> What the checker finds in a user's proofs
*/

%!  proof_reports(+Source, +Rules, -Reports:list) is det.
%
%   Source is file(File), or text(Text, Name). Reports holds, for each proof in it,
%   correct(Sequent, Lines, DerivedRules) or wrong(Line, Reason).

proof_reports(file(File), Rules, Reports) :-
    read_text(File, Text),
    proof_reports(text(Text, File), Rules, Reports).
proof_reports(text(Text, Name), Rules, Reports) :-
    split_string(Text, "", " \t\r\n\uFEFF", [Bare]),
    (   split_string(Bare, "\"", " \t\r\n", ["{", _, Colon|_]),
        sub_string(Colon, 0, _, _, ":")
    ->  stored_proofs(Bare, Name, Proofs)
    ;   typed_proofs(Text, Name, Proofs)
    ),
    (   ( Proofs == [] ; memberchk(proof(_, [], complete), Proofs) )
    ->  throw(creek(no_proof(Name)))
    ;   maplist(report(Rules), Proofs, Reports)
    ).

report(Rules, proof(Claim, Lines, Rest), Report) :-
    findall(Formula, member(line(_, _, Formula, _, _), Lines), Formulas),
    notation(unicode, Formulas, Notation),
    verdict(Rest, Lines, Claim, Rules, Verdict),
    (   Verdict = wrong(Number, Fault)
    ->  message_text(creek(wrong_line(Fault, Notation)), Reason),
        Report = wrong(Number, Reason)
    ;   findall(Premise, member(line(_, _, Premise, premise, _), Lines), Premises),
        last(Formulas, Conclusion),
        sequent_text(Notation, Premises, Conclusion, Sequent),
        length(Lines, Count),
        findall(Label,
                ( rule_label(Rule, Label, derived), memberchk(line(_, _, _, Rule, _), Lines) ),
                Derived),
        Report = correct(Sequent, Count, Derived)
    ).

%   An unreadable line is the first wrong one unless a step above it is wrong.

verdict(complete, Lines, Claim, Rules, Verdict) :-
    check_proof(Lines, Claim, Rules, Verdict).
verdict(unreadable(Problem), Lines, Claim, Rules, Verdict) :-
    (   Lines \== [],
        check_proof(Lines, Claim, Rules, Verdict),
        Verdict = wrong(_, Fault),
        \+ memberchk(Fault, [ends_in_subproof, only_premises, other_conclusion(_)])
    ->  true
    ;   length(Lines, Count),
        Number is Count + 1,
        Verdict = wrong(Number, unreadable(Problem))
    ).
