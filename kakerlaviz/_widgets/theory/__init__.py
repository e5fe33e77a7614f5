"""The editor and the explorer of a game given as a table."""
