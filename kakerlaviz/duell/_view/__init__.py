"""How Duell looks and reads: its picture and its sentences."""
