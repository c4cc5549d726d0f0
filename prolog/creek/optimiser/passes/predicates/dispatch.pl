:- module(creek_dispatch,
          [ dispatched/2                % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../../analysis/effects', [may_redefine/2]).
:- use_module('../../analysis/exposure', [strictest_context/2]).
:- use_module('../../analysis/first_keys', [clause_keys/4, key_kind/2, place_key/4]).
:- use_module('../../analysis/types', [wakes_nothing/3]).
:- use_module('../../cache', [recall/2, remember/2]).
:- use_module('../../ir/goals', [conjunction/2, renamed/3]).
:- use_module('../../ir/predicates',
              [ new_predicate/4, predicate_clauses/2, predicate_head/2, source_predicate/2, tabled/1
              ]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../../profile/profile', [repays_copy/1]).
:- use_module('../../profile/sampler', [sample_call/2]).

/** <module> Indexing clauses on what tells them apart, such as their first terminal

    token(T, S0, S) :- ( S0 = [K|_] -> token_3__by_key(K, T, S0, S) ; token_3__in_turn(T, S0, S) ).
    token_3__by_key(0'i, key(Word), S0, S) :- keyword(Word, S0, S).

Each clause is repeated for each key that it can accept, so their order and cuts stay.
A call whose key is unbound tries them all in turn. Leading clauses that accept any key
stay where they are.
*/

%!  dispatched(+Predicate, -Rewrite) is semidet.

dispatched(Predicate, rewrite(_, Predicate, Definitions, Assumptions)) :-
    \+ recall(tried_in_turn(Predicate), _),
    repays_copy(Predicate),
    predicate_clauses(Predicate, Clauses),
    Clauses = [clause(_, (:-), _, _), _|_],
    length(Clauses, Count),
    threshold(keyed_clauses, Most),
    Count =< Most,
    \+ tabled(Predicate),
    \+ strictest_context(Predicate, exact),
    samples(Predicate, Calls),
    findall(Saving-(Where-Found), placed(Predicate, Clauses, Calls, Where, Found, Saving), Options),
    sort(1, @>=, Options, [Best-(Place-Findings)|_]),
    threshold(skipped_calls, Least),
    Best > Least,
    once(( append(Unkeyed, [First|Later], Findings), \+ memberchk(any, First) )),
    same_length(Unkeyed, Leading),
    append(Leading, Others, Clauses),
    dispatching(Predicate, Others, Place, [First|Later], Dispatch, Added),
    append(Leading, [Dispatch], Kept),
    Definitions = [define(Predicate, Kept)|Added],
    findall(rules(Read), ( member(Own, Findings), member(read(Read, _), Own) ), All),
    sort(All, Assumptions).

% A copy that keeps the arguments of its source has much the same calls.
samples(Predicate, Calls) :-
    source_predicate(Predicate, Source),
    Predicate = _:_/Arity,
    Source = _:_/Arity,
    findall(Call, sample_call(Source, Call), Calls),
    Calls \== [].

placed(Predicate, Clauses, Calls, Place, Findings, Saving) :-
    Predicate = _:_/Arity,
    between(1, Arity, Position),
    member(Place, [first_of(Position), argument(Position)]),
    convlist(call_key(Place), Calls, Keys),
    length(Keys, Keyed),
    length(Calls, Count),
    2 * Keyed > Count,
    predicate_head(Predicate, Module:Head),
    ( may_redefine(Module, Head) -> Follow = false ; Follow = true ),
    maplist(clause_keys(Place, Follow), Clauses, Findings),
    aggregate_all(count, ( member(Own, Findings), accepted(Own, _) ), Size),
    threshold(keyed_clauses, Most),
    Size =< Most,
    bound_positions(Findings, Positions),
    aggregate_all(sum(Steps),
                  ( member(Call, Calls),
                    call_key(Place, Call, Kind),
                    \+ ( member(Bound, Positions), arg(Bound, Call, Value), compound(Value) ),
                    skipped_calls(Findings, Kind, Steps)
                  ),
                  Total),
    Saving is Total / Count.

call_key(Place, Call, Kind) :-
    place_key(Place, Call, Key, _),
    nonvar(Key),
    key_kind(Key, Kind).

accepted(Findings, Key) :-
    (   memberchk(any, Findings)
    ->  true
    ;   member(key(Kind), Findings),
        ( Kind = Name/Arity -> compound_name_arity(Key, Name, Arity) ; Kind = constant(Key) )
    ).

bound_positions(Findings, Positions) :-
    findall(Position,
            ( member(Own, Findings), \+ memberchk(any, Own), member(binds(Position), Own) ),
            All),
    sort(All, Positions).

% The first clause that names the key likely gives the answer, and so does the last that may run.
skipped_calls(Findings, Kind, Steps) :-
    (   append(Tried, [Own|Later], Findings),
        (   memberchk(key(Kind), Own)
        ;   memberchk(any, Own),
            \+ ( member(Other, Later), runs_for(Kind, Other) )
        )
    ->  true
    ;   Tried = Findings
    ),
    % Fusion passes over a head just as quickly.
    aggregate_all(count,
                  ( member(Passed, Tried), \+ runs_for(Kind, Passed), member(read(_, _), Passed) ),
                  Steps).

runs_for(Kind, Findings) :-
    ( memberchk(any, Findings) -> true ; memberchk(key(Kind), Findings) ).

dispatching(Predicate, Clauses, Place, Findings, Dispatch,
            [define(ByKey, Keyed), define(InTurn, Plain)]) :-
    Predicate = _:_/Arity,
    Wider is Arity + 1,
    new_predicate(Predicate, by_key, Wider, ByKey),
    new_predicate(Predicate, in_turn, Arity, InTurn),
    remember(tried_in_turn(InTurn), true),
    ByKey-InTurn = (_:KeyedName/_)-(_:PlainName/_),
    pairs_keys_values(Pairs, Clauses, Findings),
    findall(clause(New, Neck, Body, Origin),
            ( member(clause(Old, Neck, Body, Origin)-Own, Pairs),
              accepted(Own, Accepted),
              keyed(Old, KeyedName, Accepted, New)
            ),
            Keyed),
    Keyed \== [],
    findall(clause(New, Neck, Body, Origin),
            ( member(clause(Old, Neck, Body, Origin), Clauses), renamed(Old, PlainName, New) ),
            Plain),
    predicate_head(Predicate, _:Head),
    key_tests(Place, Head, Key, Tests),
    bound_positions(Findings, Positions),
    maplist(quiet_argument(Head), Positions, Quiet),
    append(Tests, Quiet, Guards),
    conjunction(Guards, Guard),
    keyed(Head, KeyedName, Key, Indexed),
    renamed(Head, PlainName, Unindexed),
    Made = origin(Predicate, 1, 0, ['Key' = Key]),
    Dispatch = clause(Head, (:-), (Guard -> Indexed ; Unindexed), Made).

keyed(Head, Name, Key, Keyed) :-
    Head =.. [_|Arguments],
    Keyed =.. [Name, Key|Arguments].

key_tests(argument(Position), Head, Key, [nonvar(Key)]) :-
    arg(Position, Head, Key).
key_tests(first_of(Position), Head, Key, [nonvar(List), List = [Key|_], nonvar(Key)]) :-
    arg(Position, Head, List).

quiet_argument(Head, Position, Test) :-
    arg(Position, Head, Argument),
    wakes_nothing(Argument, atomic(Argument), Test).
