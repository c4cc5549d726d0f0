:- module(creek_search_roles,
          [ observed_roles/3            % +Shape, +Goals, -Roles
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, same_length/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../limits', [threshold/2]).
:- use_module('../profile/rows', [thinned/3]).
:- use_module('../trials', [trial/2]).
:- use_module(memory, [call_part/3, installed/3]).
:- use_module(shapes, [is_return/1, phase/2, shape_data/3]).

/** <module> Seeing whether a recursion is a search, and what its arguments are for

A few dives from the samples' first calls show which arguments are ground, and how each
changes from one call to the next.
*/

%!  observed_roles(+Shape, +Goals:list, -Roles:list) is semidet.
%
%   Roles is as of clauses.pl. Fails if the recursion has no choice to learn.

observed_roles(Shape, Goals, Roles) :-
    installed(Shape, control([], way(depth_first, none), none, scorer([], [], [])), Names),
    thinned(6, Goals, Few),
    findall(Visit, ( member(Goal, Few), dive_visit(Names, Goal, Visit) ), Visits),
    has_choice(Visits),
    findall(Phase, ( member(visit(Call, _, _, _), Visits), phase(Call, Phase) ), All),
    sort(All, Phases),
    maplist(phase_roles(Shape, Visits), Phases, Roles),
    % A plain walk over facts has nothing to measure, and plans do better with it.
    once(( member(_-Own, Roles), memberchk(counter, Own)
         ; member(visit(Call, _, _, _), Visits), compound(Call), arg(_, Call, Term), compound(Term)
         )).

dive_visit(Names, Goal, Visit) :-
    threshold(probe_inferences, Most),
    Found = found([]),
    ignore(trial(Most, forall(limit(6, call_part(Names, lead, [Goal, Call, _])),
                              ( arg(1, Found, Calls), nb_setarg(1, Found, [Call|Calls]) )))),
    arg(1, Found, Roots),
    member(Root, Roots),
    between(1, 2, Dive),
    dive(Names, Root, [], Dive, Visit).

% A visit is visit(Call, Earlier, Calls, Returns): the last call of its phase, and its steps.
dive(Names, Call, Above, Seed, Visit) :-
    Call \== [],
    length(Above, Depth),
    Depth < 60,
    threshold(probe_inferences, Most),
    trial(Most, findall(Next, ( call_part(Names, step, [Call, Step]),
                                call_part(Names, next, [Step, Call, Next]) ), Nexts)),
    partition(is_return, Nexts, Returns, Calls),
    (   phase(Call, Phase),
        ( member(Earlier, Above), phase(Earlier, Phase) -> true ; Earlier = none ),
        maplist(length, [Calls, Returns], [Deeper, Back]),
        Visit = visit(Call, Earlier, Deeper, Back)
    ;   exclude(==([]), Nexts, Onward),
        length(Onward, Count),
        Count > 0,
        Index is (Seed * (Depth + 1) + Depth // 3) mod Count,
        nth0(Index, Onward, Chosen),
        dive(Names, Chosen, [Call|Above], Seed, Visit)
    ).

% Where the only choice on the way down is how deep to go, the recursion is the outer
% loop of iterative deepening, and keeps its order.
has_choice(Visits) :-
    (   member(visit(_, _, Calls, _), Visits),
        Calls > 1
    ->  true
    ;   once(( member(visit(_, _, _, Returns), Visits), Returns > 1 )),
        \+ ( member(visit(_, _, 1, Back), Visits), Back > 0 )
    ).

phase_roles(Shape, Visits, Phase, Phase-Roles) :-
    Phase = _/Arity,
    shape_data(added, Shape, Added),
    findall(Role,
            ( between(1, Arity, Place),
              findall(Before-Now,
                      ( member(visit(Call, Earlier, _, _), Visits),
                        phase(Call, Phase),
                        arg(Place, Call, Now),
                        ( Earlier == none -> Before = []
                        ; arg(Place, Earlier, Term), Before = [Term] )
                      ),
                      Changes),
              (   ( Phase = Name/_, is_return(Name) ; Place == Arity, Added \== none )
              ->  Role = open
              ;   role(Changes, Role)
              )
            ),
            Roles).

role(Changes, Role) :-
    findall(Before-Now, member([Before]-Now, Changes), Steps),
    (   member(_-Now, Changes),
        \+ ground(Now)
    ->  Role = open
    ;   Steps == []
    ->  Role = state
    ;   forall(member(Before-Now, Steps), Before == Now)
    ->  Role = fixed
    ;   member(Order, [<, >]),
        forall(member(Before-Now, Steps),
               ( number(Before), number(Now), compare(Order, Before, Now) ))
    ->  Role = counter
    ;   forall(member(Before-Now, Steps), grows(Before, Now))
    ->  Role = history
    ;   Role = state
    ).

grows(Before, Now) :-
    (   is_list(Before),
        is_list(Now)
    ->  append(Start, [_|_], Now),
        same_length(Start, Before)
    ;   compound(Now),
        arg(_, Now, Part),
        Part == Before
    ),
    !.
