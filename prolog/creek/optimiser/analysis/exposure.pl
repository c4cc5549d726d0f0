:- module(creek_exposure,
          [ editable/1,                 % +Predicate
            why_not_editable/2,         % +Predicate, -Why
            public_context/2,           % +Predicate, -Context
            demand/3,                   % ?Predicate, -Context, -Caller
            strictest_context/2,        % +Predicate, -Context
            errors_seen/1               % +Predicate
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [occurrences_of_var/3, sub_term/2]).
:- use_module('../cache', [memo/3, memo_true/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/bodies', [clause_term/2]).
:- use_module('../ir/predicates',
              [ first_source_term/3, predicate_head/2, program_predicate/1, source_predicate/2,
                written_clauses/2, written_predicate/1
              ]).
:- use_module('../ir/program', [added_predicate/2]).
:- use_module('../ir/versions', [copyable/1, sampled_context/2, why_not_copyable/2]).
:- use_module('../source/files', [directive/4, editable_file/1, finds_own_file/1, load_goal/4]).
:- use_module('../source/loader', [program_file/1]).
:- use_module('../source/settings', [setting/1]).
:- use_module(call_graph,
              [caller_body/3, checks_determinism/2, goal_use/3, predicate_use/2, stricter/3]).
:- use_module(choice_points, [lasting_target/3, watched_target/4]).

/** <module> What a predicate's own name may lead to

A caller that we rewrite calls the copy that it needs. Any other caller in the
program uses the name, so the name must serve it too: a dynamic clause, a
directive, a goal built at run time, or an argument of an unknown meta-predicate.
*/

%!  editable(+Predicate) is semidet.
%
%   Predicate may be given a first clause that leads to a copy.

editable(Predicate) :-
    (   added_predicate(Predicate, _)
    ->  copyable(Predicate)
    ;   memo_true(source(editable(Predicate)), \+ why_not_editable(Predicate, _))
    ).

%!  why_not_editable(+Predicate, -Why) is semidet.

why_not_editable(Predicate, Why) :-
    Predicate = _:Indicator,
    (   setting(keep(Indicator))
    ->  Why = kept
    ;   why_not_copyable(Predicate, Found)
    ->  Why = Found
    ;   inspected(Indicator)
    ->  Why = inspected
    ;   \+ first_source_term(Predicate, _, _)
    ->  Why = expanded
    ;   \+ ( first_source_term(Predicate, File, _), editable_file(File) )
    ->  ( finds_own_file(Asks) -> Why = finds_own_file(Asks) ; Why = not_plainly_loaded )
    ;   % The error for a call that no rule matches names the predicate.
        predicate_head(Predicate, Head),
        predicate_property(Head, ssu),
        reached(Predicate, Context),
        Context \== ordered
    ->  Why = caught
    ).

inspected(Indicator) :-
    memo(source(inspected), Indicators,
         findall(Found,
                 ( any_use(_, use(library(_, _:Goal), _, _)), inspects(Goal, Found) ),
                 Indicators)),
    \+ \+ memberchk(Indicator, Indicators).

inspects(listing, _).
inspects(Goal, Indicator) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Argument|_]),
    strip_module(Argument, _, Plain),
    (   memberchk(Name, [clause, rule, nth_clause, predicate_property, copy_predicate_clauses])
    ->  ( callable(Plain), Plain \= _:_ -> functor(Plain, Called, Arity, _),
          Indicator = Called/Arity
        ; true )
    ;   memberchk(Name, [listing, abolish])
    ->  ( atom(Plain) -> Indicator = Plain/_ ; Plain = _/_ -> Indicator = Plain ; true )
    ;   Name == current_predicate
    ->  % Listing the names would find the new ones.
        ( var(Plain) -> true ; Plain = Called/_, var(Called) )
    ).

any_use(Caller, Use) :-
    (   program_predicate(Caller)
    ;   Caller = directives
    ),
    caller_use(Caller, Use).

caller_use(directives, Use) :-
    !,
    directive(_, _, Goal, place(Module, _, _, _, _)),
    goal_use(Module, Goal, Use).
caller_use(Predicate, Use) :-
    predicate_use(Predicate, Own),
    (   Use = Own
    ;   Own = use(library(_, _:Goal), _, _),
        loads_new_file(Goal),
        Use = use(unknown, caught, true)
    ).

% There is no telling what the clauses in it will call.
loads_new_file(Goal) :-
    load_goal(Goal, Specs, _, _),
    ( is_list(Specs) -> member(Spec, Specs) ; Spec = Specs ),
    \+ subsumes_term(library(_), Spec),
    \+ ( atomic(Spec),
         file_base_name(Spec, Base),
         program_file(File),
         file_base_name(File, Loaded),
         ( Loaded == Base ; file_name_extension(Base, _, Loaded) )
       ),
    !.

%   reached(?Caller, -Context): the program may run Caller in Context.

reached(Caller, Context) :-
    memo(reached, Trie,
         ( findall(Start-ordered, ( program_predicate(Start) ; Start = directives ), Starts),
           reachable(Starts, calls_in, States),
           trie_new(Trie),
           forall(member(State, States), trie_insert(Trie, State))
         )),
    trie_gen(Trie, Caller-Context).

calls_in(Caller-Outer, Callee-Context) :-
    caller_use(Caller, use(Target, Own, _)),
    stricter(Outer, Own, Context),
    (   Target = predicate(Callee)
    ;   Target == unknown,
        Context \== ordered,
        program_predicate(Callee)
    ).

%!  strictest_context(+Predicate, -Context) is det.
%
%   Context is `ordered`, `caught` or `exact`: the most that any caller can see.

strictest_context(Predicate, Context) :-
    source_predicate(Predicate, Source),
    memo(source(contexts), Trie,
         ( trie_new(Trie), forall(reached(Caller, Seen), trie_insert(Trie, Caller-Seen)) )),
    findall(Own, trie_gen(Trie, Source-Own), Contexts),
    foldl(stricter, Contexts, ordered, Strictest),
    ( Strictest == exact, \+ watched(Source) -> Context = caught ; Context = Strictest ).

watched(Predicate) :-
    memo(source(watched), Trie,
         ( findall(Start, watched_start(Start), Starts),
           sort(Starts, Distinct),
           reachable(Distinct, watched_call, States),
           trie_new(Trie),
           forall(( member(_-predicate(Seen), States), source_predicate(Seen, Source) ),
                  ignore(trie_insert(Trie, Source)))
         )),
    trie_gen(Trie, Predicate).

watched_start(Watcher-Target) :-
    (   directive(_, _, Body, place(Module, _, _, _, _)),
        watched_target(Module, Body, Watcher, Target)
    ;   program_predicate(Caller),
        once(predicate_use(Caller, use(_, exact, _))),
        caller_body(Caller, Module, Body),
        (   watched_target(Module, Body, Watcher, Target)
        ;   checks_determinism(Caller, Body),
            Watcher = cleanup,
            goal_use(Module, Body, use(Target, _, _))
        )
    ).

watched_call(Watcher-unknown, Watcher-predicate(Callee)) :-
    program_predicate(Callee).
watched_call(anything-predicate(Caller), anything-Target) :-
    caller_use(Caller, use(Target, _, _)),
    Target \= library(_, _).
watched_call(cleanup-predicate(Caller), cleanup-Target) :-
    caller_body(Caller, Module, Body),
    lasting_target(Module, Body, Target),
    Target \= library(_, _).

%!  errors_seen(+Predicate) is semidet.
%
%   The program may catch an error of Predicate, and look at the name of the predicate in it.

errors_seen(Predicate) :-
    \+ strictest_context(Predicate, ordered),
    memo_true(source(reads_error_contexts),
              (   written_predicate(Catching),
                  predicate_head(Catching, Head),
                  \+ predicate_property(Head, number_of_rules(0)),
                  written_clauses(Catching, Clauses),
                  member(Clause, Clauses),
                  clause_term(Clause, Term),
                  reads_error_context(Term)
              ;   directive(_, _, Directive, _),
                  reads_error_context(Directive)
              )).

reads_error_context(Term) :-
    sub_term(Goal, Term),
    compound(Goal),
    (   ( Goal = catch(_, Ball, _) ; Goal = catch_with_backtrace(_, Ball, _) )
    ;   Goal = setup_call_catcher_cleanup(_, _, Ball, _)
    ),
    ( var(Ball) -> Context = Ball ; Ball = error(_, Context) ),
    \+ ( var(Context), occurrences_of_var(Context, Term, 1) ).

%!  demand(?Predicate, -Context, -Caller) is nondet.
%
%   Caller, which we cannot redirect, may call Predicate by name in Context.
%   It is built_goal(Owner) for a goal built at run time.

demand(Predicate, Context, Caller) :-
    memo(demands, Trie,
         ( trie_new(Trie),
           forall(found_demand(Demand), ignore(trie_insert(Trie, Demand)))
         )),
    (   trie_gen(Trie, demand(predicate(Predicate), Context, Caller))
    ;   % A learned search gives its steps a context, and no one else knows their name.
        \+ ( setting(context(Own, _)), added_predicate(Module:Own, _), Predicate == Module:Own ),
        trie_gen(Trie, demand(unknown, Context, Owner)),
        Caller = built_goal(Owner)
    ).

found_demand(demand(Target, Context, Caller)) :-
    findall(Caller-Outer, reached(Caller, Outer), States),
    member(Caller-Outer, States),
    caller_use(Caller, use(Target, Own, Hidden)),
    ( Target = predicate(_) ; Target == unknown ),
    (   Hidden == true
    ->  true
    ;   Caller == directives
    ->  true
    ;   \+ editable(Caller)
    ),
    stricter(Outer, Own, Context).

%!  public_context(+Predicate, -Context) is det.

public_context(Predicate, Context) :-
    memo(public_context(Predicate), Context,
         ( sampled_context(Predicate, Wanted),
           findall(Demanded, demand(Predicate, Demanded, _), Demands),
           foldl(stricter, Demands, Wanted, Context)
         )).
