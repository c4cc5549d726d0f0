:- module(creek_variable_names,
          [ merged_names/4,             % +Own, +Others, ?Term, -Names
            names_one_of/2              % +Variables, +Binding
          ]).
:- set_module(base(system)).
:- use_module(goals, [occurs_in/2]).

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
