"""Paints scenes on ipycanvas. The one module that knows its ways, and its private names.

Each frame is one message that names its canvas afresh, so it also works on a page that was just
reloaded. It repaints only round the pieces that changed, since painting is what makes a page slow.
Each board has its own manager, so a fault stays inside it.
"""

from __future__ import annotations

import cmath
import json
import math
from collections.abc import Callable, Iterable
from functools import lru_cache

import ipycanvas
from ipycanvas.canvas import COMMANDS, _CanvasManager

from kakerlaviz._draw.scene import FONT, Group, Part, Scene, Shape, Text, text_width

_PATH_COMMANDS = {
    "M": "moveTo",
    "L": "lineTo",
    "Q": "quadraticCurveTo",
    "C": "bezierCurveTo",
    "Z": "closePath",
}
_DENSEST = 4
_Box = tuple[float, float, float, float]  # left, top, right, bottom


class Canvas:
    """`on_click` gets scene coordinates. `on_blank` is called when a page needs a repaint."""

    def __init__(
        self, on_click: Callable[[float, float], None], on_blank: Callable[[], None]
    ) -> None:
        self._manager = _CanvasManager()
        self.widget = ipycanvas.Canvas(_canvas_manager=self._manager)
        self.widget.add_class("kv-canvas")
        self._offstage = ipycanvas.Canvas(_canvas_manager=self._manager)
        self._backdrop: Group | None = None
        self._pieces: dict[str, _Box] = {}
        self._density, self._pixels = 2.0, 0.0

        def click(x: float, y: float) -> None:
            on_click(x / self._density, y / self._density)

        self.widget.on_mouse_down(click)
        self.widget.on_touch_start(lambda touches: click(*touches[-1]))
        self.widget.on_client_ready(on_blank)

    def start_afresh(self, pixels: float = 0) -> None:
        """Make the next frame complete, and sharp on a screen that gives it `pixels` across."""
        self._backdrop, self._pixels = None, max(self._pixels, pixels)

    def paint(self, scene: Scene) -> None:
        # Encoded before anything is sent: one NaN would stop this canvas for good.
        pieces = [(_encode(part, 1), _box(part)) for part in scene.pieces]
        pixels = self._pixels or 2 * scene.width  # until a page has said how many it shows
        self._density = min(_DENSEST, max(1, math.ceil(4 * pixels / scene.width) / 4))
        size = (round(scene.width * self._density), round(scene.height * self._density))
        if size != (self.widget.width, self.widget.height):
            self._backdrop = None
            for canvas in (self.widget, self._offstage):
                with canvas.hold_sync():
                    canvas.width, canvas.height = size
        frame, scale = [], _command("scale", self._density, self._density)
        changed = [box for _code, box in self._pieces.items() ^ set(pieces)]
        if scene.backdrop != self._backdrop:
            frame += [_begin(self._offstage), _command("clear"), scale, _encode(scene.backdrop, 1)]
            changed = [(0, 0, scene.width, scene.height)]
        frame += [_begin(self.widget), _SAVE, _command("beginPath")]
        for box in changed:  # in whole pixels, or the edges would show
            left, top, right, bottom = (round(edge * self._density) for edge in box)
            frame.append(_command("rect", left, top, right - left, bottom - top))
        backdrop = _command("drawImage", _reference(self._offstage), 0, 0)
        frame += [_command("clip"), _command("clearRect", 0, 0, *size), backdrop, scale]
        frame += [code for code, box in pieces if any(_touch(box, other) for other in changed)]
        frame.append(_RESTORE)
        data = f"[{','.join(frame)}]".encode()
        self._manager.send({"shape": [len(data)], "dtype": "uint8"}, buffers=[data])
        self._backdrop, self._pieces = scene.backdrop, dict(pieces)

    def close(self) -> None:
        for widget in (self.widget, self._offstage, self._manager):
            widget.close()


def _reference(canvas: ipycanvas.Canvas) -> str:
    return f"IPY_MODEL_{canvas.model_id}"


def _begin(canvas: ipycanvas.Canvas) -> str:
    switch = _command("switchCanvas", _reference(canvas))
    style = _set(line_cap="round", line_join="round")
    return ",".join([switch, _command("resetTransform"), *style])


def _touch(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@lru_cache(maxsize=1024)
def _box(part: Part) -> _Box:
    """A box that holds all of `part`, with a margin for soft edges."""
    if isinstance(part, Shape):
        numbers = [float(word) for word in part.path.split() if word not in _PATH_COMMANDS]
        return _around(map(complex, numbers[::2], numbers[1::2]), part.width / 2 + 2)
    if isinstance(part, Text):
        width = text_width(part.text, part.size) * (0.6 if part.align == "center" else 1.2)
        return _around([complex(part.x + side * width, part.y) for side in (-1, 1)], part.size)
    turn = cmath.rect(part.scale, math.radians(part.angle))
    boxes = map(_box, part.parts)
    corners = (complex(x * part.squeeze, y) for box in boxes for x in box[::2] for y in box[1::2])
    return _around((complex(part.x, part.y) + turn * corner for corner in corners), 1)


def _around(points: Iterable[complex], margin: float) -> _Box:
    xs, ys = zip(*[(point.real, point.imag) for point in points] or [(0, 0)], strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _command(name: str, *arguments: object) -> str:
    return json.dumps([COMMANDS[name], arguments], allow_nan=False, separators=(",", ":"))


def _set(**styles: object) -> list[str]:
    return [_command("set", ipycanvas.Canvas.ATTRS[name], value) for name, value in styles.items()]


@lru_cache(maxsize=1024)
def _encode(part: Part, opacity: float) -> str:
    if isinstance(part, Shape):
        return ",".join(_shape(part))
    if isinstance(part, Text):
        font = f"{'bold ' if part.bold else ''}{part.size}px {FONT}"
        style = _set(font=font, fill_style=part.fill, text_align=part.align)
        return ",".join([*style, _command("fillText", part.text, part.x, part.baseline)])
    cos, sin = (part.scale * turn(math.radians(part.angle)) for turn in (math.cos, math.sin))
    matrix = (cos * part.squeeze, sin * part.squeeze, -sin, cos, part.x, part.y)
    commands = [_SAVE, _command("transform", *(round(float(number), 4) for number in matrix))]
    if part.opacity != 1:
        opacity *= part.opacity
        commands += _set(global_alpha=opacity)
    return ",".join([*commands, *(_encode(inner, opacity) for inner in part.parts), _RESTORE])


def _shape(shape: Shape) -> list[str]:
    strokes: list[tuple[str, list[float]]] = []
    for word in shape.path.split():
        if word in _PATH_COMMANDS:
            strokes.append((_PATH_COMMANDS[word], []))
        else:
            strokes[-1][1].append(float(word))
    commands = [_command("beginPath"), *(_command(name, *numbers) for name, numbers in strokes)]
    if shape.fill:
        commands += [*_set(fill_style=shape.fill), _command("fill", "nonzero")]
    if shape.stroke:
        pen = [*_set(stroke_style=shape.stroke, line_width=shape.width), _command("stroke")]
        if shape.dash:
            pen = [_command("setLineDash", shape.dash), *pen, _command("setLineDash", [])]
        commands += pen
    return commands


_SAVE, _RESTORE = _command("save"), _command("restore")
