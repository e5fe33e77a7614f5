"""A board on a screen: it animates cues from a timer, and turns clicks into picks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from kakerlaviz._draw.display_state import Cue, Motion
from kakerlaviz._draw.scene import Scene
from kakerlaviz._widgets.kit import timer
from kakerlaviz._widgets.kit.canvas import Canvas
from kakerlaviz._widgets.kit.screen import Screen

FRAME = 1 / 30
_ASK_EVERY = 0.5  # seconds
_BEHIND, _LOST = 2, 6  # questions that the page has not answered

Drawing = Callable[[tuple[Motion, ...]], Scene]


class BoardView:
    def __init__(self, screen: Screen, on_pick: Callable[[str], object] = lambda _: None) -> None:
        self._page, self._on_pick, self._halt_soon = screen.page, on_pick, screen.halt_soon
        self._canvas = Canvas(screen.guard(self._click), screen.guard(self._repaint))
        self._frames = screen.timer(self._paint)
        self._draw: Drawing | None = None
        self._cues: list[Cue] = []
        self._painted: Scene | None = None
        self._animated, self._has_page = True, False
        self._last_asked = 0.0
        self._unanswered: list[float] = []
        self.widget = self._canvas.widget
        self._page.on_msg(screen.guard(self._hear_page))
        screen.cleanups.append(self._canvas.close)

    def show(
        self,
        draw: Drawing,
        cues: Iterable[Cue] = (),
        *,
        cut_short: bool = True,
        at_once: bool = True,
    ) -> None:
        """New input cuts what was moving short, unless both go on side by side.

        What nobody waits for is not painted `at_once`, but with the next frame.
        """
        began = timer.now() - FRAME  # so that the very first frame already shows movement
        fresh = [cue._replace(start=began + cue.start) for cue in cues]
        self._draw, self._cues = draw, fresh if cut_short else self._cues + fresh
        if at_once or not self._frames.running:
            self._paint()

    @property
    def seconds_left(self) -> float:
        return max([0, *(cue.start + cue.seconds - timer.now() for cue in self._cues)])

    @property
    def page_is_behind(self) -> bool:
        return len(self._unanswered) >= _BEHIND

    def _ask_how_far_the_page_is(self, now: float) -> None:
        """The question queues behind the frames, so a slow or silent page leaves many unanswered.

        Questions are counted, not seconds, since a busy cell holds up the answers.
        """
        if self._has_page and now >= self._last_asked + _ASK_EVERY:
            self._last_asked = now
            self._unanswered.append(now)
            self._page.send({"moving": now})
            if len(self._unanswered) % _LOST == 0:
                self._halt_soon.start(0)

    def still(self) -> Scene:
        assert self._draw
        return self._draw(())

    def _paint(self) -> None:
        if self._draw is None:  # the page spoke before the first picture
            return
        now = timer.now()
        self._cues = [cue for cue in self._cues if now < cue.start + cue.seconds]
        if self._cues:
            self._ask_how_far_the_page_is(now)
        moving = self._cues if self._animated else []  # the cues still pace the bots
        if moving and not self._frames.running:
            self._frames.start(FRAME)
            if not self._frames.running:  # no event loop, so go straight to the last frame
                moving = self._cues = []
        if self.page_is_behind:  # it catches up by skipping the frames in between
            moving = []
        scene = self._draw(
            tuple(Motion(cue.event, max(0, now - cue.start) / cue.seconds) for cue in moving)
        )
        if scene != self._painted:
            self._canvas.paint(scene)
            self._painted = scene
            self._page.spots = _spots(scene)

    def _repaint(self, pixels: float = 0) -> None:
        self._canvas.start_afresh(pixels)
        self._painted = None
        self._paint()

    def _hear_page(self, _: object, message: dict[str, Any], __: object) -> None:
        if "pixels" in message or "missed" in message:
            self._repaint(message.get("pixels", 0))
        elif "seen" in message:
            self._unanswered = [asked for asked in self._unanswered if asked > message["seen"]]
        elif "ping" in message:
            self._has_page = True
        elif "motion" in message:
            self._animated = bool(message["motion"])
            self._paint()

    def _click(self, x: float, y: float) -> None:
        if self._painted and (pick := self._painted.pick_at(x, y)):
            self._on_pick(pick)


def _spots(scene: Scene) -> list[list[float]]:
    """Where the pointer should become a hand: left, top, right, bottom, as shares of the scene."""
    return [
        [
            round(edge, 3)
            for side in (-0.5, 0.5)
            for edge in ((x + side * width) / scene.width, (y + side * height) / scene.height)
        ]
        for _, x, y, width, height in scene.targets
    ]
