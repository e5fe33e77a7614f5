"""Where a plan gives winning chance away."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kakerlaviz._core.chances import Chances
from kakerlaviz.duell import _turns
from kakerlaviz.duell._chains import Chain, all_successors
from kakerlaviz.duell._model import ROWS, Rules
from kakerlaviz.duell._position import DIGITS, loss
from kakerlaviz.duell._readouts import for_choices
from kakerlaviz.duell._setup import ORDERS
from kakerlaviz.duell._solution import solve
from kakerlaviz.duell._turns import ENDING, Plan
from kakerlaviz.theory._payoffs import Floats

HORIZON = 200  # turns in which visits are counted, since some games never end
_LISTED = 5


@dataclass(frozen=True)
class Leak:
    """One turn that a bot plays badly. `roaches` are steps toward the guesser."""

    roaches: tuple[int, ...]
    role: Literal["deceiver", "guesser"]
    seat: int
    queen: str | None
    """The crown that the bot faces as guesser."""
    cost: float
    """The winning chance lost to the best reply in this turn, with perfect play afterwards."""
    visits: float
    """How often it comes up in a game from this seat against the bot's worst enemy."""
    plays: Mapping[str, float]
    """The bot's chances, by move when it hides and by flip order when it guesses."""
    perfect: Mapping[str, float]


def worst_leaks(rules: Rules, plans: Sequence[Plan], enemy: Sequence[Plan]) -> tuple[Leak, ...]:
    """Those with the largest cost times visits. Both sets of plans are by seat."""
    solution, positions, crowns = solve(rules), _turns.all_positions(rules), _turns.crowns(rules)
    following, perfect = all_successors(rules), solution._plan(positions)
    by_crown = np.stack([solution._mixes(positions, crown)[2] for crown in crowns], axis=1)
    values = by_crown.min(axis=1)
    games = _turns.payoffs(values, following)[..., ENDING]  # by position, crown, order and red
    middle = _turns.middle(rules)
    hides = [f"hide {red}" + f" crown {crown}" * bool(crown) for crown in crowns for red in ROWS]

    leaks = []
    for seat, plan in enumerate(plans):
        seated = (plan, enemy[1]) if seat == 0 else (enemy[0], plan)
        visits = Chain(following, *seated).visits(middle, HORIZON).reshape(2, -1)

        costs = np.einsum("pcor,pcr->pco", games, plan.hides).max(axis=2).sum(axis=1) - values
        for (at,) in _largest(costs, visits[seat]):
            roaches, worth = tuple(positions[at].tolist()), _worth(costs[at], visits[seat, at])
            mixes = _mix(hides, plan.hides[at]), _mix(hides, perfect.hides[at])
            leaks.append(Leak(roaches, "deceiver", seat, None, *worth, *mixes))

        costs = by_crown - np.einsum("pcor,pco->pcr", games, plan.orders).min(axis=2)
        faced = visits[1 - seat, :, None] * enemy[1 - seat].hides.sum(axis=2)
        for at, crown in _largest(costs, faced):
            roaches = tuple(positions[at].tolist())
            worth = _worth(costs[at, crown], faced[at, crown])
            mixes = _mix(ORDERS, plan.orders[at, crown]), _mix(ORDERS, perfect.orders[at, crown])
            leaks.append(Leak(roaches, "guesser", seat, crowns[crown], *worth, *mixes))
    leaks.sort(key=lambda leak: -round(leak.cost * leak.visits, 9))
    return tuple(leak for leak in leaks if leak.cost and leak.visits)[:_LISTED]


def _largest(costs: Floats, visits: Floats) -> list[tuple[int, ...]]:
    # Rounded, so that equals come in the same order on every machine.
    order = (-(costs * visits).round(9)).argsort(axis=None, kind="stable")[:_LISTED]
    return [tuple(map(int, np.unravel_index(index, costs.shape))) for index in order]


def _worth(cost: float, visits: float) -> tuple[float, float]:
    return loss(float(cost)), round(float(visits), DIGITS)


def _mix(names: Sequence[str], chances: Floats) -> Chances[str, float]:
    return for_choices(names, chances.ravel().round(DIGITS).tolist())
