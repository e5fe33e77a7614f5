"""The HTML of the front page, and of the bar above every other screen.

A link's address is a place, such as `?play=duell.Basic`. A control with `data-do` sends that word.
"""

from __future__ import annotations

from base64 import b64encode
from functools import lru_cache
from html import escape
from random import Random
from typing import Any

from kakerlaviz import loop
from kakerlaviz._core.formatting import clipped, listing
from kakerlaviz._core.language import _, current_language, languages, ngettext, own_name, pgettext
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._game import Menu
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.app import places
from kakerlaviz._widgets.app.saved_games import GameFile, other_games, usual_key
from kakerlaviz._widgets.app.saved_state import Memory

_NOTEBOOKS = "lite/notebooks/index.html?path=00_start.ipynb"


def front_page(memory: Memory, *, on_site: bool) -> str:
    first, second, *others = (_card(name, memory) for name in catalog.rule_sets())
    motto = escape(_("Two cockroach games. Learn them by playing."))
    names = {code: own_name(code) for code in languages()}
    tools = _menu("language", _("Language"), names, current_language())
    if on_site:
        licences = f'<a class="kv-small" href="licences.html">{escape(_("Licences"))}</a>'
        tools = f'{licences}<a href="{_NOTEBOOKS}">{escape(_("Open the notebooks"))}</a>{tools}'
    head = f"<header><h1>kakerlaviz</h1><p>{motto}</p>{tools}</header>{alerts(memory)}"
    room = _("Teaching? The whole room can play, from phones or by a show of hands.")
    host = _aside(room, places.HOST, _("Host a class"))
    cards = "".join([first, second, _table_card(), host, *others, _board_card(memory)])
    return f'<main class="kv-front">{head}<div class="kv-cards">{cards}</div></main>'


def alerts(memory: Memory) -> str:
    promise = _("The app goes on without this file, and will not overwrite it.")
    lines = [
        escape(f"{problem} {promise} ") + _action("set aside", _("Set it aside"), name)
        for name, problem in memory.damaged.items()
    ]
    lines += map(escape, memory.news)
    return "".join(f'<p class="kv-app-alert" role="alert">{line}</p>' for line in lines)


def bar(heading: str, doors: str = "", *, copies: str | None = "") -> str:
    """`copies` is a `Visit.link`."""
    home = _link("", "← " + _("Home"))
    button = _copy_button(too_long=copies is None) if copies != "" else ""
    return f'<nav class="kv-bar">{home}<h1>{escape(heading)}</h1>{button}{doors}</nav>'


def _copy_button(*, too_long: bool) -> str:
    """frame.js shows one of the two sentences, the second with the link in a field."""
    done, by_hand = _("The link is copied."), _("Copy this link:")
    button = _action("copy", _("Copy link"))
    field = f'<input readonly aria-label="{escape(_("Link"))}">'
    if too_long:
        done = by_hand = _("This is too long for a link. A game can be saved under File.")
        field = ""
    return (
        f'{button}<div class="kv-copied" hidden data-done="{escape(done)}" '
        f'data-by-hand="{escape(by_hand)}"><span role="status"></span>{field}</div>'
    )


def leave_class_bar() -> str:
    """Stay lies where Home was, so that a double click leaves nothing."""
    warning = _("Leaving disconnects the phones. The class is saved, and you can come back to it.")
    stay, leave = _action("stay", _("Stay here")), _action("leave", _("Leave the class"))
    return f'<nav class="kv-bar kv-asking">{stay}<p role="alert">{escape(warning)}</p>{leave}</nav>'


def _card(name: str, memory: Memory) -> str:
    rules = memory.rules(name)
    game, card = GameFile(memory, name, usual_key(rules)).game(), catalog.card_of(rules)
    under_way = bool(game and game.moves and not game.winners)
    menus = (_parameter_menu(card.menu, rules) if card.menu else "") + _house_rules(rules)
    return _section(
        catalog.title_of(rules, plain=True),
        places.of("learn", rules, memory),
        f'<img alt="" src="{_picture(rules, current_language())}">',
        _(card.blurb),
        f'<div class="kv-choices">{menus}</div>{_other_games(name, memory)}'
        + doors(rules, memory, under_way=under_way),
    )


def _section(title: str, place: str, picture: str, blurb: str, foot: str) -> str:
    return (
        f'<section aria-label="{escape(title)}"><h2>{escape(title)}</h2>'
        f'<a class="kv-picture" href="?{escape(place)}" tabindex="-1" aria-hidden="true">'
        f"{picture}</a><p>{escape(blurb)}</p>{foot}</section>"
    )


def _table_card() -> str:
    title, label = _("Any small game"), pgettext("app", "Explore")
    cell = "<span><b>{}</b><i>{}</i></span>"
    cells = "".join(cell.format(*pair) for pair in ((3, 3), (0, 5), (5, 0), (1, 1)))
    door = _link(places.TABLE, label, f'aria-label="{escape(f"{label}: {title}")}"')
    blurb = _("Type a table of payoffs, or pick a classic such as the stag hunt.")
    picture = f'<div class="kv-payoff-sketch">{cells}</div>'
    return _section(title, places.TABLE, picture, blurb, f'<div class="kv-doors">{door}</div>')


def _other_games(name: str, memory: Memory) -> str:
    links = []
    for key, match in other_games(memory, name).items():
        moves = len(match.moves)
        label = ngettext("{players}, {moves} move", "{players}, {moves} moves", moves)
        players = listing(clipped(player, 14) for player in match.players)
        place = places.of("play", match.rules, memory, key)
        links.append(_link(place, label.format(players=players, moves=moves)))
    if not links:
        return ""
    title = escape(_("Other games ({number})").format(number=len(links)))
    return f"<details><summary>{title}</summary><div>{''.join(links)}</div></details>"


def doors(
    rules: Any,
    memory: Memory,
    current: str = "",
    game: str | None = None,
    *,
    under_way: bool = False,
) -> str:
    """Learn, Play and Explore. `game` is where Play leads, if not to these rules' usual game."""
    labels = {
        "learn": pgettext("app", "Learn"),
        "play": pgettext("app", "Play on") if under_way else pgettext("app", "Play"),
        "explore": pgettext("app", "Explore"),
    }
    links = []
    for activity, label in labels.items():
        place = game if game and activity == "play" else places.of(activity, rules, memory)
        spoken = escape(f"{label}: {catalog.title_of(rules)}")
        here = ' aria-current="page"' if activity == current else ""
        links.append(_link(place, label, f'class="kv-to-{activity}" aria-label="{spoken}"{here}'))
    return f'<div class="kv-doors">{"".join(links)}</div>'


def _parameter_menu(menu: Menu, rules: Any) -> str:
    options = {str(number): menu.caption(number) for number in catalog.values_of(menu, rules)}
    action, chosen = f"{menu.parameter} {catalog.name_of(rules)}", getattr(rules, menu.parameter)
    return _menu(action, _(menu.label), options, str(chosen))


def _house_rules(rules: Any) -> str:
    if not (menus := catalog.card_of(rules).house_rules):
        return ""
    name, note = catalog.name_of(rules), catalog.house_note(rules)
    inside = "".join(_parameter_menu(menu, rules) for menu in menus)
    summary = f"<summary>{escape(_('House rules'))}</summary>"
    if note:
        summary = f'<summary class="kv-in-force">{escape(note)}</summary>'
        inside += _action(f"printed {name}", _("No house rules"))
    return f'<details id="house {name}">{summary}<div>{inside}</div></details>'


def _board_card(memory: Memory) -> str:
    box = _("Does your Kakerlaloop box differ from our board? Describe it.")
    if memory.number("board has error"):
        box = _("Your changes to the board have an error, so they are not in use yet.")
    elif memory.board != loop.Board():
        box = _("Kakerlaloop is played on the board that you described.")
    return _aside(box, places.BOARD, _("Edit the board"))


def _aside(words: str, place: str, label: str) -> str:
    return f'<section class="kv-more"><p>{escape(words)}</p>{_link(place, label)}</section>'


def _menu(action: str, label: str, options: dict[str, str], chosen: str) -> str:
    items = "".join(
        f'<option value="{value}"{" selected" if value == chosen else ""}>{escape(words)}</option>'
        for value, words in options.items()
    )
    return f'<select data-do="{action}" aria-label="{escape(label)}">{items}</select>'


def _link(place: str, label: str, attributes: str = "") -> str:
    return f'<a href="?{escape(place)}" {attributes}>{escape(label)}</a>'


def _action(action: str, label: str, value: str = "") -> str:
    return (
        f'<button type="button" data-do="{action}" value="{escape(value)}">{escape(label)}</button>'
    )


@lru_cache(maxsize=32)
def _picture(rules: Any, language: str) -> str:
    """`language` is the one being spoken. It is here for the cache."""
    match, rng = Match(rules), Random(catalog.name_of(rules))
    for _move in range(catalog.card_of(rules).moves):
        if not match.winners:
            match.play(rng.choice(match.legal()))
    svg = to_svg(match.scene(None))
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
