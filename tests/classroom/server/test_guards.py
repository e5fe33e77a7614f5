"""One test for each guard and limit that needs no network."""

import json
import re
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakerlaviz import duell
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._server import web
from kakerlaviz.classroom._server.protocol import MessageHandler
from kakerlaviz.classroom._server.room import Room
from tests.classroom.phones import HandlerPhone

QUESTION = AskedTurn(duell.Basic(), (0, 0, 0, 3), None)


def test_joining_needs_the_code_however_it_is_typed(handler, room):
    phone = HandlerPhone(handler)
    for wrong in ("", "AAAAAA", room.code[:-1], room.link_code[:-1], "ß" * 30):
        assert phone.join(wrong, "Ada")["refused"] == words.WRONG_CODE
    assert phone.hello() == {"seated": False}
    assert phone.press("hide A", "1:")["refused"] == words.JOIN_FIRST
    assert phone.page is None
    assert phone.join(f" {room.code[:3].lower()}-{room.code[3:]} ", "Ada") == {"seated": True}


def test_a_guesser_is_stopped_without_shutting_out_a_shared_address(handler, room, enrol):
    (seated,) = enrol("Ada")
    for _ in range(limits.WRONG_CODES_A_MINUTE):
        assert HandlerPhone(handler).join("AAAAAA", "Eve")["refused"] == words.WRONG_CODE
    typist = HandlerPhone(handler)
    assert typist.join(room.code, "Ben")["refused"] == words.TOO_MANY_CODES
    assert HandlerPhone(handler).join(room.link_code, "Cy") == {"seated": True}
    assert HandlerPhone(handler, seated.secret).hello() == {"seated": True}
    assert HandlerPhone(handler, address="127.0.0.2").join(room.code, "Di") == {"seated": True}
    typist.now += 60
    assert typist.join(room.code, "Ben") == {"seated": True}


def test_the_room_holds_its_stated_size_from_one_address():
    handler = MessageHandler(Room(None))
    for number in range(limits.STUDENTS):
        assert HandlerPhone(handler).join(handler.room.code, f"S{number}") == {"seated": True}
    assert limits.STUDENTS >= 500
    assert "full" in HandlerPhone(handler).join(handler.room.code, "Late")["refused"]


def test_too_many_connections_are_refused_and_idle_ones_are_closed(handler, enrol):
    (seated,) = enrol("Ada")
    idle = [HandlerPhone(handler) for _ in range(limits.CONNECTIONS)]
    assert idle[-1].listen() == [{"refused": words.CROWDED}]
    assert not idle[-2].line.closing
    handler.dismiss_the_idle(limits.SECONDS_TO_JOIN + 1)
    assert idle[-2].line.closing
    assert not seated.line.closing


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("  ", "1 to 20"),
        ("x" * 21, "1 to 20"),
        ("a\x00b", "invisible"),
        ("\u202eadA", "invisible"),
        ("\u3164", "invisible"),
        ("\u200d", "invisible"),
        (" aDA ", "taken"),
    ],
)
def test_bad_names_are_refused(handler, room, enrol, name, cause):
    enrol("Ada", "x" * 20, "Zoë 👩\u200d🔬", "李雷")
    assert cause in HandlerPhone(handler).join(room.code, name)["refused"]


def test_a_long_message_is_refused(enrol):
    (phone,) = enrol("Ada")
    ping = json.dumps({"do": "ping"})
    assert phone.say(ping.ljust(limits.MESSAGE_BYTES)) == {}
    assert "too long" in phone.say(ping.ljust(limits.MESSAGE_BYTES + 1))["refused"]


def test_a_flood_is_refused_then_cut_off_and_reconnecting_does_not_help(handler, enrol):
    flooder, neighbour = enrol("Eve", "Ada")
    flooder.pause = 0
    replies = [flooder.say({"do": "ping"}) for _ in range(200)]
    assert replies.count({}) == limits.MESSAGE_BURST
    assert "Slow down" in replies[limits.MESSAGE_BURST]["refused"]
    assert flooder.line.closing
    again = HandlerPhone(handler, flooder.secret)
    again.pause = 0
    again.hello()
    assert "Slow down" in again.say({"do": "ping"})["refused"]
    assert neighbour.say({"do": "ping"}) == {}


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[" * 900,
        {"do": "reveal"},
        {"do": "hello", "secret": "short"},
        {"do": "press", "id": 1, "step": "2:open", "pick": "answer A ABCD", "student": 2},
    ],
)
def test_no_message_controls_the_class_or_names_a_seat(room, enrol, message):
    phone, _ = enrol("Eve", "Ada")
    asked = room.ask(QUESTION)
    assert phone.say(message) == {"refused": words.UNREADABLE}
    assert not asked.answers


@given(
    st.lists(st.sampled_from(["answer", "draft", "ABC", "A", "AB", "ABCD", "", "é"]), max_size=4)
)
def test_any_pick_is_taken_or_refused_without_a_fault(parts):
    handler = MessageHandler(Room(None))
    phone = HandlerPhone(handler)
    asked = handler.room.ask(QUESTION)
    phone.join(handler.room.code, "Ada")
    pick = " ".join(parts)
    assert phone.press(pick)["ack"] == phone.tap["id"]
    assert bool(asked.answers) == (pick in ("answer A ABCD", "answer A ABC"))


def test_nobody_can_move_for_another_seat(room, enrol):
    phones = enrol("Ada", "Ben")
    room.open_tables(duell.Basic(), duell.bots.Random())
    guesser = next(phone for phone in phones if not phone.look()["groups"])
    assert guesser.press("hide A")["refused"] == words.NOT_ON_OFFER
    assert room.activity.games[1].match.moves == ()


def test_a_seat_follows_its_secret_to_one_connection(handler, room, enrol):
    (first,) = enrol("Ada")
    assert HandlerPhone(handler, first.secret).join(room.code, "Ada") == {"seated": True}
    assert first.listen() == [{"refused": words.ELSEWHERE, "stop": True}]
    assert [student.online for student in room.roster.present] == [True]
    assert first.secret not in room.journal.path.read_text()


def table_for_two(rules):
    handler = MessageHandler(Room(None, Random(1)))
    phones = [HandlerPhone(handler), HandlerPhone(handler)]
    for phone, name in zip(phones, ["<script>", 'B"&'], strict=True):
        phone.join(handler.room.code, name)
    handler.room.open_tables(rules, duell.bots.Random())
    return sorted(phones, key=lambda phone: not phone.look()["groups"])


@pytest.mark.parametrize("rules", [duell.Basic(), duell.Queen()])
def test_the_guesser_gets_the_same_bytes_wherever_the_red_is(rules):
    def heard(red):
        deceiver, guesser = table_for_two(rules)
        for pick in [f"hide {red}", *["crown B"] * isinstance(rules, duell.Queen)]:
            deceiver.press(pick)
            guesser.listen()
        assert guesser.press("flip A")["counted"]
        return deceiver.heard, guesser.heard

    one, other = heard("C"), heard("D")
    assert one[0] != other[0]
    assert one[1] == other[1]


def test_a_phone_learns_nothing_of_the_others_before_the_reveal():
    def heard(pick):
        handler = MessageHandler(Room(None))
        handler.room.ask(QUESTION)
        ada, ben = HandlerPhone(handler), HandlerPhone(handler)
        for phone, name, answer in ((ben, "Ben", pick), (ada, "Ada", "answer A ABCD")):
            phone.join(handler.room.code, name)
            phone.press(answer)
        before = list(ada.heard)
        handler.room.reveal(1)
        return before, ada.look()

    one, other = heard("answer A ABCD"), heard("answer D DCBA")
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_names_stay_text_in_the_picture():
    picture = table_for_two(duell.Basic())[0].page["picture"]
    drawing = ElementTree.fromstring(f"<svg>{''.join(picture['pieces'])}</svg>")
    assert {"<script>", 'B"&'} <= {each.text for each in drawing.iter("text")}
    assert {each.tag for each in drawing.iter()} == {"svg", "g", "path", "text"}


def test_the_page_is_light_and_takes_its_sentences_from_python(monkeypatch):
    monkeypatch.setattr(words, "PAGE", dict.fromkeys(words.PAGE, "§"))
    page, headers = web.build()
    assert len(page.encode()) < 16_000
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert not re.search("https?://", page)
    markup = re.sub(r"<(script|style)>.*?</\1>", "", page, flags=re.S)
    assert set(re.sub("<[^>]*>", " ", markup).split()) == {"Kakerlaviz", "§"}


def test_the_docs_state_each_limit():
    docs = (Path(__file__).parents[3] / "docs/classroom.md").read_text(encoding="utf-8")
    stated = set(re.findall(r"\d+(?:,\d+)*", docs.partition("## Limits")[2].partition("\n## ")[0]))
    assert {f"{value:,}" for name, value in vars(limits).items() if name.isupper()} <= stated


def test_a_silent_phone_is_away_within_ten_seconds_and_back_at_its_next_ping(handler, room, enrol):
    (ada,) = enrol("Ada")
    (student,) = room.roster.present
    handler.notice_the_silent(ada.now + 7)  # two pings may be late
    assert student.online
    handler.notice_the_silent(ada.now + 9)
    assert not student.online
    ada.say({"do": "ping"})
    assert student.online
