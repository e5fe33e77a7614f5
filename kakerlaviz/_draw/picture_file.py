"""Whatever draws itself, as the content of a PNG, SVG or PDF file."""

from __future__ import annotations

import re
import warnings
from contextvars import copy_context
from io import BytesIO
from typing import Any

from matplotlib import font_manager, rc_context
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from kakerlaviz._core.checks import quoted
from kakerlaviz._draw.chart import plain
from kakerlaviz._draw.scene import FONT, Group, Part, Scene, Shape, Text
from kakerlaviz._draw.svg import DRAWN, ZOOM, to_svg

_FOR_SLIDES = 2.5
_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}


def content(picture: Any, file_type: str) -> bytes:
    png, drawing = (None, picture) if isinstance(picture, Figure) else _draw(picture)
    if png and file_type == "png":
        return png
    if drawing is None:
        lack = "only a PNG" if png else "no picture"
        raise ValueError(f"{quoted(picture)} has {lack}. Give a match, a screen or a chart.")
    if isinstance(drawing, Scene):
        if file_type == "svg":
            return to_svg(drawing).encode()
        drawing = _figure(drawing)
    file = BytesIO()
    # Publishers refuse the Type 3 fonts that Matplotlib would embed.
    with warnings.catch_warnings(), rc_context({"pdf.fonttype": 42}):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawing.savefig(file, format=file_type, dpi=100 * _FOR_SLIDES)
    return file.getvalue()


def _draw(picture: Any) -> tuple[bytes | None, Any]:
    """Give its PNG, and the scene or figure from which that was made."""
    drawn: list[object] = []
    context = copy_context()
    context.run(ZOOM.set, _FOR_SLIDES)
    context.run(DRAWN.set, drawn.append)
    png = context.run(picture._repr_png_) if hasattr(picture, "_repr_png_") else None
    return png, drawn[-1] if drawn else None


def _figure(scene: Scene) -> Figure:
    """One unit of the scene becomes one point."""
    figure = Figure((scene.width / 72, scene.height / 72))
    to_inches = Affine2D().translate(0, -scene.height).scale(1 / 72, -1 / 72)

    def add(part: Part, place: Affine2D, scale: float, opacity: float) -> None:
        if isinstance(part, Group):
            inner = Affine2D().scale(part.scale * part.squeeze, part.scale).rotate_deg(part.angle)
            inner = Affine2D((inner.translate(part.x, part.y) + place).get_matrix())
            for child in part.parts:
                add(child, inner, scale * abs(part.scale), opacity * part.opacity)
        elif patch := _shape(part, scale) if isinstance(part, Shape) else _text(part):
            patch.set_transform(place + figure.dpi_scale_trans)
            patch.set_facecolor(_colour(part.fill, opacity))
            patch.set_edgecolor(_colour(part.stroke if isinstance(part, Shape) else None, opacity))
            figure.add_artist(patch)

    add(Group((scene.backdrop, *scene.pieces)), to_inches, 1, 1)
    return figure


def _colour(css: str | None, opacity: float) -> tuple[float, float, float, float]:
    if css and css.startswith("rgba("):
        red, green, blue, alpha = map(float, css[5:-1].split(","))
        return red / 255, green / 255, blue / 255, alpha * opacity
    red, green, blue, alpha = to_rgba(css or "none")
    return red, green, blue, alpha * opacity


def _shape(shape: Shape, scale: float) -> PathPatch | None:
    points, codes = list[tuple[float, float]](), []
    for letter, rest in re.findall("([MLQCZ])([^MLQCZ]*)", shape.path):
        numbers = [float(word) for word in rest.replace(",", " ").split()] or [0, 0]
        points += zip(numbers[::2], numbers[1::2], strict=True)
        codes += [_CODES.get(letter, Path.CLOSEPOLY)] * (len(numbers) // 2)
    if not points:
        return None
    return PathPatch(
        Path(points, codes),
        linewidth=shape.width * scale,
        linestyle=(0, [dash / shape.width for dash in shape.dash]) if shape.dash else "-",
        capstyle="round",
        joinstyle="round",
        snap=False,
    )


def _text(text: Text) -> PathPatch | None:
    """Draw the text as outlines, which can be squeezed and turned with their group."""
    if not text.text.strip():
        return None
    installed = font_manager.fontManager.get_font_names()
    families = [name for font in FONT.split(",") if (name := font.strip(" '")) in installed]
    font = font_manager.FontProperties(
        family=families, weight=700 if text.bold else 400, size=text.size
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        width = text_to_path.get_text_width_height_descent(text.text, font, False)[0]
        outline = TextPath((0, 0), plain(text.text), prop=font)
    left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    placed = Affine2D().scale(1, -1).translate(left, text.baseline).transform_path(outline)
    return PathPatch(placed, snap=False)
