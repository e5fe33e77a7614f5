"""`kv.Match`: a rule set and its log of moves."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from kakerlaviz import _catalog
from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.game import Event, IllegalMove, Move, Rules, disguise, holds_secret, mover
from kakerlaviz._core.phrases import count
from kakerlaviz._core.players import Player, names_of, read_players
from kakerlaviz._draw.look import Look
from kakerlaviz._draw.scene import Scene


class Entry(NamedTuple):
    """One move, who made it, and what came of it."""

    move: Move
    seat: int
    state: Any
    events: tuple[Event, ...]
    time: float | None


class Match:
    """A game in which every move is given, chance included. It has no dice and no widgets.

    `state` and `moves` are the referee's, and hold the hidden tile. Everything that takes a
    `seat` holds only what that seat may see; without one, what a spectator may.
    """

    def __init__(self, rules: Rules, players: Sequence[Player | Strategy] | None = None) -> None:
        self._game = _catalog.game_of(rules)
        self._players = read_players(players, rules.players, self._game.bots)
        self._start = self._game.engine.start(rules)
        self._log: list[Entry] = []

    @property
    def rules(self) -> Any:
        return self._start.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return names_of(self._players)

    @property
    def state(self) -> Any:
        return self._log[-1].state if self._log else self._start

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty while the game runs."""
        return tuple(self.state.winners)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(entry.move for entry in self._log)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened in plain sight. Each event's `rule` says why."""
        return tuple(event for entry in self._log for event in entry.events)

    def legal(self) -> list[Move]:
        """The moves that can be played now, for all seats and for chance."""
        return [move for turn in self._game.engine.turns(self.state) for move in turn.moves]

    def play(self, *moves: str | Move) -> None:
        """Play all of these moves, or raise IllegalMove and play none."""
        before = len(self._log)
        try:
            for move in moves:
                self._append(move)
        except BaseException as error:  # an interrupt, too, must leave no move behind
            number = len(self._log) + 1
            del self._log[before:]
            if not isinstance(error, IllegalMove):
                raise
            name = quoted(str(move) if isinstance(move, Move) else move)
            raise IllegalMove(f"Move {number}, {name}: {error.reason}", error.rule) from None

    def undo(self) -> None:
        """Take back the last move."""
        if not self._log:
            raise IllegalMove("There is no move to undo.")
        self._log.pop()

    def view(self, seat: int | None = None) -> Any:
        """The state as `seat` may see it."""
        return self._game.engine.view(self.state, self._read_seat(seat))

    def log(self, seat: int | None = None) -> list[str]:
        """The moves as `seat` saw them: another's `hide C` reads `hide ?`."""
        seat = self._read_seat(seat)
        return [str(e.move) if e.seat == seat else disguise(e.move) for e in self._log]

    def describe(self, seat: int | None = None) -> str:
        """What just happened and why, and the position, in words."""
        words = self._game.words
        latest = [words.caption(self._log[-1].events, self.players)] if self._log else []
        return " ".join([*latest, words.position(self.view(seat), self.players)])

    def svg(self, seat: int | None = None) -> str:
        """The board as `seat` may see it."""
        from kakerlaviz._draw.svg import to_svg

        return to_svg(self._scene(seat), self._game.words.position(self.view(seat), self.players))

    def save(self, path: files.FilePath) -> None:
        """Write the whole game as JSON. If that fails, a file already there is left whole."""
        from kakerlaviz import _records

        times = [entry.time for entry in self._log if entry.time is not None]
        moves = [str(entry.move) for entry in self._log]
        record = _records.Record(self.rules, self._players, moves, times or None)
        files.write_text(path, _records.write(record))

    @classmethod
    def load(cls, path: files.FilePath) -> Match:
        """Read a saved game of at most 5 MB, checking every move against the rules."""
        from kakerlaviz import _records

        text = files.read_text(path, _records.LARGEST)
        try:
            record = _records.read(text)
            match = cls(record.rules, record.players)
            match.play(*record.moves)
        except ValueError as error:
            raise files.FileError(f"Cannot open {Path(path).name}: {error}") from None
        if record.times:
            match._log = [e._replace(time=t) for e, t in zip(match._log, record.times, strict=True)]
        return match

    def _append(self, move: str | Move, time: float | None = None) -> Entry:
        if not isinstance(move, str | Move):
            raise IllegalMove("A move must be text, or one of match.legal().")
        engine = self._game.engine
        move = engine.parse(str(move))
        state, events = engine.apply(self.state, move)
        if time is None and self._log:
            time = self._log[-1].time  # a timed game stays timed when it is played on by hand
        self._log.append(Entry(move, mover(engine, self.state, move), state, events, time))
        return self._log[-1]

    def _settled(self) -> Match:
        """A copy without the turn whose secret is still face down."""
        settled = copy(self)
        while holds_secret(self._game.engine, settled.state):
            settled.undo()
        return settled

    def _read_seat(self, seat: int | None) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, len(self._players) - 1)

    def _scene(self, seat: int | None) -> Scene:
        return self._game.picture.draw(self.view(seat), Look(self.players))

    def __copy__(self) -> Match:
        twin = type(self)(self.rules, self._players)
        twin._log = self._log.copy()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_game"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _game=_catalog.game_of(state["_start"].rules))

    def __repr__(self) -> str:
        return f"<Match of {_catalog.name_of(self.rules)} after {count(len(self._log), 'move')}>"

    def _repr_png_(self) -> bytes:
        from kakerlaviz._draw.svg import to_png

        return to_png(self._scene(None))
