:- module(creek_startup, []).

/*  Every emitted program ends with these clauses, in a module of its own. It runs
    its plans only while ready/0 holds, which is after each load of any file
    that leaves its assumptions true.
*/

% In an emitted program, checks.pl supplies these.
:- dynamic([ready/0, checked/2, watched/1, assumptions_hold/0]).

check_assumptions :-
    findall(Stamp, ( watched(Head), stamp(Head, Stamp) ), Stamps),
    (   checked(Stamps, Hold)
    ->  true
    ;   retractall(checked(_, _)),
        assertz(checked(Stamps, false)),
        (   catch(assumptions_hold, error(_, _), fail)
        ->  Hold = true
        ;   Hold = false,
            Note = 'The program has changed since it was optimised, so it runs as written',
            print_message(informational, format(Note, []))
        ),
        retractall(checked(_, _)),
        assertz(checked(Stamps, Hold))
    ),
    retractall(ready),
    (   Hold == true
    ->  assertz(ready)
    ;   true
    ).

stamp(Head, Stamp) :-
    (   predicate_property(Head, last_modified_generation(Generation)),
        \+ predicate_property(Head, dynamic)
    ->  Stamp = Generation
    ;   Stamp = none
    ).

file_loads(start(_, _)) :-
    retractall(ready).
file_loads(done(_, _, _, _, _, _)) :-
    check_assumptions.

% These hooks outlive the file, so they are asserted. One goes ahead of any hook that
% would keep the message to itself; one notices a static predicate made dynamic.
:- (   checked(_, _)
   ->  true
   ;   asserta(( user:message_hook(load_file(Event), _, _) :-
                   current_predicate(creek_startup:file_loads/1),
                   creek_startup:file_loads(Event),
                   fail
               )),
       assertz(( clause_changes(_, _) :- retractall(ready) ))
   ),
   forall(watched(Head), prolog_listen(Head, creek_startup:clause_changes, [name(creek_startup)])).

:- retractall(checked(_, _)),
   check_assumptions.
