:- module(creek_specialisation,
          [ plans_rewrite/2,            % +Copies, -Rewrite
            pattern_text/3              % +Site, +Pattern, -Text
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../analysis/call_graph', [goal_callee/3]).
:- use_module('../analysis/effects', [may_redefine/2, predicate_effects/2]).
:- use_module('../analysis/facts', [dynamic_table/1, table_size/2]).
:- use_module('../analysis/moves', [problem_data/3]).
:- use_module('../backend/printing', [variable_names/3]).
:- use_module('../ir/collectors', [collected_body/5]).
:- use_module('../ir/goals', [conjunction/2, disjunction/2, goal_form/3]).
:- use_module('../ir/names', [names_one_of/2]).
:- use_module('../ir/plans', [plan_assumptions/2, plan_code/3]).
:- use_module('../ir/predicates', [new_predicate/4, predicate_head/2, rule_parts/4, tabled/1]).
:- use_module('../ir/sites', [site_data/3, site_variables/2]).
:- use_module('../ir/slots', [fill_slots/3]).
:- use_module('../ir/versions', [site_as_written//2, version_clauses/4]).
:- use_module('../learning/situations', [pattern_guard/3]).
:- use_module(cases, [kept_cases/2]).
:- use_module(copies, [call_target/4, copy/3, entry/3]).

/** <module> The kept plans, as a rewrite of the program

A site becomes a test of its calling pattern that leads to a plan, with the
written goals for any other call:

    pair(X, Y) :-
        (   var(X), var(Y), ...
        ->  pair_2__plan(X, Y)
        ;   left(X), right(Y), link(X, Y)
        ).

In work(Copies, Made, Names), the trie Made notes what is made on the way, with a number for
its order, and Names are the author's for the variables of the copy in hand.
*/

%!  plans_rewrite(+Copies, -Rewrite) is semidet.
%
%   Fails if no plan is worth keeping.

plans_rewrite(Copies, rewrite(plans, program, Definitions, Assumptions)) :-
    findall(Predicate-Version, copy(Copies, Predicate, Version), Found),
    sort(Found, Nodes),
    Nodes \== [],
    trie_new(Made),
    forall(member(Predicate-Version, Nodes),
           define_copy(work(Copies, Made, _), Predicate, Version)),
    findall(Number-Item, trie_gen(Made, item(Number), Item), Numbered),
    keysort(Numbered, Sorted),
    findall(Assumption,
            (   member(_-assumes(Assumption), Sorted)
            ;   member(Predicate-_, Nodes),
                (   Assumption = reached(Predicate)
                ;   predicate_effects(Predicate, effects(Reads, _, _)),
                    member(Table, Reads),
                    dynamic_table(Table),
                    Assumption = no_rules(Table)
                )
            ),
            All),
    sort(All, Assumptions),
    findall(Item, ( member(_-Item, Sorted), Item \= assumes(_) ), Definitions).

made(work(_, Made, _), Item) :-
    trie_property(Made, value_count(Number)),
    trie_insert(Made, item(Number), Item).

% Define runs only for the first Predicate with Key.
named(work(_, Made, _), Key, From, Suffix, Arity, Predicate, Define) :-
    variant_sha1(Key, Hash),
    (   trie_lookup(Made, name(Hash), Predicate)
    ->  true
    ;   new_predicate(From, Suffix, Arity, Predicate),
        trie_insert(Made, name(Hash), Predicate),
        call(Define)
    ).

define_copy(Work, Predicate, Version) :-
    copy_predicate(Work, Predicate, Version, Copy),
    Copy = Module:Name/Arity,
    version_clauses(Predicate, Version, Skeletons, Slots),
    foldl(slot_names, Slots, Names, []),
    Work = work(_, _, Names),
    fill_slots(code(Work), Predicate-Version-Name, Slots),
    maplist(filled_clause(Copy, Names), Skeletons, Clauses),
    (   Copy == Predicate
    ->  true
    ;   callers_text(Version, Callers),
        made(Work, comment(Copy, Callers)),
        ( tabled(Predicate) -> made(Work, declare(Module:table(Name/Arity))) ; true )
    ),
    made(Work, define(Copy, Clauses)).

slot_names(Slot) -->
    (   { Slot = head(_, _, Names) }
    ->  Names
    ;   []
    ).

filled_clause(Predicate, All, Term, clause(Head, Neck, Body, origin(Predicate, 0, 0, Names))) :-
    rule_parts(Term, Head, Neck, Body),
    term_variables(Term, Variables),
    include(names_one_of(Variables), All, Names).

callers_text(bag, 'for callers that take all its answers in any order').
callers_text(some, 'for callers that take any one answer').
callers_text(listed, 'for callers that take all its answers in order').
callers_text(sealed, 'for callers that change no fact between its answers').
callers_text(ordered, 'for callers that see the order of its answers').
callers_text(caught, 'for callers that catch its errors').
callers_text(caught(Order), Text) :-
    callers_text(Order, Uncaught),
    atom_concat(Uncaught, ', and catch its errors', Text).
callers_text(exact, 'for callers that must see it as written').
callers_text(clauses(Order), Text) :-
    format(atom(Text), 'for any one answer, with its clauses in the order ~w', [Order]).

copy_predicate(Work, Predicate, Version, Copy) :-
    Work = work(Copies, _, _),
    Predicate = _:_/Arity,
    (   entry(Copies, Predicate, Version)
    ->  Copy = Predicate
    ;   (   memberchk(Version-Suffix, [bag-any_order, some-any_one, ordered-in_order])
        ->  true
        ;   functor(Version, Suffix, _)
        ),
        named(Work, copy(Predicate, Version), Predicate, Suffix, Arity, Copy, true)
    ).

code(Work, version(Predicate, Version, Module:Name)) :-
    Work = work(Copies, _, _),
    call_target(Copies, Predicate, Version, Target),
    copy(Copies, Predicate, Target),
    copy_predicate(Work, Predicate, Target, Module:Name/_).
code(Work, view(View, Module:Name)) :-
    View = view(Row, _, Owner:Body, _),
    ( goal_callee(Owner, Body, Table) -> true ; Table = Owner:built_in/0 ),
    length(Row, Arity),
    named(Work, View, Table, view, Arity, Module:Name/Arity,
          ( made(Work, declare(Module:dynamic(Name/Arity))),
            made(Work, assumes(view(Module:Name, View)))
          )).
code(Work, goal(Owner-_-_, Module, Goal, Code)) :-
    (   collected_body(Module, Goal, Body, Code, Call),
        % A clause of its own would call copies without asking whether they still hold.
        predicate_head(Owner, Home:Head),
        \+ may_redefine(Home, Head)
    ->  % Prolog compiles a body that is an argument each time that it is called.
        term_variables(Body, Variables),
        Work = work(_, _, Known),
        include(names_one_of(Variables), Known, Names),
        added_clause(Work, Owner, answers, Module, Variables-Names, Body, none, Call)
    ;   Code = Goal
    ).
code(Work, site(Within, Site, Code)) :-
    kept_cases(Site, Cases),
    phrase(site_as_written(Site, Written), Slots),
    fill_slots(code(Work), Within, Slots),
    maplist(case_branch(Work, Within, Site), Cases, Branches),
    (   memberchk((Always -> Call), Branches),
        Always == true
    ->  Code = Call
    ;   append(Branches, [Written], All),
        disjunction(All, Code)
    ).

added_clause(Work, Owner, Suffix, Module, Variables-Names, Body, Comment, Call) :-
    length(Variables, Arity),
    Owner = Home:_,
    ( Home == Module -> Code = Body ; Code = Module:Body ),
    Clause = clause(Head, (:-), Code, origin(Predicate, 0, 0, Names)),
    named(Work, Suffix-Home-Variables-Code, Owner, Suffix, Arity, Predicate,
          ( Predicate = _:Name/_,
            Head =.. [Name|Variables],
            ( Comment == none -> true ; made(Work, comment(Predicate, Comment)) ),
            made(Work, define(Predicate, [Clause]))
          )),
    Predicate = _:Name/_,
    Plain =.. [Name|Variables],
    ( Home == Module -> Call = Plain ; Call = Home:Plain ).

case_branch(Work, Within, Site, Case, (Guard -> Call)) :-
    _{pattern:Pattern, plan:Plan, rewrites:Rewrites} :< Case,
    site_data(inputs, Site, Inputs),
    pattern_guard(Inputs, Pattern, Tests),
    conjunction(Tests, Guard),
    plan_assumptions(Plan, Assumptions),
    forall(( member(Assumption, Assumptions) ; small_lookup(Plan, Assumption) ),
           made(Work, assumes(Assumption))),
    plan_code(Plan, Code, Slots),
    fill_slots(code(Work), Within, Slots),
    pattern_text(Site, Pattern, Called),
    atomic_list_concat([Called|Rewrites], '; ', Comment),
    site_data(module, Site, Module),
    site_data(origin, Site, origin(_, _, _, Names)),
    site_variables(Site, Variables),
    Within = Owner-_-_,
    added_clause(Work, Owner, plan, Module, Variables-Names, Code, Comment, Call).

% Indexing a small table takes longer than many a query, and no time at all in a load.
small_lookup(plan(Problem, Actions, _, _), indexed(Table, Columns)) :-
    problem_data(module, Problem, Module),
    member(action(Goal, _, _, _, Flags), Actions),
    goal_form(Module, Goal, facts(Table)),
    memberchk(key(Table, Columns), Flags),
    Columns \== [],
    table_size(Table, Size),
    between(9, 2000, Size).

%!  pattern_text(+Site, +Pattern:list, -Text:atom) is det.
%
%   Such as `given Student, Course`.

pattern_text(Site, Pattern, Text) :-
    site_data(inputs, Site, Inputs),
    site_data(origin, Site, origin(_, _, _, Given)),
    variable_names(Inputs-Inputs, Given, Names),
    findall(Name,
            ( nth1(Place, Pattern, Type), \+ memberchk(Type, [free, any]),
              nth1(Place, Names, Name = _) ),
            Known),
    (   memberchk(any, Pattern)
    ->  ( Known == [] -> Words = [anything] ; append(Known, ['whatever else'], Words) )
    ;   ( Known == [] -> Words = [nothing] ; Words = Known )
    ),
    atomic_list_concat(Words, ', ', List),
    atom_concat('given ', List, Text).
