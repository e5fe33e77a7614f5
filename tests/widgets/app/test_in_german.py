"""The app in German, bad input included. A word that no translation holds fails the test."""

import random
import re
from functools import cache
from pathlib import Path

import ipywidgets as w
import pytest
from bs4 import BeautifulSoup

import kakerlaviz as kv
from kakerlaviz._core.language import using_language
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play import catalog
from kakerlaviz._widgets.app import App
from kakerlaviz._widgets.kit.frontend import Frontend
from tests.widgets import user
from tests.widgets.app.test_screen import opened, played, send, top, wait  # noqa: F401
from tools import translations

# What a person typed or stored, and so may be shown back as it is.
TYPED = r"\S+\.(json|toml|txt)|'[^']*'|\b\w+_(die|loop)\b|\breach\b|Ada|Ben|127[.\d]+"
TYPED += "|Not a directory"  # the operating system's own words
BOARD = """points_die = [1, 2, 5]
cockroach_die = ["roach", "roach", "roach", 1, 2, 3]

[pink]
before_loop = 7
after_loop = 7
safe = [4, 12]

[yellow]
before_loop = 1
after_loop = 3
safe = []
"""
GAME = '{"format": "kakerlaviz game", "version": 1, "rules": %s, "players": %s, "moves": %s}'
BASIC, TWO = '{"name": "duell.Basic", "reach": 4}', '[{"name": "Ada"}, {"name": "Ben"}]'


def words_of(text):
    return set(re.findall(r"[^\W\d_]*[a-zäöüß]{2}[^\W\d_]*", text))


@cache
def german_words():
    forms = (
        (m.string,) if isinstance(m.string, str) else m.string for m in translations.read("de")
    )
    next(forms)  # the header
    text = re.sub(r"\{\w*\}", " ", " ".join(each for form in forms for each in form))
    return {word.lower() for word in words_of(text)} | {"english", "de"}


def shown(app):
    html = [top(app).view["html"], user.source(app)]
    if user.boards(app):
        with using_language(top(app).view["language"]):
            html.append(to_svg(user.picture(app)))
    page = BeautifulSoup(" ".join(html), "html.parser")
    texts = [
        page.get_text(" "),
        *(x for each in user.visible(app, Frontend) for x in each.labels.values()),
    ]
    texts += [tag.get(name, "") for tag in page() for name in ("alt", "title", "aria-label")]
    for each in user.visible(app):
        texts += *user.wording(each), getattr(each, "placeholder", "")
    return " ".join(texts).replace(str(Path.cwd()), "").replace("\u200b", "")


def assert_german(app):
    text = shown(app)
    assert not re.search(r"\b(kv|loop|duell)\.\w+[.(]|\[(pink|yellow)\] safe", text)
    text = re.sub(TYPED, " ", text)
    unknown = sorted(word for word in words_of(text) if word.lower() not in german_words())
    assert not unknown, f"Not German: {unknown}"
    assert not re.findall(r"\d\.(?:\d{1,2}|\d{4,})\b|\b0\.\d", text)


def assert_refused_in_german(app):
    assert "kv-wrong" in user.source(app)
    assert_german(app)


def german_app(place):
    return App(kv, place, "de-DE, en;q=0.5")


def test_the_check_notices_english():
    with pytest.raises(AssertionError, match=r"Not German.*Describe"):
        assert_german(App(kv, "board", "en"))


@pytest.mark.parametrize("name", catalog.rule_sets())
@pytest.mark.parametrize("activity", ["learn", "play", "explore"])
def test_every_screen(activity, name, wait):  # noqa: F811
    if name == "loop.Action":
        Path(".kakerlaviz/app").mkdir(parents=True)
        Path(".kakerlaviz/app/board.toml").write_text(BOARD)
    app, dice = german_app(f"{activity}={name}"), random.Random(1)
    if activity == "explore":
        user.press(app, "Mehr zeigen")
    tabs = [each for each in user.visible(app, w.HBox) if user.has_class(each, "kv-tabs")]
    for tab in [*(tabs[0].children if tabs else ()), *[None] * 12]:
        quick = [b for b in user.visible(app, w.Button) if b.description != "Spiel lösen"]
        (tab or dice.choice([b for b in quick if not b.disabled])).click()
        wait(0.3)
        assert_german(app)
    send(app, "go", "")
    assert_german(app)


@pytest.mark.parametrize("name", ["duell.Queen", "loop.Intro"])
def test_a_finished_game_and_its_review(name, wait):  # noqa: F811
    rules = catalog.rule_sets()[name](**({"reach": 2} if "duell" in name else {"players": 3}))
    played(rules, 9999, ["Ada", "Ben", "Ada"][: rules.players]).save("game.json")
    app = german_app("play=duell.Basic")
    user.press(app, "Datei")
    user.choose_file(app, "game.json", Path("game.json").read_bytes(), button="Laden")
    assert opened(app).match.winners
    assert_german(app)
    user.press(app, "Analyse")
    wait(1)
    assert_german(app)
    send(app, "go", f"learn={name}")
    assert "Weitere Partien (1)" in shown(app)
    assert_german(app)


def test_a_class():
    app = german_app("host")
    assert_german(app)
    send(app, "go", "")
    assert_german(app)
    app.close()


@pytest.mark.parametrize(
    ("label", "typed"),
    [
        *(("Punktewürfel", typed) for typed in ("", "0", "1,5 x", "1 " * 21)),
        *(("Kakerlakenwürfel", typed) for typed in ("1 2", "Kakerlake 13")),
        *(("Gelb, blaue Felder", typed) for typed in ("8", "Y4 Y4", "P4", "99", "x")),
    ],
)
def test_a_bad_board(label, typed):
    app = german_app("board")
    assert "roach" not in user.field(app, "Kakerlakenwürfel").value
    user.field(app, label).value = typed
    user.press(app, "Speichern")
    assert_refused_in_german(app)
    send(app, "go", "")
    assert_german(app)


@pytest.mark.parametrize(
    ("place", "content"),
    [
        *(("board", bad) for bad in ("", "x y", "x = [", "x = 1", "#" * 100_001, "\0" * 9)),
        *(("board", f"{version}\n") for version in ("version = 2", "version = 0")),
        ("board", BOARD.replace("[1, 2, 5]", "5")),
        ("board", BOARD.replace("safe = []", "")),
        ("board", BOARD.replace("= 3", "= 30")),
        ("board", BOARD.replace("after_loop", "after")),
        *(("play=duell.Basic", bad) for bad in ("", "{", "[]", '{"version": 9}')),
        ("play=duell.Basic", GAME % (BASIC, TWO, '["flip A"]')),
        ("play=duell.Basic", GAME % (BASIC, TWO, "[1]")),
        ("play=duell.Basic", GAME % (BASIC, '[{"name": "Ada"}]', "[]")),
        ("play=duell.Basic", GAME % (BASIC, TWO.replace("Ada", ""), "[]")),
        ("play=duell.Basic", GAME % (BASIC.replace("4", "40"), TWO, "[]")),
    ],
    ids=lambda text: repr(text)[-40:],
)
def test_a_bad_file(place, content):
    app = german_app(place)
    user.press(app, *["Datei"] * (place != "board"))
    user.choose_file(
        app, "brett.toml" if place == "board" else "game.json", content.encode(), button="Laden"
    )
    assert_refused_in_german(app)


@pytest.mark.parametrize("typed", ["", "Ada " * 20, "Ada\a"])
def test_a_bad_name(typed):
    app = german_app("play=duell.Basic")
    user.press(app, "Spieler")
    user.field(app, "Name").value = typed
    assert_refused_in_german(app)


@pytest.mark.parametrize("spaces", [["loop"], ["P15"], ["goal"] * 3])
def test_an_impossible_position(spaces):
    app = german_app("explore=loop.Intro")
    user.press(app, "Mehr zeigen")
    for beetle, space in enumerate(spaces):
        picked_up, put_down = user.visible(app, w.Dropdown)[:2]
        picked_up.index, put_down.value = beetle, space
    assert_refused_in_german(app)


def test_a_folder_that_cannot_be_written():
    Path(".kakerlaviz").touch()
    app = german_app("")
    send(app, "go", "learn=loop.Intro")
    assert_refused_in_german(app)
