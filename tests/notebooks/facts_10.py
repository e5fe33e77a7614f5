"""Notebook 13: its prose figures as computed, and a right and a wrong answer to each exercise."""

from functools import cache

from kakerlaviz import duell

SOLUTION = """
def expected_greens(n, r):
    return Fraction(n - r, r + 1)
"""
ALSO_RIGHT = [
    SOLUTION.replace(
        "Fraction(n - r, r + 1)",
        "sum(k * float(chance_of_greens(k, n, r)) for k in range(n - r + 1))",
    ),
    SOLUTION.replace("Fraction(n - r, r + 1)", "(n + 1) / (r + 1) - 1"),
]
MISTAKES = [
    SOLUTION.replace("r + 1", "2"),
    SOLUTION.replace("n - r,", "n + 1,"),
    SOLUTION.replace("Fraction(n - r, r + 1)", "(n - r) // (r + 1)"),
]
ANSWERS = {
    "bet-two-reds": ("No green", "All are equally likely"),
    "bet-fast-queen": ("The guesser", "It is within 1 point"),
    "bet-skill": ("Two reds", "The printed game"),
    "six-rows": ("4/15", "1/3"),
    "two-reds-habit": ("2/3", "5/6"),
}


@cache
def value(rules):
    return duell.solve(rules).at().value


@cache
def skill(rules):
    return sum(duell.best_reply(rules, duell.bots.Random()).wins) / 2


def figures():
    five = duell.Basic(rows=5, reds=2)
    habit = duell.turn_odds(five, {"AB": 2, "CD": 1})
    assert habit.belief("EA")["B"] == 0
    assert all(0.49 < value(rules) < 0.5 for rules in (duell.Basic(), duell.Queen()))
    basics = [duell.Basic(rows=n, reds=r) for n in (2, 3, 4) for r in range(1, n)]
    queens = [duell.Queen(queen_steps=steps) for steps in (1, 2, 3, 4)]
    skills = {rules: skill(rules) for rules in basics + queens}
    assert max(map(skills.get, basics)) < min(map(skills.get, queens))
    assert all(value(r) < value(duell.Basic(rows=r.rows)) for r in basics if r.reds > 1)

    def passes(rules):
        return abs(value(rules) - 0.5) <= 0.01 and skill(rules) > skills[duell.Queen()]

    assert [*filter(passes, skills)] == [duell.Queen(queen_steps=4)]
    assert passes(duell.Queen(rows=3, queen_steps=4))  # the design task has another answer
    return {
        "1/4": list(duell.turn_odds(duell.Basic()).greens),
        **dict(
            zip(["1/2", "1/3", "1/6"], duell.turn_odds(duell.Basic(reds=2)).greens, strict=True)
        ),
        **dict(zip(["2/5", "3/10", "1/5", "1/10"], duell.turn_odds(five).greens, strict=True)),
        "2/3": [habit.belief()["B"], habit.belief("E")["B"]],
        "44.86%": value(duell.Basic(reds=2)),
        "52.16%": value(queens[2]),
        "50.06%": value(queens[3]),
        "79.2%": skills[duell.Basic()],
        "85.0%": skills[duell.Basic(reds=2)],
        "89.8%": skills[duell.Queen()],
    }
