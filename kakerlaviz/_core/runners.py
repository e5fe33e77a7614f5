"""What every way of playing simulated games has in common: its limits, seeds and bots."""

from __future__ import annotations

import random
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
from kakerlaviz._core.function_bots import raised
from kakerlaviz._core.protocol import Bot, Engine, Event, Move

MAX_GAMES = 10**12
TURNS_A_ROUND = 1000  # the usual cut-off
CONFIDENCE = 0.95
_GLOBAL_RANDOM = RLock()  # a Dask worker may run several batches at once, on threads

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


def play_bot(
    engine: Engine, bot: Bot, seat: int, state: Any, past: Sequence[Event], rng: random.Random
) -> tuple[Move, Any, tuple[Event, ...]]:
    """Draw the bot's move. Return it with the next state and the events."""
    try:
        chances = bot.chances(engine.view(state, seat), past)
        (move,) = rng.choices(list(chances), list(chances.values()))
        return move, *engine.apply(state, move)
    except Exception as error:
        named = str(error).startswith(bot.name)  # a function's error says it all
        message = str(error) if named else f"{bot.name} {raised(error)}"
        raise BotFailed(message, seat) from error.__cause__ if named else error


def seed_global_generators(rng: random.Random) -> None:
    """Seed `random` and `numpy.random`, from which a bot may draw."""
    import numpy as np

    random.seed(rng.getrandbits(64))
    np.random.seed(rng.getrandbits(32))


@contextmanager
def seeded(seed: Seed) -> Iterator[random.Random]:
    """Give one batch its generator, and seed the global ones until the batch is over."""
    import numpy as np

    rng = random.Random(repr(seed))
    with _GLOBAL_RANDOM:
        before = random.getstate(), np.random.get_state()
        seed_global_generators(rng)
        try:
            yield rng
        finally:
            random.setstate(before[0])
            np.random.set_state(before[1])


def read_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, 2**64)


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
        share, low, high = (percent(chance, digits) for chance in (self.share, *self.interval))
        return f"{share} ({low} to {high})"


@dataclass
class Tally:
    """It holds only counts, so that more games take no more memory."""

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
