"""Two bots without memory, compared exactly, as an absorbing Markov chain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import spsolve

from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.progress import Progress, reporting
from kakerlaviz._core.protocol import Bot
from kakerlaviz.duell._analysis import text
from kakerlaviz.duell._analysis.policy_tables import read_bot, study
from kakerlaviz.duell._rules.arguments import read_roaches, read_rules
from kakerlaviz.duell._rules.model import MIDDLE, DuellRules
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.solved_position import DIGITS, loss
from kakerlaviz.duell._solver.transitions import DECEIVER_WON, GUESSER_WON, Policy, all_successors
from kakerlaviz.theory._payoffs import Floats, Ints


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
    roaches: Sequence[int] = MIDDLE,
    progress: Progress | None = None,
) -> Matchup:
    """How games end with `first` as the first deceiver. `roaches` are steps toward `second`."""
    rules, first, second = read_rules(rules), read_bot("first", first), read_bot("second", second)
    start = transitions.number(rules, np.array(read_roaches(rules, roaches)))
    with reporting("Comparing the bots", progress) as report:
        one = study(first, rules, [0], lambda share: report(0.45 * share))
        two = study(second, rules, [1], lambda share: report(0.45 + 0.45 * share))
        chain = Chain(all_successors(rules), one.policies[0], two.policies[0])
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
_MAX_TERMS = 10_000


class Chain:
    """A Markov chain of turns. Its states: all positions with seat 0 deceiving, then seat 1."""

    def __init__(self, following: Ints, first: Policy, second: Policy) -> None:
        count = len(following)
        self.wins = np.zeros((2, 2 * count))
        """(seats, states): the chance of winning in this turn."""
        chances, starts, ends = [], [], []
        for seat, (deceiver, guesser) in enumerate([(first, second), (second, first)]):
            endings = transitions.ending_chances(deceiver.hides, guesser.orders)
            states = slice(seat * count, (seat + 1) * count)
            self.wins[seat, states] = endings.sum(axis=(1, 2), where=following == DECEIVER_WON)
            self.wins[1 - seat, states] = endings.sum(axis=(1, 2), where=following == GUESSER_WON)
            goes_on = (following >= 0) & (endings > 0)
            chances.append(endings[goes_on])
            starts.append(goes_on.nonzero()[0] + seat * count)
            ends.append(following[goes_on] + (1 - seat) * count)
        entries = np.concatenate(chances), (np.concatenate(starts), np.concatenate(ends))
        self._moves = csr_array(entries, shape=(2 * count, 2 * count))

    def visits(self, start: int, turns: int) -> Floats:
        """(states,): how often on average it comes up in the first `turns` turns."""
        now = np.zeros(self.wins.shape[1])
        now[start] = 1
        seen, onward = now.copy(), self._moves.T.tocsr()
        for _ in range(turns - 1):
            now = np.asarray(onward @ now)
            seen += now
        return seen

    def total(self, gains: Floats) -> Floats:
        """(states,): the mean sum of `gains`, by the Neumann series. Endless games must gain 0."""
        total, term = gains.copy(), gains
        for _ in range(_MAX_TERMS):
            term = np.asarray(self._moves @ term)
            total += term
            if term.max() <= _NEGLIGIBLE * total.max():
                return total
        # The series is too slow, so solve (I - P) total = gains. Leaving out the states from
        # which nothing can be gained leaves out the endless cycles, which would be singular.
        live = np.flatnonzero(total)
        equations = eye_array(len(live)) - self._moves[live][:, live]
        total[live] = spsolve(equations.tocsc(), gains[live])
        return total
