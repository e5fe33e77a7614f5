"""The lesson steps that belong to Action."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import question
from kakerlaviz.loop._lessons import real_time as live
from kakerlaviz.loop._lessons import shared as race
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Coin
from kakerlaviz.loop._rules.track import GOAL, START, YELLOW
from kakerlaviz.loop._view.text import colour_name


def goal(script: LoopScript) -> None:
    script.set([script.last_space(), GOAL], [script.on(YELLOW)], face_up=2)
    goal = _(
        "Score the most points. You earn them by bringing beetles home, and by catching them "
        "when you are the cockroach."
    )
    live.open_with(script, goal, book.ROTATE)


def roles(script: LoopScript) -> None:
    script.set()
    script.step(
        _("One player is the cockroach"),
        _(
            "The first player named starts as the cockroach: today, the tutor. They take the "
            "cockroach die, five chips and the coin, and their beetles sit out. Yours are "
            "striped."
        ),
        teaches=[book.ACTION_COCKROACH, book.ACTION_FIRST],
    )


def turn(script: LoopScript) -> None:
    script.set()
    roll, moves = script.rolls()[0], list[object]()
    for seat in range(script.rules.players - 1):
        moves += roll, script.options(*moves, roll, start=START)[-(seat % 2)]
    script.step(
        _("Your turn"),
        _(
            "The others take turns with the points die, as fast as they can. You sit to the "
            "cockroach's left, so you begin. Click the white die, and then the numbered badge."
        ),
        *moves,
        teaches=[book.ACTION_BEETLES, book.ACTION_FIRST],
    )


def sent_back(script: LoopScript) -> None:
    colour, other = script.risky_colours(1)
    (exposed,), elsewhere = script.exposed(colour, 1), script.on(other)
    script.set([exposed, elsewhere], face_up=5)
    script.step(
        _("The coin"),
        _(
            "The coin picks the cockroach's path, and this time it will show {colour}. Caught "
            "beetles go back to the start. Predict, then watch."
        ).format(colour=colour_name(colour)),
        Coin(colour),
        ask=question(
            _("Which of your beetles will be caught?"),
            script.caught(Coin(colour)),
            *race.who_is_caught(exposed, elsewhere),
        ),
        teaches=[book.COIN, book.ACTION_STOP],
    )


def end_of_round(script: LoopScript) -> None:
    beetles, finish = race.homecoming(script)
    script.set(beetles, [script.on(YELLOW), GOAL], scores=(2, 0, 0, 0)[: script.rules.players])
    rival = script.rival_of(script.state)
    scores, name = script.after(*finish).scores, script.names[rival]
    script.step(
        _("The end of a round"),
        _(
            "The round ends the moment that one player has all three beetles home. Your last is "
            "one step away, and {name} has one in the goal. Predict, then roll and move."
        ).format(name=name),
        *finish,
        ask=question(
            _("Who scores what?"),
            (scores[script.learner], scores[rival]),
            (
                (3, 0),
                _("3 for me, 0 for {name}").format(name=name),
                _("Every beetle in the goal scores, not just yours."),
            ),
            (
                (3, 1),
                _("3 for me, 1 for {name}").format(name=name),
                _("Each beetle in the goal is worth 1."),
            ),
            (
                (4, 1),
                _("4 for me, 1 for {name}").format(name=name),
                _("There is no bonus for finishing first."),
            ),
        ),
        teaches=[book.ACTION_ROUND, book.ONE_EACH],
    )


def catch(script: LoopScript) -> None:
    colour, other = script.risky_colours(2)
    first, second = script.exposed(colour, 2)
    scores = script.state.scores
    script.set([first, script.on(other)], [second], round=2, face_up=4, scores=scores)
    moves = (live.SYMBOL, Coin(colour))
    script.step(
        _("The cockroach scores"),
        _(
            "Each beetle that you send back earns you a point. You need one more chip, and the "
            "coin will show {colour}. Predict, then hunt and toss."
        ).format(colour=colour_name(colour)),
        *moves,
        ask=question(
            _("How many points will you score?"),
            script.after(*moves).scores[script.learner] - scores[script.learner],
            (1, _("1 point"), _("You score for each beetle, not for each toss.")),
            (
                2,
                _("2 points"),
                _("One for {first}, and one for {second}.").format(first=first, second=second),
            ),
            (
                3,
                _("3 points"),
                _("The beetle on {colour} is not on the cockroach's path.").format(
                    colour=colour_name(other)
                ),
            ),
        ),
        teaches=[book.CATCH_SCORES, book.ACTION_STOP, book.COIN],
    )


def end_of_game(script: LoopScript) -> None:
    players = script.rules.players
    beetles, finish = race.homecoming(script)
    script.set(beetles, round=players, scores=(6, 9, 7, 5)[:players])
    script.step(
        _("The end of the game"),
        _(
            "Everyone has now been the cockroach, so this is the last round. You have 9 points. "
            "The tutor has 6, and is about to bring a third beetle home. Predict, then watch."
        ),
        *finish,
        ask=question(
            _("Who wins the game?"),
            set(script.after(*finish).winners),
            (
                {script.tutor},
                _("The tutor"),
                _("Finishing a round is not enough: the points decide."),
            ),
            (
                {script.learner},
                _("I do"),
                _("Count again: the tutor scores 3 for three beetles home."),
            ),
            ({script.tutor, script.learner}, _("We both do"), _("Tied players share the win.")),
        ),
        teaches=[book.ROTATE, book.ACTION_FIRST],
    )


def quiz_on_roles(script: LoopScript) -> None:
    beetles, finish = race.homecoming(script)
    script.set(beetles, round=2)
    names, left = script.names, script.state.seat
    script.quiz(
        _(
            "You are the cockroach, after the tutor. {name}, on your left, is about to finish."
        ).format(name=names[left]),
        question(
            _("Who will be the next cockroach?"),
            script.after(*finish).cockroach,
            (left, names[left], _("The role passes to the left, whoever finished.")),
            (script.learner, _("Me again"), _("Everyone is the cockroach just once.")),
            (
                script.tutor,
                _("The tutor"),
                _("The tutor has had a go. The role passes to the left."),
            ),
        ),
        *finish,
    )


STEPS = (
    *(goal, race.set_up, roles, turn, *race.MOVING),
    *(live.meanwhile, live.too_late, sent_back, race.safe_on_blue, race.caught_on_the_loop),
    *(end_of_round, live.hunt, catch, live.fair_coin, end_of_game),
    *(race.quiz_on_moving, race.quiz_on_the_coin, quiz_on_roles),
)
