:- module(check_points_to,
          [ check_points_to/0
          ]).
:- autoload(library(apply), [exclude/3, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2, select/3]).
:- autoload(library(occurs), [sub_var/2]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- autoload(library(prolog_code), [comma_list/2]).
:- autoload(library(readutil), [read_file_to_terms/3]).

/** <module> Compare the points-to rules with the results that come with their data

    swipl -g check_points_to -t halt bench/optimiser/check_points_to.pl -- DATA/hmmer_pointer_flow

On the whole of HMMER the written program's tables take gigabytes, so its
clauses are evaluated bottom-up here: each new fact fires the rules that use it.
*/

:- dynamic consequence/2.

%!  check_points_to is semidet.
%
%   Print how the results compare, and fail if they differ.

check_points_to :-
    current_prolog_flag(argv, [Folder]),
    forall(member(Name, [facts, expected]), load_files(hmmer:Folder/Name, [])),
    module_property(check_points_to, file(Here)),
    absolute_file_name('workloads/points_to.pl', File, [relative_to(Here)]),
    read_file_to_terms(File, Terms, []),
    exclude(=((:- _)), Terms, Clauses),
    findall(Head-Goals, ( member(Clause, Clauses), rule(Clause, Head, Goals) ), Rules),
    forall(member(Head-_, Rules), ( functor(Head, Name, Arity), dynamic(hmmer:Name/Arity) )),
    % Only pointer/1 is negated, so it is completed first.
    findall(Head-Goals, ( member(Head-Goals, Rules), lower_stratum(Head) ), Lower),
    trie_new(Known),
    saturate(Lower, Known),
    saturate(Rules, Known),
    compared(c_pointer_load, expected_c_ptr_load, Loads),
    compared(c_pointer_store, expected_c_ptr_store, Stores),
    Loads-Stores == []-[].

rule((Head :- Body), Head, Goals) :-
    !,
    comma_list(Body, Goals).
rule(Fact, Fact, []).

lower_stratum(allocated(_, _)).
lower_stratum(accessed(_, _)).
lower_stratum(pointer(_)).

saturate(Rules, Known) :-
    forall(( member(Head-Goals, Rules),
             select(Trigger, Goals, Others),
             joined(Others, Trigger, Body)
           ),
           assertz((consequence(Trigger, Head) :- hmmer:Body))),
    forall(( member(Head-Goals, Rules),
             maplist(holds, Goals)
           ),
           derive(Head, Known)).

holds(Goal) :-
    call(hmmer:Goal).

% Each goal of Body shares a variable with those before it.
joined([], _, true).
joined(Goals, Before, (Goal, Body)) :-
    once(( select(Goal, Goals, Rest),
           term_variables(Goal, Variables),
           member(Variable, Variables),
           sub_var(Variable, Before)
         )),
    joined(Rest, Before-Goal, Body).

derive(Fact, Known) :-
    (   trie_insert(Known, Fact)
    ->  assertz(hmmer:Fact),
        forall(consequence(Fact, Next), derive(Next, Known))
    ;   true
    ).

compared(Relation, Reference, Differences) :-
    pairs(Relation, Found),
    pairs(Reference, Expected),
    ord_subtract(Expected, Found, Missing),
    ord_subtract(Found, Expected, Extra),
    maplist(length, [Expected, Missing, Extra], [Total, Lost, Added]),
    format('~w: ~D expected, ~D missing, ~D extra~n', [Relation, Total, Lost, Added]),
    append(Missing, Extra, Differences).

pairs(Relation, Pairs) :-
    findall(Value-Address, call(hmmer:Relation, Value, Address), All),
    sort(All, Pairs).
