:- module(creek_sample,
          [ sample_answers/2            % +Request, -Reply
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../analysis/call_graph').
:- use_module('../control/entries').
:- use_module('../control/strategies').
:- use_module('../control/trials').
:- use_module('../program/loader').
:- use_module('../program/predicates').
:- use_module('../program/queries').
:- use_module('../program/settings').
:- use_module(job).
:- use_module(new_queries).
:- use_module(samples).

/** <module> The Prolog half of `creek sample` */

most_answers(200_000).

%!  sample_answers(+Request:dict, -Reply:dict) is det.
%
%   Reply has answers of Request.predicate, a NAME/ARITY or a goal. Each has
%   the `parts` that a query could give, and the `pieces` of text around them.
%   The parts are the goal's variables, or the elements of its only one.

sample_answers(Request, _{answers:Texts, complete:Complete}) :-
    open_program(Request),
    main_module(Module),
    user_term(Request.predicate, Term, Names),
    (   subsumes_term(_/_, Term)
    ->  named_predicate(Request.predicate, Predicate),
        predicate_head(Predicate, _:Head),
        visible_call(Predicate, Head, Goal)
    ;   Goal = Term
    ),
    (   goal_effect(Module, Goal, world)
    ->  throw(creek(cannot_sample(Request.predicate)))
    ;   true
    ),
    query_settings(Module:Goal, Settings),
    use_settings(Settings),
    answers(query(Module:Goal, typed, Names), Request.time_limit, Answers, Complete),
    maplist(answer_parts(Module, Goal), Answers, Texts).

answers(Query, Seconds, Answers, Complete) :-
    Query = query(Goal, _, _),
    default_strategy(Strategy),
    strategy_shadow(Strategy, [reshaping], Shadow),
    most_answers(Most),
    trie_new(Found),
    catch(( run_sample(Seconds, Query,
                       forall(( limit(Most, run_query(Shadow, Goal)), writable(Goal) ),
                              ignore(trie_insert(Found, Goal)))),
            Ended = true
          ),
          creek(query_too_long(_, _)),
          Ended = false),
    findall(Answer, trie_gen(Found, _:Answer), All),
    msort(All, Sorted),
    length(Sorted, Count),
    ( Ended == true, Count < Most -> Complete = true ; Complete = false ),
    thinned(5000, Sorted, Answers).

answer_parts(Module, Goal, Answer, _{pieces:Pieces, parts:Parts}) :-
    copy_term(Goal, Template),
    term_variables(Template, Variables),
    findall(Variables, Template = Answer, [Values]),
    (   Values = [Only],
        is_list(Only),
        Only = [_, _|_]
    ->  Shown = Only,
        same_length(Only, Slots),
        Variables = [Slots]
    ;   Shown = Values,
        Slots = Variables
    ),
    maplist(part_text(Module), Shown, Parts),
    maplist(=('$VAR'('CreekSlot')), Slots),
    format(atom(Text), '~W', [Template, [quoted(true), numbervars(true), module(Module), spacing(next_argument)]]),
    atomic_list_concat(Pieces, 'CreekSlot', Text).

part_text(Module, Value, Text) :-
    term_variables(Value, Variables),
    findall('_' = _, member(_, Variables), Names),
    maplist(arg(2), Names, Variables),
    format(string(Text), '~W',
           [Value, [quoted(true), module(Module), priority(999), variable_names(Names), spacing(next_argument)]]).

:- multifile prolog:message//1.

prolog:message(creek(cannot_sample(Text))) -->
    [ 'cannot sample ~w: it is unknown, or may touch the world outside Prolog'-[Text] ].
