"""A student's function as an opponent on the screen."""

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.simulation.strategies import always_a, any_move
from tests.widgets.user import click, field, press, reads, wording


@pytest.mark.parametrize("rules", [duell.Queen(2), loop.Intro()], ids=repr)
def test_functions_play_a_whole_game(rules, clock):
    screen = kv.play(rules, [any_move, lambda view, moves: moves[-1]], seed=1)
    clock.wait(1000)
    (winner,) = screen.match.winners
    assert f"{('any_move', 'lambda')[winner]} wins!" in reads(screen)


def test_a_failure_is_shown_with_its_position(clock, faults):
    screen = kv.play(duell.Basic(), ["Ada", always_a], seed=1)
    click(screen, "hide C")
    clock.wait(10)
    assert "always_a chose 'flip A', which is illegal." in reads(screen)
    assert "Position, with always_a in seat 1: A 1 toward always_a" in reads(screen)
    assert "Your red" not in str(faults.pop())


def test_a_bot_that_cannot_play_the_rules_is_not_offered_or_seated():
    for rules, offered in ((duell.Basic(), True), (duell.Basic(rows=5), False)):
        screen = kv.play(rules)
        press(screen, "Players")
        assert ("Mind reader" in wording(field(screen, "Seat 2"))) == offered
    with pytest.raises(ValueError, match=r"[Mm]ind reader"):
        kv.play(rules, ["Ada", duell.bots.MindReader()])

    kv.Match(rules, ["Ada", duell.bots.MindReader()]).save("game.json")
    press(screen, "File", "Load")
    assert "Choose another bot under Players." in reads(screen)
