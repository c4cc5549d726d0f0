:- module(creek_backchain_attempt,
          [ attempt/4                   % +File, +Located, +Given, -Attempt
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module('../bridge', [ask_python/3]).
:- use_module(checker, [check_axiom_proof/3]).
:- use_module(search, [search/4, suggestions/4]).
:- use_module(theory,
              [goal_code/3, load_theory/2, theory_goal/3, theory_literals/2, theory_table/2]).

/** <module> From an axiom file and a goal to a checked proof, under either host
*/

%!  attempt(+File, +Located, +Given, -Attempt:dict) is det.
%
%   Try to prove the goal in Located, term(Goal, VariableNames, _). Attempt has
%   the keys `goal`, `result` and `abandoned` (see search/4), `advice`, and
%   `model`: the file that was used, or `null` if a network was evolved now.
%   Given is a model file, or `null` for the default.

attempt(File, Located, Given, Attempt) :-
    load_theory(File, Theory),
    theory_goal(Theory, Located, Goal),
    advice(Theory, Goal, Given, Advice, Model),
    search(Goal, Advice, Result, Abandoned),
    (   Result = proved(Steps)
    ->  Theory = theory(_, _, Axioms),
        check_axiom_proof(Axioms, Goal, Steps)
    ;   true
    ),
    Attempt = attempt{goal:Goal, result:Result, abandoned:Abandoned, advice:Advice, model:Model}.

%   Steps leave only literals, so one question covers the whole search.

advice(Theory, Goal, Given, Advice, Model) :-
    Theory = theory(File, _, Axioms),
    theory_literals(Theory, Literals),
    Goals = [Goal|Literals],
    maplist(goal_code(Theory), Goals, Codes),
    theory_table(Theory, Table),
    ask_python('backchain.score', _{source:File, table:Table, model:Given, goals:Codes}, Reply),
    get_dict(model, Reply, Model),
    get_dict(scores, Reply, Scores),
    maplist(goal_advice(Axioms), Goals, Scores, Advice).

goal_advice(Axioms, Goal, Scores, Goal-Suggestions) :-
    suggestions(Axioms, Goal, Scores, Suggestions).
