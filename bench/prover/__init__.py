"""The prover beside nd-prover, and the network beside the baseline rankings."""
