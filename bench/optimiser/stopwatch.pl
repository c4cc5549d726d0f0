:- module(stopwatch,
          [ cpu_seconds/2,              % :Goal, -Seconds
            children_seconds/1,         % -Seconds
            within_limit/2              % +Seconds, :Goal
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(readutil), [read_file_to_string/3]).

/** <module> Measuring and limiting CPU time

The limit is on CPU time so that "more than N seconds" is true on a busy machine.
*/

:- meta_predicate cpu_seconds(0, -), within_limit(+, 0).
:- dynamic deadline/1.

%!  cpu_seconds(:Goal, -Seconds:float) is det.
%
%   Seconds is the time that this thread takes to find every solution of Goal.

cpu_seconds(Goal, Seconds) :-
    statistics(cputime, Start),
    \+ ( call(Goal), fail ),
    statistics(cputime, End),
    Seconds is End - Start.

%!  children_seconds(-Seconds:number) is det.
%
%   The CPU time of the running child processes, such as the one that holds the
%   OMI's network. Only Linux tells; elsewhere Seconds is 0.

children_seconds(Seconds) :-
    current_prolog_flag(pid, Self),
    aggregate_all(sum(Nanoseconds),
                  ( thread_figures(Self, children, Children),
                    member(Child, Children),
                    thread_figures(Child, schedstat, [Nanoseconds|_])
                  ),
                  Total),
    Seconds is Total / 1.0e9.

thread_figures(Process, Name, Numbers) :-
    format(atom(Pattern), '/proc/~d/task/*/~w', [Process, Name]),
    expand_file_name(Pattern, Files),
    member(File, Files),
    catch(read_file_to_string(File, Text, []), error(_, _), fail),
    split_string(Text, " ", " \n", Words),
    findall(Number, ( member(Word, Words), number_string(Number, Word) ), Numbers).

%!  within_limit(+Seconds, :Goal) is semidet.
%
%   Like once(Goal), but fails after Seconds. For the main thread only.

within_limit(Seconds, Goal) :-
    (   is_thread(watchdog)
    ->  true
    ;   thread_create(watch, _, [alias(watchdog), detached(true)])
    ),
    statistics(cputime, Now),
    Deadline is Now + Seconds,
    catch(setup_call_cleanup(assertz(deadline(Deadline)),
                             once(Goal),
                             retractall(deadline(_))),
          over_the_limit,
          fail).

watch :-
    repeat,
    sleep(0.1),
    overdue,
    thread_signal(main, interrupt),
    fail.

overdue :-
    deadline(Deadline),
    thread_statistics(main, cputime, Now),
    Now > Deadline.

% The goal may have ended while the signal was on its way.
interrupt :-
    (   overdue
    ->  throw(over_the_limit)
    ;   true
    ).
