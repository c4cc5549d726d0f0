:- module(creek_unfolding,
          [ reduced_clauses/5           % +Work, ?Table, +Predicate, +Instances, -Clauses
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, reverse/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3]).
:- use_module(library(terms), [cyclic_term/1, term_subsumer/3]).
:- use_module('../../analysis/effects', [recursion/2]).
:- use_module('../../analysis/exposure', [errors_seen/1, strictest_context/2]).
:- use_module('../../ir/bodies', [plain_body/2]).
:- use_module('../../ir/goals',
              [ conjunction/2, conjuncts/2, cuts/1, goal_form/3, variables_outside/3,
                variables_within/3
              ]).
:- use_module('../../ir/names', [merged_names/4]).
:- use_module('../../ir/predicates', [definition/3]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../../profile/profile', [is_busy/1]).
:- use_module(callees, [callee_assumptions/2, callee_clauses/2, readable_callee/3]).
:- use_module(closures, [closure_pattern/3, qualified_goal/4]).
:- use_module(known_arguments, [embedded/2, inspects/3, known_pattern/3]).
:- use_module(placing, [direct_goal/3, placed/4, runs_in_place/1]).
:- use_module(reduction, [entered/6, evaluated/4, other_parts/3, sequence/2]).
:- use_module(specialisations, [added_call/7, note/2, noted/2, only_clause/5, specialised_call/7]).

/** <module> Running a clause as far as its known terms allow

Each goal is taken in turn:

  - a built-in runs now, if its outcome is settled;
  - a call with a known argument is unfolded if one clause is sure to serve it, and
    otherwise goes to a copy for that argument;
  - a table that hands terms to the goals after it gets one clause a row, with those goals.

No goal moves, and no binding is made earlier than written unless nothing could see it.
*/

%!  reduced_clauses(+Work, ?Table, +Predicate, +Instances:list, -Clauses:list) is det.
%
%   Instances are as in specialisations.pl, or Clause-'$inputs'(Inputs) if the other arguments
%   are fresh. Work is work(Count), and counts the lookups and the steps of busy
%   recursions that are saved.

reduced_clauses(Work, Table, Predicate, Instances, Clauses) :-
    foldl(reduced_instance(Work, Table, Predicate), Instances, All, []),
    reachable_clauses(All, Clauses).

% Each goal goes with the calls that were unfolded to reach it. Steps counts them all.
reduced_instance(Work, Table, Predicate, Clause-Pattern) -->
    { Clause = clause(Head, _, Body, origin(_, Number, Line, Names)),
      Predicate = Module:_,
      placed(Module, Module, Body, Placed),
      copy_term(Pattern, Ancestor),
      tagged(Placed, [Ancestor], Tagged, []),
      (   Pattern = '$inputs'(Inputs)
      ->  % If its table cannot be split after all, it must not be left to itself.
          Tagged = [First-_|Later],
          Goals = [First-[split]|Later]
      ;   Head =.. [_|Inputs],
          Goals = Tagged
      ),
      Origin = origin(Predicate, Number, Line, Names)
    },
    opened(state(Table, Origin, Work, steps(0)), Head, Inputs, Goals).

tagged(Body, Ancestors) -->
    { conjuncts(Body, Goals) },
    foldl(tag(Ancestors), Goals).

tag(Ancestors, Goal) -->
    [Goal-Ancestors].

state_module(state(_, origin(Module:_, _, _, _), _, _), Module).

% While the head takes any Inputs, the first choice or binding may become part of it.
opened(State, Head, Inputs, Goals0) -->
    (   { \+ ( distinct_variables(Inputs), Goals0 = [_|_] ) }
    ->  { reduced(State, Inputs, Goals0, Residual) },
        finished(State, Head, Inputs, Residual)
    ;   { choices(State, Inputs, Goals0, Rows) }
    ->  { Goals0 = [Goal-_|Later],
          State = state(_, origin(Predicate, Number, Line, Outer), _, _),
          findall(case(origin(Predicate, Number, Line, Names), Head, Inputs, Goals),
                  ( member(row(Goal, Own, Inner), Rows),
                    append(Own, Later, Goals),
                    append(Inner, Outer, Names)
                  ),
                  Cases)
        },
        foldl(opened_case(State), Cases)
    ;   { step(State, Inputs, Goals0, Step) },
        (   { Step = goes_on(Goals) }
        ->  opened(State, Head, Inputs, Goals)
        ;   { after_step(Step, State, Inputs, Residual) },
            finished(State, Head, Inputs, Residual)
        )
    ).

opened_case(state(Table, _, Work, _), case(Origin, Head, Inputs, Goals)) -->
    opened(state(Table, Origin, Work, steps(0)), Head, Inputs, Goals).

% A clause that fails stays if its head could wake a waiting goal.
finished(state(_, origin(Predicate, Number, Line, Given), _, _), Head, Inputs, Goals) -->
    (   { distinct_variables(Inputs), Goals == [fail] }
    ->  []
    ;   { (   distinct_variables(Inputs),
              Goals = [Left = Right|Later],
              unify_with_occurs_check(Left, Right)
          ->  sequence(Later, Body)
          ;   sequence(Goals, Body)
          ),
          merged_names(Given, [], Head-Body, Names)
        },
        [clause(Head, (:-), Body, origin(Predicate, Number, Line, Names))]
    ).

distinct_variables(Terms) :-
    term_variables(Terms, Variables),
    Variables == Terms.

reachable_clauses([], []).
reachable_clauses([Clause|Clauses], [Kept|Later]) :-
    Clause = clause(Head, Neck, Body, Origin),
    (   Head =.. [_|Arguments],
        distinct_variables(Arguments),
        conjuncts(Body, [!|Goals])
    ->  sequence(Goals, Rest),
        Kept-Later = clause(Head, Neck, Rest, Origin)-[]
    ;   Kept = Clause,
        reachable_clauses(Clauses, Later)
    ).

%   choices(+State, ?Seen, +Goals, -Rows): the first of Goals deserves a clause for each of
%   Rows, which is row(Instance, GoalsThatThenRun, VariableNames).

choices(State, Seen, [Goal-Ancestors|Later], Rows) :-
    State = state(Table, _, Work, _),
    state_module(State, Module),
    (   Goal = member(_, List),
        is_list(List),
        definition(Module, Goal, library(lists))
    ->  Ancestors \== [none],
        maplist(member_row(List), List, Rows)
    ;   unfoldable(State, Module, Goal, Callee, Same),
        Same == Goal,
        (   served_goals(Module, Seen, Goal, Later, _, Rest)
        ->  forall(member(Other-_, Rest), ( Other = (Left = Right), Left == Right )),
            counted(Work, _)
        ;   recursion(Callee, []),
            goal_form(Module, Goal, rules(_)),
            known_pattern(Callee, Goal, Pattern),
            compound(Pattern),
            once(( arg(_, Pattern, Known), compound(Known) ))
        ),
        callee_clauses(Callee, Clauses),
        \+ ( member(clause(_, _, Body, _), Clauses), cuts(Body) ),
        maplist(clause_row(Module, [Goal|Ancestors]), Clauses, Rows),
        note(Table, rules(Callee))
    ),
    \+ ( member(row(Goal, _, _), Rows), cyclic_term(Goal) ).

member_row(List, Element, row(member(Element, List), [], [])).

clause_row(Home, Ancestors, Clause, row(Head, Goals, Names)) :-
    Clause = clause(Head, _, Body, origin(Module:_, _, _, Names)),
    placed(Module, Home, Body, Placed),
    copy_term(Ancestors, Copies),
    tagged(Placed, Copies, Goals, []).

% Goal is a table with several rows for it. They give terms that the goals Served take apart.
served_goals(Module, Seen, Goal, Later, Served, Rest) :-
    goal_form(Module, Goal, facts(Facts)),
    readable_callee(Module, Goal, Facts),
    variables_outside(Goal, Seen, Fresh),
    callee_clauses(Facts, Clauses),
    findall(Fresh, member(clause(Goal, _, _, _), Clauses), Rows),
    Rows = [_, _|_],
    pairs_keys_values(Columns, Fresh, Positions),
    foldl(numbered, Positions, 1, _),
    include(holds_terms(Rows), Columns, Found),
    pairs_keys(Found, Terms),
    reverse(Later, Backwards),
    append(Unserved, [Last|Earlier], Backwards),
    Last = Reader-_,
    member(Term, Terms),
    inspects(Module, Reader, Term),
    !,
    reverse([Last|Earlier], Served),
    reverse(Unserved, Rest).

numbered(Number, Number, Next) :-
    Next is Number + 1.

holds_terms(Rows, _-Position) :-
    member(Row, Rows),
    nth1(Position, Row, Value),
    ( compound(Value) ; Value == [] ),
    !.

%   reduced(+State, ?Seen, +Goals, -Residual): Seen is as in reduction.pl.

reduced(State, Seen, Goals, Residual) :-
    (   Goals == []
    ->  Residual = []
    ;   step(State, Seen, Goals, Step),
        after_step(Step, State, Seen, Residual)
    ).

after_step(goes_on(Goals), State, Seen, Residual) :-
    reduced(State, Seen, Goals, Residual).
after_step(stays(Goal, Goals), State, Seen, [Goal|Later]) :-
    ( Goal == fail -> Later = [] ; reduced(State, done(Goal)-Seen, Goals, Later) ).

%   step(+State, ?Seen, +Goals, -Step): the first of Goals makes way for others, with
%   goes_on(Goals), or is left for the run, with stays(Goal, Later).

step(State, Seen, [Goal-Ancestors|Later], Step) :-
    state_module(State, Module),
    (   evaluated(Module, Goal, Seen, Left)
    ->  ( Left = [Rest] -> Step = stays(Rest, Later) ; Step = goes_on(Later) )
    ;   (   direct_goal(Module, Goal, Direct)
        ;   joined_lists(Module, Goal, Direct)
        ;   settled_branch(Module, Seen, Goal, Later, Direct)
        )
    ->  tagged(Direct, Ancestors, Goals, Later),
        Step = goes_on(Goals)
    ;   Ancestors \== [split],
        rows_call(State, Seen, Goal, Later, Call, Rest)
    ->  Step = stays(Call, Rest)
    ;   strip_module(Module:Goal, Owner, Plain),
        unfoldable(State, Owner, Plain, Callee, Qualified),
        call_step(State, Seen, Callee, Qualified, Ancestors, Later, Found)
    ->  Step = Found
    ;   goal_form(Module, Goal, nested(Parts, New))
    ->  pairs_keys(Later, After),
        maplist(reduced_part(State, After-Seen, Ancestors, Parts), Parts),
        Step = stays(New, Later)
    ;   Step = stays(Goal, Later)
    ).

joined_lists(Module, append(Front, Back, Whole), Whole = Joined) :-
    is_list(Front),
    definition(Module, append(_, _, _), library(lists)),
    append(Front, Back, Joined).

settled_branch(Module, Seen, (If -> Then ; Else), Later, Branch) :-
    pairs_keys(Later, After),
    evaluated(Module, If, [Else|After]-Seen, Outcome),
    memberchk(Outcome-Branch, [[]-Then, [fail]-Else]).

reduced_part(State, Seen, Ancestors, Parts, part(Role, Goal, New)) :-
    state_module(State, Module),
    (   runs_in_place(Role),
        plain_body(Module, Goal)
    ->  other_parts(New, Parts, Others),
        placed(Module, Module, Goal, Placed),
        tagged(Placed, Ancestors, Goals, []),
        reduced(State, Others-Seen, Goals, Residual),
        sequence(Residual, New)
    ;   New = Goal
    ).

% In a predicate of their own the table comes first, where each row can have a clause.
rows_call(State, Seen, Goal, Later, Call, Rest) :-
    State = state(Table, Origin, _, _),
    Origin = origin(Owner, _, _, _),
    Owner = Module:_,
    served_goals(Module, Seen, Goal, Later, Served, Rest),
    maplist(pairs_keys, [Served, Rest], [Goals, After]),
    variables_within([Goal|Goals], Seen, Inputs),
    variables_within([Goal|Goals], After, Used),
    variables_outside(Used, Inputs, Outputs),
    % The head may bind these, which are fresh at the call, but no branch may.
    append([Goal|Goals], [Outputs = Outputs], All),
    conjunction(All, Body),
    \+ cuts(Body),
    unfoldable(State, Module, Goal, _, _),
    append(Inputs, Outputs, Arguments),
    added_call(Table, Owner, rows, Arguments, Body, only_clause(Body, Origin, '$inputs'(Inputs)),
               _:Call).

unfoldable(state(_, origin(Caller, _, _, _), _, _), Module, Goal, Callee, Qualified) :-
    readable_callee(Module, Goal, Callee),
    \+ strictest_context(Callee, exact),
    ( errors_seen(Callee) -> errors_seen(Caller) ; true ),
    \+ callee_clauses(Callee, [clause(_, ssu(_), _, _)|_]),
    qualified_goal(Module, Callee, Goal, Qualified).

call_step(State, Seen, Callee, Goal, Ancestors, Later, Step) :-
    State = state(Table, Origin, Work, Steps),
    state_module(State, Module),
    known_pattern(Callee, Goal, Pattern),
    compound(Pattern),
    once(( arg(_, Pattern, Known), nonvar(Known) )),
    (   \+ ( member(Earlier, Ancestors), embedded(Earlier, Pattern) ),
        counted(Steps, Count),
        threshold(unfoldings, Most),
        Count =< Most,
        callee_clauses(Callee, Clauses),
        copy_term(Pattern, Unfolded),
        only_way(Clauses, Module, Goal, Seen, Body)
    ->  callee_assumptions(Callee, Assumptions),
        maplist(note(Table), Assumptions),
        ( is_busy(Callee), recursion(Callee, [_|_]) -> counted(Work, _) ; true ),
        tagged(Body, [Unfolded|Ancestors], Goals, Later),
        Step = goes_on(Goals)
    ;   is_busy(Callee),
        % A copy that took a closure as unknown would hide it from the pass for those.
        closure_pattern(Callee, Goal, Closures),
        forall(( arg(Position, Closures, Closure), nonvar(Closure) ),
               ( arg(Position, Pattern, Kept), nonvar(Kept) )),
        generalised(Table, Pattern, General),
        % A number or an empty list is more often the start of a loop than a piece of a program.
        once(( arg(_, General, Piece), callable(Piece) )),
        specialised_call(Table, Origin, Callee, General, [], Goal, Call),
        copy_term(General, Copied),
        ( noted(Table, copied(Same)), Same =@= Copied -> true ; note(Table, copied(Copied)) ),
        placed(Module, Module, Call, Placed),
        Step = stays(Placed, Later)
    ).

counted(Counter, Count) :-
    arg(1, Counter, Before),
    Count is Before + 1,
    setarg(1, Counter, Count).

generalised(Table, Pattern, General) :-
    (   \+ ( noted(Table, copied(Same)), Same =@= Pattern ),
        noted(Table, copied(Earlier)),
        embedded(Earlier, Pattern)
    ->  copy_term(Earlier, Copy),
        term_subsumer(Copy, Pattern, General)
    ;   General = Pattern
    ).

%   only_way(+Clauses, +Module, +Goal, ?Seen, -Body): whatever the run binds, Goal runs Body.

only_way([], _, _, _, fail).
only_way([Clause|Clauses], Module, Goal, Seen, Body) :-
    (   \+ entered(Module, Goal, Seen, Clause, _, _)
    ->  only_way(Clauses, Module, Goal, Seen, Body)
    ;   (   member(Other, Clauses), \+ \+ entered(Module, Goal, Seen, Other, _, _)
        ->  Last = false
        ;   Last = true
        ),
        entered(Module, Goal, Seen, Clause, Equations, Entered),
        (   Equations == [],
            Entered = [!|Goals]
        ->  true
        ;   Last == true,
            Equations \= [_, _|_],
            append(Equations, Entered, Goals)
        ),
        conjunction(Goals, Body),
        \+ cuts(Body)
    ).
