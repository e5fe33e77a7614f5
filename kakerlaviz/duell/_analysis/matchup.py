"""Two bots without memory, compared exactly, as an absorbing Markov chain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack
from scipy.sparse.linalg import spsolve

from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.progress import Progress, reporting
from kakerlaviz._core.protocol import Bot
from kakerlaviz.duell._analysis import text
from kakerlaviz.duell._analysis.policy_tables import read_bot, require_tables, study
from kakerlaviz.duell._rules.arguments import read_roaches, read_rules
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.positions import Positions, aligned
from kakerlaviz.duell._solver.solved_position import DIGITS, loss
from kakerlaviz.duell._solver.transitions import DECEIVER_WON, GUESSER_WON, Policy
from kakerlaviz.theory._payoffs import Floats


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
        return text.matchup(names, self.wins, self.unfinished, self.turns, self._doubts)


def matchup(
    rules: DuellRules,
    first: Bot | Strategy,
    second: Bot | Strategy,
    roaches: Sequence[int] | None = None,
    progress: Progress | None = None,
) -> Matchup:
    """How games end with `first` as the first deceiver. `roaches` are steps toward `second`."""
    rules, first, second = read_rules(rules), read_bot("first", first), read_bot("second", second)
    roaches = read_roaches(rules, roaches)
    require_tables(rules, first, second)
    with reporting("Comparing the bots", progress) as report:
        one = study(first, rules, [0], lambda share: report(0.45 * share))
        two = study(second, rules, [1], lambda share: report(0.45 + 0.45 * share))
        positions, policies = aligned(rules, [*one.policies, *two.policies])
        chain, start = Chain(positions, *policies), positions.number(np.array(roaches))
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


_NEGLIGIBLE = 1e-16
_MAX_TERMS = 5_000


class Chain:
    """A Markov chain of turns. Its states: all positions with seat 0 deceiving, then seat 1."""

    def __init__(self, positions: Positions, first: Policy, second: Policy) -> None:
        table, count = transitions.endings(positions.rules), len(positions)
        wins = np.zeros((2, 2, count))
        self.wins = wins.reshape(2, -1)
        """(seats, states): the chance of winning in this turn."""
        self._moves = []  # by the deceiver's seat: from its states to the other's
        for seat, (deceiver, guesser) in enumerate([(first, second), (second, first)]):
            parts = []
            for some in positions.slices():
                endings = table.chances(deceiver.hides[some], guesser.orders[some])
                following = positions.following[some]
                for winner, won in (seat, DECEIVER_WON), (1 - seat, GUESSER_WON):
                    wins[winner, seat, some] = endings.sum(axis=(1, 2), where=following == won)
                goes_on = (following >= 0) & (endings > 0)
                starts = np.append(0, goes_on.sum(axis=(1, 2)).cumsum()).astype(np.int32)
                entries = endings[goes_on], following[goes_on].astype(np.int32), starts
                parts.append(csr_array(entries, shape=(len(endings), count)))
            self._moves.append(vstack(parts, format="csr"))

    def visits(self, start: int, turns: int) -> Floats:
        """(seats, positions): how often on average it comes up in the first `turns` turns."""
        seen: Floats = np.zeros_like(self.wins[0]).reshape(2, -1)
        now = np.zeros_like(seen[0])
        now[start] = 1
        for turn in range(turns):
            seen[turn % 2] += now
            now = np.asarray(self._moves[turn % 2].T @ now)
        return seen

    def total(self, gains: Floats) -> Floats:
        """(states,): the mean sum of `gains`, by the Neumann series. Endless games must gain 0."""
        (there, back), (first, second) = self._moves, gains.reshape(2, -1)
        term = two_turns = first + there @ second
        total = term.copy()
        for _ in range(_MAX_TERMS):
            term = there @ (back @ term)
            total += term
            if term.max() <= _NEGLIGIBLE * total.max():
                break
        else:
            # The series is too slow, so solve (I - P) total = gains. Leaving out the states from
            # which nothing can be gained leaves out the endless cycles, which would be singular.
            live = np.flatnonzero(total)
            equations = eye_array(len(live)) - there[live] @ back[:, live]
            total[live] = spsolve(equations.tocsc(), two_turns[live])
        return np.append(total, second + back @ total)
