:- module(creek_join_tables,
          [ lookup_sizes/4,             % +Lookup, +Table, -Fanouts, -Share
            fanout/4,                   % +Fanouts, +Columns, +Bound, -Answers
            narrowed/6                  % +Module, +Goal, +Share, +Calls, +Answers, -Code
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5]).
:- use_module('../analysis/facts').
:- use_module('../program/memo').
:- use_module('../program/predicates').
:- use_module(shadow).
:- use_module(trials).
:- set_prolog_flag(optimise, true).

/** <module> What one join learns of the facts, for the joins that follow

A lookup is expected to have the answers that its bound variables leave of the
table, times the share of the table that has its constants.
*/

sample_rows(32).
most_scanned(20_000).
most_counted(5000).
most_lookups(10_000).
most_narrowed_rows(200_000).

%!  lookup_sizes(+Lookup, +Table, -Fanouts, -Share:float) is det.

lookup_sizes(Lookup, Table, Fanouts, Share) :-
    (   recall(lookups, Lookups),
        trie_lookup(Lookups, Lookup, Known)
    ->  Known = Fanouts-Share
    ;   memo(fanouts(Table), Fanouts-Size, new_fanouts(Table, Fanouts, Size)),
        counted(Lookup, Count),
        share(Lookup, Count, Size, Share),
        (   Count > 8                   % Fewer are quick to count again.
        ->  lookups_with_room(Lookups),
            trie_update(Lookups, Lookup, Fanouts-Share)
        ;   true
        )
    ).

% Fanouts is a trie from a mask of given columns to the answers of such a call.
new_fanouts(Table, Fanouts, Size) :-
    table_size(Table, Rows),
    Size is Rows + 0.01,
    trie_new(Fanouts),
    trie_insert(Fanouts, (table), Table),
    trie_insert(Fanouts, 0, Size).

share(_:Goal, Count, Size, Share) :-
    (   \+ most_counted(Count)
    ->  Share is (Count + 0.01) / Size
    ;   arg(_, Goal, Constant),
        nonvar(Constant)
    ->  Share is sqrt(Count / Size)     % Somewhere between that and all.
    ;   Share = 1.0
    ).

lookups_with_room(Lookups) :-
    (   recall(lookups, Lookups),
        trie_property(Lookups, value_count(Count)),
        most_lookups(Most),
        Count < Most
    ->  true
    ;   trie_new(Lookups),
        remember(lookups, Lookups)
    ).

%!  fanout(+Fanouts, +Columns:list, +Bound, -Answers:float) is det.
%
%   The mean Answers of a call that has a row's values in the Columns that are Bound.

fanout(Fanouts, Columns, Bound, Answers) :-
    given(Columns, Bound, 0, Given),
    (   trie_lookup(Fanouts, Given, Known)
    ->  Answers = Known
    ;   trie_lookup(Fanouts, (table), Table),
        sampled_fanout(Table, Given, Answers),
        trie_update(Fanouts, Given, Answers)
    ).

given([], _, Given, Given).
given([Column|Columns], Bound, Given0, Given) :-
    Given1 is 2 * Given0 + sign(Column /\ Bound),
    given(Columns, Bound, Given1, Given).

sampled_fanout(Table, Given, Answers) :-
    predicate_head(Table, Module:Head),
    sample_rows(Count),
    most_scanned(Scanned),
    memo(sample_rows(Table), Rows,
         ( findnsols(Scanned, Head, Module:Head, Front), thinned(Count, Front, Rows) )),
    foldl(matches(Module, Given), Rows, Counts, 0.01, Sum),
    length(Counts, Calls),
    Answers is Sum / max(1, Calls).

matches(Module, Given, Row, Count, Sum0, Sum) :-
    Row =.. [Name|Values],
    length(Values, Arity),
    foldl(kept(Given), Values, Arguments, Arity, _),
    Goal =.. [Name|Arguments],
    counted(Module:Goal, Count),
    Sum is Sum0 + Count.

kept(Given, Value, Argument, Left, Place) :-
    Place is Left - 1,
    ( getbit(Given, Place) =:= 1 -> Argument = Value ; true ).

counted(Goal, Count) :-
    most_counted(Most),
    Counts = counts(0),
    ignore(\+ ( Goal, count(1, Counts, Most) )),
    arg(1, Counts, Count).

%!  narrowed(+Module, +Goal, +Share, +Calls, +Answers, -Code) is det.
%
%   Goal will be called Calls times, for Answers each. If Prolog's index leaves it many
%   rows that lack its constants, Code reads a view of the others. That is built once
%   passing over rows has cost as much.

narrowed(Module, Goal, Share, Calls, Answers, Code) :-
    Passed is Answers / Share - Answers,
    (   Passed > 4,
        Calls >= 8,
        narrowing(Module:Goal, Calls * Passed, Name)
    ->  term_variables(Goal, Arguments),
        Row =.. [Name|Arguments],
        Code = creek_code:Row
    ;   Code = Goal
    ).

narrowing(Lookup, Passed, Name) :-
    (   recall(narrowing(Lookup), State)
    ->  true
    ;   counted(Lookup, Count),
        State = rows(Count, 0)
    ),
    (   State = view(Name)
    ->  true
    ;   State = rows(Size, Before),
        ( recall(narrowed_rows, Stored) -> true ; Stored = 0 ),
        Total is Stored + Size + 50,
        most_narrowed_rows(Most),
        Total =< Most,
        \+ most_counted(Size),
        Wasted is Before + Passed,
        (   Wasted > 10 * Size + 500
        ->  term_variables(Lookup, Row),
            fill_pieces(none, [view(_:View, view(Row, 0, Lookup, Size), Row)]),
            functor(View, Name, _),
            remember(narrowing(Lookup), view(Name)),
            remember(narrowed_rows, Total)
        ;   remember(narrowing(Lookup), rows(Size, Wasted)),
            Grown is Stored + 1,
            remember(narrowed_rows, Grown),
            fail
        )
    ).
