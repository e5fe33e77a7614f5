"""A class, with no network and no clock. Whatever changes it is a record, so a replay resumes it.

The teacher's screen and the server run on different threads. Both hold `lock` while they use it.
"""

from __future__ import annotations

import hashlib
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._play.catalog import game_of, write_rules
from kakerlaviz._play.saved_games import read_rules
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._store import records as stored
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster, Student

_CODE_LETTERS = "CDFGHJKMNPRTVWXY34679"  # no look-alikes, and no vowels to spell words with
CODE_LENGTH, _LINK_LENGTH = 6, 18
_SECONDS_A_TAP = 0.7  # A simulated student takes so long on average.
_STAY_NAIVE = 0.55  # This share of them learns nothing from one more reveal.
_Switch = stored.Asking | stored.Challenge | stored.OpenTables | stored.End


def _new_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Room:
    def __init__(
        self, path: Path | None, rng: Random | None = None, *, read_only: bool = False
    ) -> None:
        self.lock, self.journal = threading.RLock(), Journal(path, read_only=read_only)
        self.roster, self.rng = Roster(), rng or SystemRandom()
        self.locked, self.port, self.title = False, 0, ""
        self.activity = Activity(self.roster, self.journal, self.rng)
        self.history, self._switches = [self.activity], 1
        self._by_secret: dict[str, Student] = {}
        self.resumed = self.journal.replay(self._apply)
        if not self.resumed:
            code, link_code = _new_code(CODE_LENGTH), _new_code(_LINK_LENGTH)
            self._record(stored.Header(code=code, link_code=link_code))

    @property
    def rounds(self) -> list[Round]:
        return [activity for activity in self.history if isinstance(activity, Round)]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The teacher's changes are made inside this, and are on the disk when this ends."""
        with self.lock:
            yield
            self.journal.sync()

    def close(self) -> None:
        with self.lock:
            self.journal.close()

    # What students do

    def find(self, secret: str) -> Student | None:
        return self._by_secret.get(_digest(secret))

    def join(self, name: str, secret: str) -> Student:
        """The phone brings its own secret, so joining twice gives the same seat."""
        if (known := self.find(secret)) and not known.removed:
            return known
        if self.locked:
            raise Refused(_(words.LOCKED))
        if len(self.roster.present) >= limits.STUDENTS:
            raise Refused(_(words.FULL).format(limit=limits.STUDENTS))
        number, name = max(self.roster.everyone, default=0) + 1, self.roster.free_name(name)
        if known:  # the same phone, so the earlier rounds are theirs
            self.rename(known.number, name)
            self._record(stored.Readmit(student=known.number))
            return known
        self._record(stored.Join(student=number, name=name, secret_sha256=_digest(secret)))
        return self.roster.everyone[number]

    def set_online(self, student: Student, online: bool) -> None:
        student.online = online
        game = isinstance(self.activity, Tables) and self.activity.game_of.get(student.number)
        self.roster.touch(game.seats if game else [student.number])

    def step(self, student: int) -> str:
        return f"{self._switches}:{self.activity.step(student)}"

    def press(self, student: int, step: str, pick: str) -> bool:
        """Return False for a tap on a page that has been overtaken."""
        if step != self.step(student):
            return False
        self.activity.press(student, pick)
        return True

    def join_simulated(self, students: int) -> None:
        for number in range(1, students + 1):
            student = self.join(_("Simulated {number}").format(number=number), secrets.token_hex())
            student.simulated = student.online = True

    def advance(self, seconds: float) -> None:
        """Let time pass for the bots and the simulated students."""
        self.activity.advance(seconds)
        for student in self.roster.present:
            ready = student.simulated and self.rng.random() < seconds / _SECONDS_A_TAP
            if ready and (picks := self._simulated_picks(student.number)):
                self.activity.press(student.number, self.rng.choice(picks))

    def _simulated_picks(self, student: int) -> list[str]:
        asked = self.activity
        if not (isinstance(asked, Round) and asked.awaits(student)):
            return asked.picks_of(student)
        seen = sum(other.revealed and other.question == asked.question for other in self.rounds)
        return [" ".join(["answer", *asked.question.made_up(1 - _STAY_NAIVE**seen, self.rng)])]

    # What the teacher does

    def ask(self, question: ClassQuestion) -> Round:
        self._record(stored.asking(question))
        return self.rounds[-1]

    def reveal(self, number: int) -> None:
        asked = self.rounds[number - 1]
        if not (asked.answers or asked.entered):
            raise ValueError(_("Nobody has answered yet."))
        self._record(stored.Reveal(round=number))

    def explain(self, number: int) -> None:
        if not self.rounds[number - 1].explained:
            self._record(stored.Explain(round=number))

    def correct(self, number: int, right: str | None) -> None:
        self._record(stored.Correct(round=number, right=right))

    def delete(self, number: int, deleted: bool = True) -> None:
        self._record(stored.Delete(round=number, deleted=deleted))

    def reopen(self, activity: Activity) -> None:
        """Go back to an earlier activity. A round takes answers again, until it is revealed."""
        self._record(stored.Reopen(activity=self.history.index(activity)))

    def challenge(self, rules: Rules, bot: Bot) -> None:
        self._record(stored.Challenge(rules=write_rules(rules), bot=game_of(rules).key_of(bot)))

    def open_tables(self, rules: Rules, bot: Bot) -> None:
        self._record(stored.OpenTables(rules=write_rules(rules), bot=game_of(rules).key_of(bot)))
        assert isinstance(self.activity, Tables)
        self.activity.seat_the_waiting()

    def end_activity(self) -> None:
        self._record(stored.End())

    def configure(self, *, locked: bool, hide_names: bool) -> None:
        self._record(stored.Settings(locked=locked, hide_names=hide_names))

    def rename(self, student: int, name: str) -> None:
        self._record(stored.Rename(student=student, name=self.roster.free_name(name, student)))

    def remove(self, student: int) -> Callable[[], None]:
        """Return the way to undo it, which gives back an open answer or a seat."""
        switches, place = self._switches, self.activity.place_of(student)
        self._record(stored.Remove(student=student))

        def undo() -> None:
            if self.roster.everyone[student].removed:
                self._record(stored.Readmit(student=student))
                if place and switches == self._switches:
                    self._record(place)

        return undo

    def entitle(self, title: str) -> None:
        if title != self.title:
            self._record(stored.Title(title=title))

    def remember_port(self, port: int) -> None:
        if port != self.port:
            self._record(stored.Port(port=port))

    # Records

    def _record(self, record: stored.Line) -> None:
        self._apply(record)
        self.journal.append(record)

    def _apply(self, record: stored.Line) -> None:
        roster = self.roster
        match record:
            case stored.Header():
                self.code, self.link_code = record.code, record.link_code
            case stored.Join():
                student = roster.everyone[record.student] = Student(record.student, record.name)
                self._by_secret[record.secret_sha256] = student
                roster.touch([student.number])
                return
            case stored.Port():
                self.port = record.port
            case stored.Title():
                self.title = record.title
            case stored.Settings():
                self.locked, roster.hide_names = record.locked, record.hide_names
            case stored.Rename():
                roster.everyone[record.student].name = record.name
            case stored.Remove():
                roster.everyone[record.student].removed = True
                self.activity.forget(record.student)
            case stored.Readmit():
                roster.everyone[record.student].removed = False
            case stored.Reveal():
                self.rounds[record.round - 1].reveal()
            case stored.Explain():
                self.rounds[record.round - 1].explained = True
            case stored.Correct():
                self._correct(self.rounds[record.round - 1].question, record.right)
            case stored.Delete():
                self.rounds[record.round - 1].deleted = record.deleted
            case stored.Reopen():
                self._switch_to(self.history[record.activity])
                self.activity.reopen()
            case _ if isinstance(record, _Switch):
                self.history.append(self._new_activity(record))
                self._switch_to(self.history[-1])
            case stored.Record():
                self.activity.apply(record)
                return
        if isinstance(record, stored.Settings | stored.Rename):
            roster.renamings += 1
        roster.touch()

    def _correct(self, wrong: ClassQuestion, right: str | None) -> None:
        if not isinstance(wrong, AskedPoll):
            raise LookupError("Only a poll has a right option.")
        for asked in self.rounds:
            if asked.question == wrong:  # Its reason was for the old option, so it goes.
                asked.question = AskedPoll(replace(wrong.poll, right=right, why=""))
                if asked.revealed:
                    asked.reveal()

    def _switch_to(self, activity: Activity) -> None:
        self.activity = activity
        self._switches += 1

    def _new_activity(self, record: _Switch) -> Activity:
        shared = self.roster, self.journal, self.rng
        if isinstance(record, stored.End):
            return Activity(*shared)
        if isinstance(record, stored.Asking):
            return Round(*shared, len(self.rounds) + 1, stored.question_in(record))
        rules = read_rules(record.rules)
        if (bot := game_of(rules).bots_by_key.get(record.bot)) is None:
            message = _("This game has no bot called {name}.")
            raise ValueError(message.format(name=quoted(record.bot)))
        return (Machine if isinstance(record, stored.Challenge) else Tables)(*shared, rules, bot)
