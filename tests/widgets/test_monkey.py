"""Everything on the screens for playing, reviewing and learning, used in a seeded random order.

For a long run, set KAKERLAVIZ_MONKEY to the number of seeds.
"""

import os
import random
import re
from pathlib import Path

import ipywidgets as w
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._core.protocol import holds_secret
from tests.widgets.screens.test_learn import lesson_of
from tests.widgets.user import buttons, click, field, movers, picture, reads, type_key, visible

SHORT = loop.Board((3, 4), ("roach", 3), loop.Path(2, 2), loop.Path(2, 2))
RULES = [duell.Basic(2), duell.Queen(2), loop.Intro(2, SHORT), loop.Action(3, SHORT)]
RULES.append(loop.Duel(1, SHORT))
SEEDS = range(int(os.environ.get("KAKERLAVIZ_MONKEY", "1")))
TYPED = {
    "Name": ["Ada", "Ben", "Random", "Player 2", "<b>", "", "x" * 99],
    "Seed": ["", "", "7"],
    "File": ["game", "other.json", "", "no/where", "~nobody", "x" * 300, "a\0b"],
}
REPLACING = ("New game", "Change seats and start anew", "Load")


def controls(screen):
    kinds = (w.Button, w.ToggleButton, w.Dropdown, w.Text, w.IntSlider, w.FloatLogSlider)
    return [each for each in visible(screen, kinds) if not each.disabled]


def use(control, dice):
    if isinstance(control, w.Button):
        for _ in range(dice.choice([1, 1, 2])):
            control.click()
    elif isinstance(control, w.ToggleButton):
        control.value = not control.value
    elif isinstance(control, w.Dropdown):
        control.index = dice.choice([0, dice.randrange(len(control.options))])
    elif isinstance(control, w.Text):
        control.value = dice.choice(TYPED[control.description])
    elif isinstance(control, w.IntSlider):
        control.value = dice.randint(0, control.max)
    else:
        control.value = dice.uniform(0.1, 10)


def play_on(screen, clock, dice):
    if "Back to the game" in buttons(screen):
        clock.wait(1)
    elif targets := picture(screen).targets:
        click(screen, dice.choice(targets).pick)
    else:
        type_key(screen, dice.choice("asdjklxcvpn12"))
        clock.wait(dice.choice([0.2, 2]))


def record(match):
    """Each move, with who made it."""
    players = (match.seated_at(entry)[entry.seat] for entry in match.entries)
    return list(zip(match.log(), players, strict=True))


def referee(screen):
    """No screen shows a face-down turn or what the bots remember, yet no slip may lose them."""
    return screen._table


def table_of(screen):
    table = referee(screen)
    return record(table.match), table.match.players, table.earlier


def files():
    return {file.name: file.read_bytes() for file in Path().glob("*.json")}


@pytest.fixture(autouse=True)
def no_frames(monkeypatch):
    monkeypatch.setattr("kakerlaviz._widgets.kit.board_view.FRAME", 10)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", RULES, ids=lambda rules: type(rules).__name__)
def test_no_order_of_presses_loses_or_misnames_a_move(rules, seed, clock, faults):
    dice = random.Random(seed)
    own = [lambda view, moves: moves, lambda view, moves: moves[-1]]
    screen = kv.play(rules, ["Ada", *own][: rules.players])
    for _ in range(250):
        before, kept, on_disk = table_of(screen), screen.matches[:-1], files()
        over, table = screen.match.winners, referee(screen)
        control = dice.choice(controls(screen))
        label = control.description
        if dice.random() < 0.4:
            label = "play"
            for _ in range(dice.choice([1, 1, 12])):
                play_on(screen, clock, dice)
        else:
            use(control, dice)
        assert faults == []

        match, now = screen.match, record(referee(screen).match)
        assert not holds_secret(match.game.engine, match.state)
        assert all(files()[name] == data for name, data in on_disk.items()) or label == "Replace"
        if label in REPLACING and referee(screen) is not table and before[0]:
            field(screen, "Undo").click()
            assert table_of(screen) == before
            if dice.random() < 0.5:
                control.click()
        elif label not in ("Undo", *REPLACING):
            assert list(map(record, screen.matches[:-1])) == list(map(record, kept))
            assert len(now) >= len(before[0]) - 3 * label.startswith("Seat")  # a secret turn
            for (move, player), (same_move, credited) in zip(before[0], now, strict=False):
                assert move == same_move
                assert player == credited or str(player).startswith("Player")
            assert not over or table_of(screen)[:2] == before[:2]
        if listed := movers(screen):
            lagging = "Pause" in buttons(screen)  # text waits a moment while a clock runs
            for name, (_, player) in zip(listed, record(referee(screen).match), strict=not lagging):
                assert name.startswith(getattr(player, "name", player))
        if label == "Save":
            match.save("check.game")
            names = [match.credit([entry]) for entry in match.entries]
            loaded = kv.Match.load("check.game")
            assert [loaded.credit([entry]) for entry in loaded.entries] == names
        assert "kv." not in reads(screen)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", RULES, ids=lambda rules: type(rules).__name__)
def test_no_order_of_presses_breaks_a_lesson(rules, seed, clock, faults):
    dice, screen = random.Random(seed), kv.learn(type(rules)())
    seen, steps, onward = [], lesson_of(type(rules)()).steps, field(screen, "Next")
    for _ in range(120):
        seen += controls(screen)
        # Now and then a press arrives late, for a button of some steps ago.
        late = dice.choice(seen[-20:])
        control = dice.choice([late, onward, dice.choice(controls(screen))])
        if control.description != "Restart" or dice.random() < 0.1:
            use(control, dice)
        play_on(screen, clock, dice)
        assert faults == []
        number = int(re.search(r"step (\d+) of", reads(screen))[1])
        assert steps[number - 1].title in reads(screen)
