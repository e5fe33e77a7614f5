"""A variant of Kakerlaloop gets its own numbers or a refusal, and never the standard game's."""

from dataclasses import dataclass, replace
from fractions import Fraction

import pytest
from scipy.stats import chi2_contingency

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz._play import catalog
from kakerlaviz.loop._rules import dice, intro, movement
from kakerlaviz.loop._rules.model import Caught, Roll
from tests.simulation.strategies import any_move

SHORT = loop.Board((1, 1, 2), ("roach", 0, 1), loop.Path(1, 3, (3,)), loop.Path(2, 1))


@dataclass(frozen=True)
class TwoTiles(loop.Intro):
    tiles = 2


@dataclass(frozen=True)
class Edited(loop.Intro):
    """Every roll is 3 and a symbol, and the loop is safe."""


@pytest.fixture(autouse=True)
def variants(monkeypatch):
    turns, attack = intro.turns, movement.attack

    def edited_turns(state):
        if isinstance(state.rules, Edited) and not (state.roll or state.stopped):
            return (dice.Die([Roll(3, "roach")]).turn(state.seat),)
        return turns(state)

    def edited_attack(state, *arguments):
        yard, events = attack(state, *arguments)
        if isinstance(state.rules, Edited):
            events = [e for e in events if not (isinstance(e, Caught) and e.space == "loop")]
        return yard, events

    monkeypatch.setattr(intro, "turns", edited_turns)
    monkeypatch.setattr(movement, "attack", edited_attack)
    game = catalog.game_of(loop.Intro())._replace(
        rule_sets={"loop.TwoTiles": TwoTiles, "loop.Edited": Edited},
        titles={TwoTiles: "Two tiles", Edited: "Edited"},
    )
    with catalog.registered(game):
        yield


def test_its_odds_are_its_own():
    assert loop.attack_within(TwoTiles(), 2) == Fraction(1, 4)
    assert loop.attack_within(Edited(), 4) == 1
    assert loop.catch_odds(loop.position(Edited(), "loop")).caught["loop"] == 0


def test_it_is_simulated_move_by_move_with_its_own_dice():
    run = kv.simulate(Edited(), [loop.bots.Hasty()] * 2, 3, 1, max_turns=20)
    assert not run.tuned
    rolls = {str(move) for game in run.samples for move in game.moves if isinstance(move, Roll)}
    assert rolls == {"roll 3 roach"}


def test_the_solo_guide_and_the_lesson_refuse_it_by_name():
    rules = TwoTiles()
    with pytest.raises(ValueError, match="solo guide does not fit the rules of TwoTiles"):
        kv.simulate(rules, [loop.bots.Planner()] * 2, 1)
    with pytest.raises(ValueError, match="lesson does not fit the rules of TwoTiles"):
        catalog.game_of(rules).lesson(rules)


@pytest.mark.parametrize("name", [name for name in catalog.rule_sets() if name.startswith("loop.")])
def test_both_paths_agree_on_everything_in_the_catalog(name):
    rules = replace(catalog.rule_sets()[name](), board=SHORT)
    fast = kv.simulate(rules, [loop.bots.Random()] * rules.players, 5000, 1)
    slow = kv.simulate(rules, [any_move] * rules.players, 100, 1)
    assert not slow.tuned
    assert slow.turns == pytest.approx(fast.turns, rel=0.08)
    counts = [(run.wins[0], run.games - run.wins[0]) for run in (fast, slow)]
    assert chi2_contingency(counts).pvalue > 0.001
