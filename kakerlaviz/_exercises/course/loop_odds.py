"""Exercises on Kakerlaloop's rules and odds, on the board that we assume."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from kakerlaviz import loop
from kakerlaviz._core.formatting import count, listing
from kakerlaviz._exercises.functions import agrees_with
from kakerlaviz._exercises.question import Question, bet, chance_question
from kakerlaviz._exercises.versions import Versions
from kakerlaviz._play.match import Match

ASSUMED = " (Use our assumed board and dice.)"


def _rests_after_a_chain() -> str:
    match = Match(loop.Intro())
    match.play("roll 3 roach", "move start P3", "roll 4 roach", "move start P4", "roll 2 1")
    return next(str(move).split()[-1] for move in match.legal() if "start P" in str(move))


def _four_at_once() -> Fraction:
    split = loop.position(loop.Duel(), "P1 P2 P3 Y1 Y2 loop")
    return loop.catch_odds(split).beetles_lost[4]


def _haul(
    spaces: tuple[str, ...] = ("P2", "P4", "P6", "Y3", "loop"), needed: int = 0, rolls: int = 0
) -> Question:
    """If symbols are still `needed`, "Stop!" may not come at all within the `rolls`."""
    rules = loop.Action()
    position = loop.position(rules, " ".join(spaces[:3]), " ".join(spaces[3:]))
    blue = rules.board.track.blue
    named = listing(
        "the loop" if at == "loop" else f"{at} (blue)" if at in blue else at for at in spaces
    )
    asked = f"At “Stop!”, beetles stand on {named}."
    hints = ["Add up each beetle's own chance of being caught.", "Which of them hang on the coin?"]
    if needed:
        asked = (
            f"Beetles stand on {named}. The cockroach needs {count(needed, 'more symbol')} to call "
            f"“Stop!”, and rolls {count(rolls, 'time')} before any beetle moves. Half the faces "
            "of its die show the symbol."
        )
        hints.append("Multiply by the chance that “Stop!” comes within those rolls.")

    def stop() -> Fraction:
        return loop.attack_within(rules, rolls, rules.tiles - needed) if needed else Fraction(1)

    def solution() -> str:
        added = " + ".join(str(loop.catch_odds(position).caught[at]) for at in spaces)
        words = "Blue is safe, the loop never is, and the rest hang on the coin"
        if needed:
            words, added = f"{words}, if “Stop!” comes in time", f"{stop()} × ({added})"
        return f"{words}: {added}, which is exactly {{answer}}."

    return Question(
        f"{asked} How many points does the cockroach score on average?",
        lambda: stop() * loop.catch_odds(position).mean_beetles,
        hints,
        solution,
        kind="points",
    )


def _big_roll(faces: tuple[int, ...] = loop.Board().points_die, least: int = 6) -> Question:
    board = loop.Board(points_die=faces)
    adds = [face if isinstance(face, int) else 0 for face in board.cockroach_die]
    enough = [sum(face + add >= least for add in adds) for face in faces]
    return chance_question(
        f"In Intro, suppose that the points die shows {listing(map(str, faces))}, and that the "
        f"other adds {listing(map(str, adds))}. What is the chance of a total of {least} or more?",
        lambda: sum(p for total, p in loop.dice_totals(board).items() if total >= least),
        ["There are 36 equally likely pairs of faces.", "Count them face by face."],
        f"For each face of the points die, count the other's faces that reach {least}. That makes "
        f"{' + '.join(map(str, enough))} = {sum(enough)} pairs of 36: exactly {{answer}}.",
    )


def _comes_within(name: str = "Intro", face_up: int = 2, symbols: int = 5) -> Question:
    die: Any = ("roach",) * symbols + (1,) * (10 - symbols)
    rules = getattr(loop, name)(board=loop.Board(cockroach_die=die))
    needed, pieces = rules.tiles - face_up, "tiles" if name == "Intro" else "chips"
    hit, miss = Fraction(symbols, 10), Fraction(10 - symbols, 10)
    return chance_question(
        f"In {name}, {face_up} of the {rules.tiles} {pieces} {'is' if face_up == 1 else 'are'} "
        f"turned. Suppose that each roll shows the symbol with chance {hit}. What is the chance "
        f"that the cockroach comes within {needed + 1} rolls?",
        lambda: loop.attack_within(rules, needed + 1, face_up),
        [f"It needs {needed} or {needed + 1} symbols.", "Add two binomial chances."],
        f"Any one of the rolls may miss, or none: {needed + 1} × ({hit})^{needed} × {miss} + "
        f"({hit})^{needed + 1}, which is exactly {{answer}}.",
    )


def _likeliest_totals() -> str:
    totals = loop.dice_totals()
    return listing(str(total) for total, p in totals.items() if p == max(totals.values()))


def _splitting_saves() -> Fraction:
    together, apart = (loop.catch_odds(loop.position(loop.Intro(), s)) for s in ("P5 P6", "P5 Y6"))
    return together.mean_beetles - apart.mean_beetles


EXERCISES = {
    "bet-ten-rolls": bet(
        "In Action the cockroach needs five symbols, and half the faces of its die show one. "
        "How often are ten rolls enough?",
        lambda: loop.attack_within(loop.Action(), 10),
        options={"Half the time": 0.5, "About six times in ten": 0.6, "Nearly always": 0.95},
        solution="Exactly {answer}, or about {percent}.",
    ),
    "bet-likeliest-total": bet(
        "One die shows 1, 1, 2, 2, 3 and 4. Another adds 0, 0, 0, 1, 2 or 3. "
        "Which total is the likeliest?",
        _likeliest_totals,
        options=["2", "3", "4", "2 and 4"],
        solution="The totals {answer} tie, with 8 of the 36 throws each.",
    ),
    "bet-eight-rolls": bet(
        "In Intro the cockroach needs four symbols, and half the faces of its die show one. "
        "How likely is it to come within eight rolls?",
        lambda: loop.attack_within(loop.Intro(), 8),
        options={"Less than half": 0.45, "Exactly half": 0.5, "More than half": 0.55},
        solution="Exactly {answer}, or about {percent}.",
    ),
    "bet-spreading": bet(
        "A coin decides which of two paths the cockroach sweeps. You have two beetles out. "
        "Do you lose fewer, on average, if they are on different paths?",
        _splitting_saves,
        options={"Yes, fewer": 0.1, "It is the same": 0, "No, more": -0.1},
        solution="Splitting them saves exactly {answer} beetles on average.",
    ),
    "bet-lone-beetle": bet(
        "A lone beetle has 16 steps to go, and rolls a little over 3 on average. The cockroach "
        "may send it back. How many turns does it need, on average?" + ASSUMED,
        lambda: loop.solo(beetles=1).turns,
        options={"About 5": 5, "About 6": 6, "About 8": 8, "About 12": 12},
        solution="It needs {answer} turns (bounded to a millionth, then rounded).",
    ),
    "loop-chain": Question(
        "Beetles stand on P3 and P4. You leave the start on pink with a total of 3. "
        "On which space do you come to rest?",
        _rests_after_a_chain,
        ["You would land on P3, but it is taken.", "Keep going until a space is free."],
        "P3 and P4 are taken, so you slide on to {answer}.",
        kind="space",
    ),
    "loop-last-tile": chance_question(
        "Three tiles are face up, and your beetle stands on P6. What is the chance that the next "
        "player's roll gets it caught?" + ASSUMED,
        lambda: loop.catch_odds(loop.position(loop.Intro(), "P6", face_up=3), 1).caught["P6"],
        ["Two things must happen: the symbol, and then pink.", "Three of six faces are symbols."],
        "The symbol, and then the wrong side of the coin: exactly {answer}.",
    ),
    "action-quickest-stop": chance_question(
        "No chip is turned yet. What is the chance that the cockroach calls “Stop!” on the fifth "
        "roll, the earliest possible?" + ASSUMED,
        lambda: loop.attack_within(loop.Action(), 5),
        ["Every one of the five rolls must show the symbol.", "Each does so half the time."],
        "Five in a row: exactly {answer}.",
    ),
    "action-haul": Versions(
        _haul,
        (
            ((*("P2", "Y3", "P6", "Y10")[:exposed], blue, "loop"), needed, needed + 2)
            for exposed, needed, blue in product(
                (1, 2, 3, 4), (2, 3, 4, 5), ("P4", "Y4", "P12", "Y12")
            )
        ),
    ),
    "duel-sudden-death": chance_question(
        "Nothing is claimed yet. At “Stop!”, beetles stand on P1, P2, P3, Y1, Y2 and the loop. "
        "What is the chance that this one toss wins the round for the cockroach?",
        _four_at_once,
        ["The cockroach needs four.", "Count the catch for each side. The loop is in both."],
        "Pink claims four, and yellow only three: exactly {answer}.",
    ),
    "loop-big-roll": Versions(
        _big_roll,
        (
            ((1, *middle, 4), least)
            for middle in combinations_with_replacement(range(1, 5), 4)
            for least in (3, 4, 5, 6)
        ),
    ),
    "loop-within-three": Versions(
        _comes_within,
        (
            (name, face_up, symbols)
            for name, tiles in (("Intro", 4), ("Action", 5), ("Duel", 4))
            for face_up, symbols in product(range(tiles - 1), (3, 4, 6, 7, 8))
        ),
    ),
}
TRIALS = {
    "comes-within": agrees_with(
        lambda rolls, face_up: loop.attack_within(loop.Intro(), rolls, face_up),
        [(1, 3), (3, 0), (8, 0), (6, 1), (10, 2)],
    )
}
