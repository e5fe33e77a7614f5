"""The functions that open a screen, or save its picture. Each imports its widgets only when called.

`language` is "en" or "de". Left out, it is the language in use, which outside the app is English.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.function_bots import FunctionBot, Strategy
from kakerlaviz._core.language import _, using_language_if_given
from kakerlaviz._core.players import LONGEST_NAME, Player, names_of, read_players
from kakerlaviz._core.protocol import Rules
from kakerlaviz._game import load
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match, log_of
from kakerlaviz._play.match_log import MatchLog

if TYPE_CHECKING:
    from kakerlaviz._exercises import Question
    from kakerlaviz._widgets.kit.screen import Screen
    from kakerlaviz._widgets.loop.board_editor import BoardEditor
    from kakerlaviz._widgets.screens.exercise import ExerciseScreen
    from kakerlaviz._widgets.screens.play_base import GameScreen
    from kakerlaviz.loop import Board
    from kakerlaviz.theory import Game


def learn(rules: Rules, *, language: str | None = None) -> Screen:
    """The step-by-step lesson of a rule set."""
    from kakerlaviz._widgets.screens.learn import Learn

    with using_language_if_given(language):
        return Learn(rules)


def play(
    rules: Rules | Match,
    players: Sequence[Player | Strategy] | None = None,
    *,
    seed: int | None = None,
    language: str | None = None,
) -> GameScreen:
    """A game on the screen. Give a `Match` in place of `rules` to go on with a copy of it.

    In `players` a name is a person, and a function is a bot.
    Without it, one person plays against Random.
    """
    with using_language_if_given(language):
        match = _match_to_play(rules, players)
        if catalog.in_real_time(match.rules):
            from kakerlaviz._widgets.screens.play_real_time import PlayRealTime

            return PlayRealTime(match, _read_seed(seed))
        from kakerlaviz._widgets.screens.play import Play

        return Play(match, _read_seed(seed))


def _match_to_play(rules: Rules | Match, players: Sequence[Player | Strategy] | None) -> MatchLog:
    if isinstance(rules, Match):
        match = log_of(rules).without_hidden_turn()
        if players is not None:
            match.reseat(_told_apart(read_players(players, match.rules.players, match.game.bots)))
        return match
    opponent = catalog.game_of(rules).bots[0]
    alone: list[Player] = [_("Player"), *[opponent] * (rules.players - 1)]
    match = MatchLog(rules, alone if players is None else players)
    return MatchLog(rules, _told_apart(match.seated))


def _told_apart(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Different functions of one name keep their numbers, wherever they come to sit."""
    apart = list(players)
    for seat, (bot, name) in enumerate(zip(players, names_of(players), strict=True)):
        if isinstance(bot, FunctionBot) and any(
            isinstance(other, FunctionBot) and other.name == bot.name and other != bot
            for other in players
        ):
            apart[seat] = numbered = copy(bot)
            vars(numbered)["name"] = name[-LONGEST_NAME:]
    return tuple(apart)


def explore(rules: Rules | Game, *, seed: int | None = None, language: str | None = None) -> Screen:
    """Set up any position and see its odds. `seed` makes its simulations repeatable.

    Given a `theory.Game`, edit its payoffs and slide both players' mixes.
    """
    from kakerlaviz.theory import Game

    with using_language_if_given(language):
        if isinstance(rules, Game):
            from kakerlaviz._widgets.theory.explorer import GameExplorer

            _read_seed(seed)
            return GameExplorer(rules)
        if not (explorer := catalog.game_of(rules).explorer):
            raise ValueError(_("{game} has no explorer.").format(game=catalog.title_of(rules)))
        return cast("Screen", load(explorer)(rules, _read_seed(seed)))


def review(match: Match | Sequence[Match], *, language: str | None = None) -> Screen:
    """Step through a game with the coach. A turn whose tiles are still face down is left out.

    Given several games, it shows the last that has moves, and looks for its players' habits
    in all that have the same rules.
    """
    from kakerlaviz._widgets.screens.review import ReviewScreen

    games = list(match) if isinstance(match, list | tuple) else [match]
    matches = [log_of(each).without_hidden_turn() for each in games if isinstance(each, Match)]
    if not matches or len(matches) < len(games):
        raise ValueError(
            f"match must be a kv.Match or a list of them, not {quoted(match)}. "
            "After game = kv.play(...), it is game.match or game.matches."
        )
    *earlier, last = [each for each in matches if each.entries] or matches
    with using_language_if_given(language):
        return ReviewScreen(last, earlier=earlier)


def edit_board(board: Board | None = None, *, language: str | None = None) -> BoardEditor:
    """A form that describes a Kakerlaloop box, draws it and saves it. Its `board` is the result."""
    from kakerlaviz._widgets.loop.board_editor import BoardEditor
    from kakerlaviz.loop._rules.board import OUR_BOARD
    from kakerlaviz.loop._rules.model import read_board

    with using_language_if_given(language):
        return BoardEditor(OUR_BOARD if board is None else read_board(board))


def exercise(
    name: str | Question | Sequence[Question],
    seed: str | int | None = None,
    *,
    homework: bool = False,
) -> ExerciseScreen:
    """One of the notebooks' exercises, a question of your own, or one from a list of versions.

    `seed` is any text, and picks the same version everywhere. `homework` turns off hints,
    solutions and "too high".
    """
    from kakerlaviz._exercises import find
    from kakerlaviz._widgets.screens.exercise import ExerciseScreen

    return ExerciseScreen(*find(name, seed), bool(homework))


def _read_seed(seed: int | None) -> int | None:
    return None if seed is None else whole_number("seed", seed, 0, 2**64)


def save_picture(picture: Any, path: files.FilePath) -> None:
    """Save a match's board, a screen's board, or any result that draws itself.

    The name's ending chooses a large PNG, or SVG or PDF, which stay sharp at any size.
    A match is drawn as a spectator sees it.
    """
    file_type = Path(str(path)).suffix.lower()[1:]
    if file_type not in ("png", "svg", "pdf"):
        raise ValueError(
            f"The file's name must end in .png, .svg or .pdf, not {quoted(str(path))}."
        )
    from kakerlaviz._draw import picture_file

    files.write_bytes(path, picture_file.content(picture, file_type))
