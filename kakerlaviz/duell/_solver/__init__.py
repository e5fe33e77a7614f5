"""Optimal play, by value iteration over matrix games."""
