:- module(creek_calculus,
          [ rule/4,                     % ?Rule, ?Cited, ?Conclusion, ?Proviso
            rule_label/3                % ?Rule, ?Label, ?Kind
          ]).
:- encoding(utf8).
:- set_module(base(system)).

/** <module> The calculus of "forall x: Calgary"

This table is what a proof is held to. The search does not read it.
*/

%!  rule(?Rule, ?Cited:list, ?Conclusion, ?Proviso) is nondet.
%
%   Rule gives Conclusion from the Cited lines, and subproofs sub(Assumption,
%   Last), if the Proviso holds:
%
%     - instance(X, A, B): B is A with one closed term for every free X;
%     - arbitrary(X, A, B, Others): that term is a name which is in no open
%       assumption and in none of the formulas Others;
%     - replaced(S, T, A, B): B is A with T for some occurrences of S.

rule(r,      [A],                              A,          none).
rule(and_i,  [A, B],                           and(A, B),  none).
rule(and_e,  [and(A, _)],                      A,          none).
rule(and_e,  [and(_, B)],                      B,          none).
rule(or_i,   [A],                              or(A, _),   none).
rule(or_i,   [B],                              or(_, B),   none).
rule(or_e,   [or(A, B), sub(A, C), sub(B, C)], C,          none).
rule(imp_i,  [sub(A, B)],                      imp(A, B),  none).
rule(imp_e,  [imp(A, B), A],                   B,          none).
rule(iff_i,  [sub(A, B), sub(B, A)],           iff(A, B),  none).
rule(iff_e,  [iff(A, B), A],                   B,          none).
rule(iff_e,  [iff(A, B), B],                   A,          none).
rule(not_i,  [sub(A, bot)],                    not(A),     none).
rule(not_e,  [not(A), A],                      bot,        none).
rule(x,      [bot],                            _,          none).
rule(ip,     [sub(not(A), bot)],               A,          none).
rule(all_i,  [B],                              all(X, A),  arbitrary(X, A, B, [all(X, A)])).
rule(all_e,  [all(X, A)],                      B,          instance(X, A, B)).
rule(some_i, [B],                              some(X, A), instance(X, A, B)).
rule(some_e, [some(X, A), sub(B, C)],          C,          arbitrary(X, A, B, [some(X, A), C])).
rule(eq_i,   [],                               eq(T, T),   none).
rule(eq_e,   [eq(S, T), A],                    B,          replaced(S, T, A, B)).
rule(eq_e,   [eq(S, T), A],                    B,          replaced(T, S, A, B)).

rule(ds,     [or(A, B), not(A)],               B,                    none).
rule(ds,     [or(A, B), not(B)],               A,                    none).
rule(mt,     [imp(A, B), not(B)],              not(A),               none).
rule(dne,    [not(not(A))],                    A,                    none).
rule(lem,    [sub(A, B), sub(not(A), B)],      B,                    none).
rule(dem,    [not(and(A, B))],                 or(not(A), not(B)),   none).
rule(dem,    [or(not(A), not(B))],             not(and(A, B)),       none).
rule(dem,    [not(or(A, B))],                  and(not(A), not(B)),  none).
rule(dem,    [and(not(A), not(B))],            not(or(A, B)),        none).
rule(cq,     [all(X, not(A))],                 not(some(X, A)),      none).
rule(cq,     [not(some(X, A))],                all(X, not(A)),       none).
rule(cq,     [some(X, not(A))],                not(all(X, A)),       none).
rule(cq,     [not(all(X, A))],                 some(X, not(A)),      none).

%!  rule_label(?Rule, ?Label, ?Kind) is nondet.
%
%   Kind is `given`, `basic` or `derived`.

rule_label(premise,    'PR',  given).
rule_label(assumption, 'AS',  given).
rule_label(r,          'R',   basic).
rule_label(and_i,      '∧I',  basic).
rule_label(and_e,      '∧E',  basic).
rule_label(or_i,       '∨I',  basic).
rule_label(or_e,       '∨E',  basic).
rule_label(imp_i,      '→I',  basic).
rule_label(imp_e,      '→E',  basic).
rule_label(iff_i,      '↔I',  basic).
rule_label(iff_e,      '↔E',  basic).
rule_label(not_i,      '¬I',  basic).
rule_label(not_e,      '¬E',  basic).
rule_label(x,          'X',   basic).
rule_label(ip,         'IP',  basic).
rule_label(all_i,      '∀I',  basic).
rule_label(all_e,      '∀E',  basic).
rule_label(some_i,     '∃I',  basic).
rule_label(some_e,     '∃E',  basic).
rule_label(eq_i,       '=I',  basic).
rule_label(eq_e,       '=E',  basic).
rule_label(ds,         'DS',  derived).
rule_label(mt,         'MT',  derived).
rule_label(dne,        'DNE', derived).
rule_label(lem,        'LEM', derived).
rule_label(dem,        'DeM', derived).
rule_label(cq,         'CQ',  derived).
