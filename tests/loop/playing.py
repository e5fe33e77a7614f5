"""Playing Kakerlaloop's engine by hand and at random."""

from random import Random

from kakerlaviz import loop
from kakerlaviz.loop._rules import engine


def play(state, *moves):
    return happenings(state, *moves)[0]


def happenings(state, *moves):
    events = []
    for move in moves:
        state, happened = engine.apply(state, engine.parse(str(move)))
        events += happened
    return state, events


def legal(state):
    return [str(move) for turn in engine.turns(state) for move in turn.moves]


def rule_sets(board, seed=0):
    return (
        loop.Intro(2 + seed % 3, board),
        loop.Action(3 + seed % 2, board),
        loop.Duel(1 + seed % 3, board),
    )


def random_game(rules, seed, most=300):
    """(state, move, next state, events) for each of at most so many moves."""
    rng, state = Random(seed), engine.start(rules)
    for _ in range(most):
        if not (turns := engine.turns(state)):
            return
        turn = rng.choices(turns, [3, 1][: len(turns)])[0]
        move = rng.choices(turn.moves, turn.chances or None)[0]
        after, events = engine.apply(state, move)
        yield state, move, after, events
        state = after
