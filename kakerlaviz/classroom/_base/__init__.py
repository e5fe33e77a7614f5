"""What all of the classroom shares: its limits, and what a phone shows and says."""
