"""The lesson steps that belong to Action."""

from __future__ import annotations

from kakerlaviz._core.lesson import question
from kakerlaviz.loop import _race_steps as race
from kakerlaviz.loop import _real_time_steps as live
from kakerlaviz.loop import _rulebook as book
from kakerlaviz.loop._model import Coin
from kakerlaviz.loop._staging import Stage
from kakerlaviz.loop._track import GOAL, PINK, START, YELLOW


def goal(stage: Stage) -> None:
    stage.set([stage.on(PINK), GOAL], [stage.on(YELLOW)], face_up=2)
    stage.step(
        "The goal",
        "Score the most points. You earn them by bringing beetles home, and by catching them "
        "when you are the cockroach. The real game is a race, but here the clock stands still.",
        teaches=[book.ROTATE],
    )


def roles(stage: Stage) -> None:
    stage.set()
    stage.step(
        "One player is the cockroach",
        "The first player named starts as the cockroach: today, the tutor. They take the cockroach "
        "die, five chips and the coin, and their beetles sit out. Yours are striped.",
        teaches=[book.ACTION_COCKROACH, book.ACTION_FIRST],
    )


def turn(stage: Stage) -> None:
    stage.set()
    roll, moves = stage.rolls()[0], list[object]()
    for seat in range(stage.rules.players - 1):
        moves += roll, stage.options(*moves, roll, start=START)[-(seat % 2)]
    stage.step(
        "Your turn",
        "The others take turns with the points die, as fast as they can. You sit to the "
        "cockroach's left, so you begin. Click the white die, and then the numbered badge.",
        *moves,
        teaches=[book.ACTION_BEETLES, book.ACTION_FIRST],
    )


def sent_back(stage: Stage) -> None:
    colour, other = stage.risky_colours(1)
    (exposed,), elsewhere = stage.exposed(colour, 1), stage.on(other)
    stage.set([exposed, elsewhere], face_up=5)
    stage.step(
        "The coin",
        f"The coin picks the cockroach's path, and this time it will show {colour}. Caught beetles "
        "go back to the start. Predict, then watch.",
        Coin(colour),
        ask=question(
            "Which of your beetles will be caught?",
            stage.caught(Coin(colour)),
            ({exposed}, f"The one on {exposed}", "Beetles on the coin's colour are caught."),
            ({elsewhere}, f"The one on {elsewhere}", "The coin shows the path that loses."),
            ({exposed, elsewhere}, "Both", "The cockroach runs down one path only."),
        ),
        teaches=[book.COIN, book.ACTION_STOP],
    )


def end_of_round(stage: Stage) -> None:
    beetles, move = race.homecoming(stage)
    stage.set(beetles, [stage.on(YELLOW), GOAL], scores=(2, 0, 0, 0)[: stage.rules.players])
    roll, rival = stage.rolls()[0], stage.rival_of(stage.script.state)
    scores, name = stage.after(roll, move).scores, stage.script.names[rival]
    stage.step(
        "The end of a round",
        "The round ends the moment that one player has all three beetles home. Your last is one "
        f"step away, and {name} has one in the goal. Predict, then roll and move.",
        roll,
        move,
        ask=question(
            "Who scores what?",
            (scores[stage.learner], scores[rival]),
            ((3, 0), f"3 for me, 0 for {name}", "Every beetle in the goal scores, not just yours."),
            ((3, 1), f"3 for me, 1 for {name}", "Each beetle in the goal is worth 1."),
            ((4, 1), f"4 for me, 1 for {name}", "There is no bonus for finishing first."),
        ),
        teaches=[book.ACTION_ROUND, book.ONE_EACH],
    )


def catch(stage: Stage) -> None:
    colour, other = stage.risky_colours(2)
    first, second = stage.exposed(colour, 2)
    scores = stage.script.state.scores
    stage.set([first, stage.on(other)], [second], round=2, face_up=4, scores=scores)
    moves = (live.SYMBOL, Coin(colour))
    stage.step(
        "The cockroach scores",
        "Each beetle that you send back earns you a point. You need one more chip, "
        f"and the coin will show {colour}. Predict, then hunt and toss.",
        *moves,
        ask=question(
            "How many points will you score?",
            stage.after(*moves).scores[stage.learner] - scores[stage.learner],
            (1, "1 point", "You score for each beetle, not for each toss."),
            (2, "2 points", f"One for {first}, and one for {second}."),
            (3, "3 points", f"The beetle on {other} is not on the cockroach's path."),
        ),
        teaches=[book.CATCH_SCORES, book.ACTION_STOP, book.COIN],
    )


def end_of_game(stage: Stage) -> None:
    players = stage.rules.players
    beetles, move = race.homecoming(stage)
    stage.set(beetles, round=players, scores=(6, 9, 7, 5)[:players])
    roll = stage.rolls()[0]
    stage.step(
        "The end of the game",
        "Everyone has now been the cockroach, so this is the last round. You have 9 points. The "
        "tutor has 6, and is about to bring a third beetle home. Predict, then watch.",
        roll,
        move,
        ask=question(
            "Who wins the game?",
            set(stage.after(roll, move).winners),
            ({stage.tutor}, "The tutor", "Finishing a round is not enough: the points decide."),
            ({stage.learner}, "I do", "Count again: the tutor scores 3 for three beetles home."),
            ({stage.tutor, stage.learner}, "We both do", "Tied players share the win."),
        ),
        teaches=[book.ROTATE, book.ACTION_FIRST],
    )


def quiz_on_roles(stage: Stage) -> None:
    beetles, move = race.homecoming(stage)
    stage.set(beetles, round=2)
    roll, names, left = stage.rolls()[0], stage.script.names, stage.script.state.seat
    stage.quiz(
        f"You are the cockroach, after the tutor. {names[left]}, on your left, is about to finish.",
        question(
            "Who will be the next cockroach?",
            stage.after(roll, move).cockroach,
            (left, names[left], "The role passes to the left, whoever finished."),
            (stage.learner, "Me again", "Everyone is the cockroach just once."),
            (stage.tutor, "The tutor", "The tutor has had a go. The role passes to the left."),
        ),
        roll,
        move,
    )


STEPS = (
    *(goal, race.set_up, roles, turn, *race.MOVING),
    *(live.meanwhile, live.too_late, sent_back, race.safe_on_blue, race.caught_on_the_loop),
    *(end_of_round, live.hunt, catch, live.fair_coin, end_of_game),
    *(race.quiz_on_moving, race.quiz_on_the_coin, quiz_on_roles),
)
