"""How large a rule set may be for the solver. It is known at once, and without NumPy."""

from dataclasses import replace
from math import comb

from kakerlaviz._core.language import _
from kakerlaviz.duell._rules.model import DuellRules

MAX_CELLS = 40_000_000  # in all the stage games together
MAX_SHAPES = 3_100  # with several reds, where the solver needs one equation for each


def _fits(rules: DuellRules) -> bool:
    squares, rows = 2 * rules.reach - 1, rules.rows
    shapes = comb(squares + rows - 1, rows)
    stages = squares * comb(squares + rows - 2, rows - 1) if rules.crowns[0] else shapes
    cells = stages * len(rules.orders) * len(rules.hides)
    return cells <= MAX_CELLS and (rules.reds == 1 or shapes <= MAX_SHAPES)


def refusal(rules: DuellRules) -> str:
    """Why the solver will not try, and what to reduce. Empty if it will."""
    if _fits(rules):
        return ""
    reach = max(n for n in range(1, rules.reach) if _fits(replace(rules, reach=n)))
    return _(
        "This game is too large to solve. Reduce the reach (the steps to the final square) from "
        "{reach} to {most}, or use fewer than {rows} rows. Play and the odds of one turn still "
        "work."
    ).format(reach=rules.reach, most=reach, rows=rules.rows)
