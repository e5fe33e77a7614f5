import json
from collections import Counter
from random import Random

import pytest

from kakerlaviz import duell, loop
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._server.room import Room
from tests.classroom.phones import HandlerPhone

QUESTION = AskedTurn(duell.Basic(), (0, 0, 0, 3), None)
QUICK = loop.Board(points_die=[6, 7, 8])


def test_a_round_is_answered_by_taps_and_a_double_tap_counts_once(room, enrol):
    (ada,) = enrol("Ada")
    asked = room.ask(QUESTION)
    ada.listen()
    for pick in ("draft  B", "draft  ", "draft A ", "draft D CAD"):
        assert ada.press(pick)["counted"]
    assert ada.page["form"] == [["D", 1], ["CAD", 3]]
    for pick in ("answer D CA", "answer  CAD", "answer D CAC", "draft E ", "send D CAD"):
        assert ada.press(pick)["refused"]
    step = ada.step
    assert ada.press("answer D CAD")["counted"]
    assert not ada.press("answer A ABCD", step)["counted"]
    assert ada.press("answer A ABCD")["refused"]
    assert asked.answers == {1: ("D", "CADB")}
    following = room.ask(QUESTION)
    assert not ada.press("answer D CADB", step)["counted"]
    assert not following.answers


def test_a_late_answer_does_not_undo_its_withdrawal(room, enrol):
    (ada,) = enrol("Ada")
    asked = room.ask(QUESTION)
    ada.listen()
    step = ada.step
    ada.press("answer D CAD")
    asked.withdraw(1)
    assert not ada.press("answer D CAD", step)["counted"]
    assert ada.press("answer A CAD")["counted"]


@pytest.mark.parametrize("begin", [Room.challenge, Room.open_tables])
def test_a_tap_that_is_sent_again_counts_once(handler, room, enrol, begin):
    """With two reds, a second tap on a row takes the first back."""
    (ada,) = enrol("Ada")
    begin(room, duell.Basic(reds=2), duell.bots.Random())
    ada.listen()
    ada.press("hide A")
    again = HandlerPhone(handler, ada.secret)
    again.hello()
    assert again.say({"do": "press", **ada.tap}) == {"ack": ada.tap["id"], "counted": False}
    again.press("hide C")
    assert '"move":"hide AC"' in room.journal.path.read_text()


def test_latecomers_answer_and_the_removed_do_not_count(handler, room, enrol):
    asked = room.ask(QUESTION)
    ada, eve, slow = enrol("Ada", "Eve", "Slow")
    ada.press("answer D DABC")
    eve.press("answer A ABCD")
    room.remove(2)
    room.configure(locked=True, hide_names=False)
    assert eve.listen() == [{"seated": False, "refused": words.REMOVED}]
    assert HandlerPhone(handler, eve.secret).join(room.code, "Eve")["refused"] == words.LOCKED
    room.reveal(1)
    assert asked.choices().students == 1
    assert slow.look()["prompt"] == "This round is over. You can play the next one."
    back = HandlerPhone(handler, ada.secret)
    back.hello()
    assert back.page["prompt"] == "Your rank is 1 of 1."


def test_the_class_plays_each_vote_as_often_as_it_was_cast():
    room, drawn = Room(None, Random(5)), Counter()
    students = [room.join(f"S{n}", f"{n:032}").number for n in range(4)]
    for _ in range(200):
        room.challenge(duell.Basic(), duell.bots.Random())
        for student, row in zip(students, "AAAC", strict=True):
            room.activity.press(student, "hide B")  # a vote can be changed
            room.activity.press(student, f"hide {row}")
        room.activity.draw()
        drawn[room.activity.match.state.red] += 1
    assert set(drawn) == {"A", "C"}
    assert 30 < drawn["C"] < 70


@pytest.mark.parametrize("rules", [duell.Basic(2), duell.Queen(2), loop.Intro(board=QUICK)])
def test_the_class_finishes_a_game_against_the_machine(room, enrol, rules):
    (ada,), dice = enrol("Ada"), Random(2)
    room.challenge(rules, duell.bots.Random())
    machine = room.activity
    with pytest.raises(ValueError, match="Nobody has voted"):
        machine.draw()
    while not machine.match.winners:
        told, state = ada.look()["picture"]["description"], machine.match.state
        if getattr(state, "laid", False):
            assert ("red is in" in told) == (state.deceiver == 0)
        if ada.picks:
            ada.press(dice.choice(ada.picks))
        machine.draw() if machine.votes else machine.advance(2)
    assert "win" in ada.look()["prompt"]


@pytest.mark.parametrize(
    "rules",
    [
        duell.Basic(2),
        duell.Queen(2),
        loop.Intro(4, QUICK),
        loop.Action(4, QUICK),
        loop.Duel(2, QUICK),
    ],
    ids=lambda rules: type(rules).__name__,
)
def test_tables_play_every_rule_set_to_the_end_and_resume_from_any_point(room, enrol, rules):
    phones, dice = enrol("Ada", "Ben", "Cy"), Random(3)
    room.open_tables(rules, duell.bots.Random())
    tables = room.activity
    assert sum(seat is None for game in tables.games.values() for seat in game.seats) == 1
    while tables.running:
        tables.advance(0.9)
        for phone in phones:
            if phone.look()["groups"] and (picks := set(phone.picks) - {"bots"}):
                assert "refused" not in phone.press(dice.choice(sorted(picks)))
    assert all(phone.look() and phone.picks == ["bots"] for phone in phones)
    backdrops = [json.loads(text).get("page") for text in phones[0].heard]
    sent = sum(bool(p and p["picture"] and p["picture"]["backdrop"]) for p in backdrops)
    assert sent == 2  # once while waiting, and once for the whole game

    room.close()
    lines = room.journal.path.read_bytes().splitlines(keepends=True)
    for end in (len(lines), len(lines) // 2 + 3):
        room.journal.path.write_bytes(b"".join(lines[:end]))
        resumed = Room(room.journal.path)
        for number, game in resumed.activity.games.items():
            played = tables.games[number].match.entries
            assert (
                game.match.entries
                == played[: len(game.match.entries) if end < len(lines) else None]
            )
        assert all(resumed.activity.page(student).picture for student in (1, 2, 3))
        resumed.close()


def test_each_real_time_player_has_a_die_and_the_clock_waits_for_a_phone(handler, room, enrol):
    phones = enrol("Ada", "Ben")
    room.open_tables(loop.Duel(), loop.bots.Random())
    assert phones[0].look()["prompt"] == "Get ready: 3"
    tables, log = room.activity, room.activity.games[1].match.entries
    tables.advance(3)
    roach, beetles = sorted(phones, key=lambda phone: phone.look() and phone.picks)
    assert (roach.picks, beetles.picks) == (["hunt"], ["roll"])
    beetles.press("hunt")
    assert not log
    for _ in range(5):  # hammering gains nothing
        roach.press("hunt")
    assert beetles.press("roll")["counted"]  # another's move does not make this page stale
    assert len(log) == 2

    handler.disconnect(beetles.line)
    tables.advance(30)
    assert "reconnect" in roach.look()["prompt"]
    assert len(log) == 2
    HandlerPhone(handler, beetles.secret).hello()
    tables.advance(0.1)
    assert roach.look()["prompt"] == "Get ready: 3"


def test_bots_stand_in_and_latecomers_get_a_table(handler, room, enrol):
    ada, ben = enrol("Ada", "Ben")
    room.open_tables(duell.Basic(), duell.bots.Stubborn())
    tables = room.activity
    cy, di = enrol("Cy", "Di")
    cy.press("bots")
    handler.disconnect(ben.line)
    tables.replace_the_absent()
    tables.seat_the_waiting()
    assert [set(game.names) for game in tables.games.values()] == [
        {name, "Stubborn"} for name in ("Ada", "Cy", "Di")
    ]
    assert "table 1" in ada.look()["lines"][-1]
    assert "table 3" in di.look()["lines"][-1]
    room.remove(4)
    assert len(tables.running) == 2
    back = HandlerPhone(handler, ben.secret)
    back.hello()
    assert "a bot took your seat" in back.look()["prompt"]
    assert "no table yet" in enrol("Eve")[0].look()["prompt"]


def test_a_half_made_answer_outlasts_a_restart(room, enrol):
    (ada,) = enrol("Ada")
    room.ask(QUESTION)
    ada.listen()
    ada.press("draft D CA")
    before = room.activity.page(1), room.step(1)
    room.close()
    resumed = Room(room.journal.path)
    assert (resumed.activity.page(1), resumed.step(1)) == before
    assert before[0] != resumed.activity.page(2)
    resumed.close()


@pytest.mark.parametrize(
    "name",
    [
        "نیک\u200cنژند",
        "\u200fنور\u200e",
        "क्\u200cष",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
)
def test_a_name_may_hold_the_joiners_of_its_script(enrol, name):
    enrol(name)


@pytest.mark.parametrize("name", ["A\u200cda", "Ad\u00ada\u200b", "\uff21da"])
def test_an_invisible_difference_does_not_free_a_name(handler, room, enrol, name):
    enrol("Ada")
    assert HandlerPhone(handler).join(room.code, name)["refused"] == words.NAME_TAKEN


def test_a_removed_phone_that_joins_again_is_the_same_student(handler, room, enrol):
    (eve,) = enrol("Eve")
    room.remove(1)
    eve.listen()
    assert HandlerPhone(handler, eve.secret).join(room.code, "Eva") == {"seated": True}
    assert [(each.number, each.name) for each in room.roster.everyone.values()] == [(1, "Eva")]


def test_a_phone_is_told_only_what_is_so(handler, room, enrol):
    phones = enrol("Ada", "Ben", "Cy")
    room.ask(QUESTION)
    phones[0].listen()
    phones[0].press("answer D DABC")
    room.reveal(1)
    assert "Against perfect play" in phones[0].look()["lines"][0]
    room.delete(1, True)
    assert phones[0].look()["prompt"].startswith("You are in")

    room.open_tables(loop.Intro(3), loop.bots.Random())
    first, second, third = (phones[student - 1] for student in room.activity.games[1].seats)
    handler.disconnect(third.line)
    assert "reconnect" not in second.look()["prompt"]
    handler.disconnect(first.line)
    assert "reconnect" in second.look()["prompt"]


def test_a_phone_is_told_to_tap_and_a_name_stays_as_it_is(room, enrol):
    (phone,) = enrol("Click")
    room.open_tables(duell.Basic(), duell.bots.Stubborn())
    assert phone.look()["prompt"].startswith("Click: tap a glowing slot")
