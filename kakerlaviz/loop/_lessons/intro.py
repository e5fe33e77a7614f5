"""The lesson steps that belong to Intro."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import question
from kakerlaviz.loop._lessons import shared as race
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.track import GOAL, PINK, START, YELLOW
from kakerlaviz.loop._view.text import colour_name, steps


def goal(script: LoopScript) -> None:
    beetles, finish = race.homecoming(script)
    script.set(beetles, [script.on(YELLOW), GOAL][: script.rules.beetles_each])
    text = _(
        "Yours are the spotted beetles. Be the first to get all three across the yard and "
        "into the goal, and you win."
    )
    if house_rules := book.house_rules(script.rules):
        text = _(
            "{house_rule} That is a house rule. Be the first to get every spotted beetle into the "
            "goal, and you win."
        ).format(house_rule=_(house_rules[0].text))
    script.step(
        _("The goal"),
        text + " " + _("Try it: click the dice, and then the numbered badge."),
        *finish,
        teaches=[book.INTRO_WIN, *house_rules],
        outcome=_("You have won! It is not always so easy, for a cockroach lurks in the vent…"),
    )


def turn(script: LoopScript) -> None:
    script.set()
    roll, moves = script.rolls()[0], list[object]()
    for seat in range(2):
        moves += roll, script.options(*moves, roll, start=START)[-seat]
    script.step(
        _("Your turn"),
        _(
            "Players take turns, and you begin. Click the dice to roll both. Then click the "
            "numbered badge, to move one beetle by their total."
        ),
        *moves,
        teaches=[book.INTRO_TURN],
    )


def symbol(script: LoopScript) -> None:
    script.set()
    roll = script.symbol_roll()
    script.step(
        _("The cockroach symbol"),
        _(
            "This time the points die will show {points}, and the cockroach die its symbol. "
            "Predict, then roll and move. Keep an eye on the tiles."
        ).format(points=roll.points),
        roll,
        script.options(roll, start=START)[0],
        ask=question(
            _("How far will you move?"),
            roll.total,
            (0, _("Not at all"), _("The symbol does not cost you your move.")),
            (roll.points, steps(roll.points), _("The symbol adds 0.")),
            (roll.points + 1, steps(roll.points + 1), _("The symbol is not worth a step.")),
        ),
        teaches=[book.TWO_DICE, book.TILES],
        outcome=_("Each symbol turns a tile, whoever rolls it. The eyes in the vent are growing…"),
    )


def fourth_tile(script: LoopScript) -> None:
    colour, other = script.risky_colours(1)
    (exposed,), elsewhere = script.exposed(colour, 1), script.on(other)
    script.set([], [exposed, elsewhere], face_up=3)
    roll, coin = script.symbol_roll(), f"coin {colour}"
    move = min(script.options(roll, start=START), key=lambda m: len(script.caught(roll, m, coin)))
    script.step(
        _("The fourth tile"),
        _(
            "Three tiles are up. The fourth brings the cockroach, and the coin picks its path: "
            "this time {colour}. Predict, then roll, move and toss the coin."
        ).format(colour=colour_name(colour)),
        *(roll, move, coin),
        ask=question(
            _("Which of the tutor's beetles will be caught?"),
            script.caught(roll, move, coin) & {exposed, elsewhere},
            *race.who_is_caught(exposed, elsewhere),
        ),
        teaches=[book.TILES, book.COIN],
        outcome=_("Caught beetles go back to the start, and the tiles are turned face down again."),
    )


def own_beetles(script: LoopScript) -> None:
    colour = script.risky_colours(1)[0]
    (exposed,) = script.exposed(colour, 1)
    script.set([exposed], face_up=4)
    script.step(
        _("No favourites"),
        _(
            "The coin is fair, and the start is safe. It is your toss, and it will show {colour}. "
            "Your own beetle stands on {exposed}. Predict, then toss."
        ).format(colour=colour_name(colour), exposed=exposed),
        f"coin {colour}",
        ask=question(
            _("Does tossing the coin protect your beetle?"),
            bool(script.caught(f"coin {colour}")),
            (False, _("Yes, it is safe"), _("The cockroach does not care who called it.")),
            (True, _("No, it is caught"), _("Your own toss catches you like anyone else.")),
        ),
        teaches=[book.FAIR_COIN],
    )


def win_first(script: LoopScript) -> None:
    beetles, (_plain, move) = race.homecoming(script)
    script.set(beetles, [script.on(YELLOW)], face_up=3)
    roll = script.symbol_roll()
    script.step(
        _("Home just in time"),
        _(
            "Your last beetle is one step from the goal. But three tiles are up, and you are "
            "about to roll the symbol. Predict, then roll and move."
        ),
        roll,
        move,
        ask=question(
            _("What comes first?"),
            script.after(roll, move).winners,
            ((), _("The coin"), _("You move before the tile is turned, and a win ends the game.")),
            (
                (script.learner,),
                _("My win"),
                _("Roll, move, check for a win. Only then tile and coin."),
            ),
        ),
        teaches=[book.TURN_ORDER, book.INTRO_WIN],
    )


def quiz_on_tiles(script: LoopScript) -> None:
    script.set([script.on(PINK)], face_up=4)
    script.quiz(
        _(
            "The fourth tile is up, and the coin will show {colour}. Nobody stands on that path."
        ).format(colour=colour_name(YELLOW)),
        question(
            _("How many tiles will be face up afterwards?"),
            script.after(f"coin {YELLOW}").face_up,
            (0, _("None"), _("The count starts again after every toss.")),
            (3, _("Three"), _("All the tiles are turned back, not just the last.")),
            (4, _("All four"), _("The cockroach goes away, even if it has caught nobody.")),
        ),
        f"coin {YELLOW}",
    )


STEPS = (
    *(goal, race.set_up, turn, *race.MOVING),
    *(symbol, fourth_tile, race.safe_on_blue, race.caught_on_the_loop, own_beetles, win_first),
    *(race.quiz_on_moving, race.quiz_on_the_coin, quiz_on_tiles),
)
