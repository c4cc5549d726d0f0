:- module(creek_predicates,
          [ definition/3,               % +Module, +Goal, -Definition
            overridable/1,              % +Head
            resolving/0,
            program_predicate/1,        % -Predicate
            program_defines/1,          % ?Indicator
            program_stamp/1,            % -Stamp
            predicate_head/2,           % ?Predicate, ?Head
            predicate_clauses/2,        % +Predicate, -Clauses
            written_clauses/2,          % +Predicate, -Clauses
            rule_parts/4,               % +Rule, -Head, -Neck, -Body
            written_predicate/1,        % ?Predicate
            source_predicate/2,         % +Predicate, -Source
            new_predicate/4,            % +From, +Suffix, +Arity, -Predicate
            indicator_text/2,           % +Predicate, -Text
            system_goal/2,              % +Goal, -Call
            hidden_clauses/1,           % +Head
            table_with_options/1,       % +Predicate
            tabled/1,                   % +Predicate
            first_source_term/3,        % +Predicate, -File, -Place
            own_expansion_hook/2        % ?Module, ?Head
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../cache', [memo/3, memo_all/3]).
:- use_module('../runtime/checks', [with_flag/3]).
:- use_module('../source/changes', [rely_on/2]).
:- use_module('../source/grammar_rules', [grammar_names/5]).
:- use_module('../source/loader', [main_module/1, program_file/1, source_term/4]).
:- use_module(program, [added_predicate/2, declared/1, reserve_predicate/2, rewritten_clauses/2]).

/** <module> The predicates and clauses of the loaded program

A predicate is named Module:Name/Arity, by the module that defines it.
*/

%!  definition(+Module, +Goal, -Definition) is det.
%
%   What the callable term Goal means in Module:
%
%     - facts(Predicate): static facts of the program
%     - rules(Predicate): static clauses of the program, all in plain sight
%     - open(Predicate): dynamic, open to other files, from a file that is not
%       the program's, or with a declaration that changes how it runs
%     - library(Module): built in, or from a library
%     - undefined

definition(Module, Goal, Definition) :-
    functor(Goal, Name, Arity, _),
    added_predicate(Module:Name/Arity, _),
    !,
    (   declared(Module:dynamic(Name/Arity))
    ->  Definition = open(Module:Name/Arity)
    ;   Definition = rules(Module:Name/Arity)
    ).
definition(Module, Goal, Definition) :-
    functor(Goal, Name, Arity, _),
    memo(source(definition(Module, Name, Arity)), Definition,
         ( functor(Head, Name, Arity),
           setup_call_cleanup(asserta(resolving, Reference),
                              once(classify(Module:Head, Definition)),
                              erase(Reference)),
           relied_on(Definition, Module:Head)
         )).

relied_on(Definition, Head) :-
    (   Definition = library(Library)
    ->  Head = _:Plain,
        ( overridable(Library:Plain) -> rely_on(Head, library) ; true )
    ;   ( Definition = facts(_) ; Definition = rules(_) )
    ->  rely_on(Head, program)
    ;   true
    ).

%!  overridable(+Head) is semidet.
%
%   Head is of SWI-Prolog, and ISO does not stop a program from having its own.

overridable(Library:Head) :-
    \+ module_property(Library, class(user)),
    \+ predicate_property(Library:Head, iso).

%!  resolving is semidet.
%
%   definition/3 is running, so a file that loads now is only being autoloaded.

:- thread_local resolving/0.

% Autoloading it into the program's module would stop the program from defining its own.
classify(Module:Head, Definition) :-
    \+ '$get_predicate_attribute'(Module:Head, defined, 1),
    predicate_property(Module:Head, autoload(File)),
    predicate_property(Module:Head, implementation_module(Library)),
    Library \== Module,
    use_module(creek_predicates:File, []),
    !,
    classify(Library:Head, Definition).
classify(Goal, undefined) :-
    \+ predicate_property(Goal, defined),
    !.
classify(Goal, Definition) :-
    predicate_property(Goal, implementation_module(Module)),
    Goal = _:Head,
    predicate_head(Predicate, Module:Head),
    (   predicate_property(Module:Head, dynamic)
    ->  Definition = open(Predicate)
    ;   \+ of_program(Module:Head)
    ->  (   module_property(Module, class(user)),
            \+ predicate_property(Module:Head, foreign)
        ->  Definition = open(Predicate)
        ;   Definition = library(Module)
        )
    ;   ( unusual(Module:Head) ; has_table_option(Module:Head) )
    ->  Definition = open(Predicate)
    ;   predicate_property(Module:Head, number_of_rules(0)),
        \+ predicate_property(Module:Head, ssu),
        \+ tabled(Predicate)
    ->  Definition = facts(Predicate)
    ;   predicate_property(Module:Head, multifile)
    ->  Definition = open(Predicate)
    ;   Definition = rules(Predicate)
    ).

of_program(Head) :-
    \+ predicate_property(Head, foreign),
    source_file(Head, File),
    program_file(File),
    !.

unusual(Head) :-
    hidden_clauses(Head).
unusual(Head) :-
    member(Property, [transparent, det, thread_local]),
    predicate_property(Head, Property).
unusual(Head) :-
    predicate_property(Head, wrapped(Wrappers)),
    Wrappers \== [table].
unusual(Module:Head) :-
    predicate_property(Module:Head, tabled),
    (   predicate_property(Module:Head, tabled(How)),
        \+ memberchk(How, [variant, incremental, opaque])
    ;   Module:'$table_mode'(Head, Variant, _),
        Variant \=@= Head
    ).

%!  table_with_options(+Predicate) is semidet.
%
%   Predicate is open to its callers only because its table is `incremental` or `opaque`.

table_with_options(Predicate) :-
    written_predicate(Predicate),
    predicate_head(Predicate, Head),
    has_table_option(Head),
    \+ ( predicate_property(Head, dynamic) ; predicate_property(Head, multifile) ; unusual(Head) ).

has_table_option(Head) :-
    predicate_property(Head, tabled(How)),
    How \== variant,
    !.

%!  hidden_clauses(+Head) is semidet.

hidden_clauses(Head) :-
    current_prolog_flag(protect_static_code, true),
    \+ predicate_property(Head, dynamic).

%!  tabled(+Predicate) is semidet.

tabled(Predicate) :-
    (   added_predicate(Predicate, _)
    ->  Predicate = Module:Indicator,
        once(declared(Module:table(Indicator)))
    ;   predicate_head(Predicate, Head),
        predicate_property(Head, tabled)
    ).

%!  predicate_head(?Predicate, ?Head) is det.

predicate_head(Module:Name/Arity, Module:Head) :-
    functor(Head, Name, Arity).

%!  program_predicate(?Predicate) is nondet.
%
%   Predicate is written, or has been added by a rewrite.

program_predicate(Predicate) :-
    (   written_predicate(Predicate)
    ;   added_predicate(Predicate, _),
        rewritten_clauses(Predicate, _)
    ).

%!  source_predicate(+Predicate, -Source) is det.

source_predicate(Predicate, Source) :-
    ( added_predicate(Predicate, Written) -> Source = Written ; Source = Predicate ).

%!  new_predicate(+From, +Suffix:atom, +Arity, -Predicate) is det.
%
%   Predicate is unused, and named after the source of the predicate From, in whose module
%   it is. With the source's arity in it, the name cannot be one of another output.

new_predicate(From, Suffix, Arity, Module:Name/Arity) :-
    From = Module:_,
    source_predicate(From, Source),
    Source = _:Stem/Written,
    between(1, inf, Number),
    ( Number =:= 1 -> Count = '' ; Count = Number ),
    format(atom(Name), '~w_~d__~w~w', [Stem, Written, Suffix, Count]),
    \+ added_predicate(_:Name/_, _),
    \+ program_defines(Name/_),
    !,
    reserve_predicate(Module:Name/Arity, Source).

%!  indicator_text(+Predicate, -Text:string) is det.

indicator_text(Module:Name/Arity, Text) :-
    (   ( main_module(Module) ; \+ module_property(Module, class(user)) )
    ->  format(string(Text), '~q/~d', [Name, Arity])
    ;   format(string(Text), '~q:~q/~d', [Module, Name, Arity])
    ).

%!  written_predicate(?Predicate) is nondet.
%
%   Predicate has a clause in one of the program's files.

written_predicate(Predicate) :-
    memo_all(source(predicates), Predicate, Found^predicate_in_file(Found)).

predicate_in_file(Predicate) :-
    program_file(File),
    source_file(Module:Head, File),
    predicate_head(Predicate, Module:Head),
    Predicate = _:Name/_,
    \+ sub_atom(Name, 0, _, _, $).

%!  program_stamp(-Stamp:atom) is det.
%
%   Stamp changes when a load changes a static predicate of the program.

program_stamp(Stamp) :-
    memo(stamp, Stamp,
         ( findall(Predicate-Generation,
                   ( written_predicate(Predicate),
                     predicate_head(Predicate, Head),
                     \+ predicate_property(Head, dynamic),
                     predicate_property(Head, last_modified_generation(Generation))
                   ),
                   Generations),
           variant_sha1(Generations, Stamp)
         )).

%!  predicate_clauses(+Predicate, -Clauses:list) is det.
%
%   Each is clause(Head, Neck, Body, Origin). Neck is `(:-)`, or ssu(Guard) for
%   a `=>` rule. Origin is origin(Predicate, Number, Line, VariableNames). The
%   Body runs in the predicate's module.

predicate_clauses(Predicate, Clauses) :-
    (   rewritten_clauses(Predicate, Rewritten)
    ->  Clauses = Rewritten
    ;   written_clauses(Predicate, Clauses)
    ).

%!  written_clauses(+Predicate, -Clauses:list) is det.
%
%   As predicate_clauses/2, before any rewrite.

written_clauses(Predicate, Clauses) :-
    memo(source(clauses(Predicate)), Clauses,
         ( predicate_head(Predicate, Head),
           (   hidden_clauses(Head)
           ->  Rules = []
           ;   with_flag(iso, false, findall(Rule-Reference, rule(Head, Rule, Reference), Rules))
           ),
           foldl(numbered_clause(Predicate), Rules, 1-Clauses, _-[])
         )).

numbered_clause(Predicate, Rule-Reference, Number-[Clause|Clauses], Next-Clauses) :-
    Next is Number + 1,
    rule_parts(Rule, Head0, Neck0, Body0),
    Compiled = parts(Head0, Neck0, Body0),
    (   clause_property(Reference, file(File)),
        clause_property(Reference, line_count(Line))
    ->  true
    ;   File-Line = none-0
    ),
    (   source_term(File, Line, Read, place(_, Names, _, _, _)),
        (   Read = (_ --> _)
        ->  catch(dcg_translate_rule(Read, Term), error(_, _), fail)
        ;   Term = Read
        ),
        Term \= (_:_ :- _),
        \+ ( sub_term(Empty, Term), compound(Empty), compound_name_arity(Empty, _, 0) ),
        rule_parts(Term, Head, Neck, Body),
        (   parts(Head, Neck, Body) =@= Compiled
        ->  true
        ;   Body \== true,
            Term == Read,
            \+ ( source_term(File, Line, Other, _), Other \=@= Term ),
            faithful(Head, Body, Compiled)
        )
    ->  true
    ;   mapsubterms(plain_halt, Compiled, parts(Head, Neck, Body)),
        ( grammar_names(File, Line, Head, Body, Found) -> Names = Found ; Names = [] )
    ),
    Clause = clause(Head, Neck, Body, origin(Predicate, Number, Line, Names)).

plain_halt(Goal, halt(Status)) :-
    subsumes_term(creek_loader:halt_program(_), Goal),
    Goal = _:halt_program(Status).

%!  rule_parts(+Rule, -Head, -Neck, -Body) is det.

rule_parts(Rule, Head, Neck, Body) :-
    (   Rule = (Left :- Body)
    ->  Neck = (:-)
    ;   Rule = ((Left, Guard) => Body)
    ->  Neck = ssu(Guard)
    ;   Rule = (Left => Body)
    ->  Neck = ssu(true)
    ;   Left = Rule, Neck = (:-), Body = true
    ),
    strip_module(Left, _, Head).

% The term as read has the variable names, and lacks the code that library(clpfd)
% makes of a constraint. It stands for the compiled clause unless an expansion may
% have given it its meaning: the program's own hooks, dicts, compiled lambdas, or
% arithmetic functions.
faithful(Head, Body, parts(CompiledHead, _, CompiledBody)) :-
    functor(Head, Name, Arity),
    functor(CompiledHead, Name, Arity),
    \+ own_expansion_hook(_, _),
    \+ ( sub_term(Call, CompiledBody),
         callable(Call),
         functor(Call, Called, Count, _),
         ( Called == '.' ; program_defines(Called/Count) ; sub_atom(Called, 0, _, _, '__aux_') ),
         \+ ( Called \== '.', sub_term(Read, Body), callable(Read),
              functor(Read, Called, Count, _) )
       ).

%!  program_defines(?Indicator) is nondet.

program_defines(Indicator) :-
    memo_all(source(indicators), Indicator, Defined^written_predicate(_:Defined)).

%!  system_goal(+Goal, -Call) is det.
%
%   Call runs the built-in Goal, even if the program has its own of that name.

system_goal(Goal, Call) :-
    functor(Goal, Name, Arity),
    (   program_defines(Name/Arity)
    ->  Call = system:Goal
    ;   Call = Goal
    ).

%!  own_expansion_hook(?Module, ?Head) is nondet.
%
%   The program has a clause for the expansion hook Module:Head.

own_expansion_hook(Module, Head) :-
    memo(source(expansion_hooks), Hooks,
         findall(Owner:Hook,
                 ( written_predicate(Owner:Name/Arity),
                   memberchk(Name, [term_expansion, goal_expansion]),
                   functor(Hook, Name, Arity)
                 ),
                 Hooks)),
    member(Module:Head, Hooks).

%!  first_source_term(+Predicate, -File, -Place) is semidet.
%
%   The first clause of Predicate stands at Place in File, as a clause or
%   grammar rule for it rather than as the input of a term expansion.

first_source_term(Predicate, File, Place) :-
    predicate_head(Predicate, Module:Head),
    nth_clause(Module:Head, 1, Reference),
    clause_property(Reference, file(File)),
    clause_property(Reference, line_count(Line)),
    Place = place(Module, _, _, _, _),
    source_term(File, Line, Term, Place),
    defines(Term, Predicate),
    !.

defines((Left --> _), _:Name/Arity) :-
    !,
    (   Left = (Head, _)
    ->  true
    ;   Head = Left
    ),
    functor(Head, Name, Visible, _),
    Arity =:= Visible + 2.
defines(Term, _:Name/Arity) :-
    rule_parts(Term, Head, _, _),
    functor(Head, Name, Arity, _).
