:- module(creek_runtime_loops,
          [ first_member/2,             % ?Element, ?List
            sum_of/3,                   % ?List, +Start, -Sum
            largest_of/2,               % ?List, -Largest
            smallest_of/2               % ?List, -Smallest
          ]).
:- set_module(base(system)).

/** <module> Loops of library(lists), compiled, for passes/predicates/builtins.pl */

%!  first_member(?Element, ?List) is semidet.
%
%   As once(member(Element, List)). Unlike memberchk/2, it raises no error for a bad list.

first_member(Element, [First|Others]) :-
    ( Element = First -> true ; first_member(Element, Others) ).

%!  sum_of(?List, +Start:number, -Sum) is semidet.
%!  largest_of(?List, -Largest) is semidet.
%!  smallest_of(?List, -Smallest) is semidet.
%
%   Each fails unless List is a list of numbers.

sum_of(List, Start, Sum) :-
    (   List == []
    ->  Sum = Start
    ;   nonvar(List), List = [Number|Others], number(Number),
        Next is Start + Number,
        sum_of(Others, Next, Sum)
    ).

largest_of(List, Largest) :-
    nonvar(List), List = [First|Others], number(First),
    largest_of(Others, First, Largest).

largest_of(List, Start, Largest) :-
    (   List == []
    ->  Largest = Start
    ;   nonvar(List), List = [Number|Others], number(Number),
        Next is max(Number, Start),
        largest_of(Others, Next, Largest)
    ).

smallest_of(List, Smallest) :-
    nonvar(List), List = [First|Others], number(First),
    smallest_of(Others, First, Smallest).

smallest_of(List, Start, Smallest) :-
    (   List == []
    ->  Smallest = Start
    ;   nonvar(List), List = [Number|Others], number(Number),
        Next is min(Number, Start),
        smallest_of(Others, Next, Smallest)
    ).
