:- module(creek_runtime_layers,
          [ search_layers/3             % +Start, +Due, -Outcome
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).

/** <module> Building histories with, at each length, only one for each state that they lead to

This is the order `layers`, for what search/histories.pl accepts. The closure Key of the search
gives the facts that hold after a history, and a state is the number of a set of those. The trie
keeps the states, the steps from each and the tests that each failed, so a search that is paused
just starts again.
*/

%!  search_layers(+Start, +Due, -Outcome) is semidet.
%
%   As resume_agenda/3. The history is argument Place of a call, and Then mentions it Uses times.

search_layers(Start, Due, Outcome) :-
    Start = start(Search, Trie, Call, Then),
    arg(8, Search, Prepare),
    call(Prepare, Call, history(Place, Uses)),
    arg(Place, Call, History),
    var(History),
    variable_uses([Then], History, 0, Uses),
    term_attvars(Call-Then, []),
    variant_sha1(History-Then, Test),
    setup_call_cleanup(
        trie_new(Seen),
        catch(( call_history(layers(Search, Trie, Place, Due), Call, Seen, State, History),
                \+ trie_lookup(Trie, failed(Test, State), _),
                ( call(Then) -> true ; trie_insert(Trie, failed(Test, State), true), fail )
              ->  Ended = found(none)
              ;   Ended = none
              ),
              turn_is_over,
              Ended = paused(Start)),
        trie_destroy(Seen)),
    term_attvars(Call-Then, []),
    Outcome = Ended.

variable_uses([], _, Count, Count).
variable_uses([Term|Terms], Variable, Count0, Count) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        variable_uses(Arguments, Variable, Count0, Count1)
    ;   ( Term == Variable -> Count1 is Count0 + 1 ; Count1 = Count0 )
    ),
    variable_uses(Terms, Variable, Count1, Count).

% History is an answer of Call, and the first to lead to its State, which Seen then holds.
call_history(Run, Call, Seen, State, History) :-
    Run = layers(_, _, Place, _),
    findall(Own-Next, ( bound_step(Run, Call, Next), arg(Place, Call, Own) ), Ways),
    '$member'(History-Next, Ways),
    (   Next == []
    ->  must_hold(atomic(History)),
        history_state(Run, History, State)
    ;   Next =.. Parts,
        once(( '$append'(Front, [After], Parts), '$append'(Front, [[]], Alone) )),
        Inner =.. Alone,
        arg(Place, Inner, Before),
        term_variables(Before-History, [_|Action]),
        copy_term(way(Before, Action, History, After), Way),
        variant_sha1(Way, Key),
        setup_call_cleanup(trie_new(Below),
                           call_history(Run, Inner, Below, Earlier, Before),
                           trie_destroy(Below)),
        state_steps(Run, Key, Way, Earlier, Before, Steps),
        '$member'(State-Action, Steps)
    ),
    trie_insert(Seen, State).

bound_step(layers(Search, _, _, _), Call, Next) :-
    Search = search(_, _, _, _, Scored, Following, Bind, _, _),
    call(Scored, Call, none, -3_000_000_000, _-Step),
    must_hold(call(Following, Step, Call, Next)),
    call(Bind, Step, Call).

state_steps(Run, Key, Way, State, Earlier, Steps) :-
    Run = layers(_, Trie, _, Due),
    statistics(inferences, Now),
    (   Now > Due
    ->  throw(turn_is_over)
    ;   trie_lookup(Trie, steps(Key, State), Steps)
    ->  true
    ;   Way = way(Before, Action, History, After),
        findall(Action, ( Before = Earlier, bound_step(Run, After, _) ), All),
        must_hold(ground(All)),
        sort(All, Actions),
        trie_lookup(Trie, facts(State), Facts),
        % The facts stand in for the history before the action.
        findall(Next-Action,
                ( Before = Facts, '$member'(Action, Actions), history_state(Run, History, Next) ),
                Steps),
        trie_insert(Trie, steps(Key, State), Steps)
    ).

history_state(layers(Search, Trie, _, _), History, State) :-
    arg(9, Search, Holds),
    findall(Fact, call(Holds, Fact, History), All),
    sort(All, Facts),
    (   trie_lookup(Trie, state(Facts), State)
    ->  true
    ;   must_hold(ground(Facts)),
        trie_property(Trie, node_count(State)),
        trie_insert(Trie, state(Facts), State),
        trie_insert(Trie, facts(State), Facts)
    ).

% To fail would be to say that there is no answer.
must_hold(Test) :-
    ( call(Test) -> true ; throw(error(instantiation_error, _)) ).
