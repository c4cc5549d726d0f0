% A flow-insensitive points-to analysis for C, and the loads and stores of pointers
% that must keep C's own layout because foreign code can reach them. It computes what
% the Souffle project's `hmmer` example does. The rules are model-written.

:- ensure_loaded(points_to_facts).

:- table points_to/2, holds/2, reaches/2, pointer/1, exposed/1.

allocated(Var, Object) :- heap_alloc(Var, Object).
allocated(Var, Object) :- stack_alloc(Var, Object).

accessed(Value, Address) :- load(Value, Address).
accessed(Value, Address) :- store(Value, Address).

points_to(Var, Object) :- allocated(Var, Object).
points_to(Var, Object) :- global_object(Var, Object).
points_to(Var, foreign) :- ext_return(_, Var).
points_to(Var, Object) :-
    direct_flow(Source, Var),
    points_to(Source, Object).
points_to(Var, Object) :-
    load(Var, Address),
    points_to(Address, Cell),
    holds(Cell, Object).
points_to(Var, Object) :-
    ext_return(Argument, Var),
    reaches(Argument, Object).

holds(foreign, foreign).
holds(Cell, Object) :-
    store(Source, Address),
    points_to(Address, Cell),
    points_to(Source, Object).

reaches(Var, Object) :- points_to(Var, Object).
reaches(Var, Object) :-
    reaches(Var, Cell),
    holds(Cell, Object).

pointer(Var) :- allocated(Var, _).
pointer(Var) :- accessed(_, Var).
pointer(Var) :- direct_flow(Var, Other), pointer(Other).
pointer(Var) :- direct_flow(Other, Var), pointer(Other).

exposed(foreign).
exposed(Object) :-
    escape_ptr(Var),
    reaches(Var, Object).
exposed(Object) :-
    accessed(Value, Address),
    points_to(Address, Object),
    \+ pointer(Value).
exposed(Object) :-
    accessed(Value, Address),
    pointer(Value),
    points_to(Address, Object),
    points_to(Address, Other),
    exposed(Other).

:- table c_pointer_load/2, c_pointer_store/2.

c_pointer_load(Value, Address) :-
    load(Value, Address),
    points_to(Address, Object),
    exposed(Object),
    pointer(Value).

c_pointer_store(Value, Address) :-
    store(Value, Address),
    points_to(Address, Object),
    exposed(Object),
    pointer(Value).
