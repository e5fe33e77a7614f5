"""Optimal play: for one player alone, and for two against each other."""
