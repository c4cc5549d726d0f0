:- module(creek_checker,
          [ check_proof/4               % +Lines, +Claim, +Rules, -Verdict
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [last/2, member/2, permutation/2, same_length/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(calculus, [rule/4, rule_label/3]).

/** <module> The proof checker

It reads a proof from the top, and uses nothing but the table of rules.

A proof is a list of line(Number, Depth, Formula, Rule, Citations), where a
citation is a line's number or From-To. An assumption at depth D opens a
subproof there, closing any that was open at that depth or deeper.

The state is the stack of open scopes, innermost first, each a
scope(Depth, Given, Citable, Last): Given holds Number-Formula for its premises
or its assumption, Citable maps the citations that may be made from within it,
and Last is its latest line, or `none` if a subproof came after that.
*/

%!  check_proof(+Lines:list, +Claim, +Rules, -Verdict) is det.
%
%   Claim is sequent(Premises, Conclusion), or `none`. Rules is `basic` or
%   `derived`. Verdict is `correct`, or wrong(Number, Fault) for the first line
%   that is.

check_proof(Lines, Claim, Rules, Verdict) :-
    empty_assoc(Nothing),
    catch(( foldl(checked(Claim, Rules), Lines, 1-[scope(0, [], Nothing, none)], _),
            last(Lines, Last),
            concludes(Last, Claim),
            Verdict = correct
          ),
          wrong(Number, Fault),
          Verdict = wrong(Number, Fault)).

concludes(line(Number, Depth, Formula, Rule, _), Claim) :-
    (   Depth > 0
    ->  throw(wrong(Number, ends_in_subproof))
    ;   Claim-Rule == none-premise
    ->  throw(wrong(Number, only_premises))
    ;   Claim = sequent(_, Conclusion),
        Conclusion \== Formula
    ->  throw(wrong(Number, other_conclusion(Conclusion)))
    ;   true
    ).

checked(Claim, Rules, Line, Number-Scopes0, Next-Scopes) :-
    Line = line(Written, Depth, Formula, Rule, Citations),
    Next is Number + 1,
    catch(( require(Written == Number, misnumbered(Written)),
            require(\+ free_variable(Formula, []), open_formula),
            entered(Rule, Depth, Number, Scopes0, Scopes1),
            justified(Rule, Formula, Citations, Number, Claim-Rules, Scopes1),
            recorded(Rule, Number, Formula, Scopes1, Scopes)
          ),
          fault(Fault),
          throw(wrong(Number, Fault))).

require(Condition, Fault) :-
    (   call(Condition)
    ->  true
    ;   throw(fault(Fault))
    ).

free_variable(var(X), Bound) :-
    !,
    \+ memberchk(X, Bound).
free_variable(Formula, Bound) :-
    binder(Formula, X, Body),
    !,
    free_variable(Body, [X|Bound]).
free_variable(Term, Bound) :-
    compound(Term),
    arg(_, Term, Part),
    free_variable(Part, Bound).

binder(all(X, Body), X, Body).
binder(some(X, Body), X, Body).

		 /*******************************
		 *            SCOPES            *
		 *******************************/

entered(assumption, Depth, Number, Scopes0, [scope(Depth, [], Citable, none)|Scopes]) :-
    !,
    require(Depth > 0, assumption_not_indented),
    Outer is Depth - 1,
    closed_to(Outer, Number, Scopes0, Scopes),
    Scopes = [scope(Reached, _, Citable, _)|_],
    require(Reached =:= Outer, indented_too_far).
entered(_, Depth, Number, Scopes0, Scopes) :-
    closed_to(Depth, Number, Scopes0, Scopes),
    Scopes = [scope(Reached, _, _, _)|_],
    require(Reached =:= Depth, indented_without_assumption).

closed_to(Depth, Number, [Inner, Outer|Scopes0], Scopes) :-
    Inner = scope(Deeper, [From-Assumption], _, Last),
    Deeper > Depth,
    !,
    To is Number - 1,
    Outer = scope(OuterDepth, Given, Citable0, _),
    put_assoc(From-To, Citable0, sub(Assumption, Last), Citable),
    closed_to(Depth, Number, [scope(OuterDepth, Given, Citable, none)|Scopes0], Scopes).
closed_to(_, _, Scopes, Scopes).

recorded(Rule, Number, Formula, [scope(Depth, Given0, Citable0, _)|Outer],
         [scope(Depth, Given, Citable, Last)|Outer]) :-
    put_assoc(Number, Citable0, Formula, Citable),
    (   rule_label(Rule, _, given)
    ->  Given = [Number-Formula|Given0],
        Last = assumed
    ;   Given = Given0,
        Last = Formula
    ).

cited(Number, [scope(_, _, Citable, _)|_], Citation, Item) :-
    (   get_assoc(Citation, Citable, Item)
    ->  require(Item \= sub(_, none), ends_in_subproof(Citation)),
        require(Item \= sub(_, assumed), ends_on_assumption(Citation))
    ;   Citation = _-_
    ->  throw(fault(no_subproof(Citation)))
    ;   Citation >= 1,
        Citation < Number
    ->  throw(fault(closed_line(Citation)))
    ;   throw(fault(not_earlier(Citation)))
    ).

		 /*******************************
		 *             RULES            *
		 *******************************/

justified(premise, Formula, Citations, Number, Claim-_, [scope(Depth, Given, _, _)|_]) :-
    !,
    require(( Depth =:= 0, ( Number =:= 1 ; Given = [Before-_|_], succ(Before, Number) ) ),
            late_premise),
    require(Citations == [], cites_something(premise)),
    require(( Claim = sequent(Premises, _) -> memberchk(Formula, Premises) ; true ),
            not_a_premise).
justified(assumption, _, Citations, _, _, _) :-
    !,
    require(Citations == [], cites_something(assumption)).
justified(unjustified, _, _, _, _, _) :-
    !,
    throw(fault(unjustified)).
justified(Rule, Formula, Citations, Number, _-Rules, Scopes) :-
    require(rule_label(Rule, _, Kind), unknown_rule(Rule)),
    require(memberchk(Kind, [basic, Rules]), derived_rule(Rule)),
    maplist(cited(Number, Scopes), Citations, Items),
    require(( rule(Rule, Needed, _, _), same_length(Needed, Items) ), mismatch(Rule)),
    findall(Outcome,
            ( permutation(Items, Ordered),
              rule(Rule, Ordered, Formula, Proviso),
              outcome(Proviso, Scopes, Outcome)
            ),
            Outcomes),
    (   memberchk(holds, Outcomes)
    ->  true
    ;   Outcomes = [Fault|_]
    ->  throw(fault(Fault))
    ;   throw(fault(mismatch(Rule)))
    ).

outcome(none, _, holds).
outcome(instance(X, Body, Instance), _, Outcome) :-
    (   instance(X, _, Body, Instance)
    ->  Outcome = holds
    ;   Outcome = not_an_instance(X, Body, Instance)
    ).
outcome(arbitrary(X, Body, Instance, Others), Scopes, Outcome) :-
    (   instance(X, Term, Body, Instance)
    ->  arbitrariness(Term, Others, Scopes, Outcome)
    ;   Outcome = not_an_instance(X, Body, Instance)
    ).
outcome(replaced(Old, New, Before, After), _, Outcome) :-
    (   replaced(Old, New, Before, After)
    ->  Outcome = holds
    ;   Outcome = not_replaced(Before)
    ).

arbitrariness(Term, Others, Scopes, Outcome) :-
    (   var(Term)                       % The quantifier binds nothing.
    ->  Outcome = holds
    ;   Term \= fn(_, [])
    ->  Outcome = not_a_name(Term)
    ;   member(Formula, Others),
        sub_term(Term, Formula)
    ->  Outcome = name_remains(Term, Formula)
    ;   member(scope(_, Given, _, _), Scopes),
        member(Number-Formula, Given),
        sub_term(Term, Formula)
    ->  Outcome = name_assumed(Term, Number)
    ;   Outcome = holds
    ).

%   instance(+X, ?Term, +General, +Particular): a Term that held a variable
%   would have been captured.

instance(X, Term, var(X), Particular) :-
    !,
    Term = Particular,
    \+ sub_term(var(_), Term).
instance(X, _, General, Particular) :-
    binder(General, X, _),
    !,
    General == Particular.
instance(X, Term, General, Particular) :-
    alike(instance(X, Term), General, Particular).

replaced(Old, New, Old, New) :-
    !.
replaced(Old, New, Before, After) :-
    alike(replaced(Old, New), Before, After).

alike(Relation, Left, Right) :-
    (   compound(Left)
    ->  compound(Right),
        compound_name_arguments(Left, Name, Lefts),
        compound_name_arguments(Right, Name, Rights),
        maplist(Relation, Lefts, Rights)
    ;   Left == Right
    ).
