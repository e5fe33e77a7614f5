"""What simulated games add up to."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from kakerlaviz._core.game import Move
from kakerlaviz._core.phrases import percent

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
        from scipy.stats import binomtest

        found = binomtest(self.wins, self.games).proportion_ci(CONFIDENCE, method="wilson")
        return float(found.low), float(found.high)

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
