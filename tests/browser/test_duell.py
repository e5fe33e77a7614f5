import math
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kakerlaviz import duell
from kakerlaviz._core.lesson import LessonProgress
from kakerlaviz._draw import art
from kakerlaviz.duell._lessons import lesson
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._view import layout as board

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
TWO_PEOPLE = "kv.play(duell.Basic(reach=2), ['Ada', 'Ben'])"
WING = "#ad6428"


def tile(guesser, row):
    return board.tile_x(guesser), board.row_y(row)


def tile_edge(guesser, row):
    return board.tile_x(guesser) - 24, board.row_y(row) + 20


def wing(row, steps, reach=2):
    return board.square_x(steps, reach) + 7, board.row_y(row) + 10


def hide(screen, guesser, row):
    expect(screen.prompt).to_contain_text("look away")
    screen.click(*tile(guesser, row))
    screen.button("Hand over").click()
    expect(screen.prompt).to_contain_text("flip a tile")


def finish_lesson(screen, rules, tallest=math.inf):
    """With right answers, and moves made on the board."""
    walk = LessonProgress(engine, lesson(rules))
    for index, step in enumerate(walk.lesson.steps):
        expect(screen.root).to_contain_text(f"step {index + 1} of")
        walk.go_to(index)
        if step.question:
            right = next(option for option in step.question.options if option.right)
            screen.button(right.text).click()
            walk.answer(right)
        while move := walk.next_move:
            for pick in move.picks if walk.learner_to_move else ():
                verb, row = pick.split()
                expect(screen.prompt).to_contain_text(re.compile(f"Your move: .* {row}", re.I))
                steps = walk.state.roaches["ABCD".index(row)]
                place = wing(row, steps, 4) if verb == "crown" else tile(walk.state.guesser, row)
                screen.click(*place)
            walk.play_next()
        expect(screen.prompt).to_contain_text(re.compile("Press Next|Lesson complete"))
        assert screen.root.bounding_box()["height"] <= tallest
        if step is not walk.lesson.steps[-1]:
            screen.button("Next").click()
    expect(screen.prompt).to_contain_text("Lesson complete")


def test_the_welcome_notebook_shows_pictures_and_then_a_whole_lesson(lab):
    with lab.notebook(file=NOTEBOOKS / "00_start.ipynb", run=False) as notebook:
        pictures = notebook.page.locator(".jp-OutputArea-output img")
        expect(pictures.nth(1)).to_be_visible()
        notebook.press_run()
        notebook.wait_for_board()
        expect(notebook.page.get_by_role("heading", level=1)).to_be_in_viewport()
        screen = notebook.screen()
        room = notebook.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        finish_lesson(screen, duell.Basic(), room)
        expect(screen.prompt).to_contain_text("Quiz: 3 of 3")


def test_a_whole_game_on_the_canvas_across_a_reload_and_a_second_view(lab):
    with lab.notebook(f"game = {TWO_PEOPLE}\ngame", "game", own_tab=True) as notebook:
        screen = notebook.screen()
        screen.expect_colour(*wing("A", 0), WING)
        hide(screen, 1, "C")
        screen.click(*tile(1, "A"))
        screen.expect_colour(*tile_edge(1, "A"), art.GREEN)
        screen.expect_colour(*wing("A", 1), WING)
        assert screen.colour(*wing("A", 0)) == art.PAPER
        notebook.screen(1).expect_colour(*wing("A", 1), WING)

        notebook.reload()
        screen.expect_colour(*wing("A", 1), WING)
        screen.click(*tile(1, "C"))
        screen.expect_colour(*wing("B", -1), WING)
        hide(notebook.screen(1), 0, "A")
        screen.click(*tile(0, "B"))
        expect(screen.prompt).to_contain_text("Ada wins!")
        screen.expect_colour(215, 220, art.SEATS[0])  # the banner

        notebook.run_cell(0)
        notebook.wait_for_kernel()
        expect(screen.prompt).to_contain_text("Ada wins!")
        screen.button("New game").click()
        expect(screen.prompt).to_contain_text("look away")
        screen.expect_colour(*wing("A", 0), WING)

        page = notebook.page
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(screen.root).to_have_class(re.compile("disconnected"))
        notice = screen.root.evaluate("(screen) => getComputedStyle(screen, '::before').content")
        assert "Run all cells" in notice


def test_keyboard_mouse_and_wheel(lab):
    with lab.notebook(TWO_PEOPLE, *["1"] * 20) as notebook:
        screen, page = notebook.screen(), notebook.page
        screen.click(*tile(1, "A"), button="right")
        screen.click(380, 30)
        page.keyboard.type("add")
        for _ in range(9):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == "Hide red in C":
                break
        page.keyboard.press("Enter")
        expect(screen.button("Hand over")).to_be_focused()
        page.keyboard.press("Space")
        expect(screen.button("Flip A")).to_be_focused()
        page.keyboard.press("Enter")
        expect(screen.status).to_contain_text("Ben flips A: green!")
        expect(screen.button("Flip B")).to_be_focused()
        expect(page.locator(".jp-Cell")).to_have_count(21)

        screen.button("Flip C").dblclick(delay=120)
        expect(screen.prompt).to_contain_text("Ada, look away")
        screen.canvas.hover()
        page.mouse.wheel(0, 900)
        expect(screen.canvas).not_to_be_in_viewport()


def test_a_click_on_a_board_that_is_half_out_of_sight(lab):
    with lab.notebook("print('\\n' * 25)", TWO_PEOPLE) as notebook:
        screen, page = notebook.screen(), notebook.page
        notebook.run_cell(0)
        page.locator(".jp-WindowedPanel-outer").evaluate(
            "(pane, top) => { pane.scrollTop += top - 598; }", screen.canvas.bounding_box()["y"]
        )
        box, point = screen.canvas.bounding_box(), screen.point(*tile(1, "A"))
        assert box["y"] + box["height"] > 818
        page.mouse.click(box["x"] + point["x"], box["y"] + point["y"])
        screen.button("Hand over").click()
        screen.button("Flip A").click()
        expect(screen.status).to_contain_text("Ben flips A: red!")


def test_a_tap_on_a_dense_tablet(lab):
    tablet = {"width": 820, "height": 1180, "has_touch": True, "device_scale_factor": 3}
    with lab.notebook(TWO_PEOPLE, "kv.explore(duell.Queen())", **tablet) as notebook:
        notebook.command("application:toggle-left-area")
        screen, page = notebook.screen(), notebook.page
        page.wait_for_function(
            "[...document.querySelectorAll('.kv-canvas')].every("
            "(c) => c.clientWidth > 600 && c.width >= 3 * c.clientWidth)"
        )
        screen.expect_colour(*wing("A", 0), WING)
        screen.canvas.tap(position=screen.point(*tile(1, "B")))
        screen.button("Hand over").tap()
        expect(screen.prompt).to_contain_text("flip a tile")
        screen.canvas.tap(position=screen.point(*tile(1, "B")))
        expect(screen.status).to_contain_text("Ben flips B: red!")
        for each in page.locator(".kv-screen").all():
            assert each.evaluate("(screen) => screen.scrollWidth <= screen.clientWidth")


@pytest.mark.slow
def test_running_the_cell_again_stops_the_old_bots(lab):
    start = (
        "games = [*globals().get('games', []), "
        "kv.play(duell.Basic(8), [duell.bots.Random()] * 2)]\ngames[-1]"
    )
    with lab.notebook(start, "games[0]") as notebook:
        expect(notebook.screen(1).status).to_contain_text("flips")
        notebook.run_cell(0)
        expect(notebook.screen(1).prompt).to_have_text("Paused.")
        expect(notebook.screen(0).status).to_contain_text("flips")
        expect(notebook.screen(1).prompt).to_have_text("Paused.")


def test_the_explorer(lab):
    with lab.notebook("kv.explore(duell.Basic())") as notebook:
        screen = notebook.screen()
        screen.button("Show more").click()
        screen.click(*wing("A", 3, reach=4))
        expect(screen.root).to_contain_text("wins the game with chance 3/4")
        screen.root.get_by_role("slider", name="Red in A").press("ArrowRight")
        expect(screen.root).to_contain_text("wins the game with chance 5/7")
        screen.button("Play it out").click()
        screen.button("10,000 times").click()
        expect(screen.root).to_contain_text("simulated, 10,000 turns")
