:- module(creek_closures,
          [ closure_pattern/3,          % +Callee, +Goal, -Pattern
            qualified_goal/4,           % +Module, +Callee, +Goal, -Qualified
            called_lambda/4,            % +Module, +Goal, -Position, -Lambda
            bindable/3,                 % +Module, ?Goal, -Term
            lambda_parts/4              % ?Lambda, -Free, -Parameters, -Body
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [free_of_var/2, occurrences_of_var/3]).
:- use_module('../../analysis/call_graph', [mutates_terms/0]).
:- use_module('../../cache', [memo/3, memo_true/2]).
:- use_module('../../graphs', [reachable/3]).
:- use_module('../../ir/bodies', [body_goal/3, control_parts/4]).
:- use_module('../../ir/goals', [closure_goal/3, goal_form/3, quantified/3]).
:- use_module('../../ir/predicates', [program_defines/1]).
:- use_module('../../limits', [threshold/2]).
:- use_module(callees, [callee_clauses/2, meta_argument/3, readable_callee/3]).
:- use_module(specialisations, [within_pattern_size/1]).

/** <module> Which arguments a predicate calls, whether or not it is declared to

    ?- closure_pattern(user:keep/3, keep([1, 5], below(4), Kept), Pattern).
    Pattern = keep(_, below(_), _).
*/

%!  lambda_parts(?Lambda, -Free, -Parameters:list, -Body) is semidet.
%
%   Lambda is well formed for library(yall).

lambda_parts(Lambda, Free, Parameters, Body) :-
    compound(Lambda),
    (   Lambda = (Left>>Body)
    ->  ( nonvar(Left), Left = Free/Parameters -> true ; Free-Parameters = {}-Left )
    ;   Lambda = Free/Body,
        Parameters = []
    ),
    is_list(Parameters),
    ( Free == {} -> true ; subsumes_term({_}, Free) ).

%!  qualified_goal(+Module, +Callee, +Goal, -Qualified) is semidet.
%
%   Qualified has the arguments that the clauses of Callee get. Fails if that is not known.

qualified_goal(Module, Callee, Goal, Qualified) :-
    Goal =.. [Name|Arguments],
    foldl(qualified(Module, Callee), Arguments, Passed, 1, _),
    Qualified =.. [Name|Passed].

qualified(Module, Callee, Argument, Passed, Position, Next) :-
    Next is Position + 1,
    (   meta_argument(Callee, Position, _)
    ->  strip_module(Module:Argument, Owner, Plain),
        % It may turn out to have a module of its own.
        ( \+ Plain \= _:_ -> only_called(Callee, Position) ; true ),
        Passed = Owner:Plain
    ;   Passed = Argument
    ).

%!  closure_pattern(+Callee, +Goal, -Pattern) is det.
%
%   Pattern is Goal with new variables for all but what tells which predicates it calls.

closure_pattern(Callee, Goal, Pattern) :-
    threshold(nested_closures, Depth),
    Callee = Module:_,
    argument_patterns(Depth, Module, Callee, Goal, Pattern).

argument_patterns(Depth, Module, Callee, Goal, Pattern) :-
    Goal =.. [Name|Arguments],
    foldl(argument_pattern(Depth, Module, Callee), Arguments, Patterns, 1, _),
    Pattern =.. [Name|Patterns].

argument_pattern(Depth, Module, Callee, Argument, Pattern, Position, Next) :-
    Next is Position + 1,
    (   Depth > 0,
        Callee \== none,
        callable(Argument),
        called_with(Callee, Position, Count),
        % The copy builds the closure anew.
        ( mutates_terms -> only_called(Callee, Position) ; true ),
        Deeper is Depth - 1,
        known_part(Deeper, Module, Argument, Count, Known)
    ->  Pattern = Known
    ;   true
    ).

known_part(Depth, Module, Closure, Count, Known) :-
    callable(Closure),
    (   Closure = Other:Inner
    ->  atom(Other),
        Known = Other:Part,
        known_part(Depth, Other, Inner, Count, Part)
    ;   (   lambda_parts(Closure, _, _, _)
        ;   Count =:= 0,
            goal_form(Module, Closure, Form),
            ( Form = and(_, _) ; Form = nested(_, _) )
        )
    ->  \+ mutates_terms,
        within_pattern_size(Closure),
        Known = Closure
    ;   closure_goal(Closure, Count, Goal),
        \+ ( compound(Closure), compound_name_arity(Closure, _, 0) ),
        \+ goal_form(Module, Goal, undefined),
        ( readable_callee(Module, Goal, Callee) -> true ; Callee = none ),
        argument_patterns(Depth, Module, Callee, Closure, Known)
    ).

%!  called_lambda(+Module, +Goal, -Position, -Lambda) is nondet.
%
%   Goal does nothing with the Lambda at Position but call it, before it ends.

called_lambda(Module, Goal, Position, Lambda) :-
    compound(Goal),
    arg(Position, Goal, Argument),
    strip_module(Module:Argument, _, Lambda),
    lambda_parts(Lambda, _, _, _),
    (   readable_callee(Module, Goal, Callee)
    ->  only_called(Callee, Position)
    ;   Position =:= 1,
        goal_form(Module, Goal, nested([part(Role, _, _)|_], _)),
        memberchk(Role, [called, closure(_)])
    ).

%!  bindable(+Module, ?Goal, -Term) is det.
%
%   Term has the variables that Goal may leave bound.

bindable(Module, Goal, Term) :-
    goal_form(Module, Goal, Form),
    (   Form = in(Other, Inner)
    ->  bindable(Other, Inner, Term)
    ;   Form = nested(_, _),
        memberchk(Goal-Result, [(\+ _)-[], forall(_, _)-[], findall(_, _, List)-List])
    ->  Term = Result
    ;   control_parts(Goal, Parts, _, _)
    ->  maplist(bindable(Module), Parts, Term)
    ;   compound(Goal)
    ->  compound_name_arguments(Goal, _, Arguments),
        foldl(bindable_argument(Module, Goal), Arguments, Term, 1, _)
    ;   Term = Goal
    ).

bindable_argument(Module, Goal, Argument, Term, Position, Next) :-
    Next is Position + 1,
    (   called_lambda(Module, Goal, Position, Lambda)
    ->  lambda_parts(Lambda, Term, _, _)
    ;   Term = Argument
    ).

%   called_with(+Callee, +Position, -Count): the argument may come to be called with Count more.

called_with(Callee, Position, Count) :-
    memo(called_with(Callee, Position), Found,
         ( reachable([passed(Callee, Position)], may_flow, Uses),
           ( memberchk(called(Extra), Uses) -> Found = Extra ; Found = none )
         )),
    integer(Found),
    Count = Found.

may_flow(passed(Callee, Position), Use) :-
    parameter(Callee, Position, Parameter, Module, clause(_, _, Body, _)),
    strip_module(Parameter, _, Variable),
    var(Variable),
    variable_use(Module, Body, Variable, Use).

variable_use(Module, Body, Variable, Use) :-
    argument_use(Module, Body, Argument, Outer),
    strip_module(Module:Argument, Owner, Plain),
    (   Plain == Variable
    ->  Use = Outer
    ;   compound(Plain),
        \+ free_of_var(Variable, Plain),
        inner_goal(Plain, Outer, Goal),
        variable_use(Owner, Goal, Variable, Use)
    ).

inner_goal(Closure, Use, Goal) :-
    (   lambda_parts(Closure, _, _, Body)
    ->  Goal = Body
    ;   (   Use = called(Count)
        ;   functor(Closure, Name, Given, _),
            program_defines(Name/Arity),
            Count is Arity - Given,
            Count >= 0
        ),
        closure_goal(Closure, Count, Goal)
    ).

only_called(Callee, Position) :-
    memo_true(only_called(Callee, Position),
              ( reachable([passed(Callee, Position)], flows, Uses), \+ memberchk(data, Uses) )).

flows(passed(Callee, Position), Use) :-
    parameter(Callee, Position, Parameter, Module, clause(Head, Neck, Body, _)),
    \+ ( Neck = ssu(_), subsumes_term(throw(error(existence_error(matching_rule, _), _)), Body) ),
    findall(Own, ( argument_use(Module, Body, Argument, Own), Argument == Parameter ), Uses),
    length([_|Uses], Count),
    (   var(Parameter),
        occurrences_of_var(Parameter, Head-Neck-Body, Count),
        % A cleanup may run long after its caller has gone on.
        \+ ( body_goal(Module, Body, _:Goal),
             member(Cleanup, [call_cleanup(_, _), setup_call_cleanup(_, _, _)]),
             subsumes_term(Cleanup, Goal)
           )
    ->  member(Use, Uses)
    ;   Use = data
    ).

parameter(Callee, Position, Parameter, Module, Clause) :-
    Callee = Module:_,
    callee_clauses(Callee, Clauses),
    member(Clause, Clauses),
    Clause = clause(Head, _, _, _),
    arg(Position, Head, Parameter).

%   argument_use(+Module, ?Body, -Argument, -Use): Use is called(Count) or passed(Callee, Position).

argument_use(Module, Goal, Argument, Use) :-
    goal_form(Module, Goal, Form),
    (   Form == variable
    ->  Argument-Use = Goal-called(0)
    ;   Form = in(Other, Inner)
    ->  argument_use(Other, Inner, Argument, Use)
    ;   Form = and(A, B)
    ->  ( argument_use(Module, A, Argument, Use) ; argument_use(Module, B, Argument, Use) )
    ;   compound(Goal),
        readable_callee(Module, Goal, Callee)
    ->  arg(Position, Goal, Argument),
        Use = passed(Callee, Position)
    ;   Form = nested(Parts, _),
        member(part(Role, Part, _), Parts),
        \+ memberchk(Role, [data, template]),
        (   Role = closure(Count)
        ->  Argument-Use = Part-called(Count)
        ;   quantified(Part, _, Inner),
            argument_use(Module, Inner, Argument, Use)
        )
    ).
