:- module(creek_interpreter,
          [ new_interpreter/2,               % :Options, -Interpreter
            interpreter_option/2,            % +Interpreter, ?Option
            interpreter_query/6,             % +Interpreter, +Module, ?Goal, ?Given, +Context, -Code
            interpreter_clauses/5,      % +Interpreter, +Predicate, +Context, +Head, -Code
            compile_slots/2,              % +Interpreter, +Slots
            drop_interpreter/1,              % +Interpreter
            calls_a_site/1,             % +Site
            resolutions/1,              % -Count
            reset_resolutions/0
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(terms), [term_hash/2]).
:- use_module('../analysis/call_graph', [callee/2]).
:- use_module('../analysis/effects', [keeps_table/1]).
:- use_module('../cache', [recall/2, remember/2]).
:- use_module('../graphs', [components/3]).
:- use_module('../ir/contexts', [sees_errors/1]).
:- use_module('../ir/goals', [conjunction/2, goal_form/3, renamed/3]).
:- use_module('../ir/predicates', [tabled/1]).
:- use_module('../ir/sites', [site_data/3, site_id/2, site_variables/2]).
:- use_module('../ir/skeletons', [query_skeleton//5]).
:- use_module('../ir/slots', [fill_slots/3]).
:- use_module('../ir/versions',
              [copyable/1, query_context/3, site_as_written//2, slot_callee/3, version_clauses/4]).
:- use_module('../learning/situations', [calling_pattern/2, describe_values/2, pattern_guard/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/observations', [observe/5]).
:- use_module('../source/settings', [setting/1]).
:- use_module('../trials', [in_trial/0, outside_trials/2]).
:- use_module(code, [add_code/1, code_name/2]).
:- use_module(stored_views, [stored_view/2]).

/** <module> The backend for memory: the metainterpreter, compiled away

An interpreter is a copy of the program in which each site asks a planner what to
do the first time that it meets a situation, and from then on runs the compiled
answer. Everything else is Prolog's own work, so cuts, exceptions and built-ins
mean what they always do. The written program is left as it is.
*/

:- meta_predicate new_interpreter(:, -).
:- public enter/5, tick/0, run_counted/3.

:- dynamic
    option/2,                           % Interpreter, Option
    version/4,                          % Interpreter, Predicate, Version, Name
    owns/2,                             % Interpreter, Name/Arity
    stored_site/2,                      % Name, Site
    decided/6.                          % Hash, Interpreter, SiteId, Situation, Variables, Entry

%!  new_interpreter(:Options:list, -Interpreter) is det.
%
%     - planner(Planner): call(Planner, Interpreter, Site, Situation, Values, Code)
%       gives the Code for Site, entered with Values. Situation is
%       situation(Pattern, Description).
%     - settling(Settled): if call(Settled, Site, Pattern, Wider), one plan serves
%       all the calls that fit Wider, whatever their description
%     - describing: situations differ by description, not by pattern alone
%     - counting: count resolutions
%     - lazy: plan a query only once that pays (see entries.pl)
%     - observing: record each entry of a site in observations.pl
%     - observing_trials: even within a trial

new_interpreter(Module:Options, Interpreter) :-
    flag(creek_interpreters, Interpreter, Interpreter + 1),
    forall(member(Option, Options),
           (   Option =.. [Name, Closure]
           ->  Qualified =.. [Name, Module:Closure],
               assertz(option(Interpreter, Qualified))
           ;   assertz(option(Interpreter, Option))
           )).

%!  interpreter_option(+Interpreter, ?Option) is semidet.

interpreter_option(Interpreter, Option) :-
    option(Interpreter, Option),
    !.

%!  drop_interpreter(+Interpreter) is det.
%
%   Forgets every decision. A goal that is still running makes them again.

drop_interpreter(Interpreter) :-
    retractall(decided(_, Interpreter, _, _, _, done)),
    forall(( owns(Interpreter, Name/Arity),
             functor(Head, Name, Arity),
             clause(creek_code:Head, Body, Reference),
             Body \= creek_interpreter:enter(_, _, _, _, _)
           ),
           erase(Reference)).

%!  interpreter_query(+Interpreter, +Module, ?Goal, ?Given, +Context, -Code) is det.
%
%   Only the variables of Given may be bound before Code runs.

interpreter_query(Interpreter, Module, Goal, Given, Context, Module:Skeleton) :-
    phrase(query_skeleton(Module, Goal, Given, Context, Skeleton), Built),
    (   setting(by_name)
    ->  foldl(by_name, Built, Slots, [])
    ;   Slots = Built
    ),
    compile_slots(Interpreter, Slots).

by_name(Slot) -->
    (   { Slot = site(Hole, Site) }
    ->  { phrase(site_as_written(Site, Hole), Inner) },
        foldl(by_name, Inner)
    ;   { Slot = call(Hole, Module, Goal, _) }
    ->  { query_context(Module, Goal, Context) },
        [call(Hole, Module, Goal, Context)]
    ;   [Slot]
    ).

%!  interpreter_clauses(+Interpreter, +Predicate, +Context, +Head, -Code) is det.
%
%   Code runs the clauses of Predicate for Head, even where a call would find a table.

interpreter_clauses(Interpreter, Predicate, Context, Head, creek_code:Call) :-
    version_name(Interpreter, Predicate, Context, Name),
    renamed(Head, Name, Call).

%!  compile_slots(+Interpreter, +Slots:list) is det.

compile_slots(Interpreter, Slots) :-
    with_mutex(creek_interpreter, sig_atomic(fill_slots(code(Interpreter), none, Slots))).

code(Interpreter, version(Predicate, Version, creek_code:Name)) :-
    ( option(Interpreter, counting) -> true ; reaches_a_site(Predicate) ),
    version_name(Interpreter, Predicate, Version, Name).
code(Interpreter, site(_, Site, Code)) :-
    site_call(Interpreter, Site, Code).
code(_, view(View, creek_code:Name)) :-
    stored_view(View, Name).
code(Interpreter, goal(_, Module, Goal, Code)) :-
    goal_form(Module, Goal, Form),
    (   Form == variable,
        option(Interpreter, counting)
    ->  Code = creek_interpreter:run_counted(Interpreter, Module, Goal)
    ;   Form = library(_),
        ( Goal = halt(Status) ; Goal == halt, Status = 0 )
    ->  Code = creek_loader:halt_program(Status)
    ;   counted(Interpreter, Goal, Code)
    ).

counted(Interpreter, Goal, Code) :-
    (   option(Interpreter, counting)
    ->  Code = (Goal, creek_interpreter:tick)
    ;   Code = Goal
    ).

% A goal built at run time sees the written order all the way down.
run_counted(Interpreter, Module, Goal) :-
    (   strip_module(Goal, _, Plain),
        callable(Plain),
        term_attvars(Plain, []),
        acyclic_term(Plain)
    ->  interpreter_query(Interpreter, Module, Goal, [], exact, Code)
    ;   Code = Module:Goal
    ),
    call(Code).

%!  calls_a_site(+Site) is semidet.
%
%   What a goal of Site costs depends on the decisions at another site.

calls_a_site(Site) :-
    phrase(site_as_written(Site, _), Slots),
    member(Slot, Slots),
    (   Slot = site(_, _)
    ;   slot_callee(Slot, Predicate, _),
        reaches_a_site(Predicate)
    ),
    !.

reaches_a_site(Predicate) :-
    (   recall(reaches_a_site(Predicate), Known)
    ->  true
    ;   components([Predicate], undecided_callee, Components),
        maplist(note_sites, Components),
        recall(reaches_a_site(Predicate), Known)
    ),
    Known == true.

undecided_callee(Predicate, Callee) :-
    callee(Predicate, Callee),
    copyable(Callee),
    \+ recall(reaches_a_site(Callee), _).

note_sites(Members) :-
    (   member(Predicate, Members),
        (   callee(Predicate, Callee),
            recall(reaches_a_site(Callee), true)
        ;   tabled(Predicate)             % so that a trial can empty its tables
        ;   member(Version, [bag, some]),
            version_clauses(Predicate, Version, _, Slots),
            memberchk(site(_, _), Slots)
        )
    ->  Reaches = true
    ;   Reaches = false
    ),
    forall(member(Member, Members), remember(reaches_a_site(Member), Reaches)).

% Name, in the module `creek_code`, runs Version of Predicate.
version_name(Interpreter, Predicate, Version, Name) :-
    (   version(Interpreter, Predicate, Version, Name)
    ->  true
    ;   compile_version(Interpreter, Predicate, Version, Name)
    ).

compile_version(Interpreter, Predicate, Version, Name) :-
    Predicate = Module:Written/Arity,
    code_name(Written, Name),
    version_clauses(Predicate, Version, Clauses, Slots),
    assertz(version(Interpreter, Predicate, Version, Name)),
    dynamic(creek_code:Name/Arity),
    (   tabled(Predicate),
        \+ keeps_table(Predicate)
    ->  creek_code:table(Name/Arity)
    ;   true
    ),
    fill_slots(code(Interpreter), Predicate-Version-Name, Slots),
    forall(member(Clause, Clauses), add_version_clause(Interpreter, Module, Version, Clause)).

add_version_clause(Interpreter, Module, Version, Clause) :-
    Clause =.. [Neck, Left, Body],
    (   option(Interpreter, counting),
        \+ chooses_clauses(Version, Body)
    ->  Code = (creek_interpreter:tick, Body)
    ;   Code = Body
    ),
    (   Left = (Head, Guard)
    ->  % SWI-Prolog 9.0.4 cannot assert a rule with a guard in its usual form.
        assertz(creek_code:'?=>'(Head, (Module:Guard, !, Module:Code)))
    ;   Rule =.. [Neck, Left, Module:Code],
        assertz(creek_code:Rule)
    ).

chooses_clauses(some, creek_code:Call) :-
    functor(Call, Name, _),
    stored_site(Name, Site),
    site_data(context, Site, choice).

% The site of a query travels with its code, so nothing is kept for it.
site_call(Interpreter, Site, Call) :-
    site_variables(Site, Variables),
    site_data(inputs, Site, Inputs),
    site_id(Site, Id),
    (   site_data(origin, Site, origin(query, _, _, _))
    ->  copy_term(Site, Copy),
        Call = creek_interpreter:enter(Interpreter, Id, Copy, Inputs, Variables)
    ;   version(Interpreter, Id, site, Name)
    ->  Head =.. [Name|Variables],
        Call = creek_code:Head
    ;   code_name(site, Name),
        Head =.. [Name|Variables],
        Call = creek_code:Head,
        functor(Head, _, Arity),
        assertz(stored_site(Name, Site)),
        assertz(owns(Interpreter, Name/Arity)),
        assertz((Call :- creek_interpreter:enter(Interpreter, Id, stored(Name), Inputs,
                                                 Variables))),
        assertz(version(Interpreter, Id, site, Name))
    ).

enter(Interpreter, Id, Source, Values, Variables) :-
    calling_pattern(Values, Pattern),
    (   Pattern \== opaque,
        option(Interpreter, describing)
    ->  describe_values(Values, Description)
    ;   Description = []
    ),
    Situation = situation(Pattern, Description),
    term_hash(Id-Situation, Hash),
    (   option(Interpreter, observing),
        Pattern \== opaque,
        ( in_trial -> option(Interpreter, observing_trials) ; true )
    ->  observe(Hash, Id, source_site(Source), Situation, Values)
    ;   true
    ),
    decided(Hash, Interpreter, Id, Situation, Variables, Entry),
    (   Entry == done
    ->  true
    ;   ( Pattern == opaque -> Sample = [] ; Sample = Values ),
        outside_trials(_, decide(Hash, Interpreter, Id, Source, Situation, Sample)),
        decided(Hash, Interpreter, Id, Situation, Variables, done)
    ).

decided(_, _, _, _, _, new).

source_site(Source, Site) :-
    (   Source = stored(Name)
    ->  stored_site(Name, Site)
    ;   Site = Source
    ).

decide(Hash, Interpreter, Id, Source, Situation, Entered) :-
    source_site(Source, Site),
    widened(Interpreter, Source, Site, Situation-Entered, Planned-Values, Reach),
    Planned = situation(Pattern, _),
    site_data(module, Site, Module),
    resolutions(Count),
    (   Pattern == opaque
    ->  phrase(site_as_written(Site, Code), Slots),
        compile_slots(Interpreter, Slots)
    ;   option(Interpreter, planner(Planner)),
        call(Planner, Interpreter, Site, Planned, Values, Code)
    ),
    nb_setval(creek_resolutions, count(Count)),
    flag(creek_decisions, Made, Made + 1),
    (   threshold(cached_plans, Most),
        Made mod Most =:= Most - 1
    ->  retractall(decided(_, _, _, _, _, done))
    ;   true
    ),
    site_variables(Site, Variables),
    add_plan(Site, (creek_interpreter:decided(Hash, Interpreter, Id, Situation, Variables, done) :-
                        !, Module:Code)),
    (   Source = stored(Name),
        ( Reach == settled ; told_by_pattern(Interpreter, Pattern) ),
        guard(Name, Site, Pattern, Head, Guard)
    ->  add_plan(Site, (Head :- Guard, !, Module:Code))
    ;   true
    ).

% Compiled arithmetic names another predicate in its errors.
add_plan(Site, Clause) :-
    site_data(context, Site, Context),
    ( sees_errors(Context) -> asserta(Clause) ; add_code(Clause) ).

widened(Interpreter, Source, Site, Situation-Values, Planned, Reach) :-
    (   Source = stored(_),
        Situation = situation(Pattern, _),
        is_list(Pattern),
        option(Interpreter, settling(Settled)),
        call(Settled, Site, Pattern, Wider)
    ->  ( Wider == Pattern -> Sample = Values ; same_length(Values, Sample) ),
        Planned-Reach = (situation(Wider, [])-Sample)-settled
    ;   Planned-Reach = (Situation-Values)-situation
    ).

told_by_pattern(Interpreter, Pattern) :-
    is_list(Pattern),
    \+ memberchk(any, Pattern),
    \+ option(Interpreter, describing),
    \+ option(Interpreter, observing),
    \+ option(Interpreter, counting).

% The first few patterns of a site are told apart as an emitted program would.
guard(Name, Site, Pattern, creek_code:Head, Guard) :-
    site_variables(Site, Variables),
    Head =.. [Name|Variables],
    predicate_property(creek_code:Head, number_of_clauses(Count)),
    threshold(guarded_patterns, Most),
    Count =< Most,
    site_data(inputs, Site, Inputs),
    pattern_guard(Inputs, Pattern, Tests),
    conjunction(Tests, Guard).

tick :-
    nb_getval(creek_resolutions, Counter),
    arg(1, Counter, Count),
    succ(Count, Next),
    nb_setarg(1, Counter, Next).

%!  resolutions(-Count:integer) is det.
%
%   The resolutions of counting interpreters in this thread, since the last reset.

resolutions(Count) :-
    (   nb_current(creek_resolutions, count(Counted))
    ->  Count = Counted
    ;   reset_resolutions,
        Count = 0
    ).

%!  reset_resolutions is det.

reset_resolutions :-
    nb_setval(creek_resolutions, count(0)).
