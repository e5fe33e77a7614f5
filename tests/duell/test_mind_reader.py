from itertools import cycle
from random import Random as Dice

import pytest

from kakerlaviz.duell import Basic, Queen, _rules
from kakerlaviz.duell._history import SeenTurn, seen_turns
from kakerlaviz.duell._model import Flip, Hide
from kakerlaviz.duell.bots import Greedy, MindReader, Perfect, Random, Stubborn


class Scripted:
    """Hides or begins to flip as told, and is otherwise random."""

    def __init__(self, hides="", flips=""):
        self.hides, self.flips = cycle(hides), cycle(flips)

    def chances(self, view, past):
        if not view.laid and (row := next(self.hides, None)):
            return {Hide(row): 1}
        if view.laid and not view.greens and (row := next(self.flips, None)):
            return {Flip(row): 1}
        return Random().chances(view)


class UnderTheQueen:
    def chances(self, view, past):
        return Random().chances(view) if view.laid else {Hide(row, row): 1 for row in "ABCD"}


def evening(rules, opponent, games, seat=1, seed=0, reader=None):
    """The events of several games, and how many the mind reader won from `seat`."""
    dice, past, wins = Dice(seed), [], 0
    for _ in range(games):
        state = _rules.start(rules)
        while not state.winners:
            (turn,) = _rules.turns(state)
            bot = (reader or MindReader()) if turn.seat == seat else opponent
            chances = bot.chances(_rules.view(state, turn.seat), past)
            state, events = _rules.apply(state, dice.choices(list(chances), chances.values())[0])
            past += events
        wins += state.winners == (seat,)
    return past, wins


def events_of(rules, *moves):
    state, past = _rules.start(rules), []
    for move in moves:
        state, events = _rules.apply(state, _rules.parse(move))
        past += events
    return past


@pytest.mark.parametrize(
    ("rules", "opponent", "seat", "remark"),
    [
        (Basic(), Stubborn(), 0, "Ada hid the red in row C"),
        (Queen(), Stubborn(), 1, "Ada began by flipping row A"),
        (Basic(), Scripted(hides="ABCD"), 1, "hid the red in the row after the row chosen the"),
        (Basic(), Scripted(flips="ACBD"), 0, "when the last choice was"),
        (Basic(), Scripted(flips="AABB"), 1, "when the last two choices were"),
        (Queen(), UnderTheQueen(), 1, "hid the red in the queen's row"),
        (Basic(), Greedy(), 1, "flipping the row of the cockroach nearest to winning"),
    ],
)
def test_it_notices_a_habit_and_wins_by_it(rules, opponent, seat, remark):
    past, wins = evening(rules, opponent, 30, seat)
    reading = MindReader().reading(past, 1 - seat, "Ada")
    assert any(remark in sentence for sentence in reading.noticed), reading
    assert reading.hit_rate > 0.4
    assert wins >= 22


def test_it_sees_nothing_in_random_play():
    past, _ = evening(Queen(), Random(), 150, reader=Random())
    reading = MindReader().reading(past, 0)
    assert reading.noticed == ("I have noticed no habit that luck could not explain.",)
    assert reading.hit_rate == pytest.approx(0.25, abs=0.05)


def test_it_plays_perfectly_until_it_is_confident():
    start = _rules.start(Queen())
    assert MindReader().chances(start) == Perfect().chances(start)
    reading = MindReader().reading([], 0)
    assert reading.hit_rate is None
    assert "too few turns" in repr(reading)


def test_a_guess_is_scored_before_the_answer_is_learned():
    turn = ["hide C", "flip C", "hide A", "flip A"]
    reading = MindReader().reading(events_of(Basic(8), *turn, *turn[:2]), 0)
    # Knowing nothing it guesses A: wrong for the first hide, right for the flip. Then it knows C.
    assert (reading.hits, reading.guesses) == (2, 3)


def test_only_what_was_public_is_remembered():
    first = events_of(Basic(2), "hide B", "flip A", "flip C", "flip D", "hide A", "flip A")
    won = events_of(Basic(1), "hide B", "flip A")
    assert list(seen_turns([*won, *first, *events_of(Basic(), "hide D", "flip A")])) == [
        SeenTurn(0, (0, 0, 0, 0), None, "A", None),
        SeenTurn(0, (0, 0, 0, 0), None, "ACD", "B"),
        SeenTurn(1, (-1, 0, -1, -1), None, "A", "A"),
    ]
