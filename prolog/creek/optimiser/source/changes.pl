:- module(creek_changes,
          [ rely_on/2,                  % +Head, +Owner
            forget_reliance/0,
            program_unchanged/0,
            when_unchanged/3            % ?Code, ?Written, -Goal
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../runtime/checks', [modules_stamp/3, stamp/2]).
:- set_prolog_flag(optimise, true).

/** <module> Noticing that the loaded program is no longer the one that was analysed

No hook tells of abolish/1 or unload_file/1. But each new clause raises the generation of
its module, and those two make the module smaller. So the usual cost is a look at both
counts. An output does the same with the clauses of runtime/startup.pl.
*/

:- dynamic relied_on/1, watched_modules/1.
:- volatile relied_on/1.

%!  rely_on(+Head, +Owner) is det.
%
%   The analysis has used what Head means. Owner is `program` or `library`.

rely_on(Module:Head, Owner) :-
    (   Owner == program
    ->  stamp(Module:Head, Stamp),
        Test = creek_runtime_checks:stamp(Module:Head, Stamp)
    ;   Test = creek_runtime_checks:not_overridden(Module:Head)
    ),
    ( relied_on(Test) -> true ; assertz(relied_on(Test)) ),
    forall(( ( Watched = Module ; '$get_predicate_attribute'(Module:Head, imported, Watched) ),
             module_property(Watched, class(user))
           ),
           watch_module(Watched)).

watch_module(Module) :-
    watched_modules(Modules),
    !,
    (   memberchk(Module, Modules)
    ->  true
    ;   asserta(watched_modules([Module|Modules])),
        retractall(watched_modules(Modules)),
        rely_on(Module:'$tabled'(_, _), program)
    ).

%!  forget_reliance is det.

forget_reliance :-
    retractall(relied_on(_)),
    forall(( watched_modules(Modules), member(Module, Modules) ),
           rely_on(Module:'$tabled'(_, _), program)),
    set_flag(creek_generation, 0).

watched_modules([user, system]).

%!  when_unchanged(?Code, ?Written, -Goal) is det.
%
%   Goal runs Code, which rests on the analysis, or else the goal Written.

when_unchanged(Code, Written, Goal) :-
    (   Code == Written
    ->  Goal = Code
    ;   Goal = (creek_changes:program_unchanged -> Code ; Written)
    ).

%!  program_unchanged is semidet.
%
%   Fails in a transaction too, whose changes show in no generation.

program_unchanged :-
    \+ current_transaction(_),
    watched_modules(Modules),
    !,
    modules_stamp(Modules, 0, Now),
    (   get_flag(creek_generation, Now)
    ->  true
    ;   once(relied_on(_)),
        \+ ( relied_on(Test), \+ Test ),
        set_flag(creek_generation, Now)
    ).

