"""`kv.tournament`: every bot against every other, with the seats swapped."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import combinations
from typing import Any

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.files import FilePath
from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.function_bots import Strategy, WrongSignature
from kakerlaviz._core.players import read_name
from kakerlaviz._core.progress import Progress, reporting
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._core.runners import MAX_GAMES, BotFailed
from kakerlaviz._simulation.handed_in import FileBot, list_folder
from kakerlaviz._simulation.jobs import Job, Result, read_workers, running
from kakerlaviz._simulation.settings import STUDY, RunSettings, part
from kakerlaviz._simulation.standings import Record, Tournament, rank

Entries = Sequence[Bot | Strategy] | Mapping[str, Bot | Strategy]

_MAX_BOTS = 200


def tournament(
    rules: Rules,
    bots: Entries | FilePath,
    games: int = 1000,
    seed: int | None = None,
    *,
    pace: float = 1,
    max_turns: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    seconds: float | None = None,
) -> Tournament:
    """A round robin in which each pair plays `games` games, half of them with the seats swapped.

    `bots` is a list, a dict by name, or a folder of .py files that each define a function `bot`.
    Each file runs in a process of its own, and has `seconds` (10 if left out) to load, and as long
    for every 10,000 answers. At a larger table the pair take alternate seats. A bot that goes wrong
    forfeits, and its games count for nobody. The other arguments are those of `kv.simulate`.
    """
    games, workers = whole_number("games", games, 2, MAX_GAMES), read_workers(workers)
    settings = RunSettings(rules, games, seed, pace, max_turns)
    if isinstance(bots, str | os.PathLike):
        event = _RoundRobin(settings, *_read_folder(settings, bots, seconds))
    elif seconds is None:
        event = _RoundRobin(settings, _read_entries(settings, bots))
    else:
        raise ValueError("seconds limits the files of a folder. Functions run in this process.")
    total, done = games * len(event.pairs), 0
    with reporting("Playing the tournament", progress) as report, closing(event):
        event.study(report)
        try:
            with running(event.jobs(), workers) as results:
                for result in results:
                    event.enter(result)
                    done += result.games
                    report(STUDY + (1 - STUDY) * done / total)
        except KeyboardInterrupt:
            if not event.records:
                raise
            return event.table(workers, interrupted=True)
    return event.table(workers, interrupted=False)


class _Unfit(Bot):
    """Stands in for a function that cannot be called as a bot."""

    def __init__(self, error: WrongSignature) -> None:
        self.name, self.error = error.name, error  # type: ignore[misc]


class _RoundRobin:
    def __init__(
        self, settings: RunSettings, entries: Mapping[str, Bot], others: Sequence[str] = ()
    ) -> None:
        self._settings, self._names, self._bots = settings, list(entries), list(entries.values())
        self._files = {name: bot for name, bot in entries.items() if isinstance(bot, FileBot)}
        self._not_entered = others
        self.pairs = list(combinations(range(len(entries)), 2))
        self.records: defaultdict[tuple[int, int], Record] = defaultdict(Record)
        self._forfeits: dict[int, str] = {}
        self._tuned: dict[tuple[int, ...], bool] = {}

    def study(self, report: Progress) -> None:
        count = len(self._bots)
        games = self._settings.games * (count - 1)

        def study(number: int) -> None:
            bot = self._bots[number]
            try:
                if isinstance(bot, _Unfit):
                    raise bot.error
                for seat in (0, 1):
                    self._settings.study(
                        bot, seat, games, part(report, 2 * number + seat, 2 * count)
                    )
            except ValueError as error:
                self._forfeits[number] = str(error)
            if isinstance(bot, FileBot):
                bot.close()

        pool = ThreadPoolExecutor(os.cpu_count())  # its threads only wait for the files' processes
        try:
            for done, _ in enumerate((pool.map if self._files else map)(study, range(count)), 1):
                report(STUDY * done / count)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def close(self, but: Collection[int] = ()) -> None:
        """End the files' processes."""
        for number, bot in enumerate(self._bots):
            if isinstance(bot, FileBot) and number not in but:
                bot.close()

    def jobs(self) -> Iterator[Job]:
        settings = self._settings
        for pair in self.pairs:
            for label, games in (
                (pair, (settings.games + 1) // 2),
                (pair[::-1], settings.games // 2),
            ):
                seated = [self._bots[label[seat % 2]] for seat in range(settings.rules.players)]
                runner = settings.runner(seated)
                self._tuned[label] = runner.tuned
                for job in settings.jobs(runner, games, label):
                    if self._has_forfeited(label):
                        break
                    yield job

    def enter(self, result: Result) -> None:
        label, _, outcome = result
        self.close(but=label)
        if self._has_forfeited(label):
            return  # only several workers run such a job, so it must not count
        if isinstance(outcome, BotFailed):
            self._forfeits[label[outcome.seat % 2]] = str(outcome)
            return
        by_side: Counter[frozenset[int]] = Counter()
        for seats, games in outcome.winners.items():
            by_side[frozenset(label[seat % 2] for seat in seats)] += games
        for own, other in label, label[::-1]:
            sides = {own}, {own, other}, {other}, set[int]()
            self.records[own, other] += Record(*(by_side[frozenset(side)] for side in sides))

    def table(self, workers: int | None, *, interrupted: bool) -> Tournament:
        names, settings = self._names, self._settings
        records = {
            name: {
                names[other]: self.records[own, other]
                for other in range(len(names))
                if (own, other) in self.records and other not in self._forfeits
            }
            for own, name in enumerate(names)
            if own not in self._forfeits
        }
        ranking = rank(records)
        bots = {name: bot for name, bot in zip(names, self._bots, strict=True) if name in records}
        # A copy, since joblib may still be drawing jobs on another thread.
        tuned = [how for label, how in [*self._tuned.items()] if not self._has_forfeited(label)]
        others = clipped(", ".join(self._not_entered), 200)
        not_entered = (f"Not entered, since they are no .py files: {others}.",) * bool(others)
        return Tournament(
            rules=settings.rules,
            games=settings.games,
            ranking=ranking,
            scores={
                each.name: {other: record.score for other, record in records[each.name].items()}
                for each in ranking
            },
            forfeits={names[number]: why for number, why in sorted(self._forfeits.items())},
            seed=settings.seed,
            max_turns=settings.max_turns,
            pace=settings.pace,
            interrupted=interrupted,
            _method=(settings.method(bots, tuned, workers) if tuned else ()) + not_entered,
            _files=self._files,
        )

    def _has_forfeited(self, label: tuple[int, ...]) -> bool:
        return any(number in self._forfeits for number in label)


def _read_folder(
    settings: RunSettings, folder: FilePath, seconds: Any
) -> tuple[dict[str, Bot], list[str]]:
    seconds = 10 if seconds is None else seconds
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, int | float)
        or not 0.1 <= seconds <= 86_400
    ):
        raise ValueError(f"seconds must be a number from 0.1 to 86,400, not {quoted(seconds)}.")
    found, others = list_folder(folder)
    if not 2 <= len(found) <= _MAX_BOTS:
        raise ValueError(f"{folder} must hold 2 to {_MAX_BOTS} .py files, not {len(found)}.")
    bots = [FileBot(file, settings.rules, float(seconds), settings.seed) for file in found]
    return _told_apart([bot.name for bot in bots], bots), others


def _read_entries(settings: RunSettings, bots: Entries) -> dict[str, Bot]:
    def admit(bot: Bot | Strategy, name: str | None = None) -> Bot:
        try:
            return settings.admit(bot, name)
        except WrongSignature as error:
            return _Unfit(error)

    listed = isinstance(bots, Sequence | Mapping) and not isinstance(bots, bytes | range)
    if not listed or not 2 <= len(bots) <= _MAX_BOTS:
        raise ValueError(
            f"bots must be a list of 2 to {_MAX_BOTS} bots, a dict of them by name, or a folder, "
            f"not {quoted(bots)}."
        )
    if isinstance(bots, Mapping):
        if not all(isinstance(name, str) for name in bots):
            raise ValueError(f"The keys of bots must be names, not {quoted(list(bots))}.")
        names = [read_name(name) for name in bots]
        admitted = list(map(admit, bots.values(), names))
    else:
        admitted = [admit(bot) for bot in bots]
        names = [bot.name for bot in admitted]
    return _told_apart(names, admitted)


def _told_apart(names: Sequence[str], admitted: Sequence[Bot]) -> dict[str, Bot]:
    entries: dict[str, Bot] = {}
    for name, bot in zip(names, admitted, strict=True):
        numbered = (f"{name} {number}" for number in range(2, 2 * _MAX_BOTS + 2))
        free = (each for each in numbered if each not in entries and each not in names)
        entries[next(free) if name in entries else name] = bot
    return entries
