"""The lesson steps that Action and Duel share. In a lesson the clock stands still."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import question
from kakerlaviz._core.protocol import Rule
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._lessons.shared import homecoming
from kakerlaviz.loop._rules import dice, engine
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Coin, Duel, Hunt
from kakerlaviz.loop._rules.track import PINK, START, YELLOW
from kakerlaviz.loop._view.text import colour_name

SYMBOL, MISS = Hunt(True), Hunt(False)


def open_with(script: LoopScript, goal: str, rule: Rule) -> None:
    script.step(
        _("The goal"),
        goal + " " + _("Try it: click the white die, and then the badge in the goal."),
        *homecoming(script)[1],
        teaches=[rule],
        outcome=_("One more is home! The real game is a race, but here the clock stands still."),
    )


def _hunts(script: LoopScript) -> list[Hunt]:
    """A miss, if this die has one, and then the symbol."""
    return [
        hunt for hunt in (MISS, SYMBOL) if hunt in dice.cockroach_die(script.rules.board).chance
    ]


def meanwhile(script: LoopScript) -> None:
    script.set([script.on(YELLOW)])
    roll = script.rolls()[0]
    script.step(
        _("The cockroach never waits"),
        _(
            "All the while, the tutor rolls the cockroach die as fast as they can, even in the "
            "middle of your turn. Each symbol turns a chip. Roll, watch, then move."
        ),
        *(roll, *_hunts(script), script.options(roll, start=START)[0]),
        teaches=[book.SIDES if isinstance(script.rules, Duel) else book.HUNT],
    )


def too_late(script: LoopScript) -> None:
    duel = isinstance(script.rules, Duel)
    script.set([script.on(PINK)], face_up=script.rules.tiles - 1)
    roll, coin = script.rolls()[0], Coin(YELLOW)
    again = next((other for other in script.rolls() if other != roll), roll)
    after = script.after(roll, SYMBOL, coin)
    if duel:
        text = _("The fourth chip means 'Stop!': the beetles freeze, and the coin is tossed.")
    else:
        text = _("The fifth chip means 'Stop!': the beetles freeze, and the coin is tossed.")
    when = _("It will come just after you roll {points}, before you can move. Predict, then roll.")
    script.step(
        _("Stop!"),
        f"{text} {when.format(points=roll.points)}",
        *(roll, SYMBOL, coin, again),
        script.options(roll, SYMBOL, coin, again, start=START)[0],
        ask=question(
            _("What becomes of your {points}?").format(points=roll.points),
            (after.roll, after.seat == script.learner),
            ((roll, True), _("I move it after the coin"), _("A roll not yet moved is void.")),
            (
                (None, True),
                _("It is void, and I roll again"),
                _("You lose the roll, but not your turn."),
            ),
            ((None, False), _("I lose my turn"), _("After the coin, the same player rolls again.")),
        ),
        teaches=[book.DUEL_STOP if duel else book.ACTION_STOP, book.VOID],
        outcome=_("The chips are turned back, and play goes on."),
    )


def hunt(script: LoopScript) -> None:
    duel = isinstance(script.rules, Duel)
    script.set(round=2, scores=script.state.scores)
    if duel:
        why = _("After each round the roles swap, and the yard and the chips are reset.")
    else:
        why = _("The role passes to the left each round, and the yard and the chips are reset.")
    script.step(
        _("Now you are the cockroach"),
        why
        + " "
        + _(
            "Click the green cockroach die until it shows the symbol. Its numbers count for "
            "nothing here."
        ),
        *_hunts(script),
        teaches=[book.SWAP if duel else book.ROTATE],
    )


def fair_coin(script: LoopScript) -> None:
    colour, other = script.risky_colours(1)
    beetles, scores = script.exposed(colour, 1), script.state.scores
    script.set(beetles, round=2, face_up=script.rules.tiles, scores=scores)
    (turn,) = engine.turns(script.state)
    likeliest = {m for m, p in zip(turn.moves, turn.chances, strict=True) if p == max(turn.chances)}
    script.step(
        _("No favourites"),
        _(
            "It is your toss. Beetles at the start are safe, so only {colour} could catch one. "
            "Suppose that the last three tosses were all {other}. Predict, then toss."
        ).format(colour=colour_name(colour), other=colour_name(other)),
        Coin(other),
        ask=question(
            _("Which side is more likely now?"),
            likeliest,
            (
                {Coin(other)},
                _("{colour}: it is on a run").format(colour=colour_name(other).title()),
                _("A coin has no memory, and this one is fair."),
            ),
            (
                {Coin(colour)},
                _("{colour}: it is due").format(colour=colour_name(colour).title()),
                _("A coin has no memory, so nothing is ever due."),
            ),
            ({Coin(PINK), Coin(YELLOW)}, _("Neither"), _("The coin is fair, every single time.")),
        ),
        teaches=[book.FAIR_COIN],
    )
