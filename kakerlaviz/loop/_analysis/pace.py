"""How fast must the cockroach roll? Simulated Duel rounds, under the model in `move_by_move`.

Each question is a trial that plays a few rounds at a time, so that a widget can show progress.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import TYPE_CHECKING

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.formatting import local, percent
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.runners import CONFIDENCE, MAX_GAMES, TURNS_A_ROUND, Share, read_seed
from kakerlaviz._core.work import Work, finish
from kakerlaviz.loop._rules.model import Duel
from kakerlaviz.loop._simulation.move_by_move import FASTEST, JITTER, SLOWEST, read_bot, read_pace

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Paces = NDArray[np.float64]
    Won = NDArray[np.bool_]

_CHI_SQUARED = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2  # with one degree of freedom
_ENOUGH = 30  # rounds, below which a fitted curve says nothing
_PROBES = (1.1, 1 / 1.1)  # either side of the best guess, so that the slope shows too
_SURVEY = 10  # paces that the first block of a search tries, from slowest to fastest


@dataclass(frozen=True, repr=False)
class RoundsWon(Share):
    """The Duel rounds won by the cockroach."""

    unfinished: int

    def __repr__(self) -> str:
        low, high = map(percent, self.interval)
        won = _("The cockroach wins {share} ({low} to {high}).")
        sentences = [won.format(share=percent(self.share), low=low, high=high), _how(self.games)]
        if self.unfinished:
            sentences.append(
                _("Unfinished: {rounds}.").format(rounds=local(f"{self.unfinished:,}"))
            )
        return " ".join(sentences)


@dataclass(frozen=True, repr=False)
class FairPace:
    """The pace that wins half the rounds. It is None if no pace from 0.1 to 10 seems to."""

    pace: float | None
    interval: tuple[float, float]
    rounds: int

    def __repr__(self) -> str:
        if self.pace is None and self.rounds < _ENOUGH:
            return _("Too few rounds to tell.")
        if self.pace is None:
            found = _("No pace from {low} to {high} wins just half the rounds.")
            found = found.format(low=local(str(SLOWEST)), high=FASTEST)
        else:
            pace, low, high = (local(f"{each:.2f}") for each in (self.pace, *self.interval))
            found = _(
                "The cockroach wins half at {pace} rolls for each beetle turn ({low} to {high})."
            ).format(pace=pace, low=low, high=high)
        return f"{found} {_how(self.rounds)}"


def _how(rounds: int) -> str:
    return ngettext(
        "Simulated: {rounds} round, 95% interval.",
        "Simulated: {rounds} rounds, 95% interval.",
        rounds,
    ).format(rounds=local(f"{rounds:,}"))


def model() -> str:
    return _(
        "Pace is the cockroach's rolls for each beetle turn. A beetle turn is half rolling and "
        "half moving, every action's time varies by up to {jitter}, and both sides start afresh "
        "after the coin."
    ).format(jitter=percent(JITTER))


class _Trial:
    """Rounds are played in blocks of fixed sizes and handed out as they are asked for.

    So the result does not depend on how a run is cut into batches.
    """

    def __init__(self, rules: Duel, bot: Bot | Strategy, seed: int, first_block: int) -> None:
        import numpy as np

        from kakerlaviz.loop._simulation.runners import LoopRunner

        if not isinstance(rules, Duel):
            raise ValueError(f"rules must be loop.Duel(), not {quoted(rules)}.")
        # A fast enough cockroach calls "Stop!" before any beetle ever moves, hence the cut-off.
        self._runner = LoopRunner(replace(rules, rounds=1), [read_bot(bot)] * 2, TURNS_A_ROUND)
        self._seed, self._first_block = read_seed(seed), first_block
        self._paces: Paces = np.empty(0)
        self._won = np.empty((2, 0), bool)
        self.rounds = 0

    def _next_paces(self, rounds: int) -> Paces:
        raise NotImplementedError

    def _count(self, paces: Paces, cockroach: Won, beetles: Won) -> Work[None]:
        """Take in some rounds: each one's pace, whether the cockroach won, and the beetles."""
        raise NotImplementedError

    def _more(self, rounds: int) -> Work[None]:
        until = self.rounds + whole_number("rounds", rounds, 1, MAX_GAMES)
        while wanted := until - self.rounds:
            if not len(self._paces):
                size = min(max(self._first_block, self.rounds), self._runner.batch)
                paces = self._next_paces(size)
                games = yield from self._runner.play_each(paces, (self._seed, self.rounds))
                self._won = games.won
                self._paces = paces
            paces, self._paces = self._paces[:wanted], self._paces[wanted:]
            (cockroach, beetles), self._won = self._won[:, :wanted], self._won[:, wanted:]
            self.rounds += len(paces)
            yield from self._count(paces, cockroach, beetles)


class PaceTrial(_Trial):
    def __init__(self, rules: Duel, bot: Bot | Strategy, pace: float, seed: int = 0) -> None:
        super().__init__(rules, bot, seed, first_block=2000)
        self._pace, self._wins, self._unfinished = read_pace(pace), 0, 0

    def _next_paces(self, rounds: int) -> Paces:
        import numpy as np

        return np.full(rounds, self._pace)

    def _count(self, paces: Paces, cockroach: Won, beetles: Won) -> Work[None]:
        self._wins += int(cockroach.sum())
        self._unfinished += int((~cockroach & ~beetles).sum())
        yield 0

    def play(self, rounds: int) -> Work[RoundsWon]:
        """Play so many more rounds, and give the result so far."""
        yield from self._more(rounds)
        return RoundsWon(self._wins, self.rounds, self._unfinished)


class FairPaceTrial(_Trial):
    """Logistic regression on log pace, on a grid, with a profile-likelihood interval.

    Each block is played near the pace at which the curve so far crosses one half.
    """

    def __init__(self, rules: Duel, bot: Bot | Strategy, seed: int = 0) -> None:
        import numpy as np

        super().__init__(rules, bot, seed, first_block=50)
        self._middles = np.linspace(math.log(SLOWEST), math.log(FASTEST), 2401)
        self._slopes = np.geomspace(0.5, 30, 60)[:, None]
        self._log_likelihood = np.zeros((len(self._slopes), len(self._middles)))

    def _next_paces(self, rounds: int) -> Paces:
        import numpy as np

        if not self.rounds:
            return np.resize(np.geomspace(SLOWEST, FASTEST, _SURVEY), rounds)
        # The mean, not the peak: after a few rounds the peak is still at one end.
        weights = np.exp(self._log_likelihood - self._log_likelihood.max()).sum(axis=0)
        guess = round(math.exp(weights @ self._middles / weights.sum()), 3)
        return np.resize(guess * np.array(_PROBES), rounds).clip(SLOWEST, FASTEST)

    def _count(self, paces: Paces, cockroach: Won, beetles: Won) -> Work[None]:
        import numpy as np

        for pace in np.unique(paces):
            lost = beetles[paces == pace]  # an unfinished round counts as too fast a pace
            log_odds = self._slopes * (math.log(pace) - self._middles)
            self._log_likelihood -= len(lost) * np.logaddexp(0, -log_odds)
            self._log_likelihood -= lost.sum() * log_odds
            yield 0

    def play(self, rounds: int) -> Work[FairPace]:
        """Play so many more rounds, and give the result so far."""
        import numpy as np

        yield from self._more(rounds)
        profile, paces = self._log_likelihood.max(axis=0), np.exp(self._middles)
        inside = np.flatnonzero(2 * (profile.max() - profile) <= _CHI_SQUARED)
        low, high = paces[max(inside[0] - 1, 0)], paces[min(inside[-1] + 1, len(paces) - 1)]
        peak = int(profile.argmax())
        seen = self.rounds >= _ENOUGH and 0 < peak < len(paces) - 1
        found = float(paces[peak]) if seen else None
        return FairPace(found, (float(low), float(high)), self.rounds)


def cockroach_wins(
    rules: Duel, bot: Bot | Strategy, pace: float, rounds: int = 400, seed: int = 0
) -> RoundsWon:
    """The share of rounds won against `bot` by a cockroach who rolls `pace` times a beetle turn."""
    return finish(PaceTrial(rules, bot, pace, seed).play(rounds))


def fair_pace(rules: Duel, bot: Bot | Strategy, rounds: int = 400, seed: int = 0) -> FairPace:
    """How many rolls for each beetle turn the cockroach needs to win half its rounds."""
    return finish(FairPaceTrial(rules, bot, seed).play(rounds))
