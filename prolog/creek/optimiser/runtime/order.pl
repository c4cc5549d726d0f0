:- module(creek_runtime_order,
          [ new_counter/1,              % -Counter
            count/3,                    % +Field, +Counts, ?Reached
            row_number/2                % +Row, -Number
          ]).
:- set_module(base(system)).
:- use_module(library(lists), []).
:- use_module(checks, [stamp/2]).
:- set_prolog_flag(optimise, true).

/** <module> Putting answers back in their written order, for passes/plans/restore.pl */

:- dynamic(row_numbers/3).              % Head, Stamp, Trie
:- volatile(row_numbers/3).

%!  new_counter(-Counter) is det.
%
%   Written in a goal that is passed to findall/3, count(0) would be one term for all its calls.

new_counter(count(0)).

%!  count(+Field, +Counts, ?Reached) is semidet.
%
%   Adds one to argument Field of Counts, for good, which makes it Reached.

count(Field, Counts, Reached) :-
    arg(Field, Counts, Old),
    New is Old + 1,
    nb_setarg(Field, Counts, New),
    Reached = New.

%!  row_number(+Row, -Number) is nondet.
%
%   The ground fact Row is clause Number of its table. The table is numbered on first need.

row_number(Module:Row, Number) :-
    stamp(Module:Row, Stamp),
    (   row_numbers(Module:Row, Stamp, Trie)
    ->  true
    ;   functor(Row, Name, Arity),
        functor(Head, Name, Arity),
        trie_new(Trie),
        new_counter(Counter),
        \+ ( Module:Head, count(1, Counter, Own), \+ trie_insert(Trie, Head-Own) ),
        retractall(row_numbers(Module:Head, _, _)),
        assertz(row_numbers(Module:Head, Stamp, Trie))
    ),
    trie_gen(Trie, Row-Number).
