"""How fast must the cockroach roll? Simulated Duel rounds, under the model in `_playout`.

Each question is a trial that plays a few rounds at a time, so that a widget can show progress.
"""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass
from itertools import islice

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.game import Bot
from kakerlaviz._core.phrases import count
from kakerlaviz.loop._contest import CONFIDENCE, MAX_GAMES, Share
from kakerlaviz.loop._model import Duel
from kakerlaviz.loop._playout import (
    FASTEST,
    JITTER,
    SLOWEST,
    game_rng,
    play_out,
    read_bot,
    read_pace,
    read_seed,
)

MODEL = (
    "Pace is the cockroach's rolls for each beetle turn. A beetle turn is half rolling and half "
    f"moving, every action's time varies by up to {JITTER:.0%}, and both sides start afresh after "
    "the coin."
)
MAX_MOVES = 3000  # a fast enough cockroach calls "Stop!" before any beetle ever moves
_ENOUGH = 30  # rounds in which the search reaches either end of the paces
_PROBES = (1.25, 1 / 1.25)  # either side of the best guess, so that the slope shows too


@dataclass(frozen=True, repr=False)
class RoundsWon(Share):
    """The Duel rounds won by the cockroach."""

    unfinished: int

    def __repr__(self) -> str:
        cut_off = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        return (
            f"The cockroach wins {super().__repr__()}. "
            f"Simulated: {count(self.games, 'round')}{cut_off}, 95% interval."
        )


@dataclass(frozen=True, repr=False)
class FairPace:
    """The pace that wins half the rounds. It is None if no pace from 0.1 to 10 seems to."""

    pace: float | None
    interval: tuple[float, float]
    rounds: int

    def __repr__(self) -> str:
        simulated = f"Simulated: {count(self.rounds, 'round')}"
        low, high = self.interval
        if self.pace is None and self.rounds < _ENOUGH:
            return f"Too few rounds to tell. {simulated}."
        if self.pace is None:
            return f"No pace from {SLOWEST} to {FASTEST} wins just half the rounds. {simulated}."
        return (
            f"The cockroach wins half at {self.pace:.2f} rolls for each beetle turn "
            f"({low:.2f} to {high:.2f}). {simulated}, 95% interval."
        )


class _Trial:
    def __init__(self, rules: Duel, bot: Bot, seed: int) -> None:
        if not isinstance(rules, Duel):
            raise ValueError(f"rules must be loop.Duel(), not {quoted(rules)}.")
        self._rules, self._bot, self._seed = Duel(1, rules.board), read_bot(bot), read_seed(seed)
        self.rounds = 0

    def _cockroach_wins(self, pace: float) -> bool | None:
        """One more round. None if it is cut off."""
        moves = play_out(self._rules, [self._bot] * 2, game_rng(self._seed, self.rounds), pace)
        ((_, end),) = deque(islice(moves, MAX_MOVES), maxlen=1)
        self.rounds += 1
        return end.winners == (end.cockroach,) if end.winners else None


class PaceTrial(_Trial):
    def __init__(self, rules: Duel, bot: Bot, pace: float, seed: int = 0) -> None:
        super().__init__(rules, bot, seed)
        self._pace, self._wins, self._unfinished = read_pace(pace), 0, 0

    def play(self, rounds: int) -> RoundsWon:
        """Play so many more rounds, and give the result so far."""
        for _ in range(whole_number("rounds", rounds, 1, MAX_GAMES)):
            won = self._cockroach_wins(self._pace)
            self._wins += won is True
            self._unfinished += won is None
        return RoundsWon(self._wins, self.rounds, self._unfinished)


class FairPaceTrial(_Trial):
    """Fits a logistic curve in log pace, and plays each round near where it crosses one half."""

    def __init__(self, rules: Duel, bot: Bot, seed: int = 0) -> None:
        import numpy as np

        super().__init__(rules, bot, seed)
        self._middles = np.linspace(math.log(SLOWEST), math.log(FASTEST), 601)
        self._slopes = np.geomspace(0.5, 30, 20)[:, None]
        self._log_likelihood = np.zeros((len(self._slopes), len(self._middles)))

    def play(self, rounds: int) -> FairPace:
        """Play so many more rounds, and give the result so far."""
        import numpy as np
        from scipy.stats import chi2

        for _ in range(whole_number("rounds", rounds, 1, MAX_GAMES)):
            # The mean, not the peak: after a few rounds the peak is still at one end.
            weights = np.exp(self._log_likelihood - self._log_likelihood.max()).sum(axis=0)
            guess = math.exp(weights @ self._middles / weights.sum())
            pace = min(max(guess * _PROBES[self.rounds % 2], SLOWEST), FASTEST)
            won = self._cockroach_wins(pace) is not False  # frozen beetles mean too fast, too
            log_odds = self._slopes * (math.log(pace) - self._middles)
            self._log_likelihood -= np.log1p(np.exp(-log_odds if won else log_odds))

        profile, paces = self._log_likelihood.max(axis=0), np.exp(self._middles)
        inside = np.flatnonzero(2 * (profile.max() - profile) <= chi2.ppf(CONFIDENCE, 1))
        low, high = paces[max(inside[0] - 1, 0)], paces[min(inside[-1] + 1, len(paces) - 1)]
        peak = int(profile.argmax())
        found = float(paces[peak]) if 0 < peak < len(paces) - 1 else None
        return FairPace(found, (float(low), float(high)), self.rounds)


def cockroach_wins(
    rules: Duel, bot: Bot, pace: float, rounds: int = 400, seed: int = 0
) -> RoundsWon:
    """The share of rounds won against `bot` by a cockroach who rolls `pace` times a beetle turn."""
    return PaceTrial(rules, bot, pace, seed).play(rounds)


def fair_pace(rules: Duel, bot: Bot, rounds: int = 400, seed: int = 0) -> FairPace:
    """How many rolls for each beetle turn the cockroach needs to win half its rounds."""
    return FairPaceTrial(rules, bot, seed).play(rounds)
