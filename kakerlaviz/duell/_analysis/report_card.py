"""`duell.report_card`: how a bot without memory fares, worked out over every possible game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import mean
from typing import Literal, NamedTuple

import numpy as np

from kakerlaviz._core.formatting import Chances
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.review import rounded
from kakerlaviz._core.work import Progress, reporting
from kakerlaviz.duell._analysis.best_reply import BestReply
from kakerlaviz.duell._analysis.matchup import Chain
from kakerlaviz.duell._analysis.policy_tables import read_bot, require_tables, study
from kakerlaviz.duell._bots.base import Greedy, Random, Stubborn
from kakerlaviz.duell._bots.levels import Dizzy, Perfect, Sleepy, Watchful
from kakerlaviz.duell._rules.arguments import read_rules
from kakerlaviz.duell._rules.model import DuellRules, Hide
from kakerlaviz.duell._solver import transitions
from kakerlaviz.duell._solver.grid import for_choices, listed
from kakerlaviz.duell._solver.positions import Positions, aligned
from kakerlaviz.duell._solver.solution import solve
from kakerlaviz.duell._solver.solved_position import DIGITS, loss
from kakerlaviz.duell._solver.transitions import Policy, times
from kakerlaviz.theory._payoffs import Floats

_WITHOUT_MEMORY = (Random(), Stubborn(), Greedy(), Dizzy(), Sleepy(), Watchful(), Perfect())
_HORIZON = 200  # turns in which visits are counted, since some games never end
_LISTED = 5  # leaks
_BAR = 20  # characters
_MOST_CHOICES = 4  # hides that are named one by one


class Grade(NamedTuple):
    """A bot's chances against one opponent, with the seats drawn by lot."""

    wins: float
    loses: float
    endless: float

    def __repr__(self) -> str:
        wins, loses, endless = map(rounded, self)
        return f"Wins {wins}, loses {loses}, never ends {endless} (exact, then rounded)."


@dataclass(frozen=True, repr=False)
class ReportCard:
    """How a bot fares, and where it goes wrong. The chances are calculated, not simulated."""

    rules: DuellRules
    name: str
    against: Mapping[str, Grade]
    """By opponent: each built-in bot without memory, and last "Nemesis".

    Stubborn tells rows apart, so it is left out of a game that has too many positions for that.
    """
    nemesis: Bot
    """Its worst enemy, which can be played and entered like any other bot."""
    leaks: tuple[Leak, ...]
    """The five turns that cost it most against that enemy, worst first."""

    def __repr__(self) -> str:
        lines = [
            f"Report card of {self.name} in {self.rules}",
            "Exact, then rounded. Seats are drawn by lot. Nemesis is its worst enemy.",
            "",
            f"{'against':10}{'wins':>7}{'loses':>8}{'never ends':>12}",
        ]
        for name, chances in self.against.items():
            wins, loses, endless = map(rounded, chances)
            bar = ("█" * round(round(chances.wins, 9) * _BAR)).ljust(_BAR, "·")
            lines.append(f"{name:10}{wins:>7}{loses:>8}{endless:>12}  {bar}")
        if "Stubborn" not in self.against:
            lines.append("Stubborn is left out: this game has too many positions for its table.")
        if not self.leaks:
            return "\n".join(
                [*lines, "", "No leaks: even its worst enemy finds nothing to punish."]
            )
        rows = f"rows A to {self.rules.letters[-1]}"
        lines += ["", f"Where it leaks most against Nemesis (steps toward the guesser, {rows})"]
        for number, leak in enumerate(self.leaks, 1):
            first, *rest = _leak_lines(leak)
            lines += [f"{number}. {first}", *(f"     {line}" for line in rest)]
        return "\n".join(lines)


def report_card(
    rules: DuellRules, bot: Bot | Strategy, progress: Progress | None = None
) -> ReportCard:
    """Grade `bot` under `rules`, against the built-in bots and against its worst enemy.

    Nothing is sampled, so a bot or function that may keep notes is refused. `progress` is given the
    share done.

    >>> duell.report_card(duell.Basic(reach=2), duell.bots.Perfect()).against["Nemesis"]
    Wins 50%, loses 50%, never ends 0% (exact, then rounded).
    """
    rules, bot = read_rules(rules), read_bot(bot)
    require_tables(rules, bot, Perfect())
    with reporting(f"Grading {bot.name}", progress) as report:
        solve(rules, lambda share: report(0.2 * share))
        policies = study(bot, rules, (0, 1), lambda share: report(0.2 + 0.2 * share))
        nemesis, grades = BestReply(rules, bot, policies), {}
        left_out = None if Positions(rules).fit_a_table else Stubborn()
        opponents = [other for other in (*_WITHOUT_MEMORY, nemesis) if other != left_out]
        for done, opponent in enumerate(opponents):
            report(0.5 + 0.5 * done / len(opponents))
            theirs = study(opponent, rules, (0, 1), lambda share: None)
            grades[opponent.name] = _grade(rules, policies, theirs)
        return ReportCard(rules, bot.name, grades, nemesis, _worst_leaks(rules, policies, theirs))


def _grade(rules: DuellRules, mine: Sequence[Policy], theirs: Sequence[Policy]) -> Grade:
    by_seat = []
    for seat in 0, 1:
        positions, seated = aligned(rules, [theirs[0], mine[1]] if seat else [mine[0], theirs[1]])
        chain = Chain(positions, *seated)
        totals = (chain.total(chain.wins[winner]) for winner in (seat, 1 - seat))
        by_seat.append([float(total[positions.middle]) for total in totals])
    wins, loses = map(mean, zip(*by_seat, strict=True))
    return Grade(round(wins, DIGITS), round(loses, DIGITS), loss(1 - wins - loses))


@dataclass(frozen=True)
class Leak:
    """One turn that a bot plays badly. `roaches` are steps toward the guesser."""

    roaches: tuple[int, ...]
    role: Literal["deceiver", "guesser"]
    seat: int
    queen: str | None
    """The crown that the bot faces as guesser."""
    cost: float
    """The winning chance lost to the best reply in this turn, with perfect play afterwards."""
    visits: float
    """How often it comes up in a game from this seat against the bot's worst enemy."""
    plays: Mapping[str, float]
    """The bot's chances, by move when it hides and by flip order when it guesses."""
    perfect: Mapping[str, float]


def _worst_leaks(
    rules: DuellRules, policies: Sequence[Policy], enemy: Sequence[Policy]
) -> tuple[Leak, ...]:
    """Find those with the largest cost times visits. Both lists of policies are by seat."""
    solution, crowns, table = solve(rules), rules.crowns, transitions.endings(rules)
    hides = [str(Hide(red, crown)) for crown in crowns for red in rules.hides]

    leaks = []
    for seat in 0, 1:
        among, (policy, other) = aligned(rules, [policies[seat], enemy[1 - seat]])
        positions, seated = among.all, (other, policy) if seat else (policy, other)
        visits = Chain(among, *seated).visits(among.middle, _HORIZON)
        by_crown = np.stack([solution.values(positions, crown) for crown in crowns], axis=1)
        values = by_crown.min(axis=1)
        payoffs = transitions.payoffs(values, among.following)

        by_order = times(times(policy.hides, table.fits) * payoffs, table.leads_to.T)
        costs = by_order.max(axis=2).sum(axis=1) - values
        for (at,) in _largest(costs, visits[seat]):
            roaches, worth = tuple(positions[at].tolist()), _worth(costs[at], visits[seat, at])
            perfect = solution.policy(positions[[at]]).hides
            mixes = _mix(hides, policy.hides[at]), _mix(hides, perfect)
            leaks.append(Leak(roaches, "deceiver", seat, None, *worth, *mixes))

        by_hide = times(times(policy.orders, table.leads_to) * payoffs, table.fits.T)
        costs = by_crown - by_hide.min(axis=2)
        faced = visits[1 - seat, :, None] * other.hides.sum(axis=2)
        for at, crown in _largest(costs, faced):
            roaches = tuple(positions[at].tolist())
            worth = _worth(costs[at, crown], faced[at, crown])
            perfect = solution.policy(positions[[at]]).orders[0, crown]
            mixes = _mix(rules.orders, policy.orders[at, crown]), _mix(rules.orders, perfect)
            leaks.append(Leak(roaches, "guesser", seat, crowns[crown], *worth, *mixes))
    leaks.sort(key=lambda leak: -round(leak.cost * leak.visits, 9))
    return tuple(leak for leak in leaks if leak.cost and leak.visits)[:_LISTED]


def _largest(costs: Floats, visits: Floats) -> list[tuple[int, ...]]:
    # Rounded, so that equals come in the same order on every machine.
    order = (-(costs * visits).round(9)).argsort(axis=None, kind="stable")[:_LISTED]
    return [tuple(map(int, np.unravel_index(index, costs.shape))) for index in order]


def _worth(cost: float, visits: float) -> tuple[float, float]:
    return loss(float(cost)), round(float(visits), DIGITS)


def _mix(names: Sequence[str], chances: Floats) -> Chances[str, float]:
    return for_choices(names, chances.ravel().round(DIGITS).tolist())


def _leak_lines(leak: Leak) -> Iterator[str]:
    doing = "Hiding" if leak.role == "deceiver" else "Guessing"
    queen = f", queen {leak.queen}" if leak.queen else ""
    yield (
        f"{doing} at {leak.roaches}{queen} in seat {leak.seat}: gives up "
        f"{leak.cost * 100:.1f} points of winning chance, {leak.visits:.2f} times a game."
    )
    mine, perfect = (
        _hiding(mix)
        if leak.role == "deceiver"
        else f"first flips {listed(_summed(mix, itemgetter(0)))}"
        for mix in (leak.plays, leak.perfect)
    )
    if mine == perfect:
        yield "It begins as Perfect does, and goes wrong in the later flips."
    else:
        yield from (f"It:       {mine}", f"Perfect:  {perfect}")


def _hiding(mix: Mapping[str, float]) -> str:
    played = {move.removeprefix("hide "): chance for move, chance in mix.items() if chance}
    if len(played) <= _MOST_CHOICES:
        return f"hides {listed(played)}"
    reds = _summed(played, lambda move: move.split()[0])
    if not any("crown" in move for move in played):
        return f"hides {listed(reds)}"
    crowns = _summed(played, lambda move: move[-1])
    under = sum(chance for move, chance in played.items() if move[-1] in move.split()[0])
    return f"hides {listed(reds)}; crowns {listed(crowns)}; red under the queen {rounded(under, 0)}"


def _summed(mix: Mapping[str, float], part: Callable[[str], str]) -> dict[str, float]:
    keys = sorted(set(map(part, mix)))
    return {key: sum(p for name, p in mix.items() if part(name) == key) for key in keys}
