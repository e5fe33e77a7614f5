"""Addresses with rules in them, Copy link, and files that go through the browser."""

import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from random import Random

import pytest
from ipywidgets import Dropdown

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._widgets.app import App
from tests.widgets import user
from tests.widgets.app.test_screen import (
    address,
    choose,
    links,
    load,
    opened,
    page,
    play_a_turn,
    played,
    reload,
    send,
    top,
    wait,  # noqa: F401
)

# ruff: noqa: F811


def copied(app):
    """Where Copy link leads, or None if there is no such button."""
    return top(app).view["link"] if page(app).select("[data-do=copy]") else None


def stored():
    return {file.name: file.read_bytes() for file in Path(".kakerlaviz/app").glob("*.json")}


def link_to(content, version=1):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return f"open={version}.{urlsafe_b64encode(zlib.compress(data)).decode()}"


def alert(app):
    assert address(app) == ""
    return page(app).select_one("[role=alert]").text


@pytest.mark.parametrize(
    ("name", "mine", "theirs"),
    [("duell.Queen", "place A -1", "place C 2"), ("loop.Intro", "put Y9", "put Y5")],
)
def test_a_position_opens_from_its_link_and_leaves_the_readers_own(name, mine, theirs, wait):
    app = App(kv, f"explore={name}")
    user.click(app, theirs)
    wait(0.6)
    link, shared = copied(app), user.picture(app)
    user.click(app, mine)
    wait(0.3)
    own, before = user.picture(app), stored()

    reader = App(kv, link)
    assert user.picture(reader) == shared != own
    user.click(reader, mine)
    wait(0.3)
    assert user.picture(reload(reader)) == own
    assert stored() == before


@pytest.mark.parametrize(
    "rules", [duell.Queen(2), loop.Intro(3, loop.Board((2, 3))), loop.Duel(1)], ids=str
)
def test_a_finished_game_opens_from_its_link_and_is_stored_only_once_changed(rules, wait):
    app, match = App(kv, "play=duell.Basic"), played(rules, 9999)
    load(app, match)
    wait(0.3)
    link, before = copied(app), stored()
    reader = App(kv, link)
    wait(0.3)
    again = opened(reload(reader)).match
    assert (again.rules, again.moves, again.winners) == (rules, match.moves, match.winners)
    assert stored() == before

    user.press(reader, "Undo")
    wait(0.3)
    assert copied(reader) is None
    assert before.items() < stored().items()
    assert opened(reload(reader)).match.moves == opened(reader).match.moves != match.moves


def test_a_linked_board_goes_along_to_play_and_leaves_the_readers_own(wait):
    theirs = loop.Intro(board=loop.Board((2, 3)))
    app = App(kv, "play=loop.Intro")
    load(app, played(theirs, 9))
    wait(0.3)
    send(app, "go", links(app, ".kv-doors")[-1])
    reader = App(kv, copied(app))
    send(reader, "go", links(reader, ".kv-doors")[1])
    moves = play_a_turn(reader)
    wait(0.3)
    again = opened(reload(reader)).match
    assert (again.rules, again.moves) == (theirs, moves)
    send(reader, "go", page(reader).find("a", string="Use my own board")["href"][1:])
    assert (opened(reader).match.rules, opened(reader).match.moves) == (loop.Intro(), ())


def test_a_game_with_a_hidden_tile_has_no_link(wait):
    sent = []
    for red in "CD":
        app = App(kv, "play=duell.Basic")
        load(app, kv.Match(duell.Basic(), ["Ada", "Ben"]))
        user.press(app, f"Hide red in {red}")
        wait(0.3)
        sent.append({**top(app).view, "count": 0})
        assert copied(app) is None
        app.close()
    assert sent[0] == sent[1]


def test_links_of_the_first_version_open():
    for line in (Path(__file__).parent / "v1-links.txt").read_text("utf-8").splitlines():
        link, words = line.split(" ", 1)
        app = App(kv, link)
        if "Show more" in user.buttons(app):
            user.press(app, "Show more")
        assert words in user.reads(app)


BASIC = {"name": "duell.Basic", "reach": 4}
UNFINISHED = {"format": "kakerlaviz game", "version": 1, "rules": BASIC, "moves": ["hide C"]}


@pytest.mark.parametrize(
    ("link", "words"),
    [
        *((bad, "damaged") for bad in ("open", "open=1.", "open=1.AAAA", "open=x.ü", "open=%00")),
        (link_to(b"[" * 100_000), "damaged"),
        (link_to(b"\xff"), "damaged"),
        (link_to([]), "damaged"),
        (link_to({}), "damaged"),
        (link_to({"game": 5}), "damaged"),
        (link_to({"game": UNFINISHED | {"players": [{"name": "A"}, {"name": "B"}]}}), "damaged"),
        (link_to({"explore": {"name": "chess"}, "position": [1]}), "damaged"),
        *(
            (link_to({"explore": BASIC, "position": bad}), "damaged")
            for bad in (None, 1, "ab", [[], "odds"], [[], 4], {"a": 1})
        ),
        (link_to({}, version=2), "newer"),
        (link_to(b" " * 5_000_000), "too long"),
        ("open=1." + "A" * 1_000_000, "too long"),
        ("play=loop.Intro&on=1.AAAA", "damaged"),
        (link_to({"pink": 1}).replace("open", "play=loop.Intro&on"), "damaged"),
        *((f"play=duell.Basic&reach={bad}", "does not have") for bad in ("0", "99", "x", "", "²")),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_gives_a_message_and_the_front_page(link, words):
    assert words in alert(App(kv, link))
    assert stored() == {}


def test_a_link_that_is_cut_or_mistyped_never_opens_something_else(wait):
    app = App(kv, "explore=loop.Intro")
    link, dice = copied(app), Random(0)
    for _ in range(10):
        at = dice.randrange(len("open=1."), len(link) - 2)
        for bad in (link[:at], link[:at] + link[at + 1 :]):
            assert "damaged" in alert(App(kv, bad))
    assert user.picture(App(kv, f"{link}&utm_source=mail")) == user.picture(app)


def test_an_address_brings_its_rules_and_changes_no_menu(wait):
    mine = play_a_turn(App(kv, "play=loop.Intro"))
    wait(0.3)
    app = App(kv, "token=secret&play=loop.Intro&players=4")
    assert (opened(app).match.rules, address(app)) == (loop.Intro(4), "play=loop.Intro&players=4")
    assert "learn=loop.Intro&players=4" in links(app, "nav")
    assert opened(App(kv, "play=loop.Intro")).match.moves == mine


def test_save_is_a_download_and_load_an_upload():
    app = App(kv, "board")
    user.field(app, "Points die").value = "1 1 2"
    user.field(app, "File").value = "../ours"
    name, content = user.download(app, "Save")
    assert name == "_ours.toml"
    user.press(app, "Use the standard board")
    user.choose_file(app, "../../ours (1).toml", content[:9], content[9:], button="Load")
    assert opened(app).board == loop.Board((1, 1, 2))
    assert list(Path().rglob("*ours*")) == []

    user.choose_file(app, "film.toml", b"#" * 200_000, button="Load")
    assert "film.toml is larger than the limit" in user.reads(app)
    user.field(app, "Points die").value = "x"
    assert user.download(app, "Save") is None


def test_the_site_leads_to_its_notebooks():
    assert "Open the notebooks" in page(App(kv, on_site=True)).text
    assert "notebooks" not in page(App(kv)).text


def test_house_rules_are_marked_remembered_and_lose_no_game_or_lesson(wait):
    app = App(kv, "learn=loop.Intro")
    user.press(app, "Next")
    send(app, "go", "play=loop.Intro")
    mine = play_a_turn(app)
    send(app, "go", "")
    choose(app, "loop.Intro", "beetles", "1")
    app = reload(app)
    assert page(app).select_one("mark").text.startswith("House rule: 1")
    assert "learn=loop.Intro&beetles=1" in links(app, "section")
    send(app, "go", "learn=loop.Intro&beetles=1")
    assert "play=loop.Intro&beetles=1" in links(app, "nav")
    assert "House rule: 1" in user.reads(app)
    assert "step 1 of" in user.reads(app)
    send(app, "go", "play=loop.Intro&beetles=1")
    assert "House rule: 1" in user.reads(app)
    short = play_a_turn(app)
    send(app, "go", "")

    choose(app, "loop.Intro", "printed")
    assert opened(App(kv, "play=loop.Intro")).match.moves == mine
    assert "step 2 of" in user.reads(App(kv, "learn=loop.Intro"))
    assert opened(App(kv, "play=loop.Intro&beetles=1")).match.moves == short


def test_a_table_of_payoffs_is_kept_and_shared(wait):
    app = App(kv, "explore=table")
    first = user.reads(app)
    user.visible(app, Dropdown)[0].index += 1
    wait(0.3)
    assert user.reads(reload(app)) == user.reads(App(kv, copied(app))) == user.reads(app) != first
    assert "damaged" in alert(App(kv, link_to({"explore": "table", "position": [1]})))


def test_a_table_of_your_own_outlasts_a_look_at_a_classic_and_stays_out_of_its_link(wait):
    app = App(kv, "explore=table")
    user.press(app, "Show more", "+ Row")
    mine = opened(app).game
    user.field(app, "Game").value = "chicken"
    wait(0.3)
    assert "Your own table" not in user.wording(user.field(App(kv, copied(app)), "Game"))
    app = reload(app)
    assert opened(app).game == kv.theory.classic("chicken")
    user.field(app, "Game").label = "Your own table"
    assert opened(app).game == mine


def test_fewer_rows_take_the_reds_down_with_them():
    app = App(kv, "play=duell.Basic")
    for menu, value in (("rows", "6"), ("reds", "4"), ("rows", "3")):
        send(app, menu, value)
    assert len(page(app).select('[data-do="reds"] option')) == 2
    assert opened(App(kv, "play=duell.Basic")).match.rules == duell.Basic(rows=3, reds=2)
    assert opened(App(kv, "play=duell.Basic&reach=4")).match.rules == duell.Basic()
    assert "does not have" in alert(App(kv, "play=duell.Basic&reds=4"))


def test_house_rules_chosen_in_the_explorer_are_kept_and_travel_in_its_link(wait):
    app = App(kv, "explore=duell.Basic")
    user.press(app, "Show more")
    user.field(app, "House rules").value = True
    user.field(app, "Rows").value = 3
    user.click(app, "place C 2")
    wait(1)
    assert address(app) == "explore=duell.Basic&rows=3"
    assert "play=duell.Basic&rows=3" in links(app, "nav")
    assert user.picture(App(kv, "explore=duell.Basic")) == user.picture(app)
    choose(App(kv), "duell.Basic", "printed")
    assert user.picture(App(kv, copied(app))) == user.picture(app)
