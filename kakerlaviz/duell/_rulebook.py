"""The rules of Kakerlaken Duell in words, each with its source."""

from kakerlaviz._core.game import Rule

FOUR_ROWS = Rule(
    "Four rows",
    "printed",
    "Rows A to D run between the two players. A cockroach starts in the middle of each.",
)
REACH = Rule(
    "The final square",
    "reported",
    "Your final square is 4 steps from the middle. Here you may also choose 1 to 8.",
)
WIN = Rule("Winning", "printed", "The first player to get a cockroach to the final square wins.")
OWN_END = Rule(
    "Your own end",
    "reported",
    "Your final square is the one at your own end, in either role. "
    "So a deceiver can win while the other player guesses.",
)
FIRST_DECEIVER = Rule(
    "Who starts",
    "printed",
    "Whoever saw a cockroach most recently is the first deceiver. The other is the guesser.",
)
HIDE = Rule(
    "Hiding the red",
    "printed",
    "The deceiver secretly lays a tile face down in each row: three green, one red. "
    "Shuffling them about to confuse the guesser is allowed. The basic game has no crown.",
)
ONE_AT_A_TIME = Rule("One tile at a time", "printed", "The guesser turns tiles over one by one.")
ANY_ORDER = Rule("Any order", "reported", "The guesser chooses which tile to turn next.")
GREEN = Rule("Green", "printed", "That row's cockroach takes 1 step toward the guesser.")
NO_STOPPING = Rule(
    "No stopping", "reported", "The guesser may not stop early, and no step is optional."
)
RED = Rule("Red", "printed", "The turn ends. That row's cockroach stays where it is.")
STILL_FACE_DOWN = Rule(
    "Rows left face down",
    "printed",
    "After a red, the cockroach in each row still face down takes 1 step toward the deceiver.",
)
THREE_GREENS = Rule(
    "Three greens",
    "printed",
    "After three greens the turn ends. The red tile is not turned, and its cockroach stays.",
)
SWAP = Rule("Swapping roles", "printed", "After each turn the players swap roles.")
AT_ONCE = Rule(
    "A win counts at once",
    "assumed",
    "A win counts even in mid-turn. The steps after a red happen together, "
    "and a step past the final square stops on it. There are no draws.",
)

CROWN = Rule(
    "The crown",
    "printed",
    "Each turn, before the first flip, the deceiver crowns one cockroach as queen. "
    "Tiles first or crown first: either order.",
)
CROWN_IN_SIGHT = Rule(
    "Crowning in plain sight",
    "assumed",
    "Both players see the crown. Crowning is compulsory, "
    "and the same cockroach may be crowned again.",
)
QUEEN_GREEN = Rule("Queen on green", "printed", "She takes 2 steps toward the guesser.")
QUEEN_RED = Rule("Queen on red", "printed", "She takes 1 step toward the deceiver.")
AFTER_QUEEN_RED = Rule(
    "After the queen's red",
    "reported",
    "Each row still face down then moves 1 as usual, and no other row moves.",
)
QUEEN_FACE_DOWN = Rule(
    "Queen left face down",
    "printed",
    "If red turns up in another row while hers is face down, "
    "she takes 2 steps toward the deceiver.",
)
TWO_IN_ALL = Rule(
    "Two steps in all",
    "reported",
    "That is 2 steps, not 2 plus 1. A queen whose green is already turned is not pulled back.",
)
QUEEN_STAYS = Rule(
    "Queen on an unturned red",
    "assumed",
    "After three greens with the red under the queen, her tile is never turned, so she stays.",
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
