:- module(creek_profile,
          [ profiled/1,                 % :Goal
            forget_times/0,
            ran/2,                      % ?Predicate, -Calls
            dearest_first/1,            % -Predicates
            time_share/2,               % +Predicate, -Share
            time_share/3,               % +Predicate, ?Callee, -Share
            total_share/2,              % +Predicate, -Share
            is_busy/1,                  % +Predicate
            has_share/1,                % +Predicate
            repays_copy/1,              % +Predicate
            is_brief/3                  % +Predicate, +Counted, +Ports
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../cache', [forget/1, memo/3]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/predicates', [predicate_clauses/2, source_predicate/2, written_predicate/1]).
:- use_module('../limits', [share/2, threshold/2]).
:- use_module('../source/settings', [setting/1]).

/** <module> Where a real run spends its time

    ?- profiled(main), dearest_first([Predicate|_]), time_share(Predicate, Callee, Share).
    Predicate = user:neighbour/3, Callee = lists:member/2, Share = 0.93 .

SWI-Prolog's own profiler watches the run. The time of a table, a built-in or a library
counts towards the rule that called it, since that is what a pass can change. A predicate
that a pass has added shares the figures of its source.
*/

:- meta_predicate profiled(0).

%!  ran(?Predicate, -Calls:integer) is nondet.
%
%   Predicate, which may be a library's, was called in the run or while loading.

:- dynamic
    ran/2,
    spent/4,                            % Owner, Callee, Ticks, Ports
    worked/3.                           % Rule, Calls from outside itself, all their ports

%!  profiled(:Goal) is semidet.

profiled(Goal) :-
    setup_call_cleanup(( reset_profiler, profiler(_, cputime) ),
                       once(Goal),
                       ( profiler(_, false), collect, reset_profiler )).

%!  forget_times is det.
%
%   Keeps only what ran, as after loading.

forget_times :-
    retractall(spent(_, _, _, _)),
    retractall(worked(_, _, _)),
    forall(retract(ran(Predicate, _)), assertz(ran(Predicate, 0))).

collect :-
    trie_new(Sums),
    trie_new(Kinds),
    forall('$prof_sibling_of'(Root, -), visit(Root, none, self, Kinds, Sums, _)),
    forall(( trie_gen(Sums, entered(Rule), Entered), trie_lookup(Sums, work(Rule), Work) ),
           assertz(worked(Rule, Entered, Work))),
    forall(trie_gen(Sums, calls(Predicate), Count),
           ( ( retract(ran(Predicate, Earlier)) -> Calls is Earlier + Count ; Calls = Count ),
             assertz(ran(Predicate, Calls))
           )),
    forall(( trie_gen(Sums, ticks(Owner, Callee), Ticks), Owner \== none ),
           ( trie_lookup(Sums, ports(Owner, Callee), Ports),
             assertz(spent(Owner, Callee, Ticks, Ports))
           )),
    forget(source(shares)).

visit(Node, Owner0, Callee0, Kinds, Sums, Work) :-
    '$prof_node'(Node, Indicator, Entered, Redos, _, Recursive, Ticks, _),
    (   trie_lookup(Kinds, Indicator, Predicate-Kind)
    ->  true
    ;   node_kind(Indicator, Predicate, Kind),
        trie_insert(Kinds, Indicator, Predicate-Kind)
    ),
    (   Kind == ours
    ->  Work = 0
    ;   (   Kind == rule
        ->  Owner-Callee = Predicate-self
        ;   Kind == leaf, Callee0 == self
        ->  Owner-Callee = Owner0-Predicate
        ;   Owner-Callee = Owner0-Callee0
        ),
        add(Sums, calls(Predicate), Entered + Recursive),
        add(Sums, ticks(Owner, Callee), Ticks),
        add(Sums, ports(Owner, Callee), Entered + Recursive + Redos),
        aggregate_all(sum(Own),
                      ( '$prof_sibling_of'(Child, Node),
                        visit(Child, Owner, Callee, Kinds, Sums, Own)
                      ),
                      Below),
        threshold(ports_a_tick, Rate),
        ( setting(by_count) -> Timed = 0 ; Timed is Ticks * Rate ),
        Work is Below + max(Entered + Recursive + Redos, Timed),
        (   Kind == rule
        ->  add(Sums, ticks(Owner0, Predicate), 0),
            add(Sums, ports(Owner0, Predicate), Entered),
            add(Sums, entered(Predicate), Entered),
            add(Sums, work(Predicate), Work)
        ;   true
        )
    ).

add(Sums, Key, Amount) :-
    ( trie_lookup(Sums, Key, Before) -> After is Before + Amount ; After is Amount ),
    trie_update(Sums, Key, After).

% A `leaf` is a table or a library predicate, and `control` only runs other goals.
node_kind(Indicator, Module:Name/Arity, Kind) :-
    strip_module(user:Indicator, Module, Name/Arity),
    functor(Head, Name, Arity),
    (   Module == creek_sampler
    ->  Kind = ours
    ;   written_predicate(Module:Name/Arity),
        \+ predicate_property(Module:Head, number_of_rules(0))
    ->  Kind = rule
    ;   Module \== yall,
        (   member(Internal, [Module, Name]),
            atom(Internal),
            sub_atom(Internal, 0, 1, _, First),
            memberchk(First, [$, <])
        ;   memberchk(Module, [apply, aggregate])
        ;   predicate_property(Module:Head, meta_predicate(Spec)),
            arg(_, Spec, Count),
            integer(Count)
        )
    ->  Kind = control
    ;   Kind = leaf
    ).

%!  time_share(+Predicate, ?Callee, -Share:float) is nondet.
%
%   Predicate spent Share of the run in Callee, or in its own clauses if that is `self`.
%   The largest comes first.

time_share(Predicate, Callee, Share) :-
    source_predicate(Predicate, Source),
    memo(source(shares), Unit-Total, weighed(Unit, Total)),
    findall(Own-Spent,
            ( spent(Source, Spent, Ticks, Ports), weight(Unit, Ticks, Ports, Weight),
              Own is Weight / float(Total) ),
            All),
    sort(1, @>=, All, Sorted),
    member(Share-Callee, Sorted).

% The clock ticks 200 times a second, so a short run is weighed by its calls.
weighed(Unit, Total) :-
    aggregate_all(sum(Ticks)-sum(Ports), spent(_, _, Ticks, Ports), AllTicks-AllPorts),
    (   AllTicks >= 40,
        \+ setting(by_count)
    ->  Unit-Total = ticks-AllTicks
    ;   Unit = ports,
        Total is max(1, AllPorts)
    ).

weight(ticks, Ticks, _, Ticks).
weight(ports, _, Ports, Ports).

%!  time_share(+Predicate, -Share:float) is det.

time_share(Predicate, Share) :-
    source_predicate(Predicate, Source),
    memo(source(share(Source)), Share, aggregate_all(sum(Own), time_share(Source, _, Own), Share)).

%!  total_share(+Predicate, -Share:float) is det.
%
%   Share is that of Predicate and of every rule that it led to, whoever else called those.

total_share(Predicate, Share) :-
    source_predicate(Predicate, Source),
    memo(source(total_share(Source)), Share,
         ( reachable([Source], spent_in, Reached),
           aggregate_all(sum(Own), ( member(Other, Reached), time_share(Other, Own) ), Share)
         )).

%!  has_share(+Predicate) is semidet.
%
%   Predicate, with what it calls, took enough of the run for a gain to be measured.

has_share(Predicate) :-
    total_share(Predicate, Share),
    share(measurable, Least),
    Share >= Least.

spent_in(Owner, Callee) :-
    spent(Owner, Callee, _, _),
    once(spent(Callee, self, _, _)).

%!  dearest_first(-Predicates:list) is det.
%
%   The rules that ran, by their share.

dearest_first(Predicates) :-
    findall(Share-Predicate,
            ( distinct(Predicate, spent(Predicate, self, _, _)), time_share(Predicate, Share) ),
            Found),
    msort(Found, Named),
    sort(1, @>=, Named, Sorted),
    pairs_values(Sorted, Predicates).

%!  is_busy(+Predicate) is semidet.
%
%   Predicate was called, or made calls, often enough for their cost to matter.

is_busy(Predicate) :-
    source_predicate(Predicate, Source),
    aggregate_all(sum(Ports), spent(Source, _, _, Ports), Calls),
    threshold(busy_calls, Least),
    Calls >= Least.

%!  repays_copy(+Predicate) is semidet.
%
%   Predicate, which may be a table, is busy enough for the number of its clauses.

repays_copy(Predicate) :-
    source_predicate(Predicate, Source),
    aggregate_all(sum(Ports), ( spent(Source, _, _, Ports) ; spent(_, Source, _, Ports) ), Calls),
    predicate_clauses(Predicate, Clauses),
    length(Clauses, Count),
    threshold(calls_a_clause, Each),
    threshold(busy_calls, Least),
    Calls >= max(Least, Each * Count).

%!  is_brief(+Predicate, +Counted, +Ports) is semidet.
%
%   Predicate was called often, and its calls took fewer than Ports on average.
%   Counted is `outer`, or `all` to count its recursive calls too.

is_brief(Predicate, Counted, Ports) :-
    worked(Predicate, Outer, Work),
    ( Counted == all -> ran(Predicate, Calls) ; Calls = Outer ),
    threshold(busy_calls, Least),
    Calls >= Least,
    Work < Calls * Ports.
