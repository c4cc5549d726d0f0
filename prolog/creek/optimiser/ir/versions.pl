:- module(creek_versions,
          [ copyable/1,                 % +Predicate
            why_not_copyable/2,         % +Predicate, -Why
            version_clauses/4,          % +Predicate, +Version, -Clauses, -Slots
            slot_callee/3,              % +Slot, -Predicate, -Context
            called_version/4,           % +Within, +Predicate, +Context, -Version
            site_as_written//2,         % +Site, -Skeleton
            clauses_may_move/2,         % +Site, +Pattern
            clause_order_call//3,       % +Site, +Order, -Hole
            choice_assumptions/3,       % +Site, +Pattern, -Assumptions
            query_context/3,            % +Module, ?Goal, -Context
            sampled_context/2,          % +Predicate, -Context
            called_versions/3,          % +Module, ?Goal, -Versions
            reached_versions/2          % +Starts, -Versions
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3, numlist/3]).
:- use_module('../analysis/behaviour', [goal_behaviour/5]).
:- use_module('../analysis/call_graph', [predicate_use/2]).
:- use_module('../analysis/effects', [keeps_table/1, predicate_effect/2]).
:- use_module('../analysis/facts', [table_size/2]).
:- use_module('../analysis/flags', [total/1]).
:- use_module('../analysis/paths', [path_predicate/2]).
:- use_module('../cache', [memo_true/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../source/settings', [setting/1]).
:- use_module(contexts, [sees_errors/1]).
:- use_module(goals, [closure_goal/3, conjuncts/2, cuts/1, goal_form/3]).
:- use_module(predicates,
              [ definition/3, predicate_clauses/2, predicate_head/2, program_predicate/1,
                table_with_options/1, tabled/1
              ]).
:- use_module(program, [rewritten_clauses/2]).
:- use_module(sites, [site_data/3]).
:- use_module(skeletons, [clause_skeleton//3, query_skeleton//5, written_skeleton//2]).

/** <module> The copies of a predicate, one for each kind of caller

A _version_ is a context (see sites.pl), or
clauses(Order): the `some` version with its clauses in that order. Where clauses
may move, the `some` version is one site of context `choice`, which picks one.
The `bag` version of a closure is one site too, so that its clauses can share a step.
*/

%!  copyable(+Predicate) is semidet.

copyable(Predicate) :-
    memo_true(copyable(Predicate), \+ why_not_copyable(Predicate, _)).

%!  why_not_copyable(+Predicate, -Why) is semidet.

why_not_copyable(Predicate, Why) :-
    predicate_head(Predicate, Module:Head),
    (   \+ definition(Module, Head, rules(_)),
        \+ table_with_options(Predicate)
    ->  once(( member(Property, [tabled, dynamic, multifile, transparent, det]),
               predicate_property(Module:Head, Property)
             ; Property = none
             )),
        Why = declared(Property)
    ;   \+ rewritten_clauses(Predicate, _),
        table_size(Predicate, Size),
        threshold(copied_clauses, Most),
        Size > Most
    ->  Why = too_many_clauses(Most)
    ;   % The error for an unknown procedure names its caller.
        predicate_use(Predicate, use(undefined, _, _))
    ->  Why = calls_undefined
    ;   % Only when it is loaded from a file does `=` in a guard merely match.
        predicate_property(Module:Head, ssu),
        predicate_clauses(Predicate, Clauses),
        member(clause(_, ssu(Guard), _, _), Clauses),
        conjuncts(Guard, [First|_]),
        subsumes_term(_ = _, First)
    ->  Why = matching_guard
    ).

%!  version_clauses(+Predicate, +Version, -Clauses:list, -Slots:list) is det.
%
%   Clauses are skeletons, with the holes that Slots lists.

version_clauses(Predicate, some, [(NewHead :- Hole)],
                [head(NewHead, Head, []), site(Hole, Site)]) :-
    choosable(Predicate),
    !,
    predicate_head(Predicate, Module:Head),
    Head =.. [_|Arguments],
    predicate_clauses(Predicate, [clause(_, _, _, origin(_, _, Line, _))|_]),
    Site = site(Module, [Head], Arguments, Arguments, choice, false,
                origin(Predicate, 0, Line, [])).
version_clauses(Predicate, bag, [(NewHead :- Hole)],
                [head(NewHead, Head, Names), site(Hole, Site)]) :-
    Predicate = Module:Indicator,
    path_predicate(Predicate, Paths),
    _{head:Head, either:Either, origin:Origin} :< Paths,
    Either \== reflexive,
    \+ tabled(Predicate),
    predicate_effect(Predicate, none),
    \+ setting(keep(Indicator)),
    \+ setting(marked_only),
    !,
    Head =.. [_|Arguments],
    arg(4, Origin, Names),
    Site = site(Module, [Either], Arguments, Arguments, bag, false, Origin).
version_clauses(Predicate, Version, Skeletons, Slots) :-
    predicate_clauses(Predicate, Written),
    (   Version = clauses(Order)
    ->  maplist(clause_number(Written), Order, Clauses),
        Context = some
    ;   Clauses = Written,
        Context = Version
    ),
    foldl(skeleton_in(Context), Clauses, Skeletons, Slots, []).

clause_number(Clauses, Number, Clause) :-
    nth1(Number, Clauses, Clause).

skeleton_in(Context, Clause, Skeleton) -->
    clause_skeleton(Clause, Context, Skeleton).

choosable(Predicate) :-
    Predicate = _:Indicator,
    setting(first),
    \+ setting(keep_order),
    \+ setting(keep(Indicator)),
    \+ tabled(Predicate),
    predicate_effect(Predicate, none),
    predicate_clauses(Predicate, Clauses),
    length(Clauses, Count),
    threshold(ordered_clauses, Most),
    between(2, Most, Count),
    forall(member(clause(_, Neck, Body, _), Clauses), ( Neck == (:-), \+ cuts(Body) )).

%!  slot_callee(+Slot, -Predicate, -Context) is semidet.
%
%   Slot is a call or a closure of a Predicate that has copies.

slot_callee(Slot, Predicate, Context) :-
    (   Slot = call(_, Module, Goal, Context)
    ->  true
    ;   Slot = closure(_, Module, Closure, Count, Context),
        closure_goal(Closure, Count, Goal)
    ),
    nonvar(Goal),
    strip_module(Module:Goal, Owner, Plain),
    goal_form(Owner, Plain, rules(Predicate)),
    copyable(Predicate),
    \+ keeps_table(Predicate),
    % The error for a call that no rule matches names the predicate.
    \+ ( sees_errors(Context), predicate_property(Owner:Plain, ssu) ).

%!  called_version(+Within, +Predicate, +Context, -Version) is det.
%
%   The Version that a call in Context runs, from Within = Caller-Version-Name.
%   A recursion keeps the clause order that it started with.

called_version(Within, Predicate, Context, Version) :-
    (   Context == some,
        Within = Predicate-clauses(Order)-_
    ->  Version = clauses(Order)
    ;   Version = Context
    ).

%!  site_as_written(+Site, -Skeleton)// is det.

site_as_written(Site, Skeleton) -->
    (   { site_data(context, Site, choice) }
    ->  { site_data(origin, Site, origin(Predicate, _, _, _)),
          predicate_clauses(Predicate, Clauses),
          length(Clauses, Count),
          numlist(1, Count, Order)
        },
        clause_order_call(Site, Order, Skeleton)
    ;   written_skeleton(Site, Skeleton)
    ).

%!  clause_order_call(+Site, +Order:list, -Hole)// is det.

clause_order_call(Site, Order, Hole) -->
    { site_data(module, Site, Module),
      site_data(goals, Site, [Goal])
    },
    [call(Hole, Module, Goal, clauses(Order))].

%!  clauses_may_move(+Site, +Pattern:list) is semidet.

clauses_may_move(Site, Pattern) :-
    choice_assumptions(Site, Pattern, _).

%!  choice_assumptions(+Site, +Pattern:list, -Assumptions:list) is semidet.
%
%   Given Assumptions, every clause ends without an error in this Pattern.

choice_assumptions(Site, Pattern, Assumptions) :-
    site_data(module, Site, Module),
    site_data(goals, Site, [Goal]),
    goal_behaviour(Module, Goal, Pattern, _, Flags),
    total(Flags),
    findall(Assumption, member(assumes(Assumption), Flags), Assumptions).

%!  query_context(+Module, ?Goal, -Context) is det.
%
%   The context of a query from outside the program. A conjunction is a body
%   that no caller inside the program can see, like that of a sampled predicate.

query_context(Module, Goal, Context) :-
    goal_form(Module, Goal, Form),
    (   Form = in(Other, Inner)
    ->  query_context(Other, Inner, Context)
    ;   Form = rules(Predicate)
    ->  sampled_context(Predicate, Context)
    ;   Form = and(_, _),
        \+ setting(keep_order)
    ->  free_context(Context)
    ;   Context = ordered
    ).

%!  sampled_context(+Predicate, -Context) is det.

sampled_context(_:Indicator, Context) :-
    (   setting(context(Indicator, Needed))
    ->  Context = Needed
    ;   setting(sampled(Indicator)),
        % Of two with one name, there is no telling which is meant.
        \+ memo_true(ambiguous(Indicator),
                     ( program_predicate(A:Indicator), program_predicate(B:Indicator), A \== B )),
        \+ setting(keep_order),
        \+ setting(keep_order(Indicator))
    ->  free_context(Context)
    ;   Context = ordered
    ).

free_context(Context) :-
    (   setting(first)
    ->  Context = some
    ;   Context = bag
    ).

%!  called_versions(+Module, ?Goal, -Versions:list(pair)) is det.
%!  reached_versions(+Starts:list(pair), -Versions:list(pair)) is det.
%
%   Versions has Predicate-Context for each call that Goal or Starts may lead to, in plain sight.

called_versions(Module, Goal, Versions) :-
    phrase(query_skeleton(Module, Goal, [], ordered, _), Slots),
    findall(Call, slot_call(Slots, Call), Starts),
    reached_versions(Starts, Versions).

reached_versions(Starts, Versions) :-
    reachable(Starts, version_call, Versions).

version_call(Predicate-Context, Call) :-
    version_clauses(Predicate, Context, _, Slots),
    slot_call(Slots, Call).

slot_call(Slots, Call) :-
    member(Slot, Slots),
    (   Slot = site(_, Site)
    ->  phrase(site_as_written(Site, _), Inner),
        slot_call(Inner, Call)
    ;   slot_callee(Slot, Predicate, Context),
        Call = Predicate-Context
    ).
