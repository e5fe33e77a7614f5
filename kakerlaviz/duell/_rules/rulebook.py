"""The rules of Kakerlaken Duell in words, each with its source."""

from kakerlaviz._core.language import N_, _, ngettext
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
    N_("No stopping"), "reported", N_("The guesser may not stop early, and no step is optional.")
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
        "the final square stops on it. There are no draws."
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
    book = QUEEN if isinstance(rules, Queen) else BASIC
    changed = {REACH: reach(rules), GREEN: green(rules)}
    return tuple(changed.get(rule, rule) for rule in book)


def green(rules: DuellRules) -> Rule:
    """`GREEN`, or in its place a variant's own, in the language in use."""
    if rules._green_steps == DuellRules._green_steps:
        return GREEN
    text = _("That row's cockroach takes {steps} steps toward the guesser. In the box it is 1.")
    return Rule(GREEN.title, "yours", text.format(steps=rules._green_steps))


def reach(rules: DuellRules) -> Rule:
    """`REACH`, or in its place the one that was chosen, in the language in use."""
    if rules.reach == DuellRules.reach:
        return REACH
    text = ngettext(
        "Your final square is {reach} step from the middle. In the box it is {usual}.",
        "Your final square is {reach} steps from the middle. In the box it is {usual}.",
        rules.reach,
    )
    return Rule(REACH.title, "yours", text.format(reach=rules.reach, usual=DuellRules.reach))
