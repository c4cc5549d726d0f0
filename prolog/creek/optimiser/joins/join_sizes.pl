:- module(creek_join_sizes,
          [ lookup_sizes/4,             % +Lookup, +Table, -Fanouts, -Share
            fanout/5                    % +Fanouts, +Columns, +Bound, -Mean, -Peak
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [clumped/2]).
:- use_module(library(terms), [term_hash/2]).
:- use_module('../analysis/facts', [table_size/2]).
:- use_module('../cache', [memo/3, recall/2, remember/2]).
:- use_module('../ir/predicates', [predicate_head/2]).
:- use_module('../limits', [threshold/2]).
:- use_module('../runtime/order', [count/3]).
:- set_prolog_flag(optimise, true).

/** <module> How many answers a lookup has, from counts that later joins share

A lookup is expected to have the answers that its bound variables leave of the
table, times the share of the table that has its constants.
*/

%!  lookup_sizes(+Lookup, +Table, -Fanouts, -Share:float) is semidet.
%
%   Fails if Table is too large to count.

lookup_sizes(Lookup, Table, Fanouts, Share) :-
    (   recall(lookups, Lookups),
        trie_lookup(Lookups, Lookup, Known)
    ->  Known = Fanouts-Share
    ;   memo(fanouts(Table), Fanouts-Size, new_fanouts(Table, Fanouts, Size)),
        Counts = counts(0),
        \+ ( Lookup, count(1, Counts, _), fail ),
        arg(1, Counts, Count),
        Share is (Count + 0.01) / Size,
        (   Count > 8                   % Fewer are quick to count again.
        ->  lookups_with_room(Lookups),
            added(Lookups, Lookup, Fanouts-Share)
        ;   true
        )
    ).

% Fanouts is a trie from a mask of given columns to Mean-Peak.
new_fanouts(Table, Fanouts, Size) :-
    table_size(Table, Rows),
    threshold(counted_rows, Largest),
    Rows =< Largest,
    Size is Rows + 0.01,
    trie_new(Fanouts),
    trie_insert(Fanouts, (table), Table),
    trie_insert(Fanouts, 0, Size-0).

lookups_with_room(Lookups) :-
    (   recall(lookups, Lookups),
        trie_property(Lookups, value_count(Count)),
        threshold(cached_lookups, Most),
        Count < Most
    ->  true
    ;   trie_new(Lookups),
        remember(lookups, Lookups)
    ).

% No value is ever replaced, so other threads may read without the lock.
added(Trie, Key, Value) :-
    with_mutex(creek_cache, ( trie_lookup(Trie, Key, _) -> true ; trie_insert(Trie, Key, Value) )).

%!  fanout(+Fanouts, +Columns:list, +Bound, -Mean:float, -Peak:integer) is det.
%
%   A call that has a row's values in the Columns that are Bound has Mean answers.
%   Peak is the most that one has if that is far more, and otherwise 0.

fanout(Fanouts, Columns, Bound, Mean, Peak) :-
    given(Columns, Bound, 0, Given),
    (   trie_lookup(Fanouts, Given, Known)
    ->  Known = Mean-Peak
    ;   trie_lookup(Fanouts, (table), Table),
        counted_fanout(Table, Given, Mean, Peak),
        added(Fanouts, Given, Mean-Peak)
    ).

given([], _, Given, Given).
given([Column|Columns], Bound, Given0, Given) :-
    Given1 is 2 * Given0 + sign(Column /\ Bound),
    given(Columns, Bound, Given1, Given).

counted_fanout(Table, Given, Mean, Peak) :-
    predicate_head(Table, Module:Row),
    Row =.. [_|Values],
    length(Values, Arity),
    foldl(key_value(Given), Values, Arity-Key, _-[]),
    findall(Hash, ( Module:Row, term_hash(Key, Hash) ), Hashes),
    msort(Hashes, Sorted),
    clumped(Sorted, Groups),
    foldl(add_group, Groups, sums(0.01, 0.01, 0), sums(Rows, Squares, Most)),
    Mean is Squares / Rows,
    length(Groups, Count),
    ( Most * Count > 8 * Rows -> Peak = Most ; Peak = 0 ).

key_value(Given, Value, Left-Key0, Place-Key) :-
    Place is Left - 1,
    ( getbit(Given, Place) =:= 1 -> Key0 = [Value|Key] ; Key0 = Key ).

add_group(_-Size, sums(Rows0, Squares0, Most0), sums(Rows, Squares, Most)) :-
    Rows is Rows0 + Size,
    Squares is Squares0 + Size * Size,
    Most is max(Most0, Size).
