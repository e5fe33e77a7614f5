import json

import pytest

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz.loop._rules import engine
from tests.loop.playing import play, random_game


@pytest.mark.parametrize("beetles", [0, 4, True, 2.0, "2"])
def test_other_numbers_of_beetles_are_refused(beetles):
    with pytest.raises(ValueError, match="beetles must be a whole number from 1 to 3"):
        loop.Intro(beetles=beetles)


def test_the_last_of_fewer_beetles_wins():
    for beetles, spaces in (1, "P15"), (2, "P15 goal"):
        state = loop.position(loop.Intro(beetles=beetles), spaces)
        assert play(state, "roll 1 1", "move P15 goal").winners == (0,)
    with pytest.raises(ValueError, match="has 2 beetles here, not 3"):
        loop.position(loop.Intro(beetles=2), "P1 P2 P3")
    with pytest.raises(ValueError, match="already finished"):
        loop.position(loop.Intro(beetles=1), "goal")


def test_its_events_name_rules_of_its_own_card_which_marks_the_house_rule():
    rules = loop.Intro(3, beetles=2)
    card = engine.rulebook(rules)
    assert [rule.title for rule in card if rule.source == "house"] == ["A short race"]
    assert not any("three beetles" in rule.text for rule in card)
    *_, (_, _, last, _) = game = list(random_game(rules, 1, most=999))
    assert last.winners
    assert {event.rule for *_, events in game for event in events} <= set(card)


def test_only_a_short_race_prints_and_saves_its_beetles(tmp_path):
    for rules, short in (loop.Intro(beetles=3), False), (loop.Intro(beetles=1), True):
        kv.Match(rules).save(path := tmp_path / f"{short}.json")
        assert ("beetles" in json.loads(path.read_text())["rules"]) == short
        assert kv.Match.load(path).rules == rules
        assert repr(rules) == f"Intro(players=2, board=Board(){', beetles=1' * short})"
