import heapq
import itertools
import json
import re
from concurrent.futures import Future
from random import Random

import comm
import ipywidgets
import pytest

from kakerlaviz._widgets.kit import timer
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens import play_base
from kakerlaviz.classroom._analysis import simulated
from kakerlaviz.classroom._server import room


class Clock:
    """Stands in for the kernel's event loop."""

    def __init__(self):
        self.time, self.due, self._order = 0.0, [], itertools.count()

    def schedule(self, seconds, callback):
        heapq.heappush(self.due, (self.time + seconds, next(self._order), callback))
        return True

    def in_background(self, work):
        done = Future()
        self.schedule(0, lambda: done.set_result(work()))
        return done

    def wait(self, seconds):
        end = self.time + seconds
        while self.due and self.due[0][0] <= end:
            self.time, _, callback = heapq.heappop(self.due)
            callback()
        self.time = end


@pytest.fixture(autouse=True)
def clock(monkeypatch, tmp_path):
    """Time moves only when a test says so, and a fault in any callback fails the test."""
    clock, screens, real_init = Clock(), [], Screen.__init__
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(timer, "now", lambda: clock.time)
    monkeypatch.setattr(timer, "schedule", clock.schedule)
    monkeypatch.setattr(timer, "in_background", clock.in_background)
    monkeypatch.setattr(Screen, "__init__", lambda s, *a: (screens.append(s), real_init(s, *a))[1])
    yield clock
    ipywidgets.Widget.close_all()
    for screen in screens:
        for fault in screen._faults:
            raise fault


@pytest.fixture(autouse=True)
def repeatable_luck(monkeypatch):
    """Dice that a screen leaves unseeded differ from each other, but not from run to run."""
    seeds = itertools.count()

    def dice(seed=None):
        return Random(next(seeds) if seed is None else seed)

    monkeypatch.setattr(play_base, "Random", dice)
    monkeypatch.setattr(simulated, "Random", dice)
    monkeypatch.setattr(room, "SystemRandom", dice)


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

    monkeypatch.setattr(comm, "create_comm", Tapped)
    return drain
