:- module(creek_variable_names,
          [ grammar_names/5,            % +File, +Line, +Head, +Body, -Names
            merged_names/4,             % +Own, +Others, ?Term, -Names
            names_one_of/2              % +Variables, +Binding
          ]).
:- set_module(base(system)).
:- use_module('../source/loader', [source_term/4]).
:- use_module(goals, [conjuncts/2, occurs_in/2]).

/** <module> The author's names for variables, as lists of Name = Variable */

%!  names_one_of(+Variables:list, +Binding) is semidet.

names_one_of(Variables, _ = Variable) :-
    occurs_in(Variables, Variable).

%!  merged_names(+Own:list, +Others:list, ?Term, -Names:list) is det.
%
%   Names has the first name that each variable of Term has in Own or Others. Two may share one.

merged_names(Own, Others, Term, Names) :-
    append(Own, Others, All),
    term_variables(Term, Variables),
    include(names_one_of(Variables), All, Used),
    sort(2, @<, Used, Unique),
    include(occurs_in(Unique), Used, Names).

%!  grammar_names(+File, +Line, +Head, +Body, -Names:list) is semidet.
%
%   Head and Body were compiled from the grammar rule at Line. The compiler moves and drops
%   equations, so the two are compared with those solved.

grammar_names(File, Line, Head, Body, Names) :-
    source_term(File, Line, Rule, place(_, Given, _, _, _)),
    Rule = (_ --> _),
    catch(dcg_translate_rule(Rule, (ReadHead :- ReadBody)), error(_, _), fail),
    term_variables(Head-Body, Variables),
    copy_term(Variables-Head-Body, Copies-OwnHead-OwnBody),
    maplist(without_equations, [ReadBody, OwnBody], [Read, Own]),
    ReadHead-Read =@= OwnHead-Own,
    ReadHead-Read = OwnHead-Own,
    !,
    foldl(named(Given), Variables, Copies, Names, []).

without_equations(Body, Others) :-
    conjuncts(Body, Goals),
    exclude(solved, Goals, Others).

solved(Goal) :-
    (   Goal == true
    ;   subsumes_term(_ = _, Goal),
        Goal = (Left = Right),
        unify_with_occurs_check(Left, Right)
    ).

named(Given, Variable, Copy) -->
    ( { member(Name = Named, Given), var(Named), Named == Copy } -> [Name = Variable] ; [] ).
