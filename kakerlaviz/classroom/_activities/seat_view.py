"""A game as one seat's phone shows it. Only that seat's view comes in."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kakerlaviz._core.protocol import Turn
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play.catalog import game_of, house_note
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._play.table import offered
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage, PhonePicture, picture


def board_picture(view: Any, display: DisplayState) -> PhonePicture:
    game = game_of(view.rules)
    return picture(game.picture.draw(view, display), game.words.position(view, display.names))


def seat_page(
    view: Any,
    turn: Turn | None,
    names: Sequence[str],
    chosen: frozenset[str] = frozenset(),
    board: PhonePicture | None = None,
) -> PhonePage:
    """`turn` is the seat's own, if it may move now. `board` is a picture already drawn."""
    game = game_of(view.rules)
    picks, words = offered(turn) if turn else [], game.words
    if view.winners:
        prompt = words.ending(view, names)
    elif turn:
        prompt = words.prompt(view, turn, names, chosen)
    else:
        prompt = words.waiting(view, game.engine.turns(view)[0], names)
    places = (turn and game.phone_buttons(view)) or picks  # no button may move under a thumb
    groups = tuple(
        KeyGroup(
            "", tuple(Key(words.label(view, p), p if p in picks else None, p in chosen) for p in g)
        )
        for _, g in groupby(places, key=lambda pick: pick.split()[0])
    )
    board = board or board_picture(view, DisplayState(names, frozenset(picks), chosen))
    return PhonePage(prompt, board, groups, (note,) if (note := house_note(view.rules)) else ())


def latest(match: MatchLog, names: Sequence[str]) -> tuple[str, ...]:
    """What the last two moves did, newest first. Events are never secret."""
    told = [e for e in match.entries[-20:] if match.game.is_news(e.move, e.state)]
    return tuple(match.game.words.caption(entry.events, names) for entry in told[:-3:-1])
