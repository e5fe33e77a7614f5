"""Kakerlaloop's lessons, as scripts for the engine."""
