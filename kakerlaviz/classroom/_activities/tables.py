"""Tables: whole games on the students' own phones, with bots in the empty seats."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

from pydantic import FiniteFloat

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _, current_language
from kakerlaviz._core.players import Player, names_of
from kakerlaviz._core.protocol import Bot, Rules, Turn
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Entry, Match
from kakerlaviz._play.real_time_table import RealTimeTable
from kakerlaviz._play.table import Table, offered
from kakerlaviz.classroom._activities.base import (
    BOT_SECONDS,
    Activity,
    board_picture,
    latest,
    seat_page,
)
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage, PhonePicture
from kakerlaviz.classroom._store.records import Number, recorded
from kakerlaviz.classroom._store.roster import Refused, Roster

_PLAY_BOTS = "bots"


class TableGame:
    """One table's game. `seats` holds each seat's student, or None for the bot."""

    def __init__(self, roster: Roster, rng: Random, number: int, rules: Rules, bot: Bot) -> None:
        self._roster, self._rng, self._bot = roster, rng, bot
        self.number, self.match = number, Match(rules)
        self.seats: Sequence[int | None] = ()
        self._waited, self.paused = 0.0, False
        self._shared: tuple[object, PhonePicture] | None = None

    @cached_property
    def _table(self) -> Table:
        """It is made late, so that a resumed game has all its moves before its countdown."""
        kind = RealTimeTable if catalog.in_real_time(self.match.rules) else Table
        return kind(self.match, self._rng)

    def seat(self, students: Sequence[int | None]) -> None:
        if len(students) != self.match.rules.players:
            raise ValueError(
                _("This table has {seats} seats.").format(seats=self.match.rules.players)
            )
        self.seats = students
        self.match.seated = self._players()
        vars(self).pop("_table", None)

    def _players(self) -> tuple[Player, ...]:
        return tuple(self._roster.shown(number) if number else self._bot for number in self.seats)

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(self._players())

    @property
    def away(self) -> list[int]:
        return [n for n in self.seats if n and not self._roster.everyone[n].online]

    def named_match(self) -> Match:
        match = copy(self.match)
        match.seated = self._players()
        return match

    def phase(self) -> tuple[int, bool]:
        """Return the countdown, and whether play is held."""
        table = self._table
        if isinstance(table, RealTimeTable):
            return math.ceil(table.countdown), table.held or bool(self.away)
        return 0, False

    def advance(self, seconds: float) -> list[Entry]:
        table = self._table
        if isinstance(table, RealTimeTable):  # its clock stands while a phone is away
            was_paused, self.paused = self.paused, bool(self.away)
            if was_paused and not self.paused:
                table.count_down()
            return [] if self.paused else table.advance(table.time + seconds)
        turns = table.turns(people=False)
        self._waited = self._waited + seconds if turns else 0
        if self._waited < BOT_SECONDS:
            return []
        self._waited = 0
        return [table.play_bot(turns[0])]

    def step(self, student: int) -> str:
        """Others' moves do not change it, or a real-time tap would often come too late."""
        seat = self.seats.index(student)
        return f"{self.number}.{sum(entry.seat == seat for entry in self.match.entries)}"

    def turn_of(self, student: int) -> Turn | None:
        seat, held = self.seats.index(student), self.phase()[1]
        return next(
            (t for t in self._table.turns(people=True) if t.seat == seat and not held), None
        )

    def press(self, student: int, pick: str) -> list[Entry]:
        table, turn = self._table, self.turn_of(student)
        if isinstance(table, RealTimeTable):  # a tap that "Stop!" overtook is nobody's fault
            made = table.press(turn.seat, pick) if turn else None
            return [made] if isinstance(made, Entry) else []
        if turn is None or pick not in offered(turn):
            raise Refused(_(words.NOT_ON_OFFER))
        entry = table.pick(turn, pick)
        table.handing_over = False  # each player has a screen of their own
        return [entry] if entry else []

    def page(self, student: int) -> PhonePage:
        seat, names, turn = self.seats.index(student), self.names, self.turn_of(student)
        view, table = self.match.view(seat), self._table
        choosing = turn and not turn.chances
        board = None if choosing or view != self.match.view() else self._spectators_picture(names)
        page = seat_page(view, turn, names, table.chosen if turn else frozenset(), board)
        place = _("You are {name}, at table {table}.").format(name=names[seat], table=self.number)
        page = page._replace(lines=(*latest(self.match, names), place, *page.lines))
        if view.winners:
            return page
        if isinstance(table, RealTimeTable):
            page = self._with_own_die(page, "hunt" if seat == view.cockroach else "roll")
        countdown, held = self.phase()
        if awaited := self._awaited():
            missing = listing(map(self._roster.shown, awaited))
            prompt = _("The game is waiting for {names} to reconnect.").format(names=missing)
            return page._replace(prompt=prompt)
        if countdown:
            return page._replace(prompt=_("Get ready: {seconds}").format(seconds=countdown))
        return page._replace(prompt=_("Wait a moment.")) if held else page

    def _awaited(self) -> list[int]:
        """Return those of the absent who hold the game up."""
        if isinstance(self._table, RealTimeTable):
            return self.away
        to_move = {self.seats[turn.seat] for turn in self._table.turns(people=True)}
        return [student for student in self.away if student in to_move]

    def _spectators_picture(self, names: tuple[str, ...]) -> PhonePicture:
        """Drawing is most of the server's work, so seats that see the same share one picture."""
        moment = len(self.match.entries), names, current_language()
        if not self._shared or self._shared[0] != moment:
            self._shared = moment, board_picture(self.match.view(), DisplayState(names))
        return self._shared[1]

    def _with_own_die(self, page: PhonePage, die: str) -> PhonePage:
        """The die keeps its place, so that a thumb hammering on it never makes another move."""
        others = tuple(group for group in page.groups if group.keys[0].pick != die)
        label = self.match.game.words.label(self.match.view(), die)
        key = Key(label, die if others != page.groups else None)
        return page._replace(groups=(KeyGroup("", (key,)), *others), hurried=True)


@dataclass(eq=False)
class Tables(Activity):
    rules: Rules
    bot: Bot

    def __post_init__(self) -> None:
        self.games: dict[int, TableGame] = {}
        self.game_of: dict[int, TableGame] = {}
        """Each student's latest game."""
        self._unseated: set[int] = set()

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
            self._reseat(game.number, [None if student in away else student for student in seats])

        def undo() -> None:
            for game, seats in before.items():
                if not game.match.winners:
                    free = (n if n and self._is_free(n) else None for n in seats)
                    self._reseat(
                        game.number, [a or b for a, b in zip(game.seats, free, strict=True)]
                    )

        return undo if before else None

    def _new_table(self, students: Sequence[int]) -> None:
        seats = [*students, *[None] * (self.rules.players - len(students))]
        self._reseat(len(self.games) + 1, seats)

    @recorded("move")
    def _move(self, table: int, move: str, time: FiniteFloat | None) -> None:
        self.games[table].match.append(move, time)

    def _seat(self, table: Number, students: list[int | None]) -> None:
        if table not in self.games:
            self.games[table] = TableGame(self._roster, self._rng, table, self.rules, self.bot)
        game = self.games[table]
        self._roster.touch([*game.seats, *students])
        for student in filter(None, game.seats):
            if self.game_of.get(student) is game:  # or they have gone on to another table
                del self.game_of[student]
                self._unseated.add(student)
        game.seat(students)
        for student in filter(None, students):
            if self._is_free(student):
                self.game_of[student] = game

    _reseat = recorded("seat")(_seat)

    def forget(self, student: int) -> None:
        if not self._is_free(student):
            game = self.game_of[student]
            self._seat(game.number, [None if n == student else n for n in game.seats])

    def way_back(self, student: int) -> Callable[[], None]:
        if self._is_free(student):
            return super().way_back(student)
        game = self.game_of[student]
        return partial(self._reseat, game.number, list(game.seats))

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
            self.journal.append(kind="move", table=game.number, move=move, time=entry.time)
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
        why = _("You have no table yet. The teacher will seat you.")
        if student in self._unseated:
            why = _("You were away, so a bot took your seat. The teacher can seat you again.")
        page = game.page(student) if game else PhonePage(why)
        offer = KeyGroup("", (Key(_("Play against the computer"), _PLAY_BOTS),))
        return page._replace(groups=(offer,)) if self._is_free(student) else page
