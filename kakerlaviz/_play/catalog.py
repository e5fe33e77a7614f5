"""The rule sets, each with its engine, sentences, picture, lesson and bots."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import Bot, Engine, Words
from kakerlaviz._draw.display_state import Picture

if TYPE_CHECKING:
    from kakerlaviz._core.lesson import Lesson


class Game(NamedTuple):
    engine: Engine
    words: Words
    picture: Picture
    lesson: Callable[[Any], Lesson]
    bots: tuple[Bot, ...]
    rule_sets: dict[str, type[Any]]
    """By the name that saved games use."""
    titles: dict[type[Any], str]


# Each game, and each lesson, is imported on first use, which keeps the first board quick to open.
@cache
def _duell() -> Game:
    from kakerlaviz.duell import Basic, Queen, bots
    from kakerlaviz.duell._rules import engine as duell_engine
    from kakerlaviz.duell._view import picture as duell_picture
    from kakerlaviz.duell._view import text

    def lesson(rules: Any) -> Lesson:
        from kakerlaviz.duell._lessons import steps

        return steps.lesson(rules)

    habits = (bots.Random(), bots.Stubborn(), bots.Greedy())
    ladder = (bots.Dizzy(), bots.Sleepy(), bots.Watchful(), bots.Perfect())
    everyone = (*habits, *ladder, bots.MindReader())
    rule_sets = {"duell.Basic": Basic, "duell.Queen": Queen}
    titles = {Basic: N_("Kakerlaken Duell"), Queen: N_("Duell with the queen")}
    return Game(duell_engine, text, duell_picture, lesson, everyone, rule_sets, titles)


@cache
def _loop() -> Game:
    from kakerlaviz.loop import Action, Duel, Intro, bots
    from kakerlaviz.loop._rules import engine as duell_engine
    from kakerlaviz.loop._view import picture as duell_picture
    from kakerlaviz.loop._view import text

    def lesson(rules: Any) -> Lesson:
        from kakerlaviz.loop._lessons import steps

        return steps.lesson(rules)

    everyone = (bots.Random(), bots.Hasty(), bots.Cautious(), bots.Planner())
    rule_sets = {"loop.Intro": Intro, "loop.Action": Action, "loop.Duel": Duel}
    titles = {
        Intro: N_("Kakerlaloop Intro"),
        Action: N_("Kakerlaloop Action"),
        Duel: N_("Kakerlaloop Duel"),
    }
    return Game(duell_engine, text, duell_picture, lesson, everyone, rule_sets, titles)


_GAMES: list[Callable[[], Game]] = [_duell, _loop]


@contextmanager
def registered(game: Game) -> Iterator[None]:
    """Add `game` to the catalog for the length of a `with` block."""
    _GAMES.append(load := lambda: game)
    try:
        yield
    finally:
        _GAMES.remove(load)


def game_of(rules: object) -> Game:
    for load in _GAMES:
        for name, kind in load().rule_sets.items():
            if type(rules) is kind:
                return load()
            if rules is kind:
                raise ValueError(f"rules needs its brackets: write {name}().")
    raise ValueError(f"rules must be a rule set such as duell.Basic(), not {quoted(rules)}.")


def name_of(rules: object) -> str:
    return next(name for name, kind in game_of(rules).rule_sets.items() if type(rules) is kind)


def title_of(rules: object) -> str:
    return _(game_of(rules).titles[type(rules)])


def in_real_time(rules: object) -> bool:
    """Whether two seats play at once."""
    engine = game_of(rules).engine
    return len(engine.turns(engine.start(rules))) > 1


def rule_sets() -> dict[str, type[Any]]:
    return {name: kind for load in _GAMES for name, kind in load().rule_sets.items()}
