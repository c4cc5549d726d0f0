:- module(creek_axioms,
          [ read_axiom_file/2,          % +File, -Terms
            read_axiom_lines/2,         % +File, -Located
            read_formula/2              % +Text, -Located
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../text_files', [read_terms/3]).

/** <module> Reading axiom files

An axiom file holds facts such as `axiom(a).` and `axiom((d -> ~c)).` It is
read, never run, so directives are passed over.
*/

%   spelling(?Token, ?Kind, ?Negations)
%
%   Prolog reads adjacent symbols as one token, so `d->~c` and `~~c` need
%   operators of their own.

term_expansion(spellings, Facts) :-
    findall(spelling(Token, Kind, Negations), glued(Token, Kind, Negations), Facts).

glued(Token, Kind, Negations) :-
    member(Kind-Start, [prefix-'', infix-(->), infix-'\x2192\']),
    member(Negations, [0, 1, 2, 3]),
    Kind-Negations \== prefix-0,
    member(Sign, [~, '\xAC\']),
    findall(Sign, between(1, Negations, _), Signs),
    atomic_list_concat([Start|Signs], Token).

spellings.

:- forall(spelling(Token, prefix, _), op(200, fy, creek_axiom_syntax:Token)),
   forall(spelling(Token, infix, _), op(1050, xfy, creek_axiom_syntax:Token)),
   set_module(creek_axiom_syntax:base(system)).

%!  read_axiom_file(+File, -Terms:list) is det.
%
%   Terms are the arguments of File's axiom/1 facts, of any shape, with every
%   negation spelled `~` and every implication `->`.
%
%   @error creek(not_an_axiom(File, Line, Term, VariableNames))

read_axiom_file(File, Terms) :-
    read_axiom_lines(File, Located),
    maplist(arg(1), Located, Terms).

%!  read_axiom_lines(+File, -Located:list) is det.
%
%   As read_axiom_file/2, giving term(Term, VariableNames, Line) for each.

read_axiom_lines(File, Located) :-
    read_terms(File, creek_axiom_syntax, Read),
    exclude(is_directive, Read, Facts),
    maplist(fact_axiom(File), Facts, Located).

is_directive(term(Term, _, _)) :-
    subsumes_term((:- _), Term).

fact_axiom(_, term(Fact, Names, Line), term(Term, Names, Line)) :-
    subsumes_term(axiom(_), Fact),
    !,
    Fact = axiom(Written),
    respelled(Written, Term).
fact_axiom(File, term(Fact, Names, Line), _) :-
    throw(creek(not_an_axiom(File, Line, Fact, Names))).

%!  read_formula(+Text, -Located) is det.
%
%   Located is term(Term, VariableNames, 1) for the one term in Text, written
%   as in an axiom file. The full stop is optional, and so is a leading `?-`.
%
%   @error creek(unreadable_formula(Text))

read_formula(Text, term(Term, Names, 1)) :-
    split_string(Text, "", " \t\r\n.", [Bare]),
    string_concat(Bare, "\n.", Ended),
    (   catch(setup_call_cleanup(open_string(Ended, In), only_term(In, Read, Names), close(In)),
              error(syntax_error(_), _),
              fail)
    ->  without_prompt(Read, Written),
        respelled(Written, Term)
    ;   throw(creek(unreadable_formula(Text)))
    ).

only_term(In, Term, Names) :-
    read_term(In, Term, [module(creek_axiom_syntax), variable_names(Names)]),
    at_end_of_stream(In).

without_prompt(Read, Term) :-
    (   subsumes_term((?- _), Read)
    ->  arg(1, Read, Term)
    ;   Term = Read
    ).

respelled(Written, Term) :-
    compound(Written),
    !,
    compound_name_arguments(Written, Name, WrittenArguments),
    maplist(respelled, WrittenArguments, Arguments),
    respelled(Name, Arguments, Term).
respelled(Term, Term).

respelled(Name, [Formula], Term) :-
    spelling(Name, prefix, Negations),
    !,
    negated(Negations, Formula, Term).
respelled(Name, [If, Formula], (If -> Then)) :-
    spelling(Name, infix, Negations),
    !,
    negated(Negations, Formula, Then).
respelled(Name, Arguments, Term) :-
    compound_name_arguments(Term, Name, Arguments).

negated(0, Formula, Formula) :-
    !.
negated(Times, Formula, ~(Term)) :-
    Fewer is Times - 1,
    negated(Fewer, Formula, Term).

:- multifile prolog:message//1.

prolog:message(creek(not_an_axiom(File, Line, Term, Names))) -->
    [ '~w:~w: expected a fact such as axiom(a) or axiom((a -> ~~b)), found ~W'-
      [ File, Line, Term,
        [quoted(true), variable_names(Names), module(creek_axiom_syntax), max_depth(10)]
      ]
    ].
prolog:message(creek(unreadable_formula(Text))) -->
    [ 'cannot read the goal "~w": write one such as b, ~~d or a -> ~~b'-[Text] ].
