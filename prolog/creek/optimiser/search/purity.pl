:- module(creek_search_purity,
          [ may_be_repeated/1,          % +Predicate
            table_tests/2               % +Predicate, -Tests
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../analysis/call_graph', [callee/2, mutates_terms/0, predicate_use/2]).
:- use_module('../analysis/effects', [predicate_effects/2, reaches_tabling/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/predicates', [predicate_clauses/2, predicate_head/2]).

/** <module> What a search may do besides giving answers

The learned search and the written one repeat each other's work, and cut it short. So they may
read dynamic facts, but change none. Nor may anything around them print, since that would show
which answer came first.
*/

%!  may_be_repeated(+Predicate) is semidet.
%
%   Predicate has no side effect. A search is cut short by an exception, which it must
%   neither catch nor imitate.

may_be_repeated(Predicate) :-
    predicate_head(Predicate, Module:Head),
    predicate_effects(Predicate, effects(Reads, [], none)),
    \+ memberchk(any, Reads),
    table_tests(Predicate, Tests),
    maplist(call, Tests),
    \+ reaches_tabling(Module, Head),
    \+ mutates_terms,
    reachable([Predicate], callee, Reached),
    \+ ( member(Caller, Reached),
         predicate_use(Caller, use(Target, Context, _)),
         (   Context == exact
         ;   Context == caught, catches(Caller)
         ;   Target = library(_, _:Goal), harms(Goal)
         )
       ).

% The goals of foreach/2 and the like have that context too.
catches(Predicate) :-
    predicate_clauses(Predicate, Clauses),
    sub_term(Term, Clauses),
    callable(Term),
    functor(Term, Name, _, _),
    memberchk(Name, [catch, catch_with_backtrace]).

harms(Goal) :-
    (   Goal = throw(Ball)
    ->  \+ subsumes_term(error(_, _), Ball)
    ;   functor(Goal, numbervars, _, _)
    ).

%!  table_tests(+Predicate, -Tests:list) is det.
%
%   Tests hold while the dynamic predicates that Predicate reads have no rule, which might do
%   anything.

table_tests(Predicate, Tests) :-
    predicate_effects(Predicate, effects(Reads, _, _)),
    findall(predicate_property(Head, number_of_rules(0)),
            ( member(Table, Reads), predicate_head(Table, Head) ),
            Tests).
