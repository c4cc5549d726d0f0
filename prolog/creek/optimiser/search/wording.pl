:- module(creek_search_wording,
          [ scorer_text/3,              % +Shape, +Scorer, -Text
            way_text/3                  % +Way, +Table, -Text
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../ir/goals', [variables_outside/3]).
:- use_module(scoring, [operand_term/3]).
:- use_module(shapes, [argument_name/4, shape_choice/2]).

/** <module> What was learned, in words and with the author's names

    prefer the step with fewer places where `Next` and `Goal` differ
*/

%!  way_text(+Way, +Table, -Text:string) is det.

way_text(way(layers, _), _, "search with one history of each length for each set of facts that \c
                             hold, in turns with the written search") :-
    !.
way_text(way(Order, Enough), Table, Text) :-
    way_words(Order, How),
    enough_words(Enough, Haste),
    memberchk(Table-Memory, [ none-'', states-', with a table of visited states',
                              sets-', with a table of visited states, taking lists as sets',
                              calls-', with a table of the calls made'
                            ]),
    format(string(Text), 'search ~w~w~w, in turns with the written search', [How, Memory, Haste]).

enough_words(none, '').
enough_words(at_most(_), ', taking a good step at once').
enough_words(gains(_), ', taking at once a step that improves on the last').

way_words(depth_first, 'depth-first').
way_words(discrepancies(_), 'with the fewest departures from the ranking first').
way_words(restarts(_), 'depth-first with restarts').
way_words(best_first(_), 'best-first').

%!  scorer_text(+Shape, +Scorer, -Text:string) is det.

scorer_text(_, scorer([], _, _), "keep the written order of the steps: no ranking did better") :-
    !.
scorer_text(Shape, scorer(Features, Weights, Units), Text) :-
    maplist(preference(Shape, Units), Features, Weights, Phrases),
    (   Units == []
    ->  atomic_list_concat(Phrases, '; and ', List),
        format(string(Text), 'prefer the step ~w', [List])
    ;   atomic_list_concat(Phrases, '; ', List),
        length(Units, Count),
        format(string(Text), 'rank the steps with ~d hidden units, by ~w', [Count, List])
    ).

preference(Shape, Units, Feature, Weight, Phrase) :-
    feature_words(Feature, Kind, Format, Operands),
    maplist(operand_words(Shape), Operands, Names),
    (   Units \== []
    ->  memberchk(Kind-Start, [count-'the number of', size-the, test(_)-whether])
    ;   Weight > 0
    ->  memberchk(Kind-Start, [count-'with fewer', size-'with a smaller', test(_)-where])
    ;   memberchk(Kind-Start, [count-'with more', size-'with a larger', test(_)-where])
    ),
    ( Kind = test(Opposite), Units == [], Weight > 0 -> Said = Opposite ; Said = Format ),
    format(string(Words), Said, Names),
    format(string(Phrase), '~w ~w', [Start, Words]).

feature_words(value(A), size, 'value of ~w', [A]).
feature_words(length(A), count, 'elements in ~w', [A]).
feature_words(equal(A, B), test('~w is not ~w'), '~w is ~w', [A, B]).
feature_words(distance(As, Bs), size, 'distance between ~w and ~w', [A, B]) :-
    maplist(whole, [As, Bs], [A, B]).
feature_words(off_centre(As, B, _), size, 'distance of ~w from the middle of 1 to ~w', [A, B]) :-
    whole(As, A).
feature_words(ways(_), count, 'ways on from it', []).
feature_words(exit(Rule, Exit), test('it avoids ~w'), 'it takes ~w', [exit(Rule, Exit)]).
feature_words(count(Measure, Operands), Kind, Format, Shown) :-
    once(measure_words(Measure, Operands, Kind, Format, Shown)).

whole(Operands, Whole) :-
    ( Operands = [part(_, _, Whole), _|_] -> true ; Operands = [Whole] ).

measure_words(unequal_places, Both, count, 'places where ~w and ~w differ', Both).
measure_words(unequal_fronts, Both, count, 'elements of ~w before the tails that it shares with ~w',
              Both).
measure_words(total_worth, [A|_], size,
              'sum, over the elements of ~w, of how long before its answer a sample last held each',
              [A]).
measure_words(missing_elements, [view(View, A), view(View, B)], count, Format, [A, B]) :-
    memberchk(View-Things, [ subtrees_of-subterms, leaf_groups_of-'groups of leaves',
                             neighbours_of-'pairs of neighbours'
                           ]),
    atom_concat(Things, ' of ~w that ~w lacks', Format).
measure_words(missing_elements, Both, count, 'elements of ~w that ~w lacks', Both).
measure_words(total_gap, Both, size, 'distance between ~w and ~w', Both).
measure_words(total_displacement, [A, view(places_of(Width, Ignored), B)],
              size, Format, [A, B|Left]) :-
    ( Width == line -> Grid = '' ; Grid = ', in rows and columns' ),
    ( Ignored = [Value] -> Left-End = [constant(Value)]-', leaving out ~w' ; Left-End = []-'' ),
    atomic_list_concat(['distance of the elements of ~w from their places in ~w', Grid, End],
                       Format).
measure_words(holder_count, [List, _, A], count, 'elements of ~w that hold ~w', [List, A]).
measure_words(later_holders, [List, _, A], count, 'elements of ~w that hold ~w', [List, A]).
measure_words(position_in, [List, A], size, 'position of ~w in ~w', [A, List]).
measure_words(chain_broken, [A, B, view(_, C)], test('the links from ~w are the same in ~w and ~w'),
              'the links from ~w differ between ~w and ~w', [A, B, C]).
measure_words(broken_chains, [view(_, A), B], count, 'chains of links in ~w that ~w lacks', [A, B]).
measure_words(inverted_pairs, List, count, 'pairs out of order in ~w', List).
measure_words(neighbour_gaps, [A, constant(2)], count, 'jumps between neighbours in ~w', [A]).
measure_words(neighbour_gaps, [A, _], size, 'difference between neighbours in ~w', [A]).
measure_words(power_sum, [A, constant(1)], size, 'sum of ~w', [A]).
measure_words(power_sum, [A, _], size, 'sum of the squares of ~w', [A]).

operand_words(Shape, Operand, Words) :-
    once(operand_format(Operand, Shape, Format, Arguments)),
    format(string(Words), Format, Arguments).

operand_format(constant(Term), _, '`~W`', [Term, [quoted(true), max_depth(12)]]).
operand_format(part(Place, _, Inner), Shape, 'argument ~d of ~w', [Place, Words]) :-
    operand_words(Shape, Inner, Words).
operand_format(view(column_of(Place), Inner), Shape, 'column ~d of ~w', [Place, Words]) :-
    operand_words(Shape, Inner, Words).
operand_format(view(_, Inner), Shape, 'the leaves of ~w', [Words]) :-
    operand_words(Shape, Inner, Words).
operand_format(exit(Rule, Exit), Shape, Format, [Line, Exit]) :-
    shape_choice(Shape, Choice),
    _{rule:Rule, exit:Exit, line:Line} :< Choice,
    ( Exit =:= 1 -> Format = 'the clause at line ~d~i'
    ; Format = 'the clause at line ~d, branch ~d' ).
operand_format(given(Phase, Place), Shape, '`~w`', [Name]) :-
    argument_name(Shape, Phase, Place, Name).
operand_format(Operand, Shape, '`~W`',
               [Term, [quoted(true), variable_names(Names), max_depth(6)]]) :-
    member(Kind, [call, return]),
    shape_choice(Shape, Choice),
    _{kind:Kind, names:Names} :< Choice,
    operand_term(Operand, Choice, Term),
    term_variables(Term, Variables),
    variables_outside(Variables, Names, []).
operand_format(local(_, _), _, 'a variable of the clause', []).
operand_format(Operand, _, 'argument ~d of ~w', [Place, Name]) :-
    Operand =.. [_, Name/_, Place].
