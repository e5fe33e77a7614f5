"""Predicting a choice of row: count-based predictors, mixed by exponential weights.

A predictor names a row to count from, and a circumstance, and tallies how far from that row the
choice fell in that circumstance. It predicts each choice before it learns of it, so its log score
against blind guessing is a fair log likelihood ratio. The weights come from those scores.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import comb, exp, log
from operator import mul
from typing import NamedTuple

from kakerlaviz.duell._rules.standard import ROWS

_PRIOR = 0.5
_BORROWED = 4  # choices that a forecast takes from the rows' shares overall
_SELDOM = 1 / 16  # a row with a smaller share is marked down, whichever predictor points at it
_FADING = 0.95  # recent scores count for more, so that a change of habit is followed
_LATELY = 0.8  # the fading of the second, short tally of the predictors below
_WITH_SHORT_TALLY = ("favourite", "shift", "sequel", "long sequel")
# The logarithm of a forecast's weight. The count of what followed the last two choices has a head
# start, because its many small tallies make it score worse than it guesses.
_FOR_RECENT, _FOR_TOTAL, _HEAD_START = 0.5, 0.2, {("long sequel", False): 1.5}
_WORTH_A_BET = log(10)
_WORTH_A_REMARK = log(200)  # by Ville's inequality, luck gets this far 1 time in 200

Forecaster = tuple[str, bool]  # a predictor, and whether by its short tally


class Context(NamedTuple):
    """What the chooser could see."""

    roaches: tuple[int, ...]  # steps toward the chooser
    queen: str | None
    opponents_last: str | None  # the same choice as the other player last made it


class Feature(NamedTuple):
    predictor: str
    origin: int
    after: str = ""


class Habit(NamedTuple):
    """`times` in `out_of`, the choice fell `distance` rows on from the predictor's row."""

    predictor: str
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
        self._recent: dict[Forecaster, float] = defaultdict(float)
        self._total: dict[Forecaster, float] = defaultdict(float)
        self._confidence = 0.0  # the blend's own recent score

    def expect(self, context: Context) -> tuple[list[float], bool]:
        """The chance of each row, and whether it is worth a bet."""
        return self._blend(self._forecasts(context)), self._confidence >= _WORTH_A_BET

    def learn(self, context: Context, row: str | None) -> None:
        if row is None:
            self._latest = ""
            return
        chosen, forecasts = ROWS.index(row), self._forecasts(context)
        expected = self._blend(forecasts)
        self.guesses += 1
        if expected.index(max(expected)) == chosen:
            self.hits += 1
        self._confidence = _FADING * self._confidence + _score(expected[chosen])
        for key, chances in forecasts.items():
            score = _score(chances[chosen])
            self._recent[key] = _FADING * self._recent[key] + score
            self._total[key] += score
        for predictor, origin, after in self._features(context):
            distance, tally = (chosen - origin) % len(ROWS), self._tallies[predictor, after]
            # Remarks rest on the plain tally, or every predictor would get credit for one habit.
            self._record[predictor] += _score(_shares(tally, _PRIOR)[distance])
            tally[distance] += 1
            lately = [_LATELY * count for count in self._lately[predictor, after]]
            lately[distance] += 1
            self._lately[predictor, after] = lately
        self._latest = self._latest[-1:] + row

    def suspects(self) -> bool:
        """Whether its hits, or some predictor's record, are more than luck often gives."""
        best = max(self._record.values(), default=0)
        return best >= _WORTH_A_BET or beyond_luck(self.hits, self.guesses)

    def habit(self) -> Habit | None:
        """The plainest case of the best predictor, if luck can hardly explain it."""
        predictor = max(self._record, key=self._record.__getitem__, default=None)
        if predictor is None or self._record[predictor] < _WORTH_A_REMARK:
            return None
        cases = (
            Habit(predictor, after, distance, times, sum(tally))
            for (name, after), tally in self._tallies.items()
            for distance, times in enumerate(tally)
            if name == predictor
        )
        return max(cases, key=lambda case: abs(case.times - case.out_of / len(ROWS)))

    def _features(self, context: Context) -> Iterator[Feature]:
        yield Feature("favourite", 0)
        if self._latest:
            yield Feature("shift", ROWS.index(self._latest[-1]))
            yield Feature("sequel", 0, self._latest[-1])
        if len(self._latest) == 2:
            yield Feature("long sequel", 0, self._latest)
        if context.queen:
            yield Feature("queen", ROWS.index(context.queen))
        if context.opponents_last:
            yield Feature("echo", ROWS.index(context.opponents_last))
        for name, end in ("own leader", max), ("other leader", min):
            if context.roaches.count(steps := end(context.roaches)) == 1:
                yield Feature(name, context.roaches.index(steps))

    def _forecasts(self, context: Context) -> dict[Forecaster, list[float]]:
        used, forecasts = _shares(self._tallies["favourite", ""], _PRIOR), {}
        for predictor, origin, after in self._features(context):
            for short in (False, True) if predictor in _WITH_SHORT_TALLY else (False,):
                tally = (self._lately if short else self._tallies)[predictor, after]
                weights = [
                    (tally[row - origin] + _BORROWED * share) * min(1, share / _SELDOM)
                    for row, share in enumerate(used)
                ]
                forecasts[predictor, short] = _shares(weights)
        return forecasts

    def _blend(self, forecasts: Mapping[Forecaster, Sequence[float]]) -> list[float]:
        merits = [
            _FOR_RECENT * self._recent[key]
            + _FOR_TOTAL * self._total[key]
            + _HEAD_START.get(key, 0)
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
    ways = sum(comb(guesses, miss) * (len(ROWS) - 1) ** miss for miss in range(guesses - hits + 1))
    return bool(20 * ways < len(ROWS) ** guesses)


def _blank() -> list[int]:
    return [0] * len(ROWS)


def _shares(counts: Sequence[float], prior: float = 0) -> list[float]:
    total = sum(counts) + prior * len(counts)
    return [(count + prior) / total for count in counts]


def _score(chance: float) -> float:
    return log(chance * len(ROWS))
