"""Pictures of one turn's odds: the probability tree, and the board on which it is set up."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction

from kakerlaviz._core.formatting import exactly
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Target, Text, fitted
from kakerlaviz._draw.shapes import box, line
from kakerlaviz.duell._odds import DECEIVER, GUESSER, Ending, TurnOdds
from kakerlaviz.duell._rules.model import ROWS, State
from kakerlaviz.duell._view import layout as board
from kakerlaviz.duell._view.picture import cockroaches

_WIDTH, _HEIGHT = 500, 172
_STRIDE, _FIRST, _TOP, _BOTTOM = 124, 64, 40, 134
_WINS = {None: "", GUESSER: N_("guesser wins"), DECEIVER: N_("deceiver wins")}
_ROLES = (N_("Deceiver"), N_("Guesser"))


def tree(odds: TurnOdds) -> Scene:
    """Greens lead to the right, and each red leads down. Edges are as thick as they are likely."""
    edges: list[Part] = []
    nodes: list[Part] = []
    for done, flip in enumerate(odds._branches):
        x = _FIRST + done * _STRIDE
        red, green = flip.reached * (1 - flip.green), flip.reached * flip.green
        edges += [_edge(x, x, _BOTTOM, red, art.RED), _edge(x, x + _STRIDE, _TOP, green, art.GREEN)]
        nodes += [
            Group((board.tile_back(flip.row),), x, _TOP, scale=0.58),
            *_edge_label(art.CROSS, art.RED, 1 - flip.green, x + 16, 85),
            *_edge_label(art.TICK, art.GREEN, flip.green, x + 30, 15),
            _leaf(odds, done, True, x, _BOTTOM),
        ]
    flips = len(odds._branches)
    nodes.append(_leaf(odds, flips, False, _FIRST + flips * _STRIDE + 6, _TOP))
    key = _("Exact chances.\nEach leaf is the\nproduct of its path.").splitlines()
    nodes += (
        Text(words, 494, 118 + 17 * n, 13, art.FAINT_INK, "right") for n, words in enumerate(key)
    )
    paper = Shape(box(_WIDTH / 2, _HEIGHT / 2, _WIDTH, _HEIGHT, 10), art.PAPER)
    return Scene(_WIDTH, _HEIGHT, Group((paper,)), (*edges, *nodes))


def _edge(x: float, to_x: float, to_y: float, chance: Fraction, colour: str) -> Shape:
    dash = () if chance else (2, 5)
    return Shape(line((x, _TOP), (to_x, to_y)), None, colour, 1.5 + 10 * float(chance), dash)


def _edge_label(sign: Shape, colour: str, chance: Fraction, x: float, y: float) -> Iterator[Part]:
    yield Group((sign._replace(stroke=colour),), x, y, scale=0.33)
    yield Text(str(chance), x + 10, y, 16, art.INK, "left", bold=True)


def _leaf(odds: TurnOdds, greens: int, found_red: bool, x: float, y: float) -> Group:
    def here(ending: Ending) -> bool:
        return (ending.greens, ending.found_red) == (greens, found_red)

    chance = sum((p for ending, p in odds._endings.items() if here(ending)), Fraction(0))
    winner = next((ending.winner for ending in odds._endings if here(ending)), None)
    found = ngettext("{count} green", "{count} greens", greens).format(count=greens)
    lines = [found, exactly(chance), *filter(None, [_(_WINS[winner])])]
    card = Shape(box(0, 0, 114, 60, 9), art.WHITE, art.RED if found_red else art.GREEN, 2)
    texts = (
        fitted(Text(words, 0, 18 * n - 9 * (len(lines) - 1), 15, art.INK, bold=n == 1), 116)
        for n, words in enumerate(lines)
    )
    return Group((card, *texts), x, y, opacity=1 if chance else 0.45)


def setup(state: State, flips: Mapping[str, str], reds: Mapping[str, str]) -> Scene:
    """A position to edit. Its picks are `place ROW STEPS` and `first ROW`.

    Each tile wears a gold label from `flips`, and a red one from `reds`.
    """
    reach, x = state.rules.reach, board.tile_x(GUESSER)
    pieces: list[Part] = [
        *(board.name_plate(seat, _(role), "", False) for seat, role in enumerate(_ROLES)),
        *cockroaches(state, DisplayState(_ROLES)),
    ]
    targets = []
    for row in ROWS:
        y = board.row_y(row)
        pieces.append(Group((board.tile_back(row),), x, y - 6, scale=0.9))
        pieces.append(
            art.tag(flips[row], x - 38 - 6 * len(flips[row]), y - 6, art.GOLD, art.INK, 20)
        )
        pieces.append(art.tag(reds[row], x, y + 24, art.RED, size=20))
        targets.append(Target(f"first {row}", x, y, 76, board.ROW_HEIGHT))
        size = board.square_width(reach), board.ROW_HEIGHT
        targets += (
            Target(f"place {row} {steps}", board.square_x(steps, reach), y, *size)
            for steps in range(1 - reach, reach)
        )
    return Scene(board.WIDTH, board.HEIGHT, board.backdrop(reach), (*pieces,), (*targets,))
