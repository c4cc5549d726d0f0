:- module(creek_names,
          [ resolve_names/2,            % +Placed, -Formulas
            one_arity_each/2,           % +Formulas, +Place
            doubtful_letters/2          % +Formulas, -Names
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../formulas',
              [atomic_arguments/4, compound_parts/4, formula_symbol/2, quantified/4, symbols/2]).
:- use_module(tokens, [plain_name/1]).

/** <module> What the names in a written formula stand for

A term is a variable if a quantifier above it binds its name. A name in
quotation marks that it does not need is never a variable.

`Fab` is F(a, b) in many books, but `Rain` is a sentence letter. Such words are
taken apart only in a text which shows that it means them so: one of them holds
a bound variable, or nothing but names that the text equates.
*/

%!  resolve_names(+Placed:list(pair), -Formulas:list) is det.
%
%   Placed holds Place-Written for all the formulas of one sequent or proof.

resolve_names(Placed, Formulas) :-
    pairs_values(Placed, Written),
    vocabulary(Written, Vocabulary),
    (   member(Place-Formula, Placed),
        run_together(Formula, [], Vocabulary, word(Word))
    ->  (   memberchk(predicate(_, _), Vocabulary)
        ->  letters(Word, Predicate, Names),
            throw(creek(mixed_notation(Place, Word, Predicate, Names)))
        ;   Style = run_together
        )
    ;   Style = bracketed
    ),
    maplist(resolved_sentence(Style), Placed, Formulas).

%!  doubtful_letters(+Formulas:list, -Names:list) is det.
%
%   Names are the sentence letters that would be taken apart if Formulas were
%   printed without quotation marks.

doubtful_letters(Formulas, Names) :-
    vocabulary(Formulas, Vocabulary),
    findall(Name,
            ( member(Formula, Formulas), run_together(Formula, [], Vocabulary, Name) ),
            Found),
    sort(Found, Names).

vocabulary(Formulas, Vocabulary) :-
    findall(Entry,
            ( member(Formula, Formulas),
              formula_symbol(Formula, Symbol),
              vocabulary_entry(Symbol, Entry)
            ),
            Entries),
    sort(Entries, Vocabulary).

vocabulary_entry(predicate(Written, Arity), predicate(Name, Arity)) :-
    Arity > 0,
    spelling(Written, Name).
vocabulary_entry(function(Written, 0), name(Name)) :-
    spelling(Written, Name).

spelling(Written, Name) :-
    (   compound(Written)
    ->  arg(1, Written, Name)
    ;   Name = Written
    ).

run_together(pred(Written, []), Bound, Vocabulary, Written) :-
    Written \= quoted(_),
    spelling(Written, Word),
    letters(Word, Predicate, Names),
    length(Names, Arity),
    (   memberchk(predicate(_, _), Vocabulary)
    ->  (   ord_memberchk(predicate(Predicate, Arity), Vocabulary)
        ->  true
        ;   Arity =< 2,
            holds_variable(Names, Bound)
        )
    ;   holds_variable(Names, Bound)
    ->  true
    ;   forall(member(Name, Names), ord_memberchk(name(Name), Vocabulary))
    ).
run_together(Formula, Bound0, Vocabulary, Word) :-
    compound_parts(Formula, Parts, _, _),
    binding(Formula, Bound0, Bound),
    member(Part, Parts),
    run_together(Part, Bound, Vocabulary, Word).

holds_variable(Names, Bound) :-
    member(Name, Names),
    memberchk(Name, Bound),
    !.

binding(Formula, Bound0, Bound) :-
    (   quantified(Formula, _, Variable, _)
    ->  Bound = [Variable|Bound0]
    ;   Bound = Bound0
    ).

letters(Word, Predicate, [Name|Names]) :-
    atom_codes(Word, Codes),
    phrase(( letter(0'A, 0'Z, Predicate), small_letters([Name|Names]) ), Codes).

small_letters([Name|Names]) -->
    letter(0'a, 0'z, Name),
    !,
    small_letters(Names).
small_letters([]) -->
    [].

letter(Low, High, Name) -->
    [Code],
    { between(Low, High, Code) },
    subscript(Digits),
    { atom_codes(Name, [Code|Digits]) }.

subscript([Digit|Digits]) -->
    [Digit],
    { between(0'0, 0'9, Digit) ; between(0'₀, 0'₉, Digit) },
    !,
    subscript(Digits).
subscript([]) -->
    [].

resolved_sentence(Style, Place-Written, Formula) :-
    findall(Name, formula_symbol(Written, variable(Name)), Variables),
    resolved(reading(Style, Variables, Place), [], Written, Formula).

resolved(Reading, Bound, pred(word(Word), []), pred(Predicate, Terms)) :-
    Reading = reading(run_together, _, _),
    letters(Word, Predicate, Names),
    !,
    findall(fn(word(Name), []), member(Name, Names), Written),
    maplist(resolved_term(Reading, Bound), Written, Terms).
resolved(Reading, Bound, Written, Formula) :-
    atomic_arguments(Written, WrittenTerms, Twin, Terms),
    !,
    maplist(resolved_term(Reading, Bound), WrittenTerms, Terms),
    (   Twin = pred(Name, _)
    ->  spelling(Name, Predicate),
        Formula = pred(Predicate, Terms)
    ;   Formula = Twin
    ).
resolved(Reading, Bound0, Written, Formula) :-
    compound_parts(Written, WrittenParts, Formula, Parts),
    binding(Written, Bound0, Bound),
    maplist(resolved(Reading, Bound), WrittenParts, Parts).

resolved_term(_, Bound, fn(Written, []), var(Name)) :-
    spelling(Written, Name),
    memberchk(Name, Bound),
    (   Written = word(_)
    ;   \+ plain_name(Name)
    ),
    !.
resolved_term(reading(_, Variables, Place), _, fn(word(Name), []), _) :-
    memberchk(Name, Variables),
    !,
    throw(creek(outside_scope(Place, Name))).
resolved_term(Reading, Bound, fn(Written, WrittenTerms), fn(Name, Terms)) :-
    spelling(Written, Name),
    maplist(resolved_term(Reading, Bound), WrittenTerms, Terms).

%!  one_arity_each(+Formulas:list, +Place) is det.
%
%   In a typed sequent, P(a) beside P(a, b) is far more likely a slip than two
%   predicates.

one_arity_each(Formulas, Place) :-
    symbols(Formulas, Symbols),
    sort(Symbols, Sorted),
    (   append(_, [First, Second|_], Sorted),
        First =.. [Kind, Name, Fewer],
        Second =.. [Kind, Name, More]
    ->  throw(creek(two_arities(Place, Name, Fewer, More)))
    ;   true
    ).
