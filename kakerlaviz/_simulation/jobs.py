"""Sharing games out among workers. joblib decides whether those are cores or a Dask cluster."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.runners import BotFailed, GameRunner, Seed, Tally, play_batches


class Result(NamedTuple):
    label: tuple[int, ...]
    games: int
    outcome: Tally | BotFailed


@dataclass
class Job:
    """Some of a run's games. A batch's seed depends only on `seed`, `label` and its place."""

    runner: GameRunner
    seed: int
    label: tuple[int, ...]
    games: range
    samples: int

    def run(self) -> Result:
        try:
            tally = play_batches(self.runner, self.games, self._seed_of, self.samples)
        except BotFailed as failure:  # raising it would cancel the other bots' jobs
            return Result(self.label, len(self.games), failure)
        return Result(self.label, len(self.games), tally)

    def _seed_of(self, first: int) -> Seed:
        return self.seed, *self.label, first // self.runner.batch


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
