:- module(creek_runtime_keys,
          [ hashing_is_due/2,           % +Notes, +Row
            note_hashed/4,              % +Name, +Notes, +Row, +Generation
            may_follow/3,               % +Name, +Notes, +Change
            note_followed/2             % +Name, +Row
          ]).
:- set_module(base(system)).
:- use_module(checks, [facts_stamp/2]).

/** <module> Keeping a hashed copy of dynamic facts in step, for passes/predicates/keys.pl

Each thread has its own copy. The global variable Name holds the generation of the table that
it matches, so a change that it has not followed costs time and nothing else. The variable
Notes holds notes(Threads, Rows, Misses).
*/

%!  hashing_is_due(+Notes:atom, +Row) is semidet.
%
%   As many lookups have gone without the copy as the table of Row has rows. The rows are
%   counted only now and then, since that takes a walk.

hashing_is_due(Notes, Row) :-
    ( nb_current(Notes, notes(_, _, _)) -> true ; nb_setval(Notes, notes(none, 0, 0)) ),
    nb_getval(Notes, State),
    arg(3, State, Earlier),
    Misses is Earlier + 1,
    nb_setarg(3, State, Misses),
    Misses >= 64,
    Misses /\ Earlier =:= 0,
    facts_stamp(Row, _),
    '$get_predicate_attribute'(Row, number_of_clauses, Rows),
    Rows =< Misses,
    fits_twice(Rows),
    nb_setval(Notes, notes(none, Rows, 0)).

% The hashes and their index take about a hundred bytes a row.
fits_twice(Rows) :-
    Rows =< 400_000.

%!  note_hashed(+Name:atom, +Notes:atom, +Row, +Generation) is semidet.
%
%   The copy has been made, unless the table has left Generation meanwhile.

note_hashed(Name, Notes, Row, Generation) :-
    facts_stamp(Row, Generation),
    statistics(threads_created, Created),
    thread_self(Own),
    (   thread_property(Other, status(_)), Other \== Own, Other \== gc
    ->  Threads = several
    ;   Threads = Created
    ),
    nb_getval(Notes, State),
    nb_setarg(1, State, Threads),
    nb_setval(Name, Generation).

%!  may_follow(+Name:atom, +Notes:atom, +Change) is semidet.
%
%   Change is Generation-Added. The change just made, of so many rows, is the only one since
%   Generation: it is the first answer of its goal, and there is no other thread.

may_follow(Name, Notes, Generation-Added) :-
    nb_current(Name, Generation),
    nb_getval(Notes, State),
    State = notes(Threads, Before, _),
    statistics(threads_created, Created),
    Threads == Created,
    Rows is Before + Added,
    fits_twice(Rows),
    nb_setarg(2, State, Rows).

%!  note_followed(+Name:atom, +Row) is det.

note_followed(Name, Row) :-
    '$get_predicate_attribute'(Row, last_modified_generation, Generation),
    nb_setval(Name, Generation).
