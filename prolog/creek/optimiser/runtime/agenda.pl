:- module(creek_runtime_agenda,
          [ resume_agenda/3,            % +State, +Due, -Outcome
            agenda_fits/1               % +State
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).

/** <module> A learned search, as an agenda of steps

Search is search(way(Order, Enough), Table, Lead, Written, Scored, Next, Bind, Given, Key), whose
closures search/clauses.pl writes. A step is a copy of what one clause binds up to its recursive
call, so it can wait on the agenda. Only the steps of an answer are unified with their calls,
which gives just the bindings of the written clauses.

  - Order is a priority: `depth_first`, restarts(Noise), discrepancies(CreditForAStep) or
    best_first(CostOfAStep).
  - Enough says which step is taken at once, before its siblings are even made: `none`, one that
    scores at_most(Score), or one that gains(Points) on the step before.
  - Table is `none`, `calls` for all of a call that matters, or else a hash of what seems to:
    `states`, or `sets` where the order of a list does not.
*/

%!  resume_agenda(+State, +Due, -Outcome) is semidet.
%
%   Works until the count of inferences passes Due. State is start(Search, Trie, Call, Then) or
%   that of paused(State). The other outcomes are found(Node), `none` and `unsure`.
%   Fails if a call is less bound than the clauses for its steps assume.

resume_agenda(start(Search, Trie, Call, Then), Due, Outcome) :-
    term_attvars(Call-Then, []),
    Search = search(_, Table, _, _, _, _, _, Prepare, _),
    call(Prepare, Call, Given),
    ( ( Table == none ; Table == calls ) -> Exhausted = none ; Exhausted = unsure ),
    start_round(run(Search, Trie, Given, Call, Then, 1, Exhausted), Due, Outcome).
resume_agenda(agenda(Queue, DeadEnds, Run), Due, Outcome) :-
    work_agenda(Queue, DeadEnds, Run, Due, Outcome).

%!  agenda_fits(+State) is semidet.
%
%   The agenda and its table take under 64 MB.

agenda_fits(start(Search, Trie, _, _)) :-
    agenda_fits(agenda([], 0, run(Search, Trie))).
agenda_fits(agenda(Queue, _, Run)) :-
    arg(2, Run, Trie),
    ( Trie == none -> Nodes = 0 ; trie_property(Trie, node_count(Nodes)) ),
    Cells is (64_000_000 - 100 * Nodes) // 16,
    Cells > 0,
    '$term_size'(Queue, Cells, _).

start_round(Run, Due, Outcome) :-
    Run = run(Search, _, _, Call, _, Round, _),
    ( arg(1, Search, way(restarts(_), _)) -> DeadEnds is 4 * Round ; DeadEnds = -1 ),
    expand_node(node(Call, none, none), -1_000_000_000, 0, 0, [], DeadEnds, Run, Due, Outcome).

work_agenda([], _, run(_, _, _, _, _, _, Outcome), _, Outcome).
work_agenda(queue(Priority, Steps, Parent, Depth, Queues), DeadEnds, Run, Due, Outcome) :-
    (   DeadEnds == 0
    ->  arg(6, Run, Round),
        Again is Round + 1,
        having_skipped(Run, Again, Restarted),
        start_round(Restarted, Due, Outcome)
    ;   meld_queues(Queues, Queue),
        take_step(Steps, Priority, Parent, Depth, Queue, DeadEnds, Run, Due, Outcome)
    ).

take_step(Steps, Priority, Parent, Depth, Queue, DeadEnds, Run, Due, Outcome) :-
    statistics(inferences, Now),
    Steps = [Score-Step|Others],
    Parent = node(Above, _, _),
    Run = run(Search, _, Given, Root, Then, Round, _),
    Search = search(way(Order, _), _, _, _, Scored, Next, Bind, _, _),
    (   Now > Due
    ->  meld_two(Queue, queue(Priority, Steps, Parent, Depth, []), Whole),
        Outcome = paused(agenda(Whole, DeadEnds, Run))
    ;   Step = all_but(Taken)
    ->  findall(Pair, call(Scored, Above, Given, -3_000_000_000, Pair), All),
        all_but(All, Taken, Unranked),
        keysort(Unranked, Ranked),
        enqueue_steps(Ranked, Order, Priority, Score, Parent, Depth, Queue, Rest),
        work_agenda(Rest, DeadEnds, Run, Due, Outcome)
    ;   Later is Priority + 100,
        enqueue_steps(Others, Order, Later, Score, Parent, Depth, Queue, Rest),
        call(Next, Step, Above, Call),
        Node = node(Call, Step, Parent),
        (   Call \== []
        ->  expand_node(Node, Score, Priority, Depth, Rest, DeadEnds, Run, Due, Outcome)
        ;   bind_steps(Node, Bind),
            call(Then)
        ->  term_attvars(Root-Then, []),
            Outcome = found(Node)
        ;   Fewer is DeadEnds - 1,
            having_skipped(Run, Round, Doubting),
            work_agenda(Rest, Fewer, Doubting, Due, Outcome)
        )
    ).

% Once a call in the table may have an answer, an empty agenda proves nothing.
having_skipped(run(Search, Trie, Given, Root, Then, _, _), Round,
               run(Search, Trie, Given, Root, Then, Round, Exhausted)) :-
    ( Trie == none -> Exhausted = none ; Exhausted = unsure ).

all_but([Pair|Pairs], Taken, Others) :-
    (   Pair = Score-_,
        Score == Taken
    ->  Others = Pairs
    ;   Others = [Pair|More],
        all_but(Pairs, Taken, More)
    ).

expand_node(Node, Before, Priority, Depth, Queue, DeadEnds, Run, Due, Outcome) :-
    Node = node(Call, _, _),
    Run = run(Search, Trie, Given, _, _, Round, _),
    Search = search(way(Order, Enough), Table, _, _, Scored, _, _, _, Key),
    (   ( Enough == none ; Round > 1 )
    ->  Good = -2_000_000_000
    ;   Enough = gains(Points)
    ->  Good is Before - Points
    ;   Enough = at_most(Good)
    ),
    (   ( Table == none -> true ; first_visit(Table, Key, Trie, Call, Depth) ),
        (   DeadEnds == -1,
            Order \= best_first(_)
        ->  best_step(Scored, Call, Given, Good, Sorted)
        ;   findall(Pair, call(Scored, Call, Given, Good, Pair), Pairs),
            keysort(Pairs, Sorted)
        ),
        Sorted = [Best-Step|_]
    ->  (   Best =< Good
        ->  Ranked = [Best-Step, Best-all_but(Best)]
        ;   Round > 1
        ->  Order = restarts(Noise),
            Seed is Round * 7919 + Depth * 104_729,
            shake_scores(Pairs, Noise, Seed, Shaken),
            keysort(Shaken, Ranked)
        ;   Ranked = Sorted
        ),
        Deeper is Depth + 1,
        (   Order = best_first(Cost)
        ->  Own is Best + Cost * Deeper
        ;   Order = discrepancies(Credit)
        ->  Own is Priority - Credit
        ;   Own is -Deeper
        ),
        (   Queue = queue(Rival, _, _, _, _),
            Rival < Own
        ->  meld_two(Queue, queue(Own, Ranked, Node, Deeper, []), Longer),
            work_agenda(Longer, DeadEnds, Run, Due, Outcome)
        ;   take_step(Ranked, Own, Node, Deeper, Queue, DeadEnds, Run, Due, Outcome)
        )
    ;   Fewer is DeadEnds - 1,
        work_agenda(Queue, Fewer, Run, Due, Outcome)
    ).

% Until the first dead end, the other steps may never be needed, so they are not copied.
best_step(Scored, Call, Given, Good, Ranked) :-
    Found = found(none, none, none),
    (   call(Scored, Call, Given, Good, Score-Step),
        Found = found(Best, _, Second),
        (   ( Best == none ; Score < Best )
        ->  nb_setarg(1, Found, Score),
            nb_setarg(2, Found, Step),
            nb_setarg(3, Found, Best)
        ;   ( Second == none ; Score < Second )
        ->  nb_setarg(3, Found, Score)
        ),
        fail
    ;   Found = found(Best, Step, Second),
        Best \== none,
        ( Second == none -> Ranked = [Best-Step] ; Ranked = [Best-Step, Second-all_but(Best)] )
    ).

% A shorter way to a state may leave more of a depth limit. Either hash has only 24 bits, so
% among a few thousand states two would share it.
first_visit(Table, Key, Trie, Call, Depth) :-
    ( call(Key, Call, State) -> true ; State = Call ),
    (   Table == calls
    ->  trie_insert(Trie, State)
    ;   term_hash(State, Low),
        (   var(Low)
        ->  variant_sha1(State, Hash)
        ;   variant_hash(State, High),
            Hash is (High << 24) + Low
        ),
        ( trie_lookup(Trie, Hash, Before) -> Depth < Before ; true ),
        trie_update(Trie, Hash, Depth)
    ).

% The program's own random numbers are left alone.
shake_scores([], _, _, []).
shake_scores([Score-Step|Pairs], Noise, Seed0, [Shaken-Step|More]) :-
    Seed is (Seed0 * Seed0 + 12_345) mod 1_000_003,
    Shaken is Score + Seed mod Noise,
    shake_scores(Pairs, Noise, Seed, More).

bind_steps(node(_, Step, Parent), Bind) :-
    (   Parent = node(Call, _, _)
    ->  bind_steps(Parent, Bind),
        call(Bind, Step, Call)
    ;   true
    ).

% The agenda is a pairing heap. Siblings share one entry, under the priority of the best. A
% discrepancy costs more, the worse it scores than the sibling before, whose score is Rival.
enqueue_steps([], _, _, _, _, _, Queue, Queue).
enqueue_steps([Best|Others], Order, Regret, Rival, Parent, Depth, Old, Queue) :-
    Best = Score-_,
    (   Order = best_first(Cost)
    ->  Priority is Score + Cost * Depth
    ;   Order = discrepancies(_)
    ->  Priority is Regret + max(0, min(Score - Rival, 1000))
    ;   Priority is -Depth
    ),
    meld_two(Old, queue(Priority, [Best|Others], Parent, Depth, []), Queue).

meld_two(Old, New, Queue) :-
    (   Old = queue(OldPriority, OldSteps, OldParent, OldDepth, OldQueues)
    ->  New = queue(Priority, Steps, Parent, Depth, Queues),
        (   Priority =< OldPriority
        ->  Queue = queue(Priority, Steps, Parent, Depth, [Old|Queues])
        ;   Queue = queue(OldPriority, OldSteps, OldParent, OldDepth, [New|OldQueues])
        )
    ;   Queue = New
    ).

meld_queues([], []).
meld_queues([First|Queues], Queue) :-
    (   Queues = [Second|Others]
    ->  meld_two(Second, First, Pair),
        meld_queues(Others, Rest),
        meld_two(Rest, Pair, Queue)
    ;   Queue = First
    ).
