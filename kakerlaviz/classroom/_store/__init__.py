"""The class's file, its records, and the roster that they build."""
