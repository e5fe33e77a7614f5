import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.widgets.user import press, reads, source

MINE = loop.Board((2, 6), ("roach", 0), loop.Path(5, 9, (2, 7)), loop.Path(1, 3))
OWN_YARD = (
    "your own The size of the yard Your pink path has 5 spaces before the loop and 9 after it, "
    "with blue on P2 and P7. Your yellow path has 1 space before the loop and 3 after it, and no"
)
OWN_DICE = (
    "your own The faces of the dice Your points die shows 2, 6. Your cockroach die shows "
    "cockroach, 0."
)
OUR_YARD, OUR_DICE = "assumed The size of the yard Ours has 7", "assumed The faces of the dice Our"


@pytest.mark.parametrize("kind", [loop.Intro, loop.Action, loop.Duel])
@pytest.mark.parametrize(
    ("board", "expected"),
    [(loop.Board(), {OUR_YARD, OUR_DICE}), (MINE, {OWN_YARD, OWN_DICE})],
    ids=["ours", "mine"],
)
def test_the_card_describes_the_board_in_use(kind, board, expected):
    game, lesson = kv.play(kind(board=board)), kv.learn(kind(board=board))
    press(game, "Rules")
    press(lesson, "Next")
    for screen in (game, lesson):
        said = {each for each in (OUR_YARD, OUR_DICE, OWN_YARD, OWN_DICE) if each in reads(screen)}
        assert said == expected
        assert ("Your own: as you set it" in reads(screen)) == (board != loop.Board())
    assert source(lesson).count("kv-lit") == 2


def test_the_card_gives_the_reach_in_use():
    lesson = kv.learn(duell.Basic(6))
    press(lesson, "Next")
    assert "your own The final square Your final square is 6 steps" in reads(lesson)
    assert source(lesson).count("kv-lit") == 2


def test_the_lesson_marks_the_duty_to_go_on_as_assumed():
    lesson = kv.learn(duell.Basic())
    press(lesson, *["Next"] * 4, "No, I must go on")
    assert "assumed No stopping The guesser may not stop early" in reads(lesson)


def test_german_nouns_keep_their_capital_among_the_sources():
    lesson = kv.learn(duell.Basic(6), language="de")
    press(lesson, "Weiter")
    assert "Eigene Angabe:" in reads(lesson)


def test_a_refused_move_quotes_the_dice_in_use():
    with pytest.raises(kv.IllegalMove, match="Your points die shows 2, 6"):
        kv.Match(loop.Intro(board=MINE)).play("roll 1 0")
