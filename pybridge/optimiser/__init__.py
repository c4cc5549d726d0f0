"""Training, comparing and optimising: the jobs that run a user's Prolog program."""
