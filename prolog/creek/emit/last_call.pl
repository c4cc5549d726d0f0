:- module(creek_last_call,
          [ safe_last_call/2            % +Clause, -SafeClause
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module('../program/goals').
:- use_module('../program/predicates').

/** <module> Keeping clear of a fault in SWI-Prolog's last-call optimisation

In 9.0.4 and 9.2.9, `p(_) :- \+ \+ h(X, _), h(X, X).` calls h/2 last with two
different variables. It takes a variable that no goal has yet been given, here or
in the caller, so we give it to one.
*/

%!  safe_last_call(+Clause, -SafeClause) is det.

safe_last_call(Clause, Safe) :-
    Clause =.. [Neck, Head, Body],
    phrase(repeated(Body), Repeated),
    term_variables(Repeated, Variables),
    (   Variables == []
    ->  Safe = Clause
    ;   system_goal(term_variables(Variables, _), Touch),
        Safe =.. [Neck, Head, (Touch, Body)]
    ).

% The variables that are two arguments of a goal that could be the last.
repeated(Goal) -->
    (   { \+ compound(Goal) }
    ->  []
    ;   { Goal = (Before, Rest), conjuncts(Rest, Later), maplist(==(true), Later) }
    ->  repeated(Before)                % compiling arithmetic also drops `true`
    ;   { Goal = (_, Last) ; Goal = (_ -> Last) ; Goal = (_ *-> Last) ; Goal = _:Last }
    ->  repeated(Last)
    ;   { Goal = (A ; B) }
    ->  foldl(repeated, [A, B])
    ;   { compound_name_arguments(Goal, _, Arguments) },
        twice(Arguments)
    ).

twice([]) -->
    [].
twice([Argument|Arguments]) -->
    ( { var(Argument), occurs_in(Arguments, Argument) } -> [Argument] ; [] ),
    twice(Arguments).
