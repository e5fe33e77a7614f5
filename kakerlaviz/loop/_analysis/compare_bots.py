"""How bots fare against each other, by simulation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.formatting import count
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.players import names_of, one_a_seat
from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.runners import MAX_GAMES, Share, play_batches, read_seed
from kakerlaviz.loop._rules.arguments import read_rules
from kakerlaviz.loop._rules.model import Intro, Rules
from kakerlaviz.loop._simulation.move_by_move import read_bot, read_pace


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
    bots: Sequence[Bot | Strategy],
    games: int = 300,
    seed: int = 0,
    *,
    pace: float = 1,
    max_moves: int = 20_000,
) -> Contest:
    """Simulate `games` games of `rules`, with each of `bots` in every seat equally often.

    The same `seed` gives the same games. In Action and Duel the cockroach rolls `pace` times for
    each beetle turn. A game that reaches `max_moves` moves of a beetle, each "Stop!" counting as
    one, is unfinished.

    >>> contest = loop.compare_bots(loop.Intro(), [loop.bots.Hasty(), loop.bots.Random()])
    >>> contest.wins[0].share > contest.wins[1].share
    True
    """
    from kakerlaviz.loop._simulation.runners import LoopRunner  # NumPy is slow to import

    seats = read_rules(rules).players
    bots = one_a_seat("bots", bots, seats, "bots")
    entered, seed, pace = tuple(map(read_bot, bots)), read_seed(seed), read_pace(pace)
    games = whole_number("games", games, 1, MAX_GAMES)
    max_moves = whole_number("max_moves", max_moves, 1, 10**6)
    if isinstance(rules, Intro) and pace != 1:
        raise ValueError("Intro is played in turns, so it has no pace.")

    wins, ties, unfinished = [0] * seats, 0, 0
    for shift in range(seats):
        seated = [(seat + shift) % seats for seat in range(seats)]
        runner = LoopRunner(rules, [entered[bot] for bot in seated], max_moves, pace)
        share = range(len(range(shift, games, seats)))
        tally = play_batches(runner, share, lambda first: (seed, shift, first))  # noqa: B023
        for seat, bot in enumerate(seated):
            wins[bot] += tally.winners[seat,]
        ties, unfinished = ties + tally.ties, unfinished + tally.winners[()]
    return Contest(entered, tuple(Share(won, games) for won in wins), ties, unfinished)
