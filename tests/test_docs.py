import re
from pathlib import Path

import pytest

from kakerlaviz._play import catalog

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rules_page_holds_every_rule_as_the_card_shows_it():
    page = (ROOT / "docs/rules.md").read_text("utf-8")
    rules = {
        f"| {rule.title} | {rule.text} | {rule.source} |"
        for kind in catalog.rule_sets().values()
        for rule in catalog.game_of(kind()).engine.rulebook(kind())
    }
    assert set(re.findall(r"^\|.*\| (?:printed|reported|assumed) \|$", page, re.M)) == rules


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_every_page(page):
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists()
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")
