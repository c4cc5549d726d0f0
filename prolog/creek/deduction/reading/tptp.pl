:- module(creek_tptp,
          [ read_tptp/3                 % +File, -Premises, -Conclusion
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module('../../text_files', [read_text/2]).
:- use_module('../formulas', [must_fit/2, quantify/4, symbols/2]).
:- use_module(sequents, [pointing_at/3]).
:- use_module(tokens, [blank_code/1, quoted_codes//2]).

/** <module> Problems in the FOF and CNF languages of TPTP
*/

%!  read_tptp(+File, -Premises:list, -Conclusion) is det.
%
%   Conclusion is the conjunction of the conjectures, or `bot` if there are none.

read_tptp(File, Premises, Conclusion) :-
    file_statements(File, [], Statements),
    (   Statements == []
    ->  throw(creek(no_problem(File)))
    ;   true
    ),
    findall(F, ( member(statement(_, Role, F), Statements), Role \== conjecture ), Premises),
    findall(F, member(statement(_, conjecture, F), Statements), Conjectures),
    (   Conjectures = [First|Others]
    ->  foldl(conjoined, Others, First, Conclusion)
    ;   Conclusion = bot
    ).

conjoined(Right, Left, and(Left, Right)).

file_statements(File, Including, _) :-
    member(Outer, Including),
    same_file(File, Outer),
    !,
    throw(creek(includes_itself(File))).
file_statements(File, Including, Statements) :-
    read_text(File, Text),
    string_codes(Text, Codes),
    catch(( tokens(Codes, 1, 1, Tokens),
            phrase(inputs(File, Inputs), Tokens)
          ),
          at(Line:Column, Problem),
          complain_of_line(File, Text, Line, Column, Problem)),
    findall(Some, ( member(Input, Inputs), expanded(Input, [File|Including], Some) ), Lists),
    append(Lists, Statements).

complain_of_line(File, Text, Line, Column, Problem) :-
    split_string(Text, "\n", "", Lines),
    nth1(Line, Lines, Shown),
    pointing_at(Shown, File:Line, throw(at(Column, Problem))).

expanded(statement(Name, Role, Formula), _, [statement(Name, Role, Formula)]).
expanded(include(Path, Selection), [File|Including], Statements) :-
    file_directory_name(File, Beside),
    (   ( Folder = Beside ; getenv('TPTP', Folder) ),
        absolute_file_name(Path, Found, [relative_to(Folder)]),
        exists_file(Found)
    ->  file_statements(Found, [File|Including], All),
        include(selected(Selection), All, Statements)
    ;   throw(creek(missing_include(File, Path)))
    ).

selected(all, _).
selected([First|Others], statement(Name, _, _)) :-
    memberchk(Name, [First|Others]).

		 /*******************************
		 *            TOKENS            *
		 *******************************/

tokens([], Line, Column, [end-(Line:Column)]).
tokens([Code|Codes], Line0, Column0, Tokens) :-
    (   skipped([Code|Codes], Rest)
    ->  Tokens = More
    ;   token(Token, [Code|Codes], Rest)
    ->  Tokens = [Token-(Line0:Column0)|More]
    ;   memberchk(Code, `'"`)
    ->  throw(at(Line0:Column0, open_quote))
    ;   throw(at(Line0:Column0, strange_character(Code)))
    ),
    position([Code|Codes], Rest, Line0, Column0, Line, Column),
    tokens(Rest, Line, Column, More).

position(Codes, Rest, Line0, Column0, Line, Column) :-
    (   same_term(Codes, Rest)
    ->  Line = Line0,
        Column = Column0
    ;   Codes = [0'\n|Later]
    ->  succ(Line0, Line1),
        position(Later, Rest, Line1, 1, Line, Column)
    ;   Codes = [_|Later],
        succ(Column0, Column1),
        position(Later, Rest, Line0, Column1, Line, Column)
    ).

skipped --> [Code], { blank_code(Code) }.
skipped --> "%", rest_of_line.
skipped --> "/*", rest_of_comment.

rest_of_line --> [Code], { Code \== 0'\n }, !, rest_of_line.
rest_of_line --> [].

rest_of_comment --> "*/", !.
rest_of_comment --> [_], rest_of_comment.

token(Token) -->
    [First],
    { code_type(First, prolog_identifier_continue) ; First == 0'$ },
    !,
    word_codes(Others),
    { atom_codes(Word, [First|Others]),
      (   code_type(First, prolog_var_start)
      ->  Token = variable(Word)
      ;   code_type(First, prolog_atom_start)
      ->  Token = word(Word)
      ;   Token = interpreted(Word)
      )
    }.
token(word(Word)) --> "'", !, quoted_codes(0'\', Codes), { atom_codes(Word, Codes) }.
token(interpreted(Word)) --> "\"", !, quoted_codes(0'", Codes), { atom_codes(Word, Codes) }.
token(sign(<=>)) --> "<=>".
token(sign(<~>)) --> "<~>".
token(sign(=>)) --> "=>".
token(sign(<=)) --> "<=".
token(sign('~|')) --> "~|".
token(sign(~&)) --> "~&".
token(sign('!=')) --> "!=".
token(sign(Sign)) --> [Code], { memberchk(Code, `()[],.:!?~&|=+-*/<>@^`), char_code(Sign, Code) }.

word_codes([Code|Codes]) -->
    [Code],
    { code_type(Code, prolog_identifier_continue) },
    !,
    word_codes(Codes).
word_codes([]) -->
    [].

		 /*******************************
		 *           GRAMMAR            *
		 *******************************/

inputs(_, []) -->
    [end-_],
    !.
inputs(File, [Input|Inputs]) -->
    input(File, Input),
    expect(')'),
    expect('.'),
    inputs(File, Inputs).

input(_, include(Path, Selection)) -->
    [word(include)-_],
    !,
    expect('('),
    label(Path),
    (   sign(',')
    ->  expect('['),
        separated(label, Selection),
        expect(']')
    ;   { Selection = all }
    ).
input(File, statement(Name, Role, Formula)) -->
    [word(Language)-(Line:_)],
    { memberchk(Language-Bound, [fof-[], cnf-any]) },
    !,
    expect('('),
    label(Name),
    expect(','),
    role(Role),
    expect(','),
    formula(Bound, Read),
    annotations,
    { closed(Language, Read, Formula),
      must_fit(Formula, File:Line)
    }.
input(_, _) -->
    complain(tptp_input).

closed(fof, Formula, Formula).
closed(cnf, Clause, Formula) :-
    symbols([Clause], Symbols),
    findall(Name, member(variable(Name), Symbols), Names),
    quantify(all, Names, Clause, Formula).

label(Name) --> [word(Name)-_], !.
label(Name) --> [interpreted(Name)-_], !.
label(_) --> complain(name).

role(Role) -->
    [word(Role)-_],
    { memberchk(Role, [ axiom, hypothesis, definition, assumption, lemma, theorem, corollary,
                        plain, negated_conjecture, conjecture
                      ])
    },
    !.
role(_) -->
    complain(tptp_role).

annotations --> sign(','), !, balanced.
annotations --> [].

balanced --> sign('('), !, balanced, expect(')'), balanced.
balanced --> [Token-_], { Token \== sign(')'), Token \== end }, !, balanced.
balanced --> [].

formula(Bound, Formula) -->
    unit(Bound, Left),
    (   [sign(Sign)-_],
        { connective(Sign, Left, Right, Joined) }
    ->  unit(Bound, Right),
        chain(Sign, Bound, Joined, Formula)
    ;   { Formula = Left }
    ).

chain(Sign, Bound, Left, Formula) -->
    [sign(Next)-Position],
    { connective(Next, Left, Right, Joined) },
    !,
    (   { Next == Sign, memberchk(Sign, [&, '|']) }
    ->  unit(Bound, Right),
        chain(Sign, Bound, Joined, Formula)
    ;   { throw(at(Position, needs_brackets(sign(Sign), sign(Next)))) }
    ).
chain(_, _, Formula, Formula) -->
    [].

connective(&,    A, B, and(A, B)).
connective('|',  A, B, or(A, B)).
connective(=>,   A, B, imp(A, B)).
connective(<=,   A, B, imp(B, A)).
connective(<=>,  A, B, iff(A, B)).
connective(<~>,  A, B, not(iff(A, B))).
connective('~|', A, B, not(or(A, B))).
connective(~&,   A, B, not(and(A, B))).

unit(Bound, not(Formula)) -->
    sign(~),
    !,
    unit(Bound, Formula).
unit(Bound, Formula) -->
    sign('('),
    !,
    formula(Bound, Formula),
    expect(')').
unit(Bound0, Formula) -->
    sign(Sign),
    { Bound0 \== any,
      memberchk(Sign-Quantifier, [(!)-all, (?)-some])
    },
    !,
    expect('['),
    separated(variable, Names),
    expect(']'),
    expect(:),
    { append(Names, Bound0, Bound) },
    unit(Bound, Body),
    { quantify(Quantifier, Names, Body, Formula) }.
unit(_, bot) -->
    [interpreted('$false')-_],
    !.
unit(_, not(bot)) -->
    [interpreted('$true')-_],
    !.
unit(Bound, Formula) -->
    term(Bound, Left),
    (   sign(=)
    ->  term(Bound, Right),
        { Formula = eq(Left, Right) }
    ;   sign('!=')
    ->  term(Bound, Right),
        { Formula = not(eq(Left, Right)) }
    ;   { Left = fn(Name, Terms) }
    ->  { Formula = pred(Name, Terms) }
    ;   complain(sign(=))
    ).

term(Bound, var(Name)) -->
    [variable(Name)-Position],
    !,
    { ( Bound == any ; memberchk(Name, Bound) )
    ->  true
    ;   throw(at(Position, unbound(Name)))
    }.
term(Bound, fn(Name, Terms)) -->
    [word(Name)-_],
    !,
    (   sign('(')
    ->  separated(term(Bound), Terms),
        expect(')')
    ;   { Terms = [] }
    ).
term(_, _) -->
    [interpreted(Name)-Position],
    !,
    { throw(at(Position, interpreted(Name))) }.
term(_, _) -->
    complain(formula_or_term).

variable(Name) --> [variable(Name)-_], !.
variable(_) --> complain(variable).

separated(Element, [First|Others]) -->
    call(Element, First),
    (   sign(',')
    ->  separated(Element, Others)
    ;   { Others = [] }
    ).

sign(Sign) -->
    [sign(Sign)-_].

expect(Sign) --> sign(Sign), !.
expect(Sign) --> complain(sign(Sign)).

complain(Wanted) -->
    [Found-Position],
    { throw(at(Position, expected(Wanted, Found))) }.
