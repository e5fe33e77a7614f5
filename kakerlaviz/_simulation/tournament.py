"""`kv.tournament`: every bot against every other, with the seats swapped."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import combinations

from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.files import FilePath
from kakerlaviz._core.function_bots import Strategy, WrongSignature
from kakerlaviz._core.players import read_bot, read_name
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._core.runners import MAX_GAMES, BotFailed, Tally
from kakerlaviz._core.work import Progress, reporting, step
from kakerlaviz._simulation.handed_in import FileBot, list_folder, side_by_side
from kakerlaviz._simulation.series import STUDY, Job, Label, Series
from kakerlaviz._simulation.standings import Standing, Tournament

Entries = Sequence[Bot | Strategy] | Mapping[str, Bot | Strategy]
Entry = Bot | WrongSignature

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
    """Let each pair of `bots` play `games` games of `rules`, half of them with the seats swapped.

    `bots` is a list, a dict by name, or a folder of .py files that each define a function `bot`.
    Each file runs in a process of its own, and has `seconds` (10 if left out) to load, and as long
    for every 10,000 answers. At a larger table the pair take alternate seats. A bot that goes wrong
    forfeits, and its games count for nobody. `seed`, `pace`, `max_turns`, `workers` and `progress`
    are as in `kv.simulate`.

    >>> league = kv.tournament(duell.Basic(), [duell.bots.Stubborn(), duell.bots.Greedy()], seed=1)
    >>> league.ranking[0].name
    'Greedy'
    """
    series, others = Series(rules, seed, pace, max_turns, workers), list[str]()
    games = whole_number("games", games, 2, MAX_GAMES)
    if isinstance(bots, str | os.PathLike):
        found, others = list_folder(bots)
        seconds = 10 if seconds is None else seconds
        if not isinstance(seconds, int | float) or not 0.1 <= seconds <= 86_400:
            raise ValueError(f"seconds must be a number from 0.1 to 86,400, not {quoted(seconds)}.")
        if not 2 <= len(found) <= _MAX_BOTS:
            raise ValueError(f"{bots} must hold 2 to {_MAX_BOTS} .py files, not {len(found)}.")
        file_bots = [FileBot(file, rules, seconds, series.seed) for file in found]
        event = _RoundRobin(series, games, [bot.name for bot in file_bots], file_bots)
    elif seconds is None:
        event = _RoundRobin(series, games, *_read_entries(bots, series.game.bots))
    else:
        raise ValueError("seconds limits the files of a folder. Functions run in this process.")
    with reporting("Playing the tournament", progress) as report, closing(event):
        event.study(lambda share: report(STUDY * share))
        interrupted = series.play(event.jobs(), games * len(event.pairs), event.enter, report)
    return event.table(others, interrupted=interrupted)


class _RoundRobin:
    """The entries are known by their numbers, and a table's label is those of its first seats."""

    def __init__(
        self, series: Series, games: int, names: Sequence[str], entries: Sequence[Entry]
    ) -> None:
        self._series, self._games, self._names = series, games, _told_apart(names)
        self._bots = {n: bot for n, bot in enumerate(entries) if isinstance(bot, Bot)}
        self._files = {n: bot for n, bot in enumerate(entries) if isinstance(bot, FileBot)}
        self._forfeits = {n: str(error) for n, error in enumerate(entries) if n not in self._bots}
        self.pairs = list(combinations(self._bots, 2))
        self._records: defaultdict[int, defaultdict[int, Counter[str]]]
        self._records = defaultdict(lambda: defaultdict(Counter))
        self._tuned: dict[Label, bool] = {}

    def study(self, report: Progress) -> None:
        count = len(self._names)

        def study(number: int) -> None:
            bot, games = self._bots[number], self._games * (count - 1)
            try:
                if isinstance(bot, FileBot):
                    bot.load()
                self._series.study(bot, (0, 1), games, step(report, number, count))
            except ValueError as error:
                self._forfeits[number] = str(error)
            if isinstance(bot, FileBot):
                bot.close()

        with closing(side_by_side(study, self._bots, threads=bool(self._files))) as studied:
            for done, _ in enumerate(studied, 1):
                report(done / count)

    def close(self, but: Collection[int] = ()) -> None:
        """End the files' processes."""
        for number in self._files.keys() - but:
            self._files[number].close()

    def jobs(self) -> Iterator[Job]:
        series, half = self._series, self._games // 2
        for pair in self.pairs:
            for label, games in (pair, self._games - half), (pair[::-1], half):
                seated = [self._bots[label[seat % 2]] for seat in range(series.rules.players)]
                runner = series.runner(seated)
                self._tuned[label] = runner.tuned
                for job in series.jobs(runner, games, label):
                    if self._has_forfeited(label):
                        break
                    yield job

    def enter(self, label: Label, outcome: Tally | BotFailed) -> None:
        self.close(but=label)
        if self._has_forfeited(label):
            return  # only several workers run such a job, so it must not count
        if isinstance(outcome, BotFailed):
            self._forfeits[label[outcome.seat % 2]] = str(outcome)
            return
        for seats, games in outcome.winners.items():
            won = {label[seat % 2] for seat in seats}
            for own, other in label, label[::-1]:
                kind = ("unfinished", "wins" if own in won else "losses", "ties")[len(won)]
                self._records[own][other][kind] += games

    def table(self, not_entered: Sequence[str], *, interrupted: bool) -> Tournament:
        names, left = self._names, [n for n in self._bots if n not in self._forfeits]
        records = {
            names[own]: {names[n]: games for n, games in self._records[own].items() if n in left}
            for own in left
        }
        totals = [Standing(name, **sum(records[name].values(), Counter())) for name in records]
        ranking = [
            replace(own, place=1 + sum(other.score > own.score for other in totals))
            for own in sorted(totals, key=lambda standing: -standing.score)
        ]
        # The list is a copy, since joblib may still be drawing jobs on another thread.
        tuned = [how for label, how in [*self._tuned.items()] if not self._has_forfeited(label)]
        notes = self._series.notes({names[n]: self._bots[n] for n in left}, tuned)
        if not_entered:
            notes.append(f"Not entered, since they are no .py files: {', '.join(not_entered)}.")
        return Tournament(
            **self._series.terms,
            games=self._games,
            interrupted=interrupted,
            notes=tuple(notes),
            ranking=tuple(ranking),
            scores={
                own.name: {to: Standing(to, **n).score for to, n in records[own.name].items()}
                for own in ranking
            },
            forfeits={names[number]: why for number, why in sorted(self._forfeits.items())},
            _files={names[number]: bot for number, bot in self._files.items()},
        )

    def _has_forfeited(self, label: Label) -> bool:
        return any(number in self._forfeits for number in label)


def _read_entries(bots: Entries, built_in: Sequence[Bot]) -> tuple[list[str], list[Entry]]:
    def admit(bot: Bot | Strategy, name: str | None = None) -> Entry:
        try:
            return read_bot(bot, built_in, name)
        except WrongSignature as error:
            return error

    if not isinstance(bots, Sequence | Mapping) or not 2 <= len(bots) <= _MAX_BOTS:
        raise ValueError(
            f"bots must be a list of 2 to {_MAX_BOTS} bots, a dict of them by name, or a folder, "
            f"not {quoted(bots)}."
        )
    if isinstance(bots, Mapping):
        names = [read_name(str(name)) for name in bots]
        return names, list(map(admit, bots.values(), names))
    entries = list(map(admit, bots))
    return [entry.name for entry in entries], entries


def _told_apart(names: Sequence[str]) -> list[str]:
    unique: list[str] = []
    for name in names:
        numbered = (f"{name} {number}" for number in range(2, 2 * _MAX_BOTS + 2))
        free = (other for other in numbered if other not in unique and other not in names)
        unique.append(next(free) if name in unique else name)
    return unique
