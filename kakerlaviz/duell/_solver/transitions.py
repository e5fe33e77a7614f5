"""Every way a turn can go, from any position, as arrays built from the engine's own play.

A turn's ending is settled by the red's row and the set of greens turned before it: 32 endings.
Its steps are the same everywhere until somebody wins, so the engine plays each ending once.
Positions are steps toward the guesser, and rows are numbered from 0.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from math import fsum
from typing import NamedTuple

import numpy as np

from kakerlaviz.duell._odds import play_turn
from kakerlaviz.duell._rules.arguments import ORDERS
from kakerlaviz.duell._rules.model import MAX_REACH, MIDDLE, ROWS, Basic, DuellRules, Queen, State
from kakerlaviz.theory._payoffs import Floats, Ints


def _ending(order: str, red: str) -> tuple[str, str]:
    return "".join(sorted(order[: order.index(red)])), red


_ENDINGS = sorted({_ending(order, red) for order in ORDERS for red in ROWS})

ORDER_ROWS = np.array([[ROWS.index(row) for row in order] for order in ORDERS])
ENDING = np.array([[_ENDINGS.index(_ending(order, red)) for red in ROWS] for order in ORDERS])
"""By order and red row."""
RED = np.array([ROWS.index(red) for _, red in _ENDINGS])
"""By ending."""
LEADS_TO = np.eye(len(_ENDINGS))[ENDING].sum(axis=1)
"""By order and ending: 1 if the order ends that way when the red is in that ending's row."""

GUESSER_WON, DECEIVER_WON = -2, -1  # in place of a next position's number


class Policy(NamedTuple):
    """How a player without memory plays."""

    hides: Floats  # by position, crown and red row
    orders: Floats  # by position, the opponent's crown and order


def crowns(rules: DuellRules) -> tuple[str | None, ...]:
    return ROWS if isinstance(rules, Queen) else (None,)


@cache
def _steps(queen: str | None) -> Ints:
    """By ending and row, on a board so long that nobody wins."""
    rules, middle = (Queen if queen else Basic)(MAX_REACH), (0,) * len(ROWS)
    return np.array(
        [play_turn(rules, middle, red, queen, greens + red).steps for greens, red in _ENDINGS]
    )


@cache
def green_steps(queen: str | None) -> dict[str, int]:
    """How far a green tile moves each row's cockroach."""
    return dict(zip(ROWS, _steps(queen).max(axis=0).tolist(), strict=True))


def turn_start(view: State) -> tuple[int, ...]:
    """The position before this turn's greens were turned."""
    moved, now = green_steps(view.queen), view.toward(view.guesser)
    return tuple(at - moved[row] * (row in view.greens) for row, at in zip(ROWS, now, strict=True))


def next_flips(orders: Iterable[float], greens: str) -> dict[str, float]:
    """The weight that a mix of orders gives each next flip. Rows with none are left out.

    A position does not record which green came first, and no ending depends on it.
    """
    shares: dict[str, list[float]] = {}
    for order, chance in zip(ORDERS, orders, strict=True):
        if chance and set(order[: len(greens)]) == set(greens):
            shares.setdefault(order[len(greens)], []).append(chance)
    return {row: fsum(parts) for row, parts in shares.items()}  # so that equals stay equal


def all_positions(rules: DuellRules) -> Ints:
    """Every position in which nobody has won, in the order of their numbers."""
    squares = (2 * rules.reach - 1,) * len(ROWS)
    return np.indices(squares).reshape(len(ROWS), -1).T - (rules.reach - 1)


def number(rules: DuellRules, positions: Ints) -> Ints:
    place_values = (2 * rules.reach - 1) ** np.arange(len(ROWS))[::-1]
    return np.asarray((positions + rules.reach - 1) @ place_values)


def middle(rules: DuellRules) -> int:
    """The number of the position in which a game starts."""
    return int(number(rules, np.array(MIDDLE)))


def successors(rules: DuellRules, positions: Ints, queen: str | None) -> Ints:
    """By position and ending: who won, or the next position's number, as its guesser sees it."""
    after = positions.T[:, :, None] + _steps(queen).T[:, None, :]
    following = number(rules, -np.moveaxis(after, 0, -1))
    following[after.min(axis=0) <= -rules.reach] = DECEIVER_WON
    following[after.max(axis=0) >= rules.reach] = GUESSER_WON  # greens come before the red
    return following


def all_successors(rules: DuellRules) -> Ints:
    """(positions, crowns, endings): `successors` of every position under every crown."""
    positions = all_positions(rules)
    return np.stack([successors(rules, positions, each) for each in crowns(rules)], axis=1)


def payoffs(values: Floats, following: Ints) -> Floats:
    """The guesser's chance by ending, given the next guesser's chance in each position."""
    return np.append(1 - values, (1.0, 0.0)).take(following)


def ending_chances(hides: Floats, orders: Floats) -> Floats:
    return np.asarray((orders @ LEADS_TO) * hides[..., RED])
