"""A game being played: the catalog of games, `Match`, saved games, and live tables."""
