"""Kakerlaloop's computer players."""
