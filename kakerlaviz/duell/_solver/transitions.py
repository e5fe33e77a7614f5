"""Every way a turn can go, from any position, as arrays built from the engine's own play.

A turn's ending is settled by the red's row and the set of greens turned before it: 32 endings.
The engine plays each ending once, and its steps then serve for every position and row.
Positions are steps toward the guesser, and rows are numbered from 0.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import fsum
from random import Random
from typing import NamedTuple

import numpy as np

from kakerlaviz._core.language import _
from kakerlaviz.duell._odds import play_turn
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.arguments import ORDERS
from kakerlaviz.duell._rules.model import (
    MAX_REACH,
    MIDDLE,
    ROWS,
    Basic,
    DuellRules,
    Flip,
    Hide,
    Queen,
    State,
)
from kakerlaviz.theory._payoffs import Floats, Ints


def _ending(order: str, red: str) -> tuple[str, str]:
    return "".join(sorted(order[: order.index(red)])), red


_ENDINGS = sorted({_ending(order, red) for order in ORDERS for red in ROWS})

ORDER_ROWS = np.array([[ROWS.index(row) for row in order] for order in ORDERS])
ENDING = np.array([[_ENDINGS.index(_ending(order, red)) for red in ROWS] for order in ORDERS])
"""(orders, red rows): the number of the ending."""
RED = np.array([ROWS.index(red) for _, red in _ENDINGS])
"""(endings,): the red's row."""
LEADS_TO = np.eye(len(_ENDINGS))[ENDING].sum(axis=1)
"""(orders, endings): 1 if the order ends that way when the red is in that ending's row."""

GUESSER_WON, DECEIVER_WON = -2, -1  # in place of a next position's number
_TRIAL_TURNS = 10_000  # in which a variant's engine must agree with its table


class UnevenRules(ValueError):
    """No one table of steps describes the rule set."""


class Policy(NamedTuple):
    """How a player without memory plays."""

    hides: Floats  # (positions, crowns, red rows): each position's chances sum to 1
    orders: Floats  # (positions, the opponent's crowns, orders): each crown's sum to 1


def crowns(rules: DuellRules) -> tuple[str | None, ...]:
    return ROWS if isinstance(rules, Queen) else (None,)


@lru_cache(maxsize=64)
def turn_steps(rules: DuellRules) -> dict[str | None, Ints]:
    """For each crown, (endings, rows): the steps on a board so long that nobody wins."""
    long = replace(rules, reach=MAX_REACH)
    steps = {
        queen: np.array([play_turn(long, MIDDLE, red, queen, g + red).steps for g, red in _ENDINGS])
        for queen in crowns(rules)
    }
    if type(rules) not in (Basic, Queen) and not describes(rules, steps):  # tests check those two
        raise UnevenRules(
            _(
                "{rules} can only be played move by move: calculating needs turns that go alike "
                "in every row and position."
            ).format(rules=rules)
        )
    return steps


def describes(rules: DuellRules, steps: dict[str | None, Ints]) -> bool:
    """Whether `steps` treat all rows alike, and match the engine in a seeded sample of turns."""
    by_role: dict[object, int] = {}
    for queen, table in steps.items():
        for (greens, red), moved in zip(_ENDINGS, table.tolist(), strict=True):
            role = {row: (row in greens, row == red, row == queen) for row in ROWS}
            for row, step in zip(ROWS, moved, strict=True):
                if by_role.setdefault((role[row], *sorted(role.values())), step) != step:
                    return False
    rng, hides = Random(0), {Hide(red, queen) for red in ROWS for queen in steps}
    for _turn in range(_TRIAL_TURNS):
        order, red, queen = rng.choice(ORDERS), rng.choice(ROWS), rng.choice(crowns(rules))
        guesser = rng.randrange(2)
        at = np.array(rng.choices(range(1 - rules.reach, rules.reach), k=len(ROWS)))
        state = State(rules, tuple((at if guesser else -at).tolist()), 1 - guesser)
        agrees = set(engine.turns(state)[0].moves) == hides
        state, flips = engine.apply(state, Hide(red, queen))[0], iter(order)
        while agrees and state.laid:
            so_far = at + steps[queen].max(axis=0) * [row in state.greens for row in ROWS]
            agrees = len(engine.turns(state)[0].moves) == len(state.face_down)
            agrees &= state.toward(guesser) == tuple(so_far)
            state = engine.apply(state, Flip(next(flips)))[0]
        after = at + steps[queen][ENDING[ORDERS.index(order), ROWS.index(red)]]
        if after.max() >= rules.reach or after.min() <= -rules.reach:
            agrees &= state.winners == (guesser if after.max() >= rules.reach else 1 - guesser,)
        else:
            agrees &= state == State(rules, tuple(after if guesser else -after), guesser)
        if not agrees:
            return False
    return engine.start(rules) == State(rules)


@lru_cache(maxsize=256)
def green_steps(rules: DuellRules, queen: str | None) -> dict[str, int]:
    """How far a green tile moves each row's cockroach."""
    return dict(zip(ROWS, turn_steps(rules)[queen].max(axis=0).tolist(), strict=True))


def turn_start(view: State) -> tuple[int, ...]:
    """The position before this turn's greens were turned."""
    queen = view.queen or crowns(view.rules)[0]  # before the crowning no green is up
    moved, now = green_steps(view.rules, queen), view.toward(view.guesser)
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
    """(positions, rows): every position in which nobody has won, in the order of their numbers."""
    squares = (2 * rules.reach - 1,) * len(ROWS)
    return np.indices(squares).reshape(len(ROWS), -1).T - (rules.reach - 1)


def number(rules: DuellRules, positions: Ints) -> Ints:
    place_values = (2 * rules.reach - 1) ** np.arange(len(ROWS))[::-1]
    return np.asarray((positions + rules.reach - 1) @ place_values)


def middle(rules: DuellRules) -> int:
    """The number of the position in which a game starts."""
    return int(number(rules, np.array(MIDDLE)))


def successors(rules: DuellRules, positions: Ints, queen: str | None) -> Ints:
    """(positions, endings): who won, or the next position's number, as its guesser sees it."""
    after = positions.T[:, :, None] + turn_steps(rules)[queen].T[:, None, :]
    following = number(rules, -np.moveaxis(after, 0, -1))
    following[after.min(axis=0) <= -rules.reach] = DECEIVER_WON
    following[after.max(axis=0) >= rules.reach] = GUESSER_WON  # greens come before the red
    return following


def all_successors(rules: DuellRules) -> Ints:
    """(positions, crowns, endings): `successors` of every position under every crown."""
    positions = all_positions(rules)
    return np.stack([successors(rules, positions, each) for each in crowns(rules)], axis=1)


def payoffs(values: Floats, following: Ints) -> Floats:
    """For each entry of `following`, the guesser's chance. `values` are the next guesser's."""
    return np.append(1 - values, (1.0, 0.0)).take(following)


def ending_chances(hides: Floats, orders: Floats) -> Floats:
    """(..., endings), from hides (..., red rows) and orders (..., orders)."""
    return np.asarray((orders @ LEADS_TO) * hides[..., RED])
