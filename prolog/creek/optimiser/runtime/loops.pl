:- module(creek_runtime_loops,
          [ first_member/2,             % ?Element, ?List
            any_member/2,               % ?Element, ?List
            any_selected/3,             % ?Element, ?List, -Rest
            any_place/4,                % ?List, +Start, -Index, ?Element
            nth_taken/4,                % +Index, ?List, ?Element, ?Rest
            flat_onto/3,                % ?Term, -Flat, ?Tail
            numbers_from/3,             % +Low, +High, -Numbers
            columns_of/2,               % ?Rows, -Columns
            sifted/4,                   % ?List, ?Others, +Wanted, -Kept
            sum_of/3,                   % ?List, +Start, -Sum
            largest_of/2,               % ?List, -Largest
            smallest_of/2               % ?List, -Smallest
          ]).
:- set_module(base(system)).

/** <module> Loops of the libraries as one clause each, for passes/predicates/builtins.pl

A branch costs half as much as another clause. An argument marked `-` is a plain variable.
*/

%!  first_member(?Element, ?List) is semidet.
%
%   As once(member(Element, List)). Unlike memberchk/2, it raises no error for a bad list.

first_member(Element, [First|Others]) :-
    ( Element = First -> true ; first_member(Element, Others) ).

%!  any_member(?Element, ?List) is nondet.
%!  any_selected(?Element, ?List, -Rest) is nondet.
%!  any_place(?List, +Start:integer, -Index, ?Element) is nondet.
%
%   As member/2, select/3 and nth1/3. The last answer leaves no choice point.

any_member(Element, [First|Others]) :-
    ( Others == [] -> Element = First ; Element = First ; any_member(Element, Others) ).

any_selected(Element, [First|Others], Rest) :-
    (   Others == []
    ->  Element = First, Rest = []
    ;   Element = First, Rest = Others
    ;   Rest = [First|More], any_selected(Element, Others, More)
    ).

any_place([First|Others], Start, Index, Element) :-
    (   Others == []
    ->  Element = First, Index = Start
    ;   Element = First, Index = Start
    ;   Next is Start + 1, any_place(Others, Next, Index, Element)
    ).

%!  nth_taken(+Index:nonneg, ?List, ?Element, ?Rest) is semidet.
%
%   As nth0/4.

nth_taken(Index, List, Element, Rest) :-
    ( Index == 0 -> first_taken(List, Element, Rest) ; later_taken(List, Index, Element, Rest) ).

later_taken([First|List], Index, Element, [First|Rest]) :-
    (   Index == 1
    ->  first_taken(List, Element, Rest)
    ;   Next is Index - 1,
        later_taken(List, Next, Element, Rest)
    ).

first_taken([Element|Rest], Element, Rest) :-
    !.

%!  flat_onto(?Term, -Flat, ?Tail) is det.

flat_onto(Term, Flat, Tail) :-
    (   var(Term)
    ->  Flat = [Term|Tail]
    ;   Term == []
    ->  Flat = Tail
    ;   Term = [First|Others]
    ->  ( atomic(First), First \== [] -> Flat = [First|More] ; flat_onto(First, Flat, More) ),
        flat_onto(Others, More, Tail)
    ;   Flat = [Term|Tail]
    ).

%!  numbers_from(+Low:integer, +High:integer, -Numbers:list) is det.

numbers_from(Low, High, [Low|Numbers]) :-
    ( Low == High -> Numbers = [] ; Next is Low + 1, numbers_from(Next, High, Numbers) ).

%!  columns_of(?Rows, -Columns:list) is semidet.
%
%   Fails unless Rows is a list of lists, all of one length.

columns_of(Rows, Columns) :-
    is_list(Rows),
    Rows = [First|_],
    is_list(First),
    length(First, Width),
    all_of_length(Rows, Width),
    columns_along(First, Rows, Columns).

all_of_length([], _).
all_of_length([Row|Rows], Width) :-
    '$skip_list'(Width, Row, Tail),
    Tail == [],
    all_of_length(Rows, Width).

columns_along([], _, []).
columns_along([_|Others], Rows, [Column|Columns]) :-
    first_column(Rows, Column, Rests),
    columns_along(Others, Rests, Columns).

first_column([], [], []).
first_column([[First|Rest]|Rows], [First|Column], [Rest|Rests]) :-
    first_column(Rows, Column, Rests).

%!  sifted(?List, ?Others, +Wanted:boolean, -Kept:list) is semidet.
%
%   Kept has the members of List that are in Others, or that are not if Wanted is `false`.
%   Fails unless both are ground lists, and long enough to repay an index.

sifted(List, Others, Wanted, Kept) :-
    long_list(List),
    long_list(Others),
    ground(List-Others),
    acyclic_term(List-Others),
    trie_new(Index),
    \+ ( any_member(Other, Others), trie_insert(Index, Other), fail ),
    sifted_by(List, Index, Wanted, Kept),
    trie_destroy(Index).

long_list(List) :-
    '$skip_list'(Length, List, End),
    End == [],
    Length >= 48.

sifted_by([], _, _, []).
sifted_by([Element|List], Index, Wanted, Kept) :-
    ( trie_lookup(Index, Element, _) -> Found = true ; Found = false ),
    ( Found == Wanted -> Kept = [Element|More] ; Kept = More ),
    sifted_by(List, Index, Wanted, More).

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
