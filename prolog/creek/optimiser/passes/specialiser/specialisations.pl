:- module(creek_specialisations,
          [ specialised_call/7,         % ?Table, +Origin, +Callee, +Pattern, +Locals, +Goal, -Call
            added_call/7,               % ?Table, +Owner, +Suffix, +Arguments, ?Goal, :Make, -Call
            only_clause/5,              % ?Body, +Origin, ?Pattern, +Head, -Clauses
            table_rewrite/5,            % :Rewriter, +Subject, +Clauses, ?Table, -Rewrite
            within_pattern_size/1,      % ?Term
            note/2,                     % ?Table, +Entry
            noted/2                     % ?Table, ?Entry
          ]).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [occurrences_of_var/3, sub_term/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module(library(terms), [cyclic_term/1]).
:- use_module('../../analysis/exposure', [strictest_context/2]).
:- use_module('../../ir/goals', [variables_outside/3]).
:- use_module('../../ir/names', [merged_names/4]).
:- use_module('../../ir/predicates',
              [new_predicate/4, predicate_head/2, source_predicate/2, written_predicate/1]).
:- use_module('../../ir/program', [added_predicate/2, stands_for/2]).
:- use_module('../../limits', [threshold/2]).
:- use_module(callees, [callee_assumptions/2, callee_clauses/2, readable_callee/3]).
:- use_module(placing, [placed/4]).

/** <module> Copies of a predicate for the calls that fit a pattern

    keep(Xs, small, Kept)    becomes    keep_3__special(Xs, Kept)

The copy has the clauses whose heads unify with the pattern, and an argument for each of
its variables. A _table_ is an open list of the copies that one rewrite has asked for. Their
clauses are rewritten in turn, which may ask for more, and each pattern is copied once.
*/

:- meta_predicate
    added_call(?, +, +, +, ?, 2, -),
    table_rewrite(4, +, +, ?, -).

%!  specialised_call(?Table, +Origin, +Callee, +Pattern, +Locals, +Goal, -Call) is semidet.
%
%   Call, with its module, does the work of Goal, an instance of Pattern. Both have their
%   meta-arguments qualified. Nothing ever binds the variables Locals. The copy of a
%   library's predicate belongs to the caller, whose clause is at Origin.

specialised_call(Table, origin(Owner, _, _, Names), Callee, Pattern, Locals, Goal, Call) :-
    Callee = Module:Name/_,
    ( written_predicate(Callee) -> From-Suffix = Callee-special ; From-Suffix = Owner-Name ),
    leading_parameters(Callee, Pattern, Leading),
    variables_outside(Leading-Pattern, Locals, Parameters),
    From = Home:_,
    % With its meta-arguments qualified, it means the same wherever it is known.
    ( readable_callee(Home, Pattern, Callee) -> Meaning = Pattern ; Meaning = Module:Pattern ),
    Make = instances(Callee, Home, Pattern, Names),
    added_call(Table, From, Suffix, Parameters, Meaning, Make, General),
    copy_term(Pattern-General, Goal-Call),
    callee_assumptions(Callee, Assumptions),
    maplist(note(Table), Assumptions).

% Where a choice point shows, the copy must be indexed as Callee is: each argument keeps its place.
leading_parameters(Callee, Pattern, Parameters) :-
    Pattern =.. [_|Arguments],
    (   written_predicate(Callee),
        strictest_context(Callee, exact)
    ->  callee_clauses(Callee, Clauses),
        forall(member(clause(Head, _, _, _), Clauses), takes_any(Head, Pattern)),
        maplist(kept_in_place, Arguments, Parameters)
    ;   include(var, Arguments, Parameters)
    ).

kept_in_place(Argument, Parameter) :-
    ( var(Argument) -> Parameter = Argument ; true ).

instances(Callee, Home, Pattern, Outer, Head, Instances) :-
    Callee = Module:_,
    callee_clauses(Callee, Clauses),
    \+ ( member(clause(Given, Neck, _, _), Clauses), \+ instantiable(Neck, Given, Pattern) ),
    findall(clause(Head, Neck, Body, origin(Callee, Number, Line, Names))-Pattern,
            ( member(clause(Given, Written, Goals, origin(_, Number, Line, Own)), Clauses),
              placed(Module, Home, Goals, Body),
              (   Written = ssu(Test)
              ->  placed(Module, Home, Test, Guard),
                  Neck = ssu(Guard)
              ;   Neck = Written
              ),
              Given = Pattern,
              merged_names(Own, Outer, Head-Neck-Body, Names)
            ),
            Instances).

instantiable((:-), Head, Pattern) :-
    \+ ( Head = Pattern, cyclic_term(Head) ).
instantiable(ssu(_), Head, Pattern) :-
    takes_any(Head, Pattern).

% Head has a variable of its own wherever Pattern knows anything.
takes_any(Head, Pattern) :-
    forall(( arg(Position, Pattern, Known),
             \+ ( var(Known), occurrences_of_var(Known, Pattern, 1) )
           ),
           ( arg(Position, Head, Variable), var(Variable), occurrences_of_var(Variable, Head, 1) )).

%!  within_pattern_size(?Term) is semidet.

within_pattern_size(Term) :-
    threshold(pattern_size, Most),
    \+ call_nth(sub_term(_, Term), Most).

%!  added_call(?Table, +Owner, +Suffix, +Arguments:list, ?Meaning, :Make, -Call) is semidet.
%
%   Call, with its module and Arguments, does what Meaning does in the module of Owner.
%   If no predicate does that yet, call(Make, Head, Clauses) gives the clauses of one, each
%   as Clause-Pattern, with the call that it is for. Fails if there are too many.

added_call(Table, Owner, Suffix, Arguments, Meaning, Make, Home:Head) :-
    Owner = Home:_,
    source_predicate(Owner, Source),
    (   (   noted(Table, added(Home:Known, Meant, _))
        ;   stands_for(Home:Known, Meant)
        ),
        Known =.. [Name|Parameters],
        Parameters-Meant =@= Arguments-Meaning,
        added_predicate(Home:Name/_, Source)
    ->  Head =.. [Name|Arguments]
    ;   aggregate_all(count, noted(Table, added(_, _, _)), Count),
        threshold(specialisations, Most),
        Count < Most,
        length(Arguments, Arity),
        new_predicate(Owner, Suffix, Arity, Home:Name/Arity),
        Head =.. [Name|Arguments],
        call(Make, Head, Clauses),
        copy_term(added(Home:Head, Meaning, Clauses), Entry),
        note(Table, Entry)
    ).

%!  only_clause(?Body, +Origin, ?Pattern, +Head, -Clauses:list) is det.
%
%   For added_call/7, to make a predicate of Body.

only_clause(Body, Origin, Pattern, Head, [clause(Head, (:-), Body, Origin)-Pattern]).

%!  note(?Table, +Entry) is det.
%!  noted(?Table, ?Entry) is nondet.
%
%   Table has Entry. One that is rules(Predicate) becomes an assumption of the rewrite.

note(Table, Entry) :-
    (   var(Table)
    ->  Table = [Entry|_]
    ;   Table = [First|Others],
        ( First == Entry -> true ; note(Others, Entry) )
    ).

noted(Table, Entry) :-
    nonvar(Table),
    Table = [First|Others],
    ( Entry = First ; noted(Others, Entry) ).

%!  table_rewrite(:Rewriter, +Subject, +Clauses:list, ?Table, -Rewrite) is semidet.
%
%   Rewrite gives Subject its Clauses, and defines all that Table has or comes to have. For
%   each of those, call(Rewriter, Table, Predicate, Instances, Final) gives the clauses.

table_rewrite(Rewriter, Subject, Clauses, Table, Rewrite) :-
    Rewrite = rewrite(_, Subject, [define(Subject, Clauses)|Definitions], Assumptions),
    phrase(definitions(Table, Rewriter, Table), Definitions),
    findall(rules(Predicate), noted(Table, rules(Predicate)), Assumptions).

definitions(Entries, _, _) -->
    { var(Entries) },
    !.
definitions([Entry|Entries], Rewriter, Table) -->
    (   { Entry = added(Module:Head, Meaning, Instances) }
    ->  { predicate_head(Predicate, Module:Head),
          call(Rewriter, Table, Predicate, Instances, Found),
          (   Found == []
          ->  Clauses = [clause(Head, (:-), fail, origin(Predicate, 0, 0, []))]
          ;   Clauses = Found
          )
        },
        [define(Predicate, Clauses), stands_for(Module:Head, Meaning)]
    ;   []
    ),
    definitions(Entries, Rewriter, Table).
