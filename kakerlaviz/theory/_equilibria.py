"""Every extreme Nash equilibrium of a game, by listing the vertices of two polytopes.

Make all payoffs positive. A player's mixes, each divided by the most that the other can earn
against it, then form the polytope {x >= 0: the other's payoffs @ x <= 1}. At a vertex, some own
choices are unused and some of the other's are best replies. Two vertices are an equilibrium when
every choice of both players is unused or a best reply. That holds in degenerate games too.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from math import lcm
from operator import and_
from typing import NamedTuple

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _, ngettext
from kakerlaviz.theory._game import Game, Mix, Pair, Payoffs, as_game
from kakerlaviz.theory._numbers import payoff_text
from kakerlaviz.theory._simplex import pivot_on, whole_tableau

MOST_CELLS = 100  # no polytope of such a game has over about 5,000 vertices
_MOST_DIGITS = 200
_MOST_LISTED = 20


@dataclass(frozen=True, repr=False)
class Equilibrium:
    """A mix for each player, from which neither gains by changing alone."""

    rows: Mix
    columns: Mix
    payoffs: Pair
    """What the row player and the column player earn on average."""
    _game: Game = field(compare=False)

    @property
    def pure(self) -> bool:
        return 1 in self.rows and 1 in self.columns

    def __repr__(self) -> str:
        game, pattern = self._game, _("{player} plays {mix} and earns {payoff}.")
        return " ".join(
            pattern.format(
                player=game.players[seat],
                mix=mix_text(game.labels(seat), mix),
                payoff=_in_full(self.payoffs[seat]),
            )
            for seat, mix in enumerate((self.rows, self.columns))
        )


class Equilibria(tuple[Equilibrium, ...]):
    """The extreme equilibria, pure ones first. Every other equilibrium is a blend of these."""

    @property
    def infinite(self) -> bool:
        """Whether two share one player's mix, so that every blend of them is an equilibrium."""
        return len({e.rows for e in self}) < len(self) or len({e.columns for e in self}) < len(self)

    def heading(self) -> str:
        if self.infinite:
            return _(
                "Infinitely many Nash equilibria. These {number} are the extreme ones. "
                "Where some share one player's mix, every blend of them is an equilibrium too."
            ).format(number=len(self))
        return ngettext("{number} Nash equilibrium", "{number} Nash equilibria", len(self)).format(
            number=len(self)
        )

    def __repr__(self) -> str:
        lines = [f"{n}. {found!r}" for n, found in enumerate(self[:_MOST_LISTED], 1)]
        return "\n".join([self.heading(), *lines, *(["…"] if self[_MOST_LISTED:] else [])])


def _in_full(payoff: Fraction) -> str:
    """Such as "955/12 ≈ 79.58", unless the fraction is too long to read."""
    short, exact = payoff_text(payoff), payoff_text(payoff, rounded=False)
    return f"{exact} {short.replace('≈', '≈ ')}" if short != exact and len(exact) < 12 else short


def chance_text(chance: Fraction) -> str:
    return str(chance) if chance.denominator < 1000 else f"≈{percent(chance)}"


def mix_text(labels: tuple[str, ...], mix: Mix) -> str:
    """Such as "Stag", or "3/4 Stag + 1/4 Hare"."""
    used = [(label, chance) for label, chance in zip(labels, mix, strict=True) if chance]
    return " + ".join(name if p == 1 else f"{chance_text(p)} {name}" for name, p in used)


def equilibria(game: Payoffs) -> Equilibria:
    """Find every extreme Nash equilibrium of a `game` of up to 100 cells, in exact fractions.

    >>> theory.equilibria([[(4, 4), (0, 3)], [(3, 0), (3, 3)]])
    3 Nash equilibria
    1. Row plays A and earns 4. Column plays A and earns 4.
    2. Row plays B and earns 3. Column plays B and earns 3.
    3. Row plays 3/4 A + 1/4 B and earns 3. Column plays 3/4 A + 1/4 B and earns 3.
    """
    game = as_game(game)
    check_size(game)
    of_rows, of_columns = _vertices(game.own_payoffs(1)), _vertices(game.own_payoffs(0))
    # Sets of the column player's vertices, as the bits of a number.
    sparing = [
        sum(1 << n for n, y in enumerate(of_columns) if not y.mix[j])
        for j in range(len(game.columns))
    ]
    inviting = [
        sum(1 << n for n, y in enumerate(of_columns) if i in y.replies)
        for i in range(len(game.rows))
    ]
    found = []
    for x in of_rows:
        needs = [bits for bits, chance in zip(inviting, x.mix, strict=True) if chance]
        needs += (bits for j, bits in enumerate(sparing) if j not in x.replies)
        partners = reduce(and_, needs)
        while partners:
            y = of_columns[last := partners.bit_length() - 1]
            partners ^= 1 << last
            found.append(Equilibrium(x.mix, y.mix, (y.concedes, x.concedes), game))
    found.sort(key=lambda e: ((e.rows + e.columns).count(Fraction(0)), e.rows, e.columns))
    return Equilibria(reversed(found))


def check_size(game: Game, most_cells: int = MOST_CELLS) -> None:
    """Refuse at once what would take long."""
    if len(game.rows) * len(game.columns) > most_cells:
        message = _("A table of {rows} by {columns} is too large: the limit is {most} cells.")
        raise ValueError(
            message.format(rows=len(game.rows), columns=len(game.columns), most=most_cells)
        )
    for seat in (0, 1):
        payoffs = [x for line in game.own_payoffs(seat) for x in line]
        if lcm(*(x.denominator for x in payoffs)) * max(map(abs, payoffs)) >= 10**_MOST_DIGITS:
            message = _(
                "Over one denominator, the payoffs pass the limit of {most} digits. Round them."
            )
            raise ValueError(message.format(most=_MOST_DIGITS))


class _Vertex(NamedTuple):
    mix: Mix
    replies: frozenset[int]
    """The other player's best replies."""
    concedes: Fraction
    """What they earn."""


def _vertices(others: list[list[Fraction]]) -> list[_Vertex]:
    """Walk along every edge, with the simplex method's pivots. `others` is by their own choice."""
    height, width = len(others), len(others[0])
    start, scale, shift = whole_tableau(others)
    # Variables below `width` are own choices. The rest are the slacks of the other's choices.
    slacks = list(range(width, width + height))
    waiting, seen = [(start, 1, list(range(width)), slacks)], {frozenset(slacks)}
    vertices = set()
    while waiting:
        tableau, denominator, free, basic = waiting.pop()
        values = {variable: line[-1] for variable, line in zip(basic, tableau, strict=True)}
        weights = [values.get(choice, 0) for choice in range(width)]
        if total := sum(weights):
            mix = tuple(Fraction(weight, total) for weight in weights)
            replies = frozenset(i for i in range(height) if not values.get(width + i))
            vertices.add(_Vertex(mix, replies, (Fraction(denominator, total) - shift) / scale))
        for column in range(width):
            row = _leaving_row(tableau, column, free, basic)
            next_free, next_basic = free[:], basic[:]
            next_free[column], next_basic[row] = basic[row], free[column]
            if (basis := frozenset(next_basic)) not in seen:
                seen.add(basis)
                moved = [line[:] for line in tableau]
                pivot = pivot_on(moved, row, column, denominator)
                waiting.append((moved, pivot, next_free, next_basic))
    return list(vertices)


def _leaving_row(tableau: list[list[int]], column: int, free: list[int], basic: list[int]) -> int:
    """The lexicographic ratio test: ties are broken as if each bound were raised by a tiny amount.

    The polytope so perturbed is not degenerate, and has a vertex beside each of the real ones.
    """

    def least(rows: list[int], place: int) -> list[int]:
        best = rows[:1]
        for i in rows[1:]:
            line, lead = tableau[i], tableau[best[0]]
            if (more := line[place] * lead[column] - lead[place] * line[column]) <= 0:
                best = [i] if more else [*best, i]
        return best

    tied = least([i for i, line in enumerate(tableau) if line[column] > 0], -1)
    slack = len(free)
    while len(tied) > 1:
        if slack in free:
            tied = least(tied, free.index(slack))
        else:
            tied = [i for i in tied if basic[i] != slack]
        slack += 1
    return tied[0]
