:- module(creek_runtime_searches,
          [ first_answer/2,             % +Search, +Goal
            share_time/1,               % +Turns
            in_any_order/1,             % +Goal
            answer_count/2,             % +Goal, -Count
            binds_nothing/1,            % +Variables
            learned_outcome/5           % +Search, ?Call, +Then, +Inferences, -Outcome
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(agenda, [agenda_fits/1, resume_agenda/3]).

/** <module> Running a learned search in turns with the written one

Search is as of agenda.pl. However bad it is, the written search gets its share of the time, and
goes on alone if the learned one meets an error or an endless goal.
*/

%!  first_answer(+Search, +Goal) is nondet.
%
%   As Goal, but each time that it reaches its search, the first answer is that of whichever
%   search finds one first. The written search gives the others.

first_answer(Search, Module:Goal) :-
    Search = search(_, _, Lead, Written, _, _, _, _, _),
    Failed = failed(none),
    call_cleanup(( call(Lead, Goal, Call, Then),
                   (   Call == []
                   ->  drop_table(Failed),      % The caller may now change the facts.
                       call(Module:Then)
                   ;   learned_then_written(start(Search, _, Call, Module:Then), Failed, Written)
                   )
                 ),
                 drop_table(Failed)).

learned_then_written(Start, Failed, Written) :-
    Start = start(_, _, Call, Then),
    term_variables(Call-Then, Answer),
    First = first(none),
    (   race_to_answer(Start, Failed, Written, Answer, Ended),
        (   Ended == unsure
        ->  call(Written, Call, alone),
            call(Then)
        ;   nb_setarg(1, First, Answer)
        )
    ;   arg(1, First, Given),
        Given \== none,
        call(Written, Call, alone),
        call(Then),
        Answer \=@= Given
    ).

% The learned search starts with about 15 ms to itself. If it shows that no call in its table
% has an answer, Failed keeps the table for the next turn of an outer loop.
race_to_answer(Start, Failed, Written, Answer, Ended) :-
    Start = start(Search, Trie, Call, Then),
    setup_call_cleanup(
        ( ( arg(1, Failed, none) -> new_table(Search, Trie) ; arg(1, Failed, Trie) ),
          nb_setarg(1, Failed, none),
          Own = own(Trie)
        ),
        (   learned_turn(Start, 200_000, Outcome),
            race_on(Outcome, Written, Call, Then, Answer, Ended)
        ->  (   Ended == none,
                agenda_fits(Start)
            ->  nb_setarg(1, Failed, Trie),
                nb_setarg(1, Own, none)
            ;   true
            )
        ),
        drop_table(Own)),
    Ended \== none.

new_table(Search, Trie) :-
    ( arg(2, Search, none) -> Trie = none ; trie_new(Trie) ).

drop_table(Holder) :-
    arg(1, Holder, Trie),
    ( Trie == none -> true ; nb_setarg(1, Holder, none), trie_destroy(Trie) ).

race_on(found(_), _, _, _, _, answer).
race_on(none, _, _, _, _, none).
race_on(unsure, _, _, _, _, unsure).
race_on(paused(State), Written, Call, Then, Answer, Ended) :-
    statistics(inferences, Now),
    Due is Now + 600_000,
    Turns = turns(Due, 150_000, none, 0),
    nb_setarg(3, Turns, State-Answer),
    catch(( call(Written, Call, Turns), call(Then), Ended = answer ),
          learned_search_ended(Ended, Found),
          Answer = Found).

%!  share_time(+Turns) is det.
%
%   The written search calls this at each step. When its turn is over, the learned one gets one
%   inference for every three. Copying counts as none, so the written turn also lasts nearly as
%   long as the learned one did. Turns grow, so that saving the agenda between them costs little.

share_time(Turns) :-
    (   Turns = turns(Due, Length, State-Answer, Earliest),
        statistics(inferences, Now),
        Now > Due
    ->  statistics(cputime, Start),
        (   Start < Earliest
        ->  Later is Now + Length // 4
        ;   \+ \+ ( learned_turn(State, Length, Outcome), end_turn(Outcome, Answer, Turns) ),
            Longer is min(Length + Length // 4, 4_000_000),
            nb_setarg(2, Turns, Longer),
            statistics(cputime, End),
            Fair is End + 0.9 * (End - Start),
            nb_setarg(4, Turns, Fair),
            statistics(inferences, Resumed),
            Later is Resumed + 3 * Longer
        ),
        nb_setarg(1, Turns, Later)
    ;   true
    ).

end_turn(found(_), Answer, _) :-
    throw(learned_search_ended(answer, Answer)).
end_turn(none, _, _) :-
    throw(learned_search_ended(none, _)).
end_turn(unsure, _, Turns) :-
    nb_setarg(3, Turns, none).
end_turn(paused(State), Answer, Turns) :-
    ( agenda_fits(State) -> nb_setarg(3, Turns, State-Answer) ; nb_setarg(3, Turns, none) ).

%!  in_any_order(+Goal) is nondet.
%
%   As call/1. Goal is not seen to have a caller that minds its order, so it may get a plan.

in_any_order(Goal) :-
    call(Goal).

%!  answer_count(+Goal, -Count) is det.

answer_count(Goal, Count) :-
    Counter = count(0),
    (   call(Goal),
        arg(1, Counter, Before),
        After is Before + 1,
        nb_setarg(1, Counter, After),
        fail
    ;   arg(1, Counter, Count)
    ).

%!  binds_nothing(+Variables) is det.
%
%   Stands for a test that a step leaves out. Ends the learned search if it is more than a test.

binds_nothing(Variables) :-
    ( ground(Variables) -> true ; throw(error(instantiation_error, _)) ).

%!  learned_outcome(+Search, ?Call, +Then, +Inferences, -Outcome) is det.
%
%   Runs the learned search alone. Outcome is as of resume_agenda/3.

learned_outcome(Search, Call, Then, Inferences, Outcome) :-
    setup_call_cleanup(new_table(Search, Trie),
                       learned_turn(start(Search, Trie, Call, Then), Inferences, Outcome),
                       drop_table(own(Trie))).

% An error or an endless goal may lie in a branch that the written search never reaches.
learned_turn(State, Inferences, Outcome) :-
    statistics(inferences, Now),
    Due is Now + Inferences,
    Limit is 2 * Inferences,
    (   State = start(Search, _, _, _),
        arg(1, Search, way(layers(Engine), _))
    ->  true
    ;   Engine = resume_agenda
    ),
    (   catch(call_with_inference_limit(call(Engine, State, Due, Found), Limit, Ended),
              error(_, _), fail),
        Ended \== inference_limit_exceeded
    ->  Outcome = Found
    ;   Outcome = unsure
    ).
