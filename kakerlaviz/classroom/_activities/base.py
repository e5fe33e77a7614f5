"""What the room asks of an activity, and how the activities with whole games show a seat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Any

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Turn
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play.catalog import game_of, house_note
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import offered
from kakerlaviz.classroom._analysis.answers import BLANK
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage, PhonePicture, picture
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster
from kakerlaviz.duell._rules.model import Basic

BOT_SECONDS = 1.3  # long enough to see one move before the next


@dataclass(eq=False)
class Activity:
    """Used as it is, this is the wait between activities."""

    _roster: Roster
    journal: Journal
    _rng: Random

    @property
    def under_way(self) -> bool:
        """Whether starting something else would cut the students short."""
        return False

    def page(self, student: int) -> PhonePage:
        """Those who wait see the board that they are about to play on."""
        page = AskedTurn(Basic(), (0, 0, 0, 0), None).page(BLANK)
        return page._replace(prompt=_("You are in. Watch the teacher's screen."))

    def step(self, student: int) -> str:
        """Name the decision in front of a student, so that a late tap cannot land on the next."""
        return ""

    def press(self, student: int, pick: str) -> None:
        raise Refused(_(words.NOT_ON_OFFER))

    def picks_of(self, student: int) -> list[str]:
        """Return what a simulated student may press in a whole game."""
        return []

    def advance(self, seconds: float) -> None:
        """Let time pass."""

    def forget(self, student: int) -> None:
        """The student was removed."""

    def way_back(self, student: int) -> Callable[[], None]:
        """Return a call that would give back what `forget` is about to take."""
        return lambda: None

    def reopen(self) -> None:
        """The class comes back to this, without those who were removed in the meantime."""
        for student in self._roster.everyone.values():
            if student.removed:
                self.forget(student.number)


def board_picture(view: Any, display: DisplayState) -> PhonePicture:
    game = game_of(view.rules)
    return picture(game.picture.draw(view, display), game.words.position(view, display.names))


def seat_page(
    view: Any,
    turn: Turn | None,
    names: Sequence[str],
    chosen: frozenset[str],
    board: PhonePicture | None = None,
) -> PhonePage:
    """Only the seat's `view` comes in, and its `turn` if it may move. `board` is already drawn."""
    game = game_of(view.rules)
    picks, label = offered(turn) if turn else [], game.words.label
    if view.winners:
        prompt = game.words.ending(view, names)
    elif turn:
        prompt = for_a_finger(game.words.prompt(view, turn, names, chosen))
    else:
        prompt = game.words.waiting(view, game.engine.turns(view)[0], names)
    places = (turn and game.phone_buttons(view)) or picks  # No button may move under a thumb.
    groups = tuple(
        KeyGroup("", tuple(Key(label(view, p), p if p in picks else None, p in chosen) for p in g))
        for _kind, g in groupby(places, key=lambda pick: pick.split()[0])
    )
    board = board or board_picture(view, DisplayState(names, frozenset(picks), chosen))
    return PhonePage(prompt, board, groups, (note,) if (note := house_note(view.rules)) else ())


def for_a_finger(prompt: str) -> str:
    """Say "tap" for "click", and leave the name before the colon as it is."""
    name, colon, rest = prompt.rpartition(": ")
    click, tap = _("click"), _("tap")
    return name + colon + rest.replace(click, tap).replace(click.title(), tap.title())


def latest(match: Match, names: Sequence[str]) -> tuple[str, ...]:
    """Tell what the last two moves did, the newest first. Events are never secret."""
    told = [e for e in match.entries[-20:] if match.game.is_news(e.move, e.state)]
    return tuple(match.game.words.caption(entry.events, names) for entry in told[:-3:-1])
