"""`kv.Match`: a rule set, its players and its log of moves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.formatting import count
from kakerlaviz._core.function_bots import Strategy
from kakerlaviz._core.language import _
from kakerlaviz._core.players import NUMBERED, UNNAMED, Player, name_of, names_of, read_players
from kakerlaviz._core.protocol import Event, IllegalMove, Move, Rules, holds_secret, mover
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import Drawn, to_svg
from kakerlaviz._game import GameRecord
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


class Match(Drawn):
    """A game of `rules` in which every move is given, chance included. It has no dice or widgets.

    `players` has a name or a bot for each seat. `state`, `moves` and `entries` are the referee's,
    and hold the hidden tile. Everything that takes a `seat` holds only what that seat may see, and
    without one, what a spectator may.
    """

    def __init__(self, rules: Rules, players: Sequence[Player | Strategy] | None = None) -> None:
        game = catalog.game_of(rules)
        self.seated = read_players(players, rules.players, game.bots)
        self.start = game.engine.start(rules)
        self.entries: list[Entry] = []

    @property
    def game(self) -> GameRecord:
        return catalog.game_of(self.start.rules)  # it holds modules, which cannot be pickled

    @property
    def rules(self) -> Any:
        return self.start.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return names_of(self.seated)

    @property
    def state(self) -> Any:
        return self.entries[-1].state if self.entries else self.start

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. It is empty while the game runs."""
        return tuple(self.state.winners)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(entry.move for entry in self.entries)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened in plain sight. Each event's `rule` says why."""
        return tuple(event for entry in self.entries for event in entry.events)

    @property
    def latest_events(self) -> tuple[Event, ...]:
        return self.entries[-1].events if self.entries else ()

    def legal(self) -> list[Move]:
        """List the moves that can be played now, for all seats and for chance."""
        return [move for turn in self.game.engine.turns(self.state) for move in turn.moves]

    def play(self, *moves: str | Move) -> None:
        """Play all of these `moves`, or raise IllegalMove and play none."""
        before = len(self.entries)
        try:
            for move in moves:
                self.append(move)
        except BaseException as error:  # an interrupt, too, must leave no move behind
            number = len(self.entries) + 1
            del self.entries[before:]
            if not isinstance(error, IllegalMove):
                raise
            name = quoted(str(move) if isinstance(move, Move) else move)
            reason = _("Move {number}, {move}: {reason}").format(
                number=number, move=name, reason=error.reason
            )
            raise IllegalMove(reason, error.rule) from None

    def undo(self) -> None:
        """Take back the last move."""
        if not self.entries:
            raise IllegalMove("There is no move to undo.")
        self.entries.pop()

    def view(self, seat: int | None = None) -> Any:
        """Give the state as `seat` may see it."""
        return self.game.engine.view(self.state, self._read_seat(seat))

    def log(self, seat: int | None = None) -> list[str]:
        """List the moves as `seat` saw them: another's `hide C` reads `hide ?`."""
        seat = self._read_seat(seat)
        return [str(e.move) if e.seat == seat else e.move.public_notation for e in self.entries]

    def describe(self, seat: int | None = None) -> str:
        """Say what just happened and why, and give the position as `seat` may see it."""
        latest = [self.caption(self.entries[-1])] if self.entries else []
        return " ".join([*latest, self._position(seat)])

    def svg(self, seat: int | None = None) -> str:
        """Draw the board as `seat` may see it."""
        return to_svg(self.scene(seat), self._position(seat))

    def save(self, path: files.FilePath) -> None:
        """Write the whole game to `path` as JSON. If that fails, an older file is left whole."""
        files.write_text(path, self.text())

    def text(self, *, timed: bool = True) -> str:
        """Give what its file holds."""
        from kakerlaviz._play import saved_games

        times = [entry.time for entry in self.entries if timed and entry.time is not None]
        moves = [str(entry.move) for entry in self.entries]
        earlier = tuple(self._changes_of_seats())
        record = saved_games.SavedGame(self.rules, self.seated, moves, times or None, earlier)
        return saved_games.write(record)

    @classmethod
    def load(cls, path: files.FilePath) -> Self:
        """Read a saved game of at most 5 MB from `path`, checking every move against the rules."""
        from kakerlaviz._play import saved_games

        text = files.read_text(path, saved_games.LARGEST)
        try:
            return cls.from_text(text)
        except ValueError as error:
            problem = _("Cannot open {file}: {cause}").format(file=Path(path).name, cause=error)
            raise files.FileError(problem) from None

    @classmethod
    def from_text(cls, text: str) -> Self:
        from kakerlaviz._play import saved_games

        record = saved_games.read(text)
        match = cls(record.rules, record.players)
        match.play(*record.moves)
        if record.times:
            match.entries = [
                e._replace(time=t) for e, t in zip(match.entries, record.times, strict=True)
            ]
        for (start, _before), (stop, seated) in pairwise([(0, ()), *record.earlier]):
            match.entries[start:stop] = [
                e._replace(seated=seated) for e in match.entries[start:stop]
            ]
        return match

    def append(self, move: str | Move, time: float | None = None) -> Entry:
        if not isinstance(move, str | Move):
            raise IllegalMove("A move must be text, or one of match.legal().")
        engine = self.game.engine
        move = engine.parse(str(move))
        state, events = engine.apply(self.state, move)
        if time is None and self.entries:
            time = self.entries[-1].time  # a timed game stays timed when it is played on by hand
        self.entries.append(Entry(move, mover(engine, self.state, move), state, events, time))
        return self.entries[-1]

    def reseat(self, players: tuple[Player, ...]) -> None:
        """Others play on. The moves so far stay with those who made them."""

        def stamped(entry: Entry) -> Entry:
            seats = zip(self.seated_at(entry), self.seated, players, strict=True)
            seated = tuple(
                new if then == old and _same_person(old, new) else then for then, old, new in seats
            )
            return entry._replace(seated=None if seated == players else seated)

        self.entries, self.seated = list(map(stamped, self.entries)), players

    def seated_at(self, entry: Entry) -> tuple[Player, ...]:
        return entry.seated or self.seated

    def _changes_of_seats(self) -> Iterator[tuple[int, tuple[Player, ...]]]:
        """After how many moves each came, and who sat at the table until then."""
        seated = [*map(self.seated_at, self.entries), self.seated]
        return ((moves, old) for moves, (old, new) in enumerate(pairwise(seated), 1) if old != new)

    def credit(self, entries: Sequence[Entry]) -> tuple[str, ...]:
        """By seat, the names of all who made these moves, as in "Random + Perfect"."""
        movers: list[dict[str, None]] = [{} for _player in self.seated]
        seated, names = self.seated, self.players
        for entry in entries:
            if self.seated_at(entry) is not seated:
                seated = self.seated_at(entry)
                names = names_of(seated)
            movers[entry.seat][names[entry.seat]] = None
        joined = [" + ".join(moved) or name for moved, name in zip(movers, names, strict=True)]
        return names_of(joined)

    def credit_for(self, moves: range) -> tuple[str, ...]:
        return self.credit(self.entries[moves.start : moves.stop])

    @property
    def credited(self) -> tuple[str, ...]:
        return self.credit(self.entries)

    @property
    def names_on_board(self) -> tuple[str, ...]:
        """Those who play now, or once the game is over, all who played it."""
        return self.credited if self.winners else self.players

    def caption(self, entry: Entry) -> str:
        return self.game.words.caption(entry.events, self.credit([entry]))

    def is_rematch_of(self, other: Match) -> bool:
        """Whether it has the rules and the players of `other`, where no person came or went."""
        pairs = [*zip(other.seated, self.seated, strict=True)]
        pairs += [
            (other.seated_at(entry)[entry.seat], now)
            for entry in other.entries
            if isinstance(now := self.seated[entry.seat], str)
        ]
        same = all(then == now or _same_person(then, now) for then, now in pairs)
        return same and self.rules == other.rules

    def without_hidden_turn(self) -> Match:
        """Give a copy without the turn whose secret is still face down."""
        settled = copy(self)
        while holds_secret(self.game.engine, settled.state):
            settled.undo()
        return settled

    def scene(self, seat: int | None = None) -> Scene:
        return self.game.picture.draw(self.view(seat), DisplayState(self.names_on_board))

    _scene = scene

    def _position(self, seat: int | None) -> str:
        return self.game.words.position(self.view(seat), self.names_on_board)

    def _read_seat(self, seat: int | None) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, len(self.seated) - 1)

    def __repr__(self) -> str:
        return f"<Match of {catalog.name_of(self.rules)} after {count(len(self.entries), 'move')}>"

    def __copy__(self) -> Self:
        twin = type(self)(self.rules, self.seated)
        twin.entries = self.entries.copy()
        return twin


def _same_person(old: Player, new: Player) -> bool:
    """Whether somebody who had no name has only been given one."""
    unnamed = (UNNAMED, *NUMBERED)
    return isinstance(new, str) and old in (*unnamed, *map(name_of, unnamed))
