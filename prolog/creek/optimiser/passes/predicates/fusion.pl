:- module(creek_fusion,
          [ fused_calls/2               % +Predicate, -Rewrite
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, is_set/1, max_member/2, member/2, subset/2]).
:- use_module(library(occurs), [occurrences_of_var/3]).
:- use_module('../../analysis/call_graph', [mutates_terms/0]).
:- use_module('../../analysis/effects', [meets_redefinition/1, predicate_effects/2]).
:- use_module('../../analysis/exposure', [strictest_context/2]).
:- use_module('../../analysis/facts', [column_types/2, table_size/2]).
:- use_module('../../analysis/first_keys', [key_kind/2]).
:- use_module('../../analysis/types', [ground_type/1]).
:- use_module('../../cache', [memo/3, memo_true/2, recall/2, remember/2]).
:- use_module('../../graphs', [reachable/3]).
:- use_module('../../ir/bodies', [clause_goal/2, renamed_clause/3]).
:- use_module('../../ir/freshness', [map_with_fresh//5]).
:- use_module('../../ir/goals',
              [conjuncts/2, goal_form/3, occurs_in/2, renamed/3, variables_outside/3]).
:- use_module('../../ir/names', [names_one_of/2]).
:- use_module('../../ir/predicates',
              [ new_predicate/4, predicate_clauses/2, predicate_head/2, tabled/1,
                written_predicate/1
              ]).
:- use_module('../../ir/program', [stands_for/2]).
:- use_module('../../limits', [threshold/2]).
:- use_module('../../profile/profile', [repays_copy/1]).
:- use_module('../../profile/sampler', [sample_call/2]).
:- use_module('../fusion/rows', [clause_row/4]).
:- use_module('../fusion/trees', [decision_tree//4]).
:- use_module('../specialiser/callees', [callee_assumptions/2, readable_callee/3]).
:- use_module('../specialiser/specialisations', [note/2, noted/2]).
:- use_module(users, [rewritable/1]).

/** <module> Fusing the clauses of a predicate into one, for the way in which it is called

    smaller([X|Xs], Most, [X|Ys]) :- X =< Most, !, smaller(Xs, Most, Ys).
    smaller([_|Xs], Most, Ys) :- smaller(Xs, Most, Ys).

Trying a second clause costs several times as much as taking an else branch. Where the last
argument is fresh (see ir/freshness.pl), the list is taken apart once, and these become

    ( X =< Most -> Out = [X|Ys], smaller(Xs, Most, Ys) ; smaller(Xs, Most, Out) )

A _variant_ is Predicate-Outputs: a copy for the calls whose arguments at Outputs are fresh.
*/

%!  fused_calls(+Predicate, -Rewrite) is semidet.

fused_calls(Predicate, rewrite(_, Predicate, [define(Predicate, New)|Added], Assumptions)) :-
    \+ recall(fused(Predicate), _),
    \+ tabled(Predicate),
    unfused_clauses(Predicate, Clauses),
    phrase(foldl(with_variants([]), Clauses, New), Called),
    Called \== [],
    phrase(definitions(Called), Items),
    partition(is_definition, Items, Added, Assumptions).

is_definition(define(_, _)).

unfused_clauses(Predicate, Clauses) :-
    memo(unfused(Predicate), Clauses, predicate_clauses(Predicate, Clauses)).

% Where static code may change, the test for that would cost more than a variant saves.
with_variants(Outputs, Clause, clause(Head, Neck, New, Origin)) -->
    { Clause = clause(Head, Neck, Body, Origin), arg(1, Origin, Module:_) },
    (   { meets_redefinition(Clause) }
    ->  { New = Body }
    ;   { Head =.. [_|Arguments], split_arguments(Arguments, Outputs, Inputs, _) },
        map_with_fresh(variant_call, Module, Inputs-Neck, Body, New)
    ).

split_arguments(Arguments, Outputs, Inputs, Fresh) :-
    foldl(split_argument(Outputs), Arguments, 1-Inputs-Fresh, _-[]-[]).

split_argument(Outputs, Argument, Position-Inputs0-Fresh0, Next-Inputs-Fresh) :-
    Next is Position + 1,
    (   memberchk(Position, Outputs)
    ->  Inputs0-Fresh0 = Inputs-[Argument|Fresh]
    ;   Inputs0-Fresh0 = [Argument|Inputs]-Fresh
    ).

variant_call(place(Module, Fresh, _, _), Goal, Call) -->
    { compound(Goal),
      worth_copying(Module, Goal, Callee),
      findall(Position,
              ( arg(Position, Goal, Argument),
                occurs_in(Fresh, Argument),
                occurrences_of_var(Argument, Goal, 1),
                is_result(Callee, Position)
              ),
              Free),
      variant(Callee, Free, Outputs, Home:Name/_),
      renamed(Goal, Name, Plain),
      ( Home == Module -> Call = Plain ; Call = Home:Plain )
    },
    [Callee-Outputs].

worth_copying(Module, Goal, Callee) :-
    goal_form(Module, Goal, Form),
    memberchk(Form, [rules(Callee), facts(Callee)]),
    memo_true(worth_fusing(Callee),
              ( ( Form = rules(_) -> rewritable(Callee) ; readable_callee(Module, Goal, Callee) ),
                repays_copy(Callee),
                \+ tabled(Callee),
                \+ strictest_context(Callee, exact),
                unfused_clauses(Callee, Clauses),
                forall(member(Clause, Clauses),
                       ( arg(2, Clause, (:-)), \+ meets_redefinition(Clause) )),
                \+ ( sub_term(Dict, Clauses), is_dict(Dict) ),
                ( mutates_terms -> rereads_nothing(Callee, Clauses) ; true ),
                \+ ( Form = facts(_), is_plain_table(Callee) )
              )).

% A later clause would see what has been assigned to the call since, and a later branch not.
rereads_nothing(Predicate, Clauses) :-
    append(Earlier, [_], Clauses),
    forall(member(clause(_, _, Body, _), Earlier),
           ( conjuncts(Body, Goals), occurs_in(Goals, !) )),
    predicate_effects(Predicate, effects(_, _, none)).

% Prolog's own indexes serve it better.
is_plain_table(Facts) :-
    table_size(Facts, Size),
    threshold(chained_keys, Most),
    Size > Most,
    column_types(Facts, Types),
    maplist(ground_type, Types).

% Some predicate with a choice of clauses binds that argument, or a part of it, in a head.
is_result(Predicate, Position) :-
    memo_true(is_result(Predicate, Position),
              ( reachable([Predicate-Position], passed_on, Places), memberchk(bound, Places) )).

passed_on(Predicate-Position, Place) :-
    unfused_clauses(Predicate, Clauses),
    member(Clause, Clauses),
    Clause = clause(Head, _, _, _),
    arg(Position, Head, Parameter),
    (   has_choices(Predicate, [Position]),
        Place = bound
    ;   term_variables(Parameter, Parts),
        clause_goal(Clause, Module:Goal),
        compound(Goal),
        arg(Own, Goal, Argument),
        var(Argument),
        occurs_in(Parts, Argument),
        worth_copying(Module, Goal, Callee),
        Place = Callee-Own
    ).

% Indexing on the first argument may leave more than one clause to try.
has_choices(Predicate, [1|_]) :-
    !,
    unfused_clauses(Predicate, [_, _|_]).
has_choices(Predicate, _) :-
    memo_true(has_choices(Predicate),
              ( unfused_clauses(Predicate, Clauses),
                findall(Key,
                        ( member(clause(Head, _, _, _), Clauses),
                          arg(1, Head, First),
                          ( var(First) -> Key = any ; key_kind(First, Key) )
                        ),
                        Keys),
                Keys = [_, _|_],
                ( memberchk(any, Keys) ; \+ is_set(Keys) )
              )).

% Once a predicate has a few variants, a call takes the best of those.
variant(Predicate, Free, Outputs, Variant) :-
    ( recall(variants(Predicate), Known) -> true ; Known = [] ),
    length(Known, Count),
    threshold(variants, Most),
    (   ( Count < Most ; memberchk(Free-_, Known) )
    ->  Outputs = Free
    ;   findall(Length-Own, ( member(Own-_, Known), subset(Own, Free), length(Own, Length) ), Fit),
        max_member(_-Outputs, [0-[]|Fit])
    ),
    ( Outputs \== [] -> true ; has_choices(Predicate, []) ),
    (   memberchk(Outputs-Variant, Known)
    ->  true
    ;   Predicate = _:_/Arity,
        new_predicate(Predicate, fused, Arity, Variant),
        remember(variants(Predicate), [Outputs-Variant|Known])
    ).

definitions([]) -->
    [].
definitions([Item|Later]) -->
    (   { Item = switch(Switch, Clauses) }
    ->  { remember(fused(Switch), true) },
        [define(Switch, Clauses)],
        definitions(Later)
    ;   { Item = Predicate-Outputs,
          variant(Predicate, Outputs, Outputs, Variant),
          \+ recall(fused(Variant), _)
        }
    ->  { remember(fused(Variant), true),
          phrase(variant_clauses(Predicate, Outputs, Variant, Clauses), Next, Later),
          callee_assumptions(Predicate, Assumptions)
        },
        [define(Variant, Clauses)],
        Assumptions,
        definitions(Next)
    ;   definitions(Later)
    ).

variant_clauses(Predicate, Outputs, _:Name/_, New) -->
    { unfused_clauses(Predicate, Clauses) },
    (   { has_choices(Predicate, Outputs) },
        fused_clause(Predicate, Outputs, Clauses, Clause)
    ->  { Own = [Clause] }
    ;   foldl(with_variants(Outputs), Clauses, Own)
    ),
    { maplist(renamed_clause(Name), Own, New) }.

fused_clause(Predicate, Outputs, Clauses, clause(Head, (:-), Body, Origin)) -->
    { predicate_head(Predicate, Module:Head),
      Head =.. [_|Arguments],
      split_arguments(Arguments, Outputs, _, Fresh),
      maplist(clause_row(Arguments, Fresh), Clauses, Rows),
      findall(Head, sampled_call(Predicate, Head), Samples)
    },
    decision_tree(leaf(Module, Pool), subject(Predicate, Head, Fresh, Samples), Rows, Body),
    { term_variables(Body, Variables),
      length(Variables, Count),
      threshold(fused_variables, Most),
      Count =< Most,
      findall(Variables-Own, noted(Pool, Own), Found),
      maplist(with_variables(Variables), Found, All),
      include(is_named, All, Names),
      Origin = origin(Predicate, 1, 0, Names)
    }.

with_variables(Variables, Variables-Name, Name).

is_named(Name = _) :-
    atom(Name).

sampled_call(Predicate, Call) :-
    (   written_predicate(Predicate)
    ->  sample_call(Predicate, Call)
    ;   Predicate = Module:_,
        stands_for(Module:Call, Written),
        goal_form(Module, Written, rules(Source)),
        sample_call(Source, Written)
    ).

% The branches share their variables, since a frame has room for every variable of its clause.
leaf(Module, Pool, Inputs, Rows, Body, Code) -->
    map_with_fresh(variant_call, Module, Inputs, Body, Code),
    { maplist(pooled(Pool, Inputs), Rows) }.

pooled(Pool, Inputs, row(Equations, Results, Goals, Names)) :-
    include(names_one_of(Inputs), Names, Given),
    maplist(note(Pool), Given),
    maplist(arg(1), Results, Outputs),
    variables_outside(Equations-Results-Goals, Inputs-Outputs, Locals),
    foldl(pooled_variable(Pool, Names), Locals, 1, _).

pooled_variable(Pool, Names, Variable, Number, Next) :-
    (   member(Name = Same, Names),
        Same == Variable
    ->  Next = Number,
        memberchk(local(Name, Variable), Pool),
        note(Pool, Name = Variable)
    ;   Next is Number + 1,
        memberchk(local(Number, Variable), Pool)
    ).
