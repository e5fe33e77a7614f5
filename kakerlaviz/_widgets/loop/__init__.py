"""Kakerlaloop's own screens: the explorer, its tabs, and the board editor."""
