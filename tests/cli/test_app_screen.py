"""The app without a browser. A reload is a new App at the old one's place."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz._widgets.app import App
from tests.widgets import user
from tests.widgets.conftest import clock  # noqa: F401  (time moves only when a test says so)


@pytest.fixture
def wait(request):
    return request.getfixturevalue("clock").wait


def send(app, action, value=""):
    app._frame._handle_custom_msg({"do": action, "value": value}, [])


def page(app):
    return BeautifulSoup(app._frame.view["html"], "html.parser")


def reload(app):
    """The old kernel is killed, so it saves nothing more."""
    return App(kv, app._frame.view["place"])


def play_a_turn(game):
    user.press(game, user.buttons(game._choices)[0])
    return game.match.moves


def test_every_link_opens_its_screen_and_leaving_closes_it():
    app = App(kv)
    places = {link["href"][1:] for link in page(app).select("a")}
    assert len(places) == 5 * 3 + 2
    for place in sorted(places - {"host"}):
        send(app, "go", place)
        guest = app._guest
        assert (app._frame.view["place"], app.children[-1]) == (place, guest)
        send(app, "go", "")
        assert guest.comm is None
        assert not any(timer.running for timer in guest._timers)


@pytest.mark.parametrize("place", ["token=secret", "play=chess", "dance=duell.Basic", "<b>"])
def test_an_unknown_address_leads_home(place):
    app = App(kv, place)
    assert app._frame.view["place"] == ""
    assert len(page(app).select("img")) == 5


def test_a_game_outlives_a_reload_leaving_and_another_number_of_players(wait):
    app = App(kv, "play=loop.Intro")
    moves = play_a_turn(app._guest)
    wait(0.3)
    app = reload(app)
    assert app._guest.match.moves == moves != ()
    moves = play_a_turn(app._guest)
    send(app, "go", "")
    for players, expected in (("4", ()), ("2", moves)):
        send(app, "players loop.Intro", players)
        assert ("Play on" in page(app).get_text()) == bool(expected)
        send(app, "go", "play=loop.Intro")
        assert (app._guest.match.rules.players, app._guest.match.moves) == (int(players), expected)
        send(app, "go", "")


def test_a_finished_game_stays_for_a_reload_and_then_its_players_start_anew():
    app, match = App(kv), kv.Match(kv.duell.Basic(), ["Ada", "Ben"])
    while not match.winners:
        match.play(match.legal()[0 if len(match.moves) % 4 < 2 else -1])
        assert len(match.moves) < 500
    app._memory.keep_game(match)
    assert App(kv, "play=duell.Basic")._guest.match.winners == match.winners
    send(app, "go", "play=duell.Basic")
    assert (app._guest.match.moves, app._guest.match.players) == ((), ("Ada", "Ben"))


def test_a_lesson_goes_on_at_its_step(wait):
    app = App(kv, "learn=duell.Basic")
    user.press(app, "Next", "Next")
    wait(0.3)
    assert "step 3 of" in user.reads(reload(app))


def test_the_edited_board_is_played_on_until_it_is_reset():
    app = App(kv, "board")
    user.field(app, "Points die").value = "1 1 1 2 2 2"
    edited = app._guest.board
    send(app, "go", "play=loop.Duel")
    assert reload(app)._guest.match.rules.board == edited != loop.Board()
    send(app, "go", "board")
    send(app, "standard board")
    send(app, "go", "play=loop.Duel")
    assert app._guest.match.rules.board == loop.Board()


def test_the_browsers_language_holds_until_one_is_chosen():
    app = App(kv, "learn=duell.Basic", "fr-CH, de;q=0.9, en;q=0.8")
    assert "Startseite" in page(app).get_text()
    assert app._guest._language == "de"
    send(app, "go", "")
    assert [each.text for each in page(app).select("header option")] == ["English", "Deutsch"]
    send(app, "language", "en")
    assert "Learn" in page(app).get_text()
    assert App(kv, "learn=duell.Basic", "de")._guest._language == "en"


@pytest.mark.parametrize(
    ("header", "home"),
    [
        ("default", "Home"),
        ("del, en", "Home"),
        ("de;q=0, *", "Home"),
        ("en;q=0.5, de-AT;q=0.8", "Startseite"),
        ("de, en", "Startseite"),
    ],
)
def test_the_browsers_wishes_are_read_whole(header, home):
    assert home in page(App(kv, "board", header)).get_text()


def test_leaving_a_class_takes_a_second_answer():
    app = App(kv, "host")
    host = app._guest
    for action in ("go", "go", "stay", "go"):
        send(app, action)
        assert host.comm is not None
    send(app, "leave")
    assert (host.comm, app._frame.view["place"]) == (None, "")


def test_a_class_that_cannot_be_opened_says_why():
    Path("class.jsonl").mkdir()
    assert "class.jsonl" in page(App(kv, "host")).select_one("[role=alert]").text


def test_damaged_memory_is_a_fresh_start():
    app = App(kv, "play=loop.Intro")
    play_a_turn(app._guest)
    send(app, "go", "learn=loop.Intro")
    for file in [*Path(".kakerlaviz/app").iterdir(), Path(".kakerlaviz/app/board.toml")]:
        file.write_text("[1]")
    assert App(kv, "play=loop.Intro")._guest.match.moves == ()


def test_a_folder_that_cannot_be_written_stops_nothing(wait):
    Path(".kakerlaviz").touch()
    app = App(kv)
    send(app, "language", "de")
    send(app, "go", "learn=loop.Intro")
    assert app._guest._language == "de"
    send(app, "language", "en")
    send(app, "go", "play=loop.Intro")
    play_a_turn(app._guest)
    wait(0.3)
    assert "A reload would lose this screen" in user.reads(app)
    assert len(play_a_turn(app._guest)) > 1
