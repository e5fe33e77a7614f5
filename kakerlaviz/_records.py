"""Saved games: JSON that holds the rules, the players and the moves. See docs/files.md."""

from __future__ import annotations

import dataclasses
import json
from collections import Counter
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kakerlaviz import _catalog
from kakerlaviz._core.checks import quoted
from kakerlaviz._core.game import Rules
from kakerlaviz._core.phrases import listing
from kakerlaviz._core.players import Player, read_players
from kakerlaviz.loop import Board

FORMAT, VERSION = "kakerlaviz game", 1
LARGEST = 5_000_000


class Record(NamedTuple):
    rules: Rules
    players: tuple[Player, ...]
    moves: list[str]
    times: list[float] | None


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class _Seat(_Strict):
    name: str
    bot: bool = False


class _Version1(_Strict):
    format: str
    version: int
    rules: dict[str, Any]
    players: Annotated[list[_Seat], Field(fail_fast=True)]
    moves: Annotated[list[str], Field(fail_fast=True)]
    times: Annotated[list[Annotated[float, Field(ge=0)]], Field(fail_fast=True)] | None = None


def write(record: Record) -> str:
    rules: Any = record.rules
    parameters = {field.name: getattr(rules, field.name) for field in dataclasses.fields(rules)}
    content = {
        "format": FORMAT,
        "version": VERSION,
        "rules": {"name": _catalog.name_of(rules), **parameters},
        "players": [
            {"name": player} if isinstance(player, str) else {"name": player.name, "bot": True}
            for player in record.players
        ],
        "moves": record.moves,
        **({"times": record.times} if record.times else {}),
    }
    text = json.dumps(content, indent=2, ensure_ascii=False, default=Board._to_dict) + "\n"
    if len(text.encode()) > LARGEST:
        raise ValueError(f"This game is too long to save: the limit is {LARGEST / 1e6:g} MB.")
    return text


def read(text: str) -> Record:
    content = _parse_json(text)
    _check_header(content)
    try:
        saved = _Version1.model_validate(content)
    except ValidationError as error:
        raise ValueError(_first_fault(error)) from None
    if saved.times is not None:
        if len(saved.times) != len(saved.moves):
            raise ValueError("field 'times' must have one entry for each move.")
        if saved.times != sorted(saved.times):
            raise ValueError("field 'times' must never run backward.")
    rules = _read_rules(saved.rules)
    return Record(rules, _read_seats(saved.players, rules), saved.moves, saved.times)


def _parse_json(text: str) -> Any:
    if not text.strip():
        raise ValueError("the file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is damaged, or not JSON ({error.msg}: {place}).") from None
    except RecursionError:
        raise ValueError("it is nested too deeply to be a saved game.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise ValueError(f"field {quoted(key)} appears twice.")
    return dict(pairs)


def _check_header(content: Any) -> None:
    """Before anything else, since a newer format may differ in every other field."""
    if not isinstance(content, dict):
        raise ValueError("it is not a saved game.")
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            f"field 'version' is {quoted(version)}, a newer format than this kakerlaviz reads "
            f"({VERSION}). Update kakerlaviz to open it."
        )
    if content.get("format") != FORMAT:
        raise ValueError(f"it is not a saved game: field 'format' must be {FORMAT!r}.")
    if version != VERSION:
        raise ValueError(f"field 'version' must be {VERSION}, not {quoted(version)}.")


def _first_fault(error: ValidationError) -> str:
    # A misspelt field is both unknown and missing, and the unknown one is the better clue.
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    place = ", ".join(
        f"entry {part + 1}" if isinstance(part, int) else f"field {quoted(part)}"
        for part in fault["loc"]
    )
    problems = {
        "missing": "is missing",
        "extra_forbidden": "is not part of the format",
        "model_type": 'should look like {"name": "Ada"}',
    }
    return f"{place} {problems.get(fault['type'], fault['msg'].removeprefix('Input '))}."


def _read_rules(saved: dict[str, Any]) -> Rules:
    parameters, known = dict(saved), _catalog.rule_sets()
    name = parameters.pop("name", None)
    if not isinstance(name, str) or name not in known:
        raise ValueError(
            f"field 'rules' must have the 'name' {listing(known, 'or')}, not {quoted(name)}."
        )
    expected = [field.name for field in dataclasses.fields(known[name])]
    for key in (*parameters, *expected):
        if key not in expected or key not in parameters:
            problem = "is missing" if key in expected else f"is not a parameter of {name}"
            raise ValueError(f"field 'rules': {quoted(key)} {problem}.")
    try:
        if "board" in parameters:
            parameters["board"] = Board._from_dict(parameters["board"])
        rules: Rules = known[name](**parameters)
    except ValueError as error:
        raise ValueError(f"field 'rules': {error}") from None
    return rules


def _read_seats(seats: list[_Seat], rules: Rules) -> tuple[Player, ...]:
    bots = _catalog.game_of(rules).bots
    by_name = {bot.name: bot for bot in bots}
    # A bot that is not one of ours keeps its name, and a person takes over its seat.
    players = [by_name.get(seat.name, seat.name) if seat.bot else seat.name for seat in seats]
    try:
        return read_players(players, rules.players, bots)
    except ValueError as error:
        raise ValueError(f"field 'players': {error}") from None
