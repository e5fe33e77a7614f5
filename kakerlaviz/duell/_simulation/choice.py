"""Which runner plays: the vectorised one if both bots can be written down as tables."""

from __future__ import annotations

from collections.abc import Sequence

from kakerlaviz._core.progress import Progress
from kakerlaviz._core.protocol import Bot
from kakerlaviz._core.runners import GameRunner
from kakerlaviz.duell._analysis.policy_tables import NoPolicy, plays_by_shape, policy_of
from kakerlaviz.duell._rules.model import DuellRules
from kakerlaviz.duell._simulation.runners import DuellRunner, VectorisedRunner, worth_a_table
from kakerlaviz.duell._solver.positions import shared_positions
from kakerlaviz.duell._solver.transitions import Policy


def tabulate(
    bot: Bot, rules: DuellRules, seat: int, games: int, report: Progress
) -> tuple[Policy | None, str]:
    """Only if the bot surely keeps no notes, and a table pays for so many games."""
    if refusal := bot.refusal(rules):
        raise ValueError(f"{bot.name} cannot play. {refusal}")
    try:
        worth_it = worth_a_table(shared_positions(rules, by_shape=plays_by_shape(bot)), games)
        return policy_of(bot, rules, seat, report) if worth_it else None, ""
    except NoPolicy as error:
        return None, error.habit


def runner(
    rules: DuellRules, bots: Sequence[Bot], max_turns: int, _pace: float, tables: Sequence[Policy]
) -> GameRunner:
    if len(tables) == len(bots):
        return VectorisedRunner(rules, tables, max_turns)
    return DuellRunner(rules, bots, max_turns)
