"""The lesson steps that all three rule sets share: the yard, moving and being caught."""

from __future__ import annotations

from kakerlaviz._core.language import _, pgettext
from kakerlaviz._core.lesson import MultipleChoice, question
from kakerlaviz._core.protocol import Rule
from kakerlaviz.loop._lessons.script import CannotShow, LoopScript, Run
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.board import OUR_BOARD
from kakerlaviz.loop._rules.model import Advance, Intro, Roll
from kakerlaviz.loop._rules.track import COLOURS, GOAL, LOOP, PINK, START, YELLOW
from kakerlaviz.loop._view.text import colour_name, place, places, steps, to_place

Answer = tuple[object, str, str]


def _at(space: str) -> str:
    return _("In the goal") if space == GOAL else _("On {place}").format(place=place(space))


def _the_one_on(space: str) -> str:
    return _("The one on {space}").format(space=space)


def who_is_caught(exposed: str, elsewhere: str) -> list[Answer]:
    return [
        ({exposed}, _the_one_on(exposed), _("Beetles on the coin's colour are caught.")),
        ({elsewhere}, _the_one_on(elsewhere), _("The coin shows the path that loses.")),
        ({exposed, elsewhere}, _("Both"), _("The cockroach runs down one path only.")),
    ]


def _about_to_roll(run: Run) -> str:
    return _("Your beetle on {place} is about to get {steps}.").format(
        place=place(run.spaces[0]), steps=steps(run.roll.total)
    )


def _where_it_rests(move: Advance, *answers: Answer) -> MultipleChoice:
    return question(_("Keeping to pink, where will it come to rest?"), move.end, *answers)


def _predict_landing(
    script: LoopScript, run: Run, title: str, text: str, *answers: Answer, teaches: list[Rule]
) -> None:
    move = script.along(run)
    script.step(title, text, run.roll, move, ask=_where_it_rests(move, *answers), teaches=teaches)


def set_up(script: LoopScript) -> None:
    script.set()
    whose = _("The yard's size and the dice are those of your own board.")
    if script.rules.board == OUR_BOARD:
        whose = _(
            "The yard's size and the faces of the dice are our assumptions: your box may differ."
        )
    script.step(
        _("Setting up"),
        _(
            "All beetles wait at the start. A pink and a yellow path lead to the goal, and cross "
            "at the loop."
        )
        + " "
        + whose,
        teaches=[book.yard(script.rules.board), book.dice(script.rules.board)],
    )


def leave_the_start(script: LoopScript) -> None:
    roll = script.run(beyond=0).roll
    script.set()
    move = script.options(roll, start=START)[-1]
    script.step(
        _("Pink or yellow"),
        _(
            "A beetle leaves the start on whichever path you like. Roll, and this time send one "
            "{to_there}."
        ).format(to_there=to_place(move.end)),
        roll,
        move,
        teaches=[book.PATHS],
    )


def count_occupied_spaces(script: LoopScript) -> None:
    run = script.run(beyond=1, least=2)
    (here, blocker), (landing, beyond) = run.spaces[:2], run.spaces[-2:]
    script.set([here], [blocker])
    _predict_landing(
        script,
        run,
        _("One beetle, the whole roll"),
        _(
            "A roll is never split. {about_to_roll} Another stands on {place}. Predict, then roll "
            "and move."
        ).format(about_to_roll=_about_to_roll(run), place=place(blocker)),
        (here, _("It is stuck behind"), _("Beetles hop over each other. Nothing blocks a path.")),
        (landing, _at(landing), _("An occupied space counts as a step like any other.")),
        (beyond, _at(beyond), _("That would skip the occupied space, but it counts as a step.")),
        teaches=[book.WHOLE_ROLL],
    )


def one_further(script: LoopScript) -> None:
    run = script.run(beyond=1)
    here, (landing, beyond) = run.spaces[0], run.spaces[-2:]
    script.set([here], [landing])
    _predict_landing(
        script,
        run,
        _("An occupied space"),
        _(
            "{about_to_roll} That would take it {to_there}, which is occupied. Predict, then roll "
            "and move."
        ).format(about_to_roll=_about_to_roll(run), to_there=to_place(landing)),
        (
            landing,
            _("On {place} too").format(place=place(landing)),
            _("Beetles never share a space, or knock others off."),
        ),
        (here, _("It cannot move"), _("An occupied space is a gift, not a wall.")),
        (beyond, _at(beyond), _("It goes one further, for free.")),
        teaches=[book.ONE_FURTHER],
    )


def chain(script: LoopScript) -> None:
    run = script.run(beyond=2, loop_at=1)
    here, (landing, second, free) = run.spaces[0], run.spaces[-3:]
    script.set([here, second], [landing])
    _predict_landing(
        script,
        run,
        _("A chain of beetles"),
        _(
            "{about_to_roll} On {landing} stands a beetle, and on {second} one of your own. "
            "Predict, then roll and move."
        ).format(about_to_roll=_about_to_roll(run), landing=place(landing), second=place(second)),
        (free, _at(free), _("It keeps going until a space is free, even through the loop.")),
        (second, _at(second), _("Your own beetles fill a space just as the others do.")),
        (here, _("It cannot move"), _("However long the chain is, it goes on to the end of it.")),
        teaches=[book.KEEP_GOING],
    )


def fork(script: LoopScript) -> None:
    track = script.rules.board.track
    passing = [run for run in script.runs(beyond=1) if LOOP in run.spaces[:-2]]
    for run in sorted(passing, key=lambda run: run.spaces[0] == LOOP):
        script.set(run.spaces[:1])
        moves = script.options(run.roll, start=run.spaces[0])
        if sorted(track.colour.get(move.end, GOAL) for move in moves) == [PINK, YELLOW]:
            break
    else:
        raise CannotShow
    pink, yellow = (move.end for move in moves)
    script.step(
        _("The loop"),
        _(
            "The loop is one space and one step, and beetles only go forward. {about_to_roll} "
            "Predict, then move it to {space}."
        ).format(about_to_roll=_about_to_roll(run), space=yellow),
        run.roll,
        moves[-1],
        ask=question(
            _("It came along pink. Where may it go?"),
            {move.end for move in moves},
            (
                {pink},
                _("Only to {space}").format(space=pink),
                _("At the loop you choose again. It need not stay on pink."),
            ),
            (
                {yellow},
                _("Only to {space}").format(space=yellow),
                _("Changing path is allowed, but never forced."),
            ),
            (
                {pink, yellow},
                _("To either"),
                _("Passing or leaving the loop, you choose the path."),
            ),
        ),
        teaches=[book.FORK, book.FORWARD],
    )


def reach_the_goal(script: LoopScript) -> None:
    roll = next((roll for roll in script.rolls() if roll.total > 1), None)
    if roll is None:
        raise CannotShow
    last = script.last_space()
    script.set([last])
    (move,) = script.options(roll, start=last)
    script.step(
        _("Into the goal"),
        _(
            "Every roll must be used: you may not pass. Your beetle on {last} needs just 1 step, "
            "and is about to get {steps}. Predict, then roll and move."
        ).format(last=last, steps=roll.total),
        roll,
        move,
        ask=question(
            _("What can that beetle do?"),
            move.end,
            (last, _("Wait for a 1"), _("There is no waiting: the goal needs no exact roll.")),
            (GOAL, _("Go into the goal"), _("The steps left over are simply dropped.")),
            (None, _("Bounce back"), _("Beetles only ever go forward.")),
        ),
        teaches=[book.USE_THE_ROLL],
    )


def _toss_cue(script: LoopScript) -> str:
    return (
        _("Predict, then toss.") if isinstance(script.rules, Intro) else _("Predict, then watch.")
    )


def safe_on_blue(script: LoopScript) -> None:
    track = script.rules.board.track
    if not track.blue:
        raise CannotShow
    blue = track.in_order(track.blue)[0]
    colour = track.colour[blue]
    script.set([blue, GOAL], sorted({script.on(colour)} - track.blue), face_up=script.rules.tiles)
    script.step(
        _("Safe on blue"),
        _(
            "The cockroach is here, and the coin will show {colour}. You have a beetle on {blue}, "
            "a blue space of that path, and one in the goal. {predict}"
        ).format(colour=colour_name(colour), blue=blue, predict=_toss_cue(script)),
        f"coin {colour}",
        ask=question(
            _("Which of those two will be caught?"),
            script.caught(f"coin {colour}") & {blue, GOAL},
            ({blue}, _the_one_on(blue), _("Blue spaces are hiding places, on either path.")),
            (
                {blue, GOAL},
                _("Both"),
                _("The goal is out of reach, and blue spaces are hiding places."),
            ),
            (set(), _("Neither"), _("Blue spaces and the goal are always safe.")),
        ),
        teaches=[book.SAFE],
    )


def caught_on_the_loop(script: LoopScript) -> None:
    script.set([LOOP], face_up=script.rules.tiles)
    script.step(
        _("Caught on the loop"),
        _(
            "The cockroach is here again, and this time your beetle is on the loop, where the "
            "paths cross. {predict}"
        ).format(predict=_toss_cue(script)),
        f"coin {YELLOW}",
        ask=question(
            _("Which side of the coin catches it?"),
            tuple(colour for colour in COLOURS if script.caught(f"coin {colour}")),
            ((), _("Neither"), _("The loop is no hiding place: both paths run through it.")),
            (COLOURS, _("Both"), _("The loop is on both paths, so it is the worst place to wait.")),
            ((PINK,), _("The colour it came by"), _("It does not matter how it got there.")),
        ),
        teaches=[book.COIN],
    )


def quiz_on_moving(script: LoopScript) -> None:
    run = script.run(beyond=2, least=2, loop_at=0)
    here, passed, (landing, beyond, further) = *run.spaces[:2], run.spaces[-3:]
    script.set([here], [passed, landing])
    move = script.along(run)
    script.quiz(
        _("{about_to_roll} There are beetles on {places}.").format(
            about_to_roll=_about_to_roll(run), places=places([passed, landing])
        ),
        _where_it_rests(
            move,
            (landing, _at(landing), _("That space is taken, and beetles never share.")),
            (
                beyond,
                _at(beyond),
                _("The beetle on the way counts as a step. Then it goes one on."),
            ),
            (
                further,
                _at(further),
                _("Only landing on a beetle gives a free step, not passing one."),
            ),
        ),
        run.roll,
        move,
    )


def quiz_on_the_coin(script: LoopScript) -> None:
    colour, other = script.risky_colours(1)
    (exposed,), elsewhere = script.exposed(colour, 1), script.on(other)
    script.set([exposed, LOOP, elsewhere], face_up=script.rules.tiles)
    script.quiz(
        _("You have beetles on {places}. The coin will show {colour}.").format(
            places=places([exposed, LOOP, elsewhere]), colour=colour_name(colour)
        ),
        question(
            _("How many of them will be caught?"),
            len(script.caught(f"coin {colour}")),
            (1, pgettext("beetles", "One"), _("The loop is caught too, whatever the coin shows.")),
            (
                2,
                _("Two"),
                _("The one on {colour}, and the one on the loop.").format(
                    colour=colour_name(colour)
                ),
            ),
            (
                3,
                _("All three"),
                _("The cockroach runs down one path only. {elsewhere} is on the other.").format(
                    elsewhere=elsewhere
                ),
            ),
        ),
        f"coin {colour}",
    )


def homecoming(script: LoopScript) -> tuple[list[str], tuple[Roll, Advance]]:
    """Beetles that are one move from finishing, and a plain roll and the move that do it."""
    last = script.last_space()
    return [last, *[GOAL] * (script.rules.beetles_to_win - 1)], (
        script.rolls()[0],
        Advance(last, GOAL),
    )


MOVING = (leave_the_start, count_occupied_spaces, one_further, chain, fork, reach_the_goal)
