"""The queen's steps. `far` is how far the rules say that she runs; the engine must agree."""

from __future__ import annotations

from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.lesson import question
from kakerlaviz.duell._lessons.basic import hide_there, then_flip
from kakerlaviz.duell._lessons.script import LEARNER, TUTOR, DuellScript, flips
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.rulebook import steps
from kakerlaviz.duell._view.text import where_red


def teach(script: DuellScript, far: int) -> None:
    red = script.rows[:3][-1]
    story = _(
        "The deceiver must now also crown a queen each turn, in plain sight. Any cockroach will "
        "do, even the last queen. Click cockroach B to crown her."
    )
    script.set_up(LEARNER)
    script.step(
        _("The crown"),
        f"{story} {hide_there(script.reds(red))}",
        script.hide(red, crown="B"),
        teaches=[book.CROWN, book.CROWN_IN_SIGHT],
        outcome=_("The tutor sees the crown, but not the tiles. Next, you guess against a queen."),
    )
    _on_green(script, red, far)
    _face_down(script, red, far)
    _on_red(script, far)


def _on_green(script: DuellScript, red: str, far: int) -> None:
    script.set_up(TUTOR)
    script.skip(script.hide(red, green="A", crown="A"))
    script.step(
        _("Queen on green"),
        _("The tutor has crowned A. A queen runs twice as far as the others. Flip A.")
        if far == 2
        else _("The tutor has crowned A. Flip A, and see how far a queen runs."),
        "flip A",
        teaches=script.in_force(book.QUEEN_GREEN),
    )
    if script.greens == 1:  # her green has ended the turn
        return

    def back(count: int) -> str:
        return _("{steps} back").format(steps=steps(count))

    script.step(
        _("A queen who is safe"),
        " ".join([_("The queen's green is up."), where_red(script.state.red), then_flip(red)]),
        f"flip {red}",
        ask=question(
            _("What will the queen do?"),
            script.gain("A", f"flip {red}"),
            *[(-far, back(far), _("A red pulls only the rows that are still face down."))]
            * (far > 1),
            (-1, back(1), _("Her tile is already turned, so the red cannot reach her.")),
            (0, _("She stays"), _("Steps won with a green are kept, even a queen's.")),
        ),
        teaches=script.in_force(book.TWO_IN_ALL),
    )


def _face_down(script: DuellScript, red: str, far: int) -> None:
    script.set_up(TUTOR)
    script.skip(script.hide(red, green="A", crown="A"))
    story = _("The same tiles again. This time you find a red before you turn the queen's tile.")
    script.step(
        _("Queen left face down"),
        f"{story} {then_flip(red)}",
        f"flip {red}",
        ask=question(
            _("How far will the queen run toward the tutor?"),
            -script.gain("A", f"flip {red}"),
            (1, steps(1), _("That is what the others do. A queen runs further."))
            if far > 1
            else (0, _("She stays"), _("Her tile is still face down, so the red pulls her too.")),
            (far, steps(far), _("As far as she runs on green, and no more.")),
            (
                far + 1,
                steps(far + 1),
                _("Her run replaces the usual step of a face-down row. It is not added to it."),
            ),
        ),
        teaches=script.in_force(book.QUEEN_FACE_DOWN, book.TWO_IN_ALL),
    )


def _on_red(script: DuellScript, far: int) -> None:
    these, up = script.these, "B" * (script.greens > 1)
    script.set_up(TUTOR)
    script.skip(script.hide("A", green=up, crown="A"), *flips(up))
    story = _(
        "The tutor has put a red under the queen. Unlike the others, a queen on red takes 1 step "
        "toward the deceiver."
    )
    script.step(
        _("Queen on red"),
        " ".join([story, *[_("B was green.")] * len(up), then_flip("A")]),
        "flip A",
        ask=question(
            _("Which cockroaches will run toward the tutor?"),
            script.movers("flip A"),
            these("A", _("The rows still face down move too, as after any red.")),
            these(
                script.but("A" + up), _("That is the basic game. The queen moves on her own red.")
            ),
            these(script.but(up), _("The queen, and each row that is still face down.")),
            *[these(script.rows, _("B's green is already up, so B keeps its step."))] * len(up),
        ),
        teaches=[book.QUEEN_RED, book.AFTER_QUEEN_RED],
    )

    def away(count: int) -> str:
        return _("{steps} to the tutor").format(steps=steps(count))

    *found, last = list(script.but(script.reds("A")))
    script.set_up(TUTOR)
    script.skip(script.hide("A", crown="A"), *flips(found))
    story = _("A red is under the queen again, and only one green is still face down.")
    script.step(
        _("The red that is never turned"),
        f"{story} {then_flip(last)}",
        f"flip {last}",
        ask=question(
            _("Once every green is up, what does the queen do?"),
            script.gain("A", f"flip {last}"),
            (0, _("She stays"), _("Her tile is never turned, so nothing moves her.")),
            (-1, away(1), _("She takes that step only if a red is turned over.")),
            *[(-far, away(far), _("That needs a red to be turned in another row."))] * (far > 1),
        ),
        teaches=script.in_force(book.QUEEN_STAYS),
    )


def quiz(script: DuellScript, far: int) -> None:
    last, movers = script.last, len(script.rows) - 1
    queen, total = script.but(last)[:2][-1], movers - 1 + far
    script.set_up(TUTOR)
    script.skip(script.hide(last, crown=queen))
    script.quiz(
        _("{queen} is the queen. Your very first flip, {row}, is about to be red.").format(
            queen=queen, row=last
        ),
        question(
            _("How many steps does the tutor gain in all?"),
            -sum(script.gain(row, f"flip {last}") for row in script.rows),
            (movers, steps(movers), _("That counts 1 for the queen, but she runs further."))
            if far > 1
            else (total - 1, steps(total - 1), _("The queen is face down, so she runs too.")),
            (
                total,
                steps(total),
                _("{far} for the queen, and 1 for any other row still face down.").format(far=far),
            ),
            (
                total + 1,
                steps(total + 1),
                _("The queen takes {steps} in all, and the row you flip stays.").format(
                    steps=steps(far)
                ),
            ),
        ),
        f"flip {last}",
    )
    queen = script.rows[:3][-1]
    script.set_up(TUTOR, **{queen: script.near})
    script.skip(script.hide("A", green=queen, crown=queen))
    script.quiz(
        _("The queen is one step from your star, and her tile is green."),
        question(
            _("She runs {steps} on green. What happens when you flip {row}?").format(
                steps=steps(far), row=queen
            ),
            script.gain(queen, f"flip {queen}"),
            (0, _("She cannot move"), _("A green always moves her. No exact count is needed.")),
            (1, _("She stops on the star"), _("Nobody ever runs past the final square.")),
            (2, _("She runs off the board"), _("No cockroach ever leaves the board.")),
        ),
        f"flip {queen}",
    )
    _best_queen(script, far)


def _best_queen(script: DuellScript, far: int) -> None:
    # A queen of one step differs from the others only on her own red.
    near = script.last if far > 1 else "A"
    script.set_up(LEARNER, **{"B": -1} | {near: script.rules.reach - far})
    whys = dict.fromkeys(
        ("A", "B", script.last),
        _("Then {row} would take only 1 step, and that is not enough.")
        if far > 1
        else _("Then A would stay, as any other cockroach does on its own red."),
    )
    whys[near] = (
        _("Left face down, she runs the {steps} that you need.")
        if far > 1
        else _("Only a queen takes a step on her own red.")
    )
    story = ngettext(
        "You are the deceiver, and {row} is {count} step from your star. The tutor will start "
        "with A, so you will hide a red there.",
        "You are the deceiver, and {row} is {count} steps from your star. The tutor will start "
        "with A, so you will hide a red there.",
        far,
    )
    winning = (row for row in script.rows if script.winners(script.hide("A", crown=row), "flip A"))
    script.quiz(
        story.format(row=near, count=far),
        question(
            _("Which queen wins you the game?"),
            "".join(winning),
            *((row, row, why.format(row=near, steps=steps(far))) for row, why in whys.items()),
        ),
        script.hide("A", crown=near),
        "flip A",
    )
