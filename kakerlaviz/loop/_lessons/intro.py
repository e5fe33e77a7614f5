"""The lesson steps that belong to Intro."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz.loop._lessons import shared as race
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Coin
from kakerlaviz.loop._rules.track import GOAL, PINK, YELLOW
from kakerlaviz.loop._view.text import colour_name, steps


def goal(script: LoopScript) -> None:
    script.set(script.nearly_home(), [script.on(YELLOW), GOAL][: script.rules.beetles_each])
    story = _(
        "Yours are the spotted beetles. Be the first to get all three across the yard and "
        "into the goal, and you win."
    )
    if house_rules := book.house_rules(script.rules):
        story = _(
            "{house_rule} That is a house rule. Be the first to get every spotted beetle into the "
            "goal, and you win."
        ).format(house_rule=_(house_rules[0].text))
    story += " " + _("Try it: click the dice, and then the numbered badge.")
    script.step(_("The goal"), story, book.INTRO_WIN, *house_rules)
    script.bring_home()
    script.conclude(_("You have won! It is not always so easy, for a cockroach lurks in the vent…"))


def turn(script: LoopScript) -> None:
    script.set()
    story = _(
        "Players take turns, and you begin. Click the dice to roll both. Then click the "
        "numbered badge, to move one beetle by their total."
    )
    script.step(_("Your turn"), story, book.INTRO_TURN)
    script.set_off(0, -1)


def symbol(script: LoopScript) -> None:
    script.set()
    roll = script.symbol_roll()
    story = _(
        "This time the points die will show {points}, and the cockroach die its symbol. "
        "Predict, then roll and move. Keep an eye on the tiles."
    ).format(points=roll.points)
    script.step(_("The cockroach symbol"), story, book.TWO_DICE, book.TILES)
    script.play(roll, script.options(roll)[0])
    answer = script.ask(_("How far will you move?"), roll.total)
    answer(0, _("Not at all"), _("The symbol does not cost you your move."))
    answer(roll.points, steps(roll.points), _("The symbol adds 0."))
    answer(roll.points + 1, steps(roll.points + 1), _("The symbol is not worth a step."))
    script.conclude(
        _("Each symbol turns a tile, whoever rolls it. The eyes in the vent are growing…")
    )


def fourth_tile(script: LoopScript) -> None:
    colour, exposed, elsewhere = script.one_on_each()
    script.set([], [exposed, elsewhere], face_up=3)
    story = _(
        "Three tiles are up. The fourth brings the cockroach, and the coin picks its path: "
        "this time {colour}. Predict, then roll, move and toss the coin."
    ).format(colour=colour_name(colour))
    script.step(_("The fourth tile"), story, book.TILES, book.COIN)
    roll, coin = script.symbol_roll(), Coin(colour)
    safest = min(script.options(roll), key=lambda move: len(script.caught(roll, move, coin)))
    script.play(roll, safest, coin)
    question = _("Which of the tutor's beetles will be caught?")
    race.ask_who_is_caught(script, question, exposed, elsewhere)
    script.conclude(
        _("Caught beetles go back to the start, and the tiles are turned face down again.")
    )


def own_beetles(script: LoopScript) -> None:
    colour, exposed, _elsewhere = script.one_on_each()
    script.set([exposed], face_up=4)
    story = _(
        "The coin is fair, and the start is safe. It is your toss, and it will show {colour}. "
        "Your own beetle stands on {exposed}. Predict, then toss."
    ).format(colour=colour_name(colour), exposed=exposed)
    script.step(_("No favourites"), story, book.FAIR_COIN)
    script.play(Coin(colour))
    answer = script.ask(_("Does tossing the coin protect your beetle?"), bool(script.caught()))
    answer(False, _("Yes, it is safe"), _("The cockroach does not care who called it."))
    answer(True, _("No, it is caught"), _("Your own toss catches you like anyone else."))


def win_first(script: LoopScript) -> None:
    script.set(script.nearly_home(), [script.on(YELLOW)], face_up=3)
    story = _(
        "Your last beetle is one step from the goal. But three tiles are up, and you are "
        "about to roll the symbol. Predict, then roll and move."
    )
    script.step(_("Home just in time"), story, book.TURN_ORDER, book.INTRO_WIN)
    script.bring_home(script.symbol_roll())
    answer = script.ask(_("What comes first?"), script.state.winners)
    answer((), _("The coin"), _("You move before the tile is turned, and a win ends the game."))
    why = _("Roll, move, check for a win. Only then tile and coin.")
    answer((script.learner,), _("My win"), why)


def quiz_on_tiles(script: LoopScript) -> None:
    script.set([script.on(PINK)], face_up=4)
    story = _("The fourth tile is up, and the coin will show {colour}. Nobody stands on that path.")
    script.quiz(story.format(colour=colour_name(YELLOW)))
    script.play(Coin(YELLOW))
    answer = script.ask(_("How many tiles will be face up afterwards?"), script.state.face_up)
    answer(0, _("None"), _("The count starts again after every toss."))
    answer(3, _("Three"), _("All the tiles are turned back, not just the last."))
    answer(4, _("All four"), _("The cockroach goes away, even if it has caught nobody."))


STEPS = (
    *(goal, race.set_up, turn, *race.MOVING),
    *(symbol, fourth_tile, *race.SAFETY, own_beetles, win_first),
    *(*race.QUIZ, quiz_on_tiles),
)
