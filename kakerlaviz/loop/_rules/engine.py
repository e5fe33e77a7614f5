"""The rules of Kakerlaloop as pure functions. Everything else is derived from these."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import IllegalMove, Turn
from kakerlaviz.loop._rules import action_and_duel, intro
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.board import ROACH
from kakerlaviz.loop._rules.model import (
    Advance,
    Coin,
    Hunt,
    Intro,
    LoopMove,
    Outcome,
    Roll,
    Rules,
    State,
)
from kakerlaviz.loop._rules.track import COLOURS, GOAL, LOOP, START

rulebook = book.rulebook


def start(rules: Rules) -> State:
    if isinstance(rules, Intro):
        return State(rules, ((START,) * rules.beetles_each,) * rules.players)
    return action_and_duel.new_round(rules, 1, (0,) * rules.players)


def turns(state: State) -> tuple[Turn, ...]:
    """In real time the beetle player's turn comes first and the cockroach's second."""
    if state.winners:
        return ()
    return intro.turns(state) if state.cockroach is None else action_and_duel.turns(state)


@lru_cache(maxsize=64)
def opening_dice(rules: Rules) -> tuple[dict[Any, Fraction], ...]:
    """The chances of the beetle player's `Roll`s and then, in real time, of the `Hunt`s."""
    return tuple(dict(zip(turn.moves, turn.chances, strict=True)) for turn in turns(start(rules)))


def apply(state: State, move: LoopMove) -> Outcome:
    if state.winners:
        raise IllegalMove(_("The game is over."), rulebook(state.rules)[0])
    return (
        intro.apply(state, move) if state.cockroach is None else action_and_duel.apply(state, move)
    )


def view(state: State, seat: int | None) -> State:
    """Kakerlaloop has no secrets."""
    return state


def parse(text: str) -> LoopMove:
    match text.lower().split():
        case ["roll", points]:
            return Roll(_number(points))
        case ["roll", points, face]:
            return Roll(_number(points), ROACH if face == ROACH else _number(face))
        case ["hunt", "roach" | "miss" as face]:
            return Hunt(face == ROACH)
        case ["move", start, end]:
            return Advance(_space(start), _space(end))
        case ["coin", colour] if colour in COLOURS:
            return Coin(colour)
        case ["coin", _other]:
            raise IllegalMove(_("The coin shows pink or yellow, as in 'coin pink'."), book.COIN)
        case ["pass"]:
            raise IllegalMove(_("A roll cannot be passed."), book.USE_THE_ROLL)
    raise IllegalMove(
        _(
            "Cannot read {text}. Kakerlaloop's moves look like 'roll 3 2', 'roll 3 roach', "
            "'roll 3', 'hunt roach', 'hunt miss', 'move start P3' and 'coin pink'."
        ).format(text=quoted(text))
    )


def space_name(word: str) -> str | None:
    """A space's name as we print it, whether or not a given board has that space."""
    word = word.strip().lower()
    if word in (START, LOOP, GOAL):
        return word
    return word.upper() if re.fullmatch(r"[py][0-9]{1,3}", word) else None


def _space(word: str) -> str:
    if name := space_name(word):
        return name
    raise IllegalMove(
        _("There is no space {space}. Spaces look like start, P3, Y12, loop and goal.").format(
            space=quoted(word)
        ),
        book.YARD,
    )


def _number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", word):
        raise IllegalMove(_("That die has no face {face}.").format(face=quoted(word)), book.DICE)
    return int(word)
