:- module(creek_grammar_rules,
          [ grammar_names/5             % +File, +Line, +Head, +Body, -Names
          ]).
:- set_module(base(system)).
:- use_module(loader, [source_term/4]).

/** <module> The author's names for the variables of a compiled grammar rule */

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
    comma_list(Body, Goals),
    exclude(solved, Goals, Others).

solved(Goal) :-
    (   Goal == true
    ;   subsumes_term(_ = _, Goal),
        Goal = (Left = Right),
        unify_with_occurs_check(Left, Right)
    ).

named(Given, Variable, Copy) -->
    ( { member(Name = Named, Given), var(Named), Named == Copy } -> [Name = Variable] ; [] ).
