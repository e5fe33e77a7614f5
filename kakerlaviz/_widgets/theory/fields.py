"""A game's table as a grid of text fields."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._draw.scene import text_width
from kakerlaviz._widgets.kit.controls import mark
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.theory._game import Game, read_label
from kakerlaviz.theory._numbers import payoff_text
from kakerlaviz.theory._table_reader import read_payoff


class Key(NamedTuple):
    kind: Literal["player", "label", "payoff"]
    seat: int
    place: tuple[int, ...] = ()

    @property
    def partner(self) -> Key:
        return self._replace(seat=1 - self.seat)


def _texts(game: Game) -> dict[Key, str]:
    texts = {}
    for seat in (0, 1):
        texts[Key("player", seat)] = game.players[seat]
        texts |= {Key("label", seat, (n,)): name for n, name in enumerate(game.labels(seat))}
        for i, line in enumerate(game.payoffs):
            for j, cell in enumerate(line):
                texts[Key("payoff", seat, (i, j))] = payoff_text(cell[seat], rounded=False)
    return texts


class PayoffFields(w.GridBox):
    def __init__(self, screen: Screen, on_edit: Callable[[Key], object], longest: int) -> None:
        super().__init__(_dom_classes=["kv-payoffs", "kv-previewed"])
        self._screen, self._on_edit, self._longest = screen, on_edit, longest
        self._fields: dict[Key, w.Text] = {}
        self._cells: dict[tuple[int, int], w.HBox] = {}
        # Each is a widget of its own, and a large table has hundreds of fields.
        self._layout, self._style = w.Layout(), w.Text.style.klass()

    def fill(self, game: Game) -> None:
        texts = _texts(game)
        if texts.keys() != self._fields.keys():
            self._lay_out(texts, len(game.rows), len(game.columns))
        for key, words in texts.items():
            self._write(key, words)

    def read(self, old: Game, edited: Key, total: Fraction | None) -> Game:
        """`old`, with the fields that differ from it. Given a `total`, each cell keeps that sum."""
        texts = _texts(old)
        cells = [[list(cell) for cell in line] for line in old.payoffs]
        players, labels = list(old.players), [list(old.rows), list(old.columns)]
        if total is not None and edited.kind == "payoff":
            self._write(edited.partner, texts[edited.partner])
        faults = []
        for key, field in self._fields.items():
            try:
                if field.value == texts[key]:
                    pass  # a number given in code may be longer than one may type
                elif key.kind == "payoff":
                    cell = cells[key.place[0]][key.place[1]]
                    cell[key.seat] = read_payoff(field.value)
                    if total is not None and sum(cell) != total:
                        cell[1 - key.seat] = rest = total - cell[key.seat]
                        self._write(key.partner, payoff_text(rest, rounded=False))
                elif key.kind == "label":
                    labels[key.seat][key.place[0]] = read_label(field.value, self._longest)
                else:
                    players[key.seat] = read_label(field.value, self._longest)
                mark(field, "kv-faulty", False)
            except ValueError as fault:
                mark(field, "kv-faulty", True)
                faults.append(fault)
        if faults:
            raise faults[0]
        named = old.named_players or tuple(players) != old.players
        return Game(cells, labels[0], labels[1], players=players if named else None)

    def fit(self, game: Game) -> None:
        """Columns wide enough for their text. A wide table scrolls, so that no digit is hidden."""

        def ems(words: Iterable[str]) -> float:
            return min(max(text_width(word, 1) for word in words), 12) + 0.6

        payoffs = ems(words for key, words in _texts(game).items() if key.kind == "payoff")
        first, rest = ems((game.players[0], *game.rows)), max(2 * payoffs + 1, ems(game.columns))
        self.layout.grid_template_columns = (
            f"minmax({first:.1f}em, 9em) repeat({len(game.columns)}, minmax({rest:.1f}em, 11em))"
        )

    def mark_best_replies(self, game: Game) -> None:
        best = game.best_replies()
        for (i, j), cell in self._cells.items():
            mark(cell, "kv-both-best", all(best[i][j]))
            for seat, field in enumerate(cell.children):
                mark(field, "kv-best", best[i][j][seat])

    def _write(self, key: Key, words: str) -> None:
        with self._screen.unwatched():
            self._fields[key].value = words
        mark(self._fields[key], "kv-faulty", False)

    def _lay_out(self, texts: dict[Key, str], height: int, width: int) -> None:
        """Fields that stay are kept, and with them the focus."""
        old = {*self._fields.values(), *self._cells.values()}
        fields = {key: self._fields.get(key) or self._new_field(key, texts[key]) for key in texts}
        cells = {
            (i, j): self._cells.get((i, j))
            or w.HBox([fields[Key("payoff", seat, (i, j))] for seat in (0, 1)], layout=self._layout)
            for i in range(height)
            for j in range(width)
        }
        parts = [fields[Key("player", 1)], fields[Key("player", 0)]]
        parts += (fields[Key("label", 1, (j,))] for j in range(width))
        for i in range(height):
            parts += (fields[Key("label", 0, (i,))], *(cells[i, j] for j in range(width)))
        self._fields, self._cells, self.children = fields, cells, parts
        for widget in old - {*fields.values(), *cells.values()}:
            widget.close()

    def _new_field(self, key: Key, words: str) -> w.Text:
        names = {
            "player": (_("Row player"), _("Column player")),
            "label": (_("Row {0}"), _("Column {0}")),
            "payoff": (
                _("Row player's payoff in row {0}, column {1}"),
                _("Column player's payoff in row {0}, column {1}"),
            ),
        }
        field = w.Text(
            words,
            description=names[key.kind][key.seat].format(*(n + 1 for n in key.place)),
            continuous_update=False,
            layout=self._layout,
            style=self._style,
            _dom_classes=["kv-unlabelled", f"kv-{key.kind}-field", f"kv-of-{key.seat}"],
        )
        self._screen.watch(lambda: self._on_edit(key), field)
        return field
