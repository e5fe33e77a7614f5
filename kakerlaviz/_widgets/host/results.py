"""A revealed round: the mixes and the replies, the leaderboard, and the trend over rounds."""

from __future__ import annotations

from typing import TYPE_CHECKING

import ipywidgets as w

from kakerlaviz._core import files
from kakerlaviz._core.formatting import local, percent
from kakerlaviz._core.language import N_, _
from kakerlaviz._widgets.host.notice import News
from kakerlaviz._widgets.host.panel import Menu, Panel
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.standings import Standings, standings
from kakerlaviz.classroom._analysis import text as findings
from kakerlaviz.classroom._analysis.answers import Choices
from kakerlaviz.classroom._analysis.csv_export import guarded, to_csv
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._analysis.results import Results, analyse, gains_and_lucks
from kakerlaviz.classroom._analysis.scores import ranks

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

_VIEWS = (N_("Mixes"), N_("Leaderboard"), N_("Trend"))
_SEPARATORS = [(N_("commas"), ","), (N_("semicolons"), ";")]
_NOTHING = N_("Nothing is revealed yet. Ask the class under Everyone, and then press Reveal.")
_HIDDEN = N_("This round is not revealed.")
_DELETED = N_("Round {number} is deleted, and counts nowhere.")
_SOURCES = N_("From phones: {phones}. From hands: {hands}. From a file: {file}.")
_NO_NAMES = N_("A show of hands has no names, so it has no leaderboard.")
_SCORE = N_(
    "A score is the solved chance, rounded, to win against a classmate drawn at random, in a role "
    "drawn at random, with perfect play after this turn. A missed round counts as even."
)
_LEFT_OUT = N_("Rounds without names are left out.")
_LONE = N_("A lone answer is scored against perfect play.")
_TIED = N_("The last rank shown is shared with {students} more.")
_SAVED = N_("Saved {file} in {folder}.")
_WITH_NAMES = N_("The file holds the names that this screen hides.")
_LEADERS = 10


class ResultsPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._view = _VIEWS[0]
        self._shown: object = None
        self._wanted: Round | None = None
        self._round = Menu(host, _("Round"), self._turn_round)
        separators = [(_(name), mark) for name, mark in _SEPARATORS]
        self._separator = w.Dropdown(options=separators, description=_("with"))
        if local("0.5") == "0,5":  # Excel then expects semicolons
            self._separator.value = ";"
        self._views = {name: self._view_button(name) for name in _VIEWS}
        self._export = self._button(_("Export CSV"), self._save)
        self._late, self._reopen_button, self._delete_button, self._restore_button = (
            self._button(label, self._stored(action))
            for label, action in (
                (_("Reveal"), lambda: self._room.reveal(self._round.value.number)),
                (_("Reopen"), self._reopen),
                (_("Delete round"), lambda: self._room.delete(self._round.value.number)),
                (_("Restore"), lambda: self._room.delete(self._round.value.number, False)),
            )
        )
        self._body = Html("kv-results")
        self._viewing = controls.row(*self._views.values())
        self._saving = controls.row(self._export, self._separator)
        self._tools = controls.row(
            *(self._round, controls.grown(controls.row(self._viewing)), self._late),
            *(self._reopen_button, self._delete_button, self._restore_button, self._saving),
        )
        self.children = (self._tools, self.notice, self._body)

    def reset(self) -> None:
        self._view = _VIEWS[0]

    def turn_to(self, asked: Round) -> None:
        """Shown at the next refresh, when the room's lock is free."""
        self._wanted, self._view = asked, _VIEWS[0]
        self._host._tabs._select("results")

    def _turn_round(self) -> None:
        self.notice.clear()
        self.refresh()

    def _view_button(self, name: str) -> w.Button:
        def choose() -> None:
            self._view = name
            self.refresh()

        return self._host._button(_(name), choose)

    def _reopen(self) -> News | None:
        asked: Round = self._round.value
        if not asked.is_open or asked is not self._room.activity:
            revealed = asked.revealed
            return self._go_on(asked, lambda: self._room.reveal(asked.number) if revealed else None)
        return None

    def refresh(self) -> None:
        room = self._room
        with room.lock:
            listed = [
                each
                for each in room.rounds
                if (each.answers or each.entered) and not (each.is_open and each is room.activity)
            ]
        self._round.offer([(_label(each), each) for each in listed[::-1]], self._wanted)
        self._wanted = None
        asked: Round | None = self._round.value
        counting = [each for each in listed if each.revealed and not each.deleted]
        deleted = bool(asked and asked.deleted)
        controls.show(self._tools, bool(asked))
        controls.show(self._late, bool(asked and asked.is_open))
        controls.show(self._restore_button, deleted)
        for each in (self._reopen_button, self._delete_button):
            controls.show(each, bool(asked) and not deleted)
        for each in (self._viewing, self._saving, self._export):
            controls.show(each, asked in counting)
        for name, button in self._views.items():
            controls.mark(button, "kv-chosen", name == self._view)
        if asked is None or asked not in counting:
            self._body.value, self._shown = _no_results(asked), None
            return
        so_far = counting[: counting.index(asked) + 1]
        shown = self._view, [(each, each.reveals) for each in so_far], room.roster.renamings
        if self._shown != shown:
            self._shown, self._body.value = shown, self._page(asked, so_far)

    def _page(self, asked: Round, so_far: list[Round]) -> str:
        choices = asked.choices()
        heading = text(findings.summary(choices, asked.question), "faint")
        if self._view == "Mixes":
            return heading + _mixes(analyse(choices, *asked.question))
        if self._view == "Leaderboard":
            with self._room.lock:
                table = standings(self._room.roster, so_far)
            return heading + _leaderboard(table, so_far)
        alike = {r.number: r.choices() for r in so_far if r.question == asked.question}
        return heading + _trend(asked.question, alike)

    def _save(self) -> str:
        asked: Round = self._round.value
        room, session = self._room, self._host._session
        path = session.unused_name(f"round-{asked.number}", ".csv")
        title = room.title or f"{session.path.stem if session.path else ''} {room.code}".strip()
        labels = {"class": guarded(title), "round": asked.number}
        choices = asked.choices(named=True)
        content = to_csv(asked.question, choices._answers, self._separator.value, labels)
        files.write_text(path, content)
        saved = _(_SAVED).format(file=path.name, folder=path.parent)
        return saved if choices == asked.choices() else f"{saved} {_(_WITH_NAMES)}"


def _label(asked: Round) -> str:
    pattern = _("{number} (deleted)") if asked.deleted else "{number}"
    return pattern.format(number=asked.number)


def _no_results(asked: Round | None) -> str:
    if asked is None:
        return text(_(_NOTHING))
    if asked.deleted:
        return note(_(_DELETED).format(number=asked.number))
    hands, file = (
        local(f"{Choices(asked.entered.get(way, ())).students:,}")
        for way in ("hands", "spreadsheet")
    )
    sources = _(_SOURCES).format(phones=len(asked.answers), hands=hands, file=file)
    return note(f"{_(_HIDDEN)} {sources}")


def _mixes(results: Results) -> str:
    from kakerlaviz._draw.chart import png

    columns = []
    for side in results._sides:
        reply, *rest = findings.side(side)
        columns.append(f"<div>{text(reply, 'prompt')}{text(' '.join(rest))}</div>")
    hands = sum(results.choices.orders.values()) < sum(results.choices.first_flip.values())
    return (
        controls.image(png(results.chart()), findings.chart_in_words(results))
        + f'<div class="kv-two">{"".join(columns)}</div>'
        + text(" ".join([_(findings.SMALL_PRINT), _(findings.HANDS) * hands]), "faint")
    )


def _leaderboard(table: Standings, rounds: list[Round]) -> str:
    halves, small_print = [note(_(_NO_NAMES))], [_(_SCORE)]
    if table.latest:
        places = ranks([score for _name, score in table.latest])
        rows = zip(places, table.latest[:_LEADERS], strict=False)
        top = ((rank, name, percent(score)) for rank, (name, score) in rows)
        halves = [controls.table((_("Rank"), _("This round"), _("Score")), *top)]
        if tied := places[_LEADERS:].count(places[:_LEADERS][-1]):
            halves[0] += text(_(_TIED).format(students=local(f"{tied:,}")), "faint")
        small_print += [_(_LONE)] * (len(rounds[-1].scores) == 1)
    if table.so_far and len(rounds) > 1:
        best = ((name, played, percent(mean)) for name, played, mean in table.so_far[:_LEADERS])
        halves.append(controls.table((_("So far"), _("Rounds"), _("Mean")), *best))
        small_print += [_(_LEFT_OUT)] * (table.rounds < len(rounds))
    elif not table.latest:
        return halves[0]
    both = "".join(f"<div>{half}</div>" for half in halves)
    return f'<div class="kv-two kv-leaders">{both}</div>' + text(" ".join(small_print), "faint")


def _trend(question: AskedTurn, rounds: dict[int, Choices]) -> str:
    from kakerlaviz._draw.chart import png
    from kakerlaviz.classroom._analysis.charts import trend

    points = dict(zip(rounds, gains_and_lucks(question, rounds.values()), strict=True))
    ends = sorted({min(rounds), max(rounds)})
    verdict = findings.trend([analyse(rounds[number], *question) for number in ends])
    chart = trend(points, any(each.simulated for each in rounds.values()))
    return controls.image(png(chart), _(findings.GAIN_AXIS)) + text(verdict, "prompt")
