"""A report card, as learners read it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from kakerlaviz._core.review_text import rounded
from kakerlaviz.duell._solver.text import _mix

if TYPE_CHECKING:
    from kakerlaviz.duell._analysis.report_card import Leak, ReportCard

_BAR = 20
_MOST_CHOICES = 4


def card(report: ReportCard) -> str:
    lines = [
        f"Report card of {report.name} in {report.rules}",
        "Exact, then rounded. Seats are drawn by lot. Nemesis is its worst enemy.",
        "",
        f"{'against':10}{'wins':>7}{'loses':>8}{'never ends':>12}",
    ]
    for name, chances in report.against.items():
        wins, loses, endless = map(rounded, chances)
        bar = ("█" * round(round(chances.wins, 9) * _BAR)).ljust(_BAR, "·")
        lines.append(f"{name:10}{wins:>7}{loses:>8}{endless:>12}  {bar}")
    if "Stubborn" not in report.against:
        lines.append("Stubborn is left out: this game has too many positions for its table.")
    if not report.leaks:
        return "\n".join([*lines, "", "No leaks: even its worst enemy finds nothing to punish."])
    rows = f"rows A to {report.rules.letters[-1]}"
    lines += ["", f"Where it leaks most against Nemesis (steps toward the guesser, {rows})"]
    for number, leak in enumerate(report.leaks, 1):
        first, *rest = _leak(leak)
        lines += [f"{number}. {first}", *(f"     {line}" for line in rest)]
    return "\n".join(lines)


def _leak(leak: Leak) -> Iterator[str]:
    doing = "Hiding" if leak.role == "deceiver" else "Guessing"
    queen = f", queen {leak.queen}" if leak.queen else ""
    yield (
        f"{doing} at {leak.roaches}{queen} in seat {leak.seat}: gives up "
        f"{leak.cost * 100:.1f} points of winning chance, {leak.visits:.2f} times a game."
    )
    describe = _hides if leak.role == "deceiver" else _flips
    mine, perfect = describe(leak.plays), describe(leak.perfect)
    if mine == perfect:
        yield "It begins as Perfect does, and goes wrong in the later flips."
    else:
        yield from (f"It:       {mine}", f"Perfect:  {perfect}")


def _hides(mix: Mapping[str, float]) -> str:
    played = {move.removeprefix("hide "): chance for move, chance in mix.items() if chance}
    if len(played) <= _MOST_CHOICES:
        return f"hides {_mix(played)}"
    reds = _summed(played, lambda move: move.split()[0])
    if not any("crown" in move for move in played):
        return f"hides {_mix(reds)}"
    crowns = _summed(played, lambda move: move[-1])
    under = sum(chance for move, chance in played.items() if move[-1] in move.split()[0])
    return f"hides {_mix(reds)}; crowns {_mix(crowns)}; red under the queen {rounded(under, 0)}"


def _flips(orders: Mapping[str, float]) -> str:
    return f"first flips {_mix(_summed(orders, lambda order: order[0]))}"


def _summed(mix: Mapping[str, float], part: Callable[[str], str]) -> dict[str, float]:
    keys = sorted(set(map(part, mix)))
    return {key: sum(p for name, p in mix.items() if part(name) == key) for key in keys}
