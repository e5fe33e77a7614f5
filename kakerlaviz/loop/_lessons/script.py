"""Finding positions for a lesson's steps on whatever board the learner has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.lesson import Script
from kakerlaviz._core.protocol import Move
from kakerlaviz.loop._rules import action_and_duel, engine, movement, rulebook
from kakerlaviz.loop._rules.board import OUR_BOARD
from kakerlaviz.loop._rules.model import Advance, Caught, Intro, Roll, Rules, State
from kakerlaviz.loop._rules.track import GOAL, LOOP, PINK, START, YELLOW

BORROWED = N_("(This step borrows our board: yours cannot show it.)")
MORE_BEETLES = N_("(This step needs the usual three beetles.)")
_OTHERS = (N_("Rival"), N_("Guest"))


class CannotShow(Exception):
    """This board has no position that shows the rule."""


class TooFewBeetles(Exception):
    """A short race has no position that shows the rule."""


class Run(NamedTuple):
    """A roll, and the pink path from a beetle onward: `spaces[roll.total]` is where it lands."""

    roll: Roll
    spaces: tuple[str, ...]


class LoopScript(Script):
    """A script that knows Kakerlaloop. The learner starts as the first beetle player to roll."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.learner = rules, engine.start(rules).seat
        self.tutor = 1 - self.learner
        pair = (_("You"), _("Tutor"))
        names = (*(pair[::-1] if self.learner else pair), *map(_, _OTHERS[: rules.players - 2]))
        super().__init__(engine, names, self.learner, partial(rulebook.in_force, rules=rules))

    def write(self, step: Callable[[LoopScript], None], *notes: str) -> None:
        """Add a step, with our board or all three beetles if it cannot do without."""
        own = self.rules
        try:
            step(self)
            self._amend(text=" ".join([self.steps[-1].text, *map(_, notes)]))
        except CannotShow:
            self.rules = replace(own, board=OUR_BOARD)
            self.write(step, *notes, BORROWED)
        except TooFewBeetles:
            self.rules = Intro(own.players, own.board)
            self.write(step, *notes, MORE_BEETLES)
        self.rules = own

    def set(
        self,
        mover: Sequence[str] = (),
        rival: Sequence[str] = (),
        *,
        face_up: int = 0,
        round: int = 1,
        claimed: int = 0,
        scores: Sequence[int] = (),
    ) -> None:
        """Place the beetles of whoever rolls first, and of the next beetle player if there is one.

        In Duel there is not, so the rival's beetles become the mover's own.
        """
        rules = self.rules
        if isinstance(rules, Intro):
            state = engine.start(rules)
        else:
            state = action_and_duel.new_round(rules, round, tuple(scores) or (0,) * rules.players)
        named: dict[int, list[str]] = {state.seat: list(mover)}
        named.setdefault(rival_of(state), []).extend(rival)
        yard = list(state.beetles)
        for seat, spaces in named.items():
            if len(spaces) > rules.beetles_each:
                raise TooFewBeetles
            waiting = [START] * (rules.beetles_each - claimed - len(spaces))
            yard[seat] = rules.board.track.in_order(spaces + waiting)
        self.state = state.changed(beetles=tuple(yard), face_up=face_up)

    def options(self, roll: Roll, start: str = START) -> list[Advance]:
        """What a beetle on `start` may do with this roll."""
        return [move for move in movement.advances(self.preview(roll)[0]) if move.start == start]

    def caught(self, *moves: Move) -> frozenset[str]:
        """The spaces on which beetles were caught in this step, or would be by further `moves`."""
        events = (*self.events, *self.preview(*moves)[1])
        return frozenset(event.space for event in events if isinstance(event, Caught))

    def rolls(self) -> list[Roll]:
        """List the rolls, with the plainest first: no symbol, and a total near 3."""
        rolls: Iterable[Roll] = engine.opening_dice(self.rules)[0]
        return sorted(rolls, key=lambda roll: (roll.roach, abs(roll.total - 3), -roll.points))

    def symbol_roll(self) -> Roll:
        return min((roll for roll in self.rolls() if roll.roach), key=lambda r: abs(r.total - 2))

    def runs(self, beyond: int) -> Iterator[Run]:
        """Every roll from every pink space with `beyond` more spaces after the landing.

        The goal counts as one. A beetle still at the start might get there by way of yellow.
        """
        path = self.rules.board.track.paths[PINK]
        for roll in self.rolls():
            for index in range(1, len(path) - roll.total - beyond):
                yield Run(roll, path[index : index + roll.total + beyond + 1])

    def run(self, beyond: int, least: int = 1, loop_at: int | None = None) -> Run:
        """A run of `least` steps or more.

        The best have the loop `loop_at` spaces past the landing, and the next best avoid it.
        """

        def awkward(run: Run) -> tuple[bool, bool]:
            placed = loop_at is not None and run.spaces[run.roll.total + loop_at] == LOOP
            return not placed, LOOP in run.spaces

        runs = [run for run in self.runs(beyond) if run.roll.total >= least]
        if not runs:
            raise CannotShow
        return min(runs, key=awkward)

    def exposed(self, colour: str, how_many: int) -> list[str]:
        """Spaces of a colour that are not blue, spread along the path."""
        track = self.rules.board.track
        spaces = [at for at, own in track.colour.items() if own == colour and at not in track.blue]
        if len(spaces) < how_many:
            raise CannotShow
        return [spaces[(2 * n + 1) * len(spaces) // (2 * how_many)] for n in range(how_many)]

    def risky_colours(self, how_many: int = 1) -> tuple[str, str]:
        """Both colours, starting with one that has so many spaces that are not blue."""
        track = self.rules.board.track
        colours = [own for at, own in track.colour.items() if at not in track.blue]
        return (PINK, YELLOW) if colours.count(PINK) >= how_many else (YELLOW, PINK)

    def on(self, colour: str) -> str:
        """A space of this colour: one that is not blue, if there is any."""
        try:
            return self.exposed(colour, 1)[0]
        except CannotShow:
            return self.rules.board.track.paths[colour][1]

    def one_on_each(self) -> tuple[str, str, str]:
        """A colour, a space on which that coin catches a beetle, and a space on the other path."""
        colour, other = self.risky_colours()
        return colour, self.exposed(colour, 1)[0], self.on(other)

    def last_space(self) -> str:
        return self.rules.board.track.paths[PINK][-2]

    def nearly_home(self) -> list[str]:
        """Beetles that `bring_home` makes win."""
        return [self.last_space(), *[GOAL] * (self.rules.beetles_to_win - 1)]

    def bring_home(self, roll: Roll | None = None) -> None:
        self.play(roll or self.rolls()[0], Advance(self.last_space(), GOAL))

    def set_off(self, *choices: int) -> None:
        """Play a turn for each choice: a plain roll, and that one of its moves from the start."""
        roll = self.rolls()[0]
        for choice in choices:
            self.play(roll, self.options(roll)[choice])


def rival_of(state: State) -> int:
    seats = [(state.seat + n + 1) % len(state.beetles) for n in range(len(state.beetles))]
    return next(seat for seat in seats if seat != state.cockroach)
