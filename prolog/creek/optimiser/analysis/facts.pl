:- module(creek_facts,
          [ column_types/2,             % +Predicate, -Types
            table_size/2,               % +Predicate, -Rows
            table_rows/2,               % +Predicate, -Rows
            dynamic_table/1,            % +Predicate
            field_types/4,              % +Predicate, +Column, +Functor, -Types
            assumption_holds/1,         % +Assumption
            assumption_check/2          % +Assumption, -Check
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../cache', [memo/3, memo_true/2]).
:- use_module('../ir/goals', [conjunction/2]).
:- use_module('../ir/predicates', [definition/3, predicate_head/2, written_predicate/1]).
:- use_module('../ir/program', [added_predicate/2]).
:- use_module('../runtime/checks', [rows_fit/2]).
:- use_module('../source/settings', [setting/1]).
:- use_module(termination, [measures/2]).
:- use_module(types, [type_test/3]).

/** <module> What the program's static facts are like

Whatever a rewrite relies on is an assumption, which an output checks again when it
loads and whenever static code changes:

    rules(Predicate)          still the same clauses
    reached(Predicate)        the same, and so for all that it calls
    table(Predicate)          still only facts, with the same column types
    fields(Predicate, C, F)   the same for the arguments of the functor F in its column C
    no_rules(Predicate)       a dynamic predicate still has only facts
    rows(Predicate)           still exactly these rows
    key(Predicate, Columns)   no two rows agree in Columns
    acyclic(Predicate, N)     the graph that its argument N walks has no cycle
    view(Name, View)          the rows of View have been stored under Name
    indexed(Predicate, Cs)    Prolog has built its index on the columns Cs
*/

%!  table_size(+Predicate, -Rows:integer) is det.

table_size(Predicate, Rows) :-
    predicate_head(Predicate, Head),
    (   predicate_property(Head, number_of_clauses(Count))
    ->  Rows = Count
    ;   Rows = 0
    ).

%!  dynamic_table(+Predicate) is semidet.
%
%   Predicate has only facts, and the settings let plans rely on that. It is dynamic, or comes
%   from a file that the run loaded.

dynamic_table(Predicate) :-
    setting(dynamic_tables),
    Predicate = _:_/_,
    memo_true(source(dynamic_table(Predicate)),
              ( \+ added_predicate(Predicate, _),
                predicate_head(Predicate, Head),
                ( predicate_property(Head, dynamic) -> true ; loaded_by_run(Head) ),
                \+ predicate_property(Head, thread_local),
                rows_fit(Head, true)
              )).

loaded_by_run(Module:Head) :-
    setting(whole_program),
    definition(Module, Head, open(Predicate)),
    \+ written_predicate(Predicate).

%!  table_rows(+Predicate, -Rows:list) is det.

table_rows(Predicate, Rows) :-
    predicate_head(Predicate, Module:Head),
    findall(Head, Module:Head, Rows).

%!  column_types(+Predicate, -Types:list) is det.

column_types(Predicate, Types) :-
    memo(source(columns(Predicate)), Types,
         ( predicate_head(Predicate, Module:Head),
           Head =.. [_|Columns],
           maplist(column_type(Module:Head), Columns, Types)
         )).

%!  field_types(+Predicate, +Column:integer, +Functor, -Types:list) is det.
%
%   Types are those of the arguments of Functor, in the rows that have it in Column.

field_types(Predicate, Column, Functor, Types) :-
    memo(source(fields(Predicate, Column, Functor)), Types,
         ( row_fields(Predicate, Column, Functor, Row, Fields),
           maplist(column_type(Row), Fields, Types)
         )).

row_fields(Predicate, Column, Name/Arity, Module:Row, Fields) :-
    predicate_head(Predicate, Module:Row),
    length(Fields, Arity),
    compound_name_arguments(Term, Name, Fields),
    arg(Column, Row, Term).

column_type(Row, Column, Type) :-
    member(Type, [int, number, list(int), list(atomic), list(ground), atomic, ground, any]),
    type_test(Type, Column, Test),
    call(\+ ( Row, \+ Test )),
    !.

%!  assumption_holds(+Assumption) is semidet.

assumption_holds(Assumption) :-
    memo_true(holds(Assumption),
              ( assumption_check(Assumption, Check), creek_runtime_checks:Check )).

%!  assumption_check(+Assumption, -Check) is det.
%
%   Check is a goal for the predicates of runtime/checks.pl.

assumption_check(no_rules(Predicate), rows_fit(Row, true)) :-
    predicate_head(Predicate, Row).
assumption_check(table(Predicate), Check) :-
    ( dynamic_table(Predicate) -> Name = rows_fit ; Name = facts_fit ),
    Check =.. [Name, Module:Row, Test],
    predicate_head(Predicate, Module:Row),
    column_types(Predicate, Types),
    Row =.. [_|Columns],
    maplist(type_test, Types, Columns, Tests),
    conjunction(Tests, Test).
assumption_check(fields(Predicate, Column, Functor), rows_fit(Row, Test)) :-
    row_fields(Predicate, Column, Functor, Row, Fields),
    field_types(Predicate, Column, Functor, Types),
    maplist(type_test, Types, Fields, Tests),
    conjunction(Tests, Test).
assumption_check(rows(Predicate), rows_are(Row, Rows)) :-
    predicate_head(Predicate, Row),
    table_rows(Predicate, Rows).
assumption_check(key(Predicate, Positions), unique(Key, Module:Row)) :-
    predicate_head(Predicate, Module:Row),
    Row =.. [_|Columns],
    maplist(column(Columns), Positions, Values),
    Key =.. [key|Values].
assumption_check(acyclic(Predicate, Position), acyclic(From, To, Goal)) :-
    measures(Predicate, Measures),
    memberchk(measure(Position, steps(From, To, Goal)), Measures).
assumption_check(view(Module:Name, view(Arguments, Keys, Goal, Size)),
                 store_view(Module:Row, Keys, Goal, Limit)) :-
    Row =.. [Name|Arguments],
    Limit is 10 * Size + 100_000.
assumption_check(indexed(Predicate, Columns), index(Row, Columns)) :-
    predicate_head(Predicate, Row).

column(Columns, Position, Column) :-
    nth1(Position, Columns, Column).
