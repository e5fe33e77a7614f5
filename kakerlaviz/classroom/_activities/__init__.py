"""What a class does together, one file an activity."""
