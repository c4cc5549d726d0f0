:- module(creek_effects,
          [ predicate_effects/2,        % +Predicate, -Effects
            goal_effects/3,             % +Module, ?Goal, -Effects
            predicate_effect/2,         % +Predicate, -Effect
            goal_effect/3,              % +Module, ?Goal, -Effect
            effect_cause/3,             % +Predicate, -Path, -Cause
            keeps_table/1,              % +Predicate
            recursion/2,                % +Predicate, -Members
            reaches_tabling/2,          % +Module, ?Goal
            reaches_recursion/2,        % +Module, ?Goal
            reaches_unknown/2,          % +Module, ?Goal
            may_redefine/2,             % +Module, ?Goal
            meets_redefinition/1        % +Clause
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../cache', [memo/3, memo_true/2, recall/2, remember/2]).
:- use_module('../graphs', [components/3]).
:- use_module('../ir/goals', [goal_form/3]).
:- use_module('../ir/predicates',
              [ definition/3, hidden_clauses/1, predicate_clauses/2, predicate_head/2, tabled/1,
                written_predicate/1
              ]).
:- use_module('../runtime/checks', [with_flag/3]).
:- use_module('../source/settings', [setting/1]).
:- use_module(builtins, [builtin_effect/3]).
:- use_module(call_graph, [callee/2, goal_use/3, predicate_use/2]).

/** <module> What a goal may do besides giving answers

    ?- goal_effects(user, ( stock(Item, N), N < 5, assertz(ordered(Item)) ), Effects).
    Effects = effects([user:stock/2], [user:ordered/1], none).

In effects(Reads, Writes, World), Reads and Writes are the dynamic predicates that
it may call and change, with `any` for one that is only known at run time. World is
`none`, `local` for output and other state that a trial run can hide, or `world`.

Each predicate is summarised once, with its recursion, as a set of traits.
*/

%!  predicate_effects(+Predicate, -Effects) is det.
%!  goal_effects(+Module, ?Goal, -Effects) is det.

predicate_effects(Predicate, Effects) :-
    summary(Predicate, summary(_, Traits)),
    traits_effects(Traits, Effects).

goal_effects(Module, Goal, Effects) :-
    findall(Trait, goal_trait(Module, Goal, Trait), Found),
    sort(Found, Traits),
    traits_effects(Traits, Effects).

traits_effects(Traits, effects(Reads, Writes, World)) :-
    findall(Table, member(reads(Table), Traits), Reads),
    findall(Table, member(writes(Table), Traits), Writes),
    once(( member(Strongest, [world, local]), memberchk(Strongest, Traits) ; Strongest = none )),
    World = Strongest.

%!  predicate_effect(+Predicate, -Effect) is det.
%!  goal_effect(+Module, ?Goal, -Effect) is det.
%
%   The effects in a word: `none`, `world`, or `local` for all between.

predicate_effect(Predicate, Effect) :-
    predicate_effects(Predicate, Effects),
    overall(Effects, Effect).

goal_effect(Module, Goal, Effect) :-
    goal_effects(Module, Goal, Effects),
    overall(Effects, Effect).

overall(effects(Reads, Writes, World), Effect) :-
    (   ( Reads-Writes == []-[] ; World == world )
    ->  Effect = World
    ;   Effect = local
    ).

%!  keeps_table(+Predicate) is semidet.
%
%   Predicate is tabled, and a second table might not hold the same. So only its clauses are
%   copied, behind the one table, and every caller uses its name.

keeps_table(Predicate) :-
    tabled(Predicate),
    \+ predicate_effect(Predicate, none).

%!  recursion(+Predicate, -Members:list) is det.
%
%   Members call each other and Predicate; `[]` if it is not recursive.

recursion(Predicate, Members) :-
    summary(Predicate, summary(Members, _)).

%!  reaches_tabling(+Module, ?Goal) is semidet.
%!  reaches_recursion(+Module, ?Goal) is semidet.
%!  reaches_unknown(+Module, ?Goal) is semidet.

reaches_tabling(Module, Goal) :-
    once(goal_trait(Module, Goal, tabling)).

reaches_recursion(Module, Goal) :-
    once(goal_trait(Module, Goal, recursion)).

reaches_unknown(Module, Goal) :-
    once(goal_trait(Module, Goal, unknown)).

%!  may_redefine(+Module, ?Goal) is semidet.
%
%   Goal may change static code, as by loading a file or calling an unknown goal. In a whole
%   program, an unknown goal counts only if the program could build one that does.

may_redefine(Module, Goal) :-
    (   goal_trait(Module, Goal, redefinition)
    ;   reaches_unknown(Module, Goal),
        (   setting(whole_program)
        ->  memo_true(source(builds_redefinition), builds_redefinition)
        ;   true
        )
    ),
    !.

%!  meets_redefinition(+Clause) is semidet.
%
%   Static code may change after its predicate is entered and before Clause is done.

meets_redefinition(clause(Head, _, Body, origin(Predicate, Number, _, _))) :-
    Predicate = Module:_,
    (   may_redefine(Module, Body)
    ;   Number > 1,
        memo(first_redefining(Predicate), First, first_redefining(Predicate, First)),
        First < Number
    ;   term_variables(Head, Given),
        calls_given(Module, Body, Given)
    ),
    !.

first_redefining(Predicate, Number) :-
    (   predicate_clauses(Predicate, Clauses),
        member(clause(_, _, Body, origin(Module:_, Number, _, _)), Clauses),
        may_redefine(Module, Body)
    ->  true
    ;   Number is inf
    ).

% A goal that comes from outside the program may do anything.
calls_given(Module, Body, Given) :-
    once(goal_use(Module, Body, use(unknown, _, _))),
    copy_term(Given-Body, Known-Closed),
    maplist(=(true), Known),
    \+ goal_use(Module, Closed, use(unknown, _, _)).

builds_redefinition :-
    written_predicate(Predicate),
    predicate_head(Predicate, Head),
    (   hidden_clauses(Head)
    ;   predicate_use(Predicate, use(library(_, _:Goal), _, _)),
        functor(Goal, Name, _, _),
        ( Name == '[|]' ; redefining(Goal) ; reads_term(Name) )
    ;   names_redefinition(Head)
    ),
    !.

names_redefinition(Head) :-
    with_flag(iso, false, findall(Head-Body, clause(Head, Body), Clauses)),
    sub_term(Term, Clauses),
    callable(Term),
    redefining(Term),
    % These words are far more often data than closures.
    \+ memberchk(Term, [(table), (dynamic), import]),
    !.

reads_term(Name) :-
    memberchk(Name, [ read, read_term, read_clause, read_term_from_atom, read_term_with_history,
                      term_to_atom, term_string, atom_to_term, read_from_chars,
                      read_term_from_chars, read_from_codes, read_term_from_codes,
                      read_file_to_terms, fast_read, thread_get_message, break, prolog
                    ]).

goal_trait(Module, Goal, Trait) :-
    goal_use(Module, Goal, use(Target, _, _)),
    target_trait(Target, Trait).

target_trait(predicate(Callee), Trait) :-
    summary(Callee, summary(_, Traits)),
    member(Trait, Traits).
target_trait(unknown, world).
target_trait(unknown, unknown).
target_trait(unknown, writes(any)).
target_trait(undefined, world).
target_trait(undefined, reads(any)).
target_trait(library(Library, Module:Goal), Trait) :-
    (   builtin_effect(Library, Goal, Effect),
        (   Effect =.. [Access, Clause]
        ->  ( clause_table(Module, Clause, Table) -> true ; Table = any ),
            Trait =.. [Access, Table]
        ;   Effect \== none,
            Trait = Effect
        )
    ;   redefines(Module:Goal),
        Trait = redefinition
    ).

clause_table(Module, Clause, Table) :-
    strip_module(Module:Clause, Owner, Plain),
    nonvar(Plain),
    ( Plain = (Left :- _) -> strip_module(Owner:Left, Home, Head) ; Home:Head = Owner:Plain ),
    goal_form(Home, Head, Form),
    (   Form == undefined
    ->  callable(Head),
        functor(Head, Name, Arity, _),
        Table = Home:Name/Arity
    ;   memberchk(Form, [open(Table), facts(Table), rules(Table)])
    ).

% A static predicate must be made dynamic first, but a library's may be overridden by a clause.
redefines(Module:Goal) :-
    functor(Goal, Name, _, _),
    (   ( Name == '[|]' ; redefining(Goal) )
    ->  true
    ;   memberchk(Name, [assert, asserta, assertz, retractall]),
        arg(1, Goal, Clause),
        \+ clause_table(Module, Clause, _)
    ).

% Plans take debug/3 for a goal that does nothing.
redefining(debug(_)) :-
    !.
redefining(Goal) :-
    functor(Goal, Name, _, _),
    memberchk(Name, [ abolish, (dynamic), (thread_local), (table), untable, import, make, consult,
                      ensure_loaded, load_files, unload_file, use_module, reexport, qcompile,
                      redefine_system_predicate
                    ]).

summary(Predicate, Summary) :-
    (   recall(summary(Predicate), Known)
    ->  true
    ;   components([Predicate], new_callee, Components),
        forall(member(Members, Components), summarise(Members)),
        recall(summary(Predicate), Known)
    ),
    Summary = Known.

new_callee(Predicate, Callee) :-
    callee(Predicate, Callee),
    \+ recall(summary(Callee), _).

summarise(Members) :-
    findall(Target, ( member(Member, Members), predicate_use(Member, use(Target, _, _)) ), Targets),
    (   Members = [Only],
        \+ memberchk(predicate(Only), Targets)
    ->  Recursion = []
    ;   Recursion = Members
    ),
    findall(Trait,
            (   member(Member, Members),
                own_trait(Member, Trait)
            ;   Recursion \== [],
                Trait = recursion
            ;   member(Target, Targets),
                \+ ( Target = predicate(Callee), memberchk(Callee, Members) ),
                target_trait(Target, Trait)
            ),
            Found),
    % A table of what dynamic facts once gave is state too: it shows when it was first called.
    findall(reads(Member), ( memberchk(reads(_), Found), member(Member, Members), tabled(Member) ),
            Stale, Found),
    sort(Stale, Traits),
    forall(member(Predicate, Members), remember(summary(Predicate), summary(Recursion, Traits))).

own_trait(Predicate, tabling) :-
    tabled(Predicate).
own_trait(Predicate, reads(Predicate)) :-
    predicate_head(Predicate, Module:Head),
    definition(Module, Head, open(_)).

%!  effect_cause(+Predicate, -Path:list, -Cause) is semidet.
%
%   Cause is the nearest use (see goal_use/3) that gives Predicate its strongest effect.
%   It stands in the last of Path, which leads there from Predicate.

effect_cause(Predicate, Path, Cause) :-
    summary(Predicate, summary(_, Traits)),
    member(Trait, [world, local, writes(_), reads(_)]),
    memberchk(Trait, Traits),
    !,
    trie_new(Seen),
    nearest([[Predicate]], Trait, Seen, Reversed, Cause),
    reverse(Reversed, Path).

nearest(Paths, Trait, Seen, Path, Cause) :-
    (   member(Path, Paths),
        Path = [Last|_],
        predicate_use(Last, use(Cause, _, _)),
        ( Cause = predicate(Callee) -> own_trait(Callee, Trait) ; target_trait(Cause, Trait) )
    ->  true
    ;   findall([Callee, Last|Earlier],
                ( member([Last|Earlier], Paths), callee(Last, Callee), trie_insert(Seen, Callee) ),
                Longer),
        Longer \== [],
        nearest(Longer, Trait, Seen, Path, Cause)
    ).
