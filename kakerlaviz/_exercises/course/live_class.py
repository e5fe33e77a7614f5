"""Exercises on playing against a whole class."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations, product

from kakerlaviz import duell
from kakerlaviz._core.checks import as_list
from kakerlaviz._core.formatting import listing
from kakerlaviz._exercises.course.habits import Weights, by_row, rising
from kakerlaviz._exercises.functions import Function, call
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz.duell._rules.standard import ROWS


def _beat_the_class(counts: Weights = (3, 9, 12, 6)) -> Question:
    return Question(
        f"All four cockroaches are in the middle. A class hides the red in {listing(ROWS)} "
        f"{listing(map(str, counts))} times. Which flip order does best against it?",
        lambda: duell.solve(duell.Basic()).at().punish_hide(by_row(counts)).replies,
        ["No row matters more than another here.", "Meet the red as late as you can."],
        f"Flip from the class's least favourite row to its favourite: {rising(counts)}. "
        "That is {answer}.",
        kind="order",
    )


def _unbeatable_foursomes() -> Fraction:
    opening = duell.solve(duell.Basic()).at()
    classes = list(product(ROWS, repeat=4))
    costs = (opening.punish_hide({row: made.count(row) for row in ROWS}).cost for made in classes)
    return Fraction(sum(not cost for cost in costs), len(classes))


def _drawn_vote(students: int = 20, votes: int = 12) -> Question:
    red = {"A": students - votes, "D": votes}
    return chance_question(
        f"Of {students} students, {votes} vote to hide the red in D. One vote is drawn, and the "
        "machine flips D first. What is the chance that it finds a green?",
        lambda: duell.turn_odds(duell.Basic(), red, "DABC").next_green[0],
        ["The majority does not decide.", "How many of the votes put the red elsewhere?"],
        "Had the majority decided, the machine could have counted on a red. But "
        f"{students - votes} of the {students} votes put it elsewhere: exactly {{answer}}.",
    )


def _luck(students: int) -> float:
    from kakerlaviz import classroom  # It brings NumPy, which the welcome notebook does without.

    rules, position = duell.Basic(), (0, 0, 0, 3)
    perfect = classroom.simulated_choices(rules, position, students=students, skill=1, seed=1)
    hiding = classroom.analyse(perfect, rules, position).hiding
    assert hiding
    return hiding.luck


def _replies_to_a_class(function: Function) -> None:
    for counts in map(by_row, [(5, 8, 1, 2), (9, 0, 4, 7), (1, 2, 3, 4), (6, 6, 2, 9)]):
        order, words = call(function, counts)
        best = duell.solve(duell.Basic()).at().punish_hide(counts).replies
        flips = "".join(map(str, as_list(order) or [order]))
        if flips not in [*best, *(whole[:3] for whole in best)]:
            raise ValueError(f"{words}, which is not a best order.")


TRIALS = {"reply-to-a-class": _replies_to_a_class}
EXERCISES = {
    "bet-perfect-class": bet(
        "D is one step from your star. Each of 30 students hides the red by the optimal mix. You "
        "see all their answers, and then choose one flip order. By how many percentage points "
        "does that raise your chance to win, on average?",
        lambda: _luck(30),
        options={"None": 0, "About 3": 0.03, "About 10": 0.1},
        solution="Your chance rises by {percent} of all games (simulated).",
    ),
    "bet-halve-luck": bet(
        "A class of 30 looks more beatable than it is, by luck alone. "
        "How large must a class be to halve that luck?",
        lambda: min((60, 120, 480), key=lambda size: abs(_luck(size) - _luck(30) / 2)),
        options=["60", "120", "480"],
        solution="It takes about {answer} students (simulated).",
    ),
    "beat-the-class": Versions(
        _beat_the_class, ((c,) for c in permutations((2, 5, 7, 9, 12), 4) if list(c) != sorted(c))
    ),
    "perfect-foursome": chance_question(
        "All four cockroaches are in the middle. Four perfect students each hide the red at "
        "random. What is the chance that no flip order gains anything against their four answers?",
        _unbeatable_foursomes,
        [
            "Their answers must add up to the optimal mix: one in each row.",
            "The second must avoid one row, the third two rows, and the fourth three.",
        ],
        "3/4 × 2/4 × 1/4 is exactly {answer}. So even a perfect class mostly looks beatable.",
    ),
    "drawn-vote": Versions(
        _drawn_vote, ((n, votes) for n in range(18, 33) for votes in range(n // 2 + 1, n - 2))
    ),
}
