"""Uses a screen as a person would, but without a browser.

This file and conftest.py stand in for the browser, so only they use private names.
"""

import html
import re

import ipycanvas
import ipywidgets as w

from kakerlaviz._widgets.kit.frontend import Frontend
from kakerlaviz.classroom._server.web import Server

BOARDS, SERVERS = {}, {}  # by canvas and by port; conftest.py fills them
TICK = Server._tick


def has_class(widget, name):
    return name in getattr(widget, "_dom_classes", ())


def visible(widget, kind=w.Widget):
    if has_class(widget, "kv-hidden"):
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


def wording(widget):
    """A control's label, and the entries of its menu."""
    return [getattr(widget, "description", ""), *getattr(widget, "_options_labels", ())]


def deliver(widget, message, *buffers):
    """As the widget's half in the browser would."""
    widget._handle_custom_msg(message, [*map(memoryview, buffers)])


def page_says(screen, **message):
    deliver(visible(screen, Frontend)[0], message)


def type_key(screen, key):
    page_says(screen, key=key)


def boards(screen):
    return [BOARDS[canvas] for canvas in visible(screen, ipycanvas.Canvas)]


def picture(screen):
    """The board, once all has come to rest."""
    (board,) = boards(screen)
    return board.still()


def frame(screen):
    """The board at this instant."""
    (board,) = boards(screen)
    return board._painted


def click(screen, pick):
    """Click the board where `pick` is drawn."""
    scene = picture(screen)
    target = next(target for target in scene.targets if target.pick == pick)
    (canvas,) = visible(screen, ipycanvas.Canvas)
    scale = canvas.width / scene.width
    deliver(canvas, {"event": "mouse_down", "x": target.x * scale, "y": target.y * scale})


def choose_file(screen, name, *pieces, button="Spreadsheet"):
    for number, piece in enumerate(pieces, 1):
        message = {"name": name, "first": number == 1, "last": number == len(pieces)}
        deliver(field(screen, button), message, piece)


def download(screen, label):
    """The name and the content of the file that this button hands to the browser."""
    sent = []
    for page in visible(screen, Frontend):
        page.send = lambda message, buffers=(): sent.append((message.get("download"), *buffers))
    press(screen, label)
    return next((each for each in sent if each[0]), None)


def cell_output(screen):
    """What a notebook stores for the screen, by media type."""
    return screen._repr_mimebundle_()


def source(screen):
    return " ".join(each.value for each in visible(screen, w.HTML))


def reads(screen):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", source(screen))).split())


def styled(screen, style):
    """The first text in this style, such as the prompt or the room's code."""
    return html.unescape(re.search(f'class="kv-{style}">(.*?)</div>', source(screen))[1])


def movers(screen):
    """The names in the list of moves, oldest first."""
    lines = re.findall(r'kv-line"><span>(\d+)</span>.*?</span>(.*?)</span>', source(screen))
    return [html.unescape(name) for _, name in sorted(lines, key=lambda line: int(line[0]))]


def port(screen):
    return int(styled(screen, "address").rpartition(":")[2])


def server(screen):
    """The one at the address on a class's screen, for phones that skip the network."""
    return SERVERS[port(screen)]


def pass_class_time(screen, seconds):
    """A class's server has a clock of its own, for the bots and the simulated students."""
    running = server(screen)
    with running.room.lock:
        TICK(running, seconds)
