"""Charts and tables for the back row. The browser sets their text, so any script shows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import accumulate
from typing import NamedTuple

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import between
from kakerlaviz._draw.piles import greens_in_words, piles
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import line, oval
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._widgets.kit.controls import text
from kakerlaviz.classroom._activities.flipping import FlipRound
from kakerlaviz.classroom._analysis.flips import piles_in_words, turns_in_words
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.roles import Role

COLOURS = (*art.SEATS, art.RED, art.FAINT_INK)
_MOST_TICKS, _MOST_POINTS = 10, 300
_INK = "currentColor"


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
        parts.append(Text(label, left - 10, y(value), 24, _INK, "right"))
    numbered = rounds[:: -(-len(rounds) // _MOST_TICKS)]
    parts += (Text(str(number), x(number), bottom + 26, 24, _INK) for number in numbered)
    parts.append(Text(_("round"), 0, bottom + 28, 20, _INK, "left"))
    for colour, level in zip(COLOURS, levels, strict=False):
        parts.append(Shape(line((left, y(level)), (right, y(level))), None, colour, 3, (4, 10)))
    across, down = 0.0, bottom + 62
    for colour, (name, values) in zip(COLOURS, lines.items(), strict=False):
        points = [(x(number), y(value)) for number, value in values.items()]
        parts.append(Shape(line(*points), None, colour, 6, (10, 12) if name == reference else ()))
        parts += (Shape(oval(*point, 9), colour) for point in points)
        key = fitted(Text(name, 26, 0, 24, _INK, "left"), width - 30)
        room = 40 + text_width(key.text, key.size)
        if across and across + room > width:
            across, down = 0, down + 30
        parts.append(Group((Shape(oval(10, 0, 10), colour), key), across, down))
        across += room
    chart = to_svg(Scene(width, down + 18, Group(tuple(parts))), ", ".join(lines))
    return f'<div class="kv-chart">{chart}</div>'


def running_share(asked: FlipRound) -> str:
    """Draw the share of turns that found every green, as they came in. Paper comes last."""
    counts, exact = asked.counts(), asked.question.chances[-1]
    most, total = len(counts) - 1, max(1, sum(counts))
    left, right, top, bottom = 70, 390, 64, 220
    highest = 1.0 if max(float(exact), counts[-1] / total) > 0.45 else 0.5

    def point(turns: int, share: float | Fraction) -> tuple[float, float]:
        return between(left, right, turns / total), between(bottom, top, min(1, share / highest))

    hits = accumulate(int(greens == most) for _student, greens in asked.turns)
    so_far = [*enumerate(hits, 1)][:: 1 + len(asked.turns) // _MOST_POINTS]
    points = [point(turns, found / turns) for turns, found in (*so_far, (total, counts[-1]))]
    title = _("Turns with {greens}").format(greens=greens_in_words(most))
    parts: list[Part] = [
        Shape(line((left, top), (left, bottom), (right, bottom)), None, "#8888", 2)
    ]
    for share in (0, highest):
        parts.append(Text(percent(share, 0), left - 8, point(0, share)[1], 22, _INK, "right"))
    if asked.revealed:
        parts.append(Shape(line(point(0, exact), point(total, exact)), None, art.GOLD, 9))
        parts.append(art.tag(str(exact), left - 34, point(0, exact)[1], art.GOLD, art.INK, 22))
    if any(counts):
        title += f": {percent(counts[-1] / total, 0)}"
        parts += Shape(line(*points), None, art.GREEN, 4), Shape(oval(*points[-1], 8), art.GREEN)
    parts.append(fitted(Text(title, 200, 22, 28, _INK, bold=True), 400))
    parts.append(Text(turns_in_words(sum(counts)), right, bottom + 24, 26, _INK, "right"))
    return f'<div class="kv-flips">{to_svg(Scene(400, 262, Group(tuple(parts))), title)}</div>'


def room_piles(counts: Sequence[int], exact: Sequence[Fraction] = ()) -> str:
    return f'<div class="kv-flips">{to_svg(piles(counts, exact), piles_in_words(counts))}</div>'


def payoff_table(question: AskedGame) -> str:
    """Show the table and what its numbers mean. The best replies are left for the room to find."""
    (first, second), (columns, rows) = question.game.players, question.table(0)
    head = "".join(f"<th>{escape(label)}</th>" for label in columns)
    body = "".join(
        f"<tr><th>{escape(label)}</th>"
        + "".join(f"<td><b>{escape(own)}</b> <b>{escape(other)}</b></td>" for own, other in cells)
        + "</tr>"
        for label, cells in rows
    )
    size = max(len(rows), len(columns), sum(map(len, columns)) / 10)
    label, ((own, other), *_rest) = rows[-1]
    example = _("If {first} chooses “{row}” and {second} “{column}”, they get {own} and {other}.")
    example = example.format(
        first=first, second=second, row=label, column=columns[0], own=own, other=other
    )
    stacked = " kv-stacked" if len(columns) > 4 else ""
    return (
        f'<table class="kv-game-table{stacked}" style="--size:{size}"><thead><tr><td></td>'
        f'<th colspan="{len(columns)}">{escape(second)}</th></tr>'
        f"<tr><th>{escape(first)}</th>{head}</tr></thead><tbody>{body}</tbody></table>"
    ) + text(f"{question.story} {example}", "why")
