from random import Random as Dice
from statistics import mean, stdev

import pytest

from kakerlaviz import duell
from kakerlaviz.duell import Basic, Queen
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Flip, Hide
from kakerlaviz.duell._solver.positions import Positions
from kakerlaviz.duell.bots import Greedy, MindReader, Perfect, Random, Sleepy, Stubborn


class Asked(Random):
    """Another bot, known only by its answers."""

    def __init__(self, bot):
        self.bot = bot

    def chances(self, view, past=()):
        return self.bot.chances(view, past) if view.red is None else {}


class Fixed(Random):
    """Always hides in D, and flips from A down but for a rare slip. Two of them undo each other."""

    def __init__(self, slip=0.0):
        self.slip = slip

    def chances(self, view, past=()):
        if not view.laid:
            return {Hide("D"): 1}
        if view.greens:
            return {Flip(view.face_down[0]): 1}
        return {Flip("A"): 1 - self.slip, Flip("D"): self.slip}


class Lopsided(Random):
    """Plays well only from seat 1."""

    def chances(self, view, past=()):
        seat = view.guesser if view.laid else view.deceiver
        return (Perfect() if seat else Stubborn()).chances(view)


def play(rules, bots, dice):
    state, turns = engine.start(rules), 0
    while not state.winners:
        (turn,) = engine.turns(state)
        chances = bots[turn.seat].chances(engine.view(state, turn.seat))
        turns += not state.laid
        state, _ = engine.apply(state, dice.choices(list(chances), chances.values())[0])
    return state.winners[0], turns


@pytest.mark.parametrize(
    ("rules", "guesser_wins", "turns", "best"),
    [(Basic(), 0.499880838, 8.553, 0.793206263), (Queen(), 0.494765122, 5.085, 0.895514624)],
)
def test_values_worked_out_elsewhere(rules, guesser_wins, turns, best):
    result = duell.matchup(rules, Random(), Random())
    assert result.wins == pytest.approx((1 - guesser_wins, guesser_wins), abs=6e-10)
    assert (result.unfinished, result.turns) == (0, pytest.approx(turns, abs=6e-4))
    reply = duell.best_reply(rules, Random())
    assert reply.wins[1] == pytest.approx(best, abs=6e-10)
    assert duell.matchup(rules, Random(), reply).wins[1] == pytest.approx(best, abs=6e-10)


@pytest.mark.parametrize(
    "rules", [Basic(1), Queen(1), Basic(), Queen(), pytest.param(Queen(6), marks=pytest.mark.slow)]
)
def test_perfect_cannot_be_exploited_from_any_position(rules):
    solution, reply = duell.solve(rules), duell.best_reply(rules, Perfect())
    stages = solution._stages
    values = solution._by_shape[stages.shapes.number(Positions(rules).all)]
    for answer in reply._answers:
        assert abs(answer.wins - [1 - values, values]).max() < 1e-8
    assert reply.exploitability == 0
    result = duell.matchup(rules, Perfect(), Perfect())
    assert result.wins[1] == pytest.approx(solution.at().value, abs=1e-9)


@pytest.mark.parametrize("bot", [Random(), Sleepy(), Perfect()], ids=repr)
def test_asking_a_bot_gives_the_same_as_reading_its_plan(bot):
    rules = Queen(3 if bot == Sleepy() else 2)
    asked = duell.matchup(rules, Asked(bot), Stubborn())
    assert asked.wins == pytest.approx(duell.matchup(rules, bot, Stubborn()).wins, abs=1e-11)


@pytest.mark.parametrize(
    ("rules", "bots"),
    [
        (Queen(), lambda rules: (Perfect(), Perfect())),
        (Queen(2), lambda rules: (Greedy(), Stubborn())),
        (Basic(), lambda rules: (Random(), duell.best_reply(rules, Random()))),
    ],
)
def test_play_through_the_engine_agrees(rules, bots):
    dice, games, bots = Dice(1), 400, bots(rules)
    winners, turns = zip(*(play(rules, bots, dice) for _ in range(games)), strict=True)
    result = duell.matchup(rules, *bots)
    for sample, expected in (winners, result.wins[1]), (turns, result.turns):
        assert mean(sample) == pytest.approx(expected, abs=3.5 * stdev(sample) / games**0.5)


def test_two_fixed_plans_can_cycle_for_ever():
    result = duell.matchup(Basic(2), Fixed(), Fixed())
    assert (result.wins, result.unfinished, result.turns) == ((0, 0), 1, None)
    assert "for ever" in repr(result)
    assert duell.matchup(Basic(2), Fixed(), Fixed(), roaches=(1, 0, 0, 0)).wins == (0, 1)


def test_a_very_long_game_is_not_mistaken_for_an_endless_one():
    # Seat 1 slips once in 10,000 rounds of two turns, and seat 0 wins in the turn after.
    result = duell.matchup(Basic(2), Fixed(), Fixed(slip=1e-4))
    assert result.wins == pytest.approx((1, 0))
    assert (result.unfinished, result.turns) == (0, pytest.approx(20_000))


def test_the_best_reply_does_not_put_off_a_sure_win():
    reply = duell.best_reply(Basic(3), Fixed())
    assert (reply.wins, reply.exploitability) == ((1, 1), 0.5)
    assert play(Basic(3), (reply, Fixed()), Dice(0))[0] == 0


def test_a_bot_may_play_each_seat_differently():
    reply = duell.best_reply(Basic(2), Lopsided())
    assert reply.wins[0] == pytest.approx(1 - duell.solve(Basic(2)).at().value)
    assert reply.wins[1] == duell.best_reply(Basic(2), Stubborn()).wins[1] > 0.8


class Cheat(Random):
    def chances(self, view, past=()):
        return {Flip("A"): 1}


@pytest.mark.parametrize(
    ("bot", "cause"),
    [(MindReader(), "remembers"), (Cheat(), "illegal"), (Random, "brackets")],
)
def test_bots_that_cannot_be_calculated(bot, cause):
    with pytest.raises(ValueError, match=cause):
        duell.exploitability(Basic(2), bot)


def test_a_best_reply_is_for_one_rule_set():
    with pytest.raises(ValueError, match="worked out for Basic"):
        duell.matchup(Queen(2), duell.best_reply(Basic(2), Random()), Random())
