:- module(creek_users,
          [ running_rule/1,             % -Predicate
            rewritable/1,               % +Predicate
            pure_reader/2,              % +Predicate, -Tables
            plain_dynamic_facts/2,      % +Table, -Row
            first_met_in/3              % +Goal, ?Variable, +Term
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../../analysis/builtins', [builtin_effect/3]).
:- use_module('../../analysis/call_graph', [goal_use/3, predicate_use/2]).
:- use_module('../../analysis/effects', [predicate_effects/2]).
:- use_module('../../analysis/exposure', [errors_seen/1, strictest_context/2]).
:- use_module('../../cache', [memo/3]).
:- use_module('../../graphs', [reachable/3]).
:- use_module('../../ir/predicates',
              [ definition/3, predicate_clauses/2, predicate_head/2, source_predicate/2,
                written_clauses/2, written_predicate/1
              ]).
:- use_module('../../ir/program', [added_predicate/2, rewritten_clauses/2]).
:- use_module('../../ir/versions', [copyable/1]).
:- use_module('../../profile/profile', [dearest_first/1]).
:- use_module('../../runtime/checks', [facts_stamp/2]).
:- use_module('../../source/settings', [setting/1]).

/** <module> Who uses a list or a table, and how, for passes that rewrite all its users at once */

%!  running_rule(-Predicate) is nondet.
%
%   Predicate ran, or is made out of one that did.

running_rule(Predicate) :-
    dearest_first(Rules),
    member(Source, Rules),
    (   Predicate = Source
    ;   added_predicate(Predicate, Source),
        rewritten_clauses(Predicate, _)
    ).

%!  rewritable(+Predicate) is semidet.

rewritable(Predicate) :-
    copyable(Predicate),
    source_predicate(Predicate, _:Indicator),
    \+ setting(keep(Indicator)),
    \+ named_in_caught_error(Predicate).

% The error for a call that no rule matches holds the call. That for a built goal which cannot
% be called names its caller only in its context.
named_in_caught_error(Predicate) :-
    (   predicate_clauses(Predicate, [clause(_, ssu(_), _, _)|_]),
        \+ strictest_context(Predicate, ordered)
    ;   once(predicate_use(Predicate, use(unknown, _, _))),
        errors_seen(Predicate)
    ),
    !.

%!  pure_reader(+Predicate, -Tables:list) is semidet.
%
%   Predicate has no effect but to read Tables.

pure_reader(Predicate, Tables) :-
    (   written_predicate(Predicate),
        reads_as_written(Predicate, Read)
    ->  Tables = Read
    ;   predicate_effects(Predicate, effects(Tables, [], none))
    ).

% The run-time support of earlier passes looks like a side effect, but changes no behaviour.
reads_as_written(Predicate, Reads) :-
    reachable([predicate(Predicate)], written_use, Targets),
    forall(member(Target, Targets),
           (   Target = predicate(_)
           ;   Target = library(Library, _:Goal), builtin_effect(Library, Goal, none)
           )),
    findall(Table,
            ( member(predicate(Table), Targets),
              predicate_head(Table, Module:Head),
              definition(Module, Head, open(_))
            ),
            Reads).

written_use(predicate(Predicate), Target) :-
    predicate_head(Predicate, Module:Head),
    definition(Module, Head, rules(_)),
    memo(source(written_uses(Predicate)), Targets,
         ( written_clauses(Predicate, Clauses),
           findall(Used,
                   ( member(clause(_, Neck, Body, _), Clauses),
                     ( Goal = Body ; Neck = ssu(Goal) ),
                     goal_use(Module, Goal, use(Used, _, _))
                   ),
                   Targets)
         )),
    member(Target, Targets).

%!  plain_dynamic_facts(+Table, -Row) is semidet.
%
%   Table has only facts for now, and its generation tells of every change. Row is its head.

plain_dynamic_facts(Table, Row) :-
    Table = _:_,
    predicate_head(Table, Row),
    facts_stamp(Row, _),
    \+ predicate_property(Row, thread_local),
    \+ predicate_property(Row, wrapped(_)).

%!  first_met_in(+Goal, ?Variable, +Term) is semidet.
%
%   Term, read from the left, has Goal before it has Variable anywhere else.

first_met_in(Goal, Variable, Term) :-
    once(( sub_term(Met, Term), ( Met == Goal ; Met == Variable ) )),
    Met == Goal.
