:- module(creek_tuner,
          [ tune/2,                     % +Deadline, :Report
            tune_observed/1             % :Report
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2, reverse/2]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module('../analysis/types', [subtype/2]).
:- use_module('../backend/interpreter', [calls_a_site/1, compile_slots/2, drop_interpreter/1]).
:- use_module('../ir/plans', [plan_code/3]).
:- use_module('../ir/sites', [site_data/3, site_id/2]).
:- use_module('../limits', [share/2, threshold/2]).
:- use_module('../passes/plans/views', [with_views/3]).
:- use_module('../profile/observations', [observation/1]).
:- use_module('../profile/patterns', [other_patterns/4, sampled_patterns/2]).
:- use_module('../profile/profile', [has_share/1, ran/2, time_share/2]).
:- use_module('../runtime/order', [count/3]).
:- use_module('../source/settings', [setting/1]).
:- use_module('../trials', [trial/2, watched/1, within_seconds/2]).
:- use_module(cases,
              [ case/2, covering_case/3, drop_case/1, emitted_code/3, store_case/1,
                tuning_interpreter/3, worth_keeping/1
              ]).
:- use_module(orders, [ordered_case/4]).
:- use_module(planner, [draft_with/4, finished_draft/3, long_search/1]).
:- use_module(strategies, [ranking_interpreter/1]).
:- use_module(timings, [faster/2, plan_timing/5]).
:- use_module(view_budget, [affordable_views/3, plan_offers/7, view_seconds/1]).

/** <module> Finding the fastest plan for each observed site

First every sampled pattern gets an order, inner sites before outer ones. Then
views are shared out, and each finishing pass is tried. Last, the ranker orders
the patterns that the samples lacked, and what they call. Each step is kept only if it measures
faster, and each stops at the deadline.
*/

:- meta_predicate
    tune(+, 3),
    tune_observed(3).

%!  tune(+Deadline, :Report) is det.
%
%   Stores cases for the observed situations that have none. Deadline is a time stamp,
%   and call(Report, Label, Done, Total) hears of progress.

tune(Deadline, Report) :-
    tuning_interpreter(ranker, [], Interpreter),
    findall(Site-Group, sampled_group(Site, Group), Observed),
    map_list_to_pairs(own_share, Observed, Weighed),
    sort(1, @>=, Weighed, Dearest),
    pairs_values(Dearest, Groups),
    each(Groups, Deadline, Report, 'Ordering goals', ordered_case(Interpreter, teacher), Ordered),
    with_shared_views(Ordered, Deadline, Report, Interpreter, Viewed),
    each(Viewed, Deadline, Report, 'Trying rewrites', finished_case(Interpreter), Finished),
    each(Finished, Deadline, Report, 'Merging plans', merged_case(Interpreter), _),
    findall(Site-Group, unsampled_group(Interpreter, Finished, Site, Group), Others),
    each(Others, Deadline, Report, 'Other calling patterns', planned_case(Interpreter, ranker),
         More),
    tuning_interpreter(ranker, [observing, observing_trials], Observer),
    each(More, Deadline, Report, 'Other calling patterns', observed_case(Observer), _),
    findall(Site-Group, sampled_group(Site, Group), Called),
    each(Called, Deadline, Report, 'What those call', planned_case(Interpreter, ranker), _).

%!  tune_observed(:Report) is det.
%
%   As tune/2, without views or patterns that were not observed, and with no deadline.

tune_observed(Report) :-
    tuning_interpreter(ranker, [], Interpreter),
    findall(Site-Group, sampled_group(Site, Group), Groups),
    each(Groups, inf, Report, 'Planning', planned_case(Interpreter, teacher), _).

each(Items, Deadline, Report, Label, Step, Cases) :-
    length(Items, Total),
    Count = count(0),
    findall(Case,
            ( member(Item, Items),
              get_time(Now),
              Now < Deadline,
              count(1, Count, Started),
              Done is Started - 1,
              call(Report, Label, Done, Total),
              in_time(Deadline, Now, call(Step, Item, Case)),
              ( Case == none -> true ; store_case(Case) )
            ),
            Cases).

% A step that runs out of time or memory is dropped, with the case that it had on trial.
in_time(Deadline, Now, Step) :-
    (   Deadline == inf
    ->  watched(Step)
    ;   Seconds is Deadline - Now,
        catch(within_seconds(Seconds, Step), Error, abandoned(Error))
    ).

abandoned(Error) :-
    (   ( Error = creek(out_of_time) ; Error = error(resource_error(_), _) )
    ->  forall(( case(_, Case), get_dict(planned, Case, on_trial) ),
               store_case(Case.before_trial)),
        fail
    ;   throw(Error)
    ).

own_share(Site-_, Share) :-
    site_data(origin, Site, origin(Predicate, _, _, _)),
    time_share(Predicate, Share).

cheap_in_the_run(Site) :-
    once(ran(_, _)),
    site_data(origin, Site, origin(Predicate, _, _, _)),
    \+ has_share(Predicate).

sampled_group(Site, Group) :-
    findall(Id-Observation,
            ( observation(Observation),
              Observation = observation(Seen, situation(Pattern, _), _, _),
              \+ site_data(origin, Seen, origin(query, _, _, _)),
              \+ covering_case(Seen, Pattern, _),
              \+ cheap_in_the_run(Seen),
              site_id(Seen, Id)
            ),
            Pairs),
    findall(Id, member(Id-_, Pairs), All),
    list_to_set(All, Outermost),
    reverse(Outermost, Ids),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    trie_new(BySite),
    forall(member(Id-Observations, Grouped), trie_insert(BySite, Id, Observations)),
    member(Id, Ids),
    trie_lookup(BySite, Id, Observations),
    Observations = [observation(Site, _, _, _)|_],
    sampled_patterns(Observations, Groups),
    member(Group, Groups).

with_shared_views(Cases, Deadline, Report, Interpreter, Viewed) :-
    each(Cases, Deadline, Report, 'Sizing views', offered, Offered),
    maplist(request, Offered, Requests),
    view_seconds(Seconds),
    affordable_views(Requests, Seconds, Choices),
    pairs_keys_values(Pairs, Offered, Choices),
    each(Pairs, Deadline, Report, 'Trying views', with_chosen(Interpreter), Viewed).

offered(Case, Offered) :-
    _{plan:Plan, order:Order, instances:Instances, calls:Calls, site:Site} :< Case,
    (   seconds(_, _) = Case.planned,
        \+ setting(marked_only),
        \+ finished(Case),
        length(Order, Length),
        threshold(searched_goals, Longest),
        Length =< Longest,
        \+ site_data(context, Site, choice)
    ->  view_seconds(Seconds),
        ranking_interpreter(Interpreter),
        plan_offers(Interpreter, Order, Instances, Calls, Seconds, Plan, Offers)
    ;   Offers = []
    ),
    put_dict(offers, Case, Offers, Offered).

request(Case, Case.plan-Case.offers).

with_chosen(Interpreter, Offered-Chosen, Case) :-
    del_dict(offers, Offered, _, Plain),
    with_views(Plain.plan, Chosen, Plan),
    Best = best(Plain.planned),
    case_draft(Plain, Before),
    (   draft_with(views, Plan, Before, After),
        measures_faster(Interpreter, Plain, Best, views, measured, Before, After)
    ->  draft_case(After, Best, Plain, Case)
    ;   Case = Plain
    ).

finished_case(Interpreter, Case0, Case) :-
    (   finished(Case0)
    ->  Case = Case0
    ;   Best = best(Case0.planned),
        case_draft(Case0, Draft0),
        finished_draft(measures_faster(Interpreter, Case0, Best), Draft0, Draft),
        draft_case(Draft, Best, Case0, Case)
    ).

finished(Case) :-
    get_dict(plan, Case, plan(Problem, _, _, _)),
    long_search(Problem).

case_draft(Case, draft(Case.plan, Case.order, Case.rewrites)).

draft_case(draft(Plan, _, Rewrites), best(Timing), Case0, Case) :-
    put_dict(_{plan:Plan, planned:Timing, rewrites:Rewrites}, Case0, Case).

% A recursive site must run the new plan at every level to show what it gains.
measures_faster(Interpreter, Case, Best, _, _, _, draft(Plan, _, _)) :-
    Best = best(Before),
    Before = seconds(_, Used),
    store_case(Case.put(_{plan:Plan, planned:on_trial, before_trial:Case})),
    drop_interpreter(Interpreter),
    Limit is 10 * Used + 100_000,
    plan_timing(Interpreter, Case, Plan, Limit, After),
    faster(After, Before),
    nb_setarg(1, Best, After).

% A plan of its own must clearly beat the one for any call.
merged_case(Interpreter, Case, none) :-
    _{site:Site, pattern:Pattern, planned:seconds(Own, Used), calls:Calls} :< Case,
    site_id(Site, Id),
    case(Id, General),
    _{site:Site, pattern:Wider, plan:Plan, calls:Others} :< General,
    Wider \== Pattern,
    maplist(subtype, Pattern, Wider),
    worth_keeping(General),
    Limit is 10 * Used + 10_000,
    plan_timing(Interpreter, Case.put(pattern, Wider), Plan, Limit, seconds(Shared, _)),
    share(merged, Most),
    Shared < Most * Own + 2.0e-6,
    drop_case(Case),
    All is Calls + Others,
    store_case(General.put(calls, All)).
merged_case(_, _, none).

% Only a sampled predicate is likely to be called in other ways.
unsampled_group(Interpreter, Cases, Site, Group) :-
    findall(Id-Case,
            ( member(Case, Cases),
              get_dict(site, Case, Own),
              site_data(origin, Own, origin(_:Indicator, _, _, _)),
              setting(sampled(Indicator)),
              site_id(Own, Id)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Sites),
    member(_-Known, Sites),
    Known = [First|_],
    get_dict(site, First, Site),
    findall(Pattern, ( member(Case, Known), get_dict(pattern, Case, Pattern) ), Taken),
    findall(Answer, ( member(Case, Known), case_answer(Interpreter, Case, Answer) ), Answers),
    other_patterns(Site, Taken, Answers, Groups),
    member(Group, Groups).

case_answer(Interpreter, Case, Answer) :-
    _{site:Site, plan:Plan, instances:Instances, planned:seconds(_, Used)} :< Case,
    site_data(module, Site, Module),
    site_data(inputs, Site, Inputs),
    plan_code(Plan, Code, Slots),
    compile_slots(Interpreter, Slots),
    Limit is 2 * Used + 100_000,
    trial(Limit, findall(Inputs, ( member(Inputs, Instances), once(Module:Code) ), Answers)),
    member(Answer, Answers),
    acyclic_term(Answer).

observed_case(Observer, Case, none) :-
    _{instances:Instances, site:Site} :< Case,
    calls_a_site(Site),
    site_data(module, Site, Module),
    site_data(inputs, Site, Inputs),
    emitted_code(Case, Code, Slots),
    compile_slots(Observer, Slots),
    ignore(trial(500_000, \+ ( member(Inputs, Instances), Module:Code, fail ))).

planned_case(Interpreter, Chooser, Group, Case) :-
    ordered_case(Interpreter, Chooser, Group, Ordered),
    finished_case(Interpreter, Ordered, Case).
