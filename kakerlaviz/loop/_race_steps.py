"""The lesson steps that all three rule sets share: the yard, moving and being caught."""

from __future__ import annotations

from kakerlaviz._core.lesson import question
from kakerlaviz._core.phrases import count
from kakerlaviz.loop import _rulebook as book
from kakerlaviz.loop._board import OUR_BOARD
from kakerlaviz.loop._model import Advance, Intro
from kakerlaviz.loop._staging import CannotStage, Run, Stage
from kakerlaviz.loop._track import COLOURS, GOAL, LOOP, PINK, START, YELLOW
from kakerlaviz.loop._words import place, places


def _at(space: str) -> str:
    return f"{'In' if space == GOAL else 'On'} {place(space)}"


def _about_to_roll(run: Run) -> str:
    return f"Your beetle on {place(run.spaces[0])} is about to get {count(run.roll.total, 'step')}."


def set_up(stage: Stage) -> None:
    stage.set()
    whose = "The yard's size and the dice are those of your own board."
    if stage.rules.board == OUR_BOARD:
        whose = (
            "The yard's size and the faces of the dice are our assumptions: your box may differ."
        )
    stage.step(
        "Setting up",
        f"All beetles wait at the start. A pink and a yellow path lead to the goal, and cross at "
        f"the loop. {whose}",
        teaches=[book.YARD, book.DICE],
    )


def leave_the_start(stage: Stage) -> None:
    roll = stage.run(beyond=0).roll
    stage.set()
    move = stage.options(roll, start=START)[-1]
    stage.step(
        "Pink or yellow",
        "A beetle leaves the start on whichever path you like. "
        f"Roll, and this time send one to {place(move.end)}.",
        roll,
        move,
        teaches=[book.PATHS],
    )


def count_occupied_spaces(stage: Stage) -> None:
    run = stage.run(beyond=1, least=2)
    here, blocker, *_, beyond = run.spaces
    landing = run.spaces[-2]
    stage.set([here], [blocker])
    move = stage.along(run)
    stage.step(
        "One beetle, the whole roll",
        f"A roll is never split. {_about_to_roll(run)} Another stands on {place(blocker)}. "
        "Predict, then roll and move.",
        run.roll,
        move,
        ask=question(
            "Keeping to pink, where will it come to rest?",
            move.end,
            (here, "It is stuck behind", "Beetles hop over each other. Nothing blocks a path."),
            (landing, _at(landing), "An occupied space counts as a step like any other."),
            (beyond, _at(beyond), "That would skip the occupied space, but it counts as a step."),
        ),
        teaches=[book.WHOLE_ROLL],
    )


def one_further(stage: Stage) -> None:
    run = stage.run(beyond=1)
    here, (landing, beyond) = run.spaces[0], run.spaces[-2:]
    stage.set([here], [landing])
    move = stage.along(run)
    stage.step(
        "An occupied space",
        f"{_about_to_roll(run)} That would take it to {place(landing)}, which is occupied. "
        "Predict, then roll and move.",
        run.roll,
        move,
        ask=question(
            "Keeping to pink, where will it come to rest?",
            move.end,
            (landing, f"{_at(landing)} too", "Beetles never share a space, or knock others off."),
            (here, "It cannot move", "An occupied space is a gift, not a wall."),
            (beyond, _at(beyond), "It goes one further, for free."),
        ),
        teaches=[book.ONE_FURTHER],
    )


def chain(stage: Stage) -> None:
    run = stage.run(beyond=2, loop_at=1)
    here, (landing, second, free) = run.spaces[0], run.spaces[-3:]
    stage.set([here, second], [landing])
    move = stage.along(run)
    stage.step(
        "A chain of beetles",
        f"{_about_to_roll(run)} {_at(landing)} stands a beetle, and "
        f"on {place(second)} one of your own. Predict, then roll and move.",
        run.roll,
        move,
        ask=question(
            "Keeping to pink, where will it come to rest?",
            move.end,
            (free, _at(free), "It keeps going until a space is free, even through the loop."),
            (second, _at(second), "Your own beetles fill a space just as the others do."),
            (here, "It cannot move", "However long the chain is, it goes on to the end of it."),
        ),
        teaches=[book.KEEP_GOING],
    )


def fork(stage: Stage) -> None:
    track = stage.rules.board._track
    passing = [run for run in stage.runs(beyond=1) if LOOP in run.spaces[:-2]]
    for run in sorted(passing, key=lambda run: run.spaces[0] == LOOP):
        stage.set(run.spaces[:1])
        moves = stage.options(run.roll, start=run.spaces[0])
        if sorted(track.colour.get(move.end, GOAL) for move in moves) == [PINK, YELLOW]:
            break
    else:
        raise CannotStage
    pink, yellow = (move.end for move in moves)
    stage.step(
        "The loop",
        f"The loop is one space and one step, and beetles only go forward. {_about_to_roll(run)} "
        f"Predict, then move it to {yellow}.",
        run.roll,
        moves[-1],
        ask=question(
            "It came along pink. Where may it go?",
            {move.end for move in moves},
            ({pink}, f"Only to {pink}", "At the loop you choose again. It need not stay on pink."),
            ({yellow}, f"Only to {yellow}", "Changing path is allowed, but never forced."),
            ({pink, yellow}, "To either", "Passing or leaving the loop, you choose the path."),
        ),
        teaches=[book.FORK, book.FORWARD],
    )


def reach_the_goal(stage: Stage) -> None:
    roll = next((roll for roll in stage.rolls() if roll.total > 1), None)
    if roll is None:
        raise CannotStage
    last = stage.last_space()
    stage.set([last])
    (move,) = stage.options(roll, start=last)
    stage.step(
        "Into the goal",
        f"Every roll must be used: you may not pass. Your beetle on {last} needs just 1 step, and "
        f"is about to get {roll.total}. Predict, then roll and move.",
        roll,
        move,
        ask=question(
            "What can that beetle do?",
            move.end,
            (last, "Wait for a 1", "There is no waiting: the goal needs no exact roll."),
            (GOAL, "Go into the goal", "The steps left over are simply dropped."),
            (None, "Bounce back", "Beetles only ever go forward."),
        ),
        teaches=[book.USE_THE_ROLL],
    )


def _toss_cue(stage: Stage) -> str:
    return "Predict, then toss." if isinstance(stage.rules, Intro) else "Predict, then watch."


def safe_on_blue(stage: Stage) -> None:
    track = stage.rules.board._track
    if not track.blue:
        raise CannotStage
    blue = track.in_order(track.blue)[0]
    colour = track.colour[blue]
    stage.set([blue, GOAL], sorted({stage.on(colour)} - track.blue), face_up=stage.rules._tiles)
    stage.step(
        "Safe on blue",
        f"The cockroach is here, and the coin will show {colour}. You have a beetle on {blue}, a "
        f"blue space of that path, and one in the goal. {_toss_cue(stage)}",
        f"coin {colour}",
        ask=question(
            "Which of those two will be caught?",
            stage.caught(f"coin {colour}") & {blue, GOAL},
            ({blue}, f"The one on {blue}", "Blue spaces are hiding places, on either path."),
            ({blue, GOAL}, "Both", "The goal is out of reach, and blue spaces are hiding places."),
            (set(), "Neither", "Blue spaces and the goal are always safe."),
        ),
        teaches=[book.SAFE],
    )


def caught_on_the_loop(stage: Stage) -> None:
    stage.set([LOOP], face_up=stage.rules._tiles)
    stage.step(
        "Caught on the loop",
        "The cockroach is here again, and this time your beetle is on the loop, where the paths "
        f"cross. {_toss_cue(stage)}",
        f"coin {YELLOW}",
        ask=question(
            "Which side of the coin catches it?",
            tuple(colour for colour in COLOURS if stage.caught(f"coin {colour}")),
            ((), "Neither", "The loop is no hiding place: both paths run through it."),
            (COLOURS, "Both", "The loop is on both paths, so it is the worst place to wait."),
            ((PINK,), "The colour it came by", "It does not matter how it got there."),
        ),
        teaches=[book.COIN],
    )


def quiz_on_moving(stage: Stage) -> None:
    run = stage.run(beyond=2, least=2, loop_at=0)
    here, passed, (landing, beyond, further) = *run.spaces[:2], run.spaces[-3:]
    stage.set([here], [passed, landing])
    move = stage.along(run)
    stage.quiz(
        f"{_about_to_roll(run)} There are beetles on {places([passed, landing])}.",
        question(
            "Keeping to pink, where will it come to rest?",
            move.end,
            (landing, _at(landing), "That space is taken, and beetles never share."),
            (beyond, _at(beyond), "The beetle on the way counts as a step. Then it goes one on."),
            (further, _at(further), "Only landing on a beetle gives a free step, not passing one."),
        ),
        run.roll,
        move,
    )


def quiz_on_the_coin(stage: Stage) -> None:
    colour, other = stage.risky_colours(1)
    (exposed,), elsewhere = stage.exposed(colour, 1), stage.on(other)
    stage.set([exposed, LOOP, elsewhere], face_up=stage.rules._tiles)
    stage.quiz(
        f"You have beetles on {places([exposed, LOOP, elsewhere])}. The coin will show {colour}.",
        question(
            "How many of them will be caught?",
            len(stage.caught(f"coin {colour}")),
            (1, "One", "The loop is caught too, whatever the coin shows."),
            (2, "Two", f"The one on {colour}, and the one on the loop."),
            (
                3,
                "All three",
                f"The cockroach runs down one path only. {elsewhere} is on the other.",
            ),
        ),
        f"coin {colour}",
    )


def homecoming(stage: Stage) -> tuple[list[str], Advance]:
    """Beetles that are one move from finishing, and that move."""
    last = stage.last_space()
    return [last, *[GOAL] * (stage.rules._needed - 1)], Advance(last, GOAL)


MOVING = (leave_the_start, count_occupied_spaces, one_further, chain, fork, reach_the_goal)
