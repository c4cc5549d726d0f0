:- module(creek_justifications,
          [ justification/3             % +Text, -Rule, -Citations
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- use_module('../checking/calculus', [rule_label/3]).
:- use_module(tokens, [blanks//0, leading_symbol//1, number//1]).

/** <module> The rule and citations at the end of a proof's line
*/

%!  justification(+Text, -Rule, -Citations:list) is semidet.
%
%   Text is a rule and its citations, in either order. A word with citations that
%   names no rule is kept as it is, for the checker to complain of.

justification(Text, Rule, Citations) :-
    string_codes(Text, Codes),
    phrase(( blanks, enclosed(Rule, Citations), blanks, ( "." ; [] ), blanks ), Codes),
    !.

enclosed(Rule, Citations) --> reason(Rule, Citations).
enclosed(Rule, Citations) --> ( "(" ; "[" ), reason(Rule, Citations), ( ")" ; "]" ).

reason(Rule, []) -->
    rule(Rule).
reason(Rule, Citations) -->
    any_rule(Rule), separator, ( citations(Citations) ; "(", citations(Citations), ")" ).
reason(Rule, Citations) -->
    citations(Citations), separator, any_rule(Rule).

any_rule(Rule) -->
    rule(Rule).
any_rule(Word) -->
    letters([First, Second|Others]),
    { string_codes(Word, [First, Second|Others]) }.

separator --> blanks, ( ( "," ; ":" ) -> blanks ; [] ).

citations([Citation|Citations]) -->
    number(From),
    (   blanks, ( "--" ; "-" ; "–" ; "—" ; "−" ), blanks, number(To)
    ->  { Citation = From-To }
    ;   { Citation = From }
    ),
    (   separator, citations(Citations)
    ;   { Citations = [] }
    ).

rule(Rule) -->
    letters(Letters),
    { atom_codes(Word, Letters),
      downcase_atom(Word, Lower),
      rule_word(Lower, Rule)
    }.
rule(Rule) -->
    connective(Connective), ( "-" ; blanks ), letters(Letters),
    { atom_codes(Word, Letters),
      downcase_atom(Word, Lower),
      memberchk(Lower-Role, [i-i, intro-i, introduction-i, e-e, elim-e, elimination-e]),
      atomic_list_concat([Connective, Role], '_', Name),
      (   rule_label(Name, _, _)
      ->  Rule = Name
      ;   memberchk(Name-Rule, [bot_i-not_e, bot_e-x])
      )
    }.

connective(Connective) --> leading_symbol(Connective), { atom(Connective) }.
connective(or) --> "v".
connective(all) --> "A".
connective(some) --> "E".

rule_word(Word, Rule) :-
    rule_label(Rule, Label, _),
    downcase_atom(Label, Word).
rule_word(Word, Rule) :-
    memberchk(Word-Rule,
              [ premise-premise, premiss-premise, prem-premise, given-premise,
                assumption-hypothesis, assume-hypothesis, hyp-hypothesis, hypothesis-hypothesis,
                reit-r, reiteration-r, explosion-x, raa-ip, mp-imp_e, tnd-lem
              ]).

letters([Code|Codes]) -->
    [Code],
    { Code < 128, code_type(Code, csymf) },
    (   letters(Codes)
    ->  []
    ;   { Codes = [] }
    ).
