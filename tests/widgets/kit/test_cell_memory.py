"""What a cell stores comes back when it runs again. tests/browser has Jupyter's side of this."""

import itertools
import json
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop, theory
from kakerlaviz._widgets.kit import screen as screen_module
from tests.widgets.user import buttons, field, page_says, picture, press, reads

RUNS = itertools.count()


class Cell:
    """Stands in for Jupyter, which sends a cell's metadata along, and for our extension."""

    def __init__(self, clock):
        self.clock, self.stored, self.screens = clock, {"version": 1, "screens": {}}, []

    def get_parent(self):
        return {"header": self.header, "metadata": {"cellId": "c", "kakerlaviz": self.stored}}

    def save(self):
        self.clock.wait(0.3)
        for kept in filter(None, (screen.page.kept for screen in self.screens)):
            self.stored["screens"][kept["key"]] = kept["text"]
        return self.stored["screens"]

    def run(self, *calls):
        self.save()
        self.header = {"msg_id": next(RUNS)}
        self.screens = [call() for call in calls]
        return self.screens if len(calls) > 1 else self.screens[0]


@pytest.fixture
def cell(monkeypatch, clock):
    cell = Cell(clock)
    shell = SimpleNamespace(kernel=cell, events=Mock())
    monkeypatch.setattr(screen_module, "get_ipython", lambda: shell)
    return cell


def lesson():
    return kv.learn(duell.Basic())


def game(seed=None):
    return kv.play(duell.Basic(), ["Ada", "Ben"], seed=seed)


# Each call, and presses that change its screen. tests/saved/ holds what they stored in version 1.
VISITS = [
    (lesson, ["Next"] * 3),
    (game, ["Hide red in B", "Hand over", "Flip A", "Flip B"]),
    (lambda: kv.play(loop.Intro(), ["Ada", "Ben"], seed=1), ["Danger"]),
    (lambda: kv.explore(duell.Basic()), ["Show more", "Play it out"]),
    (lambda: kv.exercise("bet-trust"), ["Certain"]),
    (lambda: kv.exercise("updating", seed="ada"), ["Hint", "Solution"]),
]


def visit(cell, call, presses):
    screen = cell.run(call)
    for label in presses:
        if label == "Danger":
            field(screen, label).value = True
        else:
            press(screen, label)
    return screen


@pytest.mark.parametrize(("call", "presses"), VISITS)
def test_a_screen_comes_back_as_it_was_left(cell, call, presses):
    before = visit(cell, call, presses)
    assert len(cell.save()) == 1
    after = cell.run(call)
    assert (reads(after), buttons(after)) == (reads(before), buttons(before))


def test_what_version_1_stored_still_opens(cell):
    saved = Path(__file__).parents[2] / "saved/cell-v1.metadata"
    for call, presses in VISITS:
        cell.stored, cell.screens = {"version": 1, "screens": {}}, []
        expected = reads(visit(cell, call, presses))
        cell.stored, cell.screens = json.loads(saved.read_text("utf-8")), []
        assert reads(cell.run(call)) == expected


def test_only_opening_a_screen_stores_nothing(cell):
    others = [kv.edit_board, lambda: kv.explore(theory.classic("stag hunt"))]
    for screen in cell.run(*(call for call, _ in VISITS), *others):
        page_says(screen, ping=True)
    assert cell.save() == {}


def test_an_edited_board_comes_back(cell):
    field(cell.run(kv.edit_board), "Points die").value = "1 2 2 3 3 4"
    assert cell.run(kv.edit_board).board.points_die == (1, 2, 2, 3, 3, 4)


def test_another_version_comes_back_with_its_half_typed_answer(cell):
    before = cell.run(lambda: kv.exercise("updating"))
    press(before, "Another one")
    field(before, "Your answer").value = "1/"
    after = cell.run(lambda: kv.exercise("updating"))
    assert (after.question, field(after, "Your answer").value) == (before.question, "1/")


def test_a_changed_call_starts_afresh_and_changing_it_back_loses_nothing(cell):
    press(cell.run(game), "Hide red in B", "Hand over", "Flip B")
    assert not cell.run(lambda: game(seed=1)).match.moves
    assert not cell.run(lambda: kv.play(duell.Basic(6), ["Ada", "Ben"])).match.moves
    assert len(cell.run(game).match.moves) == 2


def test_equal_screens_in_one_cell_are_kept_apart(cell):
    press(cell.run(lesson, lesson)[1], "Next")
    first, second = cell.run(lesson, lesson)
    assert "step 1 of" in reads(first)
    assert "step 2 of" in reads(second)


def test_a_hidden_tile_is_not_stored(cell):
    screen = cell.run(game)
    press(screen, "Hide red in B", "Hand over", "Flip B", "Hide red in D", "Hand over", "Flip A")
    (stored,) = cell.save().values()
    assert "hide B" in stored
    assert "hide D" not in stored


@pytest.mark.parametrize("rules", [duell.Basic(), duell.Queen(rows=6, reds=2)])
def test_a_turn_against_a_bot_goes_on_with_a_red_among_the_other_tiles(cell, clock, rules):
    def against_random():
        return kv.play(rules, [duell.bots.Random(), "Ada"])

    screen = cell.run(against_random)
    while "Flip A" in buttons(screen) or "Flip B" not in buttons(screen):  # until A was green
        press(screen, "New game")
        clock.wait(2)
        press(screen, "Flip A")
    hidden, shown = set(), picture(screen)
    for _ in range(12):
        screen = cell.run(against_random)
        assert picture(screen) == shown
        hidden.add(str(screen.match_with_secrets.moves[0]))
    assert len(hidden) > 1


def test_homework_is_not_stored(cell):
    screen = cell.run(lambda: kv.exercise("updating", seed="teacher", homework=True))
    field(screen, "Your answer").value = "1/2"
    press(screen, "Check")
    assert cell.save() == {}


@pytest.mark.parametrize("damage", ["", "7", "[99]", '{"game": "x"}', None])
@pytest.mark.parametrize(("call", "presses"), VISITS[:2])
def test_a_damaged_snapshot_gives_a_fresh_screen_that_says_so(cell, call, presses, damage):
    screen = cell.run(call)
    fresh = reads(screen)
    press(screen, *presses)
    cell.stored["screens"], cell.screens = dict.fromkeys(cell.save(), damage), []
    assert reads(cell.run(call)).endswith(f"is damaged, so it starts afresh. {fresh}")
