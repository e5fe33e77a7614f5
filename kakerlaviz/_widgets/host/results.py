"""A revealed round: the mixes and the replies, the leaderboard, and the trend over rounds."""

from __future__ import annotations

from collections import defaultdict
from statistics import fmean
from typing import TYPE_CHECKING

import ipywidgets as w

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.phrases import local, percent
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.host.panel import Menu, Panel
from kakerlaviz._widgets.parts import Html, note, text
from kakerlaviz.classroom import _findings as findings
from kakerlaviz.classroom._results import Results, analyse
from kakerlaviz.classroom._round import Round

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

_VIEWS = (N_("Mixes"), N_("Leaderboard"), N_("Trend"))
_SEPARATORS = [(N_("commas"), ","), (N_("semicolons"), ";")]
_NOTHING = N_("Nothing is revealed yet. Ask the class under Everyone, and then press Reveal.")
_HIDDEN = N_("This round was never revealed.")
_NO_NAMES = N_("A show of hands has no names, so it has no leaderboard.")
_SCORE = N_(
    "A score is the solved chance, rounded, to win against a classmate drawn at random, in a role "
    "drawn at random, with perfect play after this turn. A missed round counts as even."
)
_TIED = N_("The last rank shown is shared with {students} more.")
_SAVED = N_("Saved {file} beside the class's file.")
_LEADERS = 10


class ResultsPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._view = _VIEWS[0]
        self._shown: object = None
        self._wanted: int | None = None
        self._analysed: dict[tuple[Round, int], Results] = {}
        self._round = Menu(host, _("Round"), self.refresh)
        separators = [(_(name), mark) for name, mark in _SEPARATORS]
        self._separator = w.Dropdown(options=separators, description=_("with"))
        if local("0.5") == "0,5":  # Excel then expects semicolons
            self._separator.value = ";"
        self._views = {name: self._view_button(name) for name in _VIEWS}
        self._export = host._button(_("Export CSV"), lambda: host._attempt(self._save))
        self._late = self._button(_("Reveal"), lambda: self._room.reveal(self._round.value))
        self._body = Html("kv-results")
        views = parts.grown(parts.row(*self._views.values()))
        self._tools = parts.row(self._round, views, self._export, self._separator)
        self.children = (self._tools, self._body, parts.row(self._late))

    def turn_to(self, number: int) -> None:
        """Shown at the next refresh, when the room's lock is free."""
        self._wanted, self._view = number, _VIEWS[0]
        self._host._tabs._select("Results")

    def _view_button(self, name: str) -> w.Button:
        def choose() -> None:
            self._view = name
            self.refresh()

        return self._host._button(_(name), choose)

    def refresh(self) -> None:
        with self._room.lock:
            room = self._room
            listed = [
                r for r in room.rounds if r.revealed or (r.under_way and r is not room.activity)
            ]
        self._round.offer([(str(each.number), each.number) for each in listed[::-1]], self._wanted)
        self._wanted = None
        asked = next((each for each in listed if each.number == self._round.value), None)
        parts.show(self._tools, bool(listed))
        parts.show(self._late, asked is not None and not asked.revealed)
        self._export.disabled = not (asked and asked.revealed)
        for name, button in self._views.items():
            parts.mark(button, "kv-chosen", name == self._view)
        if not (asked and asked.revealed):
            self._body.value, self._shown = text(_(_HIDDEN) if asked else _(_NOTHING)), None
            return
        so_far = [each for each in listed if each.revealed and each.number <= asked.number]
        if self._shown != (shown := (self._view, asked, len(so_far), room.roster.renamings)):
            self._shown, self._body.value = shown, self._page(asked, so_far)

    def _results(self, asked: Round) -> Results:
        key = asked, self._room.roster.renamings
        if key not in self._analysed:
            with self._room.lock:
                choices = asked.choices()
            self._analysed = {k: v for k, v in self._analysed.items() if k[1:] == key[1:]}
            self._analysed[key] = analyse(choices, *asked.question)
        return self._analysed[key]

    def _page(self, asked: Round, so_far: list[Round]) -> str:
        results = self._results(asked)
        heading = text(findings.summary(results), "faint")
        if self._view == "Mixes":
            return heading + _mixes(results)
        if self._view == "Leaderboard":
            return heading + _leaderboard([self._results(each) for each in so_far])
        alike = {r.number: self._results(r) for r in so_far if r.question == asked.question}
        return heading + _trend(alike)

    def _save(self) -> str:
        number = self._round.value
        path = self._host._session.unused_name(f"round-{number}", ".csv")
        self._results(self._room.rounds[number - 1]).save(path, self._separator.value)
        return _(_SAVED).format(file=path.name)


def _mixes(results: Results) -> str:
    from kakerlaviz._draw.chart import png

    columns = []
    for side in results._sides:
        reply, *rest = findings.side(side)
        columns.append(f"<div>{text(reply, 'prompt')}{text(' '.join(rest))}</div>")
    hands = sum(results.choices.orders.values()) < sum(results.choices.first_flip.values())
    return (
        parts.image(png(results.chart()), findings.chart_in_words(results))
        + f'<div class="kv-two">{"".join(columns)}</div>'
        + text(" ".join([_(findings.SMALL_PRINT), _(findings.HANDS) * hands]), "faint")
    )


def _leaderboard(rounds: list[Results]) -> str:
    if not rounds[-1].leaderboard:
        return note(_(_NO_NAMES))
    top = ((rank, name, percent(score)) for rank, name, score in rounds[-1].leaderboard[:_LEADERS])
    tables = [parts.table((_("Rank"), _("This round"), _("Score")), *top)]
    ranks = [each.rank for each in rounds[-1].leaderboard]
    if tied := ranks[_LEADERS:].count(ranks[:_LEADERS][-1]):
        tables[0] += text(_(_TIED).format(students=local(f"{tied:,}")), "faint")
    if len(rounds) > 1:
        scores = defaultdict(list)
        for results in rounds:
            for standing in results.leaderboard:
                scores[standing.name].append(standing.score)
        means = {
            name: fmean(each + [0.5] * (len(rounds) - len(each))) for name, each in scores.items()
        }
        best = sorted(means, key=lambda name: -means[name])[:_LEADERS]
        rows = ((name, len(scores[name]), percent(means[name])) for name in best)
        tables.append(parts.table((_("So far"), _("Rounds"), _("Mean")), *rows))
    both = "".join(f"<div>{table}</div>" for table in tables)
    return f'<div class="kv-two kv-leaders">{both}</div>' + text(_(_SCORE), "faint")


def _trend(rounds: dict[int, Results]) -> str:
    from kakerlaviz._draw.chart import png
    from kakerlaviz.classroom._charts import trend

    verdict = findings.trend([*rounds.values()])
    return parts.image(png(trend(rounds)), _(findings.GAIN_AXIS)) + text(verdict, "prompt")
