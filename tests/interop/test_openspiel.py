"""Our files and games inside OpenSpiel."""

import copy
import pickle
from importlib import import_module
from itertools import combinations
from random import Random

import numpy as np
import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop
from tests.interop.test_files import TURNS

pytestmark = pytest.mark.slow

OWN_BOX = loop.Board((1, 2), ("roach", 0, 3), loop.Path(2, 3, (1,)), loop.Path(3, 1))
RULES = [duell.Basic(), duell.Queen(3), loop.Intro(), loop.Intro(3, OWN_BOX)]
RULES += [duell.Queen(2, rows=5, reds=2, queen_steps=3), loop.Intro(beetles=1)]


@pytest.fixture
def pyspiel():
    return import_module("pyspiel")


def after(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


@pytest.mark.parametrize("turn", TURNS)
def test_the_nfg_loads_and_has_our_value(pyspiel, turn):
    game = pyspiel.load_nfg_game(kv.interop.nfg(*turn[:-1]))
    assert game.row_utilities() == pytest.approx(kv.interop.turn_matrix(*turn[:-1]), abs=1e-15)
    assert (game.col_utilities() == -game.row_utilities()).all()
    assert kv.theory.solve_matrix(game.row_utilities()).value == pytest.approx(turn[-1], abs=1e-8)


@pytest.mark.parametrize("turn", TURNS)
def test_openspiels_own_solver_finds_our_value_in_both_files(pyspiel, turn):
    tree = pyspiel.load_efg_game(kv.interop.efg(*turn[:-1]))
    table = pyspiel.convert_to_turn_based(pyspiel.load_nfg_game(kv.interop.nfg(*turn[:-1])))
    for game in tree, table:
        solver = pyspiel.CFRPlusSolver(game)
        for _ in range(1500):
            solver.evaluate_and_update_policy()
        values = pyspiel.expected_returns(
            game.new_initial_state(), solver.average_policy(), -1, True
        )
        assert values[0] == pytest.approx(turn[-1], abs=1e-4)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("max_moves", [2000, 7])
def test_openspiels_own_checks(pyspiel, rules, max_moves):
    game = kv.interop.openspiel_game(rules, max_moves)
    pyspiel.random_sim_test(game, num_sims=5, serialize=True, verbose=False)
    assert pyspiel.load_game(str(game)).rules == rules
    assert str(pickle.loads(pickle.dumps(game)).new_initial_state()) == ""


@pytest.mark.parametrize("rules", RULES)
def test_it_plays_the_same_game_as_match(rules):
    state, match, dice = after(kv.interop.openspiel_game(rules)), kv.Match(rules), Random(1)
    while not state.is_terminal():
        moves = {state.action_to_string(action): action for action in state.legal_actions()}
        assert set(moves) == set(map(str, match.legal()))
        match.play(move := dice.choice(sorted(moves)))
        state.apply_action(moves[move])
    assert (np.argmax(state.returns()),) == match.winners


def test_the_games_are_registered_by_name(pyspiel):
    kv.interop.openspiel_game(duell.Basic())
    assert pyspiel.load_game("kakerlaviz_duell(queen=True,reach=3)").rules == duell.Queen(3)
    dice = dict(after(pyspiel.load_game("kakerlaviz_loop_intro")).chance_outcomes())
    assert max(dice.values()) == pytest.approx(2 / 6 * 3 / 6)


@pytest.mark.parametrize(("rules", "crown"), [(duell.Basic(), ""), (duell.Queen(), " crown B")])
@pytest.mark.parametrize("flips", [[], ["flip A"]])
def test_only_the_deceiver_can_tell_where_the_red_is(pyspiel, rules, crown, flips):
    game = kv.interop.openspiel_game(rules)
    nobody = pyspiel.IIGObservationType(
        perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    spectator = game.make_py_observer(nobody)

    def seen(state, seat):
        texts = state.information_state_string(seat), state.observation_string(seat)
        return *texts, state.observation_tensor(seat)

    states = [after(game, f"hide {red}{crown}", *flips) for red in "BCD"]
    for one, other in combinations(states, 2):
        assert seen(one, 1) == seen(other, 1)
        assert one.legal_actions() == other.legal_actions()
        assert spectator.string_from(one, 0) == spectator.string_from(other, 0)
        assert all(a != b for a, b in zip(seen(one, 0), seen(other, 0), strict=True))


def test_house_rules_are_parameters_and_several_reds_stay_hidden(pyspiel):
    for rules in RULES[-2:]:
        assert pyspiel.load_game(str(kv.interop.openspiel_game(rules))).rules == rules
    game = kv.interop.openspiel_game(duell.Basic(rows=5, reds=2))
    states = [after(game, f"hide {reds}", "flip A") for reds in ("BC", "BD", "DE")]
    for seat, different in (0, 3), (1, 1):
        assert len({(*state.observation_tensor(seat),) for state in states}) == different
        assert len({state.information_state_string(seat) for state in states}) == different


def test_real_time_rules_are_refused():
    with pytest.raises(ValueError, match="played in turns"):
        kv.interop.openspiel_game(loop.Duel())


@pytest.mark.parametrize("rules", [duell.Queen(3), loop.Intro(3)])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_games_states_and_observers_can_be_copied(rules, clone):
    game = clone(kv.interop.openspiel_game(rules))
    state, observer = game.new_initial_state(), clone(game.make_py_observer())
    state.apply_action(state.legal_actions()[0])
    twin = clone(state)
    observer.set_from(twin, 0)
    assert observer.dict["observation"].tolist() == state.observation_tensor(0)
    twin.apply_action(twin.legal_actions()[0])
    assert twin.history()[:-1] == state.history()
