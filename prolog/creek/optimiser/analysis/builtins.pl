:- module(creek_builtins,
          [ builtin_mode/4,             % +Library, +Goal, -Arguments, -Flags
            builtin_effect/3            % +Library, +Goal, -Effect
          ]).
:- set_module(base(system)).
:- autoload(library(debug), [debugging/2]).
:- autoload(library(error), [current_type/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../source/loader', [library_file/1]).
:- use_module('../source/settings', [setting/1]).
:- use_module(arithmetic, [comparison/1, reads_the_world/1]).

:- op(200, fy, ?).
:- op(700, xfx, [in, ins, #=, #\=, #<, #>, #=<, #>=]).

/** <module> What is known of built-in and library predicates

A predicate that this table lacks may do anything, so nothing moves past it.
The flags are those of flags.pl. Each argument of a mode is one of:

    +Type   must be known to have Type
    -Type   is unified with a result of Type
    ?Type   the same, but raises an error if it is bound to something else
    _       is anything

The flag unbound(N) stands for `partial` unless argument N is `free`, and `range`
for `partial` unless the first two arguments are written out and close together.
A goal takes the first mode that fits. If none does, its result may depend on
how far it is instantiated.
*/

%!  builtin_mode(+Library, +Goal, -Arguments:list, -Flags:list) is nondet.

builtin_mode(Library, Goal, Arguments, Flags) :-
    functor(Goal, Name, Arity, _),
    functor(Mode, Name, Arity),
    family(Library, Family),
    mode(Family, Mode, Flags),
    Mode =.. [_|Arguments].

family(Library, Family) :-
    (   sub_atom(Library, 0, _, _, $)
    ->  Family = system
    ;   Family = Library
    ).

mode(system, throw(_), [fixed, partial]).
mode(error, existence_error(_, _), [fixed, partial]).
mode(system, true, []).
mode(quintus, otherwise, []).
mode(prolog_debug, debug(_, _, _), []) :-
    % An output checks that no topic has been switched on since.
    setting(whole_program),
    \+ debugging(_, true).
mode(system, fail, []).
mode(system, false, []).
mode(system, +ground == +ground, []).
mode(system, +ground \== +ground, []).
mode(system, +ground \= +ground, []).
mode(system, +ground =@= +ground, []).
mode(system, +ground \=@= +ground, []).
mode(system, Test, Flags) :-
    member(Name, [@<, @>, @=<, @>=]),
    (   Test =.. [Name, +ground, +ground], Flags = []
    ;   Test =.. [Name, _, _], Flags = [fixed]
    ).
mode(system, compare(-atomic, +ground, +ground), [strict, partial]).
mode(system, compare(-atomic, _, _), [fixed, partial]).
mode(system, Test, []) :-
    member(Name, [ var, nonvar, atom, number, atomic, compound, callable, is_list, string,
                   integer, float, rational, ground
                 ]),
    Test =.. [Name, +ground].
mode(system, between(+int, +int, +int), []).
mode(system, between(+int, +int, ?int), [many, range]).
mode(system, between(+ground, +ground, ?int), [many, partial]).
mode(system, succ(+ground, ?int), [strict, partial]).
mode(system, succ(?int, +ground), [strict, partial]).
mode(system, plus(+int, +int, ?int), []).
mode(system, length(+list(_), ?int), [strict, unbound(2)]).
mode(system, length(+ground, ?int), [strict, partial]).
mode(system, length(-list(any), +int), [strict, partial]).
mode(system, memberchk(+ground, +list(ground)), []).
mode(system, memberchk(+ground, +ground), [partial]).
mode(system, memberchk(-E, +list(E)), [sensitive]).
mode(system, functor(+ground, -atomic, -int), [partial]).
mode(system, arg(+ground, +ground, -ground), [partial]).
mode(system, arg(?int, +ground, -ground), [many, partial]).
mode(system, +ground =.. -list(ground), [strict, partial]).
mode(system, -ground =.. +ground, [partial]).
mode(system, Sort, Flags) :-
    member(Name, [sort, msort]),
    (   member(E, [int, number, atomic, ground]),
        Sort =.. [Name, +list(E), -list(E)], Flags = []
    ;   Sort =.. [Name, +ground, -list(ground)], Flags = [partial]
    ;   Sort =.. [Name, _, -list(any)], Flags = [fixed, partial]
    ).
mode(system, keysort(+ground, -list(ground)), [partial]).
mode(system, keysort(_, -list(any)), [fixed, partial]).
mode(system, sort(+ground, +ground, +ground, -list(ground)), [partial]).
mode(system, sort(_, _, _, -list(any)), [fixed, partial]).
mode(system, atom_length(+atomic, ?int), [strict, unbound(2)]) :-
    current_prolog_flag(iso, false).
mode(system, string_length(+atomic, ?int), [strict, unbound(2)]).
% Given their result, these compare it as text, so that 1 would match '1'.
mode(system, Conversion, [sensitive, partial]) :-
    member(Name-Type,
           [ atom_length-int, string_length-int, char_code-int,
             atom_codes-list(int), atom_chars-list(atomic), string_codes-list(int),
             string_chars-list(atomic), number_codes-list(int), atomic_list_concat-atomic,
             atom_string-atomic, atom_number-number, number_string-atomic, upcase_atom-atomic,
             downcase_atom-atomic, string_upper-atomic, string_lower-atomic
           ]),
    Conversion =.. [Name, +ground, -Type].
mode(system, number_chars(+ground, -list(atomic)), [sensitive, partial]).
mode(system, Conversion, [sensitive, partial]) :-
    member(Name-Type,
           [ number_chars-number, number_codes-number, atom_chars-atomic, atom_codes-atomic,
             string_chars-atomic, string_codes-atomic, char_code-atomic, atom_string-atomic,
             number_string-number, text_to_string-atomic
           ]),
    Conversion =.. [Name, -Type, +ground].
mode(system, divmod(+int, +int, -int, -int), [partial]).
mode(system, atom_concat(+ground, +ground, -atomic), [sensitive, partial]).
mode(system, atom_concat(-atomic, -atomic, +ground), [sensitive, partial, many]).
mode(system, string_concat(+ground, +ground, -atomic), [sensitive, partial]).
mode(system, string_concat(-atomic, -atomic, +ground), [sensitive, partial, many]).
mode(system, atomic_list_concat(+ground, +ground, -atomic), [sensitive, partial]).
mode(system, split_string(+ground, +ground, +ground, -list(atomic)), [strict, partial]).
mode(system, sub_atom(+ground, -int, -int, -int, -atomic), [sensitive, partial, many]).
mode(system, sub_string(+ground, -int, -int, -int, -atomic), [sensitive, partial, many]).
mode(system, get_dict(+atomic, +ground, -ground), [partial]).
mode(system, term_to_atom(_, _), [fixed, partial]).
mode(system, term_string(_, _), [fixed, partial]).

mode(lists, member(-E, +list(E)), [many]).
mode(lists, member(-ground, +ground), [many]).
mode(lists, member(_, _), [many, partial]).
mode(lists, select(-E, +list(E), -list(E)), [many]).
mode(lists, select(-ground, +ground, -ground), [many]).
mode(lists, select(_, -list(any), +list(_)), [many]).
mode(lists, select(_, _, _), [many, partial]).
mode(lists, append(+list(E), +list(E), -list(E)), []).
mode(lists, append(-list(E), -list(E), +list(E)), [many]).
mode(lists, append(+ground, +ground, -ground), []).
mode(lists, append(-list(ground), -ground, +ground), [many]).
mode(lists, append(+list(_), _, _), []).
mode(lists, append(_, _, _), [many, partial]).
mode(lists, append(+ground, -ground), [partial]).
mode(lists, nextto(-E, -E, +list(E)), [many]).
mode(lists, last(+list(E), -E), []).
mode(lists, reverse(+list(E), -list(E)), []).
mode(lists, permutation(+list(E), -list(E)), [many, sensitive, unbound(2)]).
mode(lists, Nth, Flags) :-
    member(Name, [nth0, nth1]),
    (   Nth =.. [Name, +int, +list(E), -E], Flags = [partial]
    ;   Nth =.. [Name, ?int, +list(E), -E], Flags = [many, strict, unbound(1)]
    ;   Nth =.. [Name, ?int, +ground, -ground], Flags = [many, strict, partial]
    ).
mode(lists, sum_list(+list(int), -int), []).
mode(backward_compatibility, sumlist(+ground, -number), [partial]).
mode(lists, sum_list(+ground, -number), [partial]).
mode(lists, Fold, [partial]) :-
    member(Name, [max_list, min_list]),
    (   Fold =.. [Name, +list(number), -number]
    ;   Fold =.. [Name, +ground, -ground]
    ).
mode(lists, numlist(+int, +int, -list(int)), [range]).
mode(lists, is_set(+ground), []).
mode(lists, subset(+list(ground), +list(ground)), []).
mode(lists, delete(+list(ground), +ground, -list(ground)), [sensitive]).
mode(lists, list_to_set(+list(ground), -list(ground)), []).
mode(lists, Operation, [sensitive]) :-
    member(Name, [subtract, intersection, union]),
    Operation =.. [Name, +list(ground), +list(ground), -list(ground)].
mode(lists, Extreme, Flags) :-
    member(Name, [max_member, min_member]),
    (   Extreme =.. [Name, -ground, +ground], Flags = [sensitive, partial]
    ;   Extreme =.. [Name, _, _], Flags = [fixed, partial]
    ).

mode(pairs, pairs_keys_values(+list(ground), -list(ground), -list(ground)), []).
mode(pairs, pairs_keys(+list(ground), -list(ground)), []).
mode(pairs, pairs_values(+list(ground), -list(ground)), []).

mode(ordsets, ord_memberchk(+ground, +list(ground)), []).
mode(assoc, get_assoc(+ground, +ground, -ground), [partial]).

mode(dif, dif(+ground, +ground), []).
mode(dif, dif(_, _), [holds]).

mode(clpfd, +list(fd) ins +ground, [constraint, partial]).
mode(clpfd, -list(fd) ins +ground, [constraint, partial, strict]).
mode(clpfd, -fd in +ground, [constraint, partial, strict]).
mode(clpfd, all_different(+list(fd)), [constraint]).
mode(clpfd, all_distinct(+list(fd)), [constraint]).
mode(clpfd, all_different(-list(fd)), [constraint, partial, strict]).
mode(clpfd, all_distinct(-list(fd)), [constraint, partial, strict]).
mode(clpfd, sum(+list(fd), _, _), [constraint, partial, strict]).
mode(clpfd, label(+list(fd)), [constraint, labels, many, partial]).
mode(clpfd, labeling(+ground, +list(fd)), [constraint, labels, many, partial, unordered]).
mode(clpfd, indomain(+fd), [constraint, labels, many, partial]).

%!  builtin_effect(+Library, +Goal, -Effect) is det.
%
%   Effect is `none`, reads(Clause), writes(Clause), `local` if it only prints or uses
%   other state that a trial run can hide or undo, or else `world`.

builtin_effect(Library, Goal, Effect) :-
    functor(Goal, Name, Arity, _),
    family(Library, Family),
    (   ( Name/Arity == (is)/2 ; comparison(Goal) )
    ->  ( reads_the_world(Goal) -> Effect = world ; Effect = none )
    ;   formats_text(Goal)
    ->  Effect = none
    ;   runs_hooks(Family, Goal)
    ->  Effect = world
    ;   ( quiet_library(Family) ; quiet(Name, Arity) ; builtin_mode(Library, Goal, _, _) )
    ->  Effect = none
    ;   ( Goal = clause(Head, _), Effect = reads(Head)
        ; changes(Goal, Head), Effect = writes(Head) )
    ->  true
    ;   local(Name, Arity)
    ->  Effect = local
    ;   Effect = world
    ).

quiet_library(Library) :-
    memberchk(Library,
              [lists, pairs, ordsets, assoc, ugraphs, clpfd, error, yall, rbtrees, heaps,
               swi_option]).

% Only ~p and ~@ run the program's own code.
formats_text(format(Sink, Format, _)) :-
    compound(Sink),
    compound_name_arity(Sink, Kind, 1),
    memberchk(Kind, [atom, string, codes, chars]),
    ( atom(Format) ; string(Format) ),
    split_string(Format, "~", "", [_|Directives]),
    forall(member(Directive, Directives),
           ( sub_string(Directive, 0, 1, _, Letter), sub_string("wqads", _, _, _, Letter) )).

% A type of the program's own is tested by its clauses for error:has_type/2.
runs_hooks(error, Goal) :-
    ( Goal = must_be(Type, _) ; Goal = is_of_type(Type, _) ; Goal = has_type(Type, _) ),
    (   var(Type)
    ;   nth_clause(error:has_type(_, _), _, Reference),
        \+ ( clause_property(Reference, file(File)), library_file(File) )
    ;   \+ catch(current_type(Type, _, _), error(_, _), fail)
    ),
    !.
runs_hooks(clpfd, labeling(Options, _)) :-
    (   \+ is_list(Options)
    ;   member(Option, Options),
        ( var(Option) ; Option = random_value(_) ; Option = random_variable(_) )
    ),
    !.

quiet(Name, _) :-
    memberchk(Name,
              [ =, copy_term, term_variables, unify_with_occurs_check, subsumes_term, ?=,
                char_type, code_type, string_code, name, term_hash, compound_name_arguments,
                compound_name_arity, atom_to_term, get_dict, put_dict, del_dict, dict_pairs,
                is_dict, repeat, numbervars, cyclic_term, acyclic_term, foreach, distinct
              ]).

changes(Goal, Clause) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [First|_]),
    (   memberchk(Name, [assert, asserta, assertz, retract, retractall])
    ->  Clause = First
    ;   memberchk(Name, [erase, copy_predicate_clauses, thread_join, thread_get_message])
    ).

local(Name, Arity) :-
    memberchk(Name/Arity,
              [ write/1, print/1, writeln/1, writeq/1, write_canonical/1, write_term/2, nl/0,
                tab/1, put_char/1, format/1, format/2, portray_clause/1, flush_output/0,
                nb_getval/2, b_getval/2, b_setval/2, nb_current/2, setarg/3, nb_setarg/3,
                (discontiguous)/1, (multifile)/1, (table)/1, op/3,
                set_prolog_flag/2, current_op/3, abolish_all_tables/0
              ]).
