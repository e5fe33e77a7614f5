import json
from pathlib import Path

import ipywidgets as w
import pytest

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz._draw.svg import to_svg
from tests.widgets.user import (
    buttons,
    click,
    field,
    frame,
    picture,
    press,
    reads,
    type_key,
    visible,
)

HASTY = loop.bots.Hasty()
QUIET = loop.Duel(board=loop.Board(points_die=(2,), cockroach_die=("roach", *[0] * 19)))


def started(clock, players, rules=QUIET):
    screen = kv.play(rules, players, seed=1)
    press(screen, "Start")
    clock.wait(3.1)
    return screen


def prompts(screen):
    return next(each.value for each in visible(screen, w.HTML) if "kv-prompt" in each.value)


def verbs(screen):
    return [str(move).split()[0] for move in screen.match.moves]


def test_the_clock_waits_for_start_and_counts_down(clock):
    screen = kv.play(QUIET, [HASTY, HASTY])
    clock.wait(30)
    press(screen, "Start")
    clock.wait(1.5)
    assert picture(screen).pieces[-1].parts[-1].text == "2"
    assert screen.match.moves == ()


def test_each_person_has_their_own_keys(clock):
    screen = started(clock, ["Ada", "Ben"])
    for key in "jadkl":
        type_key(screen, key)
    assert screen.match.log()[0::2] == ["roll 2", "move start Y2"]
    assert verbs(screen)[1] == "hunt"
    clock.wait(1)
    press(screen, "Ben: Roll (J)")
    type_key(screen, "1")
    click(screen, "hunt")
    assert verbs(screen)[3:] == ["roll", "move", "hunt"]


def test_a_late_click_is_dropped_gently(clock):
    always = loop.Duel(board=loop.Board(cockroach_die=("roach",)))
    screen = started(clock, [HASTY, "Ben"], always)
    type_key(screen, "j")
    while not screen.match.state.stopped:
        clock.wait(0.05)
    assert "Stop!" in to_svg(frame(screen))
    type_key(screen, "1")
    assert "move" not in verbs(screen)
    assert "No harm done" in reads(screen)
    clock.wait(2)
    assert "No harm done" not in reads(screen)


def test_pause_slow_motion_and_pace(clock):
    def rolls_in(seconds):
        before = len(verbs(screen))
        clock.wait(seconds)
        return len(verbs(screen)) - before

    screen = started(clock, [HASTY, "Ben"])
    field(screen, "Bots").value = 2
    clock.wait(2)
    assert rolls_in(5) == pytest.approx(10, abs=1)
    press(screen, "Slow motion")
    assert rolls_in(5) == pytest.approx(4, abs=1)
    type_key(screen, "p")
    assert (rolls_in(60), clock.due) == (0, [])


def test_a_busy_kernel_does_not_hand_the_bots_a_head_start(clock):
    screen = started(clock, [HASTY, "Ben"])
    clock.time += 60
    type_key(screen, "j")
    assert verbs(screen) == ["hunt", "roll"]


def test_step_by_step_has_no_clock(clock):
    screen = kv.play(loop.Action(), ["Ada", HASTY, HASTY], seed=1)
    press(screen, "Step by step")
    for done in range(40):
        clock.wait(3)
        assert len(screen.match.moves) == done
        type_key(screen, "n" if "Next step (N)" in buttons(screen) else "a")
    assert {"roll", "move", "hunt"} <= set(verbs(screen))


def test_a_whole_game_is_saved_with_its_times_and_replays_at_true_speed(clock):
    short = loop.Board(points_die=(4,), pink=loop.Path(2, 2), yellow=loop.Path(2, 2))
    screen = started(clock, [HASTY] * 3, loop.Action(3, short))
    clock.wait(200)
    press(screen, "File", "Save")
    times = json.loads(Path("game.json").read_text())["times"]
    review = kv.review(kv.Match.load("game.json"))
    press(review, "Replay")
    clock.wait((times[20] + times[21]) / 2)
    assert field(review, "Move").value == 21
    clock.wait(times[-1])
    played = kv.review(screen.match)
    clock.wait(1)
    field(played, "Move").value = len(screen.match.moves)
    assert field(review, "Move").value == len(screen.match.moves)
    assert (picture(review), reads(review)) == (picture(played), reads(played))
    assert kv.Match.load("game.json").state == screen.match.state
    assert screen.match.winners


def test_undo_pauses_and_a_loaded_game_goes_on(clock):
    screen = started(clock, [HASTY, "Ben"])
    type_key(screen, "j")
    type_key(screen, "l")
    clock.wait(3)
    press(screen, "Undo", "File", "Save", "New game", "Load", "Resume")
    assert verbs(screen) == ["roll"]
    clock.wait(6)
    times = [entry.time for entry in screen.match.entries]
    assert len(times) > 1
    assert times == sorted(times)


def test_the_toss_is_asked_for_only_once_it_would_count(clock):
    screen = started(clock, ["Ada", "Ben"], loop.Duel(board=loop.Board(cockroach_die=("roach",))))
    for _ in range(4):
        clock.wait(1)
        type_key(screen, "a")
    assert ">Stop!<" in prompts(screen)
    clock.wait(1.3)
    assert "Ada: toss the coin" in prompts(screen)
    type_key(screen, "a")
    assert verbs(screen)[-1] == "coin"


def test_a_score_cannot_run_into_a_numbered_name():
    screen = kv.play(loop.Action(), ["Ada", HASTY, HASTY])
    assert "Scores: 0 for Ada, 0 for Hasty 2, 0 for Hasty 3." in reads(screen)
