"""`analyse`: a class's mixes in a Duell turn, the optimal ones, and the replies that beat them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import local, percent, whole
from kakerlaviz._core.language import N_, _
from kakerlaviz._draw import art
from kakerlaviz.classroom._analysis.answers import Choices, tally
from kakerlaviz.classroom._analysis.csv_export import to_csv
from kakerlaviz.classroom._analysis.question import FLIPS, AskedTurn, read_question
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._rules.standard import ORDERS, ROWS
from kakerlaviz.duell._solver.solved_position import TIE, loss
from kakerlaviz.theory import check_bias
from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._randomness import LEVEL, Evidence

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CLASSES = 10_000  # So many classes are simulated to measure luck.
TITLES = N_("Where the class hid the red"), N_("What the class flipped first")
_REPLIES = N_("Flip {reply}, and you win {wins}."), N_("Hide in {reply}, and you win {wins}.")
_COLUMNS = ("name", "hide", "order", "score (%)", "source", "rules", "position", "queen")


@dataclass(frozen=True, repr=False)
class Side:
    """How the class played one role, which is 0 for hiding. It prints as sentences."""

    question: AskedTurn
    role: int
    _groups: tuple[tuple[int, ...], ...]
    """Students by option. Whole orders and the first flips of raised hands are two groups."""
    counts: Mapping[str, int]
    """Students by the red's row, or by their first flip."""

    @property
    def optimal(self) -> Mapping[str, float]:
        return self.question.solved.first_flip if self.role else self.question.solved.hide

    @property
    def value(self) -> float:
        """The opponent's chance to win against perfect play."""
        return 1 - self.question.solved.value if self.role else self.question.solved.value

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """For each row's share, the exact (Clopper-Pearson) 95% interval."""
        students = sum(self.counts.values())
        return {
            row: (_lowest(seen, students), 1 - _lowest(students - seen, students))
            for row, seen in self.counts.items()
        }

    @cached_property
    def test(self) -> Evidence:
        """The multinomial test of `counts` against `optimal`."""
        return check_bias("".join(row * seen for row, seen in self.counts.items()), self.optimal)

    @property
    def reply(self) -> str:
        """The flip order, or the hiding place, that does best against these answers."""
        best = self._wins >= self._wins.max() - TIE
        return (ROWS if self.role else ORDERS)[int(best.argmax())]

    @property
    def gain(self) -> float:
        """The winning chance that `reply` adds to `value`, against these very answers."""
        return loss(float(self._wins.max()) - self.value)

    @property
    def luck(self) -> float:
        """The mean gain against simulated classes of this size that draw from the optimal mix."""
        return loss(float(self._lucky_gains().mean()))

    @property
    def p_value(self) -> float:
        """The share of those classes that can be beaten by `gain` or more."""
        return share_as_large(self._lucky_gains(), self.gain - 1e-9)

    @property
    def spread(self) -> float:
        """The standard error of `gain`, from classes that draw from these very answers."""
        mixes = tuple(seen if any(seen) else (1,) * len(seen) for seen in self._groups)
        return float(self._gains(mixes).std())

    @cached_property
    def _wins(self) -> Floats:
        seen = np.concatenate(self._groups)
        return np.asarray(seen @ _reply_payoffs(self.question, self.role) / seen.sum())

    def _lucky_gains(self) -> Floats:
        best = self.question.solved
        mixes = (best.orders, best.first_flip) if self.role else (best.hide,)
        return self._gains(tuple(tuple(mix.values()) for mix in mixes))

    def _gains(self, mixes: tuple[tuple[float, ...], ...]) -> Floats:
        sizes = tuple(map(sum, self._groups))
        return _simulated_wins(self.question, self.role, sizes, mixes) - self.value

    def __repr__(self) -> str:
        test = self.test
        mix = _("The class's mix may be the one shown ({p}, {method}).")
        if test.too_few:
            mix = _("There are too few answers to test the mix ({p}, {method}).")
        elif test.found:
            mix = _("The class's mix differs from the one shown ({p}, {method}).")
        method = _("exact multinomial test") if test.exact else _("simulated multinomial test")
        mix = mix.format(p=_p_text(test.p_value), method=method)
        if not self.gain:
            return _("No reply gains anything: these answers are optimal.") + f"\n{mix}"
        reply = _(_REPLIES[self.role]).format(
            reply=self.reply, wins=percent(self.value + self.gain)
        )
        gain = _(
            "That is {gain} percentage points over the usual {value}. "
            "Luck alone would give about {luck}."
        ).format(value=percent(self.value), gain=points(self.gain), luck=points(self.luck))
        return "\n".join([reply, gain, luck_text(points(self.gain - self.luck), self.p_value), mix])


def _reply_payoffs(question: AskedTurn, role: int) -> Floats:
    """Return the opponent's chance to win, by the class's option and the reply."""
    return 1 - question.payoffs if role else question.payoffs[: len(ORDERS)].T


@lru_cache(maxsize=64)  # Rounds of one size share a simulation.
def _simulated_wins(
    question: AskedTurn, role: int, sizes: tuple[int, ...], mixes: tuple[tuple[float, ...], ...]
) -> Floats:
    rng = fixed_rng()
    tallies = [
        rng.multinomial(size, np.array(mix) / sum(mix), CLASSES)
        for size, mix in zip(sizes, mixes, strict=True)
    ]
    return np.asarray((np.hstack(tallies) @ _reply_payoffs(question, role)).max(1) / sum(sizes))


@dataclass(frozen=True, repr=False)
class Results:
    """`hiding` or `flipping` is None if no hands were counted for it."""

    choices: Choices
    question: AskedTurn
    hiding: Side | None
    flipping: Side | None

    @property
    def sides(self) -> list[Side]:
        return [side for side in (self.hiding, self.flipping) if side]

    def chart(self) -> Figure:
        """Draw the class's mixes beside the optimal ones."""
        from matplotlib.patches import Patch
        from matplotlib.ticker import PercentFormatter

        from kakerlaviz._draw.chart import panels

        figure, halves = panels(len(self.sides), 7.6, 2.4)
        for axes, side in zip(halves, self.sides, strict=True):
            places, counts = np.arange(len(ROWS)), np.array([*side.counts.values()])
            shares, optimal = counts / counts.sum(), [*side.optimal.values()]
            errors = abs(np.array([*side.intervals.values()]).T - shares)
            axes.bar(places - 0.2, shares, 0.38, yerr=errors, capsize=4, color=art.SEATS[side.role])
            axes.bar(places + 0.2, optimal, 0.38, fill=False, hatch="///", edgecolor=art.FAINT_INK)
            ticks = [local(f"{row} ({seen:,})") for row, seen in side.counts.items()]
            axes.set_xticks(places, ticks, size=11)
            axes.set_ylim(0, 1.02)
            axes.set_title(_(TITLES[side.role]), weight="bold")
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        keys: list[Any] = [*halves[0].containers[-2:], Patch(visible=False)]
        labels = [_("the class, with exact 95% intervals"), _("an optimal mix")]
        if self.choices.simulated:
            labels.append(_("(simulated students)"))
        style: dict[str, Any] = {"ncols": 3, "frameon": False, "fontsize": 9}
        figure.legend(keys[: len(labels)], labels, loc="outside lower center", **style)
        return figure

    def save(self, path: files.FilePath, separator: str = ",") -> None:
        """Write one row a student as CSV. Give ";" where Excel writes decimals with a comma."""
        if files.as_path(path).suffix.lower() not in ("", ".csv", ".txt"):
            raise ValueError(f"Results are saved as CSV, so end the name in .csv, not {path}.")
        if separator not in (",", ";"):
            raise ValueError(f"separator must be ',' or ';', not {separator!r}.")
        question, answers = self.question, self.choices.answers
        same = *question.facts, question.queen
        rows = (
            [*answer[:3], score and Decimal(f"{100 * score.mean:.2f}"), answer.source, *same]
            for answer, score in zip(answers, question.scores(answers), strict=True)
        )
        files.write_text(path, to_csv([_COLUMNS, *rows], separator))

    def __repr__(self) -> str:
        summary = _("Answers: {students}. Steps to the guesser: {steps}.").format(
            students=whole(self.choices.students),
            steps=", ".join(map(str, self.question.roaches)).replace("-", "−"),
        )
        if self.choices.simulated:
            summary = _("Simulated students, not real ones.") + f" {summary}"
        if self.question.queen:
            summary += " " + _("The queen is {queen}.").format(queen=self.question.queen)
        return summary

    def _repr_png_(self) -> bytes:
        from kakerlaviz._draw.chart import png

        return png(self.chart(), dpi=100)


def analyse(
    choices: Choices,
    rules: DuellRules,
    roaches: Sequence[int] = (0, 0, 0, 0),
    queen: str | None = None,
) -> Results:
    """Compare a class's answers to a Duell turn with perfect play, and find the best replies.

    `choices` come from `count_hands`, `read_choices` or `simulated_choices`. `rules` is
    `duell.Basic()` or `duell.Queen()`, `roaches` has each row's steps toward the guesser, and
    `queen` is the crowned row. All chances assume perfect play after this turn.

    >>> hands = classroom.count_hands({"A": 5, "B": 8, "C": 7, "D": 8})
    >>> classroom.analyse(hands, duell.Basic(), (0, 0, 0, 3)).hiding.reply
    'DABC'
    """
    if not isinstance(choices, Choices):
        raise ValueError(
            "choices must come from read_choices, count_hands or simulated_choices, "
            f"not {quoted(choices)}."
        )
    question = read_question(rules, roaches, queen)
    hides, flips = choices.hide, tally(FLIPS, (answer.second for answer in choices.answers))
    groups = tuple(tuple(flips[flip] for flip in group) for group in (ORDERS, ROWS))
    sides = (
        Side(question, 0, (tuple(hides.values()),), hides),
        Side(question, 1, groups, choices.first_flip),
    )
    return Results(choices, question, *(s if any(s.counts.values()) else None for s in sides))


def fixed_rng() -> np.random.Generator:
    return np.random.default_rng(0)  # so that the same answers always get the same verdict


def share_as_large(simulated: Floats, gain: float) -> float:
    return (int((simulated >= gain).sum()) + 1) / (len(simulated) + 1)


def points(chance: float) -> str:
    return local(f"{100 * chance:.1f}")


def luck_text(rest: str, p_value: float) -> str:
    """Say whether a gain is more than luck. `rest` is what it has over the mean luck."""
    if p_value > LEVEL:
        return _("So this could all be luck ({p}, simulated).").format(p=_p_text(p_value))
    sentence = _("So about {rest} are more than luck ({p}, simulated).")
    return sentence.format(rest=rest, p=_p_text(p_value))


def _p_text(p_value: float) -> str:
    return local("p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}")


def _lowest(seen: int, students: int) -> float:
    """Find the chance at which so many or more are just rare."""
    if not seen:
        return 0.0
    log_factorial = np.log(np.arange(students + 1).clip(1)).cumsum()
    counts = np.arange(seen, students + 1)
    log_ways = log_factorial[students] - log_factorial[counts] - log_factorial[students - counts]
    low, high = 0.0, seen / students
    for _step in range(45):
        chance = (low + high) / 2
        tail = np.exp(log_ways + counts * np.log(chance) + (students - counts) * np.log1p(-chance))
        low, high = (chance, high) if tail.sum() < LEVEL / 2 else (low, chance)
    return low
