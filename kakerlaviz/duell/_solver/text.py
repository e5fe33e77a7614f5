"""The sentences of the solver and the coach."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil, log10
from typing import TYPE_CHECKING

from kakerlaviz._core.formatting import count, listing
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._core.review import points, rounded
from kakerlaviz.duell._rules.model import DuellRules

if TYPE_CHECKING:
    from kakerlaviz.duell._solver.solved_position import Position
    from kakerlaviz.theory._randomness import Evidence


def matrix_title(rules: DuellRules) -> str:
    if rules.reds > 1:
        return N_("The guesser's chance to win, by flip order and the reds' rows (solved, rounded)")
    return N_("The guesser's chance to win, by flip order and the red's row (solved, rounded)")


def net_steps_title(rules: DuellRules) -> str:
    if rules.reds > 1:
        return N_("The guesser's net steps, by flip order and the reds' rows (exact)")
    return N_("The guesser's net steps, by flip order and the red's row (exact)")


def listed(mix: Mapping[str, float]) -> str:
    return listing(f"{row} {rounded(chance, 0)}" for row, chance in mix.items() if chance)


def _rows(mix: Mapping[str, float]) -> list[str]:
    return [row for row, chance in mix.items() if chance]


# The solver


def endless() -> str:
    return _(
        "Under these rules perfect play can go on for ever. Such a game counts as half a win for "
        "each player."
    )


def proof(best: Position) -> str:
    digits = -ceil(log10(max(best.high - best.low, 9e-10)))
    proven = f"rounded; proven to 1e-{digits}"
    return f"{proven}; an endless game counts half" if best.endless else proven


def solution(rules: DuellRules, positions: int, start: Position) -> str:
    return (
        f"{rules}, solved in {count(positions, 'position')}: "
        f"the first guesser wins {rounded(start.value, 4)} of games ({proof(start)})."
    )


def grid_title(down: str, across: str) -> str:
    return _(
        "The guesser's chance to win, by the steps of {down} (down) and {across} (solved, rounded)"
    ).format(down=down, across=across)


def hiding(red: str) -> str:
    if len(red) > 1:
        return _("Hiding the reds in rows {rows} punishes this mix.").format(rows=listing(red))
    return _("Hiding the red in row {row} punishes this mix.").format(row=red)


def flipping(order: str) -> str:
    return _("Flipping {order} punishes this mix.").format(order="-".join(order))


def punishment(move: str, value: float, cost: float) -> str:
    if not cost:
        return _("No reply gains on this mix: the guesser wins {chance} (solved, rounded).").format(
            chance=rounded(value)
        )
    result = _(
        "The guesser then wins {chance}, so the mix costs {points} of winning chance (solved, "
        "rounded)."
    ).format(chance=rounded(value), points=points(cost))
    return f"{move} {result}"


# Hints


def hide_hint(hide: Mapping[str, float], crowns: Sequence[str], chance: float) -> str:
    advice = ngettext(
        "Hide the red at random, with these chances: {mix}.",
        "Hide the reds at random, with these chances for their rows: {mix}.",
        len(next(iter(hide))),
    ).format(mix=listed(hide))
    advice += " " + _(
        "With perfect play you win {chance} of games from here (solved, rounded)."
    ).format(chance=rounded(chance))
    if not crowns:
        return advice
    crown = _("Crown {row}.").format(row=crowns[0])
    if len(crowns) > 1:
        crown = _("Crowning {rows} is equally good. Say you crown {row}.").format(
            rows=listing(crowns, "or"), row=crowns[0]
        )
    return f"{crown} {advice}"


def flip_hint(advice: Mapping[str, float], belief: Mapping[str, float], reds: int) -> str:
    rows = _rows(advice)
    flip = _("Flip row {row}.").format(row=rows[0])
    if len(rows) > 1:
        flip = _("Flip at random, with these chances: {mix}.").format(mix=listed(advice))
    why = _("A perfect deceiver's red would be in {mix} (solved, rounded).")
    if reds > 1:
        why = _(
            "Against a perfect deceiver, each row's chance of a red is {mix} (solved, rounded)."
        )
    return f"{flip} {why.format(mix=listed(belief))}"


# The review


def crown_error(name: str, crown: str, better: str, cost: float) -> str:
    return _(
        "{name} crowned {row}, which gave up {points} of winning chance. Crowning {better} was "
        "best."
    ).format(name=name, row=crown, points=points(cost), better=better)


def hide_error(name: str, red: str, mix: Mapping[str, float], cost: float) -> str:
    if len(red) > 1:
        return _(
            "{name} hid the reds in rows {rows}, which gave up {points} of winning chance. A "
            "perfect deceiver hides them only in {places} here."
        ).format(
            name=name, rows=listing(red), points=points(cost), places=listing(_rows(mix), "or")
        )
    return _(
        "{name} hid the red in row {row}, which gave up {points} of winning chance. A perfect "
        "deceiver hides it only in {rows} here."
    ).format(name=name, row=red, points=points(cost), rows=listing(_rows(mix), "or"))


def flip_error(name: str, row: str, better: str, belief: Mapping[str, float], cost: float) -> str:
    sentence = _(
        "{name} flipped row {row}, which gave up {points} of winning chance. Row {better} was "
        "better, given the steps at stake in each row and where a perfect deceiver's red would "
        "be: {mix}."
    )
    if round(sum(belief.values())) > 1:  # the number of reds
        sentence = _(
            "{name} flipped row {row}, which gave up {points} of winning chance. Row {better} was "
            "better, given the steps at stake in each row and its chance of a red against a "
            "perfect deceiver: {mix}."
        )
    return sentence.format(
        name=name, row=row, points=points(cost), better=better, mix=listed(belief)
    )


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
