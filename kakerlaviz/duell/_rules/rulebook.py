"""The rules of Kakerlaken Duell in words, each with its source."""

from functools import lru_cache

from kakerlaviz._core.language import N_, _, current_language, ngettext
from kakerlaviz._core.protocol import Rule
from kakerlaviz.duell._rules.model import DuellRules, Queen

FOUR_ROWS = Rule(
    N_("Four rows"),
    "printed",
    N_("Rows A to D run between the two players. A cockroach starts in the middle of each."),
)
REACH = Rule(
    N_("The final square"),
    "reported",
    N_("Your final square is 4 steps from the middle. Here you may also choose 1 to 8."),
)
WIN = Rule(
    N_("Winning"), "printed", N_("The first player to get a cockroach to the final square wins.")
)
OWN_END = Rule(
    N_("Your own end"),
    "reported",
    N_(
        "Your final square is the one at your own end, in either role. So a deceiver can win "
        "while the other player guesses."
    ),
)
FIRST_DECEIVER = Rule(
    N_("Who starts"),
    "printed",
    N_("Whoever saw a cockroach most recently is the first deceiver. The other is the guesser."),
)
HIDE = Rule(
    N_("Hiding the red"),
    "printed",
    N_(
        "The deceiver secretly lays a tile face down in each row: three green, one red. Shuffling "
        "them about to confuse the guesser is allowed. The basic game has no crown."
    ),
)
ONE_AT_A_TIME = Rule(
    N_("One tile at a time"), "printed", N_("The guesser turns tiles over one by one.")
)
ANY_ORDER = Rule(N_("Any order"), "reported", N_("The guesser chooses which tile to turn next."))
GREEN = Rule(N_("Green"), "printed", N_("That row's cockroach takes 1 step toward the guesser."))
NO_STOPPING = Rule(
    N_("No stopping"), "assumed", N_("The guesser may not stop early, and no step is optional.")
)
RED = Rule(N_("Red"), "printed", N_("The turn ends. That row's cockroach stays where it is."))
STILL_FACE_DOWN = Rule(
    N_("Rows left face down"),
    "printed",
    N_("After a red, the cockroach in each row still face down takes 1 step toward the deceiver."),
)
THREE_GREENS = Rule(
    N_("Three greens"),
    "printed",
    N_("After three greens the turn ends. The red tile is not turned, and its cockroach stays."),
)
SWAP = Rule(N_("Swapping roles"), "printed", N_("After each turn the players swap roles."))
AT_ONCE = Rule(
    N_("A win counts at once"),
    "assumed",
    N_(
        "A win counts even in mid-turn. The steps after a red happen together, and a step past "
        "the final square stops on it. No rule ends a game in a draw."
    ),
)

CROWN = Rule(
    N_("The crown"),
    "printed",
    N_(
        "Each turn, before the first flip, the deceiver crowns one cockroach as queen. Tiles "
        "first or crown first: either order."
    ),
)
CROWN_IN_SIGHT = Rule(
    N_("Crowning in plain sight"),
    "assumed",
    N_(
        "Both players see the crown. Crowning is compulsory, and the same cockroach may be "
        "crowned again."
    ),
)
QUEEN_GREEN = Rule(N_("Queen on green"), "printed", N_("She takes 2 steps toward the guesser."))
QUEEN_RED = Rule(N_("Queen on red"), "printed", N_("She takes 1 step toward the deceiver."))
AFTER_QUEEN_RED = Rule(
    N_("After the queen's red"),
    "reported",
    N_("Each row still face down then moves 1 as usual, and no other row moves."),
)
QUEEN_FACE_DOWN = Rule(
    N_("Queen left face down"),
    "printed",
    N_(
        "If red turns up in another row while hers is face down, she takes 2 steps toward the "
        "deceiver."
    ),
)
TWO_IN_ALL = Rule(
    N_("Two steps in all"),
    "reported",
    N_("That is 2 steps, not 2 plus 1. A queen whose green is already turned is not pulled back."),
)
QUEEN_STAYS = Rule(
    N_("Queen on an unturned red"),
    "assumed",
    N_("After three greens with the red under the queen, her tile is never turned, so she stays."),
)

REDS_SHOWN = Rule(
    N_("Showing the reds"),
    "house",
    N_("Once a turn is over, both players learn where all the reds were."),
)
EVERY_GREEN = Rule(
    N_("Every green"),
    "house",
    N_(
        "When every green is up, the turn ends. No red tile is turned, and no cockroach moves "
        "for it."
    ),
)
NO_EXTRA_STEP = N_("No extra step")

BASIC = (
    WIN,
    FOUR_ROWS,
    REACH,
    FIRST_DECEIVER,
    HIDE,
    ONE_AT_A_TIME,
    ANY_ORDER,
    GREEN,
    NO_STOPPING,
    RED,
    STILL_FACE_DOWN,
    SWAP,
    THREE_GREENS,
    OWN_END,
    AT_ONCE,
)
QUEEN = (
    *BASIC,
    CROWN,
    CROWN_IN_SIGHT,
    QUEEN_GREEN,
    QUEEN_RED,
    AFTER_QUEEN_RED,
    QUEEN_FACE_DOWN,
    TWO_IN_ALL,
    QUEEN_STAYS,
)


def rulebook(rules: DuellRules) -> tuple[Rule, ...]:
    book = [*(QUEEN if isinstance(rules, Queen) else BASIC)]
    if rules.reds > 1:
        book.insert(book.index(OWN_END), REDS_SHOWN)
    return tuple(in_force(rule, rules) for rule in book)


def in_force(rule: Rule, rules: DuellRules) -> Rule:
    """`rule`, or in its place what these rules make of it, in the language in use."""
    changed = _changed(rules, current_language())
    return changed.get(rule, rule) if changed else rule


@lru_cache(maxsize=64)
def _changed(rules: DuellRules, _language: str) -> dict[Rule, Rule]:
    changed = _tiles(rules) | _queen(rules)
    if rules.reach != DuellRules.reach:
        text = ngettext(
            "Your final square is {reach} step from the middle. In the box it is {usual}.",
            "Your final square is {reach} steps from the middle. In the box it is {usual}.",
            rules.reach,
        ).format(reach=rules.reach, usual=DuellRules.reach)
        changed[REACH] = Rule(REACH.title, "yours", text)
    return changed


def _tiles(rules: DuellRules) -> dict[Rule, Rule]:
    rows, reds = rules.rows, rules.reds
    if (rows, reds) == (DuellRules.rows, DuellRules.reds):
        return {}
    hide = _(
        "The deceiver secretly lays a tile face down in each row: {tiles}. In the box there are "
        "three green and one red. The basic game has no crown."
    ).format(tiles=tiles(rules))
    stays = _("If every green is up and a red is under the queen, it is never turned: she stays.")
    changed = {
        HIDE: Rule(N_("Hiding the reds") if reds > 1 else HIDE.title, "house", hide),
        THREE_GREENS: EVERY_GREEN,
        QUEEN_STAYS: Rule(QUEEN_STAYS.title, QUEEN_STAYS.source, stays),
    }
    if rows != DuellRules.rows:
        text = _(
            "{rows} rows, lettered from A, run between the two players. A cockroach starts in the "
            "middle of each. In the box there are 4."
        )
        changed[FOUR_ROWS] = Rule(N_("The rows"), "house", text.format(rows=rows))
    if reds > 1:
        text = _("The first red that is turned ends the turn. That row's cockroach stays.")
        changed[RED] = Rule(RED.title, "house", text)
        text = _(
            "After a red, the cockroach in each row still face down takes 1 step toward the "
            "deceiver, whatever its tile."
        )
        changed[STILL_FACE_DOWN] = Rule(STILL_FACE_DOWN.title, "house", text)
    return changed


def _queen(rules: DuellRules) -> dict[Rule, Rule]:
    if not (count := rules.house_rules.get("queen_steps")):
        return {}
    texts = {
        QUEEN_GREEN: _("She takes {steps} toward the guesser. In the box it is 2."),
        QUEEN_FACE_DOWN: _(
            "If red turns up in another row while hers is face down, she takes {steps} toward the "
            "deceiver. In the box it is 2."
        ),
        TWO_IN_ALL: _(
            "That is {steps} in all, with none added for a row left face down. A queen whose green "
            "is already turned is not pulled back."
        ),
    }
    titles = {TWO_IN_ALL: NO_EXTRA_STEP}
    return {
        rule: Rule(titles.get(rule, rule.title), "house", text.format(steps=steps(count)))
        for rule, text in texts.items()
    }


def steps(count: int) -> str:
    return ngettext("{count} step", "{count} steps", count).format(count=count)


def tiles(rules: DuellRules) -> str:
    """Say how many tiles there are of each colour."""
    greens, reds = rules.green_tiles, rules.reds
    return _("{most} and {last}").format(
        most=ngettext("{count} green tile", "{count} green tiles", greens).format(count=greens),
        last=ngettext("{count} red tile", "{count} red tiles", reds).format(count=reds),
    )
