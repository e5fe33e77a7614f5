"""The app's addresses, such as `?play=duell.Basic&rows=5`. People keep them, so none may lapse."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz._play import catalog
from kakerlaviz._widgets.app import links
from kakerlaviz._widgets.app.saved_state import DAMAGE, Memory
from kakerlaviz.duell._tours import TITLES
from kakerlaviz.loop import Board

HOME, HOST, BOARD, TABLE = "", "host", "board", "explore=table"
ACTIVITIES = ("learn", "play", "explore")
FIRST_GAME = "duell.Basic"


def read(place: str) -> dict[str, str]:
    """Its fields. Those that mean nothing here, such as a token, do no harm."""
    return dict(parse_qsl(place, keep_blank_values=True))


def lessons() -> list[str]:
    return [*catalog.rule_sets(), *TITLES]


def subject(fields: Mapping[str, str]) -> tuple[str, str]:
    """The activity, and the name of what it is about. Both are empty if there is none."""
    return next(((key, fields[key]) for key in ACTIVITIES if key in fields), ("", ""))


def check_name(activity: str, name: str) -> None:
    known = [*catalog.rule_sets(), *{"learn": TITLES, "explore": ["table"]}.get(activity, ())]
    if name not in known:
        message = _("This link asks for {name}, which does not exist. The names are {names}.")
        names = listing(map(quoted, known))
        raise ValueError(message.format(name=quoted(name), names=names))


def rules_at(name: str, fields: Mapping[str, str], memory: Memory) -> Any:
    """An address that names no parameter means the rules that the reader last chose."""
    usual = memory.rules(name)
    if "on" in fields:
        try:
            usual = replace(usual, board=Board.from_dict(links.read(fields["on"])))
        except DAMAGE:
            raise links.damaged() from None
    defaults = {
        m.parameter: getattr(type(usual), m.parameter) for m in catalog.card_of(usual).menus
    }
    if not defaults.keys() & fields.keys():
        return usual
    try:
        return replace(usual, **{key: int(fields.get(key, defaults[key])) for key in defaults})
    except ValueError:
        message = _("This link asks for rules that {game} does not have.")
        raise ValueError(message.format(game=catalog.title_of(usual, plain=True))) from None


def on_another_board(rules: Any, memory: Memory) -> bool:
    return getattr(rules, "board", memory.board) != memory.board


def of(activity: str, rules: Any, memory: Memory, game: str = "") -> str:
    """`game` is the key of a stored game that is not the usual one of these rules."""
    name, menus = catalog.name_of(rules), catalog.card_of(rules).menus
    fields: dict[str, object] = {activity: name, **catalog.changed(rules, menus)}
    if len(fields) == 1 and catalog.changed(memory.rules(name), menus):
        fields[menus[-1].parameter] = getattr(rules, menus[-1].parameter)
    if game:
        fields["game"] = game
    place = "&".join(f"{key}={value}" for key, value in fields.items())
    if on_another_board(rules, memory):
        place += f"&{links.write(rules.board.to_dict(), 'on')}"
    return place
