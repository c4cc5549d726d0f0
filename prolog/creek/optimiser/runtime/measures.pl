:- module(creek_runtime_measures,
          [ unequal_places/4,           % +Term, +Other, +Count0, -Count
            unequal_fronts/4,           % +Term, +Other, +Count0, -Count
            missing_elements/4,         % +Wanted, +List, +Count0, -Count
            total_gap/4,                % +Numbers, +Others, +Sum0, -Sum
            total_worth/5,              % +List, +Worths, +Default, +Sum0, -Sum
            total_displacement/4,       % +List, +Places, +Sum0, -Sum
            holder_count/5,             % +List, +Place, +Value, +Count0, -Count
            later_holders/5,            % +Rest, +Holders, +Value, +Count0, -Count
            position_in/4,              % +List, +Value, +Count0, -Count
            chain_broken/5,             % +Key, +Links, +Chains, +Count0, -Count
            broken_chains/4,            % +Chains, +Links, +Count0, -Count
            inverted_pairs/3,           % +List, +Count0, -Count
            neighbour_gaps/4,           % +Numbers, +Most, +Sum0, -Sum
            power_sum/4,                % +Numbers, +Power, +Sum0, -Sum
            leaves_of/2,                % +Term, -Leaves
            subtrees_of/2,              % +Term, -Subtrees
            leaf_groups_of/2,           % +Term, -Groups
            neighbours_of/2,            % +List, -Pairs
            chains_of/2,                % +Links, -Chains
            holders_of/3,               % +Place, +List, -Holders
            column_of/3,                % +Place, +List, -Column
            places_of/4                 % +Width, +Ignored, +List, -Places
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).

/** <module> What a learned search can measure of ground terms

    ?- unequal_places([a, f(b, c)], [a, f(c, b)], 0, Count).
    Count = 2.

A measure adds to a count. A view, whose name ends in `_of`, gives a term to measure.
Either fails on a term of another shape.
*/

%!  unequal_places(+Term, +Other, +Count0, -Count) is det.

unequal_places(Term, Other, Count0, Count) :-
    (   Term == Other
    ->  Count = Count0
    ;   Term = [A|As],
        Other = [B|Bs]
    ->  ( A == B -> Count1 = Count0 ; unequal_places(A, B, Count0, Count1) ),
        unequal_places(As, Bs, Count1, Count)
    ;   compound(Term),
        compound(Other),
        compound_name_arguments(Term, Name, As),
        compound_name_arguments(Other, Name, Bs)
    ->  unequal_places(As, Bs, Count0, Count)
    ;   Count is Count0 + 1
    ).

%!  unequal_fronts(+Term, +Other, +Count0, -Count) is semidet.
%
%   For each innermost list in Term, counts the elements before the tail that it shares with the
%   list at that place in Other. A program can only change a list by taking those off.

unequal_fronts(Term, Other, Count0, Count) :-
    (   Term == Other
    ->  Count = Count0
    ;   Term = [A|As],
        is_list(A)
    ->  Other = [B|Bs],
        unequal_fronts(A, B, Count0, Count1),
        unequal_fronts(As, Bs, Count1, Count)
    ;   is_list(Term)
    ->  length(Term, Length),
        length(Other, Rival),
        Excess is Length - Rival,
        unequal_front(Excess, Term, Other, Count0, Count)
    ;   compound(Term),
        compound(Other)
    ->  compound_name_arguments(Term, _, As),
        compound_name_arguments(Other, _, Bs),
        unequal_arguments(As, Bs, Count0, Count)
    ;   Count = Count0
    ).

unequal_arguments([], _, Count, Count).
unequal_arguments([A|As], [B|Bs], Count0, Count) :-
    unequal_fronts(A, B, Count0, Count1),
    unequal_arguments(As, Bs, Count1, Count).

unequal_front(Excess, List, Other, Count0, Count) :-
    (   Excess < 0
    ->  Other = [_|Others],
        More is Excess + 1,
        unequal_front(More, List, Others, Count0, Count)
    ;   List == Other
    ->  Count = Count0
    ;   List = [_|Rest],
        Less is Excess - 1,
        Count1 is Count0 + 1,
        unequal_front(Less, Rest, Other, Count1, Count)
    ).

%!  missing_elements(+Wanted:list, +List, +Count0, -Count) is semidet.

missing_elements([], _, Count, Count).
missing_elements([Element|Wanted], List, Count0, Count) :-
    ( memberchk(Element, List) -> Count1 = Count0 ; Count1 is Count0 + 1 ),
    missing_elements(Wanted, List, Count1, Count).

%!  total_gap(+Numbers:list, +Others:list, +Sum0, -Sum) is semidet.

total_gap([], _, Sum, Sum).
total_gap([Number|Numbers], [Other|Others], Sum0, Sum) :-
    (   Number == Other
    ->  Sum1 = Sum0
    ;   number(Number),
        number(Other),
        Sum1 is Sum0 + abs(Number - Other)
    ),
    total_gap(Numbers, Others, Sum1, Sum).

%!  total_worth(+List, +Worths:list(pair), +Default, +Sum0, -Sum) is semidet.

total_worth([], _, _, Sum, Sum).
total_worth([Element|List], Worths, Default, Sum0, Sum) :-
    ( memberchk(Element-Worth, Worths) -> Sum1 is Sum0 + Worth ; Sum1 is Sum0 + Default ),
    total_worth(List, Worths, Default, Sum1, Sum).

%!  total_displacement(+List, +Places, +Sum0, -Sum) is semidet.
%
%   Adds the rows and columns between each element and its place, as of places_of/4.

total_displacement(List, places(Cells, Places), Sum0, Sum) :-
    displacement_from(List, Cells, Places, Sum0, Sum).

displacement_from([], _, _, Sum, Sum).
displacement_from([Element|List], [cell(Own, Row, Column)|Cells], Places, Sum0, Sum) :-
    (   Element \== Own,
        get_dict(Element, Places, Cell)
    ->  Cell = cell(_, HomeRow, HomeColumn),
        Sum1 is Sum0 + abs(Row - HomeRow) + abs(Column - HomeColumn)
    ;   Sum1 = Sum0
    ),
    displacement_from(List, Cells, Places, Sum1, Sum).

%!  holder_count(+List, +Place, +Value, +Count0, -Count) is semidet.
%
%   Counts the elements whose argument Place is Value or a list with it. Place 0 is the element.

holder_count([], _, _, Count, Count).
holder_count([Element|List], Place, Value, Count0, Count) :-
    ( Place == 0 -> Part = Element ; arg(Place, Element, Part) ),
    (   ( Part = [_|_] -> memberchk(Value, Part) ; Part == Value )
    ->  Count1 is Count0 + 1
    ;   Count1 = Count0
    ),
    holder_count(List, Place, Value, Count1, Count).

%!  later_holders(+Rest:list, +Holders, +Value, +Count0, -Count) is semidet.
%
%   As holder_count/5, if Rest is the end of the list that has these Holders.

later_holders(Rest, Holders, Value, Count0, Count) :-
    (   memberchk(Value-Lengths, Holders)
    ->  length(Rest, Length),
        count_up_to(Lengths, Length, Count0, Count)
    ;   Count = Count0
    ).

count_up_to(Lengths, Most, Count0, Count) :-
    (   Lengths = [Length|Longer],
        Length =< Most
    ->  Count1 is Count0 + 1,
        count_up_to(Longer, Most, Count1, Count)
    ;   Count = Count0
    ).

%!  position_in(+List, +Value, +Count0, -Count) is det.

position_in(List, Value, Count0, Count) :-
    (   List = [Element|Others],
        Element \== Value
    ->  Count1 is Count0 + 1,
        position_in(Others, Value, Count1, Count)
    ;   Count = Count0
    ).

%!  chain_broken(+Key, +Links:list, +Chains, +Count0, -Count) is det.
%!  broken_chains(+Chains, +Links:list, +Count0, -Count) is det.
%
%   Counts the chain from Key, or each of Chains, if Links lacks a link of it.

chain_broken(Key, Links, Chains, Count0, Count) :-
    (   memberchk(Key-[Link|Chain], Chains),
        \+ ( memberchk(Link, Links), holds_chain(Chain, Links) )
    ->  Count is Count0 + 1
    ;   Count = Count0
    ).

broken_chains([], _, Count, Count).
broken_chains([_-Chain|Chains], Links, Count0, Count) :-
    ( holds_chain(Chain, Links) -> Count1 = Count0 ; Count1 is Count0 + 1 ),
    broken_chains(Chains, Links, Count1, Count).

holds_chain([], _).
holds_chain([Link|Chain], Links) :-
    memberchk(Link, Links),
    holds_chain(Chain, Links).

%!  inverted_pairs(+List, +Count0, -Count) is semidet.

inverted_pairs([], Count, Count).
inverted_pairs([Element|List], Count0, Count) :-
    smaller_elements(List, Element, Count0, Count1),
    inverted_pairs(List, Count1, Count).

smaller_elements([], _, Count, Count).
smaller_elements([Other|List], Element, Count0, Count) :-
    ( Other @< Element -> Count1 is Count0 + 1 ; Count1 = Count0 ),
    smaller_elements(List, Element, Count1, Count).

%!  neighbour_gaps(+Numbers:list, +Most, +Sum0, -Sum) is det.
%
%   Adds the differences between neighbours, each up to Most.

neighbour_gaps(Numbers, Most, Sum0, Sum) :-
    (   Numbers = [A|Others],
        Others = [B|_],
        number(A),
        number(B)
    ->  Sum1 is Sum0 + min(abs(A - B), Most),
        neighbour_gaps(Others, Most, Sum1, Sum)
    ;   Sum = Sum0
    ).

%!  power_sum(+Numbers:list, +Power, +Sum0, -Sum) is semidet.

power_sum([], _, Sum, Sum).
power_sum([Number|Numbers], Power, Sum0, Sum) :-
    number(Number),
    Sum1 is Sum0 + Number ^ Power,
    power_sum(Numbers, Power, Sum1, Sum).

%!  leaves_of(+Term, -Leaves:list) is det.
%!  subtrees_of(+Term, -Subtrees:list) is det.
%!  leaf_groups_of(+Term, -Groups:list) is det.
%
%   A group is the sorted leaves of a subtree.

leaves_of(Term, Leaves) :-
    add_leaves([Term], Leaves, []).

add_leaves([], Leaves, Leaves).
add_leaves([Term|Terms], Leaves0, Leaves) :-
    (   atomic(Term)
    ->  Leaves0 = [Term|Rest]
    ;   is_list(Term)
    ->  add_leaves(Term, Leaves0, Rest)
    ;   compound_name_arguments(Term, _, Branches),
        add_leaves(Branches, Leaves0, Rest)
    ),
    add_leaves(Terms, Rest, Leaves).

subtrees_of(Term, Subtrees) :-
    add_subtrees([Term], Subtrees, []).

add_subtrees([], Subtrees, Subtrees).
add_subtrees([Term|Terms], Subtrees0, Subtrees) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Branches),
        Subtrees0 = [Term|Inner],
        add_subtrees(Branches, Inner, Rest)
    ;   Rest = Subtrees0
    ),
    add_subtrees(Terms, Rest, Subtrees).

leaf_groups_of(Term, Groups) :-
    add_leaf_groups([Term], [], _, Groups, []).

add_leaf_groups([], Leaves, Leaves, Groups, Groups).
add_leaf_groups([Term|Terms], Leaves0, Leaves, Groups0, Groups) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Branches),
        add_leaf_groups(Branches, [], Own, Groups0, [Group|Rest]),
        msort(Own, Group),
        '$append'(Own, Leaves0, Leaves1)
    ;   Leaves1 = [Term|Leaves0],
        Rest = Groups0
    ),
    add_leaf_groups(Terms, Leaves1, Leaves, Rest, Groups).

%!  neighbours_of(+List, -Pairs:list) is det.
%
%   Each pair is in the standard order.

neighbours_of(List, Pairs) :-
    (   List = [A|Others],
        Others = [B|_]
    ->  ( A @< B -> Pairs = [A-B|More] ; Pairs = [B-A|More] ),
        neighbours_of(Others, More)
    ;   Pairs = []
    ).

%!  chains_of(+Links:list, -Chains:list(pair)) is semidet.
%
%   A link is Name(From, To). Chains has From-Chain for each, with the links that lead on from it.

chains_of(Links, Chains) :-
    open_chains(Links, Chains, Ends),
    close_chains(Ends, Chains),
    acyclic_term(Chains).

open_chains([], [], []).
open_chains([Link|Links], Chains, Ends) :-
    (   Link =.. [_, From, To]
    ->  Chains-Ends = [From-[Link|Rest]|Others]-[To-Rest|More]
    ;   Chains-Ends = Others-More
    ),
    open_chains(Links, Others, More).

close_chains([], _).
close_chains([To-Rest|Ends], Chains) :-
    ( memberchk(To-Chain, Chains) -> Rest = Chain ; Rest = [] ),
    close_chains(Ends, Chains).

%!  holders_of(+Place, +List, -Holders:list(pair)) is semidet.
%
%   Holders has Value-Lengths, with the length of each end of List that starts with a holder.

holders_of(Place, List, Holders) :-
    length(List, Length),
    holder_pairs(List, Place, Length, [], Pairs),
    keysort(Pairs, Sorted),
    holder_groups(Sorted, Holders).

holder_pairs([], _, _, Pairs, Pairs).
holder_pairs([Element|List], Place, Length, Pairs0, Pairs) :-
    ( Place == 0 -> Part = Element ; arg(Place, Element, Part) ),
    ( Part = [_|_] -> held_pairs(Part, Length, Pairs0, Pairs1) ; Pairs1 = [Part-Length|Pairs0] ),
    Shorter is Length - 1,
    holder_pairs(List, Place, Shorter, Pairs1, Pairs).

held_pairs([], _, Pairs, Pairs).
held_pairs([Value|Values], Length, Pairs0, Pairs) :-
    held_pairs(Values, Length, [Value-Length|Pairs0], Pairs).

holder_groups([], []).
holder_groups([Value-Length|Pairs], [Value-[Length|Lengths]|Groups]) :-
    (   Pairs = [Value-_|_]
    ->  holder_groups(Pairs, [_-Lengths|Groups])
    ;   Lengths = [],
        holder_groups(Pairs, Groups)
    ).

%!  column_of(+Place, +List, -Column:list) is semidet.

column_of(Place, List, Column) :-
    (   List = [Element|Others]
    ->  arg(Place, Element, Part),
        Column = [Part|Parts],
        column_of(Place, Others, Parts)
    ;   Column = []
    ).

%!  places_of(+Width, +Ignored:list, +List, -Places) is semidet.
%
%   Reads a List of atoms and integers as rows of Width elements, or as a `square` or a `line`.

places_of(Shape, Ignored, List, places(Cells, Places)) :-
    length(List, Length),
    (   Shape == square
    ->  Width is max(1, round(sqrt(Length)))
    ;   Shape == line
    ->  Width is Length + 1
    ;   Width = Shape
    ),
    place_pairs(List, 0, Width, Ignored, Cells, Pairs),
    sort(1, @<, Pairs, Distinct),
    dict_pairs(Places, places, Distinct).

place_pairs([], _, _, _, [], []).
place_pairs([Element|List], At, Width, Ignored, [Cell|Cells], Pairs) :-
    Row is At // Width,
    Column is At mod Width,
    Cell = cell(Element, Row, Column),
    ( memberchk(Element, Ignored) -> Pairs = More ; Pairs = [Element-Cell|More] ),
    Next is At + 1,
    place_pairs(List, Next, Width, Ignored, Cells, More).
