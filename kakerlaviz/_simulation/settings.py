"""The terms of a run, checked once, and the fastest way to play each table of bots under them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from secrets import randbelow

from kakerlaviz._core import runners
from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.players import read_bot
from kakerlaviz._core.progress import Progress
from kakerlaviz._core.protocol import Bot, Engine, Rules
from kakerlaviz._play import catalog
from kakerlaviz._simulation import text
from kakerlaviz._simulation.handed_in import FileBot
from kakerlaviz._simulation.jobs import Job

_BATCHES_A_TABLE = 16  # enough games to repay a worker for preparing the bots' tables
_FEW_GAMES = 10_000
STUDY = 0.1  # the share of the progress bar that comes before the first game


def part(report: Progress, number: int, out_of: int) -> Progress:
    """Progress within one of the steps of studying the bots."""
    return lambda share: report(STUDY * (number + share) / out_of)


class EngineRunner(runners.MoveByMoveRunner):
    """The runner for a game that has none of its own."""

    def engine(self) -> Engine:
        return catalog.game_of(self.rules).engine


class RunSettings:
    def __init__(
        self, rules: Rules, games: int, seed: int | None, pace: float, max_turns: int | None
    ) -> None:
        self.rules, self._game = rules, catalog.game_of(rules)
        self.games = whole_number("games", games, 1, runners.MAX_GAMES)
        self.seed = randbelow(2**32) if seed is None else runners.read_seed(seed)
        self.pace: float | None = None
        if catalog.in_real_time(rules):
            if not (self._game.runner and self._game.read_pace):
                raise ValueError(f"{catalog.name_of(rules)} has no simulation of real time.")
            self.pace = self._game.read_pace(pace)
        elif pace != 1:
            raise ValueError(f"{catalog.name_of(rules)} is played in turns, so it has no pace.")
        if max_turns is None:
            max_turns = runners.TURNS_A_ROUND * getattr(rules, "rounds", 1)
        self.max_turns = whole_number("max_turns", max_turns, 1, 10**6)
        self._tables: dict[tuple[int, int], object] = {}
        self._habits: dict[int, str] = {}

    def admit(self, bot: Bot | Strategy, name: str | None = None) -> Bot:
        return read_bot(bot, self._game.bots, name)

    def study(self, bot: Bot, seat: int, games: int, report: Progress) -> None:
        """Write the bot down as a table, if its game can."""
        table, habit = None, ""
        if isinstance(bot, FileBot):
            table, habit = bot.ask("tabulate", seat, games)
        elif self._game.tabulate:
            table, habit = self._game.tabulate(bot, self.rules, seat, games, report)
        if table is not None:
            self._tables[id(bot), seat] = table
        elif habit:
            self._habits[id(bot)] = habit

    def method(
        self, bots: Mapping[str, Bot], tuned: Collection[bool], workers: int | None
    ) -> tuple[str, ...]:
        """How the games were played. `tuned` has an entry for each table of bots."""
        from joblib import effective_n_jobs

        habits = {n: self._habits[id(bot)] for n, bot in bots.items() if id(bot) in self._habits}
        own = any(bot not in self._game.bots for bot in bots.values())
        return text.method(tuned, habits, copied=own and effective_n_jobs(workers) > 1)

    def runner(self, bots: Sequence[Bot]) -> runners.GameRunner:
        if not self._game.runner:
            return EngineRunner(self.rules, bots, self.max_turns)
        keys = [(id(bot), seat) for seat, bot in enumerate(bots)]
        tables = [self._tables[key] for key in keys if key in self._tables]
        runner = self._game.runner(self.rules, bots, self.max_turns, self.pace or 1, tables)
        # Functions keep the usual runner, so that their seeds give the games that they always gave.
        if isinstance(bots[0], FileBot) and self.games <= _FEW_GAMES:
            runner = getattr(runner, "for_few_games", runner)
        return runner

    def jobs(
        self, runner: runners.GameRunner, games: int, label: tuple[int, ...] = (), samples: int = 0
    ) -> Iterator[Job]:
        """The same jobs for any number of workers. `label` gives each series seeds of its own."""
        size = runner.batch * (_BATCHES_A_TABLE if runner.tuned and self._tables else 1)
        for first in range(0, games, size):
            yield Job(runner, self.seed, label, range(first, min(first + size, games)), samples)
