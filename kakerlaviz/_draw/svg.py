"""A scene as SVG, and as a PNG of that SVG."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextvars import ContextVar
from html import escape
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from kakerlaviz._draw.scene import FONT, Group, Part, Scene, Shape, Text

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Scene, description: str = "") -> str:
    parts = "".join(part_svg(part) for part in (scene.backdrop, *scene.pieces))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width} {scene.height}" '
        f'width="{scene.width}" height="{scene.height}" font-family="{FONT}" role="img" '
        f'aria-label="{_safe(description)}" stroke-linecap="round" stroke-linejoin="round">'
        f"{parts}</svg>"
    )


def to_png(scene: Scene, zoom: float = 1) -> bytes | None:
    """It gives None in a browser, for which resvg has no build."""
    DRAWN.get()(scene)
    if not find_spec("resvg_py"):
        return None
    import resvg_py
    from PIL import Image

    zoom *= ZOOM.get()
    full = resvg_py.svg_to_bytes(svg_string=to_svg(scene), zoom=zoom, font_files=_spare_fonts())
    if ZOOM.get() > 1:
        return full
    # Flat artwork loses nothing to a palette, and notebooks become a third of the size.
    small = BytesIO()
    Image.open(BytesIO(full)).quantize(256, Image.Quantize.FASTOCTREE).save(small, "PNG")
    return small.getvalue()


def _spare_fonts() -> list[str]:
    """Matplotlib's DejaVu Sans, for machines that have no font of their own."""
    spec = find_spec("matplotlib")
    fonts = Path(spec.origin if spec and spec.origin else "").parent / "mpl-data/fonts/ttf"
    return [str(font) for font in map(fonts.joinpath, _DEJAVU) if font.exists()]


_DEJAVU = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")


def _safe(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text))


def part_svg(part: Part, opacity: float = 1) -> str:
    if isinstance(part, Group):
        inside = "".join(part_svg(child, opacity * part.opacity) for child in part.parts)
        return (
            f'<g transform="translate({part.x:.5g} {part.y:.5g}) rotate({part.angle:.5g}) '
            f'scale({part.scale * part.squeeze:.4g} {part.scale:.4g})">{inside}</g>'
        )
    faded = f' opacity="{opacity:.3g}"' if opacity < 1 else ""
    return _shape(part, faded) if isinstance(part, Shape) else _text(part, faded)


def _shape(shape: Shape, faded: str) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.width:.4g}"' if shape.stroke else ""
    dash = f' stroke-dasharray="{" ".join(f"{d:.4g}" for d in shape.dash)}"' if shape.dash else ""
    return f'<path d="{shape.path}" fill="{shape.fill or "none"}"{stroke}{dash}{faded}/>'


def _text(text: Text, faded: str) -> str:
    bold = ' font-weight="bold"' if text.bold else ""
    return (
        f'<text x="{text.x:.5g}" y="{text.baseline:.5g}" font-size="{text.size:.4g}" '
        f'fill="{text.fill}" text-anchor="{_ANCHORS[text.align]}"{bold}{faded}>'
        f"{_safe(text.text)}</text>"
    )


ZOOM = ContextVar("zoom", default=1.0)
DRAWN: ContextVar[Callable[[object], None]] = ContextVar("drawn", default=lambda _: None)
"""It is given each scene or figure that becomes a PNG, so that it can be saved in another form."""


class Drawn:
    """Shows its scene in a notebook: as PNG, or as SVG where no PNG can be made."""

    _zoom = 1.0

    def _scene(self) -> Scene | None:
        raise NotImplementedError

    def _repr_png_(self) -> bytes | None:
        return to_png(scene, self._zoom) if (scene := self._scene()) else None

    def _repr_svg_(self) -> str | None:
        # A PNG is better where there is one, since an untrusted notebook shows it.
        return to_svg(scene) if not find_spec("resvg_py") and (scene := self._scene()) else None
