"""`kv.simulate`: the same bots in the same seats, game after game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.formatting import count
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.players import names_of, one_a_seat, read_bot
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._core.runners import MAX_GAMES, BotFailed, Share, Tally
from kakerlaviz._core.work import Progress, reporting, step
from kakerlaviz._play.match import Match
from kakerlaviz._simulation.series import STUDY, Label, Result, Series

_MAX_SAMPLES = 1000


@dataclass(frozen=True, repr=False)
class Simulation(Result):
    """Simulated games. `wins`, `ties` and `unfinished` add up to `games`."""

    players: tuple[str, ...]
    wins: tuple[int, ...]
    """By seat: the games that it won alone."""
    ties: int
    unfinished: int
    """The games cut off after `max_turns`."""
    lengths: Mapping[int, int]
    """By number of turns: how many finished games took so many."""
    samples: tuple[Match, ...] = field(compare=False)
    """The first few games, to open in `kv.review`."""
    tuned: bool
    """Whether the games were played many at once in NumPy."""

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """By seat: Wilson's 95% interval for its chance to win."""
        return tuple(Share(wins, self.games).interval for wins in self.wins)

    @property
    def turns(self) -> float | None:
        """The mean length of the finished games, or None if none finished."""
        total = sum(turns * games for turns, games in self.lengths.items())
        return total / (self.games - self.unfinished) if self.lengths else None

    def __repr__(self) -> str:
        shares = self._outcomes()
        width, digits = max(map(len, shares)), len(f"{self.games:,}")
        lines = [f"  {label:{width}}  {s.wins:{digits},}  {s}" for label, s in shares.items()]
        heading = self._heading(count(self.games, "game"))
        return "\n".join([*heading, *lines, self._length(), *self.notes])

    def _repr_png_(self) -> bytes:
        from kakerlaviz._simulation import charts

        heading = self._heading(count(self.games, "game"))
        return charts.simulation(self, heading, self._outcomes(), self._length())

    def _outcomes(self) -> dict[str, Share]:
        counts = {f"{self.players[seat]} (seat {seat})": n for seat, n in enumerate(self.wins)}
        if self.ties:
            counts["tied"] = self.ties
        if self.unfinished:
            counts[f"unfinished after {count(self.max_turns, 'turn')}"] = self.unfinished
        return {label: Share(games, self.games) for label, games in counts.items()}

    def _length(self) -> str:
        if self.turns is None:
            return "No game finished."
        return f"A finished game lasts {self.turns:.2f} turns on average."


def simulate(
    rules: Rules,
    players: Sequence[Bot | Strategy],
    games: int = 1000,
    seed: int | None = None,
    *,
    pace: float = 1,
    max_turns: int | None = None,
    samples: int = 3,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `games` games of `rules`, with one bot or function of `players` in each seat.

    Unless a bot keeps notes, the same `seed` gives the same result on any number of `workers`
    (-1 is all cores). In Action and Duel the cockroach rolls `pace` times for each beetle turn. A
    game is cut off after `max_turns`, by default 1,000 for each round. The first `samples` games
    are kept. `progress` is given the share done. An interrupted run returns its games so far.

    >>> run = kv.simulate(duell.Basic(), [duell.bots.Random(), duell.bots.Stubborn()], seed=1)
    >>> sum(run.wins)
    1000
    """
    series = Series(rules, seed, pace, max_turns, workers)
    games = whole_number("games", games, 1, MAX_GAMES)
    samples = whole_number("samples", samples, 0, _MAX_SAMPLES)
    players = one_a_seat("players", players, rules.players, "bots or functions")
    bots = [read_bot(player, series.game.bots) for player in players]
    tally, failures = Tally(), list[BotFailed]()

    def enter(_label: Label, outcome: Tally | BotFailed) -> None:
        nonlocal tally
        if isinstance(outcome, BotFailed):
            failures.append(outcome)
        else:
            tally += outcome

    with reporting("Simulating", progress) as report:
        for seat, bot in enumerate(bots):
            series.study(bot, [seat], games, step(lambda s: report(STUDY * s), seat, len(bots)))
        runner = series.runner(bots)
        # After a failure the jobs under way may end: cancelling them would kill the workers.
        jobs = takewhile(lambda _: not failures, series.jobs(runner, games, (), samples))
        series.play(jobs, games, enter, report)
    if failures:
        raise ValueError(str(failures[0])) from failures[0].__cause__

    matches = [Match(rules, bots) for _ in tally.samples]
    for match, moves in zip(matches, tally.samples, strict=True):
        match.play(*moves)
    return Simulation(
        **series.terms,
        games=tally.games,
        interrupted=tally.games < games,
        notes=tuple(series.notes(dict(zip(names_of(bots), bots, strict=True)), [runner.tuned])),
        players=names_of(bots),
        wins=tuple(tally.winners[seat,] for seat in range(len(bots))),
        ties=tally.ties,
        unfinished=tally.winners[()],
        lengths=dict(sorted(tally.lengths.items())),
        samples=tuple(matches),
        tuned=runner.tuned,
    )
