"""The solver's table of steps and the fast simulation must both follow the engine.

This is what fails first when an edit makes a step depend on the row, the position or the seat.
"""

from functools import cache

import numpy as np
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, theory
from kakerlaviz._play import catalog
from kakerlaviz.duell._rules import engine

RANDOM = [duell.bots.Random()] * 2
IN_CATALOG = [kind() for name, kind in catalog.rule_sets().items() if name.startswith("duell.")]


def remembering(view, past):
    """Plays as Random does, but reads the past and so is simulated move by move."""
    len(past)
    return duell.bots.Random().chances(view)


@pytest.mark.parametrize("rules", IN_CATALOG, ids=repr)
def test_solver_simulation_and_engine_agree(rules):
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
        played = [
            [guesser_wins(roaches, red, best.crown, order) for red in best.hide]
            for order in best.orders
        ]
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
