:- module(creek_search_leads,
          [ lead_clause/5,              % +Shape, +Names, -Arguments, -Body, -Source
            turns_clause/5,             % +Shape, +Names, -Arguments, -Body, -Source
            copy_in_turns/5,            % +Shape, +Names, -Head, -Body, -Source
            argument_names/3            % +Predicate, +Head, -Names
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module('../ir/goals', [conjunction/2, conjuncts/2, goal_form/3]).
:- use_module('../ir/predicates', [predicate_head/2, written_clauses/2]).
:- use_module(purity, [prints/2]).
:- use_module(shapes, [first_call/4, phase/2, put_off/5, shape_data/3, split_body//4]).

/** <module> The written clauses around a learned search

    solve(Start, Path) :- between(1, 9, Most), walk(Start, Most, Path), even(Path), print(Path).

The _lead_ runs between/3 and gives the first call, walk/3. It also gives the test of an answer,
even/1, and the printing, which runs once an answer is chosen. The written recursion gets a copy
that takes turns with the learned search. A Source is Line-Names, with the variables' names.
*/

%!  lead_clause(+Shape, +Names, -Arguments:list, -Body, -Source) is nondet.
%
%   Arguments are [Goal, Call, Then, Printing]. Call is `[]` where Goal reaches no search.

lead_clause(Shape, _, [Head, Call, true, Printing], true, 0-['Printing' = Printing|Written]) :-
    shape_data(top, Shape, Top),
    shape_data(members, Shape, Members),
    memberchk(Top, Members),
    predicate_head(Top, _:Head),
    first_call(Shape, Head, Call, Printing),
    argument_names(Top, Head, Written).
lead_clause(Shape, Names, [Head, Call, Then, Printing], Body, Line-Named) :-
    Shape = shape(Module:_, Leads, Members, _, _),
    member(Lead, Leads),
    written_clauses(Lead, Clauses),
    member(clause(Head, _, Written, origin(_, _, Line, Given)), Clauses),
    conjuncts(Written, Goals),
    append(Leads, Members, Targets),
    phrase(split_body(Module, Targets, Goals, Body), Ends),
    maplist(lead_end(Shape, Names, Call, Then, Printing), Ends),
    append(Given, ['Call' = Call, 'Then' = Then, 'Printing' = Printing], Named).

lead_end(_, _, Call, Then, Printing, end((Call = [], Then = true, Printing = true), [])) :-
    !.
lead_end(Shape, Names, Call, Then, Printing, end(Hole, [Goal|Later])) :-
    Shape = shape(Module:_, _, Members, _, _),
    goal_form(Module, Goal, rules(Callee)),
    (   memberchk(Callee, Members)
    ->  first_call(Shape, Goal, First, Printed),
        Start-Tested = (Call = First)-true
    ;   get_dict(lead, Names, Name),
        Start =.. [Name, Goal, Call, Tested, Printed]
    ),
    once(( append(Tests, Rest, Later),
           ( prints(Module, Goal) ; Rest = [] ; Rest = [Next|_], prints(Module, Next) )
         )),
    maplist(sequence, [[Tested|Tests], [Printed|Rest]], [Test, Print]),
    Hole = (Start, Then = Test, Printing = Print).

sequence(Goals, Body) :-
    exclude(==(true), Goals, Needed),
    conjunction(Needed, Body).

%!  turns_clause(+Shape, +Names, -Arguments:list, -Body, -Source) is nondet.
%
%   Arguments are [Call, Turns], and Body is the written search for that first call.

turns_clause(Shape, Names, [Call, Turns], Body, 0-['Turns' = Turns|Written]) :-
    shape_data(members, Shape, Members),
    member(Member, Members),
    predicate_head(Member, _:Head),
    first_call(Shape, Head, Call, _),
    ( shape_data(added, Shape, printing) -> Passed = Call ; Passed = Head ),
    in_turns(Shape, Names, Passed, Turns, Body),
    argument_names(Member, Head, Written).

%!  copy_in_turns(+Shape, +Names, -Head, -Body, -Source) is nondet.

copy_in_turns(Shape, Names, Copy, Body, Line-Named) :-
    shape_data(members, Shape, Members),
    member(Member, Members),
    written_clauses(Member, Clauses),
    member(clause(Head, _, Written, origin(_, _, Line, Given)), Clauses),
    first_call(Shape, Head, Call, Printing),
    ( Printing == true -> Passed = Head ; Passed = Call ),
    in_turns(Shape, Names, Passed, Turns, Copy),
    conjuncts(Written, Goals),
    sharing_body(copy(Shape, Names, Turns, Printing), Goals, Body),
    append(Given, ['Turns' = Turns, 'Printing' = Printing], Named).

in_turns(Shape, Names, Goal, Turns, Copy) :-
    get_dict(copies, Names, Copies),
    phase(Goal, Name/Passed),
    ( shape_data(added, Shape, printing) -> Arity is Passed - 1 ; Arity = Passed ),
    memberchk((_:Name/Arity)-CopyName, Copies),
    Goal =.. [_|Arguments],
    append(Arguments, [Turns], All),
    Copy =.. [CopyName|All].

sharing_body(Copy, Goals, Body) :-
    Copy = copy(shape(Module:_, _, Members, Added, _), _, _, _),
    phrase(split_body(Module, [Added|Members], Goals, Body), Ends),
    maplist(sharing_end(Copy), Ends).

sharing_end(Copy, end(Hole, Goals)) :-
    Copy = copy(Shape, Names, Turns, Printing),
    Shape = shape(Module:_, _, Members, Added, _),
    Share = creek_runtime_searches:share_time(Turns),
    (   Added == printing
    ->  put_off(Module-Members, Goals, Printing, Binding, Next),
        (   Next == []
        ->  Hole = Binding
        ;   in_turns(Shape, Names, Next, Turns, Call),
            Hole = (Binding, Share, Call)
        )
    ;   Goals = [Goal|Later]
    ->  in_turns(Shape, Names, Goal, Turns, Call),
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
