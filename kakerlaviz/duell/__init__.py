"""Kakerlaken Duell, the bluffing game: its two rule sets, its odds and its bots."""

from kakerlaviz.duell import bots
from kakerlaviz.duell._model import Basic, Queen
from kakerlaviz.duell._odds import best_orders, turn_odds

__all__ = ["Basic", "Queen", "best_orders", "bots", "turn_odds"]
