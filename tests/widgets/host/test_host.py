"""The teacher's screen, with real phones' sockets on loopback."""

import json
import random
import re
import socket
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import pytest
from matplotlib.text import Text

import kakerlaviz as kv
from kakerlaviz import loop
from kakerlaviz._core import language
from kakerlaviz._draw import chart
from kakerlaviz._draw.svg import to_svg
from kakerlaviz.classroom._server import addresses, web
from kakerlaviz.classroom._server import session as classroom_session
from kakerlaviz.classroom._server.protocol import MessageHandler
from tests.classroom.phones import HandlerPhone, SocketPhone
from tests.widgets.test_languages import SHORT
from tests.widgets.user import (
    SERVERS,
    boards,
    buttons,
    cell_output,
    choose_file,
    click,
    field,
    pass_class_time,
    port,
    press,
    reads,
    server,
    source,
    styled,
    visible,
    wording,
)

SECOND_LOOPBACK = "127.0.0.2"


@pytest.fixture(autouse=True)
def network(monkeypatch, clock):
    """No test may listen on a real interface."""
    found = []
    monkeypatch.setattr(addresses, "interfaces", lambda: found)
    yield found
    faults = [fault for each in SERVERS.values() for fault in each.faults]
    classroom_session.stop_all()
    assert not faults


def enrol(screen, name):
    phone = SocketPhone(port(screen))
    assert phone.join(styled(screen, "code"), name) == {"seated": True}
    return phone


def answer(phone, pick):
    phone.wait_for("Play both sides")
    assert phone.press(pick)["counted"]


def delete_class(screen, clock):
    press(screen, "Delete this class")
    clock.wait(1)
    press(screen, "Delete for good")


def upload(screen, name, content):
    choose_file(screen, name, content[:7], content[7:])


def at_desk(screen, *names):
    """Phones for a test that keeps the time itself."""
    server(screen).stop()
    handler = MessageHandler(server(screen).room)
    phones = [HandlerPhone(handler) for _ in names]
    for phone, name in zip(phones, names, strict=True):
        assert phone.join(styled(screen, "code"), name) == {"seated": True}
    return phones


def fast_forward(screen, clock, until):
    for _ in range(2000):
        clock.wait(0.2)
        if until():
            return
        for _ in range(4):
            pass_class_time(screen, 0.5)
    pytest.fail("It never happened.")


def stored(kind, file="class.jsonl"):
    records = map(json.loads, Path(file).read_text("utf-8").splitlines())
    return [each for each in records if each.get("kind") == kind]


def refuses(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) != 0


def test_opening_it_stores_nothing_and_its_saved_form_holds_no_code():
    screen = kv.host()
    press(screen, "Ask the class")
    first = cell_output(screen)
    screen.close()
    second = cell_output(kv.host())
    assert [first[kind] for kind in ("text/plain", "image/png")] == [
        second[kind] for kind in ("text/plain", "image/png")
    ]
    assert list(Path().iterdir()) == []


def test_only_the_count_shows_until_the_reveal(clock, wire):
    def projected(pick):
        screen = kv.host(f"{pick}.jsonl")
        phone = enrol(screen, "Ada")
        press(screen, "Ask the class", "Results", "Everyone")
        wire()
        answer(phone, pick)
        clock.wait(0.2)
        assert "1 of 1" in reads(screen)
        press(screen, "Results")
        sent = wire()
        press(screen, "Everyone", "Reveal")
        revealed = reads(screen)
        screen.close()
        return sent, revealed

    one, other = projected("answer A ABCD"), projected("answer D DCBA")
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_a_show_of_hands_needs_no_phone():
    screen = kv.host()
    press(screen, "Use counts")
    assert "Nothing was counted" in reads(screen)
    click(screen, "A -2")
    field(screen, "hide in D").value = "20"
    press(screen, "Use counts")
    field(screen, "flip first A").value = "20"
    press(screen, "Reveal", "Statistics")
    expected = kv.classroom.analyse(
        kv.classroom.count_hands({"D": 20}, {"A": 20}), kv.duell.Basic(), (-2, 0, 0, 3)
    )
    for sentence in f"{expected.hiding}\n{expected.flipping}".splitlines():
        assert sentence in reads(screen)
    press(screen, "Leaderboard")
    assert "no leaderboard" in reads(screen)


def test_a_bad_upload_names_its_cell_and_a_good_one_joins_the_phones(clock):
    screen = kv.host()
    phone = enrol(screen, "Ada")
    upload(screen, "a.csv", b"hide,order\nA,ABC\nE,ABC\n")
    assert "Row 3, column A" in reads(screen)
    for _ in range(2):  # the same file twice counts once
        upload(screen, "a.csv", b"name;hide;order\n<i>Ben</i>;A;ABC\n")
    answer(phone, "answer D DABC")
    press(screen, "Reveal", "Leaderboard", "Export CSV", "Export CSV")
    assert "<i>Ben</i>" in reads(screen)
    assert "<i>" not in source(screen)
    for name in ("class-round-1.csv", "class-round-1-2.csv"):
        assert kv.classroom.read_choices(name).hide == {"A": 1, "B": 0, "C": 0, "D": 1}


def test_a_tie_that_does_not_fit_the_leaderboard_is_told():
    screen = kv.host()
    upload(screen, "a.csv", b"hide,order\n" + b"A,ABC\n" * 13)
    press(screen, "Reveal", "Leaderboard")
    assert "shared with 3 more" in reads(screen)


def test_names_stay_text_and_can_be_hidden_replaced_or_removed(clock):
    screen = kv.host()
    phone = enrol(screen, "<img src=x>")
    press(screen, "Ask the class")
    answer(phone, "answer D DABC")
    press(screen, "Reveal", "Leaderboard", "Tables", "Seat the class")
    pages = ("Results", "Tables", "Join", "Class")

    def everywhere(name):
        for page in pages:
            press(screen, page)
            assert name in reads(screen)
            assert "<img src=x>" not in source(screen)
            assert ("src=x" in reads(screen)) == ("src=x" in name)

    everywhere("<img src=x>")
    press(screen, "Hide names")
    everywhere("Student 1")
    field(screen, "New name").value = "Sunny"
    press(screen, "Show names", "Rename")
    everywhere("Sunny")
    press(screen, "Remove")
    press(screen, "Lock the room")
    late = SocketPhone(port(screen))
    assert "locked" in late.join(styled(screen, "code"), "Ben")["refused"]
    assert "0 joined" in reads(screen)


def test_it_listens_on_loopback_until_it_is_opened(network):
    screen = kv.host()
    usual = port(screen)
    press(screen, "Open to the room")
    assert "on no network" in reads(screen)
    network.append(addresses.Interface("Wi-Fi", SECOND_LOOPBACK))
    with socket.socket() as probe:
        try:
            probe.bind((SECOND_LOOPBACK, 0))
        except OSError:
            pytest.skip("This system has only one loopback address.")
    assert refuses(SECOND_LOOPBACK, usual)
    assert "QR code" not in source(screen)
    press(screen, "Open to the room")
    assert f"{SECOND_LOOPBACK}:{usual}" in reads(screen)
    assert "QR code" in source(screen)
    assert not refuses(SECOND_LOOPBACK, usual)
    screen = kv.host()
    assert not refuses(SECOND_LOOPBACK, usual)
    press(screen, "Join", "Close to the room")
    assert refuses(SECOND_LOOPBACK, usual)
    assert not refuses("127.0.0.1", usual)


def test_running_the_cell_again_takes_over_the_class():
    first = kv.host()
    code = styled(first, "code")
    second = kv.host()
    phone = enrol(second, "Ada")
    third = kv.host()
    assert first.comm is second.comm is None
    assert styled(third, "code") == code
    assert "Resumed" in reads(third)
    assert SocketPhone(port(third), phone.secret).hello() == {"seated": True}


def test_a_new_class_keeps_the_old_file_and_deleting_does_not(clock):
    screen = kv.host()
    enrol(screen, "Ada")
    press(screen, "Class", "Delete this class", "Delete for good")  # a double click that slipped
    clock.wait(1)
    press(screen, "Delete this class", "Delete this class", "Cancel")
    assert "Delete for good" not in buttons(screen)
    assert Path("class.jsonl").exists()
    press(screen, "New class")
    (kept,) = Path().iterdir()
    assert "Ada" in kept.read_text()
    enrol(screen, "Ben")
    delete_class(screen, clock)
    assert list(Path().iterdir()) == [kept]
    press(screen, "Save printables")
    assert Path("class-printables.html").exists()


def test_a_new_class_keeps_its_port_unless_another_has_just_taken_it(clock, monkeypatch):
    screen = kv.host()
    usual = port(screen)
    press(screen, "Class")
    press(screen, "New class")
    assert port(screen) == usual

    with ExitStack() as rivals:
        stop = server(screen).stop

        def lose_the_port():
            stop()
            rivals.enter_context(socket.create_server(("127.0.0.1", usual)))

        monkeypatch.setattr(server(screen), "stop", lose_the_port)
        clock.wait(1)
        press(screen, "New class")
        enrol(screen, "Ben")
    press(screen, "Join")
    assert port(screen) != usual
    assert f"127.0.0.1:{port(screen)}" in reads(screen)
    enrol(screen, "Cy")


def test_a_round_that_was_cut_short_can_still_be_revealed(clock):
    screen = kv.host()
    phone = enrol(screen, "Ada")
    press(screen, "Ask the class")
    answer(phone, "answer D DABC")
    press(screen, "Machine")
    press(screen, "Start the game")
    press(screen, "Results", "Reveal", "Trend")
    assert "Ask about this position again" in reads(screen)


def test_a_double_click_starts_one_game_and_makes_one_move(clock, held_class_time):
    screen = kv.host()
    enrol(screen, "Ada")
    press(screen, "Tables", "Seat the class", "Seat the class")
    assert "Undo" not in buttons(screen)
    press(screen, "Machine")
    press(screen, "Start the game")
    press(screen, "Play")
    fast_forward(screen, clock, lambda: field(screen, "Or choose").label == "flip A")
    clock.wait(1)
    press(screen, "Play", "Play")
    moves = [each["move"] for each in stored("move")]
    assert (moves[-2].split()[0], moves[-1]) == ("hide", "flip A")
    clock.wait(1)
    press(screen, "Play")
    assert len(stored("move")) == len(moves) + 1


def test_a_rehearsal_plays_the_machine_and_tables_through_to_a_review(clock):
    yard = loop.Board(points_die=[4, 5, 6])
    screen = kv.host(simulated=3, board=yard)
    assert "simulated" in reads(screen)
    press(screen, "Machine", "Start the game")
    while "Review" not in buttons(screen):
        fast_forward(screen, clock, lambda: {"Draw a vote", "Review"} & set(buttons(screen)))
        press(screen, *{"Draw a vote"} & set(buttons(screen)))
    press(screen, "Review", "Next", "Back to the game", "Tables")
    field(screen, "Game").label = "Kakerlaloop Duel"
    press(screen, "Seat the class")
    assert "Review" not in buttons(screen)
    fast_forward(screen, clock, lambda: "Finished: 2" in reads(screen))
    press(screen, "Review", "Rules")
    assert "4, 5, 6" in reads(screen)
    assert "Review: Kakerlaloop Duel" in reads(screen)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"simulated": 601}, "simulated"),
        ({"port": "80"}, "port"),
        ({"board": "box.toml"}, "board"),
        ({"language": "fr"}, "'en', 'de'"),
        ({"file": 3}, "name of a file"),
        ({"public_url": "https://hub.example/?token=abc"}, "token"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        kv.host(**arguments)


def served(screen):
    line = HTTPConnection("127.0.0.1", port(screen))
    line.request("GET", "/")
    return line.getresponse().read().decode()


def test_each_class_speaks_its_own_language_from_the_servers_thread(clock):
    german, english = kv.host("de.jsonl", language="de"), kv.host("en.jsonl")
    ada, ben = enrol(german, "Ada"), enrol(english, "Ben")
    press(german, "Klasse fragen")
    press(english, "Ask the class")
    ada.wait_for("in beiden Rollen")
    ben.wait_for("both sides")
    assert "Täuscher" in str(ada.page["picture"])
    assert "Deceiver" in str(ben.page["picture"])
    assert ada.press("flip E")["refused"] == "Das geht gerade nicht."
    assert re.search('lang="de".*Spitzname', served(german), re.S)
    assert re.search('lang="en".*Nickname', served(english), re.S)

    ada.press("answer D DABC")
    press(german, "Auflösen", "Statistik", "CSV speichern")
    assert "gewinnst du zu 87,6%" in reads(german)
    assert '"name";"choice";' in Path("de-round-1.csv").read_text("utf-8")
    assert kv.classroom.read_choices("de-round-1.csv").hide["D"] == 1
    press(german, "Klasse", "Druckvorlagen speichern")
    press(english, "Class", "Save printables")
    assert "Strichliste" in Path("de-printables.html").read_text("utf-8")
    assert "Tally sheet" in Path("en-printables.html").read_text("utf-8")
    press(german, "Neue Klasse")
    enrol(german, "Eva").wait_for("Du bist dabei")


def test_running_the_cell_again_can_change_the_language():
    press(kv.host(), "Machine", "Start the game")
    screen = kv.host(language="de")
    press(screen, "Maschine")
    assert field(screen, "Oder wähle").label == "Rot nach A"
    press(screen, "Spielen")
    assert "Team Klasse" in reads(screen)


def unmarked(*texts):
    text = re.sub(r"<[^>]*>|&\w+;|\S+\.(jsonl|csv|html)", " ", " ".join(texts))
    return set(re.findall("[a-z]{2,}", text))


def unmarked_on_the_screen(screen):
    words = [to_svg(board.still()) for board in boards(screen)]
    words += source(screen), *re.findall('alt="([^"]*)"', source(screen))
    for each in visible(screen):
        words += wording(each)
    return unmarked(*words)


def unmarked_on_the_phone(page):
    picture = page["picture"] or {"pieces": []}
    drawn = [picture.get("description"), picture.get("backdrop"), *picture["pieces"]]
    words = [page["prompt"], *page["lines"], *(each for each in drawn if isinstance(each, str))]
    for title, keys in page["groups"]:
        words += title, *(key[0] for key in keys)
    return unmarked(*words)


@pytest.fixture
def cyrillic(cyrillic):
    with language.using_language("xx"):
        yield cyrillic


def test_the_join_page_shows_no_unmarked_word(cyrillic):
    page = re.sub(r"<(style|script)>.*?</\1>|Kakerlaviz", "", web.build()[0], flags=re.S)
    assert unmarked(page, *re.findall('data-offline="([^"]*)"', page)) == set()


def test_the_printables_show_no_unmarked_word(cyrillic):
    kv.classroom.save_printables("print.html")
    page = re.sub(r"<style>.*?</style>", "", Path("print.html").read_text("utf-8"), flags=re.S)
    assert unmarked(page.replace("<h1>Kakerlaloop</h1>", "")) == set()


def test_a_round_and_its_results_show_no_unmarked_word(cyrillic, clock, monkeypatch):
    charts = []
    monkeypatch.setattr(chart, "png", lambda figure: charts.append(figure) or b"")
    screen = kv.host(simulated=12)
    phone = enrol(screen, "A")
    everyone = cyrillic("{students} of {present}").format(students=13, present=13)

    def go(*labels):
        for label in labels:
            press(screen, cyrillic(label))
            assert unmarked_on_the_screen(screen) == set()

    go("Results", "Everyone", "Use counts")
    for queen in ("none", "D", "D"):
        field(screen, cyrillic("Queen")).value = queen
        go("Ask the class")
        phone.wait_for(cyrillic("Play both sides"))
        phone.press("draft  A")
        phone.press("answer D DABC")
        fast_forward(screen, clock, lambda: everyone in reads(screen))
        field(screen, cyrillic("flip first A")).value = "3"
        go("Use counts", "Cancel the round", "Undo", "Withdraw counts", "Undo", "Reveal")
        go("Equilibrium", "Statistics", "Leaderboard", "Trend", "Everyone")
        phone.wait_for(cyrillic("Your rank"))
    go("Results", "Delete round", "Open to the room", "Join", "Class", "Lock the room")
    go("Hide names", "Remove", "Undo", "Delete this class", "New class")
    pages = [json.loads(each)["page"] for each in phone.heard if '"page"' in each]
    assert set().union(*map(unmarked_on_the_phone, pages)) == set()
    assert (
        unmarked(*(each.get_text() for figure in charts for each in figure.findobj(Text))) == set()
    )
    assert len(charts) == 3


@pytest.mark.parametrize(
    ("page", "game"),
    [*(("Machine", n) for n in range(3)), *(("Tables", n) for n in (0, 1, 2, 5, 7))],
)
@pytest.mark.slow
def test_no_game_shows_an_unmarked_word(page, game, cyrillic, clock):
    # No roll leads straight home, so the class has a path to vote on.
    board = loop.Board((4,), ("roach", 0), SHORT.pink, SHORT.yellow)
    screen, dice = kv.host(board=board), random.Random(1)
    phones = at_desk(screen, "A", "B")
    press(screen, cyrillic(page))
    field(screen, cyrillic("Game")).index = game
    assert unmarked_on_the_screen(screen) == set()
    press(screen, cyrillic("Start the game" if page == "Machine" else "Seat the class"))
    for _ in range(40):
        for phone in phones:
            assert unmarked_on_the_phone(phone.look()) == set()
            if phone.picks:
                phone.press(dice.choice(phone.picks))
        press(screen, cyrillic(page))
        if (draw := cyrillic("Draw a vote")) in buttons(screen):
            press(screen, draw)
        assert unmarked_on_the_screen(screen) == set()
        pass_class_time(screen, 1.5)
        clock.wait(0.5)
    assert all(phone.taps for phone in phones)
