"""Fictitious play: answer everything that the opponent has done so far."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from kakerlaviz.theory._learning import Learning, record
from kakerlaviz.theory._payoffs import Floats, Payoffs


def fictitious_play(payoffs: Payoffs, steps: int = 1000) -> Learning:
    """At each step both players make the first best reply to the other's average so far."""
    return record(_play, payoffs, steps)


def _play(game: Floats) -> Iterator[tuple[Floats, Floats]]:
    height, width = game.shape
    won, conceded = np.zeros(height), np.zeros(width)  # had that one choice been made every time
    while True:
        row, column = won.argmax(), conceded.argmin()
        yield 1.0 * (np.arange(height) == row), 1.0 * (np.arange(width) == column)
        won += game[:, column]
        conceded += game[row]
