"""Optimal play, by value iteration for one player alone."""
