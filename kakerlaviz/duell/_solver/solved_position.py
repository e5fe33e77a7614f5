"""One solved position: both optimal mixes, advice flip by flip, and the cost of other mixes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice, product
from math import ceil, fsum, log10
from typing import Literal

import numpy as np

from kakerlaviz._core.formatting import Chances, listing, percent, shown
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.review import points, rounded
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn
from kakerlaviz.duell._rules.arguments import read_greens, read_weights
from kakerlaviz.duell._rules.model import DuellRules, State
from kakerlaviz.duell._solver.grid import Grid, for_each
from kakerlaviz.duell._solver.transitions import next_flips
from kakerlaviz.duell._view.picture import captioned, setup_board
from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._simplex_batch import solve_batch

DIGITS = 12  # kept in every value
TIE = 1e-11  # winning chances this close count as equal
PROVEN = 1e-9  # how far apart the bounds on a value are
_FIRST_WAYS = 6**4
ENDLESS = N_(
    "Under these rules perfect play can go on for ever. Such a game counts as half a win for "
    "each player."
)

Weights = Mapping[str, float | Fraction]


@dataclass(frozen=True, repr=False)
class Punishment:
    """The best reply to a mix used for this turn, with perfect play by both afterwards."""

    reply: str
    """The first of `replies`."""
    replies: tuple[str, ...]
    """Every best flip order, or every best place for the reds."""
    value: float
    """The guesser's chance to win the game after that reply."""
    cost: float
    """The winning chance that the mix gives up: 0 if it is optimal."""
    _flips: str = field(compare=False)  # those of `reply` to name, or "" if it is a hide

    def __repr__(self) -> str:
        if not self.cost:
            no_gain = _("No reply gains on this mix: the guesser wins {chance} (solved, rounded).")
            return no_gain.format(chance=rounded(self.value))
        if self._flips:
            move = _("Flipping {order} punishes this mix.").format(order="-".join(self._flips))
        elif len(self.reply) > 1:
            move = _("Hiding the reds in rows {rows} punishes this mix.")
            move = move.format(rows=listing(self.reply))
        else:
            move = _("Hiding the red in row {row} punishes this mix.").format(row=self.reply)
        result = _(
            "The guesser then wins {chance}, so the mix costs {points} of winning chance (solved, "
            "rounded)."
        ).format(chance=rounded(self.value), points=points(self.cost))
        return f"{move} {result}"


@dataclass(frozen=True, repr=False)
class Position(Drawn):
    """Optimal play for one turn, given `crown`. Every value is the guesser's chance to win.

    With several reds perfect play may go on for ever. Such a game counts as half a win for each.
    """

    roaches: tuple[int, ...]
    value: float
    low: float
    high: float
    """The true value is proven to lie between `low` and `high`, at most 1e-9 apart.

    In the largest games with several reds they can be further apart, and it then prints so.
    """
    crown: str | None
    crowns: Mapping[str, float]
    """The value under each crown. It is empty in the basic game."""
    hide: Mapping[str, float]
    orders: Mapping[str, float]
    matrix: Grid[float]
    """By flip order and the reds' rows."""
    _rules: DuellRules = field(compare=False)
    endless: bool = field(compare=False)

    def __repr__(self) -> str:
        crown = f"crown={self.crown!r}, " if self.crown else ""
        return (
            f"Position({self.roaches}, value={shown(self.value, 6)} ({self.proof}),\n"
            f"         {crown}hide={self.hide},\n"
            f"         first_flip={self.first_flip})"
        )

    def _scene(self) -> Scene:
        state = State(self._rules, self.roaches, 0, laid=True, queen=self.crown)
        flips, reds = (
            {row: percent(p, 0) for row, p in mix.items()}
            for mix in (self.first_flip, self.belief())
        )
        half = " An endless game counts as half." if self.endless else ""
        return captioned(
            setup_board(state, flips, reds),
            f"The guesser wins {percent(self.value, 2)} ({self.proof}).",
            f"Gold: flip this tile first. Red: the deceiver hides a red here.{half}",
        )

    @property
    def proof(self) -> str:
        """It says in words how far `value` can be trusted."""
        digits = -ceil(log10(max(self.high - self.low, 9e-10)))
        proven = f"rounded; proven to 1e-{digits}"
        return f"{proven}; an endless game counts half" if self.endless else proven

    @property
    def first_flip(self) -> Mapping[str, float]:
        return self.advice()

    def belief(self, greens: Iterable[str] = "") -> Mapping[str, float]:
        """The chance of an optimal deceiver's red in each row, once these rows have shown green.

        If such a deceiver never leaves the reds among the other rows, those count alike.
        """
        left = self._hides_left(read_greens(greens, self._rules, self._rules.green_tiles))
        rows = self._rules.letters
        return for_each(rows, (fsum(p for red, p in left.items() if row in red) for row in rows))

    def _hides_left(self, greens: str) -> Mapping[str, float]:
        weights = {red: p for red, p in self.hide.items() if not set(red) & set(greens)}
        return _shares(self.hide, weights if any(weights.values()) else dict.fromkeys(weights, 1))

    def flip_values(self, greens: Iterable[str] = "") -> Mapping[str, float]:
        """The guesser's chance after choosing each next flip, given `belief(greens)`."""
        turned = read_greens(greens, self._rules, self._rules.green_tiles - 1)
        means = (np.array(self.matrix.cells) @ [*self._hides_left(turned).values()]).round(DIGITS)
        rows = [row for row in self._rules.letters if row not in turned]
        return Chances({row: float(means[self._starting(turned + row)].max()) for row in rows})

    def advice(self, greens: Iterable[str] = "") -> Mapping[str, float]:
        """The chance of flipping each row next, after these greens, in any order.

        After flips that optimal play never makes, it is the best flips against `belief(greens)`.
        """
        turned = read_greens(greens, self._rules, self._rules.green_tiles - 1)
        if weights := next_flips(self.orders.items(), turned):
            return _shares(self._rules.letters, weights)
        values = self.flip_values(turned)
        best = [row for row in values if values[row] >= max(values.values()) - TIE]
        return _shares(self._rules.letters, dict.fromkeys(best, 1))

    def punish_hide(self, mix: Weights) -> Punishment:
        """The flip order that beats a deceiver who hides with these weights by the reds' rows."""
        means = np.array(self.matrix.cells) @ self._read_mix(mix, "hide")
        replies = _near(self._rules.orders, means, means.max())
        flips = replies[0] if self._rules.reds == 1 else replies[0][: self._rules.green_tiles]
        return self._punishment(replies, means.max(), flips)

    def punish_orders(self, mix: Weights) -> Punishment:
        """The hiding place that beats a guesser who flips with these weights by order."""
        return self._best_hide(self._read_mix(mix, "order") @ np.array(self.matrix.cells))

    def punish_first_flip(self, mix: Weights) -> Punishment:
        """The hide that beats these weights on the first flip, if later flips are the best."""
        rows, width = self._rules.rows, len(self.hide)
        by_first = np.array(self.matrix.cells).reshape(rows, -1, width)
        weighted = by_first * self._read_mix(mix, "row")[:, None, None]
        # A way to go on is one order for each first flip, and the guesser may mix those. Where
        # they are too many, the best against the deceiver's mix is added until none is better.
        chosen = [*islice(product(range(weighted.shape[1]), repeat=rows), _FIRST_WAYS)]
        ways = weighted[range(rows), chosen].sum(axis=1)
        while True:
            found = solve_batch(ways[None])
            best = weighted[range(rows), (weighted @ found.columns[0]).argmax(axis=1)].sum(axis=0)
            if best @ found.columns[0] <= found.ceiling[0] + TIE / 10:
                return self._best_hide(found.rows[0] @ ways)
            ways = np.vstack([ways, best])

    def _best_hide(self, means: Floats) -> Punishment:
        replies = _near(self._rules.hides, means, means.min())
        return self._punishment(replies, means.min())

    def _punishment(self, replies: tuple[str, ...], best: float, flips: str = "") -> Punishment:
        value, cost = round(float(best), DIGITS), loss(abs(float(best) - self.value))
        return Punishment(replies[0], replies, value, cost, flips)

    def _starting(self, flips: str) -> list[int]:
        return [index for index, order in enumerate(self.orders) if order.startswith(flips)]

    def _read_mix(self, mix: object, by: Literal["row", "hide", "order"]) -> Floats:
        return np.array([*read_weights("mix", mix, by, self._rules).values()], dtype=float)


def loss(amount: float) -> float:
    """`amount`, unless it is too small to be proven."""
    return round(amount, DIGITS) if amount > PROVEN else 0.0


def _near(names: Iterable[str], means: Floats, best: float) -> tuple[str, ...]:
    return tuple(name for name, mean in zip(names, means, strict=True) if abs(mean - best) <= TIE)


def _shares(names: Iterable[str], weights: Mapping[str, float]) -> Chances[str, float]:
    total = sum(weights.values())
    return Chances({name: weights.get(name, 0) / total for name in names})
