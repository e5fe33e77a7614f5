import re
from random import Random

import pytest
from playwright.sync_api import expect

from kakerlaviz import loop
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import Table
from kakerlaviz.loop._view import picture

QUICK = (
    "loop.Board(points_die=(3, 4), cockroach_die=('roach', 'roach', 3), "
    "pink=loop.Path(3, 3, (2,)), yellow=loop.Path(3, 3, (2,)))"
)


def test_a_whole_intro_game_on_the_canvas(lab):
    """The same seed plays the same game here, which says where to click."""
    twin = Table(Match(loop.Intro(2, eval(QUICK)), ["Ada", "Ben"]), Random("1"))
    with lab.notebook(f"kv.play(loop.Intro(2, {QUICK}), ['Ada', 'Ben'], seed=1)") as notebook:
        screen = notebook.screen()
        for turn in iter(lambda: next(iter(twin.turns(people=True)), None), None):
            pick = twin.offered(turn)[0]
            scene = picture.draw(twin.view, DisplayState(twin.match.players, frozenset([pick])))
            screen.click(*scene.targets[0][1:3])
            twin.pick(turn, pick)
            expect(screen.status).to_contain_text(twin.match.describe().split(". ")[0])
            expect(screen.root.locator(".kv-line")).to_have_count(len(twin.match.moves))
        assert "coin" in " ".join(map(str, twin.match.moves))
        expect(screen.prompt).to_contain_text(f"{twin.match.players[twin.match.winners[0]]} wins!")
        screen.button("Review").click()
        screen.button("Next").click()
        expect(screen.status).to_contain_text("Ada rolls")
        screen.button("Back to the game").click()
        notebook.wait_for_board()
        screen.button("New game").click()
        expect(screen.prompt).to_contain_text("Ada: roll")


def test_painting_only_what_changed_leaves_no_trace(lab):
    cell = f"game = kv.play(loop.Action(3, {QUICK}), [loop.bots.Random()] * 3, seed=1); game"
    pixels = "(c) => window.kept = c.getContext('2d').getImageData(0, 0, c.width, c.height).data"
    wrong = f"""(c) => {{
        const before = window.kept;
        return ({pixels})(c).filter((value, at) => Math.abs(value - before[at]) > 48).length;
    }}"""
    with lab.notebook(cell, "game.page._handle_custom_msg({'pixels': 0}, [])") as notebook:
        screen = notebook.screen()
        screen.button("Start").click()
        expect(screen.status).to_contain_text("moves")
        notebook.page.wait_for_timeout(3000)
        screen.button("Pause").click()
        notebook.page.wait_for_timeout(1000)
        screen.canvas.evaluate(f"(c) => void ({pixels})(c)")
        screen.canvas.evaluate("(c) => c.getContext('2d').clearRect(0, 0, c.width, c.height)")
        notebook.run_cell(1)  # a whole repaint
        notebook.wait_for_board()
        assert screen.canvas.evaluate(wrong) < 100


@pytest.mark.slow
def test_a_duel_round_with_two_players_keys_interleaved(lab):
    cell = f"kv.play(loop.Duel(1, {QUICK}), ['Ada', 'Ben'], seed=1)"
    with lab.notebook(cell, "1") as notebook:
        screen, page = notebook.screen(), notebook.page
        screen.button("Start").click()
        expect(screen.prompt).to_contain_text("Get ready")
        for _ in range(200):
            page.keyboard.type("ajddl", delay=40)
            if "wins!" in screen.prompt.inner_text():
                break
        screen.button("More").click()
        screen.button("Moves").click()
        expect(screen.prompt).to_contain_text("wins!")
        expect(screen.root.locator(".kv-line").first).to_be_visible()
        verbs = re.findall("hunt|roll|move", screen.root.locator(".kv-log").inner_text())
        assert re.search("hunt roll move.* hunt.* roll", " ".join(verbs))
        expect(page.locator(".jp-Cell")).to_have_count(2)


@pytest.mark.slow
def test_a_page_on_a_slow_processor_pauses_the_game(lab):
    cell = "game = kv.play(loop.Action(4), [loop.bots.Random()] * 4, seed=1); game"
    with lab.notebook(cell) as notebook:
        screen, page = notebook.screen(), notebook.page
        screen.button("More").click()
        screen.root.get_by_role("slider", name="Bots").press("End")
        screen.button("Start").click()
        expect(screen.prompt).to_contain_text("Go!")
        processor = page.context.new_cdp_session(page)
        processor.send("Emulation.setCPUThrottlingRate", {"rate": 100})
        page.wait_for_timeout(10_000)
        processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        expect(screen.prompt).to_contain_text("This page fell behind")
        screen.button("Resume").click()
        expect(screen.prompt).to_contain_text("Get ready")


def test_running_the_cell_again_stops_the_clock(lab):
    start = "games = [*globals().get('games', []), kv.play(loop.Duel(), [loop.bots.Hasty()] * 2)]"
    with lab.notebook(start, "games[0]") as notebook:
        screen = notebook.screen()
        screen.button("Start").click()
        expect(screen.button("Pause")).to_be_visible()
        notebook.run_cell(0)
        expect(screen.button("Pause")).to_have_count(0)
