"""The NumPy paths against the engine, the bots themselves and the exact answers."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy.stats import chi2_contingency, chisquare

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz.duell._rules.model import Swapped, Won
from kakerlaviz.duell._simulation import alias_tables
from kakerlaviz.loop._rules import movement
from kakerlaviz.loop._rules.model import Advance, Coin, Hunt, Voided
from kakerlaviz.loop._simulation.runners import LoopRunner
from kakerlaviz.loop._simulation.vectorised_moves import move_tables
from tests.loop.boards import random_board
from tests.simulation.strategies import a_first, any_move

BEETLE_BOTS = [getattr(loop.bots, name)() for name in ("Cautious", "Hasty", "Planner", "Random")]
CRAMPED = loop.Board((1, 1, 2), ("roach", 0, 1), loop.Path(1, 3, (3,)), loop.Path(2, 1))
BOARDS = [loop.Board(), CRAMPED, random_board(1, longest=6), random_board(2, longest=6)]


def turns_of(match):
    if isinstance(match.rules, duell.Basic | duell.Queen):
        return sum(isinstance(event, Swapped | Won) for event in match.events)
    counted = Advance if isinstance(match.rules, loop.Intro) else (Advance, Coin)
    return sum(isinstance(move, counted) for move in match.moves)


def check_replays(run, bots):
    """Every sample was replayed through kv.Match. It must agree with the counts and the bots."""
    assert run.tuned
    assert len(run.samples) == run.games
    winners = Counter(match.winners for match in run.samples)
    assert run.wins == tuple(winners[seat,] for seat in range(len(bots)))
    assert run.unfinished == winners[()]
    assert run.lengths == Counter(turns_of(match) for match in run.samples if match.winners)
    assert all(turns_of(match) == run.max_turns for match in run.samples if not match.winners)
    for match in run.samples[:12]:
        engine, state = match.game.engine, match.start
        for entry in match.entries:
            if str(entry.move).startswith(("hide", "flip", "move")):
                assert match.seated[entry.seat].chances(engine.view(state, entry.seat))[entry.move]
            state = entry.state


@pytest.mark.parametrize(
    ("rules", "bots", "max_turns"),
    [
        (duell.Basic(), [a_first, duell.bots.Perfect()], 9),
        (duell.Queen(3), [duell.bots.Greedy(), duell.bots.Perfect()], None),
        (duell.Queen(1), [duell.bots.Stubborn(), duell.bots.Random()], None),
    ],
)
@pytest.mark.parametrize("few", [0, 100], ids=["by alias", "from the policies"])
def test_duell_games_replay_through_match(rules, bots, max_turns, few, monkeypatch):
    monkeypatch.setattr("kakerlaviz.duell._simulation._FEW_GAMES", few)
    monkeypatch.setattr("kakerlaviz.duell._simulation._ROWS_A_GAME", 1000)
    run = kv.simulate(rules, bots, 100, seed=1, samples=100, max_turns=max_turns)
    check_replays(run, bots)
    assert bool(run.unfinished) == bool(max_turns)


@pytest.mark.parametrize("rules", [loop.Intro(beetles=2), loop.Intro(board=CRAMPED)])
def test_perfect_races_replay_through_match(rules):
    bots = [loop.bots.Perfect()] * 2
    check_replays(kv.simulate(rules, bots, 20, seed=1, samples=20), bots)


@pytest.mark.parametrize("board", BOARDS)
def test_kakerlaloop_games_replay_through_match(board):
    for rules, bots, pace, max_turns in [
        (loop.Intro(4, board), BEETLE_BOTS, 1, 80),
        (loop.Intro(4, board, beetles=1), BEETLE_BOTS, 1, 30),
        (loop.Intro(2, board, beetles=2), BEETLE_BOTS[1:3], 1, 30),
        (loop.Action(4, board), BEETLE_BOTS, 0.8, 280),
        (loop.Duel(2, board), BEETLE_BOTS[2:], 1.4, 70),
        (loop.Duel(3, board), BEETLE_BOTS[:2], 0.5, 200),
    ]:
        run = kv.simulate(rules, bots, 8, seed=1, samples=8, pace=pace, max_turns=max_turns)
        check_replays(run, bots)


@pytest.mark.parametrize("board", BOARDS)
def test_the_options_on_arrays_are_the_legal_moves(board):
    for rules in loop.Intro(4, board), loop.Duel(1, board):
        run = kv.simulate(rules, [loop.bots.Random()] * rules.players, 4, 0, max_turns=60)
        tables = move_tables(rules)
        names = tables.track.spaces
        for state in (e.state for match in run.samples for e in match.entries if e.state.roll):
            rows = [[*map(names.index, own), *[tables.claimed] * 7] for own in state.beetles]
            yard = np.array([row[: rules.beetles_each] for row in rows], np.uint8)[..., None]
            found = tables.options(yard, state.seat, np.array([tables.faces.index(state.roll)]))
            moves = zip(found.starts[found.legal], found.ends[found.legal], strict=True)
            assert Counter(Advance(names[a], names[b]) for a, b in moves) == Counter(
                movement.advances(state)
            )


def test_random_beetles_choose_evenly():
    run = kv.simulate(loop.Intro(), [loop.bots.Random()] * 2, 40, 2, samples=40)
    picks = Counter()
    for match in run.samples:
        for before, entry in zip(match.entries, match.entries[1:], strict=False):
            if before.state.roll and len(legal := movement.advances(before.state)) == 4:
                picks[legal.index(entry.move)] += 1
    assert picks.total() > 400
    assert chisquare([picks[n] for n in range(4)]).pvalue > 0.001


def test_both_paths_keep_the_same_clock():
    def kinds(bot):
        runner = LoopRunner(loop.Duel(1), [bot] * 2, 1000, pace=2)
        counts = Counter()
        for moves in runner.play(150, (1,), samples=150).samples:
            match = kv.Match(runner.rules)
            match.play(*moves)
            counts.update(map(type, (*moves, *match.events)))
        return runner.tuned, [counts[kind] for kind in (Advance, Hunt, Coin, Voided)]

    class Slow(loop.bots.Random):
        pass

    (tuned, fast), (also_tuned, slow) = kinds(loop.bots.Random()), kinds(Slow())
    assert (tuned, also_tuned) == (True, False)
    assert chi2_contingency([fast, slow]).pvalue > 0.01


def test_action_is_scored_alike_on_both_paths():
    rules = loop.Action(3, CRAMPED)
    fast = kv.simulate(rules, [loop.bots.Random()] * 3, 5000, 1)
    slow = kv.simulate(rules, [any_move] * 3, 100, 1)
    assert slow.turns == pytest.approx(fast.turns, rel=0.06)
    assert chi2_contingency([(*run.wins, run.ties) for run in (fast, slow)]).pvalue > 0.001


@pytest.mark.parametrize(
    ("rules", "guesser_wins", "turns"),
    [(duell.Basic(), 0.499880838, 8.553), (duell.Queen(), 0.494765122, 5.085)],
)
def test_a_million_random_games_give_the_known_values(rules, guesser_wins, turns):
    run = kv.simulate(rules, [duell.bots.Random()] * 2, 10**6, seed=1)
    assert run.shares[1] == pytest.approx(guesser_wins, abs=0.002)
    assert run.turns == pytest.approx(turns, abs=0.02)


def test_unlike_bots_give_their_calculated_chances():
    bots = [duell.bots.Stubborn(), duell.bots.Watchful()]
    run, exact = kv.simulate(duell.Queen(3), bots, 10**6, 1), duell.matchup(duell.Queen(3), *bots)
    assert run.shares == pytest.approx(exact.wins, abs=0.002)
    assert run.turns == pytest.approx(exact.turns, abs=0.02)


@pytest.mark.parametrize("rules", [duell.Basic(3), duell.Queen(2)])
def test_perfect_move_by_move_is_the_perfect_of_the_tables(rules):
    """A position does not say which green came first, so a policy must not depend on it."""

    def move_by_move(view):
        return duell.bots.Perfect().chances(view)

    assert duell.exploitability(rules, move_by_move) == 0


@pytest.mark.parametrize("choices", [1, 3, 32, 80])
def test_alias_tables_hold_the_chances_they_were_given(choices):
    rng, shape = np.random.default_rng(0), (200, choices)
    chances = rng.random(shape) ** 8 * (rng.random(shape) < rng.random((200, 1)))
    chances[:, choices // 2] += 1e-3
    chances[0] = 1
    chances /= chances.sum(axis=1, keepdims=True)
    limits, outcomes = alias_tables(chances)
    columns = limits.shape[1]
    full, found = 2**32 // columns, np.zeros_like(chances)
    below = limits - np.arange(columns) * full
    for row, column in product(range(200), range(columns)):
        found[row, outcomes[row, column, 0]] += below[row, column] / 2**32
        found[row, outcomes[row, column, 1]] += (full - below[row, column]) / 2**32
    assert found == pytest.approx(chances, abs=1e-8)
    assert not found[chances == 0].any()


def test_the_last_bits_of_a_chance_change_no_draw():
    chances = np.tile(np.repeat([1 / 48, 1 / 24], 16), (50, 1))
    blurred = chances * (1 + 1e-15 * np.random.default_rng(0).standard_normal(chances.shape))
    for one, other in zip(alias_tables(chances), alias_tables(blurred), strict=True):
        assert (one == other).all()
