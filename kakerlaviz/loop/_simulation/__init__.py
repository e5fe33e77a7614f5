"""Many games of Kakerlaloop, in NumPy where the bots allow it."""
