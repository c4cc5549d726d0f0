:- module(library_analysis,
          [ analyse_file/0
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module('../../prolog/creek/optimiser/analysis/exposure', [public_context/2]).
:- use_module('../../prolog/creek/optimiser/analysis/moves',
              [site_problem/3, written_order/2]).
:- use_module('../../prolog/creek/optimiser/ordering/greedy', [legal_order/3]).
:- use_module('../../prolog/creek/optimiser/ir/predicates', [program_predicate/1]).
:- use_module('../../prolog/creek/optimiser/ir/sites', [site_data/3]).
:- use_module('../../prolog/creek/optimiser/ir/versions', [copyable/1, version_clauses/4]).
:- use_module('../../prolog/creek/optimiser/source/loader', [load_program/1]).

:- meta_predicate must(0).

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
    must(version_clauses(Predicate, Context, _, Slots)),
    member(site(_, Site), Slots),
    site_data(inputs, Site, Inputs),
    member(Type, [ground, any]),
    findall(Type, member(_, Inputs), Pattern),
    must(( site_problem(Site, Pattern, Problem),
           written_order(Problem, Written),
           reverse(Written, Preference),
           legal_order(Problem, Preference, _)
         )).

must(Goal) :-
    (   call(Goal)
    ->  true
    ;   throw(failed(Goal))
    ).
