"""A Duell turn as a question: each student hides the red once, and gives one flip order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from kakerlaviz import duell
from kakerlaviz._core.checks import weight, whole_number
from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _, current_language
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Group, Part, Scene
from kakerlaviz._play import catalog
from kakerlaviz.classroom._analysis.answers import Answer, Choices, Pair
from kakerlaviz.classroom._analysis.roles import ClassQuestion, Role, Score, scores_against_the_rest
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base.phone_view import PhonePage, PhonePicture, picture
from kakerlaviz.duell._rules.arguments import read_queen, read_roaches, read_rules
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
    return _("Deceiver"), _("Guesser")


@dataclass(frozen=True)
class AskedTurn(ClassQuestion):
    rules: DuellRules
    roaches: tuple[int, ...]
    queen: str | None

    missed_score = 0.5

    @cached_property
    def solved(self) -> Position:
        return duell.solve(self.rules).at(self.roaches, self.queen)

    @cached_property
    def payoffs(self) -> Floats:
        """The guesser's chance by FLIPS and the red's row. A lone first flip goes on optimally."""
        best = self.solved
        cells = np.array(best.matrix.cells)
        onward = [prod(best.advice(order[:n])[order[n]] for n in (1, 2)) for order in ORDERS]
        starts = np.array([[order[0] == row for order in ORDERS] for row in ROWS])
        return np.vstack([cells, (starts * onward) @ cells])

    @property
    def state(self) -> State:
        return State(self.rules, self.roaches, queen=self.queen)

    def scene(self, hide: str = "", flips: str = "") -> Scene:
        """Draw the position, with as much of one student's answer as they have given."""
        pieces: list[Part] = [
            *(layout.name_plate(seat, role, "", False) for seat, role in enumerate(_players())),
            *duell_picture.cockroaches(self.state, DisplayState(_players())),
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

    @property
    def roles(self) -> tuple[Role, ...]:
        hides = tuple(_("hide in {row}").format(row=row) for row in ROWS)
        flips = tuple(_("flip first {row}").format(row=row) for row in ROWS)
        where = _("As the deceiver, where do you hide the red?")
        which = _("As the guesser, tap three rows in the order you flip them.")
        return (
            Role("hide", _("Hide the red in"), tuple(ROWS), hides, where),
            Role("order", _("Flip first"), tuple(ROWS), flips, which, _TURNED),
        )

    @property
    def facts(self) -> tuple[str, str]:
        """The rules and the position, as exports have them."""
        steps = " ".join(f"{row}{n:+}" for row, n in zip(ROWS, self.roaches, strict=True))
        return f"{catalog.name_of(self.rules)}(reach={self.rules.reach})", steps

    @property
    def name(self) -> str:
        return " ".join(self.facts) + (f" queen {self.queen}" if self.queen else "")

    def record(self) -> dict[str, Any]:
        rules = catalog.write_rules(self.rules)
        return {"kind": "ask", "rules": rules, "roaches": self.roaches, "queen": self.queen}

    def page(self, answer: Pair) -> PhonePage:
        prompt = _("Play both sides of this turn against everyone else.")
        if self.queen:
            prompt += " " + _("The queen is {queen}.").format(queen=self.queen)
        return PhonePage(prompt, _picture(current_language(), self, answer[0], answer[1][:_TURNED]))

    def receipt(self, answer: Pair) -> PhonePage:
        hide, order = answer
        told = _("You hid the red in {hide}, and flip in the order {order}.")
        lines = (told.format(hide=hide, order=order),) if hide else ()
        return self.page(answer)._replace(lines=lines)

    def scores(self, answers: Sequence[Answer]) -> list[Score | None]:
        best, pairs = self.solved, [answer.pair for answer in answers]
        mixes = [*best.hide.values()], [*best.orders.values(), *[0.0] * len(ROWS)]
        payoffs = 1 - self.payoffs.T, self.payoffs
        return scores_against_the_rest((ROWS, FLIPS), payoffs, pairs, mixes.__getitem__)

    def verdict(self, score: Score, rank: str, alone: bool) -> tuple[str, ...]:
        won = _("Against everyone else you win {score} of games, if both play perfectly from here.")
        if alone:
            won = _("Nobody else answered. Against perfect play you win {score} of games.")
        roles = _("That is {guessing} as the guesser and {hiding} as the deceiver.")
        roles = roles.format(guessing=percent(score.second), hiding=percent(score.first))
        return rank, won.format(score=percent(score.mean)), roles

    def made_up(self, skill: float, rng: Random) -> Pair:
        best, lead = self.solved, max(self.roaches)
        if rng.random() < skill:
            hide, order = (rng.choices([*m], [*m.values()])[0] for m in (best.hide, best.orders))
            return hide, order
        appeal = {
            row: (2 if row in "BC" else 1) * (25 if steps == lead else 1)
            for row, steps in zip(ROWS, self.roaches, strict=True)
        }

        def hunch() -> str:
            return "".join(sorted(ROWS, key=lambda row: rng.expovariate(appeal[row])))

        return hunch()[0], hunch()


@lru_cache(maxsize=256)
def _picture(language: str, question: AskedTurn, hide: str, flips: str) -> PhonePicture:
    """`language` only keys the cache."""
    return picture(question.scene(hide, flips), duell_words.position(question.state, _players()))


def read_question(rules: object, roaches: Sequence[int], queen: str | None) -> AskedTurn:
    """Under the queen's rules, no `queen` means the deceiver's best crown."""
    rules = read_rules(rules)
    if changed := [f"{name}={getattr(rules, name)}" for name in rules.house_rules]:
        message = _("A round for the whole class cannot follow the house rule {rule}.")
        raise ValueError(message.format(rule=", ".join(changed)))
    roaches = read_roaches(rules, roaches)
    if isinstance(rules, Queen) and queen is None:
        queen = duell.solve(rules).at(roaches).crown
    return _shared(rules, roaches, read_queen(rules, queen))


_shared = lru_cache(maxsize=64)(AskedTurn)  # rounds that repeat a turn share its solving


def simulated_choices(
    rules: DuellRules,
    roaches: Sequence[int] = (0, 0, 0, 0),
    queen: str | None = None,
    *,
    students: int = 30,
    skill: float = 0,
    seed: int | None = None,
) -> Choices:
    """Make up the answers of so many `students` to a Duell turn, marked as simulated.

    `rules`, `roaches` and `queen` give the position, as for `classroom.analyse`. With chance
    `skill` a student draws from the optimal mixes. The others follow a hunch that we invented:
    they go for the cockroach nearest the guesser, and otherwise favour the middle rows. The same
    `seed` gives the same class.

    >>> classroom.simulated_choices(duell.Basic(), (0, 0, 0, 3), students=24, seed=1).students
    24
    """
    question = read_question(rules, roaches, queen)
    students = whole_number("students", students, 1, limits.SHEET_ROWS)
    if weight("skill", skill) > 1:
        raise ValueError(f"skill must be a chance from 0 to 1, not {skill}.")
    rng = Random(None if seed is None else whole_number("seed", seed, 0, 2**64))
    names = (_("Simulated {number}").format(number=n + 1) for n in range(students))
    return Choices(tuple(Answer(n, *question.made_up(skill, rng), "simulated") for n in names))
