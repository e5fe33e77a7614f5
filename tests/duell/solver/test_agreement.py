"""Variants of Duell, made by the recipe in docs/architecture.md and touching no shared file."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, theory
from kakerlaviz._play import catalog
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules import rulebook as book
from kakerlaviz.duell._rules.model import Stepped
from kakerlaviz.duell._rules.standard import ORDERS, ROWS
from kakerlaviz.duell._solver import transitions

RANDOM = [duell.bots.Random()] * 2


@dataclass(frozen=True)
class LongPull(duell.Basic):
    _green_steps = 2


@dataclass(frozen=True)
class LongQueen(duell.Queen):
    _green_steps = 3

    def without_crown(self):
        return LongerPull(self.reach)


@dataclass(frozen=True)
class LongerPull(duell.Basic):
    _green_steps = 3


@pytest.fixture(autouse=True)
def registered():
    kinds = LongPull, LongQueen, Edited
    game = catalog.game_of(duell.Basic())._replace(
        rule_sets={f"duell.{kind.__name__}": kind for kind in kinds},
        titles={kind: kind.__name__ for kind in kinds},
    )
    with catalog.registered(game):
        yield


@pytest.fixture
def edit_the_engine(monkeypatch):
    """Gives a rule set whose green pulls `steps(state, row)`, by an edit to the engine."""

    def edit(steps):
        def green(state, row):
            if isinstance(state.rules, Edited):
                return engine._pull(state, row, steps(state, row), state.guesser, book.GREEN)
            return usual(state, row)

        usual = engine._green
        monkeypatch.setattr(engine, "_green", green)
        return Edited(4, steps)

    return edit


@dataclass(frozen=True)
class Edited(duell.Basic):
    edit: object = None  # so that each edit is a rule set of its own


def lesson_of(rules):
    return catalog.game_of(rules).lesson(rules)


def remembering(view, past):
    """Plays as Random does, but reads the past and so is simulated move by move."""
    len(past)
    return duell.bots.Random().chances(view)


def test_it_is_played_saved_and_loaded(tmp_path):
    match = kv.Match(LongPull())
    match.play("hide C", "flip A", "flip C")
    assert match.state.roaches == (2, -1, 0, -1)
    match.save(tmp_path / "game.json")
    loaded = kv.Match.load(tmp_path / "game.json")
    assert (loaded.rules, loaded.state) == (LongPull(), match.state)


def test_the_rule_card_and_the_caption_give_its_own_rule():
    rules = LongPull()
    (rule,) = set(engine.rulebook(rules)) - set(engine.rulebook(duell.Basic()))
    assert str(rule).startswith("Green (yours): That row's cockroach takes 2 steps")
    match = kv.Match(rules)
    match.play("hide C", "flip A")
    assert match.events[-1].rule == rule
    caption = catalog.game_of(rules).words.caption(match.events[-1:], ["Ada", "Bo"])
    assert caption == "A takes 2 steps toward Bo."


@pytest.mark.parametrize("rules", [LongPull(), LongPull(1), LongQueen()], ids=repr)
def test_the_lesson_plays_and_teaches_its_own_rules(rules):
    steps, greens = lesson_of(rules).steps, set()
    for step in steps:
        state = step.state
        for move in step.moves:
            state, events = engine.apply(state, move)
            pulls = [e for e in events if isinstance(e, Stepped) and e.rule == book.green(rules)]
            greens |= {abs(e.end - e.start) for e in pulls if not state.winners}
    assert greens == {rules._green_steps}
    assert {rule for step in steps for rule in step.teaches} == set(engine.rulebook(rules))
    assert not any("twice as far" in step.text for step in steps)


def test_a_lesson_that_would_teach_other_rules_is_refused(monkeypatch):
    monkeypatch.setattr(LongQueen, "without_crown", duell.Queen.without_crown)
    with pytest.raises(ValueError, match="lesson does not fit the rules of LongQueen"):
        lesson_of(LongQueen())
    monkeypatch.setattr(engine, "_red", red_moves_nothing(engine._red))
    with pytest.raises(ValueError, match="lesson does not fit the rules of Edited"):
        lesson_of(Edited(4, red_moves_nothing))


def red_moves_nothing(usual):
    return lambda state, row: () if isinstance(state.rules, Edited) else usual(state, row)


def test_its_odds_are_its_own():
    assert duell.turn_odds(duell.Basic()).net_steps == 0
    assert duell.turn_odds(LongPull()).net_steps == Fraction(3, 2)  # the mean number of greens
    assert duell.solve_turn(LongPull()).value == Fraction(3, 2)


def check_solver_simulation_and_engine_agree(rules):
    solution = duell.solve(rules)

    @cache
    def next_guesser_wins(roaches):
        return solution.at(roaches).value

    def guesser_wins(roaches, red, crown, order):
        state = engine.State(rules, roaches)
        state, _ = engine.apply(state, engine.Hide(red, crown))
        for row in order:
            if state.laid:
                state, _ = engine.apply(state, engine.Flip(row))
        return state.winners[0] if state.winners else 1 - next_guesser_wins(state.toward(0))

    for roaches in (0, 0, 0, 0), (rules.reach - 2, 0, 1 - rules.reach, 1):
        best = solution.at(roaches)
        played = [[guesser_wins(roaches, red, best.crown, o) for red in ROWS] for o in ORDERS]
        assert np.array(best.matrix.cells) == pytest.approx(np.array(played), abs=1e-9)
        assert best.value == pytest.approx(float(theory.solve_matrix(played).value), abs=1e-8)

    exact = duell.matchup(rules, *RANDOM)
    fast, slow = (
        kv.simulate(rules, RANDOM, 100_000, 1),
        kv.simulate(rules, [remembering] * 2, 400, 1),
    )
    assert (fast.tuned, slow.tuned) == (True, False)
    for run in fast, slow:
        error = 4 / run.games**0.5  # four standard errors, or more
        assert run.shares == pytest.approx(exact.wins, abs=error / 2)
        assert run.turns == pytest.approx(exact.turns, rel=error * 0.7)
    return exact


IN_CATALOG = [kind() for name, kind in catalog.rule_sets().items() if name.startswith("duell.")]


@pytest.mark.parametrize("rules", [*IN_CATALOG, LongPull(), LongQueen()], ids=repr)
def test_solver_simulation_and_engine_agree(rules):
    check_solver_simulation_and_engine_agree(rules)
    assert transitions.is_even(rules)


def test_its_bots_play_by_its_own_solution():
    def move_by_move(view):
        return duell.bots.Perfect().chances(view)

    assert duell.exploitability(LongPull(3), move_by_move) == 0


def test_an_edit_to_the_engine_gives_the_same_numbers(edit_the_engine):
    rules = edit_the_engine(lambda state, row: 2)
    exact = check_solver_simulation_and_engine_agree(rules)
    assert exact == duell.matchup(LongPull(), *RANDOM) != duell.matchup(duell.Basic(), *RANDOM)
    assert {type(step.state.rules) for step in lesson_of(rules).steps} == {Edited}


UNEVEN = {
    "row": lambda state, row: 1 + (row == "D"),
    "position": lambda state, row: 1 + (state.toward(state.guesser)[ROWS.index(row)] < 0),
    "one square": lambda state, row: 1 + (state.roaches.count(3) == 2),
    "seat": lambda state, row: 1 + state.guesser,
    "reach": lambda state, row: 1 + (state.rules.reach < 5),
}


@pytest.mark.parametrize("depends_on", UNEVEN)
def test_uneven_steps_are_refused_by_name_or_played_move_by_move(edit_the_engine, depends_on):
    rules = edit_the_engine(UNEVEN[depends_on])

    for call, arguments in (duell.solve, ()), (duell.solve_turn, ()), (duell.matchup, RANDOM):
        with pytest.raises(ValueError, match=r"Edited\(.* only be played move by move"):
            call(rules, *arguments)
    assert not kv.simulate(rules, RANDOM, 250, 1, samples=0).tuned
