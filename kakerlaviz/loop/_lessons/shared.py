"""The lesson steps that all three rule sets share: the yard, moving and being caught."""

from __future__ import annotations

from collections.abc import Callable

from kakerlaviz._core.language import _, pgettext
from kakerlaviz.loop._lessons.script import CannotShow, LoopScript, Run
from kakerlaviz.loop._rules import rulebook as book
from kakerlaviz.loop._rules.board import OUR_BOARD
from kakerlaviz.loop._rules.model import Coin, Intro
from kakerlaviz.loop._rules.track import COLOURS, GOAL, LOOP, PINK, YELLOW
from kakerlaviz.loop._view.text import colour_name, place, places, steps, to_place


def _the_one_on(space: str) -> str:
    return _("The one on {space}").format(space=space)


def ask_who_is_caught(script: LoopScript, question: str, exposed: str, elsewhere: str) -> None:
    answer = script.ask(question, script.caught() & {exposed, elsewhere})
    answer({exposed}, _the_one_on(exposed), _("Beetles on the coin's colour are caught."))
    answer({elsewhere}, _the_one_on(elsewhere), _("The coin shows the path that loses."))
    answer({exposed, elsewhere}, _("Both"), _("The cockroach runs down one path only."))


def off_the_path(colour: str) -> str:
    why = _("The beetle on {colour} is not on the cockroach's path.")
    return why.format(colour=colour_name(colour))


def _run_story(story: str, run: Run, **words: str) -> str:
    about_to_roll = _("Your beetle on {place} is about to get {steps}.").format(
        place=place(run.spaces[0]), steps=steps(run.roll.total)
    )
    return story.format(about_to_roll=about_to_roll, **words)


def _ask_where_it_rests(script: LoopScript, run: Run) -> Callable[..., None]:
    """Play the run along pink. An answer is a space, a reason, and words if it has its own."""
    path = script.rules.board.track.paths[PINK]
    on_pink = [move for move in script.options(run.roll, run.spaces[0]) if move.end in path]
    move = min(on_pink, key=lambda move: path.index(move.end))
    script.play(run.roll, move)
    answer = script.ask(_("Keeping to pink, where will it come to rest?"), move.end)

    def rests_on(space: str, why: str, words: str = "") -> None:
        there = _("In the goal") if space == GOAL else _("On {place}").format(place=place(space))
        answer(space, words or there, why)

    return rests_on


def set_up(script: LoopScript) -> None:
    script.set()
    board = script.rules.board
    whose = _("The yard's size and the dice are those of your own board.")
    if board == OUR_BOARD:
        whose = _(
            "The yard's size and the faces of the dice are our assumptions: your box may differ."
        )
    story = _(
        "All beetles wait at the start. A pink and a yellow path lead to the goal, and cross "
        "at the loop."
    )
    script.step(_("Setting up"), f"{story} {whose}", book.yard(board), book.dice(board))


def leave_the_start(script: LoopScript) -> None:
    roll = script.run(beyond=0).roll
    script.set()
    move = script.options(roll)[-1]
    story = _(
        "A beetle leaves the start on whichever path you like. Roll, and this time send one "
        "{to_there}."
    )
    script.step(_("Pink or yellow"), story.format(to_there=to_place(move.end)), book.PATHS)
    script.play(roll, move)


def count_occupied_spaces(script: LoopScript) -> None:
    run = script.run(beyond=1, least=2)
    (here, blocker), (landing, beyond) = run.spaces[:2], run.spaces[-2:]
    script.set([here], [blocker])
    story = _(
        "A roll is never split. {about_to_roll} Another stands on {place}. Predict, then roll "
        "and move."
    )
    story = _run_story(story, run, place=place(blocker))
    script.step(_("One beetle, the whole roll"), story, book.WHOLE_ROLL)
    answer = _ask_where_it_rests(script, run)
    answer(here, _("Beetles hop over each other. Nothing blocks a path."), _("It is stuck behind"))
    answer(landing, _("An occupied space counts as a step like any other."))
    answer(beyond, _("That would skip the occupied space, but it counts as a step."))


def one_further(script: LoopScript) -> None:
    run = script.run(beyond=1)
    here, (landing, beyond) = run.spaces[0], run.spaces[-2:]
    script.set([here], [landing])
    story = _(
        "{about_to_roll} That would take it {to_there}, which is occupied. Predict, then roll "
        "and move."
    )
    story = _run_story(story, run, to_there=to_place(landing))
    script.step(_("An occupied space"), story, book.ONE_FURTHER)
    answer = _ask_where_it_rests(script, run)
    sharing = _("On {place} too").format(place=place(landing))
    answer(landing, _("Beetles never share a space, or knock others off."), sharing)
    answer(here, _("An occupied space is a gift, not a wall."), _("It cannot move"))
    answer(beyond, _("It goes one further, for free."))


def chain(script: LoopScript) -> None:
    run = script.run(beyond=2, loop_at=1)
    here, (landing, second, free) = run.spaces[0], run.spaces[-3:]
    script.set([here, second], [landing])
    story = _(
        "{about_to_roll} On {landing} stands a beetle, and on {second} one of your own. "
        "Predict, then roll and move."
    )
    story = _run_story(story, run, landing=place(landing), second=place(second))
    script.step(_("A chain of beetles"), story, book.KEEP_GOING)
    answer = _ask_where_it_rests(script, run)
    answer(free, _("It keeps going until a space is free, even through the loop."))
    answer(second, _("Your own beetles fill a space just as the others do."))
    answer(here, _("However long the chain is, it goes on to the end of it."), _("It cannot move"))


def fork(script: LoopScript) -> None:
    track = script.rules.board.track
    passing = [run for run in script.runs(beyond=1) if LOOP in run.spaces[:-2]]
    for run in sorted(passing, key=lambda run: run.spaces[0] == LOOP):
        script.set(run.spaces[:1])
        moves = script.options(run.roll, run.spaces[0])
        if sorted(track.colour.get(move.end, GOAL) for move in moves) == [PINK, YELLOW]:
            break
    else:
        raise CannotShow
    pink, yellow = (move.end for move in moves)
    story = _(
        "The loop is one space and one step, and beetles only go forward. {about_to_roll} "
        "Predict, then move it to {space}."
    )
    script.step(_("The loop"), _run_story(story, run, space=yellow), book.FORK, book.FORWARD)
    script.play(run.roll, moves[-1])
    answer = script.ask(_("It came along pink. Where may it go?"), {move.end for move in moves})
    only_pink, only_yellow = (_("Only to {space}").format(space=end) for end in (pink, yellow))
    answer({pink}, only_pink, _("At the loop you choose again. It need not stay on pink."))
    answer({yellow}, only_yellow, _("Changing path is allowed, but never forced."))
    answer({pink, yellow}, _("To either"), _("Passing or leaving the loop, you choose the path."))


def reach_the_goal(script: LoopScript) -> None:
    roll = next((roll for roll in script.rolls() if roll.total > 1), None)
    if roll is None:
        raise CannotShow
    last = script.last_space()
    script.set([last])
    (move,) = script.options(roll, last)
    story = _(
        "Every roll must be used: you may not pass. Your beetle on {last} needs just 1 step, "
        "and is about to get {steps}. Predict, then roll and move."
    )
    script.step(_("Into the goal"), story.format(last=last, steps=roll.total), book.USE_THE_ROLL)
    script.play(roll, move)
    answer = script.ask(_("What can that beetle do?"), move.end)
    answer(last, _("Wait for a 1"), _("There is no waiting: the goal needs no exact roll."))
    answer(GOAL, _("Go into the goal"), _("The steps left over are simply dropped."))
    answer(None, _("Bounce back"), _("Beetles only ever go forward."))


def _toss_cue(script: LoopScript) -> str:
    own_toss = isinstance(script.rules, Intro)
    return _("Predict, then toss.") if own_toss else _("Predict, then watch.")


def safe_on_blue(script: LoopScript) -> None:
    track = script.rules.board.track
    if not track.blue:
        raise CannotShow
    blue = track.in_order(track.blue)[0]
    colour = track.colour[blue]
    script.set([blue, GOAL], sorted({script.on(colour)} - track.blue), face_up=script.rules.tiles)
    story = _(
        "The cockroach is here, and the coin will show {colour}. You have a beetle on {blue}, "
        "a blue space of that path, and one in the goal. {predict}"
    ).format(colour=colour_name(colour), blue=blue, predict=_toss_cue(script))
    script.step(_("Safe on blue"), story, book.SAFE)
    script.play(Coin(colour))
    answer = script.ask(_("Which of those two will be caught?"), script.caught() & {blue, GOAL})
    answer({blue}, _the_one_on(blue), _("Blue spaces are hiding places, on either path."))
    why = _("The goal is out of reach, and blue spaces are hiding places.")
    answer({blue, GOAL}, _("Both"), why)
    answer(set(), _("Neither"), _("Blue spaces and the goal are always safe."))


def caught_on_the_loop(script: LoopScript) -> None:
    script.set([LOOP], face_up=script.rules.tiles)
    story = _(
        "The cockroach is here again, and this time your beetle is on the loop, where the "
        "paths cross. {predict}"
    )
    script.step(_("Caught on the loop"), story.format(predict=_toss_cue(script)), book.COIN)
    catching = tuple(colour for colour in COLOURS if script.caught(Coin(colour)))
    script.play(Coin(YELLOW))
    answer = script.ask(_("Which side of the coin catches it?"), catching)
    answer((), _("Neither"), _("The loop is no hiding place: both paths run through it."))
    answer(COLOURS, _("Both"), _("The loop is on both paths, so it is the worst place to wait."))
    answer((PINK,), _("The colour it came by"), _("It does not matter how it got there."))


def quiz_on_moving(script: LoopScript) -> None:
    run = script.run(beyond=2, least=2, loop_at=0)
    here, passed, (landing, beyond, further) = *run.spaces[:2], run.spaces[-3:]
    script.set([here], [passed, landing])
    story = _("{about_to_roll} There are beetles on {places}.")
    script.quiz(_run_story(story, run, places=places([passed, landing])))
    answer = _ask_where_it_rests(script, run)
    answer(landing, _("That space is taken, and beetles never share."))
    answer(beyond, _("The beetle on the way counts as a step. Then it goes one on."))
    answer(further, _("Only landing on a beetle gives a free step, not passing one."))


def quiz_on_the_coin(script: LoopScript) -> None:
    colour, exposed, elsewhere = script.one_on_each()
    script.set(beetles := [exposed, LOOP, elsewhere], face_up=script.rules.tiles)
    story = _("You have beetles on {places}. The coin will show {colour}.")
    script.quiz(story.format(places=places(beetles), colour=colour_name(colour)))
    script.play(Coin(colour))
    answer = script.ask(_("How many of them will be caught?"), len(script.caught()))
    answer(1, pgettext("beetles", "One"), _("The loop is caught too, whatever the coin shows."))
    why = _("The one on {colour}, and the one on the loop.")
    answer(2, _("Two"), why.format(colour=colour_name(colour)))
    why = _("The cockroach runs down one path only. {elsewhere} is on the other.")
    answer(3, _("All three"), why.format(elsewhere=elsewhere))


MOVING = (leave_the_start, count_occupied_spaces, one_further, chain, fork, reach_the_goal)
SAFETY = (safe_on_blue, caught_on_the_loop)
QUIZ = (quiz_on_moving, quiz_on_the_coin)
