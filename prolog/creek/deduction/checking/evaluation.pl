:- module(creek_evaluation,
          [ is_countermodel/3           % +Structure, +Premises, +Conclusion
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> Truth in a finite structure

A structure is structure(Size, Meanings), over the domain 1..Size. Meanings
holds predicate(Name, Arity)-Tuples and function(Name, Arity)-Table, where
Table holds Arguments-Value. A true sentence letter has the one tuple `[]`.
*/

%!  is_countermodel(+Structure, +Premises:list, +Conclusion) is semidet.

is_countermodel(Structure, Premises, Conclusion) :-
    forall(member(Formula, [not(Conclusion)|Premises]), true_in(Formula, Structure, [])).

true_in(pred(Name, Terms), Structure, Values) :-
    meaning(predicate, Name, Terms, Structure, Values, Tuple, Tuples),
    memberchk(Tuple, Tuples).
true_in(eq(S, T), Structure, Values) :-
    maplist(value(Structure, Values), [S, T], [Left, Right]),
    Left =:= Right.
true_in(not(A), Structure, Values) :-
    \+ true_in(A, Structure, Values).
true_in(and(A, B), Structure, Values) :-
    true_in(A, Structure, Values),
    true_in(B, Structure, Values).
true_in(or(A, B), Structure, Values) :-
    (   true_in(A, Structure, Values)
    ->  true
    ;   true_in(B, Structure, Values)
    ).
true_in(imp(A, B), Structure, Values) :-
    true_in(or(not(A), B), Structure, Values).
true_in(iff(A, B), Structure, Values) :-
    (   true_in(A, Structure, Values)
    ->  true_in(B, Structure, Values)
    ;   \+ true_in(B, Structure, Values)
    ).
true_in(all(X, A), Structure, Values) :-
    \+ true_in(some(X, not(A)), Structure, Values).
true_in(some(X, A), Structure, Values) :-
    Structure = structure(Size, _),
    between(1, Size, Value),
    true_in(A, Structure, [X-Value|Values]),
    !.

value(_, Values, var(X), Value) :-
    !,
    memberchk(X-Value, Values).
value(Structure, Values, fn(Name, Terms), Value) :-
    meaning(function, Name, Terms, Structure, Values, Tuple, Table),
    Structure = structure(Size, _),
    (   memberchk(Tuple-Value, Table),
        between(1, Size, Value)
    ->  true
    ;   throw(error(existence_error(value, fn(Name, Tuple)), _))
    ).

%   A gap must raise: failure would pass for falsehood.

meaning(Kind, Name, Terms, Structure, Values, Tuple, Meaning) :-
    maplist(value(Structure, Values), Terms, Tuple),
    length(Terms, Arity),
    Symbol =.. [Kind, Name, Arity],
    Structure = structure(_, Meanings),
    (   memberchk(Symbol-Meaning, Meanings)
    ->  true
    ;   throw(error(existence_error(meaning, Symbol), _))
    ).
