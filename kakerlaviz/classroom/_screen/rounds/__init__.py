"""The Everyone and Results pages: one kind of round, with several kinds of question."""
