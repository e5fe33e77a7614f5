"""Each fraction, decimal, percentage and signed number in a notebook's prose, as computed."""

from kakerlaviz import duell

BASIC, QUEEN = duell.Basic(), duell.Queen()


def start():
    greens = duell.turn_odds(BASIC).greens
    return {"1/4": [greens[0], greens[3]]}


def duell_queen():
    first, last = (duell.turn_odds(QUEEN, queen=row).net_steps for row in "AD")
    return {"1/2": first, "3/4": -last}


def flip_odds():
    odds = duell.turn_odds(BASIC)
    likes_a = {"A": 2, "B": 1, "C": 1, "D": 1}
    suspicion = [flip.belief["A"] for flip in duell.turn_odds(BASIC, likes_a, "BCAD")._branches]
    endings = [duell.turn_odds(BASIC, {row: 1}).net_steps for row in "ABCD"]
    return {
        "3/4": odds.next_green[0],
        "2/3": [odds.next_green[1], suspicion[2]],
        "1/2": odds.next_green[2],
        "1/4": list(odds.greens),
        "2/5": suspicion[0],
        "3/5": duell.turn_odds(BASIC, likes_a, "BCDA").net_steps,
        **dict(zip(["−3", "−1", "+1", "+3"], endings, strict=True)),
    }


FIGURES = {
    "00_start": start,
    "01_duell": dict,
    "02_duell_queen": duell_queen,
    "03_flip_odds": flip_odds,
}
