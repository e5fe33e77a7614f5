"""Every kind of round on a real phone page, over a slow link and across an outage."""

import time

import pytest
from playwright.sync_api import expect

from kakerlaviz import classroom, duell, theory
from kakerlaviz.classroom._analysis.game import AskedGame
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._analysis.question import AskedTurn
from kakerlaviz.classroom._server.room import Room
from kakerlaviz.classroom._server.web import Server
from tests.browser.relay import Relay

SHOWS = "(button) => button.ariaPressed === 'true' || button.matches('.waiting')"


class Student:
    def __init__(self, room, relay, page):
        self.room, self.relay, self.page = room, relay, page

    def key(self, group, label):
        return self.page.get_by_role("group").nth(group).get_by_role("button", name=label)

    def tap(self, link, taps):
        """Each tap must show before any reply can have come."""
        expect(self.key(*taps[0])).to_be_enabled()
        if link == "slow":
            self.relay.delay = 0.4
        elif link == "cut":
            self.relay.cut()
        else:
            self.relay.silence()
        for group, label in taps:
            self.key(group, label).tap(timeout=5000)
            assert label == "Start again" or self.key(group, label).evaluate(SHOWS)
        if link != "slow":
            self.relay.restore()

    def waits_for(self, stored):
        deadline = time.monotonic() + 15
        while not (found := stored()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        return found


@pytest.fixture
def ada(lab):
    room, faults = Room(None), []
    server = Server(room)
    relay = Relay(server.url.rstrip("/"))
    size = {"width": 360, "height": 640}
    with lab.browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{relay.origin}/#{room.link_code}")
        page.get_by_label("Nickname").fill("Ada")
        page.get_by_role("button", name="Join").tap()
        expect(page.locator("#me")).to_have_text("Ada")
        yield Student(room, relay, page)
    relay.close()
    server.stop()
    assert faults == server.faults == []


LINKS = ["slow", "cut", pytest.param("silent", marks=pytest.mark.slow)]
FLIPS = [(0, "A"), (1, "B"), (2, "Start again"), (0, "B"), (0, "D"), *((1, row) for row in "CAD")]
ROUNDS = [
    (AskedGame(theory.classic("stag hunt")), [(0, "Stag"), (0, "Hare")], ("Hare", "")),
    (
        AskedGame(theory.classic("penalty kicks")),
        [(0, "Left"), (1, "Left"), (0, "Right")],
        ("Right", "Left"),
    ),
    (AskedPoll(classroom.Poll("Which?", ["Tea", "Milk"])), [(0, "Milk"), (0, "Tea")], ("Tea", "")),
    (AskedTurn(duell.Basic(), (0, 0, 0, 3), None), FLIPS, ("D", "CADB")),
]


@pytest.mark.parametrize("link", LINKS)
def test_send_sends_what_was_last_tapped(ada, link):
    for question, taps, meant in ROUNDS:
        with ada.room.changing():
            asked = ada.room.ask(question)
        ada.tap(link, [*taps, (len(question.roles), "Send")])
        expect(ada.page.locator("#prompt")).to_contain_text("Your answer is in", timeout=15_000)
        assert asked.answers == {1: meant}


@pytest.mark.parametrize("link", LINKS)
def test_votes_and_moves_are_what_was_last_tapped(ada, link):
    taps = [(0, "Red in A"), (0, "Red in C"), (1, "Crown B")]
    with ada.room.changing():
        ada.room.challenge(duell.Queen(), duell.bots.Random())
    ada.tap(link, taps)
    assert ada.waits_for(lambda: ada.room.activity.votes) == {1: "hide C crown B"}

    with ada.room.changing():
        ada.room.open_tables(duell.Queen(), duell.bots.Random())
    expect(ada.page.locator("#lines")).to_contain_text("at table 1")
    ada.tap(link, taps)
    moves = ada.waits_for(lambda: ada.room.activity.games[1].match.moves)
    assert str(moves[0]) == "hide C crown B"


def test_a_tap_whose_acknowledgement_was_lost_is_not_taken_back(ada):
    """With two reds, a second tap on a row would take the first back."""
    with ada.room.changing():
        ada.room.challenge(duell.Basic(reds=2), duell.bots.Random())
    changes = ada.room.roster.changes
    ada.tap("slow", [(0, "A")])
    assert ada.waits_for(lambda: ada.room.roster.changes > changes)
    ada.tap("cut", [(0, "C")])
    assert ada.waits_for(lambda: ada.room.activity.votes) == {1: "hide AC"}


def test_a_draft_outlasts_a_reload(ada):
    with ada.room.changing():
        asked = ada.room.ask(ROUNDS[0][0])
    ada.key(0, "Hare").tap()
    assert ada.waits_for(lambda: asked.page(1).form == (("B", 1),))
    ada.page.reload()
    ada.key(1, "Send").tap()
    assert ada.waits_for(lambda: asked.answers) == {1: ("Hare", "")}
