:- module(creek_search_scoring,
          [ operand_term/3,             % +Operand, +Choice, -Term
            feature_operands/2,         % +Feature, -Operands
            settled/1,                  % +Operand
            feature_applies/2,          % +Feature, +Choice
            given_code/4,               % +Features, +Root, -Known, -Goals
            score_code/7,               % +Scorer, +Choice, +Known, ?Ways, -Terms, -Goals, -Sum
            valid_scorer/1              % +Scorer
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2, nth1/3, same_length/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(shapes, [phase/2]).
:- use_module('../runtime/measures', []).

/** <module> From a scorer to the goals that compute its score

    scorer([count(unequal_places, [next(solve/3, 1), given(solve/3, 2)])], [100], [])

prefers the step whose next state is most like the second argument of the first call. A scorer
has features, a weight for each, and hidden units [Weight, Bias|Weights]. Low scores go first.

An operand is here(Phase, N) or next(Phase, N), an argument of this call or the next;
given(Phase, N), one of the first call; local(Rule, N), a variable; constant(Term);
part(N, Name/Arity, Operand); or view(View, Operand), as of runtime/measures.pl. A feature is
value(A), length(A), equal(A, B), distance(As, Bs), off_centre(As, B, Power),
count(Measure, Operands), exit(Rule, Exit), or ways(Phase), the number of steps from the next call.
*/

%!  operand_term(+Operand, +Choice, -Term) is semidet.
%
%   Term is what an operand that is written in the clause stands for.

operand_term(here(Phase, Place), Choice, Term) :-
    get_dict(head, Choice, Head),
    phase(Head, Phase),
    arg(Place, Head, Term).
operand_term(next(Phase, Place), Choice, Term) :-
    _{kind:call, next:Next} :< Choice,
    phase(Next, Phase),
    arg(Place, Next, Term).
operand_term(local(Rule, Number), Choice, Term) :-
    _{rule:Rule, variables:Variables} :< Choice,
    nth1(Number, Variables, Term).

%!  feature_operands(+Feature, -Operands:list) is semidet.

feature_operands(value(A), [A]).
feature_operands(length(A), [A]).
feature_operands(equal(A, B), [A, B]).
feature_operands(distance(As, Bs), Operands) :-
    append(As, Bs, Operands).
feature_operands(off_centre(As, B, Power), [B|As]) :-
    memberchk(Power, [1, 2]).
feature_operands(count(_, Operands), Operands).
feature_operands(exit(_, _), []).
feature_operands(ways(_), []).

origin(Operand, Origin) :-
    (   ( Operand = part(_, _, Inner) ; Operand = view(_, Inner) )
    ->  origin(Inner, Origin)
    ;   Origin = Operand
    ).

%!  settled(+Operand) is semidet.
%
%   Operand is the same throughout a search, and so is worked out once.

settled(Operand) :-
    origin(Operand, Origin),
    ( Origin = given(_, _) ; Origin = constant(_) ),
    !.

%!  feature_applies(+Feature, +Choice) is semidet.

feature_applies(exit(Rule, Exit), Choice) :-
    !,
    _{rule:Rule, exit:Exit} :< Choice.
feature_applies(ways(Phase), Choice) :-
    !,
    get_dict(head, Choice, Head),
    phase(Head, Phase).
feature_applies(Feature, Choice) :-
    feature_operands(Feature, Operands),
    forall(( member(Operand, Operands), \+ settled(Operand), origin(Operand, Origin) ),
           operand_term(Origin, Choice, _)).

%!  given_code(+Features:list, +Root, -Known:list(pair), -Goals:list) is det.
%
%   Goals work out from the first call, Root, the term of each operand in Known.

given_code(Features, Root, Known, Goals) :-
    findall(Operand,
            ( member(Feature, Features),
              feature_operands(Feature, Operands),
              member(Operand, Operands),
              settled(Operand),
              Operand \= constant(_)
            ),
            All),
    list_to_set(All, Settled),
    phrase(foldl(operand(root(Root), _), Settled, Terms), Goals),
    pairs_keys_values(Known, Settled, Terms).

% Table is an open list of Operand-Term.
operand(_, _, constant(Term), Term) -->
    !.
operand(Source, Table, Operand, Term) -->
    { memberchk(Operand-Entry, Table) },
    (   { nonvar(Entry) }
    ->  { Entry = known(Term) }
    ;   { Entry = known(Term) },
        new_operand(Operand, Source, Table, Term)
    ).

new_operand(part(Place, Name/Arity, Inner), Source, Table, Term) -->
    !,
    { memberchk(parts(Inner)-Parts, Table) },
    (   { nonvar(Parts) }
    ->  []
    ;   operand(Source, Table, Inner, Whole),
        { functor(Parts, Name, Arity) },
        ( { var(Whole) } -> [nonvar(Whole), Whole = Parts] ; [Whole = Parts] )
    ),
    { arg(Place, Parts, Term) }.
new_operand(view(View, Inner), Source, Table, Term) -->
    !,
    operand(Source, Table, Inner, Whole),
    runtime_goal(View, [Whole, Term]).
new_operand(Operand, root(Root), _, Term) -->
    (   { Operand = given(Phase, Place), phase(Root, Phase) }
    ->  { arg(Place, Root, Term) },
        [ground(Term)]
    ;   [fail]
    ).
new_operand(Operand, choice(Choice), _, Term) -->
    { operand_term(Operand, Choice, Term) }.

runtime_goal(Closure, Arguments) -->
    { Closure =.. Parts, append(Parts, Arguments, All), Goal =.. All },
    [creek_runtime_measures:Goal].

%!  score_code(+Scorer, +Choice, +Known, ?Ways, -Terms:list, -Goals:list, -Sum) is det.
%
%   The expression Sum is the score of Choice after Goals, provided that Terms, of its clause,
%   are ground: a measure might bind them. Ways is Count^Goal, which counts the next steps.

score_code(scorer(Features, Weights, Units), Choice, Known, Ways, Terms, Goals, Sum) :-
    foldl(known_entry, Known, Table, _),
    phrase(foldl(feature(choice(Choice), Table, Ways), Features, Values), Goals),
    findall(Origin,
            ( member(Feature, Features),
              feature_applies(Feature, Choice),
              feature_operands(Feature, Operands),
              member(Operand, Operands),
              once(( Feature = count(_, _) ; Feature = length(_) ; sub_term(view(_, _), Operand) )),
              \+ settled(Operand),
              origin(Operand, Origin)
            ),
            Origins),
    maplist(term_in(Choice), Origins, Terms),
    foldl(weighted, Weights, Values, 0, Direct),
    foldl(hidden_unit(Values), Units, Direct, Sum).

known_entry(Operand-Term, [Operand-known(Term)|Table], Table).

term_in(Choice, Operand, Term) :-
    operand_term(Operand, Choice, Term).

hidden_unit(Values, [Weight, Bias|Weights], Sum0, Sum) :-
    foldl(weighted, Weights, Values, Bias, Input),
    weighted(Weight, max(0, Input), Sum0, Sum).

weighted(Weight, Value, Sum0, Sum) :-
    (   ( Value == 0 ; Weight =:= 0 )
    ->  Sum = Sum0
    ;   Sum0 == 0
    ->  Sum = Weight * Value
    ;   Weight < 0
    ->  Size is -Weight,
        Sum = Sum0 - Size * Value
    ;   Sum = Sum0 + Weight * Value
    ).

feature(Source, Table, Ways, Feature, Value) -->
    (   { Source = choice(Choice), feature_applies(Feature, Choice) }
    ->  { feature_operands(Feature, Operands) },
        foldl(operand(Source, Table), Operands, Terms),
        measured(Feature, Terms, Ways, Value)
    ;   { Value = 0 }
    ).

measured(value(_), [Term], _, Term) -->
    number_test(Term).
measured(length(_), [List], _, Length) -->
    [length(List, Length)].
measured(equal(_, _), [A, B], _, Same) -->
    [( A == B -> Same = 1 ; Same = 0 )].
measured(distance(Operands, _), Terms, _, Sum) -->
    foldl(number_test, Terms),
    { same_length(Operands, As), append(As, Bs, Terms), foldl(gap, As, Bs, 0, Sum) }.
measured(off_centre(_, _, Power), [Size|Terms], _, Sum) -->
    foldl(number_test, [Size|Terms]),
    { foldl(centre_gap(Size, Power), Terms, 0, Sum) }.
measured(count(Measure, _), Terms, _, Count) -->
    { append(Terms, [0, Count], Arguments) },
    runtime_goal(Measure, Arguments).
measured(exit(_, _), [], _, 1) -->
    [].
measured(ways(_), [], Count^Goal, Count) -->
    [Goal].

number_test(Term) -->
    ( { number(Term) } -> [] ; [number(Term)] ).

gap(A, B, Sum0, Sum) :-
    ( Sum0 == 0 -> Sum = abs(A - B) ; Sum = Sum0 + abs(A - B) ).

centre_gap(Size, Power, Term, Sum0, Sum) :-
    Gap = 2 * Term - Size - 1,
    ( Power == 1 -> Own = abs(Gap) ; Own = Gap * Gap ),
    ( Sum0 == 0 -> Sum = Own ; Sum = Sum0 + Own ).

%!  valid_scorer(+Scorer) is semidet.
%
%   Scorer, which may come from a file, calls nothing but measures and evaluates only numbers.

valid_scorer(scorer(Features, Weights, Units)) :-
    ground(Features),
    maplist(feature_operands, Features, _),
    append([Weights|Units], Numbers),
    maplist(number, Numbers),
    module_property(creek_runtime_measures, exports(Exports)),
    forall(( sub_term(Term, Features), ( Term = count(Closure, _) ; Term = view(Closure, _) ) ),
           ( atom(Closure) -> memberchk(Closure/_, Exports)
           ; functor(Closure, Name, _), memberchk(Name/_, Exports)
           )).
