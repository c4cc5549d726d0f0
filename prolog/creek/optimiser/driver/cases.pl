:- module(creek_cases,
          [ case/2,                     % ?SiteId, ?Case
            store_case/1,               % +Case
            drop_case/1,                % +Case
            forget_cases/0,
            kept_cases/2,               % +Site, -Cases
            worth_keeping/1,            % +Case
            covering_case/3,            % +Site, +Pattern, -Case
            emitted_code/3,             % +Case, -Code, -Slots
            tuning_interpreter/3             % +Otherwise, +Options, -Interpreter
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../analysis/types', [subtype/2]).
:- use_module('../backend/interpreter', [compile_slots/2, new_interpreter/2]).
:- use_module('../ir/plans', [plan_code/3]).
:- use_module('../ir/sites', [site_data/3, site_id/2]).
:- use_module('../ir/versions', [site_as_written//2]).
:- use_module('../limits', [share/2]).
:- use_module('../source/settings', [setting/1]).
:- use_module(strategies, [default_strategy/1, strategy_code/7]).

/** <module> The best plan so far for each site and calling pattern

A case is a dict with the `site`, the `pattern`, the `calls` that the samples
made of it and some `instances`; the `plan`, its `order` and the `rewrites` in
it; and the time of one call as `written` and as `planned`, as code_seconds/4
gives them.
*/

%!  case(?SiteId, ?Case:dict) is nondet.

:- dynamic case/2.

%!  forget_cases is det.

forget_cases :-
    retractall(case(_, _)).

%!  store_case(+Case:dict) is det.

store_case(Case) :-
    drop_case(Case),
    site_id(Case.site, Id),
    assertz(case(Id, Case)).

%!  drop_case(+Case:dict) is det.

drop_case(Case) :-
    site_id(Case.site, Id),
    Pattern = Case.pattern,
    forall(( clause(case(Id, Old), true, Reference), get_dict(pattern, Old, Pattern) ),
           erase(Reference)).

%!  worth_keeping(+Case:dict) is semidet.
%
%   The plan measured faster by more than noise and the cost of getting to it.

worth_keeping(Case) :-
    seconds(Planned, _) = Case.planned,
    arg(1, Case.written, Written),
    (   site_data(origin, Case.site, origin(_:Indicator, _, _, _)),
        setting(sampled(Indicator))
    ->  Overhead = 0.25e-6
    ;   Overhead = 0.05e-6
    ),
    share(planned, Most),
    Planned + Overhead < Most * Written.

%!  kept_cases(+Site, -Cases:list) is det.
%
%   The cases of Site worth keeping, in the order in which to try their guards,
%   with the variables of Site.

kept_cases(Site, Cases) :-
    site_id(Site, Id),
    findall(Rank-Case, ( case(Id, Case), worth_keeping(Case), rank(Case, Rank) ), Ranked),
    keysort(Ranked, Sorted),
    maplist(case_of(Site), Sorted, Cases).

rank(Case, rank(Vague, Rarity, Pattern)) :-
    Pattern = Case.pattern,
    findall(vague, ( member(Type, Pattern), memberchk(Type, [any, list(any)]) ), Vague),
    Rarity is -Case.calls.

case_of(Site, _-Case, Case) :-
    get_dict(site, Case, Site).

%!  covering_case(+Site, +Pattern:list, -Case:dict) is semidet.

covering_case(Site, Pattern, Case) :-
    site_id(Site, Id),
    (   case(Id, Case),
        get_dict(pattern, Case, Pattern)
    ;   case(Id, Case),
        get_dict(pattern, Case, Wider),
        maplist(subtype, Pattern, Wider)
    ),
    !,
    get_dict(site, Case, Site).

%!  emitted_code(+Case:dict, -Code, -Slots:list) is det.

emitted_code(Case, Code, Slots) :-
    _{site:Site, plan:Plan, planned:Planned} :< Case,
    (   ( worth_keeping(Case) ; Planned == on_trial )
    ->  plan_code(Plan, Code, Slots)
    ;   phrase(site_as_written(Site, Code), Slots)
    ).

%!  tuning_interpreter(+Otherwise, +Options:list, -Interpreter) is det.
%
%   Interpreter runs the cases as the emitted program will. Where there is none yet, it
%   runs the `written` order, or the one that the `ranker` expects to be found.

tuning_interpreter(Otherwise, Options, Interpreter) :-
    new_interpreter([planner(planned(Otherwise))|Options], Interpreter).

:- public planned/6.

planned(Otherwise, Interpreter, Site, Situation, Values, Code) :-
    Situation = situation(Pattern, _),
    (   covering_case(Site, Pattern, Case)
    ->  emitted_code(Case, Code, Slots)
    ;   Otherwise == written
    ->  phrase(site_as_written(Site, Code), Slots)
    ;   default_strategy(Strategy),
        strategy_code(Strategy, reshaping, Interpreter, Site, Situation, Values, Code),
        Slots = []
    ),
    compile_slots(Interpreter, Slots).
