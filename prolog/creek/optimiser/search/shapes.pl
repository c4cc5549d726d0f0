:- module(creek_search_shapes,
          [ search_shape/2,             % +Top, -Shape
            shape_data/3,               % ?Field, +Shape, -Value
            first_call/3,               % +Shape, +Goal, -Call
            split_body//4,              % +Module, +Targets, +Goals, -Body
            branches/3,                 % ?Goal, -Branches, -Rebuilt
            phase/2,                    % +Call, -Phase
            is_return/1,                % +Call
            shape_choice/2,             % +Shape, -Choice
            rule_choices/3,             % +Number, +Rule, -Choices
            argument_name/4             % +Shape, +Phase, +Place, -Name
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3]).
:- use_module(library(lists), [append/3, intersection/3, member/2, nth1/3, subtract/3]).
:- use_module('../analysis/effects', [recursion/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/goals', [conjuncts/2, cuts/1, goal_form/3, variables_outside/3]).
:- use_module('../ir/predicates', [written_clauses/2]).
:- use_module('../ir/versions', [copyable/1]).
:- use_module('../source/settings', [setting/1]).
:- use_module(purity, [may_be_repeated/1]).
:- use_module(library(record)).

/** <module> Finding the choices of a recursive search

    walk(Here, Seen, [Next|Path]) :- edge(Here, Next), walk(Next, [Next|Seen], Path).

is a rule whose body ends in a hole, with the exit call(walk(Next, [Next|Seen], Path)). Each way
through the bodies of a call is one of its alternatives, be it by clause, branch or answer.
If goals follow a recursive call, every call gets one more argument, which is the call to go
on with, and those goals become a rule of their own. A call that a cut follows is an ordinary
goal, and so runs as written.
*/

%!  shape_data(?Field, +Shape, -Value) is nondet.
%
%   The `leads` are the predicates through which `top` calls the `members` of the recursion.
%   The argument `added` to calls is `none` or a `continuation`. Each of `rules` is
%   rule(Head, Body, Exits, Origin), with exit(Hole, call | return, Next).

:- record shape(top, leads, members, added, rules).

%!  search_shape(+Top, -Shape) is nondet.
%
%   Top reaches a recursion whose alternatives may be tried in any order.

search_shape(Top, shape(Top, Leads, Members, Added, Rules)) :-
    Top = Module:_,
    plain_rules(Module, Top),
    reachable([Top], open_callee, Reached),
    findall(Group, ( member(Predicate, Reached), recursion(Predicate, Group), Group \== [] ), All),
    sort(All, Groups),
    Groups \== [],
    may_be_repeated(Top),
    member(Group, Groups),
    intersection(Reached, Group, Members),
    ( memberchk(Top, Members) -> true ; recursion(Top, []) ),
    subtract(Reached, Members, Others),
    include(leads_to(Members), Others, Leads),
    once(( member(Added, [none, continuation]),
           phrase(foldl(member_rules(place(Module, Members, Added, count(0))), Members), Rules)
         )),
    once(( member(rule(_, _, Exits, _), Rules), memberchk(exit(_, call, _), Exits) )).

%!  first_call(+Shape, +Goal, -Call) is det.
%
%   Call is Goal with the added argument.

first_call(Shape, Goal, Call) :-
    shape_added(Shape, Added),
    continued(Added, Goal, [], Call).

plain_rules(Module, Predicate) :-
    Predicate = Module:Indicator,
    copyable(Predicate),
    \+ setting(keep(Indicator)),
    written_clauses(Predicate, [clause(_, (:-), _, _)|_]).

leads_to(Members, Predicate) :-
    reachable([Predicate], open_callee, Reached),
    member(Member, Members),
    memberchk(Member, Reached),
    !.

open_callee(Predicate, Callee) :-
    Predicate = Module:_,
    written_clauses(Predicate, Clauses),
    member(clause(_, _, Body, _), Clauses),
    open_call(Module, [Body], Callee),
    plain_rules(Module, Callee).

% Every answer of the call may become one of Goals.
open_call(Module, Goals, Callee) :-
    append(_, [Goal|Later], Goals),
    \+ ( member(Other, Later), cuts(Other) ),
    (   goal_form(Module, Goal, and(_, _))
    ->  conjuncts(Goal, Inner),
        open_call(Module, Inner, Callee)
    ;   branches(Goal, Branches, _)
    ->  member(Branch-_, Branches),
        open_call(Module, [Branch], Callee)
    ;   goal_form(Module, Goal, rules(Callee))
    ).

%!  branches(?Goal, -Branches:list(pair), -Rebuilt) is semidet.
%
%   Goal is a disjunction or a conditional. Rebuilt has New in place of each Branch-New.

branches(Goal, Branches, Rebuilt) :-
    nonvar(Goal),
    (   Goal = (Left ; Else)
    ->  (   nonvar(Left),
            Left =.. [Arrow, If, Then],
            memberchk(Arrow, [->, *->])
        ->  NewLeft =.. [Arrow, If, NewThen],
            Branches = [Then-NewThen, Else-NewElse]
        ;   Branches = [Left-NewLeft, Else-NewElse]
        ),
        Rebuilt = (NewLeft ; NewElse)
    ;   Goal = (If -> Then),
        Branches = [Then-NewThen],
        Rebuilt = (If -> NewThen ; fail)
    ).

%!  split_body(+Module, +Targets:list, +Goals:list, -Body)// is det.
%
%   Body runs Goals up to the first open call of one of Targets. Describes a list with
%   end(Hole, Later) for each way through it, where Later is that call and what follows, or `[]`.

split_body(_, _, [], Hole) -->
    [end(Hole, [])].
split_body(Module, Targets, [Goal|Goals], Body) -->
    (   { Goal == true }
    ->  split_body(Module, Targets, Goals, Body)
    ;   { \+ ( member(Other, Goals), cuts(Other) ),
          open_call(Module, [Goal], Callee),
          memberchk(Callee, Targets)
        }
    ->  (   { branches(Goal, Branches, Body) }
        ->  foldl(split_branch(Module, Targets, Goals), Branches)
        ;   [end(Body, [Goal|Goals])]
        )
    ;   { Body = (Goal, Rest) },
        split_body(Module, Targets, Goals, Rest)
    ).

split_branch(Module, Targets, Later, Branch-Body) -->
    { conjuncts(Branch, Own), append(Own, Later, Goals) },
    split_body(Module, Targets, Goals, Body).

member_rules(Place, Predicate) -->
    { written_clauses(Predicate, Clauses) },
    foldl(clause_rules(Place), Clauses).

clause_rules(Place, clause(Written, _, Body, Origin)) -->
    { arg(3, Place, Added),
      continued(Added, Written, Return, Head),
      conjuncts(Body, Goals)
    },
    rules(Place, Head, Return, Goals, Origin).

continued(Added, Call, Last, Longer) :-
    (   Added == none
    ->  Last-Longer = []-Call
    ;   Call =.. Parts,
        append(Parts, [Last], More),
        Longer =.. More
    ).

rules(Place, Head, Return, Goals, Origin) -->
    { Place = place(Module, Members, _, _),
      phrase(split_body(Module, Members, Goals, Body), Ends)
    },
    [rule(Head, Body, Exits, Origin)],
    foldl(exit(Place, Return, Origin), Ends, Exits).

exit(_, Return, _, end(Hole, []), exit(Hole, return, Return)) -->
    [].
exit(Place, Return, Origin, end(Hole, [Goal|Later]), exit(Hole, call, Next)) -->
    { Place = place(_, _, Added, Count) },
    (   { Later == [] }
    ->  { continued(Added, Goal, Return, Next) }
    ;   { Added \== none,
          arg(1, Count, Before),
          Number is Before + 1,
          nb_setarg(1, Count, Number),
          format(atom(Name), 'after call ~d', [Number]),
          term_variables(Later-Return, Variables),
          After =.. [Name|Variables],
          continued(Added, Goal, After, Next)
        },
        rules(Place, After, Return, Later, Origin)
    ).

%!  phase(+Call, -Phase) is det.

phase(Call, Name/Arity) :-
    functor(Call, Name, Arity, _).

%!  is_return(+Call) is semidet.
%
%   Call is the end, or the goals after a recursive call.

is_return(Call) :-
    phase(Call, Name/_),
    ( Call == [] -> true ; sub_atom(Name, 0, _, _, 'after call ') ).

%!  shape_choice(+Shape, -Choice:dict) is nondet.
%
%   Choice is a fresh copy of each exit with its rule: `rule` and `exit` are their numbers,
%   and it has their `head`, `kind`, `next`, `variables`, `line` and `names`.

shape_choice(Shape, Choice) :-
    shape_rules(Shape, Rules),
    nth1(Number, Rules, Rule),
    copy_term(Rule, Copy),
    rule_choices(Number, Copy, Choices),
    member(Choice, Choices).

%!  rule_choices(+Number, +Rule, -Choices:list(dict)) is det.

rule_choices(Number, rule(Head, Body, Exits, origin(_, _, Line, Names)), Choices) :-
    maplist(arg(1), Exits, Holes),
    variables_outside(Head-Body-Exits, Holes, Variables),
    foldl(exit_choice(_{rule:Number, head:Head, variables:Variables, line:Line, names:Names}),
          Exits, Choices, 1, _).

exit_choice(Rule, exit(_, Kind, Next), Choice, Exit, Following) :-
    put_dict(_{exit:Exit, kind:Kind, next:Next}, Rule, Choice),
    Following is Exit + 1.

%!  argument_name(+Shape, +Phase, +Place, -Name) is semidet.
%
%   Name is what the author calls that argument, in a recursive clause if possible.

argument_name(Shape, Phase, Place, Name) :-
    member(Kind, [call, return]),
    shape_choice(Shape, Choice),
    _{kind:Kind, head:Head, names:Names} :< Choice,
    phase(Head, Phase),
    arg(Place, Head, Argument),
    member(Name = Variable, Names),
    Variable == Argument,
    !.
