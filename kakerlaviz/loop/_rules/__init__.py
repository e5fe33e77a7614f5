"""Kakerlaloop's rules. Start here: `rulebook` has them in words, and `engine` as pure functions."""
