"""A table of payoffs as a question. Every student meets every other, in both roles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis import scores as scoring
from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._analysis.roles import LabelledQuestion, Pair, Role
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PayoffTable, PhonePage
from kakerlaviz.theory import Game, equilibria
from kakerlaviz.theory._numbers import payoff_text
from kakerlaviz.theory._payoffs import Floats
from kakerlaviz.theory._table_reader import check_choices

Mixes = tuple[tuple[Fraction, ...], ...]
"""One for each role."""


class Equilibria(NamedTuple):
    playable: list[Mixes]
    """The extreme ones that a class can play: in a symmetric game, those with one mix for both."""
    unequal: int
    """How many extreme ones that leaves out."""
    infinite: bool


@dataclass(frozen=True)
class AskedGame(LabelledQuestion):
    game: Game

    def __post_init__(self) -> None:
        check_choices(self.game, most=limits.GAME_CHOICES, longest=limits.LABEL_LENGTH)
        if max(abs(each).max() for each in self.own_payoffs) > limits.PAYOFF:
            message = _("In class, payoffs must lie between −{most} and {most}.")
            raise ValueError(message.format(most=local(f"{limits.PAYOFF:,}")))

    @cached_property
    def symmetric(self) -> bool:
        return self.game.symmetric

    @property
    def roles(self) -> tuple[Role, ...]:
        game = self.game
        if self.symmetric:
            return (Role("choice", "", game.rows, game.rows),)
        sides = zip(("row", "column"), game.players, (game.rows, game.columns), strict=True)
        return tuple(
            Role(column, player, options, tuple(f"{player}: {each}" for each in options))
            for column, player, options in sides
        )

    @property
    def name(self) -> str:
        """Without a title it holds the whole table, which tells one game from another."""
        lines = (
            f"{row}: {' '.join(f'({own}, {other})' for own, other in line)}"
            for row, line in zip(self.game.rows, self.game.payoffs, strict=True)
        )
        return self.game.title or f"{' / '.join(self.game.columns)}; {'; '.join(lines)}"

    @cached_property
    def own_payoffs(self) -> list[Floats]:
        """For each role, by its own choice and the other's."""
        return [np.array(self.game.own_payoffs(role), dtype=float) for role in (0, 1)]

    @property
    def equilibria(self) -> Equilibria:
        return _solved(self.game)

    def table(self, role: int) -> PayoffTable:
        game = self.game
        lines = zip(
            game.own_payoffs(role), zip(*game.own_payoffs(1 - role), strict=True), strict=True
        )
        cells = (
            tuple(zip(*(map(payoff_text, side) for side in both), strict=True)) for both in lines
        )
        return PayoffTable(game.labels(1 - role), tuple(zip(game.labels(role), cells, strict=True)))

    def _page(self, prompt: str, answer: Pair, *, live: bool) -> PhonePage:
        titles = [_(words.AS_ROLE).format(role=each.title) for each in self.roles]
        groups = self._groups(
            [_(words.YOUR_TABLE)] if self.symmetric else titles, answer, live=live
        )
        return PhonePage(prompt, groups=groups, tables=tuple(map(self.table, range(len(titles)))))

    def form(self, draft: Pair) -> PhonePage:
        prompt = _(words.PLAY_ONE) if self.symmetric else _(words.PLAY_BOTH)
        return self._page(prompt, draft, live=True)

    def receipt(self, answer: Pair) -> PhonePage:
        return self._page("", answer, live=False)

    def scores(self, answers: Sequence[Answer]) -> list[scoring.Score | None]:
        pairs = [(each.first, each.first) if self.symmetric else each.pair for each in answers]
        found = scoring.scores(
            (self.game.rows, self.game.columns),
            self.own_payoffs,
            pairs,
            lambda role: [*map(float, self.equilibria.playable[0][-role])],
        )
        return [None if a.source == "hands" else s for a, s in zip(answers, found, strict=True)]

    def verdict(self, score: scoring.Score, rank: str, alone: bool) -> tuple[str, ...]:
        earned = _(words.LONE_PAYOFF) if alone else _(words.YOUR_PAYOFF)
        lines = [rank, earned.format(payoff=rounded(score.mean))]
        if not self.symmetric:
            lines += (
                f"{p}: {rounded(each)}" for p, each in zip(self.game.players, score, strict=True)
            )
        return tuple(lines)

    def simulated_pick(self, skill: float, rng: Random) -> str:
        """The hunch favours the choice that holds the cell which is best for both together."""
        if rng.random() < skill:
            weights = [[*map(float, mix)] for mix in self.equilibria.playable[0]]
        else:
            joint = self.own_payoffs[0] + self.own_payoffs[1].T
            hopes = joint.max(axis=1), joint.max(axis=0)
            weights = [[1 + (hope == max(each)) for hope in each] for each in hopes]
        places = (rng.choices(range(len(each)), each)[0] for each in weights[: len(self.roles)])
        return "answer " + " ".join(map(str, places))


@lru_cache(maxsize=16)
def _solved(game: Game) -> Equilibria:
    """The most mixed come first."""
    found = equilibria(game)
    mixes: list[Mixes] = [(each.rows, each.columns) for each in reversed(found)]
    playable = [each[:1] for each in mixes if each[0] == each[1]] if game.symmetric else mixes
    return Equilibria(playable, len(found) - len(playable), found.infinite)


def rounded(number: float | Fraction) -> str:
    """To two decimals, or to three figures if it is small."""
    size = abs(round(float(number), 12))
    digits = f"{size:.3g}" if size < 1 else f"{round(size, 2):.10g}"
    return "−" * bool(number < 0 and size) + local(digits)
