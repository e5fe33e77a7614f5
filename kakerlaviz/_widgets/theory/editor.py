"""The one form for a game's table: choose a classic, type into its cells, or paste a table."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import count
from pathlib import Path

import ipywidgets as w

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit.controls import Html, grown, mark, note, row, show, stack, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.theory.fields import Key, PayoffFields
from kakerlaviz.theory._classics import classics, translated
from kakerlaviz.theory._game import LONGEST_LABEL, Game
from kakerlaviz.theory._numbers import payoff_text
from kakerlaviz.theory._picture import key_to_shading
from kakerlaviz.theory._table_reader import MOST_CHOICES, Ambiguous, check_choices, read_table

_STYLE = Path(__file__).with_name("game.css").read_text(encoding="utf-8")
_OWN, _UNDOS = "own", 100


class GameEditor(w.VBox):
    """`on_change` runs after each change by a person, even a faulty one.

    `most` limits a player's choices, and `longest` their labels. `marked` shows the best replies.
    """

    def __init__(
        self,
        screen: Screen,
        game: Game | None,
        on_change: Callable[[], object],
        *,
        most: int = MOST_CHOICES,
        longest: int = LONGEST_LABEL,
        marked: bool = True,
    ) -> None:
        self._screen, self._on_change, self._marked = screen, on_change, marked
        self._most, self._longest = most, longest
        self._classics = classics()
        self._earlier: list[Game] = []
        self.own_game: Game | None = None
        self._fault = ""

        self._menu = w.Dropdown(description=_("Game"))
        self._story, self._news = Html(), Html("kv-live")
        self._grid = PayoffFields(screen, self._edit, longest)
        self._tied = w.Checkbox(indent=False)
        self._undo = screen.button(_("Undo"), self._take_back, "kv-repeat")
        self._paste_button = screen.button(_("Paste a table"), self._toggle_paste)
        self._sizes = {
            (seat, more): screen.button(label, partial(self._resize, seat, more))
            for seat, labels in enumerate(
                ((_("+ Row"), _("− Row")), (_("+ Column"), _("− Column")))
            )
            for more, label in zip((True, False), labels, strict=True)
        }
        self._pasted = w.Textarea(
            description=_("Table of payoffs"),
            placeholder=_("Share  Grab\nShare  (3; 3)  (0; 5)\nGrab  (5; 0)  (1; 1)"),
            rows=4,
            _dom_classes=["kv-unlabelled"],
        )
        self._readings = row(
            screen.button(_("Two payoffs"), partial(self._read_pasted, pairs=True)),
            screen.button(_("One number"), partial(self._read_pasted, pairs=False)),
        )
        advice = _(
            "Paste from a spreadsheet, or type a line for each row. A cell holds two payoffs, the "
            "row player's first, or one number in a zero-sum game. Labels are optional."
        )
        self._paste_box = stack(Html(value=text(advice, "faint")), self._pasted)
        self._pasting = False
        show(self._paste_box, False)
        screen.watch(self._choose, self._menu)
        screen.watch(self._read_pasted, self._pasted)
        parts = [
            Html("kv-hidden", value=f"<style>{_STYLE}</style>"),
            row(grown(self._menu), self._paste_button, self._undo),
            self._story,
            self._paste_box,
            self._grid,
            self._news,
            self._readings,
            row(*self._sizes.values(), self._tied),
        ]
        super().__init__(parts, _dom_classes=["kv-stack", "kv-editor"])
        self.load(game or self._classics["prisoner's dilemma"][0])

    @property
    def game(self) -> Game:
        """What the form shows. While something in it is faulty, a ValueError names the cause."""
        if self._fault:
            raise ValueError(self._fault)
        return self.last_good

    @property
    def classic(self) -> str | None:
        """The name of `last_good`, if that is a classic."""
        return next(
            (k for k, (game, _story) in self._classics.items() if game == self.last_good), None
        )

    def load(self, game: Game) -> None:
        game = translated(game)
        check_choices(game, self._most, self._longest)
        self.last_good = game
        self._tied.value = game.constant_sum is not None
        self._fill()

    def _change_to(self, game: Game) -> None:
        check_choices(game, self._most, self._longest)
        self._remember(game)
        self.load(game)
        self._on_change()

    def _remember(self, game: Game) -> None:
        if game != self.last_good:
            self._earlier = [*self._earlier[-_UNDOS:], self.last_good]

    def _take_back(self) -> None:
        self.load(self.last_good if self._fault else self._earlier.pop())
        self._on_change()

    def _choose(self) -> None:
        own = self._menu.value == _OWN and self.own_game
        self._change_to(own or self._classics[self._menu.value][0])

    def _toggle_paste(self) -> None:
        self._pasting = not self._pasting
        show(self._paste_box, self._pasting)
        mark(self._paste_button, "kv-chosen", self._pasting)
        self._fill()
        self._on_change()

    def _read_pasted(self, pairs: bool | None = None) -> None:
        try:
            typed = self._pasted.value
            self._change_to(
                read_table(typed, pairs=pairs, most=self._most) if typed.strip() else self.last_good
            )
        except ValueError as fault:
            self._say(str(fault), ask=isinstance(fault, Ambiguous))
            self._on_change()

    def _resize(self, seat: int, more: bool) -> None:
        game = self.last_good
        labels = [list(game.rows), list(game.columns)]
        if more:
            names = (_("Choice {number}").format(number=n) for n in count(len(labels[seat]) + 1))
            labels[seat].append(next(name for name in names if name not in labels[seat]))
        else:
            labels[seat].pop()
        blank = Fraction(0), (self._tied.value and game.constant_sum) or Fraction(0)
        old = {(i, j): cell for i, line in enumerate(game.payoffs) for j, cell in enumerate(line)}
        cells = [
            [old.get((i, j), blank) for j in range(len(labels[1]))] for i in range(len(labels[0]))
        ]
        try:
            resized = Game(cells, labels[0], labels[1], players=game.named_players)
            self._change_to(self._titled(resized))
        except ValueError as fault:
            self._news.value = note(str(fault), "wrong")

    def _titled(self, game: Game) -> Game:
        """Give an edited game its title. A classic with other payoffs is that classic no more."""
        known = (classic for classic, _story in self._classics.values())
        same = next((classic for classic in known if Game(classic, title="") == game), None)
        return same or Game(game, title="" if self.classic else self.last_good.title)

    def _edit(self, edited: Key) -> None:
        """The fields keep their text as it was typed."""
        total = self.last_good.constant_sum if self._tied.value else None
        try:
            game = self._titled(self._grid.read(self.last_good, edited, total))
            check_choices(game, self._most, self._longest)
        except ValueError as fault:
            self._say(str(fault))
        else:
            self._remember(game)
            self.last_good = game
            self._describe()
        self._on_change()

    def _fill(self) -> None:
        self._grid.fill(self.last_good)
        self._describe()

    def _describe(self) -> None:
        """Bring everything but the fields' text into line with the last good game."""
        game, classic = self.last_good, self.classic
        self.own_game = self.own_game if classic else game
        options = [(known.title, key) for key, (known, _story) in self._classics.items()]
        options += [(self.own_game.title or _("Your own table"), _OWN)] if self.own_game else []
        with self._screen.unwatched():
            if list(self._menu.options) != options:
                self._menu.options = options
            self._menu.value = classic or _OWN
        order = _("Each cell has the row player's payoff first.")
        self._story.value = text(self._classics[classic][1] if classic else order, "faint")
        show(self._tied, game.constant_sum is not None)
        if game.constant_sum is not None:
            total = payoff_text(game.constant_sum)
            self._tied.description = _("Keep each cell's sum at {total}").format(total=total)
        for (seat, more), button in self._sizes.items():
            size = len(game.labels(seat))
            button.disabled = size >= self._most if more else size <= 2
        self._grid.fit(game)
        if self._marked:
            self._grid.mark_best_replies(game)
        self._say("")

    def _say(self, fault: str, *, ask: bool = False) -> None:
        self._fault = fault
        key = " ".join(key_to_shading()) if self._marked else ""
        self._news.value = note(fault, "plain" if ask else "wrong") or text(key, "faint")
        show(self._readings, ask)
        self._undo.disabled = not (fault or self._earlier)
