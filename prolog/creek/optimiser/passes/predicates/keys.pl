:- module(creek_keys,
          [ hashed_keys/2               % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module('../../runtime/keys', []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists),
              [append/2, append/3, max_member/2, member/2, same_length/2, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(prolog_wrap), [unwrap_predicate/2, wrap_predicate/4]).
:- use_module('../../analysis/effects', [predicate_effects/2]).
:- use_module('../../analysis/exposure', [strictest_context/2]).
:- use_module('../../analysis/facts', [column_types/2, table_size/2]).
:- use_module('../../analysis/types', [subtype/2]).
:- use_module('../../ir/bodies', [map_clause/3]).
:- use_module('../../ir/goals', [conjunction/2, goal_form/3, renamed/3]).
:- use_module('../../ir/predicates',
              [ new_predicate/4, predicate_clauses/2, predicate_head/2, system_goal/2,
                written_predicate/1
              ]).
:- use_module('../../limits', [share/2, threshold/2]).
:- use_module('../../profile/profile', [dearest_first/1, time_share/3]).
:- use_module('../../profile/rows', [thinned/3]).
:- use_module('../../profile/sampler', [sample_call/2]).
:- use_module('../../trials', [trial/2]).
:- use_module('../specialiser/specialisations', [within_pattern_size/1]).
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
    may_have_compound_keys(Table),
    dearest_first(Rules),
    findall(Share-Reader,
            ( member(Reader, Rules), time_share(Reader, Table, Share), may_change(Reader) ),
            Shares),
    max_member(_-Predicate, Shares),
    pairs_keys_values(Shares, Parts, Readers),
    sum_list(Parts, Total),
    share(lookups, Least),
    Total >= Least,
    key_columns(Table, Readers, Columns, Sample),
    !,
    hashed_table(Table, Columns, Sample, Hashed, Own),
    findall(Definition, redirected(Hashed, Definition), Users),
    append(Users, Own, Definitions).

% Watching its lookups is dear. The run may have emptied it.
may_have_compound_keys(Table) :-
    (   table_size(Table, 0)
    ;   column_types(Table, Types),
        member(Type, Types),
        \+ subtype(Type, atomic)
    ),
    !.

% The copy may leave other choice points.
may_change(Predicate) :-
    rewritable(Predicate),
    \+ strictest_context(Predicate, exact).

% Columns are given in nearly every lookup that gives a compound, and need our help.
key_columns(Table, Readers, Columns, Call) :-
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
hashed_table(Table, Columns, Sample, hashed(Table, Columns, [call-Lookup|Changes]), Definitions) :-
    Table = Module:_/Arity,
    Wider is Arity + 1,
    new_predicate(Table, hashed, Wider, Module:Name/Wider),
    format(atom(State), 'creek ~q~w', [Module:Name, Columns]),
    atom_concat(State, ' notes', Notes),
    predicate_head(Table, Module:Row),
    Row =.. [_|Arguments],
    maplist(column(Row), Columns, Values),
    maplist(column(Sample), Columns, Typical),
    hashing(Values, Typical, Hash, Hashing),
    Copy =.. [Name, Hash|Arguments],
    Parts = parts(State-Notes, Module:Row, Hashing, Copy),
    rehashing(Parts, Table, Rehash, Copying),
    stand_in(Parts, Table, lookup(Rehash), _-Lookup, Reading),
    maplist(stand_in(Parts, Table), [assert, asserta, assertz, retract], Changes, Writing),
    Definitions = [ declare(Module:dynamic(Name/Wider)), declare(Module:thread_local(Name/Wider)),
                    Copying, Reading | Writing
                  ].

column(Row, Column, Value) :-
    arg(Column, Row, Value).

% A key of integers, shaped as the Typical one, is hashed by arithmetic in a third of the time.
hashing(Values, Typical, Hash, Hashing) :-
    Key =.. [key|Values],
    system_goal(term_hash(Key, Hash), General),
    (   foldl(integer_key, Values, Typical, 0-Tests, Sum-[])
    ->  conjunction(Tests, Test),
        Hashing = (Test -> Hash is Sum ; General)
    ;   Hashing = General
    ).

integer_key(Value, Typical, Sum0-[Test|Tests0], Sum-Tests) :-
    (   integer(Typical)
    ->  Test = integer(Value),
        ( Sum0 == 0 -> Sum = Value ; Sum = Sum0 * 1021 + Value ),
        Tests0 = Tests
    ;   compound(Typical),
        \+ is_dict(Typical),
        within_pattern_size(Typical),
        compound_name_arguments(Typical, Name, Known),
        same_length(Known, Parts),
        compound_name_arguments(Shape, Name, Parts),
        Test = (nonvar(Value), Value = Shape),
        foldl(integer_key, Parts, Known, Sum0-Tests0, Sum-Tests)
    ).

stand_in(Parts, Table, Operation, Operation-Name, define(Predicate, [Clause])) :-
    Table = _:_/Arity,
    functor(Operation, Suffix, _),
    new_predicate(Table, Suffix, Arity, Predicate),
    Predicate = _:Name/_,
    Parts = parts(_, _:Row, _, Copy),
    arg(1, Copy, Hash),
    renamed(Row, Name, Head),
    stand_in_body(Operation, Parts, Generation, Body),
    Names = ['Hash' = Hash, 'Generation' = Generation],
    Clause = clause(Head, (:-), Body, origin(Predicate, 1, 0, Names)).

rehashing(Parts, Table, Name, define(Predicate, [Clause])) :-
    copy_term(Parts, parts(State-Notes, Module:Row, Hashing, Copy)),
    new_predicate(Table, rehash, 1, Predicate),
    Predicate = _:Name/_,
    Head =.. [Name, Generation],
    maplist(copy_term, [Row, Row, Copy], [Counted, Copied, Old]),
    system_goal(nb_setval(State, none), Withdraw),
    Body = ( creek_runtime_keys:hashing_is_due(Notes, Module:Counted),
             Withdraw,
             retractall(Old),
             \+ ( Row, Hashing, \+ assertz(Copy) ),
             creek_runtime_keys:note_hashed(State, Notes, Module:Copied, Generation)
           ),
    Clause = clause(Head, (:-), Body, origin(Predicate, 1, 0, ['Generation' = Generation])).

% abolish/1 empties a table without a new generation, so it is also asked for any row.
stand_in_body(lookup(Rehash), parts(State-_, Module:Row, Hashing, Copy), Generation, Body) :-
    !,
    arg(1, Copy, Hash),
    maplist(copy_term(Row), [Asked, Any]),
    Renew =.. [Rehash, Generation],
    system_goal(nb_current(State, Generation), Current),
    Body = (   Hashing,
               nonvar(Hash),
               '$get_predicate_attribute'(Module:Asked, last_modified_generation, Generation),
               ( Current -> \+ \+ Any ; Renew )
           ->  Copy
           ;   Row
           ).
% A goal that waits on a variable of the row could make a change of its own.
stand_in_body(Operation, parts(State-Notes, Module:Row, Hashing, Copy), Generation, Body) :-
    maplist(copy_term(Row), [Before, Any, After]),
    Change =.. [Operation, Row],
    maplist(system_goal, [nb_current(State, Generation), term_attvars(Row, [])], [Current, Plain]),
    (   Operation == retract
    ->  Follow-Added = (\+ \+ retract(Copy))-(-1)
    ;   Operation == asserta
    ->  Follow-Added = asserta(Copy)-1
    ;   Follow-Added = assertz(Copy)-1
    ),
    Body = (   '$get_predicate_attribute'(Module:Before, last_modified_generation, Generation),
               Current,
               '$get_predicate_attribute'(Module:Before, (dynamic), 1),
               \+ \+ Any,
               Plain
           ->  Change,
               (   creek_runtime_keys:may_follow(State, Notes, Generation-Added), Hashing, Follow
               ->  creek_runtime_keys:note_followed(State, Module:After)
               ;   true
               )
           ;   Change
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
