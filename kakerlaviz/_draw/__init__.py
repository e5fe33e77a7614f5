"""Pictures as data, and the artwork that both games share. Knows neither game."""
