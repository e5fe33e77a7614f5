"""The kinds of question, and a class's answers to them, scored and reported. No network."""
