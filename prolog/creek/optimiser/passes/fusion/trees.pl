:- module(creek_trees,
          [ decision_tree//4            % :Leaf, +Subject, +Rows, -Code
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, nth1/3, reverse/2]).
:- use_module('../../analysis/first_keys', [key_kind/2]).
:- use_module('../../ir/bodies', [body_goal/3]).
:- use_module('../../ir/goals',
              [conjunction/2, occurs_in/2, variables_outside/3, variables_within/3]).
:- use_module('../../ir/predicates', [new_predicate/4]).
:- use_module('../../limits', [threshold/2]).
:- use_module(rows, [row_key/3, rows_code/4, rows_given/5]).

/** <module> Choosing among clauses by looking at each part of a call once

    (   List = [Code|Rest]
    ->  ( Code == 10 -> Line = [] ; var(Code) -> Written ; Line = [Code|More], line(More, Rest) )
    ;   Line = []
    )

A part that turns out to be unbound sends the call to the written clauses, before anything
has run. Rows (see rows.pl) that accept any key are repeated for each, while that stays small.
*/

:- meta_predicate decision_tree(6, +, +, -, ?, ?).

%!  decision_tree(:Leaf, +Subject, +Rows:list, -Code)// is semidet.
%
%   Subject is subject(Predicate, Call, Outputs, Samples): Call is the written goal, with the
%   rows' arguments. call(Leaf, Inputs, Rows, Body, Code)// finishes the Body for some Rows,
%   given the variables Inputs. Lists the predicates that Code needs, as switch(Predicate, Clauses).

decision_tree(Leaf, Subject, Rows, Code) -->
    { arg(2, Subject, Call), term_variables(Call, Known) },
    tree(Leaf, Subject, seen(Known, [], []), Rows, Code).

% In seen(Known, Bound, Shapes), Bound have been looked at, and Shapes says what some are.
tree(Leaf, Subject, Seen, Rows, Code) -->
    { Seen = seen(Known, Bound, Shapes), Subject = subject(_, Call, Outputs, _) },
    (   { telling_part(Subject, Seen, Rows, Variable, Keys) }
    ->  (   { cases(Seen, Rows, Variable, Keys, Cases, Default) }
        ->  foldl(case_code(Leaf, Subject), Cases, Branches),
            case_code(Leaf, Subject, Default, _-Otherwise),
            switch(Subject, Known, Variable, Branches, Otherwise, Code)
        ;   tree(Leaf, Subject, seen(Known, [Variable|Bound], Shapes), Rows, Inner),
            { Code = (var(Variable) -> Call ; Inner) }
        )
    ;   { rows_code(Rows, Bound, Known, Body), variables_outside(Known, Outputs, Inputs) },
        call(Leaf, Inputs, Rows, Body, Code)
    ).

case_code(_, subject(_, Call, _, _), written, _-Call) -->
    !.
case_code(Leaf, Subject, case(Term, Seen, Rows), Term-Code) -->
    tree(Leaf, Subject, Seen, Rows, Code).

% Of the parts that the samples give, the one that most rows care about.
telling_part(Subject, Seen, Rows, Variable, Keys) :-
    Seen = seen(Known, Bound, _),
    arg(3, Subject, Outputs),
    Rows \= [row([], _, _, _)],
    Rows \= [row([_], _, _, _)],
    findall(Count-Place,
            ( nth1(Place, Known, Part),
              \+ occurs_in(Bound, Part),
              \+ occurs_in(Outputs, Part),
              aggregate_all(count, ( member(Row, Rows), once(part_key(Row, Part, _)) ), Count),
              Count > 0,
              sampled_values(Subject, Seen, Part, Values),
              mostly_given(Values),
              \+ ( Count =:= 1, rules_nothing_out(Rows, Part, Values) )
            ),
            Parts),
    sort(1, @>=, Parts, [_-Best|_]),
    nth1(Best, Known, Variable),
    findall(Key, ( member(Row, Rows), part_key(Row, Variable, Key) ), All),
    list_to_set(All, Distinct),
    % Most cells of a list are not its last.
    partition(==('[|]'/2), Distinct, Cells, Others),
    append(Cells, Others, Keys).

part_key(Row, Part, Key) :-
    row_key(Row, Variable, Key),
    Variable == Part.

sampled_values(subject(_, Call, _, Samples), seen(_, _, Shapes), Part, Values) :-
    reverse(Shapes, Outermost),
    findall(Value,
            ( member(Call, Samples),
              maplist(call, Outermost),
              ( var(Part) -> true ; key_kind(Part, Value) )
            ),
            Values).

mostly_given(Values) :-
    partition(var, Values, Unbound, Given),
    length(Unbound, Missing),
    length(Given, Count),
    4 * Missing =< Count.

% Unification takes a record apart more quickly than tests do.
rules_nothing_out(Rows, Part, [Key|Keys]) :-
    nonvar(Key),
    maplist(==(Key), Keys),
    member(Row, Rows),
    part_key(Row, Part, Key),
    last(Rows, Last),
    Last \== Row,
    arg(1, Last, []).

% Fails if that would repeat too much. With one key, other calls may as well run as written.
cases(Seen, Rows, Variable, Keys, Cases, Default) :-
    maplist(key_case(Seen, Rows, Variable), Keys, Cases),
    Seen = seen(Known, Bound, Shapes),
    rows_given(Rows, Known, Variable, none_of(Keys), Others),
    Rest = case(_, seen(Known, [Variable|Bound], Shapes), Others),
    size(Rows, Before),
    threshold(repeated_goals, Most),
    (   size([Rest|Cases], After),
        After - Before =< Most
    ->  Default = Rest
    ;   Keys = [_/_],
        Default = written
    ).

key_case(seen(Known0, Bound, Shapes), Rows, Variable, Key, case(Term, Seen, Narrowed)) :-
    ( Key = Name/Arity -> compound_name_arity(Term, Name, Arity) ; Key = constant(Term) ),
    term_variables(Known0-Term, Known),
    Seen = seen(Known, [Variable|Bound], [Variable = Term|Shapes]),
    rows_given(Rows, Known, Variable, is(Term), Narrowed).

size(Items, Size) :-
    aggregate_all(sum(Own), ( member(Item, Items), item_size(Item, Own) ), Size).

item_size(case(_, _, Rows), Size) :-
    size(Rows, Size).
item_size(row(_, _, Goals, _), Size) :-
    conjunction(Goals, Body),
    aggregate_all(count, body_goal(system, Body, _), Count),
    Size is Count + 1.

switch(subject(Owner, Call, _, _), Known, Variable, Branches, Otherwise, Code) -->
    { length(Branches, Count), threshold(chained_keys, Most) },
    (   { Count =< Most }
    ->  { chain(Branches, Variable, (var(Variable) -> Call), Otherwise, Code) }
    ;   { variables_within(Known, Branches-Otherwise, Passed),
          length([Variable|Passed], Arity),
          new_predicate(Owner, on, Arity, Predicate),
          Predicate = _:Name/_,
          findall(clause(Head, (:-), Body, origin(Predicate, 0, 0, [])),
                  ( keyed_body(Branches, Otherwise, Key, Body), Head =.. [Name, Key|Passed] ),
                  Clauses),
          Indexed =.. [Name, Variable|Passed],
          Code = (var(Variable) -> Call ; Indexed)
        },
        [switch(Predicate, Clauses)]
    ).

keyed_body(Branches, Otherwise, Key, Body) :-
    (   Otherwise == fail
    ->  member(Key-Body, Branches)
    ;   ( member(Key-Code, Branches), Body = (!, Code) ; Body = Otherwise )
    ).

% A constant is compared, which needs no test for a variable first.
chain([], _, Unbound, Otherwise, Code) :-
    ( Unbound == none -> Code = Otherwise ; Code = (Unbound ; Otherwise) ).
chain([Term-Then|Branches], Variable, Unbound, Otherwise, Code) :-
    (   atomic(Term)
    ->  Code = (Variable == Term -> Then ; Else),
        chain(Branches, Variable, Unbound, Otherwise, Else)
    ;   Unbound == none
    ->  Code = (Variable = Term -> Then ; Else),
        chain(Branches, Variable, none, Otherwise, Else)
    ;   Code = (Unbound ; Else),
        chain([Term-Then|Branches], Variable, none, Otherwise, Else)
    ).
