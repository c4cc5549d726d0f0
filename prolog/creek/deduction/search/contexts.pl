:- module(creek_contexts,
          [ premise_context/2,          % +Premises, -Context
            assuming/3,                 % +Context0, +Formula, -Context
            naming/3,                   % +Context0, +Name, -Context
            context_sets/4,             % +Context, -Assumed, -Known, -Unused
            context_lines/4,            % +Context, -Nodes, -Newest, -Waiting
            context_models/2,           % +Context, -Valuations
            speakable/2                 % +Formula, +Unused
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../clock', [check_deadline/0]).
:- use_module(derivations, [derivation/4, node_size/2]).
:- use_module(memory).
:- use_module(rules, [elimination/4]).
:- use_module(truth).
:- use_module(universe).
:- use_module(valuations, [meet/3]).

/** <module> What may be cited at a point of a proof

A context is a number for a set of premises and assumptions, and the set of
witnesses that are still *unused*, and so fit for ∀I or ∃E. No formula that
mentions an unused witness may be written.

Eliminations that need no further proof are drawn at once. That costs nothing,
since only cited lines are printed. The others are *waiting*.
*/

%!  premise_context(+Premises:list, -Context) is det.

premise_context(Premises, Context) :-
    witnesses(Pairs),
    pairs_keys(Pairs, Names),
    bit_set(Names, Unused),
    bit_set(Premises, Assumed),
    foldl(assumed, Premises, lines(nodes{}, 0, [], []), Lines),
    background(Background),
    foldl(holding, Premises, Background, Facts),
    new_context(Assumed, Unused, Lines, Facts, Context).

holding(Formula, Facts0, Facts) :-
    truth(Formula, True),
    meet(Facts0, True, Facts).

%!  assuming(+Context0, +Formula, -Context) is det.

assuming(Context0, Formula, Context) :-
    context_sets(Context0, Assumed0, _, Unused),
    Assumed is Assumed0 \/ 1 << Formula,
    memoised(context(Assumed, Unused), Context,
             ( remembered(lines_of(Context0), Lines0),
               assumed(Formula, Lines0, Lines),
               remembered(facts(Context0), Facts0),
               holding(Formula, Facts0, Facts),
               new_context(Assumed, Unused, Lines, Facts, Context)
             )).

%!  naming(+Context0, +Name, -Context) is semidet.
%
%   Put the witness Name to use. Fails if it is in use already.

naming(Context0, Name, Context) :-
    context_sets(Context0, Assumed, _, Unused0),
    getbit(Unused0, Name) =:= 1,
    Unused is Unused0 - (1 << Name),
    memoised(context(Assumed, Unused), Context,
             ( remembered(lines_of(Context0), Lines),
               remembered(facts(Context0), Facts),
               new_context(Assumed, Unused, Lines, Facts, Context)
             )).

%!  context_sets(+Context, -Assumed, -Known, -Unused) is det.
%
%   Known is the set of the formulas that are assumed or have been drawn.

context_sets(Context, Assumed, Known, Unused) :-
    remembered(sets(Context), sets(Assumed, Known, Unused)).

%!  context_lines(+Context, -Nodes:dict, -Newest:list, -Waiting:list) is det.
%
%   Nodes maps the known formulas to derivations, and Newest lists them, the
%   latest first. Waiting holds use(Major, Rule, Minors, Conclusion).

context_lines(Context, Nodes, Newest, Waiting) :-
    remembered(lines_of(Context), lines(Nodes, _, Newest, Waiting)).

%!  context_models(+Context, -Valuations) is det.
%
%   A formula can be derived in Context just if it is true in all Valuations.

context_models(Context, Valuations) :-
    remembered(facts(Context), Facts),
    context_sets(Context, _, _, Unused),
    (   Unused =:= 0
    ->  Valuations = Facts
    ;   witnessed(Unused, Witnessed),
        meet(Facts, Witnessed, Valuations)
    ).

%!  speakable(+Formula, +Unused:integer) is semidet.

speakable(Formula, Unused) :-
    (   Unused =:= 0
    ->  true
    ;   mentions(Formula, Names),
        Names /\ Unused =:= 0
    ).

new_context(Assumed, Unused0, Lines0, Facts, Context) :-
    saturated(Lines0, Unused0, Lines, Unused),
    Lines = lines(_, Known, _, _),
    next_number(contexts, Context),
    remember(context(Assumed, Unused), Context),
    remember(sets(Context), sets(Assumed, Known, Unused)),
    remember(lines_of(Context), Lines),
    remember(facts(Context), Facts).

assumed(Formula, Lines0, Lines) :-
    derivation(Formula, assumed, [], Node),
    learnt(Formula-Node, Lines0, Lines).

learnt(Formula-Node, Lines0, Lines) :-
    Lines0 = lines(Nodes0, Known0, Newest, Waiting0),
    (   get_dict(Formula, Nodes0, Old)
    ->  node_size(Old, OldSize),
        node_size(Node, Size),
        (   Size < OldSize
        ->  put_dict(Formula, Nodes0, Node, Nodes),
            Lines = lines(Nodes, Known0, Newest, Waiting0)
        ;   Lines = Lines0
        )
    ;   put_dict(Formula, Nodes0, Node, Nodes),
        Known is Known0 \/ 1 << Formula,
        findall(use(Formula, Rule, Minors, Conclusion),
                elimination(Formula, Rule, Minors, Conclusion),
                Waiting, Waiting0),
        Lines = lines(Nodes, Known, [Formula|Newest], Waiting)
    ).

%   Drawing in rounds finds the shallowest derivation of each formula first.

saturated(lines(Nodes, Known, Newest, Waiting0), Unused0, Lines, Unused) :-
    check_deadline,
    released(Known, Unused0, Unused1),
    drawn(Waiting0, Nodes, Unused1, Drawn, Waiting),
    Lines1 = lines(Nodes, Known, Newest, Waiting),
    (   Drawn == []
    ->  Lines = Lines1,
        Unused = Unused1
    ;   foldl(learnt, Drawn, Lines1, Lines2),
        saturated(Lines2, Unused1, Lines, Unused)
    ).

drawn([], _, _, [], []).
drawn([Use|Uses], Nodes, Unused, Drawn, Waiting) :-
    Use = use(Major, Rule, Minors, Conclusion),
    (   cited(Minors, Nodes, Others),
        speakable(Conclusion, Unused)
    ->  get_dict(Major, Nodes, First),
        derivation(Conclusion, Rule, [First|Others], Node),
        Drawn = [Conclusion-Node|MoreDrawn],
        Waiting = MoreWaiting
    ;   Drawn = MoreDrawn,
        Waiting = [Use|MoreWaiting]
    ),
    drawn(Uses, Nodes, Unused, MoreDrawn, MoreWaiting).

cited([], _, []).
cited([Formula|Formulas], Nodes, [Node|Others]) :-
    get_dict(Formula, Nodes, Node),
    cited(Formulas, Nodes, Others).

%   Once a universal formula is known, or an existential one denied, its witness
%   has no special use left, and serves as an ordinary name.

released(_, 0, Unused) :-
    !,
    Unused = 0.
released(Known, Unused0, Unused) :-
    memoised(releases, Releases, findall(Release, release(Release), Releases)),
    findall(Name, ( member(Name-Formula, Releases), getbit(Known, Formula) =:= 1 ), Names),
    bit_set(Names, Released),
    Unused is Unused0 /\ \ Released.

release(Name-Formula) :-
    witnesses(Pairs),
    member(Name-Quantified, Pairs),
    (   shape(Quantified, all(_))
    ->  Formula = Quantified
    ;   shaped(not(Quantified), Formula)
    ).
