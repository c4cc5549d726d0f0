name(creek).
title('A profile-guided optimiser and a natural-deduction prover, steered by networks').
version('0.1.0').
keywords([optimisation, metainterpreter, 'natural deduction']).
