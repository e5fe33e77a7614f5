"""Duell's own screens: the explorer and its tabs."""
