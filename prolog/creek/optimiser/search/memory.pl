:- module(creek_search_memory,
          [ installed/3,                % +Shape, +Control, -Names
            installed/4,                % +Shape, +Control, :Counter, -Names
            install_part/4,             % +Shape, +Control, +Names, +Part
            call_part/3                 % +Names, +Part, +Arguments
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module('../backend/compiler_faults', [safely_compiled/2]).
:- use_module('../ir/goals', [goal_form/3]).
:- use_module('../runtime/checks', [with_flag/3]).
:- use_module(clauses, [search_clause/5, search_names/4]).
:- use_module(shapes, [shape_data/3]).

/** <module> A search's clauses in memory, for training and for the OMI

They go into a new module that inherits from the program's, which so stays as it is.
*/

:- meta_predicate installed(+, +, 3, -).

%!  installed(+Shape, +Control, -Names:dict) is det.
%!  installed(+Shape, +Control, :Counter, -Names:dict) is det.
%
%   The part `top` of Names takes the sampled goal. With call(Counter, Module, Goal, Code), Code
%   counts the resolutions of a written Goal, and those of `true` stand for a clause's own.

installed(Shape, Control, Names) :-
    installed(Shape, Control, uncounted, Names).

uncounted(_, Goal, Goal).

installed(Shape, Control, Counter, Names) :-
    shape_data(top, Shape, Module:_),
    gensym(creek_search_, Home),
    set_module(Home:base(Module)),
    search_names(Shape, Home, part_name, Own),
    put_dict(top, Own, 'search top', Names),
    forall(search_clause(Shape, Control, Names, Part, Clause),
           add_clause(Names, Counter, Part, Clause)).

part_name(_:From/Arity, Part, _, Name) :-
    format(atom(Name), 'search ~w ~w/~d', [Part, From, Arity]).

%!  install_part(+Shape, +Control, +Names, +Part) is det.
%
%   Replaces the clauses of Part.

install_part(Shape, Control, Names, Part) :-
    get_dict(home, Names, Home),
    get_dict(Part, Names, Name),
    forall(current_predicate(Name, Home:Head), retractall(Home:Head)),
    forall(search_clause(Shape, Control, Names, Part, Clause),
           add_clause(Names, creek_search_memory:uncounted, Part, Clause)).

add_clause(Names, Counter, Part, clause(Written, _, Body, origin(Module:_, _, _, _))) :-
    _{home:Home, top:Top} :< Names,
    ( Part == top -> Head =.. [Top, Written] ; Head = Written ),
    (   Counter \= _:uncounted,
        memberchk(Part, [lead, step, relaxed, in_turns])
    ->  call(Counter, Module, true, Own),
        counted(Counter, Module, Body, Counted),
        Code = (Own, Counted)
    ;   Counter \= _:uncounted,
        Part == top
    ->  Body = Runtime:first_answer(Search, Goal),
        Search =.. [search, Way, Table, Lead|Others],
        call(Counter, Module, Later, Counted),
        Wrapped = creek_search_memory:counted_lead(Lead, Later^Counted),
        Counting =.. [search, Way, Table, Wrapped|Others],
        Code = Runtime:first_answer(Counting, Goal)
    ;   Code = Body
    ),
    safely_compiled((Head :- Code), Clause),
    (   catch(with_flag(optimise, true, assertz(Home:Clause)), error(_, _), fail)
    ->  true
    ;   assertz(Home:Clause)
    ).

:- public counted_lead/5.

counted_lead(Lead, Counting, Goal, Call, Then) :-
    call(Lead, Goal, Call, Test),
    ( Test == true -> Then = true ; copy_term(Counting, Test^Then) ).

counted(Counter, Module, Goal, Code) :-
    (   Goal =.. [Control, A, B],
        memberchk(Control, [',', ;, ->, *->])
    ->  maplist(counted(Counter, Module), [A, B], Parts),
        Code =.. [Control|Parts]
    ;   goal_form(Module, Goal, Form),
        ( memberchk(Form, [cut, undefined, in(creek_runtime_searches, _)]) ; Goal = (_ = _) )
    ->  Code = Goal
    ;   call(Counter, Module, Goal, Code)
    ).

%!  call_part(+Names, +Part, +Arguments:list) is nondet.

call_part(Names, Part, Arguments) :-
    get_dict(home, Names, Home),
    get_dict(Part, Names, Name),
    Goal =.. [Name|Arguments],
    call(Home:Goal).
