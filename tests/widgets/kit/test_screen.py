import sys
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._draw.scene import Group
from kakerlaviz._play import catalog
from kakerlaviz._widgets.kit import timer
from tests.widgets.user import (
    boards,
    buttons,
    cell_output,
    field,
    frame,
    movers,
    picture,
    press,
    reads,
)

BOTS = [duell.bots.Random(), duell.bots.Random()]


def test_an_error_in_a_callback_shows_in_the_widget(clock, faults):
    class Broken(duell.bots.Random):
        def chances(self, view, past=()):
            raise RuntimeError("out of <ideas>")

    screen = kv.play(duell.Basic(), [Broken(), "Ada"])
    clock.wait(1)
    assert "Something went wrong. RuntimeError: out of <ideas>" in reads(screen)
    faults.clear()


def test_a_bad_number_never_reaches_the_canvas(wire):
    (board,) = boards(kv.play(duell.Basic()))
    good = board.still()
    wire()
    with pytest.raises(ValueError, match="float"):
        board.show(lambda _: good._replace(pieces=(Group((), float("nan")),)))
    assert wire() == ""
    board.show(lambda _: good._replace(pieces=()))
    assert wire().count("uint8") == 1


def test_closing_stops_the_clock(clock):
    screen = kv.play(duell.Basic(8), BOTS)
    clock.wait(3)
    screen.close()
    assert not clock.awaited
    before = screen.match.moves, movers(screen)
    clock.wait(10)
    assert (screen.match.moves, movers(screen), clock.due) == (*before, [])


def test_without_an_event_loop_a_move_shows_its_last_frame(monkeypatch):
    monkeypatch.setattr(timer, "schedule", lambda *_: False)
    screen = kv.play(duell.Basic())
    press(screen, "Hide red in A")
    assert frame(screen) == picture(screen)


@pytest.mark.parametrize("kind", catalog.rule_sets().values())
@pytest.mark.parametrize(
    "opener", [kv.learn, kv.play, kv.explore, lambda rules: kv.review(kv.Match(rules))]
)
def test_every_screen_carries_a_picture_of_its_board(opener, kind, clock):
    screen = opener(kind())
    clock.wait(1)
    bundle = cell_output(screen)
    image = Image.open(BytesIO(b64decode(bundle["image/png"])))
    assert image.width == 760
    assert len(image.getcolors()) > 50
    assert "application/vnd.jupyter.widget-view+json" in bundle


def test_where_no_png_can_be_made_a_screen_carries_an_svg(monkeypatch):
    assert "image/svg+xml" not in cell_output(kv.play(duell.Basic()))
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    assert ">Random</text>" in cell_output(kv.play(duell.Basic()))["image/svg+xml"]


@pytest.mark.parametrize("opener", [kv.learn, kv.play, kv.explore])
def test_a_screen_needs_a_rule_set(opener):
    with pytest.raises(ValueError, match="rule set"):
        opener(["duell"])


def test_an_exercise_gives_hints_one_by_one_and_checks():
    screen = kv.exercise("second-flip")
    press(screen, "Hint")
    assert "still face down?" in reads(screen)
    assert "each is as likely" not in reads(screen)
    field(screen, "Your answer").value = "33.3%"
    press(screen, "Hint")
    assert "each is as likely" in reads(screen)
    press(screen, "Check")
    assert "Right. One red among three" in reads(screen)
    assert "each is as likely" not in reads(screen)  # the solution replaces the hints


def test_a_bet_is_placed_once():
    screen = kv.exercise("bet-raised-stakes")
    assert "1/3" not in reads(screen)
    press(screen, "Still half")
    assert "Surprise! The matcher shows heads exactly 1/3" in reads(screen)
    assert buttons(screen) == []
