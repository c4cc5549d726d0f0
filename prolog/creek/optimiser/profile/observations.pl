:- module(creek_observations,
          [ observe/5,                  % +Hash, +Id, :Site, +Situation, +Values
            observation/1,              % -Observation
            counting_calls/2,           % +Tally, :Goal
            observed_entries/1,         % -Count
            forget_observations/0
          ]).
:- set_module(base(system)).
:- use_module(library(terms), [term_hash/2, term_size/2]).
:- use_module('../limits', [threshold/2]).

/** <module> The situations that proofs have met, with a sample of their values */

:- meta_predicate
    observe(+, +, 1, +, +),
    counting_calls(+, 0).

:- dynamic
    situation/5,                        % Hash, SiteId, Situation, Counter, Site
    sampled/3.                          % Counter, Slot, Values

%!  forget_observations is det.

forget_observations :-
    retractall(situation(_, _, _, _, _)),
    retractall(sampled(_, _, _)).

%!  observe(+Hash, +Id, :Site, +Situation, +Values:list) is det.
%
%   The site Id, which call(Site, Term) gives, is entered with Values. Hash is
%   that of Id and Situation.

observe(Hash, Id, Site, Situation, Values) :-
    (   situation(Hash, Id, Situation, Counter, _)
    ->  trie_lookup(Counter, calls, Earlier)
    ;   trie_new(Counter),
        call(Site, Term),
        assertz(situation(Hash, Id, Situation, Counter, Term)),
        Earlier = 0
    ),
    flag(creek_entries, Entries, Entries + 1),
    (   nb_current(creek_tally, Tally),
        is_trie(Tally)
    ->  ( trie_lookup(Tally, Id-Situation, Before) -> After is Before + 1 ; After = 1 ),
        trie_update(Tally, Id-Situation, After)
    ;   true
    ),
    Calls is Earlier + 1,
    trie_update(Counter, calls, Calls),
    (   slot(Calls, Slot),
        threshold(observed_cells, Most),
        Room is max(Most // Slot ** 2, Most // 200), % So few calls are kept if they are large.
        '$term_size'(Values, Room, _),
        acyclic_term(Values)
    ->  retractall(sampled(Counter, Slot, _)),
        assertz(sampled(Counter, Slot, Values))
    ;   true
    ).

% Reservoir sampling, with a hash for the dice so that every run agrees. The
% first entry stays: in a recursion it is the outermost.
slot(Calls, Slot) :-
    threshold(observed_calls, Most),
    (   Calls =< Most
    ->  Slot = Calls
    ;   term_hash(Calls, Hash),
        Slot is 2 + Hash mod Calls,
        Slot =< Most
    ).

%!  counting_calls(+Tally, :Goal) is semidet.
%
%   Runs Goal, adding its calls in each SiteId-Situation to the trie Tally.

counting_calls(Tally, Goal) :-
    setup_call_cleanup(nb_setval(creek_tally, Tally), once(Goal), nb_setval(creek_tally, none)).

%!  observed_entries(-Count:integer) is det.

observed_entries(Count) :-
    get_flag(creek_entries, Count).

%!  observation(-Observation) is nondet.
%
%   Observation is observation(Site, Situation, Calls, Instances), in the order
%   in which they were first met.

observation(observation(Site, Situation, Calls, Instances)) :-
    situation(_, _, Situation, Counter, Site),
    trie_lookup(Counter, calls, Calls),
    findall(Values, sampled(Counter, _, Values), Instances),
    Instances \== [].
