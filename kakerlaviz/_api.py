"""The functions that open a screen, or save its picture. Each imports its widgets when called."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kakerlaviz._core import files
from kakerlaviz._core.checks import quoted, whole_number
from kakerlaviz._core.function_bots import FunctionBot, Strategy
from kakerlaviz._core.language import using_language_if_given
from kakerlaviz._core.players import LONGEST_NAME, UNNAMED, Player, names_of, read_players
from kakerlaviz._core.protocol import Rules
from kakerlaviz._game import load
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match

if TYPE_CHECKING:
    from kakerlaviz._exercises import Question
    from kakerlaviz._widgets.kit.screen import Screen
    from kakerlaviz._widgets.loop.board_editor import BoardEditor
    from kakerlaviz._widgets.screens.exercise import ExerciseScreen
    from kakerlaviz._widgets.screens.play_base import GameScreen
    from kakerlaviz.loop import Board
    from kakerlaviz.theory import Game


def learn(rules: Rules | str, *, language: str | None = None) -> Screen:
    """Teach a game on its board, one rule a step, and end with a quiz.

    `rules` is the game to learn, such as `duell.Queen()` or `loop.Intro()`. In its place, "odds"
    opens a tour of the flip odds, and "bluffing" a tour of game theory.
    `language` is "en" or "de".

    >>> kv.learn(duell.Basic())
    <Lesson: Kakerlaken Duell: run this cell to use it>
    >>> kv.learn("odds")
    <Is it luck?: run this cell to use it>
    """
    from kakerlaviz._widgets.kit.cell_memory import remembered
    from kakerlaviz._widgets.screens.learn import Learn

    with using_language_if_given(language):
        if isinstance(rules, str):
            from kakerlaviz.duell import Basic, _tours

            return remembered(lambda: Learn(Basic(), _tours.tour(rules)), "learn", rules)
        return remembered(lambda: Learn(rules), "learn", catalog.write_rules(rules))


def play(
    rules: Rules | Match,
    players: Sequence[Player | Strategy] | None = None,
    *,
    seed: int | None = None,
    language: str | None = None,
) -> GameScreen:
    """Play a game on the screen. The result's `match` holds the moves so far.

    `rules` is the game, or a `Match` to go on with a copy of it.
    `players` fills the seats: a name is a person, and a bot or a function plays by itself.
    Without it, one person plays against Random.
    With a `seed`, the same moves bring the same luck. `language` is "en" or "de".

    >>> game = kv.play(duell.Basic(), ["Ada", duell.bots.Greedy()])
    >>> game.match.players
    ('Ada', 'Greedy')
    """
    from kakerlaviz._widgets.kit.cell_memory import remembered

    with using_language_if_given(language):
        match, seed = _match_to_play(rules, players), _read_seed(seed)
        call = catalog.write_rules(match.rules), match.players, [*map(str, match.moves)], seed
        return remembered(lambda: _game_screen(copy(match), seed), "play", *call)


def _game_screen(match: Match, seed: int | None) -> GameScreen:
    if catalog.in_real_time(match.rules):
        from kakerlaviz._widgets.screens.play_real_time import PlayRealTime

        return PlayRealTime(match, seed)
    from kakerlaviz._widgets.screens.play import Play

    return Play(match, seed)


def _match_to_play(rules: Rules | Match, players: Sequence[Player | Strategy] | None) -> Match:
    if isinstance(rules, Match):
        match = rules.without_hidden_turn()
        if players is not None:
            match.reseat(_told_apart(read_players(players, match.rules.players, match.game.bots)))
        return match
    opponent = catalog.game_of(rules).bots[0]
    alone: list[Player] = [UNNAMED, *[opponent] * (rules.players - 1)]
    match = Match(rules, alone if players is None else players)
    return Match(rules, _told_apart(match.seated))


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
    """Set up any position of a game, and see its odds.

    `rules` is the game. Given a `theory.Game`, you edit its payoffs and slide both players' mixes.
    `seed` makes the screen's simulations repeatable. `language` is "en" or "de".

    >>> explorer = kv.explore(duell.Basic(rows=5))
    """
    from kakerlaviz._widgets.kit.cell_memory import remembered
    from kakerlaviz.theory._game import Game, to_plain

    seed = _read_seed(seed)
    with using_language_if_given(language):
        if isinstance(rules, Game):
            from kakerlaviz._widgets.theory.explorer import GameExplorer

            return remembered(lambda: GameExplorer(rules), "table", to_plain(rules))
        explorer: Callable[..., Screen] = load(catalog.game_of(rules).explorer)
        call = catalog.write_rules(rules), seed
        return remembered(lambda: explorer(rules, seed), "explore", *call)


def review(match: Match | Sequence[Match], *, language: str | None = None) -> Screen:
    """Step through a game with the coach. A turn whose tiles are still face down is left out.

    `match` is the game. Given a list of games, the screen shows the last that has moves, and looks
    for its players' habits in all that have the same rules. `language` is "en" or "de".

    >>> match = kv.Match(duell.Basic())
    >>> match.play("hide A", "flip B", "flip A")
    >>> review = kv.review(match)
    """
    from kakerlaviz._widgets.screens.review import ReviewScreen

    games = list(match) if isinstance(match, list | tuple) else [match]
    matches = [game.without_hidden_turn() for game in games if isinstance(game, Match)]
    if not matches or len(matches) < len(games):
        raise ValueError(
            f"match must be a kv.Match or a list of them, not {quoted(match)}. "
            "After game = kv.play(...), it is game.match or game.matches."
        )
    *earlier, last = [game for game in matches if game.entries] or matches
    with using_language_if_given(language):
        return ReviewScreen(last, earlier=earlier)


def edit_board(board: Board | None = None, *, language: str | None = None) -> BoardEditor:
    """Describe your own Kakerlaloop box in a form that draws and saves it.

    `board` is the one to start from, and the result's `board` is the one on the screen.
    `language` is "en" or "de".

    >>> editor = kv.edit_board()
    >>> rules = loop.Intro(board=editor.board)
    """
    from kakerlaviz._widgets.kit.cell_memory import remembered
    from kakerlaviz._widgets.loop.board_editor import BoardEditor
    from kakerlaviz.loop._rules.board import OUR_BOARD
    from kakerlaviz.loop._rules.model import read_board

    with using_language_if_given(language):
        first = OUR_BOARD if board is None else read_board(board)
        return remembered(lambda: BoardEditor(first), "board", first.to_dict())


def exercise(
    name: str | Question | Sequence[Question],
    seed: str | int | None = None,
    *,
    homework: bool = False,
) -> ExerciseScreen:
    """Ask a question that checks its answer, on the screen or through the result's `check`.

    `name` is one of the notebooks' exercises, a `Question` of your own, or a list of its versions.
    `seed` is any text, such as a student's ID, and picks the same version everywhere.
    `homework` turns off hints, solutions and "too high".

    >>> question = kv.exercise("second-flip", homework=True)
    >>> question.check("1/3")
    Right.
    """
    from kakerlaviz._exercises import find
    from kakerlaviz._widgets.kit.cell_memory import remembered
    from kakerlaviz._widgets.screens.exercise import ExerciseScreen

    question, versions = find(name, seed)
    call = question.text, question.options, bool(homework)
    return remembered(lambda: ExerciseScreen(question, versions, homework), "exercise", *call)


def _read_seed(seed: int | None) -> int | None:
    return None if seed is None else whole_number("seed", seed, 0, 2**64)


def save_picture(picture: Any, path: files.FilePath) -> None:
    """Save a picture as a file, for a slide or a worksheet.

    `picture` is a match, which is drawn as a spectator sees it, a screen with a board, or any
    result that draws itself. The ending of `path` chooses a large PNG, or an SVG or a PDF, which
    stay sharp at any size.

    >>> kv.save_picture(duell.turn_odds(duell.Basic()), "odds.svg")
    """
    file_type = Path(str(path)).suffix.lower()[1:]
    if file_type not in ("png", "svg", "pdf"):
        raise ValueError(
            f"The file's name must end in .png, .svg or .pdf, not {quoted(str(path))}."
        )
    from kakerlaviz._draw import picture_file

    files.write_bytes(path, picture_file.content(picture, file_type))


def save_rules(rules: Rules, path: files.FilePath, *, language: str | None = None) -> None:
    """Save a game's rules as one page with pictures, to open in a browser and print.

    `rules` is the game, with any house rules and your own board. `path` ends in .html.
    `language` is "en" or "de".

    >>> kv.save_rules(duell.Queen(), "rules.html", language="de")
    """
    if Path(str(path)).suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The file's name must end in .html, not {quoted(str(path))}.")
    from kakerlaviz._widgets.screens.rules_sheet import rules_sheet

    with using_language_if_given(language):
        files.write_text(path, rules_sheet(rules))
