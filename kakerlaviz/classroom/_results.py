"""`analyse`: a class's mixes beside the optimal ones, and the replies that beat them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz.classroom import _export, _findings, _scores
from kakerlaviz.classroom._question import Question, read_question
from kakerlaviz.classroom._tally import Choices
from kakerlaviz.duell._model import ROWS, Rules
from kakerlaviz.duell._position import TIE, loss
from kakerlaviz.duell._setup import ORDERS
from kakerlaviz.theory import check_bias
from kakerlaviz.theory._choices import LEVEL, Evidence
from kakerlaviz.theory._payoffs import Floats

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
        return "\n".join(_findings.side(self))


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
    _question: Question = field(compare=False)

    def chart(self) -> Figure:
        """The class's mixes beside the optimal ones."""
        from kakerlaviz.classroom._charts import mixes

        return mixes(self)

    def save(self, path: files.FilePath, separator: str = ",") -> None:
        """Write one row a student as CSV. Give ";" where Excel writes decimals with a comma."""
        answers = self.choices._answers
        means = [each.mean if each else None for each in _scores.scores(self._question, answers)]
        files.write_text(path, _export.to_csv(self._question, answers, means, separator))

    @property
    def _sides(self) -> list[Side]:
        return [side for side in (self.hiding, self.flipping) if side]

    def __repr__(self) -> str:
        return _findings.summary(self)

    def _repr_png_(self) -> Any:
        from kakerlaviz._draw.chart import png

        return png(self.chart(), dpi=100)


def analyse(
    choices: Choices, rules: Rules, roaches: Sequence[int] = (0, 0, 0, 0), queen: str | None = None
) -> Results:
    """What the solver makes of a class's choices in one position, with perfect play afterwards."""
    if not isinstance(choices, Choices):
        raise ValueError(
            "choices must come from read_choices, count_hands or simulated_choices, "
            f"not {quoted(choices)}."
        )
    question = read_question(rules, roaches, queen)
    best, cells, answers = question.solved(), _scores.payoffs(question), choices._answers
    flips = _scores.tally(_scores.FLIPS, [answer.order for answer in answers])
    whole, first = np.split(flips, [len(ORDERS)])
    hides = np.array([*choices.hide.values()], dtype=float)
    hiding = _Role("hiding", ORDERS, cells[: len(ORDERS)].T, best.value, [(hides, best.hide)])
    groups = [(whole, best.orders), (first, best.first_flip)]
    flipping = _Role("flipping", ROWS, 1 - cells, 1 - best.value, groups)

    scored = zip(answers, _scores.scores(question, answers), strict=True)
    named = [
        (answer.name or _(_findings.UNNAMED).format(number=number), score.mean)
        for number, (answer, score) in enumerate(scored, 1)
        if score
    ]
    ranks = _scores.ranks([mean for _, mean in named])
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


def _side(role: _Role, counts: Mapping[str, int], optimal: Mapping[str, float]) -> Side | None:
    students = sum(counts.values())
    if not students:
        return None
    dice = np.random.default_rng(0)  # so that the same answers always get the same verdict

    def simulated_gains(mixes: list[Floats]) -> Floats:
        tallies = [
            dice.multinomial(int(seen.sum()), mix / mix.sum(), CLASSES)
            for (seen, _), mix in zip(role.groups, mixes, strict=True)
        ]
        return np.asarray((np.hstack(tallies) @ role.payoffs).max(axis=1) / students - role.value)

    means = np.concatenate([seen for seen, _ in role.groups]) @ role.payoffs / students
    gain = loss(float(means.max()) - role.value)
    perfect = simulated_gains([np.array([*mix.values()]) for _, mix in role.groups])
    alike = simulated_gains([seen if seen.any() else seen + 1 for seen, _ in role.groups])
    return Side(
        counts=counts,
        optimal=optimal,
        intervals={row: _interval(seen, students) for row, seen in counts.items()},
        test=check_bias("".join(row * seen for row, seen in counts.items()), optimal),
        reply=role.replies[int((means >= means.max() - TIE).argmax())],
        gain=gain,
        luck=loss(float(perfect.mean())),
        p_value=(int((perfect >= gain - 1e-9).sum()) + 1) / (CLASSES + 1),
        _role=role.name,
        _value=role.value,
        _spread=float(alike.std()),
    )


def _interval(seen: int, students: int) -> tuple[float, float]:
    from scipy.special import betaincinv  # scipy.stats would take a second and 40 MB more

    low = betaincinv(seen, students - seen + 1, LEVEL / 2) if seen else 0
    high = betaincinv(seen + 1, students - seen, 1 - LEVEL / 2) if seen < students else 1
    return float(low), float(high)
