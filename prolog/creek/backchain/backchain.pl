:- module(creek_backchain,
          [ evolve_from_axioms/1,       % +File
            evolve_from_axioms/2,       % +File, +Options
            prove_from_axioms/2,        % +File, +Goal
            prove_from_axioms/3,        % +File, +Goal, +Options
            op(200, fy, ~)
          ]).
:- set_module(base(system)).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../bridge', [ask_python/3]).
:- use_module(attempt, [attempt/4]).
:- use_module(axioms, [read_formula/2]).
:- use_module(printing, [print_attempt/2]).
:- use_module(theory, [load_theory/2, theory_table/2]).

/** <module> Back-chaining from axioms, steered by an evolved network

    ?- evolve_from_axioms('programs/axioms/paper.pl').
    ?- prove_from_axioms('programs/axioms/paper.pl', ~d).
    ?- prove_from_axioms('programs/axioms/paper.pl', c, [proof(Steps)]).
*/

%!  evolve_from_axioms(+File) is det.
%!  evolve_from_axioms(+File, +Options:list) is det.
%
%   Evolve a network for the axioms in File, save it, and say how good it is.
%   The options are those of `creek evolve`: model(File), seed(N),
%   incremental(Bool), brainstorm(Bool), generations(N) and resume(Bool).

evolve_from_axioms(File) :-
    evolve_from_axioms(File, []).

evolve_from_axioms(File, Options) :-
    model_option(Options, Model),
    findall(Name-Value, evolution_option(Options, Name, Value), Pairs),
    dict_pairs(Settings, _, Pairs),
    full_path(File, Path),
    load_theory(Path, Theory),
    theory_table(Theory, Table),
    Request = _{source:Path, table:Table, model:Model, options:Settings},
    ask_python('backchain.evolve', Request, Summary),
    format('~s~n', [Summary]).

evolution_option(Options, Name, Value) :-
    member(Name-Type, [ seed-nonneg, incremental-boolean, brainstorm-boolean,
                        generations-positive_integer, resume-boolean
                      ]),
    Option =.. [Name, Value],
    option(Option, Options),
    must_be(Type, Value).

%!  prove_from_axioms(+File, +Goal) is semidet.
%!  prove_from_axioms(+File, +Goal, +Options:list) is semidet.
%
%   Print a checked proof of Goal, a term or a string, from the axioms in File.
%   Fail if QED, modus ponens and modus tollens cannot prove it. Options:
%
%     - model(File): by default the one that evolve_from_axioms/1 writes. If
%       there is none, a network is evolved and kept in memory.
%     - suggestions(true): also print the network's ranking for each goal.
%     - proof(Steps): print nothing, and give a list of
%       step(Goal, Rule, AxiomNumber, Axiom, GoalsLeft).

prove_from_axioms(File, Goal) :-
    prove_from_axioms(File, Goal, []).

prove_from_axioms(File, Goal, Options) :-
    model_option(Options, Model),
    option(suggestions(WithSuggestions), Options, false),
    must_be(boolean, WithSuggestions),
    (   string(Goal)
    ->  read_formula(Goal, Located)
    ;   Located = term(Goal, [], 1)
    ),
    full_path(File, Path),
    attempt(Path, Located, Model, Attempt),
    (   option(proof(Steps), Options)
    ->  true
    ;   print_attempt(Attempt, WithSuggestions)
    ),
    get_dict(result, Attempt, proved(Steps)).

model_option(Options, Model) :-
    must_be(list, Options),
    (   option(model(File), Options)
    ->  full_path(File, Model)
    ;   Model = null
    ).

%   Python's process does not follow a change of working directory.

full_path(File, Path) :-
    absolute_file_name(File, Path).
