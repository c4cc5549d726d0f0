:- module(creek_run,
          [ run_program/0
          ]).
:- set_module(base(system)).

/** <module> One whole run in a plain swipl, for Python to compare with another

    swipl -g run_program -t halt run.pl -- REPORT PROGRAM COUNT GOAL... ARGUMENT...

It loads nothing but the program, so that its time is the program's.
*/

%!  run_program is det.
%
%   Writes to REPORT the CPU time and the inferences of the process, however it halts.

run_program :-
    current_prolog_flag(argv, [Report, Program, Counted|Words]),
    atom_number(Counted, Count),
    length(Goals, Count),
    split(Goals, Words, Arguments),
    set_prolog_flag(argv, Arguments),
    set_prolog_flag(encoding, utf8),
    set_random(seed(0)),
    at_halt(report(Report)),
    note_loaded,
    open(Program, read, In),
    load_files(user:Program, [stream(In)]),
    ( source_file_property(Program, module(Module)) -> true ; Module = user ),
    note_loaded,
    run_goals(Goals, Module),
    halt(0).

split([], Arguments, Arguments).
split([Goal|Goals], [Goal|Words], Arguments) :-
    split(Goals, Words, Arguments).

run_goals([], _).
run_goals([Text|Texts], Given) :-
    ( module_property(Given, class(user)) -> Module = Given ; Module = user ),
    term_string(Goal, Text, [module(Module)]),
    (   call(Module:Goal)
    ->  print(Goal)
    ;   write(failed)
    ),
    run_goals(Texts, Module).

note_loaded :-
    clocks(Clocks),
    nb_setval(creek_loaded, Clocks).

clocks([Seconds, Inferences]) :-
    statistics(process_cputime, Seconds),
    statistics(inferences, Inferences).

report(File) :-
    clocks([Seconds, Inferences]),
    nb_getval(creek_loaded, [Load, Loading]),
    setup_call_cleanup(open(File, write, Out),
                       format(Out, '~6f ~d ~6f ~d', [Seconds, Inferences, Load, Loading]),
                       close(Out)).
