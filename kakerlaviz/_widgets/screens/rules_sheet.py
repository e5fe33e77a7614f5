"""A rule set on one page of HTML, to print and keep in the box."""

from __future__ import annotations

from html import escape
from pathlib import Path
from typing import Any

from kakerlaviz._core.language import _, current_language
from kakerlaviz._core.players import names_of, read_players
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play import catalog
from kakerlaviz._widgets.screens.rule_card import entry

_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def rules_sheet(rules: Any) -> str:
    game, title = catalog.game_of(rules), escape(catalog.title_of(rules))
    engine, names = game.engine, names_of(read_players(None, rules.players, ()))
    set_up, winning, state, moves = game.sheet(rules)

    def figure(shown: Any, caption: str = "") -> str:
        scene = game.picture.draw(shown, DisplayState(names))
        picture = to_svg(scene, game.words.position(shown, names))
        return f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>"

    start, example = figure(engine.start(rules)), []
    for move in moves:
        state, events = engine.apply(state, engine.parse(str(move)))
        example.append(figure(state, game.words.caption(events, names)))
        if state.winners:
            break

    book = engine.rulebook(rules)
    first, last = (
        "".join(entry(rule) for rule in book if rule in part) for part in (set_up, winning)
    )
    turn = "".join(entry(rule) for rule in book if rule not in (*set_up, *winning))
    parts = {
        _("Setting up"): f'<div class="set-up"><div>{first}</div>{start}</div>',
        _("How to play"): f'<div class="columns">{turn}</div>',
        _("An example"): f'<div class="example">{"".join(example[-3:])}</div>',
        _("How to win"): f'<div class="columns">{last}</div>',
    }
    body = "".join(f"<h2>{heading}</h2>{part}" for heading, part in parts.items())
    assumed = _("Where a rule is marked as assumed, the leaflet in your box has the last word.")
    return (
        f'<!doctype html><html lang="{current_language()}"><meta charset="utf-8">'
        f"<title>{title}</title><style>{_STYLE}</style>"
        f"<h1>{title}</h1>{body}<footer>{assumed}</footer></html>"
    )
