:- module(creek_runtime_memory,
          [ open_memory/1,              % -Outer
            close_memory/1,             % +Outer
            remembered/3,               % +Call, ?Answer, +Goal
            memo_entry/3,               % +Call, +Tables, -Entry
            all_known/1,                % +Entry
            known_answer/1,             % +Entry
            solving/1,                  % +Entry
            solved/1                    % +Entry
          ]).
:- set_module(base(system)).
:- use_module(checks, [facts_stamps/2]).
:- use_module(library(lists), []).

/** <module> The memo table, for remembered calls of plans and of predicates

Each thread has one, which is emptied whenever an outermost remembered call starts, or
the outermost open_memory/1. It holds a call's answers as the caller asks for them:

    first(Answer)   the first, and there may be more
    all(Answers)    every one

The global variable `creek_memo` holds memo(Trie, Room, Hits, Pause), and `creek_memo_depth`
the number of calls being solved, or [] while the memory is closed.
*/

%!  open_memory(-Outer) is det.
%!  close_memory(+Outer) is det.
%
%   Between them, one remembered call can use what another has found.

open_memory(Outer) :-
    memo_depth(Outer),
    ( Outer == [] -> b_setval(creek_memo_depth, 0) ; true ).

close_memory(Outer) :-
    b_setval(creek_memo_depth, Outer).

memo_depth(Depth) :-
    (   nb_current(creek_memo_depth, Depth),
        Depth \== []
    ->  true
    ;   Depth = [],
        empty_memo
    ).

% A cell takes up to a hundred bytes in a trie.
empty_memo :-
    ( nb_current(creek_memo, memo(Old, _, _, _)), is_trie(Old) -> trie_destroy(Old) ; true ),
    trie_new(Trie),
    nb_setval(creek_memo, memo(Trie, 400_000, 0, 0)).

%!  remembered(+Call, ?Answer, +Goal) is nondet.
%
%   As Goal, which Call stands for, and whose results make up Answer. The pass for
%   predicates writes this clause out, to spare the meta-call.

remembered(Call, Answer, Goal) :-
    (   memo_entry(Call-Answer, [], Entry)
    ->  (   all_known(Entry)
        ->  known_answer(Entry)
        ;   ( known_answer(Entry) ; solving(Entry), Goal, solved(Entry) )
        )
    ;   Goal
    ).

%!  memo_entry(+Call, +Tables:list, -Entry) is semidet.
%
%   Entry is for Call, while the dynamic facts Tables stay as they are. Fails if Call is to
%   run as written: solving costs a frame, which a long loop could not afford.

memo_entry(Call, Tables, entry(Key, Tables, Variables, Known, Outer, _)) :-
    \+ memo_paused,
    memo_depth(Outer),
    Outer \== 20_000,
    memo_with_room(Memo),
    (   '$term_size'(Call, 2000, Cells)
    ->  true
    ;   nb_setarg(4, Memo, 20),
        fail
    ),
    term_variables(Call, Variables),
    term_attvars(Variables, []),
    acyclic_term(Call),
    facts_stamps(Tables, Stamps),
    Key = Stamps-Call,
    Memo = memo(Trie, _, Hits, _),
    (   trie_lookup(Trie, Key, Known)
    ->  More is Hits + Cells + 4,
        nb_setarg(3, Memo, More)
    ;   Known = nothing,
        use_room(Memo, Cells)
    ).

% A walk along a long list must not measure the rest of it at every step.
memo_paused :-
    nb_current(creek_memo, Memo),
    Memo = memo(_, _, _, Pause),
    Pause \== 0,
    Less is Pause - 1,
    nb_setarg(4, Memo, Less).

% A full table starts again, unless few of its cells have been asked for twice.
memo_with_room(Memo) :-
    nb_getval(creek_memo, Current),
    Current = memo(_, Room, Hits, _),
    (   Room > 0
    ->  Memo = Current
    ;   Hits > 100_000,
        empty_memo,
        nb_getval(creek_memo, Memo)
    ).

use_room(Memo, Cells) :-
    arg(2, Memo, Before),
    After is Before - Cells - 4,
    nb_setarg(2, Memo, After).

%!  all_known(+Entry) is semidet.
%!  known_answer(+Entry) is nondet.

all_known(entry(_, _, _, all(_), _, _)).

known_answer(entry(_, _, Variables, Known, _, _)) :-
    (   Known = all(Answers)
    ->  lists:member(Variables, Answers)
    ;   Known = first(Variables)
    ).

%!  solving(+Entry) is nondet.
%!  solved(+Entry) is semidet.
%
%   These stand before and after the call. Failing back into solving/1 completes the entry.
%   solved/1 fails for an answer that known_answer/1 has given already.

solving(Entry) :-
    Entry = entry(Call, _, _, Known, Outer, State),
    copy_term(Call, Key),
    ( Outer == [] -> Depth = 1 ; Depth is Outer + 1 ),
    b_setval(creek_memo_depth, Depth),
    prolog_current_choice(Before),
    State = solving(Before, Own, [], 100_000, Known, Key),
    (   prolog_current_choice(Own)
    ;   arg(3, State, Found),
        keep_all(Entry, Found),
        fail
    ).

solved(Entry) :-
    prolog_current_choice(Choice),
    Entry = entry(_, Tables, Variables, _, Outer, State),
    State = solving(Before, Own, Earlier, Room, Given, Key),
    b_setval(creek_memo_depth, Outer),
    (   Earlier \== too_many,
        % After an answer the caller may change the facts, and a later one would show it.
        ( Tables == [] -> true ; Choice == Own ),
        '$term_size'(Variables, Room, Cells),
        term_attvars(Variables, [])
    ->  (   Choice == Own
        ->  prolog_cut_to(Before),
            keep_all(Entry, [Variables|Earlier])
        ;   duplicate_term(Variables, Answer),
            nb_linkarg(3, State, [Answer|Earlier]),
            Left is Room - Cells - 3,
            nb_setarg(4, State, Left),
            ( Earlier-Given == []-nothing -> keep_known(Key, first(Answer)) ; true )
        )
    ;   nb_setarg(3, State, too_many),
        ( Choice == Own -> prolog_cut_to(Before) ; true )
    ),
    (   Given = first(First),
        First =@= Variables
    ->  nb_setarg(5, State, skipped),
        fail
    ;   true
    ).

% Another thread may have changed the facts meanwhile.
keep_all(entry(_, Tables, _, _, _, State), Backwards) :-
    arg(6, State, Key),
    (   Backwards \== too_many,
        Key = Stamps-_,
        facts_stamps(Tables, Stamps)
    ->  lists:reverse(Backwards, Answers),
        keep_known(Key, all(Answers))
    ;   true
    ).

keep_known(Key, Known) :-
    nb_getval(creek_memo, Memo),
    Memo = memo(Trie, Room, _, _),
    (   Room > 0
    ->  '$term_size'(Known, _, Cells),
        use_room(Memo, Cells),
        ( trie_delete(Trie, Key, _) -> true ; true ),
        trie_insert(Trie, Key, Known)
    ;   true
    ).
