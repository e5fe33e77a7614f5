import math
from fractions import Fraction
from random import Random

import pytest

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz._core.work import finish
from kakerlaviz.loop import Board, Intro, Path, bots
from kakerlaviz.loop._analysis import coach
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._solver import interval_iteration, solution
from tests.loop.boards import ALL_BLUE, CRAWLING, LARGEST, random_board
from tests.loop.playing import play, random_game

SMALL = Board((1, 1, 2), ("roach", "roach", 0, 1), Path(2, 2, (1,)), Path(2, 2, (1,)))
UNEVEN = Board((1, 2, 3), ("roach", 0, 2), Path(1, 3, (4,)), Path(3, 1))
ENDLESS = Board((1,), ("roach",), Path(7, 7), Path(7, 7))


@pytest.mark.parametrize(
    ("beetles", "states", "value"), [(1, 3_484, 0.572746884), (2, 765_848, 0.542665108)]
)
def test_known_values(beetles, states, value):
    found = loop.solve(Intro(beetles=beetles))
    assert found.states == states
    assert found.low <= value <= found.high <= found.low + 1e-5
    assert found.value == pytest.approx(value, abs=1e-8)
    assert "our assumed board" in repr(found)


def test_a_known_position_from_either_seat():
    rules = Intro(beetles=1)
    for spaces, seat in (("P6", "Y13"), 0), (("Y13", "P6"), 1):
        found = loop.solve(rules).at(loop.position(rules, *spaces, face_up=3, seat=seat))
        assert found.low <= 0.276246422 <= found.high


def by_the_engine(solved, state, seat):
    """Exact bounds for `seat`, from those of the positions that the engine reaches in one move."""

    def bounds(move):
        after = engine.apply(state, move)[0]
        if after.winners:
            return [after.winners == (seat,)] * 2
        if after.roll or after.stopped:
            return by_the_engine(solved, after, seat)
        found = solved.at(after)
        low, high = Fraction(found.low), Fraction(found.high)
        return (low, high) if after.seat == seat else (1 - high, 1 - low)

    (turn,) = engine.turns(state)
    both = zip(*map(bounds, turn.moves), strict=True)
    if not turn.chances:
        return [max(each) for each in both]
    return [sum(p * v for p, v in zip(turn.chances, each, strict=True)) for each in both]


@pytest.mark.parametrize(
    "rules",
    [
        Intro(beetles=2),
        *(Intro(board=board) for board in (SMALL, UNEVEN, ALL_BLUE)),
        *(Intro(board=random_board(seed, 4), beetles=2) for seed in (1, 2, 3)),
    ],
)
def test_the_engine_bears_out_both_bounds_in_exact_arithmetic(rules):
    """One turn of the engine only tightens them, which makes them bounds if the game ends."""
    solved, rng = loop.solve(rules), Random(0)
    spaces, checked = rules.board.track.spaces, 0
    while checked < 25:
        near = rng.randrange(len(spaces))  # crowded, so that beetles are pushed on
        yard = [rng.choices(spaces[max(0, near - 8) : near + 1], k=rules.beetles) for _ in "ab"]
        try:
            state = loop.position(rules, *yard, face_up=rng.randrange(4), seat=rng.randrange(2))
        except ValueError:
            continue
        found, (low, high) = solved.at(state), by_the_engine(solved, state, state.seat)
        assert found.low <= low <= high <= found.high <= found.low + 1e-5
        checked += 1


def test_each_move_is_worth_the_position_that_it_leads_to():
    rules = Intro(beetles=2)
    solved, state = loop.solve(rules), loop.position(rules, "P6 Y10", "P4 loop", face_up=3)
    options = solved.at(state).options("2 roach")
    rolled = play(state, "roll 2 roach")
    assert set(options) == set(engine.turns(rolled)[0].moves)
    assert list(options.values()) == sorted(options.values(), reverse=True)
    assert options == {move: solved.at(play(rolled, move)).value for move in options}
    assert solved.at(rolled).options() == options
    assert solved.at(rolled).value == options[solved.at(state).best_move("2 roach")]
    with pytest.raises(ValueError, match="roll must be"):
        solved.at(state).options("9 9")
    with pytest.raises(ValueError, match=r"position is of Intro\(players=2, board=Board\(\)\)"):
        solved.at(loop.position(Intro()))


def test_an_endgame_is_the_short_race():
    whole, short = Intro(board=UNEVEN), Intro(board=UNEVEN, beetles=2)
    long_way = loop.solve(whole).at(loop.position(whole, "P1 Y2 goal", "loop goal", face_up=2))
    short_way = loop.solve(short).at(loop.position(short, "P1 Y2", "loop", face_up=2))
    assert (long_way.low, long_way.high) == (short_way.low, short_way.high)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Intro(3), "not for 3 players"),
        (loop.Action(), "not Action"),
        (loop.Duel(), "not Duel"),
        (Intro(board=LARGEST), "too large to solve in 2 GB"),
        (Intro(board=ENDLESS), "can go on for ever"),
        (Intro(board=CRAWLING, beetles=1), "can go on for ever, or for so long"),
    ],
)
def test_what_cannot_be_solved_is_refused(rules, cause):
    with pytest.raises(ValueError, match=cause):
        loop.solve(rules)
    with pytest.raises(ValueError, match=cause):
        kv.simulate(rules, [bots.Perfect()] * rules.players, 2)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KAKERLAVIZ_CACHE", str(tmp_path / "cache"))
    for board in SMALL, ALL_BLUE:
        solution.forget(Intro(board=board))
    return tmp_path / "cache"


def solved_anew(rules):
    """As in a new process. Also whether it had to be computed."""
    solution.shared(rules).result = None
    shares = []
    return loop.solve(rules, progress=shares.append), any(0 < share < 1 for share in shares)


def test_a_whole_game_is_cached_by_board_and_a_short_race_is_not(folder):
    loop.solve(Intro(board=SMALL, beetles=2))
    assert not folder.exists()
    first, computed = solved_anew(Intro(board=SMALL))
    (path,) = folder.iterdir()
    assert computed
    assert str(path) in repr(first)
    again, computed = solved_anew(Intro(board=SMALL))
    assert (again.low, again.high, computed) == (first.low, first.high, False)
    loop.solve(Intro(board=ALL_BLUE))
    assert len(list(folder.iterdir())) == 2


def test_a_damaged_cache_is_computed_again(folder):
    rules = Intro(board=ALL_BLUE)
    value = loop.solve(rules).value
    (path,) = folder.iterdir()
    good = path.read_bytes()
    for bad in b"", good[: len(good) // 2], good + b"x", good[:999] + b"\x7f" + good[1000:]:
        path.write_bytes(bad)
        found, computed = solved_anew(rules)
        assert (found.value, computed, path.read_bytes()) == (value, True, good)


def test_a_folder_that_cannot_be_written_costs_only_the_cache(folder):
    folder.write_text("a file in its place")
    assert "cached" not in repr(loop.solve(Intro(board=ALL_BLUE)))


def test_two_callers_share_one_solve_and_one_that_stops_leaves_nothing(folder, monkeypatch):
    rules, begun, solve = Intro(board=ALL_BLUE), [], interval_iteration.solve
    monkeypatch.setattr(interval_iteration, "solve", lambda *a: begun.append(a) or solve(*a))
    stopped = solution.solving(rules)
    while next(stopped) < 1:  # until it is being written
        pass
    stopped.close()
    assert (solution.solved(rules), list(folder.glob("*"))) == (None, [])
    waiting = solution.solving(rules)
    while next(waiting) < 0.5:
        pass
    assert loop.solve(rules) is finish(waiting)
    assert len(begun) == 2


def test_only_solving_a_large_board_drops_the_last_from_memory(folder, monkeypatch):
    monkeypatch.setattr(solution, "_QUICK_BYTES", 0)
    one, other = (Intro(board=Board((n,), ("roach", 0)), beetles=1) for n in (11, 12))
    loop.solve(one)
    assert not solution.solved(other)
    assert solution.solved(one)
    loop.solve(other)
    assert not solution.solved(one)


@pytest.mark.slow
def test_perfect_players_win_as_often_as_solved_and_beat_the_hasty():
    rules, games = Intro(beetles=2), 40_000
    run = kv.simulate(rules, [bots.Perfect()] * 2, games, seed=1)
    assert run.tuned
    assert run.wins[0] / games == pytest.approx(loop.solve(rules).value, abs=2 / math.sqrt(games))
    contest = loop.compare_bots(rules, [bots.Perfect(), bots.Hasty()], 4000)
    assert contest.wins[0].interval[0] > 0.5


def test_a_hint_ranks_the_moves_of_an_endgame_and_else_is_the_guides():
    loop.solve(short := Intro(beetles=2))
    advice = coach.advise(play(loop.position(Intro(), "P2 Y9 goal", "goal"), "roll 2 1"), 0, ())
    options = loop.solve(short).at(loop.position(short, "P2 Y9")).options("2 1")
    assert advice.marks.keys() == set(map(str, options))
    assert advice.sentence.count("%") == len(options)
    advice = coach.advise(play(loop.position(Intro(), "P2 Y9 goal"), "roll 2 1"), 0, ())
    assert "The coach would move" in advice.sentence


def test_a_review_splits_the_whole_result_into_errors_and_luck():
    rules = Intro(beetles=2)
    solved = loop.solve(rules)
    *_, (_, _, last, _) = game = list(random_game(rules, 3, most=999))
    found, _throws = finish(
        coach.review(solved, [move for _, move, *_ in game], lambda _: ["Ada", "Ben"])
    )
    assert (found.chances[0], found.chances[-1]) == (solved.value, last.winners == (0,))
    errors = [error for turn in found.turns for error in turn.errors]
    assert {error.seat for error in errors} == {0, 1}
    for error in errors:
        state, move, *_ = game[error.move]
        options = solved.at(state).options()
        assert error.cost == pytest.approx(max(options.values()) - options[move], abs=1e-6)
    gifts = sum(error.cost if error.seat else -error.cost for error in errors)
    luck = sum(turn.luck for turn in found.turns)
    assert gifts + luck == pytest.approx(found.chances[-1] - found.chances[0])

    perfect = kv.simulate(rules, [bots.Perfect()] * 2, 1, seed=1, samples=1).samples[0]
    found, _throws = finish(coach.review(solved, perfect.moves, lambda _: ["Ada", "Ben"]))
    assert "Nobody made an error" in found.sentence
