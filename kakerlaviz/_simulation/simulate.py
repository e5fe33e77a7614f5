"""`kv.simulate`: the same bots in the same seats, game after game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.players import names_of, one_a_seat
from kakerlaviz._core.progress import Progress, reporting
from kakerlaviz._core.protocol import Bot, Move, Rules
from kakerlaviz._core.runners import BotFailed, Share, Tally
from kakerlaviz._play.match import Match
from kakerlaviz._simulation import text
from kakerlaviz._simulation.jobs import read_workers, running
from kakerlaviz._simulation.settings import STUDY, RunSettings, part

_MAX_SAMPLES = 1000


@dataclass(frozen=True, repr=False)
class Simulation:
    """Simulated games. `wins`, `ties` and `unfinished` add up to `games`."""

    rules: Rules
    players: tuple[str, ...]
    games: int
    wins: tuple[int, ...]
    """By seat: the games that it won alone."""
    ties: int
    unfinished: int
    """The games cut off after `max_turns`."""
    lengths: Mapping[int, int]
    """By number of turns: how many finished games took so many."""
    samples: tuple[Match, ...] = field(compare=False)
    """The first few games, to open in `kv.review`."""
    seed: int
    max_turns: int
    pace: float | None
    tuned: bool
    """Whether the games were played many at once in NumPy."""
    interrupted: bool
    _method: tuple[str, ...] = field(default=(), compare=False)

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
        return text.simulation(self)

    def _repr_png_(self) -> bytes:
        from kakerlaviz._simulation import charts

        return charts.simulation(self)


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
    """Play `games` games with one bot or function in each seat.

    Unless a bot keeps notes, the same `seed` gives the same result for any number of `workers`
    (-1 is all cores). In Action and Duel the cockroach rolls `pace` times for each beetle turn. A
    game is cut off after `max_turns`, by default 1,000 for each round. An interrupted run returns
    its games so far.
    """
    settings, workers = RunSettings(rules, games, seed, pace, max_turns), read_workers(workers)
    samples = whole_number("samples", samples, 0, _MAX_SAMPLES)
    seats = rules.players
    players = one_a_seat("players", players, seats, "bots or functions")
    bots = [settings.admit(player) for player in players]
    tally, failures = Tally(), list[BotFailed]()

    with reporting("Simulating", progress) as report:
        for seat, bot in enumerate(bots):
            settings.study(bot, seat, settings.games, part(report, seat, seats))
        runner = settings.runner(bots)
        # After a failure the jobs under way may end: cancelling them would kill the workers.
        jobs = takewhile(
            lambda _: not failures, settings.jobs(runner, settings.games, samples=samples)
        )
        try:
            with running(jobs, workers) as results:
                for _, _, outcome in results:
                    if isinstance(outcome, BotFailed):
                        failures.append(outcome)
                    else:
                        tally += outcome
                        report(STUDY + (1 - STUDY) * tally.games / settings.games)
        except KeyboardInterrupt:
            if not tally.games:
                raise
    if failures:
        raise ValueError(str(failures[0])) from failures[0].__cause__

    return Simulation(
        rules=rules,
        players=names_of(bots),
        games=tally.games,
        wins=tuple(tally.winners[seat,] for seat in range(seats)),
        ties=tally.ties,
        unfinished=tally.winners[()],
        lengths=dict(sorted(tally.lengths.items())),
        samples=tuple(_replay(rules, bots, moves) for moves in tally.samples),
        seed=settings.seed,
        max_turns=settings.max_turns,
        pace=settings.pace,
        tuned=runner.tuned,
        interrupted=tally.games < settings.games,
        _method=settings.method(
            dict(zip(names_of(bots), bots, strict=True)), [runner.tuned], workers
        ),
    )


def _replay(rules: Rules, bots: Sequence[Bot], moves: Sequence[Move]) -> Match:
    match = Match(rules, bots)
    match.play(*moves)
    return match
