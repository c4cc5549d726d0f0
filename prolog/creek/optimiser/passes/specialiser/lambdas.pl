:- module(creek_lambdas,
          [ lambda_call/6,              % ?Table, +Origin, +Module, +Call, ?Seen, -Goal
            lambda_passed/6,            % ?Table, +Origin, +Module, +Goal, ?Seen, -Call
            ground_case/6               % +Module, +Goal, ?Seen, ?Settled, -Test, -GroundGoal
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/6, maplist/3]).
:- use_module(library(lists), [append/3, same_length/2, select/3]).
:- use_module(library(occurs), [occurrences_of_var/3, sub_term/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../../analysis/call_graph', [mutates_terms/0]).
:- use_module('../../ir/bodies', [control_parts/4, plain_body/2]).
:- use_module('../../ir/goals',
              [conjunction/2, goal_form/3, variables_outside/3, variables_within/3]).
:- use_module('../../ir/predicates', [definition/3, system_goal/2]).
:- use_module(closures, [called_lambda/4, lambda_parts/4]).
:- use_module(placing, [placed/4]).
:- use_module(specialisations, [added_call/7, only_clause/5]).

/** <module> Lambdas of library(yall) as predicates

Unless it was compiled at load, a lambda is copied at each call, all but its `{Free}`
variables. Of the others only the _global_ ones need that, which may be bound by then:

    call([X]>>member(X, Set), Item)

becomes `copy_term_nat(Set, Copy), check_2__lambda(Copy, Item)`. A copy takes time with the
size of the term, even a ground one, so two cases do without. A loop asks once whether the
globals are ground. And of a table that is only looked up, just the value found is copied.
*/

%!  lambda_call(?Table, +Origin, +Module, +Call, ?Seen, -Goal) is semidet.
%
%   Goal does the work of Call, a call/N of a lambda in the clause at Origin. Seen has the
%   variables that may be bound. Table is as in specialisations.pl.

lambda_call(Table, Origin, Module, Call, Seen, Goal) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Arguments]),
    strip_module(Module:Closure, Owner, Lambda),
    lambda_parts(Lambda, Free, Parameters, Body),
    append(Parameters, _, Template),
    same_length(Arguments, Template),
    !,
    Lambda =.. Given,
    append(Given, Arguments, Whole),
    Extended =.. Whole,
    definition(Owner, Extended, library(yall)),
    % A term in the lambda is the same term at each call.
    \+ mutates_terms,
    term_variables(Free, Shared),
    globals(Lambda, Seen, Globals),
    Compile = compiled(Table, Origin, Module, Owner, Parameters, Arguments),
    append(Shared, Globals, Passed),
    call(Compile, Passed, Body, Direct),
    copying(Shared, Globals, Passed, Direct, Copying),
    (   Globals = [Store],
        lookup(Owner, Lambda, Store, Key, Sparing)
    ->  call(Compile, Passed, Sparing, Quick),
        unmatched_inputs(Key, Shared, Parameters, Arguments, Test),
        Goal = (Test -> Quick ; Copying)
    ;   Goal = Copying
    ).

%!  lambda_passed(?Table, +Origin, +Module, +Goal, ?Seen, -Call) is semidet.
%
%   Goal passes a lambda without globals to a library predicate that gets no copy, such as
%   predsort/3. Call is of a predicate that passes it a named closure instead.

lambda_passed(Table, Origin, Module, Goal, Seen, Call) :-
    Origin = origin(Owner, _, _, _),
    Owner = Module:_,
    goal_form(Module, Goal, nested([part(closure(Count), Lambda, _)|_], _)),
    Goal =.. [Name, Lambda|Arguments],
    \+ memberchk(Name, [call, phrase]),
    lambda_parts(Lambda, Free, _, _),
    globals(Lambda, Seen, []),
    length(Extra, Count),
    Called =.. [call, Lambda|Extra],
    lambda_call(Table, Origin, Module, Called, Seen, Direct),
    functor(Direct, Compiled, _),
    term_variables(Free, Shared),
    Closure =.. [Compiled|Shared],
    same_length(Arguments, Formal),
    Meaning =.. [Name, Lambda|Formal],
    Body =.. [Name, Closure|Formal],
    append(Formal, Shared, Parameters),
    added_call(Table, Owner, Name, Parameters, Meaning, only_clause(Body, Origin, none), _:Head),
    copy_term(Meaning-Head, Goal-Call).

globals(Lambda, Seen, Globals) :-
    lambda_parts(Lambda, Free, _, _),
    variables_within(Lambda, Seen, Bound),
    variables_outside(Bound, Free, Globals).

copying(_, [], _, Call, Call) :-
    !.
copying(Shared, Globals, Passed, Call, (Copy, New)) :-
    same_length(Globals, Copies),
    append(Shared, Copies, Values),
    strip_module(Call, Module, Plain),
    Plain =.. [Name|Before],
    same_length(Passed, Old),
    append(Old, Arguments, Before),
    append(Values, Arguments, After),
    Renewed =.. [Name|After],
    ( Call = _:_ -> New = Module:Renewed ; New = Renewed ),
    maplist(conjunction, [Passed, Values], [From, To]),
    system_goal(copy_term_nat(From, To), Copy).

compiled(Table, Origin, Module, Owner, Parameters, Arguments, Passed, Body, Call) :-
    Origin = origin(Predicate, _, _, _),
    Predicate = Home:_,
    same_length(Arguments, Formal),
    with_free(Passed, Parameters, Body, Lambda),
    ( Owner == Home -> Closure = Lambda ; Closure = Owner:Lambda ),
    Meaning =.. [call, Closure|Formal],
    append(Passed, Formal, All),
    added_call(Table, Predicate, lambda, All, Meaning,
               lambda_clause(Origin, Owner, Passed, Parameters, Body), Home:Head),
    functor(Head, Name, _),
    append(Passed, Arguments, Actual),
    Plain =.. [Name|Actual],
    ( Module == Home -> Call = Plain ; Call = Home:Plain ).

with_free(Variables, Parameters, Body, Free/Parameters>>Body) :-
    ( Variables == [] -> Free = {} ; conjunction(Variables, Listed), Free = {Listed} ).

lambda_clause(Origin, Owner, Passed, Parameters, Body, General, [Clause-none]) :-
    Clause = clause(Head, (:-), Goal, Origin),
    Origin = origin(Home:_, _, _, _),
    functor(General, Name, Arity),
    functor(Head, Name, Arity),
    Head =.. [_|All],
    append(Passed, Arguments, All),
    append(Parameters, Extra, Arguments),
    (   Extra == [],
        plain_body(Owner, Body)
    ->  Called = Body
    ;   Called =.. [call, Body|Extra]
    ),
    placed(Owner, Home, Called, Goal).

%   lookup(+Module, +Lambda, +Store, -Key, -Body): Lambda starts by looking Key up in
%   Store, and has no other use for it. Body copies the value instead.

lookup(Module, Lambda, Store, Key, New) :-
    lambda_parts(Lambda, Free, Parameters, Body),
    occurrences_of_var(Store, Lambda, 1),
    plain_body(Module, Body),
    first_goal(Body, Goal, New, Replacement),
    compound(Goal),
    compound_name_arguments(Goal, Name, [Key, Within, Value]),
    selector(Library, Name),
    Within == Store,
    definition(Module, Goal, library(Library)),
    variables_outside(Key, Free-Parameters, []),
    !,
    (   var(Value),
        occurrences_of_var(Value, Lambda, 1)
    ->  Replacement = Goal
    ;   Finding =.. [Name, Key, Store, Found],
        term_variables(Free, Shared),
        maplist(conjunction, [[Found|Shared], [Copy|Shared]], [From, To]),
        system_goal(copy_term_nat(From, To), Copying),
        Replacement = (Finding, ( ground(Found) -> Copy = Found ; Copying ), Value = Copy)
    ).

% Each takes a key, a store and a value, and binds nothing of the store.
selector(assoc,  get_assoc).
selector(system, get_dict).
selector(system, arg).

first_goal(Body, Goal, New, Replacement) :-
    (   control_parts(Body, [First|Others], New, [Changed|Others])
    ->  first_goal(First, Goal, Changed, Replacement)
    ;   Goal-New = Body-Replacement
    ).

% Once these are ground, nothing can bind a part of the store before the lookup.
unmatched_inputs(Key, Shared, Parameters, Arguments, Test) :-
    same_length(Parameters, Taken),
    append(Taken, _, Arguments),
    pairs_keys_values(Pairs, Parameters, Taken),
    exclude(only_named(Key-Shared-Parameters), Pairs, Matched),
    pairs_values(Matched, Inputs),
    variables_within(Shared, Key-Parameters, Used),
    append(Used, Inputs, Terms),
    all_ground(Terms, Test).

only_named(Uses, Parameter-_) :-
    var(Parameter),
    occurrences_of_var(Parameter, Uses, 1).

all_ground(Terms, Test) :-
    maplist(ground_test, Terms, Tests),
    conjunction(Tests, Test).

ground_test(Term, ground(Term)).

%!  ground_case(+Module, +Goal, ?Seen, ?Settled, -Test, -GroundGoal) is semidet.
%
%   If Test holds, GroundGoal does the work of Goal, and copies less. The lambdas in Settled
%   have been asked about already.

ground_case(Module, Goal, Seen, Settled, Test, GroundGoal) :-
    Goal =.. [Name|Arguments],
    foldl(freed(Module, Goal, Seen, Settled), Arguments, New, Freed, 1, _),
    term_variables(Freed, Variables),
    Variables \== [],
    all_ground(Variables, Test),
    GroundGoal =.. [Name|New].

freed(Module, Goal, Seen, Settled, Argument, New, Freed, Position, Next) :-
    Next is Position + 1,
    (   called_lambda(Module, Goal, Position, Lambda),
        \+ ( sub_term(Known, Settled), Known == Lambda )
    ->  strip_module(Module:Argument, Owner, _),
        globals(Lambda, Seen, Globals),
        (   select(Store, Globals, Others),
            lookup(Owner, Lambda, Store, _, _)
        ->  Freed = Others
        ;   Freed = Globals
        ),
        lambda_parts(Lambda, Free, Parameters, Body),
        term_variables(Free-Freed, Shared),
        with_free(Shared, Parameters, Body, Plain),
        ( Owner == Module -> New = Plain ; New = Owner:Plain )
    ;   New-Freed = Argument-[]
    ).
