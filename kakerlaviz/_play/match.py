"""`kv.Match`: a rule set and its log of moves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.formatting import count
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.language import _
from kakerlaviz._core.players import Player, names_of, read_players
from kakerlaviz._core.protocol import Event, IllegalMove, Move, Rules, disguise, holds_secret, mover
from kakerlaviz._draw.display_state import Look
from kakerlaviz._draw.scene import Scene
from kakerlaviz._play import catalog


class Entry(NamedTuple):
    """One move, who made it, and what came of it."""

    move: Move
    seat: int
    state: Any
    events: tuple[Event, ...]
    time: float | None
    seated: tuple[Player, ...] | None = None
    """Who sat at the table then, if a seat has changed hands since."""


class Match:
    """A game in which every move is given, chance included. It has no dice and no widgets.

    `state` and `moves` are the referee's, and hold the hidden tile. Everything that takes a
    `seat` holds only what that seat may see; without one, what a spectator may.
    """

    def __init__(self, rules: Rules, players: Sequence[Player | Strategy] | None = None) -> None:
        self._game = catalog.game_of(rules)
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
            reason = _("Move {number}, {move}: {reason}").format(
                number=number, move=name, reason=error.reason
            )
            raise IllegalMove(reason, error.rule) from None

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
        latest = [self._caption(self._log[-1])] if self._log else []
        return " ".join([*latest, words.position(self.view(seat), self._on_board)])

    def svg(self, seat: int | None = None) -> str:
        """The board as `seat` may see it."""
        from kakerlaviz._draw.svg import to_svg

        return to_svg(self._scene(seat), self._game.words.position(self.view(seat), self._on_board))

    def save(self, path: files.FilePath) -> None:
        """Write the whole game as JSON. If that fails, a file already there is left whole."""
        from kakerlaviz._play import saved_games

        times = [entry.time for entry in self._log if entry.time is not None]
        moves = [str(entry.move) for entry in self._log]
        earlier = tuple(self._changes_of_seats())
        record = saved_games.Record(self.rules, self._players, moves, times or None, earlier)
        files.write_text(path, saved_games.write(record))

    @classmethod
    def load(cls, path: files.FilePath) -> Match:
        """Read a saved game of at most 5 MB, checking every move against the rules."""
        from kakerlaviz._play import saved_games

        text = files.read_text(path, saved_games.LARGEST)
        try:
            record = saved_games.read(text)
            match = cls(record.rules, record.players)
            match.play(*record.moves)
        except ValueError as error:
            problem = _("Cannot open {file}: {cause}").format(file=Path(path).name, cause=error)
            raise files.FileError(problem) from None
        if record.times:
            match._log = [e._replace(time=t) for e, t in zip(match._log, record.times, strict=True)]
        for (start, _before), (stop, seated) in pairwise([(0, ()), *record.earlier]):
            match._log[start:stop] = [e._replace(seated=seated) for e in match._log[start:stop]]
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

    def _reseat(self, players: tuple[Player, ...]) -> None:
        """Others play on. The moves so far stay with those who made them."""

        def stamped(entry: Entry) -> Entry:
            seats = zip(self._seated_at(entry), self._players, players, strict=True)
            seated = tuple(
                new if then == old and _same_person(old, new) else then for then, old, new in seats
            )
            return entry._replace(seated=None if seated == players else seated)

        self._log, self._players = list(map(stamped, self._log)), players

    def _seated_at(self, entry: Entry) -> tuple[Player, ...]:
        return entry.seated or self._players

    def _changes_of_seats(self) -> Iterator[tuple[int, tuple[Player, ...]]]:
        """After how many moves each came, and who sat at the table until then."""
        seated = [*map(self._seated_at, self._log), self._players]
        return ((moves, old) for moves, (old, new) in enumerate(pairwise(seated), 1) if old != new)

    def _credit(self, entries: Sequence[Entry]) -> tuple[str, ...]:
        """By seat, the names of all who made these moves, as in "Random + Perfect"."""
        movers: list[dict[str, None]] = [{} for _player in self._players]
        seated, names = self._players, self.players
        for entry in entries:
            if self._seated_at(entry) is not seated:
                seated = self._seated_at(entry)
                names = names_of(seated)
            movers[entry.seat][names[entry.seat]] = None
        joined = [" + ".join(moved) or name for moved, name in zip(movers, names, strict=True)]
        return names_of(joined)

    @property
    def _credited(self) -> tuple[str, ...]:
        return self._credit(self._log)

    @property
    def _on_board(self) -> tuple[str, ...]:
        """Those who play now, or once the game is over, all who played it."""
        return self._credited if self.winners else self.players

    def _caption(self, entry: Entry) -> str:
        return self._game.words.caption(entry.events, self._credit([entry]))

    def _is_rematch_of(self, other: Match) -> bool:
        """Whether it has the rules and the players of `other`, where no person came or went."""
        pairs = [*zip(other._players, self._players, strict=True)]
        pairs += [
            (other._seated_at(entry)[entry.seat], now)
            for entry in other._log
            if isinstance(now := self._players[entry.seat], str)
        ]
        same = all(then == now or _same_person(then, now) for then, now in pairs)
        return same and self.rules == other.rules

    def _settled(self) -> Match:
        """A copy without the turn whose secret is still face down."""
        settled = copy(self)
        while holds_secret(self._game.engine, settled.state):
            settled.undo()
        return settled

    def _read_seat(self, seat: int | None) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, len(self._players) - 1)

    def _scene(self, seat: int | None) -> Scene:
        return self._game.picture.draw(self.view(seat), Look(self._on_board))

    def __copy__(self) -> Match:
        twin = type(self)(self.rules, self._players)
        twin._log = self._log.copy()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_game"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _game=catalog.game_of(state["_start"].rules))

    def __repr__(self) -> str:
        return f"<Match of {catalog.name_of(self.rules)} after {count(len(self._log), 'move')}>"

    def _repr_png_(self) -> bytes:
        from kakerlaviz._draw.svg import to_png

        return to_png(self._scene(None))


def _same_person(old: Player, new: Player) -> bool:
    """Whether somebody who had no name has only been given one."""
    unnamed = [_("Player"), *(_("Player {number}").format(number=n) for n in range(1, 5))]
    return isinstance(new, str) and old in unnamed
