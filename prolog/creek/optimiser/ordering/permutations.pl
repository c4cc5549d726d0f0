:- module(creek_permutations,
          [ best_permutation/5          % :Legal, :Cost, +Seeds, +Tries, -Found
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [nth1/4, permutation/2]).
:- use_module('../limits', [threshold/2]).

/** <module> The cheapest order when only a whole order can be costed

That is so where one answer is enough, for clauses, and for tabled goals. Up
to five options are tried in every order; more, by moving one at a time.
*/

:- meta_predicate best_permutation(2, 3, +, +, -).

%!  best_permutation(:Legal, :Cost, +Seeds:list, +Tries, -Found) is det.
%
%   Found is as of cheapest_order/6. call(Legal, Preference, Order) gives the allowed
%   order nearest to Preference, and call(Cost, Order, Bound, Result) is as run_cost/6.

best_permutation(Legal, Cost, Seeds, Tries, found(Order, Total, Exact)) :-
    Seeds = [Favourite|_],
    trie_new(Tried),
    Try = try(Legal, Cost, Tried),
    foldl(try(Try), Seeds, best(inf, Favourite, true), Seeded),
    length(Favourite, Length),
    (   threshold(permuted_options, Most),
        Length =< Most,
        Tries >= 120
    ->  findall(Preference, permutation(Favourite, Preference), Preferences),
        foldl(try(Try), Preferences, Seeded, best(Least, Order, Exact))
    ;   climb(1, Tries, Try, Seeded, best(Least, Order, _)),
        Exact = false
    ),
    ( Least =:= inf -> Total = unknown ; Total = Least ).

try(try(Legal, Cost, Tried), Preference, best(Bound, Best, Exact0), Next) :-
    call(Legal, Preference, Order),
    (   trie_insert(Tried, Order)
    ->  call(Cost, Order, Bound, Result)
    ;   Result = dearer
    ),
    (   number(Result),
        Result < Bound
    ->  Next = best(Result, Order, Exact0)
    ;   Result == unknown
    ->  Next = best(Bound, Best, false)
    ;   Next = best(Bound, Best, Exact0)
    ).

% Two irrational strides spread the moves evenly, the same in every run.
climb(Step, Tries, Try, Best0, Best) :-
    (   Step > Tries
    ->  Best = Best0
    ;   Best0 = best(_, Order, _),
        length(Order, Length),
        From is 1 + truncate(Length * float_fractional_part(Step * 0.7548776662466927)),
        To is 1 + truncate(Length * float_fractional_part(Step * 0.5698402909980532)),
        nth1(From, Order, Moved, Others),
        nth1(To, Preference, Moved, Others),
        try(Try, Preference, Best0, Best1),
        Next is Step + 1,
        climb(Next, Tries, Try, Best1, Best)
    ).
