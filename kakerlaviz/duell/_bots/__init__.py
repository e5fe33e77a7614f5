"""Duell's computer players."""
