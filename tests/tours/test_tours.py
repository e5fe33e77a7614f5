"""Both tours, played by learners who press anything, with any luck."""

import json
import re
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from kakerlaviz._core.language import using_language
from kakerlaviz._core.lesson import LessonProgress
from kakerlaviz._core.work import finish
from kakerlaviz._draw.crossing_lines import safest, worst
from kakerlaviz._draw.piles import piles
from kakerlaviz._draw.scene import Group, Shape, Text
from kakerlaviz._draw.svg import to_svg
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._tours import TITLES, tour


class Rigged(Random):
    def __init__(self, always):
        super().__init__()
        self.random = lambda: always


def at(name, title, luck=None):
    progress = LessonProgress(engine, tour(name))
    progress.luck = luck or Random(0)
    open_step(progress, [step.title for step in progress.lesson.steps].index(title))
    return progress


def open_step(progress, index):
    progress.go_to(index)
    if work := progress.step.experiment.preparation():
        finish(work)


def bet(progress, text):
    progress.answer(next(option for option in progress.question.options if option.text == text))


def press(progress, *picks):
    for pick in picks:
        assert pick in progress.showing().buttons
        progress.act(pick)
    return progress.showing().text


def flat(parts):
    for part in parts:
        yield from flat(part.parts) if isinstance(part, Group) else [part]


def written(scene):
    return [part.text for part in flat([scene.backdrop, *scene.pieces]) if isinstance(part, Text)]


def wander(progress, whim):
    """Give what each step shows to a learner who presses anything until it is done."""
    for index in range(len(progress.lesson.steps)):
        open_step(progress, index)
        for moves in range(300):
            yield (showing := progress.showing())
            if showing.done and (moves > 5 or not (showing.buttons or showing.sliders)):
                break
            if progress.question:
                progress.answer(whim.choice(progress.question.options))
            elif (choice := whim.choice([*showing.buttons, *showing.sliders])) in showing.buttons:
                progress.act(choice)
            else:
                progress.slide(choice.name, whim.randint(choice.low, choice.high))
        else:
            pytest.fail(f"{progress.step.title} never ends")


@pytest.mark.parametrize("name", TITLES)
@pytest.mark.parametrize("seed", range(8))
def test_any_learner_gets_through_and_can_reload_anywhere(name, seed):
    with using_language("de" if seed % 4 == 3 else "en"):
        progress, reloaded = (LessonProgress(engine, tour(name)) for _ in range(2))
        progress.luck, whim = Random(seed), Random(seed)
        for showing in wander(progress, whim):
            assert 0 < len(showing.text.split()) <= 60
            assert showing.described
            assert not re.search(r"[{}]|None\b(?!,)", showing.text + showing.prompt)
            assert not re.search(r"\b(nan|inf)\b", to_svg(showing.draw(whim.random())))
            scene = showing.draw(1)
            assert not [words for words in written(scene) if "…" in words]
            if not showing.sliders:  # a keyboard can do all that a finger can
                assert {target.pick for target in scene.targets} <= {*showing.buttons}
            reloaded.restore(json.loads(json.dumps(progress.snapshot())))
            assert reloaded.showing()[1:] == showing[1:]


def test_the_progress_that_the_last_release_stored_opens():
    progress = LessonProgress(engine, tour("odds"))
    progress.restore([3, {"1": False}])
    assert (progress.index, progress.first_tries) == (3, {1: False})


def test_an_unknown_tour_is_refused_with_the_names_that_exist():
    with pytest.raises(ValueError, match=r"'luck'.*'odds' and 'bluffing'"):
        tour("luck")


def test_the_odds_tour_and_the_two_tile_steps_need_no_large_package():
    script = """
import sys
from kakerlaviz.duell._tours import tour
for step in tour("odds").steps + tour("bluffing").steps[:6]:
    assert step.experiment.preparation() is None
    step.experiment.show({"bet": 0} if step.question else {}).draw(1)
print({"numpy", "pydantic", "matplotlib"} & {*sys.modules})
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_bets_have_the_known_answers():
    steps = tour("odds").steps + tour("bluffing").steps
    right = [o.text for step in steps if step.question for o in step.question.options if o.right]
    assert right == [
        *("Both the same", "3 in 4", "2 in 3", "1 in 2", "The same as ever", "3 in 4"),
        *("More than half", "Less than half"),
    ]


def test_a_bet_is_kept_and_is_settled_only_by_the_experiment():
    progress = at("odds", "None, or all three?")
    assert progress.act("1") == 0
    bet(progress, "No greens")
    assert "bet" not in press(progress, "1", "10")
    assert press(progress, "1000").startswith("Surprise!")
    progress.go_to(0)
    progress.go_to(1)
    assert (progress.question, progress.bet.text) == (None, "No greens")
    assert "1,011 simulated turns" in written(progress.showing().draw(1))


@pytest.mark.parametrize(
    ("always", "flips", "found"), [(0, "A", "0, 0 and 0"), (0.999, "ABC", "3, 3 and 3")]
)
def test_the_first_turns_are_told_as_they_fell(always, flips, found):
    progress, turn = at("odds", "Three greens and a red", Rigged(always)), []
    turn += (f"flip {row}" for row in flips)
    assert found in press(progress, *turn, "again", *turn, "again", *turn)


def test_no_tile_is_settled_before_it_is_flipped_and_the_habit_still_holds():
    reds, luck = "", Random(1)
    experiment = tour("bluffing").steps[0].experiment
    for _ in range(300):
        notes = {}
        for flipped, row in enumerate("DCB", start=1):
            experiment.act(notes, f"flip {row}", luck)
            if red := notes["turns"][0][1]:
                break
            assert notes == {"turns": [["DCB"[:flipped], ""]]}
        reds += red
    assert 185 < reds.count("C") < 235
    assert all(15 < reds.count(row) < 45 for row in "ABD")


def test_the_piles_report_even_absurd_luck_as_it_fell():
    progress = at("odds", "None, or all three?", Rigged(0))
    bet(progress, "Both the same")
    assert "11 for no greens and 0 for three" in press(progress, "1", "10")
    assert "100% for no greens and 0% for three" in press(progress, "1000")


def test_turns_after_a_run_of_reds_look_like_the_rest():
    progress = at("odds", "A run of bad luck")
    bet(progress, "More than usual")
    count, share = map(int, re.findall(r"\d+", press(progress, "play"))[:2])
    assert count == pytest.approx(50_000 / 4**3, rel=0.15)
    assert share == pytest.approx(75, abs=5)


def test_the_habit_costs_a_step_or_gives_one():
    progress = at("odds", "A deceiver with a habit")
    assert "lose 1 step a turn" in press(progress, "watch", "order")
    progress.slide("place", 99)
    assert progress.done
    assert "gain 1 step a turn" in progress.showing().text
    assert "−3×1/6 −1×1/6 +1×1/6 +3×1/2 = +1" in progress.showing().text


def test_two_greens_leave_forty_turns():
    progress = at("odds", "Every green is a clue")
    bet(progress, "3 in 4")
    assert "50 turns still fit, and 30" in press(progress, "flip B")
    assert "40 turns still fit, and 30 of them have the red in D: 3 in 4" in press(
        progress, "flip A"
    )


def test_the_sandbox_follows_its_sliders_and_keeps_one_tile_green():
    progress = at("odds", "Your own game")
    press(progress, "1000")
    progress.slide("rows", 5)
    assert "Stairs!" not in progress.showing().text
    progress.slide("reds", 2)
    assert "Stairs!" in progress.showing().text
    assert re.findall(r"\d+/\d+", progress.showing().described) == ["2/5", "3/10", "1/5", "1/10"]
    progress.slide("rows", 2)
    assert progress.showing().sliders[1].value == 1


@pytest.mark.parametrize("hides", ["B" * 20, "AB" * 10, "ABCD" * 5, "DCB" * 6 + "DC"])
def test_the_mind_reader_reads_a_pattern(hides):
    text = press(at("bluffing", "The mind reader"), *(f"hide {row}" for row in hides))
    assert "seems to have read you" in text


def test_the_mind_readers_guess_is_fixed_before_the_hide_and_a_peek_does_not_count():
    whim, progress = Random(2), at("bluffing", "The mind reader")
    for turn in range(19):
        before = progress.snapshot()
        sealed = re.search(r"says (.)", press(progress, "peek"))[1]
        assert f"of {turn}." in (press(progress, "hide A") and progress.showing().described)
        for row in "ABCD":
            progress.restore(before)
            assert f"had guessed {sealed}." in press(progress, f"hide {row}")
        progress.restore(before)
        press(progress, f"hide {whim.choice('ABCD')}")


@pytest.mark.parametrize(
    ("title", "safe", "says", "below", "above"),
    [
        ("Let a die choose", Fraction(1, 2), "come out even", "flips A", "flips B"),
        ("Under the queen?", Fraction(4, 7), "gain 0.29 steps", "flips A", "flips B"),
        ("The other side", Fraction(3, 7), "lose 0.29 steps", "hides in B", "hides in A"),
    ],
)
def test_every_mix_but_one_is_punished(title, safe, says, below, above):
    progress = at("bluffing", title)
    if progress.question:
        bet(progress, "Exactly half")
    (slider,) = progress.showing().sliders
    seen = []
    for notch in range(slider.high + 1):
        progress.slide(slider.name, notch)
        chance = Fraction(notch, slider.high)
        words = says if chance == safe else below if chance < safe else above
        assert words in progress.showing().text
        seen += [chance] if progress.done else []
    assert seen == [safe]


def test_the_table_tells_each_outcome_as_the_engine_plays_it():
    progress = at("bluffing", "Enter the queen")
    for outcome, payoff in {"AA": "+2", "AB": "−1", "BA": "−2", "BB": "+2"}.items():
        assert not progress.done
        assert f"Your payoff is {payoff}." in press(progress, f"play {outcome}")
    assert progress.done


def test_the_solved_steps_give_the_known_figures():
    progress = at("bluffing", "One step from defeat")
    assert "hides in D 61%" in press(progress, "best")
    for notch, says in {0: "D first. You win 0 games", 20: "D last. You win 12.4 games"}.items():
        progress.slide("chance", notch)
        assert says in progress.showing().text
    progress = at("bluffing", "Beat Perfect")
    assert "more than 78.3 games" in press(progress, *progress.showing().buttons)
    assert max(re.findall(r": (\d+\.\d)", progress.showing().described)) == "78.3"
    progress = at("bluffing", "Safe, or greedy?")
    assert "only 53.2 games" in press(progress, "perfect")
    assert "wins 79.2" in press(progress, "reply")


@pytest.mark.parametrize(
    "counts", [(1, 0), (7, 0, 1, 3), (251, 240, 263, 246), (900, 1, 0, 5, 9, 2)]
)
def test_a_pile_has_one_token_for_each_turn_and_stays_in_the_picture(counts):
    heaps = [part for part in flat(piles(counts).pieces) if isinstance(part, Shape) and part.dash]
    for count, heap in zip(counts, heaps, strict=True):
        columns = re.findall(r"M \S+ (\S+) L \S+ (\S+)", heap.path)
        assert all(float(top) > 40 for _, top in columns)
        dots = (1 + (float(low) - float(top)) // sum(heap.dash) for low, top in columns)
        assert sum(dots) == count


def test_the_safest_mix_may_be_a_pure_choice():
    lines = {"left": (1, 3), "right": (0, 2)}
    assert (safest(lines), worst(lines, 1)) == (1, 2)
