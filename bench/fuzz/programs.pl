:- module(fuzz_programs,
          [ check_programs/2,           % +From, +To
            check_programs/3            % ?Shape, +From, +To
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(readutil), [read_file_to_terms/3]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../../prolog/creek/optimiser/backend/interpreter', [interpreter_query/6]).
:- use_module('../../prolog/creek/optimiser/backend/linker', [linked_program/1]).
:- use_module('../../prolog/creek/optimiser/backend/output', [write_output/4]).
:- use_module('../../prolog/creek/optimiser/driver/driver', [rewrite_program/4]).
:- use_module('../../prolog/creek/optimiser/driver/rejections', [rejected/3]).
:- use_module('../../prolog/creek/optimiser/ir/predicates', [written_predicate/1]).
:- use_module('../../prolog/creek/optimiser/ir/program', [apply_rewrite/1, rewrote/2]).
:- use_module('../../prolog/creek/optimiser/ir/versions', [copyable/1]).
:- use_module('../../prolog/creek/optimiser/passes/passes', [plan_pass/3]).
:- use_module('../../prolog/creek/optimiser/passes/predicates/recursions', [recursion_reordered/3]).
:- use_module('../../prolog/creek/optimiser/profile/profile', [profiled/1]).
:- use_module('../../prolog/creek/optimiser/profile/sampler', [sampling/3]).
:- use_module('../../prolog/creek/optimiser/source/loader', [load_program/1]).
:- use_module('../../prolog/creek/optimiser/source/settings', [use_settings/1]).
:- use_module('../../prolog/creek/optimiser/trials', [ends_within/2, trial/2, watched/1]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(process), [process_kill/2]).
:- use_module(library(unix), [fork/1, wait/2]).
:- use_module(random_plans, [random_interpreter/1, random_rewrite/1]).

/** <module> Holding every pass to the promise, on whole programs

    swipl -g "check_programs(tables, 1, 100)" -t halt bench/fuzz/programs.pl

Each file of shapes/ generates programs on which some passes fire, with goals to run
one after another. The first goal is profiled, and every proposal counts as faster. If it is
any_order(Calls), those are sample queries.
A forked process gives each program, and then its output, a Prolog of its own.
*/

%!  check_programs(+From, +To) is det.
%!  check_programs(?Shape, +From, +To) is det.
%
%   Prints a line for each difference, `fired` and a name for each rewrite in an output, and
%   `compared` and the number of goals for each program. A seed makes one program, of the
%   Shape whose turn it is.

check_programs(From, To) :-
    check_programs(_, From, To).

check_programs(Shape, From, To) :-
    set_prolog_gc_thread(false),
    set_prolog_flag(stack_limit, 64_000_000),
    findall(Module, shape(Shape, Module), Shapes),
    length(Shapes, Count),
    tmp_file(fuzz, Stem),
    maplist(file_name_extension(Stem), [pl, out, expected], Files),
    forall(( between(From, To, Seed), Turn is Seed mod Count, nth0(Turn, Shapes, Module) ),
           check_seed(Module, Seed, Files)),
    forall(( member(File, Files), exists_file(File) ), delete_file(File)).

shape(Name, Module) :-
    module_property(fuzz_programs, file(Own)),
    file_directory_name(Own, Folder),
    atom_concat(Folder, '/shapes/*.pl', Pattern),
    expand_file_name(Pattern, Files),
    member(File, Files),
    file_base_name(File, Base),
    file_name_extension(Name, pl, Base),
    use_module(File, []),
    module_property(Module, file(File)).

:- multifile user:message_hook/3, prolog:assertion_failed/2.

prolog:assertion_failed(_, _) :-
    throw(error(assertion_failed, _)).

% Generated clauses are full of tests that always fail.
user:message_hook(_, warning, _).

check_seed(Shape, Seed, Files) :-
    Files = [Program, _, _],
    Shape:generated_case(Seed, Own, Goals),
    ( Seed mod 11 =:= 0 -> findall(Rival, rival(Own-Goals, Rival), Clauses, Own) ; Clauses = Own ),
    setup_call_cleanup(open(Program, write, Out),
                       forall(member(Clause, Clauses), format(Out, '~k .~n', [Clause])),
                       close(Out)),
    (   forked(Seed, optimised(Files, Goals))
    ->  ignore(forked(Seed, agrees(Seed, Files, Goals)))
    ;   true
    ).

% A program may define any built-in that ISO does not, so no rewrite may count on those.
rival(Case, Term) :-
    member(Name/Arity,
           [ attvar/1, b_getval/2, b_setval/2, between/3, duplicate_term/2, forall/2, ignore/1,
             is_list/1, memberchk/2, msort/2, nb_current/2, nb_getval/2, nb_setarg/3, nb_setval/2,
             prolog_current_choice/1, setarg/3, string/1, succ/2, term_attvars/2, term_hash/2
           ]),
    \+ ( sub_term(Used, Case), callable(Used), functor(Used, Name, _, _) ),
    functor(Head, Name, Arity),
    member(Term, [(:- redefine_system_predicate(Head)), (Head :- throw(own(Name)))]).

forked(Seed, Goal) :-
    flush_output,
    fork(Child),
    (   Child == child
    ->  (   catch(Goal, Error, ( print_message(error, Error), fail ))
        ->  Signal = term
        ;   Signal = kill
        ),
        flush_output,
        % Halting would delete the temporary files.
        current_prolog_flag(pid, Own),
        on_signal(term, _, default),
        process_kill(Own, Signal)
    ;   wait(Child, Status),
        ( Status == signaled(15) -> true ; format('seed ~d: ~q~n', [Seed, Status]), fail )
    ).

optimised([Program, Output, _], [First|_]) :-
    load_program(Program),
    rewritten(First),
    linked_program(Linked),
    write_output(Linked, Program, Output, [_-Draft]),
    rename_file(Draft, Output),
    forall(( distinct(Name, rewrote(Name, _)) ; current_flag(Name), plan_rewrite(Name) ),
           format('fired ~w~n', [Name])).

rewritten(any_order(Calls)) :-
    !,
    Calls = [Call|_],
    functor(Call, Name, Arity),
    use_settings([by_count, sampled(Name/Arity)]),
    forall(watched(recursion_reordered(user:Name/Arity, Calls, Rewrite)), apply_rewrite(Rewrite)).
rewritten(Goal) :-
    use_settings([by_count, whole_program, sealed_contexts, dynamic_tables]),
    findall(Predicate, ( written_predicate(Predicate), copyable(Predicate) ), Predicates),
    sampling(Predicates, each, profiled(outcome(2_000_000, Goal, _))),
    forall(member(Busy, Predicates), assertz(creek_profile:spent(Busy, self, 0, 100_000))),
    assertz(creek_profile:ran(system:retract/1, 100_000)),
    wrap_predicate(creek_limits:share(Part, Share), fuzz, Usual,
                   ( memberchk(Part, [lookups, measurable]) -> Share = 0 ; Usual )),
    with_output_to(string(_), rewrite_program(1.0e12, faster, planned(Goal), silent)),
    forall(rejected(_, _, fault(Error)), throw(Error)).

plan_rewrite(Name) :-
    rewrote(plans, _),
    !,
    ( plan_pass(Name, _, _) ; Name == 'the written order restored' ).

faster(Seconds) :-
    flag(fuzz_measures, Count, Count + 1),
    Seconds is 0.5 ** Count.

silent(_, _, _).

planned(Goal, Rewrite) :-
    random_interpreter(Interpreter),
    interpreter_query(Interpreter, user, Goal, [], ordered, Code),
    catch(ignore(with_output_to(string(_), ends_within(2_000_000, forall(limit(200, Code), true)))),
          Error, own_fault(Error)),
    random_rewrite(Rewrite).

% The program's errors are expected. One that names a module of CREEK's is a fault.
own_fault(Error) :-
    (   Error = error(existence_error(procedure, Module:_), _),
        sub_atom(Module, 0, _, _, creek_)
    ->  throw(Error)
    ;   true
    ).

agrees(Seed, [Program, Output, Expected], Goals) :-
    forked(Seed, ( outcomes(Program, Program, 2_000_000, Goals, All), save(Expected, All) )),
    read_file_to_terms(Expected, Written, []),
    outcomes(Program, Output, 50_000_000, Goals, Outcomes),
    compared(Goals, Written, Outcomes, Seed, 0).

save(File, Terms) :-
    setup_call_cleanup(open(File, write, Out),
                       forall(member(Term, Terms), format(Out, '~q .~n', [Term])),
                       close(Out)).

outcomes(Name, File, Inferences, Goals, Outcomes) :-
    open(File, read, In),
    load_files(user:Name, [stream(In)]),
    maplist(outcome(Inferences), Goals, Outcomes).

% Nothing is promised of a goal that does not end well as written, or of what follows it.
compared([Goal|Goals], [Expected|Written], [Outcome|Outcomes], Seed, Count) :-
    Expected \== broke,
    !,
    (   Outcome == Expected
    ->  true
    ;   format('seed ~d: ~W gave ~W, not ~W~n',
               [Seed, Goal, [max_depth(9)], Outcome, [quoted(true)], Expected, [quoted(true)]])
    ),
    More is Count + 1,
    compared(Goals, Written, Outcomes, Seed, More).
compared(_, _, _, _, Count) :-
    format('compared ~d~n', [Count]).

outcome(Inferences, Goal, Outcome) :-
    (   with_output_to(string(Output),
                       trial(Inferences, findall(Text, answer_text(Goal, Text), Answers)))
    ->  split_string(Output, "_", "0123456789G", Printed),
        Outcome = ended(Answers, Printed)
    ;   Outcome = broke
    ).

answer_text(Goal, Text) :-
    limit(200, user:Goal),
    copy_term(Goal, Plain, Constraints),
    length(Constraints, Count),
    numbervars(Plain, 0, _),
    % Equal cyclic terms may be laid out, and so printed, differently.
    ( acyclic_term(Plain) -> Shown = Plain ; Shown = cyclic ),
    format(string(Text), '~q ~d', [Shown, Count]).
