:- module(creek_keys,
          [ hashed_keys/2               % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module('../../runtime/keys', []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, max_member/2, member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(prolog_wrap), [unwrap_predicate/2, wrap_predicate/4]).
:- use_module('../../analysis/effects', [predicate_effects/2]).
:- use_module('../../analysis/exposure', [strictest_context/2]).
:- use_module('../../ir/bodies', [map_clause/3]).
:- use_module('../../ir/goals', [goal_form/3, renamed/3]).
:- use_module('../../ir/predicates',
              [new_predicate/4, predicate_clauses/2, predicate_head/2, written_predicate/1]).
:- use_module('../../limits', [share/2, threshold/2]).
:- use_module('../../profile/profile', [dearest_first/1, time_share/3]).
:- use_module('../../profile/rows', [thinned/3]).
:- use_module('../../profile/sampler', [sample_call/2]).
:- use_module('../../trials', [trial/2]).
:- use_module(users,
              [first_met_in/3, plain_dynamic_facts/2, pure_reader/2, rewritable/1, running_rule/1]).

/** <module> Hashing the compound keys of dynamic facts

SWI-Prolog indexes several arguments together, or inside one compound argument, but not
both: `cell(7, at(2, 3), Piece)` walks all the cells of board 7. So lookups go to a copy
of the table, whose first argument is a hash of the key:

    term_hash(key(Board, Square), Hash), cell_3__hashed(Hash, Board, Square, Piece)

A row whose key is not ground has no hash, and so matches any. The written table stays the
authority. The program's asserts and retracts are repeated on the copy; after any other
change the written table is read, until making the copy again is due.
*/

:- public noted/1.
:- dynamic looked_up/1.

%!  hashed_keys(+Predicate, -Rewrite) is semidet.
%
%   Rewrite is for all the users of a table, so only its dearest reader proposes it.

hashed_keys(Predicate, rewrite(_, Predicate, Definitions, [])) :-
    written_predicate(Predicate),
    time_share(Predicate, Table, _),
    Table = Module:_,
    module_property(Module, class(user)),
    plain_dynamic_facts(Table, _),
    dearest_first(Rules),
    findall(Share-Reader,
            ( member(Reader, Rules), time_share(Reader, Table, Share), may_change(Reader) ),
            Shares),
    max_member(_-Predicate, Shares),
    pairs_keys_values(Shares, Parts, Readers),
    sum_list(Parts, Total),
    share(lookups, Least),
    Total >= Least,
    key_columns(Table, Readers, Columns),
    !,
    hashed_table(Table, Columns, Hashed, Own),
    findall(Definition, redirected(Hashed, Definition), Users),
    append(Users, Own, Definitions).

% The copy may leave other choice points.
may_change(Predicate) :-
    rewritable(Predicate),
    \+ strictest_context(Predicate, exact).

% Columns are given in nearly every lookup that gives a compound, and need our help.
key_columns(Table, Readers, Columns) :-
    sampled_lookups(Table, Readers, All),
    include(gives_compound, All, Calls),
    length(Calls, Count),
    Calls = [First|_],
    findall(Column,
            ( arg(Column, First, _),
              aggregate_all(count, ( member(Call, Calls), arg(Column, Call, Key), ground(Key) ),
                            Given),
              Given >= 0.9 * Count
            ),
            Columns),
    once(( member(Call, Calls),
           member(Column, Columns),
           arg(Column, Call, Key),
           compound(Key),
           ( Columns = [_, _|_] ; arg(_, Key, Part), compound(Part) )
         )).

gives_compound(Call) :-
    compound(Call),
    arg(_, Call, Key),
    compound(Key),
    ground(Key),
    !.

sampled_lookups(Table, Readers, Calls) :-
    predicate_head(Table, Module:Row),
    threshold(stored_calls, Most),
    threshold(probe_inferences, Inferences),
    findall(Owner:Call,
            ( member(Reader, Readers),
              once(( pure_reader(Reader, _) ; predicate_effects(Reader, effects(_, _, none)) )),
              Reader = Owner:_,
              findall(Sample, sample_call(Reader, Sample), Samples),
              thinned(Most, Samples, Some),
              member(Call, Some)
            ),
            Goals),
    setup_call_cleanup(
        wrap_predicate(Module:Row, creek_keys, Wrapped, ( creek_keys:noted(Row), Wrapped )),
        findall(Lookups,
                ( member(Goal, Goals),
                  snapshot(( ignore(trial(Inferences, Goal)),
                             findall(Call, looked_up(Call), All) )),
                  thinned(Most, All, Lookups)
                ),
                Lists),
        unwrap_predicate(Table, creek_keys)),
    append(Lists, Calls).

noted(Call) :-
    ( acyclic_term(Call) -> assertz(looked_up(Call)) ; true ).

% Hashed is hashed(Table, Columns, Names), where Names has Operation-Name for each stand-in.
hashed_table(Table, Columns, hashed(Table, Columns, [call-Lookup|Changes]), Definitions) :-
    Table = Module:_/Arity,
    Wider is Arity + 1,
    new_predicate(Table, hashed, Wider, Module:Name/Wider),
    format(atom(State), 'creek ~q~w', [Module:Name, Columns]),
    predicate_head(Table, Module:Row),
    Row =.. [_|Arguments],
    maplist(column(Row), Columns, Values),
    Key =.. [key|Values],
    Copy =.. [Name, Hash|Arguments],
    Parts = parts(State, Module:Row, term_hash(Key, Hash), Copy),
    stand_in(Parts, Table, lookup, _-Lookup, Reading),
    maplist(stand_in(Parts, Table), [assert, asserta, assertz, retract], Changes, Writing),
    Definitions = [ declare(Module:dynamic(Name/Wider)), declare(Module:thread_local(Name/Wider)),
                    Reading | Writing
                  ].

column(Row, Column, Value) :-
    arg(Column, Row, Value).

stand_in(Parts, Table, Operation, Operation-Name, define(Predicate, [Clause])) :-
    Table = _:_/Arity,
    new_predicate(Table, Operation, Arity, Predicate),
    Predicate = _:Name/_,
    Parts = parts(_, _:Row, term_hash(_, Hash), _),
    renamed(Row, Name, Head),
    stand_in_body(Operation, Parts, Generation, Body),
    Names = ['Hash' = Hash, 'Generation' = Generation],
    Clause = clause(Head, (:-), Body, origin(Predicate, 1, 0, Names)).

% abolish/1 empties a table without a new generation.
stand_in_body(lookup, Parts, Generation, Body) :-
    !,
    Parts = parts(State, Module:Row, Hashing, Copy),
    Hashing = term_hash(_, Hash),
    maplist(copy_term(Row), [A, B, C, D]),
    copy_term(Copy, Old),
    copy_term(Parts, parts(_, _:Each, Rehashing, New)),
    Body = (   Hashing,
               nonvar(Hash),
               '$get_predicate_attribute'(Module:A, last_modified_generation, Generation),
               (   nb_current(State, hashed(Generation, _, _, _))
               ->  \+ \+ B
               ;   creek_runtime_keys:hashing_is_due(State, Module:C),
                   retractall(Old),
                   \+ ( Each, Rehashing, \+ assertz(New) ),
                   creek_runtime_keys:note_hashed(State, Module:D, Generation)
               )
           ->  Copy
           ;   Row
           ).
stand_in_body(Operation, parts(State, Module:Row, Hashing, Copy), Generation, Body) :-
    copy_term(Row, Before),
    copy_term(Row, After),
    Change =.. [Operation, Row],
    (   Operation == retract
    ->  Follow-Added = (\+ \+ retract(Copy))-(-1)
    ;   Operation == asserta
    ->  Follow-Added = asserta(Copy)-1
    ;   Follow-Added = assertz(Copy)-1
    ),
    Body = ( creek_runtime_keys:before_change(State, Module:Before, Row, Generation),
             Change,
             (   creek_runtime_keys:may_follow(State, Generation), Hashing, Follow
             ->  creek_runtime_keys:note_followed(State, Module:After, Added)
             ;   true
             )
           ).

redirected(Hashed, define(Predicate, New)) :-
    running_rule(Predicate),
    may_change(Predicate),
    predicate_clauses(Predicate, Clauses),
    maplist(redirected_clause(Hashed), Clauses, New),
    New \=@= Clauses.

redirected_clause(Hashed, Clause, New) :-
    map_clause(redirected(Hashed, Clause), Clause, New).

redirected(hashed(Table, Columns, Names), clause(Head, _, Body, _), Module, Goal, Call) :-
    (   goal_form(Module, Goal, open(Table))
    ->  Operation-Row = call-Goal,
        \+ ( member(Column, Columns),
             arg(Column, Row, Key),
             term_variables(Key, Variables),
             member(Variable, Variables),
             first_met_in(Goal, Variable, Head-Body)
           )
    ;   compound(Goal),
        compound_name_arguments(Goal, Operation, [Fact]),
        Operation \== call,
        goal_form(Module, Goal, library(system)),
        strip_module(Module:Fact, Home, Row),
        goal_form(Home, Row, open(Table))
    ),
    memberchk(Operation-Name, Names),
    renamed(Row, Name, Plain),
    Table = Owner:_,
    ( Owner == Module -> Call = Plain ; Call = Owner:Plain ).
