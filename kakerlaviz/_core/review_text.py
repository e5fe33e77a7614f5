"""A review's sentences about luck and errors, for any game with a solved winning chance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kakerlaviz._core.formatting import listing, local, percent
from kakerlaviz._core.language import _, ngettext


class Error(NamedTuple):
    seat: int
    move: int  # its index among the game's moves
    cost: float  # in that seat's winning chance
    sentence: str


def rounded(chance: float, digits: int = 1) -> str:
    return percent(round(chance, 10), digits)  # the last digits differ between machines


def points(chance: float) -> str:
    size = abs(chance) * 100
    return (
        _("under 0.1 points")
        if size < 0.05
        else _("{number} points").format(number=local(f"{size:.1f}"))
    )


def _causes(names: Sequence[str], errors: Sequence[float], luck: float) -> str:
    costs = [f"{name} {points(cost)}" for name, cost in zip(names, errors, strict=True) if cost]
    lucky = abs(luck) > 1e-9
    if costs and lucky:
        causes = _("Errors cost {costs}, and luck gave {name} {points} (solved, rounded).")
    elif costs:
        causes = _("Errors cost {costs}, and luck played no part (solved, rounded).")
    elif lucky:
        causes = _("Nobody made an error, and luck gave {name} {points} (solved, rounded).")
    else:
        causes = _("Nobody made an error, and luck played no part (solved, rounded).")
    return causes.format(costs=costs and listing(costs), name=names[luck < 0], points=points(luck))


def turn_summary(
    names: Sequence[str], before: float, after: float, errors: Sequence[float], luck: float
) -> str:
    change = _("The winning chance of {name} went from {before} to {after}.").format(
        name=names[0], before=rounded(before), after=rounded(after)
    )
    return f"{change} {_causes(names, errors, luck)}"


def game_summary(names: Sequence[str], turns: int, errors: Sequence[float], luck: float) -> str:
    if not turns:
        return _("No turn is finished yet.")
    played = ngettext("{count} turn played.", "{count} turns played.", turns).format(
        count=local(f"{turns:,}")
    )
    return f"{played} {_causes(names, errors, luck)}"
