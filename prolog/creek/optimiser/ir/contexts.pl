:- module(creek_site_contexts,
          [ body_context/5,             % +Predicate, +Head, +Given, -Context, -Sites
            sees_errors/1,              % +Context
            written_contexts/3,         % +Goals, +Context, -Contexts
            call_context/2,             % +Context, -Called
            in_order/2,                 % +Context, -Ordered
            sealed_before/3,            % +Module, +Later, +Context
            keeps_tables/2,             % +Module, ?Goal
            run_context/4,              % +Module, +Later, +Context, -Own
            segment_context/5,            % +Later, +Goals, ?Seen, +Context, -Own
            role_context/3              % +Role, +Context, -Own
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../analysis/call_graph', [stricter/3, under_catch/2]).
:- use_module('../analysis/effects', [goal_effects/3, keeps_table/1, may_redefine/2, recursion/2]).
:- use_module('../analysis/facts', [dynamic_table/1]).
:- use_module('../analysis/termination', [cannot_raise/1, flat/1]).
:- use_module('../source/settings', [setting/1]).
:- use_module(goals, [cuts/1, variables_outside/3, variables_within/3]).
:- use_module(predicates, [tabled/1]).

/** <module> What each part of a body inherits of its caller's context (see sites.pl) */

%!  body_context(+Predicate, +Head, +Given, -Context, -Sites:boolean) is det.

body_context(_:Indicator, _, Given, Context, false) :-
    setting(keep(Indicator)),
    !,
    stricter(ordered, Given, Context).
body_context(Predicate, _, Given, Context, true) :-
    keeps_table(Predicate),
    recursion(Predicate, []),
    \+ sees_errors(Given),
    !,
    in_order(listed, Context).
body_context(Predicate, Head, Given, Context, Sites) :-
    tabled(Predicate),
    !,
    (   memberchk(Given, [bag, some]),
        \+ keeps_table(Predicate),
        ( recursion(Predicate, []) ; flat(Predicate) )
    ->  ( cannot_raise(Predicate) -> Context = set ; Context = tabled(Head) ),
        Sites = true
    ;   stricter(ordered, Given, Context),
        Sites = false
    ).
body_context(_, _, Context, Context, true).

%!  sees_errors(+Context) is semidet.

sees_errors(Context) :-
    ( Context == exact -> true ; under_catch(Context, _) ).

%!  written_contexts(+Goals:list, +Context, -Contexts:list) is det.

written_contexts([_|Goals], Context, [Own|Contexts]) :-
    (   Goals == []
    ->  call_context(Context, Own),
        Contexts = []
    ;   not_last(Context, Own),
        written_contexts(Goals, Context, Contexts)
    ).

% The context of a goal with more pure goals after it. Where one answer is
% enough, another first answer could send those into a loop.
not_last(Context, Earlier) :-
    (   memberchk(Context, [bag, set])
    ->  Earlier = bag
    ;   in_order(Context, Earlier)
    ).

%!  in_order(+Context, -Ordered) is det.
%
%   Ordered is Context, once the order of the answers is seen too.

in_order(Context, Ordered) :-
    (   Context = caught(_)
    ->  Ordered = Context
    ;   setting(sealed_contexts),
        member(Kinds-Own, [ [bag, set, listed, collected(_, _), collected(_, _, _)]-listed,
                            [some, test, sealed]-sealed
                          ]),
        memberchk(Context, Kinds)
    ->  Ordered = Own
    ;   stricter(ordered, Context, Ordered)
    ).

%!  sealed_before(+Module, +Later:list, +Context) is semidet.
%
%   No dynamic predicate changes between two answers of what stands before the goals Later.

sealed_before(Module, Later, Context) :-
    under_catch(Context, Order),
    !,
    sealed_before(Module, Later, Order).
sealed_before(Module, Later, Context) :-
    setting(sealed_contexts),
    Context \== exact,
    (   Later = [Goal|Rest]
    ->  (   ( Goal == ! ; Goal == fail ; Goal == false )
        ->  true
        ;   keeps_tables(Module, Goal),
            sealed_before(Module, Rest, Context)
        )
    ;   \+ in_order(Context, ordered)
    ).

%!  keeps_tables(+Module, ?Goal) is semidet.

keeps_tables(Module, Goal) :-
    goal_effects(Module, Goal, effects(Reads, [], _)),
    maplist(dynamic_table, Reads),
    \+ may_redefine(Module, Goal).

%!  call_context(+Context, -Called) is det.

call_context(Context, Called) :-
    (   memberchk(Context-Plain, [set-bag, (tabled)-some, tabled(_)-some])
    ->  Called = Plain
    ;   memberchk(Context, [test, collected(_, _), collected(_, _, _)])
    ->  in_order(Context, Called)
    ;   Called = Context
    ).

%!  run_context(+Module, +Later:list, +Context, -Own) is det.

run_context(_, [], Context, Context) :-
    !.
run_context(Module, Later, Context, Own) :-
    under_catch(Context, Order),
    !,
    run_context(Module, Later, Order, Uncaught),
    also_caught(Uncaught, Own).
run_context(_, [run(_)], Context, Own) :-
    !,
    not_last(Context, Own).
run_context(_, [fence(Cut)|_], Context, Own) :-
    Cut == !,
    !,
    ( Context == exact -> Own = exact ; Own = test ).
run_context(Module, Later, Context, Own) :-
    foldl(run_goals, Later, Goals, []),
    (   \+ sealed_before(Module, Goals, Context)
    ->  stricter(ordered, Context, Own)
    ;   \+ ( member(Goal, Goals), cuts(Goal) ),
        ( last(Goals, Last), ( Last == fail ; Last == false ) ; in_order(Context, listed) )
    ->  Own = listed
    ;   Own = sealed
    ).

also_caught(Uncaught, Context) :-
    in_order(Uncaught, Order),
    ( under_catch(Own, Order) -> Context = Own ; Context = Order ).

run_goals(fence(Goal)) --> [Goal].
run_goals(pure(Goal)) --> [Goal].
run_goals(marked(Goals)) --> Goals.
run_goals(run(Units)) --> foldl(run_goals, Units).

%!  segment_context(+Later:list, +Goals:list, ?Seen, +Context, -Own) is det.

segment_context(Later, Goals, Seen, Context, Own) :-
    (   Later \== []
    ->  not_last(Context, Own)
    ;   Context = collected(Answer, Type, Free)
    ->  ( variables_outside(Answer, Goals, []) -> Own = collected(Type, Free)
        ; in_order(Context, Own) )
    ;   Context = tabled(Head)
    ->  variables_within(Goals, Seen, Inputs),
        ( variables_outside(Inputs, Head, []) -> Own = (tabled) ; Own = some )
    ;   Own = Context
    ).

%!  role_context(+Role, +Context, -Own) is det.

role_context(Role, Context, Own) :-
    (   memberchk(Role, [branch, called])
    ->  Own = Context
    ;   under_catch(Context, Order)
    ->  role_context(Role, Order, Uncaught),
        also_caught(Uncaught, Own)
    ;   in_order(listed, Listed),
        memberchk(Role-Inner,
                  [committed-test, negated-some, counted-bag, listed-Listed, Role-Role]),
        (   memberchk(Context, [listed, sealed, ordered])
        ->  Own = Inner
        ;   stricter(Context, Inner, Own)
        )
    ).
