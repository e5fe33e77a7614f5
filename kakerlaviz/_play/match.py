"""`kv.Match`: the public face of a `MatchLog`."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.files import FilePath
from kakerlaviz._core.formatting import count
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.players import Player
from kakerlaviz._core.protocol import Event, Move, Rules
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn, to_svg
from kakerlaviz._play import catalog
from kakerlaviz._play.match_log import MatchLog


class Match(Drawn):
    """A game in which every move is given, chance included. It has no dice and no widgets.

    `state` and `moves` are the referee's, and hold the hidden tile. Everything that takes a
    `seat` holds only what that seat may see; without one, what a spectator may.
    """

    def __init__(self, rules: Rules, players: Sequence[Player | Strategy] | None = None) -> None:
        self._log = MatchLog(rules, players)

    @property
    def rules(self) -> Any:
        return self._log.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._log.players

    @property
    def state(self) -> Any:
        return self._log.state

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty while the game runs."""
        return self._log.winners

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._log.moves

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened in plain sight. Each event's `rule` says why."""
        return self._log.events

    def legal(self) -> list[Move]:
        """The moves that can be played now, for all seats and for chance."""
        return self._log.legal()

    def play(self, *moves: str | Move) -> None:
        """Play all of these moves, or raise IllegalMove and play none."""
        self._log.play(*moves)

    def undo(self) -> None:
        """Take back the last move."""
        self._log.undo()

    def view(self, seat: int | None = None) -> Any:
        """The state as `seat` may see it."""
        return self._log.view(self._read_seat(seat))

    def log(self, seat: int | None = None) -> list[str]:
        """The moves as `seat` saw them: another's `hide C` reads `hide ?`."""
        seat, entries = self._read_seat(seat), self._log.entries
        return [str(e.move) if e.seat == seat else e.move.public_notation for e in entries]

    def describe(self, seat: int | None = None) -> str:
        """What just happened and why, and the position, in words."""
        return self._log.describe(self._read_seat(seat))

    def svg(self, seat: int | None = None) -> str:
        """The board as `seat` may see it."""
        log, seat = self._log, self._read_seat(seat)
        return to_svg(log.scene(seat), log.game.words.position(log.view(seat), log.names_on_board))

    def save(self, path: FilePath) -> None:
        """Write the whole game as JSON. If that fails, a file already there is left whole."""
        self._log.save(path)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read a saved game of at most 5 MB, checking every move against the rules."""
        return cls._around(MatchLog.load(path))

    @classmethod
    def _around(cls, log: MatchLog) -> Self:
        match = cls(log.rules, log.seated)
        match._log = log
        return match

    def _read_seat(self, seat: int | None) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, len(self._log.seated) - 1)

    def __copy__(self) -> Self:
        return self._around(copy(self._log))

    def __repr__(self) -> str:
        return f"<Match of {catalog.name_of(self.rules)} after {count(len(self.moves), 'move')}>"

    def _scene(self) -> Scene:
        return self._log.scene(None)


def log_of(match: Match) -> MatchLog:
    return match._log


def as_match(log: MatchLog) -> Match:
    return Match._around(log)
