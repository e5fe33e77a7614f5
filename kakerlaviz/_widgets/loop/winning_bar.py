"""Both players' chances to win Intro, or in their place the way to get them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._core.players import Player
from kakerlaviz._core.work import Work
from kakerlaviz._widgets.kit import controls, timer
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.winning_chances import balance
from kakerlaviz.loop._bots import Perfect
from kakerlaviz.loop._rules.model import Intro, Rules, State
from kakerlaviz.loop._solver import solution

_BRIEF = 4  # seconds
_BEGUN: dict[Intro | None, Work[object]] = {}
"""The long solve that was asked for. It outlives its screen, so the next bar goes on with it."""


class WinningBar(w.VBox):
    """It solves a short race, or reads a cached one, by itself. A whole game waits for a button.

    `on_change` runs when a solution has come or gone.
    """

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self.quiet = False  # whether what a solve would take is told only on request
        self._state: State | None = None
        self._wanted: Intro | None = None  # the race to solve
        self._stopped: Intro | None = None
        self._failure, self._for_perfect = "", False
        self._unasked = not solution.IN_A_BROWSER  # where NumPy is a download
        self._solved_here, self._began = False, 0.0
        self._task = BackgroundTask(screen, self._finish, self._show, self._finish)
        self._line = Html("kv-grow")
        self._buttons = {
            "show": screen.button(_("Show the winning chances"), self._ask),
            "solve": screen.button(_("Solve the game"), self._start),
            "stop": screen.button(_("Stop solving"), self._stop),
        }
        self._kept = CacheNote(screen, self._removed)
        line = controls.row(self._line, *self._buttons.values())
        super().__init__([line, self._kept], _dom_classes=["kv-stack", "kv-chances"])

    def asks_first(self, player: Player, rules: Rules) -> bool:
        """Whether this player needs a solve that is too long to start without a warning."""
        if not isinstance(player, Perfect) or solution.refusal(rules):
            return False
        return isinstance(rules, Intro) and not solution.is_quick(rules)

    def update(self, state: State, players: Sequence[Player] = ()) -> None:
        if self._state and self._state.rules != state.rules:
            self._task.stop()
        self._state = state
        self._for_perfect = any(self.asks_first(player, state.rules) for player in players)
        self._show()

    def _ask(self) -> None:
        race, self.quiet = self._wanted, False
        if race and solution.is_quick(race) and not solution.refusal(race):
            self._start()
        self._show()

    def _start(self) -> None:
        if race := self._wanted:
            quick = solution.is_quick(race)
            self._unasked, self._solved_here = self._unasked or quick, not quick
            if not quick:
                _BEGUN.clear()
                _BEGUN[race] = solution.solving(race)
                next(_BEGUN[race], None)
            self._solve(race)
            self._show()

    def _solve(self, race: Intro) -> None:
        self._stopped, self._failure, self._began = None, "", timer.now()
        self._task.start(solution.solving(race))

    def _stop(self) -> None:
        self._task.stop()
        _BEGUN.pop(self._wanted, None)
        self._stopped = self._wanted
        self._show()

    def _finish(self, failure: str = "") -> None:
        _BEGUN.pop(self._wanted, None)
        self._failure, self._stopped = failure, self._wanted if failure else None
        self._on_change()
        self._show()

    def _removed(self) -> None:
        self._solved_here = False
        self._on_change()

    def _show(self) -> None:
        state = self._state
        rules = state and state.rules
        controls.show(self, isinstance(rules, Intro) and rules.players == 2)
        if state and isinstance(rules, Intro) and rules.players == 2:
            self._line.value, offered = self._content(state, rules)
            for key, button in self._buttons.items():
                controls.show(button, key == offered)
            self._kept.update(rules if self._solved_here else None)

    def _content(self, state: State, rules: Intro) -> tuple[str, str]:
        """The line's HTML, and which button goes with it."""
        whole = self._for_perfect or rules in _BEGUN
        found = solution.solved(rules) if whole else solution.covering(state)
        if not (found or self._task.running):
            races = () if whole else (rules, solution.endgame(state))
            self._wanted = wanted = next(filter(solution.is_quick, races), rules)
            if reason := solution.refusal(wanted):
                return ("", "show") if self.quiet else (text(reason, "faint"), "")
            at_hand = solution.is_quick(wanted) or solution.stored(wanted) or wanted in _BEGUN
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
            return balance(found.chance(state)), ""
        failure, size = note(self._failure, "wrong"), solution.size(rules)
        if quick or (self.quiet and not self._for_perfect):
            return failure, "show"
        if self._for_perfect:
            warning = _(
                "Perfect can play once the game is solved. That takes a few minutes, and {size} "
                "of memory and of disk. Or choose another bot under Players."
            )
            return failure + note(warning.format(size=size)), "solve"
        offer = _("To show the chances, the game must be solved: a few minutes, {size} on disk.")
        return failure + text(offer.format(size=size), "faint"), "solve"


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
            _BEGUN.pop(self._rules, None)
            solution.forget(self._rules)
        self._on_removed()
