:- module(creek_truth,
          [ truth/2,                    % +Formula, -Valuations
            background/1,               % -Valuations
            witnessed/2                 % +Names, -Valuations
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3, numlist/3, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../clock', [check_deadline/0]).
:- use_module('../formulas', [compound_parts/4]).
:- use_module(memory, [memoised/3, remember/2, remembered/2]).
:- use_module(universe).
:- use_module(valuations).

/** <module> The valuations in which a formula is true

A universal formula is true if its hinted instances are, and an atom of its own,
which stands for all its other instances. An existential one is the dual.
*/

%!  truth(+Formula, -Valuations) is det.

truth(Formula, Valuations) :-
    memoised(truth(Formula), Valuations,
             ( shape(Formula, Shape), shape_truth(Shape, Formula, Valuations) )).

shape_truth(bot, _, Set) :-
    everything(All),
    complement(All, Set).
shape_truth(not(A), _, Set) :-
    falsity(A, Set).
shape_truth(and(A, B), _, Set) :-
    truth(A, Left),
    narrowed(truth, B, Left, Set).
shape_truth(or(A, B), _, Set) :-
    falsity(A, Left),
    narrowed(falsity, B, Left, Neither),
    complement(Neither, Set).
shape_truth(imp(A, B), _, Set) :-
    implication(A-B, Set).
shape_truth(iff(A, B), _, Set) :-
    implication(A-B, Forth),
    narrowed(implication, B-A, Forth, Set).
shape_truth(atom(_), Formula, Set) :-
    (   atom_of(Formula, Atom)
    ->  atom_truth(Atom, Set)
    ;   everything(Set)
    ).
shape_truth(all(_), Formula, Set) :-
    with_instances(truth, Formula, Set).
shape_truth(some(_), Formula, Set) :-
    with_instances(falsity, Formula, None),
    complement(None, Set).

falsity(Formula, Set) :-
    truth(Formula, True),
    complement(True, Set).

implication(If-Then, Set) :-
    truth(If, Given),
    narrowed(falsity, Then, Given, Broken),
    complement(Broken, Set).

narrowed(Meaning, Formula, Set0, Set) :-
    call(Meaning, Formula, Own),
    meet(Set0, Own, Set).

with_instances(Meaning, Formula, Set) :-
    atom_truth(Formula, Others),
    findall(Instance, instance(Formula, Instance), Instances),
    foldl(narrowed(Meaning), Instances, Others, Set).

%!  background(-Valuations) is det.
%
%   The valuations that respect the hinted uses of identity.

background(Valuations) :-
    memoised(background, Valuations, ( hinted_rewrites(Links), respecting(Links, Valuations) )).

%!  witnessed(+Names:integer, -Valuations) is det.
%
%   The valuations in which each of Names is what it is meant for: an example of
%   its existential formula, or a counterexample to its universal one, if any is.

witnessed(Names, Valuations) :-
    memoised(witnessed(Names), Valuations,
             ( witnesses(Pairs),
               findall(Link,
                       ( member(Name-Formula, Pairs),
                         getbit(Names, Name) =:= 1,
                         witness_link(Formula, Link)
                       ),
                       Links),
               respecting(Links, Valuations)
             )).

witness_link(Formula, Link) :-
    witness(Formula, _, Instance),
    (   shape(Formula, all(_))
    ->  Link = Instance-Formula
    ;   Link = Formula-Instance
    ).

respecting(Links, Valuations) :-
    everything(All),
    foldl(narrowed(implication), Links, All, Valuations).

		 /*******************************
		 *             ATOMS            *
		 *******************************/

everything(All) :-
    atom_count(Count),
    all_valuations(Count, All).

atom_truth(Atom, Set) :-
    atom_count(Count),
    remembered(position(Atom), Position),
    atom_valuations(Position, Count, Set).

%   atom_of(+Formula, -Atom): a = b and b = a are one atom, and a = a is none.

atom_of(Formula, Atom) :-
    shape(Formula, Shape),
    (   Shape = atom(eq(S, T))
    ->  S \== T,
        shaped(atom(eq(T, S)), Converse),
        Atom is min(Formula, Converse)
    ;   memberchk(Shape, [atom(_), all(_), some(_)]),
        Atom = Formula
    ).

atom_count(Count) :-
    memoised(atom_count, Count,
             ( formula_count(Last),
               numlist(1, Last, Formulas),
               findall(Atom, ( member(Atom, Formulas), atom_of(Atom, Atom) ), Atoms),
               length(Atoms, Count),
               (   tabled(Count)
               ->  Ordered = Atoms
               ;   drawn_together(Formulas, Arranged),
                   findall(Atom, ( member(Atom, Arranged), atom_of(Atom, Atom) ), Ordered)
               ),
               forall(nth1(Position, Ordered, Atom), remember(position(Atom), Position))
             )).

%   A decision diagram is small only if atoms that belong together are tested
%   together. So each formula moves, again and again, to the middle of its
%   families: itself with its parts, and its parents with theirs.

drawn_together(Formulas, Arranged) :-
    findall(Family, ( member(Formula, Formulas), family(Formula, Family) ), Families),
    numlist(1, 30, Rounds),
    foldl(rearranged(Families), Rounds, Formulas, Arranged).

family(Formula, [Formula]).
family(Formula, [Formula|Parts]) :-
    shape(Formula, Shape),
    (   Shape = atom(_)
    ->  atom_of(Formula, Atom),
        Parts = [Atom]
    ;   ( Shape = all(_) ; Shape = some(_) )
    ->  ( instance(Formula, Instance) ; witness(Formula, _, Instance) ),
        Parts = [Instance]
    ;   compound_parts(Shape, Parts, _, _)
    ).

rearranged(Families, _, Order0, Order) :-
    check_deadline,
    findall(Formula-Place, nth1(Place, Order0, Formula), Pairs),
    dict_pairs(Places, places, Pairs),
    findall(Formula-Middle,
            ( member(Family, Families),
              maplist(place(Places), Family, Own),
              mean(Own, Middle),
              member(Formula, Family)
            ),
            Pulls),
    keysort(Pulls, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Place-Formula, ( member(Formula-Middles, Groups), mean(Middles, Place) ), Moved),
    keysort(Moved, Arranged),
    pairs_values(Arranged, Order).

place(Places, Formula, Place) :-
    get_dict(Formula, Places, Place).

mean(Numbers, Mean) :-
    sum_list(Numbers, Sum),
    length(Numbers, Count),
    Mean is Sum / float(Count).
