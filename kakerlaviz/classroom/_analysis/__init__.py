"""A class's answers to a Duell turn, scored and reported. No network."""
