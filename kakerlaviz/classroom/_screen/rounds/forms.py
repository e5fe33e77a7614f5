"""Setting up each kind of question, and showing it while the class answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import clipped, whole
from kakerlaviz._core.language import N_, _, pgettext
from kakerlaviz._draw.scene import Target
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play.catalog import house_note
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import Html, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.theory.editor import GameEditor
from kakerlaviz.classroom._activities.flipping import FlipRound
from kakerlaviz.classroom._analysis.answers import Choices
from kakerlaviz.classroom._analysis.flips import Flips
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll, Poll
from kakerlaviz.classroom._analysis.question import OPENING_QUESTION, AskedTurn
from kakerlaviz.classroom._analysis.roles import LETTERS, ClassQuestion, Role
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._screen.games_panel import HouseRules
from kakerlaviz.classroom._screen.panel import Menu
from kakerlaviz.classroom._screen.rounds.bets import bets
from kakerlaviz.classroom._screen.rounds.charts import payoff_table, room_piles, running_share
from kakerlaviz.duell import Basic, Queen
from kakerlaviz.duell._rules.standard import ROWS
from kakerlaviz.duell._view import layout

OPENING = AskedTurn(Basic(), OPENING_QUESTION, None)


class Form(w.VBox):
    """Its sentences are untranslated. `asked` has the round's {number}."""

    children: tuple[w.Widget, ...]
    label = set_up = how = ""
    asked = N_("Round {number}: what do you choose?")
    counted, answered = N_("Show of hands"), N_("have answered on their phones")
    wordy = True
    """Whether it needs more width than a board."""

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(_dom_classes=["kv-stack"])
        self._screen, self._on_change = screen, on_change

    def question(self) -> ClassQuestion:
        """A ValueError says what is still wrong with it."""
        raise NotImplementedError

    def forget_secrets(self) -> None:
        """The question was asked. What nobody can see must not pass on to the next."""

    def headings(self, role: Role) -> Sequence[str]:
        """Return what stands above the boxes for counts."""
        return role.options

    def show(self, asked: Any) -> None:
        """`asked` is the open round's question, if there is one."""
        raise NotImplementedError

    def progress(self, asked: Any) -> str:
        """Return as much as the room may see of the answers to the open round."""
        total = Choices(sum(asked.entered.values(), ())).students + len(asked.answers)
        revealed = _("Answers to be revealed: {students}.").format(students=whole(total))
        return text(revealed, "attendance")


class TurnForm(Form):
    label = N_("Duell turn")
    set_up = N_("Set up a turn, then ask the class.")
    asked = N_("Round {number}: where do you hide the red, and in which order do you flip?")
    how = N_("Choose a square to move its cockroach there.")
    wordy = False

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(screen, on_change)
        steps = range(1 - OPENING.rules.reach, OPENING.rules.reach)
        self._places = {
            row: w.Dropdown(options=steps, value=place, description=row)
            for row, place in zip(ROWS, OPENING.roaches, strict=True)
        }
        queens = [(pgettext("queen", "none"), "none"), *zip(ROWS, ROWS, strict=True)]
        self._queen = w.Dropdown(options=queens, description=_("Queen"))
        fields, label = (*self._places.values(), self._queen), text(_("Steps to guesser"), "faint")
        self._menus = controls.row(Html(value=label), *fields, classes=["kv-places"])
        self._board = BoardView(screen, self._place)
        self.children = self._board.widget, self._menus
        screen.watch(on_change, *fields)

    def question(self) -> AskedTurn:
        roaches = tuple(field.value for field in self._places.values())
        queen = self._queen.value if self._queen.value in ROWS else None
        return AskedTurn(Queen() if queen else Basic(), roaches, queen)

    def _place(self, pick: str) -> None:
        row, steps = pick.split()
        self._places[row].value = int(steps)

    def show(self, asked: AskedTurn | None) -> None:
        reach = OPENING.rules.reach
        size = layout.square_width(reach), layout.ROW_HEIGHT
        squares = tuple(
            Target(f"{row} {steps}", layout.square_x(steps, reach), layout.row_y(row), *size)
            for row, field in self._places.items()
            for steps in field.options
        )
        scene = asked.scene() if asked else self.question().scene()._replace(targets=squares)
        self._board.show(lambda _: scene)
        controls.show(self._menus, not asked)


class GameForm(Form):
    label = N_("Game")
    set_up = N_("Choose a classic, or type or paste a table.")
    how = N_("Each student plays against all the others, in both roles.")

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(screen, on_change)
        most, longest = limits.GAME_CHOICES, limits.LABEL_LENGTH
        self._editor = GameEditor(screen, None, on_change, most=most, longest=longest, marked=False)
        self._table = Html()
        self.children = self._editor, self._table

    def question(self) -> AskedGame:
        return AskedGame(self._editor.game)

    def show(self, asked: AskedGame | None) -> None:
        controls.show(self._editor, not asked)
        self._table.value = (
            text(asked.game.title, "headline") + payoff_table(asked) if asked else ""
        )


class PollForm(Form):
    label = N_("Poll")
    set_up = N_("Choose one of the course's bets, or type a question.")
    how = N_("The right option stays hidden until you show it, so the class can vote twice.")

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(screen, on_change)
        self._bets = bets()
        self._group = Menu(screen, pgettext("source of a poll", "From"), self._turn_group)
        self._bet = Menu(screen, _("Bet"), on_change).add_class("kv-bet")
        groups = dict.fromkeys(bet.group for bet in self._bets.values())
        self._group.offer([*((group, group) for group in groups), (_("My own question"), "")])
        self._text = controls.TextField(_("I ask"))
        self._options = w.Textarea(
            description=_("Options"), rows=limits.POLL_OPTIONS, continuous_update=False
        )
        self._options.placeholder = _("One on each line")
        self._right = w.Password(description=_("Right one"), continuous_update=False)
        self._right.placeholder = _("Its letter, if there is one: A for the first")
        self._own = controls.stack(self._text, self._options, self._right, classes=["kv-own"])
        self._menus, self._preview = controls.row(self._group, self._bet), Html()
        self.children = self._menus, self._own, self._preview
        screen.watch(on_change, self._text, self._options, self._right)
        self._list_bets()

    def _list_bets(self) -> None:
        listed = ((key, bet) for key, bet in self._bets.items() if bet.group == self._group.value)
        self._bet.offer([(clipped(bet.label, 70), key) for key, bet in listed])

    def _turn_group(self) -> None:
        self._list_bets()
        self._on_change()

    def question(self) -> AskedPoll:
        return AskedPoll(self._bets[self._bet.value].poll() if self._bet.value else self._typed())

    def _typed(self) -> Poll:
        if not self._text.value.strip():
            raise ValueError(_("Type the question first."))
        poll = Poll(self._text.value, _options_in(self._options.value))
        by_letter = dict(zip(LETTERS, poll.options, strict=False))
        right = self._right.value.strip(" .)").upper()
        if right and right not in by_letter:
            message = _("Give the right option's letter, from A to {last}, or leave it empty.")
            raise ValueError(message.format(last=max(by_letter)))
        return Poll(poll.question, poll.options, by_letter.get(right))

    def headings(self, role: Role) -> Sequence[str]:
        return LETTERS[: len(role.options)]

    def forget_secrets(self) -> None:
        if not self._bet.value:
            with self._screen.unwatched():
                self._right.value = ""

    def show(self, asked: AskedPoll | None) -> None:
        bet = self._bets.get(self._bet.value)
        if asked and not (bet and bet.question == asked.name):
            bet = next((bet for bet in self._bets.values() if bet.question == asked.name), None)
        controls.show(self._menus, not asked)
        controls.show(self._bet, bool(bet))
        controls.show(self._own, not (asked or bet))
        if not (asked or bet):
            self._preview.value = ""
            return
        poll = (asked or self.question()).poll
        options = "".join(f"<li>{escape(option)}</li>" for option in poll.options)
        board = to_svg(bet.scene(), _("The board")) if bet and bet.scene else ""
        letters = len(poll.question) + sum(max(40, len(option)) for option in poll.options)
        size = min(2, (1150 / (letters + (280 if board else 0) + (0 if asked else 100))) ** 0.5)
        self._preview.value = (
            f'<div class="kv-poll" style="font-size:{size:.2f}em">{text(poll.question)}'
            f'<div>{board}<ol type="A">{options}</ol></div></div>'
        )


def _options_in(typed: str) -> list[str]:
    """A list's own bullets or letters are dropped, if every line has one."""
    lines = [line.strip() for line in re.split(r"[\r\n\t]", typed) if line.strip()]
    bare = [re.sub(r"^(?:[-*•]|\(?[A-Ha-h1-8][.)])\s+", "", line) for line in lines]
    return bare if all(map(str.__ne__, bare, lines)) else lines


class FlipsForm(Form):
    label = N_("Flips")
    set_up = N_("How many greens does a turn find? Let the room try.")
    asked = N_("Round {number}: flip tiles until the red, turn after turn!")
    how = N_("Each finished turn drops a token on its pile. Reveal adds the exact chances.")
    counted, answered = N_("Greens"), N_("have finished a turn")
    wordy = False

    def __init__(self, screen: Screen, on_change: Callable[[], object]) -> None:
        super().__init__(screen, on_change)
        self._menus, self._piles = HouseRules(screen, Basic(), on_change, but="reach"), Html()
        self.children = self._menus, self._piles

    def question(self) -> Flips:
        return Flips(self._menus.rules.rows, self._menus.rules.reds)

    def show(self, asked: Flips | None) -> None:
        controls.show(self._menus, not asked)
        if not asked:
            self._piles.value = room_piles([0] * len(self.question().chances))

    def progress(self, asked: FlipRound) -> str:
        self._piles.value = room_piles(asked.counts())
        return running_share(asked) + text(house_note(asked.question.rules), "house")


FORMS: dict[type, type[Form]] = {
    AskedTurn: TurnForm,
    AskedGame: GameForm,
    AskedPoll: PollForm,
    Flips: FlipsForm,
}
