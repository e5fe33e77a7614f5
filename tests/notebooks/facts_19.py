"""Notebook 19: its figures as computed, its experiments, and right and wrong answers."""

from fractions import Fraction

from kakerlaviz import theory
from kakerlaviz._exercises import ALL
from tests.notebooks.reader import Reader

ANSWERS = {
    "bet-echo": ("Between 2 and 3", "Only 1"),
    "bet-last-round": ("In the last round", "Never"),
    "another-round": ("3/5", "1/2"),
}
EXPERIMENTS = {
    "FIELD = [always_share, always_grab]": lambda book: book.ranking[0] == "always_grab",
    "ONE_IN = 100": lambda book: (
        book.a_round["grim_trigger"] < 1.2 < 2.9 < book.a_round["win_stay_lose_shift"]
    ),
    "LONE_GRAB = 4": lambda book: book.enough == Fraction(4 - 3, 4 - 1),
}
SOLUTION = """
def two_chances(mine, theirs):
    return "G" if theirs[-2:] == "GG" else "S"
"""
ALSO_RIGHT = [SOLUTION.replace('theirs[-2:] == "GG"', 'theirs[-2:].count("G") == 2')]
MISTAKES = [
    "two_chances = tit_for_tat",
    SOLUTION.replace('theirs[-2:] == "GG"', '"GG" in theirs'),
    SOLUTION.replace('theirs[-2:] == "GG"', 'theirs.count("G") >= 2'),
    SOLUTION.replace('theirs[-2:] == "GG"', '"S" not in theirs[-2:]'),
    SOLUTION.replace("theirs[", "mine["),
]


def figures():
    book = Reader("19").run_all()

    def totals(first, second, rounds=10):
        a, b = book.play(first, second, rounds)
        return book.total(a, b), book.total(b, a)

    assert [*book.PAYOFF.values()] == [
        cell[0] for row in theory.classic("prisoner's dilemma").payoffs for cell in row
    ]
    assert totals(book.tit_for_tat, book.always_grab) == (9, 14)
    assert totals(book.tit_for_tat, book.grim_trigger) == (30, 30)
    for other in book.FIELD:
        grabber, partner = totals(book.always_grab, other, 100)
        copier, copied = totals(book.tit_for_tat, other, 100)
        assert grabber >= partner
        assert copier <= copied
    assert book.ranking.index("tit_for_tat") < book.ranking.index("always_grab")
    assert max(book.a_round, key=book.a_round.get) == "win_stay_lose_shift"
    assert [book.totals[start] for start in (9, 10, 11)] == [30, 32, 30]
    assert "round 10" in ALL["bet-last-round"].solution
    a, b = book.play(book.tit_for_tat, book.tit_for_tat, 13, {(0, 4)})
    echo = Fraction(book.total(a[3:], b[3:]), 10)
    assert str(echo) in ALL["bet-echo"].solution
    (likely,) = (c for c in book.chances if (book.sharing[c], book.grabbing[c]) == (12, 8))
    return {"5/2": echo, "3/4": likely, "1/2": book.enough}
