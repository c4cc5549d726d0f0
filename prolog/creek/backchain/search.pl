:- module(creek_backchain_search,
          [ suggestions/4,              % +Axioms, +Goal, +Scores, -Suggestions
            search/4                    % +Goal, +Advice, -Result, -Abandoned
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3, reverse/2]).
:- use_module(rules, [backward_step/2, rule_names/1]).

/** <module> Back-chaining in the order that a network suggests

The network only ranks. Invalid suggestions are passed over, and the search
backs out of loops and dead ends, so no network can lose a proof.
*/

%!  suggestions(+Axioms, +Goal, +Scores:list(number), -Suggestions:list) is det.
%
%   Scores has a number for each rule and axiom, rule by rule. Suggestions
%   holds suggestion(Score, Rule, Number, Verdict), best first. Verdict is
%   `invalid` or valid(Step).

suggestions(Axioms, Goal, Scores, Suggestions) :-
    rule_names(Rules),
    findall(Rule-Number, ( member(Rule, Rules), nth1(Number, Axioms, _) ), Moves),
    maplist(suggestion(Axioms, Goal), Scores, Moves, Unranked),
    sort(1, @>=, Unranked, Suggestions).

suggestion(Axioms, Goal, Score, Rule-Number, suggestion(Score, Rule, Number, Verdict)) :-
    Step = step(Goal, Rule, Number, _, _),
    (   backward_step(Axioms, Step)
    ->  Verdict = valid(Step)
    ;   Verdict = invalid
    ).

%!  search(+Goal, +Advice:list(pair), -Result, -Abandoned:integer) is det.
%
%   Advice maps every goal that can arise to its suggestions. Result is
%   proved(Steps) or `unknown`. Abandoned counts the steps that were tried and
%   given up: it is 0 if following the network greedily was enough.

search(Goal, Advice, Result, Abandoned) :-
    extensions(Goal, Advice, [], Paths),
    depth_first(Paths, Advice, [Goal], Result, 0, Tried),
    (   Result = proved(Steps)
    ->  length(Steps, Used)
    ;   Used = 0
    ),
    Abandoned is Tried - Used.

%   A step leaves at most one goal, so no goal is worth a second visit.

depth_first([], _, _, unknown, Tried, Tried).
depth_first([Path|Paths], Advice, Seen, Result, Tried0, Tried) :-
    Tried1 is Tried0 + 1,
    Path = [step(_, _, _, _, Leaves)|_],
    (   Leaves == []
    ->  reverse(Path, Steps),
        Result = proved(Steps),
        Tried = Tried1
    ;   Leaves = [Goal],
        \+ memberchk(Goal, Seen)
    ->  extensions(Goal, Advice, Path, Deeper),
        append(Deeper, Paths, Open),
        depth_first(Open, Advice, [Goal|Seen], Result, Tried1, Tried)
    ;   depth_first(Paths, Advice, Seen, Result, Tried1, Tried)
    ).

extensions(Goal, Advice, Path, Paths) :-
    memberchk(Goal-Suggestions, Advice),
    findall([Step|Path], member(suggestion(_, _, _, valid(Step)), Suggestions), Paths).
