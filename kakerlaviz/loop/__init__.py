"""Kakerlaloop, the dice race: its board, its three rule sets, its odds and its bots."""

from kakerlaviz.loop._board import Board, Path
from kakerlaviz.loop._model import Action, Duel, Intro

__all__ = ["Action", "Board", "Duel", "Intro", "Path"]
