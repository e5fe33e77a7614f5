"""`kv.simulate` as a user meets it."""

import itertools
import random
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from scipy.stats import binomtest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.simulation.strategies import (
    a_first,
    always_a,
    any_move,
    crashes,
    first_move,
    forgetful,
    own_dice,
    quiet,
    treadmill,
)

SMALL, RANDOM = duell.Basic(2), duell.bots.Random()
PNG = b"\x89PNG"


@pytest.mark.parametrize(
    "rules", [duell.Basic(), duell.Queen(), loop.Intro(3), loop.Action(), loop.Duel()]
)
def test_every_game_of_every_rule_set_is_counted(rules):
    run = kv.simulate(rules, [any_move] * rules.players, games=6, seed=1)
    assert sum(run.wins) + run.ties == sum(run.lengths.values()) == run.games == 6
    assert [bool(match.winners) for match in run.samples] == [True] * 3
    assert "Simulated: 6 games, seed 1" in repr(run)
    assert ("dice are assumed" in repr(run)) == hasattr(rules, "board")


def test_intervals_are_wilsons_and_the_result_draws_itself():
    run = kv.simulate(SMALL, [a_first, RANDOM], 500, seed=1)
    wilson = binomtest(run.wins[1], 500).proportion_ci(method="wilson")
    assert run.intervals[1] == pytest.approx(tuple(wilson), abs=1e-14)
    assert run._repr_png_().startswith(PNG)
    assert kv.review(run.samples[0])


@pytest.mark.parametrize("bot", [RANDOM, own_dice, forgetful, duell.bots.MindReader()])
def test_a_seed_repeats_a_run(bot):
    def run(seed, samples=3):
        return kv.simulate(SMALL, [bot, RANDOM], 120, seed, samples=samples)

    unseeded = run(None)
    assert run(unseeded.seed) == unseeded
    assert run(1).lengths == run(1, samples=70).lengths != run(2).lengths
    assert run(1).tuned == (bot is RANDOM)


def test_samples_change_no_game_on_the_kakerlaloop_path():
    runs = [kv.simulate(loop.Duel(), [loop.bots.Random()] * 2, 50, 1, samples=n) for n in (0, 9)]
    assert runs[0] == runs[1]


def test_the_users_own_dice_are_left_as_they_were():
    random.seed(5)
    expected = random.random()
    random.seed(5)
    kv.simulate(SMALL, [own_dice, RANDOM], 60, seed=1)
    assert random.random() == expected


def test_a_bot_with_moods_is_not_frozen_into_a_table():
    rota, dice, notes = itertools.count(), np.random.default_rng(0), {"hid": 0}

    def takes_notes(view, moves):
        if not view.laid:
            notes["hid"] = view.roaches[0]
        return moves[notes["hid"] % len(moves)]

    for bot in (
        lambda view, moves: moves[next(rota) % len(moves)],
        lambda view, moves: moves[int(dice.random() < 0.02)],
        lambda view, moves: moves[np.random.randint(2)],
        takes_notes,
    ):
        assert not kv.simulate(SMALL, [bot, RANDOM], 20, seed=1).tuned


def test_a_function_is_asked_afresh_when_its_variables_change():
    def hider(view, moves):
        return moves if view.laid else f"hide {row}"

    wins = []
    for row in "AD":  # noqa: B007
        wins.append(kv.simulate(SMALL, [hider, first_move], 200, seed=1).wins[0])
    assert wins[0] > 150 > wins[1]


@pytest.mark.parametrize(("games", "tuned"), [(5, False), (1000, True)])
def test_an_endless_game_is_cut_off(games, tuned):
    run = kv.simulate(SMALL, [treadmill] * 2, games, seed=1, max_turns=40)
    assert (run.wins, run.unfinished, run.turns, run.tuned) == ((0, 0), games, None, tuned)
    assert "unfinished after 40 turns" in repr(run)
    assert len(run.samples[0].moves) == 80
    assert run._repr_png_().startswith(PNG)


@pytest.mark.parametrize("games", [3, 1000])
@pytest.mark.parametrize(
    ("bot", "cause"), [(always_a, "already face up"), (crashes, "raised IndexError")]
)
def test_a_failing_bot_stops_the_run_with_its_position(bot, cause, games):
    with pytest.raises(ValueError, match=f"(?s){cause}.*Position, with {bot.__name__} in seat 1"):
        kv.simulate(SMALL, [RANDOM, bot], games, seed=1)


def test_the_number_of_games_chooses_only_the_speed():
    def fussy(view, moves):
        return 1 / 0 if (view.laid, view.roaches) == (False, (3, 3, 3, 3)) else moves

    few, more = (kv.simulate(duell.Basic(), [fussy, RANDOM], games, 1) for games in (240, 241))
    assert more.wins[0] - few.wins[0] in (0, 1)
    assert repr(more).endswith("Played move by move: fussy goes wrong in some position.")
    assert kv.tournament(duell.Basic(), [fussy, RANDOM], 241, seed=1).forfeits == {}


def test_an_interrupted_run_keeps_its_games():
    shares = []

    def impatient(share):
        shares.append(share)
        if 0.3 < share < 1:
            raise KeyboardInterrupt

    run = kv.simulate(SMALL, [forgetful, RANDOM], 1000, seed=1, progress=impatient)
    assert run.interrupted
    assert "Interrupted" in repr(run)
    assert 0 < run.games < 1000
    assert run.lengths == kv.simulate(SMALL, [forgetful, RANDOM], run.games, seed=1).lengths
    assert shares == sorted(shares)


def test_an_interrupt_inside_a_bot_is_no_fault_of_the_bot():
    def waits(view, past):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kv.simulate(SMALL, [waits, RANDOM], 10)


def test_ten_times_the_games_take_no_more_memory():
    def peak(games):
        tracemalloc.start()
        kv.simulate(SMALL, [RANDOM] * 2, games, seed=1, progress=quiet)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(1_400_000) < 1.1 * peak(140_000)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rules": duell.Basic}, "brackets"),
        ({"players": [RANDOM]}, "list of 2 bots"),
        ({"players": ["Ada", RANDOM]}, "Expected a bot"),
        ({"players": [loop.bots.Hasty(), RANDOM]}, "other game"),
        ({"games": 0}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"pace": 2}, "no pace"),
        ({"max_turns": 0}, "max_turns must be"),
        ({"samples": -1}, "samples must be"),
        ({"workers": 0}, "-1 for all cores"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        kv.simulate(**{"rules": SMALL, "players": [RANDOM] * 2} | arguments)


def test_nothing_heavy_loads_before_the_first_simulation():
    code = "import sys, kakerlaviz.duell, kakerlaviz.loop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "joblib", "scipy", "kakerlaviz._simulation"} & set(loaded)
