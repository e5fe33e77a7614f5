import re

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._core.protocol import picks
from kakerlaviz._play import catalog
from tests.widgets.user import buttons, click, press, reads, source


def lit(screen):
    return re.findall(r'kv-lit".*?<b>(.*?)</b>', source(screen))


@pytest.mark.parametrize("kind", catalog.rule_sets().values())
@pytest.mark.parametrize("by_text_alone", [False, True])
def test_a_whole_lesson_with_every_wrong_answer_first(kind, by_text_alone, clock):
    screen = kv.learn(kind())
    walk = screen._lesson_progress
    for step in walk.lesson.steps:
        assert step.text in reads(screen)
        for option in sorted(step.question.options if step.question else (), key=lambda o: o.right):
            press(screen, option.text)
            assert option.why in reads(screen)
        while not walk.done:
            if walk.learner_to_move and by_text_alone:
                press(screen, *re.search("Your move: (.*?)<", source(screen))[1].split(" and "))
            elif walk.learner_to_move:
                for pick in picks(walk.next_move):
                    click(screen, pick)
            else:
                clock.wait(0.5)
        if "Next" in buttons(screen):
            press(screen, "Next")
    assert re.search(r"Lesson complete! Quiz: 0 of \d", reads(screen))


def test_a_move_that_the_step_does_not_need_changes_nothing():
    screen = kv.learn(duell.Basic())
    press(screen, "Next", "Next", "Next", "Flip A")
    assert "this step needs: Flip B" in reads(screen)
    assert screen._lesson_progress.state.roaches == (0, 0, 0, 0)


def test_back_restart_and_the_shortcut():
    screen = kv.learn(duell.Queen())
    press(screen, "Next", "Next", "Next", "Flip B", "Next", "Back")
    assert "step 4 of 19" in reads(screen)
    assert "Flip B" in buttons(screen)
    press(screen, "Restart", "I know the basic game: skip to the crown")
    assert "Crown B" in buttons(screen)


def test_the_card_marks_every_rule_and_lights_one_only_after_the_prediction():
    screen = kv.learn(duell.Basic())
    assert len(re.findall(r">(printed|reported|assumed)<", source(screen))) == 15
    press(screen, *["Next"] * 5)
    assert lit(screen) == []
    press(screen, "A and D", "Flip C")
    assert lit(screen) == ["Red", "Rows left face down", "Swapping roles"]
