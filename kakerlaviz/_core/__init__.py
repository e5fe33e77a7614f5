"""What every game shares: the protocol, lessons, numbers and files. Knows neither game."""
