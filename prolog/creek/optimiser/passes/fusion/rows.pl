:- module(creek_clause_rows,
          [ clause_row/4,               % +Arguments, +Outputs, +Clause, -Row
            row_key/3,                  % +Row, ?Variable, -Key
            rows_given/5,               % +Rows, +Known, ?Variable, +Fact, -Narrowed
            rows_code/4                 % +Rows, +Bound, +Known, -Code
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../../analysis/arithmetic',
              [comparison/1, opposite_comparisons/2, term_comparison/1]).
:- use_module('../../analysis/first_keys', [key_kind/2]).
:- use_module('../../ir/goals',
              [conjunction/2, conjuncts/2, cuts/1, is_match/1, occurs_in/2, variables_outside/3]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../specialiser/reduction', [sequence/2, settled/1]).

/** <module> Clauses as the branches of one body

A _row_ is row(Equations, Results, Goals, Names): what is left to do of one clause, for a call
whose arguments are variables that all the rows share. Equations has Variable = Pattern for
its inputs, and Results for its fresh arguments, which may wait until the clause has committed.

A head binds all its arguments before it wakes a goal that waits on one of them. So the
equations that could bind anything stay one unification, after those that only test.
*/

%!  clause_row(+Arguments:list, +Outputs:list, +Clause, -Row) is det.
%
%   Outputs are those of Arguments that are fresh.

clause_row(Arguments, Outputs, Clause, row(Equations, Results, Goals, Names)) :-
    Clause = clause(Head, _, Body, origin(_, _, _, Given)),
    sort(1, @<, Given, Names),
    Head =.. [_|Patterns],
    conjuncts(Body, Written),
    once(( append(Matches, Later, Written), \+ ( Later = [Next|_], is_match(Next) ) )),
    without_aliases(Later, Head-Matches, Plain),
    maplist(equation, Arguments, Patterns, All),
    partition(binds_one_of(Outputs), All, Results, Inputs),
    phrase(foldl(matched(Arguments), Inputs), Equations, Leading),
    leading_equations(Matches, Arguments, Outputs, Leading, Left),
    append(Left, Plain, Goals).

equation(Variable, Pattern, Variable = Pattern).

binds_one_of(Variables, Variable = _) :-
    occurs_in(Variables, Variable).

matched(Known, Variable = Pattern) -->
    (   { var(Pattern), \+ occurs_in(Known, Pattern) }
    ->  { Pattern = Variable }
    ;   [Variable = Pattern]
    ).

% A grammar rule has one for each cut and each {}/1.
without_aliases([], _, []).
without_aliases([Goal|Later], Earlier, Goals) :-
    (   (   Goal == true
        ;   subsumes_term(_ = _, Goal),
            Goal = (Left = Right),
            var(Left),
            var(Right),
            variables_outside(Goal, Earlier, [_|_]),
            Left = Right
        )
    ->  without_aliases(Later, Earlier, Goals)
    ;   Goals = [Goal|Others],
        without_aliases(Later, Goal-Earlier, Others)
    ).

% SWI-Prolog runs these as a part of the head.
leading_equations(Written, Arguments, Outputs, Equations, Goals) :-
    (   Written = [Goal|Later],
        ( Goal = (Variable = Pattern) ; Goal = (Pattern = Variable) ),
        nonvar(Pattern),
        occurs_in(Arguments, Variable),
        \+ occurs_in(Outputs, Variable)
    ->  Equations = [Variable = Pattern|Others],
        leading_equations(Later, Arguments, [Variable|Outputs], Others, Goals)
    ;   Equations-Goals = []-Written
    ).

%!  row_key(+Row, ?Variable, -Key) is nondet.
%
%   Row matches Variable against Key (see first_keys.pl), or starts by comparing it with one.

row_key(row(Equations, _, Goals, _), Variable, Key) :-
    (   member(Variable = Pattern, Equations)
    ;   leading_tests(Goals, Tests, _),
        member(Test, Tests),
        compares(Test, Variable, Pattern, _),
        atomic(Pattern)
    ),
    nonvar(Pattern),
    key_kind(Pattern, Key).

% Equal is the outcome of Test if its sides are one constant.
compares(Test, Variable, Pattern, Equal) :-
    member(Shape-Equal, [(A = B)-true, (A == B)-true, (A \= B)-false, (\+ A = B)-false,
                         (A \== B)-false]),
    subsumes_term(Shape, Test),
    Test = Shape,
    member(Variable-Pattern, [A-B, B-A]),
    var(Variable).

leading_tests(Goals, Tests, Rest) :-
    (   Goals = [Goal|Later],
        is_test(Goal)
    ->  Tests = [Goal|Others],
        leading_tests(Later, Others, Rest)
    ;   Tests-Rest = []-Goals
    ).

is_test(Goal) :-
    callable(Goal),
    (   ( comparison(Goal) ; term_comparison(Goal) ; subsumes_term(\+ _ = _, Goal) )
    ;   compares(Goal, _, Constant, _), atomic(Constant)
    ;   functor(Goal, Name, 1, _),
        memberchk(Name, [var, nonvar, atom, atomic, number, integer, float, compound])
    ),
    !.

%!  rows_given(+Rows:list, +Known:list, ?Variable, +Fact, -Narrowed:list) is det.
%
%   Narrowed are copies of the Rows that can still run. Fact is is(Term), with new variables
%   for arguments, or none_of(Keys) if Variable is bound to something else. The variables
%   Known, which include those of Term, are not copied.

rows_given([], _, _, _, []).
rows_given([Given|Rows], Known, Variable, Fact, Narrowed) :-
    copy_term(Known-Given, Known-row(Equations0, Results, Goals0, Names)),
    (   phrase(foldl(narrowed(Known, Variable, Fact), Equations0), Equations),
        decided_goals(Goals0, Variable, Fact, Goals),
        Equations-Goals \== []-[fail]
    ->  Narrowed = [row(Equations, Results, Goals, Names)|Others],
        (   Equations == [], Goals = [Cut|_], Cut == !
        ->  Others = []
        ;   rows_given(Rows, Known, Variable, Fact, Others)
        )
    ;   rows_given(Rows, Known, Variable, Fact, Narrowed)
    ).

narrowed(Known, Variable, Fact, Own = Pattern) -->
    (   { Own == Variable, nonvar(Pattern) }
    ->  { Fact = is(Term),
          key_kind(Term, Key),
          key_kind(Pattern, Key),
          (   compound(Term)
          ->  compound_name_arguments(Term, _, Parts),
              compound_name_arguments(Pattern, _, Patterns),
              maplist(equation, Parts, Patterns, Equations)
          ;   Equations = []
          )
        },
        foldl(matched(Known), Equations)
    ;   [Own = Pattern]
    ).

decided_goals(Goals0, Variable, Fact, Goals) :-
    (   Goals0 = [Test|Later],
        is_test(Test)
    ->  (   decided(Fact, Variable, Test, Holds)
        ->  ( Holds == true -> decided_goals(Later, Variable, Fact, Goals) ; Goals = [fail] )
        ;   Goals = [Test|Others],
            decided_goals(Later, Variable, Fact, Others)
        )
    ;   Goals = Goals0
    ).

decided(is(Term), Variable, Test, Holds) :-
    findall(Truth,
            ( Variable = Term,
              ( ( Test = (A = B) ; Test = (\+ A = B) ) -> ?=(A, B) ; settled(Test) ),
              ( call(Test) -> Truth = true ; Truth = false )
            ),
            [Holds]).
decided(none_of(Keys), Variable, Test, Holds) :-
    compares(Test, Own, Constant, Equal),
    Own == Variable,
    atomic(Constant),
    memberchk(constant(Constant), Keys),
    ( Equal == true -> Holds = false ; Holds = true ).

%!  rows_code(+Rows:list, +Bound:list, +Known:list, -Code) is semidet.
%
%   Code tries Rows in turn, and may cut the clause that it ends. Those of the variables Known
%   that are in Bound are not unbound. Fails if it could leave a choice point for rows that
%   cannot match, where indexing would leave none, or would try too many keys in turn.

rows_code(Rows, Bound, Known, Code) :-
    maplist(branch(Bound, Known), Rows, Branches),
    aggregate_all(count, member(branch([_|_], _, _, _), Branches), Keyed),
    threshold(chained_keys, Most),
    Keyed =< Most,
    alternatives(Branches, Code).

% A branch is branch(Matches, Binding, Results, Goals). Matches bind nothing of the call.
branch(Bound, Known, row(Equations, Given, Written, _), branch(Matches, Binding, Results, Goals)) :-
    partition(only_matches(Bound, Known, Equations), Equations, Tested, Binds),
    maplist(sharpened(Bound), Tested, Matches),
    (   Binds = [_, _|_]
    ->  maplist(equation, Variables, Patterns, Binds),
        Left =.. [t|Variables],
        Right =.. [t|Patterns],
        Binding = [Left = Right]
    ;   Binding = Binds
    ),
    term_variables(Known-Equations, Taken),
    phrase(foldl(matched(Taken), Given), Results),
    maplist(sharpened(Bound), Written, Goals).

only_matches(Bound, Known, Equations, Variable = Pattern) :-
    occurs_in(Bound, Variable),
    (   compound(Pattern)
    ->  forall(arg(_, Pattern, Part),
               ( var(Part), occurrences_of_var(Part, Known-Equations, 1) ))
    ;   nonvar(Pattern)
    ).

sharpened(Bound, Goal, Sharper) :-
    (   compares(Goal, Variable, Constant, Equal),
        atomic(Constant),
        occurs_in(Bound, Variable)
    ->  ( Equal == true -> Sharper = (Variable == Constant) ; Sharper = (Variable \== Constant) )
    ;   Sharper = Goal
    ).

alternatives([], fail).
alternatives([Branch|Later], Code) :-
    Branch = branch(Matches, Binding, Results, Goals),
    append(Matches, Binding, Head),
    (   once(( append(Guard, [Cut|Body], Goals), cuts(Cut) )),
        Cut == !
    ->  conditional(Head-Guard, Results-Body, Later, Code)
    ;   leading_tests(Goals, Tests, Body),
        append([Head, Tests, Results, Body], All),
        (   Later == []
        ->  sequence(All, Code)
        ;   maplist(excludes(Branch), Later)
        ->  selector(Branch, Selector),
            append(Selector, Rest, All),
            conditional(Selector-[], []-Rest, Later, Code)
        ;   once(( member(Other, Later), has_no_key(Other) )),
            sequence(All, First),
            alternatives(Later, Others),
            Code = (First ; Others)
        )
    ).

% No index could pass over its clause, so the written ones leave a choice point too.
has_no_key(branch([], Binding, _, _)) :-
    \+ ( Binding = [Left = Right],
         nonvar(Right),
         ( var(Left) ; arg(_, Right, Pattern), nonvar(Pattern) )
       ).

conditional(Head-Guard, Results-Body, Later, Code) :-
    append(Head, Guard, Condition),
    append(Results, Body, Action),
    sequence(Action, Then),
    (   Condition == []
    ->  Code = Then
    ;   conjunction(Condition, If),
        alternatives(Later, Else),
        Code = (If -> Then ; Else)
    ).

% Once Branch has passed its tests, Other fails without a trace and without an error.
excludes(Branch, Other) :-
    maplist(selector, [Branch, Other], [Passed, Tests]),
    append(Earlier, [Test|_], Tests),
    member(Held, Passed),
    contradicts(Held, Test),
    forall(member(Before, Earlier), ( harmless(Before) ; occurs_in(Passed, Before) )),
    !.

selector(branch(Matches, Binding, _, Goals), Selector) :-
    (   Binding == []
    ->  leading_tests(Goals, Tests, _),
        once(( append(Pure, Rest, Tests), \+ ( Rest = [Test|_], Test \= (_ = _) ) )),
        append(Matches, Pure, Selector)
    ;   Selector = Matches
    ).

harmless(Test) :-
    \+ comparison(Test),
    \+ memberchk(Test, [_ \= _, \+ _]).

contradicts(A, B) :-
    (   opposite_comparisons(A, B)
    ;   member(Pair, [(X == Y)-(X \== Y), (X == Y)-(Y \== X), var(X)-nonvar(X)]),
        ( subsumes_term(Pair, A-B) ; subsumes_term(Pair, B-A) )
    ;   maplist(fixes, [A, B], [Variable-Key, Same-Other]),
        Variable == Same,
        Key \== Other
    ),
    !.

fixes(Variable == Constant, Variable-constant(Constant)) :-
    atomic(Constant).
fixes(Variable = Pattern, Variable-Key) :-
    key_kind(Pattern, Key).
fixes(Variable =:= Number, value(Variable)-Number) :-
    integer(Number),
    abs(Number) < 1 << 50.
