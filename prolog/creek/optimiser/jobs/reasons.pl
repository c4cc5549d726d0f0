:- module(creek_reasons, []).
:- set_module(base(system)).

/** <module> Why a predicate stays as it is, in words */

:- multifile prolog:message//1.

prolog:message(creek(stays(Reason))) -->
    stays(Reason).

stays(kept) -->
    [ '--keep pins it' ].
stays(declared(tabled)) -->
    !,
    [ 'it is tabled with options, such as a mode or `subsumptive`, that change what it means' ].
stays(declared(none)) -->
    !,
    [ 'it is wrapped, or is declared to run in a special way' ].
stays(declared(Property)) -->
    [ 'it is declared ~w'-[Property] ].
stays(too_many_clauses(Most)) -->
    [ 'it has more than ~d clauses'-[Most] ].
stays(calls_undefined) -->
    [ 'it calls an undefined predicate, whose error would name a copy' ].
stays(matching_guard) -->
    [ 'a guard of its `=>` rules starts with `=`' ].
stays(inspected) -->
    [ 'the program may read its clauses' ].
stays(expanded) -->
    [ 'it comes from a term expansion' ].
stays(finds_own_file(Asks)) -->
    [ 'the program finds its own files with ~q, so only the main one can be copied'-[Asks] ].
stays(not_plainly_loaded) -->
    [ 'its file is nearly all facts, or no chain of plain directives loads it' ].
stays(caught) -->
    [ 'the program may catch the error that names it' ].
stays(too_long(Longest)) -->
    [ 'it has more than ~d goals in a row'-[Longest] ].
stays(effect(Kind, Name, File:Line, Through)) -->
    [ '~w at ~w:~d'-[Name, File, Line] ],
    (   { Through == [] }
    ->  []
    ;   { atomic_list_concat(Through, ', ', Path) },
        [ ', reached through ~w,'-[Path] ]
    ),
    effect(Kind).
stays(rejected(Pass, slower(Ratio))) -->
    [ 'with ~w, the run took ~2f times as long'-[Pass, Ratio] ].
stays(rejected(Pass, differs)) -->
    [ 'with ~w, the run did something else or did not end in time'-[Pass] ].
stays(rejected(Pass, unmeasured)) -->
    [ 'the run cannot be repeated to measure ~w'-[Pass] ].
stays(rejected(Pass, fault(error(Fault, _)))) -->
    [ 'CREEK met an error of its own in trying ~w: ~W'-[Pass, Fault, [max_depth(6)]] ].
stays(cut(File:Line)) -->
    [ 'the cut at ~w:~d keeps the first answer'-[File, Line] ].
stays(unmarked) -->
    [ '--marked-only moves only goals joined by &' ].
stays(not_met) -->
    [ 'the samples ran no goals of it that could move, or its callers have unfolded it' ].
stays(no_faster) -->
    [ 'no other order of its goals measured faster' ].
stays(seldom) -->
    [ 'it makes too few calls for a copy to pay' ].
stays(late) -->
    [ 'the budget ran out first' ].
stays(no_rewrite) -->
    [ 'no rewrite applies to it' ].
stays(fence(Why, Goal, File:Line)) -->
    [ '~w at ~w:~d '-[Goal, File, Line] ],
    fence(Why).
stays(catcher) -->
    [ 'it runs inside catch/3, so only tests that cannot raise an error move up' ].
stays(keep_order) -->
    [ 'its answers keep their order, so only tests move up (see --any-order)' ].
stays(order_seen) -->
    [ 'a caller may see the order of its answers, so only tests move up' ].
stays(seen_by(built_goal(Owner))) -->
    !,
    [ 'a goal built at run time in ~q may call it, so only tests move up'-[Owner] ].
stays(seen_by(Caller)) -->
    [ '~q calls it where the call cannot be redirected, so only tests move up'-[Caller] ].

effect(effect)    --> [ ' may have a side effect, so no goal moves past it' ].
effect(unknown)   --> [ ' could do anything, so no goal moves past it' ].
effect(undefined) --> [ ' could come to do anything, so no goal moves past it' ].
effect(dynamic)   --> [ ' is dynamic, so goals stay put wherever it may change between answers' ].

fence(instantiation) --> [ 'depends on how far its arguments are bound' ].
fence(unknown)       --> [ 'is too little known to move goals past it' ].
fence(waiting_goals) --> [ 'may wake constraints or unknown goals' ].
fence(assignment)    --> [ 'may handle a term that the program assigns to' ].
fence(caught_error)  --> [ 'may raise an error that the program catches' ].
fence(tabling)       --> [ 'is a tabled recursion that builds new terms' ].
