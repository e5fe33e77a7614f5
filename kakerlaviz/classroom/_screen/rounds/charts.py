"""Charts and tables for the back row. The browser sets their text, so any script shows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import line, oval
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._widgets.kit.controls import text
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.roles import Role

COLOURS = (*art.SEATS, art.RED, art.FAINT_INK)
_MOST_TICKS = 10


class Series(NamedTuple):
    """One bar for each option. `style` is "class", "earlier", or "theory0" to "theory2"."""

    legend: str
    style: str
    shares: Sequence[Sequence[float | Fraction]]
    """By role and option. A role with none is left out."""


def bars(roles: Sequence[Role], series: Sequence[Series], right: str | None = None) -> str:
    """The roles stand side by side. Type shrinks as bars get more, so that all stays in sight."""
    sides, longest = [], max(share for bar in series for mix in bar.shares for share in mix)
    for place, role in enumerate(roles):
        if not series[0].shares[place]:
            continue
        lines = []
        for n, option in enumerate(role.options):
            shares = ((bar.style, bar.shares[place][n]) for bar in series)
            drawn = "".join(
                f'<div><i class="kv-{style}" style="--share:{float(share / longest):.3f}"></i>'
                f"{escape(percent(share, 0))}</div>"
                for style, share in shares
            )
            label = text(f"✓ {option}", "right-option") if option == right else text(option)
            lines.append(f"{label}<div>{drawn}</div>")
        sides.append(
            f'<div>{text(role.title, "role")}<div class="kv-bar-rows">{"".join(lines)}</div></div>'
        )
    options = [option for role in roles for option in role.options]
    label_lines = 1 + max(map(len, options)) * len(sides) // 34
    count = max(len(role.options) for role in roles) * (max(len(series), label_lines) + 0.4)
    keys = (f'<span><i class="kv-{bar.style}"></i>{escape(bar.legend)}</span>' for bar in series)
    chart = f'<div class="kv-two" style="--lines:{count + len(roles) - 1}">{"".join(sides)}</div>'
    return f'<div class="kv-shares">{chart}<div class="kv-legend">{"".join(keys)}</div></div>'


def paths(
    lines: Mapping[str, Mapping[int, float]],
    ticks: Mapping[float, str],
    levels: Sequence[float | Fraction] = (),
    width: int = 900,
    reference: str = "",
) -> str:
    """Each line has a value by round. `levels` are dotted, in the lines' colours.

    The line named `reference` is dashed.
    """
    rounds = sorted({number for values in lines.values() for number in values})
    left, right, top, bottom = 84, width - 30, 16, 236

    def x(number: int) -> float:
        return left + (right - left) * (rounds.index(number) + 0.5) / len(rounds)

    def y(value: float | Fraction) -> float:
        return bottom - (bottom - top) * float(value) / max(ticks)

    parts: list[Part] = []
    for value, label in ticks.items():
        parts.append(Shape(line((left, y(value)), (right, y(value))), stroke="#8884"))
        parts.append(Text(label, left - 10, y(value), 24, "currentColor", "right"))
    numbered = rounds[:: -(-len(rounds) // _MOST_TICKS)]
    parts += (Text(str(number), x(number), bottom + 26, 24, "currentColor") for number in numbered)
    parts.append(Text(_("round"), 0, bottom + 28, 20, "currentColor", "left"))
    for colour, level in zip(COLOURS, levels, strict=False):
        parts.append(Shape(line((left, y(level)), (right, y(level))), None, colour, 3, (4, 10)))
    across, down = 0.0, bottom + 62
    for colour, (name, values) in zip(COLOURS, lines.items(), strict=False):
        points = [(x(number), y(value)) for number, value in values.items()]
        parts.append(Shape(line(*points), None, colour, 6, (10, 12) if name == reference else ()))
        parts += (Shape(oval(*point, 9), colour) for point in points)
        key = fitted(Text(name, 26, 0, 24, "currentColor", "left"), width - 30)
        room = 40 + text_width(key.text, key.size)
        if across and across + room > width:
            across, down = 0, down + 30
        parts.append(Group((Shape(oval(10, 0, 10), colour), key), across, down))
        across += room
    chart = to_svg(Scene(width, down + 18, Group(tuple(parts))), ", ".join(lines))
    return f'<div class="kv-chart">{chart}</div>'


def payoff_table(question: AskedGame) -> str:
    """No best replies are marked, since the room is still to answer."""
    (first, second), (columns, rows) = question.game.players, question.table(0)
    head = "".join(f"<th>{escape(label)}</th>" for label in columns)
    body = "".join(
        f"<tr><th>{escape(label)}</th>"
        + "".join(f"<td><b>{escape(own)}</b> <b>{escape(other)}</b></td>" for own, other in cells)
        + "</tr>"
        for label, cells in rows
    )
    size = max(len(rows), len(columns), sum(map(len, columns)) / 10)
    stacked = " kv-stacked" if len(columns) > 4 else ""
    return (
        f'<table class="kv-game-table{stacked}" style="--size:{size}"><thead><tr><td></td>'
        f'<th colspan="{len(columns)}">{escape(second)}</th></tr>'
        f"<tr><th>{escape(first)}</th>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
