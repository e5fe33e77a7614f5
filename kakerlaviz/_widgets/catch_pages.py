"""The explorer's pages about Kakerlaloop's exact odds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from kakerlaviz import loop
from kakerlaviz._core.phrases import count, exactly
from kakerlaviz._widgets.parts import Html, bars, table, text
from kakerlaviz.loop import _dice, _words
from kakerlaviz.loop._model import Intro, State
from kakerlaviz.loop._odds import mean
from kakerlaviz.loop._track import GOAL, PINK, START, YELLOW


class Question(NamedTuple):
    state: State
    rolls: int
    seat: int
    """The owner of the beetle that is picked up."""
    names: Sequence[str]


def _spread(chances: Mapping[int, Fraction], noun: str) -> str:
    return bars([(count(value, noun), p, exactly(p)) for value, p in chances.items()])


def _mean(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{value} ≈ {float(value):.2f}"


class CaughtPage(Html):
    def update(self, question: Question) -> None:
        state, rolls, seat, names = question
        everyone, own = loop.catch_odds(state, rolls), loop.catch_odds(state, rolls, seat)
        sooner = everyone.before_next_move
        rows = [
            [f"{space} ({names[owner]})", exactly(everyone.caught[space])]
            + ([exactly(sooner[space])] if sooner else [])
            for owner, spaces in enumerate(state.beetles)
            for space in spaces
            if space not in (START, GOAL)
        ]
        head = ["Caught", f"within {count(rolls, 'roll')}", *["before it moves"] * bool(sooner)]
        self.value = (
            text("Exact, if every beetle stands still. The start and the goal are safe.", "faint")
            + table(head, *rows)
            + text(f"Beetles that {names[seat]} loses: mean {_mean(own.mean_beetles)}", "heading")
            + _spread(own.beetles_lost, "beetle")
            + text(f"Steps lost: mean {_mean(own.mean_steps)}", "heading")
            + _spread(own.steps_lost, "step")
        )


class WhenPage(Html):
    def update(self, question: Question) -> None:
        state, rolls, _, _ = question
        within = loop.attack_within(state.rules, rolls, state.face_up)
        times = loop.attack_times(state.rules, rolls, state.face_up)
        lead = (
            f"With {state.face_up} of {state.rules._tiles} {_words.tiles(state)} face up, the "
            f"cockroach comes within {count(rolls, 'roll')} with chance {exactly(within)}."
        )
        rows = [(f"roll {roll}", p, exactly(p)) for roll, p in times.items()]
        self.value = text(lead) + text("On just that roll (exact)", "heading") + bars(rows)


class DicePage(Html):
    def update(self, question: Question) -> None:
        rules = question.state.rules
        if isinstance(rules, Intro):
            title, totals = "The total of both dice", loop.dice_totals(rules.board)
        else:
            rolls = _dice.points_die(rules.board).chance
            title, totals = "The points die", {roll.total: p for roll, p in rolls.items()}
        symbol = exactly(_dice.symbol_chance(rules.board))
        self.value = (
            text(f"{title}: mean {_mean(mean(totals))} (exact)", "heading")
            + _spread(totals, "step")
            + text(f"The cockroach die shows its symbol with chance {symbol}.")
        )


class OneCoinPage(Html):
    def update(self, question: Question) -> None:
        board = question.state.rules.board
        if len(_exposed(board, PINK)) < 2 or not _exposed(board, YELLOW):
            board = loop.Board()
        (one, two, *_), (other, *_) = _exposed(board, PINK), _exposed(board, YELLOW)
        parts = [text("When the cockroach comes, one coin decides for every beetle at once.")]
        for title, spaces in (("Together", (one, two)), ("Split", (one, other))):
            odds = loop.catch_odds(loop.position(Intro(board=board), spaces))
            heading = f"{title}, on {' and '.join(spaces)}: mean loss {odds.mean_beetles} (exact)"
            lost = {number: odds.beetles_lost.get(number, Fraction(0)) for number in range(3)}
            parts += text(heading, "heading"), _spread(lost, "beetle")
        moral = (
            "Splitting leaves each beetle's own chance, and the mean loss, just as they were. "
            "It changes the spread: you can no longer lose both, nor keep both."
        )
        borrowed = "Your board has too few open spaces for this, so it is shown on ours."
        self.value = "".join(parts) + text(moral)
        if board != question.state.rules.board:
            self.value += text(borrowed, "faint")


def _exposed(board: loop.Board, colour: str) -> list[str]:
    start = loop.position(Intro(board=board))
    risk, track = loop.danger(start), board._track
    return [at for at in track.paths[colour] if track.colour.get(at) == colour and risk[at]]
