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
from kakerlaviz._play import catalog
from kakerlaviz._play.match_log import MatchLog
from kakerlaviz._widgets.app.saved_games import GameFile, other_games, usual_key
from kakerlaviz._widgets.app.saved_state import Memory


def front_page(memory: Memory, news: str) -> str:
    first, second, *others = (_card(name, memory) for name in catalog.rule_sets())
    motto = escape(_("Two cockroach games. Learn them by playing."))
    head = f"<header><h1>kakerlaviz</h1><p>{motto}</p>{_language_menu()}</header>"
    alert = f'<p class="kv-app-alert" role="alert">{escape(news)}</p>' if news else ""
    cards = "".join([first, second, _more(memory), *others])
    return f'<main class="kv-front">{head}{alert}<div class="kv-cards">{cards}</div></main>'


def game_place(name: str, key: str = "") -> str:
    return f"play={name}&game={key}" if key else f"play={name}"


def bar(rules: Any, activity: str, game: str | None) -> str:
    """`game` is where Play leads, if not to the usual game of these rules."""
    return _bar(catalog.title_of(rules), *_activity_links(rules, current=activity, game=game))


def class_bar() -> str:
    return _bar(_("Host a class"))


def editor_bar(*, has_error: bool) -> str:
    if has_error:
        return _bar(_("Until the error is mended, Kakerlaloop keeps the board that it had."))
    return _bar(_("Kakerlaloop is played on the board that you see here."))


def _bar(heading: str, *links: str) -> str:
    home = _link("", "← " + _("Home"))
    return f'<nav class="kv-bar">{home}<h1>{escape(heading)}</h1>{"".join(links)}</nav>'


def leave_class_bar() -> str:
    """Stay lies where Home was, so that a double click leaves nothing."""
    warning = _("Leaving disconnects the phones. The class is saved, and you can come back to it.")
    stay, leave = _action("stay", _("Stay here")), _action("leave", _("Leave the class"))
    return f'<nav class="kv-bar kv-asking">{stay}<p role="alert">{escape(warning)}</p>{leave}</nav>'


def _card(name: str, memory: Memory) -> str:
    rules = memory.rules(name)
    title, game = escape(catalog.title_of(rules)), GameFile(memory, name, usual_key(rules)).game()
    links = _activity_links(rules, under_way=bool(game and game.moves and not game.winners))
    picture = f'<img alt="" src="{_picture(rules, current_language())}">'
    place = f"learn={name}" if catalog.game_of(rules).lesson else game_place(name)
    return (
        f'<section aria-label="{title}"><div class="kv-card-head"><h2>{title}</h2>'
        f"{_parameter_menu(name, rules)}</div>"
        f'<a class="kv-picture" href="?{place}" tabindex="-1" aria-hidden="true">{picture}</a>'
        f"<p>{escape(_(catalog.card_of(rules).blurb))}</p>{_other_games(name, memory)}"
        f'<div class="kv-doors">{"".join(links)}</div></section>'
    )


def _other_games(name: str, memory: Memory) -> str:
    links = []
    for key, match in other_games(memory, name).items():
        moves = len(match.moves)
        label = ngettext("{players}, {moves} move", "{players}, {moves} moves", moves)
        players = listing(clipped(player, 14) for player in match.players)
        links.append(_link(game_place(name, key), label.format(players=players, moves=moves)))
    title = escape(_("Other games ({number})").format(number=len(links)))
    return f"<details><summary>{title}</summary><div>{''.join(links)}</div></details>" * bool(links)


def _activity_links(
    rules: Any, *, current: str = "", under_way: bool = False, game: str | None = None
) -> list[str]:
    parts = catalog.game_of(rules)
    labels = {
        "learn": parts.lesson and pgettext("app", "Learn"),
        "play": pgettext("app", "Play on") if under_way else pgettext("app", "Play"),
        "explore": parts.explorer and pgettext("app", "Explore"),
    }
    name, title = catalog.name_of(rules), catalog.title_of(rules)
    return [
        _link(
            game if game and activity == "play" else f"{activity}={name}",
            label,
            f'class="kv-to-{activity}" aria-label="{escape(f"{label}: {title}")}"'
            + ' aria-current="page"' * (activity == current),
        )
        for activity, label in labels.items()
        if label
    ]


def _parameter_menu(name: str, rules: Any) -> str:
    if not (menu := catalog.card_of(rules).menu):
        return ""
    options = {str(number): menu.caption(number) for number in menu.values}
    chosen = str(getattr(rules, menu.parameter))
    return _menu(f"{menu.parameter} {name}", _(menu.label), options, chosen)


def _more(memory: Memory) -> str:
    box = _("Does your Kakerlaloop box differ from our board? Describe it.")
    if memory.number("board has error"):
        box = _("Your changes to the board have an error, so they are not in use yet.")
    elif memory.board != loop.Board():
        box = _("Kakerlaloop is played on the board that you described.")
    room = _("Teaching? The whole room can play, from phones or by a show of hands.")
    host, edit = _link("host", _("Host a class")), _link("board", _("Edit the board"))
    inside = f"<p>{escape(room)}</p>{host}<hr><p>{escape(box)}</p>{edit}"
    return f'<section class="kv-more">{inside}</section>'


def _language_menu() -> str:
    names = {code: own_name(code) for code in languages()}
    return _menu("language", _("Language"), names, current_language())


def _menu(action: str, label: str, options: dict[str, str], chosen: str) -> str:
    items = "".join(
        f'<option value="{value}"{" selected" * (value == chosen)}>{escape(words)}</option>'
        for value, words in options.items()
    )
    return f'<select data-do="{action}" aria-label="{escape(label)}">{items}</select>'


def _link(place: str, label: str, attributes: str = "") -> str:
    return f'<a href="?{escape(place)}" {attributes}>{escape(label)}</a>'


def _action(action: str, label: str) -> str:
    return f'<button type="button" data-do="{action}">{escape(label)}</button>'


@lru_cache(maxsize=32)
def _picture(rules: Any, language: str) -> str:
    """`language` is the one being spoken. It is here for the cache."""
    match, rng = MatchLog(rules), Random(catalog.name_of(rules))
    for _move in range(catalog.card_of(rules).moves):
        if not match.winners:
            match.play(rng.choice(match.legal()))
    svg = to_svg(match.scene(None))
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
