"""The plan "when both can win" in docs/teaching.md."""

import re
from pathlib import Path

from kakerlaviz import theory

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
KEY = (Path(__file__).parents[2] / "docs/answer-key.md").read_text(encoding="utf-8")
PLAN = GUIDE.partition("## 45 minutes: when both can win")[2].partition("\n## ")[0]


def test_it_fills_its_time():
    starts, ends = zip(*re.findall(r"^\| (\d+)–(\d+) ", PLAN, re.M), strict=True)
    assert [*starts, "45"] == ["0", *ends]


def test_the_answer_key_is_what_the_games_give():
    dilemma, hunt = theory.classic("prisoner's dilemma"), theory.classic("stag hunt")
    (silent, betrayed), (tempted, caught) = ([a for a, _ in row] for row in dilemma.payoffs)
    (stag, alone), (hare, hares) = ([a for a, _ in row] for row in hunt.payoffs)
    best, safe, mixed = theory.equilibria(hunt)
    changed = theory.Game([[(stag, stag), (alone, 5)], [(5, alone), (hares, hares)]])
    assert [step.choice for step in theory.dominance(changed).steps] == ["A", "A"]
    assert not theory.dominance(hunt).steps
    expected = {
        "G1": [0],
        "G2": [tempted, silent, caught, betrayed],
        "G3": [theory.equilibria(dilemma)[0].payoffs[0], silent],
        "G4": [best.payoffs[0], safe.payoffs[0]],
        "G5": [mixed.columns[0], stag, hare],
        "G6": [stag, hare, silent, tempted],
        "G7": [5, stag, hares, alone],
    }
    answers = re.findall(r"^\| (G\d) \|.*\| (.*) \|$", KEY, re.M)
    written = {name: re.findall(r"\d+(?:/\d+)?", answer) for name, answer in answers}
    assert written == {name: [*map(str, figures)] for name, figures in expected.items()}
