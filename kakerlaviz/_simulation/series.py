"""What `kv.simulate` and `kv.tournament` share: their terms, and how their games are played.

joblib decides whether the workers are cores or a Dask cluster.
"""

from __future__ import annotations

import pickle
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from secrets import randbelow
from typing import Any, NamedTuple

from kakerlaviz._core import purity, runners
from kakerlaviz._core.checks import is_whole, quoted, whole_number
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._core.runners import BotFailed, GameRunner, Tally
from kakerlaviz._core.work import Progress, step
from kakerlaviz._play import catalog
from kakerlaviz._simulation.handed_in import FileBot

STUDY = 0.1  # the share of the progress bar that comes before the first game
_BATCHES_A_TABLE = 16  # enough games to repay a worker for preparing the bots' tables

Label = tuple[int, ...]  # it gives each table of bots seeds of its own


@dataclass(frozen=True, repr=False)
class Result:
    """The terms of a simulation or a tournament, and how it went."""

    rules: Rules
    games: int
    seed: int
    max_turns: int
    pace: float | None
    interrupted: bool
    notes: tuple[str, ...] = field(compare=False)
    """Sentences on how the games were played."""

    def _heading(self, games: str) -> list[str]:
        game, pace = catalog.game_of(self.rules), f" at pace {self.pace:g}" if self.pace else ""
        title = f"{game.titles[type(self.rules)]}{pace}"
        lines = [f"{title}. Simulated: {games}, seed {self.seed}, 95% intervals."]
        if small_print := game.small_print(self.rules):
            lines.append(small_print)
        if self.interrupted:
            lines.append("Interrupted: these are the games played until then.")
        return lines


class Job(NamedTuple):
    """Some games at one table. A batch's seed depends only on `seed`, `label` and its place."""

    runner: GameRunner
    seed: int
    label: Label
    games: range
    samples: int

    def run(self) -> tuple[Label, int, Tally | BotFailed]:
        outcome: Tally | BotFailed
        try:
            outcome = runners.play_batches(self.runner, self.games, self._seed_of, self.samples)
        except BotFailed as failure:  # raising it would cancel the other bots' jobs
            outcome = failure
        return self.label, len(self.games), outcome

    def _seed_of(self, first: int) -> runners.Seed:
        return self.seed, *self.label, first // self.runner.batch

    def __reduce__(self) -> tuple[Any, ...]:
        """joblib's own pickler fails on an annotation that names what was never imported."""
        return _unpickled_job, (purity.dumps(tuple(self)),)


def _unpickled_job(data: bytes) -> Job:
    return Job(*pickle.loads(data))


class Series:
    """Checks the arguments once, and finds the fastest way to play each table of bots."""

    def __init__(
        self, rules: Rules, seed: int | None, pace: float, max_turns: int | None, workers: Any
    ) -> None:
        self.rules, self.game, self.pace = rules, catalog.game_of(rules), None
        self.seed = randbelow(2**32) if seed is None else runners.read_seed(seed)
        if self.game.read_pace and catalog.in_real_time(rules):
            self.pace = self.game.read_pace(pace)
        elif pace != 1:
            raise ValueError(f"{catalog.name_of(rules)} is played in turns, so it has no pace.")
        if max_turns is None:
            max_turns = runners.TURNS_A_ROUND * getattr(rules, "rounds", 1)
        self.max_turns = whole_number("max_turns", max_turns, 1, 10**6)
        if workers not in (None, -1) and not is_whole(workers, 1, 10_000):
            raise ValueError(
                f"workers must be 1 or more, or -1 for all cores, not {quoted(workers)}."
            )
        self._workers = workers
        self._tables: dict[tuple[int, int], object] = {}  # by the bot's id, and its seat
        self._habits: dict[int, str] = {}

    def study(self, bot: Bot, seats: Sequence[int], games: int, report: Progress) -> None:
        """Write the bot down as a table for each of these seats, or else for none of them."""
        if refusal := bot.refusal(self.rules):
            raise ValueError(f"{bot.name} cannot play. {refusal}")
        tables = {}
        for done, seat in enumerate(seats):
            if not self.game.tabulate:
                return
            if isinstance(bot, FileBot):
                table, habit = bot.tabulate(seat, games)
            else:
                progress = step(report, done, len(seats))
                table, habit = self.game.tabulate(bot, self.rules, seat, games, progress)
            if table is None:
                self._habits[id(bot)] = habit
                return
            tables[id(bot), seat] = table
        self._tables |= tables

    def runner(self, bots: Sequence[Bot]) -> GameRunner:
        keys = [(id(bot), seat) for seat, bot in enumerate(bots)]
        tables = [self._tables[key] for key in keys if key in self._tables]
        return self.game.runner(self.rules, bots, self.max_turns, self.pace or 1, tables)

    def jobs(self, runner: GameRunner, games: int, label: Label, samples: int = 0) -> Iterator[Job]:
        """Cut the games into jobs, which are the same for any number of workers."""
        size = runner.batch * (_BATCHES_A_TABLE if runner.tuned and self._tables else 1)
        for first in range(0, games, size):
            yield Job(runner, self.seed, label, range(first, min(first + size, games)), samples)

    def play(
        self, jobs: Iterable[Job], total: int, enter: Callable[..., None], report: Progress
    ) -> bool:
        """Give each job's label and outcome to `enter`, in order. Return whether interrupted."""
        from joblib import Parallel, delayed  # the processes of handed-in files do without it

        results = Parallel(self._workers, return_as="generator")(map(delayed(Job.run), jobs))
        done = 0
        try:
            for label, games, outcome in results:
                enter(label, outcome)
                done += games
                report(STUDY + (1 - STUDY) * done / total)
        except KeyboardInterrupt:
            if not done:
                raise
            return True
        finally:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", r".*\btasks\b", UserWarning)  # "were cancelled"
                results.close()
        return False

    def notes(self, bots: Mapping[str, Bot], tuned: Collection[bool]) -> list[str]:
        """Say how the games were played. `tuned` has an entry for each table of bots."""
        from joblib import effective_n_jobs

        if all(tuned):
            return ["Played from tables, since no bot keeps notes."] if tuned else []
        way = "Played from tables where neither bot keeps notes, else" if any(tuned) else "Played"
        habits = {name: self._habits.get(id(bot)) for name, bot in bots.items()}
        why = "; ".join(f"{name} {habit}" for name, habit in habits.items() if habit)
        notes = [f"{way} move by move: {why}." if why else f"{way} move by move."]
        own = any(bot not in self.game.bots for bot in bots.values())
        if own and effective_n_jobs(self._workers) > 1:
            notes.append("On several workers, a bot's notes last only for one batch of games.")
        return notes

    @property
    def terms(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("rules", "seed", "max_turns", "pace")}
