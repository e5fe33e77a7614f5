"""The bots. All of them roll when they can, so they differ only in how they move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import GameBot
from kakerlaviz._core.language import N_
from kakerlaviz._core.protocol import Event, Move, evenly
from kakerlaviz._core.work import Work
from kakerlaviz.loop._rules import engine, movement
from kakerlaviz.loop._rules.model import Advance, Intro, Rules, State
from kakerlaviz.loop._rules.track import COLOURS, Track
from kakerlaviz.loop._solver import move_costs, solution
from kakerlaviz.loop._view import text


class LoopBot(GameBot):
    engine_and_words = engine, text


def check_choice(view: object) -> None:
    if not isinstance(view, State):
        raise ValueError(f"view must be a Kakerlaloop match's view, not {quoted(view)}.")
    if view.roll is None:
        raise ValueError("There is no roll to move, so a bot has nothing to choose.")


class Scoring(LoopBot):
    """Judges each move by its two ends alone, so its scores fit in a small table."""

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        scores = {
            move: self.move_score(view.rules.board.track, move) for move in movement.advances(view)
        }
        least = min(scores.values())
        return evenly([move for move, score in scores.items() if score == least])

    def move_score(self, track: Track, move: Advance) -> tuple[int, int]:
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

    def move_score(self, track: Track, move: Advance) -> tuple[int, int]:
        return track.to_go[move.end], track.to_go[move.start]


class Cautious(Scoring):
    """Leaves the fewest steps for the coin to take, and otherwise heads for the goal."""

    name = N_("Cautious")
    about = N_("Loves the blue spaces, and plays as if the cockroach were always next.")

    def move_score(self, track: Track, move: Advance) -> tuple[int, int]:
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

    def prepare(self, rules: Rules) -> Work[None]:
        yield from move_costs.guide(rules).work()

    def ready(self, rules: Rules) -> bool:
        return move_costs.guide(rules).result is not None


class Coach(Planner):
    """Never seated. It stands for what hints need: the solo guide, and the race's endgames."""

    def prepare(self, rules: Rules) -> Work[None]:
        yield from super().prepare(rules)
        if race := self._unsolved(rules):
            yield from solution.shared(race).work()

    def ready(self, rules: Rules) -> bool:
        return super().ready(rules) and not self._unsolved(rules)

    def _unsolved(self, rules: Rules) -> Intro | None:
        if not isinstance(rules, Intro) or solution.solved(rules):
            return None
        race = replace(rules, beetles=min(rules.beetles, 2))
        settled = solution.refusal(race) or solution.solved(race)
        return race if solution.is_quick(race) and not settled else None


class Perfect(LoopBot):
    """Makes a move that is likeliest to win, by `loop.solve`. It plays only Intro for two."""

    name = N_("Perfect")
    about = N_("Has solved the race, and knows when to gamble. Only the dice can beat it.")

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        values = solution.at_hand(view.rules).options(view)
        return evenly([move for move, value in values.items() if value == max(values.values())])

    def refusal(self, rules: Rules) -> str:
        return solution.refusal(rules)

    def prepare(self, rules: Rules) -> Work[None]:
        yield from solution.solving(rules)

    def ready(self, rules: Rules) -> bool:
        return solution.solved(rules) is not None
