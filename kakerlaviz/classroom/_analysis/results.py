"""`analyse`: a class's mixes beside the optimal ones, and the replies that beat them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis import csv_export, scores, text
from kakerlaviz.classroom._analysis.answers import Choices
from kakerlaviz.classroom._analysis.question import FLIPS, AskedTurn, payoffs, read_question
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._rules.standard import ORDERS, ROWS
from kakerlaviz.duell._solver.solved_position import TIE, loss
from kakerlaviz.theory import check_bias
from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._randomness import LEVEL, Evidence

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CLASSES = 10_000  # simulated, to measure luck


@dataclass(frozen=True, repr=False)
class Side:
    """How the class played one role. It prints as sentences."""

    counts: Mapping[str, int]
    """Students by the red's row, or by their first flip."""
    optimal: Mapping[str, float]
    intervals: Mapping[str, tuple[float, float]]
    """For each row's share, the exact (Clopper-Pearson) 95% interval."""
    test: Evidence
    """The multinomial test of `counts` against `optimal`."""
    reply: str
    """The flip order, or the hiding place, that does best against these answers."""
    gain: float
    """The winning chance that `reply` adds to the position's value, against these very answers."""
    luck: float
    """The mean gain against simulated classes of this size that draw from the optimal mix."""
    p_value: float
    """The share of those classes that can be beaten by `gain` or more."""
    _role: Literal["hiding", "flipping"]
    _value: float
    _spread: float

    @property
    def _beyond_luck(self) -> bool:
        return self.p_value <= LEVEL

    def __repr__(self) -> str:
        return "\n".join(text.side(self))


class Standing(NamedTuple):
    rank: int
    name: str
    score: float
    """The chance to win against a classmate drawn at random, in a role drawn at random."""


@dataclass(frozen=True, repr=False)
class Results:
    """`hiding` or `flipping` is None if no hands were counted for it."""

    choices: Choices
    hiding: Side | None
    flipping: Side | None
    leaderboard: tuple[Standing, ...]
    _question: AskedTurn = field(compare=False)

    def chart(self) -> Figure:
        """The class's mixes beside the optimal ones."""
        from kakerlaviz.classroom._analysis.charts import mixes

        return mixes(self)

    def save(self, path: files.FilePath, separator: str = ",") -> None:
        """Write one row a student as CSV. Give ";" where Excel writes decimals with a comma."""
        files.write_text(path, csv_export.to_csv(self._question, self.choices._answers, separator))

    @property
    def _sides(self) -> list[Side]:
        return [side for side in (self.hiding, self.flipping) if side]

    def __repr__(self) -> str:
        return text.summary(self.choices, self._question)

    def _repr_png_(self) -> Any:
        from kakerlaviz._draw.chart import png

        return png(self.chart(), dpi=100)


def analyse(
    choices: Choices,
    rules: DuellRules,
    roaches: Sequence[int] = (0, 0, 0, 0),
    queen: str | None = None,
) -> Results:
    """What the solver makes of a class's choices in one position, with perfect play afterwards."""
    if not isinstance(choices, Choices):
        raise ValueError(
            "choices must come from read_choices, count_hands or simulated_choices, "
            f"not {quoted(choices)}."
        )
    question = read_question(rules, roaches, queen)
    best, answers = question.solved(), choices._answers
    hiding, flipping = _roles(choices, question)
    scored = zip(answers, question.scores(answers), strict=True)
    named = [
        (answer.name or _(text.UNNAMED).format(number=number), score.mean)
        for number, (answer, score) in enumerate(scored, 1)
        if score
    ]
    ranks = scores.ranks([mean for _, mean in named])
    standings = (Standing(rank, *each) for rank, each in zip(ranks, named, strict=True))
    return Results(
        choices,
        _side(hiding, choices.hide, best.hide),
        _side(flipping, choices.first_flip, best.first_flip),
        tuple(sorted(standings, key=lambda each: each.rank)),
        question,
    )


class _Role(NamedTuple):
    name: Literal["hiding", "flipping"]
    replies: Sequence[str]
    payoffs: Floats  # the opponent's chance, by the class's option and the reply
    value: float
    groups: list[tuple[Floats, Mapping[str, float]]]  # counts of options, and their optimal mix

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(int(seen.sum()) for seen, _ in self.groups)

    @property
    def means(self) -> Floats:
        """The opponent's chance with each reply."""
        seen = np.concatenate([seen for seen, _ in self.groups])
        return np.asarray(seen @ self.payoffs / sum(self.sizes))

    @property
    def gain(self) -> float:
        return loss(float(self.means.max()) - self.value)

    def simulated_gains(
        self, rng: np.random.Generator, mixes: list[Floats] | None = None
    ) -> Floats:
        """Against classes of this size that draw from `mixes`, or else from the optimal ones."""
        mixes = mixes or [np.array([*mix.values()]) for _, mix in self.groups]
        tallies = [
            rng.multinomial(size, mix / mix.sum(), CLASSES)
            for size, mix in zip(self.sizes, mixes, strict=True)
        ]
        best = (np.hstack(tallies) @ self.payoffs).max(axis=1)
        return np.asarray(best / sum(self.sizes) - self.value)


def _roles(choices: Choices, question: AskedTurn) -> tuple[_Role, _Role]:
    best, cells = question.solved(), payoffs(question)
    flips = scores.tally(FLIPS, [answer.second for answer in choices._answers])
    whole, first = np.split(flips, [len(ORDERS)])
    hides = np.array([*choices.hide.values()], dtype=float)
    groups = [(whole, best.orders), (first, best.first_flip)]
    return (
        _Role("hiding", ORDERS, cells[: len(ORDERS)].T, best.value, [(hides, best.hide)]),
        _Role("flipping", ROWS, 1 - cells, 1 - best.value, groups),
    )


def fixed_rng() -> np.random.Generator:
    return np.random.default_rng(0)  # so that the same answers always get the same verdict


def p_value(simulated: Floats, gain: float) -> float:
    return (int((simulated >= gain).sum()) + 1) / (CLASSES + 1)


def gains_and_lucks(question: AskedTurn, rounds: Iterable[Choices]) -> list[tuple[float, float]]:
    """As `analyse` gives them, averaged over the roles. Rounds of one size share a simulation."""
    lucks: dict[tuple[str, tuple[int, ...]], float] = {}

    def luck(role: _Role) -> float:
        if (key := (role.name, role.sizes)) not in lucks:
            lucks[key] = loss(float(role.simulated_gains(fixed_rng()).mean()))
        return lucks[key]

    played = ([role for role in _roles(each, question) if any(role.sizes)] for each in rounds)
    return [(fmean(role.gain for role in roles), fmean(map(luck, roles))) for roles in played]


def _side(role: _Role, counts: Mapping[str, int], optimal: Mapping[str, float]) -> Side | None:
    students = sum(counts.values())
    if not students:
        return None
    rng, means, gain = fixed_rng(), role.means, role.gain
    perfect = role.simulated_gains(rng)
    alike = role.simulated_gains(rng, [s if s.any() else s + 1 for s, _ in role.groups])
    return Side(
        counts=counts,
        optimal=optimal,
        intervals={row: _interval(seen, students) for row, seen in counts.items()},
        test=check_bias("".join(row * seen for row, seen in counts.items()), optimal),
        reply=role.replies[int((means >= means.max() - TIE).argmax())],
        gain=gain,
        luck=loss(float(perfect.mean())),
        p_value=p_value(perfect, gain - 1e-9),
        _role=role.name,
        _value=role.value,
        _spread=float(alike.std()),
    )


def _interval(seen: int, students: int) -> tuple[float, float]:
    return _lowest(seen, students), 1 - _lowest(students - seen, students)


def _lowest(seen: int, students: int) -> float:
    """The chance at which so many or more are just rare. By bisection: SciPy is slow to load."""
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
