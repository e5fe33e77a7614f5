"""Well-known games by name, in the language in use."""

from __future__ import annotations

from kakerlaviz._core.checks import quoted
from kakerlaviz._core.language import _, languages, pgettext, using_language
from kakerlaviz.theory._game import Game


def classics() -> dict[str, tuple[Game, str]]:
    """Each game and its story, by a name that links and files keep for ever."""
    sides = _("Heads"), _("Tails")
    hands = _("Rock"), _("Paper"), _("Scissors")
    corners = pgettext("penalty", "Left"), pgettext("penalty", "Right")
    confessions = _("Stay silent"), _("Confess")
    prey = _("Stag"), _("Hare")
    nerves = _("Swerve"), _("Drive on")
    return {
        "matching pennies": (
            Game(
                [[1, -1], [-1, 1]],
                sides,
                sides,
                title=_("Matching pennies"),
                players=(_("Matcher"), _("Mismatcher")),
            ),
            _("Each shows one side of a coin. One wins if they match, the other if not."),
        ),
        "rock-paper-scissors": (
            Game(
                [[0, -1, 1], [1, 0, -1], [-1, 1, 0]], hands, hands, title=_("Rock-paper-scissors")
            ),
            _("Paper beats rock, scissors beat paper, and rock beats scissors."),
        ),
        "penalty kicks": (
            Game(
                [[(58, 42), (95, 5)], [(93, 7), (70, 30)]],
                corners,
                corners,
                title=_("Penalty kicks"),
                players=(_("Kicker"), _("Keeper")),
            ),
            _(
                "Goals and misses in 100 penalties. Right stands for the kicker's natural side. "
                "Rounded from I. Palacios-Huerta, Professionals Play Minimax (2003)."
            ),
        ),
        "prisoner's dilemma": (
            Game(
                [[(3, 3), (0, 5)], [(5, 0), (1, 1)]],
                confessions,
                confessions,
                title=_("Prisoner's dilemma"),
            ),
            _("Two suspects are questioned apart. Payoffs are years of prison spared."),
        ),
        "stag hunt": (
            Game([[(4, 4), (0, 3)], [(3, 0), (3, 3)]], prey, prey, title=_("Stag hunt")),
            _("It takes both hunters to catch the stag. Either can catch a hare alone."),
        ),
        "chicken": (
            Game([[(0, 0), (-1, 1)], [(1, -1), (-10, -10)]], nerves, nerves, title=_("Chicken")),
            _("Two cars race head-on. To swerve alone is to lose face, but a crash is worse."),
        ),
    }


def translated(game: Game) -> Game:
    """A classic in the language in use, whichever it was made in. Any other game as it is."""
    for language in languages():
        with using_language(language):
            name = next((key for key, (known, _story) in classics().items() if known == game), None)
        if name:
            return classics()[name][0]
    return game


def classic(name: str) -> Game:
    """Give a well-known game. Letter case, spaces and punctuation in its `name` do not matter.

    There are matching pennies, rock-paper-scissors, penalty kicks, prisoner's dilemma, stag hunt
    and chicken. The penalty kicks are rounded from
    Ignacio Palacios-Huerta, "Professionals Play Minimax", Review of Economic Studies 70 (2003).

    >>> theory.classic("stag hunt").rows
    ('Stag', 'Hare')
    """

    def letters(words: object) -> str:
        return "".join(filter(str.isalpha, str(words).casefold()))

    known = classics()
    for key, (game, _story) in known.items():
        if letters(name) in (letters(key), letters(game.title)):
            return game
    raise ValueError(f"name must be one of {', '.join(map(repr, known))}, not {quoted(name)}.")
