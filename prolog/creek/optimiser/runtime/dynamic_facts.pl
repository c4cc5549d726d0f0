:- module(creek_runtime_dynamic_facts,
          [ tables_fit/0
          ]).
:- set_module(base(system)).
:- use_module(checks, [stamp/2]).

/** <module> Checking what plans assume of dynamic facts, when one is about to run */

% In an output, backend/checks.pl supplies these.
:- dynamic(table_assumed/2).            % Key, Head
:- dynamic(table_holds/1).              % Key
:- dynamic(tables_generation/1).

%!  tables_fit is semidet.
%
%   Each check holds for its table as that now is. A table that has changed is checked again
%   only once the program has done a few times as much work as that would take.

tables_fit :-
    (   tables_generation(Now)
    ->  \+ current_transaction(_),
        (   get_flag(creek_runtime_tables, Now)
        ->  true
        ;   \+ ( table_assumed(Key, Head), \+ table_fits(Key, Head) ),
            set_flag(creek_runtime_tables, Now)
        )
    ;   true
    ).

% The global variable Key holds checked(Stamp, Holds, Due).
table_fits(Key, Head) :-
    stamp(Head, Stamp),
    ( nb_current(Key, checked(Last, Held, Due)) -> true ; Last-Due = never-0 ),
    (   Last == Stamp
    ->  Held == true
    ;   statistics(inferences, Inferences),
        Inferences >= Due,
        ( catch(table_holds(Key), error(_, _), fail) -> Holds = true ; Holds = false ),
        ( '$get_predicate_attribute'(Head, number_of_clauses, Rows) -> true ; Rows = 0 ),
        Next is Inferences + 10 * Rows,
        nb_setval(Key, checked(Stamp, Holds, Next)),
        Holds == true
    ).
