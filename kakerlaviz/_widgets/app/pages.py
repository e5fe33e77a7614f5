"""The HTML of the front page, and of the bar above every other screen.

A link's address is a place, such as `?play=duell.Basic`. A control with `data-do` sends that word.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from html import escape
from random import Random
from typing import Any

from kakerlaviz._core.formatting import clipped, listing
from kakerlaviz._core.language import _, current_language, languages, ngettext, own_name, pgettext
from kakerlaviz._draw.piles import piles
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._game import Menu
from kakerlaviz._play import catalog
from kakerlaviz._play.match import Match
from kakerlaviz._widgets.app import places
from kakerlaviz._widgets.app.saved_games import GameFile, other_games, usual_key
from kakerlaviz._widgets.app.saved_state import Memory
from kakerlaviz.duell._tours import TITLES
from kakerlaviz.duell._tours.pictures import mind_reader

_NOTEBOOKS = "lite/notebooks/index.html?path=00_start.ipynb"
_LONGEST_MENU = 8  # an address may still ask for more


def front_page(memory: Memory, *, on_site: bool) -> str:
    motto = escape(_("Two cockroach games. Learn them by playing."))
    names = {code: own_name(code) for code in languages()}
    language = _select("language", _("Language"), names, current_language())
    games = "".join(_game_card(memory.rules(name), memory) for name in catalog.rule_sets())
    blurbs = {
        "odds": _("Bet on the tiles, and find out how chance works."),
        "bluffing": _("Bluff against a mind reader, and discover game theory."),
    }
    tours = "".join(
        _card(name, _link(f"learn={name}", _(title)), blurbs[name])
        for name, title in TITLES.items()
    )
    teaching = _link(places.HOST, _("Host a class")) + _link(places.TABLE, _("Tables of payoffs"))
    foot = _unfolding(_("For teachers"), teaching)
    if on_site:
        pages = {_NOTEBOOKS: _("Open the notebooks"), "licences.html": _("Licences")}
        foot += "".join(f'<a href="{page}">{escape(pages[page])}</a>' for page in pages)
    return (
        f'<main class="kv-front"><header><h1>kakerlaviz</h1><p>{motto}</p>{_start(memory)}'
        f'{language}</header>{alerts(memory)}<div class="kv-cards">{games}</div>'
        f'<div class="kv-tours">{tours}</div><footer>{foot}</footer></main>'
    )


def _start(memory: Memory) -> str:
    place, label = memory.last_place, _("Go on")
    activity, name = places.subject(places.read(place))
    if name not in places.lessons():
        activity, name, label = "learn", places.FIRST_GAME, _("Start")
        place = places.of(activity, memory.rules(name), memory)
    title = _(TITLES[name]) if name in TITLES else catalog.title_of(memory.rules(name), plain=True)
    where = escape(f"{_activities()[activity]}: {title}")
    return f'<a class="kv-start" href="?{escape(place)}"><b>{escape(label)}</b> {where}</a>'


def _activities() -> dict[str, str]:
    return {
        "learn": pgettext("app", "Learn"),
        "play": pgettext("app", "Play"),
        "explore": pgettext("app", "Explore"),
    }


def _game_card(rules: Any, memory: Memory) -> str:
    """It leads to the lesson, until the game has been played."""
    game = GameFile(memory, catalog.name_of(rules), usual_key(rules)).game()
    activity = "play" if game else "learn"
    label, title = _activities()[activity], catalog.title_of(rules, plain=True)
    notes = [catalog.house_note(rules)]
    if game and game.moves and not game.winners:
        notes.append(label := pgettext("app", "Play on"))
    spoken = f'aria-label="{escape(f"{label}: {title}")}"'
    door = _link(places.of(activity, rules, memory), title, spoken)
    return _card(rules, door, _(catalog.card_of(rules).blurb), *filter(None, notes))


def _card(pictured: Any, door: str, blurb: str, *notes: str) -> str:
    marks = "".join(f"<mark>{escape(note)}</mark> " for note in notes)
    return (
        f'<section><img alt="" src="{_picture(pictured, current_language())}">'
        f"<div><h2>{door}</h2><p>{escape(blurb)}</p>{marks}</div></section>"
    )


@lru_cache(maxsize=32)
def _picture(pictured: Any, language: str) -> str:
    """It shows a rule set, or the tour of this name. `language` is here for the cache."""
    if pictured == "odds":
        scene = piles((4, 7, 3, 6))
    elif pictured == "bluffing":
        scene = mind_reader((False, False, True, *[None] * 17), "", "B", "B", "", 1)
    else:
        match, rng = Match(pictured), Random(catalog.name_of(pictured))
        for _move in range(catalog.card_of(pictured).moves):
            if not match.winners:
                match.play(rng.choice(match.legal()))
        scene = match.scene(None)
    return f"data:image/svg+xml;base64,{b64encode(to_svg(scene).encode()).decode()}"


def alerts(memory: Memory) -> str:
    promise = _("The app goes on without this file, and will not overwrite it.")
    lines = [
        escape(f"{problem} {promise} ") + _action("set aside", _("Set it aside"), name)
        for name, problem in memory.damaged.items()
    ]
    lines += map(escape, memory.news)
    return "".join(f'<p class="kv-app-alert" role="alert">{line}</p>' for line in lines)


def bar(heading: str, tools: str = "", game: str = "") -> str:
    """Its arrow leads home, or else back to the place `game`."""
    label = escape(_("Back to the game") if game else _("Home"))
    back = f'<a class="kv-out" href="?{escape(game)}">← <span>{label}</span></a>'
    return f'<nav class="kv-bar">{back}<h1>{escape(heading)}</h1>{tools}</nav>'


def leave_class_bar() -> str:
    """Stay lies where Home was, so that a double click leaves nothing."""
    warning = _("Leaving disconnects the phones. The class is saved, and you can come back to it.")
    stay, leave = _action("stay", _("Stay here")), _action("leave", _("Leave the class"))
    return f'<nav class="kv-bar kv-asking">{stay}<p role="alert">{escape(warning)}</p>{leave}</nav>'


def doors(rules: Any, ways: Mapping[str, str], current: str) -> str:
    """Learn, Play and Explore, which lead to their places in `ways`."""
    links = []
    for activity, label in _activities().items():
        spoken = escape(f"{label}: {catalog.title_of(rules)}")
        here = ' aria-current="page"' if activity == current else ""
        links.append(_link(ways[activity], label, f'aria-label="{spoken}"{here}'))
    return f'<div class="kv-doors">{"".join(links)}</div>'


def in_menu(*parts: str) -> str:
    return _unfolding(_("Menu"), "".join(parts))


def copy_button(link: str | None) -> str:
    """`link` is a `Visit.link`. frame.js shows one of two sentences, the second with a field."""
    if link == "":
        return ""
    done, by_hand, label = _("The link is copied."), _("Copy this link:"), _("Link")
    field = f'<input readonly aria-label="{escape(label)}">'
    if link is None:
        done = by_hand = _("This is too long for a link. A game can be saved under File.")
        field = ""
    return _action("copy", _("Copy link")) + (
        f'<div class="kv-copied" hidden data-done="{escape(done)}" '
        f'data-by-hand="{escape(by_hand)}"><span role="status"></span>{field}</div>'
    )


def settings(rules: Any, activity: str, memory: Memory) -> str:
    """A game's size, house rules and board."""
    card, title = catalog.card_of(rules), catalog.title_of(rules, plain=True)
    parts = [f"<h2>{escape(title)}</h2>", _parameter_menu(card.menu, rules)]
    if card.house_rules:
        parts.append(f"<h3>{escape(_('House rules'))}</h3>")
        parts += (_parameter_menu(menu, rules) for menu in card.house_rules)
    if catalog.house_note(rules):
        parts.append(_action("printed", _("No house rules")))
    if places.on_another_board(rules, memory):
        own = replace(rules, board=memory.board)
        origin = _("This board came with a link or a saved game.")
        parts.append(f"<p>{escape(origin)}</p>")
        parts.append(_link(places.of(activity, own, memory), _("Use my own board")))
    elif hasattr(rules, "board"):
        box = _("Does your Kakerlaloop box differ from our board? Describe it.")
        if memory.number("board has error"):
            box = _("Your changes to the board have an error, so they are not in use yet.")
        parts += f"<p>{escape(box)}</p>", _link(places.BOARD, _("Edit the board"))
    parts.append(_action("sheet", _("Rules to print")))
    return "".join(parts)


def other_games_than(key: str, rules: Any, memory: Memory) -> str:
    links = []
    for other, match in other_games(memory, catalog.name_of(rules)).items():
        if other != key:
            moves = len(match.moves)
            label = ngettext("{players}, {moves} move", "{players}, {moves} moves", moves)
            players = listing(clipped(player, 14) for player in match.players)
            place = places.of("play", match.rules, memory, other)
            links.append(_link(place, label.format(players=players, moves=moves)))
    title = escape(_("Other games ({number})").format(number=len(links)))
    return f"<h3>{title}</h3>{''.join(links)}" if links else ""


def _parameter_menu(menu: Menu, rules: Any) -> str:
    chosen, label = getattr(rules, menu.parameter), _(menu.label)
    values = {*catalog.values_of(menu._replace(values=menu.values[:_LONGEST_MENU]), rules), chosen}
    captions = {str(number): menu.caption(number) for number in sorted(values)}
    return f"<label>{escape(label)} {_select(menu.parameter, label, captions, str(chosen))}</label>"


def _unfolding(label: str, inside: str) -> str:
    return f"<details><summary><span>{escape(label)}</span></summary><div>{inside}</div></details>"


def _select(action: str, label: str, captions: dict[str, str], chosen: str) -> str:
    items = "".join(
        f'<option value="{value}"{" selected" if value == chosen else ""}>{escape(words)}</option>'
        for value, words in captions.items()
    )
    return f'<select data-do="{action}" aria-label="{escape(label)}">{items}</select>'


def _link(place: str, label: str, attributes: str = "") -> str:
    return f'<a href="?{escape(place)}" {attributes}>{escape(label)}</a>'


def _action(action: str, label: str, value: str = "") -> str:
    return (
        f'<button type="button" data-do="{action}" value="{escape(value)}">{escape(label)}</button>'
    )
