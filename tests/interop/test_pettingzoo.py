"""Our games as PettingZoo environments."""

import copy
import pickle

import pytest

import kakerlaviz as kv
from kakerlaviz import duell, loop

# api_test advises against dict observations, except in PettingZoo's own games, which use them.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Observation")]

RULES = [duell.Basic(), duell.Queen(3), loop.Intro(), loop.Intro(4), duell.Basic(2, rows=5, reds=2)]


def after(rules, *moves, **options):
    env = kv.interop.pettingzoo_env(rules, render_mode="ansi", **options)
    env.reset(seed=1)
    for move in moves:
        env.step(env.action_names.index(move))
    return env


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("max_moves", [2000, 7])
def test_pettingzoos_own_checks(rules, max_moves):
    from pettingzoo.test import api_test, seed_test

    api_test(kv.interop.pettingzoo_env(rules, max_moves), num_cycles=300)
    seed_test(lambda: kv.interop.pettingzoo_env(rules, max_moves), num_cycles=100)


def test_the_winner_is_paid_and_a_long_game_is_truncated():
    won = after(duell.Basic(1), "hide A", "flip B")
    assert won.rewards == {"player_0": -1, "player_1": 1}
    assert all(won.terminations.values())
    cut = after(duell.Basic(), "hide A", "flip B", max_moves=2)
    assert all(cut.truncations.values())
    assert not any([*cut.terminations.values(), *cut.rewards.values()])


@pytest.mark.parametrize(("reds", "places"), [(1, "BCD"), (2, ["BC", "BD", "CD"])])
def test_only_the_deceiver_can_tell_where_the_red_is(reds, places):
    envs = [after(duell.Queen(reds=reds), f"hide {red} crown B", "flip A") for red in places]
    assert len({pickle.dumps((env.last(), env.infos, env.render())) for env in envs}) == 1
    assert len({env.observe("player_0")["observation"].tobytes() for env in envs}) == 3


@pytest.mark.parametrize("action", [4, 99, -1, None])
def test_an_illegal_action_changes_nothing(action):
    env = after(duell.Basic())
    before = pickle.dumps(env.last())
    with pytest.raises(kv.IllegalMove):
        env.step(action)
    assert pickle.dumps(env.last()) == before


def play_out(env):
    seen = []
    for _ in env.agent_iter():
        observed, reward, over, cut, _ = env.last()
        seen.append((env.render(), reward))
        env.step(None if over or cut else observed["action_mask"].argmax())
    return seen


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself_with_the_same_dice(rules, clone):
    env = clone(kv.interop.pettingzoo_env(rules, 60, "ansi"))
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    ahead = play_out(clone(env))
    assert len(ahead) > 3
    assert play_out(env) == ahead
