"""`kv.edit_board`: describe your own Kakerlaloop box, see it drawn, and save it."""

from __future__ import annotations

import re
from pathlib import Path

import ipywidgets as w

from kakerlaviz import loop
from kakerlaviz._core.language import _
from kakerlaviz._core.phrases import exactly
from kakerlaviz._draw.scene import Scene
from kakerlaviz._match import Match
from kakerlaviz._widgets import parts
from kakerlaviz._widgets.board import Board
from kakerlaviz._widgets.file_form import FileForm
from kakerlaviz._widgets.parts import Html, note, text
from kakerlaviz._widgets.screen import Screen
from kakerlaviz.loop import _dice
from kakerlaviz.loop._board import MAX_SIDE
from kakerlaviz.loop._odds import mean
from kakerlaviz.loop._track import PINK, YELLOW


class BoardEditor(Screen):
    def __init__(self, board: loop.Board) -> None:
        super().__init__(_("Board editor"))
        self._valid, self._problem, self._filling = board, "", False
        self._dice = {
            "points_die": _previewed(_("Points die")),
            "cockroach_die": _previewed(_("Cockroach die")),
        }
        self._paths = {PINK: _path_fields(_("Pink")), YELLOW: _path_fields(_("Yellow"))}
        fields = [
            *self._dice.values(),
            *(f for path in self._paths.values() for f in path.values()),
        ]
        self._watch(self._read_fields, *fields)
        self._board, self._news = Board(self, lambda _: None), Html("kv-live", "kv-two-lines")
        form = parts.stack(
            *fields,
            FileForm(self, "my-box.toml", self._save, self._load),
            classes=["kv-panel", "kv-scroll", "kv-form"],
        )
        title = Html(value=text(_("Describe your own Kakerlaloop box"), "title"))
        self._lay_out(parts.columns([title, self._board.widget, self._news], form, "kv-wide"))
        self._fill(board)

    @property
    def board(self) -> loop.Board:
        """The board in the preview: the last valid one that the form described."""
        return self._valid

    def _fill(self, board: loop.Board) -> None:
        values, self._filling = board._to_dict(), True
        for name, field in self._dice.items():
            field.value = " ".join(map(str, values[name]))
        for colour, path in self._paths.items():
            for name, field in path.items():
                value = values[colour][name]
                field.value = " ".join(map(str, value)) if isinstance(value, list) else value
        self._filling = False
        self._read_fields()

    def _read_fields(self) -> None:
        if self._filling:
            return
        values = {name: _listed(field.value) for name, field in self._dice.items()}
        paths = {
            colour: {name: f.value for name, f in path.items()}
            | {"safe": _listed(path["safe"].value)}
            for colour, path in self._paths.items()
        }
        try:
            self._valid, self._problem = loop.Board._from_dict({**values, **paths}), ""
        except ValueError as error:
            self._problem = str(error)
        scene = Match(loop.Intro(board=self._valid))._scene(None)
        self._board.show(lambda _: scene)
        self._news.value = note(self._problem, "wrong") or text(_facts(self._valid), "faint")

    def _save(self, path: Path) -> str:
        if self._problem:
            raise ValueError(_("Not saved. {problem}").format(problem=self._problem))
        self._valid.save(path)
        return _("Saved. Use it with loop.Board.load({file}).").format(file=repr(str(path)))

    def _load(self, path: Path) -> str:
        self._fill(loop.Board.load(path))
        return _("Loaded {file}.").format(file=path.name)

    def _still(self) -> Scene:
        return self._board.still()


def _previewed(label: str) -> w.Widget:
    return parts.Field(label).add_class("kv-previewed")


def _path_fields(colour: str) -> dict[str, w.Widget]:
    return {
        "before_loop": w.IntSlider(
            1, 1, MAX_SIDE, description=_("{colour}, before the loop").format(colour=colour)
        ),
        "after_loop": w.IntSlider(
            1, 1, MAX_SIDE, description=_("{colour}, after the loop").format(colour=colour)
        ),
        "safe": _previewed(_("{colour}'s blue spaces").format(colour=colour)),
    }


def _listed(typed: str) -> list[int | str]:
    words = re.findall(r"[^\s,;\[\]\"']+", typed)
    return [int(word) if re.fullmatch(r"-?\d{1,9}", word) else word for word in words]


def _facts(board: loop.Board) -> str:
    return _(
        "Exactly: both dice move a beetle {steps} steps on average, and the symbol "
        "comes up with chance {chance}. Blue spaces are numbered by steps from the "
        "start, the loop included."
    ).format(steps=mean(loop.dice_totals(board)), chance=exactly(_dice.symbol_chance(board)))
