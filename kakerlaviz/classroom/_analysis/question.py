"""A Duell turn as a question: each student hides the red once, and gives one flip order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kakerlaviz import duell
from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _, current_language
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Group, Part, Scene
from kakerlaviz._play import catalog
from kakerlaviz.classroom._analysis import scores as scoring
from kakerlaviz.classroom._analysis.answers import Answer
from kakerlaviz.classroom._analysis.roles import Pair, Role
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage, PhonePicture, picture
from kakerlaviz.duell._rules.arguments import read_order, read_queen, read_roaches, read_rules
from kakerlaviz.duell._rules.model import DuellRules, Queen, State
from kakerlaviz.duell._rules.standard import ORDERS, ROWS
from kakerlaviz.duell._view import layout
from kakerlaviz.duell._view import picture as duell_picture
from kakerlaviz.duell._view import text as duell_words
from kakerlaviz.theory._payoffs import Floats

if TYPE_CHECKING:
    from kakerlaviz.duell._solver.solved_position import Position

OPENING_QUESTION = (0, 0, 0, 3)  # lopsided enough for a class's habits to cost something
FLIPS = (*ORDERS, *ROWS)  # whole orders, and then the first flips that a show of hands gives
_TURNED = len(ROWS) - 1  # the last tile is never turned


def _players() -> tuple[str, str]:
    return _(words.DECEIVER), _(words.GUESSER)


class AskedTurn(NamedTuple):
    rules: DuellRules
    roaches: tuple[int, ...]
    queen: str | None

    def solved(self) -> Position:
        return duell.solve(self.rules).at(self.roaches, self.queen)

    def describe(self) -> str:
        return duell_words.position(self._state(), _players())

    def scene(self, hide: str = "", flips: str = "") -> Scene:
        """The position, with as much of one student's answer as they have given."""
        pieces: list[Part] = [
            *(layout.name_plate(seat, role, "", False) for seat, role in enumerate(_players())),
            *duell_picture.cockroaches(self._state(), DisplayState(_players())),
        ]
        for row in ROWS:
            x, y = layout.tile_x(1), layout.row_y(row)
            pieces.append(Group((art.tile_back(row),), x, y))
            if row in flips:
                place = str(flips.index(row) + 1)
                pieces.append(art.tag(place, x - 32, y - 18, art.GOLD, art.INK, 30))
            if row == hide:
                pieces.append(Group((layout.RED_TILE,), layout.tile_x(0), y))
        return Scene(layout.WIDTH, layout.HEIGHT, layout.backdrop(self.rules.reach), (*pieces,))

    def _state(self) -> State:
        return State(self.rules, self.roaches, queen=self.queen)

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(
            Role(column, title, tuple(ROWS), tuple(phrase.format(row=row) for row in ROWS))
            for column, title, phrase in (
                ("hide", _("Hide the red in"), _("hide in {row}")),
                ("order", _("Flip first"), _("flip first {row}")),
            )
        )

    @property
    def facts(self) -> tuple[str, str]:
        """The rules and the position, as exports have them."""
        steps = " ".join(f"{row}{n:+}" for row, n in zip(ROWS, self.roaches, strict=True))
        return f"{catalog.name_of(self.rules)}(reach={self.rules.reach})", steps

    @property
    def name(self) -> str:
        return " ".join(self.facts) + f" queen {self.queen}" * bool(self.queen)

    def checked(self, answer: Pair) -> Pair:
        if answer[0] not in ("", *ROWS) or answer[1] not in ("", *FLIPS):
            raise LookupError(answer)
        return answer

    def press(self, draft: Pair, pick: str) -> tuple[Pair, bool] | None:
        hide, flips = draft
        match pick.split():
            case ["answer", row, order] if row in ROWS and order in ORDERS:
                return (row, order), True
            case ["hide", row] if row in ROWS:
                return (row, flips), False
            case ["flip", row] if row in ROWS:
                return (hide, flips + row * (row not in flips and len(flips) < _TURNED)), False
            case ["again"]:
                return ("", ""), False
        return None

    def form(self, draft: Pair) -> PhonePage:
        hide, flips = draft

        def flip_key(row: str) -> Key:
            if row in flips:
                return Key(f"{row} ({flips.index(row) + 1})", None, True)
            return Key(row, f"flip {row}" if len(flips) < _TURNED else None)

        answer = f"answer {hide} {read_order(flips)}" if hide and len(flips) == _TURNED else None
        again = Key(_(words.START_AGAIN), "again" if hide or flips else None)
        hides = tuple(Key(row, f"hide {row}", row == hide) for row in ROWS)
        groups = (
            KeyGroup(_(words.WHERE_TO_HIDE), hides),
            KeyGroup(_(words.WHICH_ORDER), tuple(map(flip_key, ROWS))),
            KeyGroup("", (again, Key(_(words.SEND), answer))),
        )
        prompt = _(words.ASK_WITH_QUEEN).format(queen=self.queen) if self.queen else _(words.ASK)
        return PhonePage(prompt, question_picture(self, hide, flips), groups)

    def receipt(self, answer: Pair) -> PhonePage:
        hide, order = answer
        lines = (_(words.YOUR_ANSWER).format(hide=hide, order=order),) * bool(hide)
        return PhonePage("", question_picture(self, hide, order[:_TURNED]), lines=lines)

    def scores(self, answers: Sequence[Answer]) -> list[scoring.Score | None]:
        best, cells = self.solved(), payoffs(self)
        mixes = [*best.hide.values()], [*best.orders.values(), *[0.0] * len(ROWS)]
        pairs = [answer.pair for answer in answers]
        return scoring.scores((ROWS, FLIPS), (1 - cells.T, cells), pairs, mixes.__getitem__)

    def verdict(self, score: scoring.Score, rank: str, alone: bool) -> tuple[str, ...]:
        return (
            rank,
            (_(words.LONE_SCORE) if alone else _(words.YOUR_SCORE)).format(
                score=percent(score.mean)
            ),
            _(words.YOUR_ROLES).format(guessing=percent(score.second), hiding=percent(score.first)),
        )

    def simulated_pick(self, skill: float, rng: Random) -> str:
        return "answer " + " ".join(make_up(self, skill, rng, 1)[0])


@lru_cache(maxsize=64)
def payoffs(question: AskedTurn) -> Floats:
    """The guesser's chance by FLIPS and the red's row. A lone first flip goes on optimally."""
    best = question.solved()
    cells = np.array(best.matrix.cells)
    onward = [prod(best.advice(order[:n])[order[n]] for n in (1, 2)) for order in ORDERS]
    starts = np.array([[order[0] == row for order in ORDERS] for row in ROWS])
    return np.vstack([cells, (starts * onward) @ cells])


def make_up(question: AskedTurn, skill: float, rng: Random, students: int) -> list[tuple[str, str]]:
    """A hiding place and a flip order for each student."""
    best, lead = question.solved(), max(question.roaches)
    appeal = {
        row: (2 if row in "BC" else 1) * (25 if steps == lead else 1)
        for row, steps in zip(ROWS, question.roaches, strict=True)
    }

    def hunch() -> str:
        return "".join(sorted(ROWS, key=lambda row: rng.expovariate(appeal[row])))

    def answer() -> tuple[str, str]:
        if rng.random() >= skill:
            return hunch()[0], hunch()
        hide, order = (rng.choices([*m], [*m.values()])[0] for m in (best.hide, best.orders))
        return hide, order

    return [answer() for _ in range(students)]


def question_picture(question: AskedTurn, hide: str = "", flips: str = "") -> PhonePicture:
    return _picture_in(current_language(), question, hide, flips)


@lru_cache(maxsize=256)
def _picture_in(language: str, question: AskedTurn, hide: str, flips: str) -> PhonePicture:
    """`language` only keys the cache."""
    return picture(question.scene(hide, flips), question.describe())


def read_question(rules: object, roaches: Sequence[int], queen: str | None) -> AskedTurn:
    """Under the queen's rules, no `queen` means the deceiver's best crown."""
    rules = read_rules(rules)
    if changed := [f"{each}={getattr(rules, each)}" for each in rules.house_rules]:
        message = _("A round for the whole class cannot follow the house rule {rule}.")
        raise ValueError(message.format(rule=", ".join(changed)))
    roaches = read_roaches(rules, roaches)
    if isinstance(rules, Queen) and queen is None:
        queen = duell.solve(rules).at(roaches).crown
    return AskedTurn(rules, roaches, read_queen(rules, queen))
