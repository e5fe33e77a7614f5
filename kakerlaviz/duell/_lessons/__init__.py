"""Duell's lessons, as scripts for the engine."""
