"""Nothing that the guesser or a spectator gets depends on the hidden tile."""

import pickle
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._play import catalog


@st.composite
def twins(draw):
    """Two matches that differ only in where the reds now lie."""
    rows = draw(st.sampled_from([4, 2, 3, 5, 6]))
    kind, reds = draw(st.sampled_from([duell.Basic, duell.Queen])), draw(st.integers(1, rows - 1))
    rules = kind(8, rows=rows, reds=reds)
    dice, match = draw(st.randoms()), kv.Match(rules)
    for _ in range(draw(st.integers(0, 2))):
        match.play(dice.choice(match.legal()))
        while match.state.laid:
            match.play(dice.choice(match.legal()))
    shuffled = draw(st.permutations(rules.letters))
    greens = shuffled[: draw(st.integers(0, rows - reds - 1))]
    one, other, *_ = draw(
        st.permutations([*map("".join, combinations(shuffled[len(greens) :], reds))])
    )
    crown = f" crown {dice.choice(shuffled)}" if kind is duell.Queen else ""
    flips = [f"flip {row}" for row in greens]
    pair = kv.Match(rules), kv.Match(rules)
    for twin, red in zip(pair, (one, other), strict=True):
        twin.play(*match.moves, f"hide {red}{crown}", *flips)
    return pair


def all_that_is_seen(match, seat):
    view = match.view(seat)
    seen = [view, match.svg(seat), match.log(seat), match.describe(seat), match.events]
    seen += [match.legal(), repr(match), repr(match.state)]
    if seat is not None:
        seen += [bot.chances(view, match.events) for bot in catalog.game_of(duell.Basic()).bots[:3]]
    return seen, pickle.dumps((view, match.events))


@given(twins())
def test_only_the_deceiver_can_tell_two_reds_apart(pair):
    one, other = pair
    for seat in (one.state.guesser, None):
        assert all_that_is_seen(one, seat) == all_that_is_seen(other, seat)
    deceiver = one.state.deceiver
    assert one.svg(deceiver) != other.svg(deceiver)
    assert one.log(deceiver) != other.log(deceiver)
