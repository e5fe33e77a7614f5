from collections import Counter, defaultdict
from itertools import cycle
from random import Random as Dice

import pytest

from kakerlaviz.duell import Basic, Queen
from kakerlaviz.duell._analysis.coach import Choice, judge
from kakerlaviz.duell._bots.mind_reader import SeenTurn, seen_turns
from kakerlaviz.duell._bots.opponent_model import Context, Learner
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Flip, Hide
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
        state = engine.start(rules)
        while not state.winners:
            (turn,) = engine.turns(state)
            bot = (reader or MindReader()) if turn.seat == seat else opponent
            chances = bot.chances(engine.view(state, turn.seat), past)
            state, events = engine.apply(state, dice.choices(list(chances), chances.values())[0])
            past += events
        wins += state.winners == (seat,)
    return past, wins


def events_of(rules, *moves):
    state, past = engine.start(rules), []
    for move in moves:
        state, events = engine.apply(state, engine.parse(move))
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
@pytest.mark.slow
def test_it_notices_a_habit_and_wins_by_it(rules, opponent, seat, remark):
    past, wins = evening(rules, opponent, 30, seat)
    reading = MindReader().reading(past, 1 - seat, "Ada")
    assert any(remark in sentence for sentence in reading.noticed), reading
    assert reading.hits / reading.guesses > 0.4
    assert wins >= 22


def test_it_sees_nothing_in_random_play():
    past, _ = evening(Queen(), Random(), 150, reader=Random())
    reading = MindReader().reading(past, 0)
    assert reading.noticed == ("I have noticed no habit that luck could not explain.",)
    assert reading.hits / reading.guesses == pytest.approx(0.25, abs=0.05)


def test_it_plays_perfectly_until_it_is_confident():
    start = engine.start(Queen())
    assert MindReader().chances(start) == Perfect().chances(start)
    reading = MindReader().reading([], 0)
    assert reading.guesses == 0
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


def always_c(turns):
    """Both hide in C and flip C, so each turn undoes the last."""
    return events_of(Basic(), *["hide C", "flip C"] * 2 * turns)


def test_many_hits_are_never_put_down_to_luck():
    assert repr(MindReader().reading(always_c(6), 0, "Ada")).splitlines() == [
        "I foresaw 10 of 12 choices (83%, counted). Luck would give about 3 of 12.",
        "I suspect a habit, but I have seen too few turns to tell.",
    ]
    assert MindReader().reading(always_c(12), 0, "Ada").noticed[0] == (
        "Ada hid the red in row C 12 times out of 12. Luck would give about 3 of 12."
    )
    for turns in range(30):
        assert "no habit" not in repr(MindReader().reading(always_c(turns), 0))


def test_enough_flips_do_not_clear_too_few_hides():
    evenly = dict.fromkeys("ABCD", 0.25)
    hides, flips = ([Choice(row, evenly) for row in rows] for rows in ("C" * 9, "ACBCCAADBADB"))
    assert judge("Ada", hides, flips).startswith("Too few turns")


def learnt(rows):
    learner, dice = Learner(), Dice(0)
    for row in rows:
        learner.learn(Context((0, 0, 0, 0), None, dice.choice("ABCD")), row)
    return learner


def test_it_learns_that_a_row_is_never_used():
    learner = learnt(Dice(1).choices("ABC", k=60))
    for queen in "ABCD":  # a hunch that it has no tally for yet
        chances, confident = learner.expect(Context((0, 0, 0, 1), queen, "D"))
        assert confident
        assert chances[3] < 0.01
    assert learner.habit()[2:] == (3, 0, 60)


def test_it_guesses_about_as_well_as_a_count_that_knows_the_habit():
    dice, by_reader, by_count = Dice(2), 0, 0
    for _ in range(20):  # simulated players, whose choice leans on their last two
        leanings = defaultdict(lambda: [dice.gammavariate(2, 1) for _ in "ABC"])
        rows, followed = "", defaultdict(Counter)
        for _ in range(300):
            (row,), seen = dice.choices("ABC", leanings[rows[-2:]]), followed[rows[-2:]]
            by_count += max("ABC", key=seen.__getitem__) == row
            seen[row] += 1
            rows += row
        by_reader += learnt(rows).hits
    assert by_reader >= 0.99 * by_count


def test_it_follows_a_change_of_habit():
    assert learnt("C" * 60 + "A" * 20).hits - learnt("C" * 60).hits >= 14
