"""Who sits where: a person is a name, and a bot is an object."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.game import Bot

Player = str | Bot
LONGEST_NAME = 40


def read_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not 1 <= len(tidy) <= LONGEST_NAME:
        raise ValueError(f"A name must have 1 to {LONGEST_NAME} characters: {quoted(name)}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise ValueError(f"A name cannot hold control characters: {quoted(name)}.")
    return tidy


def read_players(players: object, seats: int, bots: Sequence[Bot]) -> tuple[Player, ...]:
    """One player for each seat. `bots` are samples of those that know this game."""
    if players is None:
        return tuple(f"Player {seat + 1}" for seat in range(seats))
    if isinstance(players, str) or not isinstance(players, Sequence) or len(players) != seats:
        raise ValueError(f"players must be a list of {seats} names or bots, not {quoted(players)}.")
    return tuple(_read_player(player, bots) for player in players)


def _read_player(player: object, bots: Sequence[Bot]) -> Player:
    if isinstance(player, str):
        return read_name(player)
    if isinstance(player, type) and issubclass(player, Bot):
        raise ValueError(f"A bot needs its brackets: write {player.__name__}().")
    if not isinstance(player, Bot):
        raise ValueError(f"A player must be a name or a bot, not {quoted(player)}.")
    if not isinstance(player, tuple(map(type, bots))):
        raise ValueError(f"The bot {player.name} plays the other game.")
    return player


def names_of(players: Sequence[Player]) -> tuple[str, ...]:
    """Namesakes are told apart by their place at the table."""
    names = [player if isinstance(player, str) else player.name for player in players]
    return tuple(
        f"{name} {seat + 1}" if names.count(name) > 1 else name for seat, name in enumerate(names)
    )
