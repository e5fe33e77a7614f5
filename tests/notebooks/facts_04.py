"""Notebook 04: its prose figures as computed, and a right and a wrong answer to each exercise."""

from kakerlaviz import loop

ANSWERS = {
    "bet-ten-rolls": ("About six times in ten", "Nearly always"),
    "action-quickest-stop": ("1/32", "1/16"),
    "action-haul": ("2.5", "2"),
}
SOLUTION = "def rolls_for(chance): return next(n for n in range(99) if has_come(n) >= chance)"
ALSO_RIGHT = [
    SOLUTION.replace("has_come(n)", "has_come(n, 0.5)"),
]
MISTAKES = [
    SOLUTION.replace(">=", ">"),
    SOLUTION.replace("next(n ", "next(n - 1 "),
    SOLUTION.replace("range(99)", "range(6, 99)"),
]


def figures():
    three, two_or_more = (loop.attack_within(loop.Action(), 3, face_up) for face_up in (2, 3))
    return {"62%": loop.attack_within(loop.Action(), 10), "1/8": three, "3/8": two_or_more - three}
