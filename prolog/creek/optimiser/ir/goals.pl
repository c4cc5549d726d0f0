:- module(creek_goals,
          [ goal_form/3,                % +Module, ?Goal, -Form
            conjuncts/2,                % ?Body, -Goals
            marked_conjuncts/3,         % +Module, ?Body, -Goals
            conjunction/2,              % +Goals, -Body
            disjunction/2,              % +Goals, -Body
            is_match/1,                 % ?Goal
            cuts/1,                     % ?Goal
            closure_goal/3,             % +Closure, +Count, -Goal
            renamed/3,                  % +Goal, +Name, -Renamed
            quantified/3,               % ?Goal, -Bound, -Inner
            occurs_in/2,                % +Terms, ?Term
            variables_within/3,         % ?Term, ?Other, -Variables
            variables_outside/3         % ?Term, ?Other, -Variables
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../cache', [memo_true/2]).
:- use_module(predicates, [definition/3]).

/** <module> The structure of goals: control constructs and meta-calls */

%!  goal_form(+Module, ?Goal, -Form) is det.
%
%   Form is `variable`, `cut`, in(Module, Goal), and(A, B), marked(A, B),
%   nested(Parts, Rebuilt), or a Definition as of definition/3.
%
%   A nested goal runs other goals. Parts has part(Role, Argument, New) for
%   each of its arguments, and Rebuilt is Goal with each New in its place.

goal_form(_, Goal, variable) :-
    var(Goal),
    !.
goal_form(_, Module:Goal, Form) :-
    !,
    (   atom(Module)
    ->  Form = in(Module, Goal)
    ;   Form = variable
    ).
goal_form(Module, Goal, in(Module, Name)) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 0),
    !.
goal_form(_, !, cut) :-
    !.
goal_form(_, (A, B), and(A, B)) :-
    !.
goal_form(Module, &(A, B), marked(A, B)) :-
    marks_order(Module),
    !.
goal_form(_, Goal, nested(Parts, Rebuilt)) :-
    control(Goal, Rebuilt, Parts),
    !.
goal_form(_, Goal, undefined) :-
    \+ callable(Goal),
    !.
goal_form(Module, Goal, Form) :-
    definition(Module, Goal, Definition),
    (   Definition = library(Library),
        compound(Goal),
        roles(Library, Goal, Roles)
    ->  compound_name_arguments(Goal, Name, Arguments),
        foldl(part, Roles, Arguments, Parts-News, []-[]),
        compound_name_arguments(Rebuilt, Name, News),
        Form = nested(Parts, Rebuilt)
    ;   Form = Definition
    ).

% No built-in without side effects raises such a ball, and throw/1 is a fence.
catches_only_throws(Catcher) :-
    nonvar(Catcher),
    (   Catcher = error(Formal, _)
    ->  member(Known, [existence_error(source_sink, _), io_error(_, _)]),
        subsumes_term(Known, Formal)
    ;   true
    ).

part(Role, Argument, [part(Role, Argument, New)|Parts]-[New|News], Parts-News).

% A program may carry the definition itself, to run without CREEK.
marks_order(Module) :-
    memo_true(source(marks_order(Module)),
              ( predicate_property(Module: &(_, _), defined),
                findall(&(A, B)-Body, catch(clause(Module: &(A, B), Body), _, fail), [Clause]),
                member(Conjunction, [(call(X), call(Y)), (X, Y)]),
                Clause =@= &(X, Y)-Conjunction
              )).

control((Either ; Or), Rebuilt, Parts) :-
    (   nonvar(Either),
        control(Either, If, [Condition, Then]),
        Condition \= part(branch, _, _)
    ->  Rebuilt = (If ; Else),
        Parts = [Condition, Then, part(branch, Or, Else)]
    ;   Rebuilt = (A ; B),
        Parts = [part(branch, Either, A), part(branch, Or, B)]
    ).
control('|'(Either, Or), Rebuilt, Parts) :-
    control((Either ; Or), Rebuilt, Parts).
control((If -> Then), (C -> T), [part(committed, If, C), part(branch, Then, T)]).
control((If *-> Then), (C *-> T), [part(ordered, If, C), part(branch, Then, T)]).

roles(system, Goal, [Role|Data]) :-
    compound_name_arguments(Goal, call, [_|Extra]),
    !,
    length(Extra, Count),
    findall(data, member(_, Extra), Data),
    (   Count =:= 0
    ->  Role = called
    ;   Role = closure(Count)
    ).
roles(aggregate, aggregate_all(Operation, _, _), [template, counted, data]) :-
    Operation == count,
    !.
roles(system, catch(_, Catcher, _), [ordered, data, ordered]) :-
    catches_only_throws(Catcher),
    !.
roles(Library, Goal, Roles) :-
    compound_name_arity(Goal, Name, Arity),
    compound_name_arity(Spec, Name, Arity),
    meta(Library, Spec),
    !,
    compound_name_arguments(Spec, _, Roles).

%   meta(?Library, ?Spec): what a meta-predicate does with each argument.
%   Any other meta-predicate could see anything, so its goals stay as written.

meta(system,    \+ negated).
meta(system,    not(negated)).
meta(system,    once(committed)).
meta(system,    ignore(committed)).
meta(system,    catch(caught, data, ordered)).
meta(system,    catch_with_backtrace(caught, data, ordered)).
meta(system,    call_cleanup(exact, exact)).
meta(system,    setup_call_cleanup(ordered, exact, exact)).
meta(system,    with_output_to(data, ordered)).
meta(system,    with_mutex(data, ordered)).
meta('$apply',  forall(ordered, negated)).
meta('$bags',   findall(template, listed, data)).
meta('$bags',   findall(template, listed, data, data)).
meta('$bags',   bagof(template, grouped(listed), data)).
meta('$bags',   setof(template, grouped(sorted), data)).
meta('$dcg',    phrase(closure(2), data)).
meta('$dcg',    phrase(closure(2), data, data)).
meta(aggregate, aggregate_all(template, listed, data)).
meta(aggregate, aggregate_all(template, template, listed, data)).
meta(aggregate, aggregate(template, grouped(listed), data)).
meta(aggregate, aggregate(template, template, grouped(listed), data)).
meta(apply,     maplist(closure(1), data)).
meta(apply,     maplist(closure(2), data, data)).
meta(apply,     maplist(closure(3), data, data, data)).
meta(apply,     maplist(closure(4), data, data, data, data)).
meta(apply,     include(closure(1), data, data)).
meta(apply,     exclude(closure(1), data, data)).
meta(apply,     partition(closure(1), data, data, data)).
meta(apply,     convlist(closure(2), data, data)).
meta(apply,     foldl(closure(3), data, data, data)).
meta(apply,     foldl(closure(4), data, data, data, data)).
meta(sort,      predsort(closure(3), data, data)).
meta(solution_sequences, limit(data, ordered)).
meta(solution_sequences, offset(data, ordered)).
meta(solution_sequences, call_nth(ordered, data)).
meta(solution_sequences, distinct(template, ordered)).
meta(prolog_debug, assertion(negated)).
meta(solution_sequences, order_by(template, ordered)).
meta(prolog_statistics, time(ordered)).
meta(prolog_statistics, call_time(ordered, data)).
meta(time,      call_with_time_limit(data, ordered)).

%!  closure_goal(+Closure, +Count, -Goal) is semidet.
%
%   Goal is Closure with Count more arguments, all new variables. Fails unless
%   Closure plainly names a predicate.

closure_goal(Closure, _, _) :-
    \+ callable(Closure),
    !,
    fail.
closure_goal(Module:Closure, Count, Module:Goal) :-
    !,
    atom(Module),
    closure_goal(Closure, Count, Goal).
closure_goal(Closure, Count, Goal) :-
    (   compound(Closure)
    ->  compound_name_arguments(Closure, Name, Given)
    ;   Name-Given = Closure-[]
    ),
    \+ memberchk(Name, [',', ;, '|', ->, \+, {}, '[|]', !, >>, \, ^]),
    length(Extra, Count),
    append(Given, Extra, Arguments),
    Goal =.. [Name|Arguments].

%!  renamed(+Goal, +Name, -Renamed) is det.

renamed(Goal, Name, Renamed) :-
    ( compound(Goal) -> compound_name_arguments(Goal, _, Arguments) ; Arguments = [] ),
    Renamed =.. [Name|Arguments].

%!  quantified(?Goal, -Bound:list, -Inner) is det.
%
%   Goal is Inner under `^`, which binds the variables of Bound.

quantified(Goal, Bound, Inner) :-
    (   nonvar(Goal),
        Goal = Variables^Rest
    ->  Bound = [Variables|More],
        quantified(Rest, More, Inner)
    ;   Bound = [],
        Inner = Goal
    ).

%!  conjuncts(?Body, -Goals:list) is det.

conjuncts(Body, Goals) :-
    phrase(conjuncts(Body, none), Goals).

%!  marked_conjuncts(+Module, ?Body, -Goals:list) is det.
%
%   As conjuncts/2, reading `&` as a comma.

marked_conjuncts(Module, Body, Goals) :-
    phrase(conjuncts(Body, in(Module)), Goals).

conjuncts(Body, Marks) -->
    { nonvar(Body),
      (   Body = (A, B)
      ;   Body = &(A, B),
          Marks = in(Module),
          marks_order(Module)
      )
    },
    !,
    conjuncts(A, Marks),
    conjuncts(B, Marks).
conjuncts(Goal, _) -->
    [Goal].

%!  conjunction(+Goals:list, -Body) is det.

conjunction(Goals, Body) :-
    joined(Goals, ',', true, Body).

%!  disjunction(+Goals:list, -Body) is det.

disjunction(Goals, Body) :-
    joined(Goals, ;, fail, Body).

joined([], _, Empty, Empty).
joined([Goal|Goals], Operator, Empty, Body) :-
    (   Goals == []
    ->  Body = Goal
    ;   joined(Goals, Operator, Empty, Rest),
        Body =.. [Operator, Goal, Rest]
    ).

%!  is_match(?Goal) is semidet.
%
%   Goal unifies with a term. At the start of a body, the compiler may make it part of the head.

is_match(Goal) :-
    subsumes_term(_ = _, Goal),
    \+ ( Goal = (Left = Right), var(Left), var(Right) ).

%!  cuts(?Goal) is semidet.
%
%   Goal holds a cut that reaches the clause around it.

cuts(Goal) :-
    nonvar(Goal),
    (   Goal == !
    ;   Goal == $
    ;   Goal = _:Inner,
        cuts(Inner)
    ;   Goal = (A, B),
        ( cuts(A) ; cuts(B) )
    ;   control(Goal, _, Parts),
        member(part(branch, Branch, _), Parts),
        cuts(Branch)
    ),
    !.

%!  occurs_in(+Terms:list, ?Term) is semidet.

occurs_in(Terms, Term) :-
    member(Member, Terms),
    Member == Term,
    !.

%!  variables_outside(?Term, ?Other, -Variables:list) is det.
%
%   The variables of Term that Other lacks, in order of appearance.

variables_outside(Term, Other, Variables) :-
    term_variables(Other, Known),
    term_variables(Known-Term, All),
    append(Known, Variables, All).

%!  variables_within(?Term, ?Other, -Variables:list) is det.
%
%   The variables of Term that Other has too, in order of appearance.

variables_within(Term, Other, Variables) :-
    variables_outside(Term, Other, Own),
    variables_outside(Term, Own, Variables).
