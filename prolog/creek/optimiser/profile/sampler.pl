:- module(creek_sampler,
          [ sampling/3,                 % +Predicates, +Scope, :Goal
            sample_call/2,              % ?Predicate, -Call
            too_large/1                 % ?Predicate
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(prolog_wrap), [unwrap_predicate/2, wrap_predicate/4]).
:- use_module('../ir/predicates', [predicate_head/2]).
:- use_module('../limits', [threshold/2]).
:- set_prolog_flag(optimise, true).

/** <module> Keeping some of the calls of a real run, at a bounded cost

    ?- sampling([user:route/3], each, main), sample_call(user:route/3, Call).
    Call = route(quay, _, _) .

A wrapper keeps each of a predicate's first calls, and then ever fewer. It takes itself
away when it has seen or stored enough, and the predicate then runs at full speed.
*/

:- meta_predicate sampling(+, +, 0).
:- public entered/4.

%!  sample_call(?Predicate, -Call) is nondet.
%!  too_large(?Predicate) is nondet.
%
%   Not one call of Predicate could be kept, because of its size.

:- dynamic sample_call/2, too_large/1.

%!  sampling(+Predicates:list, +Scope, :Goal) is semidet.
%
%   Runs Goal. With Scope outermost(Count), it keeps at least Count calls of a predicate if there
%   are so many, and none from within another. With `each`, it only passes over recursive ones.

sampling(Predicates, Scope, Goal) :-
    trie_new(Counts),
    threshold(all_sampled_cells, Room),
    trie_insert(Counts, room, Room),
    setup_call_cleanup(maplist(wrap(Scope, Counts), Predicates),
                       once(Goal),
                       maplist(unwrap, Predicates)).

wrap(Scope, Counts, Predicate) :-
    predicate_head(Predicate, Module:Head),
    threshold(watched_calls, Most),
    threshold(sampled_cells, Cells),
    (   Scope = outermost(Dense)
    ->  Inside = true,
        Calls = Most
    ;   Dense-Inside = 4-Predicate,
        Calls is Most // 10
    ),
    trie_insert(Counts, Predicate, left(Calls, Cells, 0, 0)),
    wrap_predicate(Module:Head, creek_sampler, Wrapped,
                   ( creek_sampler:entered(watch(Predicate, Inside, Dense), Head, Counts, Outer),
                     Wrapped,
                     b_setval(creek_sampler, Outer)
                   )).

unwrap(Predicate) :-
    ignore(unwrap_predicate(Predicate, creek_sampler)).

entered(watch(Predicate, Inside, Dense), Call, Counts, Outer) :-
    ( nb_current(creek_sampler, Outer) -> true ; Outer = [] ),
    b_setval(creek_sampler, Inside),
    (   thread_self(main)
    ->  trie_lookup(Counts, Predicate, left(Calls0, Cells0, Seen0, Next0)),
        Calls is Calls0 - 1,
        (   Outer == Inside
        ->  Cells-Seen-Next = Cells0-Seen0-Next0
        ;   Seen is Seen0 + 1,
            (   Seen > Next0
            ->  keep(Predicate, Call, Counts, Cells0, Cells),
                Next is Seen + Seen // Dense
            ;   Cells-Next = Cells0-Next0
            )
        ),
        trie_delete(Counts, Predicate, _),
        trie_insert(Counts, Predicate, left(Calls, Cells, Seen, Next)),
        ( Calls > 0, Cells > 0 -> true ; unwrap(Predicate) )
    ;   true
    ).

% However many predicates pass a long list along, each call leaves room for the others.
keep(Predicate, Call, Counts, Room, Left) :-
    trie_lookup(Counts, room, Shared),
    Most is min(Room, max(1000, Shared // 8)),
    (   '$term_size'(Call, Most, Size)
    ->  Left is Room - Size,
        Rest is Shared - Size,
        trie_update(Counts, room, Rest),
        (   term_attvars(Call, []),
            acyclic_term(Call)
        ->  assertz(sample_call(Predicate, Call))
        ;   true
        )
    ;   Left = 0,
        ( sample_call(Predicate, _) -> true ; assertz(too_large(Predicate)) )
    ).
