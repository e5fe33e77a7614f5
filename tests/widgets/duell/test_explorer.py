import random
import re

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._draw.svg import to_svg
from kakerlaviz.duell._solver import solution
from tests.widgets.user import buttons, click, field, picture, press, reads, source


def unfolded(rules, **options):
    screen = kv.explore(rules, **options)
    press(screen, "Show more")
    return screen


def test_it_opens_on_one_question_whose_picture_follows_the_sliders():
    screen = kv.explore(duell.Basic())
    assert "How many green tiles" in reads(screen)
    assert buttons(screen) == ["Show more"]
    field(screen, "Red in A").value = 15
    assert "0 greens: 1/2 = 50%, 1 green: 1/6" in source(screen)
    click(screen, "first D")
    assert "flips D, A, B finds every green with chance 1/6" in reads(screen)
    folded = reads(screen)
    press(screen, "Show more", "Matrix", "Show less")
    assert reads(screen) == folded


def test_sliders_change_the_beliefs_and_the_best_order():
    screen = unfolded(duell.Basic())
    assert "(0): any order" in reads(screen)
    field(screen, "Red in A").value = 10
    assert "1: A 2/5 1/5 1/5 1/5 3/5 = 60%" in reads(screen)
    assert "(+3/5): begin with BCDA," in reads(screen)
    press(screen, "Most steps")
    assert "3: D 2/3 0 0 1/3 2/3 ≈ 66.7%" in reads(screen)


def test_clicks_place_crown_and_reorder():
    screen = unfolded(duell.Queen())
    for pick in ("place C 2", "place C 2", "first C"):
        click(screen, pick)
    assert [field(screen, name).value for name in ("C", "Queen", "Flip order")] == [2, "C", "CABD"]
    assert "wins the game with chance 3/4 = 75%" in reads(screen)


def test_all_sliders_at_zero():
    screen = unfolded(duell.Basic(1))
    for row in "ABCD":
        field(screen, f"Red in {row}").value = 0
    assert "all rows count alike" in reads(screen)


def test_frequencies_close_in_and_start_again_with_the_setup():
    screen = unfolded(duell.Basic(), seed=1)
    field(screen, "Red in A").value = 15
    press(screen, "Play it out", "10 times", "10,000 times")
    assert "simulated, 10,010 turns" in reads(screen)
    share = re.search(r"0 greens 1/2 = 50% ([\d.]+)%", reads(screen))[1]
    assert float(share) == pytest.approx(50, abs=1.5)
    field(screen, "Red in A").value = 5
    assert "simulated, 0 turns" in reads(screen)


@pytest.mark.parametrize("reach", [1, 8])
def test_every_page_opens_while_the_solver_is_still_at_work(reach, clock, monkeypatch):
    monkeypatch.setattr(solution, "_SOLVED", {})
    screen = unfolded(duell.Basic(reach))
    press(screen, "Best play", "Matrix", "Map", "Your mix")
    assert "Solving every position" in reads(screen)
    clock.wait(1)
    assert "Optimal!" in reads(screen)
    press(screen, "Map", "Matrix", "Best play")
    assert "hide the red in 25% 25% 25% 25%" in reads(screen)


def test_the_analysis_of_one_step_from_losing(clock):
    screen = unfolded(duell.Basic())
    clock.wait(1)
    click(screen, "place D 3")
    press(screen, "Best play")
    assert "21.7% chance to win, with best play 78.3%" in reads(screen)
    assert "hide the red in 13% 13% 13% 61%" in reads(screen)
    assert "61%" in to_svg(picture(screen))
    press(screen, "Map")
    assert re.search(r'kv-ringed"[^>]*>78<', source(screen))
    press(screen, "Your mix")
    for row in "ABC":
        field(screen, f"Red in {row}").value = 0
    assert "leaves you 12.4%. That costs 9.2" in reads(screen)


def test_each_crown_has_its_value(clock):
    screen = unfolded(duell.Queen())
    clock.wait(1)
    field(screen, "A").value, field(screen, "D").value = -3, 3
    press(screen, "Best play")
    assert "crown A 44.2% (best) crown B 55.5%" in reads(screen)


@pytest.mark.parametrize("kind", [duell.Basic, duell.Queen])
def test_the_sliders_can_match_the_optimal_mixes(kind, clock):
    screen, dice = unfolded(kind()), random.Random(1)
    clock.wait(1)
    press(screen, "Your mix")
    for roaches in [(0, 0, 0, 3), (-3, 0, 0, 3), *(dice.choices(range(-3, 4), k=4) for _ in "123")]:
        best = duell.solve(kind()).at(roaches, "A" if kind is duell.Queen else None)
        for row, steps in zip("ABCD", roaches, strict=True):
            field(screen, row).value = steps
            for label, mix in ((f"Red in {row}", best.hide), (f"{row} first", best.first_flip)):
                slider = field(screen, label)
                wanted = slider.max * mix[row] / max(mix.values())
                slider.value = round(wanted / slider.step) * slider.step
        assert source(screen).count("kv-right") == 2, reads(screen)


@pytest.mark.parametrize(
    ("weight", "verdict", "tone"),
    [
        (5, "Optimal!", "right"),
        (5.1, "As good as", "right"),
        (6, "Close", "plain"),
        (20, "A guesser who", "wrong"),
    ],
)
def test_a_mix_is_judged_by_what_it_costs(weight, verdict, tone, clock):
    screen = unfolded(duell.Basic())
    clock.wait(1)
    press(screen, "Your mix")
    field(screen, "Red in A").value = weight
    assert re.search(r'kv-note kv-(\w+)">(.*?)<', source(screen))[1] == tone
    assert verdict in reads(screen)
