"""The back-chaining prover of Desai and Miikkulainen: one evolved network an axiom set."""
