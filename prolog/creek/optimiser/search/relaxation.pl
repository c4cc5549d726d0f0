:- module(creek_search_relaxation,
          [ relaxed_rules/3,            % +Shape, +Roles, -Rules
            call_key/4                  % +Shape, +Roles, -Call, -Key
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/6, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module('../ir/goals',
              [cuts/1, goal_form/3, occurs_in/2, variables_outside/3, variables_within/3]).
:- use_module(shapes, [branches/3, phase/2, shape_choice/2, shape_data/3]).

/** <module> A search without its list of visited states

    walk(Here, Seen, N) :- edge(Here, Next), \+ member(Next, Seen), ..., walk(Next, [Next|Seen], M).

No two calls are alike, because of Seen. Without the test there are more steps, and what follows
depends only on Here and N. If a table of those shows that there is no answer, the written search
has none either. That lets iterative deepening rule out a depth. An answer is run again as written.
*/

%!  relaxed_rules(+Shape, +Roles, -Rules:list) is semidet.
%
%   Rules has Written-Relaxed for each rule of Shape. Relaxed has every step of Written, and
%   looks at no more of a history than its key.

relaxed_rules(Shape, Roles, Rules) :-
    once(( member(_-Own, Roles), memberchk(history, Own) )),
    \+ shape_data(added, Shape, continuation),
    shape_data(top, Shape, Module:_),
    shape_data(rules, Shape, Written),
    copy_term(Written, Copies),
    maplist(relaxed_rule(Shape, Module, Roles), Copies, Rules).

%!  call_key(+Shape, +Roles, -Call, -Key) is nondet.
%
%   Key is Call without its histories, but for a latest element that a head looks at.

call_key(Shape, Roles, Call, Key) :-
    member(Name/Arity-Own, Roles),
    functor(Call, Name, Arity),
    Call =.. [_|Arguments],
    foldl(key_part(Shape, Name/Arity), Own, Arguments, Parts, 1, _),
    Key =.. [Name|Parts].

key_part(Shape, Phase, Role, Argument, Part, Place, Next) :-
    Next is Place + 1,
    (   Role \== history
    ->  Part = Argument
    ;   shape_choice(Shape, Choice),
        get_dict(head, Choice, Head),
        phase(Head, Phase),
        arg(Place, Head, Pattern),
        nonvar(Pattern)
    ->  Argument = [Part|_]
    ;   Part = history
    ).

% A cut could take away a step that a test, left out, would have let through.
relaxed_rule(Shape, Module, Roles, Rule, Rule-Relaxed) :-
    Rule = rule(Head, Body, Exits, Origin),
    Head =.. [Name|Arguments],
    phase(Head, Phase),
    ( memberchk(Phase-Own, Roles) -> true ; findall(open, member(_, Arguments), Own) ),
    foldl(hidden_part, Own, Arguments, Seen, Hidden, []),
    forall(member(exit(_, _, Next), Exits), hides(Shape, Roles, Hidden, Next)),
    ( memberchk(exit(_, call, _), Exits) -> Ends = false ; Ends = true ),
    sort(Hidden, Distinct),
    (   same_length(Hidden, Distinct),
        \+ mentions(Hidden, Seen)
    ->  Loose = Head
    ;   Ends == true,
        variables_outside(Seen, Hidden, Shared),
        copy_term(Shared-Seen, Shared-Apart),
        Loose =.. [Name|Apart]
    ),
    (   Loose == Head,
        \+ mentions(Hidden, Body)
    ->  Relaxed = Rule
    ;   maplist(arg(1), Exits, Holes),
        relaxed_body(rule(Module, Hidden, Holes, Ends), Body, New),
        Relaxed = rule(Loose, New, Exits, Origin)
    ).

hidden_part(Role, Argument, Seen) -->
    (   { Role \== history }
    ->  { Seen = Argument }
    ;   { var(Argument) }
    ->  [Argument]
    ;   { Argument = [Latest|Earlier], var(Earlier), Seen = [Latest|_] },
        [Earlier]
    ).

hides(Shape, Roles, Hidden, Next) :-
    (   nonvar(Next),
        call_key(Shape, Roles, Call, Key),
        subsumes_term(Call, Next)
    ->  \+ \+ ( Call = Next, \+ mentions(Hidden, Key) )
    ;   \+ mentions(Hidden, Next)
    ).

mentions(Hidden, Term) :-
    variables_within(Term, Hidden, [_|_]).

relaxed_body(Rule, Body, New) :-
    Rule = rule(Module, Hidden, Holes, Ends),
    (   var(Body)
    ->  occurs_in(Holes, Body),
        New = Body
    ;   Body == !
    ->  New = true
    ;   Body = (Goal, Rest)
    ->  (   relaxed_body(Rule, Goal, First),
            ( Ends == false ; First \= creek_runtime_searches:_ )
        ->  relaxed_body(Rule, Rest, Others),
            New = (First, Others)
        ;   Ends == true,
            variables_within(Rest, Holes, [New])
        )
    ;   branches(Body, Branches, New)
    ->  \+ mentions(Hidden, New),
        maplist(relaxed_branch(Rule), Branches)
    ;   \+ mentions(Hidden, Body)
    ->  \+ cuts(Body),
        New = Body
    ;   ( Body = (\+ _) ; Body = not(_), goal_form(Module, Body, nested(_, _)) )
    ->  New = true
    ;   variables_outside(Body, Hidden, Others),
        New = creek_runtime_searches:binds_nothing(Others)
    ).

relaxed_branch(Rule, Branch-New) :-
    relaxed_body(Rule, Branch, New).
