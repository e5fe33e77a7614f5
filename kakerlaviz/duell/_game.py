"""Duell's parts, as the rest of the package finds them."""

from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._game import Card, GameRecord, Menu, lazy
from kakerlaviz.duell import bots
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import (
    MAX_QUEEN_STEPS,
    MAX_REACH,
    MAX_ROWS,
    MIN_ROWS,
    Basic,
    Queen,
)
from kakerlaviz.duell._view import picture, text

_REACH = Menu(
    "reach",
    range(1, MAX_REACH + 1),
    N_("Steps to the final square"),
    lambda number: ngettext("{n} step", "{n} steps", number).format(n=number),
)
_TILES = (
    Menu(
        "rows",
        range(MIN_ROWS, MAX_ROWS + 1),
        N_("Rows"),
        lambda number: ngettext("{count} row", "{count} rows", number).format(count=number),
    ),
    Menu(
        "reds",
        range(1, MAX_ROWS),
        N_("Red tiles"),
        lambda number: ngettext("{count} red", "{count} reds", number).format(count=number),
    ),
)
_QUEEN_STEPS = Menu(
    "queen_steps",
    range(1, MAX_QUEEN_STEPS + 1),
    N_("The queen's steps"),
    lambda n: ngettext("a queen of {count} step", "a queen of {count} steps", n).format(count=n),
)


def _vote_label(notation: str) -> str:
    match notation.split():
        case ["hide", row]:
            return _("hide {row}").format(row=row)
        case ["hide", row, "crown", queen]:
            return _("hide {row} crown {queen}").format(row=row, queen=queen)
    return _("flip {row}").format(row=notation.split()[1])


GAME = GameRecord(
    engine,
    text,
    picture,
    rule_sets={"duell.Basic": Basic, "duell.Queen": Queen},
    titles={Basic: N_("Kakerlaken Duell"), Queen: N_("Duell with the queen")},
    bots_by_key={
        "Random": bots.Random(),
        "Stubborn": bots.Stubborn(),
        "Greedy": bots.Greedy(),
        "Dizzy": bots.Dizzy(),
        "Sleepy": bots.Sleepy(),
        "Watchful": bots.Watchful(),
        "Perfect": bots.Perfect(),
        "Mind reader": bots.MindReader(),
    },
    cards={
        Basic: Card(N_("Hide, guess and bluff."), _REACH, 9, _TILES),
        Queen: Card(
            N_("The same duel, and one cockroach is queen."), _REACH, 9, (*_TILES, _QUEEN_STEPS)
        ),
    },
    required=("reach",),
    lesson=lazy("kakerlaviz.duell._lessons:lesson"),
    sheet=lazy("kakerlaviz.duell._lessons:sheet"),
    hint=lazy("kakerlaviz.duell._analysis.coach:advise"),
    coach=bots.Perfect(),
    explorer="kakerlaviz._widgets.duell.explorer:ExploreDuell",
    review_notes="kakerlaviz._widgets.duell.review_notes:notes_on",
    runner=lazy("kakerlaviz.duell._simulation:runner"),
    tabulate=lazy("kakerlaviz.duell._simulation:tabulate"),
    phone_buttons=lambda view: [f"flip {row}" for row in view.rules.letters if view.laid],
    vote_label=_vote_label,
)
