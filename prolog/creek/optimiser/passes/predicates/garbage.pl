:- module(creek_garbage,
          [ collected_in_place/2        % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module('../../analysis/effects', [predicate_effects/2]).
:- use_module('../../ir/predicates', [predicate_clauses/2, tabled/1]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../../profile/profile', [dearest_first/1, has_share/1, ran/2]).
:- use_module(users, [rewritable/1]).

/** <module> Collecting retracted clauses in the thread that retracts them

SWI-Prolog leaves that to a thread of its own. A program that replaces its facts all the time
wakes it all the time, and meanwhile walks past the rows that are gone.
*/

%!  collected_in_place(+Predicate, -Rewrite) is semidet.
%
%   The setting is the process's, so only the dearest Predicate that writes proposes it.

collected_in_place(Predicate, rewrite(_, Predicate, Definitions, [])) :-
    aggregate_all(sum(Calls),
                  ( member(Name, [retract, retractall, erase]), ran(system:Name/1, Calls) ),
                  Retractions),
    threshold(busy_calls, Least),
    Retractions >= Least,
    dearest_first(Rules),
    once(( member(Writer, Rules),
           rewritable(Writer),
           \+ tabled(Writer),
           has_share(Writer),
           predicate_effects(Writer, effects(_, [_|_], _))
         )),
    Writer == Predicate,
    predicate_clauses(Predicate, Clauses),
    Definitions = [declare(system:set_prolog_gc_thread(false)), define(Predicate, Clauses)].
