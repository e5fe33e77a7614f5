"""The games that New game and Load have replaced on a screen: for Undo, and for bots to recall."""

from __future__ import annotations

from typing import NamedTuple

from kakerlaviz._core.game import Rules
from kakerlaviz._match import Match
from kakerlaviz._table import Table


class _Replaced(NamedTuple):
    table: Table
    moves_loaded: int
    """How many moves the game that replaced it began with."""


class EarlierGames:
    """Whole tables are kept, so Undo brings back the dice, the bots' memory and a secret turn."""

    def __init__(self) -> None:
        self._replaced: list[_Replaced] = []

    @property
    def unsettled(self) -> list[Match]:
        return [each.table.match for each in self._replaced]

    @property
    def moves_loaded(self) -> list[int]:
        return [each.moves_loaded for each in self._replaced]

    @property
    def matches(self) -> list[Match]:
        settled = (match._settled() for match in self.unsettled)
        return [match for match in settled if match._log]

    def keep(self, table: Table, moves_loaded: int, rules: Rules) -> None:
        """A game of `rules` takes its place, and begins with so many moves."""
        if table.match._log or table.match.rules != rules:
            self._replaced.append(_Replaced(table, moves_loaded))
        elif self._replaced:  # an empty game is not worth an Undo of its own
            self._replaced[-1] = self._replaced[-1]._replace(moves_loaded=moves_loaded)

    def next_to_undo(self, table: Table) -> bool:
        """Whether the last thing that people did was to replace a game by the one at `table`."""
        return bool(self._replaced) and not table.can_undo(self._replaced[-1].moves_loaded)

    def bring_back(self) -> Table:
        return self._replaced.pop().table

    def finished_by(self, match: Match) -> list[Match]:
        """Those that the players of `match` have played to the end."""
        return [each for each in self.matches if each.winners and match._is_rematch_of(each)]
