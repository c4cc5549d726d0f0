% How many compounds of each class does a learned rule cover, when one fold is held out?
% The rules, active/2, are generated and appended to this file.

:- ensure_loaded('data/mutagenesis/molecules').
:- ensure_loaded('data/mutagenesis/labels').

coverage(Rule, HeldOut, Positives, Negatives) :-
    covered(Rule, HeldOut, yes, Positives),
    covered(Rule, HeldOut, no, Negatives).

covered(Rule, HeldOut, Class, Count) :-
    aggregate_all(count,
                  ( mutagenic(M, Class),
                    fold(M, Fold),
                    Fold \== HeldOut,
                    \+ \+ active(Rule, M)
                  ),
                  Count).

