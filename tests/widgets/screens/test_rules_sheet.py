"""The rules sheet. tests/browser/test_printing.py prints it."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import kakerlaviz as kv
from kakerlaviz import duell, loop
from kakerlaviz._play import catalog
from tests.loop.boards import EXTREMES

HOUSE_RULES = [duell.Queen(1, rows=2), duell.Basic(rows=3, reds=2), loop.Intro(4, beetles=1)]
BOARDS = [kind(board=board) for board in EXTREMES for kind in (loop.Intro, loop.Duel)]


def sheet(rules, **options):
    kv.save_rules(rules, "rules.html", **options)
    return BeautifulSoup(Path("rules.html").read_text("utf-8"), "html.parser")


@pytest.mark.parametrize(
    "rules", [*(kind() for kind in catalog.rule_sets().values()), *HOUSE_RULES, *BOARDS]
)
def test_it_has_every_rule_in_force_once_and_a_pictured_example(rules):
    page, book = sheet(rules), catalog.game_of(rules).engine.rulebook(rules)
    assert sorted(title.text for title in page.select("b")) == sorted(rule.title for rule in book)
    assert all(rule.text in page.text for rule in book)
    assert page.select(".set-up b")
    assert page.select(".columns")[-1].b.text == book[0].title
    assert len(page.select(".example svg")) >= 2


def test_the_example_follows_house_rules_and_the_language():
    assert "3 steps" in sheet(duell.Queen(queen_steps=3)).select(".example figcaption")[1].text
    assert sheet(duell.Basic(), language="de").h2.text == "Der Aufbau"


def test_another_ending_is_refused():
    with pytest.raises(ValueError, match=r"must end in \.html"):
        kv.save_rules(duell.Basic(), "rules.pdf")
