:- use_module('../../prolog/creek/emit/last_call').

h(1, 1).
h(2, 0).

:- begin_tests(last_call).

test(a_repeated_variable_stays_one, Count == 1) :-
    safe_last_call((repeats(_) :- \+ \+ h(X, _), h(X, X)), Clause),
    format(string(Text), ':- style_check(-singleton). ~k.', [Clause]),
    open_string(Text, In),
    load_files(user:repeats, [stream(In)]),
    aggregate_all(count, user:repeats(_), Count).

:- end_tests(last_call).
