"""A round of Flips, on phones without a browser."""

import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from kakerlaviz import classroom, duell
from kakerlaviz._draw import art
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._server.room import Room


def play(phone, turns):
    """Return the greens of each turn, as the phone was told them."""
    found = []
    for _ in range(turns):
        phone.look()
        if phone.picks == ["next"]:
            phone.press("next")
        flips = 0
        while phone.picks != ["next"]:
            assert phone.press(phone.picks[-1])["counted"]
            flips += 1
        found.append(flips - 1 if "Red!" in phone.page["prompt"] else flips)
    return found


@pytest.mark.parametrize(("rows", "reds"), [(4, 1), (5, 2), (2, 1), (6, 5)])
def test_the_turns_fall_as_with_shuffled_tiles(rows, reds):
    room = Room(None, Random(3))
    room.join("Ada", "a")
    asked = room.ask(classroom.Flips(rows, reds))
    while len(asked.turns) < 4000:
        asked.press(1, room.rng.choice(asked.picks_of(1)))
    layouts = Counter(min(places) for places in combinations(range(rows), reds))
    exact = [layouts[greens] / layouts.total() for greens in range(rows - reds + 1)]
    assert [count / 4000 for count in asked.counts()] == pytest.approx(exact, abs=0.025)
    assert [*map(float, asked.question.chances)] == pytest.approx(exact)


def test_a_phone_is_sent_nothing_of_a_face_down_tile(room, enrol):
    phones = enrol(*(f"Phone {number}" for number in range(40)))
    room.ask(classroom.Flips())
    before = {}
    for phone in phones:
        pages = [json.dumps(phone.look())]
        phone.press("A")
        if "green!" in phone.page["prompt"]:
            pages.append(json.dumps(phone.page))
            assert art.RED not in "".join(phone.page["picture"]["pieces"])
            phone.press("B")
            before[tuple(pages)] = before.get(tuple(pages), set()) | {phone.page["prompt"]}
    # Those whose B was red had seen just what those had seen whose B was green.
    (outcomes,) = before.values()
    assert outcomes == {"B is green! Flip another tile.", "Red! This turn found 1 green."}


def test_quick_taps_count_once_and_never_reach_the_next_turn(room, enrol, monkeypatch):
    (ada,) = enrol("Ada")
    asked = room.ask(classroom.Flips())
    monkeypatch.setattr(room.rng, "randrange", lambda tiles: tiles - 1)  # always a green
    ada.look()
    step = ada.step
    replies = [ada.press(row, step) for row in "AABCD"]
    assert [reply.get("refused") for reply in replies] == [None] * 5
    assert (asked.counts(), replies[-1]["counted"]) == ((0, 0, 0, 1), False)
    assert [ada.press("next").get("refused") for _ in range(2)] == [None, None]
    assert ada.picks == [*"ABCD"]
    assert all(ada.press(pick)["refused"] for pick in ("E", "AB", "", "answer A"))
    monkeypatch.setattr(limits, "SHEET_ROWS", 1)
    assert ada.press("A")["refused"]


def test_it_resumes_in_mid_turn_and_after_corrections(room, enrol):
    ada, ben, cy = enrol("Ada", "Ben", "Cy")
    asked = room.ask(classroom.Flips(rows=5, reds=2))
    found = {name: play(phone, 6) for name, phone in (("Ada", ada), ("Ben", ben), ("Cy", cy))}
    room.remove(2)()
    asked.withdraw(3)
    while "green!" not in ada.look()["prompt"]:
        found["Ada"] += [0] if ada.press(ada.picks[0]) and ada.picks == ["next"] else []
    assert ada.page["lines"] == ["House rules: 5 rows, 2 reds"]
    room.close()
    resumed = Room(room.journal.path, read_only=True).activity
    assert (resumed.page(1), resumed.counts()) == (asked.page(1), asked.counts())
    rows = classroom.read_class(room.journal.path)
    assert {row["question"] for row in rows} == {"Flips(rows=5, reds=2)"}
    assert {(row["student"], row["name"]) for row in rows} == {(1, "Ada"), (2, "Ben")}
    for name in ("Ada", "Ben"):
        assert [row["greens"] for row in rows if row["name"] == name] == found[name]


def test_after_the_reveal_a_phone_has_its_own_turns_beside_the_rooms(room, enrol):
    ada, ben, idle = enrol("Ada", "Ben", "Idle")
    room.ask(classroom.Flips())
    own, others = play(ada, 5), play(ben, 15)
    assert "1/4" not in "".join(ada.heard)
    room.reveal(1)
    of_the_room = f"The room found 3 greens in {5 * (own + others).count(3)}% of 20 turns."
    assert ada.look()["prompt"] == (
        f"You found 3 greens in {20 * own.count(3)}% of 5 turns. {of_the_room}"
    )
    assert "".join(ada.page["picture"]["pieces"]).count(">1/4<") == 4
    assert (idle.look()["prompt"], idle.picks) == (of_the_room, [])
    assert idle.press("A")["refused"]


@pytest.mark.parametrize(
    "line",
    [
        '{"kind":"flip","student":1,"row":"E","red":true}',
        '{"kind":"flip","student":2,"row":"A","red":true}',
        '{"kind":"turns","student":1,"greens":[4]}',
        '{"kind":"flips","rows":4,"reds":4}',
    ],
)
def test_a_damaged_record_is_refused_by_its_line(line, room):
    room.join("Ada", "a")
    room.ask(classroom.Flips())
    room.close()
    with room.journal.path.open("a") as file:
        file.write(f"{line}\n")
    with pytest.raises(ValueError, match="line 4"):
        classroom.read_class(room.journal.path)


@pytest.mark.parametrize(
    ("rules", "cause"), [((7,), "rows"), ((4, 4), "reds"), ((duell.Basic(),), "rows")]
)
def test_bad_house_rules_are_named(rules, cause):
    with pytest.raises(ValueError, match=cause):
        classroom.Flips(*rules)
