:- module(creek_runtime_live_rows,
          [ live_row/5                  % ?Row, ?Node, +Back, +Start, +Tables
          ]).
:- set_module(base(system)).
:- use_module(library(lists), []).
:- use_module(library(pairs), []).
:- use_module(checks, [facts_stamps/2, stamp/2]).
:- use_module(order, [count/3, new_counter/1]).

/** <module> The rows from which a walk can reach its target, for passes/predicates/bound_end.pl */

:- dynamic(rows_by_node/3).             % Key, Stamp, Trie
:- volatile(rows_by_node/3).

%!  live_row(?Row, ?Node, +Back, +Start, +Tables:list) is nondet.
%
%   As Row, in the same order, but it may skip a row unless call(Back, From, To) leads from
%   Start to row(Node). That holds only while the dynamic Tables stay as they are. The first
%   few rows come unasked, since a caller may want no more.

live_row(Row, Node, Back, Start, Tables) :-
    ( facts_stamps(Tables, Stamps) -> true ; Stamps = unknown ),
    new_counter(Counter),
    copy_term(Row, Plain),
    Plain,
    (   count(1, Counter, 17),
        facts_stamps(Tables, Stamps),
        numbered_by_node(Row, Node, Rows)
    ->  !,
        trie_new(Live),
        walked_back([Start], Back, Live),
        findall(Numbered,
                ( trie_gen(Live, row(Node)), trie_lookup(Rows, Node, Own),
                  lists:member(Numbered, Own) ),
                Found),
        trie_destroy(Live),
        rows_after(16, Found, Sorted),
        next_live_row(Sorted, 16, Rows, Tables, Stamps, Row)
    ;   Row = Plain
    ).

numbered_by_node(Row, Node, Rows) :-
    stamp(Row, Stamp),
    variant_sha1(Node-Row, Key),
    (   rows_by_node(Key, Stamp, Rows)
    ->  true
    ;   predicate_property(Row, number_of_clauses(Count)),
        Count =< 300_000,               % about 60 MB
        new_counter(Counter),
        findall(Node-(Number-Row), ( Row, count(1, Counter, Number) ), All),
        keysort(All, Sorted),
        pairs:group_pairs_by_key(Sorted, Groups),
        trie_new(Rows),
        forall(lists:member(Node-Own, Groups), trie_insert(Rows, Node, Own)),
        retractall(rows_by_node(Key, _, _)),
        assertz(rows_by_node(Key, Stamp, Rows))
    ).

walked_back([], _, _).
walked_back([From|Others], Back, Live) :-
    findall(To, ( call(Back, From, To), trie_insert(Live, To) ), Next, Others),
    walked_back(Next, Back, Live).

rows_after(Last, Numbered, Sorted) :-
    findall(Number-Row, ( lists:member(Number-Row, Numbered), Number > Last ), Later),
    keysort(Later, Sorted).

next_live_row(Live, Last, Rows, Tables, Stamps, Row) :-
    (   facts_stamps(Tables, Stamps)
    ->  Live = [Number-Next|Later],
        ( Row = Next ; next_live_row(Later, Number, Rows, Tables, Stamps, Row) )
    ;   findall(Numbered, ( trie_gen(Rows, _, Own), lists:member(Numbered, Own) ), All),
        rows_after(Last, All, Sorted),
        lists:member(_-Row, Sorted)
    ).
