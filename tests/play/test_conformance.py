"""Every rule set, on random boards too, keeps the promises of the game protocol."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._play import catalog
from kakerlaviz.loop._rules.model import Caught, RoundEnded
from tests.duell.test_house_rules import rule_sets
from tests.loop.boards import boards

RULE_SETS = {
    "duell.Basic": rule_sets().filter(lambda rules: type(rules) is duell.Basic),
    "duell.Queen": rule_sets().filter(lambda rules: type(rules) is duell.Queen),
    "loop.Intro": st.builds(loop.Intro, st.integers(2, 4), boards(6)),
    "loop.Action": st.builds(loop.Action, st.integers(3, 4), boards(6)),
    "loop.Duel": st.builds(loop.Duel, st.integers(1, 3), boards(6)),
}


def check_beetles(match):
    state, rules = match.state, match.rules
    each_has = 7 - state.claimed if isinstance(rules, loop.Duel) else 3
    for seat, beetles in enumerate(state.beetles):
        assert len(beetles) == (0 if seat == state.cockroach else each_has)
    standing = Counter(space for beetles in state.beetles for space in beetles)
    assert all(n == 1 for space, n in standing.items() if space not in ("start", "goal"))


def scores_by_hand(match):
    scores, cockroach, claimed = [0] * match.rules.players, 0, 0
    for event in match.events:
        if isinstance(event, Caught):
            scores[cockroach] += isinstance(match.rules, loop.Action)
            claimed += 1
        elif isinstance(event, RoundEnded):
            for seat, beetles in enumerate(event.beetles):
                home = beetles.count("goal")
                duel_point = claimed >= 4 if seat == cockroach else home >= 4
                scores[seat] += home if isinstance(match.rules, loop.Action) else duel_point
            cockroach, claimed = (cockroach + 1) % match.rules.players, 0
    return tuple(scores)


@pytest.mark.parametrize("name", catalog.rule_sets())
@settings(max_examples=15)
@given(data=st.data(), seed=st.integers(0, 99))
def test_a_random_game(name, data, seed, tmp_path_factory):
    match, dice = kv.Match(data.draw(RULE_SETS[name])), Random(seed)
    engine = match.game.engine
    while (turns := engine.turns(match.state)) and len(match.entries) < 300:
        assert all(sum(turn.chances) == 1 for turn in turns if turn.chances)
        match.play(str(dice.choice(match.legal())).upper())
        assert match.describe()
        if name.startswith("loop"):
            check_beetles(match)
    assert bool(match.winners) != bool(match.legal())
    assert {event.rule for event in match.events} <= set(engine.rulebook(match.rules))
    if catalog.in_real_time(match.rules):
        assert match.state.scores == scores_by_hand(match)

    file = tmp_path_factory.getbasetemp() / "conformance.json"
    match.save(file)
    replay = kv.Match.load(file)
    assert (replay.state, replay.events, replay.svg()) == (match.state, match.events, match.svg())
