"""Many games of Duell, in NumPy where the bots allow it."""
