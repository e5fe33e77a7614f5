"""How Kakerlaloop looks and reads: its picture and its sentences."""
