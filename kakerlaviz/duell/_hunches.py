"""Learning one habit of choosing a row, by keeping score of rival hunches.

A hunch names a row to count from, and a circumstance, and tallies how far from that row the
choice fell in that circumstance. It predicts each choice before it learns of it, so its score
against blind guessing is a fair likelihood ratio.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from kakerlaviz.duell._model import ROWS

_PRIOR = 0.5
_FADING = 0.95  # recent turns count for more, so that a change of habit is followed
_WORTH_A_BET = log(10)
_WORTH_A_REMARK = log(200)  # by Ville's inequality, luck takes a hunch this far 1 time in 200


class Scene(NamedTuple):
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
        self._tallies: dict[tuple[str, str], list[int]] = {}
        self._form: dict[str, float] = {}
        self._record: dict[str, float] = {}

    def expect(self, scene: Scene) -> tuple[list[float], bool]:
        """The chance of each row by the hunch in best form, and whether it is worth a bet."""
        clue = max(self._clues(scene), key=lambda each: self._form.get(each.hunch, 0))
        return self._chances(clue), self._form.get(clue.hunch, 0) >= _WORTH_A_BET

    def learn(self, scene: Scene, row: str | None) -> None:
        if row is None:
            self._latest = ""
            return
        chosen, (expected, _) = ROWS.index(row), self.expect(scene)
        self.guesses += 1
        self.hits += expected.index(max(expected)) == chosen
        for clue in self._clues(scene):
            score = log(self._chances(clue)[chosen] * len(ROWS))
            self._form[clue.hunch] = _FADING * self._form.get(clue.hunch, 0) + score
            self._record[clue.hunch] = self._record.get(clue.hunch, 0) + score
            self._tally(clue)[(chosen - clue.origin) % len(ROWS)] += 1
        self._latest = self._latest[-1:] + row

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

    def _clues(self, scene: Scene) -> Iterator[Clue]:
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

    def _tally(self, clue: Clue) -> list[int]:
        return self._tallies.setdefault((clue.hunch, clue.after), [0] * len(ROWS))

    def _chances(self, clue: Clue) -> list[float]:
        tally = self._tally(clue)
        total = sum(tally) + _PRIOR * len(ROWS)
        return [(tally[row - clue.origin] + _PRIOR) / total for row in range(len(ROWS))]
