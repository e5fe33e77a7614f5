"""The coach, and measures of how well a bot plays."""
