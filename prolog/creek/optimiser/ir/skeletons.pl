:- module(creek_skeletons,
          [ clause_skeleton//3,         % +Clause, +Context, -Skeleton
            query_skeleton//5,          % +Module, ?Goal, ?Given, +Context, -Skeleton
            goal_skeletons//4,          % +Site, +Goals, +Contexts, -Skeletons
            written_skeleton//2         % +Site, -Skeleton
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module('../analysis/arithmetic', [comparison/1]).
:- use_module('../analysis/call_graph', [stricter/3]).
:- use_module('../analysis/collections', [collection_role/5]).
:- use_module('../analysis/effects', [goal_effect/3, may_redefine/2, meets_redefinition/1]).
:- use_module('../analysis/termination', [cannot_raise/1]).
:- use_module('../limits', [threshold/2]).
:- use_module('../source/settings', [setting/1]).
:- use_module(contexts,
              [ body_context/5, call_context/2, keeps_tables/2, role_context/3, run_context/4,
                segment_context/5, written_contexts/3
              ]).
:- use_module(goals,
              [ closure_goal/3, conjunction/2, conjuncts/2, goal_form/3, marked_conjuncts/3,
                quantified/3, variables_outside/3, variables_within/3
              ]).
:- use_module(names, [names_one_of/2]).
:- use_module(predicates, [system_goal/2, tabled/1]).
:- use_module(runs, [body_runs/4, only_reads/2, segments/5]).
:- use_module(sites, [leads_back/3, site_data/3]).

/** <module> Finding the sites of a body, and their contexts

The skeleton of a body has an unbound hole wherever a backend may want to put other
code. A slot says what belongs in each hole, and slots.pl fills them:

    site(Hole, Site)
    call(Hole, Module, Goal, Context)
    closure(Hole, Module, Closure, Count, Context)
    meta(Hole, Skeleton, Module)    the call of a meta-predicate itself
    unchanged(Hole, Code, Written)  Code, if the program is still as it was analysed
    reading(Hole, Code, Written)    Code, if the dynamic facts are
*/

%!  clause_skeleton(+Clause, +Context, -Skeleton)// is det.
%
%   Skeleton is the whole clause, for callers in Context, with a hole for its head:
%   head(Hole, Head, VariableNames).

clause_skeleton(clause(Head, Neck, Body, Origin), Given, Skeleton) -->
    { Origin = origin(Predicate, _, _, Names),
      Predicate = Module:_,
      body_context(Predicate, Head, Given, Context, Sites)
    },
    [head(NewHead, Head, Names)],
    (   { Neck = ssu(Guard) }
    ->  { stricter(ordered, Context, Committed) },
        body(Guard, Committed, scope(Module, Head, Head-Body, Origin, false), NewGuard),
        { Guard == true -> Left = NewHead ; Left = (NewHead, NewGuard) },
        { Skeleton = (Left => NewBody) }
    ;   { Skeleton = (NewHead :- NewBody) }
    ),
    guarded_body(Body, Context, scope(Module, Head-Neck, Head-Neck, Origin, Sites), NewBody).

% In a body that may change static code, each slot first asks whether it has.
guarded_body(Body, Context, Scope, Skeleton) -->
    { Scope = scope(Module, Given, _, Origin, _),
      phrase(body(Body, Context, Scope, Skeleton), Slots)
    },
    (   { Origin = origin(query, _, _, _)
        ->  may_redefine(Module, Body)
        ;   meets_redefinition(clause(Given, (:-), Body, Origin))
        }
    ->  foldl(guarded, Slots)
    ;   Slots
    ).

guarded(Slot) -->
    (   { Slot = site(Hole, Site) }
    ->  { site_data(goals, Site, Goals), conjunction(Goals, Written) },
        [site(Code, Site), unchanged(Hole, Code, Written)]
    ;   { Slot = call(Hole, Module, Goal, Context), goal_form(Module, Goal, rules(_)) }
    ->  [call(Code, Module, Goal, Context), unchanged(Hole, Code, Goal)]
    ;   { Slot = closure(Closure, _, Closure, _, _) }
    ->  []
    ;   [Slot]
    ).

%!  query_skeleton(+Module, ?Goal, ?Given, +Context, -Skeleton)// is det.

query_skeleton(Module, Goal, Given, Context, Skeleton) -->
    guarded_body(Goal, Context, scope(Module, Given, Goal, origin(query, 0, 0, []), true),
                 Skeleton).

%!  goal_skeletons(+Site, +Goals:list, +Contexts:list, -Skeletons:list)// is det.
%
%   Carves the Goals of a plan for Site, each by itself in its own context.

goal_skeletons(site(Module, _, Inputs, Outputs, _, _, Origin), Goals, Contexts, Skeletons) -->
    each_goal(Goals, Contexts, scope(Module, Inputs, Inputs-Outputs, Origin, true), Skeletons).

each_goal([], [], _, []) -->
    [].
each_goal([Goal|Goals], [Context|Contexts], Scope0, [Skeleton|Skeletons]) -->
    { before(Goals, Scope0, Here),
      after(Goal, Scope0, Scope)
    },
    (   { Scope0 = scope(Module, Seen, Outside, Origin, _),
          collection_role(Module, Goal, Goals, Seen-Outside, Role),
          goal_form(Module, Goal, nested([Template, part(_, Inner, New), Result], Rebuilt)),
          ( Role = collected(_, int, _) -> one_site(Module, Origin, Inner) ; true )
        }
    ->  parts([Template, part(Role, Inner, New), Result], Context, Here),
        [meta(Skeleton, Rebuilt, Module)]
    ;   goal(Goal, Context, Here, Skeleton)
    ),
    each_goal(Goals, Contexts, Scope, Skeletons).

% Otherwise another part of Body could add a float to the integers of a site.
one_site(Module, Origin, Body) :-
    only_reads(Module, Body),
    conjuncts(Body, Goals),
    marked_conjuncts(Module, Body, Same),
    Same == Goals,
    \+ leads_back(Origin, Module, Body).

%!  written_skeleton(+Site, -Skeleton)// is det.

written_skeleton(Site, Skeleton) -->
    { Site = site(_, Goals, _, _, Context, _, _),
      written_contexts(Goals, Context, Contexts)
    },
    goal_skeletons(Site, Goals, Contexts, Skeletons),
    { conjunction(Skeletons, Skeleton) }.

%   A scope is scope(Module, Seen, Outside, Origin, Sites): Seen has the
%   variables that may be bound here, and Outside those used elsewhere.

before(Later, scope(M, Seen, Outside, O, S), scope(M, Seen, Later-Outside, O, S)).

after(Earlier, scope(M, Seen, Outside, O, S), scope(M, Earlier-Seen, Earlier-Outside, O, S)).

body(Body, Context, Scope, Skeleton) -->
    { arg(1, Scope, Module),
      body_runs(Module, Body, Context, Runs)
    },
    run_skeletons(Runs, Context, Scope, Lists),
    { append(Lists, Skeletons),
      conjunction(Skeletons, Skeleton)
    }.

run_skeletons([], _, _, []) -->
    [].
run_skeletons([Run|Runs], Context, Scope0, [Skeletons|Lists]) -->
    { arg(1, Scope0, Module),
      run_context(Module, Runs, Context, Own),
      before(Runs, Scope0, Here),
      after(Run, Scope0, Scope)
    },
    (   { Run = fence(Goal) }
    ->  goal(Goal, Own, Here, Skeleton),
        { Skeletons = [Skeleton] }
    ;   { Run = run(Units),
          arg(4, Here, Origin),
          segments(Units, Own, Origin, Module, Segments)
        },
        segment_skeletons(Segments, Own, Here, Parts),
        reading(Module, Segments, Parts, Skeletons)
    ),
    run_skeletons(Runs, Context, Scope, Lists).

% A dynamic predicate may since have got a rule, or rows of another kind.
reading(Module, Segments, Parts, Skeletons) -->
    { maplist(arg(1), Segments, Lists),
      append(Lists, Goals),
      conjunction(Goals, Written)
    },
    (   { setting(dynamic_tables), \+ goal_effect(Module, Written, none) }
    ->  { conjunction(Parts, Code), Skeletons = [Hole] },
        [reading(Hole, Code, Written)]
    ;   { Skeletons = Parts }
    ).

segment_skeletons([], _, _, []) -->
    [].
segment_skeletons([goals(Goals, Marked)|Segments], Context, Scope0, [Skeleton|Skeletons]) -->
    { before(Segments, Scope0, Here),
      after(Goals, Scope0, Scope),
      Here = scope(Module, Seen, Outside, origin(Predicate, Number, Line, AllNames), Sites),
      segment_context(Segments, Goals, Seen, Context, Own)
    },
    (   { Sites == true, Own \== exact, worth_a_site(Goals, Module, Own) }
    ->  { variables_within(Goals, Seen, Inputs),
          variables_within(Goals, Outside, Outputs),
          term_variables(Goals, Variables),
          include(names_one_of(Variables), AllNames, Names),
          Origin = origin(Predicate, Number, Line, Names)
        },
        [site(Skeleton, site(Module, Goals, Inputs, Outputs, Own, Marked, Origin))]
    ;   { written_contexts(Goals, Own, Contexts) },
        each_goal(Goals, Contexts, Here, Parts),
        { conjunction(Parts, Skeleton) }
    ),
    segment_skeletons(Segments, Context, Scope, Skeletons).

worth_a_site([Goal], Module, Context) :-
    !,
    memberchk(Context, [test, collected(_, _)]),
    \+ setting(marked_only),
    goal_form(Module, Goal, rules(_)).
worth_a_site(Goals, _, _) :-
    length(Goals, Length),
    threshold(site_goals, Longest),
    Length =< Longest,
    member(Goal, Goals),
    \+ ( comparison(Goal) ; functor(Goal, Name, _, _), memberchk(Name, [=, is, ==, \==, \=]) ),
    !.

goal(Goal, Context, Scope, Skeleton) -->
    { Scope = scope(Module, Seen, Outside, Origin, Sites),
      goal_form(Module, Goal, Form)
    },
    (   { Form == cut ; Goal == true }
    ->  { Skeleton = Goal }
    ;   { Form = in(Other, Inner) }
    ->  body(Inner, Context, scope(Other, Seen, Outside, Origin, Sites), Built),
        { Skeleton = Other:Built }
    ;   { Form = and(_, _) ; Form = marked(_, _) }
    ->  body(Goal, Context, Scope, Skeleton)
    ;   { Form = nested([part(ordered, Each, New), Action], Rebuilt),
          Goal = forall(_, Test),
          Context \== exact,
          keeps_tables(Module, Test)
        }
    ->  (   { maplist(only_reads(Module), [Each, Test]) }
        ->  goal(\+ ( Each, \+ Test ), Context, Scope, Skeleton)
        ;   parts([part(listed, Each, New), Action], Context, Scope),
            [meta(Skeleton, Rebuilt, Module)]
        )
    ;   { Form = nested(Parts, Rebuilt) }
    ->  parts(Parts, Context, Scope),
        (   { memberchk(part(branch, _, _), Parts) }
        ->  { Skeleton = Rebuilt }
        ;   [meta(Skeleton, Rebuilt, Module)]
        )
    ;   { call_context(Context, Seeing),
          memberchk(Seeing, [listed, sealed, ordered]),
          Form = rules(Predicate),
          tabled(Predicate),
          cannot_raise(Predicate),
          \+ leads_back(Origin, Module, Goal)
        }
    ->  % A ground call of a table has one answer at most, and so no order.
        { term_variables(Goal, Variables),
          system_goal(ground(Variables), Ground),
          Skeleton = (Ground -> AnyOrder ; InOrder)
        },
        [call(AnyOrder, Module, Goal, bag), call(InOrder, Module, Goal, ordered)]
    ;   { call_context(Context, Called) },
        [call(Skeleton, Module, Goal, Called)]
    ).

parts([], _, _) -->
    [].
parts([part(Role, Argument, New)|Parts], Context, Scope0) -->
    { maplist(arg(2), Parts, Later),
      before(Later, Scope0, Here),
      (   Role == template
      ->  before(Argument, Scope0, Scope)
      ;   after(Argument, Scope0, Scope)
      )
    },
    part(Role, Argument, Context, Here, New),
    parts(Parts, Context, Scope).

part(Role, Argument, _, _, Argument) -->
    { memberchk(Role, [data, template]) },
    !.
part(closure(Count), Closure, Context, scope(Module, _, _, _, _), New) -->
    !,
    (   { closure_goal(Closure, Count, _) }
    ->  { stricter(ordered, Context, Own) },
        [closure(New, Module, Closure, Count, Own)]
    ;   { New = Closure }
    ).
part(grouped(Role), Argument, Context, Scope0, New) -->
    !,
    % Answers are grouped by every variable that `^` leaves.
    { quantified(Argument, Bound, Inner),
      variables_outside(Inner, Bound, Witnesses),
      before(Witnesses, Scope0, Scope),
      Scope0 = scope(_, _, _Later-(Template-_), _, _),
      ( Role == sorted -> Own = collected(Template-Witnesses, ground, set) ; Own = Role ),
      % The groups are sorted by those variables in the order in which the goal has them.
      variables_outside(Witnesses, Template, Keys),
      ( Keys = [_, _|_] -> Keyed = (nonvar(Keys), Built) ; Keyed = Built ),
      ( Bound == [] -> New = Keyed ; New = Bound^Keyed )
    },
    part(Own, Inner, Context, Scope, Built).
part(Role, Argument, Context, Scope, New) -->
    { role_context(Role, Context, Own) },
    body(Argument, Own, Scope, New).
