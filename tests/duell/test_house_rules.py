"""Rules drawn at random: the engine, the odds, the solver and the simulation must agree."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakerlaviz as kv
from kakerlaviz import duell, interop, theory
from kakerlaviz._core.work import finish
from kakerlaviz.duell import Basic, Queen, bots
from kakerlaviz.duell._analysis import coach
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Flip, Hide, Revealed, State


@st.composite
def rule_sets(draw, rows=6, reach=8):
    count = draw(st.sampled_from(range(rows, 1, -1)))
    named = {"rows": count, "reds": draw(st.integers(1, count - 1))}
    if draw(st.booleans()):
        return Basic(draw(st.sampled_from(range(reach, 0, -1))), **named)
    steps = draw(st.integers(1, 4))
    return Queen(draw(st.sampled_from(range(reach, 0, -1))), queen_steps=steps, **named)


@st.composite
def turns(draw, **most):
    """Rules, a position and a crown."""
    rules = draw(rule_sets(**most))
    squares = st.integers(1 - rules.reach, rules.reach - 1)
    roaches = tuple(draw(squares) for _ in range(rules.rows))
    return rules, roaches, draw(st.sampled_from(letters(rules))) if type(rules) is Queen else None


def letters(rules):
    return "ABCDEF"[: rules.rows]


def places(rules):
    return ["".join(rows) for rows in combinations(letters(rules), rules.reds)]


def by_the_book(rules, roaches, red, queen, order):
    """A turn as docs/rules.md words it, without the engine: the position after it, and greens."""
    at, greens = dict(zip(letters(rules), roaches, strict=True)), 0
    far = {row: rules.queen_steps if row == queen else 1 for row in at}
    for row in order[: rules.rows - rules.reds]:
        if row in red:
            at[row] -= row == queen
            for other in order[greens + 1 :]:
                at[other] -= far[other]
            break
        at[row], greens = at[row] + far[row], greens + 1
        if at[row] >= rules.reach:
            break
    return tuple(max(-rules.reach, min(rules.reach, steps)) for steps in at.values()), greens


@given(turns(), st.data())
def test_the_engine_and_the_odds_follow_the_book(turn, data):
    rules, roaches, queen = turn
    order = "".join(data.draw(st.permutations(letters(rules))))
    habit = data.draw(
        st.dictionaries(st.sampled_from(places(rules)), st.integers(1, 5), min_size=1)
    )
    greens, net = [0] * (rules.rows - rules.reds + 1), 0
    for red, weight in habit.items():
        state, events = engine.apply(State(rules, roaches), Hide(red, queen))
        for row in order:
            if state.laid:
                state, events = engine.apply(state, Flip(row))
        after, count = by_the_book(rules, roaches, red, queen, order)
        assert state.roaches == after
        assert [e.reds for e in events if isinstance(e, Revealed)] == [red] * (rules.reds > 1)
        assert {event.rule for event in events} <= set(engine.rulebook(rules))
        chance = Fraction(weight, sum(habit.values()))
        greens[count] += chance
        net += chance * (sum(after) - sum(roaches))
    odds = duell.turn_odds(rules, habit, order, queen, roaches)
    assert (list(odds.greens), odds.net_steps) == (greens, net)
    for done, green in enumerate(odds.next_green):
        belief = odds.belief(order[:done])
        assert (sum(belief.values()), 1 - belief[order[done]]) == (rules.reds, green)


@pytest.mark.parametrize(("rows", "reds"), [(n, r) for n in range(2, 7) for r in range(1, n)])
def test_even_reds_give_the_negative_hypergeometric_distribution(rows, reds):
    ways = [comb(rows - k - 1, reds - 1) for k in range(rows - reds + 1)]
    greens = duell.turn_odds(Basic(rows=rows, reds=reds)).greens
    assert greens == tuple(Fraction(each, comb(rows, reds)) for each in ways)


def test_belief_follows_the_habit():
    odds = duell.turn_odds(Basic(rows=5, reds=2), {"ba": 2, "CD": 1, ("B", "D"): 3}, "EAB")
    assert odds.belief()["B"] == Fraction(5, 6)
    assert odds.belief("EA") == {"A": 0, "B": Fraction(3, 4), "C": Fraction(1, 4), "D": 1, "E": 0}
    with pytest.raises(ValueError, match="always hides a red among those rows"):
        odds.belief("BD")


@pytest.mark.parametrize(
    ("rules", "middle", "last_row_ahead"),
    [
        (Basic(4, rows=3), 0.49941168, 0.80054378),
        (Basic(4, reds=2), 0.44856735, 0.73274608),
        (Basic(3, rows=5), 0.49435690, 0.73217220),
        (Queen(4, queen_steps=3), 0.52157212, 0.72334922),
    ],
    ids=repr,
)
def test_values_worked_out_elsewhere(rules, middle, last_row_ahead):
    solution, ahead = duell.solve(rules), (0,) * (rules.rows - 1) + (rules.reach - 1,)
    assert solution.at().value == pytest.approx(middle, abs=1e-8)
    assert solution.at(ahead).value == pytest.approx(last_row_ahead, abs=1e-8)


def test_a_queen_of_three_steps_in_one_turn():
    assert duell.solve_turn(Queen(queen_steps=3), "A").value == Fraction(-3, 13)


@settings(max_examples=25)
@given(turns(rows=5, reach=3))
def test_the_solver_solves_the_books_turns(turn):
    rules, roaches, queen = turn
    solution = duell.solve(rules)

    @cache
    def guesser_wins(after):
        if rules.reach in map(abs, after):
            return float(rules.reach in after)
        return 1 - solution.at([-steps for steps in after]).value

    best, steps = solution.at(roaches, queen), duell.solve_turn(rules, queen, roaches)
    flips = rules.rows - rules.reds
    orders = [*map("".join, permutations(letters(rules), flips))]
    assert [order[:flips] for order in best.matrix.rows] == orders
    ends = [
        [by_the_book(rules, roaches, red, queen, o)[0] for red in places(rules)]
        for o in best.orders
    ]
    game = np.array([[guesser_wins(after) for after in line] for line in ends])
    assert np.array(best.matrix) == pytest.approx(game, abs=1e-9)
    assert (game @ [*best.hide.values()]).max() == pytest.approx(best.value, abs=1e-9)
    assert ([*best.orders.values()] @ game).min() == pytest.approx(best.value, abs=1e-9)
    assert best.low <= best.value <= best.high <= best.low + 1e-9
    assert best.punish_hide(best.hide).cost == best.punish_first_flip(best.first_flip).cost == 0
    assert sum(best.belief().values()) == pytest.approx(rules.reds)

    net = np.array([[sum(after) - sum(roaches) for after in line] for line in ends], object)
    assert (net @ [*steps.hide.values()]).max() == steps.value
    assert ([*steps.orders.values()] @ net).min() == steps.value
    assert (interop.turn_matrix(rules, roaches, queen, "steps") == net).all()


def last_rows(view, moves):
    """Tells the rows apart."""
    return {move: number + 1 for number, move in enumerate(moves)}


PAIRS = [
    (bots.Random(), bots.Random()),
    (bots.Greedy(), bots.Dizzy()),
    (bots.Sleepy(), bots.Stubborn()),
    (last_rows, bots.Random()),
]


@settings(max_examples=16)
@given(rule_sets(rows=5, reach=2), st.sampled_from(PAIRS))
def test_fast_simulation_agrees_with_the_exact_matchup(rules, pair):
    exact, run = duell.matchup(rules, *pair), kv.simulate(rules, pair, 40_000, seed=1)
    assert run.tuned
    assert run.shares == pytest.approx(exact.wins, abs=0.011)  # 4.4 standard errors
    assert run.turns == pytest.approx(exact.turns, rel=0.03)
    assert all(match.winners for match in run.samples)


@pytest.mark.parametrize("rules", [Basic(3, rows=5), Queen(2, rows=6, reds=3)], ids=repr)
def test_games_by_shape_are_the_bots_own_games(rules):
    pair = bots.Greedy(), bots.Dizzy()
    run, exact = kv.simulate(rules, pair, 40_000, seed=1, samples=20), duell.matchup(rules, *pair)
    assert run.tuned
    assert run.shares == pytest.approx(exact.wins, abs=0.011)
    for sample in run.samples:
        match = kv.Match(rules)
        for move in sample.moves:
            seat = match.state.guesser if match.state.laid else match.state.deceiver
            assert move in pair[seat].chances(match.view(seat))
            match.play(move)
        assert match.winners


def test_a_reply_by_shape_is_as_good_as_one_for_every_position():
    rules = Queen(2, rows=5, reds=2)
    by_shape = duell.best_reply(rules, bots.Random())
    assert by_shape.wins == pytest.approx(duell.best_reply(rules, lambda view, moves: moves).wins)
    played = duell.matchup(rules, lambda view: by_shape.chances(view), bots.Random())
    assert played.wins[0] == pytest.approx(by_shape.wins[0])


@settings(max_examples=8)
@given(rule_sets(rows=5, reach=2), st.randoms())
def test_the_coach_finds_no_error_in_perfect_play(rules, dice):
    match = kv.Match(rules)
    while not match.winners and len(match.moves) < 30:
        seat = match.state.guesser if match.state.laid else match.state.deceiver
        chances = bots.Perfect().chances(match.view(seat))
        marks = coach.advise(match.view(seat), seat, ()).marks
        crowns = {pick for pick in marks if pick.startswith("crown")}
        advised = {move: p for move, p in chances.items() if crowns <= set(move.picks)}
        for pick in marks.keys() - crowns:
            share = sum(p for move, p in advised.items() if pick in move.picks)
            marked = float(marks[pick].strip("<>%")) / 100
            assert marked == pytest.approx(share / sum(advised.values()), abs=0.0101)
        match.play(dice.choices([*chances], [*chances.values()])[0])
    start, names = kv.Match(rules).state, lambda moves: match.players
    turns = finish(coach.played_turns(start, match.moves, names))
    review = finish(coach.review(start, turns, names))
    assert not any(turn.errors for turn in review.turns)


def test_a_report_card_under_house_rules():
    rules = Basic(2, rows=5, reds=2)
    card = duell.report_card(rules, bots.Stubborn())
    both = [duell.matchup(rules, bots.Stubborn(), bots.Greedy()).wins[0]]
    both += [duell.matchup(rules, bots.Greedy(), bots.Stubborn()).wins[1]]
    assert card.against["Greedy"].wins == pytest.approx(sum(both) / 2)
    assert "rows A to E" in repr(card)
    assert duell.report_card(rules, bots.Perfect()).leaks == ()


def test_the_turn_is_exported_with_its_own_size():
    rules = Basic(2, rows=5, reds=2)
    assert "{ 60 10 }" in interop.nfg(rules)
    assert "rows=5, reds=2" in interop.efg(rules)
    assert '"hide DE"' in interop.efg(rules)
    value = theory.solve_matrix(interop.turn_matrix(rules)).value
    assert value == pytest.approx(duell.solve(rules).at().value)
    assert duell.solve_turn(rules).matrix._repr_png_() is None  # 60 orders are shown as text


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Basic(reds=4), "reds must be from 1 to 3, not 4"),
        (lambda: Basic(reds=0), "reds must be a whole number from 1 to 3"),
        (lambda: Basic(rows=7), "rows must be a whole number from 2 to 6"),
        (lambda: Basic(rows=4.0), "rows must be a whole number"),
        (lambda: Queen(queen_steps=5), "queen_steps must be a whole number from 1 to 4"),
        (lambda: kv.Match(Basic(reds=2)).play("hide AA"), "Row A is named twice"),
        (lambda: kv.Match(Basic(reds=2)).play("hide A"), "Hide 2 reds, as in 'hide AB'"),
        (lambda: kv.Match(Basic(rows=3)).play("hide D"), "no row 'D'.* 3 rows"),
        (lambda: kv.Match(Basic(reds=2)).play("hide top"), "no row 'TOP'"),
        (lambda: duell.solve(Basic(rows=2)).at().advice("A"), "one green ends this turn"),
        (lambda: kv.Match(Queen(rows=3)).play("hide A crown D"), "no row 'D'"),
        (lambda: duell.turn_odds(Basic(reds=2), {"A": 1}), "two different rows from A to D"),
        (lambda: duell.turn_odds(Basic(rows=5), order="ABC"), "four or five different rows"),
        (lambda: duell.turn_odds(Basic(rows=5), roaches=(0, 0, 0, 0)), "five numbers"),
        (lambda: duell.turn_odds(Basic(reds=2)).belief("ABC"), "at most 2 different rows"),
        (lambda: kv.simulate(Basic(rows=5), [bots.MindReader()] * 2, 1), "mind reader.*rows=5"),
        (lambda: duell.matchup(Basic(reds=2), *[bots.MindReader()] * 2), "mind reader.*reds=2"),
        (lambda: bots.MindReader().chances(kv.Match(Basic(rows=3)).view(0)), "rows=3"),
    ],
)
def test_bad_values_and_refusals_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_mind_reader_reads_no_turns_with_other_tiles():
    match = kv.Match(Basic(rows=3))
    match.play("hide A", "flip A")
    with pytest.raises(ValueError, match="house rules rows or reds"):
        bots.MindReader().reading(match.events, 0)


def test_house_rules_print_only_when_they_differ():
    assert (repr(Queen(rows=4, queen_steps=2)), Queen(rows=4)) == ("Queen(reach=4)", Queen())
    assert repr(Queen(3, reds=2, queen_steps=1)) == "Queen(reach=3, reds=2, queen_steps=1)"
    match = kv.Match(Queen(reds=2))
    match.play(" crown b hide c, a")
    assert (match.log(0), match.log(1)) == (["hide AC crown B"], ["hide ? crown B"])


TOO_LARGE = Queen(8, rows=6)


def test_past_its_size_the_solver_says_what_to_reduce():
    for call in duell.solve, interop.turn_matrix, lambda rules: duell.report_card(rules, last_rows):
        with pytest.raises(ValueError, match=r"Reduce the reach .* from 8 to 4"):
            call(TOO_LARGE)
    with pytest.raises(ValueError, match=r"too many positions .* Reduce reach to 2"):
        duell.best_reply(TOO_LARGE, last_rows)
    assert not bots.Perfect().ready(TOO_LARGE)


def test_past_its_size_the_levels_still_beat_random_play():
    run = kv.simulate(Basic(8, rows=5, reds=3), [bots.Watchful(), bots.Random()], 20_000, seed=1)
    assert run.tuned
    assert run.shares[0] > 0.6
    assert not kv.simulate(TOO_LARGE, [bots.Dizzy(), bots.Greedy()], 1, seed=1).tuned
    assert sum(duell.turn_odds(TOO_LARGE, queen="F").greens) == 1
