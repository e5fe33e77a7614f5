"""The lesson steps that Action and Duel share. In a lesson the clock stands still."""

from __future__ import annotations

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Rule
from kakerlaviz.loop._lessons.script import LoopScript
from kakerlaviz.loop._rules import dice, engine
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.model import Coin, Duel, Hunt
from kakerlaviz.loop._rules.track import PINK, YELLOW
from kakerlaviz.loop._view.text import colour_name

SYMBOL, MISS = Hunt(True), Hunt(False)


def open_with(script: LoopScript, goal: str, rule: Rule) -> None:
    invitation = _("Try it: click the white die, and then the badge in the goal.")
    script.step(_("The goal"), f"{goal} {invitation}", rule)
    script.bring_home()
    script.conclude(
        _("One more is home! The real game is a race, but here the clock stands still.")
    )


def _hunts(script: LoopScript) -> list[Hunt]:
    """A miss, if this die has one, and then the symbol."""
    possible = dice.cockroach_die(script.rules.board).chance
    return [hunt for hunt in (MISS, SYMBOL) if hunt in possible]


def meanwhile(script: LoopScript) -> None:
    script.set([script.on(YELLOW)])
    roll, rule = script.rolls()[0], book.SIDES if isinstance(script.rules, Duel) else book.HUNT
    story = _(
        "All the while, the tutor rolls the cockroach die as fast as they can, even in the "
        "middle of your turn. Each symbol turns a chip. Roll, watch, then move."
    )
    script.step(_("The cockroach never waits"), story, rule)
    script.play(roll, *_hunts(script), script.options(roll)[0])


def too_late(script: LoopScript) -> None:
    script.set([script.on(PINK)], face_up=script.rules.tiles - 1)
    roll, *others = script.rolls()
    rule = book.ACTION_STOP
    story = _("The fifth chip means 'Stop!': the beetles freeze, and the coin is tossed.")
    if isinstance(script.rules, Duel):
        rule = book.DUEL_STOP
        story = _("The fourth chip means 'Stop!': the beetles freeze, and the coin is tossed.")
    when = _("It will come just after you roll {points}, before you can move. Predict, then roll.")
    script.step(_("Stop!"), f"{story} {when.format(points=roll.points)}", rule, book.VOID)
    script.play(roll, SYMBOL, Coin(YELLOW))
    question = _("What becomes of your {points}?").format(points=roll.points)
    answer = script.ask(question, (script.state.roll, script.state.seat == script.learner))
    answer((roll, True), _("I move it after the coin"), _("A roll not yet moved is void."))
    why = _("You lose the roll, but not your turn.")
    answer((None, True), _("It is void, and I roll again"), why)
    answer((None, False), _("I lose my turn"), _("After the coin, the same player rolls again."))
    again = others[0] if others else roll
    script.play(again, script.options(again)[0])
    script.conclude(_("The chips are turned back, and play goes on."))


def hunt(script: LoopScript) -> None:
    script.set(round=2, scores=script.state.scores)
    rule = book.ROTATE
    why = _("The role passes to the left each round, and the yard and the chips are reset.")
    if isinstance(script.rules, Duel):
        rule = book.SWAP
        why = _("After each round the roles swap, and the yard and the chips are reset.")
    how = _(
        "Click the green cockroach die until it shows the symbol. Its numbers count for "
        "nothing here."
    )
    script.step(_("Now you are the cockroach"), f"{why} {how}", rule)
    script.play(*_hunts(script))


def fair_coin(script: LoopScript) -> None:
    (colour, other), scores = script.risky_colours(), script.state.scores
    script.set(script.exposed(colour, 1), round=2, face_up=script.rules.tiles, scores=scores)
    (turn,) = engine.turns(script.state)
    likeliest = {m for m, p in zip(turn.moves, turn.chances, strict=True) if p == max(turn.chances)}
    story = _(
        "It is your toss. Beetles at the start are safe, so only {colour} could catch one. "
        "Suppose that the last three tosses were all {other}. Predict, then toss."
    ).format(colour=colour_name(colour), other=colour_name(other))
    script.step(_("No favourites"), story, book.FAIR_COIN)
    script.play(Coin(other))
    on_a_run = _("{colour}: it is on a run").format(colour=colour_name(other).title())
    due = _("{colour}: it is due").format(colour=colour_name(colour).title())
    answer = script.ask(_("Which side is more likely now?"), likeliest)
    answer({Coin(other)}, on_a_run, _("A coin has no memory, and this one is fair."))
    answer({Coin(colour)}, due, _("A coin has no memory, so nothing is ever due."))
    answer({Coin(PINK), Coin(YELLOW)}, _("Neither"), _("The coin is fair, every single time."))
