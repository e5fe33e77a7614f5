"""No message is missing from a translation, and no screen has one that was never marked."""

import random
import re
import string
from io import BytesIO
from pathlib import Path

import ipywidgets as w
import pytest
from babel.messages.mofile import read_mo

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._core import language
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play import catalog as play_catalog
from kakerlaviz._play.match import Match
from kakerlaviz._play.table import Table
from tests.widgets.user import buttons, field, picture, press, reads, visible, wording
from tools import translations

SHORT = loop.Board((4,), ("roach", 3), loop.Path(2, 2), loop.Path(2, 2))


def placeholders(message):
    return {name for _, name, _, _ in string.Formatter().parse(message) if name}


def forms(message):
    return message if isinstance(message, tuple | list) else (message,)


def messages_in(compiled):
    """All but the header, which names the version of Babel."""
    return {(str(m.id), m.context): m.string for m in read_mo(BytesIO(compiled)) if m.id}


@pytest.mark.parametrize("code", language.languages()[1:])
def test_every_message_is_translated_and_compiled(code):
    catalog, wanted = translations.read(code), [m for m in translations.in_source() if m.id]
    assert len(wanted) > 500
    for message in wanted:
        found = catalog.get(forms(message.id)[0], message.context)
        assert found, f"Run tools/translations.py for {message.id!r}"
        for english, translated in zip(forms(message.id), forms(found.string), strict=True):
            assert translated, f"Translate {english!r}"
            assert placeholders(translated) <= placeholders(forms(message.id)[-1])
    stored = translations.po_file(code).with_suffix(".mo").read_bytes()
    up_to_date = messages_in(stored) == messages_in(translations.compiled(catalog))
    assert up_to_date, "Run tools/translations.py"


def english_on(screen):
    words = [to_svg(picture(screen)).split(">", 1)[1]]
    for each in visible(screen):
        words += wording(each)
        words += [each.value.replace(str(Path.cwd()), "")] if isinstance(each, w.HTML) else []
    text = re.sub(r"<[^>]*>|&\w+;|\S+\.(json|toml)", " ", " ".join(words))
    return set(re.findall("[a-z]{2,}", text))


@pytest.mark.parametrize("kind", play_catalog.rule_sets().values())
def test_no_screen_shows_an_unmarked_word(kind, clock, cyrillic, monkeypatch):
    monkeypatch.setenv("KAKERLAVIZ_CACHE", str(Path.cwd()))
    rules = kind(2) if kind in (duell.Basic, duell.Queen) else kind(board=SHORT)
    dice, bots = random.Random(1), play_catalog.game_of(rules).bots
    table = Table(Match(rules, [bots[0]] * rules.players), dice)
    while turns := table.turns(people=False):
        table.play_bot(turns[0])
    with language.using_language("xx"):
        able = [bot for bot in bots if not bot.refusal(rules)]
        players = ["A", *[able[-1]] * (rules.players - 1)]
        screens = [
            kv.learn(rules),
            kv.play(rules, players, seed=1),
            kv.review(table.match),
        ]
        screens += [kv.explore(rules, seed=1), kv.edit_board()]
    for screen in screens:
        for _ in range(25):
            assert english_on(screen) == set()
            dice.choice([b for b in visible(screen, w.Button) if not b.disabled]).click()
            clock.wait(0.3)
            if any("kv-wrong" in each.value for each in visible(screen, w.HTML)[-3:]):
                break  # errors about files stay in English


def test_two_screens_keep_their_own_languages(clock):
    german, english = (kv.play(duell.Queen(), language=code) for code in ("DE", "en"))
    press(german, "Tipp")
    clock.wait(1)
    field(german, "Chancen").value = True
    press(german, "Rot in A", "Kröne A")
    press(english, "Red in A", "Crown A")
    clock.wait(1.1)
    assert "Zufall deckt" in reads(german)
    assert "Random flips" in reads(english)
    assert "Neues Spiel" in buttons(german)


def test_an_unknown_language_lists_the_known():
    with pytest.raises(ValueError, match="'en', 'de', not 'fr'"):
        kv.learn(duell.Basic(), language="fr")
