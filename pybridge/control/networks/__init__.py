"""The three networks of Ultsch et al. Only fitting needs more than numpy."""
