"""What a mix of two choices earns against each reply: straight lines, and the worst of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from kakerlaviz._core.formatting import percent, signed
from kakerlaviz._draw import art
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Text, fitted, text_width
from kakerlaviz._draw.shapes import Point, line, oval, star

Number = Fraction | float
Lines = Mapping[str, tuple[Number, Number]]

WIDTH, HEIGHT = 480, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 446, 54, 276


def worst(lines: Lines, chance: Number) -> Number:
    return min(start + (end - start) * chance for start, end in lines.values())


def safest(lines: Lines) -> Number:
    """Find the chance at which the lowest line is highest."""
    return max(_corners(lines), key=lambda chance: worst(lines, chance))


def _corners(lines: Lines) -> Sequence[Number]:
    corners: list[Number] = [Fraction(0), Fraction(1)]
    for (start, end), (other_start, other_end) in combinations(lines.values(), 2):
        if closing := (end - start) - (other_end - other_start):
            corners.append((other_start - start) / closing)
    return sorted({chance for chance in corners if 0 <= chance <= 1})


def crossing_lines(
    lines: Lines,
    chance: Number | None,
    across: str,
    up: str,
    *,
    show_safest: bool = True,
    highest: bool = False,
) -> Scene:
    """Draw each reply's line from its payoff at chance 0 to that at chance 1.

    The opponent takes the lowest, and a cockroach sits there at `chance`. A star marks the safest
    mix. `across` and `up` name the axes. With `highest` the payoffs are the replier's own, so the
    highest line is taken.
    """
    payoffs = [payoff for ends in lines.values() for payoff in ends]
    low, high = min(payoffs), max(payoffs)

    def taken(at: Number) -> Number:
        earned = [start + (end - start) * at for start, end in lines.values()]
        return max(earned) if highest else min(earned)

    def place(at: Number, payoff: Number) -> Point:
        rise = (payoff - low) / (high - low) if high > low else 0.5
        return _LEFT + (_RIGHT - _LEFT) * float(at), _BOTTOM - (_BOTTOM - _TOP) * float(rise)

    behind: list[Part] = [
        art.paper(WIDTH, HEIGHT),
        fitted(Text(up, 12, 20, 19, art.INK, "left", True), WIDTH - 24),
        fitted(Text(across, WIDTH / 2, HEIGHT - 16, 19, art.INK, bold=True), WIDTH - 24),
    ]
    for payoff in {low, high, *([0] if low < 0 < high else [])}:
        level = place(0, payoff), place(1, payoff)
        behind.append(Shape(line(*level), None, art.SHADOW, 1.5))
        behind.append(fitted(Text(_figure(payoff), 46, level[0][1], 18, art.INK, "right"), 46))
    behind += (
        Text(percent(at, 0), place(at, low)[0], _BOTTOM + 22, 18, art.FAINT_INK)
        for at in (0, 0.5, 1)
    )
    floor = line(*(place(at, taken(at)) for at in _corners(lines)))
    behind.append(Shape(floor, None, art.GOLD, 15))
    labels: dict[Point, Part] = {}
    for index, (name, (start, end)) in enumerate(lines.items()):
        colour = art.SEATS[index % len(art.SEATS)]
        behind.append(Shape(line(place(0, start), place(1, end)), None, colour, 4))
        at = min(0.45, (text_width(name, 17) / 2 + 8) / (_RIGHT - _LEFT))
        at = 1 - at if end > start else at
        spots = [place(share, start + (end - start) * share) for share in (at, 1 - at, 0.35, 0.65)]
        free = (
            (x, y)
            for x, y in spots
            if all(abs(x - used[0]) > 100 or abs(y - used[1]) > 24 for used in labels)
        )
        x, y = next(free, spots[-1])
        labels[x, y] = art.tag(name, x, y - 12, colour, size=17)
    pieces = [*labels.values()]
    if chance is not None:
        x, y = place(chance, taken(chance))
        pieces.insert(0, Shape(line((x, _TOP), (x, _BOTTOM + 6)), None, art.INK, 1.5, (4, 6)))
        pieces.append(
            Group((Shape(oval(0, 0, 36), art.WHITE, art.INK, 3), art.cockroach()), x, y, 0.55)
        )
    if show_safest:
        best = safest(lines)
        x, y = place(best, worst(lines, best))
        pieces.append(Shape(star(x, y - (30 if best == chance else 0), 14), art.GOLD, art.INK, 1.5))
        words = str(best) if isinstance(best, Fraction) else percent(best, 0)
        pieces.append(art.tag(words, x, _BOTTOM - 4, art.GOLD, art.INK, 18))
    return Scene(WIDTH, HEIGHT, Group(tuple(behind)), tuple(pieces))


def _figure(payoff: Number) -> str:
    return signed(payoff, 0 if payoff == int(payoff) else 1 if abs(float(payoff)) > 0.09 else 3)
