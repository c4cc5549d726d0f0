"""Property tests: generated programs must mean the same under any ranking."""
