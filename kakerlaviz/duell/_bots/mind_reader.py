"""A bot that learns its opponent's habits from the turns already played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.formatting import listing, percent, whole
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._core.protocol import Event, Move, evenly
from kakerlaviz._core.work import Work
from kakerlaviz.duell._bots.base import DuellBot, check_choice
from kakerlaviz.duell._bots.levels import Perfect
from kakerlaviz.duell._bots.opponent_model import Context, Habit, Learner, beyond_luck
from kakerlaviz.duell._rules import model
from kakerlaviz.duell._rules.model import DuellRules, Flip, Hide, State
from kakerlaviz.duell._rules.standard import ORDERS, ROWS

_FEW_GUESSES = 12  # in one role
# These and the distances always say where something lay, so one grammatical case serves.
_ORIGINS = {
    "shift": N_("the row chosen the time before"),
    "queen": N_("the queen's row"),
    "own leader": N_("the row of the cockroach nearest to winning"),
    "other leader": N_("the row of the cockroach nearest to my end"),
    "echo": N_("the row where I had last done the same"),
}
_DISTANCES = {
    1: N_("the row after {origin}"),
    2: N_("the row two on from {origin}"),
    3: N_("the row before {origin}"),
}


@dataclass(frozen=True, repr=False)
class Reading:
    """How often the mind reader foresaw a hide or a first flip. Luck foresees one in four."""

    hits: int
    guesses: int
    noticed: tuple[str, ...]
    """At least one sentence."""

    def __repr__(self) -> str:
        return "\n".join([_say_hit_rate(self.hits, self.guesses), *self.noticed])


class MindReader(DuellBot):
    """Plays like Perfect until it is confident of a habit, and then makes the best reply to it."""

    name = N_("Mind reader")
    about = N_("Watches where you hide and how you flip, and pounces on any habit.")

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        if refusal := self.refusal(view.rules):
            raise ValueError(refusal)
        turns = list(seen_turns(past))
        values = _flip_values(view, turns) if view.laid else _hide_values(view, turns)
        if not values:
            return Perfect().chances(view)
        best = [move for move, value in values.items() if value >= max(values.values()) - 1e-11]
        return evenly(best)

    def refusal(self, rules: DuellRules) -> str:
        changed = {"rows": _("{count} rows"), "reds": _("{count} reds")}
        named = [
            f"{changed[key].format(count=count)} ({key}={count})"
            for key, count in rules.house_rules.items()
            if key in changed
        ]
        message = _(
            "{part} needs four rows and one red, and cannot follow the house rule of {rule}."
        )
        return message.format(part=_("The mind reader"), rule=listing(named)) if named else ""

    def ready(self, rules: DuellRules) -> bool:
        return super().ready(rules) and Perfect().ready(rules)

    def prepare(self, rules: DuellRules) -> Work[None]:
        yield from super().prepare(rules)
        yield from Perfect().prepare(rules)

    def observations(self, past: Sequence[Event], seat: int, name: str) -> list[str]:
        if any(map(_has_other_tiles, past)):
            return []
        return repr(self.reading(past, seat, name)).splitlines()

    def reading(self, past: Sequence[Event], seat: int, name: str = "You") -> Reading:
        """What it has made of the player in `seat`, who is called `name`."""
        seat, turns = whole_number("seat", seat, 0, 1), list(seen_turns(past))
        learners = {role: _study(turns, seat, role)[0] for role in ("hide", "flip")}
        guesses = sum(learner.guesses for learner in learners.values())
        noticed = tuple(
            _say_habit(name, role, habit)
            for role, learner in learners.items()
            if (habit := learner.habit())
        )
        hits = sum(learner.hits for learner in learners.values())
        if not noticed:
            suspected = beyond_luck(hits, guesses) or any(map(Learner.suspects, learners.values()))
            fewest = min(learner.guesses for learner in learners.values())
            noticed = (_say_no_habit(fewest, suspected=suspected),)
        return Reading(hits, guesses, noticed)


def _study(turns: Sequence[SeenTurn], seat: int, role: str) -> tuple[Learner, str | None]:
    """Learn one seat's hides or first flips. Also return the other seat's latest such choice."""
    learner, last_row = Learner(), None
    for turn in turns:
        if role == "hide":
            chooser, row, roaches = turn.deceiver, turn.red, tuple(-at for at in turn.roaches)
        else:
            chooser, row, roaches = 1 - turn.deceiver, turn.flips[0], turn.roaches
        if chooser == seat:
            learner.learn(Context(roaches, turn.queen, last_row), row)
        else:
            last_row = row
    return learner, last_row


def _flip_values(view: State, turns: Sequence[SeenTurn]) -> dict[Move, float]:
    """Its winning chance after each flip, or nothing if it has no confident guess."""
    from kakerlaviz.duell._solver.solution import solve
    from kakerlaviz.duell._solver.transitions import turn_start

    start, greens = turn_start(view), "".join(view.greens)
    learner, last_row = _study(turns, view.deceiver, "hide")
    reds, confident = learner.expect(Context(tuple(-at for at in start), view.queen, last_row))
    if not confident:
        return {}
    reds = [0 if row in greens else chance for row, chance in zip(ROWS, reds, strict=True)]
    matrix = solve(view.rules).at(start, view.queen).matrix
    means = {order: _mean(reds, cells) for order, cells in zip(ORDERS, matrix, strict=True)}
    return {
        Flip(row): max(mean for order, mean in means.items() if order.startswith(greens + row))
        for row in view.face_down
    }


def _hide_values(view: State, turns: Sequence[SeenTurn]) -> dict[Move, float]:
    """Its winning chance after each hide, under the crowns for which it has a confident guess."""
    from kakerlaviz.duell._solver.solution import solve

    start = view.toward(view.guesser)
    learner, last_row = _study(turns, view.guesser, "flip")
    begun = Counter(
        turn.flips[:length]
        for turn in turns
        if turn.deceiver == view.deceiver
        for length in range(2, len(turn.flips) + 1)
    )

    def goes_on(order: str, done: int) -> float:
        weights = [begun[order[:done] + row] + 0.5 for row in order[done:]]
        return weights[0] / sum(weights)

    values: dict[Move, float] = {}
    for crown in view.rules.crowns:
        firsts, confident = learner.expect(Context(start, crown, last_row))
        if confident:
            mix = [firsts[ROWS.index(o[0])] * prod(goes_on(o, n) for n in (1, 2)) for o in ORDERS]
            columns = zip(*solve(view.rules).at(start, crown).matrix, strict=True)
            for red, cells in zip(ROWS, columns, strict=True):
                values[Hide(red, crown)] = 1 - _mean(mix, cells)
    return values


def _mean(weights: Sequence[float], values: Sequence[float]) -> float:
    return sum(w * value for w, value in zip(weights, values, strict=True)) / sum(weights)


class SeenTurn(NamedTuple):
    deceiver: int
    roaches: tuple[int, ...]  # steps toward the guesser, before the turn
    queen: str | None
    flips: str
    red: str | None  # None if a green won the game with two or more tiles face down


def _has_other_tiles(event: Event) -> bool:
    return isinstance(event, model.Laid) and event.rule.source == "house"


def seen_turns(past: Iterable[Event]) -> Iterator[SeenTurn]:
    roaches = dict.fromkeys(ROWS, 0)
    turn = None
    for event in past:
        if _has_other_tiles(event):
            raise ValueError(
                "The mind reader needs four rows and one red, and cannot read turns that were "
                "played under the house rules rows or reds."
            )
        if isinstance(event, model.Laid):
            toward_guesser = -1 if event.deceiver else 1
            position = tuple(toward_guesser * steps for steps in roaches.values())
            turn, queen, flips, red = (event.deceiver, position), None, "", None
        elif isinstance(event, model.Stepped):
            roaches[event.row] = event.end
        elif isinstance(event, model.Flipped) and turn:
            flips += event.row
            red = event.row if event.red else None
        elif isinstance(event, model.Crowned):
            queen = event.row
        elif isinstance(event, model.Swapped | model.Won) and turn:
            if not red and len(flips) == 3:
                (red,) = set(ROWS) - set(flips)
            yield SeenTurn(*turn, queen, flips, red)
            turn = None
            if isinstance(event, model.Won):
                roaches = dict.fromkeys(ROWS, 0)


def _say_hit_rate(hits: int, guesses: int) -> str:
    if not guesses:
        return _("I have made no guesses yet.")
    foreseen = ngettext(
        "I foresaw {hits} of {count} choice ({share}, counted).",
        "I foresaw {hits} of {count} choices ({share}, counted).",
        guesses,
    ).format(hits=whole(hits), count=whole(guesses), share=percent(hits / guesses, 0))
    return f"{foreseen} {_luck(guesses)}" if guesses >= len(ROWS) else foreseen


def _luck(tries: int) -> str:
    return _("Luck would give about {expected} of {count}.").format(
        expected=whole(int(tries / len(ROWS) + 0.5)), count=whole(tries)
    )


def _say_habit(name: str, role: str, seen: Habit) -> str:
    if role == "hide":
        sentence = ngettext(
            "{name} hid the red in {place} {count} time out of {total}{when}.",
            "{name} hid the red in {place} {count} times out of {total}{when}.",
            seen.times,
        )
    else:
        sentence = ngettext(
            "{name} began by flipping {place} {count} time out of {total}{when}.",
            "{name} began by flipping {place} {count} times out of {total}{when}.",
            seen.times,
        )
    noticed = sentence.format(
        name=name,
        place=_place(seen),
        count=whole(seen.times),
        total=whole(seen.out_of),
        when=_when(seen),
    )
    return f"{noticed} {_luck(seen.out_of)}"


def _place(seen: Habit) -> str:
    if seen.predictor not in _ORIGINS:
        return _("row {row}").format(row=ROWS[seen.distance])
    origin = _(_ORIGINS[seen.predictor])
    return _(_DISTANCES[seen.distance]).format(origin=origin) if seen.distance else origin


def _when(seen: Habit) -> str:
    """A closing clause, with whatever joins it to its sentence."""
    if len(seen.after) == 2:
        return _(" when the last two choices were {rows}").format(rows=listing(seen.after))
    return _(" when the last choice was {row}").format(row=seen.after) if seen.after else ""


def _say_no_habit(fewest_guesses: int, *, suspected: bool) -> str:
    if suspected:
        return _("I suspect a habit, but I have seen too few turns to tell.")
    if fewest_guesses < _FEW_GUESSES:
        return _("I have seen too few turns to tell whether there is a habit.")
    return _("I have noticed no habit that luck could not explain.")
