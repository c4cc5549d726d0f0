:- module(creek_ranker,
          [ score/3,                    % +Scorer, +Features, -Score
            ranker_examples/5,          % +Problem, +Rows, +Order, +Steps, -Decisions
            ranker_scorer/2,            % +Weights, -Scorer
            shipped_weights/1           % -Weights
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5]).
:- use_module(library(lists), [member/2, nth0/3, selectchk/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../backend/code', [add_code/1]).
:- use_module(features, [candidates/3, feature_count/1, first_outlook/3, taken/3]).
:- use_module(ranker_weights, [direct_weights/1, hidden_unit/1]).

/** <module> A network that scores one candidate goal at a time

Python fits the weights. They are compiled here into one clause, because a
conjunction that runs once cannot wait for a round trip at every goal.
*/

:- dynamic score/3.

%!  shipped_weights(-Weights:dict) is det.

shipped_weights(_{direct:Direct, hidden:Hidden}) :-
    direct_weights(Direct),
    findall(Unit, hidden_unit(Unit), Hidden).

%!  ranker_scorer(+Weights, -Scorer) is det.
%
%   Weights is `none`, which takes the goal with the fewest observed answers,
%   or has `direct`, a weight for each feature, and `hidden`, a list
%   [Output, Bias|Inputs] for each rectified unit.

ranker_scorer(none, none) :-
    !.
ranker_scorer(Weights, Scorer) :-
    _{direct:Direct, hidden:Hidden} :< Weights,
    variant_sha1(Direct-Hidden, Scorer),
    (   clause(score(Scorer, _, _), _)
    ->  true
    ;   feature_count(Count),
        length(Features, Count),
        foldl(weighted, Direct, Features, 0.0, Linear),
        foldl(rectified(Features), Hidden, Linear, Sum)
    ->  add_code((creek_ranker:score(Scorer, Features, Score) :- !, Score is Sum))
    ;   throw(creek(damaged_ranker))
    ).

weighted(Weight, Feature, Sum, Sum + Weight * Feature) :-
    number(Weight),
    abs(Weight) < 1.0e6.

rectified(Features, [Output, Bias|Inputs], Sum0, Sum) :-
    weighted(Bias, 1, 0.0, Start),
    foldl(weighted, Inputs, Features, Start, Activation),
    weighted(Output, max(0.0, Activation), Sum0, Sum).

%!  score(+Scorer, +Features:list, -Score) is det.
%
%   The Scorer `most_linked` prefers the goal that leaves the most others as tests.

score(none, [Answers|_], Score) :-
    !,
    Score is -Answers.
score(most_linked, [_, _, _, _, _, _, Tests, _, Touched|_], Score) :-
    Score is 100 * Tests + Touched.

%!  ranker_examples(+Problem, +Rows:list, +Order:list, +Steps, -Decisions:list(dict)) is det.
%
%   What the network would see at each of the first Steps of Order, and what was
%   chosen there.

ranker_examples(Problem, Rows, Order, Steps, Decisions) :-
    first_outlook(Problem, Rows, Outlook),
    decisions(Steps, Order, Outlook, Decisions).

decisions(0, _, _, []) :-
    !.
decisions(Steps, Order, Outlook, Decisions) :-
    candidates(Outlook, =, Candidates),
    pairs_keys_values(Candidates, Features, Numbers),
    once(( ( member(Number, Order), nth0(Chosen, Numbers, Number) ; true ),
           taken(Outlook, Number, Next)
         )),
    (   Features = [_, _|_],
        integer(Chosen)
    ->  Decisions = [_{candidates:Features, chosen:Chosen}|Later]
    ;   Decisions = Later
    ),
    selectchk(Number, Order, Rest),
    Fewer is Steps - 1,
    decisions(Fewer, Rest, Next, Later).

:- multifile prolog:message//1.

prolog:message(creek(damaged_ranker)) -->
    [ 'the model is damaged: its ranker does not have one number for each feature' ].
