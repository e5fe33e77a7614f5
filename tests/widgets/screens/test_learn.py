import json
import re

import ipywidgets as w
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._core.lesson import LessonProgress
from kakerlaviz._play import catalog
from kakerlaviz.duell._tours import tour
from tests.loop.boards import EXTREMES
from tests.widgets.user import (
    buttons,
    click,
    has_class,
    picture,
    press,
    reads,
    source,
    styled,
    visible,
)


def lit(screen):
    return re.findall(r'kv-lit".*?<b>(.*?)</b>', source(screen))


def lesson_of(rules):
    return catalog.game_of(rules).lesson(rules)


def answer_wrong_first(screen, step):
    *wrong, right = sorted(step.question.options, key=lambda option: option.right)
    for option in wrong[:1] if step.quiz else wrong:
        press(screen, option.text)
        assert option.why in reads(screen)
    marked = [b.description for b in visible(screen, w.Button) if has_class(b, "kv-chosen")]
    assert marked == ([right.text] if step.quiz else [])
    press(screen, right.text)
    assert right.why in reads(screen)


def watch(screen, clock):
    for _ in range(200):
        if "Watch the board" not in reads(screen):
            return styled(screen, "prompt")
        clock.wait(0.5)
    pytest.fail("The tutor never finished.")


@pytest.mark.parametrize("kind", catalog.rule_sets().values())
@pytest.mark.parametrize("by_text_alone", [False, True])
def test_a_whole_lesson_with_every_wrong_answer_first(kind, by_text_alone, clock):
    screen = kv.learn(kind())
    script = LessonProgress(catalog.game_of(kind()).engine, lesson_of(kind()))  # the test's copy
    for index, step in enumerate(script.lesson.steps):
        script.go_to(index)
        assert step.text in reads(screen)
        if step.question:
            answer_wrong_first(screen, step)
            script.answer(next(each for each in step.question.options if each.right))
        while not script.done:
            if script.learner_to_move:
                wanted = re.fullmatch("Your move: (.*)", watch(screen, clock))[1]
                if by_text_alone:
                    press(screen, *wanted.split(" and "))
                else:
                    for pick in script.next_move.picks:
                        click(screen, pick)
            script.play_next()
        assert watch(screen, clock).startswith(("Press Next", "Lesson complete"))
        if "Next" in buttons(screen):
            press(screen, "Next")
    assert re.search(r"Lesson complete! Quiz: 0 of \d", reads(screen))


def test_a_move_that_the_step_does_not_need_changes_nothing():
    screen = kv.learn(duell.Basic())
    press(screen, "Next", "Next", "Next")
    before = picture(screen)
    press(screen, "Flip A")
    assert "this step needs: Flip B" in reads(screen)
    assert "All four cockroaches are in the middle." in reads(screen)
    assert picture(screen) == before


def test_back_restart_and_the_shortcut():
    screen = kv.learn(duell.Queen())
    press(screen, "Next", "Next", "Next", "Flip B", "Next", "Back")
    assert "step 4 of 19" in reads(screen)
    assert "Flip B" in buttons(screen)
    press(screen, "Restart", "I know the basic game: skip to the crown")
    assert "Crown B" in buttons(screen)


def test_the_card_grows_and_shows_a_rule_only_after_the_prediction():
    def marks():
        return source(screen).count('class="kv-rule')

    screen = kv.learn(duell.Basic())
    assert marks() == 1
    press(screen, *["Next"] * 5)
    assert lit(screen) == []
    assert "Rows left face down" not in reads(screen)
    press(screen, "A and D", "Flip C")
    assert lit(screen) == ["Red", "Rows left face down", "Swapping roles"]
    press(screen, *["Next"] * 5)
    assert marks() == 15
    assert set(re.findall(r"kv-mark kv-(\w+)", source(screen))) == {"assumed"}
    assert "Rules met so far: 15 of 15." in reads(screen)
    press(screen, "Restart")
    assert marks() == 1


@pytest.mark.parametrize(
    "rules",
    [
        *(kind() for kind in catalog.rule_sets().values()),
        duell.Basic(1, rows=2),
        duell.Queen(rows=6, reds=5, queen_steps=4),
        loop.Intro(beetles=1),
        *(kind(board=board) for kind in (loop.Intro, loop.Action, loop.Duel) for board in EXTREMES),
    ],
)
def test_the_first_step_is_played_on_the_board(rules):
    screen, step = kv.learn(rules), lesson_of(rules).steps[0]
    assert "Try it" in reads(screen)
    for move in step.moves:
        assert styled(screen, "prompt").startswith("Your move")
        click(screen, *move.picks)
    assert step.outcome in reads(screen)
    assert styled(screen, "prompt") == "Press Next to go on."


@pytest.mark.parametrize("name", ["odds", "bluffing"])
def test_a_tour_with_every_bet_lost_comes_back_after_each_step(name, clock):
    screen = kv.learn(name)
    for step in tour(name).steps:
        clock.wait(3)  # for the solver
        if step.question:
            wrong = next(option.text for option in step.question.options if not option.right)
            press(screen, wrong)
            assert wrong not in buttons(screen)
        for number in range(1, 80):
            for slider in visible(screen, w.IntSlider):
                slider.value = slider.min + number % (slider.max - slider.min + 1)
            own = [b for b in buttons(screen) if b not in ("Back", "Next", "Restart")]
            if own:
                press(screen, own[number % len(own)])
            if any(has_class(button, "kv-onward") for button in visible(screen, w.Button)):
                break
        if step.question:
            right = next(option.text for option in step.question.options if option.right)
            assert "Surprise!" in reads(screen)
            assert f"The right answer: {right}" in reads(screen)
        again = kv.learn(name)
        again.restore(json.loads(json.dumps(screen.snapshot())))
        assert (reads(again), picture(again)) == (reads(screen), picture(screen))
        if "Next" in buttons(screen):
            press(screen, "Next")


def test_an_unknown_tour_is_refused_with_the_names():
    with pytest.raises(ValueError, match="'odds' and 'bluffing'"):
        kv.learn("luck")


def test_a_lost_bet_in_a_notebook_marks_the_right_option():
    screen = kv.exercise(kv.Question("Which?", answer="B", options=["A", "B"], kind="bet"))
    press(screen, "A")
    marked = [b for b in visible(screen, w.Button) if has_class(b, "kv-right-option")]
    assert [button.description for button in marked] == ["B"]


@pytest.mark.parametrize("name", ["odds", "bluffing"])
def test_no_message_makes_the_page_cut_a_sliders_value(name, clock, wire):
    """The page applies the parts of one message in any order."""
    screen, known, moved = kv.learn(name), {}, 0
    while "Next" in buttons(screen):
        press(screen, "Next")
        clock.wait(3)
    for line in wire().splitlines():
        widget, message = line.split(" ", 1)
        state = (json.JSONDecoder().raw_decode(message)[0] or {}).get("state", {})
        if state.get("_model_name") == "IntSliderModel":
            known[widget] = state
        elif widget in known:
            states = known[widget], known[widget] | state
            assert all(a["min"] <= b["value"] <= a["max"] for a in states for b in states)
            known[widget], moved = states[1], moved + ("value" in state)
    assert moved
