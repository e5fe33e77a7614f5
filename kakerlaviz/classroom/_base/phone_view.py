"""All that one phone shows, as plain values. The phone paints it, and sends back picks."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from kakerlaviz._draw.scene import FONT, Scene, Target
from kakerlaviz._draw.svg import part_svg

_svg, _backdrop_svg = lru_cache(maxsize=2048)(part_svg), lru_cache(maxsize=4)(part_svg)


class Key(NamedTuple):
    """A button. Without a pick it is disabled."""

    label: str
    pick: str | None
    chosen: bool = False


class KeyGroup(NamedTuple):
    title: str
    keys: tuple[Key, ...]


class PhonePicture(NamedTuple):
    width: int
    height: int
    backdrop: str
    pieces: tuple[str, ...]
    targets: tuple[Target, ...]
    description: str


class PayoffTable(NamedTuple):
    """A game from one side: each row is a label and its cells, with that side's payoff first."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[tuple[str, str], ...]], ...]


class PhonePage(NamedTuple):
    prompt: str
    picture: PhonePicture | None = None
    groups: tuple[KeyGroup, ...] = ()
    lines: tuple[str, ...] = ()
    hurried: bool = False
    """Whether quick taps on one button are meant, as they are on a real-time die."""
    tables: tuple[PayoffTable, ...] = ()
    """One above the keys of each of the first groups."""
    form: tuple[tuple[str, int], ...] = ()
    """In a round, each role has the letters of its draft, and how many taps it takes."""
    story: str = ""
    """What the numbers of `tables` mean."""


def picture(scene: Scene, description: str) -> PhonePicture:
    pieces = tuple(map(_svg, scene.pieces))
    backdrop = _backdrop_svg(scene.backdrop)
    return PhonePicture(scene.width, scene.height, backdrop, pieces, scene.targets, description)


def to_message(page: PhonePage, shown: PhonePicture | None) -> dict[str, Any]:
    """What the phone already has of `shown` is not sent again: a piece is then its old index."""
    message = {**page._asdict(), "picture": None}
    if new := page.picture:
        old = {piece: index for index, piece in enumerate(shown.pieces if shown else ())}
        message["picture"] = {
            **new._asdict(),
            "font": FONT,
            "backdrop": None if shown and shown.backdrop == new.backdrop else new.backdrop,
            "pieces": [old.get(piece, piece) for piece in new.pieces],
        }
    return message
