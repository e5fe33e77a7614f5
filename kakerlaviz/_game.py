"""The record that each game supplies. Shared code asks it, and never asks which game it has."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from kakerlaviz._core.protocol import Bot, Engine, Move, Rule, Words

if TYPE_CHECKING:
    from kakerlaviz._core.lesson import Lesson
    from kakerlaviz._core.runners import GameRunner
    from kakerlaviz._draw.display_state import Picture


class Advice(NamedTuple):
    marks: Mapping[str, str]
    """Labels to pin on picks."""
    sentence: str


class Sheet(NamedTuple):
    """How a rules sheet divides the rulebook, and its example: some moves from a position."""

    set_up: Sequence[Rule]
    winning: Sequence[Rule]
    state: Any
    moves: Sequence[Move | str]


class Menu(NamedTuple):
    """A parameter that the app lets people choose. `caption` words one of its values.

    Values that the rule set refuses, given its other parameters, are not offered.
    """

    parameter: str
    values: range
    label: str
    caption: Callable[[int], str]


class Card(NamedTuple):
    """A rule set on the app's front page, pictured after `moves` random moves."""

    blurb: str
    menu: Menu
    moves: int = 24
    house_rules: tuple[Menu, ...] = ()
    """Parameters that leave the printed game. One that limits another comes before it."""

    @property
    def menus(self) -> tuple[Menu, ...]:
        return (*self.house_rules, self.menu)


class GameRecord(NamedTuple):
    """One game's parts. Those with a default are needed by only one of the two games."""

    engine: Engine
    words: Words
    picture: Picture
    rule_sets: Mapping[str, type[Any]]
    """By the name that files use, which must never change."""
    titles: Mapping[type[Any], str]
    bots_by_key: Mapping[str, Bot]
    """By the key that files use, which must never change. The first is the usual opponent."""

    cards: Mapping[type[Any], Card]
    required: Collection[str]
    """The parameters that every file holds. Others are written only when not at their default."""
    lesson: Callable[[Any], Lesson]
    sheet: Callable[[Any], Sheet]
    hint: Callable[[Any, int, Collection[str]], Advice]
    """It is given a view, its seat, and the picks of a half-made move."""
    coach: Bot
    """Hints and reviews wait until this bot is `ready`, since they need the same solving."""
    explorer: str
    """The "module:name" of a `Screen` that takes the rules and a seed. Only screens load it."""
    review_notes: str
    """The "module:name" of a function from a `Match`, and earlier ones, to `Work[Notes]`."""
    runner: Callable[[Any, Sequence[Bot], int, float, Sequence[Any]], GameRunner]
    """It is given the rules, the bots, max_turns, the pace and the bots' tables."""
    vote_label: Callable[[str], str]
    """It words a move's notation for a class that votes on it."""

    readers: Mapping[str, Callable[[Any], object]] = {}
    """For each parameter that is written by its `to_dict()`, how to read it back."""
    winning_bar: str = ""
    """The "module:name" of a widget for under Play's board. It is made from the screen and a way
    to refresh that, and has `update(view, names)`."""
    tabulate: Callable[..., tuple[Any, str]] | None = None
    """Given a bot, rules, seat, games and progress: its table or None, and what forbids one."""
    read_pace: Callable[[object], float] | None = None
    small_print: Callable[[Any], str] = lambda rules: ""
    """What a simulation must say about these rules."""

    phone_buttons: Callable[[Any], Sequence[str]] = lambda view: ()
    """Picks that keep their buttons on a phone, even when they are not on offer."""
    is_news: Callable[[Move, Any], bool] = lambda move, state_after: True
    """Whether a phone tells of this move."""

    @property
    def bots(self) -> tuple[Bot, ...]:
        return tuple(self.bots_by_key.values())

    def bots_for(self, rules: object) -> list[Bot]:
        return [bot for bot in self.bots if not bot.refusal(rules)]

    def key_of(self, bot: Bot) -> str:
        """A bot that is not built in has only its name."""
        return next((key for key, ours in self.bots_by_key.items() if ours == bot), bot.name)


@cache
def load(address: str) -> Any:
    """Import "module:name"."""
    module, name = address.split(":")
    return getattr(import_module(module), name)


def lazy(address: str) -> Callable[..., Any]:
    """A function that is imported when first called, which keeps the first board quick to open."""
    return lambda *arguments: load(address)(*arguments)
