:- module(creek_rendering,
          [ rendered/3                  % +Result, +Medium, -Text
          ]).
:- set_module(base(system)).
:- autoload(latex, [result_latex/2]).
:- use_module(results, [result_text/3]).

/** <module> A result in the medium that was asked for
*/

%!  rendered(+Result, +Medium, -Text:string) is det.
%
%   Medium is `unicode`, `ascii` or `latex`.

rendered(Result, Medium, Text) :-
    (   Medium == latex
    ->  result_latex(Result, Text)
    ;   result_text(Result, Medium, Text)
    ).
