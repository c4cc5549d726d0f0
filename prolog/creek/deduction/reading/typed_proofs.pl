:- module(creek_typed_proofs,
          [ typed_proofs/3,             % +Text, +Source, -Proofs
            assembled_proof/3,          % +Claim, +Rows, -Proof
            read_row/5,                 % +Text, +Place, :Reader, ?Line, -Row
            content_lines/2,            % +Text, -Lines
            verdict_wording/2           % ?Status, ?Wording
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, foldl/4, foldl/6, maplist/3, maplist/5]).
:- use_module(library(lists), [append/3, member/2, nth1/3, same_length/2, subtract/3]).
:- use_module('../formulas', [fits/1]).
:- use_module(justifications, [justification/3]).
:- use_module(names, [resolve_names/2]).
:- use_module(sequents, [has_turnstile/1, pointing_at/3, written_formula/2, written_sequent/3]).
:- use_module(tokens, [blank_code/1, blanks//0, number//1]).

/** <module> Fitch proofs as people type them, and as CREEK prints them

A line has an optional number, bars or indentation, a formula and a
justification. A line that holds a sequent starts a proof, and says what it is
meant to prove.
*/

:- meta_predicate read_row(+, +, 0, ?, -).

%!  typed_proofs(+Text, +Source, -Proofs:list) is det.
%
%   Each of Proofs is as assembled_proof/3 gives it. Source names Text in messages.

typed_proofs(Text, Source, Proofs) :-
    content_lines(Text, Lines),
    exclude(is_ruling, Lines, Written),
    proofs(Written, Source, Proofs).

%!  content_lines(+Text, -Lines:list(pair)) is det.
%
%   Lines holds Number-Line for the lines of Text, without comments or blank ones.

content_lines(Text, Lines) :-
    atomic_list_concat(All, '\n', Text),        % split_string/4 would split at a NUL too.
    findall(Number-Line,
            ( nth1(Number, All, Whole),
              string_codes(Whole, Codes),
              uncommented(Codes, outside, Kept),
              \+ phrase(blanks, Kept),
              subtract(Kept, `\r\uFEFF`, Shown),
              string_codes(Line, Shown)
            ),
            Lines).

uncommented([], _, []).
uncommented([Code|Codes], State, Kept) :-
    (   State == outside,
        memberchk(Code, `#%`)
    ->  Kept = []
    ;   Kept = [Code|More],
        (   memberchk(State-Code-Next, [outside-0'"-inside, inside-0'"-outside, inside-0'\\-escape])
        ->  true
        ;   State == escape
        ->  Next = inside
        ;   Next = State
        ),
        uncommented(Codes, Next, More)
    ).

is_ruling(_-Line) :-
    string_codes(Line, Codes),
    forall(member(Code, Codes), ( blank_code(Code) ; memberchk(Code, `|│┃├┣└┌─━—–-_+=`) )).

%!  verdict_wording(?Status, ?Wording) is nondet.
%
%   What `creek prove` prints in place of a proof. The reader passes over it.

verdict_wording(countersatisfiable, "Not valid. A countermodel:").
verdict_wording(unknown, "Unknown: no proof and no countermodel was found within the limits.").

proofs([], _, []).
proofs([First|Lines0], Source, Proofs) :-
    (   is_claim(First)
    ->  First = Number-Text,
        pointing_at(Text, Source:Number, written_sequent(Text, Premises, Conclusion)),
        Claim = claim(Source:Number, Premises, Conclusion),
        Lines = Lines0
    ;   Claim = none,
        Lines = [First|Lines0]
    ),
    until_claim(Lines, Own, Later),
    (   Own = [_-Wording|_],
        verdict_wording(_, Wording)
    ->  Proofs = More
    ;   rows(Own, Source, Rows),
        assembled_proof(Claim, Rows, Proof),
        Proofs = [Proof|More]
    ),
    proofs(Later, Source, More).

is_claim(_-Text) :-
    has_turnstile(Text),
    \+ ( split_justification(Text, _, _, [_|_]) ),
    \+ ( string_codes(Text, Codes), phrase(( blanks, number(_) ), Codes, _) ).

until_claim([], [], []).
until_claim([Line|Lines], Own, Later) :-
    (   is_claim(Line)
    ->  Own = [],
        Later = [Line|Lines]
    ;   Own = [Line|More],
        until_claim(Lines, More, Later)
    ).

%!  assembled_proof(+Claim, +Rows:list, -Proof) is det.
%
%   Rows holds Place-line(Number, Depth, Written, Rule, Citations), or
%   Place-unreadable(Problem). Claim is `none` or claim(Place, Premises,
%   Conclusion). Proof is proof(Sequent, Lines, Rest): Lines are the readable
%   ones from the top, and Rest is `complete` or unreadable(Problem).

assembled_proof(Claim, Rows, proof(Sequent, Lines, Rest)) :-
    (   append(Readable, [_-unreadable(Problem)|_], Rows)
    ->  Rest = unreadable(Problem)
    ;   Readable = Rows,
        Rest = complete
    ),
    maplist(row_formula, Readable, Placed, Lines, Formulas),
    (   Claim = claim(Place, Given, Wanted)
    ->  findall(Place-Written, member(Written, [Wanted|Given]), Claimed),
        same_length(Given, Premises),
        append(Claimed, Placed, All),
        append([Conclusion|Premises], Formulas, Resolved),
        Sequent = sequent(Premises, Conclusion)
    ;   All = Placed,
        Resolved = Formulas,
        Sequent = none
    ),
    resolve_names(All, Resolved).

%!  read_row(+Text, +Place, :Reader, ?Line, -Row) is det.
%
%   Reader parses Text into Line, which is the Row unless it cannot be read.

read_row(Text, Place, Reader, Line, Row) :-
    catch(( call(Reader),
            arg(3, Line, Written),
            (   fits(Written)
            ->  Row = Line
            ;   Row = unreadable(too_large(Place))
            )
          ),
          at(Column, Problem),
          Row = unreadable(formula_syntax(Place, Text, Column, Problem))).

row_formula(Place-line(Number, Depth, Written, Rule, Citations), Place-Written,
            line(Number, Depth, Formula, Rule, Citations), Formula).

		 /*******************************
		 *             LINES            *
		 *******************************/

rows(Lines, Source, Rows) :-
    maplist(margin, Lines, Margins),
    nesting(Margins, Nesting),
    foldl(row(Source), Lines, Margins, Rows, at(1, Nesting, start), _).

%   The main proof may have a bar of its own.

nesting(Margins, Nesting) :-
    (   member(margin(_, Bars, _, _), Margins),
        Bars > 0
    ->  aggregate_all(min(Count), member(margin(_, Count, _, _), Margins), Fewest),
        Base is min(Fewest, 1),
        Nesting = bars(Base)
    ;   aggregate_all(min(Column), member(margin(_, _, Column, _), Margins), Leftmost)
    ->  Nesting = columns([Leftmost])
    ;   Nesting = columns([])
    ).

%   margin(+Line, -Margin): the number, the bars and the column before the formula.

margin(_-Text, margin(Number, Bars, Column, Start)) :-
    string_codes(Text, Codes),
    once(phrase(( bars(0, Before), line_number(Number), bars(Before, Bars) ), Codes, Rest)),
    once(append(Margin, Rest, Codes)),
    length(Margin, Start),
    foldl(advance, Margin, 0, Column).

advance(Code, Column0, Column) :-
    (   Code == 0'\t
    ->  Column is (Column0 \/ 7) + 1
    ;   Column is Column0 + 1
    ).

bars(Count0, Count) -->
    blanks,
    (   [Code],
        { memberchk(Code, `|│┃`) }
    ->  { Count1 is Count0 + 1 },
        bars(Count1, Count)
    ;   { Count = Count0 }
    ).

line_number(Number) --> "(", number(Number), ")".
line_number(Number) --> number(Number), ( "." ; ")" ; ":" ; [] ).
line_number(_) --> [].

row(Source, Line-Text, margin(Number, Bars, Column, Start), (Source:Line)-Row,
    at(Position, Nesting0, Previous), at(Next, Nesting, Depth-Rule)) :-
    Next is Position + 1,
    ignore(Number = Position),
    read_row(Text, Source:Line, content(Text, Start, Written, Stated, Citations),
             line(Number, Depth, Written, Rule, Citations), Row),
    ignore(Stated = unjustified),
    depth(Nesting0, Bars, Column, Nesting, Depth),
    implied_rule(Stated, Depth, Previous, Rule).

%   Numbers of unequal width may shift a formula by one column.

depth(bars(Base), Bars, _, bars(Base), Depth) :-
    Depth is max(0, Bars - Base).
depth(columns(Open0), _, Column, columns(Open), Depth) :-
    exclude(<(Column + 1), Open0, Kept),
    (   Kept = [Nearest|_],
        Column =< Nearest + 1
    ->  Open = Kept
    ;   Open = [Column|Kept]
    ),
    length(Open, Levels),
    Depth is Levels - 1.

%   Books leave premises and assumptions unmarked, or mark both alike.

implied_rule(Stated, Depth, Previous, Rule) :-
    (   memberchk(Stated, [unjustified, hypothesis]),
        Depth =:= 0,
        memberchk(Previous, [start, 0-premise])
    ->  Rule = premise
    ;   (   Stated == hypothesis
        ;   Stated == unjustified,
            ( Previous = Above-_ -> Depth > Above ; true )
        )
    ->  Rule = assumption
    ;   Rule = Stated
    ).

%   The formula is the shortest that leaves a justification. It keeps its
%   columns, so that a complaint can point into the line.

content(Text, Start, Written, Rule, Citations) :-
    sub_string(Text, Start, _, 0, Rest),
    format(string(Padded), '~*c~s', [Start, 0' , Rest]),
    (   split_justification(Padded, Formula, Rule, Citations),
        catch(written_formula(Formula, Written), at(_, _), fail)
    ->  true
    ;   catch(written_formula(Padded, Written), at(_, _), fail)
    ->  Rule = unjustified,
        Citations = []
    ;   split_justification(Padded, Formula, _, _)
    ->  written_formula(Formula, Written)
    ;   written_formula(Padded, Written)
    ).

split_justification(Text, Formula, Rule, Citations) :-
    string_length(Text, Length),
    Earliest is max(1, Length - 80),
    between(Earliest, Length, Position),
    string_code(Position, Text, Code),
    ( blank_code(Code) ; memberchk(Code, `:;`) ),
    sub_string(Text, Position, _, 0, Justification),
    justification(Justification, Rule, Citations),
    Before is Position - 1,
    sub_string(Text, 0, Before, _, Formula).
