:- module(creek_sat,
          [ satisfy/4                   % +Clauses, +Wanted, +Conflicts, -Answer
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../bridge', [ask_python/3]).
:- use_module('../clock', [check_deadline/0, seconds_left/1]).

/** <module> Ground clauses, handed to a SAT solver on the Python side
*/

%!  satisfy(+Clauses:list(list), +Wanted, +Conflicts, -Answer) is det.
%
%   Answer is model(TrueAtoms), unsatisfiable(Core), or `unknown` after so many
%   Conflicts. If Wanted is `core`, Core lists the positions of a minimal
%   unsatisfiable subset, which avoids late clauses where it can.

satisfy(Clauses, Wanted, Conflicts, Answer) :-
    setup_call_cleanup(trie_new(Numbers),
                       solved(Clauses, Numbers, Wanted, Conflicts, Answer),
                       trie_destroy(Numbers)).

solved(Clauses, Numbers, Wanted, Conflicts, Answer) :-
    maplist(maplist(signed_number(Numbers)), Clauses, Lists),
    format(string(Text), '~w', [Lists]),        % The same as JSON, and much faster.
    check_deadline,
    seconds_left(Seconds),
    ask_python('deduction.satisfy',
               _{clauses:Text, wanted:Wanted, conflicts:Conflicts, seconds:Seconds},
               Reply),
    (   get_dict(true_atoms, Reply, True)
    ->  findall(Atom, ( member(N, True), trie_lookup(Numbers, N, Atom) ), Atoms),
        Answer = model(Atoms)
    ;   get_dict(core, Reply, Core)
    ->  Answer = unsatisfiable(Core)
    ;   Answer = unknown
    ).

signed_number(Numbers, Literal, Signed) :-
    Literal =.. [Sign, Atom],
    (   trie_lookup(Numbers, Atom, N)
    ->  true
    ;   trie_property(Numbers, value_count(Count)),
        N is Count // 2 + 1,
        trie_insert(Numbers, Atom, N),
        trie_insert(Numbers, N, Atom)
    ),
    Expression =.. [Sign, N],
    Signed is Expression.
