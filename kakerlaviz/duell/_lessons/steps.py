"""The walk-throughs of Basic and Queen. The engine supplies every answer."""

from __future__ import annotations

from dataclasses import replace

from kakerlaviz._core.language import _, pgettext
from kakerlaviz._core.lesson import Lesson, Script, question
from kakerlaviz._core.protocol import IllegalMove
from kakerlaviz.duell._odds import play_turn
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import (
    MAX_REACH,
    MIDDLE,
    ROWS,
    Basic,
    DuellRules,
    Queen,
    State,
    Stepped,
)

LEARNER, TUTOR = 1, 0


def lesson(rules: DuellRules) -> Lesson:
    """A variant is refused if it changes an answer, since each answer's reason is fixed text."""
    if type(rules) in (Basic, Queen):
        return _write(rules)
    refusal = ValueError(_("The lesson does not fit the rules of {rules}.").format(rules=rules))
    try:
        own, usual = _write(rules), _write(Queen() if isinstance(rules, Queen) else Basic())
    except ValueError as error:
        raise refusal from error
    same_answers = [step.question for step in own.steps] == [step.question for step in usual.steps]
    if not same_answers or _green(own.steps[0].state.rules) != _green(rules):
        raise refusal
    return own


def _green(rules: DuellRules) -> int:
    """How far the engine moves a cockroach that is not the queen on green."""
    queen = "D" if isinstance(rules, Queen) else None
    return play_turn(replace(rules, reach=MAX_REACH), MIDDLE, "B", queen, "AB").steps[0]


def _write(rules: DuellRules) -> Lesson:
    # On a shorter board the game ends before some rules can be seen.
    staged = replace(rules, reach=max(rules.reach, _green(rules) + 2))
    basic = staged._without_crown() if isinstance(staged, Queen) else staged
    script = Script(engine, State(basic), (_("Tutor"), _("Learner")), LEARNER)
    _opening(script, rules)
    _guessing(script)
    _deceiving(script)
    _winning(script)
    if not isinstance(rules, Queen):
        _basic_quiz(script)
        return script.lesson()
    script.state = State(staged)
    _queen(script)
    _queen_quiz(script)
    whole = script.lesson()
    crown = next(index for index, step in enumerate(whole.steps) if book.CROWN in step.teaches)
    return whole._replace(shortcut=(_("I know the basic game: skip to the crown"), crown))


def _set_up(script: Script, deceiver: int, roaches: tuple[int, ...] = MIDDLE) -> None:
    script.state = State(script.state.rules, roaches, deceiver)


def _movers(script: Script, *moves: str) -> str:
    _, events = script.preview(*moves)
    return "".join(sorted(event.row for event in events if isinstance(event, Stepped)))


def _steps(script: Script, row: str, *moves: str) -> int:
    """How far the cockroach in `row` would move toward the learner."""
    after, _ = script.preview(*moves)
    index = ROWS.index(row)
    return int(after.roaches[index] - script.state.roaches[index])


def _winners(script: Script, *moves: str) -> tuple[int, ...]:
    after, _ = script.preview(*moves)
    return tuple(after.winners)


def _allowed(script: Script, move: str) -> bool:
    try:
        script.preview(move)
    except IllegalMove:
        return False
    return True


def _opening(script: Script, rules: DuellRules) -> None:
    reach = script.state.rules.reach
    _set_up(script, TUTOR, (1, reach - 1, -1, 0))
    goal = _(
        "You play on the right. Lure any one cockroach onto a star at your end, and you win. "
        "Here, B needs just one more step."
    )
    if isinstance(rules, Queen):
        goal += " " + _("We start with the basic game, and then add the crown.")
    if reach != rules.reach:
        goal += " " + _(
            "A reach of {reach} is too short to show every rule, so this one is longer."
        ).format(reach=rules.reach)
    script.step(_("The goal"), goal, teaches=[book.WIN])
    _set_up(script, TUTOR)
    script.step(
        _("Setting up"),
        _(
            "A cockroach starts in the middle of each row, A to D, {reach} steps from either star."
        ).format(reach=reach),
        teaches=[book.FOUR_ROWS, book.reach(rules)],
    )
    script.step(
        _("Two roles"),
        _(
            "Whoever last saw a cockroach starts as the deceiver: today, the tutor. The deceiver "
            "lays four tiles face down, three green and one red. You are the guesser."
        ),
        "hide C",
        teaches=[book.FIRST_DECEIVER],
    )


def _guessing(script: Script) -> None:
    script.step(
        _("Green pulls toward you"),
        _("You turn the tiles over one at a time, in any order you like. Try it: click tile B."),
        "flip B",
        teaches=[book.ONE_AT_A_TIME, book.ANY_ORDER, book.green(script.state.rules)],
    )
    script.step(
        _("Quit while you are ahead?"),
        _("That went well. But the red tile is still out there."),
        ask=question(
            _("May you stop now?"),
            _allowed(script, "stop"),
            (True, _("Yes, any time"), _("If only! There is no way to end your turn by choice.")),
            (False, _("No, I must go on"), _("You flip until you find the red, or three greens.")),
        ),
        teaches=[book.NO_STOPPING],
    )
    script.step(
        _("Red ends your turn"),
        _(
            "A secret, just this once: the red is in C. A red rewards the deceiver for every tile "
            "that you left face down. Predict, then flip C."
        ),
        "flip C",
        ask=question(
            _("Which cockroaches will run toward the tutor?"),
            _movers(script, "flip C"),
            (
                "C",
                _("Only C"),
                _("The red row is the one that stays. Look at the tiles not yet turned."),
            ),
            ("AD", _("A and D"), _("They are still face down. The red row itself stays.")),
            ("ACD", _("A, C and D"), _("Nearly. Once it is flipped, C is no longer face down.")),
            ("ABCD", _("All four"), _("B's green is already up, so B keeps its step.")),
        ),
        teaches=[book.RED, book.STILL_FACE_DOWN],
    )


def _deceiving(script: Script) -> None:
    script.step(
        _("Now you deceive"),
        _(
            "After every turn the roles swap. You want the red to be found early, and this tutor "
            "always starts with A. Hide the red in row A."
        ),
        "hide A",
        "flip A",
        teaches=[book.SWAP, book.HIDE],
        outcome=_("Found at once, with three tiles still face down: three steps for you."),
    )
    script.skip("hide B")
    greens = ("flip A", "flip C", "flip D")
    script.step(
        _("Three greens"),
        _("You guess again, and this time the red is in B. Predict, then flip A, C and D."),
        *greens,
        ask=question(
            _("After three greens, what does B do?"),
            _steps(script, "B", *greens),
            (1, _("1 step toward me"), _("Only a green pulls a cockroach toward the guesser.")),
            (-1, _("1 step toward the tutor"), _("Face-down rows move only when a red is turned.")),
            (0, _("It stays"), _("The turn is over, and the red is never turned.")),
        ),
        teaches=[book.THREE_GREENS],
    )


def _winning(script: Script) -> None:
    near = script.state.rules.reach - 1
    _set_up(script, LEARNER, (0, -1, 1, near))
    script.step(
        _("Winning as the deceiver"),
        _(
            "Later in a game, D is one step from your star. The tutor will start with A again. "
            "Predict, then hide the red in A."
        ),
        "hide A",
        "flip A",
        ask=question(
            _("D will reach your star during the tutor's turn. Who wins?"),
            _winners(script, "hide A", "flip A"),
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
    _set_up(script, TUTOR, (-near, near, 0, 1))
    script.skip("hide C")
    script.step(
        _("A win counts at once"),
        _(
            "A close game: A is one step from the tutor's star, and B one step from yours. B's "
            "tile is green. Predict, then flip B."
        ),
        "flip B",
        ask=question(
            _("Must you finish your turn, and risk the red?"),
            _winners(script, "flip B"),
            ((), _("Yes, no stopping"), _("A win is the one thing that cuts a turn short.")),
            ((LEARNER,), _("No, I win at once"), _("The other tiles are never turned.")),
        ),
        teaches=[book.AT_ONCE],
    )


def _basic_quiz(script: Script) -> None:
    _set_up(script, TUTOR)
    script.skip("hide B")
    script.quiz(
        _("Your very first flip, B, is about to be red."),
        question(
            _("How many cockroaches will move?"),
            len(_movers(script, "flip B")),
            (0, _("None"), _("A red does end the turn, but first the deceiver gets a reward.")),
            (
                1,
                pgettext("cockroaches", "One"),
                _("The red row stays. It is the face-down rows that move."),
            ),
            (3, _("Three"), _("A, C and D are all still face down.")),
            (4, _("All four"), _("The cockroach in the red row stays.")),
        ),
        "flip B",
    )
    _set_up(script, TUTOR)
    script.skip("hide A", "flip D", "flip C")
    script.quiz(
        _("You have found two greens. Your next flip, A, will be red."),
        question(
            _("Which cockroaches will the red move?"),
            _movers(script, "flip A"),
            ("B", _("Only B"), _("It is the only row still face down.")),
            ("AB", _("A and B"), _("The cockroach in the red row stays.")),
            ("BCD", _("B, C and D"), _("Steps won with a green are kept.")),
        ),
        "flip A",
    )
    _set_up(script, LEARNER, (1, 0, script.state.rules.reach - 1, -1))
    script.quiz(
        _("You are the deceiver, and C is one step from your star. The tutor will start with B."),
        question(
            _("Where does the red win you the game?"),
            next(row for row in ROWS if _winners(script, f"hide {row}", "flip B") == (LEARNER,)),
            (
                "C",
                _("In C"),
                _("A cockroach never moves on its own red. C must be left face down."),
            ),
            ("B", _("In B"), _("The red is found while C is still face down.")),
            (
                "D",
                _("In D"),
                _("B would be green, and the tutor could flip C before finding the red."),
            ),
        ),
        "hide B",
        "flip B",
    )


def _queen(script: Script) -> None:
    _set_up(script, LEARNER)
    script.step(
        _("The crown"),
        _(
            "The deceiver must now also crown a queen each turn, in plain sight. Any cockroach "
            "will do, even the last queen. Click cockroach B to crown her, and hide the red in C."
        ),
        "hide C crown B",
        teaches=[book.CROWN, book.CROWN_IN_SIGHT],
        outcome=_("The tutor sees the crown, but not the red. Next, you guess against a queen."),
    )
    _set_up(script, TUTOR)
    script.skip("hide C crown A")
    script.step(
        _("Queen on green"),
        _("The tutor has crowned A. A queen runs twice as far as the others. Flip A.")
        if _steps(script, "A", "flip A") == 2 * _green(script.state.rules)
        else _("The tutor has crowned A. Flip A, and see how far a queen runs."),
        "flip A",
        teaches=[book.QUEEN_GREEN],
    )
    script.step(
        _("A queen who is safe"),
        _("The queen's green is up, and the red is in C. Predict, then flip C."),
        "flip C",
        ask=question(
            _("What will the queen do?"),
            _steps(script, "A", "flip C"),
            (-2, _("2 steps back"), _("A red pulls only the rows that are still face down.")),
            (-1, _("1 step back"), _("Her tile is already turned, so the red cannot reach her.")),
            (0, _("She stays"), _("Steps won with a green are kept, even a queen's.")),
        ),
        teaches=[book.TWO_IN_ALL],
    )
    _set_up(script, TUTOR)
    script.skip("hide C crown A")
    script.step(
        _("Queen left face down"),
        _(
            "The same tiles again. This time you find the red before you turn the queen's tile. "
            "Predict, then flip C."
        ),
        "flip C",
        ask=question(
            _("How far will the queen run toward the tutor?"),
            -_steps(script, "A", "flip C"),
            (1, _("1 step"), _("That is what the others do. A queen runs twice as far.")),
            (2, _("2 steps"), _("Twice the usual step, and no more.")),
            (3, _("3 steps"), _("Her 2 steps replace the usual 1. They are not added to it.")),
        ),
        teaches=[book.QUEEN_FACE_DOWN, book.TWO_IN_ALL],
    )
    _set_up(script, TUTOR)
    script.skip("hide A crown A", "flip B")
    script.step(
        _("Queen on red"),
        _(
            "The tutor has put the red under the queen. Unlike the others, a queen on red takes 1 "
            "step toward the deceiver. B was green. Predict, then flip A."
        ),
        "flip A",
        ask=question(
            _("Which cockroaches will run toward the tutor?"),
            _movers(script, "flip A"),
            ("A", _("Only A"), _("The rows still face down move too, as after any red.")),
            ("CD", _("C and D"), _("That is the basic game. The queen moves on her own red.")),
            ("ACD", _("A, C and D"), _("The queen, and the two rows still face down.")),
            ("ABCD", _("All four"), _("B's green is already up, so B keeps its step.")),
        ),
        teaches=[book.QUEEN_RED, book.AFTER_QUEEN_RED],
    )
    _set_up(script, TUTOR)
    script.skip("hide A crown A", "flip B", "flip C")
    script.step(
        _("The red that is never turned"),
        _(
            "The red is under the queen again, but you have left her for last. Predict, then flip "
            "D."
        ),
        "flip D",
        ask=question(
            _("After your third green, what does the queen do?"),
            _steps(script, "A", "flip D"),
            (0, _("She stays"), _("Her tile is never turned, so nothing moves her.")),
            (
                -1,
                _("1 step to the tutor"),
                _("She takes that step only if her red is turned over."),
            ),
            (-2, _("2 steps to the tutor"), _("That needs a red to be turned in another row.")),
        ),
        teaches=[book.QUEEN_STAYS],
    )


def _queen_quiz(script: Script) -> None:
    _set_up(script, TUTOR)
    script.skip("hide D crown B")
    script.quiz(
        _("B is the queen. Your very first flip, D, is about to be red."),
        question(
            _("How many steps does the tutor gain in all?"),
            -sum(_steps(script, row, "flip D") for row in ROWS),
            (3, _("3 steps"), _("Three rows move, but one of them is the queen's.")),
            (4, _("4 steps"), _("2 for the queen, and 1 each for A and C.")),
            (5, _("5 steps"), _("The queen takes 2 steps in all, and the red row stays.")),
        ),
        "flip D",
    )
    _set_up(script, TUTOR, (0, 0, script.state.rules.reach - 1, 0))
    script.skip("hide A crown C")
    script.quiz(
        _("The queen is one step from your star, and her tile is green."),
        question(
            _("She would run 2 steps. What happens when you flip C?"),
            _steps(script, "C", "flip C"),
            (0, _("She cannot move"), _("No exact count is needed.")),
            (1, _("She stops on the star"), _("A step past the final square stops on it.")),
            (2, _("She runs off the board"), _("No cockroach ever leaves the board.")),
        ),
        "flip C",
    )
    _set_up(script, LEARNER, (0, -1, 0, script.state.rules.reach - 2))
    script.quiz(
        _(
            "You are the deceiver, and D is two steps from your star. The tutor will start with "
            "A, so you will hide the red there."
        ),
        question(
            _("Which queen wins you the game?"),
            next(row for row in ROWS if _winners(script, f"hide A crown {row}", "flip A")),
            ("A", "A", _("A queen on red takes 1 step, and so would D. That is not enough.")),
            ("B", "B", _("She would take 2 steps, but D only 1. Who needs the 2?")),
            ("D", "D", _("Left face down, she runs the 2 steps that you need.")),
        ),
        "hide A crown D",
        "flip A",
    )
