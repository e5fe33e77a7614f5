"""Iterated elimination of dominated choices."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn
from kakerlaviz.theory import _picture
from kakerlaviz.theory._equilibria import check_size, mix_text
from kakerlaviz.theory._game import Game, Mix, Payoffs, as_game
from kakerlaviz.theory._simplex import solve_exactly

_MOST_CELLS = 400


@dataclass(frozen=True, repr=False)
class Step:
    """One choice is struck out."""

    player: Literal["row", "column"]
    choice: str
    by: Mix
    """The mix that dominates it, over all the player's choices in the table's order."""
    strict: bool
    _game: Game = field(compare=False)

    @property
    def seat(self) -> int:
        return 1 if self.player == "column" else 0

    def __repr__(self) -> str:
        if self.strict:
            pattern = _("{player} drops {choice}: {other} earns more against all that is left.")
        else:
            pattern = _("{player} drops {choice}: {other} never earns less, and sometimes more.")
        other = mix_text(self._game.labels(self.seat), self.by)
        return pattern.format(player=self._game.players[self.seat], choice=self.choice, other=other)


@dataclass(frozen=True, repr=False)
class Dominance(Drawn):
    steps: tuple[Step, ...]
    remaining: Game
    _game: Game

    def lines(self) -> list[str]:
        if not self.steps:
            return [_("No choice is strictly dominated.")]
        left = self.remaining
        ending = _("That leaves {rows} against {columns}.").format(
            rows=listing(left.rows, "or"), columns=listing(left.columns, "or")
        )
        return [*(f"{n}. {step!r}" for n, step in enumerate(self.steps, 1)), ending]

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def struck(self) -> _picture.Struck:
        return {
            (step.seat, self._game.labels(step.seat).index(step.choice)): number
            for number, step in enumerate(self.steps, 1)
        }

    def _scene(self) -> Scene:
        return _picture.table_scene(self._game, self.struck(), self.lines())


def dominance(game: Payoffs, *, weak: bool = False) -> Dominance:
    """Strike out, one at a time, each choice in `game` that another or a mix always beats.

    That loses no equilibrium. With `weak`, a choice also goes if one other choice is never worse
    and sometimes better, which can lose some, and depends on the order. At most 400 cells.

    >>> theory.dominance([[(3, 3), (0, 5)], [(5, 0), (1, 1)]])
    1. Row drops A: B earns more against all that is left.
    2. Column drops A: B earns more against all that is left.
    That leaves B against B.
    """
    game = as_game(game)
    check_size(game, _MOST_CELLS)
    rows, columns = left = [list(range(len(game.labels(seat)))) for seat in (0, 1)]
    steps = []
    while found := next(_dominated(game, left, weak), None):
        seat, choice, by, strict = found
        left[seat].remove(choice)
        labels = game.labels(seat)
        mix = tuple(Fraction(by.get(other, 0)) for other in range(len(labels)))
        steps.append(Step("column" if seat else "row", labels[choice], mix, strict, game))
    remaining = Game(
        [[game.payoffs[i][j] for j in columns] for i in rows],
        [game.rows[i] for i in rows],
        [game.columns[j] for j in columns],
        players=game.named_players,
    )
    return Dominance(tuple(steps), remaining, game)


def _dominated(
    game: Game, left: list[list[int]], weak: bool
) -> Iterator[tuple[int, int, dict[int, Fraction], bool]]:
    """Seat, choice, what dominates it and whether strictly. The easiest to see come first."""
    gains = {}  # of each other choice over this one, against each choice of the other player
    for seat in (0, 1):
        own = game.own_payoffs(seat)
        for choice in left[seat]:
            gains[seat, choice] = {
                other: [own[other][k] - own[choice][k] for k in left[1 - seat]]
                for other in left[seat]
                if other != choice
            }
            for other, gain in gains[seat, choice].items():
                if min(gain) > 0:
                    yield seat, choice, {other: Fraction(1)}, True
    for (seat, choice), over in gains.items():
        # A best reply to some choice cannot be beaten, which spares most of the solving.
        if over and min(map(max, zip(*over.values(), strict=True))) > 0:
            least, mix, _reply = solve_exactly(list(over.values()))
            if least > 0:
                yield seat, choice, dict(zip(over, mix, strict=True)), True
    for (seat, choice), over in gains.items() if weak else ():
        for other, gain in over.items():
            if min(gain) == 0 < max(gain):
                yield seat, choice, {other: Fraction(1)}, False
