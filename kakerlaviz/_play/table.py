"""A live match: the dice, the bots, and moves that people make one click at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from kakerlaviz._core.protocol import Bot, Event, Move, Turn, holds_secret, is_secret
from kakerlaviz._play.match import Entry, Match


def offered(turn: Turn) -> list[str]:
    """The picks of a turn, each once: all first picks of its moves, then all second ones."""
    by_place = zip(*(move.picks for move in turn.moves), strict=True)
    return list(dict.fromkeys(pick for place in by_place for pick in place))


def add_pick(moves: Iterable[Move], chosen: frozenset[str], pick: str) -> frozenset[str]:
    """A half-made move with `pick` added. It replaces those of its kind if there is no more room.

    Where a move takes several of one kind, a second click takes a pick back.
    """
    kind, room = _kind(pick), _kinds(next(move.picks for move in moves if pick in move.picks))
    if pick in chosen and room[kind] > 1:
        return chosen - {pick}
    if _kinds(chosen)[kind] == room[kind]:
        del room[kind]
    return frozenset(earlier for earlier in chosen if _kind(earlier) in room) | {pick}


def _kind(pick: str) -> str:
    return pick.split()[0]


def _kinds(made: Iterable[str]) -> Counter[str]:
    return Counter(map(_kind, made))


class Table:
    """`earlier` holds the events of games before this one, for bots that remember."""

    def __init__(self, match: Match, rng: Random, earlier: Sequence[Event] = ()) -> None:
        self.match, self.rng, self.earlier = match, rng, tuple(earlier)
        self.engine = match.game.engine
        self.chosen: frozenset[str] = frozenset()
        self.handing_over = False
        self.own_dice = False  # whether people enter what their real dice show

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.match.seated) if isinstance(who, str)]

    @property
    def viewer(self) -> int | None:
        """Whose secrets the screen may show: nobody's, unless one person has it alone."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def view(self) -> Any:
        return self.match.view(self.viewer)

    @property
    def past(self) -> tuple[Event, ...]:
        return self.earlier + self.match.events

    def turns(self, *, people: bool) -> list[Turn]:
        if self.handing_over:
            return []
        seats = self.people
        return [t for t in self.engine.turns(self.match.state) if (t.seat in seats) == people]

    def offered(self, turn: Turn) -> list[str]:
        """At a shared screen secret picks are final once all are made: no button tells of them."""
        if self.own_dice and turn.chances:  # a die at a time: "roll 2", and then "roll 2 roach"
            begun = max(self.chosen, default=turn.moves[0].picks[0]).split()
            results = (str(move).split() for move in turn.moves)
            fitting = (words[: len(begun) + 1] for words in results if words[: len(begun)] == begun)
            return sorted(set(map(" ".join, fitting)), key=lambda pick: (len(pick), pick))
        room = _kinds(turn.moves[0].picks)
        spent = {_kind(p) for p in self.shown_choice(turn) if p.count("?") == room[_kind(p)] > 0}
        return [pick for pick in offered(turn) if _kind(pick) not in spent]

    def shown_choice(self, turn: Turn) -> frozenset[str]:
        """The half-made move, as far as the screen may show it: a "?" for each secret pick."""
        if self.viewer is not None:
            return self.chosen
        public = " ".join(move.public_notation for move in turn.moves)
        secret = {pick for pick in self.chosen if pick not in public}
        return self.chosen - secret | {f"{kind} {'?' * n}" for kind, n in _kinds(secret).items()}

    def pick(self, turn: Turn, pick: str, time: float | None = None) -> Entry | None:
        """A person's click. Returns the move's entry once its picks are all made."""
        if self.own_dice and turn.chances:
            whole_throw = pick in map(str, turn.moves)
            self.chosen = frozenset(() if whole_throw else [pick])
            return self.match.append(pick, time) if whole_throw else None
        self.chosen = add_pick(turn.moves, self.chosen, pick)
        whole = [move for move in turn.moves if set(move.picks) == self.chosen]
        if not whole:
            return None
        self.chosen = frozenset()
        entry = self.match.append(self._roll(turn) if turn.chances else whole[0], time)
        self.handing_over = len(self.people) > 1 and is_secret(entry.move)
        return entry

    def play_bot(self, turn: Turn, time: float | None = None) -> Entry:
        if turn.chances:
            return self.match.append(self._roll(turn), time)
        bot = self.match.seated[turn.seat]
        assert isinstance(bot, Bot)
        chances = bot.chances(self.match.view(turn.seat), self.past)
        (move,) = self.rng.choices(list(chances), list(chances.values()))
        return self.match.append(move, time)

    def _roll(self, turn: Turn) -> Move:
        return self.rng.choices(turn.moves, turn.chances)[0]

    def can_undo(self, moves_kept: int = 0) -> bool:
        seats, later = self.people, self.match.entries[moves_kept:]
        return bool(self.chosen) or any(not seats or entry.seat in seats for entry in later)

    def undo(self) -> None:
        """Go back to before a person's last move, and on until no tile is secret.

        Whoever took back a flip has seen that tile, so the tiles must be laid anew.
        """
        half_made, self.chosen, self.handing_over = self.chosen, frozenset(), False
        if half_made:
            return
        log, seats = self.match.entries, self.people
        while log:
            if log.pop().seat in seats or not seats:
                break
        while holds_secret(self.engine, self.match.state):
            self.match.undo()
