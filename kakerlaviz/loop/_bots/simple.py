"""The bots. All of them roll when they can, so they differ only in how they move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kakerlaviz._core.language import N_
from kakerlaviz._core.protocol import Event, Move, evenly
from kakerlaviz.loop._bots.base import LoopBot, check_choice
from kakerlaviz.loop._rules import movement
from kakerlaviz.loop._rules.model import Advance, Rules, State
from kakerlaviz.loop._rules.track import COLOURS, Track
from kakerlaviz.loop._solver import move_costs
from kakerlaviz.loop._solver.solo import is_solved, solo


class Scoring(LoopBot):
    """Judges each move by its two ends alone, so its scores fit in a small table."""

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        scores = {
            move: self._score(view.rules.board._track, move) for move in movement.advances(view)
        }
        least = min(scores.values())
        return evenly([move for move, score in scores.items() if score == least])

    def _score(self, track: Track, move: Advance) -> tuple[int, int]:
        """Lower is better."""
        raise NotImplementedError


class Random(LoopBot):
    """Chooses among its legal moves with equal chances."""

    name = N_("Random")
    about = N_("Leaves every choice to chance, and never looks at the tiles.")

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        return evenly(movement.advances(view))


class Hasty(Scoring):
    """Makes the move that ends nearest the goal."""

    name = N_("Hasty")
    about = N_("Rushes one beetle home at a time, whatever the danger.")

    def _score(self, track: Track, move: Advance) -> tuple[int, int]:
        return track.to_go[move.end], track.to_go[move.start]


class Cautious(Scoring):
    """Leaves the fewest steps for the coin to take, and otherwise heads for the goal."""

    name = N_("Cautious")
    about = N_("Loves the blue spaces, and plays as if the cockroach were always next.")

    def _score(self, track: Track, move: Advance) -> tuple[int, int]:
        return _stake(track, move.end) - _stake(track, move.start), track.to_go[move.end]


def _stake(track: Track, space: str) -> int:
    return track.steps[space] * sum(movement.is_caught(track, space, colour) for colour in COLOURS)


class Planner(LoopBot):
    """Follows `loop.solo`, allowing for the rolls before its next turn. At its best in Intro."""

    name = N_("Planner")
    about = N_("Has worked out the best play for a yard of its own, and trusts that here.")

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        return {move_costs.best(move_costs.costs(view), view): 1.0}

    def _prepare(self, rules: Rules) -> None:
        solo(rules.board)

    def _ready(self, rules: Rules) -> bool:
        return is_solved(rules.board)
