"""Takes a class's answers from a spreadsheet, and says how it read them.

It is on the projector before Reveal, so it shows headings and row numbers, and never an answer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import clipped, whole
from kakerlaviz._core.language import N_, _, ngettext, pgettext
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.kit.upload import Upload
from kakerlaviz.classroom._analysis.answers import Choices
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._screen.panel import Menu
from kakerlaviz.classroom._sheets.reader import Sheet, SheetChoices, SheetOptions, skipping
from kakerlaviz.classroom._sheets.table import role_label

_STYLE = (Path(__file__).parent / "sheet.css").read_text(encoding="utf-8")
_HELP = N_("CSV or xlsx, one row an answer.")
_ENCODINGS = {
    "cp1252": N_("Western (Windows)"),
    "mac_roman": N_("Western (Mac)"),
    "cp850": N_("Western (DOS)"),
    "cp1250": N_("Central European"),
    "cp1257": N_("Baltic"),
    "cp1254": N_("Turkish"),
    "cp1251": N_("Cyrillic"),
    "cp1253": N_("Greek"),
    "cp1255": N_("Hebrew"),
    "cp1256": N_("Arabic"),
    "cp932": N_("Japanese"),
    "cp949": N_("Korean"),
    "gbk": N_("Chinese"),
}
_KINDS = ".csv,.tsv,.txt,.xlsx,.zip"
_NAMES_LISTED = 50
_ROLE_MENUS = ("first", "second")

_Offer = tuple[Sequence[tuple[str, object]], object]
"""A menu's entries, and the value to select."""


class SheetForm(w.VBox):
    """`on_choices` hears each reading of the sheet, and may refuse it with a ValueError."""

    def __init__(
        self,
        screen: Screen,
        on_choices: Callable[[Choices], object],
        question: Callable[[], ClassQuestion],
    ) -> None:
        self._on_choices, self._question = on_choices, question
        labels = {
            "sheet": pgettext("of a workbook", "Sheet"),
            **dict.fromkeys(_ROLE_MENUS, ""),
            "name": pgettext("column", "Name"),
            "repeats": _("Repeats"),
            "encoding": _("Encoding"),
        }
        self._menus = {
            wish: Menu(screen, label, partial(self._choose, wish)) for wish, label in labels.items()
        }
        self._news = Html("kv-live")
        self._again = screen.button(_("Use these answers"), self._read)
        super().__init__(
            [
                Html("kv-hidden", value=f"<style>{_STYLE}</style>"),
                Upload(screen, _("Spreadsheet"), limits.SHEET_BYTES + 1, self._take, _KINDS),
                self._news,
                self._again,
                controls.row(*self._menus.values()),
            ],
            _dom_classes=["kv-stack", "kv-sheet"],
        )
        self.clear()

    def clear(self) -> None:
        self._file, self._wishes = ("", b""), SheetOptions()
        self._counting = ""  # the file whose answers were last taken
        self._news.value = text(_(_HELP), "faint")
        for control in (self._again, *self._menus.values()):
            controls.show(control, False)

    def _take(self, name: str, data: bytes) -> None:
        self._file, self._wishes = (name, data), SheetOptions()
        self._read()

    def _choose(self, wish: str) -> None:
        value: Any = self._menus[wish].value
        if wish == "sheet":  # its columns are others
            self._wishes = SheetOptions(sheet=value, encoding=self._wishes.encoding)
        elif wish in ("repeats", "encoding"):
            self._wishes = self._wishes._replace(**{wish: value})
        else:
            roles = dict(zip(_ROLE_MENUS, self._question().roles, strict=False))
            key = roles[wish].column if wish in roles else wish
            self._wishes = self._wishes._replace(columns={**self._wishes.columns, key: value})
        self._read()

    def _read(self) -> None:
        (name, data), wishes = self._file, self._wishes
        if not name:  # a press that was on its way when the form was cleared
            return
        sheet = choices = None
        try:
            sheet = Sheet(name, data, self._question(), wishes)
            choices = sheet.read(on_screen=True)
            self._on_choices(choices)
        except (ValueError, OSError) as error:
            kept = _("The answers taken earlier from {file} still count.")
            news = note(str(error), "wrong")
            self._news.value = news + text(self._counting and kept.format(file=self._counting))
            controls.show(self._again, choices is not None)
        else:
            self._counting, self._news.value = name, _account(name, choices)
            controls.show(self._again, False)
        self._file, self._wishes = (name, data), wishes  # `on_choices` may have cleared the form
        self._offer(sheet)

    def _offer(self, sheet: Sheet | None) -> None:
        offers = self._column_offers(sheet) if sheet and not sheet.rival_sheets else {}
        if sheet and len(sheet.sheets) > 1:
            sheets = [(title, title) for title in sheet.sheets]
            offers["sheet"] = sheets, sheet.table.grid.sheet
            if sheet.rival_sheets:
                offers["sheet"] = [(_("Choose…"), None), *sheets], None
        if sheet and sheet.repeats:
            ways = [(_("Count the last"), "last"), (_("Count each"), "all")]
            as_listed = [(_("As listed above"), "mixed")] if sheet.repeats == "mixed" else []
            offers["repeats"] = [*as_listed, *ways], sheet.repeats
        found = sheet.table.grid.encoding.lower() if sheet else ""
        if self._wishes.encoding or (not found.startswith(("utf", "ascii")) and found):
            encodings = [(_(label), code) for code, label in _ENCODINGS.items()]
            offers["encoding"] = [(_("Automatic"), ""), *encodings], self._wishes.encoding or ""
        for wish, menu in self._menus.items():
            menu.offer(*offers.get(wish, ((), None)))
            controls.show(menu, wish in offers)

    def _column_offers(self, sheet: Sheet) -> dict[str, _Offer]:
        def columns(index: int | None) -> list[tuple[str, object]]:
            return [(_label(sheet.table.label(at), len(at)), at) for at in sheet.offers(index)]

        offers: dict[str, _Offer] = {}
        for index, role in enumerate(sheet.table.roles):
            self._menus[_ROLE_MENUS[index]].description = role_label(role)
            blank = [] if sheet.places(index) else [(_("Choose…"), ())]
            offers[_ROLE_MENUS[index]] = [*blank, *columns(index)], sheet.places(index)
        return offers | {"name": ([(_("No names"), ()), *columns(None)], sheet.name_places)}


def _label(column: str, number: int) -> str:
    """On its own, "Hide: D" would look like somebody's answer."""
    return ngettext("column {column}", "columns {column}", number).format(column=column)


def _account(name: str, choices: SheetChoices) -> str:
    number = choices.students
    took = ngettext(
        "Took {number} answer from {file}.", "Took {number} answers from {file}.", number
    )
    news = note(took.format(number=whole(number), file=name), "right")
    news += "".join(note(words, "doubt") for words in choices.notes)
    named = [f"{row}: {clipped(who, 40)}" for row, who in choices.skipped.items() if who]
    if not named:
        return news + text(skipping(choices))
    # Folded, because the teacher may be keeping names off the projector.
    names = ", ".join(named if len(named) <= _NAMES_LISTED else [*named[:_NAMES_LISTED], "…"])
    summary = f"<summary>{escape(skipping(choices))}</summary>"
    return f"{news}<details>{summary}{text(names, 'faint')}</details>"
