"""A table of payoffs as a question. Every student meets every other, in both roles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from kakerlaviz._core.formatting import local, whole
from kakerlaviz._core.language import _
from kakerlaviz.classroom._analysis.answers import Answer, Pair
from kakerlaviz.classroom._analysis.roles import (
    LETTERS,
    ClassQuestion,
    Role,
    Score,
    scores_against_the_rest,
)
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base.phone_view import PayoffTable, PhonePage
from kakerlaviz.theory import Game, equilibria
from kakerlaviz.theory._classics import classics, translated
from kakerlaviz.theory._game import to_plain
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
class AskedGame(ClassQuestion):
    game: Game

    def __post_init__(self) -> None:
        check_choices(self.game, most=limits.GAME_CHOICES, longest=limits.LABEL_LENGTH)
        if max(abs(side).max() for side in self.own_payoffs) > limits.PAYOFF:
            message = _("In class, payoffs must lie between −{most} and {most}.")
            raise ValueError(message.format(most=whole(limits.PAYOFF)))

    @cached_property
    def symmetric(self) -> bool:
        return self.game.symmetric

    @property
    def roles(self) -> tuple[Role, ...]:
        game = self.game
        if self.symmetric:
            prompt = _("You choose a row, and the other a column. Your payoff is the bold one.")
            return (Role("choice", "", game.rows, game.rows, prompt),)
        prompt = _("As {role}, choose a row. Your payoff is bold.")
        sides = zip(("row", "column"), game.players, (game.rows, game.columns), strict=True)
        return tuple(
            Role(key, who, labels, tuple(f"{who}: {x}" for x in labels), prompt.format(role=who))
            for key, who, labels in sides
        )

    @property
    def name(self) -> str:
        """Without a title it holds the whole table, which tells one game from another."""
        lines = (
            f"{row}: {' '.join(f'({own}, {other})' for own, other in line)}"
            for row, line in zip(self.game.rows, self.game.payoffs, strict=True)
        )
        return self.game.title or f"{' / '.join(self.game.columns)}; {'; '.join(lines)}"

    @property
    def story(self) -> str:
        """Say what the numbers mean, which is known for a classic."""
        told = dict(classics().values()).get(translated(self.game), "")
        return " ".join([told, _("A higher payoff is better.")]).strip()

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

    def record(self) -> dict[str, Any]:
        return {"kind": "game", "table": to_plain(self.game)}

    def page(self, answer: Pair) -> PhonePage:
        prompt = _("Choose for both roles. You play against everyone else in the class.")
        if self.symmetric:
            prompt = _("Choose once. You play against everyone else in the class.")
        tables = tuple(map(self.table, range(len(self.roles))))
        return PhonePage(prompt, tables=tables, story=self.story)

    def pairs(self, answers: Sequence[Answer]) -> list[Pair]:
        """In a symmetric game, one choice counts for both roles."""
        return [(a.first, a.first) if self.symmetric else a.pair for a in answers]

    def scores(self, answers: Sequence[Answer]) -> list[Score | None]:
        found = scores_against_the_rest(
            (self.game.rows, self.game.columns),
            self.own_payoffs,
            self.pairs(answers),
            lambda role: [*map(float, self.equilibria.playable[0][-role])],
        )
        return [None if a.source == "hands" else s for a, s in zip(answers, found, strict=True)]

    def verdict(self, score: Score, rank: str, alone: bool) -> tuple[str, ...]:
        earned = _("Against everyone else you earn {payoff} a game on average.")
        if alone:
            earned = _("Nobody else answered. Against an equilibrium you earn {payoff} a game.")
        by_role = () if self.symmetric else zip(self.game.players, score, strict=True)
        lines = (f"{player}: {rounded(payoff)}" for player, payoff in by_role)
        return rank, earned.format(payoff=rounded(score.mean)), *lines

    def made_up(self, skill: float, rng: Random) -> list[str]:
        """The hunch favours the choice that holds the cell which is best for both together."""
        if rng.random() < skill:
            mixes = [[*map(float, mix)] for mix in self.equilibria.playable[0]]
        else:
            joint = self.own_payoffs[0] + self.own_payoffs[1].T
            hopes = joint.max(axis=1), joint.max(axis=0)
            mixes = [[2 if hope == max(side) else 1 for hope in side] for side in hopes]
        return [rng.choices(LETTERS[: len(mix)], mix)[0] for mix in mixes[: len(self.roles)]]


@lru_cache(maxsize=16)
def _solved(game: Game) -> Equilibria:
    """The most mixed come first."""
    found = equilibria(game)
    mixes: list[Mixes] = [(pair.rows, pair.columns) for pair in reversed(found)]
    playable = [pair[:1] for pair in mixes if pair[0] == pair[1]] if game.symmetric else mixes
    return Equilibria(playable, len(found) - len(playable), found.infinite)


def rounded(number: float | Fraction) -> str:
    """Round to two decimals, or to three figures if it is small."""
    size = abs(round(float(number), 12))
    digits = f"{size:.3g}" if size < 1 else f"{round(size, 2):.10g}"
    return ("−" if number < 0 and size else "") + local(digits)
