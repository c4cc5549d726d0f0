"""The experiment of Ultsch et al., on the example programs."""
