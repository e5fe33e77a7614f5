"""A table for Action and Duel, where the cockroach and the beetles play at once.

It reads no clock. Its owner says how much game time has passed, so pausing, slow motion and
tests need nothing special.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from kakerlaviz._core.protocol import Event, Turn
from kakerlaviz._play.match import Entry, Match
from kakerlaviz._play.table import Table
from kakerlaviz.loop._rules.model import Coin, RoundEnded
from kakerlaviz.loop._simulation.move_by_move import JITTER

COUNTDOWN = 3.0
ROLL_SECONDS = 0.8  # nobody can roll one die more often than this
STOP_SECONDS = 1.0  # "Stop!" stands for this long before the coin can be tossed
USUAL_PACE = 0.7


class RealTimeTable(Table):
    """`pace` is a bot's rolls a second. A beetle bot takes half that time to roll, half to move."""

    time: float

    def __init__(self, match: Match, rng: Random, earlier: Sequence[Event] = ()) -> None:
        super().__init__(match, rng, earlier)
        self.pace = USUAL_PACE
        match.entries = [e if e.time is not None else e._replace(time=0.0) for e in match.entries]
        self._go_on_from_last_move()

    @property
    def countdown(self) -> float:
        """The seconds left of a countdown, or 0."""
        left = self._go - self.time
        return left if self._counting and 0 < left <= COUNTDOWN + 1e-9 else 0

    @property
    def held(self) -> bool:
        """Whether everyone is waiting: for the countdown, the coin or the next round."""
        return self.time < self._go

    @property
    def next_due(self) -> float | None:
        """When something next happens by itself."""
        if self.match.winners:
            return None
        if self.held:
            return self._go
        return min((when for when, _ in self._agenda()), default=None)

    def advance(self, until: float) -> list[Entry]:
        """Let time pass, and make the moves that fall due."""
        entries = []
        while (agenda := self._agenda()) and (first := min(agenda))[0] <= until:
            self.time, turn = max(self.time, first[0]), first[1]
            entries.append(self._act(turn, self._early.pop(turn.seat, None)))
        self.time = max(self.time, until)
        return entries

    def press(self, seat: int, pick: str) -> Entry | None:
        """A person's key or click. One that comes while the die rolls waits for it to land.

        So any steady pressing reaches the top speed, and hammering gains nothing.
        """
        turn = self._turn_with(seat, pick)
        if turn is None or self.held:
            return None
        if self.is_rolling(pick):
            self._early[seat] = pick
            return None
        return self._act(turn, pick)

    def is_rolling(self, die: str) -> bool:
        return self.time < self._landed.get(die, 0)

    def next_in_step(self) -> Turn | None:
        """Step by step, everyone keeps the bots' pace, and the clock waits for whoever is next."""
        turns = self.engine.turns(self.match.state)
        return min(turns, key=lambda turn: self._due[turn.seat], default=None)

    def step(self, pick: str | None = None) -> Entry | None:
        """Make that next move: a bot's, or a person's `pick`."""
        turn = self.next_in_step()
        if not turn or pick not in (self.offered(turn) if turn.seat in self.people else [None]):
            return None
        self.time = max(self.time, self._due[turn.seat])
        return self._act(turn, pick)

    def count_down(self) -> None:
        """Give everyone time to get ready, as after a pause."""
        self._hold(0, countdown=True)

    def undo(self) -> None:
        super().undo()
        self._go_on_from_last_move()

    def _go_on_from_last_move(self) -> None:
        log = self.match.entries
        self.time = (log[-1].time or 0.0) if log else 0.0
        self._hold(0, countdown=True)

    def _turn_with(self, seat: int, pick: str) -> Turn | None:
        turns = self.turns(people=True)
        return next((t for t in turns if t.seat == seat and pick in self.offered(t)), None)

    def _agenda(self) -> list[tuple[float, Turn]]:
        bots = [(self._due[turn.seat], turn) for turn in self.turns(people=False)]
        waiting = [(self._landed[p], self._turn_with(seat, p)) for seat, p in self._early.items()]
        return bots + [(when, turn) for when, turn in waiting if turn]

    def _act(self, turn: Turn, pick: str | None) -> Entry:
        stamp = round(self.time, 3)
        entry = self.play_bot(turn, stamp) if pick is None else self.pick(turn, pick, stamp)
        assert entry  # every Kakerlaloop move is a single pick
        round_ended = any(isinstance(event, RoundEnded) for event in entry.events)
        if round_ended or isinstance(entry.move, Coin):
            cues = self.match.game.picture.cues(entry.events)
            self._hold(max(cue.start + cue.seconds for cue in cues), countdown=round_ended)
        elif entry.state.stopped:
            self._hold(STOP_SECONDS, countdown=False)
        else:
            if turn.chances:
                self._landed[entry.move.picks[0]] = self.time + ROLL_SECONDS
            self._plan(turn.seat if turn.seat == entry.state.cockroach else entry.state.seat)
        return entry

    def _hold(self, seconds: float, *, countdown: bool) -> None:
        """Everyone drops what they were doing, and starts afresh together."""
        self._go, self._counting = self.time + seconds, countdown
        if countdown:
            self._go += COUNTDOWN
        self._early: dict[int, str] = {}
        self._landed: dict[str, float] = {}
        self._due: dict[int, float] = {}
        for turn in self.engine.turns(self.match.state):
            self._plan(turn.seat)

    def _plan(self, seat: int) -> None:
        state = self.match.state
        share = 0 if state.stopped else 1 if seat == state.cockroach else 1 / 2
        wait = share / self.pace * self.rng.uniform(1 - JITTER, 1 + JITTER)
        self._due[seat] = max(self.time, self._go) + wait
