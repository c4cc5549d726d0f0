:- module(creek_bodies,
          [ body_goal/3,                % +Module, ?Body, -Goal
            clause_goal/2,              % +Clause, -Goal
            map_body/4,                 % :Step, +Module, ?Body, -New
            map_clause/3,               % :Step, +Clause, -New
            flat_body/3,                % +Module, ?Body, -Flat
            control_parts/4,            % ?Goal, -Parts, -Rebuilt, -NewParts
            plain_body/2,               % +Module, ?Body
            renamed_clause/3,           % +Name, +Clause, -Renamed
            clause_term/2               % +Clause, -Term
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module('../analysis/arithmetic', [comparison/1]).
:- use_module('../analysis/call_graph', [mutates_terms/0]).
:- use_module('../analysis/effects', [meets_redefinition/1]).
:- use_module('../source/changes', [when_unchanged/3]).
:- use_module(goals,
              [ closure_goal/3, conjunction/2, conjuncts/2, goal_form/3, quantified/3, renamed/3,
                variables_outside/3
              ]).

/** <module> Visiting and replacing the goals of a body, however they are nested

    ?- map_body([user, old(X), new(X)]>>true, user, findall(A, ( old(A), \+ old(1) ), As), New).
    New = findall(A, ( new(A), \+ new(1) ), As).

A closure is seen as the goal that it stands for, with new variables at its end.
*/

:- meta_predicate
    map_body(3, +, ?, -),
    map_clause(3, +, -).

%!  body_goal(+Module, ?Body, -Goal) is nondet.
%
%   Goal, with its module, is a call in Body, or a meta-call that holds others.

body_goal(Module, Body, Goal) :-
    goal_form(Module, Body, Form),
    (   Form = in(Other, Inner)
    ->  body_goal(Other, Inner, Goal)
    ;   ( Form = and(A, B) ; Form = marked(A, B) )
    ->  ( body_goal(Module, A, Goal) ; body_goal(Module, B, Goal) )
    ;   Goal = Module:Body
    ;   Form = nested(Parts, _),
        member(part(Role, Argument, _), Parts),
        \+ memberchk(Role, [data, template]),
        (   Role = closure(Count)
        ->  closure_goal(Argument, Count, Inner)
        ;   quantified(Argument, _, Inner)
        ),
        body_goal(Module, Inner, Goal)
    ).

%!  clause_goal(+Clause, -Goal) is nondet.

clause_goal(clause(_, Neck, Body, origin(Module:_, _, _, _)), Goal) :-
    ( Neck = ssu(Part) ; Part = Body ),
    body_goal(Module, Part, Goal).

%!  map_clause(:Step, +Clause, -New) is det.
%
%   As map_body/4. Where the clause may change static code, each replacement first asks
%   whether that has happened, and if so runs the goal that it replaced.

map_clause(Step, Clause, clause(Head, Neck, New, Origin)) :-
    Clause = clause(Head, Neck, Body, Origin),
    arg(1, Origin, Module:_),
    (   meets_redefinition(Clause)
    ->  map_body(guarded(Step), Module, Body, New)
    ;   map_body(Step, Module, Body, New)
    ).

guarded(Step, Module, Goal, Guarded) :-
    call(Step, Module, Goal, Replacement),
    when_unchanged(Replacement, Goal, Guarded).

%!  map_body(:Step, +Module, ?Body, -New) is det.
%
%   New is Body with each goal replaced where call(Step, Module, Goal, Replacement)
%   succeeds. Step sees a meta-call after the goals in it, and must bind nothing of Goal.

map_body(Step, Module, Body, New) :-
    goal_form(Module, Body, Form),
    (   Form = in(Other, Inner)
    ->  map_body(Step, Other, Inner, Mapped),
        ( Mapped == Inner -> New = Body ; Other == Module -> New = Mapped ; New = Other:Mapped )
    ;   ( Form = and(A, B), New = (NewA, NewB) ; Form = marked(A, B), New = &(NewA, NewB) )
    ->  map_body(Step, Module, A, NewA),
        map_body(Step, Module, B, NewB)
    ;   Form == variable
    ->  New = Body
    ;   (   Form = nested(Parts, Goal)
        ->  maplist(map_part(Step, Module), Parts)
        ;   Goal = Body
        ),
        (   call(Step, Module, Goal, Replacement)
        ->  enclosed(Replacement, Goal, New)
        ;   New = Goal
        )
    ).

% As the left side of `;`, a bare if-then would get an else.
enclosed(Replacement, Goal, New) :-
    (   ( subsumes_term((_ -> _), Replacement) ; subsumes_term((_ *-> _), Replacement) ),
        Replacement \== Goal
    ->  New = (Replacement ; fail)
    ;   New = Replacement
    ).

map_part(Step, Module, part(Role, Argument, New)) :-
    (   memberchk(Role, [data, template])
    ->  New = Argument
    ;   Role = closure(Count)
    ->  ( map_closure(Step, Module, Argument, Count, Closure) -> New = Closure ; New = Argument )
    ;   Role = grouped(_)
    ->  quantified(Argument, Bound, Inner),
        map_body(Step, Module, Inner, Mapped),
        % Answers are grouped by the variables that `^` leaves, in the order in which they occur.
        variables_outside(Mapped, Inner, Fresh),
        variables_outside(Inner, Bound, Before),
        variables_outside(Mapped, Fresh-Bound, After),
        (   ( Mapped == Inner ; Before \== After )
        ->  New = Argument
        ;   New = (Fresh-Bound)^Mapped
        )
    ;   map_body(Step, Module, Argument, New)
    ).

map_closure(Step, Module, Closure, Count, New) :-
    closure_goal(Closure, Count, Goal),
    variables_outside(Goal, Closure, Extra),
    map_body(Step, Module, Goal, Mapped),
    Mapped \== Goal,
    strip_module(Module:Mapped, Owner, Plain),
    goal_form(Owner, Plain, rules(_)),
    Plain =.. Whole,
    same_length(Extra, Last),
    append(Given, Last, Whole),
    Last == Extra,
    variables_outside(Given, Closure, []),
    Short =.. Given,
    ( Owner == Module -> New = Short ; New = Owner:Short ).

%!  flat_body(+Module, ?Body, -Flat) is det.
%
%   Flat is Body without brackets round the conjunctions in its conjunctions.

flat_body(Module, Body, Flat) :-
    conjuncts(Body, Goals),
    maplist(flat_goal(Module), Goals, Flattened),
    conjunction(Flattened, Flat).

flat_goal(Module, Goal, Flat) :-
    (   goal_form(Module, Goal, nested(Parts, Flat))
    ->  maplist(flat_part(Module), Parts)
    ;   Flat = Goal
    ).

flat_part(Module, part(Role, Argument, New)) :-
    (   atom(Role),
        \+ memberchk(Role, [data, template])
    ->  flat_body(Module, Argument, New)
    ;   New = Argument
    ).

%!  control_parts(?Goal, -Parts:list, -Rebuilt, -NewParts:list) is semidet.
%
%   The compiler turns Goal into jumps between its Parts.

control_parts(Goal, Parts, Rebuilt, NewParts) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Parts),
    memberchk(Name-Parts,
              [(',')-[_, _], (;)-[_, _], '|'-[_, _], (->)-[_, _], (*->)-[_, _], (\+)-[_]]),
    same_length(Parts, NewParts),
    compound_name_arguments(Rebuilt, Name, NewParts).

%!  plain_body(+Module, ?Body) is semidet.
%
%   Body may be compiled now as call/1 would compile it then, but for its cuts.

plain_body(Module, Body) :-
    callable(Body),
    (   Body = Other:Inner
    ->  atom(Other),
        plain_body(Other, Inner)
    ;   control_parts(Body, Parts, _, _)
    ->  maplist(plain_body(Module), Parts),
        % A clause builds a term anew after backtracking, which an assignment to it would show.
        \+ ( mutates_terms, member(Goal, Parts), builds_term(Goal) )
    ;   Body \= _^_,
        Body \== $,
        \+ goal_form(Module, Body, undefined)
    ).

builds_term(Goal) :-
    strip_module(Goal, _, Plain),
    compound(Plain),
    \+ ( control_parts(Plain, _, _, _) ; Plain = (_ is _) ; comparison(Plain) ),
    arg(_, Plain, Argument),
    compound(Argument).

%!  renamed_clause(+Name, +Clause, -Renamed) is det.

renamed_clause(Name, clause(Head, Neck, Body, Origin), clause(Renamed, Neck, Body, Origin)) :-
    renamed(Head, Name, Renamed).

%!  clause_term(+Clause, -Term) is det.
%
%   Term is Clause as it would be written.

clause_term(clause(Head, Neck, Body, _), Term) :-
    (   Neck = ssu(Guard)
    ->  ( Guard == true -> Term = (Head => Body) ; Term = (Head, Guard => Body) )
    ;   Term = (Head :- Body)
    ).
