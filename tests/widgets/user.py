"""Uses a screen as a person would, but without a browser."""

import html
import re

import ipycanvas
import ipywidgets as w


def visible(widget, kind=w.Widget):
    if "kv-hidden" in getattr(widget, "_dom_classes", ()):
        return []
    inside = [each for child in getattr(widget, "children", ()) for each in visible(child, kind)]
    return [widget] * isinstance(widget, kind) + inside


def buttons(screen):
    return [each.description for each in visible(screen, w.Button) if not each.disabled]


def field(screen, description, index=0):
    return [each for each in visible(screen) if getattr(each, "description", "") == description][
        index
    ]


def press(screen, *labels):
    for label in labels:
        assert label in buttons(screen), buttons(screen)
        next(b for b in visible(screen, w.Button) if b.description == label).click()


def click(screen, pick):
    """Click the board where `pick` is drawn."""
    scene = screen._board.still()
    target = next(target for target in scene.targets if target.pick == pick)
    (canvas,) = visible(screen, ipycanvas.Canvas)
    scale = canvas.width / scene.width
    canvas._handle_custom_msg(
        {"event": "mouse_down", "x": target.x * scale, "y": target.y * scale}, []
    )


def type_key(screen, key):
    screen._page._handle_custom_msg({"key": key}, [])


def source(screen):
    return " ".join(each.value for each in visible(screen, w.HTML))


def reads(screen):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", source(screen))).split())


def movers(screen):
    """The names in the list of moves, oldest first."""
    lines = re.findall(r'kv-line"><span>(\d+)</span>.*?</span>(.*?)</span>', source(screen))
    return [html.unescape(name) for _, name in sorted(lines, key=lambda line: int(line[0]))]
