import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations_with_replacement
from random import Random
from statistics import mean, stdev
from threading import Event

import pytest

from kakerlaviz import loop
from kakerlaviz._core import work
from kakerlaviz.loop import Board, Intro, Path
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import State
from kakerlaviz.loop._solver import value_iteration
from kakerlaviz.loop._solver.solo import shared
from tests.loop.boards import CRAWLING, ENDLESS, LARGEST, random_board
from tests.loop.playing import play


@pytest.mark.parametrize(
    ("beetles", "turns"), [(1, 5.928391452), (2, 11.689858686), (3, 17.097770945)]
)
def test_known_values(beetles, turns):
    solution = loop.solo(Board(), beetles)
    assert solution.turns == pytest.approx(turns, abs=1e-9)
    assert 0 < solution.error < 1e-9


def test_the_size_of_the_default_problem_and_how_it_prints():
    assert len(loop.solo().table.placements.rows) == 4557
    assert repr(loop.solo()) == (
        "Alone with 3 beetles on our assumed board: 17.097771 turns on average (error under 1e-06)"
    )


def one_turn_by_the_engine(board, beetles, face_up):
    """The Bellman equation's right side, with the real engine playing the turn."""
    solution = loop.solo(board, len(beetles))

    @cache
    def value(state):
        if state.seat or set(state.beetles[0]) == {"goal"}:
            return solution.turns_from(state.beetles[0], state.face_up % 4)
        (turn,) = engine.turns(state)
        values = [value(engine.apply(state, move)[0]) for move in turn.moves]
        if not turn.chances:
            return min(values)
        return sum(p * each for p, each in zip(turn.chances, values, strict=True))

    return 1 + value(State(Intro(2, board), (beetles, ()), face_up=face_up))


@pytest.mark.parametrize(
    ("board", "beetles"),
    [
        *((random_board(seed, longest=2), 1 + seed % 3) for seed in range(6)),
        (Board((1, 5), ("roach", 0), Path(1, 3, (4,)), Path(3, 1)), 3),
        (Board((1,), ("roach",), Path(3, 1), Path(3, 2, (1,))), 3),
    ],
)
def test_every_value_satisfies_the_engines_own_equation(board, beetles):
    solution = loop.solo(board, beetles)
    for spaces in combinations_with_replacement(board.track.spaces, beetles):
        on_paths = [space for space in spaces if space not in ("start", "goal")]
        if len(set(on_paths)) == len(on_paths) and spaces[0] != "goal":
            for face_up in (0, 3):
                expected = one_turn_by_the_engine(board, spaces, face_up)
                assert solution.turns_from(spaces, face_up) == pytest.approx(expected, abs=1e-9)


def test_the_best_move_depends_on_the_tiles():
    solution = loop.solo()
    options = solution.options("P6 goal P1", "2 roach", face_up=3)
    assert list(map(str, options)) == ["move P1 P3", "move P6 loop"]
    assert str(solution.best_move("P2 goal Y9", "roll 2 ROACH", 3)) == "move P2 P4"
    assert str(solution.best_move("P2 goal Y9", "2 roach", 0)) == "move Y9 Y11"


def test_a_board_that_cannot_be_finished_says_so():
    alone = loop.solo(ENDLESS, 1)
    assert alone.turns == math.inf
    assert "cannot be finished" in repr(alone)
    assert alone.turns_from("P12") == 4  # home on the move before the fourth tile
    assert alone.turns_from("P11") == math.inf  # it may be lucky, but one catch is for ever


def test_three_beetles_finish_where_one_cannot():
    """Spare beetles can waste a move to dodge the loop, if all three go home together."""
    solution, rng, lengths = loop.solo(ENDLESS), Random(0), []
    for _ in range(100):
        state, turns = engine.start(Intro(2, ENDLESS)), 0
        while not state.winners and turns < 5000:
            move = solution.best_move(state.beetles[0], "1 roach", state.face_up)
            state, turns = play(state.changed(seat=0), "roll 1 roach", move), turns + 1
            if state.stopped:
                state = play(state, f"coin {rng.choice(['pink', 'yellow'])}")
        lengths.append(turns)
    assert max(lengths) < 5000
    assert abs(mean(lengths) - solution.turns) < 3 * stdev(lengths) / 10
    assert solution.turns_from("goal goal") == math.inf


def test_a_board_that_finishes_very_slowly():
    solution = loop.solo(CRAWLING, 2)
    assert solution.turns > 500
    assert solution.error < 1e-6
    expected = one_turn_by_the_engine(CRAWLING, ("start", "start"), 0)
    assert solution.turns == pytest.approx(expected, abs=1e-8)


def test_the_error_bound_holds_when_iteration_is_cut_short(monkeypatch):
    monkeypatch.setattr(value_iteration, "_MAX_SWEEPS", 4)
    rough = type(loop.solo())(Board(), 3, work.finish(value_iteration.solve(Board(), 3)))
    assert 1e-6 < abs(rough.turns - loop.solo().turns) <= rough.error < math.inf


def test_many_threads_share_one_solve_and_asking_never_waits(monkeypatch):
    board, started, finish, solves = Board((3, 5, 7)), Event(), Event(), []
    solve = value_iteration.solve

    def held(*arguments):
        solves.append(arguments)
        started.set()
        assert finish.wait(60)
        return (yield from solve(*arguments))

    monkeypatch.setattr(value_iteration, "solve", held)
    with ThreadPoolExecutor(4) as pool:
        answers = [pool.submit(loop.solo, board) for _ in range(4)]
        assert started.wait(60)
        assert not shared(board, 3).result
        finish.set()
    assert len({id(answer.result()) for answer in answers}) == len(solves) == 1
    assert shared(board, 3).result


@pytest.mark.slow
def test_the_largest_board():
    solution = loop.solo(LARGEST)
    assert solution.error < 1e-9
    expected = one_turn_by_the_engine(LARGEST, ("P18", "Y20", "loop"), 3)
    assert solution.turns_from("P18 Y20 loop", 3) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: loop.solo(Board(), 4), "beetles.*1 to 3"),
        (lambda: loop.solo(Intro()), "board must be"),
        (lambda: loop.solo().best_move("P3", "9 1"), "roll must be"),
        (lambda: loop.solo().best_move("P3", 3), "roll must be"),
        (lambda: loop.solo().best_move("goal goal goal", "1 1"), "no move"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_importing_loads_nothing_heavy():
    code = (
        "import sys, kakerlaviz.loop._lessons, kakerlaviz.loop._view.picture, "
        "kakerlaviz.loop._analysis.coach;"
        "print({'numpy', 'scipy', 'pydantic', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
