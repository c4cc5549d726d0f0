:- module(creek_search_fitting,
          [ fitted_scorers/4            % +Shape, +Teaching, +Lessons, -Scorers
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth0/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- autoload('../../bridge', [ask_python/3]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../source/settings', [setting/1]).
:- use_module('../trials', [trial/2]).
:- use_module(features, [candidate_features/5, generic_scorer/2]).
:- use_module(memory, [call_part/3, install_part/4, installed/3]).

/** <module> From lessons to scorers

Prolog measures each feature on the steps of the decisions. Python chooses some sets of features,
and fits a network to each.
*/

%!  fitted_scorers(+Shape, +Teaching:pair, +Lessons:list(pair), -Scorers:list(pair)) is det.
%
%   Teaching is Control-Names. Each of Lessons is LastCall-Decisions, and each of Scorers
%   Errors-Scorer, with the share of pairs that it misorders. One of them scores nothing.

fitted_scorers(Shape, Control-Names, Lessons, Scorers) :-
    pairs_values(Lessons, Groups),
    append(Groups, All),
    threshold(taught_decisions, Most),
    thinned(Most, All, Decisions),
    candidate_features(Shape, Control, Decisions, Lessons, Features),
    (   setting(no_network)
    ->  findall(0.25-Generic, generic_scorer(Features, Generic), Fitted)
    ;   installed(Shape, Control, Measuring),
        convlist(feature_column(Shape, Control, Measuring, Decisions), Features, Columns),
        Columns \== []
    ->  fitted(Names, Decisions, Columns, Fitted)
    ;   Fitted = []
    ),
    append(Fitted, [0.5-scorer([], [], [])], Scorers).

% Column is column(Feature, Inferences, Values): what Feature costs for one step, and its
% value for the good and then the bad steps of each decision. Fails if it tells none apart.

feature_column(Shape, Control, Names, Decisions, Feature, column(Feature, Cost, Values)) :-
    Control = control(Roles, Way, Table, scorer([Seen], _, _)),
    Measuring = control(Roles, Way, Table, scorer([Feature, Seen], [1, 0], [])),
    forall(member(Part, [given, score]), install_part(Shape, Measuring, Names, Part)),
    _{home:Home, given:Given, score:Score} :< Names,
    maplist(decision_given(Home:Given), Decisions, Givens),
    threshold(search_inferences, Most),
    statistics(inferences, Start),
    trial(Most, maplist(decision_scores(Home:Score), Decisions, Givens, Groups)),
    statistics(inferences, End),
    once(( member(Group, Groups), sort(Group, [_, _|_]) )),
    append(Groups, Values),
    length(Values, Count),
    Cost is max(1, (End - Start) // Count - 6).

decision_given(Prepare, decision(Root, _, _, _), Given) :-
    catch(call(Prepare, Root, Given), error(_, _), fail),
    !.

decision_scores(Score, decision(_, Call, Good, Bad), Given, Values) :-
    append(Good, Bad, Steps),
    maplist(step_score(Score, Call, Given), Steps, Values).

step_score(Score, Call, Given, Step, Value) :-
    call(Score, Step, Call, Given, Found),
    ( abs(Found) < 1.0e9 -> ( integer(Found) -> Value = Found ; Value is float(Found) )
    ; Value = 0 ).

fitted(Names, Decisions, Columns, Scorers) :-
    findall([Better, Worse],
            ( member(decision(_, _, Good, Bad), Decisions),
              length(Good, Better), length(Bad, Worse) ),
            Sizes),
    findall(Text,
            ( member(column(_, _, Values), Columns), atomic_list_concat(Values, ' ', Text) ),
            Texts),
    findall(Cost, member(column(_, Cost, _), Columns), Costs),
    step_cost(Names, Decisions, Base),
    ask_python('control.scorers',
               _{decisions:Sizes, columns:Texts, costs:Costs, step_cost:Base}, Reply),
    findall(Errors-scorer(Features, Weights, Units),
            ( member(Fit, Reply),
              _{features:Numbers, weights:Weights, units:Units, errors:Errors} :< Fit,
              findall(Feature,
                      ( member(Number, Numbers), nth0(Number, Columns, column(Feature, _, _)) ),
                      Features)
            ),
            Scorers).

step_cost(Names, Decisions, Cost) :-
    statistics(inferences, Start),
    aggregate_all(count,
                  ( member(decision(_, Call, _, _), Decisions), call_part(Names, step, [Call, _]) ),
                  Steps),
    statistics(inferences, End),
    Cost is (End - Start) // max(1, Steps) + 20.
