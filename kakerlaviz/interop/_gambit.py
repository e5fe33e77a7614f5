"""One Duell turn as a zero-sum matrix, and in Gambit's two formats. The guesser is player 1."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz import duell
from kakerlaviz._core.checks import quoted
from kakerlaviz.duell._odds import DECEIVER
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.arguments import read_queen, read_roaches, read_rules
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State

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
    """Give one turn of `rules` as an array of flip orders by hiding places, both alphabetical.

    `roaches` are steps toward the guesser, who maximises, and `queen` is the crowned row. With the
    `payoff` "wins", a cell is the guesser's chance to win given perfect play afterwards, and the
    queen may be left to the deceiver's best choice. With "steps" it is the guesser's net steps.

    >>> interop.turn_matrix(duell.Basic(), payoff="steps")[0].tolist()
    [-3.0, -1.0, 1.0, 3.0]
    """
    return np.array(read_turn(rules, roaches, queen, payoff).cells, dtype=float)


def nfg(
    rules: DuellRules,
    roaches: Sequence[int] | None = None,
    queen: str | None = None,
    payoff: Payoff = "wins",
) -> str:
    """Write one turn of `rules` as the text of a Gambit .nfg file, with fractions for payoffs.

    `roaches`, `queen` and `payoff` are as in `turn_matrix`.

    >>> interop.nfg(duell.Basic(rows=2), payoff="steps").splitlines()[-1]
    '-1 1 1 -1 1 -1 -1 1'
    """
    turn = read_turn(rules, roaches, queen, payoff)
    # OpenSpiel takes only this form: counts of strategies, no labels and no comment.
    pairs = (f"{cell} {-cell}" for column in zip(*turn.cells, strict=True) for cell in column)
    orders, hides = len(turn.cells), len(turn.cells[0])
    return f"NFG 1 R {_header(turn)} {{ {orders} {hides} }}\n\n{' '.join(pairs)}\n"


def efg(
    rules: DuellRules,
    roaches: Sequence[int] | None = None,
    queen: str | None = None,
    payoff: Payoff = "wins",
) -> str:
    """Write one turn of `rules` as the text of a Gambit .efg file, which is a tree.

    `roaches`, `queen` and `payoff` are as in `turn_matrix`.

    >>> interop.efg(duell.Basic(rows=2)).splitlines()[3]
    'p "" 2 1 "hiding" { "hide A" "hide B" } 0'
    """
    turn = read_turn(rules, roaches, queen, payoff)
    return "\n".join([f"EFG 2 R {_header(turn)}", '""', "", *_Tree(turn).nodes(), ""])


def _header(turn: TurnSetup) -> str:
    queen = f", queen {turn.queen}" if turn.queen else ""
    return f'"Kakerlaken Duell, {turn.rules} at {turn.roaches}{queen}" {{ "Guesser" "Deceiver" }}'


class _Tree:
    def __init__(self, turn: TurnSetup) -> None:
        self._turn, self._leaves = turn, 0
        self._known: dict[str, int] = {}
        """The guesser's information sets: the flips so far, and never the red."""

    def nodes(self) -> Iterator[str]:
        start = State(self._turn.rules, self._turn.roaches, DECEIVER)
        hides = [Hide(red, self._turn.queen) for red in self._turn.rules.hides]
        yield f'p "" 2 1 "hiding" {_actions(hides)} 0'
        for hide in hides:
            yield from self._flips(engine.apply(start, hide)[0], hide.red, "")

    def _flips(self, state: State, red: str, flipped: str) -> Iterator[str]:
        if not state.laid:
            rules, self._leaves = state.rules, self._leaves + 1
            by_hide = self._turn.cells[rules.orders.index(rules.full_order(flipped))]
            cell = by_hide[rules.hides.index(red)]
            yield f't "" {self._leaves} "red {red}, flips {flipped}" {{ {cell} {-cell} }}'
            return
        flips = [Flip(row) for row in state.face_down]
        number = self._known.setdefault(flipped, len(self._known) + 1)
        yield f'p "" 1 {number} "greens {flipped or "none"}" {_actions(flips)} 0'
        for flip in flips:
            yield from self._flips(engine.apply(state, flip)[0], red, flipped + flip.row)


def _actions(moves: Sequence[Hide | Flip]) -> str:
    return "{ " + " ".join(f'"{move}"' for move in moves) + " }"
