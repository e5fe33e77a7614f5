"""The exact odds of one turn, summed over the engine's own play of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from kakerlaviz._core.formatting import Chances
from kakerlaviz._core.language import _
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.arguments import (
    read_greens,
    read_order,
    read_queen,
    read_red,
    read_roaches,
    read_rules,
)
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State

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
    belief: Mapping[str, Fraction]  # the chance of a red in each row, once reached


@dataclass(frozen=True)
class TurnOdds(Drawn):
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
    branches: tuple[Branch, ...] = field(repr=False)
    _endings: Mapping[Ending, Fraction] = field(repr=False)
    _rules: DuellRules = field(repr=False, compare=False)
    _hidden: Mapping[str, Fraction] = field(repr=False, compare=False)
    _zoom = 1.4

    def belief(self, greens: Iterable[str] = "") -> Mapping[str, Fraction]:
        """The chance of a red in each row once these rows have shown green, by Bayes' rule.

        The chances add up to the number of reds.
        """
        turned = read_greens(greens, self._rules, self._rules.green_tiles)
        if not any(p for red, p in self._hidden.items() if not set(red) & set(turned)):
            raise ValueError(
                f"greens cannot be {turned!r}: this deceiver always hides a red among those rows."
            )
        return Chances(_belief(self._rules, self._hidden, turned))

    def tree(self) -> Scene:
        from kakerlaviz._draw.flip_tree import flip_tree

        wins = {None: "", GUESSER: _("guesser wins"), DECEIVER: _("deceiver wins")}
        notes = {(end.greens, end.found_red): wins[end.winner] for end in self._endings}
        return flip_tree([(flip.row, flip.green) for flip in self.branches], notes)

    _scene = tree


def _belief(rules: DuellRules, hidden: Mapping[str, Fraction], greens: str) -> dict[str, Fraction]:
    left = {red: chance for red, chance in hidden.items() if not set(red) & set(greens)}
    total = _total(left.values())
    return {
        row: _total(p for red, p in left.items() if row in red) / total for row in rules.letters
    }


def play_turn(
    rules: DuellRules, roaches: tuple[int, ...], red: str, queen: str | None, order: str
) -> Ending:
    # Flips after the first red are never made, so many orders share one play.
    return _play_turn(rules, roaches, red, queen, order[: min(map((order + red).index, red)) + 1])


@lru_cache(maxsize=8192)
def _play_turn(
    rules: DuellRules, roaches: tuple[int, ...], red: str, queen: str | None, order: str
) -> Ending:
    state, _ = engine.apply(State(rules, roaches, DECEIVER), Hide(red, queen))
    flipped = ""
    while state.laid:
        flipped += order[len(flipped)]
        state, _ = engine.apply(state, Flip(flipped[-1]))
    steps = tuple(end - start for start, end in zip(roaches, state.roaches, strict=True))
    found_red = flipped[-1] in red
    greens = len(flipped) - 1 if found_red else len(flipped)
    return Ending(greens, found_red, steps, next(iter(state.winners), None))


def turn_odds(
    rules: DuellRules,
    red: Mapping[str, float | Fraction] | None = None,
    order: str | None = None,
    queen: str | None = None,
    roaches: Sequence[int] | None = None,
) -> TurnOdds:
    """Work out the exact odds of one turn of `rules`, which stops at a win.

    `red` weighs the places where the deceiver may hide the reds, as in {"A": 2, "C": 1}, or with
    two reds {"AB": 2, "CD": 1}. `order` is the guesser's flip order, `queen` the crowned row, and
    `roaches` the steps toward the guesser. Left out, all places are alike, the order is
    alphabetical and the cockroaches are in the middle.

    >>> duell.turn_odds(duell.Basic()).next_green
    (Fraction(3, 4), Fraction(2, 3), Fraction(1, 2))
    """
    rules = read_rules(rules)
    hidden = read_red(red, rules)
    order = rules.orders[0] if order is None else read_order(order, rules)
    queen, position = read_queen(rules, queen), read_roaches(rules, roaches)

    endings: dict[Ending, Fraction] = {}
    for at in filter(hidden.get, hidden):
        ending = play_turn(rules, position, at, queen, order)
        endings[ending] = endings.get(ending, Fraction(0)) + hidden[at]

    branches = []
    flips = max(end.greens + 1 if end.found_red else end.greens for end in endings)
    for done, row in enumerate(order[:flips]):
        belief = _belief(rules, hidden, order[:done])
        branches.append(Branch(row, 1 - belief[row], belief))

    steps = {
        row: _total(chance * end.steps[index] for end, chance in endings.items())
        for index, row in enumerate(rules.letters)
    }
    counts = range(rules.green_tiles + 1)
    return TurnOdds(
        greens=tuple(_total(p for end, p in endings.items() if end.greens == n) for n in counts),
        next_green=tuple(branch.green for branch in branches),
        steps=steps,
        net_steps=_total(steps.values()),
        guesser_wins=_total(p for end, p in endings.items() if end.winner == GUESSER),
        deceiver_wins=_total(p for end, p in endings.items() if end.winner == DECEIVER),
        branches=tuple(branches),
        _endings=endings,
        _rules=rules,
        _hidden=hidden,
    )


def best_orders(
    rules: DuellRules,
    red: Mapping[str, float | Fraction] | None = None,
    queen: str | None = None,
    roaches: Sequence[int] | None = None,
) -> tuple[str, ...]:
    """Find the flip orders that gain the most net steps in one turn of `rules`.

    `red` weighs the deceiver's hiding places. It, `queen` and `roaches` are as in `turn_odds`.

    >>> duell.best_orders(duell.Basic(), red={"B": 1, "C": 2, "D": 3})
    ('ABCD',)
    """
    rules = read_rules(rules)
    hidden = {at: chance for at, chance in read_red(red, rules).items() if chance}
    queen, position = read_queen(rules, queen), read_roaches(rules, roaches)
    gains = {
        order: sum(
            p * sum(play_turn(rules, position, at, queen, order).steps) for at, p in hidden.items()
        )
        for order in rules.orders
    }
    most = max(gains.values())
    return tuple(order for order, gain in gains.items() if gain == most)


def next_green(view: State) -> Fraction:
    """The chance that the next flip is green, if the reds were hidden at random."""
    return 1 - Fraction(view.rules.reds, len(view.face_down))


def _total(values: Iterable[Fraction]) -> Fraction:
    return sum(values, Fraction(0))
