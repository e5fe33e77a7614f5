"""The explorer of a table of payoffs, and its editor."""

import json
import re
import subprocess
import sys
from fractions import Fraction as F
from itertools import pairwise, product

import ipywidgets as w
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, theory
from kakerlaviz._core.language import using_language
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.theory.diagrams import best_replies
from kakerlaviz._widgets.theory.editor import GameEditor
from kakerlaviz._widgets.theory.explorer import opening
from tests.widgets.duell.test_explorer import unfolded
from tests.widgets.user import buttons, cell_output, field, press, reads, source, visible


def payoff(screen, player, row, column):
    return field(screen, f"{player} player's payoff in row {row}, column {column}")


def paste(screen, text):
    if not visible(screen, w.Textarea):
        press(screen, "Paste a table")
    field(screen, "Table of payoffs").value = text


def test_it_opens_on_the_best_reply_to_a_mix():
    screen = opening()
    assert "Row does best with Hare, which earns 3 on average." in reads(screen)
    assert "Nash" not in reads(screen)
    field(screen, "Column: Stag").value = 75
    assert "does best with Stag or Hare" in reads(screen)
    field(screen, "Game").value = "rock-paper-scissors"
    field(screen, "Column: Rock").value = 100
    assert "earn Rock 0 Paper 1 Scissors −1" in reads(screen)


def test_sliding_shows_what_each_choice_earns():
    screen = unfolded(theory.classic("stag hunt"))
    assert "Stag 50% earns 2 Hare 50% earns 3" in reads(screen)
    assert "Row would gain 0.5 by switching to Hare." in reads(screen)
    field(screen, "Column: Stag").value = 90
    assert field(screen, "Column: Hare").value == 10
    assert "Row's mix earns 3.3 on average Stag 50% earns 3.6" in reads(screen)
    press(screen, "Go to 3")
    assert "Stag 75% earns 3 Hare 25% earns 3" in reads(screen)
    assert "These mixes are a Nash equilibrium" in reads(screen)
    assert source(screen).count("<svg") == 3
    assert "image/png" in cell_output(screen)


def test_an_equilibrium_is_reached_exactly_where_no_slider_could():
    screen = unfolded(theory.classic("penalty kicks"))
    press(screen, "Go to 1")
    assert "Left 23/60 earns ≈79.58" in reads(screen)
    assert "These mixes are a Nash equilibrium" in reads(screen)


def test_the_other_sliders_keep_their_proportions():
    screen = unfolded(theory.classic("rock-paper-scissors"))
    rock, paper, scissors = (field(screen, f"Row: {name}") for name in screen.game.rows)
    rock.value = 60
    for value in (100, 99, 60):
        paper.value = value
        assert rock.value + paper.value + scissors.value == 100
    assert (rock.value, scissors.value) == (30, 10)


def test_an_edit_is_solved_at_once_and_is_no_longer_the_classic():
    screen = unfolded(theory.classic("stag hunt"))
    payoff(screen, "Row", 1, 1).value = "2,5"
    assert screen.game.payoffs[0][0] == (F(5, 2), 4)
    assert "1 Nash equilibrium Row plays" in reads(screen)
    assert field(screen, "Game").label == "Your own table"
    assert "both hunters" not in reads(screen)
    payoff(screen, "Row", 1, 1).value = "4"
    assert screen.game == theory.classic("stag hunt")


def test_no_slip_loses_a_table():
    screen = unfolded(theory.classic("stag hunt"))
    press(screen, "+ Row")
    payoff(screen, "Column", 3, 2).value = "7"
    mine = screen.game
    press(screen, "− Row", "Undo")
    assert screen.game == mine
    field(screen, "Game").label = "Chicken"
    field(screen, "Game").label = "Your own table"
    assert screen.game == mine
    assert payoff(screen, "Column", 3, 2).value == "7"


def test_a_constant_sum_is_kept_until_it_is_let_go():
    screen = unfolded(theory.classic("penalty kicks"))
    for player, typed, cell in [("Row", "60.0", (60, 40)), ("Column", "1", (99, 1))]:
        payoff(screen, player, 1, 1).value = typed
        assert screen.game.payoffs[0][0] == cell
    assert payoff(screen, "Row", 1, 1).value == "99"
    field(screen, "Keep each cell's sum at 100").value = False
    payoff(screen, "Row", 1, 1).value = "5"
    assert screen.game.payoffs[0][0] == (5, 1)


def test_a_fault_is_named_and_other_edits_wait_for_it():
    screen = Screen("Host")
    editor = GameEditor(screen, None, lambda: None, most=2, longest=12, marked=False)
    assert "+ Row" not in buttons(editor)
    assert "best reply" not in reads(editor)
    payoff(editor, "Row", 1, 1).value = "lots"
    field(editor, "Row 1").value = "Keep mum"
    with pytest.raises(ValueError, match="'lots' is not a payoff"):
        _ = editor.game
    payoff(editor, "Row", 1, 1).value = "9"
    assert (editor.game.rows[0], editor.game.payoffs[0][0]) == ("Keep mum", (9, 3))
    for typed, cause in [("Keep mum", "there twice"), ("x" * 13, "1 to 12 characters")]:
        field(editor, "Row 2").value = typed
        assert cause in reads(editor)
    press(editor, "Undo")
    assert editor.game.rows == ("Keep mum", "Confess")
    paste(editor, "1 2 3\n4 5 6")
    assert "at most 2 choices" in reads(editor)


def test_a_pasted_table_that_reads_both_ways_is_asked_about():
    screen = unfolded(theory.classic("stag hunt"))
    paste(screen, "2,1\t0,0\n0,0\t1,3")
    assert screen.game == theory.classic("stag hunt")
    press(screen, "Two payoffs")
    assert screen.game == theory.Game([[(2, 1), (0, 0)], [(0, 0), (1, 3)]])
    assert "Two payoffs" not in buttons(screen)


def test_labels_stay_text():
    names = ["<img src=x>", "{0} & $1$"]
    screen = unfolded(theory.Game([[1, 0], [2, 3]], names, names, title="<i>", players=names))
    for tab in ("Dominance", "Equilibria"):
        press(screen, tab)
        assert not re.search("<img|<i>", source(screen))
        assert all(name in reads(screen) for name in names)


def test_dominance_and_infinitely_many():
    screen = unfolded(theory.Game([[(0, 2), (0, 2)], [(-1, -1), (1, 1)]]))
    assert "Infinitely many" in reads(screen)
    press(screen, "Dominance")
    assert "No choice is strictly dominated." in reads(screen)
    field(screen, "Weakly dominated choices too").value = True
    assert "1. Column drops A: B never earns less" in reads(screen)
    assert "can lose equilibria" in reads(screen)


def test_a_duell_turn_opens_and_a_larger_game_is_refused():
    screen = unfolded(theory.Game(duell.solve_turn(duell.Queen(), "A").matrix))
    press(screen, "Go to 1")
    assert "Row's mix earns −2/11 on average" in reads(screen)
    press(screen, "+ Column")
    assert "limit is 100 cells" in reads(screen)
    with pytest.raises(ValueError, match="limit is 100 cells"):
        kv.explore(theory.Game([[0] * 11] * 11))


@pytest.mark.parametrize("seat", [0, 1])
def test_the_drawn_line_holds_every_best_reply_and_nothing_else(seat):
    chances = [F(n, 6) for n in range(7)]
    for a, b in product(range(-2, 3), repeat=2):
        game = theory.Game([[(a, a), (b, 0)], [(0, b), (0, 0)]])
        corners = best_replies(game, seat)
        for point in product(chances, repeat=2):
            own, other = point[seat], point[1 - seat]
            gain = a * other + b * (1 - other)
            drawn = not corners or any(
                all(min(ends) <= at <= max(ends) for at, *ends in zip(point, *piece, strict=True))
                for piece in pairwise(corners)
            )
            assert drawn == (gain == 0 or own == (gain > 0))


def test_it_comes_back_whole_and_a_classic_in_the_new_language():
    screen = unfolded(theory.classic("stag hunt"))
    field(screen, "Row: Stag").value = 20
    with using_language("de"):
        german = opening()
        german.restore(json.loads(json.dumps(screen.snapshot())))
    press(german, "Mehr zeigen")
    assert "Hirsch 20% bringt 2" in reads(german)
    assert "bekäme mit Hase 0,2 mehr" in reads(german)
    paste(screen, "L M R\nU 1 2 1/3\nD 4 0 6")
    press(screen, "Go to 1", "Dominance")
    again = opening()
    again.restore(json.loads(json.dumps(screen.snapshot())))
    press(screen, "Paste a table")
    assert (again.game, reads(again)) == (screen.game, reads(screen))


@pytest.mark.parametrize(
    "damage",
    [
        {"game": "poker"},
        {"game": {"payoffs": [[["1e999999999", "0"]]]}},
        {"mixes": [["1", "0"]]},
        {"mixes": [["0", "0"], ["1", "0"]]},
        {"mixes": [["1/0", "0"], ["1", "0"]]},
        {"tab": "other"},
    ],
)
def test_a_damaged_snapshot_is_refused(damage):
    screen = unfolded(theory.classic("stag hunt"))
    with pytest.raises(ValueError, match=r"."):
        screen.restore(screen.snapshot() | damage)
    assert "3 Nash equilibria" in reads(screen)


def test_a_classic_speaks_the_screens_language():
    screen = kv.explore(theory.classic("penalty kicks"), language="de")
    press(screen, "Mehr zeigen")
    assert "Schütze spielt 23/60 Links + 37/60 Rechts und bekommt 955/12 ≈ 79,58." in reads(screen)
    assert "Palacios-Huerta" in reads(screen)


def test_it_opens_without_the_large_libraries():
    code = (
        "import sys, kakerlaviz as kv; kv.explore(kv.theory.classic('chicken'));"
        "assert not {'numpy', 'scipy', 'matplotlib'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
