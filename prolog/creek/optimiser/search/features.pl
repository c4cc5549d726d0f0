:- module(creek_search_features,
          [ candidate_features/5,       % +Shape, +Control, +Decisions, +Lessons, -Features
            generic_scorer/2            % +Features, -Scorer
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2, nth1/3, same_length/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(ordsets), [ord_intersect/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../analysis/call_graph', [callee/2]).
:- use_module('../graphs', [reachable/3]).
:- use_module('../ir/bodies', [clause_goal/2]).
:- use_module('../ir/goals', [variables_outside/3]).
:- use_module('../ir/predicates', [predicate_head/2, written_clauses/2, written_predicate/1]).
:- use_module('../ir/versions', [copyable/1]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../runtime/measures', [column_of/3, holder_count/5, leaves_of/2]).
:- use_module(clauses, [step_term/3]).
:- use_module(ends, [common_end/2, nearness_feature/3]).
:- use_module(scoring, [feature_applies/2, feature_operands/2, operand_term/3, settled/1]).
:- use_module(shapes, [phase/2, shape_choice/2, shape_data/3]).

/** <module> The features that are worth offering to the network

The operands are sorted by the values that they had: numbers, symbols, lists, records and trees.
Each measure is offered for the operands that it fits, if one of them differs among siblings.
scoring.pl lists the forms.
*/

%!  candidate_features(+Shape, +Control, +Decisions:list, +Lessons:list, -Features:list) is det.
%
%   Lessons are as of ends.pl, and Decisions are some of theirs.

candidate_features(Shape, Control, Decisions, Lessons, Features) :-
    thinned(40, Decisions, Few),
    findall(Operand-Values,
            ( member(Decision, Few), decision_values(Shape, Control, Decision, Operand, Values) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Seen),
    findall(constant(End)-[[End]], common_end(Lessons, End), Goals),
    append(Seen, Goals, Sources),
    findall(Operand,
            ( member(Source-Groups, Sources), typed(Source, Groups, 2, Operand) ), Operands),
    findall(Constant, named_constant(Shape, Constant), Named),
    sort(Named, Constants),
    findall(Feature,
            ( (   member(operand(List, varies, list(_), _), Operands),
                  nearness_feature(Lessons, List, Feature)
              ;   feature(Shape, Operands, Constants, Plain),
                  indexed(Plain, Few, Seen, Feature)
              ),
              once(( shape_choice(Shape, Choice), feature_applies(Feature, Choice) ))
            ),
            All),
    list_to_set(All, Set),
    partition(compares_with_the_last_state, Set, Unlikely, Likely),
    append(Likely, Unlikely, Distinct),
    threshold(offered_features, Most),
    findall(Feature, limit(Most, member(Feature, Distinct)), Features).

% There are many of these, and they seldom tell how far a search has come.
compares_with_the_last_state(count(Measure, [A, B])) :-
    compares(Measure),
    \+ ( member(Operand, [A, B]), settled(Operand) ).

compares(Measure) :-
    memberchk(Measure, [ unequal_places, unequal_fronts, missing_elements, total_gap,
                         total_displacement, broken_chains
                       ]).

% What is left of a list that the search works through has an index, made at the start.
indexed(Plain, Decisions, Seen, Feature) :-
    (   Plain = count(holder_count, [Rest, constant(Place), Value]),
        Rest \= given(_, _),
        memberchk(Rest-Groups, Seen),
        Decisions = [decision(Root, _, _, _)|_],
        arg(Number, Root, [_|_]),
        forall(member([List|_], Groups),
               ( member(decision(First, _, _, _), Decisions),
                 arg(Number, First, Whole),
                 is_list(Whole),
                 once(append(_, List, Whole))
               ))
    ->  phase(Root, Phase),
        Feature = count(later_holders, [Rest, view(holders_of(Place), given(Phase, Number)), Value])
    ;   Feature = Plain
    ).

% Values are those of the siblings.
decision_values(_, control(Roles, _, _, _), decision(Root, _, _, _), given(Phase, Place), [Term]) :-
    phase(Root, Phase),
    memberchk(Phase-Own, Roles),
    nth1(Place, Own, fixed),
    arg(Place, Root, Term).
decision_values(Shape, Control, decision(Root, Call, Good, Bad), Operand, Values) :-
    append(Good, Bad, Steps),
    findall(Found-Term,
            ( shape_choice(Shape, Choice),
              findall(Own, own_operand(Choice, Control, Root, Own), Operands),
              step_term(Choice, Control, Step),
              get_dict(head, Choice, Head),
              member(Step, Steps),
              copy_term(Call, Head),
              member(Found, Operands),
              operand_term(Found, Choice, Term)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Operand-Values, Groups).

own_operand(Choice, control(Roles, _, _, _), Root, Operand) :-
    _{rule:Rule, head:Head, kind:Kind, next:Next, variables:Variables} :< Choice,
    (   ( Call-Operand = Head-here(Phase, Place)
        ; Kind == call, Call-Operand = Next-next(Phase, Place) ),
        phase(Call, Phase),
        memberchk(Phase-Own, Roles),
        nth1(Place, Own, Role),
        Role \== open,
        \+ ( Role == fixed, ( phase(Root, Phase) ; Operand = next(_, _) ) ),
        \+ ( Role == history, Operand = next(_, _), memberchk(state, Own) )
    ;   nth1(Number, Variables, Variable),
        get_dict(names, Choice, Names),
        ( Names == [] -> true ; variables_outside(Variable, Names, []) ),
        \+ ( ( Call = Head ; Kind == call, Call = Next ),
             phase(Call, Phase),
             memberchk(Phase-Own, Roles),
             nth1(Place, Own, Role),
             Role \== open,
             arg(Place, Call, Argument),
             Argument == Variable
           ),
        Operand = local(Rule, Number)
    ).

% operand(Operand, varies | steady, Type, Values)
typed(Operand, Groups, Depth, Typed) :-
    ground(Groups),
    append(Groups, All),
    sort(All, Values),
    ( member(Group, Groups), sort(Group, [_, _|_]) -> Varies = varies ; Varies = steady ),
    values_type(Values, Type),
    (   Typed = operand(Operand, Varies, Type, Values)
    ;   Depth > 0,
        derived(Type, Values, Operand, Derived, Goal),
        maplist(maplist(Goal), Groups, Inner),
        Less is Depth - 1,
        typed(Derived, Inner, Less, Typed)
    ).

derived(record(Name/Arity), _, Operand, part(Place, Name/Arity, Operand), arg(Place)) :-
    Arity =< 8,
    between(1, Arity, Place).
derived(list(record(_/Arity)), _, Operand, view(column_of(Place), Operand), number_column(Place)) :-
    between(1, Arity, Place).
derived(Type, [Value|_], Operand, view(leaves_of, Operand), leaves_of) :-
    (   memberchk(Type, [tree, list(list(_))])
    ->  true
    ;   Operand \= part(_, _, _),
        leaves_of(Value, Leaves),
        Leaves = [_, _, _, _|_],
        ( Type = record(_) ; Type = list(record(_)), maplist(number, Leaves) )
    ->  true
    ).

:- public number_column/3.

number_column(Place, List, Column) :-
    column_of(Place, List, Column),
    maplist(number, Column).

values_type(Values, Type) :-
    (   maplist(number, Values)
    ->  Type = number
    ;   maplist(is_list, Values)
    ->  append(Values, Elements),
        sort(Elements, Distinct),
        values_type(Distinct, Inner),
        Type = list(Inner)
    ;   maplist(atomic, Values)
    ->  Type = symbol
    ;   Values = [First|_],
        compound(First),
        phase(First, Phase),
        forall(member(Value, Values), ( phase(Value, Phase), nests_alike(First, Value) ))
    ->  Type = record(Phase)
    ;   Type = tree
    ).

% Two trees differ in where their own functor comes again.
nests_alike(A, B) :-
    phase(A, Phase),
    forall(( arg(Place, A, Part),
             arg(Place, B, Other),
             ( phase(Part, Phase) ; phase(Other, Phase) )
           ),
           ( phase(Part, Phase), phase(Other, Phase), nests_alike(Part, Other) )).

named_constant(Shape, Constant) :-
    shape_data(members, Shape, Members),
    reachable(Members, callee, Reached),
    member(Predicate, Reached),
    written_predicate(Predicate),
    predicate_head(Predicate, Head),
    (   copyable(Predicate)
    ->  written_clauses(Predicate, Clauses),
        member(Clause, Clauses)
    ;   % A fact with variables is a rule in all but form.
        predicate_property(Head, number_of_rules(0)),
        threshold(ordered_clauses, Most),
        limit(Most, Head),
        \+ ground(Head),
        Head = _:Fact,
        Clause = clause(Fact, (:-), true, origin(Predicate, 0, 0, []))
    ),
    (   arg(1, Clause, Goal)
    ;   clause_goal(Clause, _:Goal)
    ),
    compound(Goal),
    arg(_, Goal, Argument),
    sub_term(Constant, Argument),
    atomic(Constant),
    Constant \== [].

feature(_, Operands, Constants, Feature) :-
    member(A, Operands),
    A = operand(_, varies, _, _),
    (   of_one(A, Constants, Feature)
    ;   member(B, Operands),
        B \== A,
        B \= operand(_, varies, _, _),
        of_two(A, B, Constants, Feature)
    ).
feature(Shape, _, _, Feature) :-
    shape_choice(Shape, Choice),
    _{rule:Rule, exit:Exit, head:Head, next:Next} :< Choice,
    Next \== [],
    ( phase(Head, Phase), Feature = ways(Phase) ; Feature = exit(Rule, Exit) ).
feature(_, Operands, _, Feature) :-
    member(operand(A, varies, TypeA, As), Operands),
    member(operand(B, Varies, TypeB, Bs), Operands),
    (   TypeB = list(Inner),
        TypeA \= list(_),
        B \= view(column_of(_), _),
        within(A-As, B-Bs, Inner, Operands, Feature)
    ;   TypeA-TypeB-Varies == number-number-varies,
        A @< B,
        Feature = distance([A], [B])
    ).

of_one(operand(A, _, number, _), _, value(A)).
of_one(operand(A, _, Type, Values), Constants, equal(A, constant(Constant))) :-
    memberchk(Type, [symbol, number]),
    limit(4, ( member(Constant, Constants), memberchk(Constant, Values) )).
of_one(operand(A, _, list(Inner), Values), Constants, Feature) :-
    (   Feature = length(A)
    ;   memberchk(Inner, [number, symbol]),
        Feature = count(inverted_pairs, [A])
    ;   Inner == number,
        (   member(Most, [2, 1_000_000]),
            Feature = count(neighbour_gaps, [A, constant(Most)])
        ;   member(Power, [1, 2]),
            Feature = count(power_sum, [A, constant(Power)])
        )
    ;   limit(4, ( member(Constant, Constants), held(Inner, Values, [Constant], Place) )),
        Feature = count(holder_count, [A, constant(Place), constant(Constant)])
    ).

of_two(operand(A, _, number, _), operand(B, _, number, _), _, Feature) :-
    ( Feature = distance([A], [B]) ; B = given(_, _), Feature = off_centre([A], B, 1) ).
of_two(operand(A, _, symbol, As), operand(B, _, symbol, Bs), _, equal(A, B)) :-
    ord_intersect(As, Bs).
of_two(operand(A, _, record(Phase), As), operand(B, _, Type, Bs), _, Feature) :-
    number_parts(A, Phase, As, Own),
    Own = [_, _|_],
    (   Type == record(Phase)
    ->  number_parts(B, Phase, Bs, Others),
        same_length(Own, Others),
        Feature = distance(Own, Others)
    ;   Type-B = number-given(_, _),
        member(Power, [1, 2]),
        Feature = off_centre(Own, B, Power)
    ).
of_two(operand(A, _, Type, As), operand(B, _, Other, Bs), Constants, Feature) :-
    ( Type == Other -> true
    ; memberchk(Type-Other, [tree-record(_), record(_)-tree, list(tree)-list(_)]) ),
    \+ memberchk(Type, [number, symbol]),
    maplist(leaves_of, [As, Bs], Leaves),
    maplist(sort, Leaves, [Own, Others]),
    ord_intersect(Own, Others),
    (   Feature = count(unequal_places, [A, B])
    ;   once(( member(Value, As), sub_term(List, Value), List = [_, _|_] )),
        Feature = count(unequal_fronts, [A, B])
    ;   alike(Type, A-As, B, Constants, Feature)
    ).

alike(tree, A-_, B, _, count(missing_elements, [view(View, B), view(View, A)])) :-
    member(View, [subtrees_of, leaf_groups_of]).
alike(list(_), A-_, B, _, count(missing_elements, [B, A])).
alike(list(number), A-_, B, _, count(total_gap, [A, B])).
alike(list(list(_)), A-_, B, _,
      count(missing_elements, [view(subtrees_of, B), view(subtrees_of, A)])).
alike(list(Inner), A-_, B, _, count(broken_chains, [view(chains_of, B), A])) :-
    memberchk(Inner, [record(_/2), tree]).
alike(list(Inner), A-Lists, B, Constants, Feature) :-
    memberchk(Inner, [number, symbol]),
    (   Feature = count(missing_elements, [view(neighbours_of, B), view(neighbours_of, A)])
    ;   width(Lists, Width),
        (   Ignored = []
        ;   limit(2, ( member(Constant, Constants), maplist(memberchk(Constant), Lists) )),
            Ignored = [Constant]
        ),
        Feature = count(total_displacement, [A, view(places_of(Width, Ignored), B)])
    ).

width(_, line).
width(Lists, Width) :-
    maplist(length, Lists, All),
    sort(All, Lengths),
    (   forall(member(Length, Lengths), round(sqrt(Length)) ** 2 =:= Length)
    ->  Width = square
    ;   Lengths = [Length],
        Half is Length // 2,
        between(2, Half, Width),
        Length mod Width =:= 0
    ).

number_parts(Operand, Phase, Values, Parts) :-
    Phase = _/Arity,
    findall(part(Place, Phase, Operand),
            ( between(1, Arity, Place),
              forall(member(Value, Values), ( arg(Place, Value, Part), number(Part) ))
            ),
            Parts).

within(A-As, B-Lists, Inner, Operands, Feature) :-
    held(Inner, Lists, As, Place),
    (   Feature = count(holder_count, [B, constant(Place), A])
    ;   Place == 0,
        Feature = count(position_in, [B, A])
    ;   Place == 1,
        Inner = record(_/2),
        member(operand(Other, steady, list(Inner), _), Operands),
        Other \== B,
        Other \= here(_, _),
        Feature = count(chain_broken, [A, B, view(chains_of, Other)])
    ).

held(Inner, Lists, Values, Place) :-
    ( Inner = record(_/Arity) -> between(0, Arity, Place) ; Place = 0 ),
    once(( limit(8, member(List, Lists)),
           limit(8, member(Value, Values)),
           holder_count(List, Place, Value, 0, Count),
           Count > 0
         )).

%!  generic_scorer(+Features:list, -Scorer) is nondet.
%
%   The rankings without a network: nearest by some measure to a term that stays fixed, or with
%   the fewest ways on.

generic_scorer(Features, scorer([Feature], [100], [])) :-
    (   member(Feature, Features),
        ( Feature = count(Measure, _), compares(Measure) ; Feature = distance(_, _) ),
        feature_operands(Feature, Operands),
        once(( member(Fixed, Operands), settled(Fixed) ))
    ;   Feature = ways(_),
        member(Feature, Features)
    ).
