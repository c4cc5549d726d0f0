:- module(peer_steps,
          [ number_variables/1,         % +Term
            forget_numbers/1,           % +Term
            variable_set/2,             % +Term, -Set
            in_set/2,                   % +Set, @Variable
            body_steps/4,               % +Body, +Head, +Bound, -Steps
            test_rank/2,                % +Price, -Key
            bound_pattern/3,            % +ArgumentSets, +Bound, -Pattern
            best_step/5,                % :Rank, +Steps, +Bound, -Best, -Others
            may_commit/1                % +Steps
          ]).
:- use_module(relations).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- set_prolog_flag(optimise, true).

/** <module> A body as steps that a greedy planner can choose among

Sets of variables are bit masks, since planning is timed for conjunctions.
Each goal becomes step(Kind, Variables, Needs, Goal), where Needs must be bound
before it runs. Kind is one of

  - test(Price): binds nothing; Price is `builtin`, `lookup` for a negated
    fact, or `search` for anything dearer
  - computed(Solutions): has no statistics; Solutions is a guess
  - relation(Name/Arity, ArgumentSets, Source): Source is `facts`, `rules`, or
    `open_table` for a recursive call whose table may be incomplete
*/

:- meta_predicate best_step(3, +, +, -, -).

%!  number_variables(+Term) is det.
%!  forget_numbers(+Term) is det.
%
%   Give each variable of Term its bit, and take it away again.

number_variables(Term) :-
    term_variables(Term, Variables),
    foldl(give_bit, Variables, 1, _).

give_bit(Variable, Bit, Next) :-
    put_attr(Variable, peer_steps, Bit),
    Next is Bit << 1.

forget_numbers(Term) :-
    term_variables(Term, Variables),
    maplist(del_attrs, Variables).

%!  variable_set(+Term, -Set:integer) is det.

variable_set(Term, Set) :-
    term_variables(Term, Variables),
    add_bits(Variables, 0, Set).

add_bits([], Set, Set).
add_bits([Variable|Variables], Set0, Set) :-
    get_attr(Variable, peer_steps, Bit),
    Set1 is Set0 \/ Bit,
    add_bits(Variables, Set1, Set).

%!  in_set(+Set, @Variable) is semidet.

in_set(Set, Variable) :-
    get_attr(Variable, peer_steps, Bit),
    Bit /\ Set =\= 0.

%!  body_steps(+Body, +Head, +Bound, -Steps) is det.
%
%   Head is the head of Body's clause, or `query`.

body_steps(Body, Head, Bound, Steps) :-
    phrase(steps(Body, Head, Bound, _), Steps).

steps(true, _, Bound, Bound) -->
    !.
steps((First, Second), Head, Bound0, Bound) -->
    !,
    steps(First, Head, Bound0, Bound1),
    steps(Second, Head, Bound1, Bound).
steps(Goal, Head, Bound0, Bound) -->
    { variable_set(Goal, All),
      Given is All /\ Bound0,
      step(Goal, Head, All, Given, Kind, Variables, Needs),
      Bound is Bound0 \/ Variables
    },
    [ step(Kind, Variables, Needs, Goal) ].

% Given is what the goal finds bound in its written place, which is always enough.
step(Goal, Head, All, Given, relation(Name/Arity, Sets, Source), All, Needs) :-
    predicate_kind(Goal, Kind),
    Kind \== fixed,
    functor(Goal, Name, Arity),
    expected_solutions(Name/Arity, 0, _),
    !,
    Goal =.. [_|Arguments],
    maplist(variable_set, Arguments, Sets),
    source(Kind, Goal, Head, Given, Source, Needs).
step(\+ Goal, _, _, Given, test(Price), Given, Given) :-
    !,
    (   predicate_kind(Goal, facts)
    ->  Price = lookup
    ;   price(Goal, Price)
    ).
step(forall(_, _), _, _, Given, test(search), Given, Given) :-
    !.
step(Goal, _, _, Given, computed(1), Variables, Given) :-
    collects(Goal, Result),
    !,
    variable_set(Result, Set),
    Variables is Given \/ Set.
step(Goal, _, All, _, computed(Solutions), All, Needs) :-
    inputs(Goal, Inputs, Solutions),
    !,
    variable_set(Inputs, Needs).
step(Goal, _, All, Given, Kind, All, Given) :-
    price(Goal, Price),
    (   All =:= Given
    ->  Kind = test(Price)
    ;   Price == builtin
    ->  Kind = computed(1)
    ;   Kind = computed(2)              % After every ready test: one may guard a recursion.
    ).

price(Goal, Price) :-
    (   predicate_property(user:Goal, built_in),
        \+ predicate_property(user:Goal, meta_predicate(_))
    ->  Price = builtin
    ;   Price = search
    ).

%!  test_rank(+Price, -Key:float) is det.
%
%   Where a test that is ready stands among goals ranked by their solutions.
%   One that searches waits for the goals that cannot multiply its calls.

test_rank(builtin, -4.0).
test_rank(lookup, -1.0).
test_rank(search, 1.001).

% Without a table, a recursive call that runs with less bound may never end.
source(rules, Goal, Head, Given, Source, Needs) :-
    recursive_call(Goal, Head),
    !,
    (   predicate_property(user:Goal, tabled)
    ->  Source = open_table,
        Needs = 0
    ;   Source = rules,
        Needs = Given
    ).
source(Kind, _, _, _, Kind, 0).

collects(findall(_, _, Result), Result).
collects(aggregate_all(_, _, Result), Result).

inputs(_ is Expression, Expression, 1).
inputs(member(_, List), List, 3).
inputs(between(Low, High, _), Low-High, Solutions) :-
    (   ground(Low-High)
    ->  Solutions is High - Low + 1
    ;   Solutions = 10
    ).

%!  bound_pattern(+ArgumentSets, +Bound, -Pattern:integer) is det.

bound_pattern(Sets, Bound, Pattern) :-
    Free is \ Bound,
    bound_pattern(Sets, Free, 1, 0, Pattern).

bound_pattern([], _, _, Pattern, Pattern).
bound_pattern([Set|Sets], Free, Bit, Pattern0, Pattern) :-
    (   Set /\ Free =:= 0
    ->  Pattern1 is Pattern0 \/ Bit
    ;   Pattern1 = Pattern0
    ),
    Next is Bit << 1,
    bound_pattern(Sets, Free, Next, Pattern1, Pattern).

%!  best_step(:Rank, +Steps, +Bound, -Best, -Others) is det.
%
%   Best is the step that is ready and has the lowest call(Rank, Step, Bound,
%   Key). Neither method says how to break a tie. Here it goes to the step that
%   leaves the most goals ground, then to the one that shares a variable with
%   the most goals, then to the earliest.

best_step(_, [Only], _, Only, []) :-
    !.
best_step(Rank, Steps, Bound, Best, Others) :-
    ranked(Steps, Rank, Bound, Ranked),
    keysort(Ranked, [Key-First|Rest]),
    (   Rest = [Key-_|_],
        First = step(_, Variables, _, _),
        Variables /\ \ Bound =\= 0
    ->  tied([Key-First|Rest], Key, Steps, Bound, Tied),
        keysort(Tied, [_-Best|_])
    ;   Best = First
    ),
    without(Steps, Best, Others).

ranked([], _, _, []).
ranked([Step|Steps], Rank, Bound, Ranked) :-
    Step = step(_, _, Needs, _),
    (   Needs /\ \ Bound =:= 0
    ->  call(Rank, Step, Bound, Key),
        Ranked = [Key-Step|Rest]
    ;   Ranked = Rest
    ),
    ranked(Steps, Rank, Bound, Rest).

tied([Key-Step|Ranked], Key, Steps, Bound, [(Open-Apart)-Step|Tied]) :-
    !,
    Step = step(_, Variables, _, _),
    New is Variables /\ \ Bound,
    Free is \ (Bound \/ Variables),
    untouched(Steps, New, Free, 0, Open, 0, Apart),
    tied(Ranked, Key, Steps, Bound, Tied).
tied(_, _, _, _, []).

% Count the steps that keep a Free variable, and those that share none of New.
untouched([], _, _, Open, Open, Apart, Apart).
untouched([step(_, Variables, _, _)|Steps], New, Free, Open0, Open, Apart0, Apart) :-
    Open1 is Open0 + sign(Variables /\ Free),
    Apart1 is Apart0 + 1 - sign(Variables /\ New),
    untouched(Steps, New, Free, Open1, Open, Apart1, Apart).

without([Step|Steps], Unwanted, Others) :-
    (   same_term(Step, Unwanted)
    ->  Others = Steps
    ;   Others = [Step|Rest],
        without(Steps, Unwanted, Rest)
    ).

%!  may_commit(+Steps) is semidet.
%
%   Cutting or collecting Steps loses no answer of an incomplete table.

may_commit(Steps) :-
    \+ memberchk(step(relation(_, _, open_table), _, _, _), Steps).
