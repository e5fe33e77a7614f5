"""The rules in words, with a light on those that just applied, and their sources folded away."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from html import escape

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import SOURCES, Event, Rule
from kakerlaviz._widgets.kit.controls import text

_FROM_THE_BOX = ("printed", "reported")
_MARKS = {
    "printed": N_("printed"),
    "reported": N_("reported"),
    "assumed": N_("assumed"),
    "yours": N_("your own"),
    "house": N_("house rule"),
}


def applied(events: Sequence[Event]) -> set[Rule]:
    """The first event is the move itself; what it set off says more, if there is any."""
    return {event.rule for event in events[1:] or events}


def folded(summary: str, html: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{html}</details>"


def rule_card(rulebook: Sequence[Rule], lit: Collection[Rule]) -> str:
    sources = ""
    for source, meaning in SOURCES.items():
        if titles := [_(rule.title) for rule in rulebook if rule.source == source]:
            mark = _(_MARKS[source])  # str.capitalize would lower a German noun
            words = f"{mark[0].upper()}{mark[1:]}: {_(meaning)}. {' · '.join(titles)}"
            sources += text(words, "faint")
    entries = "".join(entry(rule, rule in lit) for rule in rulebook)
    return entries + folded(_("Where these rules come from"), sources)


def not_from_the_box(rules: Sequence[Rule]) -> str:
    """Name those that are assumed, or are house rules or the player's own."""
    named = [f"{_mark(rule)} {escape(_(rule.title))}" for rule in rules if _mark(rule)]
    return f'<div class="kv-faint kv-marked">{" ".join(named)}</div>' if named else ""


def _mark(rule: Rule) -> str:
    if rule.source in _FROM_THE_BOX:
        return ""
    meaning, mark = escape(_(SOURCES[rule.source])), _(_MARKS[rule.source])
    return f'<span class="kv-mark kv-{rule.source}" title="{meaning}">{mark}</span>'


def entry(rule: Rule, lit: bool = False) -> str:
    opening = '<div class="kv-rule kv-lit" aria-current="true">' if lit else '<div class="kv-rule">'
    return f"{opening}{_mark(rule)}<b>{escape(_(rule.title))}</b><br>{escape(_(rule.text))}</div>"
