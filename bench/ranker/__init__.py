"""Training the shipped ranker on generated programs."""
