"""Notebook 20: its prose figures as computed, and a right and a wrong answer to each exercise."""

from fractions import Fraction
from itertools import pairwise, product
from math import comb
from pathlib import Path

import kakerlaviz as kv
from kakerlaviz import duell, theory
from kakerlaviz._exercises import ALL
from kakerlaviz._exercises.course.randomness import RUNS

ANSWERS = {
    "bet-which-is-random": ("The first", "The second"),
    "bet-repeats": ("About 95%", "About 25%"),
    "bet-power": ("Four in five", "Always"),
    "four-alike": ("1/64", "1/256"),
    "false-alarm": ("64%", "1"),
}
SOLUTION = """
from itertools import groupby
def longest_streak(run):
    return max(len(list(streak)) for _, streak in groupby(run))
"""
ALSO_RIGHT = [
    "def longest_streak(run): return max(n for n in range(27) for r in 'ABCD' if r * n in run)",
]
MISTAKES = [
    "longest_streak = top_count",
    "def longest_streak(run): return repeats(run) + 1",
    SOLUTION.replace("groupby(run))", "groupby(run) if _ == max(run, key=run.count))"),
    SOLUTION.replace("groupby(run)", "groupby(run[1:] or run)"),
]


def figures():
    notebook = next(Path(__file__).parents[2].glob("notebooks/20_*")).read_text("utf-8")
    assert all(f'= \\"{run}\\"' in notebook for run in RUNS.values())
    assert not any(one == other for one, other in pairwise(RUNS["The second"]))
    chances = duell.bots.Stubborn().chances(kv.Match(duell.Basic()).view(0))
    three_alike = sum(max(map(run.count, run)) >= 3 for run in product("ABCD", repeat=4))
    no_repeat = Fraction(sum(one != other for one, other in product("ABCD", repeat=2)), 16)
    at_least_six = sum(comb(12, k) * 3 ** (12 - k) for k in range(6, 13)) / 4**12
    return {
        "70%": next(chance for move, chance in chances.items() if str(move) == "hide C"),
        "3/4": no_repeat,
        "4.2%": no_repeat**11,
        "52/256": f"{three_alike}/{4**4}",
        "1/10": Fraction(theory.check_pattern("ABABAB").p_value).limit_denominator(1000),
        "79%": ALL["bet-power"]._answer,
        "0.217": 4 * at_least_six - 6 * comb(12, 6) / 4**12,
        "0.003": theory.check_bias("AAAAAABBBBBB", dict.fromkeys("ABCD", 1)).p_value,
    }
