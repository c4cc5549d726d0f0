:- module(creek_backchain_requests,
          [ describe_axioms/2,          % +Request, -Table
            prove_goal/2                % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(attempt, [attempt/4]).
:- use_module(axioms, [read_formula/2]).
:- use_module(printing, [print_attempt/2, shown_advice/2]).
:- use_module(theory, [formula_text/2, load_theory/2, theory_table/2]).

/** <module> What Python asks of the three-rule prover
*/

%!  describe_axioms(+Request:dict, -Table:dict) is det.
%
%   Table is the theory_table/2 of the request's `file`.

describe_axioms(Request, Table) :-
    get_dict(file, Request, File),
    load_theory(File, Theory),
    theory_table(Theory, Table).

%!  prove_goal(+Request:dict, -Reply:dict) is det.
%
%   Request has `file`, `goal`, `model` and `suggestions`. Reply has the fields
%   of Python's AxiomProof.

prove_goal(Request, Reply) :-
    _{file:File, goal:Written, model:Given, suggestions:WithSuggestions} :< Request,
    read_formula(Written, Located),
    attempt(File, Located, Given, Attempt),
    _{goal:Goal, result:Result, abandoned:Abandoned, model:Model} :< Attempt,
    formula_text(Goal, GoalText),
    result_json(Result, Status, Steps),
    (   WithSuggestions == true
    ->  shown_advice(Attempt, Advice),
        maplist(advice_json, Advice, Suggestions)
    ;   Suggestions = []
    ),
    with_output_to(string(Text), print_attempt(Attempt, WithSuggestions)),
    Reply = _{ goal:GoalText, status:Status, steps:Steps, abandoned:Abandoned,
               suggestions:Suggestions, model:Model, text:Text
             }.

result_json(unknown, unknown, []).
result_json(proved(Steps), theorem, Json) :-
    maplist(step_json, Steps, Json).

step_json(step(Goal, Rule, Number, Axiom, Leaves), Json) :-
    maplist(formula_text, [Goal, Axiom|Leaves], [GoalText, AxiomText|LeafTexts]),
    (   LeafTexts = [Left]
    ->  true
    ;   Left = null
    ),
    Json = _{goal:GoalText, rule:Rule, axiom:Number, formula:AxiomText, leaves:Left}.

advice_json(Goal-Suggestions, _{goal:Text, moves:Moves}) :-
    formula_text(Goal, Text),
    maplist(suggestion_json, Suggestions, Moves).

suggestion_json(suggestion(Score, Rule, Number, Verdict), Json) :-
    (   Verdict == invalid
    ->  Valid = false
    ;   Valid = true
    ),
    Json = _{rule:Rule, axiom:Number, score:Score, valid:Valid}.
