"""The app's addresses, such as `?play=duell.Basic&rows=5`. People keep them, so none may lapse."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from kakerlaviz._core.language import _
from kakerlaviz._play import catalog
from kakerlaviz._widgets.app.saved_state import Memory

HOME, HOST, BOARD, TABLE = "", "host", "board", "explore=table"


def read(place: str) -> dict[str, str]:
    """Its fields. Those that mean nothing here, such as a token, do no harm."""
    return dict(parse_qsl(place, keep_blank_values=True))


def rules_at(name: str, fields: Mapping[str, str], memory: Memory) -> Any:
    """An address that names no parameter means the rules on the front page."""
    usual = memory.rules(name)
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


def of(activity: str, rules: Any, memory: Memory, game: str = "") -> str:
    """`game` is the key of a stored game that is not the usual one of these rules."""
    name, menus = catalog.name_of(rules), catalog.card_of(rules).menus
    fields: dict[str, object] = {activity: name, **catalog.changed(rules, menus)}
    if len(fields) == 1 and catalog.changed(memory.rules(name), menus):
        fields[menus[-1].parameter] = getattr(rules, menus[-1].parameter)
    if game:
        fields["game"] = game
    return "&".join(f"{key}={value}" for key, value in fields.items())
