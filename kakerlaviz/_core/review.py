"""The review of a solved game for two: each change in the winning chance, as errors and luck."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from kakerlaviz._core.formatting import local, percent, whole
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.you import about, as_object

Credit = Callable[[range], Sequence[str]]
"""By seat, the names of those who made these moves of a game."""


class Error(NamedTuple):
    seat: int
    move: int  # its index among the game's moves
    cost: float  # in that seat's winning chance
    sentence: str


class ReviewedTurn(NamedTuple):
    moves: range
    errors: tuple[Error, ...]
    luck: float  # the change in seat 0's winning chance that the errors do not explain
    sentence: str


class Review(NamedTuple):
    chances: Sequence[float]  # seat 0's, at the start and after each turn
    turns: Sequence[ReviewedTurn]
    sentence: str


def rounded(chance: float, digits: int = 1) -> str:
    return percent(round(chance, 10), digits)  # the last digits differ between machines


def points(chance: float) -> str:
    size = abs(chance) * 100
    if size < 0.05:
        return _("under 0.1 percentage points")
    return _("{number} percentage points").format(number=local(f"{size:.1f}"))


def went(name: str, before: float, after: float) -> str:
    whose = about(name, _("The winning chance of {name}"))
    change = _("{chance} went from {before} to {after}.")
    return change.format(chance=whose, before=rounded(before), after=rounded(after))


def _causes(names: Sequence[str], errors: Sequence[float], luck: float) -> str:
    names = list(map(as_object, names))
    costs = [
        _("Errors took {points} from {name}.").format(name=name, points=points(cost))
        for name, cost in zip(names, errors, strict=True)
        if cost
    ]
    gift = _("Luck gave {points} to {name}.") if abs(luck) > 1e-9 else _("Luck played no part.")
    gift = gift.format(name=names[1 if luck < 0 else 0], points=points(luck))
    return " ".join([*(costs or [_("Nobody made an error.")]), gift])


def review_of(
    turns: Sequence[range], chances: Sequence[float], errors: Sequence[Error], credit: Credit
) -> Review:
    """`turns` holds the moves of each turn, and `chances` is seat 0's before and after them."""

    def explained(moves: range, change: float) -> ReviewedTurn:
        made = tuple(error for error in errors if error.move in moves)
        costs = [sum(error.cost for error in made if error.seat == seat) for seat in (0, 1)]
        luck = change + costs[0] - costs[1]
        return ReviewedTurn(moves, made, luck, _causes(credit(moves), costs, luck))

    if not turns:
        return Review(chances, [], _("No turn is finished yet."))
    reviewed = []
    for moves, (before, after) in zip(turns, pairwise(chances), strict=True):
        change = went(credit(moves)[0], before, after)
        turn = explained(moves, after - before)
        reviewed.append(turn._replace(sentence=f"{change} {turn.sentence}"))
    played = ngettext("{count} turn played.", "{count} turns played.", len(turns))
    played = played.format(count=whole(len(turns)))
    overall = explained(range(turns[-1].stop), chances[-1] - chances[0])
    return Review(chances, reviewed, f"{played} {overall.sentence}")
