"""The queen's steps. `far` is how far the rules say that she runs; the engine must agree."""

from __future__ import annotations

from kakerlaviz._core.language import _, ngettext
from kakerlaviz.duell._lessons.script import LEARNER, DuellScript, then_flip
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.rulebook import steps
from kakerlaviz.duell._view.text import where_red


def teach(script: DuellScript, far: int) -> None:
    red = script.rows[:3][-1]
    script.set_up(LEARNER)
    story = _(
        "The deceiver must now also crown a queen each turn, in plain sight. Any cockroach will "
        "do, even the last queen. Click cockroach B to crown her."
    )
    story += " " + script.hide_there(red)
    script.step(_("The crown"), story, book.CROWN, book.CROWN_IN_SIGHT)
    script.play(script.hide(red, crown="B"))
    script.conclude(
        _("The tutor sees the crown, but not the tiles. Next, you guess against a queen.")
    )
    _on_green(script, red, far)
    _face_down(script, red, far)
    _on_red(script, far)


def _on_green(script: DuellScript, red: str, far: int) -> None:
    script.guess(script.hide(red, green="A", crown="A"))
    story = _("The tutor has crowned A. Flip A, and see how far a queen runs.")
    if far == 2:
        story = _("The tutor has crowned A. A queen runs twice as far as the others. Flip A.")
    script.step(_("Queen on green"), story, book.QUEEN_GREEN)
    script.play("flip A")
    if script.greens == 1:  # her green has ended the turn
        return

    story = " ".join([_("The queen's green is up."), where_red(script.state.red), then_flip(red)])
    script.step(_("A queen who is safe"), story, book.TWO_IN_ALL)
    script.play(f"flip {red}")
    answer = script.ask(_("What will the queen do?"), script.gains().get("A", 0))
    far_back, one_back = (_("{steps} back").format(steps=steps(count)) for count in (far, 1))
    if far > 1:
        answer(-far, far_back, _("A red pulls only the rows that are still face down."))
    answer(-1, one_back, _("Her tile is already turned, so the red cannot reach her."))
    answer(0, _("She stays"), _("Steps won with a green are kept, even a queen's."))


def _face_down(script: DuellScript, red: str, far: int) -> None:
    script.guess(script.hide(red, green="A", crown="A"))
    story = _("The same tiles again. This time you find a red before you turn the queen's tile.")
    story += " " + then_flip(red)
    script.step(_("Queen left face down"), story, book.QUEEN_FACE_DOWN, book.TWO_IN_ALL)
    script.play(f"flip {red}")
    answer = script.ask(_("How far will the queen run toward the tutor?"), -script.gains()["A"])
    if far > 1:
        answer(1, steps(1), _("That is what the others do. A queen runs further."))
    else:
        answer(0, _("She stays"), _("Her tile is still face down, so the red pulls her too."))
    answer(far, steps(far), _("As far as she runs on green, and no more."))
    why = _("Her run replaces the usual step of a face-down row. It is not added to it.")
    answer(far + 1, steps(far + 1), why)


def _on_red(script: DuellScript, far: int) -> None:
    up = "B" if script.greens > 1 else ""
    script.guess(script.hide("A", green=up, crown="A"), up)
    story = _(
        "The tutor has put a red under the queen. Unlike the others, a queen on red takes 1 step "
        "toward the deceiver."
    )
    if up:
        story += " " + _("B was green.")
    story += " " + then_flip("A")
    script.step(_("Queen on red"), story, book.QUEEN_RED, book.AFTER_QUEEN_RED)
    script.play("flip A")
    these = script.ask_who_moved(_("Which cockroaches will run toward the tutor?"))
    these("A", _("The rows still face down move too, as after any red."))
    these(script.but("A" + up), _("That is the basic game. The queen moves on her own red."))
    these(script.but(up), _("The queen, and each row that is still face down."))
    if up:
        these(script.rows, _("B's green is already up, so B keeps its step."))

    *found, last = list(script.but(script.reds("A")))
    script.guess(script.hide("A", crown="A"), found)
    story = _("A red is under the queen again, and only one green is still face down.")
    script.step(_("The red that is never turned"), f"{story} {then_flip(last)}", book.QUEEN_STAYS)
    script.play(f"flip {last}")
    question = _("Once every green is up, what does the queen do?")
    answer = script.ask(question, script.gains().get("A", 0))
    one_away, far_away = (_("{steps} to the tutor").format(steps=steps(n)) for n in (1, far))
    answer(0, _("She stays"), _("Her tile is never turned, so nothing moves her."))
    answer(-1, one_away, _("She takes that step only if a red is turned over."))
    if far > 1:
        answer(-far, far_away, _("That needs a red to be turned in another row."))


def quiz(script: DuellScript, far: int) -> None:
    last, movers = script.last, len(script.rows) - 1
    queen, total = script.but(last)[:2][-1], movers - 1 + far
    script.guess(script.hide(last, crown=queen))
    story = _("{queen} is the queen. Your very first flip, {row}, is about to be red.")
    script.quiz(story.format(queen=queen, row=last))
    script.play(f"flip {last}")
    lost = -sum(script.gains().values())
    answer = script.ask(_("How many steps does the tutor gain in all?"), lost)
    if far > 1:
        answer(movers, steps(movers), _("That counts 1 for the queen, but she runs further."))
    else:
        answer(total - 1, steps(total - 1), _("The queen is face down, so she runs too."))
    why = _("{far} for the queen, and 1 for any other row still face down.")
    answer(total, steps(total), why.format(far=far))
    why = _("The queen takes {steps} in all, and the row you flip stays.")
    answer(total + 1, steps(total + 1), why.format(steps=steps(far)))

    queen = script.rows[:3][-1]
    script.guess(script.hide("A", green=queen, crown=queen), "", **{queen: script.near})
    script.quiz(_("The queen is one step from your star, and her tile is green."))
    script.play(f"flip {queen}")
    question = _("She runs {steps} on green. What happens when you flip {row}?")
    answer = script.ask(question.format(steps=steps(far), row=queen), script.gains()[queen])
    answer(0, _("She cannot move"), _("A green always moves her. No exact count is needed."))
    answer(1, _("She stops on the star"), _("Nobody ever runs past the final square."))
    answer(2, _("She runs off the board"), _("No cockroach ever leaves the board."))
    _best_queen(script, far)


def _best_queen(script: DuellScript, far: int) -> None:
    near, right = script.last, _("Left face down, she runs the {steps} that you need.")
    wrong = _("Then {row} would take only 1 step, and that is not enough.")
    if far == 1:  # she then differs from the others only on her own red
        near, right = "A", _("Only a queen takes a step on her own red.")
        wrong = _("Then A would stay, as any other cockroach does on its own red.")
    script.set_up(LEARNER, **{"B": -1} | {near: script.rules.reach - far})
    winning = [row for row in script.rows if script.wins(script.hide("A", crown=row), "flip A")]
    story = ngettext(
        "You are the deceiver, and {row} is {count} step from your star. The tutor will start "
        "with A, so you will hide a red there.",
        "You are the deceiver, and {row} is {count} steps from your star. The tutor will start "
        "with A, so you will hide a red there.",
        far,
    )
    script.quiz(story.format(row=near, count=far))
    script.play(script.hide("A", crown=near), "flip A")
    answer = script.ask(_("Which queen wins you the game?"), winning)
    for row in sorted({"A", "B", script.last}):
        answer([row], row, (right if row == near else wrong).format(row=near, steps=steps(far)))
