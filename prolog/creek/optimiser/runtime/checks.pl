:- module(creek_runtime_checks,
          [ stamp/2,                    % +Head, ?Stamp
            facts_stamp/2,              % +Row, -Stamp
            facts_stamps/2,             % +Rows, -Stamps
            modules_stamp/3,            % +Modules, +Start, -Stamp
            not_overridden/1,           % +Head
            with_flag/3,                % +Flag, +Value, +Goal
            facts_fit/2,                % +Row, +Test
            rows_fit/2,                 % +Row, +Test
            rows_are/2,                 % +Row, +Rows
            unique/2,                   % +Key, +Row
            acyclic/3,                  % ?From, ?To, +Edge
            rules_are/4,                % +Head, +Skip, +Floats, ?Hash
            store_view/4,               % +Row, +Keys, +Goal, +Limit
            index/2                     % +Row, +Columns
          ]).
:- set_module(base(system)).
:- use_module(library(lists), []).
:- use_module(library(terms), []).

/** <module> Checking what rewrites assume, and storing views

The OMI calls the predicates of this folder, and an output gets a copy of those
that it uses. So they name the module of every library predicate, and their goal
arguments come qualified.
*/

%!  stamp(+Head, ?Stamp) is semidet.
%
%   Stamp changes whenever the clauses of Head do. Unlike predicate_property/2, this
%   autoloads nothing, and takes a tenth of the time.

stamp(Head, Stamp) :-
    (   '$get_predicate_attribute'(Head, defined, 1)
    ->  '$get_predicate_attribute'(Head, last_modified_generation, Generation),
        % abolish/1 and unload_file/1 take clauses away without a new generation.
        (   \+ nth_clause(Head, 1, _)
        ->  Stamp = empty
        ;   '$get_predicate_attribute'(Head, (multifile), 1),
            '$get_predicate_attribute'(Head, (dynamic), 0),
            '$get_predicate_attribute'(Head, number_of_clauses, Count)
        ->  Stamp = Generation-Count
        ;   Stamp = Generation
        )
    ;   Stamp = none
    ).

%!  facts_stamp(+Row, -Stamp:integer) is semidet.
%!  facts_stamps(+Rows:list, -Stamps:list) is semidet.
%
%   The dynamic predicate of the most general Row has only facts, and Stamp changes
%   whenever they do.

facts_stamp(Row, Stamp) :-
    '$get_predicate_attribute'(Row, last_modified_generation, Generation),
    '$get_predicate_attribute'(Row, (dynamic), 1),
    '$get_predicate_attribute'(Row, number_of_rules, 0),
    ( \+ clause(Row, _) -> Stamp = 0 ; Stamp = Generation ).

facts_stamps([], []).
facts_stamps([Row|Rows], [Stamp|Stamps]) :-
    facts_stamp(Row, Stamp),
    facts_stamps(Rows, Stamps).

%!  modules_stamp(+Modules:list, +Start:integer, -Stamp:integer) is det.
%
%   Stamp changes whenever a clause is added to one of Modules, or taken away in any way.

modules_stamp([], Stamp, Stamp).
modules_stamp([Module|Modules], Start, Stamp) :-
    '$module_property'(Module, last_modified_generation(Generation)),
    '$module_property'(Module, program_size(Size)),
    Sum is Start + (Generation << 24) - Size,
    modules_stamp(Modules, Sum, Stamp).

%!  not_overridden(+Head) is semidet.
%
%   Head is SWI-Prolog's own, or is still to be autoloaded.

not_overridden(Head) :-
    (   '$get_predicate_attribute'(Head, defined, 1)
    ->  ( '$get_predicate_attribute'(Head, imported, Library) -> true ; Head = Library:_ ),
        \+ '$module_property'(Library, class(user))
    ;   true
    ).

%!  with_flag(+Flag, +Value, +Goal) is semidet.

with_flag(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

%!  facts_fit(+Row, +Test) is semidet.
%
%   Row is a static predicate of facts, each of which passes Test.

facts_fit(Row, Test) :-
    \+ predicate_property(Row, dynamic),
    rows_fit(Row, Test).

%!  rows_fit(+Row, +Test) is semidet.
%
%   The same, whether static or not.

rows_fit(Row, Test) :-
    '$get_predicate_attribute'(Row, defined, 1),
    '$get_predicate_attribute'(Row, number_of_rules, 0),
    \+ '$get_predicate_attribute'(Row, tabled, 1),
    ( Test == true -> true ; call(\+ ( Row, \+ Test )) ).

%!  rows_are(+Row, +Rows:list) is semidet.

rows_are(Module:Row, Rows) :-
    findall(Row, Module:Row, Found),
    Found == Rows.

%!  unique(+Key, +Row) is semidet.

unique(Key, Row) :-
    findall(Key, Row, Keys),
    sort(Keys, Distinct),
    length(Keys, Count),
    length(Distinct, Count).

%!  acyclic(?From, ?To, +Edge) is semidet.
%
%   The graph has no cycle, and few enough paths to walk: a ladder of diamonds has
%   twice as many with each rung.

acyclic(From, To, Edge) :-
    findall(edge, Edge, Edges),
    length(Edges, Count),
    Most is 16 * Count,
    trie_new(Visits),
    copy_term(From-To-Edge, Graph),
    \+ ( Edge, \+ ( paths(To, Graph, Visits, Paths), Paths =< Most ) ),
    trie_destroy(Visits).

paths(Node, Graph, Visits, Paths) :-
    (   trie_lookup(Visits, Node, Paths)
    ->  Paths > 0
    ;   trie_insert(Visits, Node, 0),
        copy_term(Graph, Node-Next-Edge),
        findall(Next, Edge, Nodes),
        paths_from(Nodes, Graph, Visits, 1, Paths),
        trie_update(Visits, Node, Paths)
    ).

paths_from(Nodes, Graph, Visits, Paths0, Paths) :-
    (   Nodes = [Node|Others]
    ->  paths(Node, Graph, Visits, Own),
        Paths1 is min(Paths0 + Own, 1 << 50),
        paths_from(Others, Graph, Visits, Paths1, Paths)
    ;   Paths = Paths0
    ).

%!  rules_are(+Head, +Skip, +Floats:boolean, ?Hash) is semidet.
%
%   Hash stands for how Head is declared, and its clauses after the first Skip. How a
%   float is printed depends on the version of Prolog, so Floats are written out in full.

rules_are(Head, Skip, Floats, Hash) :-
    findall(Property,
            ( lists:member(Property, [dynamic, tabled, ssu, det, transparent, multifile]),
              predicate_property(Head, Property)
            ),
            Properties),
    with_flag(iso, false, findall(Head-Body, clause(Head, Body), All)),
    length(Skipped, Skip),
    lists:append(Skipped, Rules, All),
    numbervars(Rules, 0, _),
    (   Floats == true
    ->  terms:mapsubterms(creek_runtime_checks:in_full, Rules, Exact)
    ;   Exact = Rules
    ),
    format(string(Text), '~k', [Properties-Exact]),
    variant_sha1(Text, Hash).

:- public in_full/2.

in_full(Float, float(Digits)) :-
    float(Float),
    format(string(Digits), '~17e', [Float]).

%!  store_view(+Row, +Keys, +Goal, +Limit) is semidet.
%
%   Stores Row for each answer of Goal, unless there are more than Limit. Its
%   first Keys arguments are given when it is called, and their index is built
%   now. Rows with the same first argument lie together, which reads faster.

store_view(Module:Row, Keys, Goal, Limit) :-
    retractall(Module:Row),
    Most is Limit + 1,
    once(findnsols(Most, Row, Goal, Rows)),
    length(Rows, Count),
    Count =< Limit,
    (   Keys =:= 0
    ->  Sorted = Rows
    ;   sort(1, @=<, Rows, Sorted)
    ),
    \+ ( lists:member(Fact, Sorted), \+ assertz(Module:Fact) ),
    findall(Column, between(1, Keys, Column), Columns),
    index(Module:Row, Columns).

%!  index(+Row, +Columns:list) is det.
%
%   Has Prolog index the facts Row for a call with Columns given, if it would.

index(Module:Row, Columns) :-
    \+ ( copy_term(Row, First),
         once(Module:First),
         given(Columns, First, Row),
         Module:Row,
         !,
         fail
       ).

given(Columns, First, Row) :-
    (   Columns = [Column|Others]
    ->  arg(Column, First, Value),
        arg(Column, Row, Value),
        given(Others, First, Row)
    ;   true
    ).
