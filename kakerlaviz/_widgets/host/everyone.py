"""Everyone against everyone: set a position, ask, and gather answers in any of three ways."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as w

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import N_, _, pgettext
from kakerlaviz._draw.scene import Target
from kakerlaviz._widgets.host.notice import News, Notice
from kakerlaviz._widgets.host.panel import Panel, halves
from kakerlaviz._widgets.host.sheet import SheetForm
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._analysis.answers import MOST_HANDS, Choices, count_hands
from kakerlaviz.classroom._analysis.question import OPENING_QUESTION, AskedTurn
from kakerlaviz.classroom._store.records import Way
from kakerlaviz.duell import Basic, Queen
from kakerlaviz.duell._rules.model import ROWS
from kakerlaviz.duell._view import layout

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

_OPENING, _NONE = AskedTurn(Basic(), OPENING_QUESTION, None), Choices(())

_SET_UP = N_("Everyone against everyone: set up a turn, then ask the class.")
_ASKED = N_("Round {number}: where do you hide the red, and in which order do you flip?")
_HOW = N_("Click a square to move its cockroach there.")
_ON_PHONES = N_("have answered on their phones")
_ENTERED = {
    "hands": N_("Hands counted: {students}."),
    "spreadsheet": N_("From the file: {students}."),
}
_TOTAL = N_("Answers to be revealed: {students}.")
_TAKEN = N_("Round {number} has those answers. Press Reveal when you are ready.")
_WITHDRAWN = {
    "hands": N_("The hands no longer count."),
    "spreadsheet": N_("The file no longer counts."),
}


class AskPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._last = Basic().reach - 1
        self._places = {
            row: w.BoundedIntText(min=-self._last, max=self._last, description=row) for row in ROWS
        }
        queens = [(pgettext("queen", "none"), "none"), *zip(ROWS, ROWS, strict=True)]
        self._queen = w.Dropdown(options=queens, description=_("Queen"))
        self._fields = (*self._places.values(), self._queen)
        self._board = BoardView(host, self._place)
        self._prompt, self._count, self._total = Html("kv-live"), Html("kv-live"), Html()
        self._ask_button = self._button(_("Ask the class"), self._stored(self._ask), "kv-onward")
        self._reveal_button = self._button(_("Reveal"), self._stored(self._reveal), "kv-onward")
        self._cancel_button = self._button(_("Cancel the round"), self._stored(self._cancel))
        self._hides = self._counters(_("hide in {row}"))
        self._flips = self._counters(_("flip first {row}"))
        self._sheet = SheetForm(host, self._take_sheet)
        self._mirrored: Round | None = None
        """The round whose hands and sheet the forms show."""
        self._sources: dict[Way, w.HBox] = {
            "hands": self._source("hands", _("Withdraw hands")),
            "spreadsheet": self._source("spreadsheet", _("Withdraw file")),
        }

        steps = Html(value=text(_("Steps to guesser"), "faint"))
        places = controls.row(steps, *self._fields, classes=["kv-places"])
        actions = self._ask_button, self._reveal_button, self._cancel_button
        left = [self._board.widget, places, self._hands_form()]
        right = [
            *(self._count, controls.row(*actions, classes=["kv-actions"])),
            *(*self._sources.values(), self._total, self.notice, self._sheet),
        ]
        self.children = (self._prompt, halves(left, right).add_class("kv-ask"))
        host._watch(self.refresh, *self._fields)
        keep_hands = partial(host._attempt, self._stored(self._keep_hands))
        host._watch(keep_hands, *self._hides.values(), *self._flips.values())

    def reset(self) -> None:
        rounds = self._room.rounds
        self._mirror(self._open_round)
        self._set_fields(rounds[-1].question if rounds else _OPENING)

    def _source(self, way: Way, label: str) -> w.HBox:
        # One deed for both, since the second row moves up under the pointer.
        withdraw = self._once(self._stored(lambda: self._withdraw(way)), "withdraw")
        return controls.row(Html("kv-grow"), self._button(label, withdraw))

    def _counters(self, label: str) -> dict[str, w.BoundedIntText]:
        return {
            row: w.BoundedIntText(max=MOST_HANDS, description=label.format(row=row)) for row in ROWS
        }

    def _hands_form(self) -> w.Widget:
        def label(words: str, style: str = "") -> Html:
            return Html(value=text(words, style))

        cells = [label(_("Show of hands"), "prompt"), *(label(row, "column") for row in ROWS)]
        cells += [label(_("Hide the red in")), *self._hides.values()]
        cells += [label(_("Flip first")), *self._flips.values()]
        grid = w.GridBox(cells, _dom_classes=["kv-hands", "kv-grow"])
        notice = Notice(self._host)
        use = self._button(_("Use counts"), self._stored(self._take_hands), notice=notice)
        return controls.row(grid, use, notice)

    @property
    def _open_round(self) -> Round | None:
        asked = self._room.activity
        return asked if isinstance(asked, Round) and asked.is_open else None

    def question(self) -> AskedTurn:
        if asked := self._open_round:
            return asked.question
        roaches = tuple(field.value for field in self._places.values())
        queen = self._queen.value if self._queen.value in ROWS else None
        return AskedTurn(Queen() if queen else Basic(), roaches, queen)

    def _set_fields(self, question: AskedTurn) -> None:
        for field, steps in zip(self._places.values(), question.roaches, strict=True):
            field.value = steps
        self._queen.value = question.queen or "none"

    def _place(self, pick: str) -> None:
        row, steps = pick.split()
        self._places[row].value = int(steps)

    def _follow(self) -> None:
        """What was typed or uploaded for one round never reaches another."""
        if self._open_round is not self._mirrored:
            self._mirror(self._open_round)

    def _mirror(self, asked: Round | None) -> None:
        self._mirrored = asked
        self._sheet.clear()
        self._set_hands(Choices(asked.entered.get("hands", ()) if asked else ()))

    def _set_hands(self, hands: Choices) -> None:
        with self._host._unwatched():
            for row in ROWS:
                self._hides[row].value = hands.hide[row]
                self._flips[row].value = hands.first_flip[row]

    def _counts(self) -> list[dict[str, int]]:
        return [{r: f.value for r, f in each.items()} for each in (self._hides, self._flips)]

    def _keep_hands(self) -> None:
        """Store them as they are typed, whether or not Use counts was pressed."""
        asked, (hides, flips) = self._open_round, self._counts()
        typed = count_hands(hides, flips) if any([*hides.values(), *flips.values()]) else _NONE
        if asked and asked is self._mirrored and typed._answers != asked.entered.get("hands", ()):
            self._room.enter("hands", typed)

    def _ask(self) -> News | None:
        self._follow()
        if self._open_round:
            return None
        news = self._switch(lambda: self._room.ask(self.question()))
        self._mirrored = self._open_round
        self._keep_hands()
        return news

    def _cancel(self) -> News | None:
        return self._switch(self._room.end_activity) if self._open_round else None

    def _reveal(self) -> None:
        if asked := self._open_round:
            self._room.reveal(asked.number)
            self._follow()
            self._host._results.turn_to(asked)

    def _enter(self, way: Way, choices: Choices) -> News | str:
        cut_short, asked = self._ask(), self._open_round
        assert asked
        self._room.enter(way, choices)
        return cut_short or _(_TAKEN).format(number=asked.number)

    def _take_hands(self) -> News | str:
        return self._enter("hands", count_hands(*self._counts()))

    def _take_sheet(self, choices: Choices) -> None:
        with self._room.changing():
            news = self._enter("spreadsheet", choices)
        # The form says what it took, and shows any error.
        self._host._attempt(lambda: news if isinstance(news, News) else None)

    def _withdraw(self, way: Way) -> News | None:
        asked = self._open_round
        if not (asked and way in asked.entered):
            return None

        def put(choices: Choices) -> None:
            self._room.enter(way, choices)
            self._set_hands(choices) if way == "hands" else self._sheet.clear()

        undo = partial(put, Choices(asked.entered[way]))
        put(_NONE)
        return News(_(_WITHDRAWN[way]), self._stored(undo))

    def _show(self) -> None:
        self._follow()
        asked, question = self._open_round, self.question()
        if asked:
            self._set_fields(question)
        scene = question.scene()._replace(targets=() if asked else self._squares())
        self._board.show(lambda _: scene)
        self._prompt.value = text(
            _(_ASKED).format(number=asked.number) if asked else _(_SET_UP), "prompt"
        )
        for field in self._fields:
            field.disabled = bool(asked)
        controls.show(self._ask_button, not asked)
        controls.show(self._reveal_button, bool(asked))
        controls.show(self._cancel_button, bool(asked))
        self._count.value = (
            self._head_count(asked.answers, _(_ON_PHONES)) if asked else text(_(_HOW))
        )
        self._list_sources(asked)

    def _list_sources(self, asked: Round | None) -> None:
        """All that Reveal will count."""
        entered = asked.entered if asked else {}
        for way, row in self._sources.items():
            students = Choices(entered.get(way, ())).students
            row.children[0].value = text(_(_ENTERED[way]).format(students=local(f"{students:,}")))
            controls.show(row, bool(students))
        total = Choices(sum(entered.values(), ())).students + len(asked.answers if asked else ())
        self._total.value = text(_(_TOTAL).format(students=local(f"{total:,}")), "attendance")
        controls.show(self._total, bool(asked))

    def _squares(self) -> tuple[Target, ...]:
        reach = self._last + 1
        size = layout.square_width(reach), layout.ROW_HEIGHT
        return tuple(
            Target(f"{row} {steps}", layout.square_x(steps, reach), layout.row_y(row), *size)
            for row in ROWS
            for steps in range(-self._last, reach)
        )
