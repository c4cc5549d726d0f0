:- module(creek_outcome,
          [ check_folder/1,             % +Request
            kept_plans/1,               % -Rewrite
            outcome/2,                  % +Request, -Outcome
            draft_files/3               % +Linked, +Draft, -Files
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../backend/linker', [linked_data/3, linked_program/1]).
:- use_module('../backend/output', [hooks_interfere/1, write_output/4]).
:- use_module('../cache', [recall/2, remember/2]).
:- use_module('../driver/copies', [needed_copies/1, reordered/2]).
:- use_module('../driver/specialisation', [plans_rewrite/2]).
:- use_module('../ir/predicates', [indicator_text/2]).
:- use_module('../ir/program', [rewrote/2, undo_rewrites/1]).
:- use_module('../source/files', [finds_own_file/1, same_folder/2]).
:- use_module('../source/loader', [main_file/1]).
:- use_module(explanation, [note_plans/1, predicate_explanation/2]).
:- use_module(job, [report/3]).

/** <module> What Python gets from optimising, whether from a run or from sample queries */

%!  check_folder(+Request:dict) is det.

check_folder(Request) :-
    (   Request.drafts = [_|_],
        Request.outputs = [Output|_],
        finds_own_file(Asks),
        main_file(Main),
        \+ same_folder(Main, Output)
    ->  throw(creek(needs_own_folder(Asks)))
    ;   true
    ).

%!  kept_plans(-Rewrite) is semidet.
%
%   Rewrite has the plans that measured faster. What they mean for the user is noted first,
%   while the program is still the one that they were made for.

kept_plans(Rewrite) :-
    needed_copies(Copies),
    note_plans(Copies),
    findall(Text, ( reordered(Copies, Predicate), indicator_text(Predicate, Text) ), Reordered),
    remember(source(reordered), Reordered),
    plans_rewrite(Copies, Rewrite).

%!  outcome(+Request:dict, -Outcome:dict) is det.
%
%   Explains the rewrites. For each of Request.drafts, writes the program for use at its
%   `output`, with or without the `plans`.

outcome(Request, _{ predicates:Explained, changed:Changed, reordered:Reordered, drafts:Drafts,
                    obstacle:Obstacle
                  }) :-
    report('Writing', 0, 1),
    linked_program(Rewritten),
    (   obstacle(Rewritten, Obstacle)
    ->  undo_rewrites(0),
        linked_program(Linked)
    ;   Obstacle-Linked = null-Rewritten
    ),
    findall(Explanation, predicate_explanation(Linked, Explanation), Explained),
    linked_data(entries, Linked, Entries),
    findall(Text, ( member(Predicate-_, Entries), indicator_text(Predicate, Text) ), Changed),
    findall(Text,
            (   once(rewrote(plans, _)), recall(source(reordered), Texts), member(Text, Texts)
            ;   distinct(Raced, rewrote('recursive calls reordered', Raced)),
                indicator_text(Raced, Text)
            ),
            Reordered),
    maplist(draft(Linked), Request.drafts, Drafts).

obstacle(Linked, "the program's own expansion hooks would rewrite the new clauses") :-
    hooks_interfere(Linked).
obstacle(_, "the flag protect_static_code hides the program's clauses") :-
    current_prolog_flag(protect_static_code, true).

draft(Linked, Draft, Files) :-
    (   Draft.plans == true
    ->  draft_files(Linked, Draft, Files)
    ;   undo_rewrites(0),
        linked_program(Unchanged),
        draft_files(Unchanged, Draft, Files)
    ).

%!  draft_files(+Linked, +Draft:dict, -Files:list) is det.
%
%   Files has [Path, Written] for each file that belongs at Path.

draft_files(Linked, Draft, Files) :-
    atom_string(Output, Draft.output),
    write_output(Linked, Output, Draft.prefix, Pairs),
    findall([Path, Written], member(Path-Written, Pairs), Files).

:- multifile prolog:message//1.

prolog:message(creek(needs_own_folder(Asks))) -->
    [ 'the program finds its own file with ~q, so write the output into its folder'-[Asks] ].
