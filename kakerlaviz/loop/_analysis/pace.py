"""How fast must the cockroach roll? Simulated Duel rounds, under the model in `move_by_move`."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import TYPE_CHECKING

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.formatting import local, percent, whole
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.runners import CONFIDENCE, MAX_GAMES, TURNS_A_ROUND, Share, read_seed
from kakerlaviz._core.work import Work, finish
from kakerlaviz.loop._rules.model import Duel
from kakerlaviz.loop._simulation.move_by_move import FASTEST, JITTER, SLOWEST, read_bot, read_pace

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_CHI_SQUARED = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2  # with one degree of freedom
_ENOUGH = 30  # rounds, below which a fitted curve says nothing
_PROBES = (1.1, 1 / 1.1)  # either side of the best guess, so that the slope shows too
_SURVEY = 10  # paces that the first block of a search tries, from slowest to fastest


@dataclass(frozen=True, repr=False)
class RoundsWon(Share):
    """The Duel rounds won by the cockroach. Nobody has won an unfinished one."""

    unfinished: int

    def __repr__(self) -> str:
        low, high = map(percent, self.interval)
        won = _("The cockroach wins {share} ({low} to {high}).")
        won = won.format(share=percent(self.share), low=low, high=high)
        return f"{won} {_how(self.games, self.unfinished)}"


@dataclass(frozen=True, repr=False)
class FairPace:
    """The pace at which both sides win equally often, or None if none from 0.1 to 10 seems fair."""

    pace: float | None
    interval: tuple[float, float]
    rounds: int
    unfinished: int

    def __repr__(self) -> str:
        if self.pace is None and self.rounds < _ENOUGH:
            return _("Too few rounds to tell.")
        if self.pace is None:
            found = _("No pace from {low} to {high} wins just half the rounds.")
            found = found.format(low=local(str(SLOWEST)), high=FASTEST)
        else:
            pace, low, high = (local(f"{value:.2f}") for value in (self.pace, *self.interval))
            found = _(
                "The cockroach wins half at {pace} rolls for each beetle turn ({low} to {high})."
            ).format(pace=pace, low=low, high=high)
            if self.unfinished:
                found += " " + _("That is half of the rounds that were finished.")
        return f"{found} {_how(self.rounds, self.unfinished)}"


Report = Callable[[RoundsWon | FairPace], None]


def _how(rounds: int, unfinished: int) -> str:
    how = ngettext(
        "Simulated: {rounds} round, 95% interval.",
        "Simulated: {rounds} rounds, 95% interval.",
        rounds,
    ).format(rounds=whole(rounds))
    if unfinished:
        how += " " + _("Unfinished: {rounds}.").format(rounds=whole(unfinished))
    return how


def model() -> str:
    return _(
        "Pace is the cockroach's rolls for each beetle turn. A beetle turn is half rolling and "
        "half moving, every action's time varies by up to {jitter}, and both sides start afresh "
        "after the coin."
    ).format(jitter=percent(JITTER))


class Trial:
    """Plays Duel rounds in growing blocks, so that a screen can `report` each result so far."""

    def __init__(self, rules: Duel, bot: Bot | Strategy, rounds: int, seed: int) -> None:
        from kakerlaviz.loop._simulation.runners import LoopRunner

        if not isinstance(rules, Duel):
            raise ValueError(f"rules must be loop.Duel(), not {quoted(rules)}.")
        # A fast enough cockroach calls "Stop!" before any beetle ever moves, hence the cut-off.
        self._runner = LoopRunner(replace(rules, rounds=1), [read_bot(bot)] * 2, TURNS_A_ROUND)
        self._seed, self._wanted = read_seed(seed), whole_number("rounds", rounds, 1, MAX_GAMES)
        self.rounds = self._wins = self._unfinished = 0

    def _block(
        self, paces: ArrayLike, least: int
    ) -> Work[tuple[NDArray[np.float64], NDArray[np.bool_]]]:
        """Play these paces in turn. Give each round's pace, and by side whether it won."""
        import numpy as np

        # The last block is played whole too, so that a longer run begins as a shorter one does.
        block = np.resize(paces, min(max(least, self.rounds), self._runner.batch))
        games = yield from self._runner.play_each(block, (self._seed, self.rounds))
        won = games.won[:, : self._wanted - self.rounds]
        self.rounds += won.shape[1]
        self._wins += int(won[0].sum())
        self._unfinished += int((~won.any(axis=0)).sum())
        return block[: won.shape[1]], won

    def at(self, pace: float, report: Report = lambda result: None) -> Work[RoundsWon]:
        paces = [float(read_pace(pace))]
        while self.rounds < self._wanted:
            yield from self._block(paces, 2000)
            report(result := RoundsWon(self._wins, self.rounds, self._unfinished))
        return result

    def search(self, report: Report = lambda result: None) -> Work[FairPace]:
        """Fit a logistic curve in log pace to the finished rounds, and play on near its middle."""
        import numpy as np

        middles = np.linspace(math.log(SLOWEST), math.log(FASTEST), 2401)
        slopes = np.geomspace(0.5, 30, 60)[:, None]
        log_likelihood = np.zeros((len(slopes), len(middles)))
        probes, frozen_from = np.geomspace(SLOWEST, FASTEST, _SURVEY), math.inf
        while self.rounds < self._wanted:
            paces, won = yield from self._block(probes, 50)
            for pace in np.unique(paces):
                wins, losses = won[:, paces == pace].sum(axis=1)
                log_odds = slopes * (math.log(pace) - middles)
                log_likelihood -= wins * np.logaddexp(0, -log_odds)
                log_likelihood -= losses * np.logaddexp(0, log_odds)
                if not wins + losses:  # there is nothing to learn at this pace, or above it
                    frozen_from = min(frozen_from, math.log(pace))
                yield 0
            report(result := self._fair_pace(log_likelihood.max(axis=0), np.exp(middles)))
            # The mean is the best guess, since after a few rounds the peak is still at one end.
            weights = np.exp(log_likelihood - log_likelihood.max()).sum(axis=0)
            guess = np.average(middles.clip(max=frozen_from), weights=weights)
            probes = (round(math.exp(guess), 3) * np.array(_PROBES)).clip(SLOWEST, FASTEST)
        return result

    def _fair_pace(self, profile: NDArray[np.float64], paces: NDArray[np.float64]) -> FairPace:
        """Read the peak and its interval off each pace's profile likelihood."""
        (inside,) = (2 * (profile.max() - profile) <= _CHI_SQUARED).nonzero()
        low, high = paces[max(inside[0] - 1, 0)], paces[min(inside[-1] + 1, len(paces) - 1)]
        peak, both_win = profile.argmax(), 0 < self._wins < self.rounds - self._unfinished
        seen = both_win and self.rounds >= _ENOUGH and 0 < peak < len(paces) - 1
        found = float(paces[peak]) if seen else None
        return FairPace(found, (float(low), float(high)), self.rounds, self._unfinished)


def cockroach_wins(
    rules: Duel, bot: Bot | Strategy, pace: float, rounds: int = 400, seed: int = 0
) -> RoundsWon:
    """Simulate `rounds` rounds of the Duel `rules`, and give the share that the cockroach wins.

    `bot` plays the beetles, and the cockroach rolls `pace` times for each of their turns (0.1 to
    10). The same `seed` gives the same rounds.

    >>> loop.cockroach_wins(loop.Duel(), loop.bots.Hasty(), pace=3).share > 0.5
    True
    """
    return finish(Trial(rules, bot, rounds, seed).at(pace))


def fair_pace(rules: Duel, bot: Bot | Strategy, rounds: int = 400, seed: int = 0) -> FairPace:
    """Find how many rolls for each beetle turn let the cockroach win as often as the beetles.

    It simulates `rounds` rounds of the Duel `rules`, in which `bot` plays the beetles. Unfinished
    rounds count for neither side. The same `seed` gives the same result.

    >>> round(loop.fair_pace(loop.Duel(), loop.bots.Hasty(), rounds=2000).pace, 1)
    1.5
    """
    return finish(Trial(rules, bot, rounds, seed).search())
