"""Kakerlaloop's parts, as the rest of the package finds them."""

from kakerlaviz._core.language import N_, _, ngettext
from kakerlaviz._game import Card, GameRecord, Menu, lazy
from kakerlaviz.loop import Board, bots
from kakerlaviz.loop._bots import Coach
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import BEETLES, MAX_ROUNDS, Action, Duel, Hunt, Intro
from kakerlaviz.loop._view import picture, text

_PLAYERS = Menu(
    "players",
    range(2, 5),
    N_("Number of players"),
    lambda number: _("{number} players").format(number=number),
)
_ROUNDS = Menu(
    "rounds",
    range(1, MAX_ROUNDS + 1),
    N_("Number of rounds"),
    lambda number: ngettext("{n} round", "{n} rounds", number).format(n=number),
)
_BEETLES = Menu(
    "beetles",
    range(1, BEETLES + 1),
    N_("Number of beetles"),
    lambda number: ngettext("{n} beetle each", "{n} beetles each", number).format(n=number),
)
_runner = lazy("kakerlaviz.loop._simulation.runners:LoopRunner")


def _vote_label(notation: str) -> str:
    verb, *spaces = notation.split()
    if verb != "move":
        return notation
    start, end = map(text.space_name, spaces)
    return _("move {start} {end}").format(start=start, end=end)


GAME = GameRecord(
    engine,
    text,
    picture,
    rule_sets={"loop.Intro": Intro, "loop.Action": Action, "loop.Duel": Duel},
    titles={
        Intro: N_("Kakerlaloop Intro"),
        Action: N_("Kakerlaloop Action"),
        Duel: N_("Kakerlaloop Duel"),
    },
    bots_by_key={
        "Random": bots.Random(),
        "Hasty": bots.Hasty(),
        "Cautious": bots.Cautious(),
        "Planner": bots.Planner(),
        "Perfect": bots.Perfect(),
    },
    cards={
        Intro: Card(
            N_("Race your beetles past the cockroach."), _PLAYERS, moves=16, house_rules=(_BEETLES,)
        ),
        Action: Card(
            N_("Race the cockroach in real time. Be quick!"), _PLAYERS._replace(values=range(3, 5))
        ),
        Duel: Card(N_("Seven beetles against one cockroach."), _ROUNDS),
    },
    required=("players", "rounds", "board"),
    readers={"board": Board.from_dict},
    lesson=lazy("kakerlaviz.loop._lessons:lesson"),
    sheet=lazy("kakerlaviz.loop._lessons:sheet"),
    hint=lazy("kakerlaviz.loop._analysis.coach:advise"),
    coach=Coach(),
    winning_bar="kakerlaviz._widgets.loop.winning_bar:WinningBar",
    explorer="kakerlaviz._widgets.loop.explorer:ExploreLoop",
    review_notes="kakerlaviz._widgets.loop.review_notes:notes_on",
    runner=lambda rules, seated, max_turns, pace, _tables: _runner(rules, seated, max_turns, pace),
    read_pace=lazy("kakerlaviz.loop._simulation.move_by_move:read_pace"),
    small_print=lambda rules: f"{text.board_note(rules.board)}.",
    vote_label=_vote_label,
    is_news=lambda move, after: not isinstance(move, Hunt) or after.stopped,
)
