:- module(creek_search_ends,
          [ common_end/2,               % +Lessons, -End
            nearness_feature/3          % +Lessons, +Operand, -Feature
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [max_list/2, member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../limits', [threshold/2]).
:- use_module(shapes, [phase/2]).

/** <module> Goals that no argument holds, from how the samples end

    search(State, []) :- solved(State).

leaves a state nothing to be compared with. The solved samples show what solved/1 wants. Each of
Lessons is LastCall-Decisions, with the decisions in the order of its answer.
*/

%!  common_end(+Lessons:list(pair), -End) is nondet.
%
%   End is a term that the last calls all hold.

common_end([First-_|Others], End) :-
    distinct(End, end_part(First, Place, End)),
    compound(End),
    ground(End),
    forall(member(Other-_, Others), ( end_part(Other, Place, Same), Same == End )).

% A state may be the head of a path.
end_part(Call, Place-Depth, Part) :-
    compound(Call),
    arg(Place, Call, Argument),
    ( Depth-Part = 0-Argument ; nonvar(Argument), Depth-Argument = 1-[Part|_] ).

%!  nearness_feature(+Lessons:list(pair), +Operand, -Feature) is semidet.
%
%   Feature adds up, for the elements of the list Operand, the fewest decisions before an answer
%   at which a sample held each. Fails unless the samples end with a few of the same elements.

nearness_feature(Lessons, Operand, count(total_worth, [Operand, constant(Table), constant(Far)])) :-
    convlist(lists_from_the_end(Operand), Lessons, Paths),
    findall(Element-Left,
            ( member(Path, Paths), nth0(Left, Path, List), member(Element, List) ), Pairs),
    ground(Pairs),
    msort(Pairs, Sorted),
    sort(1, @<, Sorted, Table),
    findall(Element, member(Element-0, Table), Final),
    findall(Element, member(Element-0, Sorted), Repeated),
    maplist(length, [Table, Final, Repeated], [Count, Few, Many]),
    threshold(tabled_elements, Most),
    Count =< Most,
    Few > 0,
    2 * Few =< Count,
    3 * Few =< Many,
    pairs_values(Table, Distances),
    max_list(Distances, Furthest),
    Far is Furthest + 1.

lists_from_the_end(Operand, End-Decisions, [Last|Lists]) :-
    list_in(Operand, End, Last),
    findall(List, ( member(decision(_, Call, _, _), Decisions), list_in(Operand, Call, List) ),
            Forwards),
    reverse(Forwards, Lists).

list_in(Operand, Call, List) :-
    part_of(Operand, Call, List),
    is_list(List).

part_of(next(Phase, Place), Call, Part) :-
    phase(Call, Phase),
    arg(Place, Call, Part).
part_of(part(Place, _, Operand), Call, Part) :-
    part_of(Operand, Call, Whole),
    compound(Whole),
    arg(Place, Whole, Part).
