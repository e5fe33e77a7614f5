"""The basic game's steps. An answer that does not fit the rows and reds in use is left out."""

from __future__ import annotations

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import N_, _, pgettext
from kakerlaviz.duell._lessons.script import LEARNER, TUTOR, DuellScript, flips, then_flip
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import DuellRules, Flip, Queen
from kakerlaviz.duell._view.text import where_red

_WHATEVER_ITS_TILE = N_("A row that is still face down runs even if it hides another red.")
_RED_ROW_STAYS = N_("The red row stays. It is the face-down rows that move.")
_STAYS_ON_RED = N_("The cockroach stays in the row whose red is turned.")


def teach(script: DuellScript, rules: DuellRules) -> None:
    red = _third(script)
    _opening(script, rules, red)
    _guessing(script, red)
    _deceiving(script)
    _winning(script, red)


def _third(script: DuellScript) -> str:
    """A row other than B."""
    return "C" if "C" in script.rows else "A"


def _opening(script: DuellScript, rules: DuellRules, red: str) -> None:
    reach = script.rules.reach
    script.guess(script.hide(red, green="B"), A=1, B=script.near, C=-1)
    story = _(
        "You play on the right. Lure any one cockroach onto a star at your end, and you win. "
        "Here, B needs just one more step."
    )
    story += " " + _("Try it: click tile B.")
    if reach != rules.reach:
        longer = _("A reach of {reach} is too short to show every rule, so this one is longer.")
        story += " " + longer.format(reach=rules.reach)
    script.step(_("The goal"), story, book.WIN)
    script.play("flip B")
    outcome = _("A green tile pulled B onto your star, and you have won. Now from the beginning!")
    if isinstance(rules, Queen):
        outcome += " " + _("We start with the basic game, and then add the crown.")
    script.conclude(outcome)

    script.set_up(TUTOR)
    story = _(
        "A cockroach starts in the middle of each row, A to {last}, {reach} steps from either star."
    ).format(last=script.last, reach=reach)
    script.step(_("Setting up"), story, book.FOUR_ROWS, book.REACH)

    story = _(
        "Whoever last saw a cockroach starts as the deceiver: today, the tutor. The deceiver "
        "lays {tiles} face down. You are the guesser."
    )
    script.step(_("Two roles"), story.format(tiles=book.tiles(rules)), book.FIRST_DECEIVER)
    script.play(script.hide(red, green="B"))


def _guessing(script: DuellScript, red: str) -> None:
    story = _("You turn the tiles over one at a time, in any order you like. Try it: click tile B.")
    script.step(_("Green pulls toward you"), story, book.ONE_AT_A_TIME, book.ANY_ORDER, book.GREEN)
    script.play("flip B")
    up, story = "B", _("That went well. But your next flip could be red.")
    if script.greens == 1:
        script.conclude(_("That was the only green, so your turn is over."))
        script.guess(script.hide(red, green="B"), B=1)
        up, story = "", _("Later in the game you are ahead, and it is your turn to guess again.")

    script.step(_("Quit while you are ahead?"), story, book.NO_STOPPING)
    (turn,) = engine.turns(script.state)
    answer = script.ask(_("May you stop now?"), not all(isinstance(m, Flip) for m in turn.moves))
    answer(True, _("Yes, any time"), _("If only! There is no way to end your turn by choice."))
    answer(False, _("No, I must go on"), _("You flip until you find a red, or every green."))

    reds = script.state.red
    story = _("A red rewards the deceiver for every tile that you left face down.")
    story = " ".join([story, _("Just this once, we tell you."), where_red(reds), then_flip(red)])
    script.step(_("Red ends your turn"), story, book.RED, book.STILL_FACE_DOWN)
    script.play(f"flip {red}")
    these = script.ask_who_moved(_("Which cockroaches will run toward the tutor?"))
    these(red, _("The red row is the one that stays. Look at the tiles not yet turned."))
    if len(reds) > 1:
        these(script.but(up + reds), _(_WHATEVER_ITS_TILE))
    why = _("Each row still face down runs. The row of the red you turn stays.")
    these(script.but(up + red), why)
    why = _("Nearly. Once it is flipped, {row} is no longer face down.")
    these(script.but(up), why.format(row=red))
    if up:
        these(script.rows, _("B's green is already up, so B keeps its step."))


def _deceiving(script: DuellScript) -> None:
    story = _(
        "After every turn the roles swap. You want a red to be found early, and this tutor "
        "always starts with A."
    )
    script.step(_("Now you deceive"), f"{story} {script.hide_there('A')}", book.SWAP, book.HIDE)
    script.play(script.hide("A"), "flip A")
    outcome = _("Found at once, with every other tile still face down: {steps} for you.")
    script.conclude(outcome.format(steps=book.steps(sum(script.gains().values()))))

    script.skip(script.hide("B"))
    reds = script.state.red
    greens, shown = script.but(reds), [book.REDS_SHOWN] if len(reds) > 1 else []
    story = " ".join([_("You guess again."), where_red(reds), then_flip(greens)])
    script.step(_(script.in_force(book.THREE_GREENS).title), story, book.THREE_GREENS, *shown)
    script.play(*flips(greens))
    answer = script.ask(_("Once every green is up, what does B do?"), script.gains().get("B", 0))
    answer(1, _("1 step toward me"), _("Only a green pulls a cockroach toward the guesser."))
    answer(-1, _("1 step toward the tutor"), _("Face-down rows move only when a red is turned."))
    answer(0, _("It stays"), _("The turn is over, and no red is ever turned."))
    if shown:
        script.conclude(_(book.REDS_SHOWN.text))


def _winning(script: DuellScript, red: str) -> None:
    script.set_up(LEARNER, **{"B": -1, "C": 1} | {script.last: script.near})
    story = _("Later in a game, {row} is one step from your star. The tutor will start with A.")
    story = " ".join([story.format(row=script.last), _("Predict first."), script.hide_there("A")])
    script.step(_("Winning as the deceiver"), story, book.OWN_END)
    script.play(script.hide("A"), "flip A")
    question = _("{row} will reach your star during the tutor's turn. Who wins?")
    answer = script.ask(question.format(row=script.last), script.state.winners)
    why = _("The stars belong to the players, not the roles.")
    answer((TUTOR,), _("The tutor, as guesser"), why)
    answer((LEARNER,), _("I do"), _("Your own end counts, whichever role you have."))
    answer((), _("Nobody yet"), _("A cockroach on a star always ends the game."))

    script.guess(script.hide(red, green="B"), A=-script.near, B=script.near, D=1)
    story = _(
        "A close game: A is one step from the tutor's star, and B one step from yours. B's "
        "tile is green. Predict, then flip B."
    )
    script.step(_("A win counts at once"), story, book.AT_ONCE)
    script.play("flip B")
    answer = script.ask(_("Must you flip on, and risk a red?"), script.state.winners)
    answer((), _("Yes, no stopping"), _("A win is the one thing that cuts a turn short."))
    answer((LEARNER,), _("No, I win at once"), _("No other tile is turned."))


def quiz(script: DuellScript) -> None:
    rows = len(script.rows)
    numbers = _("None"), pgettext("cockroaches", "One"), _("Two"), _("Three"), _("Four"), _("Five")
    script.guess(script.hide("B"))
    script.quiz(_("Your very first flip, B, is about to be red."))
    script.play("flip B")
    answer = script.ask(_("How many cockroaches will move?"), len(script.gains()))
    answer(0, numbers[0], _("A red does end the turn, but first the deceiver gets a reward."))
    if script.rules.reds > 1:
        answer(script.greens, numbers[script.greens], _(_WHATEVER_ITS_TILE))
    elif rows > 2:
        answer(1, numbers[1], _(_RED_ROW_STAYS))
    answer(rows - 1, numbers[rows - 1], _("Every row but B is still face down."))
    answer(rows, _("All of them"), _(_STAYS_ON_RED))

    up = script.rows[rows - min(2, script.greens - 1) :]
    script.guess(script.hide("A", green=up), reversed(up))
    found = _("You have found green in {rows}.").format(rows=listing(up)) + " " if up else ""
    script.quiz(found + _("Your next flip, A, will be red."))
    script.play("flip A")
    these = script.ask_who_moved(_("Which cockroaches will the red move?"))
    these(script.but("A" + up), _("No other row is still face down."))
    these(script.but(up), _(_STAYS_ON_RED))
    if up:
        these(script.but("A"), _("Steps won with a green are kept."))
    else:
        these("A", _(_RED_ROW_STAYS))

    near = _third(script)
    script.set_up(LEARNER, **{"A": 1, "D": -1} | {near: script.near})
    losing = "".join(red for red in script.rules.hides if not script.wins(f"hide {red}", "flip B"))
    story = _(
        "You are the deceiver, and {row} is one step from your star. The tutor will start with B."
    )
    script.quiz(story.format(row=near))
    script.play(script.hide("B"), "flip B")
    whys = {
        near: _("A red does not help its own row. {row} must be face down when a red is turned."),
        "B": _("The red is found while {row} is still face down."),
    }
    if other := script.but("B" + near)[-1:]:
        whys[other] = _("The tutor starts with B, so only a red there is sure to be found at once.")
    answer = script.ask(_("Where does a red win you the game for sure?"), script.but(losing))
    for row, why in whys.items():
        answer(row, _("In {row}").format(row=row), why.format(row=near))
