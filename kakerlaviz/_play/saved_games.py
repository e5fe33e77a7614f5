"""Saved games: JSON that holds the rules, the players and the moves. See docs/files.md."""

from __future__ import annotations

import dataclasses
import json
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.formatting import listing, local
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.players import Player, read_players
from kakerlaviz._core.protocol import Rules
from kakerlaviz._play import catalog

FORMAT, VERSION = "kakerlaviz game", 1
LARGEST = 5_000_000

# This is checked without pydantic, so that storing a game on the site needs no download.
_SEATS = [{"name": str, "bot": bool}]
_FIELDS = {
    "format": str,
    "version": int,
    "rules": dict,
    "players": _SEATS,
    "earlier_players": [{"until": int, "players": _SEATS}],
    "moves": [str],
    "times": [float],
}
_OPTIONAL = ("bot", "earlier_players", "times")
_WRONG_TYPE = {
    dict: N_("{place} holds the wrong kind of value."),
    list: N_("{place} should be a valid list."),
    str: N_("{place} should be text."),
    int: N_("{place} should be a whole number."),
    float: N_("{place} should be a number."),
    bool: N_("{place} should be true or false."),
}


class SavedGame(NamedTuple):
    rules: Rules
    players: tuple[Player, ...]
    moves: list[str]
    times: list[float] | None
    earlier: tuple[tuple[int, tuple[Player, ...]], ...] = ()
    """If seats changed hands: the number of a move, and who sat at the table until then."""


def write(record: SavedGame) -> str:
    rules = record.rules
    earlier = [{"until": n, "players": _write_seats(seated, rules)} for n, seated in record.earlier]
    content = {
        "format": FORMAT,
        "version": VERSION,
        "rules": catalog.write_rules(rules),
        "players": _write_seats(record.players, rules),
        **({"earlier_players": earlier} if earlier else {}),
        "moves": record.moves,
        **({"times": record.times} if record.times else {}),
    }
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    if len(text.encode()) > LARGEST:
        message = _("This game is too long to save: the limit is {size} MB.")
        raise ValueError(message.format(size=local(f"{LARGEST / 1e6:g}")))
    return text


def _write_seats(players: Sequence[Player], rules: Rules) -> list[dict[str, object]]:
    game = catalog.game_of(rules)

    def seat(player: Player) -> dict[str, object]:
        if isinstance(player, str):
            return {"name": player}
        # A subclass inherits a built-in bot's name, and must not be loaded as that bot.
        namesake = game.bots_by_key.get(key := game.key_of(player), player) != player
        return {"name": key} if namesake else {"name": key, "bot": True}

    return [seat(player) for player in players]


def read(text: str) -> SavedGame:
    content = _parse_json(text)
    _check_header(content)
    _check(content, _FIELDS, [])
    moves, times = content["moves"], content.get("times")
    if times is not None:
        if len(times) != len(moves):
            raise ValueError(_("field 'times' must have one entry for each move."))
        if not all(0 <= before <= after < inf for before, after in pairwise([0, *times])):
            raise ValueError(_("field 'times' must never run backward."))
    changes = content.get("earlier_players") or []
    numbers = [0, *(change["until"] for change in changes)]
    if numbers != sorted(set(numbers)) or numbers[-1] > len(moves):
        raise ValueError(
            _("field 'earlier_players': each 'until' must be a later move of this game.")
        )
    rules = read_rules(content["rules"])
    earlier = tuple(
        (change["until"], _read_seats("earlier_players", change["players"], rules))
        for change in changes
    )
    players = _read_seats("players", content["players"], rules)
    return SavedGame(rules, players, moves, times, earlier)


def _field(name: object) -> str:
    return _("field {name}").format(name=quoted(name))


def _parse_json(text: str) -> Any:
    if not text.strip():
        raise ValueError(_("the file is empty."))
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        message = _("it is damaged, or not JSON (line {line}, column {column}).")
        raise ValueError(message.format(line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise ValueError(_("it is nested too deeply to be a saved game.")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(pair[0] for pair in pairs).items():
        if times > 1:
            raise ValueError(_("{place} appears twice.").format(place=_field(key)))
    return dict(pairs)


def _check_header(content: Any) -> None:
    """This comes before all else, since a newer format may differ in every other field."""
    if not isinstance(content, dict):
        raise ValueError(_("it is not a saved game."))
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        message = _(
            "field 'version' is {found}, a newer format than this kakerlaviz reads ({known}). "
            "Update kakerlaviz to open it."
        )
    elif content.get("format") != FORMAT:
        message = _("it is not a saved game: field 'format' must be {format}.")
    elif version != VERSION:
        message = _("field 'version' must be {known}, not {found}.")
    else:
        return
    raise ValueError(message.format(found=quoted(version), known=VERSION, format=quoted(FORMAT)))


def _check(value: Any, shape: Any, place: list[str]) -> None:
    """`shape` is a type, a list of one shape, or a dict of shapes by field."""
    kind = shape if isinstance(shape, type) else type(shape)
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise ValueError(_(_WRONG_TYPE[kind]).format(place=", ".join(place)))
    if isinstance(shape, list):
        for number, item in enumerate(value, 1):
            _check(item, shape[0], [*place, _("entry {number}").format(number=number)])
    elif isinstance(shape, dict):
        # A misspelt field is both unknown and missing, and the unknown one is the better clue.
        for key in value | shape:
            inner = [*place, _field(key)]
            if key not in shape:
                message = _("{place} is not part of the format.")
                raise ValueError(message.format(place=", ".join(inner)))
            if key in _OPTIONAL and value.get(key) is None:
                continue
            if key not in value:
                raise ValueError(_("{place} is missing.").format(place=", ".join(inner)))
            _check(value[key], shape[key], inner)


def read_rules(saved: dict[str, Any]) -> Rules:
    parameters, known = dict(saved), catalog.rule_sets()
    name = parameters.pop("name", None)
    if not isinstance(name, str) or name not in known:
        message = _("field 'rules' must have the 'name' {known}, not {found}.")
        raise ValueError(message.format(known=listing(known, "or"), found=quoted(name)))
    game = next(game for game in catalog.games() if name in game.rule_sets)
    expected = [field.name for field in dataclasses.fields(known[name])]
    for key in (*parameters, *expected):
        place = f"{_field('rules')}: {quoted(key)}"
        if key not in expected:
            message = _("{place} is not a parameter of {rules}.")
            raise ValueError(message.format(place=place, rules=name))
        if key not in parameters and key in game.required:
            raise ValueError(_("{place} is missing.").format(place=place))
    try:
        for key in parameters.keys() & game.readers.keys():
            parameters[key] = game.readers[key](parameters[key])
        rules: Rules = known[name](**parameters)
    except ValueError as error:
        cause = getattr(error, "sentence", error)  # a board's fault, in the screen's words
        raise ValueError(f"{_field('rules')}: {cause}") from None
    return rules


def _read_seats(field: str, seats: list[dict[str, Any]], rules: Rules) -> tuple[Player, ...]:
    if len(seats) != rules.players:
        message = _("{place} must be a list of {seats} players, not {found}.")
        raise ValueError(message.format(place=_field(field), seats=rules.players, found=len(seats)))
    bots = catalog.game_of(rules).bots_by_key
    # A bot that is not one of ours keeps its name, and a person takes over its seat.
    players = [
        bots.get(seat["name"], seat["name"]) if seat.get("bot") else seat["name"] for seat in seats
    ]
    try:
        return read_players(players, rules.players, [*bots.values()])
    except ValueError as error:
        raise ValueError(f"{_field(field)}: {error}") from None
