:- module(creek_cheaper_builtins,
          [ cheaper_builtins/2          % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../analysis/call_graph', [mutates_terms/0]).
:- use_module('../../analysis/effects', [meets_redefinition/1]).
:- use_module('../../analysis/exposure', [errors_seen/1, strictest_context/2]).
:- use_module('../../analysis/types', [type_test/3, wakes_nothing/3]).
:- use_module('../../ir/freshness', [map_with_fresh//5]).
:- use_module('../../ir/goals', [conjunction/2, goal_form/3, occurs_in/2, variables_within/3]).
:- use_module('../../ir/predicates', [new_predicate/4, predicate_clauses/2, tabled/1]).
:- use_module('../../profile/profile', [is_busy/1]).
:- use_module('../specialiser/specialisations', [within_pattern_size/1]).
:- use_module('../../runtime/loops', []).

/** <module> Doing the common case of a library predicate in place

    member(DX/DY, [0/1, 1/0])   becomes a call of two facts
    between(1, 8, Row)          becomes ( integer(Row) -> 1 =< Row, Row =< 8 ; between(1, 8, Row) )

Any other case, and so any error, is left to the library.
*/

%!  cheaper_builtins(+Predicate, -Rewrite) is semidet.

cheaper_builtins(Predicate, rewrite(_, Predicate, [define(Predicate, New)|Tables], [])) :-
    is_busy(Predicate),
    \+ tabled(Predicate),
    \+ strictest_context(Predicate, exact),
    predicate_clauses(Predicate, Clauses),
    phrase(foldl(cheaper_clause, Clauses, New), Tables),
    New \=@= Clauses.

cheaper_clause(Clause, clause(Head, Neck, New, Origin)) -->
    { Clause = clause(Head, Neck, Body, Origin), arg(1, Origin, Predicate), Predicate = Module:_ },
    (   { meets_redefinition(Clause) }
    ->  { New = Body }
    ;   map_with_fresh(cheaper_goal(Predicate), Module, Head-Neck, Body, New)
    ).

cheaper_goal(Predicate, place(Module, Fresh, Next, Compiled), Goal, New) -->
    { Predicate = Module:_, goal_form(Module, Goal, library(Library)) },
    (   { memberchk(Library:Goal, [lists:member(Element, List), system:memberchk(Element, List)]),
          is_list(List)
        }
    ->  list_table(Predicate, Element, List, Lookup),
        { Goal = member(_, _) -> New = Lookup ; New = (Lookup -> true ; fail) }
    ;   { own_loop(Library:Goal, Fresh, Next, Loop) }
    ->  { New = creek_runtime_loops:Loop }
    ;   { Compiled == true,
          in_place(Library:Goal, Fresh, New),
          % A sum of floats may overflow, and its error would name our loop.
          \+ ( subsumes_term((_:sum_of(_, _, _) -> _ ; _), New), errors_seen(Predicate) )
        }
    ).

list_table(Owner, Element, List, Call) -->
    { List = [_, _|_],
      within_pattern_size(List),
      ( mutates_terms -> maplist(atomic, List) ; true ),
      term_variables(Element-List, Arguments),
      \+ ( member(Element, List), cyclic_term(Arguments) ),
      length(Arguments, Arity),
      new_predicate(Owner, member, Arity, Table),
      Table = _:Name/_,
      Call =.. [Name|Arguments],
      findall(clause(Call, (:-), true, origin(Table, 0, 0, [])), member(Element, List), Clauses),
      Clauses \== []
    },
    [define(Table, Clauses)].

own_loop(lists:member(Element, List), _, Next, Loop) :-
    ( Next == ! -> Loop = first_member(Element, List) ; Loop = any_member(Element, List) ).
own_loop(lists:select(Element, List, Rest), Fresh, _, any_selected(Element, List, Rest)) :-
    only_result(Rest, Element-List, Fresh).
own_loop(lists:Goal, Fresh, _, any_place(List, Base, Index, Element)) :-
    memberchk(Goal-Base, [nth0(Index, List, Element)-0, nth1(Index, List, Element)-1]),
    only_result(Index, Element-List, Fresh).

only_result(Result, Others, Fresh) :-
    occurs_in(Fresh, Result),
    variables_within(Result, Others, []).

in_place(system:(Left \= Right), _, \+ Left = Right).
in_place(system:between(Low, High, Value), Fresh, (Test -> Low =< Value, Value =< High ; Goal)) :-
    integers([Value, Low, High], Fresh, Test),
    Goal = between(Low, High, Value).
in_place(system:length(List, Length), Fresh, (Test -> Length = Count ; length(List, Length))) :-
    occurs_in(Fresh, Length),
    variables_within(List, Fresh, []),
    Test = ('$skip_list'(Count, List, Tail), Tail == []).
in_place(system:code_type(Code, Type), Fresh, (Test -> Ranges ; code_type(Code, Type))) :-
    atom(Type),
    integers([Code], Fresh, Integer),
    Test = (Integer, Code >= 1, Code < 128),
    catch(findall(Known, ( between(1, 127, Known), code_type(Known, Type) ), Codes), _, fail),
    foldl(within_ranges(Code, Codes), Codes, fail, Ranges).
in_place(lists:Goal, Fresh, (Test -> Match ; Goal)) :-
    memberchk(Goal-Base, [nth0(Index, List, Element)-0, nth1(Index, List, Element)-1]),
    integers([Index], Fresh, Integer),
    variables_within(List, Fresh, []),
    ( occurs_in(Fresh, Element) -> Match = (Element = Found) ; Match = (Element = Found -> true) ),
    Test = ( Integer, Skipped is Index - Base, Skipped >= 0, Skipped < 1 << 30,
             '$seek_list'(Skipped, List, Left, Rest), Left == 0, nonvar(Rest), Rest = [Found|_]
           ).
in_place(lists:Goal, Fresh, (Test -> creek_runtime_loops:Loop ; Goal)) :-
    memberchk(Goal-Base, [nth0(Index, List, Element, Rest)-0, nth1(Index, List, Element, Rest)-1]),
    integers([Index], Fresh, Integer),
    Test = (Integer, Skipped is Index - Base, Skipped >= 0),
    Loop = nth_taken(Skipped, List, Element, Rest).
in_place(lists:numlist(Low, High, List), Fresh, (Test -> Loop ; numlist(Low, High, List))) :-
    integers([Low, High], Fresh, Integers),
    plain_variable(List, Fresh, Plain),
    Test = (Integers, Low =< High, Plain),
    Loop = creek_runtime_loops:numbers_from(Low, High, List).
in_place(clpfd:transpose(Rows, Columns), Fresh, (Test -> Columns = Found ; Goal)) :-
    plain_variable(Columns, Fresh, Plain),
    Test = (Plain, creek_runtime_loops:columns_of(Rows, Found)),
    Goal = transpose(Rows, Columns).
in_place(lists:Goal, Fresh, (Plain, creek_runtime_loops:Loop -> Kept = Found ; Goal)) :-
    memberchk(Goal-Wanted, [ subtract(List, Others, Kept)-false,
                             intersection(List, Others, Kept)-true
                           ]),
    plain_variable(Kept, Fresh, Plain),
    Loop = sifted(List, Others, Wanted, Found).
in_place(lists:flatten(Term, Flat), _, (Loop, Flat = Found)) :-
    Loop = creek_runtime_loops:flat_onto(Term, Found, []).
in_place(Goal, Fresh, (creek_runtime_loops:Loop -> Result = Value ; Plain)) :-
    memberchk(Goal-Loop, [ (lists:sum_list(List, Result))-sum_of(List, 0, Value),
                           (backward_compatibility:sumlist(List, Result))-sum_of(List, 0, Value),
                           (lists:max_list(List, Result))-largest_of(List, Value),
                           (lists:min_list(List, Result))-smallest_of(List, Value)
                         ]),
    variables_within(List, Fresh, []),
    Goal = _:Plain.

% If Test holds, binding Term wakes no goal.
plain_variable(Term, Fresh, Test) :-
    var(Term),
    ( occurs_in(Fresh, Term) -> Test = true ; wakes_nothing(Term, fail, Test) ).

% Test holds if Terms are all integers. Fails if they cannot be.
integers(Terms, Fresh, Test) :-
    exclude(integer, Terms, Variables),
    maplist(var, Variables),
    variables_within(Variables, Fresh, []),
    maplist(type_test(int), Variables, Tests),
    conjunction(Tests, Test).

within_ranges(Code, Codes, Low, Below, Ranges) :-
    (   succ(Before, Low),
        memberchk(Before, Codes)
    ->  Ranges = Below
    ;   once(( between(Low, inf, High), succ(High, After), \+ memberchk(After, Codes) )),
        Ranges = (Code >= Low -> Code =< High ; Below)
    ).
