"""Every rule with the mark of its source, and a light on those that just applied."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from html import escape

from kakerlaviz._core.language import N_, _
from kakerlaviz._core.protocol import SOURCES, Event, Rule
from kakerlaviz._widgets.kit.controls import text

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


def rule_card(rulebook: Sequence[Rule], lit: Collection[Rule]) -> str:
    legend = " ".join(
        f"{_(_MARKS[source]).capitalize()}: {_(meaning)}."
        for source, meaning in SOURCES.items()
        if any(rule.source == source for rule in rulebook)
    )
    return "".join(_entry(rule, rule in lit) for rule in rulebook) + text(legend, "faint")


def _entry(rule: Rule, lit: bool) -> str:
    opening = '<div class="kv-rule kv-lit" aria-current="true">' if lit else '<div class="kv-rule">'
    source = f'<span class="kv-mark kv-{rule.source}" title="{escape(_(SOURCES[rule.source]))}">'
    return (
        f"{opening}{source}{_(_MARKS[rule.source])}</span>"
        f"<b>{escape(_(rule.title))}</b><br>{escape(_(rule.text))}</div>"
    )
