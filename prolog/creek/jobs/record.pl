:- module(creek_record,
          [ record_calls/2              % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module('../analysis/call_graph').
:- use_module('../analysis/sites').
:- use_module('../analysis/versions').
:- use_module('../control/trials').
:- use_module('../emit/printing').
:- use_module('../program/graphs').
:- use_module('../program/loader').
:- use_module('../program/predicates').
:- use_module(job).
:- use_module(new_queries).
:- use_module(samples).

/** <module> The Prolog half of `creek record` */

:- dynamic call_made/2.                 % Predicate, Call
:- public recording/4.

most_calls(20_000).

%!  record_calls(+Request:dict, -Reply:dict) is det.
%
%   Runs Request.goal once. Reply has the distinct calls that it made to the
%   chosen predicates, and names those whose callers could see their order.

record_calls(Request, _{queries:Texts, keep_order:Ordered, succeeded:Succeeded}) :-
    maplist(atom_string, Arguments, Request.arguments),
    set_prolog_flag(argv, Arguments),
    open_program(Request),
    main_module(Module),
    forall(member(File, Request.load), load_beside(File)),
    user_term(Request.goal, Goal, Names),
    chosen(Request.predicates, Chosen),
    order_seen(Module, Goal, Chosen, Seen),
    trie_new(Distinct),
    forall(member(Predicate, Chosen), wrap(Predicate, Distinct)),
    run_sample(Request.time_limit, query(Module:Goal, typed, Names),
               catch(( Module:Goal -> Succeeded = true ; Succeeded = false ),
                     error(creek_halt, _),
                     Succeeded = true)),
    findall(Text, ( member(Predicate, Chosen), call_text(Predicate, Request.limit, Text) ), Texts),
    findall(Text,
            ( member(Predicate, Seen),
              once(call_made(Predicate, _)),
              Predicate = _:Indicator,
              clause_text(Module, (:- keep_order(Indicator)), [], Text)
            ),
            Ordered).

% With no choice made, the calls that pass from the rest into the pure core.
chosen([], Chosen) :-
    !,
    findall(Predicate,
            ( program_predicate(Predicate), copyable(Predicate), predicate_effect(Predicate, none) ),
            Chosen).
chosen(Texts, Chosen) :-
    maplist(named_predicate, Texts, Chosen).

wrap(Predicate, Distinct) :-
    predicate_head(Predicate, Module:Head),
    wrap_predicate(Module:Head, recording, Wrapped,
                   creek_record:recording(Predicate, Head, Distinct, Wrapped)).

% A call from inside a recorded one is part of that one.
recording(Predicate, Call, Distinct, Wrapped) :-
    (   nb_current(creek_recording, true)
    ->  call(Wrapped)
    ;   (   get_flag(creek_calls_made, Count),
            most_calls(Most),
            Count < Most,
            writable(Call),
            trie_insert(Distinct, Predicate-Call, true)
        ->  flag(creek_calls_made, _, Count + 1),
            assertz(call_made(Predicate, Call))
        ;   true
        ),
        b_setval(creek_recording, true),
        call(Wrapped),
        b_setval(creek_recording, false)
    ).

call_text(Predicate, Limit, Text) :-
    findall(Call, call_made(Predicate, Call), All),
    thinned(Limit, All, Calls),
    member(Call, Calls),
    visible_call(Predicate, Call, Query),
    main_module(Module),
    clause_text(Module, Query, [], Text).

% Only a caller that is shown to want every answer, in any order, cannot see it.
order_seen(Module, Goal, Chosen, Seen) :-
    findall(Callee, goal_callee(Module, Goal, Callee), Roots),
    reachable(Roots, callee, Callers),
    phrase(carve_query(Module, Goal, [], ordered, _), Pieces),
    findall(Call, piece_call(Pieces, Call), Starts),
    reachable(Starts, version_call, Calls),
    findall(Predicate,
            ( member(Predicate, Chosen),
              \+ ( memberchk(Predicate-bag, Calls),
                   \+ ( member(Predicate-Context, Calls), Context \== bag ),
                   \+ hidden_call(Module, Goal, Callers, Predicate)
                 )
            ),
            Seen).

version_call(Predicate-Context, Call) :-
    version_clauses(Predicate, Context, _, Pieces),
    piece_call(Pieces, Call).

piece_call(Pieces, Call) :-
    member(Piece, Pieces),
    (   Piece = site(_, Site)
    ->  phrase(site_as_written(Site, _), Inner),
        piece_call(Inner, Call)
    ;   piece_callee(Piece, Predicate, Context),
        Call = Predicate-Context
    ).

hidden_call(Module, Goal, Callers, Predicate) :-
    (   goal_use(Module, Goal, use(Target, _, true))
    ;   member(Caller, Callers),
        predicate_use(Caller, use(Target, _, Hidden)),
        ( Hidden == true ; \+ copyable(Caller) )
    ),
    memberchk(Target, [unknown, predicate(Predicate)]).
