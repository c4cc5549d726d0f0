:- module(creek_stored_views,
          [ stored_view/2,              % +View, -Name
            drop_views/0
          ]).
:- set_module(base(system)).
:- use_module('../ir/predicates', [program_stamp/1]).
:- use_module('../runtime/checks', [store_view/4]).
:- use_module(code, [code_name/2]).

/** <module> The views that this process holds, shared by all its interpreters */

:- dynamic stored/2.                    % Key, Name/Arity

%!  stored_view(+View, -Name) is semidet.
%
%   Name, in the module `creek_code`, has the rows of view(Row, Keys, Goal, Size).

stored_view(View, Name) :-
    with_mutex(creek_interpreter, sig_atomic(found_or_stored(View, Name))).

found_or_stored(View, Name) :-
    View = view(Row, Keys, Goal, Size),
    program_stamp(Stamp),
    variant_sha1(Stamp-View, Key),
    (   stored(Key, Name/_)
    ->  true
    ;   code_name(view, Name),
        Stored =.. [Name|Row],
        functor(Stored, _, Arity),
        store_view(creek_code:Stored, Keys, Goal, Size),
        assertz(stored(Key, Name/Arity))
    ).

%!  drop_views is det.
%
%   Frees the stored views. No goal of any interpreter may be running.

drop_views :-
    forall(retract(stored(_, Name/Arity)),
           ( functor(Row, Name, Arity), retractall(creek_code:Row) )).
