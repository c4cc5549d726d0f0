:- module(creek_search_leads,
          [ lead_clause/5,              % +Shape, +Names, -Arguments, -Body, -Source
            turns_clause/5,             % +Shape, +Names, -Arguments, -Body, -Source
            copy_in_turns/5,            % +Shape, +Names, -Head, -Body, -Source
            argument_names/3            % +Predicate, +Head, -Names
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module('../ir/goals', [conjunction/2, conjuncts/2, goal_form/3]).
:- use_module('../ir/predicates', [predicate_head/2, written_clauses/2]).
:- use_module(shapes, [first_call/3, phase/2, shape_data/3, split_body//4]).

/** <module> The written clauses around a learned search

    solve(Start, Path) :- between(1, 9, Most), walk(Start, Most, Path), even(Path).

The _lead_ runs between/3 and gives the first call, walk/3. It also gives the test of an answer,
even/1. The written recursion gets a copy that takes turns with the learned search. A Source is
Line-Names, with the variables' names.
*/

%!  lead_clause(+Shape, +Names, -Arguments:list, -Body, -Source) is nondet.
%
%   Arguments are [Goal, Call, Then]. Call is `[]` where Goal reaches no search.

lead_clause(Shape, _, [Head, Call, true], true, 0-Written) :-
    shape_data(top, Shape, Top),
    shape_data(members, Shape, Members),
    memberchk(Top, Members),
    predicate_head(Top, _:Head),
    first_call(Shape, Head, Call),
    argument_names(Top, Head, Written).
lead_clause(Shape, Names, [Head, Call, Then], Body, Line-Named) :-
    Shape = shape(Module:_, Leads, Members, _, _),
    member(Lead, Leads),
    written_clauses(Lead, Clauses),
    member(clause(Head, _, Written, origin(_, _, Line, Given)), Clauses),
    conjuncts(Written, Goals),
    append(Leads, Members, Targets),
    phrase(split_body(Module, Targets, Goals, Body), Ends),
    maplist(lead_end(Shape, Names, Call, Then), Ends),
    append(Given, ['Call' = Call, 'Then' = Then], Named).

lead_end(_, _, Call, Then, end((Call = [], Then = true), [])) :-
    !.
lead_end(Shape, Names, Call, Then, end((Start, Then = Test), [Goal|Later])) :-
    Shape = shape(Module:_, _, Members, _, _),
    goal_form(Module, Goal, rules(Callee)),
    (   memberchk(Callee, Members)
    ->  first_call(Shape, Goal, First),
        Start-Tests = (Call = First)-Later
    ;   get_dict(lead, Names, Name),
        Start =.. [Name, Goal, Call, Inner],
        Tests = [Inner|Later]
    ),
    conjunction(Tests, Test).

%!  turns_clause(+Shape, +Names, -Arguments:list, -Body, -Source) is nondet.
%
%   Arguments are [Call, Turns], and Body is the written search for that first call.

turns_clause(Shape, Names, [Call, Turns], Body, 0-['Turns' = Turns|Written]) :-
    shape_data(members, Shape, Members),
    member(Member, Members),
    predicate_head(Member, _:Head),
    first_call(Shape, Head, Call),
    in_turns(Names, Head, Turns, Body),
    argument_names(Member, Head, Written).

%!  copy_in_turns(+Shape, +Names, -Head, -Body, -Source) is nondet.

copy_in_turns(Shape, Names, Copy, Body, Line-Named) :-
    shape_data(members, Shape, Members),
    member(Member, Members),
    written_clauses(Member, Clauses),
    member(clause(Head, _, Written, origin(_, _, Line, Given)), Clauses),
    in_turns(Names, Head, Turns, Copy),
    conjuncts(Written, Goals),
    sharing_body(copy(Shape, Names, Turns), Goals, Body),
    append(Given, ['Turns' = Turns], Named).

in_turns(Names, Goal, Turns, Copy) :-
    get_dict(copies, Names, Copies),
    phase(Goal, Phase),
    memberchk((_:Phase)-CopyName, Copies),
    Goal =.. [_|Arguments],
    append(Arguments, [Turns], All),
    Copy =.. [CopyName|All].

sharing_body(Copy, Goals, Body) :-
    Copy = copy(shape(Module:_, _, Members, _, _), _, _),
    phrase(split_body(Module, Members, Goals, Body), Ends),
    maplist(sharing_end(Copy), Ends).

sharing_end(Copy, end(Hole, Goals)) :-
    Copy = copy(_, Names, Turns),
    Share = creek_runtime_searches:share_time(Turns),
    (   Goals = [Goal|Later]
    ->  in_turns(Names, Goal, Turns, Call),
        (   Later == []
        ->  Hole = (Share, Call)
        ;   sharing_body(Copy, Later, Rest),
            Hole = (Share, Call, Share, Rest)
        )
    ;   Hole = true
    ).

%!  argument_names(+Predicate, +Head, -Names:list) is det.
%
%   Names are the author's for the arguments of Head, from the last clause first.

argument_names(Predicate, Head, Names) :-
    written_clauses(Predicate, Clauses),
    reverse(Clauses, Latest),
    findall(Place-Name,
            ( member(clause(Written, _, _, origin(_, _, _, Given)), Latest),
              compound(Written),
              arg(Place, Written, Argument),
              member(Name = Variable, Given),
              Variable == Argument
            ),
            Places),
    maplist(place_name(Head), Places, Names).

place_name(Head, Place-Name, Name = Argument) :-
    arg(Place, Head, Argument).
