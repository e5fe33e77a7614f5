"""One table's game, played from phones."""

from __future__ import annotations

import math
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from random import Random

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _, current_language
from kakerlaviz._core.players import Player, names_of
from kakerlaviz._core.protocol import Bot, Rules, Turn
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play import catalog
from kakerlaviz._play.match_log import Entry, MatchLog
from kakerlaviz._play.real_time_table import RealTimeTable
from kakerlaviz._play.table import Table, offered
from kakerlaviz.classroom._activities.base import BOT_SECONDS, board_picture, latest, seat_page
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage, PhonePicture
from kakerlaviz.classroom._store.roster import Refused, Roster


class TableGame:
    """`seats` holds each seat's student, or None for the bot."""

    def __init__(self, roster: Roster, rng: Random, number: int, rules: Rules, bot: Bot) -> None:
        self._roster, self._rng, self._bot = roster, rng, bot
        self.number, self.match = number, MatchLog(rules)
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

    def named_match(self) -> MatchLog:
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
