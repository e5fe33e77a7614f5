import copy
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kakerlaviz as kv
from kakerlaviz import duell


@given(st.sampled_from([duell.Basic, duell.Queen]), st.integers(1, 8), st.randoms())
def test_cockroaches_stay_on_the_board_and_undo_retraces_play(kind, reach, dice):
    match, states = kv.Match(kind(reach)), []
    while match.legal() and len(states) < 150:
        states.append(match.state)
        match.play(dice.choice(match.legal()))
        furthest = max(map(abs, match.state.roaches))
        assert furthest <= reach
        assert len(match.winners) == (furthest == reach)
    replay = kv.Match(kind(reach))
    replay.play(*map(str, match.moves))
    assert (replay.state, replay.events) == (match.state, match.events)
    for state in reversed(states):
        match.undo()
        assert match.state == state


@pytest.mark.parametrize("bad", ["flip A", "dance", "", None, ["flip B"]])
def test_several_moves_are_played_all_or_none(bad):
    match = kv.Match(duell.Basic())
    with pytest.raises(kv.IllegalMove, match="Move 3"):
        match.play("hide C", "flip A", bad)
    assert (match.moves, match.state) == ((), kv.Match(duell.Basic()).state)


def test_nothing_to_undo():
    with pytest.raises(ValueError, match="no move to undo"):
        kv.Match(duell.Basic()).undo()


def test_the_log_hides_the_other_seats_red():
    match = kv.Match(duell.Queen())
    match.play("hide C crown A", "flip A")
    assert match.log(0) == ["hide C crown A", "flip A"]
    assert match.log(1) == match.log() == ["hide ? crown A", "flip A"]


def test_the_description_says_what_happened_and_why():
    match = kv.Match(duell.Basic(), ["Ada", "Ben"])
    match.play("hide C", "flip A", "flip C")
    assert match.describe() == (
        "Ben flips C: red! C stays. B and D are still face down and take 1 step toward Ada. "
        "The roles swap. A 1 toward Ben, B 1 toward Ada, C in the middle, D 1 toward Ada."
    )


def test_names_stay_text_in_the_svg():
    names = ['<b>"A"&', "]]>\uffff"]
    picture = ElementTree.fromstring(kv.Match(duell.Basic(), names).svg(1))
    assert names[0] in list(picture.itertext())
    assert {element.tag.split("}")[1] for element in picture.iter()} == {"svg", "g", "path", "text"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["duell"], "rule set such as"),
        ([duell.Basic], r"write duell.Basic\(\)"),
        ([duell.Basic(), ["Ada"]], "list of 2"),
        ([duell.Basic(), "AB"], "list of 2"),
        ([duell.Basic(), ["Ada", " "]], "1 to 40"),
        ([duell.Basic(), ["Ada", "x" * 41]], "1 to 40"),
        ([duell.Basic(), ["Ada", "a\0"]], "control characters"),
        ([duell.Basic(), ["Ada", 7]], "a name or a bot"),
        ([duell.Basic(), ["Ada", duell.bots.Random]], r"write Random\(\)"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        kv.Match(*arguments)


def test_a_seat_must_exist():
    with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1"):
        kv.Match(duell.Basic()).svg(seat=2)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_plays_on_by_itself(clone):
    match = kv.Match(duell.Basic())
    match.play("hide C")
    twin = clone(match)
    twin.play("flip A")
    assert (match.state.roaches, twin.state.roaches) == ((0, 0, 0, 0), (1, 0, 0, 0))


def test_an_interrupt_plays_none_of_the_moves():
    class Interrupting(str):
        def __str__(self):
            raise KeyboardInterrupt

    match = kv.Match(duell.Basic())
    with pytest.raises(KeyboardInterrupt):
        match.play("hide C", Interrupting("flip A"))
    assert match.moves == ()


def test_no_two_players_are_shown_under_one_name():
    assert len(set(kv.Match(kv.loop.Intro(3), ["Ada", "Ada", "Ada 1"]).players)) == 3


def test_a_file_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("USERPROFILE", raising=False)  # or Windows would guess at a user's folder
    monkeypatch.delenv("HOMEPATH", raising=False)
    kv.Match(duell.Queen()).save("~game.json")
    assert kv.Match.load("~game.json").rules == duell.Queen()
    assert (tmp_path / "~game.json").is_file()
