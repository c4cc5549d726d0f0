:- module(creek_search_histories,
          [ observed_history/5          % +Shape, +Roles, +Name, -Given, -Clauses
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, nth1/4, same_length/2]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../analysis/call_graph', [goal_callee/3]).
:- use_module('../ir/goals',
              [conjunction/2, conjuncts/2, cuts/1, goal_form/3, variables_outside/3]).
:- use_module('../ir/predicates', [written_clauses/2]).
:- use_module('../ir/versions', [copyable/1]).
:- use_module(shapes, [phase/2]).

/** <module> Histories that the program only asks what holds in

    history(N, do(Action, Before)) :- ..., history(M, Before), possible(Action, Before).
    holds(Fact, do(Action, Before)) :- ( causes(Action, Fact) ; holds(Fact, Before), ... ).

Such a search has no state but its history. If the history only ever reaches one _question_, here
holds/2, the set of that predicate's answers is its state. Two histories with the same set have
the same future, so runtime/layers.pl keeps one of them.
*/

%!  observed_history(+Shape, +Roles, +Name, -Given, -Clauses:list) is semidet.
%
%   Given is history(Place, Uses): the history is that argument of the recursion, and the goals
%   after it mention it Uses times. Clauses has clause(Head, Body, Origin) for the question as
%   Name(Fact, History), with a list of facts in place of the history before the last action.

observed_history(Shape, Roles, Name, history(Place, Uses), Clauses) :-
    Shape = shape(Top, [Top], [Member], continuation, _),
    Member = Module:Functor/Arity,
    Passed is Arity + 1,
    memberchk(Functor/Passed-Own, Roles),
    findall(Number, nth1(Number, Own, open), [Place, Passed]),
    Flow = flow(Module, Question),
    written_clauses(Top, [clause(_, _, Lead, _)]),
    around_call(Member, Place, Lead, Last, Tests),
    flows(Flow, [], Last, Tests),
    occurrences_of_var(Last, Tests, Uses),
    written_clauses(Member, Written),
    maplist(history_clause(Flow, Member, Place, Form), Written),
    ground(Question-Form),
    Question = Asked-_,
    copyable(Asked),
    written_clauses(Asked, Rules),
    maplist(question_clause(Flow, Form, Name), Rules, Clauses),
    !.

% History is a new variable in the one call of Member, which Later follows.
around_call(Module:Indicator, Place, Body, History, Later) :-
    conjuncts(Body, Goals),
    append(Earlier, [Call|After], Goals),
    goal_form(Module, Call, rules(Module:Indicator)),
    !,
    \+ ( member(Other, Earlier), goal_callee(Module, Other, Module:Indicator) ),
    arg(Place, Call, History),
    var(History),
    occurrences_of_var(History, Earlier-Call, 1),
    conjunction(After, Later).

% Form is form(Name/Arity, Number): a longer history has the one before as that argument.
history_clause(Flow, Member, Place, Form, clause(Head, _, Body, _)) :-
    Member = Module:_,
    \+ cuts(Body),
    arg(Place, Head, History),
    (   atomic(History)
    ->  \+ goal_callee(Module, Body, Member)
    ;   around_call(Member, Place, Body, Before, Later),
        \+ goal_callee(Module, Later, Member),
        occurrences_of_var(Before, Head, 1),
        earlier_history(Form, History, Before),
        flows(Flow, [], Before, Later)
    ).

earlier_history(form(Phase, Number), History, Before) :-
    compound(History),
    phase(History, Phase),
    arg(Number, History, Argument),
    Argument == Before,
    !.

% Goal passes History on to the question, Predicate-Place, and minds only the set of its answers.
flows(Flow, Above, History, Goal) :-
    Flow = flow(Module, Question),
    (   \+ occurs_in_term(History, Goal)
    ->  \+ cuts(Goal)
    ;   logical_parts(Goal, Parts, _, _)
    ->  maplist(flows(Flow, Above, History), Parts)
    ;   goal_form(Module, Goal, rules(Callee)),
        occurrences_of_var(History, Goal, 1),
        once(( arg(Place, Goal, Argument), Argument == History )),
        written_clauses(Callee, Clauses),
        (   member(clause(Head, _, _, _), Clauses),
            arg(Place, Head, Pattern),
            nonvar(Pattern)
        ->  Question = Callee-Place
        ;   memberchk(Callee-Place, Above)
        ->  true
        ;   copyable(Callee),
            maplist(passes_on(Flow, [Callee-Place|Above], Place), Clauses)
        )
    ).

passes_on(Flow, Above, Place, clause(Head, (:-), Body, _)) :-
    arg(Place, Head, History),
    occurrences_of_var(History, Head, 1),
    flows(Flow, Above, History, Body).

occurs_in_term(Variable, Term) :-
    \+ occurrences_of_var(Variable, Term, 0).

logical_parts(Goal, Parts, New, NewParts) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Parts),
    length(Parts, Arity),
    memberchk(Name/Arity, [(',')/2, (;)/2, (\+)/1, forall/2]),
    same_length(Parts, NewParts),
    compound_name_arguments(New, Name, NewParts).

question_clause(Flow, Form, Name, clause(Written, (:-), Body, Origin), clause(Head, New, Origin)) :-
    asked(Flow, Written, Fact, History),
    Head =.. [Name, Fact, History],
    \+ cuts(Body),
    (   var(History)
    ->  Known = History-same(Name)
    ;   atomic(History)
    ->  Known = _-before
    ;   Form = form(Phase, Number),
        phase(History, Phase),
        arg(Number, History, Before),
        var(Before),
        Known = Before-before
    ),
    Known = Variable-_,
    occurrences_of_var(Variable, Written, Count),
    Count =< 1,
    ( var(History) -> Ground = [] ; Ground = History ),
    general_body(Flow, Known, Written-Body, Ground, Body, New).

asked(flow(Module, (Module:Name/Arity)-Place), Goal, Fact, History) :-
    callable(Goal),
    phase(Goal, Name/Arity),
    Goal =.. [_|Arguments],
    nth1(Place, Arguments, History, Others),
    ( Others = [Fact] -> true ; Fact = Others ).

% The question is asked with nothing bound. Its answers serve for any other call only if whatever
% is not pure logic then finds its variables ground, so that is tested, unless they are in Ground.
general_body(Flow, Known, Clause, Ground, Goal, New) :-
    Flow = flow(Module, _),
    Known = Variable-Source,
    (   asked(Flow, Goal, Fact, History)
    ->  History == Variable,
        \+ occurs_in_term(Variable, Fact),
        (   Source = same(Name)
        ->  New =.. [Name, Fact, History]
        ;   New = lists:member(Fact, History)
        )
    ;   subsumes_term((_, _), Goal)
    ->  Goal-New = (First, Second)-(NewFirst, NewSecond),
        general_body(Flow, Known, Clause, Ground, First, NewFirst),
        ( NewFirst = lists:member(Fact, _) -> Bound = Fact-Ground ; Bound = Ground ),
        general_body(Flow, Known, Clause, Bound, Second, NewSecond)
    ;   logical_parts(Goal, Parts, Inner, NewParts)
    ->  maplist(general_body(Flow, Known, Clause, Ground), Parts, NewParts),
        (   Goal = (_ ; _)
        ->  New = Inner
        ;   % A variable that occurs only inside a negation is unbound in every call.
            term_variables(Goal, Variables),
            exclude(is_local(Clause, Goal), Variables, Shared),
            tested(Shared, Ground, Inner, New)
        )
    ;   \+ occurs_in_term(Variable, Goal),
        Goal \= (_ -> _),
        Goal \= (_ *-> _),
        (   ( Goal = (_ = _) ; member(Table, [facts(_), open(_)]),
                               goal_form(Module, Goal, Table) )
        ->  New = Goal
        ;   Goal = (_ is Expression)
        ->  tested(Expression, Ground, Goal, New)
        ;   tested(Goal, Ground, Goal, New)
        )
    ).

tested(Term, Ground, Goal, New) :-
    variables_outside(Term, Ground, Open),
    ( Open == [] -> New = Goal ; New = (creek_runtime_searches:binds_nothing(Open), Goal) ).

is_local(Clause, Goal, Variable) :-
    occurrences_of_var(Variable, Clause, Count),
    occurrences_of_var(Variable, Goal, Count).
