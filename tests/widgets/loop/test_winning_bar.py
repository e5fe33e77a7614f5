import pytest

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz.loop._solver import solution
from tests.loop.boards import ALL_BLUE, LARGEST
from tests.widgets.duell.test_explorer import unfolded
from tests.widgets.user import buttons, field, press, reads

WHOLE = loop.Intro(board=ALL_BLUE)
BAR = "chance to win, with best play"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KAKERLAVIZ_CACHE", str(tmp_path / "cache"))
    solution.forget(WHOLE)
    return tmp_path / "cache"


def asked(rules):
    screen = kv.play(rules)
    press(screen, "Show the winning chances")
    return reads(screen)


def test_a_short_race_has_its_bar_and_ranked_hints_unasked(clock):
    screen = kv.play(loop.Intro(beetles=1), ["Ada", "Ben"], seed=1)
    clock.wait(1)
    assert f"57.3% {BAR} 42.7%" in reads(screen)
    press(screen, "Roll", "Hint")
    clock.wait(1)
    assert "Your chance to win after each move" in reads(screen)


def test_the_whole_game_is_solved_by_a_button_and_can_be_stopped_and_removed(clock, folder):
    screen = kv.play(WHOLE, ["Ada", "Ben"], seed=1)
    press(screen, "Roll", "Hint")
    clock.wait(1)
    assert "The coach would move" in reads(screen)
    assert "solved" not in reads(screen)
    press(screen, "Show the winning chances")
    assert "1 MB on disk" in reads(screen)
    press(screen, "Solve the game", "Stop solving")
    clock.wait(1)
    assert BAR not in reads(screen)
    press(screen, "Solve the game")
    clock.wait(1)
    assert BAR in reads(screen)
    assert "Your chance to win after each move" in reads(screen)
    assert f"MB in {folder}" in reads(screen)
    press(screen, "Remove the solution")
    assert not list(folder.iterdir())
    assert "Solve the game" in buttons(screen)


def test_perfect_says_what_the_whole_game_takes_and_waits_to_be_asked(clock, folder):
    screen = kv.play(WHOLE, ["Ada", "Ben"], seed=1)
    press(screen, "Players")
    field(screen, "Seat 1").value = "Perfect"
    for pressed in ((), ("Solve the game", "Stop solving")):
        press(screen, *pressed)
        clock.wait(5)
        assert "takes a few minutes, and 1 MB" in reads(screen)
        assert (screen.match.moves, folder.exists()) == ((), False)
    press(screen, "Solve the game")
    clock.wait(5)
    assert screen.match.moves


def test_a_solve_goes_on_in_the_next_screen_from_where_it_was(clock, monkeypatch):
    slices = []

    def work():
        for number in range(100):
            clock.time += 0.05
            slices.append(number)
            yield number / 100

    shared = solution.shared(WHOLE)
    monkeypatch.setattr(shared, "_begin", work)
    screen = kv.play(WHOLE)
    press(screen, "Show the winning chances", "Solve the game")
    clock.wait(1)
    screen.close()
    before, screen = len(slices), unfolded(WHOLE)
    clock.wait(1)
    press(screen, "Stop solving")
    assert 5 < before < len(slices) == slices[-1] + 1
    assert "Show the winning chances" in buttons(kv.play(WHOLE))


def test_a_cached_game_opens_by_itself(clock):
    loop.solve(WHOLE)
    solution.shared(WHOLE).result = None  # as in a new kernel
    screen = unfolded(WHOLE)
    press(screen, "Best move")
    clock.wait(1)
    assert BAR in reads(screen)
    assert "A best move for each roll of Player 1" in reads(screen)
    assert "Remove the solution" in buttons(screen)


def test_an_endgame_has_its_bar_at_no_cost(clock, folder):
    screen = unfolded(loop.Intro())
    for seat in 0, 1:
        clock.wait(1)
        assert BAR not in reads(screen)
        field(screen, "Put").value, field(screen, "on").value = (seat, 2), "goal"
    clock.wait(1)
    short = loop.Intro(beetles=2)
    chance = loop.solve(short).at(loop.position(short, "P7 P15", "loop", face_up=3)).value
    assert f"{chance:.1%} {BAR}" in reads(screen)
    assert not folder.exists()


def test_a_browser_waits_to_be_asked(clock, monkeypatch):
    rules = loop.Intro(board=ALL_BLUE, beetles=1)
    solution.forget(rules)
    with monkeypatch.context() as patch:
        patch.setattr(solution, "IN_A_BROWSER", True)
        screen = kv.play(rules)
        clock.wait(1)
        assert BAR not in reads(screen)
        press(screen, "Show the winning chances")
        clock.wait(1)
        assert BAR in reads(screen)
        assert "too large" not in reads(kv.play(loop.Intro()))
        assert "too large to solve in a browser" in asked(loop.Intro())
        too_large_anywhere = loop.Intro(board=loop.Board(pink=loop.Path(20, 20)))
        assert "Choose shorter paths" in asked(too_large_anywhere)


def test_other_games_have_no_bar_and_a_refusal_says_why(clock):
    assert "Show the winning chances" not in buttons(kv.play(loop.Intro(3, ALL_BLUE)))
    assert "too large to solve in 2 GB" in reads(unfolded(loop.Intro(board=LARGEST)))
    endless = loop.Board((1,), ("roach",), loop.Path(7, 7), loop.Path(7, 7))
    screen = kv.play(loop.Intro(board=endless, beetles=1))
    clock.wait(1)
    press(screen, "Show the winning chances")
    assert "can go on for ever" in reads(screen)
    assert not clock.awaited


def test_a_review_turns_to_luck_and_errors_once_the_game_is_solved(clock):
    bots = [loop.bots.Random()] * 2
    screen = kv.review(kv.simulate(WHOLE, bots, 1, seed=1, samples=1).samples[0])
    clock.wait(1)
    assert "Steps so far" in reads(screen)
    press(screen, "Show the winning chances", "Solve the game")
    clock.wait(1)
    press(screen, "Next")
    assert "The winning chance of" in reads(screen)
    press(screen, "Next error")
    assert "which gave up" in reads(screen)
    press(screen, "Summary")
    assert "Errors took" in reads(screen)
