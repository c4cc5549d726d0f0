:- module(creek_backchain_printing,
          [ print_attempt/2,            % +Attempt, +WithSuggestions
            shown_advice/2              % +Attempt, -Advice
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [max_list/2, member/2, nth1/3]).
:- use_module(theory, [formula_text/2]).

/** <module> A proof as text, step by step
*/

%   Below this rank, only valid suggestions are listed.
listed_ranks(5).

%!  print_attempt(+Attempt:dict, +WithSuggestions:boolean) is det.
%
%   Write the outcome of attempt/4 to the current output.

print_attempt(Attempt, WithSuggestions) :-
    _{goal:Goal, result:Result, abandoned:Abandoned} :< Attempt,
    formula_text(Goal, Text),
    print_result(Result, Text, Abandoned),
    (   WithSuggestions == true
    ->  shown_advice(Attempt, Advice),
        forall(member(Subgoal-Suggestions, Advice), print_suggestions(Subgoal, Suggestions))
    ;   true
    ).

%!  shown_advice(+Attempt:dict, -Advice:list(pair)) is det.
%
%   Advice pairs each goal of the proof, or the one unproved goal, with its
%   suggestions.

shown_advice(Attempt, Advice) :-
    _{goal:Goal, result:Result, advice:All} :< Attempt,
    (   Result = proved(Steps)
    ->  maplist(arg(1), Steps, Goals)
    ;   Goals = [Goal]
    ),
    findall(Each-Suggestions, ( member(Each, Goals), memberchk(Each-Suggestions, All) ), Advice).

print_result(unknown, Goal, _) :-
    format('~s: unknown (QED, modus ponens and modus tollens cannot prove it)~n', [Goal]).
print_result(proved(Steps), Goal, Abandoned) :-
    length(Steps, Count),
    steps_text(Count, Length),
    format('~s: theorem, in ~s', [Goal, Length]),
    (   Abandoned > 0
    ->  steps_text(Abandoned, GivenUp),
        format(' (after giving up ~s)', [GivenUp])
    ;   true
    ),
    nl,
    maplist(goal_width, Steps, Widths),
    max_list(Widths, Width),
    forall(nth1(Position, Steps, Step), print_step(Position, Width, Step)).

steps_text(1, "1 step") :-
    !.
steps_text(Count, Text) :-
    format(string(Text), '~d steps', [Count]).

goal_width(step(Goal, _, _, _, _), Width) :-
    formula_text(Goal, Text),
    string_length(Text, Width).

print_step(Position, Width, step(Goal, Rule, Number, Axiom, Leaves)) :-
    maplist(formula_text, [Goal, Axiom], [GoalText, AxiomText]),
    move_text(Rule, Number, Move),
    leaves_text(Leaves, Left),
    Column is Width + 4,
    format('~t~d.~4| ~s~t~*+~s (~s)~s~n', [Position, GoalText, Column, Move, AxiomText, Left]).

print_suggestions(Goal, Suggestions) :-
    formula_text(Goal, Text),
    format('~nSuggestions for ~s, by rank and score:~n', [Text]),
    forall(( nth1(Rank, Suggestions, Suggestion), listed(Rank, Suggestion) ),
           print_suggestion(Rank, Suggestion)).

listed(_, suggestion(_, _, _, valid(_))) :-
    !.
listed(Rank, _) :-
    listed_ranks(Ranks),
    Rank =< Ranks.

print_suggestion(Rank, suggestion(Score, Rule, Number, Verdict)) :-
    move_text(Rule, Number, Move),
    (   Verdict = valid(step(_, _, _, _, Leaves))
    ->  leaves_text(Leaves, Left),
        string_concat("valid", Left, Remark)
    ;   Remark = "invalid"
    ),
    format('~t~d.~4|~t~1f~8+   ~s~t~20+~s~n', [Rank, Score, Move, Remark]).

move_text(Rule, Number, Text) :-
    upcase_atom(Rule, Name),
    format(string(Text), '~w on axiom ~d', [Name, Number]).

leaves_text([], "").
leaves_text([Goal], Text) :-
    formula_text(Goal, GoalText),
    string_concat(", leaving ", GoalText, Text).
