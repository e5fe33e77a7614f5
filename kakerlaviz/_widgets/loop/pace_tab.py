"""How fast must the cockroach roll? Simulated in batches, so that the page stays alive."""

from __future__ import annotations

from random import randrange

import ipywidgets as w

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _
from kakerlaviz._core.work import Work
from kakerlaviz._play import catalog
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.loop._analysis.pace import FairPace, RoundsWon, Trial, model
from kakerlaviz.loop._rules.model import Duel

_ROUNDS = 4000
_PACES = [hundredths / 100 for hundredths in (*range(10, 200), *range(200, 1001, 10))]


class PacePage(w.VBox):
    def __init__(self, screen: Screen, rules: Duel, seed: int | None) -> None:
        self._screen = screen
        self._rules, self._seed = rules, randrange(2**32) if seed is None else seed
        bots = [(_(bot.name), bot) for bot in catalog.game_of(rules).bots_for(rules)]
        self._bot = w.Dropdown(options=bots, description=_("The beetles' bot"))
        paces = [(local(f"{pace:.2f}"), pace) for pace in _PACES]
        self._pace = w.SelectionSlider(
            options=paces, value=1, description=_("Pace"), continuous_update=False
        )
        self.fields = [self._bot, self._pace]
        self._progress, self._result = Html(), Html("kv-live")
        self._task = BackgroundTask(screen, lambda: None)
        screen.watch(self._run, *self.fields)
        question = _("How fast must the cockroach roll to win half the rounds?")
        search = screen.button(_("Find the fair pace"), lambda: self._run(search=True))
        children = [
            *(Html(value=text(question, "heading")), controls.row(self._bot), self._pace),
            *(controls.row(search), self._progress, self._result),
            Html(value=text(model(), "faint")),
        ]
        super().__init__(children, _dom_classes=["kv-stack"])

    def update(self, question: object) -> None:
        if not (self._result.value or self._task.running):
            self._run()

    def stop(self) -> None:
        if self._task.running:
            self._task.stop()
            self._progress.value = ""

    def _run(self, *, search: bool = False) -> None:
        self._result.value, self._progress.value = "", controls.progress(0, _("Simulating…"))
        self._task.stop()
        self._task.start(self._simulate(search))

    def _simulate(self, search: bool) -> Work[None]:
        yield from self._bot.value.prepare(self._rules)
        trial = Trial(self._rules, self._bot.value, _ROUNDS, self._seed)
        yield from trial.search(self._show) if search else trial.at(self._pace.value, self._show)

    def _show(self, result: RoundsWon | FairPace) -> None:
        rounds = result.rounds if isinstance(result, FairPace) else result.games
        words = _("Simulating…") if rounds < _ROUNDS else _("Simulated")
        self._progress.value = controls.progress(rounds / _ROUNDS, words)
        self._result.value = note(repr(result))
        if isinstance(result, FairPace) and (fair := result.pace):
            with self._screen.unwatched():  # or the search would end itself
                self._pace.value = min(_PACES, key=lambda pace: abs(pace - fair))
