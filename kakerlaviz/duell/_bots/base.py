"""What all of Duell's bots have in common, and the three that need no solver."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import GameBot
from kakerlaviz._core.language import N_
from kakerlaviz._core.protocol import Event, Move, evenly
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Flip, Hide, Queen, State
from kakerlaviz.duell._view import text


class DuellBot(GameBot):
    engine_and_words = engine, text


def check_choice(view: object) -> None:
    if not isinstance(view, State):
        raise ValueError(f"view must be a Duell match's view, not {quoted(view)}.")
    if view.winners:
        raise ValueError("The game is over, so a bot has nothing to choose.")


class Random(DuellBot):
    """Chooses among its legal moves with equal chances."""

    name = N_("Random")
    about = N_("Leaves every choice to chance, and never looks at the board.")

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        (turn,) = engine.turns(view)
        return evenly(turn.moves)


class Stubborn(DuellBot):
    """Hides the red in row C seven times in ten, and always flips from A downward.

    With other tiles its favourite is the third place for the reds, or the last if there are two.
    """

    name = N_("Stubborn")
    about = N_("Has a favourite row and a favourite order. Can you find them?")

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        if view.laid:
            return {Flip(view.face_down[0]): 1.0}
        reds, crowns = view.rules.hides, view.rules.crowns
        otherwise = 3 / (10 * (len(reds) - 1))
        return {
            Hide(red, crown): (0.7 if red == reds[:3][-1] else otherwise) / len(crowns)
            for red in reds
            for crown in crowns
        }


class Greedy(DuellBot):
    """Flips the cockroach nearest its own end first, and expects the same of its opponent.

    So it hides the reds under the guesser's leading cockroaches, and crowns its own leader.
    """

    name = N_("Greedy")
    about = N_("Cannot take its eyes off whichever cockroach is ahead.")

    def chances(self, view: State, past: Sequence[Event] = ()) -> Mapping[Move, float]:
        check_choice(view)
        if view.laid:
            return evenly([Flip(row) for row in _leaders(view, view.guesser, view.face_down)])
        rules = view.rules
        crowns = (
            _leaders(view, view.deceiver, rules.letters) if isinstance(rules, Queen) else [None]
        )
        reds = _leaders(view, view.guesser, rules.hides)
        return evenly([Hide(red, crown) for red in reds for crown in crowns])


def _leaders(view: State, seat: int, choices: Sequence[str]) -> list[str]:
    """The rows, or sets of rows, that have come furthest toward `seat`."""
    steps = dict(zip(view.rules.letters, view.toward(seat), strict=True))
    totals = [sum(map(steps.__getitem__, rows)) for rows in choices]
    most = max(totals)
    return [rows for rows, total in zip(choices, totals, strict=True) if total == most]
