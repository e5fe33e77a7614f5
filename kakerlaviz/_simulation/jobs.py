"""Sharing games out among workers. joblib decides whether those are cores or a Dask cluster."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.runners import BotFailed, GameRunner, Tally


class Result(NamedTuple):
    label: tuple[int, ...]
    games: int
    outcome: Tally | BotFailed


class Job:
    """Some of a series' games. A batch's dice depend only on the seed, the label and its place."""

    def __init__(
        self, runner: GameRunner, seed: int, label: tuple[int, ...], games: range, samples: int
    ) -> None:
        self.runner, self.seed, self.label = runner, seed, label
        self.games, self.samples = games, samples

    def run(self) -> Result:
        tally, size = Tally(), self.runner.batch
        try:
            for first in self.games[::size]:
                games, samples = min(size, self.games.stop - first), max(0, self.samples - first)
                tally += self.runner.play(games, (self.seed, *self.label, first // size), samples)
        except BotFailed as failure:  # raising it would cancel the other bots' jobs
            return Result(self.label, len(self.games), failure)
        return Result(self.label, len(self.games), tally)


def read_workers(workers: object) -> int | None:
    if workers is None:
        return None
    try:
        return whole_number("workers", workers, *((-1, -1) if workers == -1 else (1, 10_000)))
    except ValueError:
        raise ValueError(
            f"workers must be a number of processes, or -1 for all cores, not {quoted(workers)}."
        ) from None


@contextmanager
def running(jobs: Iterable[Job], workers: int | None) -> Iterator[Iterator[Result]]:
    """The results, in the order of the jobs. Leaving early cancels the rest."""
    from joblib import Parallel, delayed

    parallel = Parallel(workers, return_as="generator")
    results = parallel(delayed(Job.run)(job) for job in jobs)
    try:
        yield results
    finally:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r".*\btasks\b", UserWarning)  # "... were cancelled"
            results.close()
