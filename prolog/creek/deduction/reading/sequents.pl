:- module(creek_sequents,
          [ read_sequent/4,             % +Text, +Place, -Premises, -Conclusion
            written_sequent/3,          % +Text, -Premises, -Conclusion
            written_formula/2,          % +Text, -Written
            has_turnstile/1,            % +Text
            pointing_at/3               % +Text, +Place, :Goal
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../formulas', [must_fit/2, quantify/4, size_limit/1]).
:- use_module(names, [resolve_names/2, one_arity_each/2]).
:- use_module(tokens, [tokens/2, variable_prefix/3]).

/** <module> The grammar of formulas and sequents

Textbooks agree that negation and quantifiers bind tightest, and conjunction
and disjunction tighter than the arrows. Where they disagree, brackets are asked
for.

The grammar gives a *written* formula, in which a name is still word(Name) or
quoted(Name): names.pl decides what each one stands for.
*/

:- meta_predicate pointing_at(+, +, 0).

%!  read_sequent(+Text, +Place, -Premises:list, -Conclusion) is det.
%
%   Text is `Premise, ... |- Conclusion`, or a formula alone. Place is
%   `File:Line` or `argument`, for messages.

read_sequent(Text, Place, Premises, Conclusion) :-
    pointing_at(Text, Place, written_sequent(Text, Given, Wanted)),
    findall(Place-Written, member(Written, [Wanted|Given]), Placed),
    resolve_names(Placed, [Conclusion|Premises]),
    forall(member(Formula, [Conclusion|Premises]), must_fit(Formula, Place)),
    one_arity_each([Conclusion|Premises], Place).

%!  pointing_at(+Text, +Place, :Goal) is det.
%
%   Call Goal, which parses Text, and make its complaint into an error.

pointing_at(Text, Place, Goal) :-
    catch(Goal, at(Column, Problem), throw(creek(formula_syntax(Place, Text, Column, Problem)))).

%!  written_sequent(+Text, -Premises:list, -Conclusion) is det.
%
%   @throws at(Column, Problem)

written_sequent(Text, Premises, Conclusion) :-
    bounded_tokens(Text, Tokens),
    phrase(sequent(Premises, Conclusion), Tokens).

%!  written_formula(+Text, -Written) is det.
%
%   @throws at(Column, Problem)

written_formula(Text, Written) :-
    bounded_tokens(Text, Tokens),
    phrase(( formula(Written), expect(end, connective) ), Tokens).

%!  has_turnstile(+Text) is semidet.

has_turnstile(Text) :-
    catch(tokens(Text, Tokens), at(_, _), fail),
    memberchk(turnstile-_, Tokens).

bounded_tokens(Text, Tokens) :-
    size_limit(Symbols),
    string_length(Text, Length),
    (   Length > 100 * Symbols
    ->  throw(at(1, too_long))
    ;   tokens(Text, Tokens)
    ).

sequent([], Conclusion) -->
    [turnstile-_],
    !,
    conclusion(Conclusion).
sequent(Premises, Conclusion) -->
    formula(First),
    (   ending
    ->  { Premises = [], Conclusion = First }
    ;   { Premises = [First|Others] },
        premises(Others),
        conclusion(Conclusion)
    ).

premises([]) -->
    ( [comma-_] ; [dot-_] ; [] ),
    [turnstile-_],
    !.
premises([Premise|Premises]) -->
    expect(comma, turnstile),
    formula(Premise),
    premises(Premises).

conclusion(Conclusion) -->
    formula(Conclusion),
    (   ending
    ->  []
    ;   expect(end, connective)
    ).

ending --> [end-_].
ending --> [dot-_, end-_].

expect(Token, _) -->
    [Token-_],
    !.
expect(_, Wanted) -->
    complain(Wanted).

complain(Wanted) -->
    [Found-Column],
    { throw(at(Column, expected(Wanted, Found))) }.

formula(Formula) -->
    junction(Left),
    (   arrow(Arrow, _)
    ->  junction(Right),
        { Formula =.. [Arrow, Left, Right] },
        (   arrow(Second, Column)
        ->  { throw(at(Column, needs_brackets(Arrow, Second))) }
        ;   []
        )
    ;   { Formula = Left }
    ).

arrow(imp, Column) --> [imp-Column].
arrow(iff, Column) --> [iff-Column].

junction(Formula) -->
    unit(First),
    junction(_, First, Formula).

junction(Connective, Left, Formula) -->
    junctor(Next, Column),
    !,
    (   { Next = Connective }
    ->  unit(Right),
        { Joined =.. [Connective, Left, Right] },
        junction(Connective, Joined, Formula)
    ;   { throw(at(Column, needs_brackets(Connective, Next))) }
    ).
junction(_, Formula, Formula) -->
    [].

junctor(and, Column) --> [and-Column].
junctor(or, Column) --> [or-Column].
junctor(or, Column) --> [word(v)-Column].

unit(not(Formula)) -->
    [not-_],
    !,
    unit(Formula).
unit(bot) -->
    [bot-_],
    !.
unit(not(bot)) -->
    [top-_],
    !.
unit(Formula) -->
    bracketed_quantifier(Quantifier, Variable),
    starts_unit,
    !,
    unit(Body),
    { quantify(Quantifier, [Variable], Body, Formula) }.
unit(Formula) -->
    quantifier(Quantifier),
    !,
    variables(Variables),
    scope(Body),
    { quantify(Quantifier, Variables, Body, Formula) }.
unit(Formula) -->
    [open(Kind)-_],
    !,
    formula(Formula),
    expect(close(Kind), close(Kind)).
unit(Formula) -->
    name(Name),
    !,
    arguments(Terms),
    atomic_formula(Name, Terms, Formula).
unit(_) -->
    complain(formula).

quantifier(all) --> [all-_].
quantifier(some) --> [some-_].

%   (∀x), (∃x), and the older (x), (Ax) and (Ex).

bracketed_quantifier(Quantifier, Variable) -->
    [open(round)-_],
    (   quantifier(Quantifier)
    ->  [word(Variable)-_]
    ;   [word(Word)-_],
        { member(Prefix-Quantifier, [''-all, 'A'-all, 'E'-some]),
          atom_concat(Prefix, Variable, Word),
          memberchk(Variable, [u, w, x, y, z])
        }
    ),
    [close(round)-_].

starts_unit, [Token-Column] -->
    [Token-Column],
    { Token \== word(v),
      memberchk(Token, [not, bot, top, all, some, open(_), word(_), quoted(_)])
    }.

variables([Variable|Variables]) -->
    variable(Variable),
    (   [comma-_]
    ->  variables(Variables)
    ;   { Variables = [] }
    ).

%   In ∀xFx the variable runs into the predicate.

variable(Variable), [word(Predicate)-Start] -->
    [word(Word)-Column],
    { variable_prefix(Word, Variable, Predicate) },
    !,
    { atom_length(Variable, Length),
      Start is Column + Length
    }.
variable(Variable) -->
    name(Name),
    !,
    { arg(1, Name, Variable) }.
variable(_) -->
    complain(variable).

%   After a dot the scope is as wide as can be. After a colon books disagree.

scope(Body) -->
    [dot-_],
    !,
    formula(Body).
scope(Body) -->
    [colon-_],
    !,
    unit(Body),
    (   ( junctor(_, Column) ; arrow(_, Column) )
    ->  { throw(at(Column, unclear_scope)) }
    ;   []
    ).
scope(Body) -->
    unit(Body).

name(word(Name)) --> [word(Name)-_].
name(quoted(Name)) --> [quoted(Name)-_].

atomic_formula(Name, Terms, eq(fn(Name, Terms), Right)) -->
    [eq-_],
    !,
    term(Right).
atomic_formula(Name, Terms, not(eq(fn(Name, Terms), Right))) -->
    [neq-_],
    !,
    term(Right).
atomic_formula(Name, Terms, pred(Name, Terms)) -->
    [].

term(fn(Name, Terms)) -->
    name(Name),
    !,
    arguments(Terms).
term(_) -->
    complain(term).

arguments([Term|Terms]) -->
    [open(round)-_],
    !,
    term(Term),
    more_arguments(Terms).
arguments([]) -->
    [].

more_arguments([Term|Terms]) -->
    [comma-_],
    !,
    term(Term),
    more_arguments(Terms).
more_arguments([]) -->
    expect(close(round), close(round)).
