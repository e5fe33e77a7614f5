"""What the room asks of an activity. Used as it is, it is the wait between activities."""

from __future__ import annotations

from random import Random

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._play.catalog import game_of
from kakerlaviz.classroom._analysis.question import AskedTurn, question_picture
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePage
from kakerlaviz.classroom._store import records as stored
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster
from kakerlaviz.duell._rules.model import Basic

BOT_SECONDS = 1.3  # long enough to see one move before the next


class Activity:
    def __init__(self, roster: Roster, journal: Journal, rng: Random) -> None:
        self._roster, self._journal, self._rng = roster, journal, rng

    @property
    def under_way(self) -> bool:
        """Whether starting something else would cut the students short."""
        return False

    def page(self, student: int) -> PhonePage:
        """A board, so that those who wait can see what they are about to play."""
        start = AskedTurn(Basic(), (0, 0, 0, 0), None)
        return PhonePage(_(words.WAITING), question_picture(start))

    def step(self, student: int) -> str:
        """Names the decision in front of a student, so that a late tap cannot land on the next."""
        return ""

    def press(self, student: int, pick: str) -> None:
        raise Refused(_(words.NOT_ON_OFFER))

    def advance(self, seconds: float) -> None:
        """Let time pass."""

    def forget(self, student: int) -> None:
        """The student was removed."""

    def place_of(self, student: int) -> stored.Record | None:
        """The record that would give back what `forget` is about to take."""
        return None

    def reopen(self) -> None:
        """The class comes back to this, without those who were removed in the meantime."""
        for student in self._roster.everyone.values():
            if student.removed:
                self.forget(student.number)

    def apply(self, record: stored.Record) -> None:
        raise ValueError(
            _("a record of kind {kind} does not belong here.").format(kind=repr(record.kind))
        )

    def _record(self, record: stored.Record) -> None:
        self.apply(record)
        self._journal.append(record)


def bot_named(rules: Rules, key: str) -> Bot:
    if bot := game_of(rules).bots_by_key.get(key):
        return bot
    raise ValueError(_("This game has no bot called {name}.").format(name=quoted(key)))
