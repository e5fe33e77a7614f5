import re
from statistics import fmean
from xml.etree import ElementTree

import pytest
from scipy import stats

from kakerlaviz import classroom, duell, loop
from kakerlaviz.classroom._analysis.roles import ranks
from kakerlaviz.classroom._screen.rounds.views import trend

BASIC, LOPSIDED = duell.Basic(), (0, 0, 0, 3)


def made_up(rules=BASIC, **how):
    return classroom.analyse(classroom.simulated_choices(rules, LOPSIDED, **how), rules, LOPSIDED)


@pytest.mark.parametrize("rules", [BASIC, duell.Queen()])
def test_the_replies_are_the_solvers_and_the_intervals_are_scipys(rules):
    results, best = made_up(rules, seed=1), duell.solve(rules).at(LOPSIDED)
    choices = results.choices
    for side, punished in [
        (results.hiding, best.punish_hide(choices.hide)),
        (results.flipping, best.punish_orders(choices.orders)),
    ]:
        assert (side.reply, side.gain) == (punished.reply, pytest.approx(punished.cost))
        for row, seen in side.counts.items():
            assert side.intervals[row] == pytest.approx(stats.binomtest(seen, 30).proportion_ci())
    assert "Simulated" in repr(results)
    assert "simulated" in repr(choices)


def test_a_score_is_the_mean_over_every_classmate_and_both_roles():
    results = made_up(students=7, seed=2)
    answers, cells = results.choices.answers, duell.solve(BASIC).at(LOPSIDED).matrix

    def wins(guesser, deceiver):
        return cells.cells[cells.rows.index(guesser.second)]["ABCD".index(deceiver.first)]

    expected = {
        me.name: fmean((wins(me, you) + 1 - wins(you, me)) / 2 for you in answers if you is not me)
        for me in answers
    }
    means = [score.mean for score in results.question.scores(answers)]
    assert means == pytest.approx([*expected.values()])
    assert ranks(means) == [1 + sum(other > mean for other in means) for mean in means]


@pytest.mark.slow
def test_a_perfect_class_is_beaten_by_luck_alone_and_seldom_accused():
    classes = [made_up(students=12, skill=1, seed=seed) for seed in range(40)]
    for sides in ([each.hiding for each in classes], [each.flipping for each in classes]):
        assert sum(side.p_value <= 0.05 for side in sides) <= 5
        assert fmean(side.gain for side in sides) == pytest.approx(sides[0].luck, rel=0.3)
    naive = made_up(students=60, seed=0)
    assert naive.hiding.p_value < 0.05
    assert naive.hiding.test.found


def test_hands_in_the_optimal_proportions_cannot_be_beaten():
    even = dict.fromkeys("ABCD", 5)
    results = classroom.analyse(classroom.count_hands(even, even), BASIC)
    assert (results.hiding.gain, results.flipping.gain) == (0, 0)
    assert classroom.analyse(classroom.count_hands(even), BASIC).flipping is None


def test_the_trend_tells_learning_from_luck():
    naive, skilled = made_up(students=300, seed=1), made_up(students=300, skill=1, seed=2)
    assert "nearing" in " ".join(trend([naive, skilled]))
    assert "moving away" in " ".join(trend([skilled, naive]))
    assert "too small" in " ".join(trend([naive, made_up(students=300, seed=3)]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: classroom.count_hands({"E": 1}), "rows A, B, C and D"),
        (lambda: classroom.count_hands({"A": -1}), "whole number"),
        (lambda: classroom.save_printables("x.pdf"), "end the name in .html"),
        (lambda: made_up().save("x.xlsx"), "end the name in .csv"),
        (lambda: classroom.count_hands([1, 2]), "counts by row"),
        (lambda: classroom.simulated_choices(BASIC, skill=2), "skill"),
        (lambda: classroom.analyse({"A": 1}, BASIC), "read_choices"),
        (lambda: classroom.analyse(classroom.count_hands({"A": 1}), loop.Duel()), "duell.Basic"),
        (lambda: classroom.analyse(classroom.count_hands({"A": 1}), BASIC, queen="A"), "no queen"),
    ],
)
def test_bad_arguments_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_printables_follow_the_board(tmp_path):
    classroom.save_printables(tmp_path / "print.html", loop.Board(points_die=[7, 8]))
    page = (tmp_path / "print.html").read_text(encoding="utf-8")
    assert "Points die: 7, 8." in page
    assert len([ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page)]) == 5
