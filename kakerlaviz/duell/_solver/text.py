"""The sentences of the solver and the coach."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kakerlaviz._core.formatting import count, listing, local, percent
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz.duell._rules.model import ROWS, DuellRules

if TYPE_CHECKING:
    from kakerlaviz.theory._randomness import Evidence

MATRIX_TITLE = N_("The guesser's chance to win, by flip order and the red's row (solved, rounded)")
NET_STEPS_TITLE = N_("The guesser's net steps, by flip order and the red's row (exact)")


def _percent(chance: float, digits: int = 1) -> str:
    return percent(round(chance, 10), digits)  # the last digits differ between machines


def _whole(number: int) -> str:
    return local(f"{number:,}")


def _points(chance: float) -> str:
    size = abs(chance) * 100
    return (
        _("under 0.1 points")
        if size < 0.05
        else _("{number} points").format(number=local(f"{size:.1f}"))
    )


def _mix(mix: Mapping[str, float]) -> str:
    return listing(f"{row} {_percent(chance, 0)}" for row, chance in mix.items() if chance)


def _rows(mix: Mapping[str, float]) -> list[str]:
    return [row for row, chance in mix.items() if chance]


# The solver


def solution(rules: DuellRules, positions: int, value: float) -> str:
    return (
        f"{rules}, solved in {count(positions, 'position')}: "
        f"the first guesser wins {_percent(value, 4)} of games (rounded; proven to 1e-9)."
    )


def grid_title(down: str, across: str) -> str:
    return _(
        "The guesser's chance to win, by the steps of {down} (down) and {across} (solved, rounded)"
    ).format(down=down, across=across)


def punishment(reply: str, value: float, cost: float) -> str:
    if not cost:
        return _("No reply gains on this mix: the guesser wins {chance} (solved, rounded).").format(
            chance=_percent(value)
        )
    if reply in ROWS:
        move = _("Hiding the red in row {row} punishes this mix.").format(row=reply)
    else:
        move = _("Flipping {order} punishes this mix.").format(order="-".join(reply))
    result = _(
        "The guesser then wins {chance}, so the mix costs {points} of winning chance (solved, "
        "rounded)."
    ).format(chance=_percent(value), points=_points(cost))
    return f"{move} {result}"


# Hints


def hide_hint(hide: Mapping[str, float], crowns: Sequence[str], chance: float) -> str:
    advice = _(
        "Hide the red at random, with these chances: {mix}. With perfect play you win {chance} of "
        "games from here (solved, rounded)."
    ).format(mix=_mix(hide), chance=_percent(chance))
    if not crowns:
        return advice
    crown = _("Crown {row}.").format(row=crowns[0])
    if len(crowns) > 1:
        crown = _("Crowning {rows} is equally good. Say you crown {row}.").format(
            rows=listing(crowns, "or"), row=crowns[0]
        )
    return f"{crown} {advice}"


def flip_hint(advice: Mapping[str, float], belief: Mapping[str, float]) -> str:
    rows = _rows(advice)
    flip = _("Flip row {row}.").format(row=rows[0])
    if len(rows) > 1:
        flip = _("Flip at random, with these chances: {mix}.").format(mix=_mix(advice))
    why = _("A perfect deceiver's red would be in {mix} (solved, rounded).").format(
        mix=_mix(belief)
    )
    return f"{flip} {why}"


# The review


def crown_error(name: str, crown: str, better: str, cost: float) -> str:
    return _(
        "{name} crowned {row}, which gave up {points} of winning chance. Crowning {better} was "
        "best."
    ).format(name=name, row=crown, points=_points(cost), better=better)


def hide_error(name: str, red: str, mix: Mapping[str, float], cost: float) -> str:
    return _(
        "{name} hid the red in row {row}, which gave up {points} of winning chance. A perfect "
        "deceiver hides it only in {rows} here."
    ).format(name=name, row=red, points=_points(cost), rows=listing(_rows(mix), "or"))


def flip_error(name: str, row: str, better: str, belief: Mapping[str, float], cost: float) -> str:
    return _(
        "{name} flipped row {row}, which gave up {points} of winning chance. Row {better} was "
        "better, given the steps at stake in each row and where a perfect deceiver's red would "
        "be: {mix}."
    ).format(name=name, row=row, points=_points(cost), better=better, mix=_mix(belief))


def _causes(names: Sequence[str], errors: Sequence[float], luck: float) -> str:
    costs = [f"{name} {_points(cost)}" for name, cost in zip(names, errors, strict=True) if cost]
    lucky = abs(luck) > 1e-9
    if costs and lucky:
        causes = _("Errors cost {costs}, and luck gave {name} {points} (solved, rounded).")
    elif costs:
        causes = _("Errors cost {costs}, and luck played no part (solved, rounded).")
    elif lucky:
        causes = _("Nobody made an error, and luck gave {name} {points} (solved, rounded).")
    else:
        causes = _("Nobody made an error, and luck played no part (solved, rounded).")
    return causes.format(costs=costs and listing(costs), name=names[luck < 0], points=_points(luck))


def turn_summary(
    names: Sequence[str], before: float, after: float, errors: Sequence[float], luck: float
) -> str:
    change = _("The winning chance of {name} went from {before} to {after}.").format(
        name=names[0], before=_percent(before), after=_percent(after)
    )
    return f"{change} {_causes(names, errors, luck)}"


def game_summary(names: Sequence[str], turns: int, errors: Sequence[float], luck: float) -> str:
    if not turns:
        return _("No turn is finished yet.")
    played = ngettext("{count} turn played.", "{count} turns played.", turns).format(
        count=_whole(turns)
    )
    return f"{played} {_causes(names, errors, luck)}"


def too_few_turns(name: str, hides: int, flips: int) -> str:
    hidden = ngettext("{count} hide", "{count} hides", hides).format(count=hides)
    flipped = ngettext("{count} first flip", "{count} first flips", flips).format(count=flips)
    return _(
        "Too few turns to tell whether {name} is predictable: only {hides} and {flips} were free "
        "choices among good moves."
    ).format(name=name, hides=hidden, flips=flipped)


def unpredictable(name: str) -> str:
    return _(
        "The tests found no habit in the choices of {name}, though a weak one could go unseen."
    ).format(name=name)


_PREDICTABLE = {
    ("hide", "bias"): N_(
        "{name} looks predictable: the hides favour some rows more than perfect play."
    ),
    ("hide", "pattern"): N_("{name} looks predictable: the hides follow a pattern."),
    ("flip", "bias"): N_(
        "{name} looks predictable: the first flips favour some rows more than perfect play."
    ),
    ("flip", "pattern"): N_("{name} looks predictable: the first flips follow a pattern."),
}


def predictable(name: str, role: str, kind: str, evidence: Evidence) -> str:
    return f"{_(_PREDICTABLE[role, kind]).format(name=name)} {evidence}"
