"""The lesson steps that belong to Duel."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz.loop._lessons import real_time as live
from kakerlaviz.loop._lessons import shared as race
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Coin, Duel
from kakerlaviz.loop._rules.track import GOAL, LOOP, PINK, YELLOW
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
    story = _(
        "The first player named starts as the cockroach: today, the tutor. You have all seven "
        "beetles and the points die. Click the white die, and then the numbered badge."
    )
    script.step(_("Two sides"), story, book.SIDES, book.DUEL_FIRST)
    script.set_off(0)
    script.conclude(_("Nobody takes turns with you: you would roll again at once."))


def claimed(script: LoopScript) -> None:
    colour, exposed, elsewhere = script.one_on_each()
    script.set([exposed, elsewhere], face_up=4)
    story = _(
        "The coin picks the cockroach's path, and this time it will show {colour}. Caught "
        "beetles are claimed by the cockroach. Predict, then watch."
    ).format(colour=colour_name(colour))
    script.step(_("Caught for good"), story, book.CLAIMED, book.COIN)
    script.play(Coin(colour))
    left = len(script.state.beetles[script.learner])
    answer = script.ask(_("How many of your seven beetles will be left?"), left)
    answer(7, _("Seven"), _("In Duel a caught beetle does not start again. It leaves the board."))
    why = _("The one on {space} is gone for the rest of the round.")
    answer(6, _("Six"), why.format(space=exposed))
    answer(5, _("Five"), race.off_the_path(script.rules.board.track.colour[elsewhere]))


def four_home(script: LoopScript) -> None:
    script.set(script.nearly_home(), claimed=2)
    story = _(
        "Three of your beetles are home, and the fourth is one step away. The tutor has "
        "claimed two. Predict, then roll and move."
    )
    script.step(_("Four home"), story, book.DUEL_ROUND)
    script.bring_home()
    answer = script.ask(_("Who scores what?"), script.state.scores)
    why = _("Beetles decide the round, but are not points.")
    answer((2, 4), _("4 for me, 2 for the tutor"), why)
    answer((0, 4), _("4 for me"), _("A round is worth 1, however it is won."))
    answer((0, 1), _("1 for me"), _("The winner of the round scores 1, and the loser nothing."))


def four_claimed(script: LoopScript) -> None:
    script.set([LOOP, GOAL, GOAL], round=2, claimed=3, face_up=3, scores=(0, 1))
    story = _(
        "You have claimed three beetles, and a fourth stands on the loop, where either side "
        "of the coin will catch it. You need one more chip. Hunt, and then toss."
    )
    script.step(_("Four claimed"), story, book.DUEL_ROUND, book.DUEL_STOP)
    script.play(live.SYMBOL, Coin(PINK))
    script.conclude(_("That round is yours too. After the agreed rounds, the higher total wins."))


def tie(script: LoopScript) -> None:
    script.set(script.nearly_home(), round=2, scores=(0, 1))
    story = _(
        "Agree on the number of rounds first. Say two: you won the first, and now the tutor "
        "is about to bring a fourth beetle home. Predict, then watch."
    )
    script.step(_("The end of the game"), story, book.SWAP, book.DUEL_FIRST)
    script.bring_home()
    answer = script.ask(_("Who wins the game?"), set(script.state.winners))
    answer({script.tutor}, _("The tutor"), _("The last round counts no more than the first."))
    answer({script.tutor, script.learner}, _("We both do"), _("Tied players share the win."))
    answer(set(), _("A third round decides"), _("There is no decider: the rounds were agreed."))


def quiz_on_rounds(script: LoopScript) -> None:
    script.set([LOOP, GOAL, GOAL, GOAL], claimed=3, face_up=Duel.tiles)
    script.quiz(
        _(
            "Three of your beetles are home and three are claimed. 'Stop!' finds the last on the "
            "loop."
        )
    )
    scores = {script.preview(Coin(colour))[0].scores for colour in (PINK, YELLOW)}
    script.play(Coin(PINK))
    answer = script.ask(_("Who wins the round?"), scores)
    answer({(1, 0)}, _("The tutor"), _("The loop is always caught, and that makes four claimed."))
    answer({(0, 1)}, _("I do"), _("Three home are not enough. You need four."))
    answer({(1, 0), (0, 0)}, _("The coin decides"), _("Either side of the coin catches the loop."))


STEPS = (
    *(goal, race.set_up, sides, *race.MOVING),
    *(live.meanwhile, live.too_late, claimed, *race.SAFETY),
    *(four_home, live.hunt, live.fair_coin, four_claimed, tie),
    *(*race.QUIZ, quiz_on_rounds),
)
