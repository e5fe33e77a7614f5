"""Kakerlaloop, the dice race: its board, its three rule sets, its odds and its bots."""

from kakerlaviz.loop import bots
from kakerlaviz.loop._analysis.compare_bots import compare_bots
from kakerlaviz.loop._analysis.pace import cockroach_wins, fair_pace
from kakerlaviz.loop._odds import attack_times, attack_within, catch_odds, danger, dice_totals
from kakerlaviz.loop._rules.arguments import position
from kakerlaviz.loop._rules.board import Board, Path
from kakerlaviz.loop._rules.model import Action, Duel, Intro
from kakerlaviz.loop._solver.solo import solo
from kakerlaviz.loop._solver.solution import solve

__all__ = [
    "Action",
    "Board",
    "Duel",
    "Intro",
    "Path",
    "attack_times",
    "attack_within",
    "bots",
    "catch_odds",
    "cockroach_wins",
    "compare_bots",
    "danger",
    "dice_totals",
    "fair_pace",
    "position",
    "solo",
    "solve",
]
