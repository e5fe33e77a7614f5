import gettext
import heapq
import itertools
import json
import re
from random import Random

import comm
import ipywidgets
import pytest

from kakerlaviz._core import language
from kakerlaviz._widgets.kit import timer
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens import play_base
from kakerlaviz.classroom._server import room, web
from tests.widgets import user


def on_creation(monkeypatch, kind, note):
    create = kind.__init__
    monkeypatch.setattr(kind, "__init__", lambda new, *args: (create(new, *args), note(new))[0])


class Clock:
    """Stands in for the kernel's event loop."""

    def __init__(self):
        self.time, self.due, self.full_order = 0.0, [], itertools.count()
        self.timers = []

    @property
    def awaited(self):
        """Whether anything is still to happen by itself."""
        return any(each.running for each in self.timers)

    def schedule(self, seconds, callback):
        heapq.heappush(self.due, (self.time + seconds, next(self.full_order), callback))
        return True

    def wait(self, seconds):
        end = self.time + seconds
        while self.due and self.due[0][0] <= end:
            self.time, _, callback = heapq.heappop(self.due)
            callback()
        self.time = end


@pytest.fixture(autouse=True)
def faults(monkeypatch):
    """The errors that screens have caught. One that is left here fails the test."""
    caught = []
    on_creation(monkeypatch, Screen, lambda screen: setattr(screen, "faults", caught))
    yield caught
    for fault in caught:
        raise fault


@pytest.fixture(autouse=True)
def boards_and_servers(monkeypatch):
    on_creation(monkeypatch, BoardView, lambda board: user.BOARDS.update({board.widget: board}))
    on_creation(monkeypatch, web.Server, lambda server: user.SERVERS.update({server.port: server}))
    yield
    user.BOARDS.clear()
    user.SERVERS.clear()


@pytest.fixture
def held_class_time(monkeypatch):
    """A class's time moves only with `user.pass_class_time`."""
    monkeypatch.setattr(web.Server, "_tick", lambda *_: None)


@pytest.fixture(autouse=True)
def clock(monkeypatch, tmp_path, faults):
    """Time moves only when a test says so."""
    clock = Clock()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(timer, "now", lambda: clock.time)
    monkeypatch.setattr(timer, "schedule", clock.schedule)
    on_creation(monkeypatch, timer.Timer, clock.timers.append)
    yield clock
    ipywidgets.Widget.close_all()


@pytest.fixture(autouse=True)
def repeatable_luck(monkeypatch):
    """Dice that a screen leaves unseeded differ from each other, but not from run to run."""
    seeds = itertools.count()

    def dice(seed=None):
        return Random(next(seeds) if seed is None else seed)

    monkeypatch.setattr(play_base, "Random", dice)
    monkeypatch.setattr(room, "SystemRandom", dice)


class Cyrillic(gettext.NullTranslations):
    """Turns every marked word into other letters, so that what is left was never marked."""

    def gettext(self, message):
        return re.sub(r"(\{\w*\})|[a-z]", lambda found: found[1] or "ж", message)

    def ngettext(self, one, many, number):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def cyrillic(monkeypatch):
    """Every language is Cyrillic now. Call it to translate a label."""
    monkeypatch.setattr(language, "_catalog", lambda _: Cyrillic())
    return Cyrillic().gettext


@pytest.fixture
def wire(monkeypatch):
    """Call it for all that widgets have sent since the last call, with their ids numbered."""
    sent = []

    class Tapped(comm.base_comm.BaseComm):
        def publish_msg(self, msg_type, data=None, buffers=None, **_):
            sent.append(f"{self.comm_id} {json.dumps(data)} {[bytes(b) for b in buffers or ()]}")

    def drain():
        ids = {}
        text = re.sub(
            "[0-9a-f]{32}", lambda m: str(ids.setdefault(m[0], len(ids))), "\n".join(sent)
        )
        sent.clear()
        return text

    monkeypatch.setattr(ipywidgets.comm, "create_comm", Tapped)  # ipykernel 6.17 goes round comm's
    return drain
