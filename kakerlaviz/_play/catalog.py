"""The games that the package knows, and what their records say about a rule set."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._game import Card, GameRecord, Menu, load

# Each is imported on first use, which keeps the first board quick to open.
_GAMES = ("kakerlaviz.duell._game:GAME", "kakerlaviz.loop._game:GAME")


def games() -> Iterator[GameRecord]:
    return map(load, _GAMES)


def rule_sets() -> dict[str, type[Any]]:
    return {name: kind for game in games() for name, kind in game.rule_sets.items()}


def rules_named(name: str, board: object) -> Any:
    """Make the rule set of this name, and put it on `board` if it takes one."""
    kind = rule_sets()[name]
    fits = isinstance(getattr(kind, "board", None), type(board))
    return kind(board=board) if fits else kind()


def game_of(rules: object) -> GameRecord:
    for game in games():
        for name, kind in game.rule_sets.items():
            if type(rules) is kind:
                return game
            if rules is kind:
                raise ValueError(f"rules needs its brackets: write {name}().")
    raise ValueError(f"rules must be a rule set such as duell.Basic(), not {quoted(rules)}.")


def name_of(rules: object) -> str:
    return next(name for name, kind in game_of(rules).rule_sets.items() if type(rules) is kind)


def write_rules(rules: Any) -> dict[str, Any]:
    """Give the rules as plain JSON values. A house rule at its default is left out."""
    required, stored = game_of(rules).required, {"name": name_of(rules)}
    for field in fields(rules):
        if (value := getattr(rules, field.name)) != field.default or field.name in required:
            stored[field.name] = json.loads(json.dumps(value, default=lambda v: v.to_dict()))
    return stored


def title_of(rules: object, *, plain: bool = False) -> str:
    """Give the game's title, which names any house rules unless it is `plain`."""
    title, note = _(game_of(rules).titles[type(rules)]), "" if plain else house_note(rules)
    return f"{title} · {note}" if note else title


def card_of(rules: object) -> Card:
    return game_of(rules).cards[type(rules)]


def with_choices(rules: Any, wishes: Mapping[str, int]) -> Any:
    """Each menu's parameter comes as near to its wish as the menus before it allow."""
    menus = card_of(rules).menus
    wanted = {m.parameter: wishes.get(m.parameter, getattr(rules, m.parameter)) for m in menus}
    with suppress(ValueError):
        if all(wanted[menu.parameter] in menu.values for menu in menus):
            return replace(rules, **wanted)
    rules = replace(rules, **{name: getattr(type(rules), name) for name in wanted})
    for menu in menus:
        _distance, value = min((abs(n - wanted[menu.parameter]), n) for n in _allowed(menu, rules))
        rules = replace(rules, **{menu.parameter: value})
    return rules


def _allowed(menu: Menu, rules: Any) -> Iterator[int]:
    for value in menu.values:
        with suppress(ValueError):
            replace(rules, **{menu.parameter: value})
            yield value


def values_of(menu: Menu, rules: Any) -> list[int]:
    """Give the values that can be chosen, if need be by changing later menus."""
    name = menu.parameter
    return [n for n in menu.values if getattr(with_choices(rules, {name: n}), name) == n]


def changed(rules: Any, menus: Iterable[Menu]) -> dict[str, int]:
    """The parameters of these menus that are not at their default."""
    values = {menu.parameter: getattr(rules, menu.parameter) for menu in menus}
    return {name: value for name, value in values.items() if value != getattr(type(rules), name)}


def house_note(rules: Any) -> str:
    """Give a note such as "House rules: 5 rows, 2 reds", or "" for the printed game."""
    menus = card_of(rules).house_rules
    values = changed(rules, menus)
    captions = [menu.caption(values[menu.parameter]) for menu in menus if menu.parameter in values]
    note = ngettext("House rule: {rules}", "House rules: {rules}", len(captions))
    return note.format(rules=", ".join(captions)) if captions else ""


def player_counts(rules: object) -> range:
    """Give the numbers of players to choose from, or none if there is no choice."""
    menu = card_of(rules).menu
    return menu.values if menu.parameter == "players" else range(0)


def in_real_time(rules: object) -> bool:
    """Whether two seats play at once."""
    engine = game_of(rules).engine
    return len(engine.turns(engine.start(rules))) > 1
