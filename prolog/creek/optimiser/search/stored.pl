:- module(creek_search_stored,
          [ search_note/2,              % +Learned, -Text
            noted_search/2,             % +Text, -Stored
            run_searching/3             % +Searches, +Interpreter, :Goal
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../backend/interpreter', [interpreter_option/2, interpreter_query/6]).
:- use_module('../cache', [memo/3]).
:- use_module('../driver/entries', [run_query/2]).
:- use_module('../ir/goals', [goal_form/3]).
:- use_module('../ir/versions', [sampled_context/2]).
:- use_module('../source/settings', [setting/1]).
:- use_module(memory, [call_part/3, installed/3, installed/4]).
:- use_module(scoring, [valid_scorer/1]).
:- use_module(shapes, [search_shape/2, shape_data/3]).

/** <module> Learned searches in a model file, and following them in the OMI

A note holds only the control. The clauses are made again from the program as it is then.
*/

:- meta_predicate run_searching(+, +, :).

%!  search_note(+Learned, -Text:string) is det.
%!  noted_search(+Text, -Stored) is semidet.

search_note(learned(Shape, Control, _, _), Text) :-
    shape_data(top, Shape, Top),
    shape_data(members, Shape, Members),
    format(string(Text), '~k', [stored(Top, Members, Control)]).

noted_search(Text, Stored) :-
    catch(( term_string(Stored, Text, [module(system)]),
            ground(Stored),
            Stored = stored(_, _, control(Roles, Way, Table, Scorer)),
            is_list(Roles),
            memberchk(Table, [none, calls, states, sets]),
            Way = way(Order, Enough),
            ( Order == layers -> Table == calls ; true ),
            forall(( member(Part, [Order, Enough]), compound(Part), arg(_, Part, Number) ),
                   integer(Number)),
            valid_scorer(Scorer)
          ),
          error(_, _),
          fail).

%!  run_searching(+Searches:list, +Interpreter, :Goal) is nondet.
%
%   As run_query/2, but by one of the stored Searches if that is for Goal.

run_searching(Searches, Interpreter, Module:Goal) :-
    (   Searches \== [],
        goal_form(Module, Goal, rules(Top)),
        memberchk(stored(Top, Members, Control), Searches),
        memo(search(Interpreter, Top), Names,
             ( search_for(Interpreter, Top, Members, Control, Found) -> Names = Found
             ; Names = none )),
        Names \== none
    ->  call_part(Names, top, [Goal])
    ;   run_query(Interpreter, Module:Goal)
    ).

search_for(Interpreter, Top, Members, Control, Names) :-
    sampled_context(Top, some),
    \+ setting(marked_only),
    search_shape(Top, Shape),
    shape_data(members, Shape, Members),
    (   interpreter_option(Interpreter, counting)
    ->  installed(Shape, Control, counting(Interpreter), Names)
    ;   installed(Shape, Control, Names)
    ).

counting(Interpreter, Module, Goal, Code) :-
    (   Goal == true
    ->  Code = creek_interpreter:tick
    ;   interpreter_query(Interpreter, Module, Goal, Goal, exact, Code)
    ).
