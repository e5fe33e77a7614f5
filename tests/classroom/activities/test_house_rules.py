"""The class's Tables and Machine under Duell's house rules."""

from random import Random

from kakerlaviz import duell
from kakerlaviz.classroom._server.protocol import MessageHandler
from kakerlaviz.classroom._server.room import Room
from tests.classroom.phones import HandlerPhone

RULES = duell.Queen(2, rows=5, reds=2, queen_steps=1)


def test_the_guessers_phone_hears_the_same_wherever_the_reds_are():
    def heard(*picks):
        room = Room(None, Random(1))
        handler = MessageHandler(room)
        phones = [HandlerPhone(handler, digit * 32) for digit in "12"]
        for phone, name in zip(phones, ("Ada", "Bo"), strict=True):
            phone.join(room.code, name)
        room.open_tables(RULES, duell.bots.Random())
        guesser, deceiver = sorted(phones, key=lambda phone: phone.look() and phone.picks)
        for pick in (*picks, "crown A"):
            assert deceiver.press(pick)["counted"]
            guesser.look(), deceiver.look()
        assert "The reds are in" in deceiver.page["picture"]["description"]
        assert guesser.press("flip C")["counted"]
        assert "House rules: 5 rows, 2 reds, a queen of 1 step" in guesser.look()["lines"]
        return guesser.heard

    assert heard("hide A", "hide B") == heard("hide E", "hide D")


def test_a_vote_stands_until_another_is_whole_and_the_file_resumes(room, enrol):
    (ada,) = enrol("Ada")
    room.challenge(RULES, duell.bots.Random())
    for pick in ("hide E", "crown B", "hide A", "hide A"):
        ada.look(), ada.press(pick)
    assert "hide 1 more red" in ada.look()["prompt"]
    assert "your vote for “hide AE crown B” stands" in ada.page["lines"][0]
    ada.press("hide C")
    assert "Your vote is in" in ada.look()["prompt"]
    room.close()
    resumed = Room(room.journal.path)
    resumed.activity.draw()
    assert (resumed.activity.rules, resumed.activity.match.state.red) == (RULES, "CE")
    resumed.close()
