"""The lesson steps that belong to Intro."""

from __future__ import annotations

from kakerlaviz._core.lesson import question
from kakerlaviz._core.phrases import count
from kakerlaviz.loop import _race_steps as race
from kakerlaviz.loop import _rulebook as book
from kakerlaviz.loop._staging import Stage
from kakerlaviz.loop._track import GOAL, PINK, START, YELLOW


def goal(stage: Stage) -> None:
    stage.set(race.homecoming(stage)[0], [stage.on(YELLOW), GOAL])
    stage.step(
        "The goal",
        "Yours are the spotted beetles. Be the first to get all three across the yard and into "
        "the goal, and you win. But a cockroach lurks in the vent…",
        teaches=[book.INTRO_WIN],
    )


def turn(stage: Stage) -> None:
    stage.set()
    roll, moves = stage.rolls()[0], list[object]()
    for seat in range(2):
        moves += roll, stage.options(*moves, roll, start=START)[-seat]
    stage.step(
        "Your turn",
        "Players take turns, and you begin. Click the dice to roll both. Then click the numbered "
        "badge, to move one beetle by their total.",
        *moves,
        teaches=[book.INTRO_TURN],
    )


def symbol(stage: Stage) -> None:
    stage.set()
    roll = stage.symbol_roll()
    stage.step(
        "The cockroach symbol",
        f"This time the points die will show {roll.points}, and the cockroach die its symbol. "
        "Predict, then roll and move. Keep an eye on the tiles.",
        roll,
        stage.options(roll, start=START)[0],
        ask=question(
            "How far will you move?",
            roll.total,
            (0, "Not at all", "The symbol does not cost you your move."),
            (roll.points, count(roll.points, "step"), "The symbol adds 0."),
            (roll.points + 1, count(roll.points + 1, "step"), "The symbol is not worth a step."),
        ),
        teaches=[book.TWO_DICE, book.TILES],
        outcome="Each symbol turns a tile, whoever rolls it. The eyes in the vent are growing…",
    )


def fourth_tile(stage: Stage) -> None:
    colour, other = stage.risky_colours(1)
    (exposed,), elsewhere = stage.exposed(colour, 1), stage.on(other)
    stage.set([], [exposed, elsewhere], face_up=3)
    roll, coin = stage.symbol_roll(), f"coin {colour}"
    move = min(stage.options(roll, start=START), key=lambda m: len(stage.caught(roll, m, coin)))
    stage.step(
        "The fourth tile",
        "Three tiles are up. The fourth brings the cockroach, and the coin picks its path: "
        f"this time {colour}. Predict, then roll, move and toss the coin.",
        *(roll, move, coin),
        ask=question(
            "Which of the tutor's beetles will be caught?",
            stage.caught(roll, move, coin) & {exposed, elsewhere},
            ({exposed}, f"The one on {exposed}", "Beetles on the coin's colour are caught."),
            ({elsewhere}, f"The one on {elsewhere}", "The coin shows the path that loses."),
            ({exposed, elsewhere}, "Both", "The cockroach runs down one path only."),
        ),
        teaches=[book.TILES, book.COIN],
        outcome="Caught beetles go back to the start, and the tiles are turned face down again.",
    )


def own_beetles(stage: Stage) -> None:
    colour, _ = stage.risky_colours(1)
    (exposed,) = stage.exposed(colour, 1)
    stage.set([exposed], face_up=4)
    stage.step(
        "No favourites",
        f"The coin is fair, and the start is safe. It is your toss, and it will show {colour}. "
        f"Your own beetle stands on {exposed}. Predict, then toss.",
        f"coin {colour}",
        ask=question(
            "Does tossing the coin protect your beetle?",
            bool(stage.caught(f"coin {colour}")),
            (False, "Yes, it is safe", "The cockroach does not care who called it."),
            (True, "No, it is caught", "Your own toss catches you like anyone else."),
        ),
        teaches=[book.FAIR_COIN],
    )


def win_first(stage: Stage) -> None:
    beetles, move = race.homecoming(stage)
    stage.set(beetles, [stage.on(YELLOW)], face_up=3)
    roll = stage.symbol_roll()
    stage.step(
        "Home just in time",
        "Your last beetle is one step from the goal. But three tiles are up, and you are about to "
        "roll the symbol. Predict, then roll and move.",
        roll,
        move,
        ask=question(
            "What comes first?",
            stage.after(roll, move).winners,
            ((), "The coin", "You move before the tile is turned, and a win ends the game."),
            ((stage.learner,), "My win", "Roll, move, check for a win. Only then tile and coin."),
        ),
        teaches=[book.TURN_ORDER, book.INTRO_WIN],
    )


def quiz_on_tiles(stage: Stage) -> None:
    stage.set([stage.on(PINK)], face_up=4)
    stage.quiz(
        f"The fourth tile is up, and the coin will show {YELLOW}. Nobody stands on that path.",
        question(
            "How many tiles will be face up afterwards?",
            stage.after(f"coin {YELLOW}").face_up,
            (0, "None", "The count starts again after every toss."),
            (3, "Three", "All the tiles are turned back, not just the last."),
            (4, "All four", "The cockroach goes away, even if it has caught nobody."),
        ),
        f"coin {YELLOW}",
    )


STEPS = (
    *(goal, race.set_up, turn, *race.MOVING),
    *(symbol, fourth_tile, race.safe_on_blue, race.caught_on_the_loop, own_beetles, win_first),
    *(race.quiz_on_moving, race.quiz_on_the_coin, quiz_on_tiles),
)
