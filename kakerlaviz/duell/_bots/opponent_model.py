"""Learning one habit of choosing a row, by keeping score of rival hunches.

A hunch names a row to count from, and a circumstance, and tallies how far from that row the
choice fell in that circumstance. It predicts each choice before it learns of it, so its score
against blind guessing is a fair likelihood ratio. The guess blends all hunches by their scores.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from kakerlaviz.duell._rules.model import ROWS

_PRIOR = 0.5
_BORROWED = 4  # choices that a forecast takes from the rows' shares overall
_SELDOM = 1 / 16  # a row with a smaller share is marked down, whichever hunch points at it
_FADING = 0.95  # recent scores count for more, so that a change of habit is followed
_LATELY = 0.8  # the same for the second, short tally of the hunches below
_FICKLE = ("favourite", "shift", "sequel", "long sequel")
# The logarithm of a forecast's weight. The count of what followed the last two choices has a head
# start, because its many small tallies make it score worse than it guesses.
_FOR_FORM, _FOR_TOTAL, _HEAD_START = 0.5, 0.2, {("long sequel", False): 1.5}
_WORTH_A_BET = log(10)
_WORTH_A_REMARK = log(200)  # by Ville's inequality, luck takes a hunch this far 1 time in 200

Forecaster = tuple[str, bool]  # a hunch, and whether by its short tally


class Context(NamedTuple):
    """What the chooser could see."""

    roaches: tuple[int, ...]  # steps toward the chooser
    queen: str | None
    lesson: str | None  # the same choice as the other player last made it


class Clue(NamedTuple):
    hunch: str
    origin: int
    after: str = ""


class Habit(NamedTuple):
    """`times` in `out_of`, the choice fell `distance` rows on from the hunch's row."""

    hunch: str
    after: str
    distance: int
    times: int
    out_of: int


class Learner:
    def __init__(self) -> None:
        self.hits = self.guesses = 0
        self._latest = ""  # the last two choices, as far as they were seen
        self._tallies: defaultdict[tuple[str, str], list[int]] = defaultdict(_blank)
        self._lately: dict[tuple[str, str], Sequence[float]] = defaultdict(_blank)
        self._record: dict[str, float] = defaultdict(float)
        self._form: dict[Forecaster, float] = defaultdict(float)
        self._total: dict[Forecaster, float] = defaultdict(float)
        self._confidence = 0.0  # the blend's own form

    def expect(self, scene: Context) -> tuple[list[float], bool]:
        """The chance of each row, and whether it is worth a bet."""
        return self._blend(self._forecasts(scene)), self._confidence >= _WORTH_A_BET

    def learn(self, scene: Context, row: str | None) -> None:
        if row is None:
            self._latest = ""
            return
        chosen, forecasts = ROWS.index(row), self._forecasts(scene)
        expected = self._blend(forecasts)
        self.guesses += 1
        self.hits += expected.index(max(expected)) == chosen
        self._confidence = _FADING * self._confidence + _score(expected[chosen])
        for key, chances in forecasts.items():
            score = _score(chances[chosen])
            self._form[key] = _FADING * self._form[key] + score
            self._total[key] += score
        for hunch, origin, after in self._clues(scene):
            distance, tally = (chosen - origin) % len(ROWS), self._tallies[hunch, after]
            # A remark rests on the plain tally, so that one habit is not credited to every hunch.
            self._record[hunch] += _score(_shares(tally, _PRIOR)[distance])
            tally[distance] += 1
            lately = enumerate(self._lately[hunch, after])
            self._lately[hunch, after] = [_LATELY * n + (at == distance) for at, n in lately]
        self._latest = self._latest[-1:] + row

    def suspects(self) -> bool:
        """Whether its hits, or some hunch's record, are more than luck often gives."""
        best = max(self._record.values(), default=0)
        return best >= _WORTH_A_BET or beyond_luck(self.hits, self.guesses)

    def habit(self) -> Habit | None:
        """The plainest case of the best hunch, if luck can hardly explain it."""
        hunch = max(self._record, key=self._record.__getitem__, default=None)
        if hunch is None or self._record[hunch] < _WORTH_A_REMARK:
            return None
        cases = (
            Habit(hunch, after, distance, times, sum(tally))
            for (name, after), tally in self._tallies.items()
            for distance, times in enumerate(tally)
            if name == hunch
        )
        return max(cases, key=lambda case: abs(case.times - case.out_of / len(ROWS)))

    def _clues(self, scene: Context) -> Iterator[Clue]:
        yield Clue("favourite", 0)
        if self._latest:
            yield Clue("shift", ROWS.index(self._latest[-1]))
            yield Clue("sequel", 0, self._latest[-1])
        if len(self._latest) == 2:
            yield Clue("long sequel", 0, self._latest)
        if scene.queen:
            yield Clue("queen", ROWS.index(scene.queen))
        if scene.lesson:
            yield Clue("echo", ROWS.index(scene.lesson))
        for hunch, end in ("own leader", max(scene.roaches)), ("other leader", min(scene.roaches)):
            if scene.roaches.count(end) == 1:
                yield Clue(hunch, scene.roaches.index(end))

    def _forecasts(self, scene: Context) -> dict[Forecaster, list[float]]:
        used, forecasts = _shares(self._tallies["favourite", ""], _PRIOR), {}
        for hunch, origin, after in self._clues(scene):
            for short in (False, True)[: 1 + (hunch in _FICKLE)]:
                tally = (self._lately if short else self._tallies)[hunch, after]
                weights = [
                    (tally[row - origin] + _BORROWED * share) * min(1, share / _SELDOM)
                    for row, share in enumerate(used)
                ]
                forecasts[hunch, short] = _shares(weights)
        return forecasts

    def _blend(self, forecasts: Mapping[Forecaster, Sequence[float]]) -> list[float]:
        merits = [
            _FOR_FORM * self._form[key] + _FOR_TOTAL * self._total[key] + _HEAD_START.get(key, 0)
            for key in forecasts
        ]
        best = max(merits)
        weights = [exp(merit - best) for merit in merits]
        by_row = zip(*forecasts.values(), strict=True)
        return _shares([sum(map(mul, weights, chances)) for chances in by_row])


def beyond_luck(hits: int, guesses: int) -> bool:
    """Whether blind guessing does so well less than one time in twenty."""
    if hits * len(ROWS) <= guesses:
        return False
    from scipy.special import bdtrc

    return bool(bdtrc(hits - 1, guesses, 1 / len(ROWS)) < 0.05)


def _blank() -> list[int]:
    return [0] * len(ROWS)


def _shares(counts: Sequence[float], prior: float = 0) -> list[float]:
    total = sum(counts) + prior * len(counts)
    return [(count + prior) / total for count in counts]


def _score(chance: float) -> float:
    return log(chance * len(ROWS))
