"""Tables: whole games on the students' own phones, with bots in the empty seats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Bot, Rules
from kakerlaviz._play.match_log import Entry
from kakerlaviz._play.table import offered
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.table_game import TableGame
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage
from kakerlaviz.classroom._store import records as stored
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster

_PLAY_BOTS = "bots"


class Tables(Activity):
    def __init__(
        self, roster: Roster, journal: Journal, rng: Random, rules: Rules, bot: Bot
    ) -> None:
        super().__init__(roster, journal, rng)
        self.rules, self.bot = rules, bot
        self.games: dict[int, TableGame] = {}
        self.game_of: dict[int, TableGame] = {}
        """Each student's latest game."""

    @property
    def running(self) -> list[TableGame]:
        return [game for game in self.games.values() if not game.match.winners and any(game.seats)]

    @property
    def under_way(self) -> bool:
        return bool(self.running)

    @property
    def waiting(self) -> list[int]:
        return [s.number for s in self._roster.present if s.online and self._is_free(s.number)]

    def _is_free(self, student: int) -> bool:
        return student not in self.game_of or bool(self.game_of[student].match.winners)

    def seat_the_waiting(self) -> None:
        waiting, size = self.waiting, self.rules.players
        self._rng.shuffle(waiting)
        for first in range(0, len(waiting), size):
            self._new_table(waiting[first : first + size])

    def replace_the_absent(self) -> Callable[[], None] | None:
        """Return the way to undo it, for those who have not sat down elsewhere by then."""
        before = {game: game.seats for game in self.running if game.away}
        for game, seats in before.items():
            away = game.away
            self._reseat(game, [None if student in away else student for student in seats])

        def undo() -> None:
            for game, seats in before.items():
                if not game.match.winners:
                    free = (n if n and self._is_free(n) else None for n in seats)
                    self._reseat(game, [a or b for a, b in zip(game.seats, free, strict=True)])

        return undo if before else None

    def _reseat(self, game: TableGame, seats: list[int | None]) -> None:
        self._record(stored.Seat(table=game.number, students=seats))

    def _new_table(self, students: Sequence[int]) -> None:
        seats = [*students, *[None] * (self.rules.players - len(students))]
        self._record(stored.Seat(table=len(self.games) + 1, students=seats))

    def apply(self, record: stored.Record) -> None:
        if isinstance(record, stored.Seat):
            self._seat(record.table, record.students)
        elif isinstance(record, stored.MoveMade):
            self.games[record.table].match.append(record.move, record.time)
        else:
            super().apply(record)

    def _seat(self, number: int, students: list[int | None]) -> None:
        if number not in self.games:
            self.games[number] = TableGame(self._roster, self._rng, number, self.rules, self.bot)
        game = self.games[number]
        self._roster.touch([*game.seats, *students])
        for student in filter(None, game.seats):
            if self.game_of.get(student) is game:  # or they have gone on to another table
                del self.game_of[student]
        game.seat(students)
        for student in filter(None, students):
            if self._is_free(student):
                self.game_of[student] = game

    def forget(self, student: int) -> None:
        if not self._is_free(student):
            game = self.game_of[student]
            self._seat(game.number, [None if n == student else n for n in game.seats])

    def place_of(self, student: int) -> stored.Record | None:
        if self._is_free(student):
            return None
        game = self.game_of[student]
        return stored.Seat(table=game.number, students=list(game.seats))

    def reopen(self) -> None:
        super().reopen()
        for game in self.running:
            game.paused = True

    def advance(self, seconds: float) -> None:
        for game in self.running:
            before = game.phase()
            entries = game.advance(seconds)
            if entries or game.phase() != before:
                self._store(game, entries)

    def _store(self, game: TableGame, entries: list[Entry]) -> None:
        for entry in entries:
            move = str(entry.move)
            self._journal.append(stored.MoveMade(table=game.number, move=move, time=entry.time))
        self._roster.touch(game.seats)

    def step(self, student: int) -> str:
        return self.game_of[student].step(student) if student in self.game_of else ""

    def press(self, student: int, pick: str) -> None:
        if not self._is_free(student):
            game = self.game_of[student]
            self._store(game, game.press(student, pick))
        elif pick == _PLAY_BOTS:
            self._new_table([student])
        else:
            raise Refused(_(words.NOT_ON_OFFER))

    def picks_of(self, student: int) -> list[str]:
        turn = self.game_of[student].turn_of(student) if student in self.game_of else None
        return offered(turn) if turn else []

    def page(self, student: int) -> PhonePage:
        game = self.game_of.get(student)
        page = (
            game.page(student)
            if game
            else PhonePage(_("You have no table yet. The teacher will seat you."))
        )
        offer = KeyGroup("", (Key(_("Play against the computer"), _PLAY_BOTS),))
        return page._replace(groups=(offer,)) if self._is_free(student) else page
