:- module(creek_output,
          [ write_output/4,             % +Linked, +Output, +Draft, -Files
            hooks_interfere/1           % +Linked
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(readutil), [read_line_to_string/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../cache', [memo_true/2]).
:- use_module('../ir/predicates',
              [ first_source_term/3, indicator_text/2, own_expansion_hook/2, predicate_head/2,
                program_predicate/1, system_goal/2, written_clauses/2, written_predicate/1
              ]).
:- use_module('../ir/program', [rewrote/2]).
:- use_module('../profile/profile', [time_share/2]).
:- use_module('../source/files', [directive/4, files_to_copy/2, output_file/4, relocations/4]).
:- use_module('../source/loader', [main_file/1, main_module/1, source_term/4]).
:- use_module(checks, [check_clauses/2]).
:- use_module(linker, [linked_data/3]).
:- use_module(printing, [clause_text/4]).

/** <module> Writing the optimised program

A copy is the original's bytes with a few insertions, so comments, layout,
encoding and line ends survive.
*/

%!  write_output(+Linked, +Output, +Draft, -Files:list(pair)) is det.
%
%   Writes the program, for use at the absolute path Output, into files whose names
%   start with Draft. Files has Path-Written for each, Output last.

write_output(Linked, Output, Draft, Files) :-
    linked_data(entries, Linked, Entries),
    findall(File-Edit, ( member(Entry, Entries), entry_edit(Entry, File, Edit) ), Edits),
    pairs_keys(Edits, Edited),
    files_to_copy(Edited, Copied),
    main_file(Main),
    findall(Path-Written,
            ( ( nth1(Number, Copied, File), File \== Main ; File-Number = Main-0 ),
              output_file(Output, Copied, File, Path),
              atom_concat(Draft, Number, Written),
              write_copy(Linked, Edits, Output, Copied, File, Written)
            ),
            Files).

write_copy(Linked, Entries, Output, Copied, File, Written) :-
    relocations(Output, Copied, File, Relocations),
    findall(Edit,
            (   main_file(File),
                ( prelude(Linked, File, Edit) ; Entries \== [], appendix(Linked, File, Edit) )
            ;   member(File-Edit, Entries)
            ;   member(replace(Place, Directive), Relocations),
                replacement(Place, Directive, Edit)
            ),
            Edits),
    sort(1, @=<, Edits, Sorted),
    setup_call_cleanup(
        ( open(File, read, In, [type(binary)]), open(Written, write, Out, [type(binary)]) ),
        ( foldl(apply_edit(In, Out), Sorted, 0, _), copy_stream_data(In, Out) ),
        ( close(In), close(Out) )).

% An edit is edit(FromByte, ToByte, Encoding, Text).
apply_edit(In, Out, edit(From, To, Encoding, Text), At, To) :-
    Length is From - At,
    copy_stream_data(In, Out, Length),
    seek(In, To, bof, _),
    set_stream(Out, encoding(Encoding)),
    write(Out, Text),
    set_stream(Out, encoding(octet)).

% The program's own operators may not be declared yet at that point.
entry_edit(Predicate-Clause, File, edit(From, From, Encoding, Text)) :-
    first_source_term(Predicate, File, place(_, _, From, _, Encoding)),
    head_names(Predicate, Clause, Names),
    clause_text(system, Clause, Names, Text).

head_names(Predicate, Clause, Names) :-
    written_clauses(Predicate, [clause(Written, _, _, origin(_, _, _, Given))|_]),
    arg(1, Clause, Left),
    ( Left = (Head, _) -> true ; Head = Left ),
    (   Head =@= Written
    ->  Head = Written,
        Names = Given
    ;   Names = []
    ).

replacement(place(_, _, From, To, Encoding), Directive, edit(From, To, Encoding, Text)) :-
    clause_text(system, Directive, [], Line),
    split_string(Line, "", "\n", [Text]).

prelude(Linked, File, edit(At, At, Encoding, Text)) :-
    findall(Line, prelude_line(Linked, Line), Lines),
    Lines \== [],
    (   directive(File, _, Header, place(_, _, _, At, Encoding)),
        ( Header = module(_, _) ; Header = module(_, _, _) )
    ->  Start = "\n\n"
    ;   first_byte(File, At, Encoding),
        Start = ""
    ),
    atomic_list_concat([Start|Lines], Text).

prelude_line(Linked, Line) :-
    linked_data(entries, Linked, [_|_]),
    linked_data(own, Linked, Own),
    main_module(Main),
    with_output_to(string(Changes), write_changes),
    format(string(Line),
           '% Optimised by CREEK. The written clauses follow, and the new ones are at the end.~n\c
            ~w:- dynamic(~q:ready/0).~n\c
            :- prolog_load_context(module, ~q) -> true ; asserta((~q:ready :- !, fail)).~n~n',
           [Changes, Own, Main, Own]).
prelude_line(_, Line) :-
    memo_true(source(uses_marks), uses_marks),
    (   current_op(950, xfy, user:(&)),
        Line = ":- op(950, xfy, user:(&)).\n"
    ;   \+ program_predicate(_:(&)/2),
        Line = ":- meta_predicate(user:'&'(0, 0)).\nuser:'&'(A, B) :- call(A), call(B).\n"
    ).

write_changes :-
    findall(Share-Source, ( distinct(Source, rewrote(_, Source)), time_share(Source, Share) ), All),
    sort(1, @>=, All, Dearest),
    forall(limit(8, member(Share-Source, Dearest)), write_change(Share, Source)),
    length(All, Count),
    ( Count > 8 -> Others is Count - 8, format('%   and ~d more~n', [Others]) ; true ).

write_change(Share, Source) :-
    indicator_text(Source, Name),
    findall(Pass, distinct(Pass, rewrote(Pass, Source)), Passes),
    atomic_list_concat(Passes, ', ', Done),
    Percent is round(100 * Share),
    (   Percent > 0
    ->  format('%   ~w, ~d% of the run: ~w~n', [Name, Percent, Done])
    ;   format('%   ~w: ~w~n', [Name, Done])
    ).

% Only the program's own use of `&` can rest on the operator that we gave it.
uses_marks :-
    \+ ( directive(_, _, Directive, _), sub_term(Op, Directive), subsumes_term(op(_, _, _), Op),
         arg(3, Op, Names), sub_term(Name, Names), Name == (&)
       ),
    (   source_term(_, _, Term, _)
    ;   written_predicate(Predicate),
        predicate_head(Predicate, Term),
        predicate_property(Term, number_of_rules(0)),
        \+ predicate_property(Term, tabled),
        call(Term)
    ),
    sub_term(Mark, Term),
    compound(Mark),
    compound_name_arity(Mark, &, 2),
    !.

% A byte-order mark and a `#!` line must stay first.
first_byte(File, At, Encoding) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8), bom(true)]),
                       ( ( peek_char(In, #) -> read_line_to_string(In, _) ; true ),
                         seek(In, 0, current, At),
                         stream_property(In, encoding(Encoding))
                       ),
                       close(In)).

appendix(Linked, File, edit(At, At, Encoding, Text)) :-
    once(source_term(File, _, end_of_file, place(Module, _, At, _, Encoding))),
    appended_items(Linked, Items),
    with_output_to(string(Text), foldl(write_item(Module), Items, none, _)).

appended_items(Linked, Items) :-
    maplist(linked_data, [own, plain, compiled], [Linked, Linked, Linked], [Own, Plain, Compiled]),
    check_clauses(Linked, Checks),
    append([ [clause(_, (:- style_check(-singleton), style_check(-no_effect)), [])],
             Plain,
             [ comment('From here on, arithmetic is compiled.'),
               clause(_, (:- set_prolog_flag(optimise, true)), [])
             ],
             Compiled,
             [comment('What the new clauses assume, checked again whenever static code changes.')],
             Checks
           ],
           Body),
    % A module that is not loaded would inherit the program's own member/2.
    findall(clause(_, (:- use_module(library(Library), [])), []),
            ( member(Library, [lists, terms]),
              once(( member(Item, Body), sub_term(Call, Item), subsumes_term(Library:_, Call) )),
              \+ only_for_floats(Library, Body)
            ),
            Imports),
    append([Imports, Body], Complete),
    with_strings(Own, Complete, Quoted),
    Items = [comment('CREEK wrote what follows. To change it, optimise the source again.')|Quoted].

% Loading a library takes milliseconds.
only_for_floats(terms, Items) :-
    \+ ( member(Item, Items),
         sub_term(Call, Item),
         ( subsumes_term(rules_are(_, _, true, _), Call) ; subsumes_term(terms:_, Call) ),
         Call \= _:mapsubterms(_, _, _)
       ).

% The program may read "..." as something else, and that outlasts the file.
with_strings(Own, Items, Quoted) :-
    (   member(clause(_, Clause, _), Items),
        sub_term(Text, Clause),
        string(Text)
    ->  maplist(system_goal, [nb_setval(Own, Old), nb_getval(Own, Old)], [Keep, Recall]),
        Set = ( current_prolog_flag(double_quotes, Old),
                Keep,
                set_prolog_flag(double_quotes, string)
              ),
        Reset = ( Recall, set_prolog_flag(double_quotes, Old) ),
        append([[clause(_, (:- Set), [])], Items, [clause(_, (:- Reset), [])]], Quoted)
    ;   Quoted = Items
    ).

write_item(_, comment(Text), _, comment) :-
    split_string(Text, "\n\r", "", Lines),
    format('~n~n'),
    forall(member(Line, Lines), format('% ~w~n', [Line])).
write_item(Main, clause(Module, Clause, Names), Previous, Current) :-
    ( Clause = (Head :- _) -> true ; Clause = (Head => _) -> true ; Head = Clause ),
    functor(Head, Current, _, _),
    ( memberchk(Previous, [comment, Current]) -> true ; nl ),
    (   Module = Main
    ->  Placed = Clause
    ;   Clause = (:- Directive)
    ->  ( Directive = set_module(_) -> Placed = Clause ; Placed = (:- Module:Directive) )
    ;   Placed = Module:Clause
    ),
    clause_text(Main, Placed, Names, Text),
    write(Text).

%!  hooks_interfere(+Linked) is semidet.
%
%   One of the program's own expansion hooks would rewrite the new clauses.

hooks_interfere(Linked) :-
    once(own_expansion_hook(_, _)),
    linked_data(entries, Linked, Entries),
    Entries \== [],
    appended_items(Linked, Items),
    ( member(clause(_, Clause, _), Items) ; member(_-Clause, Entries) ),
    own_expansion_hook(Module, Hook),
    (   functor(Hook, term_expansion, _)
    ->  Term = Clause
    ;   ( Clause = (_ :- Body) ; Clause = (:- Body) ; Clause = (_ => Body) ),
        sub_term(Term, Body),
        callable(Term)
    ),
    copy_term(Term, Copy),
    arg(1, Hook, Copy),
    catch(Module:Hook, _, true),
    !.
