"""The optimiser against the written order, an expert order and two peer methods."""
