"""`read_choices`: a class's answers from a CSV or xlsx file. Start at `reader`."""
