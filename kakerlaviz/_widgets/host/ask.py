"""Everyone against everyone: set a position, ask, and gather answers in any of three ways."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import ipywidgets as w

from kakerlaviz._core.language import N_, _, pgettext
from kakerlaviz._core.phrases import local
from kakerlaviz._draw.scene import Target
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.board import Board
from kakerlaviz._widgets.host.panel import Panel, halves
from kakerlaviz._widgets.host.upload import Upload
from kakerlaviz._widgets.parts import Html, text
from kakerlaviz.classroom import _limits as limits
from kakerlaviz.classroom._question import OPENING_QUESTION, Question
from kakerlaviz.classroom._round import Round
from kakerlaviz.classroom._spreadsheet import read_upload
from kakerlaviz.classroom._tally import MOST_HANDS, Choices, count_hands
from kakerlaviz.duell import Basic, Queen, _board
from kakerlaviz.duell._model import ROWS

if TYPE_CHECKING:
    from kakerlaviz._widgets.host.screen import Host

_SET_UP = N_("Everyone against everyone: set up a turn, then ask the class.")
_ASKED = N_("Round {number}: where do you hide the red, and in which order do you flip?")
_HOW = N_("Click a square to move its cockroach there.")
_ON_PHONES = N_("have answered on their phones")
_ENTERED = {
    "hands": N_("Hands counted: {students}."),
    "spreadsheet": N_("From the file: {students}."),
}
_COLUMNS = N_("CSV or xlsx, with the columns hide and order.")
_TAKEN = N_("Round {number} has those answers. Press Reveal when you are ready.")


class AskPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._last = Basic().reach - 1
        self._places = {
            row: w.BoundedIntText(steps, min=-self._last, max=self._last, description=row)
            for row, steps in zip(ROWS, OPENING_QUESTION, strict=True)
        }
        queens = [(pgettext("queen", "none"), "none"), *zip(ROWS, ROWS, strict=True)]
        self._queen = w.Dropdown(options=queens, description=_("Queen"))
        self._fields = (*self._places.values(), self._queen)
        self._board = Board(host, self._place)
        self._prompt, self._count, self._others = Html("kv-live"), Html("kv-live"), Html()
        self._ask_button = self._button(_("Ask the class"), self._ask, "kv-onward")
        self._reveal_button = self._button(_("Reveal"), self._reveal, "kv-onward")
        self._cancel_button = self._button(_("Cancel the round"), self._cancel)
        self._hides = self._counters(_("hide in {row}"))
        self._flips = self._counters(_("flip first {row}"))
        self._upload = Upload(host, _("Spreadsheet"), limits.SHEET_BYTES + 1, self._take_file)

        steps = Html(value=text(_("Steps to guesser"), "faint"))
        left = [self._board.widget, parts.row(steps, *self._places.values(), classes=["kv-places"])]
        actions = self._ask_button, self._reveal_button, self._cancel_button
        right = [self._count, self._queen, *actions]
        file = [self._upload, Html(value=text(_(_COLUMNS), "faint")), self._others]
        self.children = (self._prompt, halves(left, right), halves([self._hands_form()], file))
        if rounds := self._room.rounds:
            self._set_fields(rounds[-1].question)
        host._watch(self.refresh, *self._fields)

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
        return parts.row(grid, self._button(_("Use counts"), self._take_hands))

    @property
    def _open_round(self) -> Round | None:
        asked = self._room.activity
        return asked if isinstance(asked, Round) and not asked.revealed else None

    def question(self) -> Question:
        if asked := self._open_round:
            return asked.question
        roaches = tuple(field.value for field in self._places.values())
        queen = self._queen.value if self._queen.value in ROWS else None
        return Question(Queen() if queen else Basic(), roaches, queen)

    def _set_fields(self, question: Question) -> None:
        for field, steps in zip(self._places.values(), question.roaches, strict=True):
            field.value = steps
        self._queen.value = question.queen or "none"

    def _place(self, pick: str) -> None:
        row, steps = pick.split()
        self._places[row].value = int(steps)

    def _ask(self) -> None:
        if not self._open_round:
            self._host._make_way()
            self._room.ask(self.question())

    def _cancel(self) -> None:
        if self._open_round:
            self._host._make_way()
            self._room.end_activity()

    def _reveal(self) -> None:
        if asked := self._open_round:
            hands = (*self._hides.values(), *self._flips.values())
            if any(field.value for field in hands):  # typed, whether or not Use counts was pressed
                self._take_hands()
            self._room.reveal(asked.number)
            for field in hands:
                field.value = 0
            self._host._results.turn_to(asked.number)

    def _enter(self, way: Literal["hands", "spreadsheet"], choices: Choices) -> str:
        self._ask()
        self._room.enter(way, choices)
        return _(_TAKEN).format(number=len(self._room.rounds))

    def _take_hands(self) -> str:
        hides, flips = (
            {r: f.value for r, f in each.items()} for each in (self._hides, self._flips)
        )
        return self._enter("hands", count_hands(hides, flips))

    def _take_file(self, name: str, data: bytes) -> None:
        def take() -> str:
            choices = read_upload(name, data)  # phones need not wait
            with self._room.changing():
                return self._enter("spreadsheet", choices)

        self._host._attempt(take, self._upload.description)

    def _show(self) -> None:
        asked, question = self._open_round, self.question()
        scene = question.scene()._replace(targets=() if asked else self._squares())
        self._board.show(lambda _: scene)
        self._prompt.value = text(
            _(_ASKED).format(number=asked.number) if asked else _(_SET_UP), "prompt"
        )
        for field in self._fields:
            field.disabled = bool(asked)
        parts.show(self._ask_button, not asked)
        parts.show(self._reveal_button, bool(asked))
        parts.show(self._cancel_button, bool(asked))
        if not asked:
            self._count.value, self._others.value = text(_(_HOW)), ""
            return
        self._count.value = self._head_count(len(asked.answers), _(_ON_PHONES))
        self._others.value = "".join(
            text(_(_ENTERED[way]).format(students=local(f"{Choices(answers).students:,}")))
            for way, answers in asked.entered.items()
        )

    def _squares(self) -> tuple[Target, ...]:
        reach = self._last + 1
        size = _board.square_width(reach), _board.ROW_HEIGHT
        return tuple(
            Target(f"{row} {steps}", _board.square_x(steps, reach), _board.row_y(row), *size)
            for row in ROWS
            for steps in range(-self._last, reach)
        )
