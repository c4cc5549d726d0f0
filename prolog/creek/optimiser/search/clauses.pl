:- module(creek_search_clauses,
          [ search_names/4,             % +Shape, +Home, :Namer, -Names
            search_clause/5,            % +Shape, +Control, +Names, ?Part, -Clause
            search_term/3,              % +Control, +Names, -Search
            step_term/3                 % +Choice, +Control, -Step
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, foldl/5, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3, same_length/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../ir/goals',
              [conjunction/2, conjuncts/2, occurs_in/2, variables_outside/3, variables_within/3]).
:- use_module('../ir/predicates', [predicate_head/2]).
:- use_module(histories, [observed_history/5]).
:- use_module(leads, [argument_names/3, copy_in_turns/5, lead_clause/5, turns_clause/5]).
:- use_module(purity, [table_tests/2]).
:- use_module(relaxation, [call_key/4, relaxed_rules/3]).
:- use_module(scoring, [feature_applies/2, given_code/4, score_code/7]).
:- use_module(shapes,
              [ argument_name/4, first_call/3, is_return/1, phase/2, rule_choices/3,
                shape_choice/2, shape_data/3
              ]).
:- use_module('../runtime/layers', []).
:- use_module('../runtime/searches', []).

/** <module> The clauses that run a search under a learned control

Control is control(Roles, Way, Table, Scorer). Roles has Phase-List, which says of each argument
that it is `open`, or else ground and `fixed`, a `counter`, a `history` or a `state`. A step
holds no variable of a ground argument, so nothing large is copied. Whatever Control says,
the answers are right: what it assumes is tested. runtime/agenda.pl calls the clauses.
*/

:- meta_predicate search_names(+, +, 4, -).

%!  search_names(+Shape, +Home, :Namer, -Names:dict) is det.
%
%   Names has a name in the module Home for each part, from call(Namer, From, Part, Arity, Name).

search_names(Shape, Home, Namer, Names) :-
    shape_data(top, Shape, Top),
    shape_data(members, Shape, Members),
    Members = [First|_],
    findall(Part-Name,
            ( member(Part/Arity,
                     [ lead/3, step/2, relaxed/2, scored/4, next/3, bind/2, given/2, score/4,
                       state/2, turns/2
                     ]),
              % The passes go by the profile of what a predicate is named after.
              ( memberchk(Part, [step, relaxed]) -> From = First ; From = Top ),
              call(Namer, From, Part, Arity, Name)
            ),
            Parts),
    findall(Member-Name,
            ( member(Member, Members),
              Member = _:_/Written,
              Arity is Written + 1,
              call(Namer, Member, in_turns, Arity, Name)
            ),
            Copies),
    dict_pairs(Names, names, [home-Home, copies-Copies|Parts]).

%!  search_term(+Control, +Names, -Search) is det.

search_term(control(_, way(Order, Enough), Table, _), Names, Search) :-
    ( Order == layers -> Run = layers(creek_runtime_layers:search_layers) ; Run = Order ),
    get_dict(home, Names, Home),
    findall(Home:Name,
            ( member(Part, [lead, turns, scored, next, bind, given]), get_dict(Part, Names, Name) ),
            Closures),
    ( Table == none -> Key = none ; get_dict(state, Names, State), Key = Home:State ),
    append([search, way(Run, Enough), Table|Closures], [Key], Parts),
    Search =.. Parts.

%!  search_clause(+Shape, +Control, +Names, ?Part, -Clause) is nondet.
%
%   Clause is as of predicate_clauses/2. That of the Part `top` is for the sampled predicate.

search_clause(Shape, Control, Names, Part, clause(Head, (:-), Body, origin(Top, 0, Line, Named))) :-
    shape_data(top, Shape, Top),
    part(Part, Shape, Control, Names, Left, Goals, Line-Given),
    (   Left = arguments(Arguments)
    ->  get_dict(Part, Names, Name),
        Head =.. [Name|Arguments]
    ;   Left = head(Head)
    ),
    conjunction(Goals, Nested),
    conjuncts(Nested, All),
    exclude(==(true), All, Needed),
    conjunction(Needed, Body),
    foldl(add_name, Given, [], Named).

add_name(Name = Variable, Names0, Names) :-
    (   var(Variable),
        \+ ( member(Taken = Other, Names0), ( Taken == Name ; Other == Variable ) )
    ->  Names = [Name = Variable|Names0]
    ;   Names = Names0
    ).

part(top, Shape, Control, Names, head(Head),
     [creek_runtime_searches:first_answer(Search, Module:Head)], 0-Written) :-
    shape_data(top, Shape, Top),
    predicate_head(Top, Module:Head),
    search_term(Control, Names, Search),
    argument_names(Top, Head, Written).
part(lead, Shape, _, Names, arguments(Arguments), [Body], Source) :-
    lead_clause(Shape, Names, Arguments, Body, Source).
part(turns, Shape, _, Names, arguments(Arguments), [Body], Source) :-
    turns_clause(Shape, Names, Arguments, Body, Source).
part(in_turns, Shape, _, Names, head(Head), [Body], Source) :-
    copy_in_turns(Shape, Names, Head, Body, Source).
part(Part, Shape, Control, _, arguments([Head, Step]), [Body], Line-['Step' = Step|Names]) :-
    (   Part = step,
        shape_data(rules, Shape, Rules),
        nth1(Number, Rules, Original),
        copy_term(Original, Written),
        Rule = Written
    ;   Part = relaxed,
        relaxed(Shape, Control, Rules),
        nth1(Number, Rules, Written-Rule)
    ),
    Rule = rule(Head, Body, Exits, origin(_, _, Line, Names)),
    rule_choices(Number, Written, Choices),
    maplist(step_end(Control, Step), Choices, Exits).
part(scored, Shape, Control, Names, arguments([Call, Given, Enough, Score-Step]),
     [creek_runtime_searches:in_any_order(Home:Stepping), Scoring, ( Score =< Enough -> ! ; true )],
     0-['Call' = Call, 'Given' = Given, 'Enough' = Enough, 'Score' = Score, 'Step' = Step]) :-
    ( relaxed(Shape, Control, _) -> get_dict(relaxed, Names, Name) ; get_dict(step, Names, Name) ),
    Stepping =.. [Name, Call, Step],
    _{home:Home, score:Scorer} :< Names,
    Scoring =.. [Scorer, Step, Call, Given, Score].
part(next, Shape, Control, _, arguments([Step, Call, Next]), Tests, Line-Names) :-
    shape_choice(Shape, Choice),
    _{head:Head, next:Next, line:Line, names:Names} :< Choice,
    step_term(Choice, Control, Step),
    ground_part(Control, Head, Call),
    ( get_dict(kind, Choice, call) -> ground_part(Control, Next, Needed) ; Needed = [] ),
    variables_within(Needed, Step, Variables),
    maplist(ground_test, Variables, Tests).
part(bind, Shape, Control, Names, arguments([Step, Head]), Body, Source) :-
    (   relaxed(Shape, Control, _)
    ->  get_dict(step, Names, Name),
        Stepping =.. [Name, Head, Written],
        Body = [Stepping, subsumes_term(Step, Written), !, Step = Written],
        Source = 0-['Step' = Step, 'Call' = Head, 'Written' = Written]
    ;   shape_choice(Shape, Choice),
        _{head:Head, line:Line, names:Given} :< Choice,
        step_term(Choice, Control, Step),
        Body-Source = []-(Line-Given)
    ).
part(given, Shape, Control, _, arguments([Call, Given]), Body, 0-['Given' = Given|Names]) :-
    shape_data(members, Shape, Members),
    member(Member, Members),
    predicate_head(Member, _:Head),
    first_call(Shape, Head, Call),
    argument_names(Member, Head, Names),
    ground_part(Control, Call, Ground),
    variables_within(Call, Ground, Inputs),
    maplist(ground_test, Inputs, Tests),
    Control = control(Roles, way(Order, _), _, scorer(Features, _, _)),
    given_code(Features, Call, Known, All),
    exclude(occurs_in(Tests), All, Goals),
    pairs_values(Known, Terms),
    ( Order == layers -> observed_history(Shape, Roles, holds, Values, _)
    ; Values =.. [given|Terms] ),
    conjunction(Goals, Work),
    ( Goals == [] -> Last = (Given = Values) ; Last = (Work -> Given = Values ; Given = none) ),
    shape_data(top, Shape, Top),
    table_tests(Top, Tables),
    append([Tests, Tables, [Last]], Body).
part(score, Shape, Control, Names, arguments([Step, Call, Given, Score]), Body, Line-Named) :-
    Control = control(_, _, _, Scorer),
    Scorer = scorer(Features, _, _),
    shape_choice(Shape, Choice),
    _{head:Head, kind:Kind, next:Next, line:Line, names:Written} :< Choice,
    step_term(Choice, Control, Step),
    (   Next == []
    ->  Score-Body-Named = (-2_000_000_000)-[!]-[]
    ;   once(( (   Rival = Choice
               ;   Kind == call,
                   shape_choice(Shape, Rival),
                   get_dict(head, Rival, Other),
                   phase(Other, Phase),
                   phase(Head, Phase)
               ),
               member(Feature, Features),
               feature_applies(Feature, Rival)
            )),
        ground_part(Control, Head, Call),
        given_code(Features, none, Known, _),
        pairs_values(Known, Values),
        Given =.. [given|Values],
        _{home:Home, step:Stepper} :< Names,
        Onward =.. [Stepper, Next, _],
        Counting = creek_runtime_searches:answer_count(Home:Onward, Count),
        ( Kind == call -> Counter = Counting ; Counter = ( Next == [] -> Count = 0 ; Counting ) ),
        score_code(Scorer, Choice, Known, Count^Counter, Terms, Goals, Sum),
        variables_within(Terms, Step, Used),
        maplist(ground_test, Used, Tests),
        append([Tests, Goals, [!, Score is Sum]], Body),
        foldl(given_name(Shape), Known, Own, []),
        append([Written, ['Score' = Score, 'Ways' = Count], Own], Named)
    ).
part(score, _, _, _, arguments([_, _, _, -1_000_000_000]), [], 0-[]).
part(state, _, control(Roles, _, Table, _), _, arguments([Call, State]), Body, 0-[]) :-
    memberchk(Table, [states, sets]),
    member(Name/Arity-Own, Roles),
    functor(Call, Name, Arity),
    Call =.. [_|Arguments],
    (   memberchk(state, Own)
    ->  foldl(with_role(state), Own, Arguments, Parts, [])
    ;   foldl(with_role(history), Own, Arguments, [[Latest|_]|_], [])
    ->  Parts = [Latest]
    ;   Parts = Arguments
    ),
    ( Table == sets -> maplist(sorting, Parts, Keys, Body) ; Keys-Body = Parts-[] ),
    State =.. [Name|Keys].
part(state, Shape, control(Roles, way(layers, _), _, _), Names, head(Head), [Body], Line-Given) :-
    get_dict(state, Names, Name),
    observed_history(Shape, Roles, Name, _, Clauses),
    member(clause(Head, Body, origin(_, _, Line, Given)), Clauses).
part(state, Shape, Control, _, arguments([Call, Key]), [], 0-[]) :-
    Control = control(Roles, way(Order, _), calls, _),
    Order \== layers,
    ( relaxed(Shape, Control, _) -> call_key(Shape, Roles, Call, Key) ; Key = Call ).

relaxed(Shape, control(Roles, _, calls, _), Rules) :-
    relaxed_rules(Shape, Roles, Rules).

sorting(Term, Key, ( is_list(Term) -> msort(Term, Key) ; Key = Term )).

ground_test(Term, ground(Term)).

with_role(Wanted, Role, Argument) -->
    ( { Role == Wanted } -> [Argument] ; [] ).

given_name(Shape, Operand-Term) -->
    (   { Operand = given(Phase, Place), argument_name(Shape, Phase, Place, Name) }
    ->  { atom_concat('Given', Name, Longer) },
        [Longer = Term]
    ;   []
    ).

step_end(Control, Step, Choice, exit(Step = Term, _, _)) :-
    step_term(Choice, Control, Term).

%!  step_term(+Choice, +Control, -Step) is det.
%
%   Step holds what the call, the next call and the scorer need.

step_term(Choice, Control, Step) :-
    _{rule:Rule, exit:Exit, head:Head, next:Next, variables:All} :< Choice,
    Control = control(_, _, _, scorer(Features, _, _)),
    findall(Number, sub_term(local(Rule, Number), Features), Found),
    sort(Found, Numbers),
    convlist(numbered_variable(All), Numbers, Locals),
    ground_part(Control, Head, Call),
    variables_outside(Head-Next-Locals, Call, Variables),
    format(atom(Name), 'step_~d_~d', [Rule, Exit]),
    Step =.. [Name|Variables].

numbered_variable(Variables, Number, Variable) :-
    nth1(Number, Variables, Variable).

% Call has new variables for the open arguments. What a return leads to is never tested.
ground_part(control(Roles, _, _, _), Head, Call) :-
    phase(Head, Phase),
    Head =.. [Name|Arguments],
    same_length(Arguments, Kept),
    ignore(( \+ is_return(Head),
             memberchk(Phase-Own, Roles),
             maplist(unless_open, Own, Arguments, Kept)
           )),
    Call =.. [Name|Kept].

unless_open(Role, Argument, Kept) :-
    ( Role == open -> true ; Kept = Argument ).
