from playwright.sync_api import expect

from kakerlaviz.duell._view import layout as board

GAME = """match = kv.Match(duell.Queen(), ["Ada", "Ben"])
match.play("hide C crown A", "flip A", "flip C", "hide B crown C", "flip B")
kv.review(match)"""


def test_the_analysis_board_and_the_review(lab):
    with lab.notebook("kv.explore(duell.Basic())", GAME) as notebook:
        analysis, review = notebook.screen(0), notebook.screen(1)
        analysis.button("Show more").click()
        analysis.click(board.square_x(3, 4), board.row_y("D"))
        expect(analysis.root.locator(".kv-balance")).to_contain_text("78.3%")
        analysis.button("Matrix").click()
        expect(analysis.root.locator(".kv-pair td[style]")).to_have_count(24 * 4)
        analysis.button("Your mix").click()
        expect(analysis.root).to_contain_text("A guesser who begins with D")

        cursor = review.root.locator(".kv-cursor i")
        expect(cursor).to_be_visible()
        before = cursor.bounding_box()
        review.button("Next error").click()
        expect(review.root).to_contain_text("Ben crowned C, which gave up")
        assert cursor.bounding_box()["x"] > before["x"] + 100
        assert before["height"] > 150
