:- module(creek_predicate_passes,
          [ predicate_pass/3            % ?Name, ?Trust, -Proposer
          ]).
:- set_module(base(system)).
:- use_module('../source/settings', [setting/1]).
:- use_module('predicates/arithmetic', [compiled_arithmetic/2]).
:- use_module('predicates/bound_end', [from_bound_end/2]).
:- use_module('predicates/builtins', [cheaper_builtins/2]).
:- use_module('predicates/constraints', [plain_arithmetic/2]).
:- use_module('predicates/dispatch', [dispatched/2]).
:- use_module('predicates/fusion', [fused_calls/2]).
:- use_module('predicates/garbage', [collected_in_place/2]).
:- use_module('predicates/higher_order', [first_order/2]).
:- use_module('predicates/inlining', [calls_inlined/2]).
:- use_module('predicates/interpreters', [partially_evaluated/2]).
:- use_module('predicates/keys', [hashed_keys/2]).
:- use_module('predicates/list_tables', [indexed_lists/2]).
:- use_module('predicates/outlining', [bodies_as_clauses/2]).
:- use_module('predicates/repeats', [remembered_predicate/2]).

/** <module> The list of rewrites of predicates, in the order in which they apply

Trust is as in passes.pl, or `scaling` for an index, which need only be no slower. These need
a profile, so the OMI does not load them.
*/

%!  predicate_pass(?Name, ?Trust, -Proposer) is nondet.
%
%   call(Proposer, Predicate, Rewrite) gives the rewrites (see ir/program.pl) of a predicate
%   that ran in a real run. A `finishing` pass is always applied. `plans` stands for
%   ordering goals, with the plan passes.

predicate_pass(Name, Trust, creek_predicate_passes:Proposer) :-
    for_predicates(Name, Trust, Proposer),
    ( setting(marked_only) -> Name == plans ; true ).

for_predicates('partial evaluation',             measured,  partially_evaluated).
for_predicates('closures called directly',       cheap,     first_order).
for_predicates(plans,                            cheap,     none).
for_predicates('a walk back from the bound end', cheap,     from_bound_end).
for_predicates('hashed keys',                    scaling,   hashed_keys).
for_predicates('garbage collected in place',     measured,  collected_in_place).
for_predicates('repeated work',                  measured,  remembered_predicate).
for_predicates('indexed lists',                  measured,  indexed_lists).
for_predicates('constraints on integers',        cheap,     plain_arithmetic).
for_predicates('bodies as clauses',              cheap,     bodies_as_clauses).
for_predicates('indexed clauses',                cheap,     dispatched).
for_predicates(inlining,                         cheap,     calls_inlined).
for_predicates('cheaper built-ins',              cheap,     cheaper_builtins).
for_predicates('fused clauses',                  cheap,     fused_calls).
for_predicates('compiled arithmetic',            finishing, compiled_arithmetic).
