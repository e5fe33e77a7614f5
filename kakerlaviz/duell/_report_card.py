"""`duell.report_card`: how a bot without memory fares, worked out over every possible game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.game import Bot
from kakerlaviz._core.progress import Progress, reporting
from kakerlaviz.duell import _report_text, _turns
from kakerlaviz.duell._best_reply import BestReply
from kakerlaviz.duell._chains import Chain, all_successors
from kakerlaviz.duell._habits import Greedy, Random, Stubborn
from kakerlaviz.duell._ladder import Dizzy, Perfect, Sleepy, Watchful
from kakerlaviz.duell._leaks import Leak, worst_leaks
from kakerlaviz.duell._model import Rules
from kakerlaviz.duell._plans import read_bot, study
from kakerlaviz.duell._position import DIGITS, loss
from kakerlaviz.duell._setup import read_rules
from kakerlaviz.duell._turns import Plan

_WITHOUT_MEMORY = (Random(), Stubborn(), Greedy(), Dizzy(), Sleepy(), Watchful(), Perfect())


class Grade(NamedTuple):
    """A bot's chances against one opponent, with the seats drawn by lot."""

    wins: float
    loses: float
    endless: float

    def __repr__(self) -> str:
        return _report_text.grade(self, sure=True)


class _AssumedGrade(Grade):
    """Of a bot that may keep notes."""

    def __repr__(self) -> str:
        return _report_text.grade(self, sure=False)


@dataclass(frozen=True, repr=False)
class ReportCard:
    """Chances that are calculated, not simulated. It prints whether they are exact."""

    rules: Rules
    name: str
    against: Mapping[str, Grade]
    """By opponent: each built-in bot without memory, and last "Nemesis"."""
    nemesis: Bot
    """Its worst enemy, which can be played and entered like any other bot."""
    leaks: tuple[Leak, ...]
    """The five turns that cost it most against that enemy, worst first."""
    _doubt: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return _report_text.card(self)


def report_card(rules: Rules, bot: Bot | Strategy, progress: Progress | None = None) -> ReportCard:
    """Grade a bot whose play depends only on the position. Nothing is sampled."""
    rules, bot = read_rules(rules), read_bot("bot", bot)
    with reporting(f"Grading {bot.name}", progress) as report:
        plans, doubt = studied = study(bot, rules, (0, 1), lambda share: report(0.4 * share))
        nemesis, grades = BestReply(rules, bot, studied), {}
        opponents = (*_WITHOUT_MEMORY, nemesis)
        for done, opponent in enumerate(opponents):
            report(0.5 + 0.5 * done / len(opponents))
            theirs = study(opponent, rules, (0, 1), lambda share: None).plans
            grade = _grade(rules, plans, theirs)
            grades[opponent.name] = _AssumedGrade(*grade) if doubt else grade
        leaks = worst_leaks(rules, plans, theirs)
    return ReportCard(rules, bot.name, grades, nemesis, leaks, doubt)


def _grade(rules: Rules, mine: Sequence[Plan], theirs: Sequence[Plan]) -> Grade:
    following, middle = all_successors(rules), _turns.middle(rules)
    chains = Chain(following, mine[0], theirs[1]), Chain(following, theirs[0], mine[1])
    wins, loses = (
        mean(
            float(chain.total(chain.wins[seat])[middle])
            for chain, seat in zip(chains, seats, strict=True)
        )
        for seats in ((0, 1), (1, 0))
    )
    return Grade(round(wins, DIGITS), round(loses, DIGITS), loss(1 - wins - loses))
