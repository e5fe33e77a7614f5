"""The lesson steps that belong to Duel."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import question
from kakerlaviz.loop._lessons import real_time as live
from kakerlaviz.loop._lessons import shared as race
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Coin, Duel
from kakerlaviz.loop._rules.track import GOAL, LOOP, PINK, START, YELLOW
from kakerlaviz.loop._view.text import colour_name


def goal(script: LoopScript) -> None:
    script.set([script.last_space(), script.on(YELLOW), GOAL, GOAL], claimed=1, face_up=2)
    goal = _(
        "Seven beetles run for the goal. Four home win the round for them, and four caught "
        "win it for the cockroach."
    )
    live.open_with(script, goal, book.DUEL_ROUND)


def sides(script: LoopScript) -> None:
    script.set()
    roll = script.rolls()[0]
    script.step(
        _("Two sides"),
        _(
            "The first player named starts as the cockroach: today, the tutor. You have all seven "
            "beetles and the points die. Click the white die, and then the numbered badge."
        ),
        roll,
        script.options(roll, start=START)[0],
        teaches=[book.SIDES, book.DUEL_FIRST],
        outcome=_("Nobody takes turns with you: you would roll again at once."),
    )


def claimed(script: LoopScript) -> None:
    colour, other = script.risky_colours(1)
    (exposed,) = script.exposed(colour, 1)
    script.set([exposed, script.on(other)], face_up=4)
    script.step(
        _("Caught for good"),
        _(
            "The coin picks the cockroach's path, and this time it will show {colour}. Caught "
            "beetles are claimed by the cockroach. Predict, then watch."
        ).format(colour=colour_name(colour)),
        Coin(colour),
        ask=question(
            _("How many of your seven beetles will be left?"),
            len(script.after(Coin(colour)).beetles[script.learner]),
            (
                7,
                _("Seven"),
                _("In Duel a caught beetle does not start again. It leaves the board."),
            ),
            (
                6,
                _("Six"),
                _("The one on {space} is gone for the rest of the round.").format(space=exposed),
            ),
            (
                5,
                _("Five"),
                _("The beetle on {colour} is not on the cockroach's path.").format(
                    colour=colour_name(other)
                ),
            ),
        ),
        teaches=[book.CLAIMED, book.COIN],
    )


def four_home(script: LoopScript) -> None:
    beetles, finish = race.homecoming(script)
    script.set(beetles, claimed=2)
    script.step(
        _("Four home"),
        _(
            "Three of your beetles are home, and the fourth is one step away. The tutor has "
            "claimed two. Predict, then roll and move."
        ),
        *finish,
        ask=question(
            _("Who scores what?"),
            script.after(*finish).scores,
            (
                (2, 4),
                _("4 for me, 2 for the tutor"),
                _("Beetles decide the round, but are not points."),
            ),
            ((0, 4), _("4 for me"), _("A round is worth 1, however it is won.")),
            ((0, 1), _("1 for me"), _("The winner of the round scores 1, and the loser nothing.")),
        ),
        teaches=[book.DUEL_ROUND],
    )


def four_claimed(script: LoopScript) -> None:
    script.set([LOOP, GOAL, GOAL], round=2, claimed=3, face_up=3, scores=(0, 1))
    script.step(
        _("Four claimed"),
        _(
            "You have claimed three beetles, and a fourth stands on the loop, where either side "
            "of the coin will catch it. You need one more chip. Hunt, and then toss."
        ),
        *(live.SYMBOL, Coin(PINK)),
        teaches=[book.DUEL_ROUND, book.DUEL_STOP],
        outcome=_("That round is yours too. After the agreed rounds, the higher total wins."),
    )


def tie(script: LoopScript) -> None:
    beetles, finish = race.homecoming(script)
    script.set(beetles, round=2, scores=(0, 1))
    script.step(
        _("The end of the game"),
        _(
            "Agree on the number of rounds first. Say two: you won the first, and now the tutor "
            "is about to bring a fourth beetle home. Predict, then watch."
        ),
        *finish,
        ask=question(
            _("Who wins the game?"),
            set(script.after(*finish).winners),
            ({script.tutor}, _("The tutor"), _("The last round counts no more than the first.")),
            ({script.tutor, script.learner}, _("We both do"), _("Tied players share the win.")),
            (set(), _("A third round decides"), _("There is no decider: the rounds were agreed.")),
        ),
        teaches=[book.SWAP, book.DUEL_FIRST],
    )


def quiz_on_rounds(script: LoopScript) -> None:
    script.set([LOOP, GOAL, GOAL, GOAL], claimed=3, face_up=Duel.tiles)
    script.quiz(
        _(
            "Three of your beetles are home and three are claimed. 'Stop!' finds the last on the "
            "loop."
        ),
        question(
            _("Who wins the round?"),
            {script.after(Coin(colour)).scores for colour in (PINK, YELLOW)},
            (
                {(1, 0)},
                _("The tutor"),
                _("The loop is always caught, and that makes four claimed."),
            ),
            ({(0, 1)}, _("I do"), _("Three home are not enough. You need four.")),
            (
                {(1, 0), (0, 0)},
                _("The coin decides"),
                _("Either side of the coin catches the loop."),
            ),
        ),
        Coin(PINK),
    )


STEPS = (
    *(goal, race.set_up, sides, *race.MOVING),
    *(live.meanwhile, live.too_late, claimed, race.safe_on_blue, race.caught_on_the_loop),
    *(four_home, live.hunt, live.fair_coin, four_claimed, tie),
    *(race.quiz_on_moving, race.quiz_on_the_coin, quiz_on_rounds),
)
