"""The exact odds of one turn, summed over the engine's own play of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kakerlaviz._core.language import _
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.arguments import (
    ORDERS,
    read_order,
    read_queen,
    read_red,
    read_roaches,
    read_rules,
)
from kakerlaviz.duell._rules.model import MIDDLE, ROWS, DuellRules, Flip, Hide, State

if TYPE_CHECKING:
    from kakerlaviz._draw.scene import Scene

GUESSER, DECEIVER = 1, 0  # so that the engine's steps are steps toward the guesser


class Ending(NamedTuple):
    """How a turn ends. `steps` are by row, toward the guesser."""

    greens: int
    found_red: bool
    steps: tuple[int, ...]
    winner: int | None


class Branch(NamedTuple):
    """One flip in the probability tree."""

    row: str
    green: Fraction  # once reached
    belief: Mapping[str, Fraction]  # where the red is, once reached


@dataclass(frozen=True)
class TurnOdds:
    """The exact odds of one turn. Steps count toward the guesser."""

    greens: tuple[Fraction, ...]
    """`greens[n]` is the chance that exactly n greens are turned."""
    next_green: tuple[Fraction, ...]
    """For each flip that can happen, the chance that it is green, given that it happens."""
    steps: Mapping[str, Fraction]
    """Each cockroach's mean movement."""
    net_steps: Fraction
    guesser_wins: Fraction
    deceiver_wins: Fraction
    _branches: tuple[Branch, ...] = field(repr=False)
    _endings: Mapping[Ending, Fraction] = field(repr=False)

    def _tree(self) -> Scene:
        from kakerlaviz._draw.flip_tree import tree

        wins = {None: "", GUESSER: _("guesser wins"), DECEIVER: _("deceiver wins")}
        notes = {(end.greens, end.found_red): wins[end.winner] for end in self._endings}
        return tree([(flip.row, flip.green) for flip in self._branches], notes)

    def _repr_png_(self) -> bytes:
        from kakerlaviz._draw.svg import to_png

        return to_png(self._tree(), zoom=1.4)


@lru_cache(maxsize=4096)
def play_turn(
    rules: DuellRules, roaches: tuple[int, ...], red: str, queen: str | None, order: str
) -> Ending:
    state, _ = engine.apply(State(rules, roaches, DECEIVER), Hide(red, queen))
    flipped = ""
    while state.laid:
        flipped += order[len(flipped)]
        state, _ = engine.apply(state, Flip(flipped[-1]))
    steps = tuple(end - start for start, end in zip(roaches, state.roaches, strict=True))
    found_red = red in flipped
    return Ending(len(flipped) - found_red, found_red, steps, next(iter(state.winners), None))


def turn_odds(
    rules: DuellRules,
    red: Mapping[str, float | Fraction] | None = None,
    order: str = "ABCD",
    queen: str | None = None,
    roaches: Sequence[int] = MIDDLE,
) -> TurnOdds:
    """The odds of one turn as it is really played: it stops at a win.

    `red` weighs the rows where the deceiver may hide the red tile (all alike if left out),
    `order` is the guesser's flip order, and `roaches` are steps toward the guesser.
    """
    rules = read_rules(rules)
    hidden, order = read_red(red), read_order(order)
    queen, position = read_queen(rules, queen), read_roaches(rules, roaches)

    ending_of = {row: play_turn(rules, position, row, queen, order) for row in ROWS if hidden[row]}
    endings: dict[Ending, Fraction] = {}
    for row, ending in ending_of.items():
        endings[ending] = endings.get(ending, Fraction(0)) + hidden[row]

    branches = []
    for done, row in enumerate(order):
        still = [each for each, end in ending_of.items() if end.greens + end.found_red > done]
        if reached := _total(hidden[each] for each in still):
            belief = {each: hidden[each] * (each in still) / reached for each in ROWS}
            branches.append(Branch(row, 1 - belief[row], belief))

    steps = {
        row: _total(chance * end.steps[index] for end, chance in endings.items())
        for index, row in enumerate(ROWS)
    }
    return TurnOdds(
        greens=tuple(_total(p for end, p in endings.items() if end.greens == n) for n in range(4)),
        next_green=tuple(branch.green for branch in branches),
        steps=steps,
        net_steps=_total(steps.values()),
        guesser_wins=_total(p for end, p in endings.items() if end.winner == GUESSER),
        deceiver_wins=_total(p for end, p in endings.items() if end.winner == DECEIVER),
        _branches=tuple(branches),
        _endings=endings,
    )


def best_orders(
    rules: DuellRules,
    red: Mapping[str, float | Fraction] | None = None,
    queen: str | None = None,
    roaches: Sequence[int] = MIDDLE,
) -> tuple[str, ...]:
    """The flip orders that gain the most net steps against this deceiver."""
    gains = {order: turn_odds(rules, red, order, queen, roaches).net_steps for order in ORDERS}
    most = max(gains.values())
    return tuple(order for order, gain in gains.items() if gain == most)


def next_green(view: State) -> Fraction:
    """The chance that the next flip is green, if the red was hidden at random."""
    return 1 - Fraction(1, len(view.face_down))


def _total(values: Iterable[Fraction]) -> Fraction:
    return sum(values, Fraction(0))
