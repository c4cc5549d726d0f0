:- module(creek_list_tables,
          [ indexed_lists/2             % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module('../../analysis/call_graph', [mutates_terms/0]).
:- use_module('../../analysis/exposure', [strictest_context/2]).
:- use_module('../../ir/bodies', [clause_goal/2, clause_term/2, map_clause/3]).
:- use_module('../../ir/goals', [goal_form/3]).
:- use_module('../../ir/predicates',
              [ predicate_clauses/2, source_predicate/2, tabled/1, written_clauses/2,
                written_predicate/1
              ]).
:- use_module('../../limits', [share/2]).
:- use_module('../../profile/profile', [time_share/2, time_share/3]).
:- use_module(list_scopes, [list_scopes/3, passed_unchanged/3]).
:- use_module(users, [first_met_in/3]).
:- use_module('../../runtime/lists', []).

/** <module> Indexing a list that is passed along unchanged and searched

    neighbour(Edges, A, B) :- candidates(A-B, Edges, Few), member(A-B, Few).
    main :- edges(Edges), open_list(site, Edges, Opened), survey(Edges), close_list(Opened, Edges).

The written search stays, and runs on what the index leaves. Opening a list changes no
answer, so where to open it is only a guess: as far up the callers as it can be followed.
*/

%!  indexed_lists(+Predicate, -Rewrite) is semidet.

indexed_lists(Predicate, rewrite(_, Predicate, Definitions, Assumptions)) :-
    predicate_clauses(Predicate, Clauses),
    findall(Searcher, dear_search(Predicate, Clauses, Searcher), Found),
    sort(Found, Searchers),
    Searchers \== [],
    \+ mutates_terms,
    % A shorter list may leave no choice point.
    \+ strictest_context(Predicate, exact),
    maplist(narrowed_clause(Searchers), Clauses, Narrowed),
    Narrowed \=@= Clauses,
    list_scopes(Predicate, Narrowed, Definitions),
    findall(rules(Own), ( member(Own, Searchers), written_predicate(Own) ), Assumptions).

dear_search(Predicate, Clauses, Searcher) :-
    member(Clause, Clauses),
    clause_goal(Clause, Module:Goal),
    search(Module, Goal, Searcher, _, _, _),
    source_predicate(Predicate, Source),
    Searcher \== Source,
    once(time_share(Predicate, Searcher, Spent)),
    ( written_predicate(Searcher) -> time_share(Searcher, Share) ; Share = Spent ),
    share(measurable, Least),
    Share >= Least.

%   search(+Module, +Goal, -Searcher, -Sought, -List, -Faster)

search(Module, Goal, Owner:Name/Arity, Sought, List, Faster) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Sought, List|Rest]),
    var(List),
    functor(Goal, _, Arity),
    goal_form(Module, Goal, Form),
    (   Rest == []
    ->  (   Form = library(Owner)
        ->  memberchk(Owner:Name, [lists:member, system:memberchk])
        ;   Form = rules(Owner:Name/2),
            defines_membership(Owner:Name/2)
        ),
        Search =.. [Name, Sought, Few],
        Faster = (creek_runtime_lists:candidates(Sought, List, Few), Search)
    ;   Form = library(Owner),
        memberchk(Owner:Name/Arity-Base, [lists:nth0/3-0, lists:nth1/3-1]),
        Search =.. [Name, Index, Few|Rest],
        Faster = (creek_runtime_lists:skipped(Base, Sought, List, Index, Few), Search)
    ).

% Many programs bring their own.
defines_membership(Predicate) :-
    written_predicate(Predicate),
    \+ tabled(Predicate),
    written_clauses(Predicate, [First, Second]),
    Predicate = _:Name/2,
    Here =.. [Name, X, [X|_]],
    There =.. [Name, X, [_|Tail]],
    Again =.. [Name, X, Tail],
    clause_term(First, Base),
    ( Base =@= (Here :- true) -> true ; Base =@= (Here :- !) ),
    clause_term(Second, Step),
    Step =@= (There :- Again).

narrowed_clause(Searchers, Clause, Narrowed) :-
    map_clause(narrowed(Searchers, Clause), Clause, Narrowed).

narrowed(Searchers, Clause, Module, Goal, Faster) :-
    search(Module, Goal, Searcher, Sought, List, Faster),
    memberchk(Searcher, Searchers),
    Clause = clause(Head, _, Body, _),
    \+ ( var(Sought), first_met_in(Goal, Sought, Head-Body) ),
    may_recur(Clause, Goal, List).

% The same list may be searched again: by a later call, or by this goal in a loop.
may_recur(Clause, Goal, List) :-
    (   passed_unchanged(Clause, List, _)
    ->  true
    ;   Clause = clause(_, _, Body, _),
        sub_term(Loop, Body),
        compound(Loop),
        compound_name_arity(Loop, Name, _),
        memberchk(Name, [findall, forall, aggregate_all, bagof, setof]),
        contains_var(Goal, Loop)
    ->  true
    ).
