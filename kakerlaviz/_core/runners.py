"""What every way of playing simulated games has in common: its limits, seeds and bots."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from threading import RLock
from typing import Any, Protocol

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.formatting import percent
from kakerlaviz._core.protocol import Bot, Engine, Event, Move, Rules

MAX_GAMES = 10**12
TURNS_A_ROUND = 1000  # the usual cut-off

Seed = tuple[int, ...]
"""The user's seed, and then numbers that tell one batch of games from all the others."""


class GameRunner(Protocol):
    """Bots in their seats, ready to play. It can be pickled, and so sent to a worker."""

    @property
    def tuned(self) -> bool:
        """Whether it plays many games at once in NumPy."""

    @property
    def batch(self) -> int:
        """How many games to ask for at a time."""

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        """The first `samples` games are written down, which changes none of them."""


@dataclass(frozen=True)
class MoveByMoveRunner(ABC):
    """For games played in turns. It asks the bots for every move, so they may remember the game."""

    rules: Rules
    bots: Sequence[Bot]
    max_turns: int
    tuned = False
    batch = 50

    @abstractmethod
    def engine(self) -> Engine:
        """No field, since a module cannot be pickled."""

    def turn_is_over(self, state: Any) -> bool:
        """Unless the game knows better, every move counts as a turn, a die's too."""
        return True

    def play(self, games: int, seed: Seed, samples: int = 0) -> Tally:
        engine, tally = self.engine(), Tally()
        with seeded(seed) as rng:
            for game in range(games):
                state, past, moves, turns = engine.start(self.rules), list[Event](), [], 0
                while not state.winners and turns < self.max_turns:
                    ((seat, legal, chances),) = engine.turns(state)
                    if chances:
                        move = rng.choices(legal, chances)[0]
                    else:
                        move = choose(self.bots[seat], seat, engine.view(state, seat), past, rng)
                    state, events = engine.apply(state, move)
                    past += events
                    moves.append(move)
                    turns += self.turn_is_over(state)
                tally.winners[state.winners] += 1
                tally.lengths.update([turns] if state.winners else [])
                tally.samples += [moves] * (game < samples)
        return tally


def play_batches(
    runner: GameRunner, games: range, seed_of: Callable[[int], Seed], samples: int = 0
) -> Tally:
    """Play the games with these numbers. `seed_of` is given the first number of each batch."""
    tally = Tally()
    for first in games[:: runner.batch]:
        size = min(runner.batch, games.stop - first)
        tally += runner.play(size, seed_of(first), max(0, samples - first))
    return tally


class BotFailed(ValueError):
    """The bot in `seat` raised an error or moved illegally."""

    def __init__(self, message: str, seat: int = 0) -> None:
        super().__init__(message)
        self.seat = seat  # pickled with the error's other attributes


def choose(bot: Bot, seat: int, view: Any, past: Sequence[Event], rng: random.Random) -> Move:
    try:
        chances = bot.chances(view, past)
    except ValueError as error:
        raise BotFailed(str(error), seat) from error.__cause__
    return rng.choices(list(chances), list(chances.values()))[0]


_GLOBAL_RANDOM = RLock()  # a Dask worker may run several batches at once, on threads


@contextmanager
def seeded(seed: Seed) -> Iterator[random.Random]:
    """One batch's generator. `random` and `numpy.random` are seeded too, for bots."""
    import numpy as np

    rng = random.Random(repr(seed))
    with _GLOBAL_RANDOM:
        before = random.getstate(), np.random.get_state()
        random.seed(rng.getrandbits(64))
        np.random.seed(rng.getrandbits(32))
        try:
            yield rng
        finally:
            random.setstate(before[0])
            np.random.set_state(before[1])


def read_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**64)


CONFIDENCE = 0.95


@dataclass(frozen=True, repr=False)
class Share:
    """A simulated count, with Wilson's 95% interval for the chance behind it."""

    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        z, share = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), self.share
        middle = self.wins + z * z / 2
        half = z * sqrt(self.games * share * (1 - share) + z * z / 4)
        low, high = ((middle + sign * half) / (self.games + z * z) for sign in (-1, 1))
        return low if self.wins else 0.0, high if self.wins < self.games else 1.0

    def __repr__(self) -> str:
        digits = 1 if self.games < 100_000 else 2
        share, low, high = (percent(each, digits) for each in (self.share, *self.interval))
        return f"{share} ({low} to {high})"


@dataclass
class Tally:
    """Counts only, so that more games take no more memory."""

    winners: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Games by their winning seats. Those that were cut off have none."""
    lengths: Counter[int] = field(default_factory=Counter)
    """Finished games by their number of turns."""
    samples: list[list[Move]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return self.winners.total()

    @property
    def ties(self) -> int:
        return sum(games for seats, games in self.winners.items() if len(seats) > 1)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.winners + other.winners, self.lengths + other.lengths, self.samples + other.samples
        )
