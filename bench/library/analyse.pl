:- module(library_analysis,
          [ analyse_file/0
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module('../../prolog/creek/analysis/moves').
:- use_module('../../prolog/creek/analysis/sites').
:- use_module('../../prolog/creek/analysis/versions').
:- use_module('../../prolog/creek/emit/exposure').
:- use_module('../../prolog/creek/program/loader').
:- use_module('../../prolog/creek/program/predicates').

%!  analyse_file is det.
%
%   Loads the file in the environment's FILE, finds every site, and reverses its
%   goals as far as is allowed. Prints the number of sites, or `unloadable`.

analyse_file :-
    getenv('FILE', File),
    (   catch(load_program(File), creek(_), fail)
    ->  aggregate_all(count, analysed_site, Count),
        format('~N~d~n', [Count])
    ;   format('~Nunloadable~n')
    ).

analysed_site :-
    program_predicate(Predicate),
    public_context(Predicate, _),
    copyable(Predicate),
    member(Context, [bag, ordered]),
    must(version_clauses(Predicate, Context, _, Pieces)),
    member(site(_, Site), Pieces),
    site_data(inputs, Site, Inputs),
    member(Type, [ground, any]),
    findall(Type, member(_, Inputs), Pattern),
    must(( site_problem(Site, Pattern, Problem),
           written_order(Problem, Written),
           reverse(Written, Wish),
           legal_order(Problem, Wish, _)
         )).

must(Goal) :-
    (   call(Goal)
    ->  true
    ;   throw(failed(Goal))
    ).
