"""The notebooks' bets and exercises, by topic."""
