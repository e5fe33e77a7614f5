"""Bots as students write them."""

import random


def first_move(view, moves):
    return moves[0]


def any_move(view, moves):
    return moves


def a_first(view):
    if view.laid:
        return f"flip {view.face_down[0]}"
    return {"hide A": 1, "hide B": 1, "hide C": 1, "hide D": 3}


def own_dice(view, moves):
    return random.choice(moves)


def forgetful(view, moves, past):
    return moves[len(past) % len(moves)]


def always_a(view):
    return "flip A" if view.laid else "hide B"


def crashes(view, moves):
    return moves[len(moves)]


def treadmill(view, moves):
    """Against itself it finds the red at once, so each turn undoes the one before."""
    return moves[0]


def quiet(share):
    pass
