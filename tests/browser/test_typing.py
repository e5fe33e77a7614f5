"""Enter and buttons act on all that was typed, however far behind the kernel is."""

from playwright.sync_api import expect

from kakerlaviz import loop

SLOW_KERNEL = """\
import time, ipywidgets
take = ipywidgets.Text.set_state
ipywidgets.Text.set_state = lambda *args: (time.sleep(0.7), take(*args))
"""


def test_nothing_overtakes_typing(lab):
    with lab.notebook("kv.edit_board()", "kv.exercise('second-flip')", SLOW_KERNEL) as notebook:
        notebook.wait_for_kernel()
        editor, exercise = notebook.screen(0), notebook.screen(1)
        answer = exercise.root.get_by_label("Your answer")
        answer.press_sequentially("33.3%")
        answer.press("Enter")
        expect(exercise.root).to_contain_text("Right.")

        editor.root.get_by_label("File").select_text()
        notebook.page.keyboard.type("typed-fast")
        die = editor.root.get_by_label("Points die")
        die.select_text()
        notebook.page.keyboard.type("1 2 2 3 3 4")
        editor.button("Save").dispatch_event("click")  # as on an iPad: the field keeps the focus
        expect(editor.root).to_contain_text("typed-fast.toml")
        assert loop.Board.load(lab.folder / "typed-fast.toml").points_die == (1, 2, 2, 3, 3, 4)

        die.press_sequentially(" six")
        expect(editor.root.locator(".kv-wrong")).to_contain_text("six")  # the preview is still live
