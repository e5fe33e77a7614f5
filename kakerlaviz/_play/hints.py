"""Hints for either game, in one shape. Both games' coaches must first solve the rule set."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _
from kakerlaviz.duell._rules.model import DuellRules as DuellRules


class Advice(NamedTuple):
    marks: Mapping[str, str]
    """Labels to pin on picks."""
    sentence: str


def ready(rules: Any) -> bool:
    if isinstance(rules, DuellRules):
        from kakerlaviz.duell._solver.solution import is_solved

        return is_solved(rules)
    from kakerlaviz.loop._analysis import coach

    return coach.ready(rules)


def prepare(rules: Any) -> None:
    """Slow on a large board, and safe on any thread."""
    from kakerlaviz import duell, loop

    if isinstance(rules, DuellRules):
        duell.solve(rules, progress=lambda _: None)
    else:
        loop.solo(rules.board)


def hint(view: Any, seat: int, chosen: Collection[str] = ()) -> Advice:
    """`chosen` is the half-made move, as far as the screen shows it."""
    if isinstance(view.rules, DuellRules):
        return _duell_hint(view, seat, chosen)
    from kakerlaviz.loop._analysis import coach

    found = coach.hint(view, seat)
    return Advice({str(found.move): _("guide")}, found.sentence)


def _duell_hint(view: Any, seat: int, chosen: Collection[str]) -> Advice:
    from kakerlaviz.duell import solve
    from kakerlaviz.duell._analysis import coach

    rows = dict(pick.split() for pick in chosen)
    chances, sentence = coach.hint(view, seat, rows.get("crown"))
    if view.laid:
        return Advice({str(move): percent(p, 0) for move, p in chances.items()}, sentence)
    here = solve(view.rules).at(view.toward(view.guesser), rows.get("crown"))
    marks = {f"hide {row}": percent(chance, 0) for row, chance in here.hide.items()}
    if here.crown and "crown" not in rows:
        marks[f"crown {here.crown}"] = _("crown")
    if "hide" in rows:
        sentence += " " + _("Your red is placed already, and Undo takes it back.")
    return Advice(marks, sentence)
