:- module(creek_code_store,
          [ add_code/1,                 % +Clause
            code_name/2,                % +Stem, -Name
            arithmetic_compiles/2       % ?Given, +Code
          ]).
:- set_module(base(system)).
:- use_module('../runtime/checks', [with_flag/3]).
:- use_module(compiler_faults, [safely_compiled/2]).

/** <module> Adding clauses with their arithmetic compiled */

%!  add_code(+Clause) is det.
%
%   As asserta/1, with arithmetic compiled wherever that raises no error.

add_code(Clause) :-
    (   safely_compiled(Clause, Safe),
        add_compiled(Safe, _)
    ->  true
    ;   % SWI-Prolog 9.0.4 can run out of C stack on a clause that shares a term such as k().
        duplicate_term(Clause, Copy),
        asserta(Copy)
    ).

add_compiled(Clause, Reference) :-
    catch(with_flag(optimise, true, asserta(Clause, Reference)), error(_, _), fail).

%!  code_name(+Stem, -Name) is det.
%
%   Name is not yet taken in the module `creek_code`.

code_name(Stem, Name) :-
    flag(creek_names, Number, Number + 1),
    format(atom(Name), '~w #~d', [Stem, Number]).

%!  arithmetic_compiles(?Given, +Code) is semidet.
%
%   The compiler refuses an expression that is bound to raise an error if reached.

arithmetic_compiles(Given, Code) :-
    add_compiled((creek_code:compiles(Given) :- Code), Reference),
    erase(Reference).
