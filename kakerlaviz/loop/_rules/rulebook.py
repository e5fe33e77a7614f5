"""The rules of Kakerlaloop in words, each with its source."""

from dataclasses import replace

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._core.protocol import Rule
from kakerlaviz.loop._rules.board import OUR_BOARD, ROACH, Board, Path, blue_spaces
from kakerlaviz.loop._rules.model import Action, Intro, Rules, is_short
from kakerlaviz.loop._rules.track import PINK, YELLOW

YARD = Rule(
    N_("The size of the yard"),
    "assumed",
    N_(
        "Ours has 7 spaces on each side of the loop on both paths, and spaces 4 and 12 are blue. "
        "The board editor can describe your own."
    ),
)
DICE = Rule(
    N_("The faces of the dice"),
    "assumed",
    N_(
        "Our points die shows 1, 1, 2, 2, 3, 4. Our cockroach die shows three cockroaches, 1, 2, "
        "3. The board editor can describe your own."
    ),
)
PATHS = Rule(
    N_("Two paths"),
    "printed",
    N_("A beetle leaves the start on pink or on yellow. Its player chooses."),
)
FORK = Rule(
    N_("The loop"),
    "printed",
    N_("The paths meet at the loop. A beetle that passes it or leaves it may take either path."),
)
FORWARD = Rule(
    N_("Always forward"),
    "assumed",
    N_("The loop is one space and one step. Beetles never go backward."),
)
WHOLE_ROLL = Rule(
    N_("One beetle, the whole roll"),
    "printed",
    N_("One beetle moves the whole roll. Occupied spaces count as steps."),
)
ONE_FURTHER = Rule(
    N_("One further"),
    "printed",
    N_("A beetle that would land on an occupied space goes one further."),
)
KEEP_GOING = Rule(
    N_("On to a free space"),
    "assumed",
    N_(
        "It keeps going until a space is free, even through the loop or into the goal. Your own "
        "beetles count too. The start and the goal hold any number."
    ),
)
USE_THE_ROLL = Rule(
    N_("Every roll is used"), "assumed", N_("You may not pass. The goal needs no exact roll.")
)
COIN = Rule(
    N_("The coin"),
    "printed",
    N_(
        "When the cockroach comes, the coin picks pink or yellow. Beetles on that colour are "
        "caught, and a beetle on the loop always is."
    ),
)
SAFE = Rule(N_("Safe spaces"), "printed", N_("The blue spaces and the goal are safe."))
FAIR_COIN = Rule(
    N_("The coin has no favourites"),
    "assumed",
    N_(
        "The start is safe too. The coin is fair, and catches the tosser's own beetles like any "
        "other."
    ),
)

INTRO_WIN = Rule(
    N_("Winning"), "printed", N_("The first player with all three beetles in the goal wins.")
)
INTRO_TURN = Rule(
    N_("A turn"),
    "printed",
    N_("Each player has three beetles. In turn, roll both dice and move one beetle by the total."),
)
TWO_DICE = Rule(
    N_("The two dice"),
    "assumed",
    N_("They are the points die and the cockroach die. The cockroach symbol adds 0."),
)
TILES = Rule(
    N_("Four tiles"),
    "printed",
    N_(
        "Each cockroach symbol turns a tile face up. On the fourth, the active player tosses the "
        "coin, caught beetles go back to the start, and the tiles are turned face down."
    ),
)
TURN_ORDER = Rule(
    N_("The order of a turn"),
    "assumed",
    N_("Roll, move, check for a win, turn the tile, toss the coin. The first player named begins."),
)

_SHORT_RACE = N_("A short race")
SHORT_RACES = {
    1: Rule(_SHORT_RACE, "house", N_("Each player has one beetle, in place of three.")),
    2: Rule(_SHORT_RACE, "house", N_("Each player has two beetles, in place of three.")),
}
_IN_A_SHORT_RACE = {
    INTRO_WIN: replace(
        INTRO_WIN, text=N_("The first player with all their beetles in the goal wins.")
    ),
    INTRO_TURN: replace(
        INTRO_TURN, text=N_("In turn, roll both dice and move one beetle by the total.")
    ),
}

ACTION_COCKROACH = Rule(
    N_("One player is the cockroach"),
    "printed",
    N_("They take the cockroach die, five chips and the coin. Their own beetles sit out."),
)
ACTION_BEETLES = Rule(
    N_("The beetle players"),
    "printed",
    N_(
        "The others have three beetles each, and take turns with the points die as fast as they "
        "can."
    ),
)
HUNT = Rule(
    N_("The hunt"),
    "printed",
    N_("Meanwhile the cockroach rolls as fast as they can. Each symbol turns a chip."),
)
ACTION_STOP = Rule(
    N_("Stop!"),
    "printed",
    N_(
        "On the fifth chip the beetles freeze and the coin is tossed. Caught beetles go back to "
        "the start, the chips are turned back, and play goes on."
    ),
)
VOID = Rule(
    N_("Too late to move"),
    "assumed",
    N_("A roll not yet moved at 'Stop!' is void. After the coin the same player rolls again."),
)
CATCH_SCORES = Rule(
    N_("The cockroach's points"), "printed", N_("The cockroach scores 1 for each beetle sent back.")
)
ACTION_ROUND = Rule(
    N_("The end of a round"),
    "printed",
    N_(
        "The round ends the moment one player has all three beetles home. Each beetle player "
        "scores for their beetles in the goal."
    ),
)
ONE_EACH = Rule(
    N_("One point a beetle"),
    "assumed",
    N_("There is no bonus for finishing. Board and chips are reset for each round."),
)
ROTATE = Rule(
    N_("Everyone gets a go"),
    "printed",
    N_(
        "The player to the cockroach's left is the next cockroach. When everyone has been it, the "
        "most points win."
    ),
)
ACTION_FIRST = Rule(
    N_("Who starts, and ties"),
    "assumed",
    N_(
        "The first player named is the first cockroach, and the player to the cockroach's left "
        "rolls first. Tied players share the win."
    ),
)

SIDES = Rule(
    N_("Two sides at once"),
    "printed",
    N_(
        "One player has seven beetles of any colours and the points die. The other has the "
        "cockroach die, four chips and the coin. Both play at once from a start signal."
    ),
)
CLAIMED = Rule(
    N_("Claimed"), "printed", N_("Caught beetles are claimed by the cockroach and leave the board.")
)
DUEL_STOP = Rule(
    N_("Stop!"), "assumed", N_("The fourth chip means 'Stop!' and the coin, as in Action.")
)
DUEL_ROUND = Rule(
    N_("Four wins the round"),
    "printed",
    N_(
        "Four beetles home win the round for the beetles. Four claimed win it for the cockroach. "
        "The winner scores 1."
    ),
)
SWAP = Rule(
    N_("Swapping roles"),
    "printed",
    N_("The players swap roles, for a number of rounds agreed beforehand. The higher total wins."),
)
DUEL_FIRST = Rule(
    N_("Who starts, and ties"),
    "assumed",
    N_(
        "Two rounds, unless you choose otherwise. The first player named is the first cockroach. "
        "Tied players share the win."
    ),
)

_MOVING = (PATHS, WHOLE_ROLL, ONE_FURTHER, KEEP_GOING, FORK, FORWARD, USE_THE_ROLL)
_CATCHING = (COIN, SAFE, FAIR_COIN)

INTRO = (INTRO_WIN, YARD, DICE, INTRO_TURN, TWO_DICE, *_MOVING, TILES, *_CATCHING, TURN_ORDER)
ACTION = (
    *(ROTATE, YARD, DICE, ACTION_COCKROACH, ACTION_BEETLES, ACTION_FIRST),
    *_MOVING,
    *(HUNT, ACTION_STOP, VOID),
    *_CATCHING,
    *(CATCH_SCORES, ACTION_ROUND, ONE_EACH),
)
DUEL = (
    *(DUEL_ROUND, YARD, DICE, SIDES, DUEL_FIRST),
    *_MOVING,
    *(DUEL_STOP, VOID),
    *_CATCHING,
    *(CLAIMED, SWAP),
)


def rulebook(rules: Rules) -> tuple[Rule, ...]:
    """The rule that says who wins comes first."""
    book = INTRO if isinstance(rules, Intro) else ACTION if isinstance(rules, Action) else DUEL
    own = {YARD: yard(rules.board), DICE: dice(rules.board)}
    winning, *others = (own.get(rule) or in_force(rule, rules) for rule in book)
    return winning, *house_rules(rules), *others


def house_rules(rules: Rules) -> tuple[Rule, ...]:
    return (SHORT_RACES[rules.beetles_each],) if is_short(rules) else ()


def in_force(rule: Rule, rules: Rules) -> Rule:
    """`rule`, reworded if it speaks of three beetles and the players have fewer."""
    return _IN_A_SHORT_RACE.get(rule, rule) if is_short(rules) else rule


def yard(board: Board) -> Rule:
    """Give `YARD`, or in its place this board's own rule, in the language in use."""
    if board == OUR_BOARD:
        return YARD
    pink, yellow = _path(PINK, board.pink), _path(YELLOW, board.yellow)
    text = _("Your pink path has {pink}. Your yellow path has {yellow}.")
    return Rule(YARD.title, "yours", text.format(pink=pink, yellow=yellow))


def dice(board: Board) -> Rule:
    if board == OUR_BOARD:
        return DICE
    points, faces = (
        ", ".join(_("cockroach") if face == ROACH else str(face) for face in die)
        for die in (board.points_die, board.cockroach_die)
    )
    text = _("Your points die shows {points}. Your cockroach die shows {faces}.")
    return Rule(DICE.title, "yours", text.format(points=points, faces=faces))


def _path(colour: str, path: Path) -> str:
    before = path.before_loop
    length = ngettext(
        "{before} space before the loop and {after} after it",
        "{before} spaces before the loop and {after} after it",
        before,
    ).format(before=before, after=path.after_loop)
    if not path.safe:
        return _("{length}, and no blue space").format(length=length)
    blue = listing(blue_spaces(colour, path))
    return _("{length}, with blue on {spaces}").format(length=length, spaces=blue)
