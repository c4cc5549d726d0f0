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

% A static predicate can be made dynamic, and then changed.
clause_changes(_, _) :-
    retractall(ready).

% The hook goes ahead of any that would keep the message to itself.
:- (   checked(_, _)
   ->  true
   ;   asserta(( user:message_hook(load_file(Event), _, _) :-
                   creek_startup:file_loads(Event), fail )),
       forall(watched(Head), prolog_listen(Head, creek_startup:clause_changes))
   ).

:- retractall(checked(_, _)),
   check_assumptions.
