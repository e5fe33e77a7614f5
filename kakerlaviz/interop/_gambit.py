"""One Duell turn in Gambit's two file formats. The guesser is player 1 in both."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kakerlaviz.duell._odds import DECEIVER
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State
from kakerlaviz.interop._matrix import Payoff, TurnSetup, read_turn


def nfg(
    rules: DuellRules,
    roaches: Sequence[int] | None = None,
    queen: str | None = None,
    payoff: Payoff = "wins",
) -> str:
    """`turn_matrix` as the text of an .nfg file, with fractions for payoffs."""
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
    """The same turn as the text of an .efg file: a tree of the hide and then each flip."""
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
            cell = self._turn.cells[rules.orders.index(rules.full_order(flipped))][
                rules.hides.index(red)
            ]
            yield f't "" {self._leaves} "red {red}, flips {flipped}" {{ {cell} {-cell} }}'
            return
        flips = [Flip(row) for row in state.face_down]
        number = self._known.setdefault(flipped, len(self._known) + 1)
        yield f'p "" 1 {number} "greens {flipped or "none"}" {_actions(flips)} 0'
        for flip in flips:
            yield from self._flips(engine.apply(state, flip)[0], red, flipped + flip.row)


def _actions(moves: Sequence[Hide | Flip]) -> str:
    return "{ " + " ".join(f'"{move}"' for move in moves) + " }"
