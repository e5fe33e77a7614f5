"""Both players' chances to win Intro, or in their place the way to get them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.winning_chances import balance
from kakerlaviz.loop._rules.model import Intro, State
from kakerlaviz.loop._solver import solution

_BRIEF = 4  # seconds


class WinningBar(w.VBox):
    """It solves a short race, or reads a cached one, by itself. A whole game waits for a button.

    `on_change` runs when a solution has come or gone.
    """

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self._state: State | None = None
        self._wanted: Intro | None = None  # the race to solve
        self._stopped: Intro | None = None
        self._unasked = not solution.IN_A_BROWSER  # where NumPy is a download
        self._solved_here, self._began = False, 0.0
        self._task = BackgroundTask(screen, on_change, self._show, lambda reason: on_change())
        self._line = Html("kv-grow")
        self._buttons = {
            "show": screen.button(_("Show the winning chances"), self._start),
            "solve": screen.button(_("Solve the game"), self._start),
            "stop": screen.button(_("Stop solving"), self._stop),
        }
        self._kept = CacheNote(screen, self._removed)
        line = controls.row(self._line, *self._buttons.values())
        super().__init__([line, self._kept], _dom_classes=["kv-stack"])

    def update(self, state: State, names: Sequence[str] = ()) -> None:
        if self._state and self._state.rules != state.rules:
            self._task.stop()
        self._state = state
        self._show()

    def _start(self) -> None:
        if self._wanted:
            quick = solution.is_quick(self._wanted)
            self._unasked, self._solved_here = self._unasked or quick, not quick
            self._solve(self._wanted)
            self._show()

    def _solve(self, race: Intro) -> None:
        self._stopped, self._began = None, timer.now()
        self._task.start(solution.solving(race))

    def _stop(self) -> None:
        self._task.stop()
        self._stopped = self._wanted
        self._show()

    def _removed(self) -> None:
        self._solved_here = False
        self._on_change()

    def _show(self) -> None:
        state = self._state
        shown = state and type(state.rules) is Intro and state.rules.players == 2
        controls.show(self, bool(shown))
        if state and shown:
            assert isinstance(state.rules, Intro)
            self._line.value, button = self._content(state, state.rules)
            for key, each in self._buttons.items():
                controls.show(each, key == button)
            self._kept.update(state.rules if self._solved_here else None)

    def _content(self, state: State, rules: Intro) -> tuple[str, str]:
        """The line's HTML, and which button goes with it."""
        found, short = solution.covering(state), solution.endgame(state)
        if not (found or self._task.running):
            self._wanted = wanted = next(filter(solution.is_quick, (rules, short)), rules)
            if reason := solution.refusal(wanted):
                guide = _("In this position, hints are the solo guide's.")
                ending = replace(rules, beetles=min(rules.beetles, 2))
                if (
                    wanted.beetles > 2
                    and solution.is_quick(ending)
                    and not solution.refusal(ending)
                ):
                    guide = _("Until each player has a beetle home, hints are the solo guide's.")
                return text(f"{reason} {guide}", "faint"), ""
            at_hand = solution.is_quick(wanted) or solution.stored(wanted)
            if at_hand and self._unasked and wanted != self._stopped:
                self._solve(wanted)
        quick = self._wanted and solution.is_quick(self._wanted)
        if self._task.running and not (found and quick):
            words = _("Solving every position…")
            if not self._task.share and solution.stored(rules) and not quick:
                words = _("Reading the stored solution…")
            # A button that came and went at once would only make the page jump.
            brief = quick and timer.now() < self._began + _BRIEF
            return controls.progress(self._task.share, words), "" if brief else "stop"
        if found:
            return balance(found._chance(state)), ""
        if quick:
            return "", "show"
        offer = _(
            "Until the game is solved (a few minutes, {size} on disk), hints are the solo guide's."
        )
        return text(offer.format(size=solution.size(rules)), "faint"), "solve"


class CacheNote(w.VBox):
    """Where a solution is stored, and a button that removes it."""

    def __init__(self, screen: Screen, on_removed: Callable[[], object]) -> None:
        self._on_removed, self._words = on_removed, Html()
        self._rules: Intro | None = None
        remove = screen.button(_("Remove the solution"), self._remove)
        super().__init__(
            [self._words, controls.row(remove)], _dom_classes=["kv-stack", "kv-hidden"]
        )

    def update(self, rules: Intro | None) -> None:
        self._rules = rules
        path = rules and solution.solved(rules) and solution.stored(rules)
        controls.show(self, bool(path))
        if rules and path:
            kept = _("The solution takes {size} in {folder}.")
            self._words.value = text(
                kept.format(size=solution.size(rules), folder=path.parent), "faint"
            )

    def _remove(self) -> None:
        if self._rules:
            solution.forget(self._rules)
        self._on_removed()
