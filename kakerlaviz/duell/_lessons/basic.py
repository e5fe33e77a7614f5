"""The basic game's steps. An answer that does not fit the rows and reds in use is left out."""

from __future__ import annotations

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import N_, _, ngettext, pgettext
from kakerlaviz._core.lesson import question
from kakerlaviz.duell._lessons.script import LEARNER, TUTOR, DuellScript, flips
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import DuellRules, Queen
from kakerlaviz.duell._view.text import where_red

_SEVERAL = (N_("Two"), N_("Three"), N_("Four"), N_("Five"))
_WHATEVER_ITS_TILE = N_("A row that is still face down runs even if it hides another red.")


def teach(script: DuellScript, rules: DuellRules) -> None:
    red = _third(script)
    _opening(script, rules, red)
    _guessing(script, red)
    _deceiving(script)
    _winning(script, red)


def _third(script: DuellScript) -> str:
    """A row other than B."""
    return "C" if "C" in script.rows else "A"


def hide_there(reds: str) -> str:
    sentence = ngettext("Hide the red in row {rows}.", "Hide the reds in rows {rows}.", len(reds))
    return sentence.format(rows=listing(reds))


def then_flip(rows: str) -> str:
    return _("Predict, then flip {rows}.").format(rows=listing(rows))


def _opening(script: DuellScript, rules: DuellRules, red: str) -> None:
    reach = script.rules.reach
    script.set_up(TUTOR, A=1, B=script.near, C=-1)
    script.skip(script.hide(red, green="B"))
    goal = _(
        "You play on the right. Lure any one cockroach onto a star at your end, and you win. "
        "Here, B needs just one more step."
    )
    goal += " " + _("Try it: click tile B.")
    outcome = _("A green tile pulled B onto your star, and you have won. Now from the beginning!")
    if isinstance(rules, Queen):
        outcome += " " + _("We start with the basic game, and then add the crown.")
    if reach != rules.reach:
        goal += " " + _(
            "A reach of {reach} is too short to show every rule, so this one is longer."
        ).format(reach=rules.reach)
    script.step(_("The goal"), goal, "flip B", teaches=[book.WIN], outcome=outcome)
    script.set_up(TUTOR)
    script.step(
        _("Setting up"),
        _(
            "A cockroach starts in the middle of each row, A to {last}, {reach} steps from either "
            "star."
        ).format(last=script.last, reach=reach),
        teaches=[*script.in_force(book.FOUR_ROWS), book.reach(rules)],
    )
    script.step(
        _("Two roles"),
        _(
            "Whoever last saw a cockroach starts as the deceiver: today, the tutor. The deceiver "
            "lays {tiles} face down. You are the guesser."
        ).format(tiles=book.tiles(rules)),
        script.hide(red, green="B"),
        teaches=[book.FIRST_DECEIVER],
    )


def _guessing(script: DuellScript, red: str) -> None:
    reds, up = script.reds(red, green="B"), "B" * (script.greens > 1)
    script.step(
        _("Green pulls toward you"),
        _("You turn the tiles over one at a time, in any order you like. Try it: click tile B."),
        "flip B",
        teaches=script.in_force(book.ONE_AT_A_TIME, book.ANY_ORDER, book.GREEN),
        outcome="" if up else _("That was the only green, so your turn is over."),
    )
    if not up:
        script.set_up(TUTOR, B=1)
        script.skip(script.hide(red, green="B"))
    script.step(
        _("Quit while you are ahead?"),
        _("That went well. But your next flip could be red.")
        if up
        else _("Later in the game you are ahead, and it is your turn to guess again."),
        ask=question(
            _("May you stop now?"),
            script.allowed("stop"),
            (True, _("Yes, any time"), _("If only! There is no way to end your turn by choice.")),
            (False, _("No, I must go on"), _("You flip until you find a red, or every green.")),
        ),
        teaches=[book.NO_STOPPING],
    )
    these, down = script.these, script.but(up + red)
    story = _("A red rewards the deceiver for every tile that you left face down.")
    script.step(
        _("Red ends your turn"),
        " ".join([story, _("Just this once, we tell you."), where_red(reds), then_flip(red)]),
        f"flip {red}",
        ask=question(
            _("Which cockroaches will run toward the tutor?"),
            script.movers(f"flip {red}"),
            these(red, _("The red row is the one that stays. Look at the tiles not yet turned.")),
            *[these(script.but(up + reds), _(_WHATEVER_ITS_TILE))] * (len(reds) > 1),
            these(down, _("Each row still face down runs. The row of the red you turn stays.")),
            these(
                script.but(up),
                _("Nearly. Once it is flipped, {row} is no longer face down.").format(row=red),
            ),
            *[these(script.rows, _("B's green is already up, so B keeps its step."))] * len(up),
        ),
        teaches=script.in_force(book.RED, book.STILL_FACE_DOWN),
    )


def _deceiving(script: DuellScript) -> None:
    story = _(
        "After every turn the roles swap. You want a red to be found early, and this tutor "
        "always starts with A."
    )
    won = sum(script.gain(row, script.hide("A"), "flip A") for row in script.rows)
    script.step(
        _("Now you deceive"),
        f"{story} {hide_there(script.reds('A'))}",
        script.hide("A"),
        "flip A",
        teaches=script.in_force(book.SWAP, book.HIDE),
        outcome=_("Found at once, with every other tile still face down: {steps} for you.").format(
            steps=book.steps(won)
        ),
    )
    reds = script.reds("B")
    script.skip(script.hide("B"))
    greens, shown = script.but(reds), [book.REDS_SHOWN] * (len(reds) > 1)
    (rule,) = script.in_force(book.THREE_GREENS)
    script.step(
        _(rule.title),
        " ".join([_("You guess again."), where_red(reds), then_flip(greens)]),
        *flips(greens),
        ask=question(
            _("Once every green is up, what does B do?"),
            script.gain("B", *flips(greens)),
            (1, _("1 step toward me"), _("Only a green pulls a cockroach toward the guesser.")),
            (-1, _("1 step toward the tutor"), _("Face-down rows move only when a red is turned.")),
            (0, _("It stays"), _("The turn is over, and no red is ever turned.")),
        ),
        teaches=[rule, *shown],
        outcome=_(book.REDS_SHOWN.text) if shown else "",
    )


def _winning(script: DuellScript, red: str) -> None:
    script.set_up(LEARNER, **{"B": -1, "C": 1} | {script.last: script.near})
    story = _("Later in a game, {row} is one step from your star. The tutor will start with A.")
    script.step(
        _("Winning as the deceiver"),
        " ".join(
            [story.format(row=script.last), _("Predict first."), hide_there(script.reds("A"))]
        ),
        script.hide("A"),
        "flip A",
        ask=question(
            _("{row} will reach your star during the tutor's turn. Who wins?").format(
                row=script.last
            ),
            script.winners(script.hide("A"), "flip A"),
            (
                (TUTOR,),
                _("The tutor, as guesser"),
                _("The stars belong to the players, not the roles."),
            ),
            ((LEARNER,), _("I do"), _("Your own end counts, whichever role you have.")),
            ((), _("Nobody yet"), _("A cockroach on a star always ends the game.")),
        ),
        teaches=[book.OWN_END],
    )
    script.set_up(TUTOR, A=-script.near, B=script.near, D=1)
    script.skip(script.hide(red, green="B"))
    script.step(
        _("A win counts at once"),
        _(
            "A close game: A is one step from the tutor's star, and B one step from yours. B's "
            "tile is green. Predict, then flip B."
        ),
        "flip B",
        ask=question(
            _("Must you flip on, and risk a red?"),
            script.winners("flip B"),
            ((), _("Yes, no stopping"), _("A win is the one thing that cuts a turn short.")),
            ((LEARNER,), _("No, I win at once"), _("No other tile is turned.")),
        ),
        teaches=[book.AT_ONCE],
    )


def quiz(script: DuellScript) -> None:
    rows, several = len(script.rows), script.rules.reds > 1
    numbers = [_("None"), pgettext("cockroaches", "One"), *map(_, _SEVERAL)]
    script.set_up(TUTOR)
    script.skip(script.hide("B"))
    script.quiz(
        _("Your very first flip, B, is about to be red."),
        question(
            _("How many cockroaches will move?"),
            len(script.movers("flip B")),
            (0, numbers[0], _("A red does end the turn, but first the deceiver gets a reward.")),
            *[(1, numbers[1], _("The red row stays. It is the face-down rows that move."))]
            * (rows > 2 and not several),
            *[(script.greens, numbers[script.greens], _(_WHATEVER_ITS_TILE))] * several,
            (rows - 1, numbers[rows - 1], _("Every row but B is still face down.")),
            (rows, _("All of them"), _("The cockroach stays in the row whose red is turned.")),
        ),
        "flip B",
    )
    script.set_up(TUTOR)
    up = script.rows[rows - min(2, script.greens - 1) :]
    script.skip(script.hide("A", green=up), *flips(reversed(up)))
    found = _("You have found green in {rows}.").format(rows=listing(up)) + " " if up else ""
    script.quiz(
        found + _("Your next flip, A, will be red."),
        question(
            _("Which cockroaches will the red move?"),
            script.movers("flip A"),
            script.these(script.but("A" + up), _("No other row is still face down.")),
            script.these(script.but(up), _("The cockroach stays in the row whose red is turned.")),
            script.these(script.but("A"), _("Steps won with a green are kept."))
            if up
            else script.these("A", _("The red row stays. It is the face-down rows that move.")),
        ),
        "flip A",
    )
    near = _third(script)
    script.set_up(LEARNER, **{"A": 1, "D": -1} | {near: script.near})
    losing = (red for red in script.rules.hides if not script.winners(f"hide {red}", "flip B"))
    whys = {
        near: _("A red does not help its own row. {row} must be face down when a red is turned."),
        "B": _("The red is found while {row} is still face down."),
        **dict.fromkeys(
            script.but("B" + near)[-1:],
            _("The tutor starts with B, so only a red there is sure to be found at once."),
        ),
    }
    script.quiz(
        _(
            "You are the deceiver, and {row} is one step from your star. The tutor will start "
            "with B."
        ).format(row=near),
        question(
            _("Where does a red win you the game for sure?"),
            script.but("".join(losing)),
            *(
                (row, _("In {row}").format(row=row), why.format(row=near))
                for row, why in whys.items()
            ),
        ),
        script.hide("B"),
        "flip B",
    )
