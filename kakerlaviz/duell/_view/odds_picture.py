"""The board on which a turn is set up to see its odds."""

from __future__ import annotations

from collections.abc import Mapping

from kakerlaviz._core.language import N_, _
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Group, Part, Scene, Shape, Target, Text, fitted
from kakerlaviz._draw.shapes import box
from kakerlaviz.duell._odds import GUESSER
from kakerlaviz.duell._rules.model import State
from kakerlaviz.duell._view import layout as board
from kakerlaviz.duell._view.picture import cockroaches, house_mark

_ROLES = (N_("Deceiver"), N_("Guesser"))


def setup(state: State, flips: Mapping[str, str], reds: Mapping[str, str]) -> Scene:
    """A position to edit. Its picks are `place ROW STEPS` and `first ROW`.

    Each tile wears a gold label from `flips`, and a red one from `reds`.
    """
    reach, x = state.rules.reach, board.tile_x(GUESSER)
    pieces: list[Part] = [
        *(board.name_plate(seat, _(role), "", False) for seat, role in enumerate(_ROLES)),
        *cockroaches(state, DisplayState(_ROLES)),
        *house_mark(state.rules),
    ]
    targets = []
    for row in state.rules.letters:
        y = board.row_y(row)
        pieces.append(Group((art.tile_back(row),), x, y - 6, scale=0.9))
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
    return board.scene(state.rules, pieces, targets)


def captioned(scene: Scene, headline: str, key: str) -> Scene:
    middle, below, room = scene.width / 2, scene.height, scene.width - 24
    caption = (
        Shape(box(middle, below + 36, scene.width, 64, 14), art.PAPER),
        fitted(Text(headline, middle, below + 25, 21, art.INK, bold=True), room),
        fitted(Text(key, middle, below + 51, 16, art.INK), room),
    )
    return scene._replace(height=below + 68, pieces=(*scene.pieces, *caption))
