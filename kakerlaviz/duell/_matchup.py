"""Two bots without memory, compared over every possible game instead of a sample."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.game import Bot
from kakerlaviz._core.progress import Progress, reporting
from kakerlaviz.duell import _report_text, _turns
from kakerlaviz.duell._chains import Chain, all_successors
from kakerlaviz.duell._model import MIDDLE, Rules
from kakerlaviz.duell._plans import read_bot, study
from kakerlaviz.duell._position import DIGITS, loss
from kakerlaviz.duell._setup import read_roaches, read_rules


@dataclass(frozen=True, repr=False)
class Matchup:
    """Chances that are calculated, not simulated. It prints whether they are exact."""

    bots: tuple[Bot, Bot]
    wins: tuple[float, float]
    """By seat. Seat 0 is the first deceiver."""
    unfinished: float
    """The chance that the game goes on for ever."""
    turns: float | None
    """The mean length of the games that finish, or None if none does."""
    _doubts: tuple[str, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        names = [getattr(bot, "name", type(bot).__name__) for bot in self.bots]
        return _report_text.matchup(names, self.wins, self.unfinished, self.turns, self._doubts)


def matchup(
    rules: Rules,
    first: Bot | Strategy,
    second: Bot | Strategy,
    roaches: Sequence[int] = MIDDLE,
    progress: Progress | None = None,
) -> Matchup:
    """How games end with `first` as the first deceiver. `roaches` are steps toward `second`."""
    rules, first, second = read_rules(rules), read_bot("first", first), read_bot("second", second)
    start = _turns.number(rules, np.array(read_roaches(rules, roaches)))
    with reporting("Comparing the bots", progress) as report:
        one = study(first, rules, [0], lambda share: report(0.45 * share))
        two = study(second, rules, [1], lambda share: report(0.45 + 0.45 * share))
        chain = Chain(all_successors(rules), one.plans[0], two.plans[0])
        wins = [chain.total(at_once) for at_once in chain.wins]
        finishes = wins[0] + wins[1]
        # Each turn of a game that goes on to finish counts once.
        turns = chain.total(finishes)[start] / finishes[start] if finishes[start] else None
    return Matchup(
        bots=(first, second),
        wins=(round(float(wins[0][start]), DIGITS), round(float(wins[1][start]), DIGITS)),
        unfinished=loss(float(1 - finishes[start])),
        turns=None if turns is None else round(float(turns), 9),
        _doubts=(one.doubt, two.doubt),
    )
