:- module(creek_call_graph,
          [ goal_use/3,                 % +Module, ?Goal, -Use
            predicate_use/2,            % +Predicate, -Use
            under_catch/2,              % ?Context, ?Order
            caller_body/3,              % +Predicate, -Module, -Body
            checks_determinism/2,       % +Predicate, ?Body
            callee/2,                   % +Predicate, -Callee
            goal_callee/3,              % +Module, ?Goal, -Callee
            reached_builtin/3,          % +Module, ?Goal, -Call
            mutates_terms/0,
            stricter/3                  % +ContextA, +ContextB, -Context
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../cache', [memo/3, memo_true/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/goals', [closure_goal/3, conjuncts/2, goal_form/3, occurs_in/2, quantified/3]).
:- use_module('../ir/predicates',
              [hidden_clauses/1, predicate_clauses/2, predicate_head/2, program_predicate/1]).
:- use_module('../ir/program', [rewritten_clauses/2]).
:- use_module(arithmetic, [draws_numbers/1]).

/** <module> Who calls what

    ?- goal_use(user, catch(\+ stock(_, 0), _, true), Use).
    Use = use(predicate(user:stock/2), caught, false) .
*/

%!  goal_use(+Module, ?Goal, -Use) is nondet.
%
%   Use is use(Target, Context, Hidden) for each call that Goal may make.
%
%     - Target is predicate(Predicate), library(Library, Module:Goal), or
%       `unknown` for a goal built at run time, or `undefined`.
%     - Context is `ordered`, `caught` or `exact`: the most that Goal itself
%       can see of that call.
%     - Hidden is `true` if the call stands where we cannot rewrite it.

goal_use(Module, Goal, Use) :-
    goal_form(Module, Goal, Form),
    (   form_use(Form, Module, Goal, Use)
    ;   form_data(Form, Goal, Data),
        draws_numbers(Data),
        Use = use(library(system, Module:(_ is random_float)), ordered, false)
    ).

% Whatever gets such a term may evaluate it, as aggregate_all/3 and sum_list/2 do.
form_data(nested(Parts, _), _, Data) :-
    member(part(Role, Data, _), Parts),
    memberchk(Role, [data, template]).
form_data(library(_), Goal, Goal).
form_data(rules(_), Goal, Data) :-
    compound(Goal),
    arg(_, Goal, Data).

% Either branch of such a test means the same.
form_use(_, Module, Test, _) :-
    (   Module:Test == creek_changes:program_unchanged
    ;   Module:Test == creek_runtime_dynamic_facts:tables_fit
    ),
    !,
    fail.
form_use(in(creek_runtime_searches, Goal), _, _, use(unknown, ordered, true)) :-
    !,
    Goal = first_answer(_, _).  % It calls the goals after the search. The rest is bookkeeping.
form_use(variable, _, _, use(unknown, ordered, true)).
form_use(undefined, _, _, use(undefined, ordered, true)).
form_use(in(Module, Goal), _, _, Use) :-
    goal_use(Module, Goal, Use).
form_use(and(A, B), Module, _, Use) :-
    ( goal_use(Module, A, Use) ; goal_use(Module, B, Use) ).
form_use(marked(A, B), Module, Goal, Use) :-
    form_use(and(A, B), Module, Goal, Use).
form_use(nested(Parts, _), Module, Goal, Use) :-
    (   member(part(Role, Argument, _), Parts),
        role_use(Role, Module, Argument, Use)
    ;   functor(Goal, Name, _, _),
        memberchk(Name, [with_output_to, with_mutex, time, call_time, call_with_time_limit]),
        Use = use(library(system, Module:nl), ordered, false)
    ;   Goal = assertion(_),
        Use = use(library(system, Module:throw(assertion_failed)), ordered, false)
    ).
form_use(facts(Predicate), _, _, use(predicate(Predicate), ordered, false)).
form_use(rules(Predicate), _, _, use(predicate(Predicate), ordered, false)).
form_use(open(Predicate), _, _, use(predicate(Predicate), ordered, false)).
form_use(library(Library), Module, Goal, Use) :-
    (   Use = use(library(Library, Module:Goal), ordered, false)
    ;   passed_goal(Library, Goal, Inner, Context),
        hidden_use(Module, Inner, Context, Use)
    ).

role_use(grouped(_), Module, Argument, Use) :-
    !,
    quantified(Argument, _, Inner),
    goal_use(Module, Inner, Use).
role_use(closure(Count), Module, Closure, Use) :-
    !,
    (   closure_goal(Closure, Count, Goal),
        goal_form(Module, Goal, Form),
        Form \= nested(_, _)
    ->  goal_use(Module, Goal, Use)
    ;   extended(Closure, Count, Goal),
        hidden_use(Module, Goal, ordered, Use)
    ).
role_use(Role, Module, Goal, use(Target, Context, Hidden)) :-
    memberchk(Role, [caught, exact]),
    !,
    goal_use(Module, Goal, use(Target, Inner, Hidden)),
    stricter(Role, Inner, Context).
role_use(Role, Module, Goal, Use) :-
    \+ memberchk(Role, [data, template]),
    goal_use(Module, Goal, Use).

hidden_use(Module, Goal, Outer, use(Target, Context, true)) :-
    goal_use(Module, Goal, use(Target, Inner, _)),
    stricter(Outer, Inner, Context).

% Leaves Goal unbound if there is no telling what it is.
extended(Closure, Count, Goal) :-
    (   Count =:= 0
    ->  Goal = Closure
    ;   closure_goal(Closure, Count, Goal)
    ->  true
    ;   nonvar(Closure),
        Closure = (Parameters>>Body)
    ->  lambda_goal(Parameters, Body, Count, Goal)
    ;   Count =:= 2,
        nonvar(Closure),
        Closure \= _:_,
        catch(dcg_translate_rule((phrase --> Closure), (_ :- Goal)), error(_, _), fail)
    ->  true
    ;   true
    ).

lambda_goal(Parameters, Body, Count, Goal) :-
    (   ( nonvar(Parameters), Parameters = _/List -> true ; List = Parameters ),
        is_list(List),
        length(List, Taken),
        Left is Count - Taken,
        Left >= 0
    ->  extended(Body, Left, Goal)
    ;   true
    ).

%   passed_goal(+Library, +Goal, -Inner, -Context): a library predicate that we
%   know little of runs Inner. It may even see a choice point that is left.

passed_goal(_, Goal, Inner, caught) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Clause|_]),
    memberchk(Name, [assert, asserta, assertz]),
    !,
    strip_module(Clause, _, Plain),
    (   var(Plain)
    ->  true
    ;   ( Plain = (_ :- Inner) ; Plain = (_ => Inner) )
    ).
passed_goal(_, Goal, Inner, ordered) :-
    compound(Goal),
    compound_name_arguments(Goal, >>, [Parameters, Body|Arguments]),
    !,
    length(Arguments, Count),
    lambda_goal(Parameters, Body, Count, Inner).
passed_goal(_, Goal, _, ordered) :-
    (   Goal = apply(_, _)
    ;   ( Goal = format(Format, _) ; Goal = format(_, Format, _) ),
        catch(text_to_string(Format, Text), error(_, _), fail),
        sub_string(Text, _, _, _, "~@")
    ),
    !.
passed_goal(Library, Goal, Inner, Context) :-
    predicate_property(Library:Goal, meta_predicate(Spec)),
    functor(Goal, Name, _),
    (   (   memberchk(Name, [ format, format_predicate, initialization, assertion, freeze, when,
                              tnot, findnsols, foreach, distinct, thread_create, thread_signal,
                              at_halt, concurrent, concurrent_maplist, concurrent_forall, snapshot,
                              transaction, notrace, qsave_program
                            ])
        ;   memberchk(Library, [ apply, assoc, dcg_high_order, lists, pairs, pure_input, rbtrees,
                                 terms
                               ])
        )
    ->  Context = caught
    ;   Context = exact
    ),
    arg(Position, Spec, Kind),
    arg(Position, Goal, Argument),
    (   integer(Kind)
    ->  extended(Argument, Kind, Inner)
    ;   Kind == (//)
    ->  extended(Argument, 2, Inner)
    ;   Kind == (^)
    ->  Inner = bagof(_, Argument, _)
    ;   Kind == (:),
        (   Library == thread
        ->  true                        % a list of goals
        ;   ( Name == format ; \+ module_property(Library, class(system)) ),
            mentioned_goal(Argument, Name, Inner)
        )
    ).

% Options and the like may hold a goal or a closure, and a format may turn out to be `~@`.
mentioned_goal(Argument, Caller, Goal) :-
    sub_term(Term, Argument),
    callable(Term),
    functor(Term, Name, Given, _),
    program_predicate(Module:Name/Arity),
    ( Caller == format -> Given =:= Arity ; Given =< Arity ),
    functor(Head, Name, Arity),
    Goal = Module:Head.

%!  stricter(+ContextA, +ContextB, -Context) is det.
%
%   Of two contexts, the one that sees more. A tie goes to ContextB.

stricter(A, B, Context) :-
    ( A = caught(_) ; B = caught(_) ),
    \+ memberchk(exact, [A, B]),
    !,
    maplist(order_seen, [A, B], [OrderA, OrderB]),
    stricter(OrderA, OrderB, Order),
    under_catch(Context, Order).
stricter(A, B, Context) :-
    strictness(A, RankA),
    strictness(B, RankB),
    (   RankA > RankB
    ->  Context = A
    ;   Context = B
    ).

order_seen(Context, Order) :-
    ( under_catch(Context, Own) -> Order = Own ; Order = Context ).

%!  under_catch(?Context, ?Order) is semidet.
%
%   Context sees errors, and as much else as Order: `listed`, `sealed` or `ordered`.

under_catch(Context, Order) :-
    memberchk(Context-Order, [caught-ordered, caught(sealed)-sealed, caught(listed)-listed]).

strictness(Context, Rank) :-
    (   memberchk(Context-Known, [listed-1, sealed-2, ordered-3, caught-4, exact-5])
    ->  Rank = Known
    ;   Rank = 0
    ).

%!  predicate_use(+Predicate, -Use) is nondet.
%
%   As goal_use/3, for the clauses of Predicate.

predicate_use(Predicate, Use) :-
    ( rewritten_clauses(Predicate, _) -> Key = uses(Predicate) ; Key = source(uses(Predicate)) ),
    memo(Key, Uses,
         ( findall(Found, clause_use(Predicate, Found), All), sort(All, Uses) )),
    member(Use, Uses).

clause_use(Predicate, use(Target, Context, Hidden)) :-
    caller_body(Predicate, Module, Body),
    goal_use(Module, Body, use(Target, Own, Hidden)),
    ( checks_determinism(Predicate, Body) -> Context = exact ; Context = Own ).

%!  caller_body(+Predicate, -Module, -Body) is nondet.
%
%   Body is the body or the guard of a clause, and unbound if the clauses are hidden.

caller_body(Predicate, Module, Goal) :-
    predicate_head(Predicate, Module:Head),
    \+ predicate_property(Module:Head, foreign),
    ( predicate_property(Module:Head, number_of_rules(0)) -> rewritten_clauses(Predicate, _)
    ; true ),
    \+ goal_form(Module, Head, marked(_, _)),
    (   hidden_clauses(Module:Head)
    ->  true
    ;   predicate_clauses(Predicate, Clauses),
        member(clause(_, Neck, Body, _), Clauses),
        ( Goal = Body ; Neck = ssu(Goal) ),
        Goal \== true
    ).

%!  checks_determinism(+Predicate, ?Body) is semidet.

checks_determinism(Predicate, Body) :-
    predicate_head(Predicate, Head),
    ( predicate_property(Head, det) -> true ; conjuncts(Body, Goals), occurs_in(Goals, $) ).

%!  callee(+Predicate, -Callee) is nondet.

callee(Predicate, Callee) :-
    predicate_use(Predicate, use(predicate(Callee), _, _)).

%!  goal_callee(+Module, ?Goal, -Callee) is nondet.

goal_callee(Module, Goal, Callee) :-
    goal_use(Module, Goal, use(predicate(Callee), _, _)).

%!  reached_builtin(+Module, ?Goal, -Call) is nondet.
%
%   Goal, or a predicate that it leads to, calls the library goal Call.

reached_builtin(Module, Goal, Call) :-
    (   goal_use(Module, Goal, use(library(_, _:Call), _, _))
    ;   findall(Callee, goal_callee(Module, Goal, Callee), Callees),
        reachable(Callees, callee, Reached),
        member(Predicate, Reached),
        predicate_use(Predicate, use(library(_, _:Call), _, _))
    ).

%!  mutates_terms is semidet.
%
%   The program assigns to arguments, so even a ground compound may change.

mutates_terms :-
    memo_true(source(mutates_terms),
              ( program_predicate(Predicate),
                predicate_use(Predicate, use(library(_, _:Goal), _, _)),
                functor(Goal, Name, _, _),
                memberchk(Name, [ setarg, nb_setarg, nb_linkarg, b_set_dict, nb_set_dict,
                                  nb_link_dict
                                ])
              )).
