"""`kv.edit_board`: describe your own Kakerlaloop box, see it drawn, and save it."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from kakerlaviz import loop
from kakerlaviz._core.files import read_text
from kakerlaviz._core.formatting import exactly
from kakerlaviz._core.language import N_, _, pgettext
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz._widgets.kit.file_form import FileForm
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.loop._odds import mean
from kakerlaviz.loop._rules import board_file
from kakerlaviz.loop._rules import dice as loop_dice
from kakerlaviz.loop._rules.board import DIE_NAMES, MAX_SIDE, ROACH, blue_spaces, read_path
from kakerlaviz.loop._rules.track import PINK, YELLOW

Form = dict[str, Any]
"""What the fields hold, right or wrong, by names such as "points_die" and "pink safe"."""

_COLOURS = {PINK: N_("Pink"), YELLOW: N_("Yellow")}
_SIDES = {
    "before_loop": N_("{colour}, before the loop"),
    "after_loop": N_("{colour}, after the loop"),
}
_FILLERS = ("and", "und", "&", "none", "keine", "-")
_MOST_UNDONE = 100


class BoardEditor(Screen):
    def __init__(self, board: loop.Board) -> None:
        super().__init__(_("Board editor"))
        self._valid, self.problem = board, ""
        self._fields = {die: _previewed(_(name)) for die, name in DIE_NAMES.items()}
        for colour, name in _COLOURS.items():
            for side, label in _SIDES.items():
                slider = w.IntSlider(1, 1, MAX_SIDE, description=_(label).format(colour=_(name)))
                self._fields[f"{colour} {side}"] = slider
            blue = _("{colour}'s blue spaces").format(colour=_(name))
            self._fields[f"{colour} safe"] = _previewed(blue)
        for name, field in self._fields.items():
            self.watch(partial(self._edit, name), field)
        self._earlier: list[Form] = []

        self._board, self._news = BoardView(self), Html("kv-live", "kv-two-lines")
        self._undo_button = self.button(_("Undo"), self._undo)
        standard = self.button(_("Use the standard board"), lambda: self.use_board(loop.Board()))
        self._file_form = FileForm(self, _("my-box.toml"), self._save, self._load)
        form = controls.stack(
            *self._fields.values(),
            controls.row(standard, self._undo_button),
            self._file_form,
            classes=["kv-panel", "kv-scroll", "kv-form"],
        )
        title = Html(value=text(_("Describe your own Kakerlaloop box"), "title"))
        self._lay_out(controls.columns([title, self._board.widget, self._news], form, "kv-wide"))
        self._fill(_form_of(board))

    @property
    def board(self) -> loop.Board:
        """The board in the preview: the last valid one that the form described."""
        return self._valid

    def snapshot(self) -> list[Form]:
        """The forms that Undo leads back to, and last the one on the screen."""
        return [*self._earlier, self._form]

    def restore(self, forms: list[Form]) -> None:
        *self._earlier, last = forms
        self._fill(last)

    def _fill(self, form: Form) -> None:
        self._form, self._editing, self._unresized = form, "", form
        with suppress(ValueError):  # a form may have been filled in in another language
            self._form = _form_of(_board_of(form))
        self._refresh()

    def use_board(self, board: loop.Board) -> None:
        if self.problem or board != self._valid:
            self._remember()
            self._fill(_form_of(board))

    def _remember(self) -> None:
        self._earlier = [*self._earlier, self._form][-_MOST_UNDONE:]

    def _undo(self) -> None:
        if self._earlier:
            self._fill(self._earlier.pop())

    def _edit(self, name: str) -> None:
        if name != self._editing:  # a whole drag of a slider is one step for Undo
            self._remember()
            self._editing, self._unresized = name, self._form
        self._form = self._form | {name: self._fields[name].value}
        colour, _space, side = name.partition(" ")
        self._refresh(self._carry_blue_spaces(colour) if side in _SIDES else "")

    def _carry_blue_spaces(self, colour: str) -> str:
        """From where they lay before this slider moved, so that sliding back restores them."""
        try:
            was = read_path(colour, _path_of(self._unresized, colour))
        except ValueError:
            return ""  # they may have been typed for the length that is being set
        now = was.resized(*(self._form[f"{colour} {side}"] for side in _SIDES))
        self._form[f"{colour} safe"] = _blue_text(colour, now)
        if now.safe == was.safe:
            return ""
        return _("The blue spaces went along with the path: from {was} to {now}.").format(
            was=_blue_text(colour, was), now=_blue_text(colour, now)
        )

    def _refresh(self, news: str = "") -> None:
        self._file_form.forget()  # "Saved" and "Loaded" were about another board
        with self.unwatched():
            for name, field in self._fields.items():
                field.value = self._form[name]
        try:
            self._valid, self.problem = _board_of(self._form), ""
        except ValueError as error:
            self.problem = _sentence(error)
        scene = Match(loop.Intro(board=self._valid)).scene(None)
        self._board.show(lambda _: scene)
        self._undo_button.disabled = not self._earlier
        if self.problem:
            stale = _("The picture shows the last board without an error.")
            self._news.value = note(self.problem, "wrong") + text(stale, "faint")
        else:
            self._news.value = note(news) + text(_facts(self._valid), "faint")

    def _save(self, path: Path) -> str:
        if self.problem:
            raise ValueError(_("Not saved. {problem}").format(problem=self.problem))
        self._valid.save(path)
        return _("Saved the board in {file}.").format(file=path.name)

    def _load(self, path: Path) -> str:
        content = read_text(path, board_file.MAX_BYTES)
        try:
            board = loop.Board.from_text(content)
        except ValueError as error:
            raise ValueError(f"{path.name}: {_sentence(error)}") from error
        self.use_board(board)
        return _("Loaded {file}.").format(file=path.name)


def _previewed(label: str) -> w.Widget:
    return controls.TextField(label).add_class("kv-previewed")


def _sentence(error: ValueError) -> str:
    return str(getattr(error, "sentence", error))


def _form_of(board: loop.Board) -> Form:
    symbol = pgettext("a face of the cockroach die", "roach")
    form: Form = {
        die: " ".join(symbol if face == ROACH else str(face) for face in getattr(board, die))
        for die in DIE_NAMES
    }
    for colour in _COLOURS:
        path = getattr(board, colour)
        form |= {f"{colour} {side}": getattr(path, side) for side in _SIDES}
        form[f"{colour} safe"] = _blue_text(colour, path)
    return form


def _blue_text(colour: str, path: loop.Path) -> str:
    return ", ".join(blue_spaces(colour, path))


def _board_of(form: Form) -> loop.Board:
    dice = {die: _listed(form[die]) for die in DIE_NAMES}
    return loop.Board.from_dict(dice | {colour: _path_of(form, colour) for colour in _COLOURS})


def _path_of(form: Form, colour: str) -> dict[str, object]:
    sides = {side: form[f"{colour} {side}"] for side in _SIDES}
    joined = re.sub(r"\b([PYpy]) +(?=\d)", r"\1", form[f"{colour} safe"])
    return sides | {"safe": _listed(joined)}


def _listed(typed: str) -> list[int | str]:
    words = (word.rstrip(".") for word in re.findall(r"[^\s,;/+\[\]()\"'„“”]+", typed))
    return [
        int(word) if re.fullmatch(r"-?\d{1,9}", word) else word
        for word in words
        if word and word.lower() not in _FILLERS
    ]


def _facts(board: loop.Board) -> str:
    return _(
        "Both dice together move a beetle {steps} steps on average, and the symbol "
        "comes up with chance {chance}. Blue spaces are numbered by steps from the "
        "start, the loop included."
    ).format(steps=mean(loop.dice_totals(board)), chance=exactly(loop_dice.symbol_chance(board)))
