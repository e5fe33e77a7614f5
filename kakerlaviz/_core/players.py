"""Who sits where: a person is a name, and a bot is an object or a plain function."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import Any

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.function_bots import FunctionBot, GameBot, Strategy
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import Bot

Player = str | Bot
LONGEST_NAME = 40
# These are stored in English and shown in the screen's language.
UNNAMED, NUMBERED = N_("Player"), ("Player 1", "Player 2", "Player 3", "Player 4")


def read_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not 1 <= len(tidy) <= LONGEST_NAME:
        message = _("A name must have 1 to {most} characters, not {number}.")
        raise ValueError(message.format(most=LONGEST_NAME, number=len(tidy)))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        message = _("A name cannot hold control characters: {name}.")
        raise ValueError(message.format(name=quoted(name)))
    return tidy


def read_players(players: object, seats: int, bots: Sequence[Bot]) -> tuple[Player, ...]:
    """One player for each seat. `bots` are samples of those that know this game."""
    if players is None:
        return NUMBERED[:seats]
    seated = one_a_seat("players", players, seats, "names or bots")
    return tuple(_read_player(player, bots) for player in seated)


def one_a_seat(name: str, given: object, seats: int, of: str) -> Sequence[Any]:
    if not isinstance(given, Sequence) or isinstance(given, str) or len(given) != seats:
        raise ValueError(f"{name} must be a list of {seats} {of}, not {quoted(given)}.")
    return given


def _read_player(player: object, bots: Sequence[Bot]) -> Player:
    if isinstance(player, str):
        return read_name(player)
    if not isinstance(player, Bot) and not callable(player):
        raise ValueError(f"A player must be a name or a bot, not {quoted(player)}.")
    return read_bot(player, bots)


def read_bot(bot: object, bots: Sequence[Bot], name: str | None = None) -> Bot:
    """A bot for the game that `bots` play. A function becomes one, called `name` if given."""
    like = bots[0]
    assert isinstance(like, GameBot)
    if isinstance(bot, type):
        raise ValueError(f"A bot needs its brackets: write {bot.__name__}().")
    if isinstance(bot, Bot):
        if isinstance(bot, GameBot) and bot.engine_and_words != like.engine_and_words:
            raise ValueError(f"The bot {bot.name} plays the other game.")
        return bot
    if not callable(bot):
        raise ValueError(f"Expected a bot, or a function of the view, not {quoted(bot)}.")
    return FunctionBot(bot, name or _function_name(bot, bots), like)


def _function_name(function: Strategy, bots: Sequence[Bot]) -> str:
    inner = getattr(function, "func", function)  # functools.partial has no name of its own
    name = str(getattr(inner, "__name__", type(inner).__name__)).strip("<>")
    # Nobody should take it for the built-in bot of that name.
    taken = any(name == bot.name for bot in bots)
    return read_name(f"My {name}" if taken else name[:LONGEST_NAME])


def name_of(player: Player) -> str:
    if player in NUMBERED:
        return _("Player {number}").format(number=NUMBERED.index(player) + 1)
    if isinstance(player, str):
        return _(UNNAMED) if player == UNNAMED else player
    return _(player.name)


def names_of(players: Sequence[Player]) -> tuple[str, ...]:
    """Namesakes are told apart by their place at the table."""
    alone = [player for player in players if isinstance(player, str)] == [UNNAMED]
    names = [_("You") if alone and player == UNNAMED else name_of(player) for player in players]
    while len(set(names)) < len(names):  # "Ada 1" may be somebody's name already
        names = [
            f"{name} {seat + 1}" if names.count(name) > 1 else name
            for seat, name in enumerate(names)
        ]
    return tuple(names)
