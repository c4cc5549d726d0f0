:- module(creek_printing,
          [ clause_text/4,              % +Module, +Clause, +Names, -Text
            goal_text/3,                % ?Goal, +Style, -Text
            variable_names/3            % ?Term, +Given, -Names
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/5, foldl/6, maplist/2, maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module('../ir/goals', [conjuncts/2]).

/** <module> Clauses as text that reads back as the same clause

portray_clause/3 gives every branch of a disjunction its own lines, which makes
a plan several screens long. Here whatever fits stays on one line.
*/

line_width(96).

%!  clause_text(+Module, +Clause, +Names:list, -Text:string) is det.
%
%   Text is for a reader with the operators of Module, where "..." is a string.

clause_text(Module, (Fact :- Body), Given, Text) :-
    Body == true,
    !,
    clause_text(Module, Fact, Given, Text).
clause_text(Module, Clause, Given, Text) :-
    variable_names(Clause, Given, Names),
    with_output_to(string(Pretty), write_clause(Clause, Module-Names)),
    (   catch(term_string(Read, Pretty, [module(Module), double_quotes(string)]), error(_, _),
              fail),
        flattened(Read, Same),
        flattened(Clause, Flat),
        Same =@= Flat
    ->  Text = Pretty
    ;   format(string(Text), '~W .~n',
               [Clause, [quoted(true), variable_names(Names), ignore_ops(true)]])
    ).

% Brackets round a conjunction in a body mean nothing.
flattened(Term, Flat) :-
    (   compound(Term),
        compound_name_arguments(Term, Name, Arguments),
        memberchk(Name, [:-, =>, :, ',', ;, ->, *->, \+])
    ->  ( Name == ',' -> conjuncts(Term, Parts) ; Parts = Arguments ),
        maplist(flattened, Parts, Inner),
        Flat = Name-Inner
    ;   Flat = Term
    ).

write_clause(Clause, Style) :-
    write_rule(Clause, Style),
    format('.~n').

write_rule(Clause, Style) :-
    (   Clause = (:- Module:Body),
        connective(Body, _, _, _)
    ->  format(':- ~q:(~n    ', [Module]),
        write_body(Body, 4, Style),
        write(')')
    ;   Clause = (:- Body)
    ->  write(':- '),
        write_body(Body, 3, Style)
    ;   Clause = Module:Rule,
        ( Rule = (_ :- _) ; Rule = (_ => _) )
    ->  format('~q:(', [Module]),
        write_rule(Rule, Style),
        write(')')
    ;   Clause =.. [Neck, Head, Body],
        memberchk(Neck, [:-, =>])
    ->  one_line(Head, Style, Text),
        format('~w ~w~n    ', [Text, Neck]),
        write_body(Body, 4, Style)
    ;   write_goal(Clause, 0, Style)
    ).

write_body(Body, Indent, Style) :-
    conjuncts(Body, [First|Others]),
    write_goal(First, Indent, Style),
    forall(member(Goal, Others),
           ( format(',~n~*c', [Indent, 0'\s]), write_goal(Goal, Indent, Style) )).

write_goal(Goal, Indent, Style) :-
    goal_text(Goal, Style, Text),
    string_length(Text, Length),
    line_width(Width),
    (   Indent + Length > Width,
        connective(Goal, _, _, _)
    ->  write('(   '),
        write_branches(Goal, Indent, Style),
        format('~n~*c)', [Indent, 0'\s])
    ;   Indent + Length > Width,
        Goal = (\+ Inner)
    ->  write('\\+ '),
        Deeper is Indent + 3,
        write_goal(Inner, Deeper, Style)
    ;   Indent + Length > Width,
        holds_body(Goal),
        compound_name_arguments(Goal, Name, [First|Others]),
        \+ current_op(_, _, Name)
    ->  format(string(Opening), '~q(', [Name]),
        write(Opening),
        string_length(Opening, Shift),
        Deeper is Indent + Shift,
        write_argument(First, Deeper, Style),
        forall(member(Argument, Others),
               ( format(',~n~*c', [Deeper, 0'\s]), write_argument(Argument, Deeper, Style) )),
        write(')')
    ;   write(Text)
    ).

holds_body(Goal) :-
    compound(Goal),
    arg(_, Goal, Argument),
    connective(Argument, _, _, _),
    !.

write_argument(Argument, Indent, Style) :-
    (   ( connective(Argument, _, _, _) ; holds_body(Argument) )
    ->  write_goal(Argument, Indent, Style)
    ;   term_text(999, Style, Argument, Text),
        write(Text)
    ).

write_branches(Goal, Indent, Style) :-
    Inner is Indent + 4,
    (   connective(Goal, Operator, Left, Right),
        Operator \== ','
    ->  (   Operator == (;)
        ->  ( connective(Left, ;, _, _) -> write_goal(Left, Inner, Style)
            ; write_branches(Left, Indent, Style) )
        ;   write_body(Left, Inner, Style)
        ),
        format('~n~*c~w~t~*|', [Indent, 0'\s, Operator, Inner]),
        ( Operator == (;) -> write_branches(Right, Indent, Style)
        ; write_body(Right, Inner, Style) )
    ;   one_line(Goal, Style, Text),
        string_length(Text, Length),
        line_width(Width),
        Inner + Length =< Width
    ->  write(Text)
    ;   write_body(Goal, Inner, Style)
    ).

connective(Goal, Operator, Left, Right) :-
    compound(Goal),
    compound_name_arguments(Goal, Operator, [Left, Right]),
    memberchk(Operator, [',', ;, ->, *->]).

% A chain of connectives, with brackets only where a tighter one holds a looser.
one_line(Goal, Style, Text) :-
    (   connective(Goal, Operator, Left, Right)
    ->  current_op(Priority, xfy, system:Operator),
        Tighter is Priority - 1,
        operand_text(Left, Tighter, Style, LeftText),
        operand_text(Right, Priority, Style, RightText),
        ( Operator == ',' -> Gap = '' ; Gap = ' ' ),
        format(string(Text), '~w~w~w ~w', [LeftText, Gap, Operator, RightText])
    ;   goal_text(Goal, Style, Text)
    ).

operand_text(Goal, Most, Style, Text) :-
    (   connective(Goal, Operator, _, _),
        current_op(Priority, xfy, system:Operator),
        Priority =< Most
    ->  one_line(Goal, Style, Text)
    ;   goal_text(Goal, Style, Text)
    ).

%!  goal_text(?Goal, +Style:pair, -Text:string) is det.
%
%   Text is Goal on one line, where Style is Module-VariableNames.

goal_text(Goal, Style, Text) :-
    Style = Module-_,
    (   connective(Goal, _, _, _)
    ->  one_line(Goal, Style, Inner),
        format(string(Text), '( ~w )', [Inner])
    ;   subsumes_term(&(_, _), Goal),
        current_op(950, xfy, Module:(&))
    ->  Goal = &(Left, Right),
        goal_text(Left, Style, LeftText),
        goal_text(Right, Style, RightText),
        format(string(Text), '~w & ~w', [LeftText, RightText])
    ;   nonvar(Goal),
        Goal = (\+ Negated)
    ->  goal_text(Negated, Style, Inner),
        string_concat("\\+ ", Inner, Text)
    ;   compound(Goal),
        compound_name_arguments(Goal, Operator, Sides),
        Sides = [_, _],
        current_op(700, xfx, Module:Operator)
    ->  maplist(term_text(699, Style), Sides, [Left, Right]),
        format(string(Text), '~w ~q ~w', [Left, Operator, Right])
    ;   compound(Goal),
        compound_name_arguments(Goal, Name, [Argument]),
        current_op(1150, fx, Module:Name)
    ->  term_text(999, Style, Argument, Inner),
        format(string(Text), '~q(~w)', [Name, Inner])
    ;   term_text(899, Style, Goal, Text)
    ).

term_text(Priority, Module-Names, Term, Text) :-
    ( atom(Term), current_op(Own, _, Module:Term), Own > Priority -> Form = '(~W)' ; Form = '~W' ),
    format(string(Text), Form,
           [ Term,
             [ quoted(true), variable_names(Names), module(Module), spacing(next_argument),
               priority(Priority)
             ]
           ]).

%!  variable_names(?Term, +Given:list, -Names:list) is det.
%
%   Names has Name = Variable for all of Term: `_` for a singleton, the name in
%   Given if there is one, or else a new one. Namesakes are numbered.

variable_names(Term, Own, Names) :-
    foldsubterms(usual_names, Term, Usual, []),
    append(Own, Usual, All),
    list_to_set(All, Distinct),
    foldl(own_name(All), Distinct, Given, [], _),
    term_variables(Term, Variables),
    term_singletons(Term, Singletons),
    copy_term_nat(Variables-Singletons, Marks-Marked),
    maplist(=(singleton), Marked),
    foldl(variable_name(Given), Variables, Marks, Names, 1, _).

usual_names(Goal, Names, Later) :-
    compound(Goal),
    compound_name_arguments(Goal, Predicate, Arguments),
    usual(Predicate, Parameters),
    foldl(usual_name, Parameters, Arguments, Names, Later).

usual_name(Name, Argument) -->
    ( { var(Argument), Name \== (-) } -> [Name = Argument] ; [] ).

% For the variables that passes add.
usual(new_counter, ['Counter']).
usual(count, [-, 'Counter', 'Place']).
usual(row_number, [-, 'Place']).
usual(sort, ['Unsorted', 'Sorted']).
usual('$skip_list', ['Length', -, 'End']).
usual('$seek_list', ['Skipped', -, 'Missing', 'Suffix']).

own_name(All, Written = Variable, Name = Variable, Taken, [Name|Taken]) :-
    (   \+ memberchk(Written, Taken)
    ->  Name = Written
    ;   between(2, inf, Number),
        atom_concat(Written, Number, Name),
        \+ ( memberchk(Name, Taken) ; memberchk(Name = _, All) )
    ->  true
    ).

variable_name(Given, Variable, Mark, Name = Variable, Number0, Number) :-
    (   Mark == singleton
    ->  Name = '_',
        Number = Number0
    ;   member(Name = Named, Given),
        Named == Variable,
        \+ sub_atom(Name, 0, _, _, '_')
    ->  Number = Number0
    ;   between(Number0, inf, Free),
        atom_concat('V', Free, Name),
        \+ memberchk(Name = _, Given)
    ->  Number is Free + 1
    ).
