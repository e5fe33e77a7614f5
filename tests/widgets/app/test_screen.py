"""The app without a browser. A reload is a new App at the old one's place."""

import random
import re
import shutil
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._widgets.app import App
from kakerlaviz._widgets.app.screen import Frame
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz.loop._solver import solution
from tests.widgets import user
from tests.widgets.screens.test_learn import answer_wrong_first, lesson_of, watch

FOLDER = Path(".kakerlaviz/app")


@pytest.fixture
def wait(request):
    return request.getfixturevalue("clock").wait


def top(app):
    """The front page, or the bar above a screen."""
    (frame,) = user.visible(app, Frame)
    return frame


def opened(app):
    """The screen under the bar."""
    return user.visible(app, Screen)[1]


def address(app):
    return top(app).view["place"]


def send(app, action, value=""):
    user.deliver(top(app), {"do": action, "value": value})


def choose(app, name, parameter, value=""):
    """In that game's menu, and then home."""
    send(app, "go", f"learn={name}")
    send(app, parameter, value)
    send(app, "go", "")


def other_games(app):
    return [place for place in links(app, "details") if "game=" in place]


def page(app):
    return BeautifulSoup(top(app).view["html"], "html.parser")


def alerts(app):
    return " ".join(alert.text for alert in page(app).select("[role=alert]"))


def reload(app):
    """The old kernel is killed, so it saves nothing more."""
    return App(kv, address(app))


def play_a_turn(app):
    (moves,) = (each for each in user.visible(app) if user.has_class(each, "kv-moves"))
    user.press(moves, user.buttons(moves)[0])
    return opened(app).match.moves


def test_every_link_opens_its_screen_and_leaving_closes_it(clock):
    app = App(kv)
    assert len(page(app).select("a, select, summary")) <= 14
    places = set(links(app, "main"))
    for game in links(app, ".kv-cards"):
        send(app, "go", game)
        places |= set(links(app, "nav")) - {""}
    assert len(places) == 5 * 3 + 2 + 3
    for place in sorted(places - {"host"}):
        send(app, "go", place)
        guest = opened(app)
        assert address(app) == place
        assert user.boards(guest) or place == "explore=table"
        send(app, "go", "")
        assert guest.comm is None
        assert not clock.awaited


@pytest.mark.parametrize("place", ["token=secret", "dance=duell.Basic", "<b>"])
def test_an_unknown_address_leads_home(place):
    app = App(kv, place)
    assert address(app) == ""
    assert len(page(app).select("img")) == 7


@pytest.mark.parametrize(
    ("place", "known"),
    [("learn=luck", "'bluffing'"), ("play=odds", "'loop.Duel'"), ("explore=<b>", "'table'")],
)
def test_an_unknown_name_is_refused_with_those_that_exist(place, known):
    said = alerts(App(kv, place))
    assert f"asks for '{place.partition('=')[2]}'" in said
    assert known in said


def test_start_opens_the_first_lesson_and_later_goes_on_where_the_visitor_was(wait):
    def start():
        (button,) = page(App(kv)).select(".kv-start")
        return button.text, button["href"][1:]

    assert start() == ("Start Learn: Kakerlaken Duell", "learn=duell.Basic")
    play_a_turn(app := App(kv, "play=loop.Intro&players=3"))
    send(app, "go", "board")
    assert links(app, "nav") == ["play=loop.Intro&players=3"]
    assert start() == ("Go on Play: Kakerlaloop Intro", "play=loop.Intro&players=3")
    send(app, "go", "learn=odds")
    assert start() == ("Go on Learn: Is it luck?", "learn=odds")
    (FOLDER / "place.txt").write_bytes(b"play=\xff")
    assert start()[1] == "learn=duell.Basic"


def test_a_tour_keeps_what_the_learner_did(wait):
    app = App(kv, "learn=odds")
    before = user.reads(app)
    user.press(app, "Flip A")
    wait(3)
    assert user.reads(reload(app)) == user.reads(app) != before
    (FOLDER / "notes-odds.json").write_text('[{"0": {"turns": 1}}]')
    app = reload(app)
    assert "notes-odds.json" in alerts(app)
    assert user.reads(app) == before


@pytest.mark.parametrize(
    ("where", "place"),
    [
        ("play", "play=duell.Queen&rows=5"),
        ("explore", "explore=duell.Queen&rows=5"),
        ("table", "explore=table"),
        ("odds", "learn=odds"),
    ],
)
def test_an_offer_leads_to_a_screen_with_its_own_address(where, place):
    app = App(kv, "learn=duell.Queen&rows=5")
    opened(app).lead_to(where)
    assert address(app) == place


def test_a_reload_stays_in_the_review_and_back_returns_to_the_game(wait):
    app, match = App(kv, "play=duell.Basic"), played(duell.Basic(2), 999, ["Ada", "Ben"])
    load(app, match)
    wait(0.3)
    game = address(app)
    user.press(app, "Review")
    user.press(app, "Next", "Next")
    wait(0.3)
    assert address(app) == f"{game}&review=2"
    again = reload(app)
    assert user.picture(again) == user.picture(app)
    assert links(again, "nav")[0] == game
    opened(again).lead_to("play")
    send(app, "return", game)
    assert opened(again).match.moves == opened(app).match.moves == match.moves
    assert address(App(kv, "play=loop.Intro&review=x")) == "play=loop.Intro"


def test_a_game_outlives_a_reload_leaving_and_another_number_of_players(wait):
    app = App(kv, "play=loop.Intro")
    moves = play_a_turn(app)
    wait(0.3)
    app = reload(app)
    assert opened(app).match.moves == moves != ()
    moves = play_a_turn(app)
    send(app, "go", "")
    for players, expected in (("4", ()), ("2", moves)):
        choose(app, "loop.Intro", "players", players)
        assert ("Play on" in page(app).get_text()) == bool(expected)
        send(app, "go", "play=loop.Intro")
        assert (opened(app).match.rules.players, opened(app).match.moves) == (
            int(players),
            expected,
        )
        send(app, "go", "")


def played(rules, moves, players=None, seed=0):
    match, dice = kv.Match(rules, players), random.Random(seed)
    while len(match.moves) < moves and not match.winners:
        match.play(dice.choice(match.legal()))
    return match


def load(app, match):
    match.save("game.json")
    user.press(app, "File")
    user.choose_file(app, "game.json", Path("game.json").read_bytes(), button="Load")


def links(app, where):
    return [link["href"][1:] for link in page(app).select(f"{where} a")]


def test_a_finished_game_stays_until_its_card_is_pressed_on_the_front_page(wait):
    app, match = App(kv, "play=duell.Basic"), played(duell.Basic(), 999, ["Ada", "Ben"])
    load(app, match)
    for away, back in (
        ("explore=duell.Basic", "return"),
        ("learn=duell.Basic", "go"),
        ("", "return"),
    ):
        send(app, "go", away)
        send(app, back, "play=duell.Basic")
        assert opened(app).match.moves == match.moves
    assert opened(reload(app)).match.winners == match.winners != ()
    send(app, "go", "")
    send(app, "go", "play=duell.Basic")
    assert (opened(app).match.moves, opened(app).match.players) == ((), ("Ada", "Ben"))
    user.press(app := reload(app), "Undo")
    assert opened(app).match.moves == match.moves


@pytest.mark.parametrize(
    "rules",
    [loop.Intro(3), loop.Intro(board=loop.Board((2, 3))), loop.Duel(5), duell.Queen(6)],
    ids=str,
)
def test_a_loaded_game_of_other_rules_outlives_a_reload_and_overwrites_nothing(rules, wait):
    app, mine = App(kv), {}
    for players in ("3", "2"):
        choose(app, "loop.Intro", "players", players)
        send(app, "go", "play=loop.Intro")
        mine[players] = play_a_turn(app)
        send(app, "go", "")
    send(app, "go", "play=loop.Intro")
    match = kv.play(played(rules, 9, seed=5)).match
    load(app, match)
    wait(0.3)
    app = reload(app)
    assert (opened(app).match.rules, opened(app).match.moves) == (rules, match.moves)
    place = address(app)
    send(app, "go", links(app, ".kv-doors")[-1])
    assert place in links(app, "nav")

    assert other_games(app) == [place]
    for players, moves in mine.items():
        choose(app, "loop.Intro", "players", players)
        send(app, "go", "play=loop.Intro")
        assert opened(app).match.moves == moves
        send(app, "go", "")


def test_undo_brings_back_the_game_before_a_load_even_after_a_reload(wait):
    app = App(kv, "play=loop.Intro")
    mine = play_a_turn(app)
    load(app, played(loop.Intro(), 20))
    wait(0.3)
    user.press(app := reload(app), "Undo")
    assert opened(app).match.moves == mine


def test_a_half_flipped_turn_outlives_a_reload_and_keeps_its_secret(wait):
    seen = []
    for red in "CD":
        app = App(kv, "play=duell.Basic")
        load(app, kv.Match(duell.Basic(), ["Ada", "Ben"]))
        user.press(app, f"Hide red in {red}", "Hand over", "Flip A")
        wait(0.3)
        app.close()
        app = reload(app)
        seen.append((user.reads(app), user.buttons(app), user.picture(app)))
        user.press(app, f"Flip {red}")
        assert [*map(str, opened(app).match.moves)] == [f"hide {red}", "flip A", f"flip {red}"]
        app.close()
        shutil.rmtree(".kakerlaviz")
    assert seen[0] == seen[1]


def test_a_reload_keeps_the_games_that_undo_brings_back(wait):
    old = App(kv, "play=duell.Basic")
    load(old, kv.Match(duell.Basic(), ["Ada", "Ben"]))
    user.press(old, "Moves", "Hide red in C", "Hand over", "Flip C", "New game", "Hide red in A")
    wait(0.3)
    new = reload(old)
    assert (user.reads(new), user.buttons(new)) == (user.reads(old), user.buttons(old))
    old.close()
    user.press(new, "Undo", "Undo")
    assert opened(new).match.log(0) == ["hide C", "flip C"]

    user.press(new, "File")
    saved = user.download(new, "Save")
    user.press(new, "Hide red in A", "Hand over", "Flip A")
    user.choose_file(new, *saved, button="Load")
    wait(0.3)
    user.press(newest := reload(new), "Undo")
    assert len(opened(newest).match.moves) == 4


@pytest.mark.parametrize("first_plays_on", [False, True])
def test_two_tabs_keep_their_own_games(first_plays_on, wait):
    first = App(kv, "play=loop.Intro")
    load(first, played(loop.Intro(), 12, ["Ada", "Ben"]))
    wait(0.3)
    second = reload(first)
    if first_plays_on:
        play_a_turn(first)
    user.press(second, "New game")
    play_a_turn(second)
    wait(0.6)
    for tab in (first, second):
        assert opened(reload(tab)).match.moves == opened(tab).match.moves
    assert len(opened(first).match.moves) >= 12 > len(opened(second).match.moves)


def test_a_tab_that_only_looks_on_makes_no_second_game(wait):
    first = App(kv, "play=loop.Intro")
    load(first, played(loop.Intro(), 12, ["Ada", "Ben"]))
    wait(0.3)
    play_a_turn(reload(first))
    wait(0.6)
    assert other_games(App(kv, "learn=loop.Intro")) == []


def test_a_menu_changed_in_another_tab_leaves_this_tabs_game(wait):
    app = App(kv, "play=loop.Intro")
    moves = play_a_turn(app)
    choose(App(kv), "loop.Intro", "players", "4")
    wait(0.3)
    assert opened(reload(app)).match.moves == moves


def test_the_menus_set_rounds_and_reach_and_lose_no_game():
    app = App(kv, "play=duell.Basic")
    load(app, match := kv.play(played(duell.Basic(), 9)).match)
    send(app, "reach", "2")
    assert opened(app).match.rules == opened(App(kv, "play=duell.Basic")).match.rules
    assert address(app) == "play=duell.Basic&reach=2"
    send(app, "reach", "4")
    assert opened(app).match.moves == match.moves
    send(app, "go", "play=loop.Duel&rounds=40")
    assert [int(option["value"]) for option in page(app).select("option")] == [*range(1, 9), 40]
    send(app, "rounds", "6")
    assert opened(App(kv, "play=loop.Duel")).match.rules == loop.Duel(6)


def test_the_first_releases_folder_opens_whole():
    shutil.copytree(Path(__file__).parent / "v1-app", ".kakerlaviz/app")
    board = loop.Board(points_die=(1, 2, 3))
    for name, rules in (
        ("duell.Queen", duell.Queen()),
        ("loop.Intro", loop.Intro(3, board)),
        ("loop.Duel", loop.Duel(board=board)),
    ):
        match = opened(App(kv, f"play={name}")).match
        assert (match.rules, match.players[0]) == (rules, "Ada")
        assert match.moves
    assert "Schritt 5 von" in user.reads(App(kv, "learn=duell.Basic"))
    assert opened(App(kv, "board")).board == board


def test_a_folder_with_explorers_undo_and_the_editor_of_an_earlier_release_opens_whole():
    shutil.copytree(Path(__file__).parent / "v2-app", FOLDER)
    app = App(kv)

    def visit(place):
        send(app, "go", place)
        assert (address(app), alerts(app)) == (place, "")
        return app

    assert user.field(visit("explore=duell.Queen"), "Red in B").value == 12
    assert user.field(visit("explore=loop.Intro"), "Rolls ahead").value == 9
    assert opened(visit("explore=table")).game == kv.theory.classic("chicken")
    assert "step 2 of" in user.reads(visit("learn=loop.Intro"))
    user.press(visit("play=duell.Basic"), "Undo", "Undo")
    assert opened(app).match.log(0) == ["hide C", "flip C"]
    assert opened(visit("board")).board == loop.Board((1, 2))
    user.press(app, "Undo")
    assert opened(app).board == loop.Board()


def test_a_lesson_keeps_its_step_and_its_score_until_the_next_person(clock):
    def score():
        answer_wrong_first(app, last)  # only a first try counts
        user.press(app, "Hide red in B")
        return watch(app, clock)

    app = App(kv, "learn=duell.Basic")
    while "Next" in user.buttons(app):
        user.press(app, "Next")
    send(app, "go", "")
    send(app, "go", "learn=duell.Basic")  # its last question is still to be answered
    last = lesson_of(duell.Basic()).steps[-1]
    user.press(app, next(option.text for option in last.question.options if option.right))
    send(app, "go", "explore=duell.Basic")
    send(app, "return", "learn=duell.Basic")
    app = reload(app)
    assert "Quiz: 1 of" in score()
    send(app, "go", "")
    send(app, "go", "learn=duell.Basic")
    assert "step 1 of" in user.reads(reload(app))
    while "Next" in user.buttons(app):
        user.press(app, "Next")
    assert "Quiz: 0 of" in score()


@pytest.mark.parametrize(
    ("name", "picks", "settings", "tab"),
    [
        ("duell.Queen", ["place C 2", "first D"], {"Red in B": 12, "Queen": "C"}, "Odds"),
        ("duell.Basic", ["place A -1"], {"Red in B": 7.3, "C first": 0.4}, "Your mix"),
        ("loop.Intro", ["take 1 loop", "put Y5"], {"Rolls ahead": 9, "Danger": True}, "When"),
        ("loop.Duel", ["put Y9"], {"Chips face up": 1}, "Caught"),
    ],
)
def test_the_explorers_position_outlives_a_reload(name, picks, settings, tab, wait):
    app = App(kv, f"explore={name}")
    wait(1)
    user.press(app, "Show more", tab)
    for pick in picks:
        user.click(app, pick)
    for label, value in settings.items():
        user.field(app, label).value = value
    wait(0.3)
    again = reload(app)
    if tab in ("Odds", "Caught"):  # the first page comes back folded
        user.press(again, "Show more")
    assert user.reads(again) == user.reads(app)
    assert user.picture(again) == user.picture(app)


def test_the_edited_board_is_played_on_and_the_standard_board_can_be_undone(wait):
    app = App(kv, "board")
    user.field(app, "Points die").value = "1 1 1 2 2 2"
    edited = opened(app).board
    send(app, "go", "play=loop.Duel")
    assert opened(reload(app)).match.rules.board == edited != loop.Board()
    for button, board in (("Use the standard board", loop.Board()), ("Undo", edited)):
        user.press(app := App(kv, "board"), button)
        send(app, "go", "play=loop.Duel")
        assert opened(app).match.rules.board == board


def test_a_form_with_an_error_is_kept_whole_and_none_of_it_is_played_on(wait):
    app = App(kv, "board")
    user.field(app, "Points die").value = "1 2"
    wait(0.3)
    user.field(app, "Pink's blue spaces").value = "P4 P40"
    user.field(app, "Yellow, after the loop").value = 9
    wait(0.3)
    assert "keeps the board that it had" in page(app).get_text()
    send(app, "go", "")
    assert "not in use yet" in page(App(kv, "learn=loop.Intro")).get_text()
    assert opened(App(kv, "play=loop.Intro")).match.rules.board == loop.Board()

    app = App(kv, "board")
    assert "not 40" in user.reads(app)
    user.field(app, "Pink's blue spaces").value = "P4"
    send(app, "go", "")
    assert "not in use yet" not in page(App(kv, "learn=loop.Intro")).get_text()
    whole = loop.Board((1, 2), pink=loop.Path(7, 7, (4,)), yellow=loop.Path(7, 9, (4, 12)))
    assert opened(App(kv, "play=loop.Intro")).match.rules.board == whole


def test_the_browsers_language_holds_until_one_is_chosen():
    app = App(kv, "learn=duell.Basic", "fr-CH, de;q=0.9, en;q=0.8")
    assert "Startseite" in page(app).get_text()
    assert "Schritt 1 von" in user.reads(app)
    send(app, "go", "")
    assert [each.text for each in page(app).select("header option")] == ["English", "Deutsch"]
    send(app, "language", "en")
    assert "Learn" in page(app).get_text()
    assert "step 1 of" in user.reads(App(kv, "learn=duell.Basic", "de"))


@pytest.mark.parametrize(
    ("header", "home"),
    [
        ("default", "Home"),
        ("del, en", "Home"),
        ("fr, de-AT;q=0.8, en;q=0.5", "Startseite"),
        ("de, en", "Startseite"),
    ],
)
def test_the_browsers_wishes_are_read_whole(header, home):
    assert home in page(App(kv, "board", header)).get_text()


def test_leaving_a_class_takes_a_second_answer():
    app = App(kv, "host")
    host = opened(app)
    for action in ("go", "go", "stay", "go"):
        send(app, action)
        assert host.comm is not None
    send(app, "leave")
    assert (host.comm, address(app)) == (None, "")


def test_a_class_that_cannot_be_opened_says_why():
    Path("class.jsonl").mkdir()
    assert "class.jsonl" in page(App(kv, "host")).select_one("[role=alert]").text


@pytest.mark.parametrize("damage", ["[[1], 2, 3]", "{", '[{"pink safe": 1}]'])
def test_a_damaged_file_is_named_and_kept_and_what_it_held_starts_afresh(damage):
    def work_everywhere():
        app, said = App(kv, "play=loop.Intro"), ""
        assert opened(app).match.moves == ()
        said += alerts(app)
        play_a_turn(app)
        for place, label, usual in (
            ("explore=loop.Intro", "Rolls ahead", 6),
            ("board", "Pink, after the loop", 7),
        ):
            send(app, "go", place)
            said += alerts(app)
            assert user.field(app, label).value == usual
            user.field(app, label).value = 9
        send(app, "go", "learn=loop.Intro")
        said += alerts(app)
        assert "step 1 of" in user.reads(app)
        user.press(app, "Next")
        app.close()
        return said

    assert work_everywhere() == ""
    files = [file for file in FOLDER.glob("*.*") if not re.match("answers|notes|place", file.name)]
    assert len(files) == 7
    for file in files:
        file.write_text(damage)
    said = work_everywhere()
    for file in files:
        assert file.name in said
        assert file.with_name(f"damaged-{file.name}").read_text() == damage


def test_a_typo_in_the_board_file_is_named_until_it_is_mended():
    FOLDER.mkdir(parents=True)
    file, mine = FOLDER / "board.toml", loop.Board((1, 2, 5))
    mine.save(file)
    file.write_text(typo := file.read_text().replace("2, 5", "2, 5x"))
    app = App(kv)
    for place in ("play=loop.Intro", "board", ""):
        send(app, "go", place)
        assert "board.toml: Cannot read line" in alerts(app)
    assert file.read_text() == typo
    file.write_text(typo.replace("5x", "5"))
    send(app, "go", "play=loop.Intro")
    assert (opened(app).match.rules.board, alerts(app)) == (mine, "")


def test_a_damaged_game_can_be_set_aside_and_costs_none_of_the_games_before_it(wait):
    app = App(kv, "play=loop.Intro")
    before = play_a_turn(app)
    user.press(app, "New game")
    app.close()
    (file,) = FOLDER.glob("loop.Intro-*")
    for number in ("", "-2"):
        file.write_text("{" + number)
        app = reload(app)
        send(app, "set aside", page(app).select_one("[role=alert] button")["value"])
        assert f"damaged-{file.stem}{number}.json" in alerts(app)
    user.press(app, "Undo")
    wait(0.3)
    app = reload(app)
    assert (opened(app).match.moves, alerts(app)) == (before, "")


def test_a_reload_keeps_every_setting_of_a_game(wait):
    app = App(kv, "play=loop.Duel")
    user.press(app, "Slow motion", "Players")
    user.field(app, "Seed").value, user.field(app, "Danger").value = "7", True
    user.press(app, "Pace", "New game")
    user.field(app, "Bots").value = 0.2
    wait(0.3)
    again = reload(app)
    assert "rolls 0.2 times" in user.reads(again) == user.reads(app)
    assert user.has_class(user.field(again, "Slow motion"), "kv-chosen")
    user.press(again, "Players")
    assert (user.field(again, "Seed").value, user.field(again, "Danger").value) == ("7", True)


def test_a_reload_keeps_the_players_chosen_for_the_next_game(wait):
    app = App(kv, "play=duell.Basic")
    load(app, played(duell.Basic(), 999, ["Ada", "Ben"]))
    user.press(app, "Players")
    user.field(app, "Seat 2").value = "Greedy"
    wait(0.3)
    user.press(app := reload(app), "New game")
    assert opened(app).match.players == ("Ada", "Greedy")


@pytest.mark.parametrize(
    ("place", "solver"),
    [
        ("play=duell.Basic", "kakerlaviz.duell._solver.solution"),
        ("play=loop.Intro&beetles=1", "kakerlaviz.loop._solver.interval_iteration"),
    ],
)
def test_a_bot_that_cannot_be_downloaded_never_costs_the_game(place, solver, wait, monkeypatch):
    solution.forget(loop.Intro(beetles=1))
    monkeypatch.setitem(sys.modules, solver, None)
    monkeypatch.delattr(solver, raising=False)
    app = App(kv, place)
    play_a_turn(app)
    user.press(app, "Players")
    user.field(app, "Seat 2").value = "Perfect"
    wait(1)
    before = opened(app).match_with_secrets.moves
    app.close()
    app = reload(app)
    wait(1)
    assert "Choose another bot under Players" in user.reads(app)
    assert opened(app).match_with_secrets.moves == before != ()
    user.field(app, "Seat 2").value = "Random"
    if "loop" in place:
        play_a_turn(app)
    wait(3)
    assert len(opened(app).match_with_secrets.moves) > len(before) + 1
    assert "Choose another bot" not in user.reads(app)


def test_a_screen_that_cannot_be_downloaded_leads_home(monkeypatch):
    def offline(_rules):
        raise ImportError("No connection.")

    monkeypatch.setattr(kv, "explore", offline)
    app = App(kv, "explore=duell.Basic")
    assert (address(app), alerts(app)) == ("", "No connection.")


def test_a_folder_that_cannot_be_written_stops_nothing(wait):
    Path(".kakerlaviz").touch()
    app = App(kv)
    send(app, "language", "de")
    send(app, "go", "learn=loop.Intro")
    assert "Schritt 1 von" in user.reads(app)
    send(app, "language", "en")
    send(app, "go", "play=loop.Intro")
    play_a_turn(app)
    wait(0.3)
    assert "A reload would lose this screen" in user.reads(app)
    assert len(play_a_turn(app)) > 1
