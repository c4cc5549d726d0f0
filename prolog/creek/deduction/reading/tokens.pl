:- module(creek_tokens,
          [ tokens/2,                   % +Text, -Tokens
            leading_symbol//1,          % -Token
            blank_code/1,               % +Code
            blanks//0,
            number//1,                  % -Number
            plain_name/1,               % +Name
            variable_prefix/3,          % +Word, -Variable, -Predicate
            quoted_codes//2             % +Quote, -Codes
          ]).
:- encoding(utf8).
:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).

/** <module> The words and symbols of formulas, as textbooks spell them
*/

%   spellings(?Token, ?Spellings)

spellings(not,       [¬, ~, ∼, ˜, -, −, !, not, 'NOT', '\\neg', '\\lnot', '\\sim']).
spellings(and,       [∧, &, &&, /\, ^, ·, •, ⋅, and, 'AND', '\\land', '\\wedge']).
spellings(or,        [∨, '|', '||', \/, or, 'OR', '\\lor', '\\vee']).
spellings(imp,       [→, ⟶, ⇒, ⊃, ->, -->, =>, ==>, >, implies,
                      '\\to', '\\rightarrow', '\\supset']).
spellings(iff,       [↔, ⟷, ⇔, ≡, <->, <-->, <=>, <>, iff, 'IFF', '\\leftrightarrow', '\\equiv']).
spellings(all,       [∀, @, forall, all, '\\forall']).
spellings(some,      [∃, exists, some, '\\exists']).
spellings(bot,       [⊥, '_|_', false, bot, '\\bot']).
spellings(top,       [⊤, true, '\\top']).
spellings(eq,        [=]).
spellings(neq,       [≠, '!=', \=, /=, '\\neq']).
spellings(turnstile, [⊢, ⊨, ∴, '|-', '|=', ':.', /, therefore, '\\vdash', '\\therefore']).
spellings(comma,     [',', ;]).
spellings(dot,       ['.']).
spellings(colon,     [:]).
spellings(open(round),   ['(']).
spellings(close(round),  [')']).
spellings(open(square),  ['[']).
spellings(close(square), [']']).
spellings(open(curly),   ['{']).
spellings(close(curly),  ['}']).

word_code(Code) :-
    Code =\= 0'·,
    (   code_type(Code, prolog_identifier_continue)
    ->  true
    ;   between(0'₀, 0'₉, Code)
    ).

%   indexed_sign(?First, ?Rest, ?Token) and keyword(?Word, ?Token) index the table,
%   with longer signs first.

term_expansion(indexed_spellings, Clauses) :-
    findall(Length-Clause,
            ( spellings(Token, Spellings),
              member(Spelling, Spellings),
              atom_codes(Spelling, [First|Rest]),
              length(Rest, Length),
              (   code_type(First, csymf), First < 128, First =\= 0'_
              ->  Clause = keyword(Spelling, Token)
              ;   Clause = indexed_sign(First, Rest, Token)
              )
            ),
            Pairs),
    sort(1, @>=, Pairs, Sorted),
    findall(Clause,
            ( member(Clause, [indexed_sign(_, _, _), keyword(_, _)]), member(_-Clause, Sorted) ),
            Clauses).

indexed_spellings.

%!  tokens(+Text, -Tokens:list(pair)) is det.
%
%   Tokens are Token-Column, ended by `end`. A name is word(Name) or
%   quoted(Name).
%
%   @throws at(Column, Problem)

tokens(Text, Tokens) :-
    string_codes(Text, Codes),
    tokens(Codes, 1, Tokens).

tokens([], Column, [end-Column]).
tokens([Code|Codes], Column, Tokens) :-
    (   blank_code(Code)
    ->  Rest = Codes,
        Tokens = More
    ;   lexeme(Found, [Code|Codes], Rest)
    ->  located(Found, Column, Tokens, More)
    ;   Code == 0'"
    ->  throw(at(Column, open_quote))
    ;   throw(at(Column, strange_character(Code)))
    ),
    advanced([Code|Codes], Rest, Column, Next),
    tokens(Rest, Next, More).

located([], _, Tokens, Tokens).
located([Token|Found], Column, [Token-Column|Tokens], More) :-
    located(Found, Column, Tokens, More).

advanced(Codes, Rest, Column0, Column) :-
    (   same_term(Codes, Rest)
    ->  Column = Column0
    ;   Codes = [_|Later],
        Column1 is Column0 + 1,
        advanced(Later, Rest, Column1, Column)
    ).

%!  blank_code(+Code) is semidet.
%
%   Spaces of every width, whatever the locale.

blank_code(Code) :-
    (   Code =< 32
    ->  code_type(Code, space)
    ;   Code >= 0xA0,
        (   between(0x2000, 0x200B, Code)
        ->  true
        ;   memberchk(Code, [0xA0, 0x202F, 0x3000, 0xFEFF])
        )
    ).

%!  blanks// is det.

blanks --> [Code], { blank_code(Code) }, !, blanks.
blanks --> [].

%!  number(-Number)// is semidet.

number(Number) -->
    digits([Digit|Digits]),
    { number_codes(Number, [Digit|Digits]) }.

%!  leading_symbol(-Token)// is nondet.
%
%   Any spelling of Token, even at the start of a longer word, as in `andI`.

leading_symbol(Token) -->
    sign(Token).
leading_symbol(Token, Codes, Rest) :-
    keyword(Word, Token),
    atom_codes(Word, Letters),
    append(Letters, Rest, Codes).

sign(Token, [First|Codes], Rest) :-
    indexed_sign(First, Others, Token),
    append(Others, Rest, Codes).

lexeme([Token]) -->
    sign(Token),
    !.
lexeme([quoted(Name)]) -->
    "\"",
    !,
    quoted_codes(0'", Codes),
    { atom_codes(Name, Codes) }.
lexeme(Tokens) -->
    [First],
    { word_code(First) },
    word_codes(Others),
    following(Next),
    { word_tokens([First|Others], Next, Tokens) }.

following(Rest, Rest, Rest).

word_codes([Code|Codes]) -->
    [Code],
    { word_code(Code) ; Code == 0'\' ; Code == 0'′ },
    !,
    word_codes(Codes).
word_codes([]) -->
    [].

%!  quoted_codes(+Quote, -Codes)// is semidet.
%
%   The rest of a quoted name, in which a backslash protects what follows it.

quoted_codes(Quote, []) -->
    [Quote],
    !.
quoted_codes(Quote, [Code|Codes]) -->
    (   "\\"
    ->  [Code]
    ;   [Code]
    ),
    { Code >= 32 },
    quoted_codes(Quote, Codes).

%   Typed without spaces, `PvQ` and `AxEyRxy` are several tokens.

word_tokens(Codes, _, [Token]) :-
    atom_codes(Word, Codes),
    keyword(Word, Token),
    !.
word_tokens(Codes, _, Tokens) :-
    Tokens = [_, _|_],
    phrase(letters_joined_by_v(Tokens), Codes),
    !.
word_tokens(Codes, Next, [Quantifier, word(Variable)|Tokens]) :-
    phrase(lettered_quantifier(Quantifier, Variable), Codes, Rest),
    quantifier_scope(Rest, Next, Tokens),
    !.
word_tokens(Codes, _, [word(Word)]) :-
    atom_codes(Word, Codes).

letters_joined_by_v([word(Letter)|Tokens]) -->
    numbered_letter(sentence_letter, Letter),
    (   "v"
    ->  { Tokens = [or|More] },
        letters_joined_by_v(More)
    ;   { Tokens = [] }
    ).

sentence_letter(Code) :-
    (   between(0'A, 0'Z, Code)
    ->  true
    ;   between(0'p, 0's, Code)
    ).

lettered_quantifier(Quantifier, Variable) -->
    [Code],
    { memberchk(Code-Quantifier, [0'A-all, 0'E-some]) },
    numbered_letter(between(0'u, 0'z), Variable).

numbered_letter(Test, Name) -->
    [Letter],
    { call(Test, Letter) },
    digits(Digits),
    { atom_codes(Name, [Letter|Digits]) }.

digits(Digits) -->
    (   [Digit],
        { between(0'0, 0'9, Digit) }
    ->  { Digits = [Digit|More] },
        digits(More)
    ;   { Digits = [] }
    ).

%   `Ax` alone is also the predicate A of x, so a formula has to follow it.

quantifier_scope([], Next, []) :-
    phrase(formula_start, Next, _).
quantifier_scope([Capital|Codes], Next, Tokens) :-
    between(0'A, 0'Z, Capital),
    word_tokens([Capital|Codes], Next, Tokens),
    (   Tokens = [_, _|_]
    ->  true
    ;   Next = [0'(|_]
    ->  true
    ;   length(Codes, Length),          % As in AxFa and AxRxy, but not in ExWife.
        (   Length =< 1
        ->  true
        ;   Length =< 4,
            once(( member(Code, Codes), between(0'u, 0'z, Code) ))
        )
    ).

formula_start -->
    blanks,
    lexeme([Token|_]),
    { Token \== word(v),
      memberchk(Token, [not, all, some, open(_), word(_), quoted(_)])
    }.

%!  variable_prefix(+Word, -Variable, -Predicate) is semidet.
%
%   Word is a small letter, perhaps numbered, that runs into a capital.

variable_prefix(Word, Variable, Predicate) :-
    atom_codes(Word, Codes),
    phrase(numbered_letter(between(0'a, 0'z), Variable), Codes, [Capital|Rest]),
    between(0'A, 0'Z, Capital),
    atom_codes(Predicate, [Capital|Rest]).

%!  plain_name(+Name) is semidet.
%
%   Name reads back as itself without quotation marks.

plain_name(Name) :-
    atom_codes(Name, Codes),
    append(Codes, `(`, Applied),
    lexeme(Tokens, Applied, Rest),
    Tokens-Rest == [word(Name)]-`(`.
