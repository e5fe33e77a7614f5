"""The lesson steps that belong to Action."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz.loop._lessons import real_time as live
from kakerlaviz.loop._lessons import shared as race
from kakerlaviz.loop._lessons.script import LoopScript, rival_of
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Coin
from kakerlaviz.loop._rules.track import GOAL, YELLOW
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
    story = _(
        "The first player named starts as the cockroach: today, the tutor. They take the "
        "cockroach die, five chips and the coin, and their beetles sit out. Yours are striped."
    )
    script.step(_("One player is the cockroach"), story, book.ACTION_COCKROACH, book.ACTION_FIRST)


def turn(script: LoopScript) -> None:
    script.set()
    story = _(
        "The others take turns with the points die, as fast as they can. You sit to the "
        "cockroach's left, so you begin. Click the white die, and then the numbered badge."
    )
    script.step(_("Your turn"), story, book.ACTION_BEETLES, book.ACTION_FIRST)
    script.set_off(*(0, -1, 0)[: script.rules.players - 1])


def sent_back(script: LoopScript) -> None:
    colour, exposed, elsewhere = script.one_on_each()
    script.set([exposed, elsewhere], face_up=5)
    story = _(
        "The coin picks the cockroach's path, and this time it will show {colour}. Caught "
        "beetles go back to the start. Predict, then watch."
    ).format(colour=colour_name(colour))
    script.step(_("The coin"), story, book.COIN, book.ACTION_STOP)
    script.play(Coin(colour))
    race.ask_who_is_caught(script, _("Which of your beetles will be caught?"), exposed, elsewhere)


def end_of_round(script: LoopScript) -> None:
    scores = (2, 0, 0, 0)[: script.rules.players]
    script.set(script.nearly_home(), [script.on(YELLOW), GOAL], scores=scores)
    name = script.names[rival := rival_of(script.state)]
    story = _(
        "The round ends the moment that one player has all three beetles home. Your last is "
        "one step away, and {name} has one in the goal. Predict, then roll and move."
    )
    script.step(_("The end of a round"), story.format(name=name), book.ACTION_ROUND, book.ONE_EACH)
    script.bring_home()
    scores = script.state.scores
    answer = script.ask(_("Who scores what?"), (scores[script.learner], scores[rival]))
    for mine, theirs, why in (
        (3, 0, _("Every beetle in the goal scores, not just yours.")),
        (3, 1, _("Each beetle in the goal is worth 1.")),
        (4, 1, _("There is no bonus for finishing first.")),
    ):
        words = _("{mine} for me, {theirs} for {name}").format(mine=mine, theirs=theirs, name=name)
        answer((mine, theirs), words, why)


def catch(script: LoopScript) -> None:
    colour, other = script.risky_colours(2)
    first, second = script.exposed(colour, 2)
    scores, learner = script.state.scores, script.learner
    script.set([first, script.on(other)], [second], round=2, face_up=4, scores=scores)
    story = _(
        "Each beetle that you send back earns you a point. You need one more chip, and the "
        "coin will show {colour}. Predict, then hunt and toss."
    ).format(colour=colour_name(colour))
    script.step(_("The cockroach scores"), story, book.CATCH_SCORES, book.ACTION_STOP, book.COIN)
    script.play(live.SYMBOL, Coin(colour))
    gain = script.state.scores[learner] - scores[learner]
    answer = script.ask(_("How many points will you score?"), gain)
    answer(1, _("1 point"), _("You score for each beetle, not for each toss."))
    why = _("One for {first}, and one for {second}.")
    answer(2, _("2 points"), why.format(first=first, second=second))
    answer(3, _("3 points"), race.off_the_path(other))


def end_of_game(script: LoopScript) -> None:
    players, learner, tutor = script.rules.players, script.learner, script.tutor
    script.set(script.nearly_home(), round=players, scores=(6, 9, 7, 5)[:players])
    story = _(
        "Everyone has now been the cockroach, so this is the last round. You have 9 points. "
        "The tutor has 6, and is about to bring a third beetle home. Predict, then watch."
    )
    script.step(_("The end of the game"), story, book.ROTATE, book.ACTION_FIRST)
    script.bring_home()
    answer = script.ask(_("Who wins the game?"), set(script.state.winners))
    answer({tutor}, _("The tutor"), _("Finishing a round is not enough: the points decide."))
    answer({learner}, _("I do"), _("Count again: the tutor scores 3 for three beetles home."))
    answer({tutor, learner}, _("We both do"), _("Tied players share the win."))


def quiz_on_roles(script: LoopScript) -> None:
    script.set(script.nearly_home(), round=2)
    name = script.names[left := script.state.seat]
    story = _("You are the cockroach, after the tutor. {name}, on your left, is about to finish.")
    script.quiz(story.format(name=name))
    script.bring_home()
    answer = script.ask(_("Who will be the next cockroach?"), script.state.cockroach)
    answer(left, name, _("The role passes to the left, whoever finished."))
    answer(script.learner, _("Me again"), _("Everyone is the cockroach just once."))
    answer(script.tutor, _("The tutor"), _("The tutor has had a go. The role passes to the left."))


STEPS = (
    *(goal, race.set_up, roles, turn, *race.MOVING),
    *(live.meanwhile, live.too_late, sent_back, *race.SAFETY),
    *(end_of_round, live.hunt, catch, live.fair_coin, end_of_game),
    *(*race.QUIZ, quiz_on_roles),
)
