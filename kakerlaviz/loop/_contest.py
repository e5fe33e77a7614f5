"""How bots fare against each other, by simulation."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.game import Bot
from kakerlaviz._core.phrases import count, percent
from kakerlaviz._core.players import names_of
from kakerlaviz.loop._model import Intro, Rules
from kakerlaviz.loop._playout import game_rng, play_out, read_bot, read_pace, read_seed
from kakerlaviz.loop._setup import read_rules

CONFIDENCE = 0.95
MAX_GAMES = 10**7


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
        low, high = self.interval
        return f"{percent(self.share)} ({percent(low)} to {percent(high)})"


@dataclass(frozen=True, repr=False)
class Contest:
    """`wins[n]` counts the games that `bots[n]` won alone."""

    bots: tuple[Bot, ...]
    wins: tuple[Share, ...]
    ties: int
    unfinished: int

    def __repr__(self) -> str:
        names = names_of(self.bots)
        width = max(map(len, names))
        lines = [f"Simulated: {count(self.wins[0].games, 'game')}, seats rotated, 95% intervals"]
        lines += (f"  {name:{width}}  {won}" for name, won in zip(names, self.wins, strict=True))
        if self.ties or self.unfinished:
            lines.append(f"  {self.ties:,} tied, {self.unfinished:,} unfinished")
        return "\n".join(lines)


def compare_bots(
    rules: Rules,
    bots: Sequence[Bot],
    games: int = 300,
    seed: int = 0,
    *,
    pace: float = 1,
    max_moves: int = 20_000,
) -> Contest:
    """Play one bot a seat, moving them all one seat on after each game.

    In Action and Duel the cockroach rolls `pace` times for each beetle turn. A game that reaches
    `max_moves`, rolls included, is counted as unfinished.
    """
    seats = read_rules(rules).players
    if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) != seats:
        raise ValueError(f"bots must be a list of {seats} bots, not {quoted(bots)}.")
    bots, seed, pace = tuple(map(read_bot, bots)), read_seed(seed), read_pace(pace)
    games = whole_number("games", games, 1, MAX_GAMES)
    max_moves = whole_number("max_moves", max_moves, 1, 10**6)
    if isinstance(rules, Intro) and pace != 1:
        raise ValueError("Intro is played in turns, so it has no pace.")

    wins, ties, unfinished = [0] * seats, 0, 0
    for game in range(games):
        seated = [(seat + game) % seats for seat in range(seats)]
        moves = play_out(rules, [bots[each] for each in seated], game_rng(seed, game), pace)
        ((_, end),) = deque(islice(moves, max_moves), maxlen=1)
        if len(end.winners) == 1:
            wins[seated[end.winners[0]]] += 1
        ties += len(end.winners) > 1
        unfinished += not end.winners
    return Contest(bots, tuple(Share(each, games) for each in wins), ties, unfinished)
