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
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._play.catalog import game_of, write_rules
from kakerlaviz._play.saved_games import read_rules
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.flipping import FlipRound
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._analysis.flips import Flips
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll, Poll
from kakerlaviz.classroom._analysis.question import read_question
from kakerlaviz.classroom._analysis.roles import ClassQuestion
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._store.journal import Header, Journal
from kakerlaviz.classroom._store.records import Number, recorded, replay
from kakerlaviz.classroom._store.roster import Refused, Roster, Student
from kakerlaviz.theory._game import from_plain

_CODE_LETTERS = "CDFGHJKMNPRTVWXY34679"  # no look-alikes, and no vowels to spell words with
CODE_LENGTH, _LINK_LENGTH = 6, 18
_SECONDS_A_TAP = 0.7  # A simulated student takes so long on average.
_STAY_NAIVE = 0.55  # This share of them learns nothing from one more reveal.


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
        self._shared = self.roster, self.journal, self.rng
        self.activity = Activity(*self._shared)
        self.history, self._switches = [self.activity], 1
        self._by_secret: dict[str, Student] = {}
        try:
            header = self.journal.replay(lambda record: replay(record, (self.activity, self)))
        except ValueError:
            self.journal.close()
            raise
        self.resumed = bool(header)
        if not header:
            header = Header(code=_new_code(CODE_LENGTH), link_code=_new_code(_LINK_LENGTH))
            self.journal.append(**header.model_dump())
        self.code, self.link_code = header.code, header.link_code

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
            self._readmit(known.number)
            return known
        self._join(number, name, _digest(secret))
        return self.roster.everyone[number]

    @recorded("join")
    def _join(self, student: int, name: str, secret_sha256: str) -> None:
        self.roster.everyone[student] = self._by_secret[secret_sha256] = Student(student, name)
        self.roster.touch([student])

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
        if not (isinstance(asked, Round) and asked.question.one_each and asked.awaits(student)):
            return asked.picks_of(student)
        seen = sum(other.revealed and other.question == asked.question for other in self.rounds)
        return [" ".join(["answer", *asked.question.made_up(1 - _STAY_NAIVE**seen, self.rng)])]

    # The teacher's rounds

    def ask(self, question: ClassQuestion) -> Round:
        replay(question.record(), [self])
        self.journal.append(**question.record())
        return self.rounds[-1]

    @recorded("ask")
    def _ask_turn(self, rules: dict[str, Any], roaches: list[int], queen: str | None) -> None:
        self._begin_round(read_question(read_rules(rules), roaches, queen))

    @recorded("game")
    def _ask_game(self, table: dict[str, Any]) -> None:
        self._begin_round(AskedGame(from_plain(table)))

    @recorded("poll")
    def _ask_poll(self, question: str, options: list[str], right: str | None, why: str) -> None:
        self._begin_round(AskedPoll(Poll(question, options, right, why=why)))

    @recorded("flips")
    def _ask_flips(self, rows: int, reds: int) -> None:
        self._begin_round(Flips(rows, reds), FlipRound)

    def _begin_round(self, question: ClassQuestion, kind: type[Round] = Round) -> None:
        self._switch_to(kind(*self._shared, len(self.rounds) + 1, question))

    @recorded("reveal")
    def reveal(self, round: Number) -> None:
        self.rounds[round - 1].reveal()
        self.roster.touch()

    @recorded("explain")
    def explain(self, round: Number) -> None:
        self.rounds[round - 1].explained = True
        self.roster.touch()

    @recorded("correct")
    def correct(self, round: Number, right: str | None) -> None:
        """Give a poll another right option, in this round and in those that repeat it."""
        wrong = self.rounds[round - 1].question
        if not isinstance(wrong, AskedPoll):
            raise LookupError("Only a poll has a right option.")
        for asked in self.rounds:
            if asked.question == wrong:  # Its reason was for the old option, so it goes.
                asked.question = AskedPoll(replace(wrong.poll, right=right, why=""))
                if asked.revealed:
                    asked.reveal()
        self.roster.touch()

    @recorded("delete")
    def delete(self, round: Number, deleted: bool) -> None:
        """A deleted round keeps its number and its answers, so that it can be restored."""
        self.rounds[round - 1].deleted = deleted
        self.roster.touch()

    # The teacher's other activities

    def challenge(self, rules: Rules, bot: Bot) -> None:
        self._challenge(write_rules(rules), game_of(rules).key_of(bot))

    @recorded("machine")
    def _challenge(self, rules: dict[str, Any], bot: str) -> None:
        self._switch_to(Machine(*self._shared, *_rules_and_bot(rules, bot)))

    def open_tables(self, rules: Rules, bot: Bot) -> None:
        self._open_tables(write_rules(rules), game_of(rules).key_of(bot))
        assert isinstance(self.activity, Tables)
        self.activity.seat_the_waiting()

    @recorded("tables")
    def _open_tables(self, rules: dict[str, Any], bot: str) -> None:
        self._switch_to(Tables(*self._shared, *_rules_and_bot(rules, bot)))

    @recorded("end")
    def end_activity(self) -> None:
        self._switch_to(Activity(*self._shared))

    @recorded("reopen")
    def reopen(self, activity: NonNegativeInt) -> None:
        """Go back to this place in `history`. A round takes answers again, until it is revealed."""
        self._switch_to(self.history[activity])
        self.activity.reopen()

    def _switch_to(self, activity: Activity) -> None:
        if activity not in self.history:
            self.history.append(activity)
        self.activity, self._switches = activity, self._switches + 1
        self.roster.touch()

    # The class itself

    @recorded("settings")
    def configure(self, locked: bool, hide_names: bool) -> None:
        self.locked, self.roster.hide_names = locked, hide_names
        self.roster.touch()

    @recorded("rename")
    def rename(self, student: int, name: str) -> None:
        self.roster.everyone[student].name = name
        self.roster.touch()

    def remove(self, student: int) -> Callable[[], None]:
        """Return the way to undo it, which gives back an open answer or a seat."""
        switches, give_back = self._switches, self.activity.way_back(student)
        self._remove(student)

        def undo() -> None:
            if self.roster.everyone[student].removed:
                self._readmit(student)
                if switches == self._switches:
                    give_back()

        return undo

    @recorded("remove")
    def _remove(self, student: int) -> None:
        self.roster.everyone[student].removed = True
        self.activity.forget(student)
        self.roster.touch()

    @recorded("readmit")
    def _readmit(self, student: int) -> None:
        self.roster.everyone[student].removed = False
        self.roster.touch()

    @recorded("title")
    def entitle(self, title: str) -> None:
        self.title = title

    @recorded("port")
    def remember_port(self, port: Annotated[int, Field(ge=1, le=65535)]) -> None:
        self.port = port


def _rules_and_bot(written: dict[str, Any], key: str) -> tuple[Rules, Bot]:
    rules = read_rules(written)
    if bot := game_of(rules).bots_by_key.get(key):
        return rules, bot
    raise ValueError(_("This game has no bot called {name}.").format(name=quoted(key)))
