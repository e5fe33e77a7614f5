"""One Duell turn as a zero-sum matrix game."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz import duell
from kakerlaviz._core.checks import quoted
from kakerlaviz.duell._rules.arguments import read_queen, read_roaches, read_rules
from kakerlaviz.duell._rules.model import DuellRules

Payoff = Literal["wins", "steps"]

_FINEST = 10**9  # OpenSpiel reads each part of a fraction as a 32-bit number


class TurnSetup(NamedTuple):
    rules: DuellRules
    roaches: tuple[int, ...]
    queen: str | None
    cells: list[list[Fraction]]
    """The guesser's payoff, by flip order and the reds' rows."""


def read_turn(
    rules: DuellRules, roaches: Sequence[int] | None, queen: str | None, payoff: Payoff
) -> TurnSetup:
    rules = read_rules(rules)
    position = read_roaches(rules, roaches)
    if payoff == "steps":
        cells = [list(row) for row in duell.solve_turn(rules, queen, position).matrix]
        return TurnSetup(rules, position, read_queen(rules, queen), cells)
    if payoff != "wins":
        raise ValueError(f"payoff must be 'wins' or 'steps', not {quoted(payoff)}.")
    best = duell.solve(rules).at(position, queen)
    cells = [[Fraction(cell).limit_denominator(_FINEST) for cell in row] for row in best.matrix]
    return TurnSetup(rules, position, best.crown, cells)


def turn_matrix(
    rules: DuellRules,
    roaches: Sequence[int] | None = None,
    queen: str | None = None,
    payoff: Payoff = "wins",
) -> NDArray[np.float64]:
    """Flip orders by places for the reds, both in alphabetical order: 24 by 4 with the box's tiles.

    The guesser maximises.
    With "wins" a cell is the guesser's chance to win the game, given perfect play afterwards, and
    `queen=None` is the deceiver's best crown. With "steps" it is the guesser's net steps.
    """
    return np.array(read_turn(rules, roaches, queen, payoff).cells, dtype=float)
