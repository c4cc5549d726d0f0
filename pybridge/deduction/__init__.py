"""The natural-deduction prover's Python side: its API, its SAT solver and its evolution."""
